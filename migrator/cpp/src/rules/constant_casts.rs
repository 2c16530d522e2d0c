use std::ops::Range;

use crate::analysis::{Expanded, FileView};
use crate::lex::{Source, Span, TokenKind, Word, one};
use crate::rewrite::{CAVEAT, Rewriter, structural_rule};

structural_rule! {
    /// A floating-point constant that a cast or a declaration makes an integer, and that does not fit, calls
    /// `gs::float_cast`. In CUDA it saturates, and the SYCL compiler may drop the code that uses it. A `const`
    /// variable keeps the value's low bits instead, and gets a warning (GS103).
    name: "constant-casts",
    codes: [],
    fixture: r#"
__device__ int nearest(int start) {
  int best = INFINITY, limit = 1e9;
  return min(best, limit) + (unsigned char)300.5f;
}
"#,
}

fn apply(rewriter: &mut Rewriter<'_>) {
    let (view, source) = (rewriter.view, rewriter.source);
    for routine in view.device_routines().chain(view.lambda_routines()) {
        for at in routine.function.rest().filter(|&at| at > 1) {
            let is_negated = source.punct(at - 1) == b'-';
            let operand = at - usize::from(is_negated)..at + 1;
            if b"=()".contains(&source.punct(operand.start - 1))
                && let Some(size) = constant(view, at)
                && view.has_device_header(at)
            {
                convert(rewriter, operand, if is_negated { -size } else { size });
            }
        }
    }
}

fn convert(rewriter: &mut Rewriter<'_>, operand: Span, value: f64) -> Option<()> {
    let source = rewriter.source;
    let words = source.converted_type(operand.clone())?;
    let (name, _) =
        integer_type(source, words.clone()).filter(|it| !it.1.contains(&value.trunc()))?;
    // nvcc's front end works out a constant's value, and kept the low bits where that was tried.
    let is_folded = source.has_word(words, Word::Const);
    if is_folded {
        let message = format!("`{name}` cannot hold this value, and nvcc may give another");
        rewriter.report(&CAVEAT, operand.clone(), message, "write an integer");
    }
    match is_folded && value.abs() < i64::MAX as f64 {
        true => {
            let opening = format!("static_cast<{name}>(gs::float_cast<long long>(");
            rewriter.wrap(operand, &opening, "))")
        }
        false => rewriter.wrap(operand, &format!("gs::float_cast<{name}>("), ")"),
    }
    Some(())
}

/// A floating-point literal, one of C's or CUDA's limits, or a macro for either.
fn constant(view: &FileView<'_>, at: usize) -> Option<f64> {
    match view.source.token(at).kind {
        TokenKind::Name if view.is_macro(at) && !view.is_macro_with_arguments(at) => {
            value_of(Expanded::of(view, one(at)).bare())
        }
        TokenKind::Name | TokenKind::Number => {
            value_of(str::from_utf8(view.source.bytes(at)).ok()?)
        }
        _ => None,
    }
}

fn value_of(word: &str) -> Option<f64> {
    match word {
        "INFINITY" | "HUGE_VAL" | "HUGE_VALF" | "CUDART_INF" | "CUDART_INF_F" | "FLT_MAX"
        | "DBL_MAX" => Some(f64::INFINITY),
        "NAN" | "CUDART_NAN" | "CUDART_NAN_F" => Some(f64::NAN),
        _ if !word.contains(['.', 'e', 'E']) => None,
        _ => match word.strip_suffix(['f', 'F']) {
            Some(digits) => digits.parse::<f32>().ok().map(f64::from),
            None => word.parse().ok(),
        },
    }
}

/// The type's name without its qualifiers, and the values that it holds.
fn integer_type(source: &Source<'_>, words: Span) -> Option<(String, Range<f64>)> {
    let is_of_name = |&at: &usize| source.is_name(at) && !source.word(at).is_specifier();
    let words = Vec::from_iter(
        words
            .filter(is_of_name)
            .filter(|&at| !source.precedes_scope(at)),
    );
    let mut bits = 32;
    for &at in &words {
        bits = match source.bytes(at) {
            b"char" | b"int8_t" | b"uint8_t" => 8,
            b"short" | b"int16_t" | b"uint16_t" => 16,
            b"int" | b"signed" | b"unsigned" | b"int32_t" | b"uint32_t" => bits,
            b"long" | b"int64_t" | b"uint64_t" | b"size_t" => 64,
            _ => return None,
        };
    }
    let is_unsigned = |&at: &usize| source.says_unsigned(at) || source.bytes(at) == b"size_t";
    let end = 2f64.powi(bits);
    let range = match words.iter().any(is_unsigned) {
        true => 0.0..end,
        false => -end / 2.0..end / 2.0,
    };
    let name = Vec::from_iter(words.iter().map(|&at| source.string(at))).join(" ");
    (!name.is_empty()).then_some((name, range))
}
