//! Graphs as the program edits them. Nothing here touches a device.

mod clone;
pub mod conditional;
pub mod dot;
pub mod edges;
mod memory_nodes;
pub mod nodes;
pub mod user_object;

use crate::error::{Error, Result, require, require_or};
use crate::handle::{Handle, Named, Slab, Tag};
use crate::op::Op;
use conditional::Condition;
use edges::{EdgeData, Links};
use memory_nodes::Ledger;
use nodes::ArgumentView;
use std::cell::Cell;
use std::collections::HashMap;
use std::sync::{Arc, Weak};
use user_object::HeldObject;

pub type GraphId = Handle<Graph>;
pub type NodeId = Handle<Node>;

#[derive(Default)]
pub struct Graph {
    /// In the order of their creation. Destroyed ones linger, so that removal takes constant time.
    members: Vec<NodeId>,
    destroyed_members: usize,
    /// The graph that owns this one through a child or conditional node.
    pub parent: Option<GraphId>,
    pub capturing: bool,
    /// Only of edges whose data is not the default.
    edge_data: HashMap<(NodeId, NodeId), EdgeData>,
    /// In a clone, its nodes by their originals.
    clones: HashMap<NodeId, NodeId>,
    pub objects: Vec<HeldObject>,
    pub conditions: Vec<Arc<Condition>>,
    ledger: Ledger,
    /// Alive while an executable graph made from this one is.
    pub instance: Weak<()>,
}

impl Named for Graph {
    const TAG: Tag = Tag::Graph;
}

pub struct Node {
    graph: GraphId,
    pub op: Op,
    pub dependencies: Links,
    pub dependents: Links,
    view: Option<Box<ArgumentView>>,
    /// Scratch space for traversals.
    pub mark: Cell<u32>,
}

impl Named for Node {
    const TAG: Tag = Tag::Node;
}

#[derive(Default)]
pub struct Graphs {
    graphs: Slab<Graph>,
    nodes: Slab<Node>,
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
        require_or(graph.ledger.is_empty(), Error::NotSupported)
    }
}
