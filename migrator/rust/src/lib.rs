//! The migration of Rust hosts: sources that call raw CUDA bindings, build scripts and manifests.
//!
//! It does no I/O, and works from the rules for C and C++. The caller puts every `.rs` file
//! and `Cargo.toml` into a [`Crates`], and then migrates each.

mod bindings;
mod build_script;
mod cargo_manifest;
pub mod codes;
mod crates;
mod imports;
mod kernels;
mod linking;
mod names;
mod outline;
mod package;
mod passes;
mod path_uses;
mod resolve;
mod rewrite;
mod scan;
mod usage;

use std::path::Path;

use graphshift_core::{Diagnostic, FileMigration, RuleSet};

pub use cargo_manifest::migrate_manifest;
pub use crates::Crates;
pub use names::rule_for;

/// Migrates one `.rs` file. `bytes` take the place of what `crates` holds for it.
pub fn migrate_file(path: &Path, bytes: &[u8], crates: &Crates, rules: &RuleSet) -> FileMigration {
    let fresh;
    let source = match crates.source(path) {
        Some(known) if known.bytes == bytes => known,
        _ => {
            fresh = crates::Source::new(bytes.to_vec());
            &fresh
        }
    };
    let mut migration =
        match (source.mentions_cuda || crates.mentions_cuda()).then(|| source.outline()) {
            Some(Ok(_)) => {
                let mut rewrite = passes::run(path, source, crates, rules);
                rewrite.iter_mut().for_each(linking::link_runtime);
                rewrite.map(rewrite::Rewrite::finish).unwrap_or_default()
            }
            Some(Err(fault)) if source.mentions_cuda => {
                let message = format!("this file is not migrated: {}", fault.cause);
                FileMigration {
                    diagnostics: vec![Diagnostic::new(
                        &codes::MALFORMED,
                        fault.range.clone(),
                        message,
                    )],
                    ..FileMigration::default()
                }
            }
            _ => FileMigration::default(),
        };
    migration.output_path = path.to_owned();
    migration
}
