//! Graphs as the program edits them. Nothing here touches a device.

pub mod argument_view;
mod clone;
pub mod dot;
mod edges;
pub mod links;
mod memory_nodes;
pub mod nodes;
pub mod user_object;

use crate::error::{Error, Result, require, require_or};
use crate::handle::{GraphId, NodeId, Slab, kind};
use crate::op::Op;
use crate::op::conditional::Condition;
use argument_view::ArgumentView;
use links::{EdgeData, Links};
use std::cell::Cell;
use std::cmp::Reverse;
use std::collections::HashMap;
use std::sync::{Arc, Weak};
use user_object::HeldObject;

#[derive(Default)]
pub struct Graph {
    /// In the order of their creation. Destroyed ones linger, so that removal takes constant time.
    members: Vec<NodeId>,
    destroyed_members: usize,
    /// The graph that owns this one through a child or conditional node.
    pub parent: Option<GraphId>,
    is_child: bool,
    roots_made: u32,
    pub capturing: bool,
    /// Only of edges whose data is not the default.
    edge_data: HashMap<(NodeId, NodeId), EdgeData>,
    /// In a clone, its nodes by their originals.
    clones: HashMap<NodeId, NodeId>,
    pub objects: Vec<HeldObject>,
    pub conditions: Vec<Arc<Condition>>,
    /// The last thing that it does to each of its blocks, by address.
    ledger: HashMap<usize, Entry>,
    /// Whether it, or a graph that it owns, has an allocation or free node.
    has_memory_nodes: bool,
    /// Alive while an executable graph made from this one is.
    pub instance: Weak<()>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Entry {
    Allocated,
    Freed(NodeId),
    /// Another graph allocates it.
    ForeignFreed,
}

pub struct Node {
    graph: GraphId,
    pub op: Op,
    pub dependencies: Links,
    pub dependents: Links,
    view: Option<Box<ArgumentView>>,
    /// When it last became a root, by its graph's count.
    rooted_at: u32,
    /// Scratch space for traversals.
    pub mark: Cell<u32>,
}

#[derive(Default)]
pub struct Graphs {
    graphs: Slab<Graph, kind::Graph>,
    nodes: Slab<Node, kind::Node>,
}

impl Graphs {
    pub fn create(&mut self) -> GraphId {
        self.graphs.insert(Graph::default())
    }

    pub fn get(&self, graph: GraphId) -> Result<&Graph> {
        self.graphs.get(graph)
    }

    pub fn get_mut(&mut self, graph: GraphId) -> Result<&mut Graph> {
        self.graphs.get_mut(graph)
    }

    pub fn node(&self, node: NodeId) -> Result<&Node> {
        self.nodes.get(node)
    }

    /// The nodes of a graph, in the order of their creation.
    pub fn members(&self, graph: GraphId) -> Result<impl Iterator<Item = (NodeId, &Node)>> {
        let members = self.get(graph)?.members.iter();
        Ok(members.filter_map(|&id| Some((id, self.node(id).ok()?))))
    }

    /// In CUDA's order: the latest to have become a root comes first.
    pub fn roots(&self, graph: GraphId) -> Result<impl Iterator<Item = NodeId>> {
        let members = self.members(graph)?;
        let mut roots: Vec<_> = members.filter(|it| it.1.dependencies.is_empty()).collect();
        roots.sort_by_key(|(_, node)| Reverse(node.rooted_at));
        Ok(roots.into_iter().map(|(id, _)| id))
    }

    /// Call it when a node may have become a root.
    fn note_root(&mut self, id: NodeId) {
        let node = &mut self.nodes[id];
        let count = &mut self.graphs[node.graph].roots_made;
        *count = count.wrapping_add(1);
        node.rooted_at = *count;
    }

    pub fn check_members(&self, graph: GraphId, nodes: &[NodeId]) -> Result {
        self.get(graph)?;
        let is_member = |&node: &NodeId| self.node(node).is_ok_and(|node| node.graph == graph);
        require(nodes.iter().all(is_member))
    }

    pub fn has_dependents(&self, node: NodeId) -> bool {
        self.node(node).is_ok_and(|it| !it.dependents.is_empty())
    }

    pub fn set_capturing(&mut self, graph: GraphId, capturing: bool) {
        if let Ok(graph) = self.get_mut(graph) {
            graph.capturing = capturing;
        }
    }

    /// A graph and those that own it, innermost first.
    fn lineage(&self, graph: GraphId) -> impl Iterator<Item = GraphId> {
        std::iter::successors(Some(graph), |&graph| self.get(graph).ok()?.parent)
    }

    pub fn destroy(&mut self, graph: GraphId) -> Result {
        let found = self.get(graph)?;
        require(found.parent.is_none())?;
        require_or(!found.capturing, Error::IllegalState)?;
        self.discard(vec![graph]);
        Ok(())
    }

    /// Removes graphs with all that they own.
    fn discard(&mut self, mut pending: Vec<GraphId>) {
        while let Some(graph) = pending.pop() {
            let members = self.graphs.remove(graph).map(|graph| graph.members);
            // In reverse, so that the next graph gets these slots in their order.
            for member in members.into_iter().flatten().rev() {
                if let Ok(node) = self.nodes.remove(member) {
                    pending.extend(node.op.graphs());
                }
            }
        }
    }

    /// Takes away a node and its edges, without bridging them.
    pub fn destroy_node(&mut self, id: NodeId) -> Result {
        let graph = self.node(id)?.graph;
        self.check_shrinkable(graph)?;
        let node = self.nodes.remove(id)?;
        let graph = &mut self.graphs[graph];
        for &from in node.dependencies.iter() {
            self.nodes[from].dependents.remove(id);
            graph.edge_data.remove(&(from, id));
        }
        for &to in node.dependents.iter() {
            self.nodes[to].dependencies.remove(id);
            graph.edge_data.remove(&(id, to));
        }
        graph.destroyed_members += 1;
        if graph.destroyed_members * 2 > graph.members.len() {
            graph.members.retain(|&it| self.nodes.get(it).is_ok());
            graph.destroyed_members = 0;
        }
        node.dependents.iter().for_each(|&to| self.note_root(to));
        if let Op::Conditional(conditional) = &node.op {
            conditional.condition.release();
        }
        self.discard(node.op.graphs().to_vec());
        Ok(())
    }

    /// Allocation nodes share memory on the strength of the edges, so those must stay.
    fn check_shrinkable(&self, graph: GraphId) -> Result {
        let graph = self.get(graph)?;
        require_or(!graph.capturing, Error::IllegalState)?;
        require_or(!graph.has_memory_nodes, Error::NotSupported)
    }
}
