//! The life of graph memory: its blocks come and go, and launches allocate and free them.

use super::graph_blocks::{Effect, GraphBlock};
use super::graph_usage::GraphUsage;
use super::{Memory, Owner, SharedMemory};
use crate::backend::Space;
use crate::device::Target;
use crate::device::owned::Block;
use crate::error::{Error, Result, require};
use crate::queue::Queue;
use std::sync::Arc;

impl SharedMemory {
    pub fn new_graph_block(
        &'static self,
        target: &'static Target,
        bytes: usize,
    ) -> Result<Arc<GraphBlock>> {
        let block = Arc::new(GraphBlock::new(
            Block::new(target, Space::Device, bytes)?,
            |memory| {
                let mut all = self.lock();
                all.allocations.remove(&memory.address);
                all.usage(memory.target.ordinal).reserved -= memory.bytes as u64;
            },
        ));
        let owner = Owner::Graph {
            block: Arc::downgrade(&block),
            live: None,
        };
        let mut all = self.lock();
        all.insert(block.device, block.address, bytes, Space::Device, owner);
        let usage = all.usage(block.device);
        usage.reserved += bytes as u64;
        usage.reserved_high = usage.reserved_high.max(usage.reserved);
        Ok(block)
    }
}

impl Memory {
    fn usage(&mut self, device: usize) -> &mut GraphUsage {
        self.graph_usage.entry(device).or_default()
    }

    pub fn graph_block(&self, address: usize) -> Result<Arc<GraphBlock>> {
        match self.allocations.get(&address).map(|found| &found.owner) {
            Some(Owner::Graph { block, .. }) => block.upgrade(),
            _ => None,
        }
        .ok_or(Error::InvalidValue)
    }

    fn life(&mut self, address: usize) -> Result<&mut Option<Arc<GraphBlock>>> {
        match self.allocations.get_mut(&address).map(|it| &mut it.owner) {
            Some(Owner::Graph { live, .. }) => Ok(live),
            _ => Err(Error::InvalidValue),
        }
    }

    fn begin_life(&mut self, block: &Arc<GraphBlock>) -> Result {
        if self.life(block.address)?.replace(block.clone()).is_none() {
            self.usage(block.device).live += block.bytes as u64;
        }
        Ok(())
    }

    pub(super) fn end_life(&mut self, address: usize) -> Result<Arc<GraphBlock>> {
        let block = self.life(address)?.take().ok_or(Error::InvalidValue)?;
        self.usage(block.device).live -= block.bytes as u64;
        Ok(block)
    }

    /// Applies a launch, unless it would allocate what is live or free what is not.
    pub fn apply_launch(
        &mut self,
        queue: &Arc<Queue>,
        effects: &[Effect],
        auto_free: bool,
    ) -> Result {
        for effect in effects.iter().filter(|effect| effect.first) {
            let live = self.life(effect.block.address)?.is_some();
            require(live != effect.allocates || (live && auto_free))?;
        }
        let (device, mut peak) = (queue.target.ordinal, 0);
        for effect in effects {
            if effect.allocates {
                self.begin_life(&effect.block)?;
                peak = peak.max(self.usage(device).live);
            } else {
                self.end_life(effect.block.address)?;
            }
        }
        self.usage(device).count_launch(queue, peak);
        Ok(())
    }

    pub fn graph_memory_attribute(&mut self, device: usize, attribute: u32) -> Result<u64> {
        let it = self.usage(device);
        [it.used, it.used_high, it.reserved, it.reserved_high]
            .get(attribute as usize)
            .copied()
            .ok_or(Error::InvalidValue)
    }

    /// Only the high marks can be set, and only to 0.
    pub fn set_graph_memory_attribute(
        &mut self,
        device: usize,
        which: u32,
        value: impl FnOnce() -> Result<u64>,
    ) -> Result {
        let usage = self.usage(device);
        let (mark, current) = match which {
            1 => (&mut usage.used_high, usage.used),
            3 => (&mut usage.reserved_high, usage.reserved),
            _ => return Err(Error::InvalidValue),
        };
        require(value()? == 0)?;
        *mark = current;
        Ok(())
    }

    pub fn trim_graph_memory(&mut self, device: usize) {
        let usage = self.usage(device);
        usage.used = usage.live;
    }
}
