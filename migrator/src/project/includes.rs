//! Follows `#include` lines, to index the sources and every header that they reach.

use std::path::{Path, PathBuf};

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::outcome::{guarded, read};
use super::{Entry, FileKind, Project, front_ends};
use crate::engine::{self, FileSummary, Include, Kind};
use crate::paths::normalize;

impl Project {
    pub(super) fn find_search_path(&mut self) {
        let root = self.root().to_owned();
        let mut own = self.scope.include_dirs.clone();
        own.extend(front_ends::build_include_dirs(self));
        let mut seen = FxHashSet::default();
        // The CUDA toolkit's own headers are replaced, not migrated.
        let is_toolkit = |folder: &Path| {
            !folder.starts_with(&root) && folder.join("cuda_runtime_api.h").exists()
        };
        let folders = [&root]
            .into_iter()
            .chain(&own)
            .chain(&self.scope.database.include_dirs);
        self.search_path = folders
            .filter(|folder| seen.insert(*folder) && !is_toolkit(folder))
            .cloned()
            .collect();
        own.retain(|folder| !folder.starts_with(&root));
        self.external_dirs = own;
    }

    pub(super) fn index_sources(&mut self) {
        let listed = &self.scope.database.sources;
        if !listed.is_empty() {
            // The rest become sources again as the listed ones reach them.
            let unlisted = self
                .entries
                .iter_mut()
                .filter(|entry| !listed.contains(&entry.path));
            for entry in unlisted.filter(|entry| entry.kind == FileKind::Source) {
                entry.kind = FileKind::Other;
            }
        }
        let sources = self
            .entries
            .iter()
            .filter(|entry| entry.kind == FileKind::Source);
        let mut pending: Vec<PathBuf> = sources.map(|entry| entry.path.clone()).collect();
        let mut seen: FxHashSet<PathBuf> = pending.iter().cloned().collect();
        let mut reached = Vec::new();
        while !pending.is_empty() {
            let read = pending.into_par_iter().filter_map(|path| {
                let bytes = read(&path).ok()?;
                let summary = guarded(|| engine::summarize(&path, &bytes, self.rules())).ok()?;
                let mut included = self.resolve_all(&path, &summary);
                included.retain(|file| !seen.contains(file));
                Some((path, summary, included))
            });
            let read: Vec<_> = read.collect();
            pending = Vec::new();
            for (path, summary, included) in read {
                self.index.insert(path, summary);
                pending.extend(
                    included
                        .into_iter()
                        .filter(|file| seen.insert(file.clone())),
                );
            }
            for path in &pending {
                let entry = self.new_entry(path.clone(), FileKind::Source);
                match self.entries.binary_search_by(|entry| entry.path.cmp(path)) {
                    Ok(at) if self.entries[at].kind == FileKind::Other => self.entries[at] = entry,
                    Ok(_) => {}
                    Err(_) => reached.push(entry),
                }
            }
        }
        reached.sort_by(|a, b| a.path.cmp(&b.path));
        self.reached = reached;
    }

    /// Takes `bytes` as the contents of a source from now on. Returns whether that may change the
    /// migration of other files.
    pub fn reindex(&mut self, path: &Path, bytes: &[u8]) -> bool {
        match guarded(|| engine::summarize(path, bytes, self.rules())) {
            Ok(summary) if self.index.get(path) != Some(&summary) => {
                self.index.insert(path.to_owned(), summary);
                true
            }
            _ => false,
        }
    }

    /// The files that a source includes itself, in any `#if` branch.
    pub fn includes_of(&self, path: &Path) -> Vec<PathBuf> {
        self.index
            .get(path)
            .map(|summary| self.resolve_all(path, summary))
            .unwrap_or_default()
    }

    /// The sources that a build compiles: those of C, C++ and CUDA that no other includes.
    pub fn translation_units(&self) -> Vec<&Entry> {
        let sources = || {
            self.entries
                .iter()
                .chain(&self.reached)
                .filter(|entry| entry.kind == FileKind::Source)
        };
        let included: FxHashSet<_> = sources()
            .flat_map(|entry| self.includes_of(&entry.path))
            .collect();
        let units = sources().filter(|entry| {
            engine::source_kind(&entry.path).is_some_and(|kind| kind != engine::SourceKind::Header)
        });
        units
            .filter(|entry| !included.contains(&entry.path))
            .collect()
    }

    fn resolve_all(&self, path: &Path, summary: &FileSummary) -> Vec<PathBuf> {
        summary
            .includes
            .iter()
            .filter_map(|include| self.resolve(path, include))
            .collect()
    }

    fn resolve(&self, from: &Path, include: &Include) -> Option<PathBuf> {
        let beside = from.parent().filter(|_| !include.angled);
        let is_replaced = self
            .rules()
            .get(&include.name)
            .is_some_and(|rule| rule.kind == Kind::Header);
        let search_path = if is_replaced {
            &self.search_path[..1]
        } else {
            &self.search_path
        };
        let folders = beside
            .into_iter()
            .chain(search_path.iter().map(PathBuf::as_path));
        let mut candidates = folders.map(|folder| normalize(&folder.join(&include.name)));
        candidates
            .find(|file| file.is_file())
            .filter(|_| Path::new(&include.name).is_relative())
    }
}
