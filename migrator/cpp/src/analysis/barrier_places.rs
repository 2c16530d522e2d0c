//! Where a function makes its whole block wait.

use graphshift_core::Effects;

use super::groups::group_barriers;
use super::view::Routine;
use crate::index::Choice;
use crate::lex::Span;
use crate::tree::{Body, Expression, ExpressionKind, StatementKind};

pub struct Barriers<'a> {
    routine: Routine<'a>,
    pub body: &'a Body,
    /// The names that are barriers, or functions or macros with one in them. Sorted.
    places: Vec<usize>,
    /// Those that are calls of the block's group. Sorted.
    of_group: Vec<usize>,
}

impl<'a> Barriers<'a> {
    /// None, with no parse, for a function that has none.
    pub fn find(routine: Routine<'a>) -> Option<Barriers<'a>> {
        let view = routine.view;
        let is_used = |at| view.source.may_be_called(at) || view.is_macro(at);
        let names = routine
            .sites()
            .iter()
            .map(|site| site.at)
            .filter(|&at| view.source.is_identifier(at));
        let of_group = group_barriers(routine, Effects::BLOCK_GROUP);
        let named = names.filter(|&at| is_used(at) && view.has_effect(at, Effects::BARRIER));
        let mut places: Vec<_> = named.chain(of_group.iter().copied()).collect();
        places.sort_unstable();
        let body = places.first().and_then(|_| routine.body())?;
        let mut barriers = Barriers {
            routine,
            body,
            places,
            of_group,
        };
        barriers.follow_lambdas();
        Some(barriers)
    }

    /// A lambda that waits does so where it is named.
    fn follow_lambdas(&mut self) {
        let mut lambdas = Vec::new();
        self.body.statement.walk(&mut |statement| {
            if let StatementKind::Declaration { variables, .. } = &statement.kind {
                let values = variables.iter().filter_map(|variable| {
                    Some((*variable.bindings.first()?, variable.value.as_ref()?))
                });
                lambdas.extend(
                    values.filter(|(_, value)| matches!(value.kind, ExpressionKind::Lambda { .. })),
                );
            }
        });
        lambdas.sort_by_key(|(_, value)| value.span.end);
        for (binding, value) in lambdas {
            if self.any_in(value.span.clone()) {
                self.places.retain(|at| !value.span.contains(at));
                self.body.statement.walk_expressions(&mut |expression| {
                    if let ExpressionKind::Name(name, _) = expression.kind {
                        self.places
                            .extend((name.binding == Some(binding)).then_some(name.word));
                    }
                });
                self.places.sort_unstable();
            }
        }
    }

    pub fn any_in(&self, span: Span) -> bool {
        any_within(&self.places, span)
    }

    pub fn last(&self) -> Option<usize> {
        self.places.last().copied()
    }

    /// Whether the expression is a barrier, of the block or of a warp, and nothing else.
    pub fn is_plain(&self, expression: &Expression) -> bool {
        let view = self.routine.view;
        let is_direct = expression.call().is_some_and(|(word, _)| {
            view.ruled_effects(word) == Effects::BARRIER
                || view
                    .ruled_effects(word)
                    .contains(Effects::WARP_BARRIER | Effects::WARP)
                || self.of_group.binary_search(&word).is_ok()
        });
        let expands = |choice| {
            let text = view
                .context
                .expand(&view.source.spell(expression.span.clone()), choice)
                .unwrap_or_default();
            let name = text.trim_end_matches([' ', ';']).strip_suffix(" ( )");
            name.is_some_and(|name| view.rules.effects(name.as_bytes()) == Effects::BARRIER)
        };
        is_direct || expands(Choice::First) || expands(Choice::Last)
    }
}

pub(super) fn any_within(sorted: &[usize], span: Span) -> bool {
    let next = sorted.partition_point(|&at| at < span.start);
    sorted.get(next).is_some_and(|&at| at < span.end)
}
