//! A thread that would leave becomes inactive.

use super::planner::{GOES_BACK, Guards, Planned};
use crate::lex::{last, one};
use crate::tree::{Statement, StatementKind};

/// A `return`, `break`, `continue` or `goto` that leaves a statement, or a macro that returns.
pub(super) struct Exit<'s> {
    pub statement: &'s Statement,
    /// Whether nothing of the statement would run after it anyway.
    pub is_last: bool,
}

impl Guards<'_, '_> {
    pub fn exits<'s>(&self, statement: &'s Statement) -> Vec<Exit<'s>> {
        let is_exit = match &statement.kind {
            StatementKind::Return { .. }
            | StatementKind::Break { .. }
            | StatementKind::Continue { .. }
            | StatementKind::Goto { .. } => true,
            StatementKind::Expression(expression) => self
                .divergence
                .expansions
                .of(expression)
                .is_some_and(|expansion| expansion.returns),
            _ => false,
        };
        if is_exit {
            return vec![Exit {
                statement,
                is_last: true,
            }];
        }
        let leaves = |exit: &Exit<'_>| match (&statement.kind, &exit.statement.kind) {
            (StatementKind::Loop(_), StatementKind::Continue { .. })
            | (
                StatementKind::Loop(_) | StatementKind::Switch { .. },
                StatementKind::Break { .. },
            ) => false,
            (_, StatementKind::Goto { label, .. }) => !self
                .divergence
                .label(*label)
                .is_some_and(|at| statement.span.contains(&at)),
            _ => true,
        };
        let (children, mut found) = (statement.children(), Vec::new());
        for child in &children {
            let is_last = match statement.kind {
                StatementKind::If { .. } => true,
                StatementKind::Block(_) => children
                    .last()
                    .is_some_and(|last| std::ptr::eq(*last, *child)),
                _ => false,
            };
            found.extend(
                self.exits(child)
                    .into_iter()
                    .filter(leaves)
                    .map(|exit| Exit {
                        is_last: exit.is_last && is_last,
                        ..exit
                    }),
            );
        }
        found
    }

    /// Whether a thread may still be inactive after the statement.
    pub fn may_leave(&self, statement: &Statement) -> bool {
        !self.exits(statement).is_empty()
    }

    /// `next` is the label after the statement that is left, if the rest of that must be skipped.
    pub fn deactivate(&mut self, exit: &Statement, next: Option<&str>) -> Planned {
        // If all threads leave, what follows runs with values that it was never meant for.
        self.is_speculative |= !self.divergence.uniformity.is_divergent(exit)
            && !matches!(exit.kind, StatementKind::Expression(_));
        let semicolon = last(&exit.span);
        match &exit.kind {
            StatementKind::Break { keyword } => self.insertions.instead(
                *keyword,
                format!("{} = true, gs_active = false", self.break_flag),
            ),
            StatementKind::Continue { keyword } => self.insertions.instead(
                *keyword,
                format!("{} = true, gs_active = false", self.continue_flag),
            ),
            StatementKind::Return {
                keyword,
                value: None,
            } => self.insertions.instead(*keyword, "gs_active = false"),
            StatementKind::Return {
                keyword,
                value: Some(_),
            } => {
                match self.returns_void() {
                    true => self.insertions.remove(one(*keyword)),
                    false => self.insertions.instead(*keyword, "gs_result ="),
                }
                self.insertions.before(semicolon, ", gs_active = false");
            }
            StatementKind::Goto { keyword, label } => {
                let target = self
                    .divergence
                    .label(*label)
                    .filter(|target| target > keyword)
                    .ok_or(GOES_BACK)?;
                self.labels.insert(target, false);
                self.insertions.remove(one(*keyword));
                self.insertions.instead(
                    *label,
                    format!("{} = true, gs_active = false", self.label_flag(target)),
                );
            }
            // The macro's `return` then only leaves the lambda.
            _ => {
                let skip = next
                    .map(|label| format!(" if (!gs_active) goto {label};"))
                    .unwrap_or_default();
                self.insertions.wrap(
                    exit.span.clone(),
                    "{ gs_active = false; [&] { ",
                    format!(" gs_active = true; }}();{skip} }}"),
                );
                return Ok(());
            }
        }
        if let Some(label) = next {
            self.insertions
                .wrap(exit.span.clone(), "{ ", format!(" goto {label}; }}"));
        }
        Ok(())
    }

    /// The threads that went to this label are active again.
    pub fn arrive(&mut self, label: &Statement) {
        let StatementKind::Label { name: Some(name) } = label.kind else {
            return;
        };
        if let Some(is_met) = self.labels.get_mut(&name) {
            *is_met = true;
            let flag = self.label_flag(name);
            self.insertions.after(
                last(&label.span),
                format!(" gs_active |= {flag}; {flag} = false;"),
            );
        }
    }
}
