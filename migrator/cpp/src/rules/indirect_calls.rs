use crate::analysis::{Routine, Side};
use crate::index::Traits;
use crate::lex::{Word, one};
use crate::rewrite::{Rewriter, codes, structural_rule};

structural_rule! {
    /// A virtual device function, and one that calls itself, get a warning: the SYCL compiler refuses a kernel
    /// that reaches either.
    name: "indirect-calls",
    codes: [INDIRECT_CALL],
    fixture: r#"
struct Shape {
  __device__ virtual float area() const;
};
__device__ int factorial(int n) { return n ? n * factorial(n - 1) : 1; }
"#,
}

codes! {
    INDIRECT_CALL = "GS142", Warning, "a recursive or virtual call in device code",
    "SYCL kernels can make neither, nor call through a function pointer, and the compiler refuses \
     a kernel that reaches one. Use a loop, a template parameter or a switch.";
}

fn apply(rewriter: &mut Rewriter<'_>) {
    let (view, source) = (rewriter.view, rewriter.source);
    for site in view
        .sites
        .iter()
        .filter(|site| site.word == Word::Virtual && view.side(site.at) == Side::Device)
    {
        let help = "choose the function with a template parameter or a `switch`";
        rewriter.report(
            &INDIRECT_CALL,
            one(site.at),
            "a SYCL kernel cannot call a virtual function",
            help,
        );
    }
    let for_device = view
        .routines()
        .filter(|routine| routine.specifiers & (Traits::DEVICE | Traits::HOST) == Traits::DEVICE);
    for at in for_device.filter_map(call_of_itself) {
        let message = format!(
            "`{}` seems to call itself, which device code cannot do in SYCL",
            source.string(at)
        );
        rewriter.report(
            &INDIRECT_CALL,
            one(at),
            message,
            "use a loop, with a stack of your own if need be",
        );
    }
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
