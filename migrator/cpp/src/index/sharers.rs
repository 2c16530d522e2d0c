//! The files that must agree on the parameters of a function that waits.

use std::cmp::Reverse;
use std::sync::Arc;

use petgraph::unionfind::UnionFind;
use rustc_hash::FxHashMap;

use super::summary::FileId;
use super::units::Units;
use crate::lex::Symbol;

/// How a file knows a name.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Knows {
    Calls,
    /// It may take the function's address.
    Names,
    Declares,
}

/// The files that know one name, and that translation units or calls connect.
#[derive(Debug, Default)]
pub struct Sharers {
    pub declaring: Vec<FileId>,
    /// Those that name it without a call, and do not declare it.
    pub naming: Vec<FileId>,
    /// Sorted.
    pub all: Vec<FileId>,
}

impl Sharers {
    pub(super) fn alone(file: FileId) -> Sharers {
        Sharers {
            declaring: vec![file],
            naming: Vec::new(),
            all: vec![file],
        }
    }
}

/// For each name that several files know, and each of those files.
pub(super) type SharedNames = FxHashMap<(Symbol, FileId), Arc<Sharers>>;

pub(super) fn shared_names(mut known: Vec<(Symbol, FileId, Knows)>, units: &Units) -> SharedNames {
    known.sort_unstable_by_key(|&(name, file, knows)| (name, file, Reverse(knows)));
    known.dedup_by_key(|&mut (name, file, _)| (name, file));
    let mut shared = SharedNames::default();
    for files in known
        .chunk_by(|a, b| a.0 == b.0)
        .filter(|files| files.len() > 1)
    {
        for part in connected_parts(files, units).into_iter().map(Arc::new) {
            shared.extend(
                part.all
                    .iter()
                    .map(|&file| ((files[0].0, file), part.clone())),
            );
        }
    }
    shared
}

/// A file that is alone is left out.
fn connected_parts(files: &[(Symbol, FileId, Knows)], units: &Units) -> Vec<Sharers> {
    let mut connected = UnionFind::<usize>::new(files.len());
    let mut first_in_unit = FxHashMap::default();
    for (at, &(_, file, _)) in files.iter().enumerate() {
        for root in units.roots_of_file(file) {
            connected.union(at, *first_in_unit.entry(root).or_insert(at));
        }
    }
    let mut parts: Vec<_> = files.iter().map(|_| Sharers::default()).collect();
    for (&(_, file, knows), part) in files.iter().zip(connected.into_labeling()) {
        let part = &mut parts[part];
        part.all.push(file);
        match knows {
            Knows::Declares => part.declaring.push(file),
            Knows::Names => part.naming.push(file),
            Knows::Calls => {}
        }
    }
    parts.retain(|part| part.all.len() > 1);
    parts
}
