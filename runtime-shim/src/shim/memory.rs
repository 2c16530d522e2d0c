//! Allocating, freeing and checking memory.

use super::streams::Route;
use super::{Shim, State};
use crate::backend::{Command, Space};
use crate::device::Target;
use crate::device::owned::{Block, Pin};
use crate::error::{Error, Result, require};
use crate::graph::nodes::Request;
use crate::handle::StreamId;
use crate::memory::DEVICE_SPACES;
use crate::memory::pools::PoolId;
use crate::memory::slots::MAX_SLOT_BYTES;
use crate::op::Op;
use crate::op::allocation::Allocation;
use crate::op::fill::Fill;
use crate::op::transfer::Transfer;
use crate::queue::Queue;

/// CUDA does not promise it, but its fresh memory is zero, and programs rely on that. Allocations
/// larger than this get new pages from the system, which are zero already.
const MAX_CLEARED_BYTES: usize = 64 << 20;

impl Shim {
    /// Only an unknown address that a call says is the device's starts the devices.
    pub fn check_range(&'static self, address: usize, bytes: usize, on_device: bool) -> Result {
        let memory = self.memory();
        memory.check_range(address, bytes)?;
        if !on_device || memory.find(address).is_some() {
            return Ok(());
        }
        drop(memory);
        require(
            self.targets()?
                .iter()
                .any(|it| !self.memory.is_unmapped(it, address)),
        )
    }

    pub fn check_transfer(&'static self, transfer: &Transfer) -> Result {
        transfer.check(|address, bytes, on_device| self.check_range(address, bytes, on_device))
    }

    pub fn check_fill(&'static self, fill: &Fill) -> Result {
        self.check_range(fill.address, fill.checked_span()?, true)
    }

    pub fn allocate(&'static self, space: Space, bytes: usize) -> Result<usize> {
        let target = self.current_device()?;
        self.refuse_during_capture()?;
        if bytes == 0 {
            return Ok(0);
        }
        let in_slot = target.passes.slots
            && !target.info.is_cpu
            && space == Space::Device
            && bytes <= MAX_SLOT_BYTES;
        let (address, memory): (usize, Box<dyn Send>) = if in_slot {
            let slot = self.with_room(|| self.memory.slots.take(target, bytes))?;
            (slot.address, Box::new(slot))
        } else {
            let block = self.with_room(|| Block::new(target, space, bytes))?;
            if bytes <= MAX_CLEARED_BYTES {
                self.backend.clear(target.raw, block.address, bytes)?;
            }
            (block.address, Box::new(block))
        };
        self.memory()
            .keep(target.ordinal, address..address + bytes, space, memory);
        Ok(address)
    }

    /// If memory is short, tries again without what the pools keep.
    fn with_room<T>(&self, allocate: impl Fn() -> Result<T>) -> Result<T> {
        let outcome = allocate();
        if !matches!(outcome, Err(Error::OutOfMemory)) {
            return outcome;
        }
        let spares = self.memory().pools.take_all_spares();
        if spares.is_empty() {
            return outcome;
        }
        self.wait_for_queues(|_| true)?;
        drop(spares);
        allocate()
    }

    pub fn register(&'static self, address: usize, bytes: usize, flags: u32) -> Result {
        let target = self.current_device()?;
        self.memory().check_unregistered(address, bytes)?;
        let pin = Pin::new(target, address, bytes, flags);
        self.memory().register(pin, bytes)
    }

    pub fn unregister(&self, address: usize) -> Result {
        let pin = self.memory().unregister(address)?;
        match pin.space() {
            Space::Pinned => self.wait_for_queues(|_| true),
            _ => Ok(()),
        }
    }

    /// It is a hint, so it is not captured, and only the host and the stream's own device get it.
    /// `device` is `None` for the host.
    pub fn prefetch(
        &'static self,
        address: usize,
        bytes: usize,
        device: Option<usize>,
        stream: StreamId,
    ) -> Result {
        let (state, stream) = self.lock_stream(stream)?;
        let target = state.streams.get(stream).queue.target;
        if state.streams.tail(stream).is_ok() || bytes == 0 || target.info.is_cpu {
            return Ok(());
        }
        let queue = state.streams.ordered_queue(stream)?;
        drop(state);
        if device.is_some_and(|it| it != target.ordinal)
            || self.memory.space_of(target, address) != Space::Managed
        {
            return Ok(());
        }
        queue.submit(&Command::Prefetch {
            address,
            bytes,
            to_host: device.is_none(),
        })
    }

    /// Frees memory in one of `spaces`, after the work that may use it.
    pub fn free(&'static self, address: usize, spaces: &[Space]) -> Result {
        self.current_device()?;
        self.refuse_during_capture()?;
        if address == 0 {
            return Ok(());
        }
        let memory = self.memory().release(address, spaces)?;
        let outcome = self.wait_for_queues(|_| true);
        drop(memory);
        outcome
    }

    /// The address by which kernels reach pinned or registered memory.
    pub fn mapped_address(&'static self, address: usize) -> Result<usize> {
        let target = self.current_device()?;
        match self.memory().find(address).map(|found| found.space) {
            Some(Space::Pinned) => Ok(address),
            Some(Space::Pageable) if target.info.is_cpu => Ok(address),
            Some(Space::Pageable) => Err(Error::NotSupported),
            _ => Err(Error::InvalidValue),
        }
    }

    /// Free and total bytes. Where the device does not tell, only this program's use is counted.
    pub fn memory_totals(&'static self) -> Result<(usize, usize)> {
        let target = self.current_device()?;
        let total = target.info.memory_bytes as usize;
        let free = self
            .backend
            .free_bytes(target.raw)
            .unwrap_or_else(|| total.saturating_sub(self.memory().bytes_on(target.ordinal)));
        Ok((free, total))
    }

    pub fn allocate_in_stream(
        &'static self,
        bytes: usize,
        pool: Option<PoolId>,
        stream: StreamId,
    ) -> Result<usize> {
        let route = self.route(stream)?;
        let target = match (pool, &route) {
            (Some(pool), _) => {
                let device = self.memory().pools.device_of(pool)?;
                self.device(device as i32)?
            }
            (None, Route::Queue(queue)) => queue.target,
            (None, Route::Capture(state, stream)) => state.streams.get(*stream).queue.target,
        };
        if bytes == 0 {
            return Ok(0);
        }
        let (mut state, stream) = match route {
            Route::Capture(state, stream) => (state, stream),
            Route::Queue(queue) => return self.allocate_from_pool(target, bytes, pool, &queue),
        };
        let asked = Allocation {
            bytes,
            pool_limit: 0,
            access: Box::default(),
        };
        let State {
            streams, graphs, ..
        } = &mut *state;
        let node = streams.capture_node(
            graphs,
            stream,
            Request::Allocate(&self.memory, target, asked),
        )?;
        match &graphs.node(node)?.op {
            Op::Allocate { block, .. } => Ok(block.address),
            _ => Err(Error::Unknown),
        }
    }

    fn allocate_from_pool(
        &'static self,
        target: &'static Target,
        bytes: usize,
        pool: Option<PoolId>,
        queue: &Queue,
    ) -> Result<usize> {
        self.refuse_during_capture()?;
        let pool = pool.unwrap_or_else(|| self.memory().pools.current_of(target.ordinal));
        let reuse = || self.memory().pools.reuse(pool, bytes, queue);
        let mut spare = reuse()?;
        if spare.is_none() {
            let holders = self.memory().pools.holders(pool, bytes)?;
            holders.iter().for_each(|it| it.look_for_progress());
            spare = reuse()?;
        }
        let block = match spare {
            Some(block) => block,
            None => {
                let surplus = self.memory().pools.make_room(pool, bytes)?;
                drop(surplus);
                self.with_room(|| Block::new(target, Space::Device, bytes))?
            }
        };
        let address = block.address;
        self.memory().keep_in_pool(block, bytes, pool)?;
        Ok(address)
    }

    pub fn free_in_stream(&'static self, address: usize, stream: StreamId) -> Result {
        match self.route(stream)? {
            _ if address == 0 => Ok(()),
            Route::Capture(mut state, stream) => {
                let block = self.memory().graph_block(address)?;
                state.capture(stream, Op::Free(block))
            }
            Route::Queue(queue) => {
                self.refuse_during_capture()?;
                let memory = self.memory().release(address, &DEVICE_SPACES)?;
                // The queue may be waiting for another one that still uses the memory.
                self.memory
                    .free_in_order(memory, &queue, queue.count_submission());
                Ok(())
            }
        }
    }
}
