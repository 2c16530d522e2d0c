//! Names in `#if`, `#ifdef` and `#undef`, and the names that `#define` defines.

use std::ops::Range;

use super::{Rewriter, names};
use crate::codes;
use crate::lex::{Span, Word};
use graphshift_core::Kind;

const SYCL_MACROS: [&[u8]; 3] = [
    b"SYCL_LANGUAGE_VERSION",
    b"CL_SYCL_LANGUAGE_VERSION",
    b"__SYCL_DEVICE_ONLY__",
];

/// Runs last, as it withdraws diagnostics.
pub(super) fn rewrite(rewriter: &mut Rewriter<'_>) {
    let source = rewriter.source;
    let mut library_branches = Vec::new();
    for directive in &source.directives {
        let word = source.bytes(directive.start);
        let is_test = word.starts_with(b"if") || word.starts_with(b"elif");
        for at in directive
            .clone()
            .skip(1)
            .filter(|&at| (is_test || word == b"undef") && source.is_name(at))
        {
            if is_test && SYCL_MACROS.contains(&source.bytes(at)) && rewriter.context.was_for_nvcc()
            {
                hide_sycl_branch(rewriter, at);
            }
            library_branches
                .extend(library_branch(rewriter, directive, at).map(|bytes| (at, bytes)));
            rename(rewriter, at);
        }
    }
    for define in &source.defines {
        rename(rewriter, define.name);
        if let Some(rule) = rewriter
            .rules
            .get_bytes(source.bytes(define.name))
            .filter(|rule| rule.kind == Kind::Macro)
        {
            names::report(rewriter, define.name..define.name + 1, rule, &rule.name);
        }
    }
    for (guard, bytes) in library_branches {
        let diagnostics = &mut rewriter.changes.diagnostics;
        if diagnostics
            .extract_if(.., |found| bytes.contains(&found.range.start))
            .count()
            > 0
        {
            let message = format!(
                "the library's names behind `{}` are left as they are",
                source.string(guard)
            );
            rewriter.report(&codes::LIBRARY_BRANCH, guard..guard + 1, message, "");
        }
    }
}

/// A qualified replacement has no meaning to the preprocessor, so its name stays.
fn rename(rewriter: &mut Rewriter<'_>, at: usize) {
    let source = rewriter.source;
    let rule = rewriter.rules.get_bytes(&source.name(at)).filter(|rule| {
        rule.kind != Kind::Header && Word::of(rule.replacement.as_bytes()) == Word::Other
    });
    if let Some(rule) =
        rule.filter(|rule| !rule.replacement.is_empty() && !rule.replacement.contains("::"))
    {
        rewriter.replace(at, &*rule.replacement);
        rewriter.count(at, &rule.name);
    }
}

/// The bytes of the branch, if it is compiled only where the guard at `at` is defined.
fn library_branch(rewriter: &Rewriter<'_>, directive: &Span, at: usize) -> Option<Range<usize>> {
    let source = rewriter.source;
    rewriter
        .rules
        .get_bytes(source.bytes(at))
        .filter(|rule| rule.kind == Kind::Guard)?;
    let is_required = !source.bytes(directive.start).ends_with(b"ndef")
        && !directive
            .clone()
            .any(|at| b"!|".contains(&source.punct(at)));
    source
        .conditionals
        .branch_after(source.offset(at))
        .filter(|_| is_required)
}

/// Portable code may have a branch for SYCL already. The migrated program goes on taking CUDA's.
fn hide_sycl_branch(rewriter: &mut Rewriter<'_>, name: usize) {
    const NOT_MIGRATED: &str = " && !defined(GS_DEVICE_COMPILER))";
    let source = rewriter.source;
    let start = name - 1 - usize::from(source.punct(name - 1) == b'(');
    match source.bytes(start) {
        word @ (b"ifdef" | b"ifndef") => {
            rewriter.replace(start, "if");
            let opening = if word == b"ifdef" {
                "(defined("
            } else {
                "!(defined("
            };
            rewriter.wrap(name..name + 1, opening, &format!("){NOT_MIGRATED}"));
        }
        b"defined" => {
            let end = source.after(start + 1);
            if !source.spell(end..end + 6).contains("GS_DEVICE_COMPILER") {
                rewriter.wrap(start..end, "(", NOT_MIGRATED);
            }
        }
        _ => {}
    }
}
