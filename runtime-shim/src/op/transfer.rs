//! Copies of up to three dimensions, between addresses, device variables or arrays.

use crate::backend::{Command, Rows, Space};
use crate::device::Target;
use crate::error::{Error, Result, require, require_or};
use crate::handle::ArrayId;
use crate::memory::SharedMemory;
use crate::queue::MAX_STAGED_BYTES;
use crate::queue::Queue;
use crate::registry::{self, Symbol};
use crate::texture::arrays::Array;

#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(u32)]
pub enum Direction {
    HostToHost,
    HostToDevice,
    DeviceToHost,
    DeviceToDevice,
    Inferred,
}

impl Direction {
    pub fn from_code(code: u32) -> Result<Self> {
        use Direction::{DeviceToDevice, DeviceToHost, HostToDevice, HostToHost, Inferred};
        [
            HostToHost,
            HostToDevice,
            DeviceToHost,
            DeviceToDevice,
            Inferred,
        ]
        .get(code as usize)
        .copied()
        .ok_or(Error::InvalidDirection)
    }

    pub fn names_host_source(self) -> bool {
        matches!(self, Self::HostToHost | Self::HostToDevice)
    }

    pub fn names_host_destination(self) -> bool {
        matches!(self, Self::HostToHost | Self::DeviceToHost)
    }
}

/// A device variable has an address only on a device, so it is kept by name until a launch.
#[derive(Clone, Copy)]
pub enum Place {
    Address(usize),
    Variable(&'static Symbol, usize),
}

impl Place {
    pub fn variable(symbol: usize, offset: usize) -> Result<Self> {
        Ok(Self::Variable(registry::symbol(symbol)?, offset))
    }

    pub fn address(self, memory: &SharedMemory, target: &Target) -> Result<usize> {
        match self {
            Self::Address(address) => Ok(address),
            Self::Variable(symbol, offset) => Ok(memory.symbol_address(target, symbol)? + offset),
        }
    }

    pub fn space(self, memory: &SharedMemory, target: &Target) -> Space {
        match self {
            Self::Address(address) => memory.space_of(target, address),
            Self::Variable(..) => Space::Device,
        }
    }

    /// Whether it is the program's own memory, and not registered. CUDA's devices cannot reach that.
    pub fn is_unmapped(self, memory: &SharedMemory, target: &Target) -> bool {
        matches!(self, Self::Address(address) if memory.is_unmapped(target, address))
    }
}

impl PartialEq for Place {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Address(a), Self::Address(b)) => a == b,
            (Self::Variable(a, from), Self::Variable(b, to)) => std::ptr::eq(*a, *b) && from == to,
            _ => false,
        }
    }
}

/// What a copy needs to know of an array.
#[derive(Clone, Copy, PartialEq)]
pub struct CopiedArray {
    pub handle: ArrayId,
    pub texel_bytes: usize,
    /// In bytes, rows and slices.
    pub size: [usize; 3],
}

#[derive(Clone, Copy, PartialEq)]
pub struct Side {
    pub place: Place,
    /// In bytes, rows and slices.
    pub position: [usize; 3],
    pub pitch: usize,
    /// Rows in a slice.
    pub rows: usize,
    pub array: Option<CopiedArray>,
}

impl Side {
    pub fn pitched(place: Place, pitch: usize) -> Self {
        Self {
            place,
            position: [0; 3],
            pitch,
            rows: 0,
            array: None,
        }
    }

    pub fn in_array(handle: ArrayId, array: &Array, position: [usize; 3]) -> Self {
        let dimensions = array.dimensions;
        let [_, rows, slices] = dimensions.size();
        Self {
            place: Place::Address(array.address),
            position,
            pitch: dimensions.pitch(),
            rows,
            array: Some(CopiedArray {
                handle,
                texel_bytes: dimensions.format.texel_bytes(),
                size: [dimensions.row_bytes(), rows, slices],
            }),
        }
    }

    /// A pitch or a row count of 0 stands for the least that holds the copy.
    fn spaced(mut self, extent: [usize; 3]) -> Self {
        for (axis, spacing) in [&mut self.pitch, &mut self.rows].into_iter().enumerate() {
            if *spacing == 0 {
                *spacing = self.position[axis].saturating_add(extent[axis]);
            }
        }
        self
    }

    fn offset_of(&self, [x, y, z]: [usize; 3]) -> usize {
        let row = z.saturating_mul(self.rows).saturating_add(y);
        row.saturating_mul(self.pitch).saturating_add(x)
    }

    fn check(
        &self,
        extent: [usize; 3],
        check_range: impl FnOnce(usize, usize) -> Result,
    ) -> Result {
        let end = [0, 1, 2].map(|axis| self.position[axis].saturating_add(extent[axis]));
        require(end[0] <= self.pitch && end[1] <= self.rows)?;
        require(
            self.array
                .is_none_or(|it| end[0] <= it.size[0] && end[2] <= it.size[2]),
        )?;
        let span = self.offset_of([end[0], end[1] - 1, end[2] - 1]);
        match self.place {
            Place::Address(0) => Err(Error::InvalidValue),
            Place::Address(address) => check_range(address, span),
            Place::Variable(symbol, offset) => require(offset.saturating_add(span) <= symbol.bytes),
        }
    }

    fn rows_at(&self, memory: &SharedMemory, target: &Target) -> Result<Rows> {
        Ok(Rows {
            address: self.place.address(memory, target)? + self.offset_of(self.position),
            row_pitch: self.pitch,
            slice_pitch: self.pitch.saturating_mul(self.rows),
        })
    }

    fn is_gapless(&self, [width, height, depth]: [usize; 3]) -> bool {
        (height * depth == 1 || self.pitch == width) && (depth == 1 || self.rows == height)
    }
}

#[derive(Clone, Copy, PartialEq)]
pub struct Transfer {
    pub to: Side,
    pub from: Side,
    /// In bytes, rows and slices.
    pub extent: [usize; 3],
    pub direction: Direction,
}

impl Transfer {
    pub fn linear(to: Place, from: Place, bytes: usize, direction: Direction) -> Self {
        Self {
            to: Side::pitched(to, 0),
            from: Side::pitched(from, 0),
            extent: [bytes, 1, 1],
            direction,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.extent.contains(&0)
    }

    pub fn is_linear(&self) -> bool {
        self.extent[1..] == [1, 1] && self.to.array.or(self.from.array).is_none()
    }

    fn spaced_sides(&self) -> [Side; 2] {
        [self.to, self.from].map(|side| side.spaced(self.extent))
    }

    /// `check_range` gets each side's address, its bytes, and whether it must be the device's.
    pub fn check(&self, check_range: impl Fn(usize, usize, bool) -> Result) -> Result {
        require(!self.is_empty())?;
        let is_device_only =
            |side: &Side| side.array.is_some() || matches!(side.place, Place::Variable(..));
        let contradicted = (is_device_only(&self.to) && self.direction.names_host_destination())
            || (is_device_only(&self.from) && self.direction.names_host_source());
        require_or(!contradicted, Error::InvalidDirection)?;
        // CUDA takes any memory for the host's, but only what it has mapped for the device's.
        let [to, from] = match self.direction {
            Direction::HostToHost | Direction::Inferred => [false, false],
            Direction::HostToDevice => [true, false],
            Direction::DeviceToHost => [false, true],
            Direction::DeviceToDevice => [true, true],
        };
        let [destination, source] = self.spaced_sides();
        destination.check(self.extent, |address, bytes| {
            check_range(address, bytes, to)
        })?;
        source.check(self.extent, |address, bytes| {
            check_range(address, bytes, from)
        })
    }

    /// CUDA lets an executable graph change only a linear copy, and not its stated direction.
    pub fn can_become(&self, new: &Self) -> bool {
        self == new || (self.is_linear() && new.is_linear() && self.direction == new.direction)
    }

    /// Whether the device reaches both sides by itself.
    pub fn is_on_device(&self, memory: &SharedMemory, target: &Target) -> bool {
        [self.to, self.from]
            .iter()
            .all(|side| side.place.space(memory, target) != Space::Pageable)
    }

    /// The program may use unmapped memory again as soon as this returns, be the copy a call of its
    /// own or part of a graph's launch.
    pub fn run(&self, memory: &SharedMemory, queue: &Queue) -> Result {
        let unmapped =
            [self.to, self.from].map(|side| side.place.is_unmapped(memory, queue.target));
        match (unmapped, self.command(memory, queue.target)?) {
            ([false, false], command) => queue.submit(&command),
            ([false, true], Command::Copy { to, from, bytes })
                if bytes <= MAX_STAGED_BYTES
                    && self.to.place.space(memory, queue.target) != Space::Pinned =>
            {
                queue.upload(to, from, bytes)
            }
            (_, command) => queue.submit(&command).and_then(|()| queue.wait()),
        }
    }

    pub fn command(&self, memory: &SharedMemory, target: &Target) -> Result<Command> {
        let sides = self.spaced_sides();
        let (to, from) = (
            sides[0].rows_at(memory, target)?,
            sides[1].rows_at(memory, target)?,
        );
        if sides.iter().all(|side| side.is_gapless(self.extent)) {
            return Ok(Command::Copy {
                to: to.address,
                from: from.address,
                bytes: self.extent.iter().product(),
            });
        }
        Ok(Command::CopyRows {
            to,
            from,
            extent: self.extent,
            on_device: self.is_on_device(memory, target),
        })
    }
}
