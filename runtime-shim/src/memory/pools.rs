//! Stream-ordered allocation. As in CUDA, a pool keeps what is freed, and gives back at a wait what
//! is over its release threshold.

use super::spares::{Spare, Spares};
use crate::device::owned::Block;
use crate::error::{Error, Result, require};
use crate::handle::{Handle, Named, Slab, Tag};
use crate::queue::Queue;
use std::collections::HashMap;
use std::sync::Arc;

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
    spares: Spares,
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
            spares: Spares::default(),
        }
    }

    fn reserved(&self) -> u64 {
        self.used + self.spares.bytes()
    }

    fn threshold(&self) -> u64 {
        self.hints[RELEASE_THRESHOLD as usize - 1]
    }

    fn trim_to(&mut self, reserved: u64) -> Vec<Spare> {
        self.spares.take_over(reserved.saturating_sub(self.used))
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

    pub fn destroy(&mut self, pool: PoolId) -> Result<Vec<Spare>> {
        require(!self.0.get(pool)?.is_default)?;
        Ok(self.0.remove(pool)?.trim_to(0))
    }

    pub fn device_of(&self, pool: PoolId) -> Result<usize> {
        Ok(self.0.get(pool)?.device)
    }

    pub fn attribute(&self, pool: PoolId, attribute: u32) -> Result<u64> {
        let pool = self.0.get(pool)?;
        match attribute {
            1..=RELEASE_THRESHOLD => Ok(pool.hints[attribute as usize - 1]),
            5 => Ok(pool.reserved()),
            6 => Ok(pool.reserved_high),
            7 => Ok(pool.used),
            8 => Ok(pool.used_high),
            _ => Err(Error::InvalidValue),
        }
    }

    pub fn set_attribute(&mut self, pool: PoolId, attribute: u32, value: u64) -> Result {
        let pool = self.0.get_mut(pool)?;
        match (attribute, value) {
            (1..=RELEASE_THRESHOLD, _) => pool.hints[attribute as usize - 1] = value,
            (6, 0) => pool.reserved_high = pool.reserved(),
            (8, 0) => pool.used_high = pool.used,
            _ => return Err(Error::InvalidValue),
        }
        Ok(())
    }

    /// Memory that work on `queue` may use from now on.
    pub fn reuse(&mut self, pool: PoolId, bytes: usize, queue: &Queue) -> Result<Option<Block>> {
        Ok(self.0.get_mut(pool)?.spares.take_for(bytes, queue))
    }

    /// What a pool gives up before it grows. A program that never waits would else fill the device.
    pub fn make_room(&mut self, pool: PoolId, bytes: usize) -> Result<Vec<Spare>> {
        let pool = self.0.get_mut(pool)?;
        Ok(pool.trim_to(pool.threshold().max(pool.used_high + bytes as u64)))
    }

    /// The queues whose progress would give a pool memory of this size.
    pub fn holders(&self, pool: PoolId, bytes: usize) -> Result<Vec<Arc<Queue>>> {
        Ok(self.0.get(pool)?.spares.holders(bytes))
    }

    pub fn trim_to(&mut self, pool: PoolId, reserved: u64) -> Result<Vec<Spare>> {
        Ok(self.0.get_mut(pool)?.trim_to(reserved))
    }

    pub fn trim_to_thresholds(&mut self) -> Vec<Spare> {
        let pools = self.0.values_mut();
        pools.flat_map(|it| it.trim_to(it.threshold())).collect()
    }

    pub fn take_all_spares(&mut self) -> Vec<Spare> {
        self.0.values_mut().flat_map(|it| it.trim_to(0)).collect()
    }

    /// Returns the spare if its pool has been destroyed.
    pub(super) fn keep(&mut self, pool: PoolId, spare: Spare) -> Option<Spare> {
        let Ok(pool) = self.0.get_mut(pool) else {
            return Some(spare);
        };
        pool.spares.add(spare);
        None
    }

    pub(super) fn take(&mut self, pool: PoolId, bytes: usize) -> Result {
        let counts = self.0.get_mut(pool)?;
        counts.used += bytes as u64;
        counts.reserved_high = counts.reserved_high.max(counts.reserved());
        counts.used_high = counts.used_high.max(counts.used);
        Ok(())
    }

    pub(super) fn give_back(&mut self, pool: PoolId, bytes: usize) {
        if let Ok(counts) = self.0.get_mut(pool) {
            counts.used -= bytes as u64;
        }
    }
}
