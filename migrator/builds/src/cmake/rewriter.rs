//! Collects the edits of one CMake file, keeping its layout.

use std::ops::Range;
use std::path::Path;

use graphshift_core::{Code, Diagnostic, Edit, FileMigration, ProjectView};
use rustc_hash::FxHashSet;

use super::index::Index;
use super::places::Places;
use super::syntax::{Command, Item, ItemKind, Script};

pub struct Rewriter<'a> {
    pub project: &'a dyn ProjectView,
    pub index: &'a Index,
    pub file: &'a Path,
    pub bytes: &'a [u8],
    pub script: &'a Script,
    pub places: Places,
    /// Where the latest value of `-Xcompiler` ends, which quotes may stretch over several words.
    pub host_flags_end: usize,
    migration: FileMigration,
    /// Where the items start that are to go.
    dropped: FxHashSet<usize>,
    /// The whole lines that are to go, in order.
    dropped_lines: Vec<Range<usize>>,
}

impl<'a> Rewriter<'a> {
    pub fn new(
        project: &'a dyn ProjectView,
        index: &'a Index,
        file: &'a Path,
        bytes: &'a [u8],
        script: &'a Script,
    ) -> Self {
        Rewriter {
            project,
            index,
            file,
            bytes,
            script,
            places: index.places_in(file),
            host_flags_end: 0,
            migration: FileMigration::default(),
            dropped: FxHashSet::default(),
            dropped_lines: Vec::new(),
        }
    }

    pub fn text(&self, range: &Range<usize>) -> &'a str {
        &self.script.text[range.clone()]
    }

    /// Of edits that overlap, the outermost is made, and of equal ones the first.
    pub fn replace(&mut self, range: Range<usize>, text: impl Into<Vec<u8>>) {
        self.migration.edits.push(Edit::new(range, text));
    }

    pub fn count(&mut self, name: &str) {
        *self.migration.migrated.entry(name.to_owned()).or_default() += 1;
    }

    pub fn rename(&mut self, range: Range<usize>, text: &str) {
        self.count(self.text(&range));
        self.replace(range, text);
    }

    pub fn report(
        &mut self,
        code: &'static Code,
        range: &Range<usize>,
        message: String,
        help: &str,
    ) {
        let diagnostic = Diagnostic::new(code, range.clone(), message).with_help(help);
        self.migration.diagnostics.push(diagnostic);
    }

    /// Marks an item for [`Self::prune`].
    pub fn drop_item(&mut self, item: &Item) {
        self.dropped.insert(item.range.start);
    }

    /// Whether an item goes, itself or with all that it holds.
    pub fn is_dropped(&self, item: &Item) -> bool {
        self.dropped.contains(&item.range.start)
            || (!item.children.is_empty()
                && item.children.iter().all(|child| self.is_dropped(child)))
    }

    /// The words of `items` that stay.
    pub fn kept_words<'i>(&self, items: &'i [Item]) -> Vec<&'i Item> {
        let kept = items.iter().filter(|item| !self.is_dropped(item));
        kept.flat_map(|item| match item.kind {
            ItemKind::Word => vec![item],
            _ => self.kept_words(&item.children),
        })
        .collect()
    }

    /// Removes the marked items. Where arguments count by their position, each leaves `""`.
    pub fn prune(&mut self, items: &[Item], is_list: bool) {
        let mut start = 0;
        for run in items
            .chunk_by(|a, b| self.is_dropped(a) == self.is_dropped(b))
            .collect::<Vec<_>>()
        {
            let (before, after) = (items[..start].last(), items.get(start + run.len()));
            start += run.len();
            if !self.is_dropped(&run[0]) {
                run.iter().for_each(|item| self.prune(&item.children, true));
            } else if !is_list {
                run.iter()
                    .for_each(|item| self.replace(item.range.clone(), "\"\""));
            } else {
                let span = run[0].range.start..run[run.len() - 1].range.end;
                let with_gap_before = before.map(|before| before.range.end..span.end);
                let with_gap_after = after.map(|after| span.start..after.range.start);
                let spares_comments = |wider: &Range<usize>| {
                    !self.text(&(wider.start..span.start)).contains('#')
                        && !self.text(&(span.end..wider.end)).contains('#')
                };
                let wider = with_gap_before
                    .into_iter()
                    .chain(with_gap_after)
                    .find(spares_comments);
                self.replace(wider.unwrap_or(span), "");
            }
        }
    }

    /// The lines that a command stands on, if it has them to itself, without the last line end.
    fn own_lines(&self, command: &Command) -> Option<Range<usize>> {
        let text = &self.script.text;
        let start = text[..command.range.start]
            .trim_end_matches([' ', '\t'])
            .len();
        let rest = &text[command.range.end..];
        let tail = &rest[..rest.find(['\r', '\n']).unwrap_or(rest.len())];
        let remark = tail.trim_start();
        let is_alone = (start == 0
            || self.bytes[..start] == *"\u{FEFF}".as_bytes()
            || text[..start].ends_with(['\r', '\n']))
            && (remark.is_empty() || (remark.starts_with('#') && !remark.starts_with("#[")));
        is_alone.then_some(start..command.range.end + tail.len())
    }

    fn line_end_at(&self, at: usize) -> &'static str {
        let rest = &self.script.text[at..];
        ["\r\n", "\n", "\r"]
            .into_iter()
            .find(|end| rest.starts_with(end))
            .unwrap_or("")
    }

    /// What starts a new line below `command`, indented as it is.
    pub fn line_break(&self, command: &Command) -> String {
        let text = &self.script.text;
        let before = &text[..command.range.start];
        let near = text[command.range.end..]
            .find('\n')
            .map(|at| command.range.end + at);
        let near = near.or_else(|| before.rfind('\n'));
        let is_crlf = near.is_some_and(|at| text[..at].ends_with('\r'));
        let indent = &before[before.trim_end_matches([' ', '\t']).len()..];
        format!("{}{indent}", if is_crlf { "\r\n" } else { "\n" })
    }

    pub fn add_after(&mut self, command: &Command, line: &[u8]) {
        let at = self
            .own_lines(command)
            .map_or(command.range.end, |lines| lines.end);
        self.replace(at..at, [self.line_break(command).as_bytes(), line].concat());
    }

    pub fn add_before(&mut self, command: &Command, line: &[u8]) {
        let at = command.range.start;
        self.replace(at..at, [line, self.line_break(command).as_bytes()].concat());
    }

    pub fn drop_command(&mut self, command: &Command) {
        let Some(mut lines) = self.own_lines(command) else {
            return self.replace(command.range.clone(), "");
        };
        lines.end += self.line_end_at(lines.end).len();
        match self.dropped_lines.last_mut() {
            Some(last) if last.end == lines.start => last.end = lines.end,
            _ => self.dropped_lines.push(lines),
        }
    }

    pub fn finish(mut self) -> FileMigration {
        for mut lines in std::mem::take(&mut self.dropped_lines) {
            let before = &self.script.text[..lines.start];
            if before.ends_with("\n\n") || before.ends_with("\n\r\n") {
                lines.end += self.line_end_at(lines.end).len();
            }
            self.replace(lines, "");
        }
        let edits = &mut self.migration.edits;
        edits.sort_by_key(|edit| {
            (
                edit.range.start,
                !edit.range.is_empty(),
                usize::MAX - edit.range.end,
            )
        });
        let mut reached = 0;
        edits.retain(|edit| {
            let is_clear = edit.range.start >= reached;
            reached = if is_clear { edit.range.end } else { reached };
            is_clear
        });
        edits.retain(|edit| self.bytes[edit.range.clone()] != edit.replacement);
        self.migration
            .diagnostics
            .sort_by_key(|found| found.range.start);
        self.migration
    }
}

/// The plain words of `items`, however they are quoted or wrapped.
pub fn words(items: &[Item]) -> Vec<&Item> {
    let of_item = |item| match item {
        &Item {
            kind: ItemKind::Word,
            ..
        } => vec![item],
        _ => words(&item.children),
    };
    items.iter().flat_map(of_item).collect()
}
