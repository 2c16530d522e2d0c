//! Guards cannot reach into a macro, so a use that is in their way gives its place to the macro's text.

use graphshift_core::{Decoded, Edit, Effects, apply, compose, outermost};

use crate::analysis::{FunctionsThatWait, Waiting};
use crate::inline_ptx::translations;
use crate::lex::{Span, Symbol, last};
use crate::rewrite::changes::Unguarded;
use crate::rewrite::layout;
use crate::tree::{Expression, Loop, LoopKind, StatementKind};

/// How deep macros and callees are followed.
const MOST_ROUNDS: usize = 8;

/// What writes out the macros that may have kept guards from the function.
pub(super) fn macros_in_the_way<'a>(
    functions: &FunctionsThatWait<'a>,
    waiting: &Waiting<'a>,
) -> Vec<Edit> {
    let (view, barriers) = (waiting.routine.view, &waiting.barriers);
    let mut uses = Vec::new();
    barriers.body.statement.walk(&mut |statement| {
        if let StatementKind::Loop(Loop {
            kind: LoopKind::Macro,
            header,
            ..
        }) = &statement.kind
            && barriers.any_with_lambdas(statement.span.clone())
        {
            uses.extend(header.condition.iter().map(|call| call.span.clone()));
        }
    });
    let is_in_the_way = |expression: &Expression| {
        functions.expansions.of(expression).is_some_and(|found| {
            let waits = barriers.any_with_lambdas(expression.span.clone())
                || view.has_effect(expression.span.start, Effects::BARRIER);
            let declares = !found.declares.is_empty();
            found.jumps
                || (waits && found.works)
                || (declares && (found.returns || found.is_impure))
        })
    };
    barriers.body.statement.walk_expressions(&mut |expression| {
        uses.extend(is_in_the_way(expression).then(|| expression.span.clone()));
    });
    let edits = uses.into_iter().filter_map(|span| write_out(waiting, span));
    edits.collect()
}

/// The same for all functions of a name. A functor may be a lambda of any function.
pub(super) fn macros_in_callee(functions: &FunctionsThatWait<'_>, name: Symbol) -> Vec<Edit> {
    let meant = functions.all.iter().filter(|found| {
        found.routine.name() == name
            || (name == Symbol::operator() && !found.barriers.lambdas.is_empty())
    });
    let each = meant.flat_map(|found| macros_in_the_way(functions, found));
    each.collect()
}

fn write_out(waiting: &Waiting<'_>, span: Span) -> Option<Edit> {
    let (view, at) = (waiting.routine.view, span.start);
    let source = view.source;
    (!source.is_split(at, last(&span))).then_some(())?;
    let with_arguments = view.is_macro_with_arguments(at);
    let arguments = with_arguments.then(|| source.split_macro_arguments(source.arguments_of(at)));
    let arguments = arguments.into_iter().flatten();
    let arguments: Vec<_> = arguments.map(|argument| source.spell(argument)).collect();
    let line_break = source.define_at(at).is_none().then(|| {
        let indent = layout::line_indent(source.text, source.offset(at));
        format!("{}{indent}", layout::line_end(source.text))
    });
    let text = view
        .context
        .written_out(source.symbol(at), &arguments, line_break.as_deref())?;
    let replaced = if with_arguments { span } else { at..at + 1 };
    Some(Edit::new(source.byte_range(replaced), text))
}

/// A text with its PTX translated and some macros written out, and what an attempt made of it.
pub struct WrittenOut<T> {
    /// From the original. Empty if there is neither.
    pub edits: Vec<Edit>,
    pub result: T,
}

/// Repeats `attempt` while macros are in its way, and keeps the first that leaves fewest functions unguarded.
pub fn with_macros_written_out<T>(
    original: &Decoded<'_>,
    mut attempt: impl FnMut(&Decoded<'_>) -> (T, Unguarded),
) -> WrittenOut<T> {
    let mut edits = translations(original);
    let (result, mut unguarded) = match edits.is_empty() {
        true => attempt(original),
        false => attempt(&Decoded::new(&apply(&original.text, &edits))),
    };
    let mut fewest = unguarded.len();
    let mut best = WrittenOut {
        edits: edits.clone(),
        result,
    };
    for _ in 0..MOST_ROUNDS {
        // A use within another waits for the next round.
        let more = outermost(unguarded.concat());
        if more.is_empty() {
            break;
        }
        edits = compose(&edits, &apply(&original.text, &edits), &more);
        let result;
        (result, unguarded) = attempt(&Decoded::new(&apply(&original.text, &edits)));
        if unguarded.len() < fewest {
            fewest = unguarded.len();
            let edits = edits.clone();
            best = WrittenOut { edits, result };
        }
    }
    best
}
