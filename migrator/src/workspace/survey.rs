//! What a project's build files say.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use graphshift_builds::cmake::{self, is_list};
use graphshift_builds::{architectures, makefile, pre_includes};
use graphshift_core::{Entry, FileKind};
use rayon::prelude::*;

use super::read::read;

#[derive(Debug, Default)]
pub struct Survey {
    /// Each include folder that a build file names, after that file's folder.
    pub include_dirs: Vec<(PathBuf, PathBuf)>,
    /// The CUDA architectures that they write out, such as 80.
    pub architectures: BTreeSet<u32>,
    /// The names of the headers of `-include`, by the folder of the build files that give them.
    pub pre_includes: BTreeMap<PathBuf, Vec<String>>,
    pub(crate) cmake: cmake::Index,
}

impl Survey {
    pub fn of(entries: &[Entry]) -> Survey {
        let mut survey = Survey {
            include_dirs: Vec::new(),
            architectures: BTreeSet::new(),
            pre_includes: BTreeMap::new(),
            cmake: cmake::Index::new(entries),
        };
        let builds = entries
            .par_iter()
            .filter(|entry| matches!(entry.kind, FileKind::CMake | FileKind::OtherBuild));
        let mut files: Vec<_> = builds
            .filter_map(|entry| Some((entry, read(&entry.path).ok()?)))
            .filter(|(entry, bytes)| !makefile::is_unrelated_script(&entry.path, bytes))
            .collect();
        files.sort_by_key(|(entry, _)| (entry.path.components().count(), !is_list(&entry.path)));
        for (entry, bytes) in files {
            let folder = entry.path.parent().unwrap_or(&entry.path);
            let named = match entry.kind {
                FileKind::CMake => survey.cmake.insert(&entry.path, &bytes),
                _ => makefile::include_dirs(folder, &bytes),
            };
            survey.architectures.extend(match entry.kind {
                FileKind::CMake => architectures::in_cmake(&bytes),
                _ => architectures::in_flags(&bytes),
            });
            let headers = survey.pre_includes.entry(folder.to_owned()).or_default();
            headers.extend(pre_includes::in_flags(&bytes));
            let found = named.into_iter().filter(|named| named.is_dir());
            survey
                .include_dirs
                .extend(found.map(|found| (folder.to_owned(), found)));
        }
        survey
    }
}
