//! The second pass: the renames and the structural rules, over each variant of a file.

use std::path::Path;

use graphshift_core::{
    Decoded, Diagnostic, FileMigration, Origins, RuleSet, apply, compose, output_path,
};

use crate::analysis::FileView;
use crate::index::{Context, Index, Texts, summarize};
use crate::lex::{Refusal, read_variants};
use crate::marks::{mark_conflicts, mark_errors};
use crate::numbering::keeping_lines;
use crate::rename;
use crate::rewrite::{
    Changes, Rewriter, TOO_LARGE, Unguarded, WrittenOut, with_macros_written_out,
};
use crate::rules::STRUCTURAL_RULES;

/// Migrates one source, as [`migrate_among`] does when no other file is migrated.
pub fn migrate_file(path: &Path, bytes: &[u8], index: &Index, rules: &RuleSet) -> FileMigration {
    migrate_among(path, bytes, index, rules, &|_| None)
}

/// Migrates one source. `path` is spelled as it is in `index`. Guards reach into the functions of the
/// files whose text `others` gives, so those must be migrated too.
pub fn migrate_among(
    path: &Path,
    bytes: &[u8],
    index: &Index,
    rules: &RuleSet,
    others: Texts<'_>,
) -> FileMigration {
    let texts = |wanted: &Path| match wanted == path {
        true => Some(bytes.to_vec()),
        false => others(wanted),
    };
    let Some(context) = Context::new(index, path, rules, &texts) else {
        let alone = Index::from_iter([(path.to_owned(), summarize(path, bytes, rules))]);
        return migrate_file(path, bytes, &alone, rules);
    };
    let decoded = Decoded::new(bytes);
    let WrittenOut { edits, result } =
        with_macros_written_out(&decoded, |text| migrate_text(text, &context, rules));
    let mut migration = result;
    if !edits.is_empty() {
        migration.edits = compose(&edits, &apply(&decoded.text, &edits), &migration.edits);
        let origins = Origins::new(&edits);
        for diagnostic in &mut migration.diagnostics {
            diagnostic.range = origins.of(diagnostic.range.clone());
        }
    }
    migration.output_path = output_path(path);
    if index.is_for_nvcc() {
        migration.output_path = path.to_owned();
        migration.edits = keeping_lines(&decoded.text, migration.edits);
    }
    decoded.encode(&mut migration.edits, &mut migration.diagnostics);
    migration
}

fn migrate_text(
    decoded: &Decoded<'_>,
    context: &Context<'_>,
    rules: &RuleSet,
) -> (FileMigration, Unguarded) {
    let mut changes = Changes::default();
    let read = read_variants(decoded, |source, outline| {
        let view = FileView::new(source, outline, context, rules);
        let mut rewriter = Rewriter::new(&view);
        // The structural rules move text that is already renamed.
        rename::apply(&mut rewriter);
        for rule in STRUCTURAL_RULES {
            (rule.apply.0)(&mut rewriter);
        }
        mark_errors(&mut rewriter);
        changes.merge(rewriter.changes);
    });
    mark_conflicts(&mut changes);
    let unguarded = std::mem::take(&mut changes.unguarded);
    let migration = match read {
        Ok(()) => changes.finish(&decoded.scannable(), context),
        Err(Refusal(range, message)) => FileMigration {
            diagnostics: vec![Diagnostic::new(&TOO_LARGE, range, message)],
            ..FileMigration::default()
        },
    };
    (migration, unguarded)
}
