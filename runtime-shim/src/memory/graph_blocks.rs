//! The memory of allocation nodes. Programs need its address when they add the node, and SYCL
//! cannot reserve addresses on every device, so it is allocated then. Launches only track its life.

use super::{Memory, Owner};
use crate::backend::Space;
use crate::backend::owned::Block;
use crate::device::Target;
use crate::error::{Error, Result, require};
use crate::queue::{Queue, Ticket};
use crate::shim::lock;
use crate::thread;
use std::collections::HashSet;
use std::sync::{Arc, Mutex, Weak};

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
    /// Taken when this is dropped.
    memory: Option<Block>,
}

impl GraphBlock {
    pub fn new(target: &'static Target, bytes: usize) -> Result<Arc<Self>> {
        let memory = Block::new(target, Space::Device, bytes)?;
        let (address, device) = (memory.address, target.ordinal);
        let block = Arc::new(Self {
            address,
            bytes,
            device,
            fate: Mutex::new(Fate::Undecided),
            memory: Some(memory),
        });
        let owner = Owner::Graph {
            block: Arc::downgrade(&block),
            live: None,
        };
        let mut all = target.shim.memory();
        all.insert(device, address, bytes, Space::Device, owner);
        let usage = all.usage(device);
        usage.reserved += bytes as u64;
        usage.reserved_high = usage.reserved_high.max(usage.reserved);
        Ok(block)
    }

    pub fn fate(&self) -> Fate {
        *lock(&self.fate)
    }

    pub fn decide(&self, fate: Fate) {
        *lock(&self.fate) = fate;
    }
}

impl Drop for GraphBlock {
    fn drop(&mut self) {
        if let Some(memory) = self.memory.take() {
            thread::defer(move || {
                let mut all = memory.target.shim.memory();
                all.allocations.remove(&memory.address);
                all.usage(memory.target.ordinal).reserved -= memory.bytes as u64;
                drop(all);
                drop(memory);
            });
        }
    }
}

#[derive(Default)]
pub struct GraphUsage {
    live: u64,
    /// What launches that may still be running have freed, by queue. Other queues cannot reuse it.
    lingering: Vec<Lingering>,
    /// The most that was needed at once since the last trim, which is what CUDA would hold on to.
    used: u64,
    used_high: u64,
    reserved: u64,
    reserved_high: u64,
}

struct Lingering {
    queue: Weak<Queue>,
    ticket: Ticket,
    bytes: u64,
}

impl GraphUsage {
    /// Counts a launch on `queue`, during which `peak` bytes were live.
    fn count_launch(&mut self, queue: &Arc<Queue>, peak: u64) {
        let mut bytes = peak.saturating_sub(self.live);
        self.lingering.retain(|it| match it.queue.upgrade() {
            Some(other) if other.has_finished(it.ticket) => false,
            Some(other) if Arc::ptr_eq(&other, queue) => {
                bytes = bytes.max(it.bytes);
                false
            }
            other => other.is_some(),
        });
        let elsewhere: u64 = self.lingering.iter().map(|it| it.bytes).sum();
        self.used = self.used.max(peak + elsewhere);
        self.used_high = self.used_high.max(self.used);
        self.lingering.push(Lingering {
            queue: Arc::downgrade(queue),
            ticket: queue.ticket() + 1,
            bytes,
        });
    }
}

/// What one node does to a block when its graph is launched.
pub struct Effect {
    block: Arc<GraphBlock>,
    allocates: bool,
    /// No earlier node of the launch touches the block.
    first: bool,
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
