//! An independent copy of a graph and of those that it owns, in flat arrays.

use crate::error::{Error, Result};
use crate::graph::Graphs;
use crate::graph::user_object::HeldObject;
use crate::handle::{GraphId, NodeId};
use crate::op::Op;
use crate::op::conditional::Condition;
use crate::op::transfer::Place;
use std::ops::Range;
use std::sync::Arc;

pub struct FrozenNode {
    pub op: Op,
    /// The handle by which the program names it.
    pub source: NodeId,
    dependencies_end: u32,
    /// The level of the first graph that it owns; the others follow.
    pub first_level: u32,
    pub enabled: bool,
}

impl FrozenNode {
    pub fn does_work(&self) -> bool {
        self.enabled && !self.op.is_inert()
    }

    /// Those of the graphs that it owns.
    pub fn levels(&self) -> Range<usize> {
        self.first_level as usize..self.first_level as usize + self.op.graphs().len()
    }
}

#[derive(Default)]
pub struct Snapshot {
    pub nodes: Vec<FrozenNode>,
    dependencies: Vec<u32>,
    /// The nodes of each graph, the outermost first. A node comes after its dependencies, in the order
    /// by which CUDA pairs nodes in an update: depth first from the sinks.
    pub levels: Vec<Range<usize>>,
    pub conditions: Vec<Arc<Condition>>,
    pub objects: Vec<HeldObject>,
}

/// Why a graph cannot be instantiated or used for an update, in CUDA's terms.
#[derive(Clone, Copy)]
pub struct Refusal {
    pub error: Error,
    pub reason: u32,
    pub node: NodeId,
    pub from_node: NodeId,
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        const UNSPECIFIED: u32 = 1;
        Self::new(error, UNSPECIFIED, NodeId::NULL)
    }
}

impl Refusal {
    pub fn new(error: Error, reason: u32, node: NodeId) -> Self {
        Self {
            error,
            reason,
            node,
            from_node: NodeId::NULL,
        }
    }
}

const INVALID_STRUCTURE: u32 = 2;
const OPERATION_NOT_SUPPORTED: u32 = 3;
const HANDLE_UNUSED: u32 = 5;

/// A node's mark is one of these, or its index in the snapshot.
const UNVISITED: u32 = u32::MAX;
const ON_PATH: u32 = u32::MAX - 1;

fn invalid(reason: u32, node: NodeId) -> Refusal {
    Refusal::new(Error::InvalidValue, reason, node)
}

fn allowed_in_body(op: &Op) -> bool {
    !matches!(
        op,
        Op::Host(_)
            | Op::Wait(_)
            | Op::Record(_)
            | Op::Batch(_)
            | Op::Allocate { .. }
            | Op::Free(_)
    )
}

impl Snapshot {
    pub fn of(graphs: &Graphs, top: GraphId) -> Result<Self, Refusal> {
        let mut snapshot = Self::default();
        // Each graph, and whether it lies within a conditional node.
        let mut pending = vec![(top, false)];
        while let Some(&(graph, in_body)) = pending.get(snapshot.levels.len()) {
            let level = snapshot.freeze(graphs, graph)?;
            for node in &mut snapshot.nodes[level.clone()] {
                if in_body && !allowed_in_body(&node.op) {
                    return Err(invalid(OPERATION_NOT_SUPPORTED, node.source));
                }
                node.first_level = pending.len() as u32;
                let in_body = in_body || matches!(node.op, Op::Conditional(_));
                pending.extend(node.op.graphs().iter().map(|&owned| (owned, in_body)));
            }
            snapshot.levels.push(level);
            let graph = graphs.get(graph)?;
            if !graph.conditions.iter().all(|it| it.has_node()) {
                return Err(invalid(HANDLE_UNUSED, NodeId::NULL));
            }
            snapshot.conditions.extend_from_slice(&graph.conditions);
            snapshot.objects.extend_from_slice(&graph.objects);
        }
        Ok(snapshot)
    }

    /// Appends one graph's nodes. The path is a vector, since a chain may be of any length.
    fn freeze(&mut self, graphs: &Graphs, graph: GraphId) -> Result<Range<usize>, Refusal> {
        let (start, mut count) = (self.nodes.len(), 0);
        for (_, node) in graphs.members(graph)? {
            node.mark.set(UNVISITED);
            count += 1;
        }
        self.nodes.reserve(count);
        let mut path = Vec::new();
        for (sink, node) in graphs.members(graph)? {
            if node.dependents.is_empty() {
                path.push((sink, node, 0));
            }
            while let Some((id, node, visited)) = path.pop() {
                if let Some(&next) = node.dependencies.get(visited) {
                    node.mark.set(ON_PATH);
                    path.push((id, node, visited + 1));
                    let dependency = graphs.node(next)?;
                    match dependency.mark.get() {
                        UNVISITED => path.push((next, dependency, 0)),
                        ON_PATH => return Err(invalid(INVALID_STRUCTURE, next)),
                        _ => {}
                    }
                    continue;
                }
                node.mark.set(self.nodes.len() as u32);
                for &dependency in node.dependencies.iter() {
                    self.dependencies.push(graphs.node(dependency)?.mark.get());
                }
                self.nodes.push(FrozenNode {
                    op: node.op.clone(),
                    source: id,
                    dependencies_end: self.dependencies.len() as u32,
                    first_level: 0,
                    enabled: true,
                });
            }
        }
        // Only a cycle keeps a node from leading to a sink.
        if self.nodes.len() != start + count {
            return Err(invalid(INVALID_STRUCTURE, NodeId::NULL));
        }
        Ok(start..self.nodes.len())
    }

    pub fn dependencies(&self, node: usize) -> &[u32] {
        let start = node
            .checked_sub(1)
            .map(|it| self.nodes[it].dependencies_end);
        &self.dependencies[start.unwrap_or(0) as usize..self.nodes[node].dependencies_end as usize]
    }

    /// A kernel can launch only device work, on memory that the device reaches.
    pub fn check_for_device_launch(
        &self,
        is_unmapped: impl Fn(Place) -> bool,
    ) -> Result<(), Refusal> {
        let is_allowed = |op: &Op| match op {
            Op::Kernel(_) | Op::Work(_) | Op::Fill(_) | Op::Child(_) | Op::Empty => true,
            Op::Copy(copy) => [copy.to, copy.from]
                .iter()
                .all(|side| side.array.is_none() && !is_unmapped(side.place)),
            _ => false,
        };
        match self.nodes.iter().find(|node| !is_allowed(&node.op)) {
            Some(node) => Err(invalid(OPERATION_NOT_SUPPORTED, node.source)),
            None if self.nodes.is_empty() => Err(invalid(INVALID_STRUCTURE, NodeId::NULL)),
            None => Ok(()),
        }
    }

    /// Whether it holds state that a second executable graph could not share.
    pub fn is_exclusive(&self) -> bool {
        let has_state = |op: &Op| op.owns_resources() && !matches!(op, Op::Work(_));
        self.nodes.iter().any(|node| has_state(&node.op))
    }
}
