//! What a migration in place would change, and the forms in which that is shown.

pub mod json;
pub mod patch;
pub mod stat;

use std::borrow::Cow;
use std::fs;
use std::path::PathBuf;

use graphshift_core::Edit;
use rayon::prelude::*;

use crate::present::report::FileReport;
use crate::workspace::{Entry, FileKind, Outcome, Project};

/// What happens to one file. Paths are absolute.
#[derive(Debug, Clone)]
pub struct Change {
    /// `None` for a file that the migration creates.
    pub from: Option<PathBuf>,
    pub to: PathBuf,
    /// For a link, its target.
    pub original: Vec<u8>,
    pub edits: Vec<Edit>,
    pub is_link: bool,
}

impl Change {
    /// `None` if the file stays as it is.
    pub fn of(project: &Project, entry: &Entry, outcome: Outcome) -> Option<Change> {
        let is_moved = project.place(&entry.path) != entry.output;
        let to = entry.path.with_file_name(entry.output.file_name()?);
        let bytes = |path: PathBuf| path.into_os_string().into_encoded_bytes();
        let is_link = outcome.link.is_some();
        let (original, edits) = match outcome.link {
            Some((before, after)) if before.file_name() != after.file_name() => {
                let before = bytes(before);
                let edit = Edit::new(0..before.len(), bytes(after));
                (before, vec![edit])
            }
            _ => (outcome.original, outcome.edits),
        };
        (is_moved || !edits.is_empty()).then(|| Change {
            from: Some(entry.path.clone()),
            to,
            original,
            edits,
            is_link,
        })
    }

    /// `None` if the file already holds `contents`.
    fn writing(to: PathBuf, contents: Vec<u8>) -> Option<Change> {
        let existing = fs::read(&to).ok();
        (existing.as_ref() != Some(&contents)).then(|| Change {
            from: existing.is_some().then(|| to.clone()),
            to,
            edits: vec![Edit::new(
                0..existing.as_ref().map_or(0, Vec::len),
                contents,
            )],
            original: existing.unwrap_or_default(),
            is_link: false,
        })
    }

    pub fn migrated(&self) -> Cow<'_, [u8]> {
        if self.edits.is_empty() {
            Cow::Borrowed(&self.original)
        } else {
            Cow::Owned(graphshift_core::apply(&self.original, &self.edits))
        }
    }
}

/// All that `migrate --in-place` does, but for writing the runtime. `migrate` gives an entry's
/// outcome, so that an editor can put its buffers in the place of files.
pub fn plan(
    project: &Project,
    migrate: impl Fn(&Entry) -> Outcome + Sync,
) -> (Vec<Change>, Vec<FileReport>) {
    let root = project.root();
    let is_external =
        |entry: &&Entry| !entry.path.starts_with(root) && project.carries(&entry.path);
    let external = project.reached().iter().filter(is_external);
    let entries = project.entries().iter().chain(external);
    let files = entries.filter(|entry| entry.kind != FileKind::Folder);
    let results = Vec::from_iter(files).into_par_iter().map(|entry| {
        let outcome = migrate(entry);
        let report = FileReport::new(project, entry, &outcome);
        if outcome.is_unreadable() {
            return (None, report);
        }
        if entry.path.starts_with(root) {
            return (Change::of(project, entry, outcome), report);
        }
        let copy = match outcome.bytes().into_owned() {
            unread if unread.is_empty() => fs::read(&entry.path).unwrap_or_default(),
            migrated => migrated,
        };
        (Change::writing(root.join(&entry.output), copy), report)
    });
    let (mut changes, reports): (Vec<_>, Vec<_>) = results.unzip();
    if project.is_tree() {
        let generated = project.generated().into_iter();
        changes.extend(generated.map(|(path, bytes)| Change::writing(root.join(path), bytes)));
    }
    (changes.into_iter().flatten().collect(), reports)
}
