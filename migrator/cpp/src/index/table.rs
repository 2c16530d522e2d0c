//! Facts by name, each with the class of the file that states it.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::units::{Class, Visible};
use crate::lex::Symbol;

/// Up to this many facts of a name are each tested. For more, the visible classes are listed.
const FEW: usize = 32;

pub(super) type Row<T> = (Symbol, Class, T);

#[derive(Debug)]
pub(super) struct Table<T> {
    /// Sorted by name and class, and otherwise in the order given.
    rows: Vec<Row<T>>,
    ranges: FxHashMap<Symbol, Range<u32>>,
}

impl<T> Table<T> {
    pub fn new(rows: Vec<Row<T>>) -> Table<T> {
        Table::merging(rows, |_, _| false)
    }

    /// `merge` gets a row and the one before it, of one name and class, and says whether the earlier
    /// now stands for both.
    pub fn merging(
        mut rows: Vec<Row<T>>,
        mut merge: impl FnMut(&mut T, &mut T) -> bool,
    ) -> Table<T> {
        rows.sort_by_key(|row| (row.0, row.1));
        rows.dedup_by(|row, kept| {
            (row.0, row.1) == (kept.0, kept.1) && merge(&mut row.2, &mut kept.2)
        });
        rows.shrink_to_fit();
        let (mut ranges, mut start) = (FxHashMap::default(), 0);
        for same in rows.chunk_by(|a, b| a.0 == b.0) {
            let end = start + same.len() as u32;
            ranges.insert(same[0].0, start..end);
            start = end;
        }
        Table { rows, ranges }
    }

    pub fn has(&self, name: Symbol) -> bool {
        self.ranges.contains_key(&name)
    }

    /// The rows of a name, for each visible class that has some.
    pub fn by_class(&self, name: Symbol, visible: Visible<'_>) -> Vec<&[Row<T>]> {
        let Some(range) = self.ranges.get(&name) else {
            return Vec::new();
        };
        let rows = &self.rows[range.start as usize..range.end as usize];
        let is_one_class = rows[0].1 == rows[rows.len() - 1].1;
        if rows.len() <= FEW || is_one_class || visible.classes().len() > rows.len() {
            let mut classes = Vec::new();
            let mut rest = rows;
            while let Some(&(_, class, _)) = rest.first() {
                let same;
                (same, rest) = rest.split_at(rest.partition_point(|row| row.1 == class));
                classes.extend(visible.holds(class).then_some(same));
            }
            return classes;
        }
        let of_class = |&class: &Class| {
            let rest = &rows[rows.partition_point(|row| row.1 < class)..];
            Some(&rest[..rest.partition_point(|row| row.1 == class)])
                .filter(|same| !same.is_empty())
        };
        visible.classes().iter().filter_map(of_class).collect()
    }

    pub fn get<'a>(
        &'a self,
        name: Symbol,
        visible: Visible<'_>,
    ) -> impl Iterator<Item = &'a T> + use<'a, T> {
        self.by_class(name, visible)
            .into_iter()
            .flatten()
            .map(|row| &row.2)
    }
}
