//! What the core needs of a device. `backend/backend.h` declares the same for C++.

#[allow(unsafe_code)]
pub mod host_pages;
#[allow(unsafe_code)]
pub mod table;
#[cfg(test)]
mod tests;

use crate::error::Error;
use crate::foreign::{Callback, WorkFunction};
use crate::settings::report;

/// A device together with a context.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(transparent)]
pub struct RawTarget(pub usize);

/// An in-order queue.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct RawQueue(pub usize);

/// A point in a queue's work.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct RawMarker(pub usize);

#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct RawGraph(pub usize);

#[derive(Clone)]
#[repr(C)]
pub struct DeviceInfo {
    /// Ends in a zero byte.
    pub name: [u8; 256],
    pub uuid: [u8; 16],
    pub memory_bytes: u64,
    pub cache_bytes: u64,
    pub shared_bytes: u64,
    pub argument_bytes: u64,
    /// The unit of virtual memory, or 0 if the device has none.
    pub page_bytes: u64,
    /// Domain, bus and device, or zeros.
    pub pci_address: [u32; 3],
    pub block_threads: u32,
    pub block_size: [u32; 3],
    /// Those that a block runs on.
    pub compute_units: u32,
    pub clock_mhz: u32,
    /// How many threads a compute unit holds. This and the next two are 0 if the device does not tell.
    pub unit_threads: u32,
    pub memory_clock_mhz: u32,
    pub memory_bus_bits: u32,
    pub has_graphs: bool,
    /// Whether sub-groups can be 32 wide.
    pub has_warps: bool,
    pub has_managed_memory: bool,
    /// A CPU's memory is the host's, so either can use any address.
    pub is_cpu: bool,
    /// Whether the driver loses memory at each launch of a native graph.
    pub graphs_leak: bool,
    /// Whether its memory is the host's.
    pub is_integrated: bool,
    /// Whether kernels can use memory that the program has registered.
    pub reads_registered_memory: bool,
    /// Whether the host may use managed memory while kernels do.
    pub has_concurrent_managed_memory: bool,
    /// Whether a cooperative grid may have a block on each compute unit.
    pub holds_grids: bool,
    /// Whether a sub-group goes on into the next row of a block, as a warp does.
    pub warps_span_rows: bool,
}

layout! { DeviceInfo = device_info {
    name: name, uuid: uuid, memory_bytes: memory_bytes, cache_bytes: cache_bytes,
    shared_bytes: shared_bytes, argument_bytes: argument_bytes, block_threads: block_threads,
    page_bytes: page_bytes, pci_address: pci_address,
    block_size: block_size, compute_units: compute_units, clock_mhz: clock_mhz,
    has_graphs: has_graphs, has_warps: has_warps, has_managed_memory: has_managed_memory,
    is_cpu: is_cpu, graphs_leak: graphs_leak, is_integrated: is_integrated,
    reads_registered_memory: reads_registered_memory,
    unit_threads: unit_threads, memory_clock_mhz: memory_clock_mhz, memory_bus_bits: memory_bus_bits,
    has_concurrent_managed_memory: has_concurrent_managed_memory, holds_grids: holds_grids,
    warps_span_rows: warps_span_rows,
} }

impl DeviceInfo {
    pub fn name(&self) -> std::borrow::Cow<'_, str> {
        String::from_utf8_lossy(self.name.split(|&byte| byte == 0).next().unwrap_or(&[]))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u32)]
pub enum Space {
    Pageable = 0,
    Pinned = 1,
    Device = 2,
    Managed = 3,
}

#[derive(Clone, Copy)]
#[repr(C)]
pub struct KernelLaunch {
    pub grid: [u32; 3],
    pub block: [u32; 3],
    pub shared_bytes: u32,
    /// The host address of the argument block, valid during the back-end call only.
    pub arguments: usize,
    /// When not 0, where the kernel reads its arguments as it runs.
    pub device_arguments: usize,
    /// Follows the fields of `gsKernelLaunch`.
    pub argument_bytes: usize,
    pub context: KernelContext,
    pub steering: Steering,
}

/// What a plan asks of a kernel that reads its arguments from device memory.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct Steering {
    /// Unless this is 0, the kernel runs only if it finds `body` at this address.
    pub gate: usize,
    pub body: u32,
    /// The bytes between argument blocks, where each layer of the grid is a launch; or 0.
    pub stride: u32,
}

layout! { Steering = gsKernelSteering { gate: gate, body: body, stride: stride } }

/// The device addresses of a cooperative grid's state, and of a list for orders. Each may be 0.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct KernelContext {
    pub grid: usize,
    pub orders: usize,
}

layout! { KernelContext = gsKernelContext { grid: grid, orders: orders } }
layout! { KernelLaunch = gsLaunchInContext {
    argument_bytes: argBytes, context: context, steering: steering,
} }

layout! { KernelLaunch: part of gsKernelLaunch {
    grid: grid, block: block, shared_bytes: sharedBytes, arguments: args,
    device_arguments: deviceArgs,
} }
layout! { KernelLaunch: part of kernel_command {
    grid: launch, argument_bytes: argument_bytes, context: context, steering: steering,
} }

/// Rows of bytes, in slices.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Rows {
    pub address: usize,
    pub row_pitch: usize,
    pub slice_pitch: usize,
}

layout! { Rows = rows { address: address, row_pitch: row_pitch, slice_pitch: slice_pitch } }

#[derive(Clone, Copy)]
#[repr(C, u32)]
pub enum Command {
    Kernel {
        submit: usize,
        launch: KernelLaunch,
    },
    Copy {
        to: usize,
        from: usize,
        bytes: usize,
    },
    CopyRows {
        to: Rows,
        from: Rows,
        extent: [usize; 3],
        /// Whether kernels can reach both sides.
        #[allow(dead_code, reason = "only the C++ back end reads it")]
        on_device: bool,
    },
    Fill {
        address: usize,
        pitch: usize,
        /// In elements.
        width: usize,
        height: usize,
        value: u32,
        element_bytes: u32,
    },
    Host(Callback),
    HandlerWork {
        run: WorkFunction,
        data: usize,
    },
    QueueWork {
        run: WorkFunction,
        data: usize,
    },
    /// Unlike `Host`, it runs even after a kernel has failed.
    Cleanup(Callback),
    /// Notes behind a condition's value which body that selects, or none if the outer gate is shut.
    Latch {
        condition: usize,
        outer_gate: usize,
        outer_body: u32,
        is_switch: bool,
    },
    /// A hint to move managed memory to the queue's device, or to the host.
    #[allow(dead_code, reason = "only the C++ back end reads it")]
    Prefetch {
        address: usize,
        bytes: usize,
        to_host: bool,
    },
}

layout! { Command = command {} }

/// A failure, with the back end's own words for it.
pub struct Fault {
    pub error: Error,
    pub message: String,
}

impl From<Fault> for Error {
    fn from(fault: Fault) -> Self {
        if !fault.message.is_empty() {
            report(&fault.message);
        }
        fault.error
    }
}

pub type Outcome<T = ()> = Result<T, Fault>;

#[derive(Clone, Copy)]
#[repr(u32)]
pub enum PeerRequest {
    Ask,
    Enable,
    Disable,
}

#[derive(Clone, Copy)]
#[repr(u32)]
pub enum Paging {
    /// Gives an address, at best the one that is asked for.
    Reserve,
    Unreserve,
    /// Gives the back end's handle of new memory.
    Create,
    /// The operand is that handle.
    Destroy,
    /// The operand is that handle. The mapping allows no access yet.
    Map,
    Unmap,
    /// The operand is 0 for no access, 1 for reading, and 3 for writing too.
    Protect,
}

/// How far a device can use memory that the program has registered.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(u32)]
#[allow(dead_code, reason = "only the C++ back end makes these")]
pub enum Pinning {
    None,
    ForCopies,
    ForKernels,
}

pub trait Backend: Send + Sync {
    /// Starts the device runtime and lists its devices. No other method is called before. With
    /// `direct`, work may pass SYCL by where the driver is faster.
    fn start(&self, sub_devices: u32, direct: bool) -> Outcome<Vec<RawTarget>>;
    fn describe(&self, target: RawTarget) -> Outcome<DeviceInfo>;
    /// Returns whether access is possible.
    fn peer(&self, target: RawTarget, peer: RawTarget, request: PeerRequest) -> Outcome<bool>;
    /// The error of a failed kernel, once a wait has met it. The device is then of no more use.
    fn lasting_error(&self, target: RawTarget) -> Option<Error>;
    /// How many blocks of a kernel's command the device can hold at once.
    fn resident_blocks(&self, target: RawTarget, kernel: &Command) -> Outcome<usize>;
    /// The bytes of the `__shared__` variables that a kernel's code uses, perhaps with those that the
    /// runtime's headers add on this device.
    fn static_shared_bytes(
        &self,
        target: RawTarget,
        kernel: &Command,
        with_runtimes: bool,
    ) -> Outcome<usize>;
    /// Whether a kernel's code is known to read nothing of the grid's third dimension.
    fn ignores_layers(&self, target: RawTarget, kernel: &Command) -> Outcome<bool>;

    fn allocate(&self, target: RawTarget, space: Space, bytes: usize) -> Outcome<usize>;
    /// Zeroes memory at once, beside whatever is queued.
    fn clear(&self, target: RawTarget, address: usize, bytes: usize) -> Outcome;
    fn free(&self, target: RawTarget, address: usize);
    /// `flags` are those of CUDA's registration.
    fn pin(&self, target: RawTarget, address: usize, bytes: usize, flags: u32) -> Pinning;
    fn unpin(&self, target: RawTarget, address: usize);
    /// `None` when the device does not tell.
    fn free_bytes(&self, target: RawTarget) -> Option<usize>;
    fn page(
        &self,
        target: RawTarget,
        step: Paging,
        address: usize,
        bytes: usize,
        operand: usize,
    ) -> Outcome<usize>;
    fn space_of(&self, target: RawTarget, address: usize) -> Space;
    fn symbol_address(&self, target: RawTarget, submit_query: usize) -> Outcome<usize>;
    /// Gives a device variable the first value that the host's `object` now holds.
    fn restore_variable(&self, target: RawTarget, object: usize, bytes: usize) -> Outcome;
    /// The same for all of them. "Not supported" means that the back end cannot list them.
    fn restore_variables(&self, target: RawTarget) -> Outcome;
    /// Gives an idle device's kernels an empty heap. Unless it is a reset, fails if they have used theirs.
    fn resize_heap(&self, target: RawTarget, bytes: usize, is_reset: bool) -> Outcome;
    /// Gives each thread of an idle device's kernels that much stack.
    fn resize_stacks(&self, target: RawTarget, bytes: usize) -> Outcome;

    fn create_queue(&self, target: RawTarget, is_urgent: bool) -> Outcome<RawQueue>;
    /// Wraps the program's own queue.
    fn adopt_queue(&self, queue: usize) -> Outcome<(RawTarget, RawQueue)>;
    fn wraps(&self, queue: RawQueue, own_queue: usize) -> bool;
    /// The address of the queue as the program sees it.
    fn expose_queue(&self, queue: RawQueue) -> usize;
    fn destroy_queue(&self, queue: RawQueue);
    fn submit(&self, queue: RawQueue, command: &Command) -> Outcome;
    /// Whether work for the host may have been submitted since the last wait.
    fn has_host_work(&self, queue: RawQueue) -> bool;
    fn wait_queue(&self, queue: RawQueue) -> Outcome;
    fn queue_done(&self, queue: RawQueue) -> Outcome<bool>;

    fn mark(&self, queue: RawQueue, timed: bool) -> Outcome<RawMarker>;
    /// Makes later work of `queue` wait for `marker`.
    fn follow(&self, queue: RawQueue, marker: RawMarker) -> Outcome;
    fn wait_marker(&self, marker: RawMarker) -> Outcome;
    fn marker_done(&self, marker: RawMarker) -> Outcome<bool>;
    /// In nanoseconds, for timed markers that have been reached.
    fn time_between(&self, start: RawMarker, end: RawMarker) -> Outcome<i64>;
    fn destroy_marker(&self, marker: RawMarker);

    /// `edges` lead from an earlier command to a later one, and are sorted by the later. "Not
    /// ready" means that it may succeed once less work is queued.
    fn build_graph(
        &self,
        target: RawTarget,
        commands: &[Command],
        edges: &[[u32; 2]],
    ) -> Outcome<RawGraph>;
    fn launch_graph(&self, queue: RawQueue, graph: RawGraph) -> Outcome;
    fn destroy_graph(&self, graph: RawGraph);
}
