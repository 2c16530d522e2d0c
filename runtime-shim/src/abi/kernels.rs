//! Launching kernels, and asking about them.

use super::pointers::{In, Out};
use crate::device::attributes::{Attributes as DeviceAttributes, WARP_SIZE};
use crate::device::capability::compute_capability;
use crate::error::{Error, Result, require, require_or};
use crate::foreign::Arguments;
use crate::graph::argument_view::{BUFFER_POINTER, BUFFER_SIZE};
use crate::handle::StreamId;
use crate::op::attributes::{AttributeValue, Attributes, Holder};
use crate::op::kernel::{KernelCall, Shape, fixed_shared_bytes, static_shared_bytes};
use crate::registry::{self, Kernel};
use crate::settings::report;
use crate::shim::Shim;
use std::ffi::c_char;
use std::sync::atomic::Ordering::Relaxed;

#[derive(Clone, Copy)]
#[repr(C)]
pub struct Dim3([u32; 3]);

layout! { Dim3 = dim3 { 0: x } }

/// The array of pointers to a kernel's arguments, or the list that `extra` points at.
pub type Pointers = In<In<u8>>;

/// `gsKernelNodeParams`, with which the driver's record begins too.
#[repr(C)]
pub struct KernelRecord {
    pub function: usize,
    pub grid: [u32; 3],
    pub block: [u32; 3],
    pub shared_bytes: u32,
    pub arguments: Pointers,
    pub extra: Pointers,
}

layout! { KernelRecord = gsKernelNodeParams {
    function: func, grid: gridDim, block: blockDim, shared_bytes: sharedMemBytes,
    arguments: kernelParams, extra: extra,
} }
layout! { KernelRecord = gsKernelNodeParamsV2 {
    function: func, grid: gridDim, block: blockDim, shared_bytes: sharedMemBytes,
    arguments: kernelParams, extra: extra,
} }
layout! { KernelRecord: part of GS_KERNEL_NODE_PARAMS {
    function: func, grid: gridDimX, block: blockDimX, shared_bytes: sharedMemBytes,
    arguments: kernelParams, extra: extra,
} }

impl KernelRecord {
    fn new(function: usize, grid: Dim3, block: Dim3, shared: usize, arguments: Pointers) -> Self {
        Self {
            function,
            grid: grid.0,
            block: block.0,
            shared_bytes: shared.try_into().unwrap_or(u32::MAX),
            arguments,
            extra: In::NULL,
        }
    }

    /// Checks the launch and copies the argument values.
    pub fn call(&self) -> Result<KernelCall> {
        let kernel = registry::kernel(self.function)?;
        let shape = Shape {
            grid: self.grid,
            block: self.block,
            shared_bytes: self.shared_bytes,
        };
        shape.check(kernel)?;
        let packed = !self.extra.is_null();
        require(!packed || self.arguments.is_null())?;
        let mut arguments = Arguments::zeroed(kernel.argument_bytes);
        let block = arguments.bytes_mut();
        if packed {
            let end = kernel.parameters.last().map_or(0, |last| last.range().end);
            block[..end].copy_from_slice(packed_buffer(self.extra, end)?.list(end)?);
        } else {
            let values = self.arguments.list(kernel.parameters.len())?;
            for (parameter, value) in kernel.parameters.iter().zip(values) {
                block[parameter.range()].copy_from_slice(value.list(parameter.size as usize)?);
            }
        }
        Ok(KernelCall {
            kernel,
            shape,
            arguments,
            packed,
            attributes: Attributes::default(),
        })
    }
}

fn packed_buffer(mut extra: Pointers, needed_bytes: usize) -> Result<In<u8>> {
    let (mut buffer, mut bytes) = (In::NULL, 0);
    loop {
        match extra.cast::<usize>().get()? {
            0 => return require(bytes >= needed_bytes).map(|()| buffer),
            BUFFER_POINTER => buffer = extra.at(1).get()?,
            BUFFER_SIZE => bytes = extra.at(1).get()?.cast::<usize>().get()?,
            _ => return Err(Error::InvalidValue),
        }
        extra = extra.at(2);
    }
}

#[repr(C)]
struct LaunchAttribute {
    id: u32,
    padding: u32,
    value: AttributeValue,
}

layout! { LaunchAttribute = gsLaunchAttribute { id: id, padding: pad, value: val } }
layout! { LaunchAttribute = GSlaunchAttribute { id: id, padding: pad, value: value } }

/// `gsLaunchConfig_t` with `usize`, and `GSlaunchConfig` with `u32`.
#[repr(C)]
struct LaunchConfig<Size> {
    grid: Dim3,
    block: Dim3,
    shared_bytes: Size,
    stream: StreamId,
    attributes: In<LaunchAttribute>,
    attribute_count: u32,
}

layout! { LaunchConfig<usize> = gsLaunchConfig_t {
    grid: gridDim, block: blockDim, shared_bytes: dynamicSmemBytes, stream: stream,
    attributes: attrs, attribute_count: numAttrs,
} }
layout! { LaunchConfig<u32> = GSlaunchConfig {
    grid: gridDimX, block: blockDimX, shared_bytes: sharedMemBytes, stream: hStream,
    attributes: attrs, attribute_count: numAttrs,
} }

impl<Size: Copy + TryInto<usize>> LaunchConfig<Size> {
    fn launch(&self, shim: &'static Shim, function: usize, lists: [Pointers; 2]) -> Result {
        let shared_bytes = self.shared_bytes.try_into().unwrap_or(usize::MAX);
        let record = KernelRecord {
            extra: lists[1],
            ..KernelRecord::new(function, self.grid, self.block, shared_bytes, lists[0])
        };
        let call = record.call().and_then(|mut call| {
            let given = self.attributes.list(self.attribute_count as usize)?;
            for attribute in given.iter().filter(|it| it.id != Attributes::IGNORE) {
                call.attributes
                    .set(Holder::Launch, attribute.id, attribute.value)?;
            }
            Ok(call)
        });
        shim.launch_kernel(self.stream, call)
    }
}

/// `gsFuncAttributes`. SYCL does not tell a kernel's constant or local memory or its registers, so those are 0.
#[repr(C)]
struct FunctionAttributes {
    memory_bytes: [usize; 3],
    block_threads: i32,
    registers: i32,
    versions: [i32; 2],
    cache_mode: i32,
    max_shared_bytes: i32,
    preferred_carveout: i32,
}

layout! { FunctionAttributes = gsFuncAttributes {
    memory_bytes: sharedSizeBytes, block_threads: maxThreadsPerBlock, registers: numRegs,
    versions: ptxVersion, cache_mode: cacheModeCA, max_shared_bytes: maxDynamicSharedSizeBytes,
    preferred_carveout: preferredShmemCarveout,
} }

impl FunctionAttributes {
    fn of(shim: &'static Shim, function: usize) -> Result<Self> {
        let (kernel, device) = kernel_on_device(shim, function)?;
        let allowed = kernel.max_shared_bytes.load(Relaxed) as i32;
        let target = shim.current_device()?;
        let room = device.most_shared_bytes - fixed_shared_bytes(kernel, target) as i32;
        Ok(Self {
            memory_bytes: [static_shared_bytes(kernel, target), 0, 0],
            block_threads: device.block_threads.min(kernel.max_threads as i32),
            registers: 0,
            versions: [compute_capability()[0] * 10 + compute_capability()[1]; 2],
            cache_mode: 0,
            max_shared_bytes: allowed.min(room).max(0),
            preferred_carveout: kernel.preferred_carveout.load(Relaxed),
        })
    }
}

const MAX_SHARED_BYTES: u32 = 8;
const PREFERRED_CARVEOUT: u32 = 9;
const LAST_CLUSTER_ATTRIBUTE: u32 = 15;

fn kernel_on_device(
    shim: &'static Shim,
    function: usize,
) -> Result<(&'static Kernel, DeviceAttributes)> {
    let device = DeviceAttributes::of(&shim.current_device()?.info);
    Ok((registry::kernel(function)?, device))
}

fn set_attribute(shim: &'static Shim, function: usize, attribute: u32, value: i32) -> Result {
    let (kernel, device) = kernel_on_device(shim, function)?;
    match attribute {
        MAX_SHARED_BYTES if value > device.most_shared_bytes => {
            report(format_args!(
                "kernel `{}` asks for {value} bytes of shared memory, but the device allows {}",
                kernel.name.to_string_lossy(),
                device.most_shared_bytes
            ));
            return Err(Error::InvalidValue);
        }
        MAX_SHARED_BYTES if value >= 0 => kernel.max_shared_bytes.store(value as u32, Relaxed),
        PREFERRED_CARVEOUT if (-1..=100).contains(&value) => {
            kernel.preferred_carveout.store(value, Relaxed);
        }
        10..=LAST_CLUSTER_ATTRIBUTE => require_or(value == 0, Error::NotSupported)?,
        _ => return Err(Error::InvalidValue),
    }
    Ok(())
}

/// Blocks for each multiprocessor.
fn occupancy(
    shim: &'static Shim,
    function: usize,
    threads: i32,
    shared_bytes: usize,
) -> Result<i32> {
    let (kernel, device) = kernel_on_device(shim, function)?;
    let target = shim.current_device()?;
    let all_bytes = shared_bytes.saturating_add(fixed_shared_bytes(kernel, target));
    let nominal = device.resident_blocks(threads, all_bytes)?;
    let shape = Shape {
        grid: [1; 3],
        block: [threads as u32, 1, 1],
        shared_bytes: shared_bytes as u32,
    };
    let resident = || {
        let blocks = KernelCall::blank(kernel, shape).resident_blocks(target)?;
        Ok(blocks as i32 / device.multiprocessors)
    };
    match nominal {
        0 => Ok(0),
        _ if kernel.uses_grid && target.info.holds_grids => resident(),
        // A CPU holds one block of any kernel, which matters only to one that waits for its grid.
        _ if target.info.is_cpu => Ok(nominal),
        // A device that promises no residency runs other kernels all the same.
        _ => Ok(resident().ok().filter(|&each| each != 0).unwrap_or(nominal)),
    }
}

fn launch_cooperative(shim: &'static Shim, record: &KernelRecord, stream: StreamId) -> Result {
    let mut call = record.call();
    if let Ok(call) = &mut call {
        call.attributes.set_word(Attributes::COOPERATIVE, 1)?;
    }
    shim.launch_kernel(stream, call)
}

fn suggest_launch(
    shim: &'static Shim,
    function: usize,
    limit: i32,
    shared_bytes: impl FnOnce(i32) -> usize,
    [blocks, threads]: [Out<i32>; 2],
) -> Result {
    // Registers are unknown, and every kernel can be launched with this many threads.
    const SAFE_THREADS: i32 = 8 * WARP_SIZE;
    let (kernel, device) = kernel_on_device(shim, function)?;
    // Whole warps, as in CUDA, unless the bound is less than one.
    let bound = kernel.max_threads as i32;
    let bound = (bound - bound % WARP_SIZE).max(bound.min(WARP_SIZE));
    let size = SAFE_THREADS.min(device.block_threads).min(bound);
    let size = if limit > 0 { size.min(limit) } else { size };
    threads.set(size)?;
    blocks.set(occupancy(shim, function, size, shared_bytes(size))? * device.multiprocessors)
}

calls! {
    fn gsLaunchKernel(
        shim, function: usize, grid: Dim3, block: Dim3, arguments: Pointers, shared_bytes: usize,
        stream: StreamId,
    ) {
        let record = KernelRecord::new(function, grid, block, shared_bytes, arguments);
        shim.launch_kernel(stream, record.call())
    }

    fn gsLaunchCooperativeKernel(
        shim, function: usize, grid: Dim3, block: Dim3, arguments: Pointers, shared_bytes: usize,
        stream: StreamId,
    ) {
        let record = KernelRecord::new(function, grid, block, shared_bytes, arguments);
        launch_cooperative(shim, &record, stream)
    }

    fn gsDrvLaunchCooperativeKernel(
        shim, function: usize, grid_x: u32, grid_y: u32, grid_z: u32, block_x: u32, block_y: u32,
        block_z: u32, shared_bytes: u32, stream: StreamId, arguments: Pointers,
    ) {
        let (grid, block) = ([grid_x, grid_y, grid_z], [block_x, block_y, block_z]);
        let record = KernelRecord { function, grid, block, shared_bytes, arguments, extra: In::NULL };
        launch_cooperative(shim, &record, stream)
    }

    fn gsLaunchKernelExC(shim, config: In<LaunchConfig<usize>>, function: usize, list: Pointers) {
        config.get()?.launch(shim, function, [list, In::NULL])
    }

    fn gsDrvLaunchKernel(
        shim, function: usize, grid_x: u32, grid_y: u32, grid_z: u32, block_x: u32, block_y: u32,
        block_z: u32, shared_bytes: u32, stream: StreamId, arguments: Pointers, extra: Pointers,
    ) {
        let (grid, block) = ([grid_x, grid_y, grid_z], [block_x, block_y, block_z]);
        let record = KernelRecord { function, grid, block, shared_bytes, arguments, extra };
        shim.launch_kernel(stream, record.call())
    }

    fn gsDrvLaunchKernelEx(
        shim, config: In<LaunchConfig<u32>>, function: usize, list: Pointers, extra: Pointers,
    ) {
        config.get()?.launch(shim, function, [list, extra])
    }

    // The driver's handle of a kernel is its address too.
    fn gsGetFuncBySymbol(_, handle: Out<usize>, function: usize) {
        handle.set(registry::kernel(function)?.address)
    }

    fn gsFuncGetName | gsDrvFuncGetName(_, name: Out<In<c_char>>, function: usize) {
        name.set(In::of_text(&registry::kernel(function)?.name))
    }

    fn gsFuncGetAttributes(shim, attributes: Out<FunctionAttributes>, function: usize) {
        attributes.set(FunctionAttributes::of(shim, function)?)
    }

    fn gsDrvFuncGetAttribute(shim, value: Out<i32>, attribute: u32, function: usize) {
        let all = FunctionAttributes::of(shim, function)?;
        require(attribute <= LAST_CLUSTER_ATTRIBUTE)?;
        value.set(match attribute {
            0 => all.block_threads,
            5 | 6 => all.versions[0],
            MAX_SHARED_BYTES => all.max_shared_bytes,
            PREFERRED_CARVEOUT => all.preferred_carveout,
            _ => 0,
        })
    }

    fn gsFuncSetAttribute | gsDrvFuncSetAttribute(shim, function: usize, attribute: u32, value: i32) {
        set_attribute(shim, function, attribute, value)
    }

    // Hints for NVIDIA's caches, which change no result.
    fn gsFuncSetCacheConfig | gsDrvFuncSetCacheConfig | gsFuncSetSharedMemConfig(
        _, function: usize, config: u32,
    ) {
        registry::kernel(function)?;
        require(config <= 3)
    }

    fn gsOccupancyMaxActiveBlocksPerMultiprocessor | gsDrvOccupancyMaxActiveBlocksPerMultiprocessor(
        shim, blocks: Out<i32>, function: usize, threads: i32, shared_bytes: usize,
    ) {
        blocks.set(occupancy(shim, function, threads, shared_bytes)?)
    }

    fn gsOccupancyMaxPotentialBlockSize(
        shim, blocks: Out<i32>, threads: Out<i32>, function: usize, shared_bytes: usize, limit: i32,
    ) {
        suggest_launch(shim, function, limit, |_| shared_bytes, [blocks, threads])
    }

    fn gsDrvOccupancyMaxPotentialBlockSize(
        shim, blocks: Out<i32>, threads: Out<i32>, function: usize,
        shared_bytes_for: Option<extern "C" fn(i32) -> usize>, shared_bytes: usize, limit: i32,
    ) {
        let shared_bytes = |size: i32| shared_bytes_for.map_or(shared_bytes, |ask| ask(size));
        suggest_launch(shim, function, limit, shared_bytes, [blocks, threads])
    }
}
