//! Adding nodes and changing their parameters.

use super::links::{EdgeData, Links};
use super::{Graphs, Node};
use crate::device::Target;
use crate::error::{Error, Result, require, require_or};
use crate::handle::{GraphId, NodeId};
use crate::memory::SharedMemory;
use crate::op::allocation::Allocation;
use crate::op::conditional::{Branching, Conditional};
use crate::op::kernel::KernelCall;
use crate::op::{Op, node_type};
use std::cell::Cell;

/// A node as the program describes it. Some kinds need more work once the call is known to be valid.
pub enum Request {
    Ready(Op),
    CloneOf(GraphId),
    Move(GraphId),
    Allocate(&'static SharedMemory, &'static Target, Allocation),
    Conditional { handle: u64, kind: u32, bodies: u32 },
}

impl From<Op> for Request {
    fn from(op: Op) -> Self {
        Self::Ready(op)
    }
}

impl Request {
    pub fn node_type(&self) -> u32 {
        match self {
            Self::Ready(op) => op.node_type(),
            Self::CloneOf(_) | Self::Move(_) => node_type::GRAPH,
            Self::Allocate(..) => node_type::ALLOCATE,
            Self::Conditional { .. } => node_type::CONDITIONAL,
        }
    }

    /// Whether it may replace the parameters of `op`, in a graph or an executable one.
    pub fn check_replaces(&self, op: &Op) -> Result {
        use node_type::{ALLOCATE, CONDITIONAL, FREE};
        require(self.node_type() == op.node_type())?;
        let fixed = matches!(op.node_type(), ALLOCATE | FREE | CONDITIONAL);
        require_or(!fixed, Error::NotSupported)
    }
}

impl Graphs {
    pub fn add(
        &mut self,
        graph: GraphId,
        dependencies: &[NodeId],
        edge_data: &[EdgeData],
        request: impl Into<Request>,
    ) -> Result<NodeId> {
        let request = request.into();
        let is_kernel = request.node_type() == node_type::KERNEL;
        self.check_dependencies(graph, dependencies, edge_data, is_kernel)?;
        self.check_memory_rules(graph, &request)?;
        let op = self.fulfil(request, graph, dependencies)?;
        let node = self.insert(graph, op);
        self.note_memory_node(node);
        for (index, &from) in dependencies.iter().enumerate() {
            self.link(from, node, edge_data, index);
        }
        Ok(node)
    }

    pub(super) fn insert(&mut self, graph: GraphId, op: Op) -> NodeId {
        self.adopt(graph, &op);
        let node = self.nodes.insert(Node {
            graph,
            op,
            dependencies: Links::None,
            dependents: Links::None,
            view: None,
            rooted_at: 0,
            mark: Cell::new(0),
        });
        self.graphs[graph].members.push(node);
        self.note_root(node);
        node
    }

    fn adopt(&mut self, parent: GraphId, op: &Op) {
        for &owned in op.graphs() {
            let owned = &mut self.graphs[owned];
            (owned.parent, owned.is_child) = (Some(parent), matches!(op, Op::Child(_)));
        }
    }

    fn fulfil(&mut self, request: Request, graph: GraphId, after: &[NodeId]) -> Result<Op> {
        Ok(match request {
            Request::Ready(op) => op,
            Request::CloneOf(child) => Op::Child(self.clone_graph(child)?),
            Request::Move(child) => {
                let moved = self.get(child)?;
                require(moved.parent.is_none() && self.lineage(graph).all(|it| it != child))?;
                require_or(!moved.capturing, Error::IllegalState)?;
                Op::Child(child)
            }
            Request::Allocate(memory, target, asked) => Op::Allocate {
                block: match self.reusable_block(graph, after, target, asked.bytes)? {
                    Some(block) => block,
                    None => memory.new_graph_block(target, asked.bytes)?,
                },
                asked: asked.into(),
            },
            Request::Conditional {
                handle,
                kind,
                bodies,
            } => Op::Conditional(self.new_conditional(graph, handle, kind, bodies)?.into()),
        })
    }

    fn new_conditional(
        &mut self,
        graph: GraphId,
        handle: u64,
        kind: u32,
        bodies: u32,
    ) -> Result<Conditional> {
        const MAX_CASES: u32 = 1 << 16;
        let branching = match (kind, bodies) {
            (0, 1 | 2) => Branching::If,
            (1, 1) => Branching::While,
            (2, 1..=MAX_CASES) => Branching::Switch,
            _ => return Err(Error::InvalidValue),
        };
        let condition = self
            .lineage(graph)
            .flat_map(|owner| &self.graphs[owner].conditions)
            .find(|condition| condition.address() as u64 == handle)
            .ok_or(Error::InvalidValue)?
            .clone();
        condition.claim()?;
        Ok(Conditional {
            condition,
            branching,
            bodies: (0..bodies).map(|_| self.create()).collect(),
        })
    }

    pub fn set(&mut self, id: NodeId, request: Request) -> Result {
        let node = self.node(id)?;
        request.check_replaces(&node.op)?;
        let graph = node.graph;
        let mut replaced = node.op.graphs().iter();
        let is_fixed = replaced.any(|&child| self.graphs[child].has_memory_nodes);
        require_or(!is_fixed, Error::NotSupported)?;
        self.check_memory_rules(graph, &request)?;
        let new = self.fulfil(request, graph, &[])?;
        self.adopt(graph, &new);
        let node = &mut self.nodes[id];
        match (&mut node.op, new) {
            (Op::Kernel(call), Op::Kernel(new)) => {
                if call.arguments.bytes().len() == new.arguments.bytes().len() {
                    let bytes = call.arguments.bytes_mut();
                    bytes.copy_from_slice(new.arguments.bytes());
                } else {
                    call.arguments = new.arguments;
                }
                (call.kernel, call.shape, call.packed) = (new.kernel, new.shape, new.packed);
                if let Some(view) = &mut node.view {
                    view.point_at(call);
                }
            }
            (op, new) => {
                let old = std::mem::replace(op, new);
                self.discard(old.graphs().to_vec());
                self.note_memory_node(id);
            }
        }
        Ok(())
    }

    pub fn kernel(&mut self, node: NodeId) -> Result<&mut KernelCall> {
        match &mut self.nodes.get_mut(node)?.op {
            Op::Kernel(call) => Ok(call),
            // CUDA's answer for a library's kernel, which programs that patch nodes know to skip.
            Op::Work(_) => Err(Error::InvalidFunction),
            _ => Err(Error::InvalidValue),
        }
    }

    /// The address of a kernel node's argument array or packed list; 0 without arguments.
    pub fn argument_array(&mut self, id: NodeId) -> Result<usize> {
        let node = self.nodes.get_mut(id)?;
        let Op::Kernel(call) = &mut node.op else {
            return Err(Error::InvalidValue);
        };
        let view = node.view.get_or_insert_default();
        view.point_at(call);
        Ok(match view.entries.as_mut_slice() {
            [] => 0,
            entries => entries.as_mut_ptr() as usize,
        })
    }
}
