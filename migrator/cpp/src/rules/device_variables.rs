mod initializers;
mod static_locals;

use initializers::{
    count_elements, device_address, initialize, macro_may_give_address, report_address,
    set_on_device, warn_of_strings,
};

use crate::analysis::{Expanded, FileView, Placement};
use crate::index::Traits;
use crate::lex::{Declaration, Declarator, Symbol, Word, last, one};
use crate::rewrite::{Parts, Rewriter, VARIABLE, has_built_in_type, rebuild, structural_rule};

structural_rule! {
    /// A `__device__`, `__constant__` or `__managed__` variable becomes an object that the runtime knows by its
    /// `GS_SYMBOL`. A constant that is never copied to or from stays a plain constant. A static local of device
    /// code is a device variable too. A first value that holds the address of a device function or variable moves
    /// to `GS_FIRST_VALUE`.
    name: "device-variables",
    codes: [],
    fixture: r#"
__device__ int bias = 100;
__constant__ float weights[] = {0.25f, 0.5f, 0.25f};
__managed__ long total;
__device__ const int limit = 8;
__device__ int *cursor = &bias;
__device__ int ticket() {
  static int issued = 1;
  return issued++;
}
"#,
}

fn apply(rewriter: &mut Rewriter<'_>) {
    let static_locals = static_locals::rewrite_all(rewriter);
    for (_, placement) in rewriter.view.placements() {
        if let Placement::Variables(declaration, specifiers) = placement
            && !specifiers.contains(Traits::SHARED)
            && !static_locals.contains(&declaration.end)
        {
            rewrite(rewriter, declaration, *specifiers);
        }
    }
    report_unread_definitions(rewriter);
    report_unread_arguments(rewriter);
}

/// A macro's variable is known only where the macro is used outside functions and other macros, with a plain name.
fn report_unread_arguments(rewriter: &mut Rewriter<'_>) {
    let (view, source) = (rewriter.view, rewriter.source);
    for site in &view.sites {
        if !source.has_arguments(site.at) || !view.is_macro(site.at) {
            continue;
        }
        let arguments = source.split_macro_arguments(source.arguments_of(site.at));
        for (position, argument) in arguments.into_iter().enumerate() {
            let variable = source.symbol(site.at).as_variable(position);
            let is_known = || {
                argument.len() == 1
                    && view.traits(argument.start).contains(Traits::WRAPPED)
                    && !source.is_macro_parameter(argument.start)
            };
            if view
                .context
                .traits(variable)
                .intersects(Traits::VARIABLE_SPACES)
                && !is_known()
            {
                let message =
                    "the uses of the device variable that this macro makes cannot be found";
                rewriter.report(
                    &VARIABLE,
                    one(site.at),
                    message,
                    "write its declaration out",
                );
            }
        }
    }
}

/// `__device__ int v(N);` is read as a function unless its own file tells that `N` is a value.
fn report_unread_definitions(rewriter: &mut Rewriter<'_>) {
    let (view, source) = (rewriter.view, rewriter.source);
    for function in view.device_routines().map(|routine| routine.function) {
        let argument = source.inside(function.parameters);
        if function.body.is_some()
            || function.in_class
            || argument.len() != 1
            || !source.is_identifier(argument.start)
        {
            continue;
        }
        let name = source.symbol(argument.start);
        let is_number = || {
            Expanded::of(view, argument)
                .text()
                .trim_start_matches([' ', '(', '-'])
                .starts_with(|first: char| first.is_ascii_digit())
        };
        if view
            .context
            .has_member(Symbol::GLOBAL, name, Traits::DATA_MEMBER)
            || is_number()
        {
            let message = "this device variable is written like a function";
            rewriter.report(
                &VARIABLE,
                function.name.clone(),
                message,
                "give it its value with `=`",
            );
        }
    }
}

fn rewrite(rewriter: &mut Rewriter<'_>, declaration: &Declaration, specifiers: Traits) {
    let view = rewriter.view;
    let FileView {
        source, outline, ..
    } = *view;
    let start = declaration.specifiers.start;
    let is_nested =
        outline.function_at(start).is_some() || outline.class_name(source.parent(start)).is_some();
    let is_wrapped = |declarator: &Declarator| {
        let word = last(&declarator.name);
        !is_nested
            && match source.is_macro_parameter(word) {
                true => {
                    declarator.name.len() == 1
                        && !declaration.is_fixed(source, declarator)
                        && declaration
                            .specifiers
                            .clone()
                            .any(|at| source.word(at).is_space())
                }
                false => view.traits(word).contains(Traits::WRAPPED),
            }
    };
    let is_template = declaration.has_specifier(source, Word::Template);
    // A plain constant may hold a function's address, since each pass works it out for itself.
    let unknown_address = declaration.declarators.iter().find_map(|each| {
        let at = device_address(view, each, &[])?;
        match is_wrapped(each) {
            true => (is_template || declaration.has_specifier(source, Word::Auto))
                .then_some(at)
                .filter(|&at| source.is_identifier(at)),
            false => each
                .value(source)?
                .find(|&at| view.traits(at).contains(Traits::WRAPPED) && !source.is_measured(at)),
        }
    });
    if let Some(at) = unknown_address {
        return report_address(rewriter, at);
    }
    let mut declarators = declaration.declarators.iter();
    if declarators
        .clone()
        .all(|each| declaration.is_fixed(source, each) && !is_wrapped(each))
    {
        for at in source
            .top_level(declaration.specifiers.clone())
            .filter(|&at| source.word(at).is_space())
        {
            rewriter.drop_keyword(at);
        }
        return;
    }
    if let Some(declarator) = declarators.find(|each| !is_wrapped(each)) {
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
        return rewriter.report(&VARIABLE, declarator.name.clone(), message, help);
    }
    let wrapper = if specifiers.contains(Traits::MANAGED) {
        "gs::managed_variable"
    } else {
        "gs::device_variable"
    };
    let mut parts = Parts::take(rewriter, declaration);
    if specifiers.contains(Traits::EXTERN) && !is_template {
        parts.storage.insert_str(0, "GS_EXTERNAL ");
    }
    // An explicit specialization has its template's linkage.
    let has_linkage = source.is_explicit_specialization(start)
        || declaration.has_specifier(source, Word::Extern)
        || specifiers.intersects(Traits::STATIC | Traits::EXTERN);
    for declarator in &declaration.declarators {
        warn_of_strings(rewriter, declarator);
        // Without separate compilation, each file has its own.
        let is_per_file = !has_linkage
            && rewriter
                .view
                .context
                .is_per_file(source.symbol(last(&declarator.name)));
        let storage = format!(
            "{}{}",
            parts.storage,
            if is_per_file { "static " } else { "" }
        );
        let of = parts.type_of(rewriter, declarator, 0);
        let element = declarator
            .is_unsized(source)
            .then(|| parts.type_of(rewriter, declarator, 1));
        let element = element.filter(|_| declarator.initializer.is_some());
        let name = source.spell(declarator.name.clone());
        // What a macro is given may be an address, unless the variable is a number.
        let is_pointer = declarator.has_prefix(source, b'*');
        let may_be_given_address = || {
            let mut value = declarator.value(source).unwrap_or_default();
            (is_pointer || !has_built_in_type(source, declaration))
                && (macro_may_give_address(view, value.clone())
                    || (!declarator.is_unsized(source)
                        && value.any(|at| source.is_macro_parameter(at))))
        };
        let is_definition =
            !specifiers.contains(Traits::EXTERN) || declarator.initializer.is_some();
        // Such an object holds the address of its class's table.
        let has_virtual_functions = |at| {
            source.is_identifier(at)
                && (view.context).has_member(source.symbol(at), Symbol::ANY_METHOD, Traits::VIRTUAL)
        };
        let is_polymorphic = || {
            is_definition
                && !is_pointer
                && (start..declarator.name.start).any(has_virtual_functions)
        };
        let has_address = (device_address(view, declarator, &[]).is_some()
            || may_be_given_address()
            || is_polymorphic())
            && !is_template
            && !declaration.has_specifier(source, Word::Auto);
        let before = match element {
            Some(_) if has_address => {
                let count = count_elements(view, source.partner(declarator.end - 1));
                let sized = of.replacen("[]", &format!("[{count}]"), 1);
                format!("{storage}{wrapper}<{sized}> ")
            }
            Some(_) => format!("{storage}{wrapper} "),
            None => format!("{storage}{wrapper}<{of}> "),
        };
        rebuild(rewriter, declaration, declarator, &before, "");
        if has_address {
            set_on_device(rewriter, declarator, &name, &of);
            continue;
        }
        initialize(rewriter, declaration, declarator, &of, element.as_deref());
        if is_definition && !is_template {
            let symbol = format!("GS_SYMBOL({name})");
            match source.is_boundary(declarator.end) {
                true => rewriter.append(last(&(start..declarator.end)), &format!("; {symbol}")),
                false => rewriter.append(declarator.end, &format!(" {symbol};")),
            }
        }
    }
}
