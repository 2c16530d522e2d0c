//! What a project's build files tell each other, and the rest of the tool.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use graphshift_core::SourceKind;
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::places::{Places, include_ranges, is_list};
use super::syntax::Script;
use super::{makefile, packages};
use crate::workspace::{Entry, FileKind, read};

#[derive(Debug, Default)]
pub struct Survey {
    /// Each include folder that a build file names, after that file's folder.
    pub include_dirs: Vec<(PathBuf, PathBuf)>,
    /// Whether some file enables CUDA or finds its toolkit.
    pub(super) finds_cuda: bool,
    /// The folders that hold `.cu` files.
    pub(super) cuda_folders: BTreeSet<PathBuf>,
    targets: FxHashSet<String>,
    /// The variables at the end of each folder's CMakeLists.txt.
    places: FxHashMap<PathBuf, Places>,
}

impl Survey {
    pub fn of(entries: &[Entry]) -> Survey {
        let is_cuda = |entry: &&Entry| {
            entry.kind == FileKind::Source
                && graphshift_core::source_kind(&entry.path) == Some(SourceKind::Cuda)
        };
        let cuda_folders = entries
            .iter()
            .filter(is_cuda)
            .filter_map(|entry| entry.path.parent());
        let mut survey = Survey {
            cuda_folders: cuda_folders.map(Path::to_owned).collect(),
            ..Survey::default()
        };
        let builds = entries
            .par_iter()
            .filter(|entry| matches!(entry.kind, FileKind::CMake | FileKind::OtherBuild));
        let mut files: Vec<_> = builds
            .filter_map(|entry| Some((entry, read(&entry.path).ok()?)))
            .collect();
        files.sort_by_key(|(entry, _)| (entry.path.components().count(), !is_list(&entry.path)));
        for (entry, bytes) in files {
            let folder = entry.path.parent().unwrap_or(&entry.path);
            let named = match entry.kind {
                FileKind::CMake => survey.read_script(&entry.path, &bytes),
                _ => makefile::include_dirs(folder, &bytes),
            };
            let found = named.into_iter().filter(|named| named.is_dir());
            survey
                .include_dirs
                .extend(found.map(|found| (folder.to_owned(), found)));
        }
        survey
    }

    /// Returns the include folders that the file names.
    fn read_script(&mut self, file: &Path, bytes: &[u8]) -> Vec<PathBuf> {
        let script = Script::parse(bytes);
        let mut places = self.places_in(file);
        let mut include_dirs = Vec::new();
        for command in &script.commands {
            self.finds_cuda |= packages::finds_cuda(&script, command);
            if command.name.ends_with("add_library") {
                self.targets.insert(script.argument(command, 0).to_owned());
            }
            let ranges = include_ranges(command).into_iter();
            include_dirs.extend(ranges.filter_map(|range| places.path(&bytes[range])));
            places.follow(&script, bytes, command);
        }
        if let Some(folder) = file.parent().filter(|_| is_list(file)) {
            self.places.insert(folder.to_owned(), places);
        }
        include_dirs
    }

    /// The variables at the top of `file`.
    pub(super) fn places_in(&self, file: &Path) -> Places {
        let mut above = file.ancestors().skip(if is_list(file) { 2 } else { 1 });
        let inherited = above.find_map(|folder| self.places.get(folder));
        inherited.cloned().unwrap_or_default().entering(file)
    }

    /// Whether the project has a library of this name.
    pub(super) fn has_target(&self, name: &str) -> bool {
        self.targets.contains(name)
    }
}
