//! What is kept of a capture, and of each stream that takes part in it.

use crate::error::{Error, Result};
use crate::graph::links::EdgeData;
use crate::handle::{CaptureId, GraphId, NodeId, StreamId};
use std::cell::Cell;

#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(u32)]
pub enum CaptureMode {
    Global,
    ThreadLocal,
    Relaxed,
}

impl CaptureMode {
    pub fn from_code(code: u32) -> Result<Self> {
        [Self::Global, Self::ThreadLocal, Self::Relaxed]
            .get(code as usize)
            .copied()
            .ok_or(Error::InvalidValue)
    }
}

thread_local! {
    pub static THREAD_MODE: Cell<CaptureMode> = const { Cell::new(CaptureMode::Global) };
}

pub struct Capture {
    pub(super) id: CaptureId,
    pub graph: GraphId,
    /// Whether the capture made the graph, and so destroys it on failure.
    pub(super) owns_graph: bool,
    pub(super) origin: StreamId,
    pub(super) device: usize,
    pub(super) mode: CaptureMode,
    pub(super) thread: u64,
    pub invalid: bool,
    pub(super) members: Vec<StreamId>,
    /// Tails of destroyed members, which must still be joined.
    pub(super) orphans: Vec<NodeId>,
    /// Nodes that the program took out of a tail, which need not be.
    pub(super) released: Vec<NodeId>,
}

/// The nodes on which a capturing stream's next node will depend.
pub struct Tail {
    pub capture: CaptureId,
    pub nodes: Vec<NodeId>,
    /// One for each node.
    pub edge_data: Vec<EdgeData>,
}

impl Tail {
    pub(super) fn new(capture: CaptureId) -> Self {
        Self {
            capture,
            nodes: Vec::new(),
            edge_data: Vec::new(),
        }
    }

    pub(super) fn clear(&mut self) {
        self.nodes.clear();
        self.edge_data.clear();
    }

    pub(super) fn extend(&mut self, nodes: &[NodeId], edge_data: &[EdgeData]) {
        for (index, node) in nodes.iter().enumerate() {
            if !self.nodes.contains(node) {
                self.nodes.push(*node);
                let data = edge_data.get(index).copied().unwrap_or_default();
                self.edge_data.push(data);
            }
        }
    }
}
