//! A project's files, and the place of each in the output.

use std::path::{Path, PathBuf};

use graphshift_builds::arguments;
use graphshift_core::paths::{common_ancestor, relative_to};
use graphshift_core::{Diagnostic, Entry, FileKind, RuleSet};
use graphshift_cpp::Index;
use rustc_hash::FxHashSet;

use super::ignored::Ignored;
use super::read::read;
use super::reading::Reading;
use super::reserved::EXTERNAL_FOLDER;
use super::search_path::SearchPath;
use super::selection::Scope;
use super::survey::Survey;

pub struct Project {
    pub(super) scope: Scope,
    pub(super) current_dir: PathBuf,
    /// Whether the user wrote relative paths, and so expects to read them.
    pub(super) shows_relative: bool,
    pub(super) entries: Vec<Entry>,
    pub(super) reached: Vec<Entry>,
    /// The sources that are indexed only as context, and are migrated in their own turn.
    pub(super) neighbours: FxHashSet<PathBuf>,
    pub(super) ignored: Ignored,
    pub(super) search_path: SearchPath,
    pub(super) survey: Survey,
    /// The include folders outside the root whose headers go along into the output.
    pub(super) external_dirs: Vec<PathBuf>,
    pub(super) index: Index,
    pub(super) crates: graphshift_rust::Crates,
    pub(super) reading: Option<Reading>,
}

impl Project {
    /// The folder that outputs are relative to.
    pub fn root(&self) -> &Path {
        &self.scope.root
    }

    /// What lies at or below the paths that the user gave, sorted by path.
    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    /// The other files that those include, sorted by path.
    pub fn reached(&self) -> &[Entry] {
        &self.reached
    }

    /// What a tree that builds is made of: the entries, and the headers that go along.
    pub fn tree(&self) -> Vec<&Entry> {
        let carried = self
            .reached
            .iter()
            .filter(|entry| self.carries(&entry.path));
        self.entries.iter().chain(carried).collect()
    }

    /// Whether the output has a place for this file.
    pub fn carries(&self, path: &Path) -> bool {
        path.starts_with(self.root())
            || self
                .external_dirs
                .iter()
                .any(|folder| path.starts_with(folder))
    }

    /// Whether the user gave the root itself, and not just some of what it holds.
    pub fn is_whole(&self) -> bool {
        self.scope.paths.contains(&self.scope.root)
    }

    /// Whether the user gave this folder, or one around it.
    pub fn covers(&self, folder: &Path) -> bool {
        self.scope.paths.iter().any(|path| folder.starts_with(path))
    }

    /// The entry or reached file at an absolute path.
    pub fn entry(&self, path: &Path) -> Option<&Entry> {
        [&self.entries, &self.reached]
            .into_iter()
            .find_map(|entries| {
                let at = entries.binary_search_by(|entry| entry.path.as_path().cmp(path));
                Some(&entries[at.ok()?])
            })
    }

    /// What became of the files that git ignores, in a project of [`Project::open_for_build`].
    pub fn ignored(&self) -> &Ignored {
        &self.ignored
    }

    pub fn rules(&self) -> &RuleSet {
        &self.scope.config.rules
    }

    /// What the build files say.
    pub fn survey(&self) -> &Survey {
        &self.survey
    }

    pub fn index(&self) -> &Index {
        &self.index
    }

    /// The folders of `-I` and of the configuration.
    pub fn include_dirs(&self) -> &[PathBuf] {
        &self.scope.include_dirs
    }

    /// The include folders that the user or a build file names, in order.
    pub fn search_path(&self) -> &[PathBuf] {
        &self.search_path.folders
    }

    /// Whether the include and exclude patterns want this file migrated.
    pub fn selects(&self, path: &Path) -> bool {
        self.scope.selects(path)
    }

    /// `NAME[=VALUE]` of a `-D` flag, with a name that is CUDA's replaced.
    pub fn migrate_definition(&self, definition: &str) -> String {
        arguments::migrate_definition(definition, self.rules())
    }

    /// An absolute path as the user would write it.
    pub fn shown(&self, path: &Path) -> PathBuf {
        if self.shows_relative || path.starts_with(&self.current_dir) {
            relative_to(path, &self.current_dir)
        } else {
            path.to_owned()
        }
    }

    /// Where an absolute path lies in the output, before any renaming.
    pub fn place(&self, path: &Path) -> PathBuf {
        match path.strip_prefix(self.root()) {
            Ok(below) => below.to_owned(),
            Err(_) => {
                let shared = common_ancestor(path, self.root());
                Path::new(EXTERNAL_FOLDER).join(relative_to(path, &shared))
            }
        }
    }

    /// An entry for a file that need not exist, such as an editor's new buffer.
    pub fn new_entry(&self, path: PathBuf, kind: FileKind) -> Entry {
        let is_file = !matches!(kind, FileKind::Link | FileKind::Folder | FileKind::Special);
        let kind = if is_file && (!self.selects(&path) || self.is_migrated_once_filled(&path)) {
            FileKind::Other
        } else {
            kind
        };
        Entry {
            output: self.renamed(&path, kind),
            path,
            kind,
            problem: None,
        }
    }

    /// Whether this is a template of device code, whose result the stand-in for nvcc will migrate.
    fn is_migrated_once_filled(&self, path: &Path) -> bool {
        let name = path.to_string_lossy();
        self.index.is_for_nvcc() && (name.ends_with(".cu.in") || name.ends_with(".cuh.in"))
    }

    /// The bytes of a source, which may be those of its original.
    pub(super) fn read_source(&self, path: &Path) -> Result<Vec<u8>, Box<Diagnostic>> {
        let original = self.reading.as_ref().and_then(|it| (it.originals)(path));
        read(original.as_deref().unwrap_or(path))
    }

    pub(super) fn renamed(&self, path: &Path, kind: FileKind) -> PathBuf {
        let place = self.place(path);
        if kind == FileKind::Source && !self.index.is_for_nvcc() {
            graphshift_core::output_path(&place)
        } else {
            place
        }
    }
}
