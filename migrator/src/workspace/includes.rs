//! Follows `#include` lines, to index the sources and every header that they reach.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use graphshift_core::Kind;
use graphshift_core::paths::normalize;
use graphshift_cpp::{FileSummary, Include};
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::read::{guarded, read};
use super::search_path::{SearchPath, file_in};
use super::{Entry, FileKind, Project};

impl Project {
    pub(super) fn find_search_path(&mut self) {
        let root = &self.scope.root;
        // The CUDA toolkit's own headers are replaced, not migrated.
        let is_wanted = |folder: &&PathBuf| {
            folder.starts_with(root) || !folder.join("cuda_runtime_api.h").exists()
        };
        let own = self.scope.include_dirs.iter();
        let given = own.clone().chain(&self.scope.database.include_dirs);
        let named = self.survey.include_dirs.iter();
        let named = named.filter(|(_, folder)| is_wanted(&folder));
        self.search_path = SearchPath::new(given.filter(is_wanted), named.clone());
        let own = own.chain(named.map(|(_, folder)| folder));
        self.external_dirs = own
            .filter(|folder| !folder.starts_with(root))
            .cloned()
            .collect();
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
                let summary =
                    guarded(|| graphshift_cpp::summarize(&path, &bytes, self.rules())).ok()?;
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
        match guarded(|| graphshift_cpp::summarize(path, bytes, self.rules())) {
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
            graphshift_core::source_kind(&entry.path)
                .is_some_and(|kind| kind != graphshift_core::SourceKind::Header)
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
        self.resolve_as_named(from, include)
            .or_else(|| self.resolve_from_root(include))
    }

    /// Looks beside the including file, and in the folders that the user or a build file names.
    fn resolve_as_named(&self, from: &Path, include: &Include) -> Option<PathBuf> {
        if Path::new(&include.name).is_absolute() {
            return None;
        }
        let beside = from.parent().filter(|_| !include.angled);
        beside
            .and_then(|folder| file_in(folder, &include.name))
            .or_else(|| {
                let is_sought = !self.is_cuda_header(include);
                is_sought.then(|| self.search_path.find(from, &include.name))?
            })
    }

    /// Nobody asked for the root to be searched, so a script called `compare` there is not `<compare>`.
    fn resolve_from_root(&self, include: &Include) -> Option<PathBuf> {
        let is_sought = !is_standard(include) && Path::new(&include.name).is_relative();
        is_sought.then(|| file_in(self.root(), &include.name))?
    }

    fn is_cuda_header(&self, include: &Include) -> bool {
        let rule = self.rules().get(&include.name);
        rule.is_some_and(|rule| rule.kind == Kind::Header)
    }

    /// Each `#include` of each indexed file.
    fn all_includes(&self) -> impl Iterator<Item = (&Path, &Include)> {
        self.entries.iter().chain(&self.reached).flat_map(|entry| {
            let includes = self
                .index
                .get(&entry.path)
                .into_iter()
                .flat_map(|summary| &summary.includes);
            includes.map(|include| (&*entry.path, include))
        })
    }

    /// The folders that a build must search though nobody names them: the root, if an include starts
    /// from it, and for one that is found nowhere, the folder of the only file that fits.
    pub fn implied_dirs(&self) -> BTreeSet<PathBuf> {
        let mut by_name = FxHashMap::<_, Vec<_>>::default();
        for entry in self
            .entries
            .iter()
            .filter(|entry| entry.kind == FileKind::Source)
        {
            by_name
                .entry(entry.path.file_name())
                .or_default()
                .push(&entry.path);
        }
        let guess = |(from, include): (&Path, &Include)| {
            if self.resolve_from_root(include).is_some() {
                return self
                    .resolve_as_named(from, include)
                    .is_none()
                    .then(|| self.root().to_owned());
            }
            let name = Path::new(&include.name);
            let mut fitting = by_name
                .get(&name.file_name())?
                .iter()
                .filter(|path| path.ends_with(name));
            let file = fitting.next().filter(|_| fitting.next().is_none())?;
            let folder = file.ancestors().nth(name.components().count())?;
            let is_for_headers = folder.ends_with("include") || folder.ends_with("inc");
            let is_likely = !include.angled || (is_for_headers && !is_standard(include));
            let is_missing = !self.is_cuda_header(include) && self.resolve(from, include).is_none();
            (is_likely && is_missing && folder.starts_with(self.root())).then(|| folder.to_owned())
        };
        self.all_includes().filter_map(guess).collect()
    }

    /// The files outside the root that its sources include by a relative path, which no output can serve.
    pub fn left_behind(&self) -> BTreeSet<PathBuf> {
        let climbing = self.all_includes().filter(|(from, include)| {
            from.starts_with(self.root()) && !include.angled && include.name.contains("..")
        });
        let files = climbing.map(|(from, include)| normalize(&from.with_file_name(&include.name)));
        files
            .filter(|file| !file.starts_with(self.root()) && file.is_file())
            .collect()
    }
}

/// Whether this asks for a header of the C or C++ library, whose names projects also give their own files.
fn is_standard(include: &Include) -> bool {
    const C_HEADERS: &str = "assert complex ctype errno error features float limits locale malloc math memory \
        search signal stdint stdio stdlib string strings time unistd";
    include.angled
        && match include.name.strip_suffix(".h") {
            Some(stem) => C_HEADERS.split_whitespace().any(|name| name == stem),
            None => !include.name.contains(['.', '/']),
        }
}
