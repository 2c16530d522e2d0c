//! All threads run the statements that hold a barrier, and the inactive ones change nothing.

use graphshift_core::Effects;

use super::larger_expressions::IN_EXPRESSION;
use super::planner::{Guards, IN_CALLEE, Planned, UNREAD};
use crate::analysis::{Callee, Wait, is_pure, is_pure_place, is_settled_condition, only_calls};
use crate::index::Traits;
use crate::lex::{Symbol, last};
use crate::tree::{
    Binary, Expression, ExpressionKind, Loop, LoopKind, Shape, Statement, StatementKind, Unary,
};

const ACTIVITY: &str = "gs::activity{gs_active}";

impl Guards<'_, '_> {
    pub fn collective(&mut self, statement: &Statement) -> Planned {
        if !self.has_diverged && !self.divergence.any_in(statement.span.clone()) {
            return Ok(());
        }
        match &statement.kind {
            StatementKind::Block(_) => self.sequence(&statement.children(), statement.span.end),
            StatementKind::Expression(expression) if self.only_waits(expression) => Ok(()),
            StatementKind::Expression(Expression {
                kind: ExpressionKind::Assignment { target, value, .. },
                ..
            }) if !self.has_barrier(&target.span) && !self.has_work_around_barrier(value) => {
                let assignment = self.assign_if_active(target, value)?;
                self.keep_value(statement, &assignment);
                Ok(())
            }
            StatementKind::Expression(expression) if self.has_work_around_barrier(expression) => {
                self.wait_first(expression, "if (gs_active) ")?;
                self.insertions.wrap(statement.span.clone(), "{ ", " }");
                Ok(())
            }
            StatementKind::Expression(expression) => self.for_all(expression),
            StatementKind::Return {
                value: Some(value), ..
            } if self.returns_void() => {
                self.has_diverged = true;
                if !self.only_waits(value) {
                    self.for_all(value)?;
                }
                self.deactivate(statement, None)
            }
            StatementKind::Return {
                keyword,
                value: Some(value),
            } => {
                self.insertions.remove(*keyword..value.span.start);
                self.has_diverged = true;
                self.for_all(value)?;
                self.keep_value(
                    statement,
                    "if (gs_active) gs_result = gs_value, gs_active = false",
                );
                Ok(())
            }
            StatementKind::Declaration { .. } => self.declare_for_all(statement),
            StatementKind::Switch { header, body } => self.switch(statement, header, body),
            StatementKind::Loop(Loop {
                kind: LoopKind::Macro,
                ..
            }) => Err("a barrier lies in a macro's block"),
            StatementKind::Loop(repeated) => self.repeat(statement, repeated),
            StatementKind::If {
                keyword,
                is_constexpr,
                header,
                body,
                otherwise,
            } => {
                let otherwise = otherwise
                    .as_ref()
                    .map(|(keyword, other)| (*keyword, &**other));
                self.branch(
                    statement,
                    (*keyword, body),
                    otherwise,
                    header,
                    *is_constexpr,
                )
            }
            StatementKind::Definition => Err(IN_CALLEE),
            StatementKind::Unknown(_)
            | StatementKind::Empty
            | StatementKind::Return { value: None, .. }
            | StatementKind::Break { .. }
            | StatementKind::Continue { .. }
            | StatementKind::Goto { .. }
            | StatementKind::Label { .. } => Err(UNREAD),
        }
    }

    /// The variables stay in scope, and only the values that wait are evaluated by inactive threads.
    pub fn declare_for_all(&mut self, declaration: &Statement) -> Planned {
        if let StatementKind::Declaration { specifiers, .. } = &declaration.kind
            && self.has_barrier(specifiers)
        {
            return Err(IN_CALLEE);
        }
        // A macro before a barrier may make it look like a declaration.
        if (declaration.variables().iter()).any(|variable| self.has_barrier(&variable.name)) {
            return Err(UNREAD);
        }
        declaration.variables().iter().try_for_each(|variable| {
            match variable
                .value
                .as_ref()
                .filter(|value| self.has_barrier(&value.span))
            {
                Some(value) if variable.shape != Shape::Reference => self.for_all(value),
                Some(_) => Err(IN_EXPRESSION),
                None => self.guard_initializer(variable),
            }
        })
    }

    /// Leaves the value of an assignment for all threads. Returns what assigns it, once it is in `gs_value`.
    pub fn assign_if_active(&mut self, target: &Expression, value: &Expression) -> Planned<String> {
        let assignment = target.span.start..value.span.start;
        let written = self.rewriter.render(assignment.clone());
        self.insertions.remove(assignment);
        self.for_all(value)?;
        Ok(format!("if (gs_active) {written} gs_value"))
    }

    /// What is left of the statement becomes `gs_value`, and `effect` follows.
    fn keep_value(&mut self, statement: &Statement, effect: &str) {
        self.insertions
            .before(statement.span.start, "auto gs_value =");
        self.insertions
            .wrap(statement.span.clone(), "{ ", format!(" {effect}; }}"));
    }

    /// Whether all threads can run this as it is.
    pub fn only_waits(&self, expression: &Expression) -> bool {
        let waits_in_warp = |(word, _)| {
            self.rewriter
                .view
                .ruled_effects(word)
                .contains(Effects::WARP_BARRIER | Effects::WARP)
        };
        match (
            &expression.bare().kind,
            self.divergence.expansions.of(expression),
        ) {
            (_, Some(expansion)) => !expansion.works,
            (ExpressionKind::Conditional(parts), _) => {
                is_settled_condition(self.divergence, &parts[0], &self.stalled)
                    && parts[1..].iter().all(|part| self.only_waits(part))
            }
            _ => {
                self.divergence.barriers.of_call(expression.bare()) == Some(Wait::Plain)
                    || expression.bare().call().is_some_and(waits_in_warp)
            }
        }
    }

    /// Makes an expression that waits safe for inactive threads.
    pub fn for_all(&mut self, expression: &Expression) -> Planned {
        if !self.has_barrier(&expression.span) {
            return self.guard_value(expression);
        }
        match (
            &expression.kind,
            self.divergence.barriers.of_call(expression),
        ) {
            _ if self.divergence.expansions.of(expression).is_some() => Err(IN_CALLEE),
            (ExpressionKind::Call { callee, arguments }, Some(wait)) => {
                self.call(expression, callee, arguments, wait)
            }
            (ExpressionKind::Name(..) | ExpressionKind::Lambda { .. }, _) => Err(IN_CALLEE),
            _ if self.has_work_around_barrier(expression) => self.in_lambda(expression),
            (ExpressionKind::Binary(Binary::ShortCircuit, operands), _)
                if !self.has_barrier(&operands[1].span) =>
            {
                self.insertions
                    .wrap(operands[1].span.clone(), "(gs_active && (", "))");
                self.for_all(&operands[0])
            }
            (ExpressionKind::Conditional(parts), _)
                if !self.has_barrier(&(parts[0].span.end..expression.span.end)) =>
            {
                self.in_lambda(expression)
            }
            _ if expression.is_conditional() => Err(IN_EXPRESSION),
            _ => expression.operands().try_for_each(|operand| {
                let is_guarded = !self.has_barrier(&operand.span)
                    && !is_pure(self.divergence.expansions, operand);
                self.for_all(operand)?;
                if is_guarded {
                    self.insertions.wrap(operand.span.clone(), "(", ")");
                }
                Ok(())
            }),
        }
    }

    /// Whether inactive threads must not evaluate the object of a method, and can do with zeroes.
    fn needs_blank(&self, object: &Expression) -> bool {
        let view = self.rewriter.view;
        let has_destructor = |at| view.traits(at).contains(Traits::IMPURE_DESTRUCTOR);
        !is_pure(self.divergence.expansions, object)
            && !self.has_barrier(&object.span)
            && !object.span.clone().any(has_destructor)
    }

    fn call(
        &mut self,
        call: &Expression,
        callee: &Expression,
        arguments: &[Expression],
        wait: Wait,
    ) -> Planned {
        let (view, expansions) = (self.rewriter.view, self.divergence.expansions);
        match (wait, call.call(), arguments) {
            (Wait::Vote, Some((word, _)), [ballot]) if !self.has_barrier(&ballot.span) => {
                let test = if view.ruled_effects(word).contains(Effects::VOTE_ALL) {
                    "!gs_active || ("
                } else {
                    "gs_active && ("
                };
                self.insertions.wrap(ballot.span.clone(), test, ")");
                return Ok(());
            }
            (Wait::Plain | Wait::Vote, ..) => return Err(IN_EXPRESSION),
            (Wait::Other, ..) => return Err(IN_CALLEE),
            (Wait::Function(name), ..) => self.callees.insert(name),
            (Wait::Functor, ..) => self.callees.insert(Symbol::operator()),
            (Wait::Lambda(start), ..) => self.lambdas.insert(start),
        };
        let is_temporary = matches!(&callee.kind, ExpressionKind::Call { arguments, .. } if arguments.is_empty() && Callee::of(view, callee) == Callee::Type);
        let object = match &callee.kind {
            ExpressionKind::Member {
                object, is_arrow, ..
            } if !is_arrow => Some(&**object),
            _ => None,
        };
        match object {
            Some(object) if self.needs_blank(object) => self.guard_place(object)?,
            Some(object) if self.divergence.barriers.of_call(object).is_some() => {
                self.for_all(object)?
            }
            _ if is_temporary || is_pure_place(expansions, callee) => {}
            _ => return Err(IN_EXPRESSION),
        }
        for (position, argument) in arguments.iter().enumerate() {
            let may_be_place = matches!(
                argument.bare().kind,
                ExpressionKind::Element { .. }
                    | ExpressionKind::Member { .. }
                    | ExpressionKind::Unary(Unary::Dereference | Unary::Increment, _)
                    | ExpressionKind::Call { .. }
                    | ExpressionKind::Conditional(_)
            );
            let is_lambda = matches!(argument.kind, ExpressionKind::Lambda { .. })
                || matches!(self.divergence.barriers.at(argument.span.start), Some(Wait::Lambda(_)) if argument.span.len() == 1);
            if is_lambda && self.has_barrier(&argument.span) {
                (matches!(wait, Wait::Function(name) if only_calls(view, name, position)))
                    .then_some(())
                    .ok_or(IN_CALLEE)?;
                self.guard_value(argument)?;
            } else if !may_be_place || !Callee::of(view, call).takes_reference(view, position) {
                self.for_all(argument)?;
            } else if self.has_barrier(&argument.span) {
                // It would become a copy.
                if self.has_work_around_barrier(argument) {
                    return Err(IN_EXPRESSION);
                }
                self.for_all(argument)?;
            } else if !is_pure(expansions, argument) {
                self.guard_place(argument)?;
            }
        }
        let separator = if arguments.is_empty() { "" } else { ", " };
        if wait == Wait::Functor {
            self.insertions.instead(callee.span.end, separator);
            self.insertions
                .before(callee.span.start, format!("gs::call_with({ACTIVITY}, "));
        } else {
            let mut added = match wait {
                Wait::Function(name) => view.context.omitted_arguments(name, arguments.len()),
                _ => Vec::new(),
            };
            added.push(ACTIVITY);
            self.insertions
                .before(last(&call.span), format!("{separator}{}", added.join(", ")));
        }
        Ok(())
    }
}
