//! `__device__`, `__constant__` and `__managed__` variables.
//!
//! ```cpp
//! __device__ int bias = 100;    gs::device_variable<int> bias(100); GS_SYMBOL(bias);
//! ```
//!
//! Their uses go through `get()`. A constant that is never copied to or from stays a plain constant.

use super::variables::{Parts, is_unsized, rebuild};
use super::{Rewriter, qualifiers};
use crate::codes;
use crate::index::Traits;
use crate::lex::{Declaration, Declarator, Initializer, Word};

pub(super) fn rewrite(rewriter: &mut Rewriter<'_>, declaration: &Declaration, specifiers: Traits) {
    let Rewriter {
        source, outline, ..
    } = *rewriter;
    let start = declaration.specifiers.start;
    let is_nested =
        outline.function_at(start).is_some() || outline.class_name(source.parent(start)).is_some();
    let is_wrapped = |declarator: &Declarator| {
        !is_nested
            && rewriter
                .traits(declarator.name.end - 1)
                .contains(Traits::WRAPPED)
    };
    if let Some(address) = declaration
        .declarators
        .iter()
        .find_map(|one| host_address(rewriter, one))
    {
        let message = "this address is not known before the program runs on a device";
        let help =
            "set the variable from a kernel, or with `gsGetSymbolAddress` and `gsMemcpyToSymbol`";
        return rewriter.report(&codes::VARIABLE, address..address + 1, message, help);
    }
    let mut declarators = declaration.declarators.iter();
    if declarators
        .clone()
        .all(|one| declaration.is_fixed(source, one) && !is_wrapped(one))
    {
        for at in source
            .top_level(declaration.specifiers.clone())
            .filter(|&at| source.word(at).is_space())
        {
            qualifiers::drop_keyword(rewriter, at);
        }
        return;
    }
    if let Some(declarator) = declarators.find(|one| !is_wrapped(one)) {
        let name = source.spell(declarator.name.clone());
        let (message, help) = match is_nested {
            true => (
                format!("the device variable `{name}` lies in a function or class"),
                "declare it at namespace scope",
            ),
            false => (
                format!("the uses of the device variable `{name}` cannot be found"),
                "declare it outside macros",
            ),
        };
        return rewriter.report(&codes::VARIABLE, declarator.name.clone(), message, help);
    }
    let is_template = declaration.has_specifier(source, Word::Template);
    let wrapper = if specifiers.contains(Traits::MANAGED) {
        "gs::managed_variable"
    } else {
        "gs::device_variable"
    };
    let mut parts = Parts::take(rewriter, declaration);
    if specifiers.contains(Traits::EXTERN) && !is_template {
        parts.storage.insert_str(0, "GS_EXTERNAL ");
    }
    for declarator in &declaration.declarators {
        let of = parts.type_of(rewriter, declarator, 0);
        let element =
            is_unsized(rewriter, declarator).then(|| parts.type_of(rewriter, declarator, 1));
        let element = element.filter(|_| declarator.initializer.is_some());
        let before = match element {
            Some(_) => format!("{}{wrapper} ", parts.storage),
            None => format!("{}{wrapper}<{of}> ", parts.storage),
        };
        rebuild(rewriter, declarator, &before, "");
        initialize(rewriter, declarator, &of, element.as_deref());
        let is_definition =
            !specifiers.contains(Traits::EXTERN) || declarator.initializer.is_some();
        if is_definition && !is_template {
            let symbol = format!("GS_SYMBOL({})", source.spell(declarator.name.clone()));
            match source.is_boundary(declarator.end) {
                true => rewriter.append(declarator.end - 1, &format!("; {symbol}")),
                false => rewriter.append(declarator.end, &format!(" {symbol};")),
            }
        }
    }
}

/// A name in the initializer whose address the host would put in, where the device's is meant.
fn host_address(rewriter: &Rewriter<'_>, declarator: &Declarator) -> Option<usize> {
    let source = rewriter.source;
    let is_measured = |at| {
        source.word(at - 1) == Word::Sizeof
            || source
                .ancestors(at)
                .any(|open| source.word(open - 1) == Word::Sizeof)
    };
    declarator.value(source)?.find(|&at| {
        let traits = if source.is_identifier(at) && !source.is_member_access(at) {
            rewriter.traits(at)
        } else {
            Traits::empty()
        };
        let is_function = traits.contains(Traits::DEVICE_CODE)
            && b",;}".contains(&source.punct(source.name_end(at)));
        is_function || (traits.contains(Traits::WRAPPED) && !is_measured(at))
    })
}

/// Makes the initializer the wrapper's argument.
fn initialize(
    rewriter: &mut Rewriter<'_>,
    declarator: &Declarator,
    of: &str,
    element: Option<&str>,
) {
    let source = rewriter.source;
    let value = match declarator.initializer.clone() {
        Some(Initializer::Assigned(value)) if !value.is_empty() => {
            rewriter.replace(value.start - 1, "(");
            let equals = rewriter.changes.patch(source.token(value.start - 1));
            (equals.joins_previous, equals.joins_next) = (true, true);
            value
        }
        Some(Initializer::Direct(open)) => {
            rewriter.append(declarator.name.end - 1, "(");
            open..declarator.end
        }
        _ => return,
    };
    let is_list = source.punct(value.start) == b'{';
    let is_direct = matches!(declarator.initializer, Some(Initializer::Direct(_)));
    match element {
        Some(element) => rewriter.wrap(
            value,
            &format!("gs::array_of<{}>(", element.trim_start_matches("const ")),
            "))",
        ),
        // With fewer than two elements, a bare list could also mean a copy of the wrapper.
        None if is_list
            && of.ends_with(']')
            && source.split_list(source.inside(value.start)).len() > 1 =>
        {
            rewriter.wrap(value, "", ")")
        }
        None if is_list || is_direct => {
            let is_word = of.bytes().all(|byte| !b" *[".contains(&byte));
            let cast = if is_word {
                of.to_owned()
            } else {
                format!("std::remove_cv_t<{of}>")
            };
            rewriter.wrap(value, &cast, ")");
        }
        None => rewriter.wrap(value, "", ")"),
    }
}
