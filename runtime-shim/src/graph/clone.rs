//! Deep copies of graphs.

use super::Graphs;
use crate::error::{Error, Result, require_or};
use crate::handle::{GraphId, NodeId};
use crate::op::Op;
use std::collections::HashMap;

impl Graphs {
    /// Allocation and conditional nodes hold state that two graphs cannot share.
    fn check_copyable(&self, graph: GraphId) -> Result {
        let shareable = !self.get(graph)?.has_memory_nodes;
        require_or(shareable, Error::NotSupported)?;
        self.members(graph)?
            .try_for_each(|(_, node)| match node.op {
                Op::Conditional(_) => Err(Error::NotSupported),
                Op::Child(child) => self.check_copyable(child),
                _ => Ok(()),
            })
    }

    pub fn clone_graph(&mut self, original: GraphId) -> Result<GraphId> {
        self.check_copyable(original)?;
        self.copy(original)
    }

    fn copy(&mut self, original: GraphId) -> Result<GraphId> {
        let members: Vec<NodeId> = self.members(original)?.map(|(id, _)| id).collect();
        let edges: Vec<_> = self.edges(original)?.collect();
        let clone = self.create();
        let mut clones = HashMap::with_capacity(members.len());
        for member in members {
            let op = match self.nodes[member].op.clone() {
                Op::Child(child) => Op::Child(self.copy(child)?),
                op => op,
            };
            clones.insert(member, self.insert(clone, op));
        }
        for (from, to) in edges {
            self.link(clones[&from], clones[&to], &[self.edge_data(from, to)], 0);
        }
        self.graphs[clone].objects = self.graphs[original].objects.clone();
        self.graphs[clone].clones = clones;
        Ok(clone)
    }

    pub fn find_in_clone(&self, original: NodeId, clone: GraphId) -> Result<NodeId> {
        self.node(original)?;
        let found = self.get(clone)?.clones.get(&original).copied();
        found
            .filter(|&node| self.node(node).is_ok())
            .ok_or(Error::InvalidValue)
    }
}
