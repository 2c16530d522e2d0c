//! What an inactive thread, whose variables may hold anything, can still evaluate.

use super::calls::is_pure_step;
use super::divergence::Divergence;
use super::expansions::Expansions;
use super::view::FileView;
use crate::index::Traits;
use crate::lex::Span;
use crate::tree::{
    Binding, Expression, ExpressionKind, Loop, LoopKind, Shape, Statement, StatementKind, Unary,
};

/// Whether the expression reads no memory, changes nothing and cannot trap.
pub fn is_pure(expansions: &Expansions<'_>, expression: &Expression) -> bool {
    match (&expression.kind, expansions.of(expression)) {
        (_, Some(expansion)) => !expansion.is_impure,
        (ExpressionKind::Unary(Unary::Address, place), _) => is_pure_place(expansions, place),
        _ => {
            is_pure_step(expansions.view, expression)
                && expression
                    .operands()
                    .all(|operand| is_pure(expansions, operand))
        }
    }
}

/// Taking an element's address reads nothing.
pub fn is_pure_place(expansions: &Expansions<'_>, place: &Expression) -> bool {
    match &place.bare().kind {
        ExpressionKind::Element { base, indices } => {
            is_pure_place(expansions, base)
                && indices.iter().all(|index| is_pure(expansions, index))
        }
        ExpressionKind::Member {
            object,
            is_arrow: false,
            ..
        } => is_pure_place(expansions, object),
        ExpressionKind::Member {
            object: pointer, ..
        }
        | ExpressionKind::Unary(Unary::Dereference, pointer) => is_pure(expansions, pointer),
        _ => is_pure(expansions, place),
    }
}

/// Whether making or ending the variable may run code that is not pure. A template's type is taken for
/// any class only if it gets arguments.
pub fn has_impure_constructor(view: &FileView<'_>, binding: &Binding, has_arguments: bool) -> bool {
    let is_impure = |at| {
        (has_arguments || !view.is_template_parameter(at))
            && view
                .context
                .traits(view.constructor_of(at))
                .contains(Traits::IMPURE_CONSTRUCTOR)
    };
    matches!(binding.shape, Shape::Value | Shape::Array) && view.type_names(binding).any(is_impure)
}

/// Whether threads that have skipped work still evaluate the header of this `if` or `for` as the others
/// do. What is declared in the `stalled` spans has no value of its own in inactive threads.
pub fn is_settled_header(
    divergence: &Divergence<'_, '_>,
    statement: &Statement,
    stalled: &[Span],
) -> bool {
    let (header, is_loop) = match &statement.kind {
        StatementKind::If { header, .. } => (header, false),
        StatementKind::Loop(Loop {
            kind: LoopKind::For { step: Some(_), .. },
            header,
            ..
        }) if header.condition.is_some() => (header, true),
        _ => return false,
    };
    let mut parts = header
        .start
        .iter()
        .flat_map(Statement::expressions)
        .chain(statement.expressions());
    parts.all(|part| is_settled(divergence, part, stalled, is_loop, 0))
}

/// Whether all threads, active or not, get the same from this condition.
pub fn is_settled_condition(
    divergence: &Divergence<'_, '_>,
    condition: &Expression,
    stalled: &[Span],
) -> bool {
    !divergence.uniformity.varies(condition) && is_settled(divergence, condition, stalled, false, 0)
}

/// Whether the expression is pure, and each of its variables has one value which no guard withholds.
fn is_settled(
    divergence: &Divergence<'_, '_>,
    expression: &Expression,
    stalled: &[Span],
    may_count: bool,
    depth: usize,
) -> bool {
    const DEEPEST: usize = 4;
    const LONGEST_VALUE: usize = 30;
    let (uniformity, expansions) = (&divergence.uniformity, divergence.expansions);
    let is_value_settled = |value: &Expression| {
        value.span.len() < LONGEST_VALUE && is_settled(divergence, value, stalled, false, depth + 1)
    };
    let reads_settled = |at| {
        uniformity.variables(at).iter().all(|&variable| {
            depth < DEEPEST
                && !uniformity.is_reassigned(variable)
                && !uniformity.is_declared_in(variable, stalled)
                && uniformity
                    .initial_value(variable)
                    .is_none_or(is_value_settled)
        })
    };
    let is_step_settled = match (&expression.kind, expansions.of(expression)) {
        (_, Some(expansion)) => {
            return !expansion.is_impure && reads_settled(expression.span.start);
        }
        (ExpressionKind::Name(name, _), _) => reads_settled(name.word),
        (ExpressionKind::Assignment { .. } | ExpressionKind::Unary(Unary::Increment, _), _) => {
            may_count
        }
        _ => is_pure_step(expansions.view, expression),
    };
    is_step_settled
        && expression
            .operands()
            .all(|operand| is_settled(divergence, operand, stalled, may_count, depth))
}
