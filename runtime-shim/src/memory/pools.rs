//! Stream-ordered allocation. A pool counts its memory but keeps none: SYCL's allocator does that.

use crate::error::{Error, Result, require};
use crate::handle::{Handle, Named, Slab, Tag};
use std::collections::HashMap;

pub const READ_WRITE: u32 = 3;

pub type PoolId = Handle<Pool>;

pub struct Pool {
    device: usize,
    is_default: bool,
    /// Whether the program has chosen it for its device's allocations.
    is_chosen: bool,
    /// CUDA's flags, by device.
    access: HashMap<usize, u32>,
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
            is_chosen: false,
            access: HashMap::from([(device, READ_WRITE)]),
            hints: [1, 1, 1, 0],
            used: 0,
            reserved_high: 0,
            used_high: 0,
        }
    }
}

#[derive(Default)]
pub struct Pools(Slab<Pool>);

impl Pools {
    pub fn default_of(&mut self, device: usize) -> PoolId {
        let known = self.0.find(|it| it.is_default && it.device == device);
        known.unwrap_or_else(|| self.0.insert(Pool::new(device, true)))
    }

    pub fn current_of(&mut self, device: usize) -> PoolId {
        let chosen = self.0.find(|it| it.is_chosen && it.device == device);
        chosen.unwrap_or_else(|| self.default_of(device))
    }

    pub fn choose(&mut self, device: usize, pool: PoolId) -> Result {
        require(self.device_of(pool)? == device)?;
        let earlier = self.current_of(device);
        self.0[earlier].is_chosen = false;
        self.0[pool].is_chosen = true;
        Ok(())
    }

    pub fn access(&self, pool: PoolId, device: usize) -> Result<u32> {
        Ok(self.0.get(pool)?.access.get(&device).copied().unwrap_or(0))
    }

    pub fn set_access(&mut self, pool: PoolId, device: usize, flags: u32) -> Result {
        self.0.get_mut(pool)?.access.insert(device, flags);
        Ok(())
    }

    pub fn create(&mut self, device: usize) -> PoolId {
        self.0.insert(Pool::new(device, false))
    }

    pub fn destroy(&mut self, pool: PoolId) -> Result {
        require(!self.0.get(pool)?.is_default)?;
        self.0.remove(pool).map(drop)
    }

    pub fn device_of(&self, pool: PoolId) -> Result<usize> {
        Ok(self.0.get(pool)?.device)
    }

    pub fn attribute(&self, pool: PoolId, attribute: u32) -> Result<u64> {
        let pool = self.0.get(pool)?;
        match attribute {
            1..=RELEASE_THRESHOLD => Ok(pool.hints[attribute as usize - 1]),
            5 | 7 => Ok(pool.used),
            6 => Ok(pool.reserved_high),
            8 => Ok(pool.used_high),
            _ => Err(Error::InvalidValue),
        }
    }

    pub fn set_attribute(&mut self, pool: PoolId, attribute: u32, value: u64) -> Result {
        let pool = self.0.get_mut(pool)?;
        match (attribute, value) {
            (1..=RELEASE_THRESHOLD, _) => pool.hints[attribute as usize - 1] = value,
            (6, 0) => pool.reserved_high = pool.used,
            (8, 0) => pool.used_high = pool.used,
            _ => return Err(Error::InvalidValue),
        }
        Ok(())
    }

    pub(super) fn take(&mut self, pool: PoolId, bytes: usize) -> Result {
        let counts = self.0.get_mut(pool)?;
        counts.used += bytes as u64;
        counts.reserved_high = counts.reserved_high.max(counts.used);
        counts.used_high = counts.used_high.max(counts.used);
        Ok(())
    }

    pub(super) fn give_back(&mut self, pool: PoolId, bytes: usize) {
        if let Ok(counts) = self.0.get_mut(pool) {
            counts.used -= bytes as u64;
        }
    }
}
