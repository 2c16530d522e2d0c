use crate::analysis::{FileView, Placement, Side};
use crate::index::{Choice, Traits};
use crate::lex::{Declaration, Declarator, Initializer, Word, last, one};
use crate::rewrite::{Parts, Rewriter, VARIABLE, has_built_in_type, rebuild, structural_rule};

structural_rule! {
    /// A `__device__`, `__constant__` or `__managed__` variable becomes an object that the runtime knows by its
    /// `GS_SYMBOL`. A constant that is never copied to or from stays a plain constant.
    name: "device-variables",
    codes: [],
    fixture: r#"
__device__ int bias = 100;
__constant__ float weights[] = {0.25f, 0.5f, 0.25f};
__managed__ long total;
__device__ const int limit = 8;
"#,
}

fn apply(rewriter: &mut Rewriter<'_>) {
    for (_, placement) in rewriter.view.placements() {
        if let Placement::Variables(declaration, specifiers) = placement
            && !specifiers.contains(Traits::SHARED)
        {
            rewrite(rewriter, declaration, *specifiers);
        }
    }
    report_static_locals(rewriter);
}

/// A static local of device code is a device variable without saying so. SYCL takes only constant ones.
fn report_static_locals(rewriter: &mut Rewriter<'_>) {
    let (view, source) = (rewriter.view, rewriter.source);
    let bodies = view
        .device_routines()
        .filter_map(|routine| routine.function.body);
    let declarations = bodies
        .flat_map(|body| source.inside(body))
        .filter(|&at| source.word(at) == Word::Static && view.side(at) == Side::Device)
        .filter_map(|at| Declaration::with_specifier(source, at));
    for found in declarations.filter(|found| found.declares_variables(source)) {
        let written = source.spell(found.specifiers.clone());
        let expanded = view
            .context
            .expand(&written, Choice::First)
            .unwrap_or(written);
        let is_other_kind = expanded.split(' ').any(|word| {
            let word = Word::of(word.as_bytes());
            word.is_space() || matches!(word, Word::Const | Word::Constexpr)
        });
        let variable = found
            .declarators
            .iter()
            .find(|each| !found.is_fixed(source, each));
        if let Some(variable) = variable.filter(|_| !is_other_kind) {
            let name = source.spell(variable.name.clone());
            let message = format!("the static variable `{name}` lies in device code");
            let help = "make it `const`, or declare it `__device__` at namespace scope";
            rewriter.report(&VARIABLE, variable.name.clone(), message, help);
        }
    }
}

fn rewrite(rewriter: &mut Rewriter<'_>, declaration: &Declaration, specifiers: Traits) {
    let FileView {
        source, outline, ..
    } = *rewriter.view;
    let start = declaration.specifiers.start;
    let is_nested =
        outline.function_at(start).is_some() || outline.class_name(source.parent(start)).is_some();
    let is_wrapped = |declarator: &Declarator| {
        !is_nested
            && rewriter
                .view
                .traits(last(&declarator.name))
                .contains(Traits::WRAPPED)
    };
    if let Some(address) = declaration
        .declarators
        .iter()
        .find_map(|each| host_address(rewriter, each))
    {
        let message = "this address is not known before the program runs on a device";
        let help =
            "set the variable from a kernel, or with `gsGetSymbolAddress` and `gsMemcpyToSymbol`";
        return rewriter.report(&VARIABLE, one(address), message, help);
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
        let element = declarator
            .is_unsized(source)
            .then(|| parts.type_of(rewriter, declarator, 1));
        let element = element.filter(|_| declarator.initializer.is_some());
        let before = match element {
            Some(_) => format!("{}{wrapper} ", parts.storage),
            None => format!("{}{wrapper}<{of}> ", parts.storage),
        };
        rebuild(rewriter, declarator, &before, "");
        initialize(rewriter, declaration, declarator, &of, element.as_deref());
        let is_definition =
            !specifiers.contains(Traits::EXTERN) || declarator.initializer.is_some();
        if is_definition && !is_template {
            let symbol = format!("GS_SYMBOL({})", source.spell(declarator.name.clone()));
            match source.is_boundary(declarator.end) {
                true => rewriter.append(last(&(start..declarator.end)), &format!("; {symbol}")),
                false => rewriter.append(declarator.end, &format!(" {symbol};")),
            }
        }
    }
}

/// A name in the initializer whose address the host would put in, where the device's is meant.
fn host_address(rewriter: &Rewriter<'_>, declarator: &Declarator) -> Option<usize> {
    let source = rewriter.source;
    declarator.value(source)?.find(|&at| {
        let traits = if source.is_identifier(at) && !source.is_member_access(at) {
            rewriter.view.traits(at)
        } else {
            Traits::empty()
        };
        let was_device_code =
            rewriter.view.context.is_migrated() && traits.contains(Traits::UNMARKED);
        let is_function = (traits.contains(Traits::DEVICE_CODE) || was_device_code)
            && b",;}".contains(&source.punct(source.name_end(at)));
        is_function || (traits.contains(Traits::WRAPPED) && !source.is_measured(at))
    })
}

/// Makes the initializer the wrapper's argument.
fn initialize(
    rewriter: &mut Rewriter<'_>,
    declaration: &Declaration,
    declarator: &Declarator,
    of: &str,
    element: Option<&str>,
) {
    let source = rewriter.source;
    let value = match declarator.initializer.clone() {
        Some(Initializer::Assigned { equals, value }) if !value.is_empty() => {
            rewriter.replace(equals, "(");
            let equals = rewriter.changes.patch(source.token(equals));
            (equals.joins_previous, equals.joins_next) = (true, true);
            value
        }
        Some(Initializer::Direct(open)) => {
            rewriter.append(last(&declarator.name), "(");
            open..declarator.end
        }
        _ => return,
    };
    let is_list = source.punct(value.start) == b'{';
    let is_direct = matches!(declarator.initializer, Some(Initializer::Direct(_)));
    if of.ends_with(']') {
        // An argument can neither leave out inner braces nor pad a string, as an array's own initializer can.
        let is_flat = has_built_in_type(source, declaration) && of.matches('[').count() == 1;
        let array = format!("std::remove_cv_t<{of}>");
        let mut text = source.spell(if is_list {
            one(value.start)
        } else {
            value.clone()
        });
        if rewriter.view.is_macro(value.start) {
            text = rewriter
                .view
                .context
                .expand(&text, Choice::First)
                .unwrap_or(text);
        }
        if text.ends_with('"') {
            return rewriter.wrap(value, &format!("{array}{{"), "})");
        }
        if text.starts_with('{') && !is_flat {
            return rewriter.wrap(value, &array, ")");
        }
    }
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
