//! The migration of C, C++ and CUDA sources. It does no I/O: bytes go in, and edits and diagnostics
//! come out.
//!
//! A front end calls [`summarize`] on every source, collects the summaries in an [`Index`], and then
//! calls [`migrate_file`] on each. Both steps are independent per file.

pub mod codes;
mod index;
mod lex;
pub mod reference;
mod rules;

use std::path::Path;

use graphshift_core::{Decoded, Diagnostic, FileMigration, RuleSet, output_path};

pub use index::{FileSummary, Include, Index, summarize};

/// The largest source that the engine takes.
pub const MAX_FILE_BYTES: usize = 64 << 20;
/// The deepest nesting of brackets, and of `#if`, that the engine takes.
pub const MAX_NESTING: usize = 1000;

/// Migrates one source. `path` is spelled as it is in `index`.
pub fn migrate_file(path: &Path, bytes: &[u8], index: &Index, rules: &RuleSet) -> FileMigration {
    let Some(context) = index::Context::new(index, path, rules) else {
        let alone = Index::from_iter([(path.to_owned(), summarize(path, bytes, rules))]);
        return migrate_file(path, bytes, &alone, rules);
    };
    let decoded = Decoded::new(bytes);
    let mut changes = rules::Changes::default();
    let read = read_variants(&decoded, |source, outline| {
        changes.merge(rules::rewrite(source, outline, &context, rules));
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
    decoded: &Decoded<'_>,
    mut read: impl FnMut(&lex::Source<'_>, &lex::Outline),
) -> Result<(), Box<Diagnostic>> {
    let refuse =
        |range, message: String| Box::new(Diagnostic::new(&codes::TOO_LARGE, range, message));
    let too_deep = |lex::TooDeep(range)| {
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
    let tokens = lex::scan(&decoded.scannable());
    let conditionals = lex::Conditionals::new(text, &tokens).map_err(too_deep)?;
    for variant in &conditionals.variants {
        let source = lex::Source::new(text, &tokens, &conditionals, variant).map_err(too_deep)?;
        read(&source, &lex::Outline::new(&source));
    }
    Ok(())
}
