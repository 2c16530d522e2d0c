use graphshift_core::Effects;

use crate::analysis::Side;
use crate::lex::{Launch, one};
use crate::rewrite::{Rewriter, codes, structural_rule};

structural_rule! {
    /// A call of the runtime that kernels cannot make is reported in a kernel or device function, and so are
    /// chevrons that a macro keeps apart from their kernel.
    name: "device-launches",
    codes: [DEVICE_LAUNCH],
    fixture: r#"
__device__ void wait_for_children() {
  cudaDeviceSynchronize();
}
"#,
}

codes! {
    DEVICE_LAUNCH = "GS112", Error, "a launch or runtime call that device code cannot make",
    "A kernel can launch kernels and graphs, copy, fill, and use streams and events. That work starts \
     when the kernel has ended, so it cannot wait for it. Make other calls from the host, and write \
     a launch's chevrons beside its kernel's name.";
}

fn apply(rewriter: &mut Rewriter<'_>) {
    let (view, source) = (rewriter.view, rewriter.source);
    for &open in &view.launches {
        if view.side(open) == Side::Device && Launch::at(source, open).kernel.is_none() {
            let message = "a launch in device code stands apart from its kernel";
            let help = "write the chevrons beside the kernel's name";
            rewriter.report(&DEVICE_LAUNCH, source.chevrons(open), message, help);
        }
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
