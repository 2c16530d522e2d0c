//! Launch attributes. They are hints to NVIDIA's scheduler, which are checked as CUDA checks them,
//! and kept to be read back and compared.

use crate::device::attributes::{MAX_POLICY_WINDOW_BYTES, PRIORITIES};
use crate::error::{Error, Result, require, require_or};
use std::collections::BTreeMap;

pub type AttributeValue = [u32; 16];

/// What an attribute is set on. Each takes only some.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Holder {
    Node,
    Stream,
    Launch,
}

/// Those that differ from their defaults.
#[derive(Clone, Default)]
#[allow(clippy::box_collection, reason = "one word in every kernel node")]
pub struct Attributes(Option<Box<BTreeMap<u32, AttributeValue>>>);

impl Attributes {
    pub const IGNORE: u32 = 0;
    const ACCESS_POLICY_WINDOW: u32 = 1;
    pub const COOPERATIVE: u32 = 2;
    const SYNCHRONIZATION_POLICY: u32 = 3;
    const CLUSTER_DIMENSION: u32 = 4;
    const CLUSTER_SCHEDULING: u32 = 5;
    const PROGRAMMATIC_SERIALIZATION: u32 = 6;
    const PROGRAMMATIC_EVENT: u32 = 7;
    pub const PRIORITY: u32 = 8;
    const SYNC_DOMAIN_MAP: u32 = 9;
    const SYNC_DOMAIN: u32 = 10;
    const PREFERRED_CLUSTER_DIMENSION: u32 = 11;
    const LAUNCH_COMPLETION_EVENT: u32 = 12;
    const DEVICE_UPDATABLE: u32 = 13;
    const CARVEOUT: u32 = 14;
    const NVLINK_SCHEDULING: u32 = 16;

    /// How many words of the value an attribute uses.
    fn words(holder: Holder, id: u32) -> Result<usize> {
        let (allowed, words) = match id {
            Self::ACCESS_POLICY_WINDOW => (true, 7),
            Self::PRIORITY | Self::SYNC_DOMAIN_MAP | Self::SYNC_DOMAIN => (true, 1),
            Self::SYNCHRONIZATION_POLICY => (holder == Holder::Stream, 1),
            Self::PROGRAMMATIC_SERIALIZATION => (holder == Holder::Launch, 1),
            Self::COOPERATIVE
            | Self::CLUSTER_SCHEDULING
            | Self::CARVEOUT
            | Self::NVLINK_SCHEDULING => (holder != Holder::Stream, 1),
            Self::CLUSTER_DIMENSION | Self::PREFERRED_CLUSTER_DIMENSION => {
                (holder != Holder::Stream, 3)
            }
            Self::PROGRAMMATIC_EVENT | Self::LAUNCH_COMPLETION_EVENT | Self::DEVICE_UPDATABLE => {
                return Err(Error::NotSupported);
            }
            _ => (false, 0),
        };
        require(allowed).map(|()| words)
    }

    fn check(holder: Holder, id: u32, value: &AttributeValue) -> Result {
        const PERSISTING: u32 = 2;
        const SYNC_DOMAINS: u8 = 4;
        match (id, *value) {
            (Self::ACCESS_POLICY_WINDOW, [_, _, low, high, hit_ratio, _, on_miss, ..]) => {
                let hit_ratio = f32::from_bits(hit_ratio);
                require(high == 0 && low <= MAX_POLICY_WINDOW_BYTES && on_miss != PERSISTING)?;
                require(hit_ratio.is_nan() || (0.0..=1.0).contains(&hit_ratio))
            }
            (Self::SYNCHRONIZATION_POLICY, [policy, ..]) => require((1..=4).contains(&policy)),
            (Self::CLUSTER_DIMENSION, sizes) => {
                require_or(sizes.iter().all(|&size| size <= 1), Error::NotSupported)
            }
            (Self::CLUSTER_SCHEDULING, [policy, ..]) => {
                require(policy <= 2 || holder == Holder::Node)
            }
            (Self::SYNC_DOMAIN_MAP, [map, ..]) => {
                let [default, remote, ..] = map.to_le_bytes();
                require(default.max(remote) < SYNC_DOMAINS)
            }
            (Self::SYNC_DOMAIN | Self::NVLINK_SCHEDULING, [choice, ..]) => require(choice <= 1),
            (Self::CARVEOUT, [percent, ..]) => require(percent <= 100),
            _ => Ok(()),
        }
    }

    fn value(&self, id: u32) -> AttributeValue {
        let value = self.0.as_ref().and_then(|values| values.get(&id));
        value.copied().unwrap_or_default()
    }

    pub fn get(&self, holder: Holder, id: u32) -> Result<AttributeValue> {
        Self::words(holder, id).map(|_| self.value(id))
    }

    pub fn set(&mut self, holder: Holder, id: u32, mut value: AttributeValue) -> Result {
        value[Self::words(holder, id)?..].fill(0);
        Self::check(holder, id, &value)?;
        if id == Self::PRIORITY {
            value[0] = (value[0] as i32).clamp(PRIORITIES[1], PRIORITIES[0]) as u32;
        }
        self.0.get_or_insert_default().insert(id, value);
        Ok(())
    }

    /// Takes those of `outer` that this does not set itself.
    pub fn inherit(&mut self, outer: &Self) {
        for (&id, &value) in outer.0.iter().flat_map(|values| values.iter()) {
            self.0.get_or_insert_default().entry(id).or_insert(value);
        }
    }

    pub fn set_word(&mut self, id: u32, word: i32) -> Result {
        self.set(Holder::Launch, id, [word as u32; 16])
    }

    pub fn word(&self, id: u32) -> i32 {
        self.value(id)[0] as i32
    }
}
