//! The summaries of a project's files.

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashMap;

use super::project::Project;
use super::summary::{File, FileSummary, Include};

/// The summaries of a project. Paths are all absolute, or all relative to one folder.
#[derive(Debug, Default)]
pub struct Index {
    files: FxHashMap<PathBuf, Arc<File>>,
    project: OnceLock<Project>,
    is_for_nvcc: bool,
}

impl Index {
    /// For sources that a stand-in for nvcc compiles. That includes the device header by itself, and
    /// takes `.cu` files, so they keep their names. Their lines keep their numbers too.
    pub fn for_nvcc() -> Index {
        Index {
            is_for_nvcc: true,
            ..Index::default()
        }
    }

    pub fn is_for_nvcc(&self) -> bool {
        self.is_for_nvcc
    }

    /// Adds or replaces a file whose search path is unknown.
    pub fn insert(&mut self, path: PathBuf, summary: FileSummary) {
        let found = vec![None; summary.includes.len()];
        self.insert_resolved(path, summary, found);
    }

    /// Adds or replaces a file. `found` has what the search path gives for each of its includes.
    pub fn insert_resolved(
        &mut self,
        path: PathBuf,
        summary: FileSummary,
        found: Vec<Option<PathBuf>>,
    ) {
        self.project.take();
        self.files.insert(
            path.clone(),
            Arc::new(File {
                path,
                summary,
                found,
            }),
        );
    }

    pub fn remove(&mut self, path: &Path) {
        self.project.take();
        self.files.remove(path);
    }

    pub fn get(&self, path: &Path) -> Option<&FileSummary> {
        self.files.get(path).map(|file| &file.summary)
    }

    /// Each `#include` of a file, with what the search path gave for it.
    pub fn includes(
        &self,
        path: &Path,
    ) -> impl Iterator<Item = (&Include, Option<&Path>)> + use<'_> {
        self.files
            .get(path)
            .into_iter()
            .flat_map(|file| file.includes())
    }

    /// The files that an `#include` may mean, by its name alone.
    pub fn candidates(&self, include: &Include) -> impl Iterator<Item = &Path> + use<'_> {
        let project = self.project();
        let candidates = project.graph.candidates(&include.name).iter();
        candidates.map(|&file| &*project.files[file as usize].path)
    }

    pub(super) fn project(&self) -> &Project {
        self.project
            .get_or_init(|| Project::new(self.files.values().cloned().collect(), self.is_for_nvcc))
    }
}

impl FromIterator<(PathBuf, FileSummary)> for Index {
    fn from_iter<I: IntoIterator<Item = (PathBuf, FileSummary)>>(files: I) -> Self {
        let mut index = Index::default();
        for (path, summary) in files {
            index.insert(path, summary);
        }
        index
    }
}
