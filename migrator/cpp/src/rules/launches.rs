use crate::analysis::Side;
use crate::lex::{Launch, Span, last};
use crate::rewrite::{Rewriter, codes, structural_rule};

structural_rule! {
    /// A launch stays a call, so C++ resolves overloads and converts arguments as it did. Chevrons that a macro
    /// or an `#if` keeps apart from their kernel become `->* gs::chevrons(grid, block)`. In device code a
    /// launch becomes `GS_CHILD(kernel)(grid, block)(arguments)`.
    name: "launches",
    codes: [LAUNCH],
    fixture: r#"
#define ONE_WARP <<<1, 32>>>
#define HALF(grid) <<<grid,
__global__ void add(int *v);
__global__ void parent(int *v) { add<<<1, 32, 0, cudaStreamTailLaunch>>>(v); }
void run(int *v, cudaStream_t stream) {
  add<<<8, 128, 0, stream>>>(v);
  add ONE_WARP(v);
}
"#,
}

codes! {
    LAUNCH = "GS111", Error, "a launch that cannot be read",
    "The <<< has no matching >>> in the same statement or macro. Write the launch as \
     gs::launch(grid, block, bytes, stream), kernel(arguments).";
}

fn apply(rewriter: &mut Rewriter<'_>) {
    let (view, source) = (rewriter.view, rewriter.source);
    for &open in view.launches.iter().rev() {
        let launch = Launch::at(source, open);
        let Some(closing) = launch.closing.clone() else {
            let help = "write it as `gs::launch(grid, block), kernel(arguments)`";
            rewriter.report(&LAUNCH, launch.opening, "this `<<<` has no `>>>`", help);
            continue;
        };
        rewriter.count(open, "<<<>>>");
        let Some(kernel) = launch.kernel.clone() else {
            replace_chevrons(rewriter, launch.opening, "->* gs::chevrons(", false);
            replace_chevrons(rewriter, closing, ")", false);
            continue;
        };
        let callee = rewriter.render(kernel.clone());
        rewriter.remove(kernel.clone());
        if matches!(view.side(open), Side::Device | Side::Both) {
            rewriter.replace(kernel.start, format!("GS_CHILD({callee})"));
            replace_chevrons(rewriter, launch.opening.clone(), "(", true);
            replace_chevrons(rewriter, closing, ")", true);
            continue;
        }
        rewriter.replace(kernel.start, "gs::launch");
        replace_chevrons(rewriter, launch.opening.clone(), "(", true);
        replace_chevrons(rewriter, closing, &format!("), {callee}"), true);
        if let Some(call) = launch.as_operand(source) {
            rewriter.wrap(call, "(", ")");
        }
    }
}

fn replace_chevrons(rewriter: &mut Rewriter<'_>, chevrons: Span, text: &str, closes_up: bool) {
    let source = rewriter.source;
    let is_opening = source.punct(chevrons.start) == b'<';
    rewriter.remove(chevrons.clone());
    rewriter.replace(chevrons.start, text);
    let stays_in_line = |at| {
        source
            .gap_before(at)
            .iter()
            .all(|byte| b" \t".contains(byte))
    };
    for at in chevrons.clone() {
        let joins = stays_in_line(at) && (at > chevrons.start || closes_up || !is_opening);
        rewriter.changes.patch(source.token(at)).joins_previous = joins;
    }
    if stays_in_line(chevrons.end) && (is_opening || source.has_arguments(last(&chevrons))) {
        rewriter
            .changes
            .patch(source.token(last(&chevrons)))
            .joins_next = true;
    }
}
