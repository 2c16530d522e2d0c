//! Threads that take different branches, and wait for each other there.

use graphshift_core::Effects;

use super::expansions::Expansions;
use super::uniformity::Uniformity;
use super::view::{Routine, Site};
use crate::lex::Word;
use crate::tree::{Statement, StatementKind};

/// The keyword of each `if` that may part the threads, and whose sides both wait for a whole block or warp.
pub fn meetings_across_branches(routine: Routine<'_>) -> Vec<usize> {
    let (view, source) = (routine.view, routine.view.source);
    // A warp's barrier with a mask names the threads that it waits for.
    let waits = |site: &Site, kind: Effects| {
        site.effects.contains(kind)
            && source.has_arguments(site.at)
            && (kind == Effects::BARRIER || source.arguments_of(site.at).is_empty())
    };
    let kinds = [Effects::BARRIER, Effects::WARP_BARRIER];
    let may_meet = |kind| {
        let from_first = routine.sites().iter().skip_while(|site| !waits(site, kind));
        let mut from_else = from_first.skip_while(|site| site.word != Word::Else);
        from_else.any(|site| waits(site, kind))
    };
    let Some(body) = kinds
        .into_iter()
        .any(may_meet)
        .then(|| routine.body())
        .flatten()
    else {
        return Vec::new();
    };
    let holds = |side: &Statement, kind| {
        view.sites_in(side.span.clone())
            .iter()
            .any(|site| waits(site, kind))
    };
    let mut branches = Vec::new();
    body.statement.walk(&mut |statement| {
        if let StatementKind::If {
            keyword,
            is_constexpr: false,
            header,
            body,
            otherwise: Some((_, otherwise)),
        } = &statement.kind
            && kinds
                .into_iter()
                .any(|kind| holds(body, kind) && holds(otherwise, kind))
        {
            branches.extend(
                header
                    .condition
                    .as_ref()
                    .map(|condition| (*keyword, condition)),
            );
        }
    });
    if branches.is_empty() {
        return Vec::new();
    }
    let uniformity = Uniformity::new(&Expansions::new(view), routine, body, |_| {
        routine.is_kernel()
    });
    branches.retain(|(_, condition)| uniformity.varies(condition));
    branches.into_iter().map(|(keyword, _)| keyword).collect()
}
