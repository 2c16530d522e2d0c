//! What a call may do, by what is known of its callee. What is not known, it may do.

use graphshift_core::Effects;

use super::view::{FileView, Routine};
use crate::index::Traits;
use crate::lex::Symbol;
use crate::tree::{Binary, Expression, ExpressionKind, Unary};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Callee {
    /// Of CUDA, or of C and C++, with the effects of its row.
    Ruled(Effects),
    /// A device function, method or constructor of the project.
    Own(usize),
    Type,
    /// An object that is called: a variable, or the result of an expression.
    Functor,
    Unknown,
}

impl Callee {
    /// `call` is an [`ExpressionKind::Call`].
    pub fn of(view: &FileView<'_>, call: &Expression) -> Callee {
        let Some((word, _)) = call.call().filter(|_| {
            callee(call)
                .and_then(Expression::name)
                .is_none_or(|name| name.binding.is_none())
        }) else {
            return Callee::Functor;
        };
        let (source, traits, effects) = (view.source, view.traits(word), view.ruled_effects(word));
        let is_standard = source.qualifier(word).is_some() && !source.is_foreign(word);
        if traits.contains(Traits::DEVICE_CODE)
            && !is_standard
            && !effects.contains(Effects::BARRIER)
        {
            Callee::Own(word)
        } else if !effects.is_empty()
            || (view.rules.get_bytes(source.bytes(word)).is_some()
                && !source.is_member_access(word))
        {
            Callee::Ruled(effects)
        } else if traits.contains(Traits::TYPE) || view.is_template_parameter(word) {
            Callee::Type
        } else {
            Callee::Unknown
        }
    }

    /// Whether it may change the variable that is its argument at this position.
    pub fn takes_reference(self, view: &FileView<'_>, position: usize) -> bool {
        match self {
            Callee::Ruled(_) | Callee::Type => false,
            Callee::Own(word) => takes_reference(view, view.source.symbol(word), position),
            Callee::Functor | Callee::Unknown => true,
        }
    }
}

pub(super) fn takes_reference(view: &FileView<'_>, function: Symbol, position: usize) -> bool {
    let traits = view.context.traits(function);
    traits.contains(Traits::TAKES_ANY_REFERENCE)
        || (traits.contains(Traits::TAKES_REFERENCE)
            && view
                .context
                .traits(function.numbered(position))
                .contains(Traits::TAKES_REFERENCE))
}

/// Whether the functions of this name do nothing with a parameter but call it, or pass it to others that do so.
pub fn only_calls(view: &FileView<'_>, function: Symbol, position: usize) -> bool {
    const DEEPEST: usize = 4;
    only_calls_within(view, function, position, DEEPEST)
}

fn only_calls_within(view: &FileView<'_>, function: Symbol, position: usize, depth: usize) -> bool {
    let has_no_other_use = |routine: Routine<'_>| {
        let (head, body) = (routine.head()?, routine.body()?);
        let parameter = head.parameters.get(position).filter(|one| !one.is_pack)?;
        let is_it = |at: usize| view.source.bytes(at) == view.source.bytes(parameter.name.start);
        let is_whole = |part: &Expression| part.span.len() == 1 && is_it(part.span.start);
        let mut others = body.statement.span.clone().filter(|&at| is_it(at)).count();
        body.statement.walk_expressions(&mut |expression| {
            let Some((word, arguments)) = expression.call() else {
                return;
            };
            let name = view.source.symbol(word);
            let passed = (arguments.iter().enumerate()).filter(|&(position, argument)| {
                is_whole(argument) && only_calls_within(view, name, position, depth - 1)
            });
            others -= passed.count() + usize::from(callee(expression).is_some_and(is_whole));
        });
        (others == 0).then_some(())
    };
    let mut defined = (view.routines())
        .filter(|routine| routine.name() == function && routine.function.body.is_some())
        .peekable();
    depth > 0
        && !view.context.is_declared_elsewhere(function)
        && defined.peek().is_some()
        && defined.all(|routine| has_no_other_use(routine).is_some())
}

pub(super) fn callee(call: &Expression) -> Option<&Expression> {
    match &call.kind {
        ExpressionKind::Call { callee, .. } => Some(callee),
        _ => None,
    }
}

/// Whether the outermost operation reads no memory, changes nothing and cannot trap.
pub fn is_pure_step(view: &FileView<'_>, expression: &Expression) -> bool {
    match &expression.kind {
        ExpressionKind::Call { .. } => {
            matches!(Callee::of(view, expression), Callee::Ruled(effects) if effects.contains(Effects::PURE))
        }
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
            (name.binding.is_none() && view.source.looks_like_macro(name.word))
                || view.ruled_effects(name.word).contains(Effects::NONZERO)
        }
        _ => false,
    }
}

/// Whether the outermost operation may give each thread a value of its own, whatever its operands.
pub(super) fn is_per_thread_step(view: &FileView<'_>, expression: &Expression) -> bool {
    let has_it = |name| view.context.has_own_effect(name, Effects::PER_THREAD);
    match &expression.kind {
        ExpressionKind::Name(name, _) => {
            name.binding.is_none() && view.ruled_effects(name.word).contains(Effects::PER_THREAD)
        }
        ExpressionKind::Call { .. } => match (Callee::of(view, expression), expression.call()) {
            (Callee::Unknown, _) => true,
            (Callee::Functor, _) => [
                Symbol::operator(),
                Symbol::LOCAL_LAMBDA,
                Symbol::POINTED_FUNCTION,
            ]
            .into_iter()
            .any(has_it),
            (Callee::Type, Some((word, _))) if view.is_template_parameter(word) => {
                has_it(Symbol::ANY_FUNCTION)
            }
            (_, call) => call.is_some_and(|(word, _)| view.has_effect(word, Effects::PER_THREAD)),
        },
        // A cast or `Type{}` may run a constructor.
        ExpressionKind::Enclosed(inner) => (expression.span.start..inner.span.start)
            .any(|at| view.source.is_identifier(at) && has_it(view.constructor_of(at))),
        ExpressionKind::Assembly { .. } | ExpressionKind::Unknown(_) => true,
        _ => false,
    }
}
