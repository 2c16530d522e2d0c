//! Which file includes which.
//!
//! The search path decides. Where it gives nothing, an `#include` may mean any file that has its
//! name, and gets the union of those candidates. In a tree of many programs that would mix their
//! declarations, so a candidate that another file includes, or lies nearest to, only lends its
//! effects. Too many effects cost speed; too few give wrong results.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use graphshift_core::filled_in;
use graphshift_core::paths::normalize;
use roaring::RoaringBitmap;
use rustc_hash::FxHashMap;

use super::summary::{File, FileId, Include, IncludeFact};

/// How many equally near files are all taken as meant.
const MOST_NEAREST: usize = 4;

/// For each node, the nodes that it leads to. The first nodes are the files.
pub(super) type Edges = Vec<Vec<u32>>;

#[derive(Debug)]
pub(super) struct IncludeGraph {
    numbers: FxHashMap<PathBuf, FileId>,
    /// The files that fit each name which the search path did not find, sorted.
    candidates: FxHashMap<String, Vec<FileId>>,
    /// For each file, the files that include it or have it as their nearest candidate.
    includers: Vec<Vec<(FileId, IncludeFact)>>,
    /// For each file, what it includes so, after the number of its `#include`.
    included: Vec<Vec<(usize, FileId)>>,
    /// The files whose includes are guessed, by the name.
    guessers: Vec<(String, Vec<FileId>)>,
}

impl IncludeGraph {
    pub fn new(files: &[Arc<File>]) -> IncludeGraph {
        let mut graph = IncludeGraph {
            numbers: files
                .iter()
                .map(|file| normalize(&file.path))
                .zip(0..)
                .collect(),
            candidates: FxHashMap::default(),
            includers: vec![Vec::new(); files.len()],
            included: vec![Vec::new(); files.len()],
            guessers: Vec::new(),
        };
        let mut by_name = FxHashMap::<_, Vec<FileId>>::default();
        for (number, file) in (0..).zip(files) {
            by_name
                .entry(filled_in(&file.path).file_name())
                .or_default()
                .push(number);
        }
        let mut guessers = FxHashMap::<&str, Vec<FileId>>::default();
        for (number, file) in (0..).zip(files) {
            for (at, (include, found)) in file.includes().enumerate() {
                let meant = match found {
                    Some(path) => Vec::from_iter(graph.number(path)),
                    None if include.is_standard() => continue,
                    None => match graph
                        .beside(file, include)
                        .or_else(|| graph.beside(file, &include.by_other_name()?))
                        .filter(|&beside| beside != number)
                    {
                        Some(beside) => vec![beside],
                        None => {
                            let candidates = graph.find_candidates(files, &by_name, &include.name);
                            let nearest = nearest(files, number, candidates, |_| true);
                            if nearest.len() < candidates.len() {
                                guessers.entry(&include.name).or_default().push(number);
                            }
                            nearest
                        }
                    },
                };
                for other in meant {
                    graph.included[number as usize].push((at, other));
                    graph.includers[other as usize].push((number, file.summary.include_facts[at]));
                }
            }
        }
        graph.guessers = guessers
            .into_iter()
            .map(|(name, files)| (name.to_owned(), files))
            .collect();
        graph
    }

    fn find_candidates(
        &mut self,
        files: &[Arc<File>],
        by_name: &FxHashMap<Option<&std::ffi::OsStr>, Vec<FileId>>,
        name: &str,
    ) -> &[FileId] {
        let ending = Path::new(name.trim_start_matches(['.', '/']));
        if let Some(named) = by_name.get(&ending.file_name())
            && !self.candidates.contains_key(name)
        {
            let fitting = named
                .iter()
                .filter(|&&file| filled_in(&files[file as usize].path).ends_with(ending));
            self.candidates
                .insert(name.to_owned(), fitting.copied().collect());
        }
        self.candidates(name)
    }

    pub fn candidates(&self, name: &str) -> &[FileId] {
        self.candidates.get(name).map_or(&[], Vec::as_slice)
    }

    pub fn number(&self, path: &Path) -> Option<FileId> {
        self.numbers
            .get(path)
            .or_else(|| self.numbers.get(&normalize(path)))
            .copied()
    }

    /// The file that a quoted `#include` finds in its own folder.
    pub fn beside(&self, file: &File, include: &Include) -> Option<FileId> {
        let folder = file.path.parent().filter(|_| !include.angled)?;
        self.number(&folder.join(&include.name))
    }

    pub fn included(&self, file: FileId) -> &[(usize, FileId)] {
        &self.included[file as usize]
    }

    pub fn is_included(&self, file: FileId) -> bool {
        !self.includers[file as usize].is_empty()
    }

    /// The files, and all that reach them by the includes that `follows` accepts.
    pub fn with_includers(
        &self,
        files: impl IntoIterator<Item = FileId>,
        follows: impl Fn(IncludeFact) -> bool,
    ) -> RoaringBitmap {
        let (mut reached, mut pending) = (RoaringBitmap::new(), Vec::from_iter(files));
        while let Some(file) = pending.pop() {
            if reached.insert(file) {
                let includers = self.includers[file as usize].iter();
                pending.extend(
                    includers
                        .filter(|(_, fact)| follows(*fact))
                        .map(|(file, _)| file),
                );
            }
        }
        reached
    }

    /// The includes, and the guesses at the candidates that `is_guessed` accepts. Each name has a
    /// node between its includers and its candidates, which keeps the edges few.
    pub fn edges(&self, is_guessed: impl Fn(FileId) -> bool) -> Edges {
        let included = self.included.iter();
        let mut edges: Edges = included
            .map(|list| list.iter().map(|&(_, file)| file).collect())
            .collect();
        for (name, guessers) in &self.guessers {
            let node = edges.len() as u32;
            let guessed: Vec<_> = self
                .candidates(name)
                .iter()
                .copied()
                .filter(|&file| is_guessed(file))
                .collect();
            if !guessed.is_empty() {
                edges.push(guessed);
                for &file in guessers {
                    edges[file as usize].push(node);
                }
            }
        }
        edges
    }
}

/// Those of the sorted candidates that share the most folders with `file`. None if they are many.
pub(super) fn nearest(
    files: &[Arc<File>],
    file: FileId,
    candidates: &[FileId],
    fits: impl Fn(FileId) -> bool,
) -> Vec<FileId> {
    let path = |file: FileId| files[file as usize].path.as_os_str().as_encoded_bytes();
    let shared = |other: FileId| {
        let common = path(file)
            .iter()
            .zip(path(other))
            .take_while(|(a, b)| a == b);
        common
            .filter(|(byte, _)| std::path::is_separator(char::from(**byte)))
            .count()
    };
    let (before, after) = candidates.split_at(candidates.partition_point(|&other| other < file));
    let fitting = |other: &&FileId| **other != file && fits(**other);
    let before = before.iter().rev().filter(fitting).take(MOST_NEAREST + 1);
    let after = after.iter().filter(fitting).take(MOST_NEAREST + 1);
    let mut found: Vec<_> = before.chain(after).copied().collect();
    let best = found.iter().map(|&other| shared(other)).max();
    found.retain(|&other| Some(shared(other)) == best);
    if found.len() > MOST_NEAREST {
        found.clear();
    }
    found
}
