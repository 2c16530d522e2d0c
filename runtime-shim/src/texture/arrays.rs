//! Arrays: rows of texels, in slices, layers or a cube's faces.

use super::format::Format;
use crate::device::image_limits::{
    MAX_CUBES, MAX_FLAT, MAX_GATHERED, MAX_LAYERED, MAX_NARROW_VOLUME, MAX_SURFACE_ROW, MAX_VOLUME,
};
use crate::error::{Error, Result, require, require_or};
use crate::handle::{ArrayId, Handle, Named, Slab, Tag, kind};

const LAYERED: u32 = 1;
const SURFACE: u32 = 2;
const CUBEMAP: u32 = 4;
const GATHER: u32 = 8;
/// For graphics, sparse arrays and deferred mappings.
const UNSUPPORTED_FLAGS: u32 = 0x20 | 0x40 | 0x80;

/// The most that a surface reads at once.
const ROW_ALIGNMENT: usize = 16;

/// Mirrors `image_shape` in `textures/image.h`.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(u32)]
pub enum Shape {
    Linear,
    Flat,
    Volume,
    Cube,
}

/// An array as the program asked for it.
#[derive(Clone, Copy)]
pub struct Dimensions {
    pub format: Format,
    /// An axis that it lacks is 0.
    pub extent: [usize; 3],
    pub flags: u32,
}

impl Dimensions {
    pub fn shape(&self) -> Shape {
        match (self.flags & CUBEMAP, self.flags & LAYERED, self.extent[2]) {
            (1.., ..) => Shape::Cube,
            (0, 0, 1..) => Shape::Volume,
            _ => Shape::Flat,
        }
    }

    pub fn check(&self) -> Result {
        let [width, height, depth] = self.extent;
        require(self.flags & !(LAYERED | SURFACE | CUBEMAP | GATHER | UNSUPPORTED_FLAGS) == 0)?;
        require_or(self.flags & UNSUPPORTED_FLAGS == 0, Error::NotSupported)?;
        require(width != 0)?;
        self.format.encoding()?;
        let fits =
            |limits: [usize; 3]| self.extent.iter().zip(limits).all(|(&it, most)| it <= most);
        require(self.flags & GATHER == 0 || (height != 0 && fits(MAX_GATHERED)))?;
        require(self.flags & SURFACE == 0 || height != 0 || width <= MAX_SURFACE_ROW)?;
        let is_layered = self.flags & LAYERED != 0;
        require(!is_layered || depth != 0)?;
        require(match self.shape() {
            Shape::Linear | Shape::Flat => fits(if is_layered { MAX_LAYERED } else { MAX_FLAT }),
            Shape::Volume => height != 0 && (fits(MAX_VOLUME) || fits(MAX_NARROW_VOLUME)),
            Shape::Cube => {
                width == height && depth % 6 == 0 && (is_layered || depth == 6) && fits(MAX_CUBES)
            }
        })
    }

    pub fn size(&self) -> [usize; 3] {
        self.extent.map(|it| it.max(1))
    }

    pub fn row_bytes(&self) -> usize {
        self.extent[0] * self.format.texel_bytes()
    }

    pub fn pitch(&self) -> usize {
        self.row_bytes().next_multiple_of(ROW_ALIGNMENT)
    }

    pub fn bytes(&self) -> usize {
        self.pitch() * self.size()[1] * self.size()[2]
    }

    /// This and its halves, down to one texel. Layers and faces stay.
    pub fn levels(self) -> impl Iterator<Item = Self> {
        let axes = if self.shape() == Shape::Volume { 3 } else { 2 };
        std::iter::successors(Some(self), move |larger| {
            let mut smaller = *larger;
            for size in &mut smaller.extent[..axes] {
                *size = (*size / 2).max(1).min(*size);
            }
            (smaller.extent != larger.extent).then_some(smaller)
        })
    }
}

#[derive(Clone, Copy)]
pub struct Array {
    pub dimensions: Dimensions,
    pub device: usize,
    pub address: usize,
    /// It is freed with its mipmap.
    pub is_level: bool,
}

/// Its levels lie in one allocation.
pub struct Mipmap(Vec<ArrayId>);

pub type MipmapId = Handle<Mipmap>;

impl Named for Mipmap {
    const TAG: Tag = Tag::Mipmap;
    const INVALID: Error = Error::InvalidHandle;
}

#[derive(Default)]
pub struct Arrays {
    arrays: Slab<Array, kind::Array>,
    mipmaps: Slab<Mipmap>,
}

impl Arrays {
    pub fn get(&self, array: ArrayId) -> Result<Array> {
        self.arrays.get(array).copied()
    }

    pub fn insert(&mut self, array: Array) -> ArrayId {
        self.arrays.insert(array)
    }

    pub fn insert_mipmap(&mut self, levels: impl Iterator<Item = Array>) -> MipmapId {
        let levels = levels.map(|level| self.arrays.insert(level));
        self.mipmaps.insert(Mipmap(levels.collect()))
    }

    pub fn levels(&self, mipmap: MipmapId) -> Result<&[ArrayId]> {
        Ok(&self.mipmaps.get(mipmap)?.0)
    }

    /// Returns the address to free.
    pub fn remove(&mut self, array: ArrayId) -> Result<usize> {
        require(!self.get(array)?.is_level)?;
        Ok(self.arrays.remove(array)?.address)
    }

    /// Returns the address to free.
    pub fn remove_mipmap(&mut self, mipmap: MipmapId) -> Result<usize> {
        let Mipmap(levels) = self.mipmaps.remove(mipmap)?;
        let address = self.arrays[levels[0]].address;
        for level in levels {
            self.arrays.remove(level)?;
        }
        Ok(address)
    }

    pub fn forget_all_of(&mut self, device: usize) {
        let Self { arrays, mipmaps } = self;
        mipmaps.remove_where(|mipmap| arrays[mipmap.0[0]].device == device);
        arrays.remove_where(|array| array.device == device);
    }
}
