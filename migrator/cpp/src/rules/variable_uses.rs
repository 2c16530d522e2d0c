use crate::analysis::migrated_uses;
use crate::analysis::{FileView, Hiding, Side};
use crate::index::Traits;
use crate::lex::{Declaration, last, one};
use crate::rewrite::{Rewriter, keep_declared_type, structural_rule};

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
    let sites = view
        .sites
        .iter()
        .filter(|site| site.traits.contains(Traits::WRAPPED) && !is_migrated(site.at));
    for site in
        sites.filter(|site| view.is_free_name(site.at) && !source.is_macro_parameter(site.at))
    {
        let (at, name) = (site.at, source.symbol(site.at));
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
            None if source.follows_scope(at) => true,
            None => {
                hiding
                    .innermost(name, at)
                    .is_none_or(|(_, is_wrapped)| *is_wrapped)
                    && !view.is_member_of_this(at)
            }
        };
        if is_variable && !source.is_no_value(at) {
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
        }
    }
}

fn has_memory_space(view: &FileView<'_>, name: usize) -> bool {
    let has_space = |found: Declaration| {
        view.context
            .specifiers(view.source, found.specifiers)
            .intersects(Traits::VARIABLE_SPACES)
    };
    Declaration::around(view.source, name).is_some_and(has_space)
}
