//! Copies and fills on a stream, and the records that describe copies.

use super::array_copies::array_side;
use super::memory::{PitchedPointer, Sizes};
use super::pointers::In;
use crate::error::{Error, Result, require, require_or};
use crate::handle::{ArrayId, StreamId};
use crate::op::fill::Fill;
use crate::op::transfer::Direction::{self, DeviceToDevice, DeviceToHost, HostToDevice, Inferred};
use crate::op::transfer::{Place, Side, Transfer};
use crate::shim::Shim;

/// A record that describes a copy.
pub trait CopyRecord {
    fn transfer(&self, shim: &Shim) -> Result<Transfer>;
    /// `addresses` are those of the destination and the source.
    fn of(transfer: &Transfer, addresses: [usize; 2]) -> Self;
}

#[repr(C)]
struct RuntimeSide {
    array: ArrayId,
    position: Sizes,
    pointer: PitchedPointer,
}

layout! { RuntimeSide: part of gsMemcpy3DParms {
    array: srcArray, position: srcPos, pointer: srcPtr,
} }
layout! { RuntimeSide: part of gsMemcpy3DParms {
    array: dstArray, position: dstPos, pointer: dstPtr,
} }

impl RuntimeSide {
    /// The bytes in one of its array's texels, if it has an array.
    fn texel_bytes(&self, shim: &Shim) -> Result<Option<usize>> {
        if self.array == ArrayId::NULL {
            return Ok(None);
        }
        require(self.pointer.address == 0)?;
        Ok(Some(
            shim.array(self.array)?.dimensions.format.texel_bytes(),
        ))
    }

    /// `unit` is the bytes in a step along a row.
    fn side(&self, shim: &Shim, [width, height, depth]: [usize; 3], unit: usize) -> Result<Side> {
        let [x, y, z] = self.position.0;
        let position = [x.saturating_mul(unit), y, z];
        if self.array != ArrayId::NULL {
            return array_side(shim, self.array, position);
        }
        let rows_overlap = (height > 1 || depth > 1) && self.pointer.pitch < width / unit;
        let slices_overlap = depth > 1 && self.pointer.rows < height;
        require_or(!rows_overlap && !slices_overlap, Error::InvalidPitch)?;
        Ok(Side {
            position,
            rows: self.pointer.rows,
            ..Side::pitched(Place::Address(self.pointer.address), self.pointer.pitch)
        })
    }

    fn of(side: &Side, address: usize, unit: usize) -> Self {
        let [x, y, z] = side.position;
        let (array, [address, pitch, rows]) = match side.array {
            Some(array) => (array.handle, [0; 3]),
            None => (ArrayId::NULL, [address, side.pitch, side.rows]),
        };
        Self {
            array,
            position: Sizes([x / unit, y, z]),
            pointer: PitchedPointer {
                address,
                pitch,
                width: 0,
                rows,
            },
        }
    }
}

/// `gsMemcpy3DParms`.
#[repr(C)]
pub struct RuntimeCopy {
    from: RuntimeSide,
    to: RuntimeSide,
    extent: Sizes,
    kind: u32,
}

layout! { RuntimeCopy = gsMemcpy3DParms {
    from: srcArray, to: dstArray, extent: extent, kind: kind,
} }

impl CopyRecord for RuntimeCopy {
    fn transfer(&self, shim: &Shim) -> Result<Transfer> {
        // With an array on either side, the record counts texels.
        let (to, from) = (self.to.texel_bytes(shim)?, self.from.texel_bytes(shim)?);
        let unit = to.or(from).unwrap_or(1);
        require(from.is_none_or(|bytes| bytes == unit))?;
        let [width, height, depth] = self.extent.0;
        let extent = [width.saturating_mul(unit), height, depth];
        let transfer = Transfer {
            to: self.to.side(shim, extent, unit)?,
            from: self.from.side(shim, extent, unit)?,
            extent,
            direction: Direction::from_code(self.kind)?,
        };
        require(to.is_none() || !transfer.direction.names_host_destination())?;
        require(from.is_none() || !transfer.direction.names_host_source())?;
        Ok(transfer)
    }

    fn of(transfer: &Transfer, [to, from]: [usize; 2]) -> Self {
        let array = transfer.to.array.or(transfer.from.array);
        let unit = array.map_or(1, |array| array.texel_bytes);
        let [width, height, depth] = transfer.extent;
        Self {
            from: RuntimeSide::of(&transfer.from, from, unit),
            to: RuntimeSide::of(&transfer.to, to, unit),
            extent: Sizes([width / unit, height, depth]),
            kind: transfer.direction as u32,
        }
    }
}

/// The fields that name one side's memory in the driver's records.
#[repr(C)]
struct DriverMemory {
    kind: u32,
    on_host: usize,
    on_device: usize,
    array: ArrayId,
}

layout! { DriverMemory: part of GS_MEMCPY3D {
    kind: srcMemoryType, on_host: srcHost, on_device: srcDevice, array: srcArray,
} }
layout! { DriverMemory: part of GS_MEMCPY3D {
    kind: dstMemoryType, on_host: dstHost, on_device: dstDevice, array: dstArray,
} }

impl DriverMemory {
    const HOST: u32 = 1;
    const DEVICE: u32 = 2;
    const ARRAY: u32 = 3;
    const UNIFIED: u32 = 4;

    fn side(&self, shim: &Shim, position: [usize; 3], pitch: usize, rows: usize) -> Result<Side> {
        let address = match self.kind {
            Self::HOST => self.on_host,
            Self::DEVICE | Self::UNIFIED => self.on_device,
            Self::ARRAY => return array_side(shim, self.array, position),
            _ => return Err(Error::InvalidValue),
        };
        Ok(Side {
            position,
            rows,
            ..Side::pitched(Place::Address(address), pitch)
        })
    }

    fn direction_to(&self, to: &Self) -> Direction {
        match (self.kind, to.kind) {
            (Self::HOST, Self::HOST) => Direction::HostToHost,
            (Self::HOST, Self::DEVICE | Self::ARRAY) => HostToDevice,
            (Self::DEVICE | Self::ARRAY, Self::HOST) => DeviceToHost,
            (Self::DEVICE | Self::ARRAY, Self::DEVICE | Self::ARRAY) => DeviceToDevice,
            _ => Inferred,
        }
    }
}

#[repr(C)]
struct DriverSide {
    position: [usize; 3],
    level_of_detail: usize,
    memory: DriverMemory,
    reserved: usize,
    pitch: usize,
    rows: usize,
}

layout! { DriverSide: part of GS_MEMCPY3D {
    position: srcXInBytes, level_of_detail: srcLOD, memory: srcMemoryType, reserved: reserved0,
    pitch: srcPitch, rows: srcHeight,
} }
layout! { DriverSide: part of GS_MEMCPY3D {
    position: dstXInBytes, level_of_detail: dstLOD, memory: dstMemoryType, reserved: reserved1,
    pitch: dstPitch, rows: dstHeight,
} }

impl DriverSide {
    fn side(&self, shim: &Shim) -> Result<Side> {
        self.memory.side(shim, self.position, self.pitch, self.rows)
    }

    fn of(side: &Side, address: usize, direction: Direction, on_host: bool) -> Self {
        let (kind, on_host, on_device) = match (direction, on_host) {
            _ if side.array.is_some() => (DriverMemory::ARRAY, 0, 0),
            (Inferred, _) => (DriverMemory::UNIFIED, 0, address),
            (_, true) => (DriverMemory::HOST, address, 0),
            (_, false) => (DriverMemory::DEVICE, 0, address),
        };
        Self {
            position: side.position,
            level_of_detail: 0,
            memory: DriverMemory {
                kind,
                on_host,
                on_device,
                array: side.array.map_or(ArrayId::NULL, |array| array.handle),
            },
            reserved: 0,
            pitch: side.pitch,
            rows: side.rows,
        }
    }
}

/// `GS_MEMCPY3D`.
#[repr(C)]
pub struct DriverCopy {
    from: DriverSide,
    to: DriverSide,
    extent: [usize; 3],
}

layout! { DriverCopy = GS_MEMCPY3D { from: srcXInBytes, to: dstXInBytes, extent: WidthInBytes } }

impl CopyRecord for DriverCopy {
    fn transfer(&self, shim: &Shim) -> Result<Transfer> {
        Ok(Transfer {
            to: self.to.side(shim)?,
            from: self.from.side(shim)?,
            extent: self.extent,
            direction: self.from.memory.direction_to(&self.to.memory),
        })
    }

    fn of(transfer: &Transfer, [to, from]: [usize; 2]) -> Self {
        let way = transfer.direction;
        Self {
            from: DriverSide::of(&transfer.from, from, way, way.names_host_source()),
            to: DriverSide::of(&transfer.to, to, way, way.names_host_destination()),
            extent: transfer.extent,
        }
    }
}

#[repr(C)]
struct DriverPlane {
    position: [usize; 2],
    memory: DriverMemory,
    pitch: usize,
}

layout! { DriverPlane: part of GS_MEMCPY2D {
    position: srcXInBytes, memory: srcMemoryType, pitch: srcPitch,
} }
layout! { DriverPlane: part of GS_MEMCPY2D {
    position: dstXInBytes, memory: dstMemoryType, pitch: dstPitch,
} }

/// `GS_MEMCPY2D`.
#[repr(C)]
struct DriverCopy2D {
    from: DriverPlane,
    to: DriverPlane,
    extent: [usize; 2],
}

layout! { DriverCopy2D = GS_MEMCPY2D { from: srcXInBytes, to: dstXInBytes, extent: WidthInBytes } }

impl DriverCopy2D {
    fn transfer(&self, shim: &Shim) -> Result<Transfer> {
        let side = |plane: &DriverPlane| {
            let [x, y] = plane.position;
            plane.memory.side(shim, [x, y, 0], plane.pitch, 0)
        };
        Ok(Transfer {
            to: side(&self.to)?,
            from: side(&self.from)?,
            extent: [self.extent[0], self.extent[1], 1],
            direction: self.from.memory.direction_to(&self.to.memory),
        })
    }
}

pub fn linear(to: usize, from: usize, bytes: usize, kind: u32) -> Result<Transfer> {
    let (to, from) = (Place::Address(to), Place::Address(from));
    Ok(Transfer::linear(
        to,
        from,
        bytes,
        Direction::from_code(kind)?,
    ))
}

pub fn to_symbol(
    symbol: usize,
    from: usize,
    bytes: usize,
    at: usize,
    kind: u32,
) -> Result<Transfer> {
    let mut transfer = linear(0, from, bytes, kind)?;
    transfer.to.place = Place::variable(symbol, at)?;
    Ok(transfer)
}

pub fn from_symbol(
    to: usize,
    symbol: usize,
    bytes: usize,
    at: usize,
    kind: u32,
) -> Result<Transfer> {
    let mut transfer = linear(to, 0, bytes, kind)?;
    transfer.from.place = Place::variable(symbol, at)?;
    Ok(transfer)
}

fn fill_volume(
    shim: &'static Shim,
    to: PitchedPointer,
    value: u32,
    Sizes([width, height, depth]): Sizes,
    stream: Option<StreamId>,
) -> Result {
    require(depth <= 1 || to.rows >= height)?;
    let (height, slices) = match to.rows == height {
        true => (height.saturating_mul(depth), 1),
        false => (height, depth),
    };
    (0..slices).try_for_each(|slice| {
        let offset = slice.saturating_mul(to.rows).saturating_mul(to.pitch);
        let row = Fill::linear(to.address.saturating_add(offset), value, 1, width);
        let pitch = to.pitch;
        shim.fill(
            Fill {
                pitch,
                height,
                ..row
            },
            stream,
        )
    })
}

blocking_and_queued! {
    fn gsMemcpy, gsMemcpyAsync(to: usize, from: usize, bytes: usize, kind: u32) |shim, stream| {
        shim.copy(linear(to, from, bytes, kind)?, stream)
    }

    fn gsMemcpy2D, gsMemcpy2DAsync(
        to: usize, to_pitch: usize, from: usize, from_pitch: usize, width: usize, height: usize,
        kind: u32,
    ) |shim, stream| {
        let too_narrow = if height > 1 { Error::InvalidPitch } else { Error::InvalidValue };
        require_or(width <= to_pitch.min(from_pitch), too_narrow)?;
        let mut transfer = linear(to, from, width, kind)?;
        (transfer.to.pitch, transfer.from.pitch) = (to_pitch, from_pitch);
        transfer.extent[1] = height;
        shim.copy(transfer, stream)
    }

    fn gsMemcpy3D, gsMemcpy3DAsync(record: In<RuntimeCopy>) |shim, stream| {
        shim.copy(record.get()?.transfer(shim)?, stream)
    }

    fn gsMemcpyPeer, gsMemcpyPeerAsync(
        to: usize, to_device: i32, from: usize, from_device: i32, bytes: usize,
    ) |shim, stream| {
        shim.device(to_device).and(shim.device(from_device))?;
        // The blocking form is ordered with the work of both devices.
        if Option::<StreamId>::is_none(&stream) {
            shim.wait_for_queues(|it| [to_device, from_device].contains(&(it.ordinal as i32)))?;
        }
        shim.copy(linear(to, from, bytes, DeviceToDevice as u32)?, stream)
    }

    fn gsMemcpyToSymbol, gsMemcpyToSymbolAsync(
        symbol: usize, from: usize, bytes: usize, offset: usize, kind: u32,
    ) |shim, stream| {
        shim.copy(to_symbol(symbol, from, bytes, offset, kind)?, stream)
    }

    fn gsMemcpyFromSymbol, gsMemcpyFromSymbolAsync(
        to: usize, symbol: usize, bytes: usize, offset: usize, kind: u32,
    ) |shim, stream| {
        shim.copy(from_symbol(to, symbol, bytes, offset, kind)?, stream)
    }

    fn gsDrvMemcpy, gsDrvMemcpyAsync(to: usize, from: usize, bytes: usize) |shim, stream| {
        shim.copy(linear(to, from, bytes, Inferred as u32)?, stream)
    }

    fn gsDrvMemcpyHtoD, gsDrvMemcpyHtoDAsync(to: usize, from: usize, bytes: usize) |shim, stream| {
        shim.copy(linear(to, from, bytes, HostToDevice as u32)?, stream)
    }

    fn gsDrvMemcpyDtoH, gsDrvMemcpyDtoHAsync(to: usize, from: usize, bytes: usize) |shim, stream| {
        shim.copy(linear(to, from, bytes, DeviceToHost as u32)?, stream)
    }

    fn gsDrvMemcpyDtoD, gsDrvMemcpyDtoDAsync(to: usize, from: usize, bytes: usize) |shim, stream| {
        shim.copy(linear(to, from, bytes, DeviceToDevice as u32)?, stream)
    }

    fn gsDrvMemcpy2D, gsDrvMemcpy2DAsync(record: In<DriverCopy2D>) |shim, stream| {
        shim.copy(record.get()?.transfer(shim)?, stream)
    }

    fn gsDrvMemcpy3D, gsDrvMemcpy3DAsync(record: In<DriverCopy>) |shim, stream| {
        shim.copy(record.get()?.transfer(shim)?, stream)
    }

    fn gsMemset, gsMemsetAsync(to: usize, value: u32, bytes: usize) |shim, stream| {
        shim.fill(Fill::linear(to, value & 0xff, 1, bytes), stream)
    }

    fn gsMemset2D, gsMemset2DAsync(
        to: usize, pitch: usize, value: u32, width: usize, height: usize,
    ) |shim, stream| {
        shim.fill(Fill { pitch, height, ..Fill::linear(to, value & 0xff, 1, width) }, stream)
    }

    fn gsMemset3D, gsMemset3DAsync(to: PitchedPointer, value: u32, extent: Sizes) |shim, stream| {
        fill_volume(shim, to, value & 0xff, extent, stream)
    }

    fn gsDrvMemsetD8, gsDrvMemsetD8Async(to: usize, value: u8, count: usize) |shim, stream| {
        shim.fill(Fill::linear(to, value.into(), 1, count), stream)
    }

    fn gsDrvMemsetD16, gsDrvMemsetD16Async(to: usize, value: u16, count: usize) |shim, stream| {
        shim.fill(Fill::linear(to, value.into(), 2, count), stream)
    }

    fn gsDrvMemsetD32, gsDrvMemsetD32Async(to: usize, value: u32, count: usize) |shim, stream| {
        shim.fill(Fill::linear(to, value, 4, count), stream)
    }
}
