//! What the rules for shared and device variables have in common: taking a declaration apart.

use super::layout;
use super::rewriter::Rewriter;
use crate::index::{Choice, Traits};
use crate::lex::{Declaration, Declarator, Source, Span, Word, last};

/// A declaration's specifiers, sorted by what becomes of them.
pub struct Parts {
    /// The type that the declarators build on.
    pub base: String,
    /// `static`, `extern`, a template head and the like, with a space after each.
    pub storage: String,
    pub alignment: Option<String>,
}

impl Parts {
    /// Removes the specifiers from the source, but for a type that they define.
    pub fn take(rewriter: &mut Rewriter<'_>, declaration: &Declaration) -> Parts {
        let source = rewriter.source;
        let mut parts = Parts {
            base: String::new(),
            storage: String::new(),
            alignment: None,
        };
        for Span { start: at, end } in declaration.each_specifier(source) {
            if let Some(body) = declaration
                .type_body
                .filter(|body| (at..end).contains(body))
            {
                parts.base += &name_type(rewriter, declaration, at, body);
            } else if source.punct(at) == b'[' {
                // An attribute stays before the first variable, unless it aligns that.
                if let Some(bytes) = alignment(&source.spell(at..end)) {
                    parts.alignment = Some(bytes);
                    rewriter.remove(at..end);
                }
            } else {
                parts.sort(rewriter, at..end);
                rewriter.remove(at..end);
            }
            if source.word(at).is_space() {
                rewriter.count(at, &source.string(at));
            }
        }
        parts.base.truncate(parts.base.trim_end().len());
        parts
    }

    fn sort(&mut self, rewriter: &Rewriter<'_>, specifier: Span) {
        let (source, at) = (rewriter.source, specifier.start);
        let traits = rewriter.view.context.specifier(source, at);
        let is_macro = source.is_identifier(at) && !traits.is_empty();
        let written = source.spell(specifier.clone());
        let expanded = is_macro
            .then(|| rewriter.view.context.expand(&written, Choice::First))
            .flatten();
        if traits.contains(Traits::ALIGNED) {
            self.alignment = alignment(expanded.as_deref().unwrap_or(&written));
        }
        let only_specifies = expanded.is_some_and(|text| {
            text.split(' ').all(|word| {
                let word = Word::of(word.as_bytes());
                word.is_specifier() && !word.is_type_qualifier()
            })
        });
        let text = rewriter.render(specifier) + " ";
        match source.word(at) {
            _ if traits.contains(Traits::ALIGNED) => {}
            word if word.is_space() || word.is_annotation() => {}
            Word::Constexpr => self.base += "const ",
            Word::Static | Word::Extern | Word::Inline | Word::Template => self.storage += &text,
            _ if only_specifies
                || (is_macro && traits.intersects(Traits::STATIC | Traits::EXTERN)) =>
            {
                self.storage += &text
            }
            _ => self.base += &text,
        }
    }

    /// The declarator's type, without its first `skipped` dimensions.
    pub fn type_of(
        &self,
        rewriter: &Rewriter<'_>,
        declarator: &Declarator,
        skipped: usize,
    ) -> String {
        let source = rewriter.source;
        let start = (0..skipped).fold(declarator.name.end, |at, _| source.after(at));
        let end = source
            .top_level(start..declarator.span.end)
            .find(|&at| source.word(at).is_annotation());
        let tokens = (declarator.span.start..declarator.name.start)
            .chain(start..end.unwrap_or(declarator.span.end));
        match rewriter.render(tokens) {
            rest if rest.is_empty() || rest.starts_with('[') => format!("{}{rest}", self.base),
            rest => format!("{} {rest}", self.base),
        }
    }

    /// The alignment that applies to the declarator.
    pub fn alignment_of(&self, rewriter: &Rewriter<'_>, declarator: &Declarator) -> Option<String> {
        let source = rewriter.source;
        let mut suffix = source.top_level(declarator.name.end..declarator.span.end);
        let own = suffix.find(|&at| Traits::written(source, at).contains(Traits::ALIGNED));
        own.and_then(|at| alignment(&source.spell(source.with_arguments(at))))
            .or(self.alignment.clone())
    }
}

/// Leaves only the declarator's name, with new text around it, in a statement of its own.
pub fn rebuild(
    rewriter: &mut Rewriter<'_>,
    declaration: &Declaration,
    declarator: &Declarator,
    before: &str,
    after: &str,
) {
    let name = declarator.name.clone();
    rewriter.remove(declarator.span.start..name.start);
    rewriter.remove(name.end..declarator.span.end);
    rewriter.close_up(name.end..declarator.span.end);
    rewriter.wrap(name.clone(), before, after);
    separate(rewriter, declaration, declarator, name.start);
}

/// Makes a statement of the declarator, which now starts at `first`. If the declaration starts a line, so does it.
pub fn separate(
    rewriter: &mut Rewriter<'_>,
    declaration: &Declaration,
    declarator: &Declarator,
    first: usize,
) {
    let (source, start) = (rewriter.source, declarator.span.start);
    if source.punct(declarator.end) == b',' {
        rewriter.replace(declarator.end, ";");
    }
    if start == declaration.specifiers.end {
        return;
    }
    let indent = |at| layout::indent(source.text, source.offset(at));
    match indent(declaration.specifiers.start).filter(|_| !source.is_in_directive(start)) {
        Some(blanks) => {
            rewriter.close_up(start..first + 1);
            let line_end = if indent(start).is_some() { "" } else { "\n" };
            rewriter.prepend(first, &format!("{line_end}{blanks}"));
        }
        None if declarator.touches_comma(source) => rewriter.prepend(first, " "),
        None => {}
    }
}

/// Whether the specifiers name a built-in type, and so one with no constructor and no members.
pub fn has_built_in_type(source: &Source<'_>, declaration: &Declaration) -> bool {
    let mut specifiers = source.top_level(declaration.specifiers.clone());
    declaration.has_specifier(source, Word::BuiltInType)
        && specifiers.all(|at| !source.is_identifier(at))
}

/// Ends the definition of a type, names it if need be, and returns the name.
fn name_type(
    rewriter: &mut Rewriter<'_>,
    declaration: &Declaration,
    key: usize,
    body: usize,
) -> String {
    let source = rewriter.source;
    rewriter.append(source.partner(body), ";");
    if let Some(name) = source
        .top_level(key..body)
        .find(|&at| source.is_identifier(at))
    {
        return source.string(name) + " ";
    }
    let first = declaration
        .declarators
        .first()
        .map(|first| source.string(last(&first.name)));
    let name = format!("gs_{}_type", first.unwrap_or_default());
    rewriter.append(last(&(key..body)), &format!(" {name}"));
    name + " "
}

/// The argument of `__align__(16)` or `__attribute__((aligned(16)))`.
fn alignment(text: &str) -> Option<String> {
    let rest = &text[text.find("align")?..];
    let inside = &rest[rest.find('(')? + 1..];
    let mut depth = 1;
    let end = inside.find(|found| {
        depth += i32::from(found == '(') - i32::from(found == ')');
        depth == 0
    })?;
    Some(inside[..end].trim().to_owned())
}
