use crate::analysis::Placement;
use crate::index::Traits;
use crate::lex::{Declaration, Declarator};
use crate::rewrite::local_references::{
    jumps,
    local_uses::{self, StandIn},
};
use crate::rewrite::{Parts, Rewriter, has_built_in_type, rebuild, structural_rule};

structural_rule! {
    /// A `__shared__` variable becomes a reference to work-group memory, and an `extern` one a pointer to the
    /// launch's dynamic shared memory. Outside functions they become objects, whose uses go through `get()`.
    name: "shared-memory",
    codes: [],
    fixture: r#"
__shared__ int counter;
__device__ void tiles() {
  __shared__ float tile[16][16], sum;
  extern __shared__ int pool[];
}
"#,
}

fn apply(rewriter: &mut Rewriter<'_>) {
    for (_, placement) in rewriter.view.placements() {
        if let Placement::Variables(declaration, specifiers) = placement
            && specifiers.contains(Traits::SHARED)
        {
            rewrite(rewriter, declaration, *specifiers);
        }
    }
}

fn rewrite(rewriter: &mut Rewriter<'_>, declaration: &Declaration, specifiers: Traits) {
    let (source, start) = (rewriter.source, declaration.specifiers.start);
    let is_local = rewriter.view.outline.function_at(start).is_some()
        || source.define_at(start).is_some()
        || source.code[0].end < start;
    let new_place = jumps::new_place(rewriter, declaration);
    let parts = Parts::take(rewriter, declaration);
    for declarator in &declaration.declarators {
        let (before, after) = match specifiers.contains(Traits::EXTERN) {
            true => dynamic(rewriter, &parts, declarator, is_local),
            false => fixed(
                parts.type_of(rewriter, declarator, 0),
                parts.alignment_of(rewriter, declarator),
                is_local,
            ),
        };
        if let Some(body) = new_place {
            let name = source.spell(declarator.name.clone());
            jumps::move_to(
                rewriter,
                body,
                declarator,
                format!("{before}{name}{after};"),
            );
        } else {
            rebuild(rewriter, declaration, declarator, &before, &after);
        }
        let stand_in = match specifiers.contains(Traits::EXTERN) {
            true if declarator.is_array(source) => StandIn::Pointer,
            false if has_built_in_type(source, declaration) => StandIn::Constant,
            _ => StandIn::Reference,
        };
        if is_local {
            local_uses::rewrite(rewriter, declarator, stand_in);
        }
    }
}

fn fixed(of: String, alignment: Option<String>, is_local: bool) -> (String, String) {
    match (is_local, alignment) {
        (true, None) => ("auto &".into(), format!(" = GS_SHARED({of})")),
        (true, Some(bytes)) => (
            "auto &".into(),
            format!(" = GS_SHARED_ALIGNED({bytes}, {of})"),
        ),
        (false, None) => (format!("static gs::shared_variable<{of}> "), String::new()),
        (false, Some(bytes)) => (
            format!("static gs::shared_variable<{of}, {bytes}> "),
            String::new(),
        ),
    }
}

fn dynamic(
    rewriter: &Rewriter<'_>,
    parts: &Parts,
    declarator: &Declarator,
    is_local: bool,
) -> (String, String) {
    let is_array = declarator.is_array(rewriter.source);
    let element = parts.type_of(rewriter, declarator, usize::from(is_array));
    let start = format!("gs::dynamic_shared<{element}>()");
    match (is_local, is_array) {
        (false, _) => (
            format!("constexpr gs::dynamic_shared_variable<{element}> "),
            "{}".into(),
        ),
        (true, false) => ("auto &".into(), format!(" = *{start}")),
        (true, true) if element.contains(['[', '*']) => ("auto *".into(), format!(" = {start}")),
        (true, true) => (format!("{element} *"), format!(" = {start}")),
    }
}
