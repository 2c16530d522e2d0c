//! Where an `#include` is looked up. No other code searches folders for one.

use std::collections::BTreeSet;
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

    /// The files that `from` may get for the `#include`: several where the order of their folders is unknown.
    ///
    /// As for a compiler, a quoted name is sought beside `from`, and then come the folders that the
    /// user gave, and `own`, those of this very file. Build files pool the folders of all their targets, so
    /// those have no order, except that the build files above `from` count before the others.
    pub fn find(
        &self,
        from: &Path,
        include: &Include,
        own: &[PathBuf],
        exists: impl Fn(&Path) -> bool,
    ) -> Vec<PathBuf> {
        let file_in = |folder: &Path| {
            Some(normalize(&folder.join(&include.name))).filter(|file| exists(file))
        };
        // A file that finds itself means the next of its name, as with `#include_next`.
        let beside = from
            .parent()
            .filter(|_| !include.angled)
            .and_then(file_in)
            .filter(|file| file != from);
        let ordered = || {
            self.folders[..self.given]
                .iter()
                .chain(own)
                .filter_map(|folder| file_in(folder))
        };
        let is_next = from.ends_with(&include.name) && ordered().any(|file| file == from);
        let mut later = ordered().skip_while(|file| is_next && file != from);
        if let Some(file) = beside.or_else(|| later.find(|file| file != from)) {
            return vec![file];
        }
        let top = include
            .name
            .split('/')
            .find(|&part| part != ".")
            .unwrap_or_default();
        let holders = self.holders.get(OsStr::new(top)).into_iter().flatten();
        let (near, mut far): (Vec<usize>, Vec<usize>) = holders.partition(|number| {
            self.owners[number]
                .iter()
                .any(|owner| from.starts_with(owner))
        });
        far.retain(|_| top != "..");
        let found_in = |numbers: Vec<usize>| {
            let files = numbers
                .into_iter()
                .filter_map(|number| file_in(&self.folders[number]));
            Vec::from_iter(files.filter(|file| file != from).collect::<BTreeSet<_>>())
        };
        Some(found_in(near))
            .filter(|files| !files.is_empty())
            .unwrap_or_else(|| found_in(far))
    }
}
