use graphshift_core::Effects;

use crate::analysis::{FileView, Side};
use crate::index::Traits;
use crate::lex::{Symbol, Word, one};
use crate::rewrite::{HEAP_HEADER, Need, Rewriter, codes, structural_rule};

structural_rule! {
    /// In code that may run on the device, `malloc` and `free` become `GS_MALLOC` and `GS_FREE`, and `new` gains
    /// `(gs::heap)`. `delete` and placement `new` stay, and so does `new` for a class with its own `operator new`.
    name: "device-heap",
    codes: [DEVICE_HEAP],
    fixture: r#"
__device__ int *make(int *place, int *old) {
  free(malloc(4));
  delete old;
  return place ? new (place) int : new int;
}
__device__ void *raw() { return ::operator new(4); }
"#,
}

codes! {
    DEVICE_HEAP = "GS141", Error, "an allocation that device code cannot make",
    "SYCL refuses a kernel that calls the global operator new by its name. Use GS_MALLOC, from \
     <graphshift/heap.h>.";
}

fn apply(rewriter: &mut Rewriter<'_>) {
    let (view, source) = (rewriter.view, rewriter.source);
    let candidates = (view.sites.iter())
        .filter(|site| site.word == Word::Expression || site.effects.contains(Effects::HEAP));
    for site in candidates.filter(|site| view.may_run_on_device(site.at)) {
        let at = site.at;
        let is_of_c = || {
            source.has_arguments(at)
                && view.is_free_name(at)
                && !source.is_foreign(at)
                && (source.follows_scope(at) || !site.traits.contains(Traits::DEVICE_CODE))
                && view.declared_scope(at).is_none()
        };
        match source.bytes(at) {
            b"new" if source.word(at - 1) == Word::Operator => {
                report_operator(rewriter, at);
                continue;
            }
            b"new" if has_own_allocator(view, at + 1) => continue,
            b"new" if source.is_heap_operator(at) => rewriter.append(at, " (gs::heap)"),
            b"new" if source.bytes(source.after(at + 1) - 2) == b"nothrow" => {
                rewriter.remove(at + 2..source.after(at + 1) - 2);
                rewriter.replace(source.after(at + 1) - 2, "gs::heap");
            }
            b"delete" if source.punct(at - 1) != b'=' => {}
            name @ (b"malloc" | b"free") if is_of_c() => {
                rewriter.replace(at, ["GS_FREE", "GS_MALLOC"][usize::from(name == b"malloc")]);
                rewriter.remove(source.name_start(at)..at);
            }
            _ if site.word == Word::Other && rewriter.is_renamed(at) => {}
            _ => continue,
        }
        rewriter.changes.need(HEAP_HEADER, Need::Always);
    }
}

fn has_own_allocator(view: &FileView<'_>, type_name: usize) -> bool {
    let source = view.source;
    let class = (source
        .is_name(type_name)
        .then(|| source.path_words(type_name).last()))
    .flatten();
    class.is_some_and(|class| {
        view.context
            .has_member(source.symbol(class), Symbol::ALLOCATOR, Traits::OWN_MEMBER)
    })
}

fn report_operator(rewriter: &mut Rewriter<'_>, new: usize) {
    let (view, source) = (rewriter.view, rewriter.source);
    let is_in_body = (view.outline.function_at(new)).is_some_and(|found| found.parameters < new);
    let open = new + if source.punct(new + 1) == b'[' { 3 } else { 1 };
    if is_in_body
        && view.side(new) == Side::Device
        && source.qualifier(new - 1).is_none()
        && source.punct(open) == b'('
        && source.split_list(source.inside(open)).len() == 1
    {
        let message = "a SYCL kernel cannot call `operator new` by its name";
        rewriter.report(&DEVICE_HEAP, one(new), message, "use `GS_MALLOC`");
    }
}
