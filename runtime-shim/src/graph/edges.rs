//! Dependencies between nodes. An edge that closes a cycle is accepted, as in CUDA.

use super::Graphs;
use super::links::EdgeData;
use crate::error::{Result, require};
use crate::handle::{GraphId, NodeId};
use crate::op::node_type;
use std::collections::HashSet;
use std::hash::Hash;

fn all_distinct<T: Eq + Hash>(mut items: impl ExactSizeIterator<Item = T> + Clone) -> bool {
    const FASTER_WITHOUT_A_SET: usize = 32;
    if items.len() > FASTER_WITHOUT_A_SET {
        let mut seen = HashSet::with_capacity(items.len());
        return items.all(|item| seen.insert(item));
    }
    while let Some(item) = items.next() {
        if items.clone().any(|other| other == item) {
            return false;
        }
    }
    true
}

impl Graphs {
    /// Checks the dependencies of a node that is about to be added.
    pub(super) fn check_dependencies(
        &self,
        graph: GraphId,
        dependencies: &[NodeId],
        data: &[EdgeData],
        to_kernel: bool,
    ) -> Result {
        self.check_members(graph, dependencies)?;
        require(all_distinct(dependencies.iter()))?;
        let mut edges = dependencies.iter().zip(data);
        edges.try_for_each(|(&from, data)| data.check(&self.nodes[from].op, to_kernel))
    }

    pub(super) fn link(&mut self, from: NodeId, to: NodeId, data: &[EdgeData], index: usize) {
        self.nodes[from].dependents.push(to);
        let node = &mut self.nodes[to];
        node.dependencies.push(from);
        let data = EdgeData::nth(data, index);
        if !data.is_default() {
            self.graphs[node.graph].edge_data.insert((from, to), data);
        }
    }

    fn has_edge(&self, from: NodeId, to: NodeId) -> bool {
        let (dependents, dependencies) =
            (&self.nodes[from].dependents, &self.nodes[to].dependencies);
        if dependents.len() < dependencies.len() {
            dependents.contains(&to)
        } else {
            dependencies.contains(&from)
        }
    }

    pub fn edge_data(&self, from: NodeId, to: NodeId) -> EdgeData {
        let all = &self.graphs[self.nodes[to].graph].edge_data;
        all.get(&(from, to)).copied().unwrap_or_default()
    }

    fn check_edge_list(&self, graph: GraphId, from: &[NodeId], to: &[NodeId]) -> Result {
        self.check_members(graph, from)?;
        self.check_members(graph, to)?;
        require(all_distinct(from.iter().zip(to)))
    }

    /// Adds all of the edges, or none.
    pub fn add_edges(
        &mut self,
        graph: GraphId,
        from: &[NodeId],
        to: &[NodeId],
        data: &[EdgeData],
    ) -> Result {
        self.check_edge_list(graph, from, to)?;
        for (index, (&from, &to)) in from.iter().zip(to).enumerate() {
            require(from != to && !self.has_edge(from, to))?;
            let to_kernel = self.nodes[to].op.node_type() == node_type::KERNEL;
            EdgeData::nth(data, index).check(&self.nodes[from].op, to_kernel)?;
        }
        for (index, (&from, &to)) in from.iter().zip(to).enumerate() {
            self.link(from, to, data, index);
        }
        Ok(())
    }

    /// Removes all of the edges, or none.
    pub fn remove_edges(
        &mut self,
        graph: GraphId,
        from: &[NodeId],
        to: &[NodeId],
        data: &[EdgeData],
    ) -> Result {
        self.check_edge_list(graph, from, to)?;
        for (index, (&from, &to)) in from.iter().zip(to).enumerate() {
            self.check_shrinkable(graph)?;
            require(self.has_edge(from, to))?;
            require(self.edge_data(from, to) == EdgeData::nth(data, index))?;
        }
        for (&from, &to) in from.iter().zip(to) {
            self.nodes[from].dependents.remove(to);
            self.nodes[to].dependencies.remove(from);
            self.graphs[graph].edge_data.remove(&(from, to));
            self.note_root(to);
        }
        Ok(())
    }

    pub fn edges(&self, graph: GraphId) -> Result<impl Iterator<Item = (NodeId, NodeId)>> {
        let members = self.members(graph)?;
        Ok(members.flat_map(|(to, node)| node.dependencies.iter().map(move |&from| (from, to))))
    }
}
