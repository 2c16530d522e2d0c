//! The rows of the rule tables, applied by token in every `#if` branch and macro body.

mod conditions;
mod headers;
mod names;
mod namespaces;
mod pasting;

use crate::rewrite::Rewriter;

pub fn apply(rewriter: &mut Rewriter<'_>) {
    headers::rewrite(rewriter);
    names::rewrite(rewriter);
    conditions::rewrite(rewriter);
}
