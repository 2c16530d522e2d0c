use memchr::memmem;

use crate::inline_ptx::{CALL, translate};
use crate::lex::{Word, one};
use crate::rewrite::{Need, Rewriter, codes, structural_rule};

const HEADER: &str = "graphshift/ptx.hpp";

structural_rule! {
    /// Inline PTX becomes calls of `gs::ptx`, which run the instruction itself on NVIDIA GPUs and C++ elsewhere.
    /// What cannot be translated is reported, in code that may run on the device. An empty `asm`, which only
    /// restrains the compiler, stays, and so do the assembly of other processors and PTX under `#ifdef __NVPTX__`.
    name: "assembly",
    codes: [ASSEMBLY],
    fixture: r#"
__device__ unsigned field(unsigned word, unsigned limit) {
  unsigned bits, id;
  asm volatile("" ::: "memory");
  asm("bfe.u32 %0, %1, 4, 7;" : "=r"(bits) : "r"(word));
  asm("{ .reg .pred over;"
      "  setp.ge.u32 over, %0, %1;"
      "  @over sub.u32 %0, %0, %1; }" : "+r"(bits) : "r"(limit));
  asm("mov.u32 %0, %%smid;" : "=r"(id));
  return bits + id;
}
"#,
}

codes! {
    ASSEMBLY = "GS140", Error, "inline PTX",
    "This assembly for NVIDIA GPUs has no translation, and the message names what is in the way. Write \
     the operation in C++ or with an intrinsic, and remove the GS_UNMIGRATED around it. PTX that matters \
     for speed can stay, without its mark, under #ifdef __NVPTX__, with the C++ under #else.";
}

/// What could be translated already is, since the other rules must see its effects.
fn apply(rewriter: &mut Rewriter<'_>) {
    let (view, source) = (rewriter.view, rewriter.source);
    if memmem::find(source.text, CALL.as_bytes()).is_some() {
        rewriter.changes.need(HEADER, Need::OnDevice);
    }
    for site in view.sites.iter().filter(|site| site.word == Word::Asm) {
        if view.may_run_on_device(site.at)
            && source.ptx_operands(site.at).is_some()
            && !source.conditionals.is_for_ptx(source.offset(site.at))
        {
            let (message, help) = match translate(source, site.at) {
                Err(obstacle) => (obstacle, "write the operation in C++, or with an intrinsic"),
                Ok(_) => (
                    "this PTX has a translation".to_owned(),
                    "remove the GS_UNMIGRATED around it, and migrate the file again",
                ),
            };
            rewriter.report(&ASSEMBLY, one(site.at), message, help);
        }
    }
}
