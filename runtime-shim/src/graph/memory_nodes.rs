//! Allocation and free nodes. An allocation reuses memory that one of its ancestors frees.

use super::{GraphId, Graphs, NodeId};
use crate::device::Target;
use crate::error::{Result, require};
use crate::memory::graph_blocks::GraphBlock;
use crate::op::Op;
use std::collections::{HashMap, HashSet, VecDeque};
use std::sync::Arc;

/// Bounds the search for reusable memory, so that building a graph stays linear.
const MAX_ANCESTORS_SEARCHED: usize = 1024;

/// The last thing that a graph does to each of its blocks, by address.
#[derive(Default)]
pub struct Ledger(HashMap<usize, Entry>);

#[derive(Clone, Copy, PartialEq, Eq)]
enum Entry {
    Allocated,
    Freed(NodeId),
    /// Another graph allocates it.
    ForeignFreed,
}

impl Ledger {
    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(super) fn check(&self, op: &Op) -> Result {
        match op {
            Op::Free(block) => require(matches!(
                self.0.get(&block.address),
                None | Some(Entry::Allocated)
            )),
            _ => Ok(()),
        }
    }

    pub(super) fn enter(&mut self, node: NodeId, op: &Op) {
        let (block, entry) = match op {
            Op::Allocate { block, .. } => (block, Entry::Allocated),
            Op::Free(block) if self.0.contains_key(&block.address) => (block, Entry::Freed(node)),
            Op::Free(block) => (block, Entry::ForeignFreed),
            _ => return,
        };
        self.0.insert(block.address, entry);
    }
}

impl Graphs {
    /// Memory for an allocation node that will depend on `after`.
    pub fn block_for(
        &self,
        graph: GraphId,
        after: &[NodeId],
        target: &'static Target,
        bytes: usize,
    ) -> Result<Arc<GraphBlock>> {
        let ledger = &self.get(graph)?.ledger;
        let mut seen: HashSet<NodeId> = after.iter().copied().collect();
        let mut pending: VecDeque<NodeId> = after.iter().copied().collect();
        while let Some(id) = pending.pop_front()
            && !ledger.is_empty()
            && seen.len() <= MAX_ANCESTORS_SEARCHED
        {
            let node = self.node(id)?;
            if let Op::Free(block) = &node.op
                && block.bytes >= bytes
                && block.device == target.ordinal
                && ledger.0.get(&block.address) == Some(&Entry::Freed(id))
            {
                return Ok(block.clone());
            }
            pending.extend(node.dependencies.iter().filter(|&&it| seen.insert(it)));
        }
        GraphBlock::new(target, bytes)
    }
}
