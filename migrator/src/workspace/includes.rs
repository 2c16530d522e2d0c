//! Follows `#include` lines, to index the sources and every header that they reach.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use graphshift_core::paths::normalize;
use graphshift_core::{Kind, other_name, to_text};
use graphshift_cpp::{FileSummary, Include};
use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::read::guarded;
use super::search_path::SearchPath;
use super::{Entry, FileKind, Project, codes};

impl Project {
    pub(super) fn find_search_path(&mut self) {
        let root = &self.scope.root;
        let given = self.scope.include_dirs.iter();
        // A header is compiled with the folders of whichever source includes it.
        let database = self
            .scope
            .database
            .include_dirs
            .iter()
            .map(|folder| (PathBuf::from("/"), folder.clone()));
        let pooled: Vec<_> = database
            .filter(|(_, folder)| self.is_searched(folder))
            .collect();
        let named = self
            .survey
            .include_dirs
            .iter()
            .filter(|(_, folder)| self.is_searched(folder));
        let search_path = SearchPath::new(
            given.clone().filter(|folder| self.is_searched(folder)),
            pooled.iter().chain(named.clone()),
        );
        let own = given.chain(named.map(|(_, folder)| folder));
        self.external_dirs = own
            .filter(|folder| !folder.starts_with(root))
            .cloned()
            .collect();
        self.search_path = search_path;
        let is_searched: FxHashSet<_> = self.search_path.folders.iter().collect();
        for folders in self.scope.database.sources.values_mut() {
            folders.retain(|folder| is_searched.contains(folder));
        }
    }

    /// The CUDA toolkit's own headers are replaced, not migrated.
    fn is_searched(&self, folder: &Path) -> bool {
        folder.starts_with(&self.scope.root) || !folder.join("cuda_runtime_api.h").exists()
    }

    /// Returns those that cannot be read.
    pub(super) fn index_sources(&mut self) -> Vec<PathBuf> {
        let listed = &self.scope.database.sources;
        if !listed.is_empty() {
            // The rest become sources again as the listed ones reach them.
            let unlisted = self
                .entries
                .iter_mut()
                .filter(|entry| !listed.contains_key(&entry.path));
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
        let (mut reached, unread) = (Vec::new(), Mutex::new(Vec::new()));
        while !pending.is_empty() {
            let read = pending.into_par_iter().filter_map(|path| {
                let bytes = self.read_source(&path).inspect_err(|problem| {
                    if problem.code == &codes::UNREADABLE {
                        unread.lock().unwrap().push(path.clone());
                    }
                });
                let bytes = bytes.ok()?;
                let summary = match &self.reading {
                    Some(reading) => self.summarize(&path, &reading.as_indexed(&path, bytes)),
                    None => self.summarize(&path, &bytes),
                }?;
                let found = self.resolve_all(&path, &summary);
                Some((path, summary, found))
            });
            let read: Vec<_> = read.collect();
            pending = Vec::new();
            for (path, summary, found) in read {
                for file in found.iter().flatten() {
                    if !seen.contains(file) {
                        seen.insert(file.clone());
                        pending.push(file.clone());
                    }
                }
                self.index.insert_resolved(path, summary, certain(found));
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
        unread.into_inner().unwrap()
    }

    /// A CUDA source is indexed as if it included the headers that its build gives with `-include`.
    fn summarize(&self, path: &Path, bytes: &[u8]) -> Option<FileSummary> {
        let is_cuda = other_name(&path.to_string_lossy()).is_some();
        let lists = [&self.survey.pre_includes, &self.scope.database.pre_includes];
        let places = path.ancestors().filter(|_| is_cuda);
        let names = places
            .flat_map(|place| lists.map(|list| list.get(place)))
            .flatten()
            .flatten();
        let lines: String = names
            .map(|name| format!("\n#include \"{name}\"\n"))
            .collect();
        let whole = (!lines.is_empty()).then(|| to_text(bytes).into_owned() + &lines);
        let bytes = whole.as_ref().map_or(bytes, String::as_bytes);
        guarded(|| graphshift_cpp::summarize(path, bytes, self.rules())).ok()
    }

    /// Takes `bytes` as the contents of a source from now on. Returns whether that may change the
    /// migration of other files.
    pub fn reindex(&mut self, path: &Path, bytes: &[u8]) -> bool {
        let Some(summary) = self.summarize(path, bytes) else {
            return false;
        };
        let found = certain(self.resolve_all(path, &summary));
        let known = || self.index.includes(path).map(|(_, file)| file);
        let is_changed = self.index.get(path) != Some(&summary)
            || !known().eq(found.iter().map(Option::as_deref));
        if is_changed {
            self.index.insert_resolved(path.to_owned(), summary, found);
        }
        is_changed
    }

    /// The files that a source includes itself, in any `#if` branch.
    pub fn includes_of(&self, path: &Path) -> Vec<PathBuf> {
        self.index
            .includes(path)
            .filter_map(|(_, file)| Some(file?.to_owned()))
            .collect()
    }

    /// As [`Project::includes_of`], with every file that an uncertain include may mean.
    pub fn possible_includes(&self, path: &Path) -> Vec<PathBuf> {
        let possible = |(include, found): (&Include, Option<&Path>)| {
            let files = match found {
                Some(file) => vec![file.to_owned()],
                None => self.resolve(path, include, self.own_dirs(path)),
            };
            match files.is_empty() && !include.is_standard() && !self.is_cuda_header(include) {
                true => self.index.candidates(include).map(Path::to_owned).collect(),
                false => files,
            }
        };
        self.index.includes(path).flat_map(possible).collect()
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

    /// For each include, the files that it may find.
    fn resolve_all(&self, path: &Path, summary: &FileSummary) -> Vec<Vec<PathBuf>> {
        let (includes, own) = (summary.includes.iter(), self.own_dirs(path));
        includes.map(|it| self.resolve(path, it, own)).collect()
    }

    /// Those that a compile database gives the source.
    fn own_dirs(&self, source: &Path) -> &[PathBuf] {
        let own = self.scope.database.sources.get(source);
        own.map_or(&[], Vec::as_slice)
    }

    /// The files that an include may find, in a compilation with the folders `own`.
    pub(super) fn resolve(&self, from: &Path, include: &Include, own: &[PathBuf]) -> Vec<PathBuf> {
        let resolve = |include: &Include| match self.resolve_as_named(from, include, own) {
            none if none.is_empty() => Vec::from_iter(self.resolve_from_root(include)),
            found => found,
        };
        match (resolve(include), include.by_other_name()) {
            (none, Some(other)) if none.is_empty() => resolve(&other),
            (found, _) => found,
        }
    }

    /// Looks beside the including file, and in the folders that the user or a build file names. Those
    /// may hold CUDA's own headers, which are replaced and not migrated.
    fn resolve_as_named(&self, from: &Path, include: &Include, own: &[PathBuf]) -> Vec<PathBuf> {
        match Path::new(&include.name).is_absolute() {
            true => Vec::new(),
            false if self.is_cuda_header(include) => {
                SearchPath::default().find(from, include, &[], Path::is_file)
            }
            false => self.search_path.find(from, include, own, Path::is_file),
        }
    }

    /// Nobody asked for the root to be searched, so a script called `compare` there is not `<compare>`.
    fn resolve_from_root(&self, include: &Include) -> Option<PathBuf> {
        let is_sought = !include.is_standard() && Path::new(&include.name).is_relative();
        is_sought
            .then(|| normalize(&self.root().join(&include.name)))
            .filter(|file| file.is_file())
    }

    pub(super) fn is_cuda_header(&self, include: &Include) -> bool {
        let rule = self.rules().get(&include.name);
        rule.is_some_and(|rule| rule.kind == Kind::Header && rule.group != "samples")
    }

    /// Each `#include` of each indexed file, with the file that it finds.
    fn all_includes(&self) -> impl Iterator<Item = (&Path, &Include, Option<&Path>)> {
        let files = self.entries.iter().chain(&self.reached);
        files.flat_map(|entry| {
            self.index
                .includes(&entry.path)
                .map(|(include, found)| (&*entry.path, include, found))
        })
    }

    /// Those with an include that finds no file, and is neither the standard's nor CUDA's.
    pub(super) fn files_with_missing_header(&self) -> impl Iterator<Item = &Path> {
        let missing = self.all_includes().filter(|(_, include, found)| {
            found.is_none() && !include.is_standard() && !self.is_cuda_header(include)
        });
        missing.map(|(from, ..)| from)
    }

    /// The folders that a build must search though nobody names them: the root, if an include starts
    /// from it, and for one that is found nowhere, the folder of the only file that fits.
    pub fn implied_dirs(&self) -> BTreeSet<PathBuf> {
        let guess = |(from, include, found): (&Path, &Include, Option<&Path>)| {
            let name = Path::new(&include.name);
            if let Some(found) = found {
                let is_from_root = found == normalize(&self.root().join(name))
                    && self
                        .resolve_as_named(from, include, self.own_dirs(from))
                        .is_empty();
                return is_from_root.then(|| self.root().to_owned());
            }
            let mut fitting = self
                .index
                .candidates(include)
                .filter(|path| path.ends_with(name));
            let file = fitting.next().filter(|_| fitting.next().is_none())?;
            let folder = file.ancestors().nth(name.components().count())?;
            let is_for_headers = folder.ends_with("include") || folder.ends_with("inc");
            let is_likely = !include.angled || (is_for_headers && !include.is_standard());
            (is_likely && !self.is_cuda_header(include) && folder.starts_with(self.root()))
                .then(|| folder.to_owned())
        };
        self.all_includes().filter_map(guess).collect()
    }

    /// The files outside the root that its sources include by a relative path, which no output can serve.
    pub fn left_behind(&self) -> BTreeSet<PathBuf> {
        let climbing = self.all_includes().filter(|(from, include, _)| {
            from.starts_with(self.root()) && !include.angled && include.name.contains("..")
        });
        let beside = climbing.filter_map(|(from, include, found)| {
            found.filter(|file| *file == normalize(&from.with_file_name(&include.name)))
        });
        beside
            .filter(|file| !file.starts_with(self.root()))
            .map(Path::to_owned)
            .collect()
    }
}

/// Of several files that an include may find, the index takes the nearest and the effects of all.
fn certain(found: Vec<Vec<PathBuf>>) -> Vec<Option<PathBuf>> {
    found
        .into_iter()
        .map(|mut files| files.pop().filter(|_| files.is_empty()))
        .collect()
}
