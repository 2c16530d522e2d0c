//! Which cooperative group a call such as `group.sync()` or `sync(group)` makes wait.

use graphshift_core::Effects;
use rustc_hash::FxHashMap;

use super::view::Routine;
use crate::index::Traits;
use crate::tree::{BindingId, Expression, ExpressionKind, StatementKind};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Group {
    /// A warp, or part of one.
    Warp,
    Block,
    Grid,
    /// A parameter, which may be the block. If it is less, all threads can still wait in their own.
    Given,
    Unknown,
}

const KINDS: [(Effects, Group); 3] = [
    (Effects::WARP_GROUP, Group::Warp),
    (Effects::BLOCK_GROUP, Group::Block),
    (Effects::GRID_GROUP, Group::Grid),
];

/// The name of each such call, and its group.
pub fn group_barriers<'a>(routine: Routine<'a>) -> Vec<(usize, Group)> {
    let view = routine.view;
    let mut calls = routine
        .sites()
        .iter()
        .filter(|site| site.effects.contains(Effects::GROUP_BARRIER));
    let Some(body) = calls
        .find(|site| view.source.has_arguments(site.at))
        .and_then(|_| routine.body())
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
    let made_for = |made: &'a Expression| {
        let (word, arguments) = made.bare().call()?;
        (view.ruled_effects(word).contains(Effects::FOR_GROUP)).then(|| arguments.first())
    };
    let kind_of = |group: &'a Expression| {
        let copied_from = |&copy: &&'a Expression| match &copy.bare().kind {
            ExpressionKind::List(list) if list.len() == 1 => list.first(),
            ExpressionKind::Call { .. } => made_for(copy)?,
            _ => values
                .get(&copy.name()?.binding?)
                .copied()
                .filter(|value| value.span.end <= copy.span.start),
        };
        std::iter::successors(Some(group), copied_from).find_map(|origin| {
            if made_for(origin).is_some_and(|group| group.is_none()) {
                return Some(Group::Warp);
            }
            let declared = origin
                .name()
                .and_then(|name| name.binding)
                .map(|id| body.bindings.get(id).specifiers.clone());
            let typed = view.source.outside_angles(declared.unwrap_or_default());
            typed
                .chain(origin.bare().call().map(|(word, _)| word))
                .find_map(|at| {
                    KINDS
                        .iter()
                        .find(|(effect, _)| view.ruled_effects(at).contains(*effect))
                })
                .map(|&(_, kind)| kind)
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
            // A member that takes arguments waits for something else, as an atomic's `wait` does.
            ExpressionKind::Member { object, .. } => arguments.is_empty().then_some(&**object),
            _ => arguments.first(),
        };
        // `thread_block::sync()` is static.
        let class = view.source.qualifier(word).map(|at| view.ruled_effects(at));
        if view.ruled_effects(word).contains(Effects::GROUP_BARRIER)
            && class.is_some_and(|class| class.contains(Effects::BLOCK_GROUP))
        {
            found.push((word, Group::Block));
        } else if let Some(group) =
            group.filter(|_| view.ruled_effects(word).contains(Effects::GROUP_BARRIER))
        {
            // The project may have a function of that name.
            let binding = group.name().and_then(|name| name.binding);
            let unknown = match binding.is_some_and(|id| body.bindings.get(id).is_parameter) {
                true => Group::Given,
                false => Group::Unknown,
            };
            let unknown = (!view.traits(word).contains(Traits::DEVICE_CODE)).then_some(unknown);
            found.extend(kind_of(group).or(unknown).map(|kind| (word, kind)));
        }
    });
    found
}
