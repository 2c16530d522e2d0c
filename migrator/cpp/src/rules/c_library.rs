use crate::analysis::Side;
use crate::index::Traits;
use crate::lex::{declared_scope, one};
use crate::rewrite::{COMMON_HEADER, Need, Rewriter, structural_rule};

structural_rule! {
    /// C's `printf` and `clock` are other functions in device code. They become `GS_PRINTF`, which also works
    /// on the host, and `gs::clock`.
    name: "c-library",
    codes: [],
    fixture: r#"
__host__ __device__ void say(int n) { printf("%d\n", n); }
__device__ long now() { return clock(); }
void done() { printf("done\n"); }
"#,
}

fn apply(rewriter: &mut Rewriter<'_>) {
    let (view, source) = (rewriter.view, rewriter.source);
    for site in view
        .sites
        .iter()
        .filter(|site| source.has_arguments(site.at) && !site.traits.contains(Traits::WRAPPED))
    {
        let (at, name) = (site.at, source.bytes(site.at));
        let is_of_c = || {
            view.is_free_name(at)
                && !source.is_foreign(at)
                && view.rules.get_bytes(name).is_none()
                && declared_scope(source, view.outline, at).is_none()
        };
        match name {
            b"printf" if view.may_run_on_device(at) && is_of_c() => {
                rewriter.replace(at, "GS_PRINTF");
                rewriter.changes.need(COMMON_HEADER, Need::InHostUnit);
            }
            b"clock" if view.side(at) == Side::Device && is_of_c() => {
                rewriter.replace(at, "gs::clock");
                if let Some(rule) = view.rules.get("clock64") {
                    rewriter.report_row(one(at), rule, "clock");
                }
            }
            _ => continue,
        }
        rewriter.remove(source.name_start(at)..at);
    }
}
