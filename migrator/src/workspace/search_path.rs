//! Where an `#include` is looked up. No other code searches folders for one.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

use graphshift_core::paths::normalize;
use graphshift_cpp::Include;
use rustc_hash::FxHashMap;

#[derive(Default)]
pub struct SearchPath {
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

    /// The file that `from` gets for the `#include`, as a compiler finds it: beside `from` if the name is
    /// quoted, and then in the folders. The build files above `from` count before the others, whose
    /// order is unknown: if they offer several files, none is given.
    pub fn resolve(
        &self,
        from: &Path,
        include: &Include,
        exists: impl Fn(&Path) -> bool,
    ) -> Option<PathBuf> {
        let file_in = |folder: &Path| {
            Some(normalize(&folder.join(&include.name))).filter(|file| exists(file))
        };
        let beside = from.parent().filter(|_| !include.angled);
        let mut first = beside
            .into_iter()
            .chain(self.folders[..self.given].iter().map(PathBuf::as_path));
        first.find_map(file_in).or_else(|| {
            let top = include.name.split('/').find(|&part| part != ".")?;
            let holders = self.holders.get(OsStr::new(top))?.iter();
            let (near, far): (Vec<usize>, Vec<usize>) = holders.partition(|number| {
                self.owners[number]
                    .iter()
                    .any(|owner| from.starts_with(owner))
            });
            let found_in = |numbers: Vec<usize>| {
                numbers
                    .into_iter()
                    .filter_map(|number| file_in(&self.folders[number]))
            };
            found_in(near).next().or_else(|| {
                let mut found = found_in(far).filter(|_| top != "..");
                found
                    .next()
                    .filter(|first| found.all(|other| other == *first))
            })
        })
    }
}
