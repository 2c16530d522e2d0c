//! Which folders need no hand edit.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use graphshift_core::Severity;
use rustc_hash::FxHashSet;

use super::FileReport;
use super::features::titles_in;
use crate::workspace::{Entry, FileKind, Includers, Project};

/// A folder with all that lies below it.
#[derive(Debug, Default)]
pub struct Folder {
    /// As the user would write it.
    pub path: PathBuf,
    pub errors: usize,
    /// The files elsewhere that it includes, directly or not, and that have errors.
    pub blocking_headers: BTreeSet<PathBuf>,
    /// Those of its own errors and of the headers'.
    pub features: BTreeSet<String>,
}

impl Folder {
    pub fn is_ready(&self) -> bool {
        self.errors == 0 && self.blocking_headers.is_empty()
    }

    /// Each folder that holds code with CUDA or a file with an error, by path. `files` has the report
    /// of every entry and every reached file. A folder that was checked only in part is left out.
    pub fn all(project: &Project, files: &[(&Entry, &FileReport)]) -> Vec<Folder> {
        let includers = Includers::of(project);
        let is_code = |entry: &Entry| matches!(entry.kind, FileKind::Source | FileKind::Rust);
        let with_cuda = files.iter().filter(|(entry, report)| {
            report.count(Severity::Error) > 0 || (is_code(entry) && report.changed)
        });
        let with_cuda = includers.with(with_cuda.map(|(entry, _)| &*entry.path));
        let holders = with_cuda.into_iter().filter_map(Path::parent);
        let holders = FxHashSet::from_iter(holders.filter(|folder| project.covers(folder)));
        let builds = files.iter().filter(|(entry, _)| {
            matches!(
                entry.kind,
                FileKind::CMake | FileKind::OtherBuild | FileKind::CargoManifest
            )
        });
        let programs = builds.filter_map(|(entry, _)| entry.path.parent());
        let programs = FxHashSet::from_iter(programs.filter(|folder| project.covers(folder)));
        let mut folders: BTreeMap<&Path, Folder> = holders
            .union(&programs)
            .map(|&folder| (folder, Folder::at(project.shown(folder))))
            .collect();

        for (entry, report) in files {
            let errors = report.count(Severity::Error);
            if errors == 0 {
                continue;
            }
            let affected = includers.with([&*entry.path]);
            let around: FxHashSet<_> = affected.iter().flat_map(|it| it.ancestors()).collect();
            let titles = titles_in(report);
            for path in around {
                let Some(folder) = folders.get_mut(path) else {
                    continue;
                };
                folder.features.extend(titles.iter().cloned());
                if entry.path.starts_with(path) {
                    folder.errors += errors;
                } else {
                    folder.blocking_headers.insert(report.path.clone());
                }
            }
        }
        // A program that is ready stands for its `src` and `include`.
        let listed = holders.iter().map(|&folder| {
            let program = folder.ancestors().find(|it| programs.contains(it));
            program
                .filter(|it| folders[it].is_ready())
                .unwrap_or(folder)
        });
        let listed = FxHashSet::from_iter(listed);
        folders.retain(|path, _| listed.contains(path));
        folders.into_values().collect()
    }

    fn at(path: PathBuf) -> Folder {
        let is_current = path.as_os_str().is_empty();
        Folder {
            path: if is_current { ".".into() } else { path },
            ..Folder::default()
        }
    }
}
