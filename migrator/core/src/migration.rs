//! What a front end returns.

use std::collections::BTreeMap;
use std::path::PathBuf;

use crate::diagnostic::{Diagnostic, Severity};
use crate::edit::Edit;

/// What the migration of one file comes to.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct FileMigration {
    /// Sorted and disjoint, in the file's own encoding and line ends.
    pub edits: Vec<Edit>,
    /// Sorted by position.
    pub diagnostics: Vec<Diagnostic>,
    /// The given path, with the name that the file has after migration.
    pub output_path: PathBuf,
    /// How often each CUDA name was migrated. Launches count as `<<<>>>`.
    pub migrated: BTreeMap<String, usize>,
}

impl FileMigration {
    /// Whether some place in the file is left for a person.
    pub fn needs_person(&self) -> bool {
        self.diagnostics
            .iter()
            .any(|diagnostic| diagnostic.severity == Severity::Error)
    }
}
