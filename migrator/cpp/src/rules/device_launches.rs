use graphshift_core::Effects;

use crate::analysis::Side;
use crate::lex::one;
use crate::rewrite::{Rewriter, codes, structural_rule};

structural_rule! {
    /// A launch, or a call of the runtime, in a kernel or device function is reported. It is rewritten as on
    /// the host, which the compiler refuses if a kernel reaches it.
    name: "device-launches",
    codes: [DEVICE_LAUNCH],
    fixture: r#"
__global__ void child();
__device__ void parent() {
  child<<<1, 32>>>();
  cudaGetLastError();
}
"#,
}

codes! {
    DEVICE_LAUNCH = "GS112", Error, "a launch or runtime call in device code",
    "SYCL has no dynamic parallelism: a kernel cannot launch kernels or graphs. Launch from the \
     host, or let a conditional node decide what runs.";
}

fn apply(rewriter: &mut Rewriter<'_>) {
    let (view, source) = (rewriter.view, rewriter.source);
    for &open in view
        .launches
        .iter()
        .filter(|&&open| view.side(open) == Side::Device)
    {
        let help = "launch the kernel from the host, or from a conditional node";
        rewriter.report(
            &DEVICE_LAUNCH,
            source.chevrons(open),
            "a kernel is launched from device code",
            help,
        );
    }
    for site in view
        .sites
        .iter()
        .filter(|site| site.effects.contains(Effects::HOST_ONLY))
    {
        if rewriter.is_renamed(site.at) && view.side(site.at) == Side::Device {
            let message = format!("`{}` is called from device code", source.string(site.at));
            rewriter.report(
                &DEVICE_LAUNCH,
                one(site.at),
                message,
                "make the call from the host",
            );
        }
    }
}
