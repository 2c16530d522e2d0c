use crate::analysis::Side;
use crate::lex::one;
use crate::rewrite::{Rewriter, codes, structural_rule};

structural_rule! {
    /// A 128-bit integer type that a kernel or device function names is reported.
    name: "wide-integers",
    codes: [WIDE_INTEGER],
    fixture: r#"
__device__ unsigned long high(unsigned long a, unsigned long b) { return (unsigned __int128)a * b >> 64; }
__int128 on_host(long a) { return a; }
"#,
}

codes! {
    WIDE_INTEGER = "GS146", Error, "a 128-bit integer in device code",
    "SPIR-V devices have no 128-bit integers. Compute with two 64-bit halves; __umul64hi gives \
     the high half of a product.";
}

fn apply(rewriter: &mut Rewriter<'_>) {
    let (view, source) = (rewriter.view, rewriter.source);
    for site in view.device_routines().flat_map(|routine| routine.sites()) {
        if matches!(
            source.bytes(site.at),
            b"__int128" | b"__int128_t" | b"__uint128_t"
        ) && view.side(site.at) == Side::Device
        {
            let message = format!(
                "`{}` cannot be used in a SYCL kernel",
                source.string(site.at)
            );
            let help = "compute with two 64-bit halves";
            rewriter.report(&WIDE_INTEGER, one(site.at), message, help);
        }
    }
}
