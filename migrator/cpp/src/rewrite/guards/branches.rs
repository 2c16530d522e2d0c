//! All threads go through the branches and loops that hold a barrier.

use super::planner::{Guards, Planned};
use crate::analysis::is_settled_header;
use crate::tree::{Expression, Header, Loop, LoopKind, Statement, StatementKind};

const DECLARING_CONDITION: &str = "a condition declares a variable";

impl Guards<'_, '_> {
    /// Makes the condition false for inactive threads, which do not evaluate it unless it waits.
    fn active_condition(&mut self, condition: &Expression, negation: &str) -> Planned {
        if self.has_barrier(&condition.span) {
            self.for_all(condition)?;
            self.insertions.wrap(
                condition.span.clone(),
                format!("{negation}("),
                ") && gs_active",
            );
        } else {
            self.insertions.wrap(
                condition.span.clone(),
                format!("gs_active && {negation}("),
                ")",
            );
        }
        Ok(())
    }

    fn nested(&mut self, statement: &Statement) -> Planned {
        match statement.kind {
            StatementKind::Block(_) => self.sequence(&statement.children(), statement.span.end),
            _ => {
                self.sequence(&[statement], statement.span.end)?;
                if !self.has_barrier(&statement.span) {
                    self.insertions.wrap(statement.span.clone(), "{ ", " }");
                }
                Ok(())
            }
        }
    }

    fn varies(&self, header: &Header) -> bool {
        header
            .condition
            .as_ref()
            .is_some_and(|condition| self.divergence.uniformity.varies(condition))
    }

    /// Each side comes with its keyword.
    pub fn branch(
        &mut self,
        statement: &Statement,
        (keyword, body): (usize, &Statement),
        otherwise: Option<(usize, &Statement)>,
        header: &Header,
        is_constexpr: bool,
    ) -> Planned {
        let (had_diverged, was_speculative) = (self.has_diverged, self.is_speculative);
        let is_uniform = is_constexpr
            || (!self.varies(header)
                && (!had_diverged || is_settled_header(self.divergence, statement, &self.stalled)));
        self.has_diverged |= !is_uniform;
        self.is_speculative |= !is_uniform;
        self.nested(body)?;
        otherwise.map_or(Ok(()), |(_, otherwise)| self.nested(otherwise))?;
        if is_uniform {
            return Ok(());
        }
        let waits = format!("gs_waits{}", self.next_number());
        let condition = header
            .condition
            .as_ref()
            .filter(|_| header.start.is_empty());
        self.active_condition(condition.ok_or(DECLARING_CONDITION)?, "!")?;
        self.insertions.instead(keyword, format!("bool {waits} ="));
        self.insertions
            .after(header.close, format!("; gs_active &= !{waits};"));
        if let Some((keyword, _)) = otherwise {
            self.insertions
                .instead(keyword, format!("std::swap(gs_active, {waits});"));
        }
        self.enclose(
            statement.span.clone(),
            "{",
            &format!("gs_active |= {waits}; }}"),
        );
        self.has_diverged = had_diverged || self.may_leave(statement);
        self.is_speculative = was_speculative;
        Ok(())
    }

    pub fn repeat(&mut self, statement: &Statement, Loop { kind, header, body }: &Loop) -> Planned {
        let exits = self.exits(body);
        let breaks = exits
            .iter()
            .any(|exit| matches!(exit.statement.kind, StatementKind::Break { .. }));
        let continues = exits
            .iter()
            .any(|exit| matches!(exit.statement.kind, StatementKind::Continue { .. }));
        let number = self.next_number();
        let had_diverged = std::mem::replace(&mut self.has_diverged, true);
        let outer_loop = std::mem::replace(&mut self.current_loop, number);
        let is_uniform = !breaks
            && !self.is_speculative
            && !self.varies(header)
            && is_settled_header(self.divergence, statement, &self.stalled);
        let counters = header.start.first().filter(|_| !is_uniform);
        self.stalled
            .push(counters.map_or(0..0, |start| start.span.clone()));
        self.nested(body)?;
        self.stalled.pop();
        self.current_loop = outer_loop;
        self.has_diverged = had_diverged || self.may_leave(statement);
        if continues {
            self.insertions.wrap(
                body.span.clone(),
                format!("{{ bool gs_skips{number} = false; "),
                format!(" gs_active |= gs_skips{number}; }}"),
            );
        }
        if is_uniform {
            return Ok(());
        }
        let vote = format!("gs::any_goes_on(gs_active, gs_waits{number}, ");
        if let Some(condition) = &header.condition {
            self.active_condition(condition, "")?;
            self.insertions.wrap(condition.span.clone(), &vote, ")");
        }
        match kind {
            LoopKind::For { semicolon, step } => {
                if header.condition.is_none() {
                    self.insertions
                        .before(*semicolon, format!(" {vote}gs_active)"));
                }
                self.guard_header(header.start.first(), step.as_ref(), had_diverged)?;
            }
            _ if !header.start.is_empty() => return Err(DECLARING_CONDITION),
            _ => {}
        }
        let opening = format!("{{ bool gs_waits{number} = false;");
        self.enclose(
            statement.span.clone(),
            &opening,
            &format!("gs_active |= gs_waits{number}; }}"),
        );
        Ok(())
    }

    /// Guards the first and the last part of a `for`.
    fn guard_header(
        &mut self,
        start: Option<&Statement>,
        step: Option<&Expression>,
        had_diverged: bool,
    ) -> Planned {
        if start.is_some_and(|start| self.has_barrier(&start.span))
            || step.is_some_and(|step| self.has_barrier(&step.span))
        {
            return Err("a barrier lies in the header of a loop");
        }
        match start.filter(|_| had_diverged) {
            Some(Statement {
                kind: StatementKind::Expression(start),
                ..
            }) => self
                .insertions
                .wrap(start.span.clone(), "gs_active && (", ", true)"),
            Some(declaration) => self.guard_initializers(declaration)?,
            None => {}
        }
        if let Some(step) = step {
            self.insertions
                .wrap(step.span.clone(), "gs_active && (", ", true)");
        }
        Ok(())
    }
}
