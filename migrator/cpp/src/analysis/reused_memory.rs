//! Shared memory that is written again while slower threads may still read it. A GPU's warps are rarely
//! far enough apart for that to show, but a CPU runs each to its next barrier.

use super::barrier_places::Wait;
use super::functions_that_wait::{FunctionsThatWait, Waiting};
use crate::index::Traits;
use crate::lex::Span;
use crate::tree::{BindingId, Expression, ExpressionKind, Name, Statement, StatementKind};

/// A shared variable, or an element of one.
struct Access<'a> {
    name: Name,
    index: Option<&'a Expression>,
    is_write: bool,
    is_in_branch: bool,
}

/// The writes that follow a loop's last round too closely, and the calls that follow another too closely.
pub fn early_reuses<'a>(functions: &FunctionsThatWait<'a>, waiting: &Waiting<'a>) -> Vec<usize> {
    let barriers = &waiting.barriers;
    let leaves_reads_open = |wait| {
        let Wait::Function(name) = wait else {
            return false;
        };
        functions.named(name).any(|callee| {
            let body = &callee.barriers.body.statement;
            overtaking_write(functions, callee, body, 0..0).is_some()
        })
    };
    let mut found = Vec::new();
    barriers.body.statement.walk(&mut |statement| {
        // A barrier in the header lies between the rounds.
        if let StatementKind::Loop(repeated) = &statement.kind
            && !barriers.any_in(statement.span.start..repeated.body.span.start)
            && !barriers.any_in(repeated.body.span.end..statement.span.end)
        {
            let rounds = statement.span.clone();
            found.extend(overtaking_write(functions, waiting, &repeated.body, rounds));
            let mut places = barriers.within(statement.span.clone());
            if let (Some((at, wait)), None) = (places.next(), places.next()) {
                found.extend(leaves_reads_open(wait).then_some(at));
            }
        }
        // Those of one block surely follow each other.
        let mut previous = None;
        for child in statement.children() {
            let is_simple =
                matches!(statement.kind, StatementKind::Block(_)) && child.header().is_none();
            for (at, wait) in barriers.within(child.span.clone()) {
                found.extend(
                    (is_simple && previous == Some(wait) && leaves_reads_open(wait)).then_some(at),
                );
                previous = is_simple.then_some(wait);
            }
        }
    });
    found.sort_unstable();
    found.dedup();
    found
}

/// A write before the first barrier of `body`, to what other threads read after its last. What is declared in
/// `rounds` may choose another buffer each time.
fn overtaking_write<'a>(
    functions: &FunctionsThatWait<'a>,
    waiting: &Waiting<'a>,
    body: &'a Statement,
    rounds: Span,
) -> Option<usize> {
    let (view, barriers) = (waiting.routine.view, &waiting.barriers);
    let first = barriers.within(body.span.clone()).next()?.0;
    let last = barriers.within(body.span.clone()).last()?.0;
    let bindings = &barriers.body.bindings;
    let is_shared = |id: BindingId| {
        let specifiers = bindings.get(id).specifiers.clone();
        (view.context.specifiers(view.source, specifiers)).contains(Traits::SHARED)
    };
    let uniformity = functions.uniformity(waiting);
    let may_change = |part: &Expression| {
        let binding = part.name().and_then(|name| name.binding);
        binding.is_some_and(|id| {
            let is_counter = view.is_scalar(bindings.get(id)) && uniformity.is_reassigned(id);
            is_counter || rounds.contains(&bindings.get(id).name)
        })
    };
    let mut accesses = Vec::new();
    collect(body, false, &mut accesses);
    accesses.retain(|access| {
        access.name.binding.is_some_and(|id| {
            is_shared(id) && (bindings.get(id).depth > 0) == access.index.is_some()
        }) && !access.index.is_some_and(|index| index.any(&may_change))
    });
    let spell = |access: &Access<'_>| {
        access
            .index
            .map(|index| view.source.spell(index.span.clone()))
    };
    let is_overtaken = |write: &Access<'_>, read: &Access<'_>| {
        let is_fixed = read
            .index
            .is_none_or(|index| matches!(index.kind, ExpressionKind::Literal));
        read.name.binding == write.name.binding
            && match is_fixed {
                // A branch may choose the thread that wrote it.
                true => !read.is_in_branch,
                false => spell(read) != spell(write),
            }
    };
    let reads = || {
        accesses
            .iter()
            .filter(|read| !read.is_write && read.name.word > last)
    };
    let mut writes = accesses
        .iter()
        .filter(|write| write.is_write && write.name.word < first);
    let write = writes.find(|write| reads().any(|read| is_overtaken(write, read)))?;
    Some(write.name.word)
}

fn collect<'a>(statement: &'a Statement, is_in_branch: bool, found: &mut Vec<Access<'a>>) {
    for expression in statement.expressions() {
        let mut target = None;
        expression.walk(&mut |part| {
            let (name, index) = match &part.kind {
                ExpressionKind::Assignment { target: place, .. } => {
                    return target = Some(&place.span);
                }
                ExpressionKind::Element { base, indices } => (base.name(), indices.first()),
                ExpressionKind::Name(name, _) => (Some(*name), None),
                _ => return,
            };
            found.extend(name.map(|name| Access {
                name,
                index,
                is_write: target.is_some_and(|place: &Span| place.start == part.span.start),
                is_in_branch,
            }));
        });
    }
    let is_branch = matches!(statement.kind, StatementKind::If { .. });
    for child in statement.children() {
        collect(child, is_in_branch || is_branch, found);
    }
}
