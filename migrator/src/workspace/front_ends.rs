//! Hands each kind of file to the module that migrates it.

use std::path::PathBuf;

use graphshift_core::{Code, FileMigration};

use super::{Entry, FileKind, Project};
use crate::{cmake, rust};

pub(super) fn migrate(project: &Project, entry: &Entry, bytes: &[u8]) -> FileMigration {
    match entry.kind {
        FileKind::Source => {
            graphshift_cpp::migrate_file(&entry.path, bytes, project.index(), project.rules())
        }
        FileKind::Rust => rust::migrate_file(&entry.path, bytes, &project.crates, project.rules()),
        FileKind::CargoManifest => {
            rust::migrate_manifest(&entry.path, bytes, &project.crates, project.rules())
        }
        FileKind::CMake => cmake::migrate_file(project, &entry.path, bytes),
        FileKind::OtherBuild => cmake::makefile::check(bytes),
        _ => FileMigration::default(),
    }
}

impl Project {
    /// The files that the migrated tree needs beside its own and the runtime, relative to the root.
    pub fn generated(&self) -> Vec<(PathBuf, Vec<u8>)> {
        Vec::from_iter(cmake::generate(self).map(|text| ("CMakeLists.txt".into(), text)))
    }
}

/// Every diagnostic code of the tool.
pub fn all_codes() -> impl Iterator<Item = &'static Code> {
    [
        graphshift_cpp::codes::ALL,
        super::codes::ALL,
        cmake::codes::ALL,
        rust::codes::ALL,
    ]
    .into_iter()
    .flatten()
    .copied()
}
