use crate::analysis::{Expanded, FileView};
use crate::index::Choice;
use crate::lex::{Shift, Span, TokenKind, last};
use crate::rewrite::{Rewriter, structural_rule};

structural_rule! {
    /// A shift of a constant calls `gs::shift_left` or `gs::shift_right` where its count may be the whole width:
    /// in a mask such as `(1u << n) - 1` or `~0u >> n`, and where the count is a template's or a macro's
    /// parameter. In CUDA such a shift leaves no bit, and the SYCL compiler drops the code that uses it.
    name: "masks",
    codes: [],
    fixture: r#"
#define BIT(n) (1u << (n))
template <int Bits> __device__ unsigned low(unsigned v) { return v & ((1u << Bits) - 1); }
__device__ unsigned lanes(int count) { return 0xffffffffu >> (32 - count); }
__device__ unsigned small(int n) { return ((1u << (n & 31)) - 1) | 1u << n | BIT(n); }
"#,
}

fn apply(rewriter: &mut Rewriter<'_>) {
    let (view, source) = (rewriter.view, rewriter.source);
    if view.context.is_in_host_unit() && !view.context.was_for_nvcc() {
        return;
    }
    let operators = (source.runs().flatten()).filter(|&at| source.starts_shift(at));
    let shifts = operators.filter_map(|at| source.shift_at(at));
    let found = Vec::from_iter(shifts.filter(|shift| may_empty(view, shift)));
    // The innermost first, since each wraps what it holds.
    for shift in found.iter().rev() {
        let (whole, operator) = (shift.span(), shift.operator.clone());
        let has_parentheses =
            source.only_groups(whole.start - 1) && source.inside(whole.start - 1) == whole;
        let function = match source.punct(operator.start) {
            b'<' => "gs::shift_left",
            _ => "gs::shift_right",
        };
        let is_tight = source.touches_previous(operator.end);
        rewriter.close_up(operator.clone());
        rewriter.replace(operator.start, "");
        rewriter.replace(last(&operator), if is_tight { ", " } else { "," });
        if !has_parentheses {
            rewriter.wrap(whole.clone(), "(", ")");
        }
        rewriter.prepend(whole.start - usize::from(has_parentheses), function);
    }
}

/// Whether the compiler may find that the shift moves all bits out of a constant.
fn may_empty(view: &FileView<'_>, shift: &Shift) -> bool {
    let at = shift.operator.start;
    let Some(value) = constant(view, shift.value.clone()) else {
        return false;
    };
    let is_suspect = match constant(view, shift.count.clone()) {
        Some(count) => match value.width {
            Some(width) => count.bits >= width,
            None => matches!(count.bits, 32 | 64) && is_mask(view, shift, &value),
        },
        None => {
            // `1 << n` is usually a size.
            let is_bits = || !value.is_plain_int && names_parameter(view, shift.count.clone());
            view.may_run_on_device(at)
                && (is_mask(view, shift, &value) || is_bits())
                && !is_bounded(view, shift.count.clone(), value.width.unwrap_or(32))
        }
    };
    is_suspect && can_call(view, at)
}

/// The call needs the device header, and `#if` cannot make one.
fn can_call(view: &FileView<'_>, at: usize) -> bool {
    let define = view.source.define_at(at);
    view.has_device_header(at)
        && define.is_none_or(|it| !view.context.is_evaluated_by_if(view.source.symbol(it.name)))
}

struct Constant {
    bits: u64,
    /// None where a cast hides it.
    width: Option<u64>,
    is_plain_int: bool,
}

impl Constant {
    fn of_word(word: &str) -> Option<Constant> {
        let literal = match word {
            "UINT_MAX" | "UINT32_MAX" => "0xffffffffu".into(),
            "ULONG_MAX" | "ULLONG_MAX" | "UINT64_MAX" => "0xffffffffffffffffu".into(),
            _ => word.to_ascii_lowercase().replace('\'', ""),
        };
        let digits = literal.trim_end_matches(['u', 'l']);
        let bits = match digits.strip_prefix("0x") {
            Some(hexadecimal) => u64::from_str_radix(hexadecimal, 16).ok()?,
            None => digits.parse().ok()?,
        };
        let is_long = literal.contains('l') || bits > u32::MAX.into();
        Some(Constant {
            bits,
            width: Some(if is_long { 64 } else { 32 }),
            is_plain_int: digits == literal,
        })
    }

    fn is_all_ones(&self) -> bool {
        self.bits == u32::MAX.into() || self.bits == u64::MAX
    }
}

/// A literal, one of C's limits or a macro for either, with its signs and casts.
fn constant(view: &FileView<'_>, operand: Span) -> Option<Constant> {
    let source = view.source;
    let bare = source.bare_operand(operand.clone());
    let rest = || constant(view, bare.start + 1..bare.end);
    let mut found = match source.punct(bare.start) {
        _ if bare.is_empty() => return None,
        b'~' => rest().map(|it| Constant {
            bits: !it.bits,
            ..it
        }),
        b'-' => rest().map(|it| Constant {
            bits: it.bits.wrapping_neg(),
            ..it
        }),
        _ if bare.len() > 1 || source.is_macro_parameter(bare.start) => None,
        _ if source.token(bare.start).kind == TokenKind::Name && view.is_macro(bare.start) => {
            let value = |choice| Constant::of_word(Expanded::by(view, bare.clone(), choice).bare());
            let values = [value(Choice::First)?, value(Choice::Last)?];
            values.into_iter().max_by_key(|it| it.bits)
        }
        _ => Constant::of_word(&source.string(bare.start)),
    }?;
    if (operand.start..bare.start).any(|at| source.is_name(at)) {
        (found.width, found.is_plain_int) = (None, false);
    }
    Some(found)
}

/// `(1 << n) - 1`, or a shift of a value whose bits are all set.
fn is_mask(view: &FileView<'_>, shift: &Shift, value: &Constant) -> bool {
    let source = view.source;
    let minus = (shift.count.end..).find(|&at| source.punct(at) != b')');
    let subtracts_one = |minus: usize| {
        let one = minus + 1..source.with_arguments(minus + 1).end;
        source.punct(minus) == b'-' && constant(view, one).is_some_and(|it| it.bits == 1)
    };
    value.is_all_ones() || (value.bits == 1 && minus.is_some_and(subtracts_one))
}

/// Whether the count names a parameter of the macro or the function template around it.
fn names_parameter(view: &FileView<'_>, count: Span) -> bool {
    let source = view.source;
    let function = view.outline.function_at(count.start);
    let template = function.and_then(|it| it.template.clone());
    count.filter(|&at| source.is_identifier(at)).any(|at| {
        let mut parameters = template.clone().unwrap_or_default();
        source.is_macro_parameter(at) || parameters.any(|it| source.bytes(it) == source.bytes(at))
    })
}

/// Whether the count is a remainder or some low bits that stay below the width.
fn is_bounded(view: &FileView<'_>, count: Span, width: u64) -> bool {
    let source = view.source;
    let count = source.bare_operand(count);
    let mut operators = source
        .top_level(count.clone())
        .filter(|&at| source.punct(at) != b'(' && b"+-*/%&|^?".contains(&source.punct(at)));
    let (Some(operator), None) = (operators.next(), operators.next()) else {
        return false;
    };
    constant(view, operator + 1..count.end).is_some_and(|limit| match source.punct(operator) {
        b'&' => limit.bits < width,
        b'%' => limit.bits <= width,
        _ => false,
    })
}
