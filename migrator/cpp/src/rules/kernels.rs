//! Kernels. One keeps its name, type and address, and its body gains a first line:
//!
//! ```cpp
//! template <class T> void add(T *v, T k) {
//!   GS_KERNEL((v, k), add<T>);
//! ```
//!
//! The line also says whether the kernel, or anything that it may call, uses warps or dynamic shared
//! memory. Parameters that have no name get one.

use super::changes::Prologue;
use super::{Rewriter, layout};
use crate::index::{Choice, Traits};
use crate::lex::{Function, Parameter, Source, Symbol, Word, parameters};
use crate::{codes, read_variants};
use graphshift_core::Decoded;

/// What `GS_KERNEL` is told.
#[derive(PartialEq, Eq)]
struct Signature {
    arguments: Vec<String>,
    name: String,
}

pub(super) fn rewrite(rewriter: &mut Rewriter<'_>, kernel: &Function) {
    let source = rewriter.source;
    let Some(body) = kernel.body else {
        return;
    };
    let signature = match is_behind_macros(rewriter, kernel) {
        true => expanded_signature(rewriter, kernel),
        false => Some(written_signature(rewriter, kernel)),
    };
    let Signature { arguments, name } = signature.unwrap_or_else(|| {
        let message = "macros hide the names of this kernel's parameters";
        rewriter.report(
            &codes::KERNEL,
            kernel.name.clone(),
            message,
            "list them in its `GS_KERNEL` line",
        );
        Signature {
            arguments: vec!["GS_NAME_THE_PARAMETERS_HERE".into()],
            name: rewriter.render(kernel.name.clone()),
        }
    });
    let statement = match features(rewriter, kernel).as_str() {
        "" => format!("GS_KERNEL(({}), {name});", arguments.join(", ")),
        features => format!(
            "GS_KERNEL_USING({features}, ({}), {name});",
            arguments.join(", ")
        ),
    };
    let own_line = source.define_at(body).is_none();
    let indent =
        layout::indent(source.text, source.offset(body + 1)).filter(|indent| !indent.is_empty());
    rewriter
        .changes
        .patch(source.token(body))
        .prologues
        .push(Prologue {
            statement,
            condition: source
                .condition_of(kernel.head.start..body)
                .filter(|_| own_line),
            indent: own_line.then(|| indent.unwrap_or_else(|| "  ".into())),
        });
}

fn features(rewriter: &Rewriter<'_>, kernel: &Function) -> String {
    let source = rewriter.source;
    let names =
        (kernel.name.start..kernel.end).filter(|&at| source.is_name(at) && at != kernel.word);
    let mut used: Traits = names.map(|at| rewriter.traits(at)).collect();
    // Functors and lambdas are called without being named, and a macro's arguments may be any code.
    used |= rewriter.context.traits(Symbol::new(b"operator"));
    if let Some(define) = source.define_at(kernel.word) {
        used |= rewriter
            .context
            .traits(source.symbol(define.name).as_arguments());
    }
    if takes_function(source, kernel) {
        used |= rewriter.context.effects_of_all_functions();
    }
    let features = [
        (Traits::WARPS, "gs::warps"),
        (Traits::DYNAMIC_SHARED, "gs::dynamic_shared_memory"),
    ];
    let found = features
        .iter()
        .filter(|(feature, _)| used.contains(*feature));
    found.map(|(_, name)| *name).collect::<Vec<_>>().join(" | ")
}

/// Whether a template parameter may be a function, which could then be any of the project's.
fn takes_function(source: &Source<'_>, kernel: &Function) -> bool {
    let is_called = |name: usize| {
        (kernel.parameters..kernel.end)
            .any(|at| source.punct(at + 1) == b'(' && source.bytes(at) == source.bytes(name))
    };
    kernel
        .template
        .iter()
        .flat_map(|&open| parameters(source, open))
        .any(|parameter| {
            let declaration = parameter.span.start..parameter.name.start;
            let is_type = matches!(
                source.word(declaration.start),
                Word::Typename | Word::ClassKey | Word::Template
            );
            let may_be_pointer = declaration
                .clone()
                .any(|at| source.word(at) == Word::Auto || source.punct(at) == b'(');
            !is_type && (may_be_pointer || is_called(parameter.name.start))
        })
}

/// Whether a macro stands for the whole signature, or for some of the parameters.
fn is_behind_macros(rewriter: &Rewriter<'_>, kernel: &Function) -> bool {
    let Rewriter {
        source, context, ..
    } = *rewriter;
    let is_call = kernel.name.len() == 1
        && context
            .macros(source.symbol(kernel.word))
            .any(|found| found.takes_arguments());
    let hides_names = |parameter: &Parameter| {
        let (first, last) = (parameter.span.start, parameter.span.end - 1);
        let is_alone =
            first == last || (source.punct(first + 1) == b'(' && source.partner(first + 1) == last);
        let expands = |at: usize, least: usize| {
            let expansion = || context.expand(&source.spell(at..parameter.span.end), Choice::First);
            context.macros(source.symbol(at)).next().is_some()
                && expansion()
                    .is_none_or(|text| text.contains(',') || text.split(' ').count() > least)
        };
        match is_alone {
            true => {
                source.bytes(first) == b"__VA_ARGS__"
                    || source.is_macro_parameter(first)
                    || expands(first, 1)
            }
            false => parameter.span.clone().any(|at| {
                source.looks_like_macro(at)
                    && source.parent(at) == kernel.parameters
                    && expands(at, usize::MAX)
                    && source.punct(at - 1) != b'<'
            }),
        }
    };
    is_call
        || parameters(source, kernel.parameters)
            .iter()
            .any(hides_names)
}

fn written_signature(rewriter: &mut Rewriter<'_>, kernel: &Function) -> Signature {
    let source = rewriter.source;
    let arguments = name_parameters(rewriter, kernel.parameters, "gs_argument");
    let template = kernel
        .template
        .map(|open| name_parameters(rewriter, open, "gs_Parameter"))
        .unwrap_or_default();
    let mut name = rewriter.render(kernel.name.clone());
    if arguments.contains(&name) {
        let spaces = source
            .ancestors(kernel.word)
            .filter_map(|open| rewriter.outline.namespace_name(open));
        for space in spaces.filter(|space| !space.is_empty()) {
            name = format!("{}::{name}", source.spell(space));
        }
        name.insert_str(0, "::");
    }
    Signature {
        arguments,
        name: instance(name, &template),
    }
}

fn instance(name: String, template: &[String]) -> String {
    if template.is_empty() {
        name
    } else {
        format!("{name}<{}>", template.join(", "))
    }
}

fn argument(source: &Source<'_>, parameter: &Parameter) -> String {
    source.spell(parameter.name.clone()) + if parameter.is_pack { "..." } else { "" }
}

/// The parameters as arguments, after naming those that have no name.
fn name_parameters(rewriter: &mut Rewriter<'_>, open: usize, stem: &str) -> Vec<String> {
    let source = rewriter.source;
    let named = (1..)
        .zip(parameters(source, open))
        .map(|(number, parameter)| {
            if !parameter.name.is_empty() {
                return argument(source, &parameter);
            }
            let last = parameter.name.start - 1;
            let space = if b"*&".contains(&source.punct(last)) && !source.touches_previous(last) {
                ""
            } else {
                " "
            };
            rewriter.append(last, &format!("{space}{stem}{number}"));
            format!("{stem}{number}{}", argument(source, &parameter))
        });
    named.collect()
}

/// None unless every definition of the macros gives the same names.
fn expanded_signature(rewriter: &Rewriter<'_>, kernel: &Function) -> Option<Signature> {
    let source = rewriter.source;
    let start = kernel.template.map_or(kernel.name.start, |open| open - 1);
    let head = source.spell(start..source.after(kernel.parameters));
    let [first, last] =
        [Choice::First, Choice::Last].map(|choice| parse(&rewriter.context.expand(&head, choice)?));
    first.filter(|first| last.as_ref() == Some(first))
}

fn parse(head: &str) -> Option<Signature> {
    let text = format!("void {head} {{}}").replace("void template", "template");
    let mut signature = None;
    let read = read_variants(&Decoded::new(text.as_bytes()), |source, outline| {
        let names = |open| {
            let named = |parameter: &Parameter| {
                (!parameter.name.is_empty()).then(|| argument(source, parameter))
            };
            parameters(source, open)
                .iter()
                .map(named)
                .collect::<Option<Vec<_>>>()
        };
        signature = outline.functions.last().and_then(|kernel| {
            let template = kernel.template.map_or(Some(Vec::new()), names)?;
            let name = instance(source.spell(kernel.name.clone()), &template);
            Some(Signature {
                arguments: names(kernel.parameters)?,
                name,
            })
        });
    });
    read.ok().and(signature)
}
