//! The migration of C, C++ and CUDA sources. It does no I/O: bytes go in, and edits and diagnostics
//! come out.
//!
//! A front end calls [`summarize`] on every source, collects the summaries in an [`Index`], and then
//! calls [`migrate_file`] on each. Both steps are independent per file.

pub mod codes;
mod diagnostic;
mod edit;
mod encoding;
mod index;
mod lexer;
mod lines;
mod paths;
mod rules;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

pub use diagnostic::{Code, Diagnostic, Severity};
pub use edit::{Edit, apply};
pub use encoding::{Encoding, to_text};
pub use index::{FileSummary, Include, Index, summarize};
pub use lines::{LineIndex, Position};
pub use paths::{SourceKind, output_path, source_kind};
pub use rules::{Kind, Rule, RuleError, RuleSet, Status};

/// The largest source that the engine takes.
pub const MAX_FILE_BYTES: usize = 64 << 20;
/// The deepest nesting of brackets, and of `#if`, that the engine takes.
pub const MAX_NESTING: usize = 1000;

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

/// Migrates one source. `path` is spelled as it is in `index`.
pub fn migrate_file(path: &Path, bytes: &[u8], _index: &Index, rules: &RuleSet) -> FileMigration {
    let mut migration = FileMigration {
        output_path: output_path(path),
        ..FileMigration::default()
    };
    let source = encoding::Decoded::new(bytes);
    for token in lexer::scan(&source.scannable()) {
        let text = &source.text[token.range()];
        let (name, range) = match token.kind {
            lexer::TokenKind::Name => (text, token.range()),
            lexer::TokenKind::HeaderName => (
                &text[1..text.len() - 1],
                token.range().start + 1..token.range().end - 1,
            ),
            _ => continue,
        };
        let Some(rule) = rules.get_bytes(name) else {
            continue;
        };
        if rule.status == Status::Unsupported {
            let message = format!("`{}` has no SYCL migration", rule.name);
            let diagnostic = Diagnostic::new(&codes::UNSUPPORTED, range.clone(), message);
            let diagnostic = diagnostic.with_help(&*rule.note).with_name(&*rule.name);
            migration.diagnostics.push(diagnostic);
        }
        if !rule.replacement.is_empty() {
            *migration.migrated.entry(rule.name.to_string()).or_default() += 1;
            migration.edits.push(Edit::new(range, &*rule.replacement));
        }
    }
    source.encode(&mut migration.edits, &mut migration.diagnostics);
    migration
}
