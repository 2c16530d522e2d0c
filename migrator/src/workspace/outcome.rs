//! What becomes of each file.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;

use graphshift_core::paths::{normalize, relative_to};
use graphshift_core::{Diagnostic, Edit, Severity};
use rayon::prelude::*;

use super::read::{guarded, problem, unreadable};
use super::{Entry, FileKind, Project, codes, front_ends};
use crate::terminal;

#[derive(Debug, Clone, Default)]
pub struct Outcome {
    /// The bytes that edits and diagnostics refer to. Empty for a file that was not read.
    pub original: Vec<u8>,
    /// Sorted and disjoint. With none, the file's contents stay as they are.
    pub edits: Vec<Edit>,
    pub diagnostics: Vec<Diagnostic>,
    /// How often each CUDA name was migrated.
    pub migrated: BTreeMap<String, usize>,
    /// For a link: what it points to before and after.
    pub link: Option<(PathBuf, PathBuf)>,
}

impl Outcome {
    /// The contents after migration, for a file that was read.
    pub fn bytes(&self) -> Cow<'_, [u8]> {
        if self.edits.is_empty() {
            Cow::Borrowed(&self.original)
        } else {
            Cow::Owned(graphshift_core::apply(&self.original, &self.edits))
        }
    }

    pub fn needs_person(&self) -> bool {
        self.diagnostics
            .iter()
            .any(|found| found.severity == Severity::Error)
    }

    /// Such a file keeps its name too, so that a later run takes it for what it is.
    pub fn is_unreadable(&self) -> bool {
        let mut diagnostics = self.diagnostics.iter();
        diagnostics.any(|found| found.code == &codes::UNREADABLE)
    }

    pub fn of_problem(problem: Diagnostic) -> Outcome {
        Outcome {
            diagnostics: vec![problem],
            ..Outcome::default()
        }
    }
}

impl Project {
    /// Migrates `entries` in parallel and returns, in their order, what `consume` makes of each.
    pub fn plan<'a, T: Send>(
        &self,
        entries: impl IntoIterator<Item = &'a Entry>,
        consume: impl Fn(&'a Entry, Outcome) -> T + Sync,
    ) -> Vec<T> {
        let entries: Vec<_> = entries.into_iter().collect();
        let progress = terminal::file_progress(entries.len());
        let entries = entries.into_par_iter().with_max_len(16);
        let results = entries.map(|entry| consume(entry, self.migrate(entry)));
        results.inspect(|_| progress.inc(1)).collect()
    }

    /// Reads and migrates one entry. What goes wrong becomes a diagnostic of that entry.
    pub fn migrate(&self, entry: &Entry) -> Outcome {
        let outcome = match entry.kind {
            FileKind::Link => self.migrate_link(entry),
            _ if entry.problem.is_some() => Ok(Outcome::default()),
            FileKind::Other | FileKind::Folder => Ok(Outcome::default()),
            FileKind::Special => Err(problem(
                &codes::SPECIAL_FILE,
                "this is not a plain file, and is left out",
            )),
            _ => self
                .read_source(&entry.path)
                .map(|bytes| self.migrate_bytes(entry, bytes)),
        };
        let mut outcome = outcome.unwrap_or_else(|problem| Outcome::of_problem(*problem));
        outcome.diagnostics.extend(entry.problem.clone());
        outcome
    }

    /// Migrates `original` as the contents of `entry`.
    pub fn migrate_bytes(&self, entry: &Entry, original: Vec<u8>) -> Outcome {
        if original.is_empty() {
            return Outcome::default();
        }
        match guarded(|| front_ends::migrate(self, entry, &original)) {
            Ok(migration) => Outcome {
                original,
                edits: migration.edits,
                diagnostics: migration.diagnostics,
                migrated: migration.migrated,
                link: None,
            },
            Err(problem) => Outcome::of_problem(*problem),
        }
    }

    /// A link into the tree follows its target to the new name and folder; any other stays as it is.
    fn migrate_link(&self, entry: &Entry) -> Result<Outcome, Box<Diagnostic>> {
        let written = fs::read_link(&entry.path).map_err(|error| unreadable(&error))?;
        let folder = normalize(&entry.path.join(".."));
        let target = normalize(&folder.join(&written));
        let mut outcome = Outcome::default();
        let mut after = written.clone();
        let remark = if !target.starts_with(self.root()) {
            Some("lies outside the tree and is not migrated")
        } else if !entry.path.exists() {
            Some("cannot be reached")
        } else {
            let renamed = self
                .entry(&target)
                .map(|found| self.root().join(&found.output));
            let renamed = renamed.unwrap_or_else(|| target.clone());
            if renamed != target || written.is_absolute() {
                after = relative_to(&renamed, &folder);
            }
            None
        };
        if after.as_os_str().is_empty() {
            after.push(".");
        }
        if let Some(remark) = remark {
            let message = format!("this link's target, {}, {remark}", written.display());
            outcome
                .diagnostics
                .push(*problem(&codes::LINK_LEAVES_TREE, message));
        }
        outcome.link = Some((written, after));
        Ok(outcome)
    }
}
