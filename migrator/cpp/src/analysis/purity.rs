//! What an inactive thread, whose variables may hold anything, can still evaluate.

use graphshift_core::Effects;

use super::divergence::Divergence;
use super::view::FileView;
use crate::lex::Span;
use crate::tree::{
    Binary, Expression, ExpressionKind, Loop, LoopKind, Shape, Statement, StatementKind, Unary,
    Variable,
};

/// Whether the expression reads no memory, changes nothing and cannot trap.
pub fn is_pure(view: &FileView<'_>, expression: &Expression) -> bool {
    match &expression.kind {
        ExpressionKind::Unary(Unary::Address, place) => is_pure_place(view, place),
        _ => {
            is_pure_step(view, expression)
                && expression
                    .operands()
                    .into_iter()
                    .all(|operand| is_pure(view, operand))
        }
    }
}

/// The same for the outermost operation alone.
pub fn is_pure_step(view: &FileView<'_>, expression: &Expression) -> bool {
    match &expression.kind {
        ExpressionKind::Call { .. } => expression
            .call()
            .is_some_and(|(word, _)| view.ruled_effects(word).contains(Effects::PURE)),
        ExpressionKind::Binary(Binary::Divide, operands) => is_nonzero(view, &operands[1]),
        ExpressionKind::Member { is_arrow, .. } => !is_arrow,
        // A lambda does nothing until it is called.
        ExpressionKind::Literal
        | ExpressionKind::Name(..)
        | ExpressionKind::Unary(Unary::Address | Unary::Other, _)
        | ExpressionKind::Binary(..)
        | ExpressionKind::Conditional(_)
        | ExpressionKind::Enclosed(_)
        | ExpressionKind::List(_)
        | ExpressionKind::Unevaluated
        | ExpressionKind::Lambda { .. } => true,
        ExpressionKind::Element { .. }
        | ExpressionKind::Unary(Unary::Dereference | Unary::Increment, _)
        | ExpressionKind::Assignment { .. }
        | ExpressionKind::Assembly { .. }
        | ExpressionKind::Unknown(_) => false,
    }
}

fn is_nonzero(view: &FileView<'_>, divisor: &Expression) -> bool {
    match &divisor.bare().kind {
        ExpressionKind::Literal | ExpressionKind::Unevaluated => true,
        ExpressionKind::Member { object, .. } => object
            .name()
            .is_some_and(|name| view.ruled_effects(name.word).contains(Effects::NONZERO)),
        ExpressionKind::Name(name, _) => {
            view.source.looks_like_macro(name.word)
                || view.ruled_effects(name.word).contains(Effects::NONZERO)
        }
        _ => false,
    }
}

/// Taking an element's address reads nothing.
fn is_pure_place(view: &FileView<'_>, place: &Expression) -> bool {
    match &place.bare().kind {
        ExpressionKind::Element { base, indices } => {
            is_pure_place(view, base) && indices.iter().all(|index| is_pure(view, index))
        }
        ExpressionKind::Member {
            object,
            is_arrow: false,
            ..
        } => is_pure_place(view, object),
        _ => is_pure(view, place),
    }
}

pub fn is_pure_initializer(view: &FileView<'_>, variable: &Variable) -> bool {
    variable
        .value
        .as_ref()
        .is_none_or(|value| match variable.shape {
            Shape::Reference => is_pure_place(view, value),
            Shape::Value | Shape::Pointer | Shape::Array | Shape::Function => is_pure(view, value),
        })
}

/// Whether threads that have skipped work still evaluate the header of this `if` or `for` as the others
/// do. The counters of the `stalled` headers stop in inactive threads.
pub fn is_settled_header(
    divergence: &Divergence<'_>,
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
    divergence: &Divergence<'_>,
    condition: &Expression,
    stalled: &[Span],
) -> bool {
    !divergence.uniformity.varies(condition) && is_settled(divergence, condition, stalled, false, 0)
}

/// Whether the expression is pure, and each of its variables has one value which no guard withholds.
fn is_settled(
    divergence: &Divergence<'_>,
    expression: &Expression,
    stalled: &[Span],
    may_count: bool,
    depth: usize,
) -> bool {
    const DEEPEST: usize = 4;
    const LONGEST_VALUE: usize = 30;
    let uniformity = &divergence.uniformity;
    !expression.any(&|part| match part.kind {
        ExpressionKind::Name(name, _) => {
            let is_value_settled = |value: &Expression| {
                value.span.len() < LONGEST_VALUE
                    && is_settled(divergence, value, stalled, false, depth + 1)
            };
            depth == DEEPEST
                || uniformity.is_reassigned(name)
                || uniformity.is_declared_in(name, stalled)
                || !uniformity.initial_value(name).is_none_or(is_value_settled)
        }
        ExpressionKind::Assignment { .. } | ExpressionKind::Unary(Unary::Increment, _) => {
            !may_count
        }
        _ => !is_pure_step(divergence.view, part),
    })
}
