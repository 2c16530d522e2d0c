//! What a report opens on: how much migrates, what is left, and which folders are ready.

use std::collections::BTreeMap;
use std::path::Path;

use super::features::Feature;
use super::folders::Folder;
use super::{FileReport, Totals, counted, tally};

/// How many pieces of advice a feature shows. The others stand with their diagnostics.
pub const MOST_ADVICE: usize = 3;

pub struct Overview<'a> {
    pub totals: &'a Totals,
    /// The places that migrate with no error.
    pub migrated: usize,
    pub features: Vec<Feature<'a>>,
    /// Empty where the includes are unknown.
    pub folders: &'a [Folder],
}

impl<'a> Overview<'a> {
    pub fn new(reports: &'a [FileReport], totals: &'a Totals, folders: &'a [Folder]) -> Self {
        // Some names are renamed and reported too.
        let refused = |report: &FileReport| -> usize {
            let names = tally(report.errors().filter_map(|it| it.name.as_deref()));
            let renamed =
                |(name, errors): (&str, usize)| Some(errors.min(*report.migrated.get(name)?));
            names.into_iter().filter_map(renamed).sum()
        };
        Overview {
            totals,
            migrated: totals.migrated_uses - reports.iter().map(refused).sum::<usize>(),
            features: Feature::all(reports),
            folders,
        }
    }

    pub fn places(&self) -> usize {
        self.migrated + self.totals.errors
    }

    pub fn files_with_cuda(&self) -> usize {
        self.totals.migrated_files + self.totals.files_needing_person
    }

    pub fn headline(&self) -> String {
        match self.totals.errors {
            0 if !self.folders.iter().all(Folder::is_ready) => {
                "These files have no error, but headers that they include do".into()
            }
            0 if self.files_with_cuda() == 0 => "Nothing to migrate".into(),
            0 => "Everything migrates".into(),
            // Rounded down, so that it is never 100 while something is left.
            _ => format!(
                "{}% of the CUDA migrates",
                100 * self.migrated / self.places()
            ),
        }
    }

    /// Each as a part, its whole, and what the part does.
    pub fn shares(&self) -> impl Iterator<Item = (usize, usize, &'static str)> {
        let ready = self.folders.iter().filter(|it| it.is_ready()).count();
        let shares = [
            (self.migrated, self.places(), "places migrate"),
            (
                self.totals.migrated_files,
                self.files_with_cuda(),
                "files need no hand edit",
            ),
            (ready, self.folders.len(), "folders are ready"),
        ];
        shares.into_iter().filter(|&(_, whole, _)| whole > 0)
    }

    pub fn left_heading(&self) -> String {
        format!("{} left for a person", counted(self.totals.errors, "place"))
    }

    /// The names of the ready folders, by the folder that holds them.
    pub fn ready_folders(&self) -> BTreeMap<&Path, Vec<&Path>> {
        let mut by_parent = BTreeMap::<_, Vec<_>>::new();
        for Folder { path, .. } in self.folders.iter().filter(|it| it.is_ready()) {
            let (parent, name) = match path.parent().zip(path.file_name()) {
                Some((parent, name)) => (parent, Path::new(name)),
                None => (Path::new(""), &**path),
            };
            by_parent.entry(parent).or_default().push(name);
        }
        by_parent
    }

    pub fn unready_folders(&self) -> Vec<&Folder> {
        self.folders.iter().filter(|it| !it.is_ready()).collect()
    }
}

/// The first few, and how many more there are.
pub fn some_of(items: impl ExactSizeIterator<Item = impl ToString>) -> String {
    const SHOWN: usize = 3;
    let more = items.len().saturating_sub(SHOWN);
    let shown = Vec::from_iter(items.take(SHOWN).map(|item| item.to_string())).join(", ");
    match more {
        0 => shown,
        _ => format!("{shown} and {more} more"),
    }
}
