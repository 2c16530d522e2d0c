//! Only active threads run the statements that hold no barrier.

use graphshift_core::Effects;

use super::planner::{Guards, Planned, UNREAD, WORKING_CONSTRUCTOR};
use crate::analysis::{Expanded, has_impure_constructor, is_pure};
use crate::index::Traits;
use crate::lex::{Word, last};
use crate::tree::{Binding, Expression, ExpressionKind, Shape, Statement, StatementKind, Variable};

impl Guards<'_, '_> {
    pub fn work(&mut self, statements: &[&Statement], scope_end: usize) -> Planned {
        let Some(final_statement) = statements.last().filter(|_| self.has_diverged) else {
            return Ok(());
        };
        let is_used_later = |name| {
            self.divergence
                .is_named_in(name, final_statement.span.end..scope_end)
        };
        let stays_in_scope = |statement: &&Statement| match &statement.kind {
            StatementKind::Declaration { variables, .. } => {
                let mut names = variables.iter().flat_map(|variable| variable.name.clone());
                names.any(|at| {
                    self.source.is_identifier(at) && is_used_later(self.source.symbol(at))
                })
            }
            StatementKind::Expression(expression) => self
                .divergence
                .expansions
                .of(expression)
                .is_some_and(|found| found.declares.iter().copied().any(is_used_later)),
            _ => matches!(statement.kind, StatementKind::Definition),
        };
        let open = statements
            .iter()
            .rposition(stays_in_scope)
            .map_or(0, |at| at + 1);
        let mut start = 0;
        for (at, statement) in statements[..open].iter().enumerate() {
            if self.declares(statement)? {
                self.guard(&statements[start..at]);
                self.guard_initializers(statement)?;
                start = at + 1;
            }
        }
        self.guard(&statements[start..]);
        Ok(())
    }

    /// Whether it must stay outside the guards, for later statements to see its names.
    fn declares(&self, statement: &Statement) -> Planned<bool> {
        let StatementKind::Expression(expression) = &statement.kind else {
            return Ok(matches!(
                statement.kind,
                StatementKind::Declaration { .. } | StatementKind::Definition
            ));
        };
        let Some(expansion) = self
            .divergence
            .expansions
            .of(expression)
            .filter(|found| !found.declares.is_empty())
        else {
            return Ok(false);
        };
        let expanded = Expanded::of(self.rewriter.view, expression.span.clone());
        let is_shared =
            expanded.keywords().any(|word| word == Word::Shared) && !expanded.text().contains('=');
        (is_shared || !expansion.is_impure)
            .then_some(true)
            .ok_or("a macro declares a variable that is used after a barrier")
    }

    fn guard(&mut self, statements: &[&Statement]) {
        if let Some((first, last)) = statements.first().zip(statements.last()) {
            self.enclose(first.span.start..last.span.end, "if (gs_active) {");
        }
    }

    /// A variable that later statements use stays in scope, and only its value is guarded.
    pub fn guard_initializers(&mut self, declaration: &Statement) -> Planned {
        declaration
            .variables()
            .iter()
            .try_for_each(|variable| self.guard_initializer(variable))
    }

    pub fn guard_initializer(&mut self, variable: &Variable) -> Planned {
        let (source, expansions) = (self.source, self.divergence.expansions);
        let Some(binding) = variable
            .bindings
            .first()
            .map(|&id| self.divergence.barriers.body.bindings.get(id))
        else {
            return Ok(());
        };
        let has = |word| source.has_word(binding.specifiers.clone(), word);
        if has(Word::Constexpr) || has(Word::Shared) {
            return Ok(());
        }
        let has_arguments = matches!(&variable.value, Some(Expression { kind: ExpressionKind::List(list), .. }) if !list.is_empty());
        if has_impure_constructor(expansions.view, binding, has_arguments) {
            return self.guard_construction(variable, binding);
        }
        let Some(value) = variable
            .value
            .as_ref()
            .filter(|value| !is_pure(expansions, value))
        else {
            return Ok(());
        };
        if variable.shape == Shape::Value && has(Word::Const) && self.may_be_constant(value, 0) {
            let values = match &value.kind {
                ExpressionKind::List(parts) => parts,
                _ => std::slice::from_ref(value),
            };
            if let [only] = values {
                return self.evaluate_later(only, "GS_IF_ACTIVE_OR_CONSTANT(");
            }
        }
        if let ExpressionKind::List(parts) = &value.kind {
            return match (variable.shape, &parts[..]) {
                (Shape::Reference, [place]) => self.guard_place(place),
                _ => parts.iter().try_for_each(|part| self.guard_value(part)),
            };
        }
        let otherwise = match variable.shape {
            _ if !variable.is_assigned => return Err("it cannot read a variable's initializer"),
            Shape::Reference => return self.guard_place(value),
            Shape::Pointer | Shape::Function => "nullptr".to_owned(),
            _ if has(Word::BuiltInType) || has(Word::WideInteger) => "0".to_owned(),
            // The type may be deduced, or a constructor may convert the value.
            _ if has(Word::Auto)
                || expansions
                    .view
                    .type_names(binding)
                    .any(|at| expansions.view.traits(at).contains(Traits::DEVICE_CODE)) =>
            {
                return self.guard_value(value);
            }
            _ => format!(
                "gs::blank<decltype({})>()",
                source.spell(variable.name.clone())
            ),
        };
        self.choose(value, &otherwise);
        Ok(())
    }

    /// Only active threads run the constructor of a variable.
    fn guard_construction(&mut self, variable: &Variable, binding: &Binding) -> Planned {
        let source = self.source;
        let is_of_type = |&at: &usize| {
            let is_inner =
                source.parent(at) != source.parent(binding.name) || source.punct(at + 1) == b'>';
            is_inner
                || !matches!(
                    source.word(at),
                    Word::Const | Word::Volatile | Word::Typename
                )
        };
        let words = binding.specifiers.clone();
        let first = words.clone().find(is_of_type).unwrap_or(words.end);
        let is_plain = variable.shape == Shape::Value
            && variable.bindings.len() == 1
            && source.name_end(first) == words.end;
        is_plain.then_some(()).ok_or(WORKING_CONSTRUCTOR)?;
        let start = first - usize::from(source.word(first - 1) == Word::Typename);
        let opening = format!("GS_IF_ACTIVE({}", self.rewriter.render(start..words.end));
        match (&variable.value, variable.is_assigned) {
            (None, _) => {
                self.insertions
                    .after(last(&variable.name), format!(" = {opening}())"));
                Ok(())
            }
            (Some(value), false) => self.evaluate_later(value, &format!(" = {opening}")),
            (Some(value), true) => {
                if !matches!(value.kind, ExpressionKind::List(_)) {
                    self.insertions.wrap(value.span.clone(), "(", ")");
                }
                self.evaluate_later(value, &opening)
            }
        }
    }

    /// Whether it names no parameter, no variable that may change, and nothing that is the thread's own.
    fn may_be_constant(&self, value: &Expression, depth: usize) -> bool {
        const DEEPEST: usize = 4;
        let (view, divergence) = (self.rewriter.view, self.divergence);
        let is_constant = |id| {
            let binding = divergence.barriers.body.bindings.get(id);
            let has = |word| self.source.has_word(binding.specifiers.clone(), word);
            let initial = divergence
                .uniformity
                .initial_value(id)
                .filter(|_| depth < DEEPEST);
            has(Word::Constexpr)
                || (has(Word::Const)
                    && initial.is_some_and(|value| self.may_be_constant(value, depth + 1)))
        };
        !value.any(&|part| match part.kind {
            ExpressionKind::Name(name, _) => match name.binding {
                Some(id) => !is_constant(id),
                None => view.has_effect(name.word, Effects::PER_THREAD),
            },
            ExpressionKind::Lambda { .. } | ExpressionKind::Unknown(_) => true,
            _ => false,
        })
    }

    /// Inactive threads get an empty value of the same type, unless the expression is pure.
    pub fn guard_value(&mut self, value: &Expression) -> Planned {
        match &value.kind {
            _ if is_pure(self.divergence.expansions, value) => {}
            // It may be several arguments.
            ExpressionKind::Unknown(_) => return Err(UNREAD),
            ExpressionKind::Lambda { .. } => {
                return value
                    .operands()
                    .try_for_each(|captured| self.guard_value(captured));
            }
            ExpressionKind::List(parts) => {
                return parts.iter().try_for_each(|part| self.guard_value(part));
            }
            _ => self.choose(
                value,
                &format!(
                    "gs::blank<decltype({})>()",
                    self.rewriter.render(value.span.clone())
                ),
            ),
        }
        Ok(())
    }

    /// Like [`Guards::guard_value`], for what a reference may be bound to.
    pub fn guard_place(&mut self, place: &Expression) -> Planned {
        self.evaluate_later(place, "GS_IF_ACTIVE(")
    }

    /// Makes the expression the last argument of a macro that `opening` starts, which asks for its type.
    pub fn evaluate_later(&mut self, expression: &Expression, opening: &str) -> Planned {
        let has_no_type = |part: &Expression| {
            matches!(
                part.kind,
                ExpressionKind::Lambda { .. } | ExpressionKind::Unknown(_)
            )
        };
        let span = expression.span.clone();
        if expression.any(&has_no_type) || self.source.is_split(span.start, last(&span)) {
            return Err("a reference or a range is made with a lambda, or cannot be read");
        }
        self.insertions.wrap(span, opening, ")");
        Ok(())
    }

    fn choose(&mut self, value: &Expression, otherwise: &str) {
        if matches!(value.kind, ExpressionKind::Conditional(_)) {
            self.insertions.wrap(value.span.clone(), "(", ")");
        }
        self.insertions.wrap(
            value.span.clone(),
            "gs_active ? ",
            format!(" : {otherwise}"),
        );
    }
}
