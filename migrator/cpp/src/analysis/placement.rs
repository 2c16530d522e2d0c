//! What each of CUDA's qualifiers, or macro for one, stands on.

use crate::index::{Context, Traits};
use crate::lex::{Declaration, Outline, Source};

pub enum Placement {
    /// On a function, a lambda or a type, or alone in a macro.
    NoVariable,
    /// With all of the declaration's specifiers.
    Variables(Declaration, Traits),
    /// `__global__` with no function after it.
    NoKernel,
    /// A memory space with no declaration around it.
    NoDeclaration,
}

pub(super) fn placement(
    source: &Source<'_>,
    outline: &Outline,
    context: &Context<'_>,
    at: usize,
) -> Placement {
    let traits = context.specifier(source, at);
    let in_head = outline
        .function_at(at)
        .is_some_and(|function| function.head.contains(&at));
    let is_on_function = in_head && !traits.intersects(Traits::VARIABLE_SPACES - Traits::DEVICE);
    if traits.intersects(Traits::VARIABLE_SPACES)
        && !is_on_function
        && source.device_lambda(at).is_none()
    {
        match Declaration::with_specifier(source, at) {
            // On a type, an anonymous union included, nvcc ignores the keyword.
            Some(found) if !found.declares_variables(source) => return Placement::NoVariable,
            Some(found) => {
                let specifiers = context.specifiers(source, found.specifiers.clone());
                return Placement::Variables(found, specifiers);
            }
            None => {}
        }
    }
    let in_specifier_macro = source
        .define_at(at)
        .is_some_and(|define| context.traits(source.symbol(define.name)).contains(traits));
    let suits_function =
        (Traits::DEVICE | Traits::HOST | Traits::INLINE | Traits::STATIC).contains(traits);
    match traits.contains(Traits::KERNEL) {
        _ if is_on_function || in_specifier_macro || suits_function => Placement::NoVariable,
        // A macro's call may be a whole declaration.
        true if source.is_identifier(at) && source.has_arguments(at) => Placement::NoVariable,
        true => Placement::NoKernel,
        false => Placement::NoDeclaration,
    }
}
