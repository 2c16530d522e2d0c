use crate::analysis::{FileView, Hiding, Side, declared_by_macro, migrated_uses};
use crate::index::Traits;
use crate::lex::{Declaration, Span, Symbol, Word, block_end, last, one};
use crate::rewrite::{Rewriter, keep_declared_type, report_hidden_decltype, structural_rule};

structural_rule! {
    /// A device, constant or managed variable, and a shared one outside functions, becomes an object. Each
    /// use of it goes through `get()`. A parameter, local variable, capture or member of the same name hides it.
    name: "variable-uses",
    codes: [],
    fixture: r#"
__device__ int w;
__device__ int scaled(int x, int t) {
  auto times = [w = 3](int y) { return y * w; };
  return times(x) + w;
}
__device__ bool hidden(int n, int t) {
  bool small = n < 8, w = t > n;
  return small && w;
}
"#,
}

fn apply(rewriter: &mut Rewriter<'_>) {
    let (view, source) = (rewriter.view, rewriter.source);
    // Whether each declaration is itself one that gets a wrapper.
    let mut hiding = Hiding::<bool>::default();
    let is_migrated = migrated_uses(view);
    // What the macros of the current function declare.
    let (mut function, mut by_macros) = (None, Vec::new());
    let sites = view
        .sites
        .iter()
        .filter(|site| site.traits.contains(Traits::WRAPPED) && !is_migrated(site.at));
    for site in
        sites.filter(|site| view.is_free_name(site.at) && !source.is_macro_parameter(site.at))
    {
        let (at, name) = (site.at, source.symbol(site.at));
        if view.is_declared_by_argument(at) {
            continue;
        }
        if function != view.outline.function_index(at) {
            function = view.outline.function_index(at);
            by_macros = declared_by_macros(view, at);
        }
        if let Some(scope) = view.declared_scope(at) {
            // Another `#if` branch may declare the same variable for the host.
            let is_twin = hiding
                .innermost(name, at)
                .is_some_and(|(other, is_wrapped)| *is_wrapped && other.end == scope.end);
            let is_global = view.outline.function_at(at).is_none();
            hiding.declare(
                name,
                scope,
                is_global && (is_twin || has_memory_space(view, at)),
            );
            continue;
        }
        let is_variable = match source.qualifier(at) {
            Some(namespace) => view.context.is_variable_in(source.symbol(namespace), name),
            None if source.follows_scope(at) => look_up(view, Symbol::GLOBAL, name).unwrap_or(true),
            None => {
                let is_by_macro =
                    |(other, scope): &(Symbol, Span)| *other == name && scope.contains(&at);
                means_variable(view, at, hiding.innermost(name, at))
                    && !view.is_member_of_this(at)
                    && !by_macros.iter().any(is_by_macro)
            }
        };
        if source.word(source.name_start(at) - 1) == Word::Using {
            hiding.declare(
                name,
                at..block_end(source, source.parent(at), at),
                is_variable,
            );
        } else if is_variable && !source.is_no_value(at) {
            let tokens = if site.traits.contains(Traits::TEMPLATE) {
                source.with_template_arguments(at)
            } else {
                one(at)
            };
            // No GS_SYMBOL can name all instances of a template, so the host registers each that it uses.
            if tokens.len() > 1 && view.side(at) == Side::Host {
                rewriter.wrap(source.name_start(at)..tokens.end, "gs::registered<&", ">()");
            }
            rewriter.append(last(&tokens), ".get()");
            keep_declared_type(rewriter, source.name_start(at)..tokens.end);
            for open in source
                .ancestors(at)
                .filter(|&open| source.punct(open) == b'(')
            {
                let words =
                    Vec::from_iter((source.name_start(at)..tokens.end).map(|at| source.string(at)));
                report_hidden_decltype(rewriter, open - 1, &words.join(" "));
            }
        }
    }
}

/// Looks a bare name up from the innermost scope. `declared` is the innermost declaration that this file has shown.
fn means_variable(view: &FileView<'_>, at: usize, declared: Option<&(Span, bool)>) -> bool {
    let name = view.source.symbol(at);
    let namespaces = view
        .outline
        .namespaces_around(view.source, at)
        .chain([(0, Symbol::GLOBAL)]);
    let mut nearer =
        namespaces.take_while(|(open, _)| declared.is_none_or(|(scope, _)| scope.start < *open));
    let owner = view
        .outline
        .function_at(at)
        .and_then(|function| function.owner)
        .filter(|_| declared.is_none());
    owner
        .and_then(|owner| look_up(view, owner, name))
        .or_else(|| nearer.find_map(|(_, namespace)| look_up(view, namespace, name)))
        .unwrap_or_else(|| declared.is_none_or(|(_, is_wrapped)| *is_wrapped))
}

/// Whether the namespace's variable of this name is wrapped. None if it has none.
fn look_up(view: &FileView<'_>, namespace: Symbol, name: Symbol) -> Option<bool> {
    let traits = view.context.traits(name.within(Some(namespace)));
    let is_wrapped = traits.contains(Traits::WRAPPED);
    (is_wrapped || traits.contains(Traits::DATA_MEMBER)).then_some(is_wrapped)
}

/// The names of wrapped variables that macros declare anew, in the function around a token.
fn declared_by_macros(view: &FileView<'_>, at: usize) -> Vec<(Symbol, Span)> {
    let is_wrapped = |name| view.context.traits(name).contains(Traits::WRAPPED);
    let sites = view
        .outline
        .function_at(at)
        .map_or(&[][..], |function| view.sites_in(function.rest()));
    // A macro that holds whole statements needs no semicolon before the next.
    let starts_statement =
        |at| view.source.starts_statement(at) || view.source.gap_before(at).contains(&b'\n');
    let calls = sites.iter().filter(|site| {
        site.word == Word::Other && view.is_macro(site.at) && starts_statement(site.at)
    });
    calls
        .flat_map(|site| declared_by_macro(view, site.at, is_wrapped))
        .collect()
}

fn has_memory_space(view: &FileView<'_>, name: usize) -> bool {
    let has_space = |found: Declaration| {
        view.context
            .specifiers(view.source, found.specifiers)
            .intersects(Traits::VARIABLE_SPACES)
    };
    Declaration::around(view.source, name).is_some_and(has_space)
}
