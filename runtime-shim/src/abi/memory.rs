//! Allocating and describing memory.

use super::allocations::PoolProperties;
use super::pointers::{In, Out};
use crate::backend::Space;
use crate::device::attributes::PITCH_ALIGNMENT;
use crate::error::{Error, Result, require};
use crate::handle::StreamId;
use crate::memory::DEVICE_SPACES;
use crate::memory::pools::{PoolId, RELEASE_THRESHOLD};
use crate::registry;
use crate::shim::Shim;

/// `gsPitchedPtr`.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct PitchedPointer {
    pub address: usize,
    pub pitch: usize,
    pub width: usize,
    pub rows: usize,
}

layout! { PitchedPointer = gsPitchedPtr { address: ptr, pitch: pitch, width: xsize, rows: ysize } }

/// `gsExtent` and `gsPos`.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Sizes(pub [usize; 3]);

layout! { Sizes = gsExtent { 0: width } }
layout! { Sizes = gsPos { 0: x } }

/// `gsPointerAttributes`.
#[repr(C)]
struct PointerAttributes {
    space: Space,
    device: i32,
    on_device: usize,
    on_host: usize,
}

layout! { PointerAttributes = gsPointerAttributes {
    space: type_, device: device, on_device: devicePointer, on_host: hostPointer,
} }

impl PointerAttributes {
    fn of(shim: &'static Shim, address: usize) -> Result<Self> {
        const NO_DEVICE: i32 = -2;
        let target = shim.chosen_device()?;
        let known = shim.memory().find(address).map(|it| (it.space, it.device));
        let (space, device) = match known {
            Some((Space::Pageable, device)) => (Space::Pinned, device as i32),
            Some((space, device)) => (space, device as i32),
            None => match shim.memory.space_of(target, address) {
                Space::Pageable => (Space::Pageable, NO_DEVICE),
                space => (space, target.ordinal as i32),
            },
        };
        let unless = |excluded: Space| if space == excluded { 0 } else { address };
        Ok(Self {
            space,
            device,
            on_device: unless(Space::Pageable),
            on_host: unless(Space::Device),
        })
    }
}

fn pitch_for(width: usize) -> Result<usize> {
    let pitch = width.checked_next_multiple_of(PITCH_ALIGNMENT);
    pitch.ok_or(Error::OutOfMemory)
}

fn allocate_rows(shim: &'static Shim, width: usize, rows: usize) -> Result<usize> {
    shim.allocate(Space::Device, pitch_for(width)?.saturating_mul(rows))
}

fn address_range(shim: &Shim, address: usize) -> Result<(usize, usize)> {
    let range = shim.memory().find(address).map(|it| (it.address, it.bytes));
    range.ok_or(Error::NotFound)
}

fn check_advice(shim: &'static Shim, address: usize, bytes: usize, device: i32) -> Result {
    const CPU: i32 = -1;
    if device != CPU {
        shim.device(device)?;
    }
    require(address != 0)?;
    shim.memory().check_range(address, bytes)
}

calls! {
    fn gsMalloc(shim, address: Out<usize>, bytes: usize) {
        address.fill(|| shim.allocate(Space::Device, bytes))
    }

    fn gsDrvMemAlloc(shim, address: Out<usize>, bytes: usize) {
        require(bytes != 0)?;
        address.fill(|| shim.allocate(Space::Device, bytes))
    }

    fn gsMallocHost | gsDrvMemAllocHost(shim, address: Out<usize>, bytes: usize) {
        address.fill(|| shim.allocate(Space::Pinned, bytes))
    }

    fn gsHostAlloc | gsDrvMemHostAlloc(shim, address: Out<usize>, bytes: usize, flags: u32) {
        require(flags < 8)?;
        address.fill(|| shim.allocate(Space::Pinned, bytes))
    }

    fn gsMallocManaged | gsDrvMemAllocManaged(shim, address: Out<usize>, bytes: usize, flags: u32) {
        require(matches!(flags, 1 | 2))?;
        address.fill(|| shim.allocate(Space::Managed, bytes))
    }

    fn gsMallocPitch(shim, address: Out<usize>, pitch: Out<usize>, width: usize, height: usize) {
        pitch.set(pitch_for(width)?)?;
        address.fill(|| allocate_rows(shim, width, height))
    }

    fn gsDrvMemAllocPitch(
        shim, address: Out<usize>, pitch: Out<usize>, width: usize, height: usize, element: u32,
    ) {
        require(width != 0 && height != 0 && matches!(element, 4 | 8 | 16))?;
        pitch.set(pitch_for(width)?)?;
        address.fill(|| allocate_rows(shim, width, height))
    }

    fn gsMalloc3D(shim, pointer: Out<PitchedPointer>, extent: Sizes) {
        let [width, rows, slices] = extent.0;
        pointer.fill(|| {
            let address = allocate_rows(shim, width, rows.saturating_mul(slices))?;
            Ok(PitchedPointer { address, pitch: pitch_for(width)?, width, rows })
        })
    }

    fn gsFree | gsDrvMemFree(shim, address: usize) {
        shim.free(address, &DEVICE_SPACES)
    }

    fn gsFreeHost | gsDrvMemFreeHost(shim, address: usize) {
        shim.free(address, &[Space::Pinned])
    }

    fn gsMallocAsync | gsDrvMemAllocAsync(shim, address: Out<usize>, bytes: usize, stream: StreamId) {
        address.fill(|| shim.allocate_in_stream(bytes, None, stream))
    }

    fn gsMallocFromPoolAsync(
        shim, address: Out<usize>, bytes: usize, pool: PoolId, stream: StreamId,
    ) {
        address.fill(|| shim.allocate_in_stream(bytes, Some(pool), stream))
    }

    fn gsFreeAsync | gsDrvMemFreeAsync(shim, address: usize, stream: StreamId) {
        shim.free_in_stream(address, stream)
    }

    fn gsHostRegister | gsDrvMemHostRegister(shim, address: usize, bytes: usize, flags: u32) {
        require(flags < 16)?;
        shim.register(address, bytes, flags)
    }

    fn gsHostUnregister | gsDrvMemHostUnregister(shim, address: usize) {
        shim.unregister(address)
    }

    fn gsHostGetDevicePointer | gsDrvMemHostGetDevicePointer(
        shim, on_device: Out<usize>, on_host: usize, flags: u32,
    ) {
        require(flags == 0)?;
        on_device.set(shim.mapped_address(on_host)?)
    }

    fn gsPointerGetAttributes(shim, attributes: Out<PointerAttributes>, address: usize) {
        attributes.set(PointerAttributes::of(shim, address)?)
    }

    fn gsDrvPointerGetAttribute(shim, value: Out<usize>, attribute: u32, address: usize) {
        let found = PointerAttributes::of(shim, address)?;
        require(found.space != Space::Pageable)?;
        match attribute {
            1 => value.cast().set(shim.primary_context(found.device)?),
            2 => value.cast().set(if found.space == Space::Pinned { 1u32 } else { 2 }),
            3 => value.set(found.on_device),
            4 => require(found.on_host != 0).and_then(|()| value.set(found.on_host)),
            8 => value.cast().set(u32::from(found.space == Space::Managed)),
            9 => value.cast().set(found.device),
            11 => value.set(address_range(shim, address)?.0),
            12 => value.set(address_range(shim, address)?.1),
            _ => Err(Error::InvalidValue),
        }
    }

    fn gsDrvMemGetAddressRange(shim, base: Out<usize>, bytes: Out<usize>, address: usize) {
        let range = address_range(shim, address)?;
        base.offer(range.0);
        bytes.offer(range.1);
        Ok(())
    }

    fn gsMemGetInfo | gsDrvMemGetInfo(shim, free: Out<usize>, total: Out<usize>) {
        let totals = shim.memory_totals()?;
        free.offer(totals.0);
        total.offer(totals.1);
        Ok(())
    }

    fn gsMemPrefetchAsync(shim, address: usize, bytes: usize, device: i32, stream: StreamId) {
        drop(shim.lock_stream(stream)?);
        check_advice(shim, address, bytes, device)?;
        shim.prefetch(address, bytes, usize::try_from(device).ok(), stream)
    }

    // Advice changes no result, so it is only checked.
    fn gsMemAdvise(shim, address: usize, bytes: usize, advice: u32, device: i32) {
        require((1..=6).contains(&advice))?;
        // The advice about reading and the withdrawal of a location ignore the device.
        check_advice(shim, address, bytes, if matches!(advice, 1 | 2 | 4) { 0 } else { device })
    }

    fn gsStreamAttachMemAsync(shim, stream: StreamId, address: usize, bytes: usize, flags: u32) {
        drop(shim.lock_stream(stream)?);
        require(matches!(flags, 1 | 2 | 4))?;
        check_advice(shim, address, bytes, 0)
    }

    fn gsGetSymbolAddress(shim, address: Out<usize>, symbol: usize) {
        let target = shim.current_device()?;
        address.fill(|| shim.memory.symbol_address(target, registry::symbol(symbol)?))
    }

    fn gsGetSymbolSize(_, bytes: Out<usize>, symbol: usize) {
        bytes.set(registry::symbol(symbol)?.bytes)
    }

    fn gsDeviceGetDefaultMemPool(shim, pool: Out<PoolId>, device: i32) {
        let device = shim.device(device)?.ordinal;
        pool.set(shim.memory().pools.default_of(device))
    }

    fn gsDeviceGetMemPool(shim, pool: Out<PoolId>, device: i32) {
        let device = shim.device(device)?.ordinal;
        pool.set(shim.memory().pools.current_of(device))
    }

    fn gsDeviceSetMemPool(shim, device: i32, pool: PoolId) {
        let device = shim.device(device)?.ordinal;
        shim.memory().pools.choose(device, pool)
    }

    fn gsMemPoolCreate(shim, pool: Out<PoolId>, properties: In<PoolProperties>) {
        let device = properties.get()?.target(shim)?.ordinal;
        pool.fill(|| Ok(shim.memory().pools.create(device)))
    }

    fn gsMemPoolDestroy(shim, pool: PoolId) {
        let spares = shim.memory().pools.destroy(pool);
        spares.map(drop)
    }

    fn gsMemPoolSetAttribute(shim, pool: PoolId, attribute: u32, value: In<u64>) {
        let value = match attribute {
            ..RELEASE_THRESHOLD => value.cast::<u32>().get()?.into(),
            _ => value.get()?,
        };
        shim.memory().pools.set_attribute(pool, attribute, value)
    }

    fn gsMemPoolGetAttribute(shim, pool: PoolId, attribute: u32, value: Out<u64>) {
        let found = shim.memory().pools.attribute(pool, attribute)?;
        match attribute {
            ..RELEASE_THRESHOLD => value.cast().set(found as u32),
            _ => value.set(found),
        }
    }

    fn gsMemPoolTrimTo(shim, pool: PoolId, keep_bytes: usize) {
        let spares = shim.memory().pools.trim_to(pool, keep_bytes as u64);
        spares.map(drop)
    }

    fn gsDeviceGetGraphMemAttribute | gsDrvDeviceGetGraphMemAttribute(
        shim, device: i32, attribute: u32, value: Out<u64>,
    ) {
        let device = shim.device(device)?.ordinal;
        value.set(shim.memory().graph_memory_attribute(device, attribute)?)
    }

    fn gsDeviceSetGraphMemAttribute | gsDrvDeviceSetGraphMemAttribute(
        shim, device: i32, attribute: u32, value: In<u64>,
    ) {
        let device = shim.device(device)?.ordinal;
        shim.memory().set_graph_memory_attribute(device, attribute, || value.get())
    }

    fn gsDeviceGraphMemTrim | gsDrvDeviceGraphMemTrim(shim, device: i32) {
        let device = shim.device(device)?.ordinal;
        shim.memory().trim_graph_memory(device);
        Ok(())
    }
}
