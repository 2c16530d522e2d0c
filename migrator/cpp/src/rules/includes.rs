//! `#include` lines.
//!
//! CUDA's headers become the runtime's, an included `.cu` file gets its new name, and what nvcc
//! included by itself is included at the top.

use std::collections::BTreeSet;
use std::path::Path;

use super::Rewriter;
use crate::index::Context;
use crate::lex::TokenKind;
use crate::{Include, codes};
use graphshift_core::{
    Diagnostic, Kind, Rule, RuleSet, SourceKind, Status, output_path, source_kind,
};

const DEVICE_HEADER: &str = "graphshift/device.hpp";
/// Declares the macros that host compilers need too.
pub const COMMON_HEADER: &str = "graphshift/vector_types.h";
/// What the device header includes.
const IMPLIED: [&str; 4] = [
    DEVICE_HEADER,
    COMMON_HEADER,
    "graphshift/runtime.h",
    "graphshift/kernel.hpp",
];

pub(super) fn rewrite(rewriter: &mut Rewriter<'_>) {
    let source = rewriter.source;
    let tokens = source.directives.iter().cloned().flatten();
    for at in tokens.filter(|&at| source.token(at).kind == TokenKind::HeaderName) {
        let written = source.string(at);
        let include = Include {
            name: written[1..written.len() - 1].to_owned(),
            angled: written.starts_with('<'),
        };
        if source_kind(Path::new(&include.name)) == Some(SourceKind::Cuda) {
            let renamed = output_path(Path::new(&include.name));
            rewriter.replace(
                at,
                written.replace(&include.name, &renamed.to_string_lossy()),
            );
        } else if let Some(rule) = rule_for(&include, rewriter.context, rewriter.rules) {
            apply(rewriter, at, &include, rule);
        }
    }
}

fn rule_for<'r>(include: &Include, context: &Context<'_>, rules: &'r RuleSet) -> Option<&'r Rule> {
    let exact = rules
        .get(&include.name)
        .filter(|rule| rule.kind == Kind::Header);
    let rule = exact.or_else(|| rules.family(include.name.as_bytes(), true))?;
    // A quoted name that only starts like CUDA's is more likely a header that was not given.
    let is_own = context.is_own_header(include, rule.replacement.is_empty())
        || (exact.is_none() && !include.angled && !rule.name.contains('/'));
    (!is_own).then_some(rule)
}

fn apply(rewriter: &mut Rewriter<'_>, at: usize, include: &Include, rule: &Rule) {
    if !rule.replacement.is_empty() {
        rewriter.replace(at, format!("<{}>", rule.replacement));
        rewriter.count(at, &include.name);
    }
    let (code, verdict) = match rule.status {
        Status::Supported => return,
        Status::Caveat => (&codes::CAVEAT, "is migrated with a difference"),
        Status::Unsupported => (&codes::HEADER, "has no SYCL migration"),
    };
    let message = format!("the header `{}` {verdict}", include.name);
    let diagnostic = Diagnostic::new(code, rewriter.bytes(at..at + 1), message);
    rewriter.push(diagnostic.with_help(&*rule.note).with_name(&include.name));
}

/// Which files must include a header that they use, unless they do already.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Need {
    Always,
    /// Any file, where the device language is on.
    OnDevice,
    /// A `.cu` file, to which one of CUDA's headers may have brought the name.
    InDeviceUnit,
    /// A file that plain C++ includes, and which so may lack the device header.
    InHostUnit,
}

/// The lines to put at the top of the file, given the headers that its new names come from.
pub(super) fn missing(
    needed: &BTreeSet<(String, Need)>,
    context: &Context<'_>,
    rules: &RuleSet,
) -> String {
    let is_device_unit = context.is_device_unit();
    let brings = |include: &Include, header: &str| {
        let rule = rules
            .lookup(&include.name)
            .filter(|rule| rule.kind == Kind::Header);
        let name = rule.map_or(&*include.name, |rule| &rule.replacement);
        name == header || (header == COMMON_HEADER && IMPLIED.contains(&name))
    };
    let mut lines: Vec<_> = is_device_unit
        .then(|| format!("#include <{DEVICE_HEADER}>\n"))
        .into_iter()
        .collect();
    for (header, need) in needed {
        let is_wanted = match need {
            _ if is_device_unit => !IMPLIED.contains(&header.as_str()),
            Need::Always => true,
            Need::OnDevice => !context
                .all_includes()
                .any(|include| brings(include, header)),
            Need::InDeviceUnit => false,
            Need::InHostUnit => context.is_in_host_unit(),
        };
        if is_wanted && !context.includes().any(|include| brings(include, header)) {
            let is_shared =
                *need == Need::OnDevice && context.is_in_host_unit() && context.was_for_nvcc();
            let line = format!("#include <{header}>\n");
            lines.push(if is_shared {
                format!("#ifdef GS_DEVICE_COMPILER\n{line}#endif\n")
            } else {
                line
            });
        }
    }
    lines.dedup();
    lines.concat()
}
