//! Which statements of a body are guarded, and the flags before and after them.

use std::collections::{BTreeMap, BTreeSet};

use super::insertions::{Insertions, line_break};
use super::lines::indent_step;
use super::planner::{GOES_BACK, Guards, Plan, Planned, UNREAD};
use super::results::Returned;
use crate::analysis::Divergence;
use crate::index::Traits;
use crate::lex::{Span, Word, last};
use crate::rewrite::rewriter::Rewriter;
use crate::tree::{Binding, Shape, Statement, StatementKind};

impl<'r, 'a> Guards<'r, 'a> {
    /// `is_called_inactive` says that the function gets `gs_caller`. The plan lacks the lambdas that come with it.
    pub fn plan(
        rewriter: &'r Rewriter<'a>,
        divergence: &'r Divergence<'r, 'a>,
        is_called_inactive: bool,
    ) -> Planned<(Plan, BTreeSet<usize>)> {
        let (source, body) = (rewriter.source, divergence.body);
        // The parameters, and all that a lambda may capture.
        let given = divergence.routine.function.parameters..body.span.start;
        let mut has_labels = false;
        body.walk(&mut |inner| has_labels |= matches!(inner.kind, StatementKind::Label { .. }));
        let mut guards = Guards {
            rewriter,
            source,
            divergence,
            insertions: Insertions::default(),
            callees: BTreeSet::new(),
            has_diverged: is_called_inactive,
            is_speculative: false,
            lambdas: BTreeSet::new(),
            break_flag: String::new(),
            continue_flag: String::new(),
            step: indent_step(source, body),
            has_labels,
            lone_statements: BTreeSet::new(),
            stalled: Vec::from_iter(is_called_inactive.then_some(given)),
            labels: BTreeMap::new(),
            count: 0,
        };
        let returned = guards.returned()?;
        let statements = body.children();
        let first = statements
            .iter()
            .position(|statement| is_called_inactive || divergence.any_in(statement.span.clone()));
        let waiting = statements
            .iter()
            .rposition(|statement| guards.has_barrier(&statement.span));
        let (first, waiting) = first.zip(waiting).ok_or(UNREAD)?;
        let guarded = match returned {
            Returned::Last(_) | Returned::Place(_) => statements.len() - 1,
            _ => waiting,
        };
        let span = statements[first].span.start..statements[guarded].span.end;
        let crosses = |looped: &Span| {
            looped.start < span.end
                && (looped.end > span.end || (looped.start < span.start && looped.end > span.start))
        };
        if first > waiting || divergence.goto_loops.iter().any(crosses) {
            return Err(GOES_BACK);
        }
        if divergence.has_unread_control(span.clone()) {
            return Err("a macro, or a statement that it cannot read, may jump");
        }
        if divergence
            .barriers
            .body
            .bindings
            .iter()
            .any(|binding| guards.outlives_exit(binding, &span))
        {
            return Err("guards would change when an object's destructor runs");
        }
        if let Returned::Last(value) | Returned::Place(value) = returned {
            guards.sequence(&statements[first..guarded], body.span.end)?;
            match returned {
                Returned::Place(_) => guards.guard_place(value)?,
                _ => guards.for_all(value)?,
            }
            guards.declare_flags(span.start, is_called_inactive, None);
        } else {
            guards.sequence(&statements[first..=guarded], body.span.end)?;
            let result = match &returned {
                Returned::Spelled(text) => Some(text.as_str()),
                _ => None,
            };
            guards.declare_flags(span.start, is_called_inactive, result);
            guards.finish(&statements[guarded..], result.is_some())?;
        }
        let plan = Plan {
            insertions: guards.insertions,
            callees: guards.callees,
            lambdas: BTreeMap::new(),
        };
        Ok((plan, guards.lambdas))
    }

    /// Whether guards in this span could change when the object ends, or in which threads.
    fn outlives_exit(&self, binding: &Binding, span: &Span) -> bool {
        let view = self.rewriter.view;
        matches!(binding.shape, Shape::Value | Shape::Array)
            && binding.scope.start < span.end
            && span.start < binding.scope.end
            && view
                .type_names(binding)
                .any(|at| view.traits(at).contains(Traits::IMPURE_DESTRUCTOR))
    }

    fn declare_flags(&mut self, first: usize, is_called_inactive: bool, result: Option<&str>) {
        let body = self.divergence.body;
        let mut lines = vec![format!(
            "bool gs_active = {};",
            if is_called_inactive {
                "gs_caller.is_active"
            } else {
                "true"
            }
        )];
        lines.extend(
            self.labels
                .keys()
                .map(|&label| format!("bool {} = false;", self.label_flag(label))),
        );
        lines.extend(result.map(|of| format!("{of} gs_result{{}};")));
        // Outside any `#if`, so that every branch sees them, and where no `goto` skips them.
        let may_be_skipped = self
            .rewriter
            .view
            .sites_in(body.span.start..first)
            .iter()
            .any(|site| site.word == Word::Goto)
            || self.divergence.has_unread_control(body.span.start..first);
        match self.source.is_split(body.span.start, first) || may_be_skipped {
            true => self
                .insertions
                .after(body.span.start, format!(" {}", lines.join(" "))),
            false => lines
                .iter()
                .rev()
                .for_each(|line| self.line_before(first, line)),
        }
    }

    /// Lets the inactive threads go. `rest` starts with the last statement that waits.
    fn finish(&mut self, rest: &[&Statement], has_result: bool) -> Planned {
        let end = rest[0].span.end;
        let mut lines = Vec::new();
        for (&label, _) in self.labels.iter().filter(|&(_, is_met)| !is_met) {
            (label >= end).then_some(()).ok_or(GOES_BACK)?;
            lines.push(format!(
                "if ({}) goto {};",
                self.label_flag(label),
                self.source.string(label)
            ));
        }
        lines.push(format!(
            "if (!gs_active) return{};",
            if has_result { " gs_result" } else { "" }
        ));
        if rest.len() == 1 && has_result {
            self.insertions.after(
                last(&rest[0].span),
                format!(
                    "{}return gs_result;",
                    line_break(self.source, rest[0].span.start)
                ),
            );
        }
        for (at, pair) in rest.windows(2).enumerate() {
            // Any `#if` branch may be the first to follow the barriers.
            let may_be_first = self
                .source
                .is_split(last(&pair[0].span), pair[1].span.start)
                && self.source.is_split(last(&rest[0].span), end);
            if self.has_diverged && (at == 0 || may_be_first) {
                lines
                    .iter()
                    .rev()
                    .for_each(|line| self.line_before(pair[1].span.start, line));
            }
        }
        Ok(())
    }
}
