use crate::index::Context;
use crate::lex::{DefinedTest, one};
use crate::rewrite::{Rewriter, structural_rule};

structural_rule! {
    /// Portable code may have a branch for SYCL already. The migrated program goes on taking CUDA's.
    name: "sycl-branches",
    codes: [],
    fixture: r#"
#ifdef SYCL_LANGUAGE_VERSION
int width = 16;
#else
int width = 32;
#endif
"#,
}

const SYCL_MACROS: [&[u8]; 3] = [
    b"SYCL_LANGUAGE_VERSION",
    b"CL_SYCL_LANGUAGE_VERSION",
    b"__SYCL_DEVICE_ONLY__",
];
const MIGRATED: &str = "GS_DEVICE_COMPILER";

/// A test in a migrated file was written for SYCL afterwards.
fn was_cuda(context: &Context<'_>) -> bool {
    !context.is_migrated()
        && (context.was_for_nvcc()
            || context.is_device_unit()
            || context.unit_includes("graphshift/device.hpp"))
}

fn apply(rewriter: &mut Rewriter<'_>) {
    let (view, source) = (rewriter.view, rewriter.source);
    let closing = format!(" && !defined({MIGRATED}))");
    for directive in source
        .directives
        .iter()
        .filter(|directive| source.is_test(directive))
    {
        let is_hidden = || {
            directive
                .clone()
                .any(|at| source.bytes(at) == MIGRATED.as_bytes())
        };
        let names = source
            .macros_named_by(directive)
            .filter(|&at| SYCL_MACROS.contains(&source.bytes(at)));
        for name in names.filter(|_| was_cuda(view.context) && !is_hidden()) {
            match source.defined_test(name) {
                Some(DefinedTest::Directive { word, is_negated }) => {
                    rewriter.replace(word, "if");
                    rewriter.wrap(
                        one(name),
                        if is_negated {
                            "!(defined("
                        } else {
                            "(defined("
                        },
                        &format!("){closing}"),
                    );
                }
                Some(DefinedTest::Operator(test)) => rewriter.wrap(test, "(", &closing),
                // Its value may be compared, so it is kept for other builds.
                None => rewriter.wrap(one(name), "(", &format!(" * !defined({MIGRATED}))")),
            }
        }
    }
}
