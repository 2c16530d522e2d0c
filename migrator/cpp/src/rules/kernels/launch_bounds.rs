//! Finds a kernel's `__launch_bounds__`: in its head, in the macros there, or on its declarations.

use graphshift_core::Decoded;

use crate::analysis::Routine;
use crate::index::{Choice, bounded_declaration};
use crate::lex::{Source, Span, Word, one, read_variants};
use crate::rewrite::Rewriter;

/// How many definitions of a macro are compared, beside the last.
const MOST_DEFINITIONS: usize = 4;

/// Macros or declarations that may belong to the kernel give different bounds.
pub(super) struct Ambiguous(pub Span);

/// The arguments of the kernel's bounds. Those that its own head spells out are taken from there.
pub(super) fn take(
    rewriter: &mut Rewriter<'_>,
    kernel: Routine<'_>,
) -> Result<Option<String>, Ambiguous> {
    let (view, source, function) = (kernel.view, rewriter.source, kernel.function);
    let head = || source.top_level(function.head.start..function.body.unwrap_or_default());
    if let Some(keyword) = head().find(|&at| is_bounds(source, at)) {
        let arguments = rewriter.render(source.arguments_of(keyword));
        rewriter.remove(source.with_arguments(keyword));
        return Ok(Some(arguments));
    }
    for at in head().filter(|&at| source.is_identifier(at) && view.is_macro(at)) {
        let call = source.spell(source.with_arguments(at));
        if let Some(found) = agreed(&expansions(kernel, &call), at)? {
            return Ok(Some(view.renamed_test(&found)));
        }
    }
    let declared = expansions(kernel, &bounded_declaration(source, function));
    let own_template = template_names(source, function.template.clone().unwrap_or_default());
    let may_be_of_other = |found: &Bounds| {
        found.template_names != own_template || view.context.is_overloaded(kernel.name())
    };
    if declared.iter().any(may_be_of_other) {
        return Err(Ambiguous(one(function.word)));
    }
    Ok(agreed(&declared, function.word)?.map(|found| view.renamed_test(&found)))
}

fn is_bounds(source: &Source<'_>, at: usize) -> bool {
    source.word(at) == Word::LaunchBounds && source.has_arguments(at)
}

struct Bounds {
    arguments: String,
    threads: String,
    /// What the arguments may call the parameters of the template that they stand in.
    template_names: Vec<String>,
}

fn agreed(found: &[Bounds], at: usize) -> Result<Option<String>, Ambiguous> {
    match found.iter().all(|it| it.threads == found[0].threads) {
        true => Ok(found.first().map(|it| it.arguments.clone())),
        false => Err(Ambiguous(one(at))),
    }
}

/// The bounds in each expansion of the text. A definition that has none is for another compiler.
fn expansions(kernel: Routine<'_>, text: &str) -> Vec<Bounds> {
    let choices = (0..MOST_DEFINITIONS).map(Choice::Nth).chain([Choice::Last]);
    let mut texts: Vec<_> = choices
        .filter_map(|choice| kernel.view.context.expand(text, choice))
        // A macro that is a whole declaration needs no `;`, and so may seem to be part of the next.
        .filter_map(|text| text.rsplit(['}', ';']).next().map(str::to_owned))
        .filter(|text| {
            let mut words = text.split(' ');
            words.any(|word| Word::of(word.as_bytes()) == Word::LaunchBounds)
        })
        .collect();
    texts.dedup();
    texts.iter().filter_map(|text| bounds_in(text)).collect()
}

fn bounds_in(expansion: &str) -> Option<Bounds> {
    let text = [("( ", "("), (" )", ")"), (" ,", ","), (" :: ", "::")]
        .iter()
        .fold(expansion.to_owned(), |text, (wide, tight)| {
            text.replace(wide, tight)
        });
    let mut found = None;
    let read = read_variants(&Decoded::new(text.as_bytes()), |source, _| {
        let tokens = source.code[0].clone();
        let keyword = tokens.clone().find(|&at| is_bounds(source, at));
        found = keyword.map(|keyword| {
            let arguments = source.arguments_of(keyword);
            let first = source.split_list(arguments.clone()).into_iter().next();
            let template = tokens.clone().find(|&at| source.word(at) == Word::Template);
            let template = template.map(|at| source.with_template_arguments(at));
            Bounds {
                arguments: source.spell(arguments),
                threads: source.spell(first.unwrap_or_default()),
                template_names: template_names(source, template.unwrap_or_default()),
            }
        });
    });
    read.ok().and(found)
}

/// The last word of each parameter of `template <...>`, before any default.
fn template_names(source: &Source<'_>, template: Span) -> Vec<String> {
    if template.len() < 3 {
        return Vec::new();
    }
    let parameters = source.split_list(template.start + 2..template.end - 1);
    let name = |parameter: Span| parameter.take_while(|&at| source.punct(at) != b'=').last();
    let names = parameters.into_iter().filter_map(name);
    names.map(|at| source.string(at)).collect()
}
