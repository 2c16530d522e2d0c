//! Virtual memory, and who may reach a pool.

use super::allocations::{ON_DEVICE, PINNED};
use super::pointers::{In, Out};
use crate::device::Target;
use crate::error::{Error, Result, require, require_or};
use crate::memory::address_space::{PagesId, page_bytes};
use crate::memory::pools::{PoolId, READ_WRITE};
use crate::op::allocation::Access;
use crate::settings::report;
use crate::shim::Shim;

#[repr(C)]
struct Location {
    kind: u32,
    id: i32,
}

layout! { Location = GSmemLocation { kind: type_, id: id } }
layout! { Location = gsMemLocation { kind: type_, id: id } }

impl Location {
    fn target(&self, shim: &'static Shim) -> Result<&'static Target> {
        require(self.kind != 0)?;
        require_or(self.kind == ON_DEVICE, Error::NotSupported)?;
        shim.device(self.id)
    }
}

#[repr(C)]
struct PageProperties {
    allocation_type: u32,
    handle_types: u32,
    location: Location,
    windows_security: usize,
    /// Compression and the like, which change no result.
    hints: [u8; 8],
}

layout! { PageProperties = GSmemAllocationProp {
    allocation_type: type_, handle_types: requestedHandleTypes, location: location,
    windows_security: win32HandleMetaData, hints: allocFlags,
} }

impl PageProperties {
    fn target(&self, shim: &'static Shim) -> Result<&'static Target> {
        require(self.allocation_type == PINNED)?;
        with_pages(self.location.target(shim)?)
    }
}

fn with_pages(target: &'static Target) -> Result<&'static Target> {
    let explain = |_: &Error| report(format_args!("{} has no virtual memory", target.info.name()));
    page_bytes(target).inspect_err(explain).map(|_| target)
}

/// The device that `access` names, if it can have that access to the memory of `owner`.
fn accessing_device(shim: &'static Shim, access: &Access, owner: usize) -> Result<usize> {
    require(matches!(access.flags, 0 | 1 | READ_WRITE))?;
    let device = Location {
        kind: access.location_type,
        id: access.location,
    }
    .target(shim)?
    .ordinal;
    let reaches = device == owner || shim.can_access_peer(device as i32, owner as i32)?;
    require_or(reaches, Error::InvalidDevice).map(|()| device)
}

calls! {
    fn gsDrvMemGetAllocationGranularity(
        shim, bytes: Out<usize>, properties: In<PageProperties>, option: u32,
    ) {
        require(option <= 1)?;
        bytes.set(page_bytes(properties.get()?.target(shim)?)?)
    }

    fn gsDrvMemAddressReserve(
        shim, address: Out<usize>, bytes: usize, alignment: usize, wish: usize, flags: u64,
    ) {
        require(flags == 0)?;
        let target = with_pages(shim.current_device()?)?;
        address.fill(|| shim.memory().address_space.reserve(target, bytes, alignment, wish))
    }

    fn gsDrvMemAddressFree(shim, address: usize, bytes: usize) {
        shim.memory().address_space.unreserve(address, bytes)
    }

    fn gsDrvMemCreate(
        shim, pages: Out<PagesId>, bytes: usize, properties: In<PageProperties>, flags: u64,
    ) {
        require(flags == 0)?;
        let target = properties.get()?.target(shim)?;
        pages.fill(|| shim.memory().address_space.create(target, bytes))
    }

    fn gsDrvMemGetAllocationPropertiesFromHandle(
        shim, properties: Out<PageProperties>, pages: PagesId,
    ) {
        let id = shim.memory().address_space.device_of(pages)? as i32;
        properties.set(PageProperties {
            allocation_type: PINNED,
            handle_types: 0,
            location: Location { kind: ON_DEVICE, id },
            windows_security: 0,
            hints: [0; 8],
        })
    }

    fn gsDrvMemRetainAllocationHandle(shim, pages: Out<PagesId>, address: usize) {
        pages.fill(|| shim.memory().address_space.retain(address))
    }

    fn gsDrvMemRelease(shim, pages: PagesId) {
        shim.memory().address_space.release(pages)
    }

    fn gsDrvMemMap(shim, address: usize, bytes: usize, offset: usize, pages: PagesId, flags: u64) {
        require(flags == 0)?;
        shim.memory().map(address, bytes, offset, pages)
    }

    // As for a free, work that may use the memory ends first.
    fn gsDrvMemUnmap(shim, address: usize, bytes: usize) {
        let waited = shim.wait_for_queues(|_| true);
        shim.memory().unmap(address, bytes).and(waited)
    }

    fn gsDrvMemSetAccess(shim, address: usize, bytes: usize, list: In<Access>, count: usize) {
        let owner = shim.memory().address_space.mapping(address).map(|it| it.device);
        let owner = owner.filter(|_| count != 0).ok_or(Error::InvalidValue)?;
        list.list(count)?.iter().try_for_each(|access| {
            let device = accessing_device(shim, access, owner)?;
            shim.memory().address_space.set_access(address, bytes, device, access.flags)
        })
    }

    fn gsDrvMemGetAccess(shim, flags: Out<u64>, location: In<Location>, address: usize) {
        let device = location.get()?.target(shim)?.ordinal;
        let found = shim.memory().address_space.mapping(address).map(|it| it.access_of(device));
        flags.set(found.ok_or(Error::InvalidValue)?.into())
    }

    fn gsMemPoolSetAccess(shim, pool: PoolId, list: In<Access>, count: usize) {
        let owner = shim.memory().pools.device_of(pool)?;
        list.list(count)?.iter().try_for_each(|access| {
            let device = accessing_device(shim, access, owner)?;
            if device == owner {
                return require_or(access.flags == READ_WRITE, Error::InvalidDevice);
            }
            if access.flags != 0 {
                shim.open_to_peer(owner, device)?;
            }
            shim.memory().pools.set_access(pool, device, access.flags)
        })
    }

    fn gsMemPoolGetAccess(shim, flags: Out<u32>, pool: PoolId, location: In<Location>) {
        let device = location.get()?.target(shim)?.ordinal;
        flags.set(shim.memory().pools.access(pool, device)?)
    }
}
