mod launch_bounds;

use graphshift_core::{Decoded, Effects};

use crate::analysis::{Expanded, FileView, Placement, Routine};
use crate::index::Choice;
use crate::lex::{Function, Source, Symbol, Word, last, one, read_variants};
use crate::rewrite::{Prologue, Rewriter, codes, layout, structural_rule};
use crate::tree::{Head, NoMacros, Parameter, Shape};

structural_rule! {
    /// A kernel keeps its name, type and address, and its body gains a first line that lists its parameters. The
    /// line also says whether the kernel, or anything that it may call, uses warps, dynamic shared memory or the grid's group or launches work,
    /// and takes over its launch bounds.
    /// Parameters that have no name get one.
    name: "kernels",
    codes: [KERNEL, BOUNDS],
    fixture: r#"
template <class T, int N, bool Small = N < 4>
__global__ void add(T *v, T k, int) requires requires(T a) { a + a; } {
  v[threadIdx.x] += __shfl_sync(~0u, k, 0);
}
#define KERNEL(name, parameters) __global__ void name(parameters) {}
__global__ void __launch_bounds__(4 * WARP, 2) stencil(const float *previous_temperature, float *next_temperature,
                                                       int row_count, int column_count) {
  next_temperature[0] = previous_temperature[0];
}
__global__ void __launch_bounds__(64) fill(int *v);
__global__ void fill(int *v) {}
__global__ void __launch_bounds__(128) fill(float *v) {}
"#,
}

codes! {
    KERNEL = "GS110", Error, "a kernel whose definition cannot be read",
    "A kernel's body must start with GS_KERNEL((its, parameters), its_name), and macros hide the \
     function or the names of its parameters. Write that line by hand, and change __global__ to GS_GLOBAL.";
    BOUNDS = "GS114", Warning, "launch bounds that cannot be told",
    "A macro's definitions give different __launch_bounds__, or they stand only on a declaration that may be \
     another kernel's. Until its first line has gs::launch_bounds(threads), no launch of the kernel is refused \
     for its size, and occupancy queries may suggest a larger block than it was written for.";
}

/// The width beyond which a first line is wrapped.
const COLUMNS: usize = 100;

/// What `GS_KERNEL` is told.
#[derive(PartialEq, Eq)]
struct Signature {
    arguments: Vec<String>,
    name: String,
}

fn apply(rewriter: &mut Rewriter<'_>) {
    let view = rewriter.view;
    for (at, _) in view
        .placements()
        .iter()
        .filter(|(_, placement)| matches!(placement, Placement::NoKernel))
    {
        let message = format!("no function was found after `{}`", view.source.string(*at));
        rewriter.report(
            &KERNEL,
            one(*at),
            message,
            "start its body with `GS_KERNEL((its, parameters), its_name);`",
        );
    }
    for kernel in view.routines().filter(|routine| routine.is_kernel()) {
        let has_first_line = |&body: &usize| {
            let first = view.sites_in(view.source.inside(body)).first();
            first.is_some_and(|site| view.source.bytes(site.at).starts_with(b"GS_KERNEL"))
        };
        if let Some(body) = kernel.function.body.filter(|body| !has_first_line(body)) {
            add_first_line(rewriter, kernel, body);
        }
    }
}

fn add_first_line(rewriter: &mut Rewriter<'_>, kernel: Routine<'_>, body: usize) {
    let (source, function, head) = (rewriter.source, kernel.function, kernel.head());
    let signature = match head.as_ref().filter(|head| !is_behind_macros(kernel, head)) {
        Some(head) => Some(written_signature(rewriter, function, head)),
        None => expanded_signature(kernel),
    };
    let Signature { arguments, name } = signature.unwrap_or_else(|| {
        let message = "the names of this kernel's parameters cannot be read";
        rewriter.report(
            &KERNEL,
            function.name.clone(),
            message,
            "list them in its `GS_KERNEL` line",
        );
        Signature {
            arguments: vec!["GS_NAME_THE_PARAMETERS_HERE".into()],
            name: rewriter.render(function.name.clone()),
        }
    });
    let mut features = features(kernel, head.as_ref());
    match launch_bounds::take(rewriter, kernel) {
        Ok(bounds) => features.extend(bounds.map(|bounds| format!("gs::launch_bounds({bounds})"))),
        Err(launch_bounds::Ambiguous(place)) => rewriter.report(
            &BOUNDS,
            place,
            "this kernel's launch bounds cannot be told",
            "start it with `GS_KERNEL_USING(gs::launch_bounds(threads), ...)`",
        ),
    }
    let own_line = source.define_at(body).is_none();
    let indent = layout::indent(source.text, source.offset(source.inside(body).start))
        .filter(|indent| !indent.is_empty());
    let indent = own_line.then(|| indent.unwrap_or_else(|| "  ".into()));
    let starts_line = layout::end_of_code_line(source.text, source.offset(body) + 1).is_some();
    let statement = first_line(
        &features,
        &arguments,
        &name,
        indent.as_deref().filter(|_| starts_line),
    );
    rewriter
        .changes
        .patch(source.token(body))
        .prologues
        .push(Prologue {
            statement,
            condition: source
                .condition_of(function.head.start..body)
                .filter(|_| own_line)
                .map(|test| rewriter.view.renamed_test(&test)),
            indent,
        });
}

/// With an indent, the statement has lines to itself and is wrapped after its commas.
fn first_line(
    features: &[String],
    arguments: &[String],
    name: &str,
    indent: Option<&str>,
) -> String {
    let (opening, declared) = match features {
        [] => ("GS_KERNEL(", String::new()),
        _ => ("GS_KERNEL_USING(", features.join(" | ") + ","),
    };
    let list = format!("({}),", arguments.join(", "));
    let margin = indent.unwrap_or_default().to_owned() + &" ".repeat(opening.len());
    let (mut text, mut column) = (
        opening.to_owned() + &declared,
        margin.len() + declared.len(),
    );
    // The list stays in one piece if a line can hold it.
    let pieces: Vec<_> = match margin.len() + list.len() > COLUMNS {
        true => list.split_inclusive(", ").map(str::trim_end).collect(),
        false => vec![&list],
    };
    let ending = format!("{name});");
    for (number, piece) in pieces.iter().copied().chain([&*ending]).enumerate() {
        let is_full = column + 1 + piece.len() > COLUMNS || (number == 0 && pieces.len() > 1);
        let gap = match is_full && indent.is_some() {
            _ if text == opening => String::new(),
            true if (1..pieces.len()).contains(&number) => format!("\n{margin} "),
            true => format!("\n{margin}"),
            false => " ".into(),
        };
        column = gap.strip_prefix('\n').map_or(column + gap.len(), str::len) + piece.len();
        text += &(gap + piece);
    }
    text
}

fn features(kernel: Routine<'_>, head: Option<&Head>) -> Vec<String> {
    let (
        FileView {
            source, context, ..
        },
        function,
    ) = (kernel.view, kernel.function);
    let names = kernel
        .view
        .sites_in(function.name.start..function.end)
        .iter()
        .filter(|site| site.at != function.word);
    // Functors and lambdas are called without being named, and a macro's arguments may be any code.
    let mut unnamed = vec![Symbol::operator(), Symbol::MADE_FUNCTION];
    unnamed.extend(
        source
            .define_at(function.word)
            .map(|define| source.symbol(define.name).as_arguments()),
    );
    let may_take_function = head.map_or(function.template.is_some(), |head| {
        takes_function(kernel, head)
    });
    unnamed.extend(may_take_function.then_some(Symbol::ANY_FUNCTION));
    // A template's argument may be any class, whose constructor is then not named either.
    if function.template.is_some() {
        unnamed.extend([Symbol::ANY_CONSTRUCTOR, Symbol::ANY_ACCESSOR]);
    }
    let pastes = source.define_at(function.word).is_some()
        && kernel.view.outline.pastes_callee(source, function.rest());
    unnamed.extend(pastes.then_some(Symbol::PASTED_FUNCTION));
    let calls_pointer = |at| {
        source.may_call_result(at)
            || (source.word(at) == Word::Expression && source.is_heap_operator(at))
            || kernel.view.may_call_pointer(at)
    };
    let wanted = Effects::GRID_GROUP | Effects::LAUNCHES | Effects::WARP | Effects::DYNAMIC_SHARED;
    if context.has_own_effect(Symbol::POINTED_FUNCTION, wanted)
        && function.rest().any(calls_pointer)
    {
        unnamed.push(Symbol::POINTED_FUNCTION);
    }
    let used: Effects = names
        // Such a kernel is refused outside a graph, so only what it names counts.
        .map(|site| context.effects(source, site.at, wanted | Effects::LAUNCHES_GRAPHS))
        .chain(
            kernel
                .view
                .launches
                .iter()
                .filter(|open| function.rest().contains(open))
                .map(|_| Effects::LAUNCHES),
        )
        .chain(
            unnamed
                .into_iter()
                .map(|name| context.own_effects(name, wanted)),
        )
        .chain(
            source
                .include_within(function.rest())
                .map(|_| wanted - Effects::LAUNCHES),
        )
        .collect();
    let features = [
        (Effects::WARP, "gs::warps"),
        (Effects::DYNAMIC_SHARED, "gs::dynamic_shared_memory"),
        (Effects::GRID_GROUP, "gs::whole_grid"),
        (Effects::LAUNCHES, "gs::launches"),
        (Effects::LAUNCHES_GRAPHS, "gs::graph_launches"),
    ];
    let found = features
        .iter()
        .filter(|(feature, _)| used.contains(*feature));
    found.map(|&(_, name)| name.to_owned()).collect()
}

/// Whether a template parameter may be a function, which could then be any of the project's.
fn takes_function(kernel: Routine<'_>, head: &Head) -> bool {
    let source = kernel.view.source;
    let is_called = |name: usize| {
        kernel.sites().iter().any(|site| {
            source.has_arguments(site.at) && source.bytes(site.at) == source.bytes(name)
        })
    };
    let mut values = head
        .template_parameters
        .iter()
        .filter(|parameter| !parameter.is_type);
    values.any(|value| {
        value.shape == Shape::Function
            || source.has_word(value.specifiers.clone(), Word::Auto)
            || is_called(value.name.start)
    })
}

/// Whether a macro stands for the whole signature, for the template head, or for some of the parameters.
fn is_behind_macros(kernel: Routine<'_>, head: &Head) -> bool {
    let Routine { view, function, .. } = kernel;
    let FileView {
        source, context, ..
    } = *view;
    let is_call = function.name.len() == 1 && view.is_macro_with_arguments(function.word);
    let hides_names = |parameter: &Parameter, of_template: bool| {
        let first = parameter.span.start;
        let expands = |at: usize, least: usize| {
            let expansion = || context.expand(&source.spell(at..parameter.span.end), Choice::First);
            view.is_macro(at)
                && expansion()
                    .is_none_or(|text| text.contains(',') || text.split(' ').count() > least)
        };
        match source.with_arguments(first) == parameter.span {
            true => {
                source.bytes(first) == b"__VA_ARGS__"
                    || source.is_macro_parameter(first)
                    || expands(first, 1)
            }
            false
                if !parameter.name.is_empty()
                    && view.is_macro_with_arguments(parameter.name.start)
                    && source.has_arguments(parameter.name.start) =>
            {
                true
            }
            false => {
                !of_template
                    && source
                        .outside_angles(parameter.span.clone())
                        .any(|at| source.looks_like_macro(at) && expands(at, usize::MAX))
            }
        }
    };
    // As in `KERNEL(fill)(int *out)`, where the macro holds the specifiers too.
    let holds_head = function.name.len() > 1
        && view.is_macro_with_arguments(function.word)
        && Expanded::of(view, function.word..function.name.end)
            .words()
            .count()
            > 1;
    is_call
        || holds_head
        || template_macro(kernel).is_some()
        || head
            .parameters
            .iter()
            .any(|parameter| hides_names(parameter, false))
        || head
            .template_parameters
            .iter()
            .any(|parameter| hides_names(parameter, true))
}

/// The template head that a macro before the kernel's name stands for.
fn template_macro(Routine { view, function, .. }: Routine<'_>) -> Option<String> {
    let source = view.source;
    let mut macros = source
        .top_level(function.head.start..function.name.start)
        .filter(|&at| function.template.is_none() && view.is_macro(at));
    macros.find_map(|at| {
        view.context
            .expand(&source.spell(source.with_arguments(at)), Choice::First)
            .filter(|text| text.starts_with("template <"))
    })
}

fn written_signature(rewriter: &mut Rewriter<'_>, kernel: &Function, head: &Head) -> Signature {
    let FileView {
        source, outline, ..
    } = *rewriter.view;
    let arguments = name_parameters(rewriter, &head.parameters, "gs_argument");
    let template = name_parameters(rewriter, &head.template_parameters, "gs_Parameter");
    let mut name = rewriter.render(kernel.name.clone());
    if arguments.contains(&name) {
        let spaces = source
            .ancestors(kernel.word)
            .filter_map(|open| outline.namespace_name(open));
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
fn name_parameters(
    rewriter: &mut Rewriter<'_>,
    parameters: &[Parameter],
    stem: &str,
) -> Vec<String> {
    let source = rewriter.source;
    let named = (1..).zip(parameters).map(|(number, parameter)| {
        if !parameter.name.is_empty() {
            return argument(source, parameter);
        }
        let before = last(&parameter.name);
        let hugs_name = b"*&".contains(&source.punct(before)) && !source.touches_previous(before);
        rewriter.append(
            before,
            &format!("{}{stem}{number}", if hugs_name { "" } else { " " }),
        );
        format!("{stem}{number}{}", argument(source, parameter))
    });
    named.collect()
}

/// None unless every definition of the macros gives the same names.
fn expanded_signature(kernel: Routine<'_>) -> Option<Signature> {
    let (Routine { view, function, .. }, source) = (kernel, kernel.view.source);
    let template = template_macro(kernel)
        .unwrap_or_else(|| source.spell(function.template.clone().unwrap_or_default()));
    let head = format!(
        "{template} void {} {{}}",
        source.spell(function.name.start..source.after(function.parameters))
    );
    let [first, last] = [Choice::First, Choice::Last]
        .map(|choice| signature_in(&view.context.expand(&head, choice)?));
    first.filter(|first| last.as_ref() == Some(first))
}

fn signature_in(text: &str) -> Option<Signature> {
    // A macro for the whole head may bring a template head of its own.
    let text = text.replace("void template", "template");
    let mut signature = None;
    let read = read_variants(&Decoded::new(text.as_bytes()), |source, outline| {
        let names = |parameters: &[Parameter]| {
            let named = parameters
                .iter()
                .map(|parameter| (!parameter.name.is_empty()).then(|| argument(source, parameter)));
            named.collect::<Option<Vec<_>>>()
        };
        signature = outline.functions.last().and_then(|kernel| {
            let head = Head::parse(source, kernel, &NoMacros)?;
            let name = instance(
                source.spell(kernel.name.clone()),
                &names(&head.template_parameters)?,
            );
            Some(Signature {
                arguments: names(&head.parameters)?,
                name,
            })
        });
    });
    read.ok().and(signature)
}
