//! A SYCL device, described in CUDA's terms.

use super::capability::compute_capability;
use super::image_limits;
use crate::backend::DeviceInfo;
use crate::error::{Result, require};
use crate::registry::DEFAULT_SHARED_BYTES;

pub const WARP_SIZE: i32 = 32;
pub const PITCH_ALIGNMENT: usize = 512;
pub const MAX_BLOCK_THREADS: u32 = 1024;
pub const MAX_BLOCK: [u32; 3] = [1024, 1024, 64];
pub const MAX_GRID: [u32; 3] = [i32::MAX as u32, 65535, 65535];
pub const MAX_POLICY_WINDOW_BYTES: u32 = 128 << 20;
/// From the least urgent to the most. All but the least are SYCL's high priority.
pub const PRIORITIES: [i32; 2] = [0, -5];
const HIGHEST_ATTRIBUTE: u32 = 147;

/// Each field answers one or more of CUDA's attributes. What SYCL cannot tell is a typical GPU's
/// value, since programs divide by these.
pub struct Attributes {
    pub block_threads: i32,
    pub block_size: [i32; 3],
    pub grid_size: [i32; 3],
    pub shared_bytes: i32,
    pub most_shared_bytes: i32,
    pub constant_bytes: i32,
    pub registers: i32,
    pub clock_khz: i32,
    pub memory_clock_khz: i32,
    pub memory_bus_bits: i32,
    pub cache_bytes: i32,
    pub multiprocessors: i32,
    pub multiprocessor_threads: i32,
    pub multiprocessor_blocks: i32,
    pub copy_engines: i32,
    pub double_slowdown: i32,
    pub integrated: i32,
    pub managed_memory: i32,
    pub concurrent_managed_memory: i32,
    pub reads_host_memory: i32,
    pub reads_registered_memory: i32,
    pub virtual_memory: i32,
    pub cooperative_launch: i32,
    /// Bus, device and domain.
    pub pci: [i32; 3],
}

impl Attributes {
    pub fn of(info: &DeviceInfo) -> Self {
        let clamp = |value: u64| i32::try_from(value).unwrap_or(i32::MAX);
        let told_or = |told: u32, typical: u32| u64::from(if told == 0 { typical } else { told });
        Self {
            block_threads: info.block_threads.min(MAX_BLOCK_THREADS) as i32,
            block_size: [0, 1, 2].map(|axis| info.block_size[axis].min(MAX_BLOCK[axis]) as i32),
            grid_size: MAX_GRID.map(|size| size as i32),
            shared_bytes: clamp(info.shared_bytes.min(DEFAULT_SHARED_BYTES.into())),
            most_shared_bytes: clamp(info.shared_bytes),
            constant_bytes: 65536,
            registers: 65536,
            clock_khz: clamp(u64::from(info.clock_mhz.max(1)) * 1000),
            memory_clock_khz: clamp(told_or(info.memory_clock_mhz, 1000) * 1000),
            memory_bus_bits: clamp(told_or(info.memory_bus_bits, 256)),
            cache_bytes: clamp(info.cache_bytes),
            multiprocessors: info.compute_units as i32,
            multiprocessor_threads: clamp(told_or(info.unit_threads, 2048)),
            multiprocessor_blocks: 32,
            copy_engines: 1,
            double_slowdown: 2,
            integrated: info.is_integrated.into(),
            managed_memory: info.has_managed_memory.into(),
            concurrent_managed_memory: info.has_concurrent_managed_memory.into(),
            reads_host_memory: info.is_cpu.into(),
            reads_registered_memory: info.reads_registered_memory.into(),
            virtual_memory: (info.page_bytes != 0).into(),
            cooperative_launch: info.holds_grids.into(),
            pci: [1, 2, 0].map(|part| info.pci_address[part] as i32),
        }
    }

    /// The runtime and the driver number attributes alike; see `runtime/device_attributes.h`.
    pub fn by_number(&self, number: u32) -> Result<i32> {
        require((1..=HIGHEST_ATTRIBUTE).contains(&number))?;
        Ok(match number {
            1 => self.block_threads,
            2..=4 => self.block_size[number as usize - 2],
            5..=7 => self.grid_size[number as usize - 5],
            8 => self.shared_bytes,
            9 => self.constant_bytes,
            10 => WARP_SIZE,
            11 => i32::MAX,
            12 | 82 => self.registers,
            13 => self.clock_khz,
            14 | 30 => PITCH_ALIGNMENT as i32,
            16 => self.multiprocessors,
            18 => self.integrated,
            33 | 34 => self.pci[number as usize - 33],
            36 => self.memory_clock_khz,
            37 => self.memory_bus_bits,
            38 => self.cache_bytes,
            39 => self.multiprocessor_threads,
            40 => self.copy_engines,
            50 => self.pci[2],
            75 | 76 => compute_capability()[number as usize - 75],
            81 | 97 => self.most_shared_bytes,
            83 => self.managed_memory,
            87 => self.double_slowdown,
            88 => self.reads_host_memory,
            // Memory that kernels cannot reach is not registered in CUDA's sense.
            91 | 99 => self.reads_registered_memory,
            89 => self.concurrent_managed_memory,
            95 => self.cooperative_launch,
            102 => self.virtual_memory,
            106 => self.multiprocessor_blocks,
            109 => MAX_POLICY_WINDOW_BYTES as i32,
            // Overlap, mapped memory, concurrent kernels, unified addresses, priorities, both L1
            // caches, gather and pools.
            15 | 19 | 31 | 41 | 44 | 78 | 79 | 80 | 115 => 1,
            // Waits for values, of 64 bits and by NOR too.
            92..=94 | 122 | 123 => 1,
            _ => image_limits::by_number(number).unwrap_or(0) as i32,
        })
    }

    pub fn resident_blocks(&self, threads: i32, shared_bytes: usize) -> Result<i32> {
        require(threads > 0)?;
        if threads > self.block_threads {
            return Ok(0);
        }
        let warps = (threads + WARP_SIZE - 1) / WARP_SIZE;
        let by_threads = self.multiprocessor_threads / (warps * WARP_SIZE);
        let by_memory = self.most_shared_bytes as usize / shared_bytes.max(1);
        Ok(by_threads
            .min(by_memory as i32)
            .min(self.multiprocessor_blocks))
    }
}
