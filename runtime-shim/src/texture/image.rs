//! Checks an object's description, and puts it in the form that kernels read.

use super::arrays::{Array, Arrays, Shape};
use super::format::{Encoding, Format};
use super::objects::{Resource, Sampling};
use crate::device::image_limits::{MAX_LINEAR_TEXELS, MAX_PITCH, MAX_PITCHED, PITCH_UNIT};
use crate::error::{Error, Result, require, require_or};

const WRAP: u32 = 0;
const CLAMP: u32 = 1;
const MIRROR: u32 = 2;
const BORDER: u32 = 3;
const LINEAR_FILTER: u32 = 1;
const NORMALIZED_READ: u32 = 1;

const MAX_LEVELS: usize = 18;

#[derive(Clone, Copy, Default)]
#[repr(C)]
struct Level {
    address: usize,
    pitch: usize,
    size: [i32; 3],
}

layout! { Level = image_level { address: address, pitch: pitch, size: size } }

impl Level {
    fn new(address: usize, pitch: usize, size: [usize; 3]) -> Self {
        let size = size.map(|it| it as i32);
        Self {
            address,
            pitch,
            size,
        }
    }
}

#[repr(C)]
pub struct Image {
    shape: Shape,
    encoding: Encoding,
    channels: u32,
    texel_bytes: u32,
    address_modes: [u32; 3],
    filters: u32,
    normalizes_coordinates: u32,
    normalizes_values: u32,
    border: [u32; 4],
    filters_levels: u32,
    level_bias: f32,
    level_range: [f32; 2],
    levels: [Level; MAX_LEVELS],
}

layout! { Image = image {
    shape: shape, encoding: encoding, channels: channels, texel_bytes: texel_bytes,
    address_modes: address_modes, filters: filters, normalizes_coordinates: normalizes_coordinates,
    normalizes_values: normalizes_values, border: border, filters_levels: filters_levels,
    level_bias: level_bias, level_range: lowest_level, levels: levels,
} }

/// A resource's memory.
struct Texels {
    shape: Shape,
    format: Format,
    levels: Vec<Level>,
}

impl Texels {
    fn of(resource: Resource, arrays: &Arrays) -> Result<Self> {
        let (shape, format, level) = match resource {
            Resource::Array(array) => return Ok(Self::of_arrays(&[arrays.get(array)?])),
            Resource::Mipmap(mipmap) => {
                let levels = arrays.levels(mipmap)?.iter().map(|&it| arrays.get(it));
                return Ok(Self::of_arrays(&levels.collect::<Result<Vec<_>>>()?));
            }
            Resource::Linear {
                address,
                format,
                bytes,
            } => {
                format.encoding()?;
                let texels = bytes / format.texel_bytes();
                require(texels <= MAX_LINEAR_TEXELS)?;
                (
                    Shape::Linear,
                    format,
                    Level::new(address, 0, [texels, 1, 1]),
                )
            }
            Resource::Pitched {
                address,
                format,
                size: [width, height],
                pitch,
            } => {
                require(width <= MAX_PITCHED[0] && height <= MAX_PITCHED[1])?;
                require(pitch % PITCH_UNIT == 0 && pitch <= MAX_PITCH)?;
                let size = [width.max(1), height.max(1), 1];
                (Shape::Flat, format, Level::new(address, pitch, size))
            }
        };
        let levels = vec![level];
        Ok(Self {
            shape,
            format,
            levels,
        })
    }

    fn of_arrays(levels: &[Array]) -> Self {
        let level =
            |it: &Array| Level::new(it.address, it.dimensions.pitch(), it.dimensions.size());
        Self {
            shape: levels[0].dimensions.shape(),
            format: levels[0].dimensions.format,
            levels: levels.iter().map(level).collect(),
        }
    }
}

impl Image {
    pub fn new(resource: Resource, sampling: &Sampling, arrays: &Arrays) -> Result<Self> {
        let Texels {
            shape,
            format,
            levels,
        } = Texels::of(resource, arrays)?;
        let encoding = format.encoding()?;
        let is_mipmap = matches!(resource, Resource::Mipmap(_));
        let is_cube = shape == Shape::Cube;
        let filters = sampling.filter == LINEAR_FILTER;
        let filters_levels = is_mipmap && sampling.level_filter == LINEAR_FILTER;
        let asks_for_fractions = sampling.read_mode == NORMALIZED_READ;
        let normalizes_values = asks_for_fractions && format.can_be_normalized();
        let gives_floats = format.is_float() || normalizes_values;
        require_or(
            gives_floats || !(filters || filters_levels),
            Error::InvalidFilter,
        )?;
        require_or(
            normalizes_values == asks_for_fractions,
            Error::InvalidNormalization,
        )?;
        require(sampling.filter <= LINEAR_FILTER)?;
        require(sampling.address_modes.iter().all(|&mode| mode <= BORDER))?;
        let is_srgb = sampling.is_srgb != 0 && encoding == Encoding::U8;
        let is_seamless = sampling.is_seamless != 0 && is_cube && filters;
        require_or(!is_srgb && !is_seamless, Error::NotSupported)?;

        // A mipmap always takes normalized coordinates, but wraps only if it was asked to take them.
        let may_repeat = sampling.has_normalized_coordinates != 0 || is_cube;
        let normalizes_coordinates = may_repeat || is_mipmap;
        let last_level = (levels.len() - 1) as f32;
        Ok(Self {
            shape,
            encoding,
            channels: format.channels() as u32,
            texel_bytes: format.texel_bytes() as u32,
            address_modes: sampling.address_modes.map(|mode| match mode {
                WRAP | MIRROR if !may_repeat => CLAMP,
                _ => mode,
            }),
            filters: filters.into(),
            normalizes_coordinates: normalizes_coordinates.into(),
            normalizes_values: normalizes_values.into(),
            border: sampling
                .border
                .map(|it| encoding.border_bits(it, normalizes_values)),
            filters_levels: filters_levels.into(),
            level_bias: sampling.level_bias,
            level_range: sampling
                .level_range
                .map(|it| if it > 0.0 { it.min(last_level) } else { 0.0 }),
            levels: std::array::from_fn(|at| levels.get(at).copied().unwrap_or_default()),
        })
    }
}
