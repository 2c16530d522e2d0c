use crate::analysis::Site;
use crate::index::Traits;
use crate::lex::{Declaration, Source, Word, one};
use crate::rewrite::{Need, Rewriter, UNSUPPORTED, structural_rule};

structural_rule! {
    /// A texture or surface reference of CUDA 11 becomes a device variable that holds an object. A function that
    /// took one by value takes it by reference.
    name: "texture-references",
    codes: [],
    fixture: r#"
texture<float, 2, cudaReadModeElementType> image;
surface<void, 2> canvas;
__device__ float corner(texture<float, 2> from) { return tex2D(from, 0, 0); }
"#,
}

const HEADER: &str = "graphshift/texture_references.hpp";

fn apply(rewriter: &mut Rewriter<'_>) {
    let (view, source) = (rewriter.view, rewriter.source);
    for site in view
        .sites
        .iter()
        .filter(|site| is_reference_type(source, site))
    {
        let at = site.at;
        let function = view.outline.function_at(at);
        if function.is_some_and(|it| it.body.is_some_and(|body| body < at)) {
            continue;
        }
        let is_migrated = match source.punct(source.parent(at)) {
            b'(' => {
                take_by_reference(rewriter, at);
                true
            }
            _ => define(rewriter, at).is_some(),
        };
        if is_migrated {
            let name = source.string(at);
            rewriter.replace(at, format!("gs::{name}"));
            rewriter.count(at, &name);
            rewriter.changes.need(HEADER, Need::OnDevice);
        } else {
            let message = format!("this {} reference has no SYCL migration", source.string(at));
            let help =
                "define it plainly, at namespace scope and for one .cu file, or use an object";
            rewriter.report(&UNSUPPORTED, one(at), &message, help);
        }
    }
}

fn is_reference_type(source: &Source<'_>, site: &Site) -> bool {
    let at = site.at;
    source.punct(at + 1) == b'<'
        && matches!(source.bytes(at), b"texture" | b"surface")
        && !site.traits.contains(Traits::TYPE)
        && !source.follows_scope(at)
        && !source.is_member_access(at)
        && source.angle_end(at + 1).is_some()
}

fn take_by_reference(rewriter: &mut Rewriter<'_>, at: usize) {
    let source = rewriter.source;
    let after_type = source.with_template_arguments(at).end;
    if source.is_identifier(after_type) || b",)".contains(&source.punct(after_type)) {
        rewriter.append(after_type - 1, "&");
    }
}

/// Gives `None` for any declaration but a plain definition.
fn define(rewriter: &mut Rewriter<'_>, at: usize) -> Option<()> {
    let (view, source) = (rewriter.view, rewriter.source);
    let declaration = Declaration::with_specifier(source, at)?;
    let has = |word| declaration.has_specifier(source, word);
    let is_plain = !source.is_in_directive(at)
        && view.outline.class_name(source.parent(at)).is_none()
        && !view.context.is_in_several_device_units()
        && ![Word::Typedef, Word::Extern, Word::Template]
            .into_iter()
            .any(has)
        && (declaration.declarators.iter())
            .all(|it| it.span == it.name && it.initializer.is_none());
    if !is_plain {
        return None;
    }
    // Each file has its own.
    if !has(Word::Static) {
        rewriter.prepend(declaration.specifiers.start, "static ");
    }
    for declarator in &declaration.declarators {
        let name = source.spell(declarator.name.clone());
        rewriter.append(declaration.end, &format!(" GS_SYMBOL({name});"));
    }
    Some(())
}
