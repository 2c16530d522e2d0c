//! Which translation units each file is part of.

use std::sync::OnceLock;

use petgraph::algo::kosaraju_scc;
use petgraph::graph::{DiGraph, NodeIndex};
use roaring::{MultiOps, RoaringBitmap};
use rustc_hash::{FxHashMap, FxHashSet};

use super::includes::Edges;
use super::summary::FileId;

/// Stands for the files that the same roots reach.
pub(super) type Class = u32;

#[derive(Debug, Default)]
pub(super) struct Units {
    pub roots: RoaringBitmap,
    class_of: Vec<Class>,
    roots_of: Vec<RoaringBitmap>,
    /// For each class, the classes that its files lead to.
    below: Vec<Vec<Class>>,
}

impl Units {
    /// One file of each circle that nothing leads to becomes a root too.
    pub fn new(edges: &Edges, roots: RoaringBitmap) -> Units {
        let mut graph = DiGraph::<(), ()>::with_capacity(edges.len(), edges.len());
        for _ in edges {
            graph.add_node(());
        }
        let pairs = (0..)
            .zip(edges)
            .flat_map(|(from, list)| list.iter().map(move |&to| (from, to)));
        graph.extend_with_edges(pairs);
        let mut units = Units {
            roots,
            class_of: vec![0; edges.len()],
            ..Units::default()
        };
        let mut above = vec![Vec::new(); edges.len()];
        let mut unions = FxHashMap::default();
        for circle in kosaraju_scc(&graph).iter().rev() {
            let nodes = || circle.iter().copied().map(NodeIndex::index);
            let mut outer: Vec<Class> = nodes()
                .flat_map(|node| std::mem::take(&mut above[node]))
                .collect();
            outer.sort_unstable();
            outer.dedup();
            let mut own: RoaringBitmap = nodes()
                .map(|node| node as u32)
                .filter(|&node| units.roots.contains(node))
                .collect();
            if outer.is_empty() && own.is_empty() {
                own.extend(nodes().min().map(|node| node as u32));
                units.roots |= &own;
            }
            let class = match outer[..] {
                [only] if own.is_empty() => only,
                _ if own.is_empty() => *unions
                    .entry(outer)
                    .or_insert_with_key(|outer| units.unite(outer, own)),
                _ => units.unite(&outer, own),
            };
            for node in nodes() {
                units.class_of[node] = class;
                for &next in &edges[node] {
                    above[next as usize].push(class);
                }
            }
        }
        units
    }

    /// The class that has these roots, and those of the `outer` classes.
    fn unite(&mut self, outer: &[Class], own: RoaringBitmap) -> Class {
        let roots = own | outer.iter().map(|&class| self.roots_of(class)).union();
        let same = outer
            .iter()
            .find(|&&class| self.roots_of(class).len() == roots.len());
        let class = same.copied().unwrap_or(self.roots_of.len() as Class);
        if same.is_none() {
            self.roots_of.push(roots);
            self.below.push(Vec::new());
        }
        for &other in outer {
            self.below[other as usize].push(class);
        }
        class
    }

    pub fn class_count(&self) -> usize {
        self.roots_of.len()
    }

    pub fn class_of(&self, file: FileId) -> Class {
        self.class_of[file as usize]
    }

    pub fn roots_of(&self, class: Class) -> &RoaringBitmap {
        &self.roots_of[class as usize]
    }

    pub fn roots_of_file(&self, file: FileId) -> &RoaringBitmap {
        self.roots_of(self.class_of(file))
    }
}

/// The classes that some translation units hold.
#[derive(Clone, Copy)]
pub(super) struct Visible<'a> {
    pub units: &'a Units,
    pub roots: &'a RoaringBitmap,
    /// Where [`Visible::classes`] keeps its result.
    pub listed: &'a OnceLock<Vec<Class>>,
}

impl<'a> Visible<'a> {
    pub fn holds(self, class: Class) -> bool {
        !self.roots.is_disjoint(self.units.roots_of(class))
    }

    /// Sorted.
    pub fn classes(self) -> &'a [Class] {
        self.listed.get_or_init(|| {
            let mut pending: Vec<_> = self
                .roots
                .iter()
                .map(|root| self.units.class_of(root))
                .collect();
            let mut seen = FxHashSet::default();
            while let Some(class) = pending.pop() {
                if seen.insert(class) {
                    pending.extend(&self.units.below[class as usize]);
                }
            }
            let mut classes = Vec::from_iter(seen);
            classes.sort_unstable();
            classes
        })
    }
}
