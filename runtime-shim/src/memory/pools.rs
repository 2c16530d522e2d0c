//! Stream-ordered allocation. A pool counts its memory but keeps none: SYCL's allocator does that.

use super::{DEVICE_SPACES, Memory, Owner};
use crate::backend::Space;
use crate::backend::owned::Block;
use crate::error::{Error, Result, require};
use crate::graph::nodes::Request;
use crate::handle::{Handle, Named, Tag};
use crate::op::Op;
use crate::op::allocation::Allocation;
use crate::shim::Shim;
use crate::stream::{Route, StreamId};

pub type PoolId = Handle<Pool>;

pub struct Pool {
    device: usize,
    is_default: bool,
    /// The three reuse switches and the release threshold.
    hints: [u64; 4],
    used: u64,
    reserved_high: u64,
    used_high: u64,
}

impl Named for Pool {
    const TAG: Tag = Tag::Pool;
}

/// Attributes below this one are `int`, the others 64-bit.
pub const RELEASE_THRESHOLD: u32 = 4;

impl Pool {
    fn new(device: usize, is_default: bool) -> Self {
        Self {
            device,
            is_default,
            hints: [1, 1, 1, 0],
            used: 0,
            reserved_high: 0,
            used_high: 0,
        }
    }
}

impl Memory {
    pub fn default_pool(&mut self, device: usize) -> PoolId {
        let known = self.pools.find(|it| it.is_default && it.device == device);
        known.unwrap_or_else(|| self.pools.insert(Pool::new(device, true)))
    }

    pub fn create_pool(&mut self, device: usize) -> PoolId {
        self.pools.insert(Pool::new(device, false))
    }

    pub fn destroy_pool(&mut self, pool: PoolId) -> Result {
        require(!self.pools.get(pool)?.is_default)?;
        self.pools.remove(pool).map(drop)
    }

    pub fn pool_device(&self, pool: PoolId) -> Result<usize> {
        Ok(self.pools.get(pool)?.device)
    }

    pub fn pool_attribute(&self, pool: PoolId, attribute: u32) -> Result<u64> {
        let pool = self.pools.get(pool)?;
        match attribute {
            1..=RELEASE_THRESHOLD => Ok(pool.hints[attribute as usize - 1]),
            5 | 7 => Ok(pool.used),
            6 => Ok(pool.reserved_high),
            8 => Ok(pool.used_high),
            _ => Err(Error::InvalidValue),
        }
    }

    pub fn set_pool_attribute(&mut self, pool: PoolId, attribute: u32, value: u64) -> Result {
        let pool = self.pools.get_mut(pool)?;
        match (attribute, value) {
            (1..=RELEASE_THRESHOLD, _) => pool.hints[attribute as usize - 1] = value,
            (6, 0) => pool.reserved_high = pool.used,
            (8, 0) => pool.used_high = pool.used,
            _ => return Err(Error::InvalidValue),
        }
        Ok(())
    }

    fn take_from_pool(&mut self, pool: PoolId, block: Block) -> Result {
        let counts = self.pools.get_mut(pool)?;
        counts.used += block.bytes as u64;
        counts.reserved_high = counts.reserved_high.max(counts.used);
        counts.used_high = counts.used_high.max(counts.used);
        let (device, address, bytes) = (counts.device, block.address, block.bytes);
        let owner = Owner::Pool(block, pool);
        self.insert(device, address, bytes, Space::Device, owner);
        Ok(())
    }

    pub(super) fn return_to_pool(&mut self, pool: PoolId, bytes: usize) {
        if let Ok(counts) = self.pools.get_mut(pool) {
            counts.used -= bytes as u64;
        }
    }
}

impl Shim {
    pub fn allocate_in_stream(
        &'static self,
        bytes: usize,
        pool: Option<PoolId>,
        stream: StreamId,
    ) -> Result<usize> {
        let route = self.route(stream)?;
        let target = match (pool, &route) {
            (Some(pool), _) => {
                let device = self.memory().pool_device(pool)?;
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
            let node = state.capture_node(stream, Request::Allocate(target, asked))?;
            return match &state.graphs.node(node)?.op {
                Op::Allocate { block, .. } => Ok(block.address),
                _ => Err(Error::Unknown),
            };
        }
        self.refuse_during_capture()?;
        let block = Block::new(target, Space::Device, bytes)?;
        let address = block.address;
        let mut memory = self.memory();
        let pool = pool.unwrap_or_else(|| memory.default_pool(target.ordinal));
        memory.take_from_pool(pool, block)?;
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
