//! Kernels for the recording back end, and short forms of the common calls.

pub use graphshift_shim::recording::{Call, Machine, Recording, Replay, Settings};
pub use graphshift_shim::sys::*;
pub use std::ffi::c_void;
pub use std::ptr::{null, null_mut};

use std::ffi::{CStr, c_char};
use std::sync::{LazyLock, Mutex};

/// Makes a call and returns its status as a number.
macro_rules! status {
    ($call:expr) => {
        unsafe { $call as u32 }
    };
}

macro_rules! ok {
    ($call:expr) => {
        assert_eq!(status!($call), 0, "{}", stringify!($call))
    };
}

/// Makes a call whose first argument receives its result.
macro_rules! made {
    ($function:ident($($argument:expr),*)) => {{
        let mut result = std::mem::MaybeUninit::uninit();
        ok!($function(result.as_mut_ptr() $(, $argument)*));
        unsafe { result.assume_init() }
    }};
}

pub fn machine(settings: Settings) -> Machine {
    Machine {
        settings,
        ..Machine::default()
    }
}

pub fn start() -> &'static Recording {
    Recording::start(Machine::default())
}

/// The values that kernels and host functions have noted, in their order.
#[derive(Default)]
pub struct Log(Mutex<Vec<u32>>);

impl Log {
    pub fn push(&self, value: u32) {
        self.0.lock().unwrap().push(value);
    }

    pub fn take(&self) -> Vec<u32> {
        std::mem::take(&mut self.0.lock().unwrap())
    }

    pub fn take_when_done(&self) -> Vec<u32> {
        ok!(gsDeviceSynchronize());
        self.take()
    }
}

#[repr(C)]
struct Launch {
    grid: [u32; 3],
    block: [u32; 3],
    shared_bytes: u32,
    arguments: *const Note,
    device_arguments: *const Note,
    argument_bytes: usize,
    grid_state: usize,
    orders: *mut u64,
    gate: *const u32,
    body: u32,
    stride: u32,
}

/// The arguments of every test kernel. Larger kernels have padding after them.
#[repr(C)]
struct Note {
    log: *const Log,
    value: u32,
}

impl Launch {
    /// The arguments of each launch that this stands for.
    fn notes(&self) -> impl Iterator<Item = &Note> {
        let is_shut_out = unsafe { self.gate.as_ref() }.is_some_and(|&it| it != self.body);
        let first = match self.device_arguments.is_null() {
            true => self.arguments,
            false => self.device_arguments,
        };
        let layers = if self.stride == 0 { 1 } else { self.grid[2] };
        let layers = (0..layers).rev().filter(move |_| !is_shut_out);
        layers.map(move |layer| unsafe { &*first.byte_add((layer * self.stride) as usize) })
    }
}

/// Notes its value once for each block along x. A null log keeps nothing.
extern "C" fn note(_handler: usize, launch: &Launch) {
    for note in launch.notes() {
        if let Some(log) = unsafe { note.log.as_ref() } {
            (0..launch.grid[0]).for_each(|_| log.push(note.value));
        }
        if !launch.orders.is_null() {
            unsafe { leave_orders(launch.orders, note) };
        }
    }
}

/// Takes a condition's handle for the log, and adds its value to the condition, with wrapping.
extern "C" fn add_to_condition(_handler: usize, launch: &Launch) {
    for note in launch.notes() {
        let value = unsafe { &mut *note.log.cast::<u32>().cast_mut() };
        *value = value.wrapping_add(note.value);
    }
}

/// The id by which orders name the kernel that launches.
pub const PARENT_ID: u64 = 77;

/// Below 10, a value v orders a tail launch of 10 + v, and below 2 then a child of v + 1. From 100 on,
/// it queues its own graph as a tail until the log holds three values.
unsafe fn leave_orders(list: *mut u64, note: &Note) {
    let order = |kind: u64, is_tail: u64, target: u64, value: u32| unsafe {
        let ones = 1 << 32 | 1;
        let words = [
            80 | kind << 32 | is_tail << 48,
            target,
            0,
            0,
            ones,
            ones,
            ones,
            0,
            note.log as u64,
            value.into(),
        ];
        list.add(260 + *list as usize / 8)
            .cast::<[u64; 10]>()
            .write(words);
        *list += 80;
    };
    if note.value < 10 {
        order(0, 1, PARENT_ID, 10 + note.value);
    }
    if note.value < 2 {
        order(0, 0, PARENT_ID, note.value + 1);
    }
    if note.value >= 100 && unsafe { &*note.log }.0.lock().unwrap().len() < 3 {
        order(3, 1, unsafe { *list.add(3) }, 0);
    }
}

#[repr(C)]
struct KernelInfo {
    struct_size: usize,
    function: *const c_void,
    name: *const c_char,
    parameters: *const [u32; 2],
    parameter_count: u32,
    argument_bytes: u32,
    argument_alignment: u32,
    hidden_bytes: u32,
    features: u32,
    submit: extern "C" fn(usize, &Launch),
}

unsafe extern "C" {
    fn gsRegisterKernel(info: *const KernelInfo);
}

#[derive(Clone, Copy)]
pub struct Kernel(pub usize);

const STEERED: u32 = 2048;
pub static NOTE: LazyLock<Kernel> =
    LazyLock::new(|| Kernel::with_features(c"note", 16, 0, STEERED));
pub static ADD_TO_CONDITION: LazyLock<Kernel> =
    LazyLock::new(|| Kernel::running(add_to_condition, c"add_to_condition", 16, 0, STEERED));

impl Kernel {
    pub fn register(name: &'static CStr, bytes: u32, hidden_bytes: u32, warps: bool) -> Self {
        Self::with_features(name, bytes, hidden_bytes, warps.into())
    }

    pub fn with_features(
        name: &'static CStr,
        bytes: u32,
        hidden_bytes: u32,
        features: u32,
    ) -> Self {
        Self::running(note, name, bytes, hidden_bytes, features)
    }

    fn running(
        submit: extern "C" fn(usize, &Launch),
        name: &'static CStr,
        bytes: u32,
        hidden_bytes: u32,
        features: u32,
    ) -> Self {
        static PARAMETERS: [[u32; 2]; 2] = [[0, 8], [8, 4]];
        let info = Box::leak(Box::new(KernelInfo {
            struct_size: size_of::<KernelInfo>(),
            function: null(),
            name: name.as_ptr(),
            parameters: PARAMETERS.as_ptr(),
            parameter_count: 2,
            argument_bytes: bytes,
            argument_alignment: 8,
            hidden_bytes,
            features,
            submit,
        }));
        info.function = (&raw const *info).cast();
        unsafe { gsRegisterKernel(info) };
        Self(info.function as usize)
    }

    /// Calls `action` with parameters that exist only for that long.
    pub fn with<T>(
        self,
        mut log: *const Log,
        mut value: u32,
        action: impl FnOnce(&mut gsKernelNodeParams) -> T,
    ) -> T {
        let mut arguments: [*mut c_void; 2] = [(&raw mut log).cast(), (&raw mut value).cast()];
        let one = dim3 { x: 1, y: 1, z: 1 };
        action(&mut gsKernelNodeParams {
            func: self.0 as *mut c_void,
            gridDim: one,
            blockDim: one,
            kernelParams: arguments.as_mut_ptr(),
            ..Default::default()
        })
    }

    pub fn add(
        self,
        graph: gsGraph_t,
        after: &[gsGraphNode_t],
        log: *const Log,
        value: u32,
    ) -> gsGraphNode_t {
        self.with(log, value, |params| {
            made!(gsGraphAddKernelNode(
                graph,
                after.as_ptr(),
                after.len(),
                params
            ))
        })
    }

    pub fn exec_set(self, exec: gsGraphExec_t, node: gsGraphNode_t, log: *const Log, value: u32) {
        self.with(log, value, |params| {
            ok!(gsGraphExecKernelNodeSetParams(exec, node, params))
        });
    }

    pub fn launch(self, stream: gsStream_t, log: *const Log, value: u32) -> u32 {
        self.with(log, value, |params| launch_with(params, stream))
    }

    /// A graph whose nodes note 0, 1, 2 and so on, one after another.
    pub fn chain(self, log: *const Log, length: u32) -> (gsGraph_t, Vec<gsGraphNode_t>) {
        let graph = made!(gsGraphCreate(0));
        let mut nodes = Vec::with_capacity(length as usize);
        for value in 0..length {
            let node = self.add(graph, &nodes[nodes.len().saturating_sub(1)..], log, value);
            nodes.push(node);
        }
        (graph, nodes)
    }
}

pub fn launch_with(params: &gsKernelNodeParams, stream: gsStream_t) -> u32 {
    let (grid, block, shared) = (
        params.gridDim,
        params.blockDim,
        params.sharedMemBytes as usize,
    );
    status!(gsLaunchKernel(
        params.func,
        grid,
        block,
        params.kernelParams,
        shared,
        stream
    ))
}

pub fn instantiate(graph: gsGraph_t) -> gsGraphExec_t {
    made!(gsGraphInstantiate(graph, 0))
}

pub fn launch(exec: gsGraphExec_t) {
    ok!(gsGraphLaunch(exec, null_mut()));
}

pub fn builds(calls: &[Call]) -> Vec<Call> {
    let is_build = |call: &&Call| matches!(call, Call::BuildGraph { .. });
    calls.iter().filter(is_build).copied().collect()
}

pub fn count(calls: &[Call], wanted: Call) -> usize {
    calls.iter().filter(|&&call| call == wanted).count()
}

/// An operation on 32 bits. A wait is for at least `value`.
pub fn on_word(
    operation: GSstreamBatchMemOpType,
    address: usize,
    value: u32,
) -> GSstreamBatchMemOpParams {
    GSstreamBatchMemOpParams {
        pad: [operation as u64, address as u64, value.into(), 0, 0, 0],
    }
}

pub fn batch_of(operations: &mut [GSstreamBatchMemOpParams]) -> GS_BATCH_MEM_OP_NODE_PARAMS {
    GS_BATCH_MEM_OP_NODE_PARAMS {
        count: operations.len() as u32,
        paramArray: operations.as_mut_ptr().cast(),
        ..Default::default()
    }
}
