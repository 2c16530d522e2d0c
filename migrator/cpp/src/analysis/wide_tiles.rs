//! Tiles of several warps, whose operations make the whole block wait.

use graphshift_core::Effects;

use super::macro_uses::Expanded;
use super::view::{FileView, Routine};
use crate::lex::Span;
use crate::tree::{Expression, ExpressionKind, StatementKind};

const WARP_SIZE: u32 = 32;
/// The macro that fails to compile for a size above a warp's.
pub const WITHIN_WARP: &str = "GS_WITHIN_WARP";

/// The name of each call that works on such a tile.
pub fn wide_tile_operations(routine: Routine<'_>) -> Vec<usize> {
    operations_on(routine, |size| size.is_some_and(|size| size > WARP_SIZE))
}

/// The same with tiles whose size is not a number, nor a macro or a constant of this file that is one.
pub fn possibly_wide_operations(routine: Routine<'_>) -> Vec<usize> {
    operations_on(routine, may_be_wide)
}

/// The size's tokens in each call that makes such a tile.
pub fn possibly_wide_sizes(routine: Routine<'_>) -> Vec<Span> {
    let source = routine.view.source;
    let size_in = |name: usize| {
        let close = source.angle_end(name + 1)?;
        let end = (source.outside_angles(name + 2..close)).find(|&at| source.punct(at) == b',');
        source
            .has_arguments(close)
            .then_some(name + 2..end.unwrap_or(close))
    };
    tiles(routine, may_be_wide)
        .into_iter()
        .filter_map(size_in)
        .collect()
}

fn may_be_wide(size: Option<u32>) -> bool {
    size.is_none_or(|size| size > WARP_SIZE)
}

fn tiles(routine: Routine<'_>, is_wanted: fn(Option<u32>) -> bool) -> Vec<usize> {
    let view = routine.view;
    let sites = routine.sites().iter();
    let groups = sites.filter(|site| site.effects.contains(Effects::WARP_GROUP));
    (groups.map(|site| site.at))
        .filter(|&at| view.source.punct(at + 1) == b'<' && is_wanted(size_of_tile(view, at)))
        .collect()
}

fn operations_on(routine: Routine<'_>, is_wanted: fn(Option<u32>) -> bool) -> Vec<usize> {
    let (view, wide) = (routine.view, tiles(routine, is_wanted));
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
    if source.bytes(size) == WITHIN_WARP.as_bytes() {
        return Some(WARP_SIZE);
    }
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
