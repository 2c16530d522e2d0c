//! The files that are generated but stored, so that building needs neither libclang nor this crate.

mod headers;
mod layouts;
mod raw_layer;

use std::fs;
use std::path::Path;

use anyhow::Result;
use graphshift_core::RuleSet;

const NOTICE: &str = "// Generated from the C headers by `cargo xtask`.\n\n";

pub fn repository() -> &'static Path {
    let this_crate = Path::new(env!("CARGO_MANIFEST_DIR"));
    this_crate.parent().expect("a crate in the repository")
}

/// The path and the right text of each generated file that has another.
pub fn stale_files() -> Result<Vec<(String, String)>> {
    let (rules, runtime) = (RuleSet::builtin(), repository().join("runtime-shim"));
    let (public, internal) = (headers::public(&runtime)?, headers::internal(&runtime)?);
    let rust = |path: String, code: String| {
        (
            format!("runtime-shim/src/{path}.rs"),
            format!("{NOTICE}{code}"),
        )
    };
    let raw_layer = raw_layer::modules(&public, &rules)?.into_iter();
    let mut files: Vec<_> = raw_layer
        .map(|(name, code)| rust(format!("sys/generated/{name}"), code))
        .collect();
    files.push(rust(
        "layout/measured".into(),
        layouts::module(&public, &internal)?,
    ));
    files.push((
        "docs/reference.md".into(),
        graphshift_cpp::reference::markdown(&rules),
    ));
    files.retain(|(path, text)| {
        !fs::read(repository().join(path)).is_ok_and(|stored| stored == text.as_bytes())
    });
    Ok(files)
}
