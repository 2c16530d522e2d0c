//! Which cooperative group a call such as `group.sync()` or `sync(group)` makes wait.

use graphshift_core::Effects;
use rustc_hash::FxHashMap;

use super::view::Routine;
use crate::tree::{BindingId, Expression, ExpressionKind, StatementKind};

/// The names of the calls that make this kind of group wait.
pub fn group_barriers<'a>(routine: Routine<'a>, kind: Effects) -> Vec<usize> {
    let view = routine.view;
    let names = |effect| {
        routine
            .sites()
            .iter()
            .any(|site| site.effects.contains(effect))
    };
    let Some(body) = (names(Effects::GROUP_BARRIER) && names(kind))
        .then(|| routine.body())
        .flatten()
    else {
        return Vec::new();
    };
    let mut values = FxHashMap::<BindingId, &Expression>::default();
    body.statement.walk(&mut |statement| {
        if let StatementKind::Declaration { variables, .. } = &statement.kind {
            values.extend(variables.iter().filter_map(|variable| {
                Some((*variable.bindings.first()?, variable.value.as_ref()?))
            }));
        }
    });
    let is_of_kind = |group: &'a Expression| {
        let copied_from = |&copy: &&'a Expression| match &copy.bare().kind {
            ExpressionKind::List(list) if list.len() == 1 => list.first(),
            _ => values
                .get(&copy.name()?.binding?)
                .copied()
                .filter(|value| value.span.end <= copy.span.start),
        };
        std::iter::successors(Some(group), copied_from).any(|origin| {
            let declared = origin
                .name()
                .and_then(|name| name.binding)
                .map(|id| body.bindings.get(id).specifiers.clone());
            let typed = view.source.outside_angles(declared.unwrap_or_default());
            typed
                .chain(origin.bare().call().map(|(word, _)| word))
                .any(|at| view.ruled_effects(at).contains(kind))
        })
    };
    let mut found = Vec::new();
    body.statement.walk_expressions(&mut |expression| {
        let (Some((word, arguments)), ExpressionKind::Call { callee, .. }) =
            (expression.call(), &expression.kind)
        else {
            return;
        };
        let group = match &callee.kind {
            ExpressionKind::Member { object, .. } => Some(&**object),
            _ => arguments.first(),
        };
        if view.ruled_effects(word).contains(Effects::GROUP_BARRIER)
            && group.is_some_and(is_of_kind)
        {
            found.push(word);
        }
    });
    found.sort_unstable();
    found
}
