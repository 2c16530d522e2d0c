use graphshift_core::Kind;

use crate::lex::one;
use crate::rewrite::{Rewriter, codes, structural_rule};

structural_rule! {
    /// A branch that is compiled only where a library with no migration is included gets one warning, in place
    /// of an error for each of the library's names.
    name: "library-branches",
    codes: [LIBRARY_BRANCH],
    fixture: r#"
#ifdef CUDNN_H_
bool failed(cudnnStatus_t result) { return result != CUDNN_STATUS_SUCCESS; }
#endif
"#,
}

codes! {
    LIBRARY_BRANCH = "GS106", Warning, "code that is only compiled with a library that has no migration",
    "The branch tests a macro of a library's header. That header is left out, so the branch is \
     never compiled. The library's names in it stay, and this \
     one warning stands for them all.";
}

/// Runs last, as it withdraws diagnostics.
fn apply(rewriter: &mut Rewriter<'_>) {
    let (source, rules) = (rewriter.source, rewriter.view.rules);
    let is_guard = |&at: &usize| {
        rules
            .get_bytes(source.bytes(at))
            .is_some_and(|rule| rule.kind == Kind::Guard)
    };
    let tests = source
        .directives
        .iter()
        .filter(|directive| source.is_test(directive) && source.requires_its_macros(directive));
    for guard in tests
        .flat_map(|directive| source.macros_named_by(directive))
        .filter(is_guard)
    {
        let bytes = source
            .conditionals
            .branch_after(source.offset(guard))
            .unwrap_or_default();
        (rewriter.errors).retain(|&(at, _)| !bytes.contains(&source.offset(at)));
        if rewriter
            .changes
            .diagnostics
            .extract_if(.., |found| bytes.contains(&found.range.start))
            .count()
            > 0
        {
            let message = format!(
                "the library's names behind `{}` are left as they are",
                source.string(guard)
            );
            rewriter.report(&LIBRARY_BRANCH, one(guard), message, "");
        }
    }
}
