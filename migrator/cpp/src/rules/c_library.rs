use crate::analysis::Side;
use crate::index::Traits;
use crate::lex::{TokenKind, declared_scope, one};
use crate::rewrite::{COMMON_HEADER, Need, Rewriter, codes, structural_rule};

structural_rule! {
    /// C's `printf` and `clock` are other functions in device code. They become `GS_PRINTF`, which also works
    /// on the host, and `gs::clock`. A format with `*`, or one that a condition chooses, is reported.
    name: "c-library",
    codes: [FORMAT],
    fixture: r#"
__host__ __device__ void say(int n) { printf("%d\n", n); }
__device__ long now() { return clock(); }
void done() { printf("done\n"); }
__device__ void pad(int width) { printf("%*d", width, 1); }
__device__ void end(bool last) { printf(last ? "\n" : ", "); }
__device__ void product(int a, int b) { printf("%d*%d%%*\n", a, b); }
"#,
}

codes! {
    FORMAT = "GS145", Warning, "a printf format that SYCL devices cannot print",
    "A device's printf needs one constant format, with its widths and precisions written out. \
     Call printf once for each format.";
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
                check_format(rewriter, at);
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

fn check_format(rewriter: &mut Rewriter<'_>, printf: usize) {
    let source = rewriter.source;
    let format = source
        .top_level(source.arguments_of(printf))
        .take_while(|&at| source.punct(at) != b',');
    for at in format {
        let message = match source.token(at).kind {
            TokenKind::Literal if has_star(&source.string(at)) => {
                "a device's `printf` cannot take a width or precision from an argument"
            }
            _ if source.punct(at) == b'?' => "a device's `printf` cannot choose its format",
            _ => continue,
        };
        let help = "call `printf` once for each format, with its widths written out";
        return rewriter.report(&FORMAT, one(at), message, help);
    }
}

fn has_star(format: &str) -> bool {
    let is_flag_or_size = |letter: char| letter.is_ascii_digit() || "-+ #.".contains(letter);
    let format = format.replace("%%", "");
    let mut conversions = format.split('%').skip(1);
    conversions.any(|rest| rest.trim_start_matches(is_flag_or_size).starts_with('*'))
}
