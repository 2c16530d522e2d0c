//! Which file includes which, and which calls device functions of which. With no include path to go
//! by, a name that several files answer to is taken for the nearest of them. So a tree may hold many
//! programs.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::facts::FunctionFact;
use super::{FileSummary, Include, Traits};
use crate::lex::Symbol;
use graphshift_core::paths::normalize;
use graphshift_core::{SourceKind, source_kind};

/// How many equally near files a name may stand for.
const MOST_CANDIDATES: usize = 4;

#[derive(Debug)]
pub(super) struct File {
    pub path: PathBuf,
    pub summary: Arc<FileSummary>,
    /// Each included file, after the number of its `#include`.
    pub includes: Vec<(usize, usize)>,
    /// The files that are compiled with this one in them, which no other includes.
    pub roots: Vec<usize>,
    /// For a root: the files that define the device functions which it only declares.
    pub callees: Vec<usize>,
    /// The functions here that are called across files.
    pub external: Vec<Symbol>,
    /// Whether it is a translation unit that needs the device language.
    pub is_device_unit: bool,
}

#[derive(Debug)]
pub(super) struct Links {
    /// Sorted by path.
    pub files: Vec<File>,
    numbers: FxHashMap<PathBuf, usize>,
}

impl Links {
    pub fn new(mut summaries: Vec<(PathBuf, Arc<FileSummary>)>) -> Links {
        summaries.sort_by(|a, b| a.0.as_os_str().cmp(b.0.as_os_str()));
        let numbers = summaries
            .iter()
            .map(|(path, _)| normalize(path))
            .zip(0..)
            .collect();
        let files = summaries.into_iter().map(|(path, summary)| File {
            path,
            summary,
            includes: Vec::new(),
            roots: Vec::new(),
            callees: Vec::new(),
            external: Vec::new(),
            is_device_unit: false,
        });
        let mut links = Links {
            files: files.collect(),
            numbers,
        };
        links.resolve_includes();
        let roots = links.find_roots();
        links.link_functions(&roots);
        links
    }

    pub fn number(&self, path: &Path) -> Option<usize> {
        self.numbers.get(&normalize(path)).copied()
    }

    /// The files and all that they include, each once.
    pub fn closure(&self, files: impl IntoIterator<Item = usize>) -> Vec<usize> {
        self.reach(files, |_, _| true)
    }

    /// The files and what they include by the includes that `follows` accepts.
    pub fn reach(
        &self,
        files: impl IntoIterator<Item = usize>,
        follows: impl Fn(&File, usize) -> bool,
    ) -> Vec<usize> {
        let mut seen = FxHashSet::default();
        let mut found: Vec<_> = files
            .into_iter()
            .filter(|&file| seen.insert(file))
            .collect();
        let mut next = 0;
        while let Some(file) = found.get(next).map(|&file| &self.files[file]) {
            let followed = file
                .includes
                .iter()
                .filter(|(include, _)| follows(file, *include));
            found.extend(
                followed
                    .map(|&(_, other)| other)
                    .filter(|&other| seen.insert(other)),
            );
            next += 1;
        }
        found
    }

    /// The file that a quoted `#include` finds in its own folder.
    pub fn beside(&self, file: usize, include: &Include) -> Option<usize> {
        let folder = self.files[file].path.parent().filter(|_| !include.angled)?;
        self.number(&folder.join(&include.name))
    }

    fn resolve_includes(&mut self) {
        let mut by_name = FxHashMap::<_, Vec<_>>::default();
        for (number, file) in self.files.iter().enumerate() {
            by_name
                .entry(file.path.file_name())
                .or_default()
                .push(number);
        }
        let resolve = |file: usize, include: &Include| {
            if let Some(found) = self.beside(file, include) {
                return vec![found];
            }
            let name = Path::new(include.name.trim_start_matches(['.', '/']));
            let candidates = by_name
                .get(&name.file_name())
                .map_or(&[][..], Vec::as_slice);
            self.nearest(file, candidates, |other| {
                self.files[other].path.ends_with(name)
            })
        };
        let resolved: Vec<Vec<_>> = (0..self.files.len())
            .map(|file| {
                let includes = self.files[file].summary.includes.iter().enumerate();
                let found = includes.flat_map(|(at, include)| {
                    resolve(file, include)
                        .into_iter()
                        .map(move |other| (at, other))
                });
                found.collect()
            })
            .collect();
        for (file, includes) in self.files.iter_mut().zip(resolved) {
            file.includes = includes;
        }
    }

    /// Those of the sorted candidates that share the most folders with `file`. None if they are many.
    fn nearest(
        &self,
        file: usize,
        candidates: &[usize],
        fits: impl Fn(usize) -> bool,
    ) -> Vec<usize> {
        let path = |file: usize| self.files[file].path.as_os_str().as_encoded_bytes();
        let shared = |other: usize| {
            let common = path(file)
                .iter()
                .zip(path(other))
                .take_while(|(a, b)| a == b);
            common
                .filter(|(byte, _)| std::path::is_separator(char::from(**byte)))
                .count()
        };
        let (before, after) =
            candidates.split_at(candidates.partition_point(|&other| other < file));
        let fitting = |other: &&usize| **other != file && fits(**other);
        let before = before
            .iter()
            .rev()
            .filter(fitting)
            .take(MOST_CANDIDATES + 1);
        let after = after.iter().filter(fitting).take(MOST_CANDIDATES + 1);
        let mut found: Vec<_> = before.chain(after).copied().collect();
        let best = found.iter().map(|&other| shared(other)).max();
        found.retain(|&other| Some(shared(other)) == best);
        if found.len() > MOST_CANDIDATES {
            found.clear();
        }
        found
    }

    fn find_roots(&mut self) -> Vec<(usize, Vec<usize>)> {
        let edges = self.files.iter().flat_map(|file| &file.includes);
        let included: FxHashSet<_> = edges.map(|&(_, file)| file).collect();
        let mut roots = Vec::new();
        for file in 0..self.files.len() {
            let kind = source_kind(&self.files[file].path);
            let is_root = !included.contains(&file);
            self.files[file].is_device_unit = match kind {
                Some(SourceKind::Cuda) => true,
                Some(SourceKind::Cpp) if is_root => {
                    let seen = self.reach([file], |file, include| {
                        file.summary
                            .includes_for_cuda
                            .binary_search(&include)
                            .is_err()
                    });
                    seen.iter()
                        .any(|&file| self.files[file].summary.has_device_code)
                }
                _ => false,
            };
            if is_root {
                let closure = self.closure([file]);
                for &member in &closure {
                    self.files[member].roots.push(file);
                }
                roots.push((file, closure));
            }
        }
        roots
    }

    fn link_functions(&mut self, roots: &[(usize, Vec<usize>)]) {
        let is_linked = |function: &&FunctionFact| {
            let written = function.specifiers.written;
            let is_static = written.contains(Traits::STATIC) && !function.in_class;
            let is_inline =
                written.contains(Traits::INLINE) || (function.in_class && function.is_defined);
            !is_static && !is_inline && !written.contains(Traits::KERNEL)
        };
        let mut definitions = FxHashMap::<_, Vec<_>>::default();
        for (number, file) in self.files.iter().enumerate() {
            for function in file
                .summary
                .functions
                .iter()
                .filter(is_linked)
                .filter(|function| function.is_defined)
            {
                // `space::name` may be declared within its namespace, where it has no owner.
                for key in [function.key, function.name] {
                    let files = definitions.entry(key).or_default();
                    files.extend((files.last() != Some(&number)).then_some(number));
                }
            }
        }
        let mut calls = Vec::new();
        for (root, closure) in roots
            .iter()
            .filter(|(root, _)| self.files[*root].is_device_unit)
        {
            let is_here = |file: usize| self.files[file].roots.binary_search(root).is_ok();
            for &declaring in closure {
                let functions = self.files[declaring].summary.functions.iter();
                for function in functions
                    .filter(is_linked)
                    .filter(|function| !function.is_defined)
                {
                    let Some(defining) = definitions.get(&function.key) else {
                        continue;
                    };
                    let mut elsewhere = self.nearest(declaring, defining, |file| !is_here(file));
                    if closure
                        .iter()
                        .any(|file| defining.binary_search(file).is_ok())
                    {
                        // Only an overload, declared in the same header, can then lie elsewhere.
                        elsewhere.retain(|&file| {
                            self.files[file]
                                .includes
                                .iter()
                                .any(|&(_, other)| other == declaring)
                        });
                    }
                    let is_named = |&file: &usize| {
                        self.files[file]
                            .summary
                            .mentions_of(function.name)
                            .next()
                            .is_some()
                    };
                    if !elsewhere.is_empty()
                        && (function.name == Symbol::new(b"operator")
                            || closure.iter().any(is_named))
                    {
                        calls.extend(
                            elsewhere
                                .iter()
                                .map(|&defining| (*root, declaring, defining, function.key)),
                        );
                    }
                }
            }
        }
        for (root, declaring, defining, key) in calls {
            self.files[root].callees.push(defining);
            self.files[declaring].external.push(key);
            self.files[defining].external.push(key);
        }
    }
}
