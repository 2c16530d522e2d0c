//! Headers with CUDA's names. Migrated code includes none of them. They serve a build's probes, and
//! the host code that it generates.

use std::fmt::Write;

use graphshift_core::{Kind, RuleSet, Status};

use crate::driver::facts::FACTS;

const NAMES: &str = "graphshift/cuda_names.h";
/// Builds read these from the text of a header, so they stand there as numbers.
const VERSIONS: [(&str, &str); 2] = [
    ("cuda.h", "CUDA_VERSION"),
    ("cuda_runtime_api.h", "CUDART_VERSION"),
];

/// Each with its path below the include folder.
pub(super) fn all(rules: &RuleSet) -> Vec<(String, String)> {
    let number = FACTS.word("toolkit.release-number");
    let mut headers = Vec::new();
    let mut names =
        String::from("/* CUDA's names, for host code that was not migrated. */\n#pragma once\n");
    for rule in rules.iter().filter(|rule| !rule.replacement.is_empty()) {
        let (name, replacement) = (&*rule.name, &*rule.replacement);
        if name.contains(['*', ':']) || name == replacement {
            continue;
        } else if rule.kind == Kind::Header {
            let mut text = format!("#include <{replacement}>\n#include <{NAMES}>\n");
            for (_, version) in VERSIONS.iter().filter(|(header, _)| *header == name) {
                let _ = writeln!(text, "#define {version} {number}");
            }
            headers.push((name.to_owned(), text));
        } else if name
            .get(..2)
            .is_some_and(|start| start.eq_ignore_ascii_case("cu"))
            && matches!(rule.kind, Kind::Function | Kind::Type | Kind::Constant)
            && rule.status != Status::Unsupported
        {
            let is_version = VERSIONS.iter().any(|(_, version)| *version == name);
            let value = if is_version { number } else { replacement };
            let _ = writeln!(names, "#define {name} {value}");
        }
    }
    headers.push((NAMES.to_owned(), names));
    headers
}
