//! The driver's records of arrays, textures and surfaces, and the calls that take them.

use super::pointers::{In, Out};
use super::textures::ResourceParts;
use crate::error::{Error, Result, require, require_or};
use crate::handle::ArrayId;
use crate::lock::lock;
use crate::shim::Shim;
use crate::texture::arrays::{Dimensions, MipmapId};
use crate::texture::format::{DriverFormat, Format};
use crate::texture::objects::{Resource, Sampling};

const READ_AS_INTEGER: u32 = 1;
const NORMALIZED_COORDINATES: u32 = 2;
const SRGB: u32 = 0x10;
const EXACT_LEVEL_FILTER: u32 = 0x20;
const SEAMLESS: u32 = 0x40;
const FLAGS: u32 = READ_AS_INTEGER | NORMALIZED_COORDINATES | SRGB | EXACT_LEVEL_FILTER | SEAMLESS;

#[repr(C)]
struct FlatShape {
    extent: [usize; 2],
    format: DriverFormat,
}

layout! { FlatShape = GS_ARRAY_DESCRIPTOR { extent: Width, format: Format } }

#[repr(C)]
struct ArrayShape {
    extent: [usize; 3],
    format: DriverFormat,
    flags: u32,
}

layout! { ArrayShape = GS_ARRAY3D_DESCRIPTOR { extent: Width, format: Format, flags: Flags } }

impl ArrayShape {
    fn dimensions(self) -> Result<Dimensions> {
        Ok(Dimensions {
            format: self.format.try_into()?,
            extent: self.extent,
            flags: self.flags,
        })
    }
}

/// `GS_RESOURCE_DESC`. Its union is read as the longest member, of which the others are the start.
#[repr(C)]
struct DriverResource {
    kind: u32,
    memory: DriverResourceMemory,
    reserved: [u8; 88],
    flags: u32,
}

layout! { DriverResource = GS_RESOURCE_DESC { kind: resType, memory: res, flags: flags } }

#[repr(C)]
struct DriverResourceMemory {
    handle_or_address: usize,
    format: DriverFormat,
    sizes: [usize; 3],
}

layout! { DriverResourceMemory = GS_RESOURCE_DESC__bindgen_ty_1__bindgen_ty_4 {
    handle_or_address: devPtr, format: format, sizes: width,
} }

impl DriverResource {
    fn resource(self) -> Result<Resource> {
        let memory = self.memory;
        require(self.flags == 0 && memory.handle_or_address != 0)?;
        let parts = ResourceParts {
            kind: self.kind,
            handle_or_address: memory.handle_or_address,
            format: Format::try_from(memory.format),
            sizes: memory.sizes,
        };
        parts.resource()
    }

    fn of(resource: Resource) -> Self {
        let parts = ResourceParts::of(resource);
        Self {
            kind: parts.kind,
            memory: DriverResourceMemory {
                handle_or_address: parts.handle_or_address,
                format: parts.format.map(DriverFormat::from).unwrap_or_default(),
                sizes: parts.sizes,
            },
            reserved: [0; 88],
            flags: 0,
        }
    }
}

#[repr(C)]
struct DriverSampling {
    address_modes: [u32; 3],
    filter: u32,
    flags: u32,
    anisotropy: u32,
    level_filter: u32,
    level_bias: f32,
    level_range: [f32; 2],
    border: [f32; 4],
    reserved: [i32; 12],
}

layout! { DriverSampling = GS_TEXTURE_DESC {
    address_modes: addressMode, filter: filterMode, flags: flags, anisotropy: maxAnisotropy,
    level_filter: mipmapFilterMode, level_bias: mipmapLevelBias, level_range: minMipmapLevelClamp,
    border: borderColor, reserved: reserved,
} }

impl DriverSampling {
    fn sampling(&self, format: Format) -> Result<Sampling> {
        require(self.flags & !FLAGS == 0)?;
        let has = |flag: u32| i32::from(self.flags & flag != 0);
        Ok(Sampling {
            address_modes: self.address_modes,
            filter: self.filter,
            read_mode: (has(READ_AS_INTEGER) == 0 && format.can_be_normalized()).into(),
            is_srgb: has(SRGB),
            border: self.border,
            has_normalized_coordinates: has(NORMALIZED_COORDINATES),
            anisotropy: self.anisotropy,
            level_filter: self.level_filter,
            level_bias: self.level_bias,
            level_range: self.level_range,
            has_exact_level_filter: has(EXACT_LEVEL_FILTER),
            is_seamless: has(SEAMLESS),
        })
    }

    fn of(sampling: Sampling, reads_as_integer: bool) -> Self {
        let flags = [
            (READ_AS_INTEGER, reads_as_integer.into()),
            (NORMALIZED_COORDINATES, sampling.has_normalized_coordinates),
            (SRGB, sampling.is_srgb),
            (EXACT_LEVEL_FILTER, sampling.has_exact_level_filter),
            (SEAMLESS, sampling.is_seamless),
        ];
        Self {
            address_modes: sampling.address_modes,
            filter: sampling.filter,
            flags: flags.iter().filter(|it| it.1 != 0).map(|it| it.0).sum(),
            anisotropy: sampling.anisotropy,
            level_filter: sampling.level_filter,
            level_bias: sampling.level_bias,
            level_range: sampling.level_range,
            // CUDA's driver does not give it back.
            border: [0.0; 4],
            reserved: [0; 12],
        }
    }
}

fn create_texture(shim: &'static Shim, resource: Resource, asked: DriverSampling) -> Result<usize> {
    let sampling = asked.sampling(resource.format(&lock(&shim.arrays))?)?;
    let texture = match shim.create_object(resource, Some(sampling)) {
        // Only the driver lets whole numbers be filtered.
        Err(Error::InvalidFilter) => Err(Error::NotSupported),
        made => made,
    }?;
    lock(&shim.objects).set_reads_as_integer(texture, asked.flags & READ_AS_INTEGER != 0);
    Ok(texture)
}

calls! {
    fn gsDrvArrayCreate(shim, array: Out<ArrayId>, shape: In<FlatShape>) {
        let FlatShape { extent: [width, height], format } = shape.get()?;
        let shape = ArrayShape { extent: [width, height, 0], format, flags: 0 };
        array.fill(|| shim.create_array(shape.dimensions()?))
    }

    fn gsDrvArray3DCreate(shim, array: Out<ArrayId>, shape: In<ArrayShape>) {
        array.fill(|| shim.create_array(shape.get()?.dimensions()?))
    }

    fn gsDrvArrayGetDescriptor(shim, shape: Out<FlatShape>, array: ArrayId) {
        let Dimensions { format, extent: [width, height, _], .. } = shim.array(array)?.dimensions;
        shape.set(FlatShape { extent: [width, height], format: format.into() })
    }

    fn gsDrvArray3DGetDescriptor(shim, shape: Out<ArrayShape>, array: ArrayId) {
        let Dimensions { format, extent, flags } = shim.array(array)?.dimensions;
        shape.set(ArrayShape { extent, format: format.into(), flags })
    }

    fn gsDrvArrayDestroy(shim, array: ArrayId) {
        require_or(array != ArrayId::NULL, Error::InvalidHandle)?;
        shim.free_array(array)
    }

    fn gsDrvMipmappedArrayCreate(shim, mipmap: Out<MipmapId>, shape: In<ArrayShape>, levels: u32) {
        mipmap.fill(|| shim.create_mipmap(shape.get()?.dimensions()?, levels as usize))
    }

    fn gsDrvMipmappedArrayDestroy(shim, mipmap: MipmapId) {
        require_or(mipmap != MipmapId::NULL, Error::InvalidHandle)?;
        shim.free_mipmap(mipmap)
    }

    fn gsDrvTexObjectCreate(
        shim, texture: Out<usize>, resource: In<DriverResource>, sampling: In<DriverSampling>,
        view: usize,
    ) {
        require_or(view == 0, Error::NotSupported)?;
        texture.fill(|| create_texture(shim, resource.get()?.resource()?, sampling.get()?))
    }

    fn gsDrvSurfObjectCreate(shim, surface: Out<usize>, resource: In<DriverResource>) {
        surface.fill(|| shim.create_object(resource.get()?.resource()?, None))
    }

    fn gsDrvTexObjectGetResourceDesc | gsDrvSurfObjectGetResourceDesc(
        shim, resource: Out<DriverResource>, object: usize,
    ) {
        resource.set(DriverResource::of(lock(&shim.objects).get(object)?.resource))
    }

    fn gsDrvTexObjectGetTextureDesc(shim, sampling: Out<DriverSampling>, texture: usize) {
        let object = lock(&shim.objects).get(texture)?;
        let found = object.sampling.ok_or(Error::InvalidValue)?;
        sampling.set(DriverSampling::of(found, object.reads_as_integer))
    }
}
