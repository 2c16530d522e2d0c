//! In an expression that inactive threads cannot evaluate, the calls that wait are made first.

use super::planner::{Guards, Planned};
use crate::analysis::{Callee, is_pure, is_pure_place, is_pure_step};
use crate::lex::{Span, last};
use crate::tree::{Binary, Expression, ExpressionKind};

pub(super) const IN_EXPRESSION: &str = "a barrier lies in one side of `?:`, `&&` or `||`, or in an expression whose order it cannot keep";

impl Guards<'_, '_> {
    /// Whether the operations on the way to its barriers do something that inactive threads must not.
    pub fn has_work_around_barrier(&self, expression: &Expression) -> bool {
        self.has_barrier(&expression.span)
            && !self.is_waiting_call(expression)
            && (!is_pure_step(self.rewriter.view, expression)
                || (expression.operands()).any(|operand| self.has_work_around_barrier(operand)))
    }

    fn is_waiting_call(&self, expression: &Expression) -> bool {
        self.divergence.barriers.of_call(expression).is_some()
            || self.divergence.expansions.of(expression).is_some()
    }

    /// Like [`Guards::wait_first`], for where only an expression can stand. Its value is a copy.
    pub fn in_lambda(&mut self, whole: &Expression) -> Planned {
        // `GS_IF_ACTIVE` asks for the type of the rest.
        if whole.any(&|part| matches!(part.kind, ExpressionKind::Lambda { .. })) {
            return Err(IN_EXPRESSION);
        }
        self.wait_first(whole, "return GS_IF_ACTIVE(")?;
        self.insertions.wrap(whole.span.clone(), "[&] { ", "); }()");
        Ok(())
    }

    /// Turns the expression into a declaration for each call that waits, and then the rest of it, which
    /// `opening` precedes.
    pub fn wait_first(&mut self, whole: &Expression, opening: &str) -> Planned {
        let mut parts = Vec::new();
        self.find_first_parts(whole, &whole.span, &mut parts)?;
        let (mut rest, mut next) = (String::new(), whole.span.start);
        for part in &parts {
            let name = match parts.len() {
                1 => "gs_value".to_owned(),
                _ => format!("gs_value{}", self.next_number()),
            };
            let (before, start) = (next..part.span.start, part.span.start);
            let space = |at: usize| match at == whole.span.start || self.source.touches_previous(at)
            {
                true => "",
                false => " ",
            };
            if !before.is_empty() {
                rest.extend([space(next), &self.rewriter.render(before.clone())]);
            }
            rest.extend([space(start), &name]);
            if next == whole.span.start && start != next {
                self.insertions.break_before(self.source, start, "");
            }
            self.insertions.remove(before);
            self.for_all(part)?;
            let holder = if self.has_barrier(&part.span) {
                "auto &&"
            } else {
                "auto "
            };
            self.insertions
                .wrap(part.span.clone(), format!("{holder}{name} = "), ";");
            next = part.span.end;
        }
        self.insertions.after(next - 1, format!(" {opening}{rest}"));
        Ok(())
    }

    /// The calls that wait, and the values that are read before one of them, which that may change.
    fn find_first_parts<'e>(
        &self,
        expression: &'e Expression,
        whole: &Span,
        parts: &mut Vec<&'e Expression>,
    ) -> Planned {
        let (view, expansions) = (self.rewriter.view, self.divergence.expansions);
        if self.is_waiting_call(expression) {
            parts.push(expression);
            return Ok(());
        }
        let precedes_barrier = |part: &Expression| self.has_barrier(&(part.span.end..whole.end));
        let mut operands = expression.operands().peekable();
        let is_in_order = match &expression.kind {
            ExpressionKind::Conditional(_)
            | ExpressionKind::Binary(Binary::ShortCircuit | Binary::Comma, _) => {
                !operands.peek().is_some_and(|first| precedes_barrier(first))
            }
            ExpressionKind::Assignment { target, value, .. } => {
                !self.has_barrier(&target.span) || is_pure(expansions, value)
            }
            ExpressionKind::Name(..)
            | ExpressionKind::Lambda { .. }
            | ExpressionKind::Assembly { .. }
            | ExpressionKind::Unknown(_) => false,
            _ => true,
        };
        if !is_in_order || self.source.is_split(whole.start, last(whole)) {
            return Err(IN_EXPRESSION);
        }
        for (position, operand) in operands.enumerate() {
            if self.has_barrier(&operand.span) {
                self.find_first_parts(operand, whole, parts)?;
            } else if precedes_barrier(operand) && !is_pure(expansions, operand) {
                match (&expression.kind, position.checked_sub(1)) {
                    // C++ evaluates the target after the value.
                    (ExpressionKind::Assignment { .. }, None) => {}
                    (ExpressionKind::Binary(..), _) => parts.push(operand),
                    (ExpressionKind::Call { .. }, Some(argument))
                        if !Callee::of(view, expression).takes_reference(view, argument) =>
                    {
                        parts.push(operand)
                    }
                    (_, None) if is_pure_place(expansions, operand) => {}
                    _ => return Err(IN_EXPRESSION),
                }
            }
        }
        Ok(())
    }
}
