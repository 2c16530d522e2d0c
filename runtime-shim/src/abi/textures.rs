//! Arrays, and texture and surface objects.

use super::memory::Sizes;
use super::pointers::{In, Out};
use crate::error::{Error, Result, require_or};
use crate::handle::{ArrayId, Handle};
use crate::lock::lock;
use crate::texture::arrays::{Dimensions, MipmapId};
use crate::texture::format::Format;
use crate::texture::objects::{Resource, Sampling};

/// `gsResourceDesc`. Its union is read as the longest member, of which the others are the start.
#[repr(C)]
struct ResourceRecord {
    kind: u32,
    memory: ResourceMemory,
    reserved: [u8; 72],
    flags: u32,
}

layout! { ResourceRecord = gsResourceDesc { kind: resType, memory: res, flags: flags } }

#[repr(C)]
struct ResourceMemory {
    handle_or_address: usize,
    format: Format,
    sizes: [usize; 3],
}

layout! { ResourceMemory = gsResourceDesc__bindgen_ty_1__bindgen_ty_4 {
    handle_or_address: devPtr, format: desc, sizes: width,
} }

impl ResourceRecord {
    fn resource(self) -> Result<Resource> {
        let parts = ResourceParts {
            kind: self.kind,
            handle_or_address: self.memory.handle_or_address,
            format: Ok(self.memory.format),
            sizes: self.memory.sizes,
        };
        parts.resource()
    }

    fn of(resource: Resource) -> Self {
        let parts = ResourceParts::of(resource);
        Self {
            kind: parts.kind,
            memory: ResourceMemory {
                handle_or_address: parts.handle_or_address,
                format: parts.format.unwrap_or_default(),
                sizes: parts.sizes,
            },
            reserved: [0; 72],
            flags: 0,
        }
    }
}

/// What the runtime's record of a resource and the driver's have in common.
pub struct ResourceParts {
    pub kind: u32,
    pub handle_or_address: usize,
    /// The record of an array has none.
    pub format: Result<Format>,
    pub sizes: [usize; 3],
}

impl ResourceParts {
    const ARRAY: u32 = 0;
    const MIPMAP: u32 = 1;
    const LINEAR: u32 = 2;
    const PITCHED: u32 = 3;

    pub fn resource(self) -> Result<Resource> {
        let (address, [width, height, pitch]) = (self.handle_or_address, self.sizes);
        Ok(match self.kind {
            Self::ARRAY => Resource::Array(Handle::from_bits(address as u64)),
            Self::MIPMAP => Resource::Mipmap(Handle::from_bits(address as u64)),
            Self::LINEAR => Resource::Linear {
                address,
                format: self.format?,
                bytes: width,
            },
            Self::PITCHED => Resource::Pitched {
                address,
                format: self.format?,
                size: [width, height],
                pitch,
            },
            _ => return Err(Error::InvalidValue),
        })
    }

    pub fn of(resource: Resource) -> Self {
        let none = Err(Error::InvalidValue);
        let (kind, handle_or_address, format, sizes) = match resource {
            Resource::Array(array) => (Self::ARRAY, array.bits() as usize, none, [0; 3]),
            Resource::Mipmap(mipmap) => (Self::MIPMAP, mipmap.bits() as usize, none, [0; 3]),
            Resource::Linear {
                address,
                format,
                bytes,
            } => (Self::LINEAR, address, Ok(format), [bytes, 0, 0]),
            Resource::Pitched {
                address,
                format,
                size: [width, height],
                pitch,
            } => (Self::PITCHED, address, Ok(format), [width, height, pitch]),
        };
        Self {
            kind,
            handle_or_address,
            format,
            sizes,
        }
    }
}

fn dimensions(format: In<Format>, extent: [usize; 3], flags: u32) -> Result<Dimensions> {
    Ok(Dimensions {
        format: format.get()?,
        extent,
        flags,
    })
}

exports! {
    fn gsCreateChannelDesc(x: i32, y: i32, z: i32, w: i32, kind: u32) -> Format {
        Format { bits: [x, y, z, w], kind }
    }
}

calls! {
    fn gsMallocArray(
        shim, array: Out<ArrayId>, format: In<Format>, width: usize, height: usize, flags: u32,
    ) {
        array.fill(|| shim.create_array(dimensions(format, [width, height, 0], flags)?))
    }

    fn gsMalloc3DArray(shim, array: Out<ArrayId>, format: In<Format>, extent: Sizes, flags: u32) {
        array.fill(|| shim.create_array(dimensions(format, extent.0, flags)?))
    }

    fn gsFreeArray(shim, array: ArrayId) {
        shim.free_array(array)
    }

    fn gsArrayGetInfo(
        shim, format: Out<Format>, extent: Out<Sizes>, flags: Out<u32>, array: ArrayId,
    ) {
        let dimensions = shim.array(array)?.dimensions;
        format.offer(dimensions.format);
        extent.offer(Sizes(dimensions.extent));
        flags.offer(dimensions.flags);
        Ok(())
    }

    fn gsGetChannelDesc(shim, format: Out<Format>, array: ArrayId) {
        format.fill(|| Ok(shim.array(array)?.dimensions.format))
    }

    fn gsMallocMipmappedArray(
        shim, mipmap: Out<MipmapId>, format: In<Format>, extent: Sizes, levels: u32, flags: u32,
    ) {
        mipmap.fill(|| shim.create_mipmap(dimensions(format, extent.0, flags)?, levels as usize))
    }

    fn gsGetMipmappedArrayLevel | gsDrvMipmappedArrayGetLevel(
        shim, array: Out<ArrayId>, mipmap: MipmapId, level: u32,
    ) {
        let found = lock(&shim.arrays).levels(mipmap)?.get(level as usize).copied();
        array.set(found.ok_or(Error::InvalidValue)?)
    }

    fn gsFreeMipmappedArray(shim, mipmap: MipmapId) {
        shim.free_mipmap(mipmap)
    }

    fn gsCreateTextureObject(
        shim, texture: Out<usize>, resource: In<ResourceRecord>, sampling: In<Sampling>,
        view: usize,
    ) {
        require_or(!sampling.is_null(), Error::InvalidHandle)?;
        require_or(view == 0, Error::NotSupported)?;
        texture.fill(|| shim.create_object(resource.get()?.resource()?, Some(sampling.get()?)))
    }

    fn gsCreateSurfaceObject(shim, surface: Out<usize>, resource: In<ResourceRecord>) {
        surface.fill(|| shim.create_object(resource.get()?.resource()?, None))
    }

    fn gsDestroyTextureObject | gsDestroySurfaceObject | gsDrvTexObjectDestroy
        | gsDrvSurfObjectDestroy(shim, object: usize)
    {
        shim.destroy_object(object)
    }

    fn gsGetTextureObjectResourceDesc | gsGetSurfaceObjectResourceDesc(
        shim, resource: Out<ResourceRecord>, object: usize,
    ) {
        resource.set(ResourceRecord::of(lock(&shim.objects).get(object)?.resource))
    }

    fn gsGetTextureObjectTextureDesc(shim, sampling: Out<Sampling>, texture: usize) {
        let found = lock(&shim.objects).get(texture)?.sampling;
        sampling.set(found.ok_or(Error::InvalidValue)?)
    }
}
