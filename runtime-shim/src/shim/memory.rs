//! Allocating, freeing and checking memory.

use super::streams::Route;
use super::{Shim, State};
use crate::backend::Space;
use crate::device::owned::Block;
use crate::error::{Error, Result, require};
use crate::graph::nodes::Request;
use crate::handle::StreamId;
use crate::memory::DEVICE_SPACES;
use crate::memory::pools::PoolId;
use crate::op::Op;
use crate::op::allocation::Allocation;
use crate::op::fill::Fill;
use crate::op::transfer::Transfer;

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
        let block = Block::new(target, space, bytes)?;
        let address = block.address;
        if bytes <= MAX_CLEARED_BYTES {
            self.backend.clear(target.raw, address, bytes)?;
        }
        self.memory().keep(block, space);
        Ok(address)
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
        if let Route::Capture(mut state, stream) = route {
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
            return match &graphs.node(node)?.op {
                Op::Allocate { block, .. } => Ok(block.address),
                _ => Err(Error::Unknown),
            };
        }
        self.refuse_during_capture()?;
        let block = Block::new(target, Space::Device, bytes)?;
        let address = block.address;
        let mut memory = self.memory();
        let pool = pool.unwrap_or_else(|| memory.pools.current_of(target.ordinal));
        memory.keep_in_pool(block, pool)?;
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
                queue.retire(queue.count_submission(), memory);
                Ok(())
            }
        }
    }
}
