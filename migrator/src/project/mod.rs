//! A project: which files it has, what they tell each other, and what becomes of each.
//!
//! Only names and summaries stay in memory. A file's bytes are read when it is migrated, and dropped
//! when the caller has dealt with them. Nothing here writes.

mod around;
pub mod codes;
mod crates;
mod database;
mod discover;
mod front_ends;
mod includes;
mod outcome;
mod search_path;
mod selection;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use rustc_hash::FxHashSet;

pub use around::real_path;
pub use database::include_dirs;
pub use discover::git;
pub use front_ends::all_codes;
pub(crate) use outcome::read;
pub use outcome::{Outcome, unreadable};
use search_path::SearchPath;
use selection::Scope;
pub use selection::{Filter, Selection};

use crate::cmake::Survey;
use crate::engine::{self, Diagnostic, Index, RuleSet};
use crate::paths::{common_ancestor, relative_to};

/// Where an output folder records what was written to it.
pub const MANIFEST_NAME: &str = ".graphshift-manifest.json";
/// Where `--in-place` prepares its changes.
pub const STAGING_FOLDER: &str = ".graphshift-staging";
/// Where the output holds the headers that come from include folders outside the root.
pub const EXTERNAL_FOLDER: &str = "graphshift-external";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum FileKind {
    /// C, C++ or CUDA, or any file that one of them includes.
    Source,
    CMake,
    /// A Makefile or the like.
    OtherBuild,
    Rust,
    CargoManifest,
    /// A file that stays as it is: of no known kind, or excluded.
    Other,
    Link,
    Folder,
    /// Nothing that can be copied.
    Special,
}

#[derive(Debug, Clone)]
pub struct Entry {
    /// Absolute, as in the index.
    pub path: PathBuf,
    /// Its place after migration, relative to the root.
    pub output: PathBuf,
    pub kind: FileKind,
    /// Why it is not migrated, where that is known without reading it.
    pub problem: Option<Diagnostic>,
}

pub struct Project {
    scope: Scope,
    current_dir: PathBuf,
    /// Whether the user wrote relative paths, and so expects to read them.
    shows_relative: bool,
    entries: Vec<Entry>,
    reached: Vec<Entry>,
    search_path: SearchPath,
    survey: Survey,
    /// The include folders outside the root whose headers go along into the output.
    external_dirs: Vec<PathBuf>,
    index: Index,
    crates: crate::rust::Crates,
}

impl Project {
    /// Finds the files, reads the configuration, and indexes the sources and what they include.
    pub fn open(selection: &Selection) -> Result<Project> {
        let current_dir = std::env::current_dir().context("cannot read the current folder")?;
        let scope = Scope::new(selection, &current_dir)?;
        let listing = discover::list(
            &scope.paths,
            &selection.skipped,
            !selection.filter.no_ignore,
        );
        let mut project = Project {
            scope,
            current_dir,
            shows_relative: selection
                .paths
                .iter()
                .chain(&selection.root)
                .all(|path| path.is_relative()),
            entries: Vec::new(),
            reached: Vec::new(),
            search_path: SearchPath::default(),
            survey: Survey::default(),
            external_dirs: Vec::new(),
            index: Index::default(),
            crates: Default::default(),
        };
        let entries = listing.into_iter().map(|(path, kind)| match kind {
            Ok(kind) => project.new_entry(path, kind),
            Err(cause) => Entry {
                problem: Some(outcome::unreadable(&cause)),
                ..project.new_entry(path, FileKind::Special)
            },
        });
        project.entries = entries.collect();
        project.survey = Survey::of(&project.entries);
        project.find_search_path();
        project.index_sources();
        project.index_crates();
        project.assign_outputs();
        Ok(project)
    }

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

    /// The entry or reached file at an absolute path.
    pub fn entry(&self, path: &Path) -> Option<&Entry> {
        [&self.entries, &self.reached]
            .into_iter()
            .find_map(|entries| {
                let at = entries.binary_search_by(|entry| entry.path.as_path().cmp(path));
                Some(&entries[at.ok()?])
            })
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
        let renamed = |word| match self.rules().get(word) {
            Some(rule) if !rule.replacement.is_empty() && rule.kind != engine::Kind::Builtin => {
                &*rule.replacement
            }
            _ => word,
        };
        match definition.split_once('=') {
            Some((name, value)) => format!("{}={}", renamed(name), renamed(value)),
            None => renamed(definition).to_owned(),
        }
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
        let kind = if is_file && !self.selects(&path) {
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

    fn renamed(&self, path: &Path, kind: FileKind) -> PathBuf {
        let place = self.place(path);
        if kind == FileKind::Source {
            engine::output_path(&place)
        } else {
            place
        }
    }

    /// Settles the new names, now that the kinds are final. A file whose new name is taken stays.
    fn assign_outputs(&mut self) {
        let mut taken = FxHashSet::default();
        for at in 0..self.entries.len() {
            let entry = &self.entries[at];
            let acts_as = match entry.kind {
                FileKind::Link if self.links_to_source(&entry.path) => FileKind::Source,
                kind => kind,
            };
            let (place, output) = (self.place(&entry.path), self.renamed(&entry.path, acts_as));
            let new_path = self.root().join(&output);
            let is_free =
                output == place || (self.entry(&new_path).is_none() && taken.insert(new_path));
            let entry = &mut self.entries[at];
            if is_free {
                entry.output = output;
            } else {
                let message = format!("this file's new name, {}, is taken", output.display());
                let problem = Diagnostic::new(&codes::NAME_TAKEN, 0..0, message);
                entry.problem = Some(problem.with_help("rename one of the two"));
                entry.output = place;
            }
        }
    }

    fn links_to_source(&self, link: &Path) -> bool {
        let target = link.canonicalize().ok();
        let target = target.and_then(|target| self.entry(&target));
        target.is_some_and(|target| target.kind == FileKind::Source)
    }
}
