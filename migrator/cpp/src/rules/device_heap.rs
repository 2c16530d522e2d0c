use graphshift_core::Effects;

use crate::analysis::Side;
use crate::index::Traits;
use crate::lex::{Word, one};
use crate::rewrite::{Rewriter, codes, structural_rule};

structural_rule! {
    /// `malloc`, `free`, `new` and `delete` in device code are reported. Placement `new` stays.
    name: "device-heap",
    codes: [DEVICE_HEAP],
    fixture: r#"
__device__ int *make(int *place) {
  free(malloc(4));
  return place ? new (place) int : new int;
}
"#,
}

codes! {
    DEVICE_HEAP = "GS141", Error, "memory allocation in device code",
    "SYCL kernels cannot call malloc, free, new or delete. Allocate on the host and pass a pointer.";
}

fn apply(rewriter: &mut Rewriter<'_>) {
    let (view, source) = (rewriter.view, rewriter.source);
    for site in &view.sites {
        let at = site.at;
        let is_of_c = || {
            source.has_arguments(at)
                && view.is_free_name(at)
                && !source.is_foreign(at)
                && !site.traits.contains(Traits::DEVICE_CODE)
        };
        let allocates = (site.word == Word::Expression && source.is_heap_operator(at))
            || (site.effects.contains(Effects::HEAP) && is_of_c());
        if allocates && view.side(at) == Side::Device && view.declared_scope(at).is_none() {
            let message = format!("`{}` cannot be used in a SYCL kernel", source.string(at));
            rewriter.report(
                &DEVICE_HEAP,
                one(at),
                message,
                "allocate on the host and pass a pointer",
            );
        }
    }
}
