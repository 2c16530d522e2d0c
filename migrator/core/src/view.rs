//! What a front end may ask about the project. Whoever answers does the I/O.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use crate::{Entry, RuleSet};

/// The runtime's folder beside migrated code.
pub const RUNTIME_FOLDER: &str = "graphshift-runtime";

/// A project, read-only. Paths are absolute.
pub trait ProjectView: Sync {
    /// The folder that outputs are relative to.
    fn root(&self) -> &Path;

    fn rules(&self) -> &RuleSet;

    /// What lies at or below the paths that the user gave, sorted by path.
    fn entries(&self) -> &[Entry];

    /// The entry at `path`, or the file there that a source includes.
    fn entry(&self, path: &Path) -> Option<&Entry>;

    /// The sources that a build compiles.
    fn translation_units(&self) -> Vec<&Entry>;

    /// The include folders that the user gave.
    fn include_dirs(&self) -> &[PathBuf];

    /// Each include folder that a build file names, after that file's folder.
    fn named_dirs(&self) -> &[(PathBuf, PathBuf)];

    /// The folders that a build must search though nobody names them.
    fn implied_dirs(&self) -> BTreeSet<PathBuf>;

    /// The CUDA architectures that build files write out, such as 80.
    fn architectures(&self) -> &BTreeSet<u32>;

    /// Whether the output has a place for this file.
    fn carries(&self, path: &Path) -> bool;

    /// Where a path lies in the output, before any renaming.
    fn place(&self, path: &Path) -> PathBuf;

    /// A path as the user would write it.
    fn shown(&self, path: &Path) -> PathBuf;

    /// Whether there is anything at `path`, inside the project or not.
    fn exists(&self, path: &Path) -> bool;

    fn is_file(&self, path: &Path) -> bool;

    /// A file's bytes, unless it cannot be read or is over the limit.
    fn contents(&self, path: &Path) -> Option<Vec<u8>>;
}
