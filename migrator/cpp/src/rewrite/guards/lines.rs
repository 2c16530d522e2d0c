//! Guards stand on lines of their own, indented like the code around them.

use super::insertions::{break_within, line_break};
use super::planner::Guards;
use crate::lex::{Source, Span, last};
use crate::rewrite::layout;
use crate::tree::{Statement, StatementKind};

/// What the body indents its statements by.
pub(super) fn indent_step(source: &Source<'_>, body: &Statement) -> String {
    let indent = |at| layout::indent(source.text, source.offset(at));
    let outer = indent(last(&body.span)).unwrap_or_default();
    let mut inner = body
        .children()
        .into_iter()
        .filter_map(|child| indent(child.span.start));
    let step = inner.find_map(|inner| {
        Some(inner.strip_prefix(&outer)?.to_owned()).filter(|step| !step.is_empty())
    });
    step.unwrap_or_else(|| "  ".to_owned())
}

impl Guards<'_, '_> {
    pub fn line_before(&mut self, at: usize, text: &str) {
        self.insertions
            .before(at, format!("{text}{}", line_break(self.source, at)));
    }

    /// Makes the statements a block, which `opening` starts.
    pub fn enclose(&mut self, span: Span, opening: &str) {
        let space = break_within(self.source, span.clone());
        let mut inner = space.clone();
        if space.starts_with('\n') {
            self.insertions.indent(span.clone(), &self.step);
            inner += &self.step;
        }
        self.insertions
            .wrap(span, format!("{opening}{inner}"), format!("{space}}}"));
    }

    /// Puts a flag's declaration before the statement, if that has none, and its use after it.
    pub fn surround(&mut self, statement: &Statement, declaration: Option<&str>, closing: &str) {
        let span = statement.span.clone();
        let space = break_within(self.source, span.clone());
        if let Some(declaration) = declaration {
            self.insertions
                .before(span.start, format!("{declaration}{space}"));
        }
        self.insertions
            .after(last(&span), format!("{space}{closing}"));
        // No jump may pass the declaration, and a branch or a loop controls one statement.
        if self.has_labels || self.lone_statements.contains(&span.start) {
            self.enclose(span, "{");
        }
    }

    /// Gives a loop's body a first and a last statement.
    pub fn frame(&mut self, body: &Statement, first: &str, closing: &str) {
        let span = body.span.clone();
        let close = line_break(self.source, last(&span));
        let step = if close.starts_with('\n') {
            &self.step
        } else {
            ""
        };
        if matches!(body.kind, StatementKind::Block(_)) {
            self.insertions
                .after(span.start, format!("{close}{step}{first}"));
            self.insertions
                .before(last(&span), format!("{step}{closing}{close}"));
        } else {
            self.insertions
                .wrap(span, format!("{{ {first} "), format!(" {closing} }}"));
        }
    }
}
