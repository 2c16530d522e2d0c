//! Changes to tokens, and how they become edits of bytes.

use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use graphshift_core::{Diagnostic, Edit, FileMigration};

use super::general_codes::BRANCHES;
use super::layout;
use super::needed_headers::{self, Need};
use crate::index::Context;
use crate::lex::Token;

/// What happens to one token.
#[derive(Debug, Default, Clone, PartialEq, Eq)]
pub struct Patch {
    end: usize,
    pub before: String,
    /// Empty to remove the token.
    pub text: Option<String>,
    pub after: String,
    /// Whether the blanks on that side go.
    pub joins_previous: bool,
    pub joins_next: bool,
    in_directive: bool,
    /// For the `{` of a kernel: its first statement, in each variant that has one.
    pub prologues: Vec<Prologue>,
    /// For the `{` of a function: the statements that move to its top, below any prologue.
    pub moved: Vec<String>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Prologue {
    pub statement: String,
    /// When the variant's signature is the one compiled.
    pub condition: Option<String>,
    /// That of the body, unless the statement must stay on the line of the brace.
    pub indent: Option<String>,
}

impl Patch {
    pub fn remove(&mut self, in_directive: bool) {
        *self = Patch {
            end: self.end,
            text: Some(String::new()),
            in_directive,
            ..Patch::default()
        };
    }

    pub fn apply(&self, written: &str) -> String {
        [
            &self.before,
            self.text.as_deref().unwrap_or(written),
            &self.after,
        ]
        .concat()
    }

    fn is_removal(&self) -> bool {
        self.text.as_deref() == Some("") && self.before.is_empty() && self.after.is_empty()
    }

    /// Returns false if the two variants disagree.
    fn merge(&mut self, other: Patch) -> bool {
        self.prologues.extend(other.prologues);
        (&self.before, &self.text, &self.after) == (&other.before, &other.text, &other.after)
    }
}

/// For each function that could not be guarded, what writes out the macros that may be the cause.
pub type Unguarded = Vec<Vec<Edit>>;

#[derive(Debug, Default)]
pub struct Changes {
    /// By the token's first byte.
    patches: BTreeMap<usize, Patch>,
    /// The blanks to add to lines, by their first byte.
    indents: BTreeMap<usize, String>,
    pub diagnostics: Vec<Diagnostic>,
    /// Each migrated name with its place, so that variants do not count it twice.
    migrated: Vec<(usize, String)>,
    /// The headers that declare what was put in.
    headers: BTreeSet<(String, Need)>,
    pub unguarded: Unguarded,
    variants: usize,
}

impl Changes {
    pub fn new() -> Changes {
        Changes {
            variants: 1,
            ..Changes::default()
        }
    }

    pub fn patch(&mut self, token: Token) -> &mut Patch {
        let end = token.end as usize;
        self.patches
            .entry(token.start as usize)
            .or_insert_with(|| Patch {
                end,
                ..Patch::default()
            })
    }

    pub fn patch_at(&self, offset: usize) -> Option<&Patch> {
        self.patches.get(&offset)
    }

    pub fn patches_in(&mut self, bytes: Range<usize>) -> impl Iterator<Item = &mut Patch> {
        self.patches.range_mut(bytes).map(|(_, patch)| patch)
    }

    pub fn added_indent(&mut self, line_start: usize) -> &mut String {
        self.indents.entry(line_start).or_default()
    }

    pub fn count(&mut self, offset: usize, name: &str) {
        self.migrated.push((offset, name.to_owned()));
    }

    pub fn need(&mut self, header: &str, need: Need) {
        if !header.is_empty()
            && !self
                .headers
                .iter()
                .any(|known| known.0 == header && known.1 == need)
        {
            self.headers.insert((header.to_owned(), need));
        }
    }

    /// Adds the changes of another variant of the same file.
    pub fn merge(&mut self, other: Changes) {
        if self.variants == 0 {
            *self = other;
            return;
        }
        self.variants += 1;
        for (start, patch) in other.patches {
            match self.patches.entry(start) {
                Entry::Vacant(entry) => drop(entry.insert(patch)),
                Entry::Occupied(mut entry) => {
                    let range = start..patch.end;
                    if !entry.get_mut().merge(patch) {
                        let message =
                            "the `#if` branches before this need it changed in different ways";
                        let diagnostic = Diagnostic::new(&BRANCHES, range, message);
                        self.diagnostics
                            .push(diagnostic.with_help("put the whole statement in each branch"));
                    }
                }
            }
        }
        self.indents.extend(other.indents);
        self.diagnostics.extend(other.diagnostics);
        self.migrated.extend(other.migrated);
        self.headers.extend(other.headers);
        self.unguarded.extend(other.unguarded);
    }

    pub fn finish(mut self, text: &[u8], context: &Context<'_>) -> FileMigration {
        let mut edits = Edits {
            text,
            line_end: layout::line_end(text),
            list: Vec::new(),
        };
        let includes = needed_headers::missing(&self.headers, context);
        if !includes.is_empty() {
            let at = layout::first_code_line(text);
            edits.push(at..at, &includes);
        }
        let mut patches = self.patches.iter().peekable();
        while let Some((&start, patch)) = patches.next() {
            let (mut range, mut joins_next) = (start..patch.end, patch.joins_next);
            if patch.is_removal() {
                while let Some((_, next)) = patches.next_if(|&(&start, next)| {
                    next.is_removal() && layout::blanks_after(text, range.end) == start
                }) {
                    (range.end, joins_next) = (next.end, next.joins_next);
                }
                let range = match patch.joins_previous {
                    true if joins_next => {
                        layout::blanks_before(text, range.start)
                            ..layout::blanks_after(text, range.end)
                    }
                    true => layout::blanks_before(text, range.start)..range.end,
                    false => layout::removal(text, range, patch.in_directive),
                };
                edits.push(range, "");
            } else {
                edits.patch(range, patch, self.variants);
            }
        }
        edits.indent(self.indents);
        self.diagnostics
            .sort_by_key(|found| (found.range.start, found.code.id));
        self.diagnostics
            .dedup_by_key(|found| (found.range.start, found.code.id));
        self.migrated.sort_unstable();
        self.migrated.dedup();
        let mut migrated = BTreeMap::new();
        for (_, name) in self.migrated {
            *migrated.entry(name).or_default() += 1;
        }
        FileMigration {
            edits: edits.list,
            diagnostics: self.diagnostics,
            migrated,
            ..FileMigration::default()
        }
    }
}

struct Edits<'a> {
    text: &'a [u8],
    line_end: &'static str,
    list: Vec<Edit>,
}

impl Edits<'_> {
    /// Joins edits that touch.
    fn push(&mut self, range: Range<usize>, text: &str) {
        let text = match text.contains('\n') {
            true => text.replace('\n', self.line_end),
            false => text.to_owned(),
        };
        match self.list.last_mut() {
            _ if range.is_empty() && text.is_empty() => {}
            Some(last) if last.range.end >= range.start => {
                last.range.end = last.range.end.max(range.end);
                last.replacement.extend(text.bytes());
            }
            _ => self.list.push(Edit::new(range, text)),
        }
    }

    /// A line whose start another edit takes away gets no indent.
    fn indent(&mut self, indents: BTreeMap<usize, String>) {
        let mut indents = indents
            .into_iter()
            .filter(|(_, blanks)| !blanks.is_empty())
            .peekable();
        if indents.peek().is_none() {
            return;
        }
        for mut edit in std::mem::take(&mut self.list) {
            while let Some((at, blanks)) =
                indents.next_if(|&(at, _)| at < edit.range.end.max(edit.range.start + 1))
            {
                if at < edit.range.start {
                    self.list.push(Edit::new(at..at, blanks));
                } else if at == edit.range.start
                    && !layout::has_line_end(&self.text[edit.range.clone()])
                {
                    edit.replacement.splice(..0, blanks.bytes());
                }
            }
            self.list.push(edit);
        }
        self.list
            .extend(indents.map(|(at, blanks)| Edit::new(at..at, blanks)));
    }

    fn patch(&mut self, token: Range<usize>, patch: &Patch, variants: usize) {
        let start = if patch.joins_previous {
            layout::blanks_before(self.text, token.start)
        } else {
            token.start
        };
        let leaves_blank = patch.text.as_deref() == Some("") && patch.after.is_empty();
        let end = if patch.joins_next || (leaves_blank && patch.before.ends_with([' ', '\t'])) {
            layout::blanks_after(self.text, token.end)
        } else {
            token.end
        };
        self.push(start..token.start, &patch.before);
        if let Some(text) = &patch.text {
            self.push(token.clone(), text);
        }
        self.push(token.end..end, &patch.after);
        if let Some(first) = patch.prologues.first() {
            let at = first
                .indent
                .as_ref()
                .and_then(|_| layout::end_of_code_line(self.text, end));
            let indent = first.indent.as_deref().filter(|_| at.is_some());
            let at = at.unwrap_or(end);
            self.push(at..at, &prologue(&patch.prologues, indent, variants));
        }
        if !patch.moved.is_empty() {
            let line_end = layout::end_of_code_line(self.text, end);
            let blanks = line_end.map_or(" ".to_owned(), |at| {
                format!("\n{}", layout::next_indent(self.text, at))
            });
            let at = line_end.unwrap_or(end);
            patch
                .moved
                .iter()
                .for_each(|statement| self.push(at..at, &format!("{blanks}{statement}")));
        }
    }
}

fn prologue(prologues: &[Prologue], indent: Option<&str>, variants: usize) -> String {
    let first = &prologues[0];
    let in_all = prologues.len() == variants;
    let agree = prologues
        .iter()
        .all(|other| other.statement == first.statement);
    if (agree && in_all) || prologues.iter().any(|other| other.condition.is_none()) {
        return match indent {
            Some(indent) => format!("\n{indent}{}", first.statement),
            None => format!(" {}", first.statement),
        };
    }
    let mut forms: Vec<&Prologue> = Vec::new();
    for prologue in prologues {
        forms.extend((!forms.contains(&prologue)).then_some(prologue));
    }
    let tests: Vec<_> = forms
        .iter()
        .filter_map(|form| form.condition.as_deref())
        .collect();
    let is_either = matches!(tests[..], [test, other] if !test.contains("&&") && other.strip_prefix('!') == Some(test));
    let mut text = String::new();
    for (at, (form, test)) in forms.iter().zip(tests).enumerate() {
        let directive = match at {
            0 => format!("if {test}"),
            _ if is_either => "else".to_owned(),
            _ => format!("elif {test}"),
        };
        text += &format!(
            "\n#{directive}\n{}{}",
            indent.unwrap_or_default(),
            form.statement
        );
    }
    if in_all && !is_either {
        text += "\n#else\n#error \"GS_KERNEL is missing for this form of the kernel\"";
    }
    text + if indent.is_some() {
        "\n#endif"
    } else {
        "\n#endif\n"
    }
}
