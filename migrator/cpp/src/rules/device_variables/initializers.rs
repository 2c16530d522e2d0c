//! The first values of device variables, which the host works out unless they hold an address.

use crate::analysis::{Expanded, FileView};
use crate::index::Traits;
use crate::lex::{
    Declaration, Declarator, Initializer, Source, Span, Symbol, TokenKind, Word, last, one,
};
use crate::rewrite::{CAVEAT, Rewriter, VARIABLE, has_built_in_type};

pub fn report_address(rewriter: &mut Rewriter<'_>, at: usize) {
    let message = "this address is not known before the program runs on a device";
    let help = "declare a variable at namespace scope that is no template, `auto` or `const`";
    rewriter.report(&VARIABLE, one(at), message, help);
}

/// Makes the initializer the argument of a `GS_FIRST_VALUE`, which follows the variable and its `GS_SYMBOL`.
pub fn set_on_device(rewriter: &mut Rewriter<'_>, declarator: &Declarator, name: &str, of: &str) {
    let source = rewriter.source;
    let mut opening = format!("; GS_SYMBOL({name}); GS_FIRST_VALUE({name},");
    match declarator.initializer {
        Some(Initializer::Assigned { equals, .. }) => {
            rewriter.replace(equals, opening);
            rewriter.changes.patch(source.token(equals)).joins_previous = true;
        }
        Some(Initializer::Direct(open)) => {
            opening += &match source.punct(open) {
                b'(' => format!(" std::remove_cv_t<{of}>"),
                _ => " ".into(),
            };
            rewriter.prepend(open, &opening);
        }
        None => rewriter.append(declarator.end - 1, &format!("{opening} {{}}")),
    }
    rewriter.append(declarator.end - 1, ")");
}

pub fn warn_of_strings(rewriter: &mut Rewriter<'_>, declarator: &Declarator) {
    let source = rewriter.source;
    let is_string = |&at: &usize| {
        source.token(at).kind == TokenKind::Literal
            && source.bytes(at).ends_with(b"\"")
            && !source.is_measured(at)
    };
    let value = declarator
        .value(source)
        .filter(|_| declarator.has_prefix(source, b'*'));
    if let Some(at) = value.unwrap_or_default().find(is_string) {
        let message = "this string stays in the host's memory, which only a CPU device can read";
        rewriter.report(
            &CAVEAT,
            one(at),
            message,
            "declare an array of characters, or make the pointer itself `const`",
        );
    }
}

/// Whether `name(value)` could declare a function, as `v(T(n))` and `v(T())` do.
fn looks_like_parameter(source: &Source<'_>, value: Span) -> bool {
    let open = source.name_end(value.start);
    source.punct(open) == b'('
        && open > value.start
        && source.word(value.start) != Word::Sizeof
        && source.after(open) == value.end
        && may_declare(source, open)
}

fn may_declare(source: &Source<'_>, open: usize) -> bool {
    source.inside(open).is_empty() || source.is_name(open + 1)
}

/// A name or a lambda in the initializer whose address the host would put in, where the device's is meant.
pub fn device_address(
    view: &FileView<'_>,
    declarator: &Declarator,
    static_locals: &[Symbol],
) -> Option<usize> {
    let source = view.source;
    declarator.value(source)?.find(|&at| {
        let traits = if source.is_identifier(at) && !source.is_member_access(at) {
            view.traits(at)
        } else {
            Traits::empty()
        };
        let was_device_code = view.context.is_migrated() && traits.contains(Traits::UNMARKED);
        let is_function = (traits.contains(Traits::DEVICE_CODE) || was_device_code)
            && !traits.contains(Traits::TYPE)
            && b",;}):".contains(&source.punct(source.name_end(at)));
        let is_variable = traits.contains(Traits::WRAPPED)
            || (view.is_free_name(at) && static_locals.contains(&source.symbol(at)));
        source.lambda_at(at).is_some() || ((is_function || is_variable) && !source.is_measured(at))
    })
}

/// Whether a macro in the value names a device function or variable, or pastes a name that may be one.
pub fn macro_may_give_address(view: &FileView<'_>, value: Span) -> bool {
    let gives_one = |at| {
        let expanded = Expanded::of(view, view.source.with_arguments(at));
        let words: Vec<_> = expanded.words().chain([","]).collect();
        let is_measured = expanded.keywords().any(|word| word == Word::Sizeof);
        words.windows(2).any(|pair| {
            let traits = view.context.traits(Symbol::new(pair[0].as_bytes()));
            let may_be_function = traits.contains(Traits::DEVICE_CODE)
                || (traits.is_empty() && is_lower_case_name(pair[0]));
            (traits.contains(Traits::WRAPPED) && !is_measured)
                || (may_be_function
                    && !traits.contains(Traits::TYPE)
                    && [",", "}", ")", "<"].contains(&pair[1]))
        })
    };
    value.filter(|&at| view.is_macro(at)).any(gives_one)
}

/// Not a keyword, and unlike the constants of system headers.
fn is_lower_case_name(word: &str) -> bool {
    word.starts_with(|first: char| first.is_ascii_alphabetic() || first == '_')
        && word.contains(|letter: char| letter.is_ascii_lowercase())
        && Word::of(word.as_bytes()) == Word::of(b"name")
}

/// Those of the list that opens there, of which a macro may give several.
pub fn count_elements(view: &FileView<'_>, open: usize) -> usize {
    let list = view.source.inside(open);
    if !list.clone().any(|at| view.is_macro(at)) {
        let elements = view.source.split_list(list);
        return elements.iter().filter(|one| !one.is_empty()).count();
    }
    let (mut depth, mut angles, mut count, mut is_new) = (0_usize, 0_usize, 0, true);
    for word in Expanded::of(view, list).words().filter(|it| !it.is_empty()) {
        count += usize::from(is_new);
        is_new = word == "," && depth == 0 && angles == 0;
        match word {
            "(" | "[" | "{" => depth += 1,
            ")" | "]" | "}" => depth = depth.saturating_sub(1),
            // Within brackets these may be comparisons, and cannot matter.
            "<" if depth == 0 => angles += 1,
            ">" if depth == 0 => angles = angles.saturating_sub(1),
            _ => {}
        }
    }
    count
}

/// Makes the initializer the wrapper's argument.
pub fn initialize(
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
        Some(Initializer::Direct(open))
            if source.punct(open) == b'(' && has_built_in_type(source, declaration) =>
        {
            return;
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
        let expanded = Expanded::of(
            rewriter.view,
            if is_list {
                one(value.start)
            } else {
                value.clone()
            },
        );
        let text = expanded.text();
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
            match !is_list && may_declare(source, value.start) {
                true => rewriter.wrap(value, &format!("({cast}"), "))"),
                false => rewriter.wrap(value, &cast, ")"),
            }
        }
        None if looks_like_parameter(source, value.clone()) => rewriter.wrap(value, "(", "))"),
        None => rewriter.wrap(value, "", ")"),
    }
}
