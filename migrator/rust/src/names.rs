//! Raw CUDA names: their rules, and the places where bindings differ from C.

use std::sync::LazyLock;

use graphshift_core::{Kind, Rule, RuleSet, Status};
use quote::quote;

use crate::bindings::{code, looks_like_cuda};
use crate::codes;
use crate::outline::{Name, Next, PathUse};
use crate::resolve::Meaning;
use crate::rewrite::Rewrite;

/// What the shim's `sys` is generated from.
const HEADERS: [&str; 2] = ["graphshift/runtime.h", "graphshift/driver.h"];
/// Names of the bindings that the shim has as they are.
const UNCHANGED: [&str; 8] = [
    "dim3",
    "uint3",
    "lib",
    "Lib",
    "result",
    "is_culib_present",
    "cuuint32_t",
    "cuuint64_t",
];
/// How bindgen names a struct's anonymous members.
const ANONYMOUS: &str = "__bindgen_ty_";

/// The calls that have had another signature, with its number of arguments.
static OTHER_FORMS: LazyLock<Vec<(&str, usize)>> = LazyLock::new(|| {
    let headers = [
        include_str!("../embedded/driver_other_forms.h"),
        include_str!("../embedded/runtime_other_forms.h"),
    ];
    let lines = headers.into_iter().flat_map(str::lines);
    let form = |line: &'static str| {
        let mut parts = line
            .strip_prefix("GS_OTHER_FORM(")?
            .strip_suffix(')')?
            .split(", ");
        Some((parts.nth(1)?, parts.next()?.parse().ok()?))
    };
    lines.filter_map(form).collect()
});

/// The rule for a name of the bindings, which spell a type by its tag as often as by its typedef.
pub fn rule_for<'r>(rules: &'r RuleSet, name: &str) -> Option<&'r Rule> {
    let name = name.split(ANONYMOUS).next()?;
    let typedef = || {
        ["_st", "_enum", "_union"]
            .iter()
            .find_map(|tag| rules.get(name.strip_suffix(tag)?))
    };
    let rule = rules
        .get(name)
        .or_else(typedef)
        .or_else(|| rules.lookup(name));
    rule.filter(|rule| rule.kind != Kind::Header)
}

/// Renames or reports a raw name, and returns its new name.
pub fn rename(file: &mut Rewrite, name: &Name, meaning: &Meaning) -> Option<String> {
    let text = &name.text;
    let Some(rule) = rule_for(file.rules, text) else {
        // A project may well have a `CUDA_PATH` of its own.
        let is_certain = (looks_like_cuda(text) && !text.starts_with("CUDA_"))
            || matches!(meaning, Meaning::External(_) | Meaning::Generated);
        if is_certain && !UNCHANGED.contains(&text.as_str()) {
            let message = format!("`{text}` is not in the rules");
            file.report(&codes::NO_BINDING, name.range.clone(), message, "");
        }
        return None;
    };
    let has_binding = HEADERS.contains(&&*rule.header) || rule.group.is_empty();
    if UNCHANGED.contains(&text.as_str()) {
        return None;
    } else if rule.status == Status::Unsupported {
        let message = format!("`{text}` has no SYCL migration");
        file.report(&codes::NO_BINDING, name.range.clone(), message, &rule.note);
    } else if !has_binding {
        let message = format!("`{text}` is migrated in C++ only");
        file.report(
            &codes::NO_BINDING,
            name.range.clone(),
            message,
            "call it from a `.cu` file",
        );
    } else if rule.status == Status::Caveat {
        let message = format!("`{text}` behaves differently on SYCL");
        file.report(&codes::CAVEAT, name.range.clone(), message, &rule.note);
    }
    if rule.replacement.is_empty() || !has_binding {
        return None;
    }
    let suffix = match text.find(ANONYMOUS) {
        Some(at) => text[at..].to_owned(),
        None => other_form(file, text, &rule.replacement).unwrap_or_default(),
    };
    let replacement = format!("{}{suffix}", rule.replacement);
    if suffix.starts_with(ANONYMOUS) && !is_declared(&replacement) {
        let message = format!(
            "the runtime's `{}` has no such unnamed member",
            rule.replacement
        );
        file.report(
            &codes::NO_BINDING,
            name.range.clone(),
            message,
            "set the record's fields directly",
        );
    }
    if file
        .migration
        .edits
        .iter()
        .rev()
        .take(64)
        .all(|edit| edit.range != name.range)
    {
        *file
            .migration
            .migrated
            .entry(rule.name.to_string())
            .or_default() += 1;
    }
    file.edit(name.range.clone(), &*replacement);
    Some(replacement)
}

fn is_declared(record: &str) -> bool {
    include_str!(concat!(env!("OUT_DIR"), "/sys.txt")).contains(&format!(" {record};"))
}

/// Rust has no overloads, so an older signature has its own name. The calls tell which is meant,
/// also for imports: a package sees one version of the bindings.
fn other_form(file: &Rewrite, name: &str, replacement: &str) -> Option<String> {
    OTHER_FORMS
        .iter()
        .find(|(known, _)| *known == replacement)?;
    let package = file.crates.package_of(file.place.file);
    let others = package
        .into_iter()
        .flat_map(|package| file.crates.sources_of(package));
    let outlines = others
        .filter(|(_, source)| source.mentions_cuda)
        .filter_map(|(_, source)| source.outline().ok());
    let mut paths = [file.place.outline]
        .into_iter()
        .chain(outlines)
        .flat_map(|outline| &outline.paths);
    let count = paths.find_map(|path| match path.next {
        Next::Call { count, .. } if path.last().text == name => count,
        _ => None,
    })?;
    OTHER_FORMS
        .contains(&(replacement, count))
        .then(|| format!("With{count}"))
}

/// Mends a use of a renamed name whose shape depends on the version of the bindings.
pub fn adapt_use(file: &mut Rewrite, path: &PathUse) {
    let Some(rule) = rule_for(file.rules, &path.last().text) else {
        return;
    };
    match &path.next {
        // Before CUDA 12 the record had no `kern` and no `ctx`.
        Next::Fields {
            names,
            end,
            trailing_comma,
            is_pattern,
        } if rule.replacement == "GS_KERNEL_NODE_PARAMS"
            && !names.iter().any(|name| name == "kern") =>
        {
            let rest = code(&if *is_pattern {
                quote!(..)
            } else {
                quote!(..Default::default())
            });
            let line = file
                .text(*end..file.bytes.len())
                .lines()
                .next()
                .unwrap_or_default();
            if *trailing_comma && (line.trim().is_empty() || line.trim().starts_with("//")) {
                let at = end + line.len();
                file.edit(at..at, file.new_line(*end) + &rest);
            } else {
                file.edit(
                    *end..*end,
                    format!("{} {rest}", if *trailing_comma { "" } else { "," }),
                );
            }
        }
        // Newer cudarc wraps some flags in a tuple struct.
        Next::FirstField(end) if rule.kind == Kind::Constant => {
            let range = path.range();
            file.edit(range.start..range.start, "(");
            file.edit(range.end..*end, " as u32)");
        }
        Next::Call { .. } if rule.kind == Kind::Type => {
            let message = format!(
                "`{}` is an enum in the runtime, and holds no number",
                rule.name
            );
            let help = "use one of its constants, or pass the number itself";
            file.report(&codes::NO_BINDING, path.last().range.clone(), message, help);
        }
        _ => {}
    }
}
