//! The memory of allocation nodes. Programs need its address when they add the node, and SYCL
//! cannot reserve addresses on every device, so it is allocated then. Launches only track its life.

use crate::device::owned::Block;
use crate::lock::lock;
use crate::thread;
use std::collections::HashSet;
use std::sync::{Arc, Mutex};

/// Who may free an allocation. CUDA settles it once, while graphs are being built.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Fate {
    Undecided,
    /// No other graph may have a free node for it.
    FreedByItsGraph,
    /// Its graph has been instantiated or another has a free node, so its own may get none.
    OutlivesItsGraph,
}

pub struct GraphBlock {
    pub address: usize,
    pub bytes: usize,
    pub device: usize,
    /// That of the latest allocation that has the block.
    fate: Mutex<Fate>,
    /// Frees the memory. Taken when this is dropped.
    release: Option<Box<dyn FnOnce() + Send + Sync>>,
}

impl Drop for GraphBlock {
    fn drop(&mut self) {
        if let Some(release) = self.release.take() {
            thread::defer(release);
        }
    }
}

impl GraphBlock {
    /// `forget` is called just before the memory is freed, outside the runtime's locks.
    pub(super) fn new(memory: Block, forget: impl FnOnce(&Block) + Send + Sync + 'static) -> Self {
        Self {
            address: memory.address,
            bytes: memory.bytes,
            device: memory.target.ordinal,
            fate: Mutex::new(Fate::Undecided),
            release: Some(Box::new(move || forget(&memory))),
        }
    }

    pub fn fate(&self) -> Fate {
        *lock(&self.fate)
    }

    pub fn decide(&self, fate: Fate) {
        *lock(&self.fate) = fate;
    }
}

/// What one node does to a block when its graph is launched.
pub struct Effect {
    pub(super) block: Arc<GraphBlock>,
    pub(super) allocates: bool,
    /// No earlier node of the launch touches the block.
    pub(super) first: bool,
}

impl Effect {
    /// The effects of an executable graph's nodes, given as a block and whether the node allocates it.
    pub fn settle(uses: Vec<(Arc<GraphBlock>, bool)>) -> Vec<Self> {
        let allocated = uses.iter().filter(|(_, allocates)| *allocates);
        let allocated: HashSet<usize> = allocated.map(|(block, _)| block.address).collect();
        let (mut effects, mut seen) = (Vec::new(), HashSet::new());
        // Free nodes that do not depend on their allocation, and came before it.
        let mut early = HashSet::new();
        for (block, allocates) in uses {
            let address = block.address;
            if !allocates && allocated.contains(&address) && !seen.contains(&address) {
                early.insert(address);
                continue;
            }
            if block.fate() == Fate::Undecided {
                block.decide(Fate::OutlivesItsGraph);
            }
            let mut push = |allocates: bool| {
                effects.push(Self {
                    block: block.clone(),
                    allocates,
                    first: seen.insert(address),
                });
            };
            push(allocates);
            if early.remove(&address) {
                push(false);
            }
        }
        effects
    }
}
