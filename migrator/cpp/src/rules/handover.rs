//! One thread that reads what the others wrote, with no barrier in between.
//!
//! ```cpp
//! parts[threadIdx.x] = work();
//! if (threadIdx.x == 0) *total = sum(parts);
//! ```
//!
//! That works while a warp happens to run in lockstep, which a SYCL device need not do.

use rustc_hash::FxHashSet;

use super::Rewriter;
use crate::codes;
use crate::index::Traits;
use crate::lex::{Function, Source, Span, Symbol, Word, parameters};

pub(super) fn check(rewriter: &mut Rewriter<'_>, function: &Function) {
    if let Some(at) = unordered_read(rewriter, function) {
        let name = rewriter.source.string(at);
        rewriter.report(
            &codes::LOCKSTEP,
            at..at + 1,
            format!("one thread seems to read what others wrote to `{name}`, with no barrier"),
            "put `__syncthreads()` before the `if`",
        );
    }
}

fn unordered_read(rewriter: &Rewriter<'_>, function: &Function) -> Option<usize> {
    let source = rewriter.source;
    let is_thread_index = |at: usize| source.bytes(at) == b"threadIdx";
    let mut written: FxHashSet<Symbol> = FxHashSet::default();
    let mut writable = None;
    let mut at = function.body?;
    while at + 1 < function.end {
        at += 1;
        let (traits, open) = match source.punct(at + 1) {
            b'(' | b'[' if source.is_name(at) => (rewriter.traits(at), at + 1),
            _ => continue,
        };
        if traits.intersects(Traits::BARRIER | Traits::WARPS) || source.bytes(at) == b"sync" {
            written.clear();
        } else if source.word(at) == Word::If && picks_first_thread(source, open) {
            let body = statement_after(source, open, function.end);
            let read = body.clone().find(|&name| {
                written.contains(&source.symbol(name)) && reads_other_elements(source, name)
            });
            if read.is_some() {
                return read;
            }
            at = body.end - 1;
        } else if !b";{})".contains(&source.punct(at - 1)) {
            // Only a statement's first name is stored to, or called for its effects.
        } else if source.punct(open) == b'[' {
            if is_thread_index(open + 1) && source.punct(source.after(open)) == b'=' {
                written.insert(source.symbol(at));
            }
        } else if traits.contains(Traits::PER_THREAD | Traits::DEVICE_CODE) {
            let writable = writable.get_or_insert_with(|| writable_pointers(source, function));
            let arguments = source.split_list(source.inside(open));
            let names = arguments.iter().filter(|argument| argument.len() == 1);
            let names = names.map(|argument| source.symbol(argument.start));
            written.extend(names.filter(|name| writable.contains(name)));
        }
    }
    None
}

/// Whether the parentheses hold just `threadIdx.x == 0`.
fn picks_first_thread(source: &Source<'_>, open: usize) -> bool {
    let words: [&[u8]; 5] = [b"threadIdx", b".", b"x", b"==", b"0"];
    source.inside(open).map(|at| source.bytes(at)).eq(words)
}

fn statement_after(source: &Source<'_>, header: usize, limit: usize) -> Span {
    let start = source.after(header);
    let mut tokens = source.top_level(start..limit);
    let last = tokens.find(|&at| b";{".contains(&source.punct(at)));
    start..last.map_or(limit, |last| source.after(last)).max(start)
}

/// Whether the array is passed on whole, or read at an element that is not plainly the thread's own.
fn reads_other_elements(source: &Source<'_>, name: usize) -> bool {
    if !source.is_identifier(name) || source.is_member_access(name) {
        return false;
    }
    if source.punct(name + 1) != b'[' {
        return b"(,".contains(&source.punct(name - 1)) && b",)".contains(&source.punct(name + 1));
    }
    let is_own = source.spell(source.inside(name + 1)) == "0"
        || (source.bytes(name + 2) == b"threadIdx" && source.inside(name + 1).len() == 3);
    !is_own && source.punct(source.after(name + 1)) != b'='
}

fn writable_pointers(source: &Source<'_>, function: &Function) -> FxHashSet<Symbol> {
    let is_writable = |span: Span| {
        let star = span.clone().find(|&at| source.punct(at) == b'*');
        star.is_some_and(|star| (span.start..star).all(|at| source.bytes(at) != b"const"))
    };
    parameters(source, function.parameters)
        .into_iter()
        .filter(|parameter| !parameter.name.is_empty() && is_writable(parameter.span.clone()))
        .map(|parameter| source.symbol(parameter.name.start))
        .collect()
}
