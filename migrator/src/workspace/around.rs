//! The project around one file, for an editor's buffer.

use std::fs;
use std::path::{Path, PathBuf};

use graphshift_core::paths::normalize;

use super::config::Config;
use super::{Entry, FileKind, Outcome, Project, Selection};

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
