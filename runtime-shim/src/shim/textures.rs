//! Making and freeing arrays, and texture and surface objects.

use super::Shim;
use crate::backend::{Command, Space};
use crate::device::Target;
use crate::device::attributes::PITCH_ALIGNMENT;
use crate::error::{Result, require};
use crate::foreign::copy_on_host;
use crate::handle::ArrayId;
use crate::lock::lock;
use crate::queue::{Queue, Role};
use crate::texture::arrays::{Array, Dimensions, MipmapId};
use crate::texture::image::Image;
use crate::texture::objects::{Object, Resource, Sampling};

impl Shim {
    /// Lays the arrays one after another in a new allocation.
    fn allocate_arrays(&'static self, all: &[Dimensions], is_level: bool) -> Result<Vec<Array>> {
        let device = self.current_device()?.ordinal;
        let mut end = self.allocate(Space::Device, all.iter().map(Dimensions::bytes).sum())?;
        let place = |&dimensions: &Dimensions| {
            let address = end;
            end += dimensions.bytes();
            Array {
                dimensions,
                device,
                address,
                is_level,
            }
        };
        Ok(all.iter().map(place).collect())
    }

    pub fn create_array(&'static self, dimensions: Dimensions) -> Result<ArrayId> {
        dimensions.check()?;
        let array = self.allocate_arrays(&[dimensions], false)?[0];
        Ok(lock(&self.arrays).insert(array))
    }

    pub fn create_mipmap(&'static self, largest: Dimensions, levels: usize) -> Result<MipmapId> {
        largest.check()?;
        let levels = Vec::from_iter(largest.levels().take(levels.max(1)));
        let levels = self.allocate_arrays(&levels, true)?;
        Ok(lock(&self.arrays).insert_mipmap(levels.into_iter()))
    }

    pub fn array(&self, array: ArrayId) -> Result<Array> {
        lock(&self.arrays).get(array)
    }

    pub fn free_array(&'static self, array: ArrayId) -> Result {
        if array == ArrayId::NULL {
            return Ok(());
        }
        self.refuse_during_capture()?;
        let address = lock(&self.arrays).remove(array)?;
        self.free(address, &[Space::Device])
    }

    pub fn free_mipmap(&'static self, mipmap: MipmapId) -> Result {
        if mipmap == MipmapId::NULL {
            return Ok(());
        }
        self.refuse_during_capture()?;
        let address = lock(&self.arrays).remove_mipmap(mipmap)?;
        self.free(address, &[Space::Device])
    }

    /// CUDA's allocations start at a multiple of the alignment, and the runtime's need not.
    pub fn is_texture_aligned(&self, address: usize) -> bool {
        let start = self.memory().find(address).map_or(0, |it| it.address);
        [0, start]
            .iter()
            .any(|from| (address - from).is_multiple_of(PITCH_ALIGNMENT))
    }

    /// Makes a texture or, without `sampling`, a surface.
    pub fn create_object(
        &'static self,
        resource: Resource,
        sampling: Option<Sampling>,
    ) -> Result<usize> {
        let target = self.current_device()?;
        require(sampling.is_some() || matches!(resource, Resource::Array(_)))?;
        let image = Image::new(resource, &sampling.unwrap_or_default(), &lock(&self.arrays))?;
        if let Resource::Linear { address, .. } | Resource::Pitched { address, .. } = resource {
            require(address != 0 && self.is_texture_aligned(address))?;
        }
        let handle = self.allocate(Space::Device, size_of::<Image>())?;
        self.write_now(
            target,
            handle,
            &raw const image as usize,
            size_of::<Image>(),
        )?;
        let device = target.ordinal;
        let is_float = resource.format(&lock(&self.arrays))?.is_float();
        lock(&self.objects).insert(
            handle,
            Object {
                device,
                resource,
                sampling,
                reads_as_integer: !is_float && sampling.is_some_and(|it| it.read_mode == 0),
            },
        );
        Ok(handle)
    }

    /// Writes device memory without waiting for the program's streams.
    pub(super) fn write_now(
        &self,
        target: &'static Target,
        to: usize,
        from: usize,
        bytes: usize,
    ) -> Result {
        // A CPU's threads may all be busy with the program's kernels.
        if target.info.is_cpu {
            copy_on_host(to, from, bytes);
            return Ok(());
        }
        let queue = Queue::new(
            target,
            self.backend.create_queue(target.raw, false)?,
            Role::NonBlocking,
        );
        queue.submit(&Command::Copy { to, from, bytes })?;
        queue.wait()
    }

    /// For a reset, which frees their memory.
    pub fn forget_textures_of(&self, device: usize) {
        lock(&self.arrays).forget_all_of(device);
        lock(&self.objects).forget_all_of(device);
    }

    /// Waits for the kernels that may use it. As in CUDA, a handle that names nothing is no error.
    pub fn destroy_object(&'static self, handle: usize) -> Result {
        self.refuse_during_capture()?;
        let object = lock(&self.objects).remove(handle);
        object.map_or(Ok(()), |_| self.free(handle, &[Space::Device]))
    }
}
