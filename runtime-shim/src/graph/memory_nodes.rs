//! Allocation and free nodes. An allocation reuses memory that one of its ancestors frees.

use super::nodes::Request;
use super::{Entry, Graphs};
use crate::device::Target;
use crate::error::{Error, Result, require, require_or};
use crate::handle::{GraphId, NodeId};
use crate::memory::graph_blocks::{Fate, GraphBlock};
use crate::op::Op;
use std::collections::{HashSet, VecDeque};
use std::sync::Arc;

/// Bounds the search for reusable memory, so that building a graph stays linear.
const MAX_ANCESTORS_SEARCHED: usize = 1024;

impl Graphs {
    /// Whether `graph` may get the node. CUDA does not ask that a free node follow its allocation.
    pub(super) fn check_memory_rules(&self, graph: GraphId, request: &Request) -> Result {
        let graph = self.get(graph)?;
        match request {
            Request::Allocate(..) => require_or(!graph.is_child, Error::NotSupported),
            Request::Ready(Op::Free(block)) => {
                require_or(!graph.is_child, Error::NotSupported)?;
                require(match graph.ledger.get(&block.address) {
                    Some(Entry::Allocated) => block.fate() == Fate::Undecided,
                    Some(Entry::Freed(_) | Entry::ForeignFreed) => false,
                    None => block.fate() != Fate::FreedByItsGraph,
                })
            }
            Request::Move(child) => {
                let child = self.get(*child)?;
                let is_in_use = child.has_memory_nodes && child.instance.strong_count() > 0;
                require_or(!is_in_use, Error::NotSupported)
            }
            _ => Ok(()),
        }
    }

    /// Takes note of a new node, if it is or owns an allocation or free node.
    pub(super) fn note_memory_node(&mut self, id: NodeId) {
        let node = &self.nodes[id];
        let ledger = &mut self.graphs[node.graph].ledger;
        let is_own = matches!(&node.op, Op::Free(it) if ledger.contains_key(&it.address));
        let mut enter = |block: &GraphBlock, entry: Entry, fate: Fate| {
            ledger.insert(block.address, entry);
            block.decide(fate);
        };
        match &node.op {
            Op::Allocate { block, .. } => enter(block, Entry::Allocated, Fate::Undecided),
            Op::Free(block) if is_own => enter(block, Entry::Freed(id), Fate::FreedByItsGraph),
            Op::Free(block) => enter(block, Entry::ForeignFreed, Fate::OutlivesItsGraph),
            Op::Child(child) if self.graphs[*child].has_memory_nodes => {}
            _ => return,
        }
        for owner in self.lineage(node.graph).collect::<Vec<_>>() {
            self.graphs[owner].has_memory_nodes = true;
        }
    }

    /// Memory that an allocation node can take over, if it depends on `after`.
    pub(super) fn reusable_block(
        &self,
        graph: GraphId,
        after: &[NodeId],
        target: &Target,
        bytes: usize,
    ) -> Result<Option<Arc<GraphBlock>>> {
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
                && ledger.get(&block.address) == Some(&Entry::Freed(id))
            {
                return Ok(Some(block.clone()));
            }
            pending.extend(node.dependencies.iter().filter(|&&it| seen.insert(it)));
        }
        Ok(None)
    }
}
