//! `__global__`, `__device__` and their kin.
//!
//! On a function they go, since SYCL finds device code by what kernels call. One that is called from
//! another file is marked `GS_EXTERNAL`. On a variable they decide which rule rewrites it.

use super::includes::{COMMON_HEADER, Need};
use super::{Rewriter, device_variables, shared_memory};
use crate::codes;
use crate::index::{Traits, device_lambda};
use crate::lex::{Declaration, Function, Word};

pub(super) fn rewrite(rewriter: &mut Rewriter<'_>, qualifiers: &[usize]) {
    let mut done_until = 0;
    for &at in qualifiers {
        if at >= done_until {
            done_until = qualifier(rewriter, at);
        }
    }
    for (index, function) in rewriter.outline.functions.iter().enumerate() {
        if rewriter.specifiers[index].contains(Traits::DEVICE) {
            mark_external(rewriter, function, rewriter.specifiers[index]);
        }
    }
}

/// Returns the token after what it dealt with.
fn qualifier(rewriter: &mut Rewriter<'_>, at: usize) -> usize {
    let Rewriter {
        source,
        outline,
        context,
        ..
    } = *rewriter;
    let traits = context.specifier(source, at);
    let in_head = outline
        .function_at(at)
        .is_some_and(|function| function.head.contains(&at));
    let is_on_function = in_head && !traits.intersects(Traits::VARIABLE_SPACES - Traits::DEVICE);
    if traits.intersects(Traits::VARIABLE_SPACES)
        && !is_on_function
        && device_lambda(source, at).is_none()
    {
        match Declaration::with_specifier(source, at) {
            // On a type, an anonymous union included, nvcc ignores the keyword.
            Some(found) if !found.declares_variables(source) => {
                drop_keyword(rewriter, at);
                return at + 1;
            }
            Some(found) => {
                match context.specifiers(source, found.specifiers.clone()) {
                    all if all.contains(Traits::SHARED) => {
                        shared_memory::rewrite(rewriter, &found, all)
                    }
                    all => device_variables::rewrite(rewriter, &found, all),
                }
                return found.specifiers.end;
            }
            None => {}
        }
    }
    let in_specifier_macro = source
        .define_at(at)
        .is_some_and(|define| context.traits(source.symbol(define.name)).contains(traits));
    let name = source.string(at);
    if in_head && is_on_function
        || in_specifier_macro
        || (traits - Traits::DEVICE - Traits::HOST - Traits::INLINE - Traits::STATIC).is_empty()
    {
        drop_keyword(rewriter, at);
    } else if traits.contains(Traits::KERNEL) {
        // A macro's call may be a whole declaration, which needs nothing.
        if !source.is_identifier(at) || source.punct(at + 1) != b'(' {
            let help = "start its body with `GS_KERNEL((its, parameters), its_name);`";
            rewriter.report(
                &codes::KERNEL,
                at..at + 1,
                format!("no function was found after `{name}`"),
                help,
            );
        }
    } else {
        let message = format!("no declaration of a variable was found around `{name}`");
        rewriter.report(
            &codes::VARIABLE,
            at..at + 1,
            message,
            "write the declaration out, without macros",
        );
    }
    at + 1
}

/// Removes one of CUDA's keywords. A macro stays, as its definition loses the keyword.
pub(super) fn drop_keyword(rewriter: &mut Rewriter<'_>, at: usize) {
    let source = rewriter.source;
    if source.is_identifier(at) {
        return;
    }
    if source.bytes(at) == b"__cluster_dims__" {
        let help = "SYCL has no thread block clusters: let the blocks work apart";
        return rewriter.report(
            &codes::UNSUPPORTED,
            at..at + 1,
            "`__cluster_dims__` has no SYCL migration",
            help,
        );
    }
    let has_arguments = source.word(at) == Word::Tuning && source.punct(at + 1) == b'(';
    rewriter.remove(
        at..if has_arguments {
            source.after(at + 1)
        } else {
            at + 1
        },
    );
    rewriter.count(at, &source.string(at));
}

fn mark_external(rewriter: &mut Rewriter<'_>, function: &Function, specifiers: Traits) {
    let Rewriter {
        source, context, ..
    } = *rewriter;
    let name = source.symbol(function.word);
    let keys = [
        name.within(function.owner),
        if function.in_class {
            name.within(function.owner)
        } else {
            name
        },
    ];
    let is_static = specifiers.contains(Traits::STATIC) && !function.in_class;
    let is_inline =
        specifiers.contains(Traits::INLINE) || (function.in_class && function.body.is_some());
    let is_instantiation =
        function.template.is_none() && source.word(function.head.start) == Word::Template;
    if is_static
        || is_inline
        || is_instantiation
        || !keys
            .iter()
            .any(|&key| context.traits(key).contains(Traits::EXTERNAL))
    {
        return;
    }
    let mut head = source.top_level(function.head.clone());
    if let Some(at) = head.find(|&at| context.specifier(source, at).contains(Traits::DEVICE)) {
        match source.is_identifier(at) {
            true => rewriter.prepend(at, "GS_EXTERNAL "),
            false => rewriter.replace(at, "GS_EXTERNAL"),
        }
        rewriter.changes.need(COMMON_HEADER, Need::InHostUnit);
    }
}
