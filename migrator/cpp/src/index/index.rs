//! The summaries of a project's files.

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashMap;

use super::FileSummary;
use super::links::Links;

/// The summaries of a project. Paths are all absolute, or all relative to one folder.
#[derive(Debug, Default)]
pub struct Index {
    files: FxHashMap<PathBuf, Arc<FileSummary>>,
    links: OnceLock<Links>,
}

impl Index {
    /// Adds or replaces a file.
    pub fn insert(&mut self, path: PathBuf, summary: FileSummary) {
        self.links.take();
        self.files.insert(path, Arc::new(summary));
    }

    pub fn remove(&mut self, path: &Path) {
        self.links.take();
        self.files.remove(path);
    }

    pub fn get(&self, path: &Path) -> Option<&FileSummary> {
        self.files.get(path).map(|summary| &**summary)
    }

    pub(super) fn links(&self) -> &Links {
        let files = || {
            self.files
                .iter()
                .map(|(path, summary)| (path.clone(), summary.clone()))
        };
        self.links.get_or_init(|| Links::new(files().collect()))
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
