//! The blocks that a pool keeps for later allocations.

use crate::device::owned::Block;
use crate::queue::{Queue, Ticket};
use std::collections::BTreeMap;
use std::sync::{Arc, Weak};

/// How many blocks of a fitting size a search looks at, so that its time is bounded.
const MAX_CANDIDATES: usize = 32;

/// A block that was freed in a queue's order. Dropping it frees the block once that point is reached,
/// so it must not be dropped under a lock.
pub struct Spare {
    block: Option<Block>,
    /// A queue is dropped only when its work is done.
    queue: Weak<Queue>,
    ticket: Ticket,
}

impl Spare {
    pub fn new(block: Block, queue: &Arc<Queue>, ticket: Ticket) -> Self {
        Self {
            block: Some(block),
            queue: Arc::downgrade(queue),
            ticket,
        }
    }

    fn bytes(&self) -> usize {
        self.block.as_ref().map_or(0, |block| block.bytes)
    }

    /// The queue whose work may still use the block.
    fn holder(&self) -> Option<Arc<Queue>> {
        let queue = self.queue.upgrade();
        queue.filter(|queue| !queue.has_finished(self.ticket))
    }
}

impl Drop for Spare {
    fn drop(&mut self) {
        if let Some(block) = self.block.take()
            && let Some(queue) = self.holder()
        {
            queue.retire(self.ticket, block);
        }
    }
}

#[derive(Default)]
pub struct Spares {
    /// By size, and then from the oldest.
    blocks: BTreeMap<(usize, u64), Spare>,
    added: u64,
    bytes: u64,
}

impl Spares {
    pub fn bytes(&self) -> u64 {
        self.bytes
    }

    pub fn add(&mut self, spare: Spare) {
        self.added += 1;
        self.bytes += spare.bytes() as u64;
        self.blocks.insert((spare.bytes(), self.added), spare);
    }

    /// At most a fifth of such a block would be wasted.
    fn fitting(&self, bytes: usize) -> impl Iterator<Item = (&(usize, u64), &Spare)> {
        let sizes = (bytes, 0)..=(bytes.saturating_add(bytes / 4), u64::MAX);
        self.blocks.range(sizes).take(MAX_CANDIDATES)
    }

    /// One that no other queue may still use.
    pub fn take_for(&mut self, bytes: usize, queue: &Queue) -> Option<Block> {
        let is_free = |spare: &Spare| spare.holder().is_none_or(|it| std::ptr::eq(&*it, queue));
        let key = *self.fitting(bytes).find(|(_, spare)| is_free(spare))?.0;
        self.bytes -= key.0 as u64;
        self.blocks.remove(&key)?.block.take()
    }

    pub fn holders(&self, bytes: usize) -> Vec<Arc<Queue>> {
        let mut queues: Vec<_> = self.fitting(bytes).filter_map(|it| it.1.holder()).collect();
        queues.sort_by_key(Arc::as_ptr);
        queues.dedup_by(|a, b| Arc::ptr_eq(a, b));
        queues
    }

    /// Takes the largest out until at most `bytes` are left.
    pub fn take_over(&mut self, bytes: u64) -> Vec<Spare> {
        let mut taken = Vec::new();
        while self.bytes > bytes
            && let Some((_, spare)) = self.blocks.pop_last()
        {
            self.bytes -= spare.bytes() as u64;
            taken.push(spare);
        }
        taken
    }
}
