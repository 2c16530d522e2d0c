use crate::analysis::{FileView, Routine, Side};
use crate::lex::{Source, Span, TokenKind, last};
use crate::rewrite::{Rewriter, structural_rule};
use crate::tree::{Binary, Expression, ExpressionKind, Unary};

structural_rule! {
    /// A mask that is made by a shift, as `(1u << n) - 1` and `~0u >> n` are, calls `gs::shift_left` or
    /// `gs::shift_right` unless its count is plainly small. In CUDA a shift by the whole width leaves no bit, and
    /// the SYCL compiler drops the code that uses such a constant.
    name: "masks",
    codes: [],
    fixture: r#"
template <int Bits> __device__ unsigned low(unsigned v) { return v & ((1u << Bits) - 1); }
__device__ unsigned lanes(int count) { return 0xffffffffu >> (32 - count); }
__device__ unsigned small(int n) { return ((1u << (n & 31)) - 1) | 1u << n; }
"#,
}

fn apply(rewriter: &mut Rewriter<'_>) {
    let (view, source) = (rewriter.view, rewriter.source);
    let routines = view.device_routines().chain(view.lambda_routines());
    for routine in routines.filter(|&routine| has_device_header(routine) && may_make_mask(routine))
    {
        let Some(body) = routine.body() else { continue };
        let (mut masks, mut in_parentheses) = (Vec::new(), Vec::new());
        body.statement.walk_expressions(&mut |expression| {
            masks.extend(mask(view, expression));
            if let ExpressionKind::Enclosed(inner) = &expression.kind
                && source.punct(expression.span.start) == b'('
                && source.inside(expression.span.start) == inner.span
            {
                in_parentheses.push(inner.span.clone());
            }
        });
        // The innermost first, since each wraps what it holds.
        for shift in masks.iter().rev().filter(|shift| !is_small(source, shift)) {
            let whole = shift.value.span.start..shift.count.span.end;
            // After a keyword, parentheses may be its own.
            let has_parentheses = in_parentheses.contains(&whole)
                && !(source.is_name(whole.start - 2) && source.touches_previous(whole.start - 1))
                && !source.keyword_before(whole.start - 1).is_control();
            let function = match source.punct(shift.operator.start) {
                b'<' => "gs::shift_left",
                _ => "gs::shift_right",
            };
            rewriter.close_up(shift.operator.clone());
            rewriter.replace(shift.operator.start, "");
            let comma = if source.touches_previous(shift.operator.end) {
                ", "
            } else {
                ","
            };
            rewriter.replace(last(&shift.operator), comma);
            if !has_parentheses {
                rewriter.wrap(whole.clone(), "(", ")");
            }
            rewriter.prepend(whole.start - usize::from(has_parentheses), function);
        }
    }
}

fn has_device_header(Routine { view, function, .. }: Routine<'_>) -> bool {
    view.side(function.parameters) == Side::Device && view.context.was_for_nvcc()
        || !view.context.is_in_host_unit()
}

/// The cheap test, which spares most functions their parse.
fn may_make_mask(Routine { view, function, .. }: Routine<'_>) -> bool {
    let source = view.source;
    function.rest().any(|at| {
        source.starts_shift(at) && {
            let mut before = (function.parameters..at)
                .rev()
                .filter(|&at| !b")}".contains(&source.punct(at)));
            before.next().is_some_and(|at| {
                is_all_ones(view, at) || matches!(number(source, at), Some(0 | 1))
            })
        }
    })
}

struct Operation<'a> {
    value: &'a Expression,
    operator: Span,
    count: &'a Expression,
}

/// The operands, if this is an operation that is written so.
fn operation<'a>(
    source: &Source<'_>,
    expression: &'a Expression,
    written: &[&str],
) -> Option<Operation<'a>> {
    let ExpressionKind::Binary(Binary::Other | Binary::Divide, operands) = &expression.kind else {
        return None;
    };
    let [value, count] = &**operands;
    let operator = value.span.end..count.span.start;
    let is_wanted = operator.len() <= 2 && written.contains(&&*source.spell(operator.clone()));
    (is_wanted && !source.is_split(expression.span.start, count.span.end)).then_some(Operation {
        value,
        operator,
        count,
    })
}

/// The shift of `(1 << n) - 1`, or one of a value whose bits are all set.
fn mask<'a>(view: &FileView<'_>, expression: &'a Expression) -> Option<Operation<'a>> {
    let source = view.source;
    let is_one = |value: &Expression| constant(source, value) == Some(1);
    if let Some(difference) = operation(source, expression, &["-"]) {
        let shift = operation(source, difference.value.bare(), &["<<"])?;
        return (is_one(shift.value) && is_one(difference.count)).then_some(shift);
    }
    let shift = operation(source, expression, &["<<", ">>"])?;
    let value = converted(shift.value);
    let is_full = match &value.kind {
        ExpressionKind::Unary(Unary::Other, operand) => matches!(
            (source.punct(value.span.start), constant(source, operand)),
            (b'~', Some(0)) | (b'-', Some(1))
        ),
        _ => value.span.len() == 1 && is_all_ones(view, value.span.start),
    };
    is_full.then_some(shift)
}

/// Without casts, also such as `T(1)`.
fn converted(expression: &Expression) -> &Expression {
    match &expression.bare().kind {
        ExpressionKind::Call {
            arguments: list, ..
        }
        | ExpressionKind::List(list)
            if list.len() == 1 =>
        {
            converted(&list[0])
        }
        _ => expression.bare(),
    }
}

fn constant(source: &Source<'_>, expression: &Expression) -> Option<u64> {
    let literal = converted(expression);
    matches!(literal.kind, ExpressionKind::Literal).then(|| number(source, literal.span.start))?
}

fn number(source: &Source<'_>, at: usize) -> Option<u64> {
    (source.token(at).kind == TokenKind::Number).then(|| parse_integer(&source.string(at)))?
}

fn parse_integer(text: &str) -> Option<u64> {
    let text = text.to_ascii_lowercase().replace('\'', "");
    let digits = text.trim_end_matches(['u', 'l']);
    match digits.strip_prefix("0x") {
        Some(hexadecimal) => u64::from_str_radix(hexadecimal, 16).ok(),
        None => digits.parse().ok(),
    }
}

/// A literal, one of C's limits, or a macro for such a literal.
fn is_all_ones(view: &FileView<'_>, at: usize) -> bool {
    let source = view.source;
    let value = number(source, at).or_else(|| {
        let name = source.is_identifier(at).then(|| source.symbol(at))?;
        view.context.macro_facts(name)?;
        parse_integer(
            view.context
                .expand_only(&source.string(at), name)?
                .trim_matches(['(', ' ', ')']),
        )
    });
    let is_limit = matches!(
        source.bytes(at),
        b"UINT_MAX" | b"UINT32_MAX" | b"ULONG_MAX" | b"ULLONG_MAX" | b"UINT64_MAX"
    );
    is_limit || value.is_some_and(|value| value == u64::from(u32::MAX) || value == u64::MAX)
}

/// Whether the count is a literal, a remainder or some low bits that stay below the value's width.
fn is_small(source: &Source<'_>, shift: &Operation<'_>) -> bool {
    let is_long = |at| {
        number(source, at).is_some() && source.bytes(at).iter().any(|byte| b"lL".contains(byte))
    };
    let width = if shift.value.span.clone().any(is_long) {
        64
    } else {
        32
    };
    let count = shift.count.bare();
    let literal = |value: &Expression| (value.span.len() == 1).then(|| constant(source, value))?;
    let limit_by = |operator| literal(operation(source, count, &[operator])?.count);
    literal(count).is_some_and(|count| count != width && count != 64)
        || limit_by("&").is_some_and(|bits| bits < width)
        || limit_by("%").is_some_and(|divisor| divisor <= width)
}
