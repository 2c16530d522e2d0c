//! Hands each kind of file to the front end that migrates it.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use graphshift_builds::{cmake, makefile};
use graphshift_core::{Code, FileMigration, ProjectView, RuleSet, output_path};

use super::read::read;
use super::{Entry, FileKind, Project};

pub(super) fn migrate(project: &Project, entry: &Entry, bytes: &[u8]) -> FileMigration {
    match entry.kind {
        FileKind::Source => {
            let (index, rules) = (project.index(), project.rules());
            let others = |path: &Path| project.text_of_source(path);
            graphshift_cpp::migrate_among(&entry.path, bytes, index, rules, &others)
        }
        _ if project.index().is_for_nvcc() => FileMigration::default(),
        FileKind::Rust => {
            graphshift_rust::migrate_file(&entry.path, bytes, &project.crates, project.rules())
        }
        FileKind::CargoManifest => {
            graphshift_rust::migrate_manifest(&entry.path, bytes, &project.crates, project.rules())
        }
        FileKind::CMake => cmake::migrate_file(&entry.path, bytes, &project.survey.cmake, project),
        FileKind::OtherBuild => makefile::check_file(&entry.path, bytes),
        _ => FileMigration::default(),
    }
}

impl Project {
    /// A migration in place may have renamed it by now.
    fn text_of_source(&self, path: &Path) -> Option<Vec<u8>> {
        let is_source = |entry: &Entry| entry.kind == FileKind::Source;
        (self
            .entry(path)
            .map_or(self.neighbours.contains(path), is_source))
        .then_some(())?;
        self.read_source(path)
            .or_else(|_| read(&output_path(path)))
            .ok()
    }

    /// The files that the migrated tree needs beside its own and the runtime, relative to the root.
    pub fn generated(&self) -> Vec<(PathBuf, Vec<u8>)> {
        Vec::from_iter(cmake::generate(self).map(|text| ("CMakeLists.txt".into(), text)))
    }
}

impl ProjectView for Project {
    fn root(&self) -> &Path {
        Project::root(self)
    }

    fn rules(&self) -> &RuleSet {
        Project::rules(self)
    }

    fn entries(&self) -> &[Entry] {
        Project::entries(self)
    }

    fn entry(&self, path: &Path) -> Option<&Entry> {
        Project::entry(self, path)
    }

    fn translation_units(&self) -> Vec<&Entry> {
        Project::translation_units(self)
    }

    fn include_dirs(&self) -> &[PathBuf] {
        Project::include_dirs(self)
    }

    fn named_dirs(&self) -> &[(PathBuf, PathBuf)] {
        &self.survey.include_dirs
    }

    fn implied_dirs(&self) -> BTreeSet<PathBuf> {
        Project::implied_dirs(self)
    }

    fn architectures(&self) -> &BTreeSet<u32> {
        &self.survey.architectures
    }

    fn carries(&self, path: &Path) -> bool {
        Project::carries(self, path)
    }

    fn place(&self, path: &Path) -> PathBuf {
        Project::place(self, path)
    }

    fn shown(&self, path: &Path) -> PathBuf {
        Project::shown(self, path)
    }

    fn exists(&self, path: &Path) -> bool {
        path.exists()
    }

    fn is_file(&self, path: &Path) -> bool {
        path.is_file()
    }

    fn contents(&self, path: &Path) -> Option<Vec<u8>> {
        read(path).ok()
    }
}

/// Every diagnostic code of the tool.
pub fn all_codes() -> impl Iterator<Item = &'static Code> {
    [
        graphshift_cpp::codes::ALL,
        super::codes::ALL,
        cmake::codes::ALL,
        graphshift_rust::codes::ALL,
    ]
    .into_iter()
    .flatten()
    .copied()
}
