use crate::lex::{Word, one};
use crate::rewrite::{Rewriter, codes, structural_rule};

structural_rule! {
    /// Inline PTX in code that may run on the device is reported. An empty `asm`, which only restrains the
    /// compiler, stays, and so do the assembly of other processors and PTX under `#ifdef __NVPTX__`.
    name: "assembly",
    codes: [ASSEMBLY],
    fixture: r#"
__device__ unsigned lane() {
  unsigned id;
  asm volatile("" ::: "memory");
  asm("mov.u32 %0, %%laneid;" : "=r"(id));
  return id;
}
"#,
}

codes! {
    ASSEMBLY = "GS140", Error, "inline PTX",
    "Assembly for NVIDIA GPUs runs on no other device. Write the operation in C++ or with an \
     intrinsic, and remove the GS_UNMIGRATED around it. PTX that matters for speed can stay, without \
     its mark, under #ifdef __NVPTX__, with the C++ under #else.";
}

fn apply(rewriter: &mut Rewriter<'_>) {
    let (view, source) = (rewriter.view, rewriter.source);
    for site in view.sites.iter().filter(|site| site.word == Word::Asm) {
        if view.may_run_on_device(site.at)
            && source.ptx_operands(site.at).is_some()
            && !source.conditionals.is_for_ptx(source.offset(site.at))
        {
            let help = "write the operation in C++, or with an intrinsic";
            rewriter.report(
                &ASSEMBLY,
                one(site.at),
                "inline PTX has no SYCL migration",
                help,
            );
        }
    }
}
