//! Choosing, describing and waiting for devices.

use super::pointers::{In, Out};
use crate::backend::DeviceInfo;
use crate::device::Preference;
use crate::device::attributes::{
    Attributes, MAX_POLICY_WINDOW_BYTES, PITCH_ALIGNMENT, PRIORITIES, WARP_SIZE,
};
use crate::device::capability::{compute_capability, require_level};
use crate::device::image_limits::PITCH_UNIT;
use crate::error::{Error, Result, require, require_or};
use std::ffi::c_char;

/// `gsDeviceProp`.
#[repr(C)]
struct Properties {
    name: [u8; 256],
    uuid: [u8; 16],
    total_memory: usize,
    shared_per_block: usize,
    most_shared_per_block: usize,
    shared_per_multiprocessor: usize,
    reserved_shared: usize,
    constant_memory: usize,
    max_pitch: usize,
    alignments: [usize; 3],
    compute_capability: [i32; 2],
    multiprocessors: i32,
    warp_size: i32,
    clock_khz: i32,
    compute_mode: i32,
    block_threads: i32,
    block_size: [i32; 3],
    grid_size: [i32; 3],
    multiprocessor_threads: i32,
    multiprocessor_blocks: i32,
    registers: [i32; 2],
    memory_clock_khz: i32,
    memory_bus_bits: i32,
    cache_bytes: i32,
    /// From `integrated` to `singleToDoublePrecisionPerfRatio`.
    features: [i32; FEATURE_ATTRIBUTES.len()],
    pci: [i32; 3],
    /// From `ECCEnabled` to `persistingL2CacheMaxSize`.
    other_features: [i32; OTHER_ATTRIBUTES.len()],
    policy_window_bytes: i32,
    /// From `maxTexture1D` to `maxSurfaceCubemapLayered`.
    texture_sizes: [i32; IMAGE_ATTRIBUTES.len()],
    reserved: [i32; 36],
}

layout! { Properties = gsDeviceProp {
    name: name, uuid: uuid, total_memory: totalGlobalMem, shared_per_block: sharedMemPerBlock,
    most_shared_per_block: sharedMemPerBlockOptin,
    shared_per_multiprocessor: sharedMemPerMultiprocessor,
    reserved_shared: reservedSharedMemPerBlock, constant_memory: totalConstMem, max_pitch: memPitch,
    alignments: textureAlignment, compute_capability: major, multiprocessors: multiProcessorCount,
    warp_size: warpSize, clock_khz: clockRate, compute_mode: computeMode,
    block_threads: maxThreadsPerBlock, block_size: maxThreadsDim, grid_size: maxGridSize,
    multiprocessor_threads: maxThreadsPerMultiProcessor,
    multiprocessor_blocks: maxBlocksPerMultiProcessor, registers: regsPerBlock,
    memory_clock_khz: memoryClockRate, memory_bus_bits: memoryBusWidth, cache_bytes: l2CacheSize,
    features: integrated, pci: pciBusID, other_features: ECCEnabled,
    policy_window_bytes: accessPolicyMaxWindowSize,
    texture_sizes: maxTexture1D,
} }

/// The attribute that answers each of [`Properties::features`].
const FEATURE_ATTRIBUTES: [u32; 16] = [
    18, 19, 41, 83, 89, 88, 91, 99, 115, 15, 31, 40, 78, 79, 80, 87,
];

const OTHER_ATTRIBUTES: [u32; 14] = [32, 35, 17, 84, 85, 86, 90, 95, 96, 120, 125, 100, 101, 108];

const IMAGE_ATTRIBUTES: [u32; 40] = [
    21, 69, 22, 23, 24, 25, 26, 42, 43, 27, 28, 29, 77, 73, 74, 70, 71, 72, 45, 46, 47, 48, 49, 52,
    53, 54, 55, 56, 57, 58, 59, 60, 61, 62, 63, 64, 65, 66, 67, 68,
];

impl Properties {
    fn of(info: &DeviceInfo) -> Self {
        let attributes = Attributes::of(info);
        let answer = |number| attributes.by_number(number).unwrap_or(0);
        Self {
            name: info.name,
            uuid: info.uuid,
            total_memory: info.memory_bytes as usize,
            shared_per_block: attributes.shared_bytes as usize,
            most_shared_per_block: attributes.most_shared_bytes as usize,
            shared_per_multiprocessor: attributes.most_shared_bytes as usize,
            reserved_shared: 0,
            constant_memory: attributes.constant_bytes as usize,
            max_pitch: i32::MAX as usize,
            alignments: [PITCH_ALIGNMENT, PITCH_UNIT, PITCH_ALIGNMENT],
            compute_capability: compute_capability(),
            multiprocessors: attributes.multiprocessors,
            warp_size: WARP_SIZE,
            clock_khz: attributes.clock_khz,
            compute_mode: 0,
            block_threads: attributes.block_threads,
            block_size: attributes.block_size,
            grid_size: attributes.grid_size,
            multiprocessor_threads: attributes.multiprocessor_threads,
            multiprocessor_blocks: attributes.multiprocessor_blocks,
            registers: [attributes.registers; 2],
            memory_clock_khz: attributes.memory_clock_khz,
            memory_bus_bits: attributes.memory_bus_bits,
            cache_bytes: attributes.cache_bytes,
            features: FEATURE_ATTRIBUTES.map(answer),
            pci: attributes.pci,
            other_features: OTHER_ATTRIBUTES.map(answer),
            policy_window_bytes: MAX_POLICY_WINDOW_BYTES as i32,
            texture_sizes: IMAGE_ATTRIBUTES.map(answer),
            reserved: [0; 36],
        }
    }
}

/// Writes as much of `text` as fits before a zero byte.
fn write_text(to: Out<u8>, capacity: i32, text: &str) -> Result {
    require(capacity > 0)?;
    let kept = text.bytes().take(capacity as usize - 1).chain([0]);
    kept.enumerate()
        .try_for_each(|(index, byte)| to.at(index).set(byte))
}

/// From `domain:bus:device.function`, whose first or last part may be left out.
fn pci_address(text: &str) -> Option<[u32; 3]> {
    let parts = text.split('.').next()?.split(':');
    let parts: Option<Vec<_>> = parts.map(|it| u32::from_str_radix(it, 16).ok()).collect();
    match parts?[..] {
        [bus, device] => Some([0, bus, device]),
        [domain, bus, device] => Some([domain, bus, device]),
        _ => None,
    }
}

exports! {
    fn gsRequireArchitecture(level: u32) {
        require_level(level);
    }
}

calls! {
    fn gsDrvInit(shim, flags: u32) {
        require(flags == 0)?;
        shim.device_count().map(drop)
    }

    fn gsGetDeviceCount | gsDrvDeviceGetCount(shim, count: Out<i32>) {
        count.set(0)?;
        count.set(shim.device_count()? as i32)
    }

    fn gsGetDevice | gsDrvCtxGetDevice(shim, device: Out<i32>) {
        device.fill(|| Ok(shim.chosen_device()?.ordinal as i32))
    }

    fn gsSetDevice(shim, device: i32) {
        shim.set_device(device)
    }

    fn gsDrvDeviceGet(shim, device: Out<i32>, ordinal: i32) {
        device.fill(|| shim.device(ordinal).map(|_| ordinal))
    }

    fn gsGetDeviceProperties(shim, properties: Out<Properties>, device: i32) {
        properties.fill(|| Ok(Properties::of(&shim.device(device)?.info)))
    }

    fn gsDeviceGetAttribute | gsDrvDeviceGetAttribute(
        shim, value: Out<i32>, attribute: u32, device: i32,
    ) {
        value.fill(|| Attributes::of(&shim.device(device)?.info).by_number(attribute))
    }

    fn gsDrvDeviceGetName(shim, name: Out<u8>, capacity: i32, device: i32) {
        write_text(name, capacity, &shim.device(device)?.info.name())
    }

    fn gsDeviceGetPCIBusId | gsDrvDeviceGetPCIBusId(shim, id: Out<u8>, capacity: i32, device: i32) {
        let [domain, bus, device] = shim.device(device)?.info.pci_address;
        let text = format!("{domain:04X}:{bus:02X}:{device:02X}.0");
        write_text(id, capacity, &text)?;
        require(text.len() < capacity as usize)
    }

    fn gsDeviceGetByPCIBusId | gsDrvDeviceGetByPCIBusId(shim, device: Out<i32>, id: In<c_char>) {
        let wanted = pci_address(&id.text()?.to_string_lossy()).ok_or(Error::InvalidValue)?;
        let found = shim.targets()?.into_iter().find(|it| it.info.pci_address == wanted);
        device.set(found.ok_or(Error::InvalidDevice)?.ordinal as i32)
    }

    // SYCL tells only whether there is access. Parts of a CPU have atomics too.
    fn gsDeviceGetP2PAttribute | gsDrvDeviceGetP2PAttribute(
        shim, value: Out<i32>, attribute: u32, device: i32, peer: i32,
    ) {
        let has_access = shim.can_access_peer(device, peer)?;
        require_or(device != peer, Error::InvalidDevice)?;
        value.set(match attribute {
            1 | 5 => 0,
            2 | 4 => has_access.into(),
            3 => (has_access && shim.device(device)?.info.is_cpu).into(),
            _ => return Err(Error::InvalidValue),
        })
    }

    fn gsDrvDeviceGetUuid(shim, uuid: Out<[u8; 16]>, device: i32) {
        uuid.set(shim.device(device)?.info.uuid)
    }

    fn gsDrvDeviceComputeCapability(shim, major: Out<i32>, minor: Out<i32>, device: i32) {
        shim.device(device)?;
        major.set(compute_capability()[0])?;
        minor.set(compute_capability()[1])
    }

    fn gsDrvDeviceTotalMem(shim, bytes: Out<usize>, device: i32) {
        bytes.set(shim.device(device)?.info.memory_bytes as usize)
    }

    fn gsDeviceSynchronize | gsDrvCtxSynchronize(shim) {
        shim.synchronize_device()
    }

    fn gsDeviceReset(shim) {
        shim.reset_device()
    }

    fn gsSetDeviceFlags(shim, flags: u32) {
        require(flags <= 0xff)?;
        shim.set_preference(Preference::Flags, flags as usize)
    }

    fn gsGetDeviceFlags(shim, flags: Out<u32>) {
        const MAP_HOST: u32 = 8;
        flags.set(shim.preference(Preference::Flags)? as u32 | MAP_HOST)
    }

    fn gsDeviceSetLimit | gsDrvCtxSetLimit(shim, limit: u32, value: usize) {
        shim.set_preference(Preference::Limit(limit), value)
    }

    fn gsDeviceGetLimit | gsDrvCtxGetLimit(shim, value: Out<usize>, limit: u32) {
        value.set(shim.preference(Preference::Limit(limit))?)
    }

    fn gsDeviceSetCacheConfig(shim, config: u32) {
        require(config <= 3)?;
        shim.set_preference(Preference::CacheConfig, config as usize)
    }

    fn gsDeviceGetCacheConfig(shim, config: Out<u32>) {
        config.set(shim.preference(Preference::CacheConfig)? as u32)
    }

    fn gsDeviceSetSharedMemConfig(shim, config: u32) {
        shim.current_device()?;
        require(config <= 2)
    }

    fn gsDeviceGetStreamPriorityRange | gsDrvCtxGetStreamPriorityRange(
        shim, least: Out<i32>, greatest: Out<i32>,
    ) {
        shim.current_device()?;
        least.offer(PRIORITIES[0]);
        greatest.offer(PRIORITIES[1]);
        Ok(())
    }

    fn gsDeviceCanAccessPeer | gsDrvDeviceCanAccessPeer(
        shim, possible: Out<i32>, device: i32, peer: i32,
    ) {
        possible.set(shim.can_access_peer(device, peer)?.into())
    }

    fn gsDeviceEnablePeerAccess(shim, peer: i32, flags: u32) {
        shim.set_peer_access(peer, true, flags)
    }

    fn gsDeviceDisablePeerAccess(shim, peer: i32) {
        shim.set_peer_access(peer, false, 0)
    }

    // As in CUDA when no profiler is attached and no cache line persists.
    fn gsProfilerStart | gsProfilerStop | gsCtxResetPersistingL2Cache(shim) {
        shim.current_device().map(drop)
    }
}
