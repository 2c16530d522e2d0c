//! Texture and surface objects, as the program described them.

use super::arrays::{Arrays, MipmapId};
use super::format::Format;
use crate::error::{Error, Result};
use crate::handle::ArrayId;
use std::collections::HashMap;

#[derive(Clone, Copy)]
pub enum Resource {
    Array(ArrayId),
    Mipmap(MipmapId),
    Linear {
        address: usize,
        format: Format,
        bytes: usize,
    },
    Pitched {
        address: usize,
        format: Format,
        size: [usize; 2],
        pitch: usize,
    },
}

impl Resource {
    pub fn format(self, arrays: &Arrays) -> Result<Format> {
        let array = match self {
            Self::Array(array) => array,
            Self::Mipmap(mipmap) => arrays.levels(mipmap)?[0],
            Self::Linear { format, .. } | Self::Pitched { format, .. } => return Ok(format),
        };
        Ok(arrays.get(array)?.dimensions.format)
    }
}

/// `gsTextureDesc`.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct Sampling {
    pub address_modes: [u32; 3],
    pub filter: u32,
    pub read_mode: u32,
    pub is_srgb: i32,
    pub border: [f32; 4],
    pub has_normalized_coordinates: i32,
    pub anisotropy: u32,
    pub level_filter: u32,
    pub level_bias: f32,
    pub level_range: [f32; 2],
    pub has_exact_level_filter: i32,
    pub is_seamless: i32,
}

layout! { Sampling = gsTextureDesc {
    address_modes: addressMode, filter: filterMode, read_mode: readMode, is_srgb: sRGB,
    border: borderColor, has_normalized_coordinates: normalizedCoords, anisotropy: maxAnisotropy,
    level_filter: mipmapFilterMode, level_bias: mipmapLevelBias, level_range: minMipmapLevelClamp,
    has_exact_level_filter: disableTrilinearOptimization, is_seamless: seamlessCubemap,
} }

#[derive(Clone, Copy)]
pub struct Object {
    pub device: usize,
    pub resource: Resource,
    /// A surface has none.
    pub sampling: Option<Sampling>,
    /// The driver's flag, which it keeps even for a format on which it has no effect.
    pub reads_as_integer: bool,
}

/// By the address of the object's image, which is also its handle.
#[derive(Default)]
pub struct Objects(HashMap<usize, Object>);

impl Objects {
    pub fn get(&self, handle: usize) -> Result<Object> {
        self.0.get(&handle).copied().ok_or(Error::InvalidValue)
    }

    pub fn insert(&mut self, handle: usize, object: Object) {
        self.0.insert(handle, object);
    }

    pub fn set_reads_as_integer(&mut self, handle: usize, is_set: bool) {
        self.0
            .entry(handle)
            .and_modify(|it| it.reads_as_integer = is_set);
    }

    pub fn remove(&mut self, handle: usize) -> Option<Object> {
        self.0.remove(&handle)
    }

    pub fn forget_all_of(&mut self, device: usize) {
        self.0.retain(|_, object| object.device != device);
    }
}
