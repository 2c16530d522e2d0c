//! The back end that is linked into the program. It hands over a table of functions before `main`,
//! so the order of libraries on the link line does not matter.

use super::{
    Backend, Command, DeviceInfo, Fault, Outcome, Paging, PeerRequest, Pinning, RawGraph,
    RawMarker, RawQueue, RawTarget, Space,
};
use crate::error::Error;
use crate::foreign::c_text;
use crate::loader;
use std::ffi::c_char;
use std::mem::MaybeUninit;
use std::sync::OnceLock;

/// Mirrors `table` in `backend/backend.h`. A `u32` result is a status code.
#[repr(C)]
pub struct Table {
    message: extern "C" fn() -> *const c_char,
    start: extern "C" fn(u32, bool, *mut u32) -> u32,
    device: extern "C" fn(u32) -> RawTarget,
    describe: extern "C" fn(RawTarget, *mut DeviceInfo) -> u32,
    peer: extern "C" fn(RawTarget, RawTarget, PeerRequest, *mut bool) -> u32,
    lasting_error: extern "C" fn(RawTarget) -> u32,
    resident_blocks: extern "C" fn(RawTarget, *const Command, *mut usize) -> u32,
    static_shared_bytes: extern "C" fn(RawTarget, *const Command, bool, *mut usize) -> u32,
    ignores_layers: extern "C" fn(RawTarget, *const Command, *mut bool) -> u32,
    allocate: extern "C" fn(RawTarget, Space, usize, *mut usize) -> u32,
    clear: extern "C" fn(RawTarget, usize, usize) -> u32,
    free: extern "C" fn(RawTarget, usize),
    pin: extern "C" fn(RawTarget, usize, usize, u32) -> Pinning,
    unpin: extern "C" fn(RawTarget, usize),
    free_bytes: extern "C" fn(RawTarget, *mut usize) -> u32,
    page: extern "C" fn(RawTarget, Paging, usize, usize, usize, *mut usize) -> u32,
    space_of: extern "C" fn(RawTarget, usize) -> Space,
    symbol_address: extern "C" fn(RawTarget, usize, *mut usize) -> u32,
    restore_variable: extern "C" fn(RawTarget, usize, usize) -> u32,
    restore_variables: extern "C" fn(RawTarget) -> u32,
    resize_heap: extern "C" fn(RawTarget, usize, bool) -> u32,
    resize_stacks: extern "C" fn(RawTarget, usize) -> u32,
    create_queue: extern "C" fn(RawTarget, bool, *mut RawQueue) -> u32,
    adopt_queue: extern "C" fn(usize, *mut RawTarget, *mut RawQueue) -> u32,
    wraps: extern "C" fn(RawQueue, usize) -> bool,
    expose_queue: extern "C" fn(RawQueue) -> usize,
    destroy_queue: extern "C" fn(RawQueue),
    submit: extern "C" fn(RawQueue, *const Command) -> u32,
    has_host_work: extern "C" fn(RawQueue) -> bool,
    wait_queue: extern "C" fn(RawQueue) -> u32,
    queue_done: extern "C" fn(RawQueue, *mut bool) -> u32,
    mark: extern "C" fn(RawQueue, bool, *mut RawMarker) -> u32,
    follow: extern "C" fn(RawQueue, RawMarker) -> u32,
    wait_marker: extern "C" fn(RawMarker) -> u32,
    marker_done: extern "C" fn(RawMarker, *mut bool) -> u32,
    time_between: extern "C" fn(RawMarker, RawMarker, *mut i64) -> u32,
    destroy_marker: extern "C" fn(RawMarker),
    build_graph: BuildGraph,
    launch_graph: extern "C" fn(RawQueue, RawGraph) -> u32,
    destroy_graph: extern "C" fn(RawGraph),
}

layout! { Table = table {
    message: message, start: start, device: device, describe: describe, peer: peer,
    lasting_error: lasting_error, allocate: allocate, clear: clear, free: free,
    free_bytes: free_bytes, page: page, space_of: space_of, symbol_address: symbol_address,
    resident_blocks: resident_blocks, ignores_layers: ignores_layers,
    static_shared_bytes: static_shared_bytes,
    restore_variable: restore_variable, restore_variables: restore_variables, resize_heap: resize_heap,
    resize_stacks: resize_stacks, pin: pin, unpin: unpin,
    create_queue: create_queue, adopt_queue: adopt_queue, wraps: wraps, expose_queue: expose_queue,
    destroy_queue: destroy_queue, submit: submit, has_host_work: has_host_work,
    wait_queue: wait_queue, queue_done: queue_done, mark: mark, follow: follow,
    wait_marker: wait_marker, marker_done: marker_done, time_between: time_between,
    destroy_marker: destroy_marker, build_graph: build_graph, launch_graph: launch_graph,
    destroy_graph: destroy_graph,
} }

type BuildGraph =
    extern "C" fn(RawTarget, *const Command, usize, *const [u32; 2], usize, *mut RawGraph) -> u32;

static TABLE: OnceLock<&'static Table> = OnceLock::new();

#[unsafe(no_mangle)]
extern "C" fn gsInstallBackend(table: &'static Table) {
    let _ = TABLE.set(table);
}

fn table() -> &'static Table {
    TABLE.get().expect("a back end that has started")
}

fn check(status: u32) -> Outcome {
    if status == 0 {
        return Ok(());
    }
    // SAFETY: the message stays until this thread's next back-end call.
    let message = unsafe { c_text((table().message)()) }.unwrap_or_default();
    Err(Fault {
        error: Error::from_code(status).unwrap_or(Error::Unknown),
        message: message.to_string_lossy().into_owned(),
    })
}

fn fetch<T>(call: impl FnOnce(*mut T) -> u32) -> Outcome<T> {
    let mut value = MaybeUninit::uninit();
    check(call(value.as_mut_ptr()))?;
    // SAFETY: a call that succeeds fills its result.
    Ok(unsafe { value.assume_init() })
}

pub struct Linked;

impl Backend for Linked {
    fn start(&self, sub_devices: u32, direct: bool) -> Outcome<Vec<RawTarget>> {
        let table = TABLE.get().ok_or_else(|| Fault {
            error: Error::NoDevice,
            message: "no device: this program has no SYCL back end. Compile the runtime's \
                      backend/backend.cpp with a SYCL compiler and link its object."
                .into(),
        })?;
        let count = fetch(|count| (table.start)(sub_devices, direct, count))?;
        loader::stay_loaded();
        Ok((0..count).map(|index| (table.device)(index)).collect())
    }

    fn describe(&self, target: RawTarget) -> Outcome<DeviceInfo> {
        fetch(|info| (table().describe)(target, info))
    }

    fn peer(&self, target: RawTarget, peer: RawTarget, request: PeerRequest) -> Outcome<bool> {
        fetch(|possible| (table().peer)(target, peer, request, possible))
    }

    fn lasting_error(&self, target: RawTarget) -> Option<Error> {
        let status = (table().lasting_error)(target);
        (status != 0).then(|| Error::from_code(status).unwrap_or(Error::Unknown))
    }

    fn resident_blocks(&self, target: RawTarget, kernel: &Command) -> Outcome<usize> {
        fetch(|blocks| (table().resident_blocks)(target, kernel, blocks))
    }

    fn static_shared_bytes(
        &self,
        target: RawTarget,
        kernel: &Command,
        with_runtimes: bool,
    ) -> Outcome<usize> {
        fetch(|bytes| (table().static_shared_bytes)(target, kernel, with_runtimes, bytes))
    }

    fn ignores_layers(&self, target: RawTarget, kernel: &Command) -> Outcome<bool> {
        fetch(|ignores| (table().ignores_layers)(target, kernel, ignores))
    }

    fn allocate(&self, target: RawTarget, space: Space, bytes: usize) -> Outcome<usize> {
        fetch(|address| (table().allocate)(target, space, bytes, address))
    }

    fn clear(&self, target: RawTarget, address: usize, bytes: usize) -> Outcome {
        check((table().clear)(target, address, bytes))
    }

    fn free(&self, target: RawTarget, address: usize) {
        (table().free)(target, address);
    }

    fn pin(&self, target: RawTarget, address: usize, bytes: usize, flags: u32) -> Pinning {
        (table().pin)(target, address, bytes, flags)
    }

    fn unpin(&self, target: RawTarget, address: usize) {
        (table().unpin)(target, address);
    }

    fn free_bytes(&self, target: RawTarget) -> Option<usize> {
        fetch(|bytes| (table().free_bytes)(target, bytes)).ok()
    }

    fn page(
        &self,
        target: RawTarget,
        step: Paging,
        address: usize,
        bytes: usize,
        operand: usize,
    ) -> Outcome<usize> {
        fetch(|result| (table().page)(target, step, address, bytes, operand, result))
    }

    fn space_of(&self, target: RawTarget, address: usize) -> Space {
        (table().space_of)(target, address)
    }

    fn symbol_address(&self, target: RawTarget, submit_query: usize) -> Outcome<usize> {
        fetch(|address| (table().symbol_address)(target, submit_query, address))
    }

    fn restore_variable(&self, target: RawTarget, object: usize, bytes: usize) -> Outcome {
        check((table().restore_variable)(target, object, bytes))
    }

    fn resize_heap(&self, target: RawTarget, bytes: usize, is_reset: bool) -> Outcome {
        check((table().resize_heap)(target, bytes, is_reset))
    }

    fn resize_stacks(&self, target: RawTarget, bytes: usize) -> Outcome {
        check((table().resize_stacks)(target, bytes))
    }

    fn restore_variables(&self, target: RawTarget) -> Outcome {
        check((table().restore_variables)(target))
    }

    fn create_queue(&self, target: RawTarget, is_urgent: bool) -> Outcome<RawQueue> {
        fetch(|queue| (table().create_queue)(target, is_urgent, queue))
    }

    fn adopt_queue(&self, queue: usize) -> Outcome<(RawTarget, RawQueue)> {
        let mut target = RawTarget(0);
        let adopted = fetch(|adopted| (table().adopt_queue)(queue, &mut target, adopted))?;
        Ok((target, adopted))
    }

    fn wraps(&self, queue: RawQueue, own_queue: usize) -> bool {
        (table().wraps)(queue, own_queue)
    }

    fn expose_queue(&self, queue: RawQueue) -> usize {
        (table().expose_queue)(queue)
    }

    fn destroy_queue(&self, queue: RawQueue) {
        (table().destroy_queue)(queue);
    }

    fn submit(&self, queue: RawQueue, command: &Command) -> Outcome {
        check((table().submit)(queue, command))
    }

    fn has_host_work(&self, queue: RawQueue) -> bool {
        (table().has_host_work)(queue)
    }

    fn wait_queue(&self, queue: RawQueue) -> Outcome {
        check((table().wait_queue)(queue))
    }

    fn queue_done(&self, queue: RawQueue) -> Outcome<bool> {
        fetch(|done| (table().queue_done)(queue, done))
    }

    fn mark(&self, queue: RawQueue, timed: bool) -> Outcome<RawMarker> {
        fetch(|marker| (table().mark)(queue, timed, marker))
    }

    fn follow(&self, queue: RawQueue, marker: RawMarker) -> Outcome {
        check((table().follow)(queue, marker))
    }

    fn wait_marker(&self, marker: RawMarker) -> Outcome {
        check((table().wait_marker)(marker))
    }

    fn marker_done(&self, marker: RawMarker) -> Outcome<bool> {
        fetch(|done| (table().marker_done)(marker, done))
    }

    fn time_between(&self, start: RawMarker, end: RawMarker) -> Outcome<i64> {
        fetch(|time| (table().time_between)(start, end, time))
    }

    fn destroy_marker(&self, marker: RawMarker) {
        (table().destroy_marker)(marker);
    }

    fn build_graph(
        &self,
        target: RawTarget,
        commands: &[Command],
        edges: &[[u32; 2]],
    ) -> Outcome<RawGraph> {
        let build = table().build_graph;
        let (first, count) = (commands.as_ptr(), commands.len());
        fetch(|graph| build(target, first, count, edges.as_ptr(), edges.len(), graph))
    }

    fn launch_graph(&self, queue: RawQueue, graph: RawGraph) -> Outcome {
        check((table().launch_graph)(queue, graph))
    }

    fn destroy_graph(&self, graph: RawGraph) {
        (table().destroy_graph)(graph);
    }
}
