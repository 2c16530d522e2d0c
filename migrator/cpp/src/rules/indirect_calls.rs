use graphshift_core::Effects;

use crate::analysis::{FileView, Routine, Side};
use crate::index::Traits;
use crate::lex::{Symbol, Word, last, one};
use crate::rewrite::{COMMON_HEADER, HEAP_HEADER, Need, Rewriter, codes, structural_rule};

structural_rule! {
    /// A virtual device function is marked `GS_EXTERNAL`, without which SYCL leaves it out of its class's table.
    /// If device code destroys objects, a class whose virtual destructor is implicit gains one with that mark.
    /// Recursion and calls through pointers need no change.
    name: "indirect-calls",
    codes: [INDIRECT_CALL],
    fixture: r#"
struct Shape {
  __device__ virtual float area() const = 0;
  virtual ~Shape() = default;
};
struct Dot : Shape {
  __device__ float area() const { return 0; }
};
__device__ void drop(Shape *shape) { delete shape; }
__device__ int spread(int v, int n) { return n ? spread(__shfl_up_sync(~0u, v, n), n / 2) : v; }
"#,
}

codes! {
    INDIRECT_CALL = "GS142", Warning, "a virtual or recursive call that a kernel cannot make",
    "A virtual function needs GS_EXTERNAL, which SYCL refuses in an unnamed namespace or a local class: move \
     the class out. A function with that mark cannot reach recursion or a call through a pointer, and the \
     compiler says so: use a loop, or move the work to an inline function that a kernel calls. Recursion that \
     reaches a barrier or a warp operation fails the launch, except on NVIDIA's GPUs.";
}

fn apply(rewriter: &mut Rewriter<'_>) {
    let (view, source) = (rewriter.view, rewriter.source);
    for routine in view.routines().filter(|found| is_virtual(*found)) {
        let word = routine.function.word;
        if !can_be_external(view, word) {
            report_virtual(rewriter, word);
        } else if !is_marked(routine) && routine.specifier_at(Traits::DEVICE).is_none() {
            rewriter.prepend(routine.function.head.start, "GS_EXTERNAL ");
            rewriter.changes.need(COMMON_HEADER, Need::InHostUnit);
        }
        if routine.function.is_destructor(source) {
            // It comes with a form that deletes.
            rewriter.changes.need(HEAP_HEADER, Need::Always);
        }
    }
    for (class, bases) in &view.outline.derived {
        add_destructor(rewriter, *class, bases.end);
    }
    for site in view.sites.iter().filter(|site| site.word == Word::Virtual) {
        let function = view.outline.function_at(site.at);
        if function.is_some_and(|outer| outer.parameters < site.at)
            && view.side(site.at) == Side::Device
        {
            report_virtual(rewriter, site.at);
        }
    }
    let mut recursive = Vec::new();
    for routine in view.device_routines().filter(|found| !found.is_kernel()) {
        if let Some(at) = call_of_itself(routine) {
            check_recursion(rewriter, routine, at);
            recursive.push(routine.name());
        }
    }
    check_callers(rewriter, recursive);
}

/// Reports each function with `GS_EXTERNAL` that reaches one of these through the file's own.
fn check_callers(rewriter: &mut Rewriter<'_>, mut reached: Vec<Symbol>) {
    let (view, source) = (rewriter.view, rewriter.source);
    let mut next = 0;
    while let Some(&callee) = reached.get(next) {
        next += 1;
        let calls_it = |&at: &usize| {
            source.symbol(at) == callee && source.has_arguments(at) && view.is_free_name(at)
        };
        for caller in view.device_routines().filter(|found| !found.is_kernel()) {
            let mut sites = caller.sites().iter().map(|site| site.at);
            let Some(at) = sites.find(calls_it).filter(|_| caller.name() != callee) else {
                continue;
            };
            if is_virtual(caller) || caller.is_external() {
                let message = format!(
                    "`{}` seems to recurse, which SYCL refuses below a function that is virtual or that other files call",
                    source.string(at)
                );
                rewriter.report(&INDIRECT_CALL, one(at), message, "use a loop");
            } else if !reached.contains(&caller.name()) {
                reached.push(caller.name());
            }
        }
    }
}

fn check_recursion(rewriter: &mut Rewriter<'_>, routine: Routine<'_>, at: usize) {
    let (view, source) = (rewriter.view, rewriter.source);
    let (problem, help) = if view.has_effect(at, Effects::BARRIER | Effects::WARP) {
        (
            "may wait for other threads, which only NVIDIA's GPUs allow",
            "use a loop",
        )
    } else if routine.is_external() {
        (
            "other files call it, which SYCL refuses",
            "define it `inline` in a header",
        )
    } else {
        return;
    };
    let message = format!(
        "`{}` seems to call itself, and {problem}",
        source.string(at)
    );
    rewriter.report(&INDIRECT_CALL, one(at), message, help);
}

fn report_virtual(rewriter: &mut Rewriter<'_>, at: usize) {
    let message = "a kernel cannot call a virtual function of a class that only this file can name";
    let help = "move the class out of its function or unnamed namespace";
    rewriter.report(&INDIRECT_CALL, one(at), message, help);
}

fn is_marked(routine: Routine<'_>) -> bool {
    (routine.function.head.clone()).any(|at| routine.view.source.bytes(at) == b"GS_EXTERNAL")
}

/// A destructor that is defaulted needs no `__device__` in CUDA.
fn is_virtual(routine: Routine<'_>) -> bool {
    let (Routine { view, function, .. }, source) = (routine, routine.view.source);
    let is_defaulted = || function.rest().any(|at| source.bytes(at) == b"default");
    routine.is_virtual_on_device()
        || (function.in_class
            && function.is_destructor(source)
            && function.body.is_none()
            && is_defaulted()
            && (function.owner).is_some_and(|class| may_be_destroyed_virtually(view, class)))
}

fn may_be_destroyed_virtually(view: &FileView<'_>, class: Symbol) -> bool {
    let has = |member| view.context.has_member(class, member, Traits::VIRTUAL);
    (view.context.traits(Symbol::DESTRUCTOR)).contains(Traits::VIRTUAL)
        && has(Symbol::DESTRUCTOR)
        && has(Symbol::ANY_METHOD)
}

fn add_destructor(rewriter: &mut Rewriter<'_>, class: Symbol, open: usize) {
    let (view, source) = (rewriter.view, rewriter.source);
    if !may_be_destroyed_virtually(view, class) || !can_be_external(view, open) {
        return;
    }
    let members = || (view.routines()).filter(|found| source.parent(found.function.word) == open);
    let is_for_host = members().next().is_some()
        && members().all(|found| !found.specifiers.contains(Traits::DEVICE));
    let name = (0..open).rev().find(|&at| source.symbol(at) == class);
    let Some(name) = name.filter(|&at| source.is_identifier(at)) else {
        return;
    };
    if is_for_host || members().any(|found| found.function.is_destructor(source)) {
        return;
    }
    let text = format!(" public: GS_EXTERNAL ~{}() = default;", source.string(name));
    rewriter.append(last(&(open..source.partner(open))), &text);
    rewriter.changes.need(COMMON_HEADER, Need::InHostUnit);
    rewriter.changes.need(HEAP_HEADER, Need::Always);
}

fn can_be_external(view: &FileView<'_>, at: usize) -> bool {
    !view.outline.is_in_unnamed_namespace(view.source, at)
}

/// None where a template or an overload may be meant.
fn call_of_itself(routine: Routine<'_>) -> Option<usize> {
    let (Routine { view, function, .. }, source) = (routine, routine.view.source);
    let is_own_name = |at| {
        source.bytes(at) == source.bytes(function.word)
            && view.is_free_name(at)
            && !source.follows_scope(at)
    };
    let is_plain = function.template.is_none() && !function.in_class && function.name.len() == 1;
    if !is_plain
        || !routine.sites().iter().any(|site| is_own_name(site.at))
        || view.context.is_overloaded(source.symbol(function.word))
    {
        return None;
    }
    let (count, mut found) = (routine.head()?.parameters.len(), None);
    routine
        .body()?
        .statement
        .walk_expressions(&mut |expression| {
            let call = expression
                .call()
                .filter(|(word, arguments)| is_own_name(*word) && arguments.len() == count);
            found = found.or(call.map(|(word, _)| word));
        });
    found
}
