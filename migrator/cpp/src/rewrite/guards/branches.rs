//! All threads go through the branches and loops that hold a barrier.

use std::mem::replace;

use super::insertions::break_within;
use super::planner::{Guards, Planned, WORKING_CONSTRUCTOR};
use crate::analysis::{has_impure_constructor, is_settled_header};
use crate::tree::{
    Binary, Expression, ExpressionKind, Header, Loop, LoopKind, Shape, Statement, StatementKind,
};

pub(super) const DECLARING_CONDITION: &str = "a condition declares a variable";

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
                self.lone_statements.insert(statement.span.start);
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
        let waits = format!("gs_skips_branch{}", self.next_number());
        self.note_who_skips(keyword, header, &waits, had_diverged)?;
        let space = break_within(self.source, statement.span.clone());
        self.insertions
            .after(header.close, format!(";{space}gs_active &= !{waits};"));
        self.insertions
            .break_before(self.source, body.span.start, &space);
        if let Some((keyword, otherwise)) = otherwise {
            self.insertions
                .instead(keyword, format!("std::swap(gs_active, {waits});"));
            for at in [keyword, otherwise.span.start] {
                self.insertions.break_before(self.source, at, &space);
            }
        }
        self.surround(statement, None, &format!("gs_active |= {waits};"));
        if !header.start.is_empty() {
            self.enclose(statement.span.clone(), "{");
        }
        self.rejoin(statement, header, had_diverged, was_speculative);
        Ok(())
    }

    /// Turns the head of an `if` into the declaration of `flag`, which what it declares itself precedes.
    fn note_who_skips(
        &mut self,
        keyword: usize,
        header: &Header,
        flag: &str,
        had_diverged: bool,
    ) -> Planned {
        let condition = header.condition.as_ref().ok_or(DECLARING_CONDITION)?;
        let start = match &header.start[..] {
            [] => {
                self.insertions.instead(keyword, format!("bool {flag} ="));
                return self.active_condition(condition, "!");
            }
            [start] => start,
            _ => return Err(DECLARING_CONDITION),
        };
        self.insertions.remove(keyword..keyword + 2);
        self.guard_header(Some(start), None, had_diverged)?;
        if start.span.contains(&condition.span.start) {
            let name = self.source.spell(condition.span.clone());
            self.insertions.instead(
                header.close,
                format!("; bool {flag} = gs_active && !{name}"),
            );
        } else {
            self.active_condition(condition, "!")?;
            self.insertions
                .before(condition.span.start, format!("bool {flag} = ("));
        }
        Ok(())
    }

    /// After a branch or a `switch` that all threads went through, those that have not left go on.
    pub fn rejoin(
        &mut self,
        statement: &Statement,
        header: &Header,
        had_diverged: bool,
        was_speculative: bool,
    ) {
        let may_leave = self.may_leave(statement);
        self.has_diverged = had_diverged || may_leave;
        self.is_speculative = was_speculative || (may_leave && !self.varies(header));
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
        let (left, skips) = (
            format!("gs_left_loop{number}"),
            format!("gs_skips_turn{number}"),
        );
        let had_diverged = replace(&mut self.has_diverged, true);
        let outer_flags = (
            replace(&mut self.break_flag, left.clone()),
            replace(&mut self.continue_flag, skips.clone()),
        );
        let is_range = matches!(kind, LoopKind::Range);
        let is_fixed = match (kind, &header.condition) {
            (LoopKind::Range, Some(range)) => self.has_fixed_length(range),
            (LoopKind::Do, Some(condition)) => self.rewriter.view.is_false(condition),
            _ => false,
        };
        let is_uniform = !breaks
            && (is_fixed
                || (!self.is_speculative
                    && !self.varies(header)
                    && is_settled_header(self.divergence, statement, &self.stalled)));
        let counters = header.start.first().filter(|_| !is_uniform);
        self.stalled
            .push(counters.map_or(0..0, |start| start.span.clone()));
        self.nested(body)?;
        self.stalled.pop();
        (self.break_flag, self.continue_flag) = outer_flags;
        self.has_diverged = had_diverged || self.may_leave(statement);
        if continues {
            let declaration = format!("bool {skips} = false;");
            self.frame(body, &declaration, &format!("gs_active |= {skips};"));
        }
        if is_range {
            self.guard_range(header, &left, had_diverged)?;
        } else if !is_uniform && !is_fixed {
            self.vote(kind, header, &left, had_diverged)?;
        }
        if !is_uniform {
            let declaration = format!("bool {left} = false;");
            self.surround(
                statement,
                Some(&declaration),
                &format!("gs_active |= {left};"),
            );
        }
        Ok(())
    }

    /// The loop goes on while any thread does.
    fn vote(
        &mut self,
        kind: &LoopKind,
        header: &Header,
        left: &str,
        had_diverged: bool,
    ) -> Planned {
        let vote = format!("gs::any_goes_on(gs_active, {left}, ");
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
                self.guard_header(header.start.first(), step.as_ref(), had_diverged)
            }
            _ if !header.start.is_empty() => Err(DECLARING_CONDITION),
            _ => Ok(()),
        }
    }

    /// A list or a local array has the same length in all threads, active or not.
    fn has_fixed_length(&self, range: &Expression) -> bool {
        let bindings = &self.divergence.barriers.body.bindings;
        let is_array =
            |id| bindings.get(id).shape == Shape::Array && !bindings.get(id).is_parameter;
        matches!(range.kind, ExpressionKind::List(_))
            || range
                .name()
                .and_then(|name| name.binding)
                .is_some_and(is_array)
    }

    fn guard_range(&mut self, header: &Header, left: &str, had_diverged: bool) -> Planned {
        let (bindings, view) = (&self.divergence.barriers.body.bindings, self.rewriter.view);
        let (Some(range), [element]) = (&header.condition, &header.start[..]) else {
            return Err(DECLARING_CONDITION);
        };
        let mut elements = element.variables().iter().flat_map(|found| &found.bindings);
        if elements.any(|&id| has_impure_constructor(view, bindings.get(id), false)) {
            return Err(WORKING_CONSTRUCTOR);
        }
        match self.has_fixed_length(range) {
            _ if self.has_barrier(&range.span) => Err("a barrier lies in a loop's range"),
            false => self.evaluate_later(range, &format!("GS_RANGE_IN_STEP({left}, ")),
            true if had_diverged => self.guard_value(range),
            true => Ok(()),
        }
    }

    /// Guards the first and the last part of a `for`.
    fn guard_header(
        &mut self,
        start: Option<&Statement>,
        step: Option<&Expression>,
        had_diverged: bool,
    ) -> Planned {
        match start.filter(|_| had_diverged) {
            Some(Statement {
                kind: StatementKind::Expression(start),
                ..
            }) => self.guard_effect(start)?,
            Some(declaration) => self.declare_for_all(declaration)?,
            None => {}
        }
        step.map_or(Ok(()), |step| self.guard_effect(step))
    }

    /// For an expression whose value is not used, and which must stay one.
    fn guard_effect(&mut self, effect: &Expression) -> Planned {
        let span = effect.span.clone();
        match &effect.kind {
            ExpressionKind::Binary(Binary::Comma, _) if !self.has_barrier(&span) => self
                .insertions
                .wrap(span, "gs_active ? void((", ")) : void()"),
            _ if !self.has_barrier(&span) => {
                self.insertions
                    .wrap(span, "gs_active ? void(", ") : void()")
            }
            ExpressionKind::Binary(Binary::Comma, parts) => {
                for part in parts.iter() {
                    self.guard_effect(part)?;
                    self.insertions.wrap(part.span.clone(), "(", ")");
                }
            }
            ExpressionKind::Assignment { target, value, .. } if !self.has_barrier(&target.span) => {
                let assignment = self.assign_if_active(target, value)?;
                self.insertions.wrap(
                    span,
                    "[&] { auto gs_value = ",
                    format!("; {assignment}; }}()"),
                );
            }
            _ if self.only_waits(effect) => {}
            _ => self.for_all(effect)?,
        }
        Ok(())
    }
}
