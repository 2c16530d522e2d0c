//! What a texel holds.

use crate::error::{Error, Result, require, require_or};

const SIGNED: u32 = 0;
const UNSIGNED: u32 = 1;
const FLOAT: u32 = 2;
const NONE: u32 = 3;

/// `gsChannelFormatDesc`.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct Format {
    pub bits: [i32; 4],
    pub kind: u32,
}

layout! { Format = gsChannelFormatDesc { bits: x, kind: f } }

/// The same in the driver's records.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct DriverFormat {
    code: u32,
    channels: u32,
}

layout! { DriverFormat: part of GS_ARRAY_DESCRIPTOR { code: Format, channels: NumChannels } }

/// Each `GSarray_format`, with its kind and bits.
const DRIVER_CODES: [(u32, (u32, i32)); 8] = [
    (1, (UNSIGNED, 8)),
    (2, (UNSIGNED, 16)),
    (3, (UNSIGNED, 32)),
    (8, (SIGNED, 8)),
    (9, (SIGNED, 16)),
    (0xa, (SIGNED, 32)),
    (0x10, (FLOAT, 16)),
    (0x20, (FLOAT, 32)),
];

impl TryFrom<DriverFormat> for Format {
    type Error = Error;

    fn try_from(DriverFormat { code, channels }: DriverFormat) -> Result<Self> {
        require(matches!(channels, 1 | 2 | 4))?;
        let found = DRIVER_CODES.iter().find(|it| it.0 == code);
        let (kind, bits) = found.ok_or(Error::InvalidValue)?.1;
        let bits = [0, 1, 2, 3].map(|channel| if channel < channels { bits } else { 0 });
        Ok(Self { bits, kind })
    }
}

impl From<Format> for DriverFormat {
    fn from(format: Format) -> Self {
        let channel = (format.kind, format.bits[0]);
        let found = DRIVER_CODES.iter().find(|it| it.1 == channel);
        Self {
            code: found.map_or(0, |it| it.0),
            channels: format.channels() as u32,
        }
    }
}

/// Mirrors `channel_encoding` in `textures/image.h`.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(u32)]
pub enum Encoding {
    Word,
    Half,
    U8,
    S8,
    U16,
    S16,
}

impl Format {
    pub fn encoding(&self) -> Result<Encoding> {
        // Planar, packed and compressed formats.
        require_or(self.kind <= NONE, Error::NotSupported)?;
        let [x, y, z, w] = self.bits;
        let is_regular = [[0, 0, 0], [x, 0, 0], [x, x, x]].contains(&[y, z, w]);
        require_or(is_regular, Error::InvalidChannels)?;
        Ok(match (self.kind, x) {
            (SIGNED | UNSIGNED | FLOAT, 32) => Encoding::Word,
            (FLOAT, 16) => Encoding::Half,
            (UNSIGNED, 8) => Encoding::U8,
            (SIGNED, 8) => Encoding::S8,
            (UNSIGNED, 16) => Encoding::U16,
            (SIGNED, 16) => Encoding::S16,
            _ => return Err(Error::InvalidChannels),
        })
    }

    pub fn is_float(&self) -> bool {
        self.kind == FLOAT
    }

    /// Whether it can be read as fractions of its largest value.
    pub fn can_be_normalized(&self) -> bool {
        !self.is_float() && self.bits[0] < 32
    }

    pub fn channels(&self) -> usize {
        self.bits.iter().filter(|&&bits| bits != 0).count()
    }

    /// Of a format that has an encoding.
    pub fn texel_bytes(&self) -> usize {
        self.channels() * self.bits[0] as usize / 8
    }
}

impl Encoding {
    /// A channel of the border's colour, as memory would hold it. Unless they are normalized,
    /// integers take the float's own bits.
    pub fn border_bits(self, value: f32, is_normalized: bool) -> u32 {
        let (lowest, unit, mask) = match self {
            Self::Word => return value.to_bits(),
            Self::Half => return truncated_half(value),
            Self::U8 => (0.0, 0xff, 0xff),
            Self::S8 => (-1.0, 0x7f, 0xff),
            Self::U16 => (0.0, 0xffff, 0xffff),
            Self::S16 => (-1.0, 0x7fff, 0xffff),
        };
        let scaled = (value.clamp(lowest, 1.0) * unit as f32 - 0.5).ceil() as i32;
        mask & if is_normalized {
            scaled as u32
        } else {
            value.to_bits()
        }
    }
}

fn truncated_half(value: f32) -> u32 {
    let (sign, size) = (value.to_bits() >> 16 & 0x8000, value.abs());
    sign | match size {
        _ if size.is_nan() => 0x7fff,
        f32::INFINITY => 0x7c00,
        _ if size < 1.0 / 16384.0 => (size * 16_777_216.0) as u32,
        _ => ((size.to_bits() >> 13) - ((127 - 15) << 10)).min(0x7bff),
    }
}
