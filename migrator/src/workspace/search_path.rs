//! Where an `#include` is looked up.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

use graphshift_core::paths::normalize;
use rustc_hash::FxHashMap;

#[derive(Default)]
pub(super) struct SearchPath {
    /// In order: those that the user gave, and those that build files name.
    pub folders: Vec<PathBuf>,
    given: usize,
    /// For each of the last, the folders of the build files that name it.
    owners: FxHashMap<usize, Vec<PathBuf>>,
    /// Which of them hold something of a name. A tree of many programs names hundreds.
    holders: FxHashMap<OsString, Vec<usize>>,
}

impl SearchPath {
    /// `named` has the folder of a build file with each include folder.
    pub fn new<'a>(
        given: impl Iterator<Item = &'a PathBuf>,
        named: impl Iterator<Item = &'a (PathBuf, PathBuf)>,
    ) -> SearchPath {
        let mut search = SearchPath::default();
        let mut numbers = FxHashMap::default();
        let mut number_of = |folder: &'a PathBuf, folders: &mut Vec<PathBuf>| {
            *numbers.entry(folder).or_insert_with(|| {
                folders.push(folder.clone());
                folders.len() - 1
            })
        };
        for folder in given {
            number_of(folder, &mut search.folders);
        }
        search.given = search.folders.len();
        for (owner, folder) in named {
            let number = number_of(folder, &mut search.folders);
            search.owners.entry(number).or_default().push(owner.clone());
        }
        for (number, folder) in search.folders.iter().enumerate().skip(search.given) {
            let inside = folder.read_dir().into_iter().flatten().flatten();
            for name in inside.map(|entry| entry.file_name()).chain(["..".into()]) {
                search.holders.entry(name).or_default().push(number);
            }
        }
        search
    }

    /// The file that `from` gets for `name`. The build files above `from` count before the others.
    pub fn find(&self, from: &Path, name: &str) -> Option<PathBuf> {
        let file_in = |folder: &PathBuf| file_in(folder, name);
        self.folders[..self.given]
            .iter()
            .find_map(file_in)
            .or_else(|| {
                let first = name.split('/').find(|&part| part != ".")?;
                let holders = self.holders.get(OsStr::new(first))?.iter();
                let (near, far): (Vec<usize>, Vec<usize>) = holders.partition(|number| {
                    self.owners[number]
                        .iter()
                        .any(|owner| from.starts_with(owner))
                });
                let far = far.into_iter().filter(|_| first != "..");
                near.into_iter()
                    .chain(far)
                    .find_map(|number| file_in(&self.folders[number]))
            })
    }
}

pub(super) fn file_in(folder: &Path, name: &str) -> Option<PathBuf> {
    Some(normalize(&folder.join(name))).filter(|file| file.is_file())
}
