//! Hands each kind of file to the module that migrates it.

use std::path::PathBuf;

use super::{Entry, FileKind, Project};
use crate::engine::{self, Code, FileMigration};
use crate::rust;

pub(super) fn migrate(project: &Project, entry: &Entry, bytes: &[u8]) -> FileMigration {
    match entry.kind {
        FileKind::Source => {
            engine::migrate_file(&entry.path, bytes, project.index(), project.rules())
        }
        FileKind::Rust => rust::migrate_file(&entry.path, bytes, &project.crates, project.rules()),
        FileKind::CargoManifest => {
            rust::migrate_manifest(&entry.path, bytes, &project.crates, project.rules())
        }
        _ => FileMigration::default(),
    }
}

impl Project {
    /// The files that the migrated tree needs beside its own and the runtime, relative to the root.
    pub fn generated(&self) -> Vec<(PathBuf, Vec<u8>)> {
        Vec::new()
    }
}

/// The include folders that the project's build files name.
pub(super) fn build_include_dirs(_project: &Project) -> Vec<PathBuf> {
    Vec::new()
}

/// Every diagnostic code of the tool.
pub fn all_codes() -> impl Iterator<Item = &'static Code> {
    [engine::codes::ALL, super::codes::ALL, rust::codes::ALL]
        .into_iter()
        .flatten()
        .copied()
}
