use rustc_hash::FxHashSet;

use crate::analysis::{FileView, Routine, Site};
use crate::index::Traits;
use crate::lex::{Symbol, Word, one};
use crate::rewrite::{MACROS_HEADER, Need, Rewriter, structural_rule};

structural_rule! {
    /// A variable that several files define is each file's own, and so are the functions of a header that use
    /// it. The linker would keep one copy of those that are inline or templates. So such a device function is
    /// marked `GS_PER_FILE`, which inlines it before the link, and such a kernel becomes `static`. The same
    /// holds for a function or macro that several files define differently.
    name: "per-file-functions",
    codes: [],
    fixture: r#"
// file: scale.cuh
__constant__ int factor;
inline __device__ int scaled(int x) { return x * factor; }
template <class T> __global__ void scale(T *v) { *v = scaled(*v); }
// file: a.cu
#include "scale.cuh"
// file: b.cu
#include "scale.cuh"
"#,
}

fn apply(rewriter: &mut Rewriter<'_>) {
    let (view, source) = (rewriter.view, rewriter.source);
    let is_shared = view.context.is_in_several_device_units();
    let mut private = FxHashSet::default();
    let linked = FxHashSet::from_iter(view.routines().filter(needs_linkage).map(|it| it.name()));
    for routine in view.device_routines().filter(|&it| is_merged(it)) {
        let name = routine.name();
        let has_rival = view.context.has_rival(name.within(routine.function.owner));
        let can_be_private = || !linked.contains(&name) && !view.context.is_declared_apart(name);
        if has_rival && !is_shared && can_be_private() {
            private.insert(name);
            continue;
        }
        let reaches_own = is_shared && uses_own_name(routine);
        if routine.is_kernel() {
            if reaches_own || (has_rival && can_be_private()) {
                private.insert(name);
            }
            continue;
        }
        if !reaches_own && !has_rival {
            continue;
        }
        insert_specifier(rewriter, routine, "GS_PER_FILE ");
        // A host compiler that reads CUDA's own keyword has it from a header, which has this too.
        let keyword = routine.specifier_at(Traits::DEVICE);
        if keyword.is_none_or(|at| view.is_macro(at)) {
            rewriter.changes.need(MACROS_HEADER, Need::InHostUnit);
        }
        for at in routine
            .function
            .head
            .clone()
            .filter(|&at| source.bytes(at) == b"__noinline__")
        {
            rewriter.remove(one(at));
        }
    }
    // The first declaration decides on the linkage.
    for routine in view.routines().filter(|it| private.contains(&it.name())) {
        let is_free = !routine.function.in_class && !is_specialization(routine);
        if is_free && !routine.specifiers.contains(Traits::STATIC) && may_be_merged(routine) {
            insert_specifier(rewriter, routine, "static ");
        }
    }
}

fn is_specialization(Routine { view, function, .. }: Routine<'_>) -> bool {
    (function.template.as_ref()).is_some_and(|it| view.source.is_explicit_specialization(it.start))
}

/// Whether `static` on the functions of this name would be an error, miss this one, hide it from other files,
/// or part the static locals that host code shares.
fn needs_linkage(routine: &Routine<'_>) -> bool {
    let Routine { view, function, .. } = *routine;
    let has_statics =
        |open| (view.source.inside(open)).any(|at| view.source.word(at) == Word::Static);
    function.in_class
        || (routine.specifiers.contains(Traits::HOST) && function.body.is_some_and(has_statics))
        || function.name.len() > 1
        || is_specialization(*routine)
        || !may_be_merged(*routine)
        || routine.specifier_at(Traits::ON_DEVICE).is_none()
        || (function.head.clone()).any(|at| view.source.word(at) == Word::Extern)
}

fn may_be_merged(routine: Routine<'_>) -> bool {
    let Routine {
        function,
        specifiers,
        ..
    } = routine;
    function.in_class || function.template.is_some() || specifiers.contains(Traits::INLINE)
}

/// Whether the linker takes each file's definition for the same function.
fn is_merged(routine: Routine<'_>) -> bool {
    let Routine {
        view,
        function,
        specifiers,
        ..
    } = routine;
    let is_internal = (specifiers.contains(Traits::STATIC) && !function.in_class)
        || view.source.ancestors(function.word).any(|open| {
            view.outline
                .namespace_name(open)
                .is_some_and(|name| name.is_empty())
        });
    function.body.is_some() && !is_internal && may_be_merged(routine)
}

fn uses_own_name(routine: Routine<'_>) -> bool {
    let FileView {
        source, context, ..
    } = *routine.view;
    let leads_there = |site: &Site| match site.word {
        Word::Static => source.is_static_local(site.at),
        // A field or a local variable may share its name with anything.
        Word::Other => {
            let is_known = site.traits.intersects(Traits::WRAPPED | Traits::TYPE)
                || routine.view.is_macro(site.at);
            (source.may_be_called(site.at) || (is_known && !source.is_member_access(site.at)))
                && context.reaches_per_file_name(source.symbol(site.at))
        }
        _ => false,
    };
    // A template's argument may be any functor.
    routine.sites().iter().any(leads_there)
        || (routine.function.template.is_some()
            && context.reaches_per_file_name(Symbol::operator()))
}

/// Puts text before the specifier that makes the function device code.
fn insert_specifier(rewriter: &mut Rewriter<'_>, routine: Routine<'_>, text: &str) {
    if let Some(at) = routine.specifier_at(Traits::ON_DEVICE) {
        let is_dropped = rewriter.render(one(at)).is_empty();
        rewriter.prepend(at, if is_dropped { text.trim_end() } else { text });
    }
}
