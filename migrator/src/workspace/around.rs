//! The project around one file, for an editor's buffer.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;
use graphshift_core::paths::normalize;

use super::config::Config;
use super::{Entry, FileKind, Filter, Outcome, Project, Selection};

/// `file` as a project spells it: absolute, in its real folder. Neither need exist.
pub fn real_path(file: &Path) -> PathBuf {
    let file = std::path::absolute(file).unwrap_or_else(|_| file.to_owned());
    let real = file.ancestors().skip(1).find_map(|folder| {
        let below = file.strip_prefix(folder).ok()?;
        Some(folder.canonicalize().ok()?.join(below))
    });
    normalize(&real.unwrap_or(file))
}

/// The root of the project that holds `file`: the folder of its configuration, of its repository,
/// or of its outermost build file.
fn enclosing_root(file: &Path) -> Option<PathBuf> {
    let folders = || file.ancestors().skip(1);
    let has_build_file = |folder: &&Path| {
        let names = ["CMakeLists.txt", "Cargo.toml", "Makefile"];
        names.iter().any(|name| folder.join(name).is_file())
    };
    let config = Config::find(file.parent()?);
    let root = (config.as_deref().and_then(Path::parent))
        .or_else(|| folders().find(|folder| folder.join(".git").exists()))
        .or_else(|| folders().filter(has_build_file).last());
    root.map(Path::to_owned)
}

impl Selection {
    /// Selects the project that holds `file`. A file in none has only its neighbours, since its
    /// folder may be a home.
    pub fn enclose(&mut self, file: &Path) {
        if let Some(root) = enclosing_root(file) {
            self.paths.push(root);
        } else if let Some(folder) = file.ancestors().skip(1).find(|folder| folder.is_dir()) {
            let inside = fs::read_dir(folder).into_iter().flatten().flatten();
            let inside = inside.map(|entry| entry.path());
            self.skipped.extend(inside.filter(|path| path.is_dir()));
            self.paths.push(folder.to_owned());
        }
    }
}

impl Project {
    /// As [`Project::open`]. Single files are also told what the rest of their project says, as in an editor.
    pub fn open_in_context(selection: &Selection) -> Result<Project> {
        let mut project = Project::open(selection)?;
        let paths = &project.scope.paths;
        if selection.compile_database.is_some() || paths.iter().any(|path| path.is_dir()) {
            return Ok(project);
        }
        let filter = Filter {
            include: Vec::new(),
            exclude: Vec::new(),
            ..selection.filter.clone()
        };
        let mut around = Selection {
            filter,
            paths: Vec::from_iter(selection.root.clone()),
            ..Selection::default()
        };
        if around.paths.is_empty() {
            around.enclose(&paths[0]);
        }
        let Project {
            entries, mut index, ..
        } = Project::open(&around)?;
        let sources = entries.into_iter().filter(|it| it.kind == FileKind::Source);
        project.neighbours = sources.map(|entry| entry.path).collect();
        // What git ignores, or lies elsewhere.
        for entry in project.entries.iter().chain(&project.reached) {
            if let (None, Some(summary)) = (index.get(&entry.path), project.index.get(&entry.path))
            {
                let found = project.index.includes(&entry.path);
                let found = found.map(|(_, file)| file.map(Path::to_owned)).collect();
                index.insert_resolved(entry.path.clone(), summary.clone(), found);
            }
        }
        project.index = index;
        Ok(project)
    }

    /// The entry for a buffer, whose file may be new or ignored.
    pub fn buffer_entry(&self, path: &Path) -> Entry {
        match self.entry(path) {
            Some(entry) if entry.kind != FileKind::Link => entry.clone(),
            _ => self.new_entry(path.to_owned(), FileKind::of_name(path)),
        }
    }

    /// What [`Project::migrate`] gives for a file with these contents.
    pub fn migrate_buffer(&self, entry: &Entry, bytes: Vec<u8>) -> Outcome {
        let mut outcome = match entry.problem.clone() {
            Some(problem) => Outcome::of_problem(problem),
            None => self.migrate_bytes(entry, bytes.clone()),
        };
        outcome.original = bytes;
        outcome
    }

    /// Takes `bytes` as the contents of a file of any kind from now on. Returns whether that may
    /// change the migration of other files.
    pub fn overlay(&mut self, entry: &Entry, bytes: &[u8]) -> bool {
        match entry.kind {
            FileKind::Source => self.reindex(&entry.path, bytes),
            FileKind::Rust | FileKind::CargoManifest => {
                self.crates.insert(entry.path.clone(), bytes.to_vec());
                true
            }
            _ => false,
        }
    }

    /// Whether a migration in place leaves a tree that builds. A few sources are no tree of their own.
    pub fn is_tree(&self) -> bool {
        let builds =
            |entry: &Entry| matches!(entry.kind, FileKind::CMake | FileKind::CargoManifest);
        self.is_whole() || self.entries.iter().any(builds)
    }
}
