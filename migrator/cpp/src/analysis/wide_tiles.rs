//! Tiles of several warps, whose operations make the whole block wait.

use graphshift_core::Effects;

use super::macro_uses::Expanded;
use super::view::{FileView, Routine};
use crate::tree::{Expression, ExpressionKind, StatementKind};

const WARP_SIZE: u32 = 32;

/// The name of each call that works on such a tile.
pub fn wide_tile_operations(routine: Routine<'_>) -> Vec<usize> {
    operations_on(routine, |size| size.is_some_and(|size| size > WARP_SIZE))
}

/// The same for tiles whose size is not a number, nor a macro or a constant of this file that is one.
pub fn unsized_tile_operations(routine: Routine<'_>) -> Vec<usize> {
    operations_on(routine, |size| size.is_none())
}

fn operations_on(routine: Routine<'_>, is_wanted: fn(Option<u32>) -> bool) -> Vec<usize> {
    let view = routine.view;
    let sites = routine.sites().iter();
    let groups = sites.filter(|site| site.effects.contains(Effects::WARP_GROUP));
    let wide: Vec<_> = (groups.map(|site| site.at))
        .filter(|&at| view.source.punct(at + 1) == b'<' && is_wanted(size_of_tile(view, at)))
        .collect();
    let Some(body) = wide.first().and_then(|_| routine.body()) else {
        return Vec::new();
    };
    let makes_one =
        |value: &Expression| (value.bare().call()).is_some_and(|(word, _)| wide.contains(&word));
    let mut made = Vec::new();
    body.statement.walk(&mut |statement| {
        if let StatementKind::Declaration { variables, .. } = &statement.kind {
            let tiles = (variables.iter()).filter(|one| one.value.as_ref().is_some_and(makes_one));
            made.extend(tiles.flat_map(|tile| &tile.bindings).copied());
        }
    });
    let is_tile = |operand: &Expression| {
        makes_one(operand)
            || operand
                .name()
                .and_then(|name| name.binding)
                .is_some_and(|id| {
                    let declared = &body.bindings.get(id).specifiers;
                    made.contains(&id) || wide.iter().any(|at| declared.contains(at))
                })
    };
    let mut found = Vec::new();
    body.statement.walk_expressions(&mut |expression| {
        if let ExpressionKind::Call { callee, .. } = &expression.kind
            && let Some((word, arguments)) = expression.call()
            && !(view.ruled_effects(word)).intersects(Effects::PURE | Effects::PER_THREAD)
            && (arguments.iter().any(is_tile)
                || matches!(&callee.kind, ExpressionKind::Member { object, .. } if is_tile(object)))
        {
            found.push(word);
        }
    });
    found
}

fn size_of_tile(view: &FileView<'_>, name: usize) -> Option<u32> {
    let (source, size) = (view.source, name + 2);
    let number = |at: usize| {
        let expanded = view.is_macro(at).then(|| Expanded::of(view, at..at + 1));
        let text = expanded.map_or_else(|| source.string(at), |all| all.bare().to_owned());
        let is_whole = b">,;".contains(&source.punct(at + 1));
        (text.trim_end_matches(['u', 'U']).parse().ok()).filter(|_| is_whole)
    };
    number(size).or_else(|| {
        if !source.is_identifier(size)
            || view.is_macro(size)
            || !b">,".contains(&source.punct(size + 1))
        {
            return None;
        }
        let sets_it =
            |&at: &usize| source.punct(at + 1) == b'=' && source.bytes(at) == source.bytes(size);
        number((0..name).rfind(sets_it)? + 2)
    })
}
