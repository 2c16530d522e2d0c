//! Device code that no rewriting makes right. It is reported and left as it is.

use super::{Rewriter, Side};
use crate::codes;
use crate::index::{Traits, is_grid_barrier};
use crate::lex::{Function, TokenKind, Word, punct};
use graphshift_core::{Rule, Status};

/// The runtime calls that work in a migrated kernel.
const DEVICE_CALLS: [&str; 3] = [
    "cudaGraphSetConditional",
    "cudaGridDependencySynchronize",
    "cudaTriggerProgrammaticLaunchCompletion",
];

pub(super) fn check_assembly(rewriter: &mut Rewriter<'_>, at: usize) {
    let source = rewriter.source;
    let open = at + 1 + usize::from(source.word(at + 1) == Word::Volatile);
    // `asm("" ::: "memory")` is for the compiler alone.
    let is_empty =
        source.bytes(open + 1) == b"\"\"" && source.token(open + 2).kind != TokenKind::Literal;
    if source.punct(open) == b'(' && !is_empty && rewriter.may_run_on_device(at) {
        let help = "write the operation in C++, or with an intrinsic";
        rewriter.report(
            &codes::ASSEMBLY,
            at..at + 1,
            "inline PTX has no SYCL migration",
            help,
        );
    }
}

pub(super) fn check_heap(rewriter: &mut Rewriter<'_>, at: usize) {
    let source = rewriter.source;
    let allocates = match source.bytes(at) {
        b"malloc" | b"free" => !rewriter.traits(at).contains(Traits::DEVICE_CODE),
        b"new" => source.punct(at + 1) != b'(',
        b"delete" => source.punct(at - 1) != b'=',
        _ => false,
    };
    if allocates && source.word(at - 1) != Word::Operator && rewriter.side(at) == Side::Device {
        let message = format!("`{}` cannot be used in a SYCL kernel", source.string(at));
        rewriter.report(
            &codes::DEVICE_HEAP,
            at..at + 1,
            message,
            "allocate on the host and pass a pointer",
        );
    }
}

pub(super) fn check_grid_sync(rewriter: &mut Rewriter<'_>, at: usize) {
    let function = rewriter.outline.function_at(at);
    if function.is_some_and(|function| {
        is_grid_barrier(rewriter.source, at, function.parameters..function.end)
    }) {
        let help = "SYCL does not run all blocks at once: end the kernel here, and launch the rest as another";
        rewriter.report(
            &codes::UNSUPPORTED,
            at..at + 1,
            "a barrier of the whole grid has no SYCL migration",
            help,
        );
    }
}

pub(super) fn check_virtual(rewriter: &mut Rewriter<'_>, at: usize) {
    if rewriter.side(at) == Side::Device {
        let help = "choose the function with a template parameter or a `switch`";
        rewriter.report(
            &codes::INDIRECT_CALL,
            at..at + 1,
            "a SYCL kernel cannot call a virtual function",
            help,
        );
    }
}

/// Finds a function that calls itself, unless a template or an overload may be meant.
pub(super) fn check_recursion(rewriter: &mut Rewriter<'_>, function: &Function) {
    let source = rewriter.source;
    if function.template.is_some()
        || function.in_class
        || function.name.len() > 1
        || function.body.is_none()
    {
        return;
    }
    let is_call = |&at: &usize| {
        source.bytes(at) == source.bytes(function.word)
            && source.punct(at + 1) == b'('
            && source.name_start(at) == at
            && !source.is_member_access(at)
    };
    let count = |open| source.split_list(source.inside(open)).len();
    let call = (function.parameters..function.end)
        .filter(is_call)
        .find(|&at| count(at + 1) == count(function.parameters));
    if let Some(at) = call.filter(|_| !rewriter.context.is_overloaded(source.symbol(function.word)))
    {
        let message = format!(
            "`{}` seems to call itself, which device code cannot do in SYCL",
            source.string(at)
        );
        rewriter.report(
            &codes::INDIRECT_CALL,
            at..at + 1,
            message,
            "use a loop, with a stack of your own if need be",
        );
    }
}

pub(super) fn check_runtime_call(rewriter: &mut Rewriter<'_>, at: usize, rule: &Rule) {
    let is_host_call = rule.name.starts_with("cuda")
        && rule.status != Status::Unsupported
        && !DEVICE_CALLS.contains(&&*rule.name);
    if is_host_call && rewriter.side(at) == Side::Device {
        let message = format!("`{}` is called from device code", rule.name);
        rewriter.report(
            &codes::DEVICE_LAUNCH,
            at..at + 1,
            message,
            "make the call from the host",
        );
    }
}

/// Finds `v[t] += v[t + 16]; v[t] += v[t + 8];` on volatile memory.
pub(super) fn check_lockstep(rewriter: &mut Rewriter<'_>, function: &Function) {
    let source = rewriter.source;
    let tokens = function.parameters..function.end;
    let volatile: Vec<_> = tokens
        .clone()
        .filter(|&at| source.word(at) == Word::Volatile)
        .filter_map(|at| {
            (at..at + 8)
                .find(|&at| source.is_identifier(at) && b"[=,)".contains(&source.punct(at + 1)))
        })
        .map(|name| source.bytes(name))
        .collect();
    let mut unordered = None;
    for at in tokens.filter(|&at| !volatile.is_empty() && source.is_identifier(at)) {
        if source.bytes(at).starts_with(b"__syncwarp")
            || source.bytes(at) == b"sync"
            || rewriter.traits(at).contains(Traits::BARRIER)
        {
            unordered = None;
        } else if volatile.contains(&source.bytes(at)) && source.punct(at + 1) == b'[' {
            let operator = source.after(at + 1);
            let is_store = source.punct(operator) == b'='
                || (source.punct(operator) == punct::WITH_EQUALS
                    && !b"=!<>".contains(&source.bytes(operator)[0]));
            let mut value = (operator..function.end).take_while(|&at| source.punct(at) != b';');
            let reads_other = |other: usize| {
                source.bytes(other) == source.bytes(at)
                    && source.spell(source.inside(other + 1)) != source.spell(source.inside(at + 1))
            };
            if is_store
                && value.any(reads_other)
                && let Some(first) = unordered.replace(at)
            {
                let message = "these steps rely on the threads of a warp running in lockstep";
                return rewriter.report(
                    &codes::LOCKSTEP,
                    first..first + 1,
                    message,
                    "put `__syncwarp()` between each read and write",
                );
            }
        }
    }
}
