//! Indexes the project's Rust sources and manifests.

use graphshift_rust::Crates;
use rayon::prelude::*;

use super::read::read;
use super::{FileKind, Project, RUNTIME_FOLDER};

impl Project {
    pub(super) fn index_crates(&mut self) {
        let is_rust = |kind| matches!(kind, FileKind::Rust | FileKind::CargoManifest);
        let files = self.entries.par_iter().filter(|entry| {
            is_rust(entry.kind)
                || (entry.kind == FileKind::Other && is_rust(FileKind::of_name(&entry.path)))
        });
        let files: Vec<_> = files
            .filter_map(|entry| Some((entry, read(&entry.path).ok()?)))
            .collect();
        let mut crates = Crates::new(self.root().join(RUNTIME_FOLDER));
        if !files.is_empty() {
            self.entries
                .iter()
                .for_each(|entry| crates.note_source(&entry.path));
        }
        for (entry, bytes) in files {
            crates.insert(entry.path.clone(), bytes);
            if entry.kind == FileKind::Other {
                crates.exclude(entry.path.clone());
            }
        }
        self.crates = crates;
    }
}
