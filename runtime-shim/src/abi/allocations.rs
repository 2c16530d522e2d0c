//! The records that describe a pool and an allocation node.

use super::pointers::In;
use crate::device::Target;
use crate::error::{Error, Result, require, require_or};
use crate::memory::pools::READ_WRITE;
use crate::op::Op;
use crate::op::allocation::{Access, Allocation};
use crate::shim::Shim;

pub const PINNED: u32 = 1;
const MANAGED: u32 = 2;

pub const ON_DEVICE: u32 = 1;
const ON_HOST: u32 = 2;
const ON_HOST_NODE: u32 = 3;
const ON_CURRENT_HOST_NODE: u32 = 4;

/// `gsMemPoolProps`.
#[repr(C)]
pub struct PoolProperties {
    allocation_type: u32,
    handle_types: u32,
    location_type: u32,
    device: i32,
    windows_security: usize,
    limit: usize,
    usage: u16,
    reserved: [u8; 54],
}

layout! { PoolProperties = gsMemPoolProps {
    allocation_type: allocType, handle_types: handleTypes, location_type: location,
    windows_security: win32SecurityAttributes, limit: maxSize, usage: usage, reserved: reserved,
} }
layout! { PoolProperties = GSmemPoolProps {
    allocation_type: allocType, handle_types: handleTypes, location_type: location,
    windows_security: win32SecurityAttributes, limit: maxSize, usage: usage, reserved: reserved,
} }

impl PoolProperties {
    /// CUDA's allocation nodes lack host memory and sharing too; its pools have them.
    fn check(&self) -> Result {
        const SHAREABLE_ON_LINUX: u32 = 1 | 8;
        require(matches!(self.allocation_type, PINNED | MANAGED))?;
        require((ON_DEVICE..=ON_CURRENT_HOST_NODE).contains(&self.location_type))?;
        require(self.handle_types & !SHAREABLE_ON_LINUX == 0 && self.reserved == [0; 54])?;
        let is_plain = self.handle_types == 0 && self.location_type == ON_DEVICE;
        require_or(is_plain, Error::NotSupported)
    }

    pub fn target(&self, shim: &'static Shim) -> Result<&'static Target> {
        self.check()?;
        require_or(self.allocation_type == PINNED, Error::NotSupported)?;
        shim.device(self.device)
    }
}

fn check_access(shim: &'static Shim, access: &Access) -> Result {
    const NONE: u32 = 0;
    const READ: u32 = 1;
    require_or(!matches!(access.flags, NONE | READ), Error::NotSupported)?;
    require(access.flags == READ_WRITE)?;
    match access.location_type {
        ON_DEVICE => shim.device(access.location).map(drop),
        other => require(matches!(other, ON_HOST | ON_HOST_NODE)),
    }
}

/// `gsMemAllocNodeParams`.
#[repr(C)]
pub struct AllocationRecord {
    properties: PoolProperties,
    access_list: In<Access>,
    access_count: usize,
    bytes: usize,
    pub address: usize,
}

layout! { AllocationRecord = gsMemAllocNodeParams {
    properties: poolProps, access_list: accessDescs, access_count: accessDescCount, bytes: bytesize,
    address: dptr,
} }
layout! { AllocationRecord = GS_MEM_ALLOC_NODE_PARAMS {
    properties: poolProps, access_list: accessDescs, access_count: accessDescCount, bytes: bytesize,
    address: dptr,
} }

impl AllocationRecord {
    pub fn of(op: &Op) -> Option<Self> {
        let Op::Allocate { block, asked } = op else {
            return None;
        };
        Some(Self {
            properties: PoolProperties {
                allocation_type: PINNED,
                handle_types: 0,
                location_type: ON_DEVICE,
                device: block.device as i32,
                windows_security: 0,
                limit: asked.pool_limit,
                usage: 0,
                reserved: [0; 54],
            },
            access_list: match &*asked.access {
                [] => In::NULL,
                list => In::pointing_at(list),
            },
            access_count: asked.access.len(),
            bytes: asked.bytes,
            address: block.address,
        })
    }

    pub fn read(&self, shim: &'static Shim) -> Result<(&'static Target, Allocation)> {
        require(self.bytes != 0)?;
        self.properties.check()?;
        let (device, devices) = (self.properties.device, shim.device_count()?);
        require((0..devices as i32).contains(&device) && self.access_count <= devices)?;
        let access = self.access_list.list(self.access_count)?;
        access.iter().try_for_each(|it| check_access(shim, it))?;
        let asked = Allocation {
            bytes: self.bytes,
            pool_limit: self.properties.limit,
            access: access.into(),
        };
        Ok((shim.device(device)?, asked))
    }
}
