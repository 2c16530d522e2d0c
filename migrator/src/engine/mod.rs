//! The migration of C, C++ and CUDA sources. It does no I/O: bytes go in, and edits and diagnostics
//! come out.
//!
//! A front end calls [`summarize`] on every source, collects the summaries in an [`Index`], and then
//! calls [`migrate_file`] on each. Both steps are independent per file.

pub mod codes;
mod diagnostic;
mod edit;
mod encoding;
mod lines;
mod paths;
mod project;
pub mod reference;
mod rewrite;
mod rules;
mod syntax;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

pub use diagnostic::{Code, Diagnostic, Severity};
pub use edit::{Edit, apply};
pub use encoding::{Encoding, to_text};
pub use lines::{LineIndex, Position};
pub use paths::{SourceKind, output_path, source_kind};
pub use project::{FileSummary, Include, Index, summarize};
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
pub fn migrate_file(path: &Path, bytes: &[u8], index: &Index, rules: &RuleSet) -> FileMigration {
    let Some(context) = project::Context::new(index, path, rules) else {
        let alone = Index::from_iter([(path.to_owned(), summarize(path, bytes, rules))]);
        return migrate_file(path, bytes, &alone, rules);
    };
    let decoded = encoding::Decoded::new(bytes);
    let mut changes = rewrite::Changes::default();
    let read = read_variants(&decoded, |source, outline| {
        changes.merge(rewrite::rewrite(source, outline, &context, rules));
    });
    let mut migration = match read {
        Ok(()) => changes.finish(&decoded.scannable(), &context, rules),
        Err(refusal) => FileMigration {
            diagnostics: vec![*refusal],
            ..FileMigration::default()
        },
    };
    migration.output_path = output_path(path);
    decoded.encode(&mut migration.edits, &mut migration.diagnostics);
    migration
}

/// Calls `read` for each way in which the file's `#if` branches must be read.
fn read_variants(
    decoded: &encoding::Decoded<'_>,
    mut read: impl FnMut(&syntax::Source<'_>, &syntax::Outline),
) -> Result<(), Box<Diagnostic>> {
    let refuse =
        |range, message: String| Box::new(Diagnostic::new(&codes::TOO_LARGE, range, message));
    let too_deep = |syntax::TooDeep(range)| {
        refuse(
            range,
            format!("this is nested more than {MAX_NESTING} deep"),
        )
    };
    let text = &*decoded.text;
    if text.len() > MAX_FILE_BYTES {
        return Err(refuse(
            0..0,
            format!("the file has more than {MAX_FILE_BYTES} bytes"),
        ));
    }
    let tokens = syntax::scan(&decoded.scannable());
    let conditionals = syntax::Conditionals::new(text, &tokens).map_err(too_deep)?;
    for variant in &conditionals.variants {
        let source =
            syntax::Source::new(text, &tokens, &conditionals, variant).map_err(too_deep)?;
        read(&source, &syntax::Outline::new(&source));
    }
    Ok(())
}
