use crate::analysis::{FileView, Side};
use crate::lex::{Source, Span, Word};
use crate::rewrite::{Need, Rewriter, structural_rule};

structural_rule! {
    /// `__int128` and its kin become `gsInt128` and `gsUint128`, which kernels can use. A file keeps them if only
    /// host functions name them, and neither in a pointer nor as a template's argument.
    name: "wide-integers",
    codes: [],
    fixture: r#"
typedef __int128_t wide;
__device__ unsigned long high(unsigned long a, unsigned long b) { return (unsigned __int128)a * b >> 64; }
"#,
}

const HEADER: &str = "graphshift/int128.h";

fn apply(rewriter: &mut Rewriter<'_>) {
    let (view, source) = (rewriter.view, rewriter.source);
    let sites = view
        .sites
        .iter()
        .filter(|site| site.word == Word::WideInteger);
    let types: Vec<_> = sites.map(|site| site.at).collect();
    if !types.iter().any(|&at| may_reach_device(view, at)) {
        return;
    }
    for at in types {
        let sign = sign_of(source, at);
        let is_unsigned = sign.clone().chain([at]).any(|at| source.says_unsigned(at));
        rewriter.remove(sign);
        rewriter.replace(at, if is_unsigned { "gsUint128" } else { "gsInt128" });
        rewriter.count(at, &source.string(at));
    }
    rewriter.changes.need(HEADER, Need::Always);
}

fn may_reach_device(view: &FileView<'_>, at: usize) -> bool {
    let is_value_of_host = view.side(at) == Side::Host && !view.source.ends_pointee_or_argument(at);
    (view.context.was_for_nvcc() || view.context.is_device_unit()) && !is_value_of_host
}

/// The `signed` or `unsigned` that goes with the type, on either side and beyond any qualifiers.
fn sign_of(source: &Source<'_>, wide: usize) -> Span {
    let is_other = |&at: &usize| !source.word(at).is_specifier();
    let neighbours = [(1..wide).rev().find(is_other), (wide + 1..).find(is_other)];
    let mut signs = neighbours
        .into_iter()
        .flatten()
        .filter(|&at| source.word(at).is_built_in_type());
    signs.next().map_or(wide..wide, |at| at..at + 1)
}
