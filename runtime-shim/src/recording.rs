//! A back end without SYCL, for tests and examples. It keeps a list of the calls that it gets, and
//! does their work on the host.
//!
//! Work is done as late as it may be, and a native graph's commands in the order least like that of
//! their submission, so that a missing dependency shows. A kernel's `submit` function is called with
//! a null handler: register plain functions as kernels, not ones compiled for SYCL.

use crate::backend::{
    Backend, Command, DeviceInfo, Fault, KernelLaunch, Outcome, Paging, PeerRequest, Pinning,
    RawGraph, RawMarker, RawQueue, RawTarget, Space, host_pages,
};
use crate::error::Error;
use crate::foreign::{Arguments, copy_on_host};
use crate::lock::lock;
use crate::settings::Passes;
use crate::shim::{REPLACEMENT, Shim};
use crate::thread;
use std::alloc::Layout;
use std::collections::{BTreeMap, HashMap, VecDeque};
use std::sync::{Arc, Mutex, OnceLock};
use std::time::Instant;

pub use crate::settings::{Replay, Settings};

/// The machine that a recording stands for.
#[derive(Clone)]
pub struct Machine {
    pub devices: usize,
    pub has_graphs: bool,
    pub has_warps: bool,
    pub is_cpu: bool,
    pub block_threads: u32,
    pub argument_bytes: u64,
    pub settings: Settings,
}

impl Default for Machine {
    fn default() -> Self {
        Self {
            devices: 1,
            has_graphs: true,
            has_warps: true,
            is_cpu: false,
            block_threads: 1024,
            argument_bytes: 2048,
            settings: Settings::default(),
        }
    }
}

/// The back-end calls that tests tell apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Call {
    Start,
    CreateQueue,
    Allocate,
    /// A kernel, submitted or put in a graph.
    Kernel {
        arguments_by_value: bool,
    },
    Submit,
    BuildGraph {
        device: usize,
        commands: usize,
    },
    LaunchGraph,
    Wait,
}

pub struct Recording {
    machine: Machine,
    passes: Passes,
    shim: OnceLock<Shim>,
    epoch: Instant,
    objects: Mutex<Objects>,
    /// Held while work is done, which must happen outside the lock on `objects`.
    working: Mutex<()>,
}

#[derive(Default)]
struct Objects {
    calls: Option<Vec<Call>>,
    last_number: usize,
    memory: BTreeMap<usize, (Layout, Space)>,
    queues: HashMap<usize, Arc<Mutex<VecDeque<Task>>>>,
    markers: HashMap<usize, Arc<Point>>,
    graphs: HashMap<usize, Arc<Vec<Job>>>,
}

struct Point {
    queue: Arc<Mutex<VecDeque<Task>>>,
    reached: OnceLock<Instant>,
}

/// A command, with a copy of the arguments that it passes by value.
struct Job(Command, Option<Arguments>);

enum Task {
    Run(Arc<Vec<Job>>),
    Reach(Arc<Point>),
    Follow(Arc<Point>),
}

impl Recording {
    /// Gives this thread a fresh runtime over a new recording. Plans are not optimised, so that the
    /// calls follow the nodes.
    pub fn start(machine: Machine) -> &'static Self {
        Self::with_passes(machine, Passes::default())
    }

    /// The same, optimised as on a real device.
    pub fn start_optimizing(machine: Machine) -> &'static Self {
        Self::with_passes(machine, Passes::ALL)
    }

    fn with_passes(machine: Machine, passes: Passes) -> &'static Self {
        // Keeps every recording reachable, so that leak checkers report real leaks only.
        static ALL: Mutex<Vec<&Recording>> = Mutex::new(Vec::new());
        let recording: &'static Self = Box::leak(Box::new(Self {
            machine,
            passes,
            shim: OnceLock::new(),
            epoch: Instant::now(),
            objects: Mutex::default(),
            working: Mutex::default(),
        }));
        lock(&ALL).push(recording);
        lock(&recording.objects).calls = Some(Vec::new());
        recording.enter();
        recording
    }

    /// Makes this thread's calls reach the recording's runtime.
    pub fn enter(&'static self) {
        let shim = self.shim.get_or_init(|| Shim::new(self));
        let _ = shim
            .settings
            .set((self.machine.settings.clone(), self.passes));
        REPLACEMENT.set(Some(shim));
        thread::with(|thread| thread.device.set(0));
    }

    /// The calls since the last time.
    pub fn take_calls(&self) -> Vec<Call> {
        let calls = &mut lock(&self.objects).calls;
        calls.as_mut().map(std::mem::take).unwrap_or_default()
    }

    pub fn stop_listing_calls(&self) {
        lock(&self.objects).calls = None;
    }

    /// How many allocations, markers and native graphs the runtime holds.
    pub fn live_objects(&self) -> usize {
        let objects = lock(&self.objects);
        objects.memory.len() + objects.markers.len() + objects.graphs.len()
    }

    /// Whether this thread is inside the back end, so that a test can tell whose allocation it sees.
    pub fn is_inside() -> bool {
        DEPTH.get() > 0
    }

    fn note(&self, call: Call) {
        if let Some(calls) = &mut lock(&self.objects).calls {
            calls.push(call);
        }
    }

    fn add<T>(&self, value: T, to: impl FnOnce(&mut Objects) -> &mut HashMap<usize, T>) -> usize {
        let mut objects = lock(&self.objects);
        objects.last_number += 1;
        let number = objects.last_number;
        to(&mut objects).insert(number, value);
        number
    }

    fn tasks(&self, queue: RawQueue) -> Arc<Mutex<VecDeque<Task>>> {
        lock(&self.objects).queues[&queue.0].clone()
    }

    fn point(&self, marker: RawMarker) -> Arc<Point> {
        lock(&self.objects).markers[&marker.0].clone()
    }

    fn job(&self, command: &Command) -> Job {
        let Command::Kernel { launch, .. } = command else {
            return Job(*command, None);
        };
        let arguments_by_value = launch.device_arguments == 0;
        self.note(Call::Kernel { arguments_by_value });
        let arguments = arguments_by_value.then(|| {
            let mut copy = Arguments::zeroed(launch.argument_bytes);
            let to = copy.bytes_mut().as_mut_ptr() as usize;
            copy_on_host(to, launch.arguments, launch.argument_bytes);
            copy
        });
        Job(*command, arguments)
    }

    fn work(&self, queue: &Mutex<VecDeque<Task>>, until: Option<&Point>) {
        let _inside = Inside::enter();
        let _working = lock(&self.working);
        advance(queue, until);
    }
}

thread_local! {
    static DEPTH: std::cell::Cell<u32> = const { std::cell::Cell::new(0) };
}

struct Inside;

impl Inside {
    fn enter() -> Self {
        DEPTH.set(DEPTH.get() + 1);
        Self
    }
}

impl Drop for Inside {
    fn drop(&mut self) {
        DEPTH.set(DEPTH.get() - 1);
    }
}

fn advance(queue: &Mutex<VecDeque<Task>>, until: Option<&Point>) {
    while until.is_none_or(|point| point.reached.get().is_none()) {
        let Some(task) = lock(queue).pop_front() else {
            return;
        };
        match task {
            Task::Run(jobs) => jobs.iter().for_each(perform),
            Task::Reach(point) => _ = point.reached.set(Instant::now()),
            Task::Follow(point) => advance(&point.queue, Some(&point)),
        }
    }
}

fn perform(Job(command, arguments): &Job) {
    match *command {
        Command::Kernel { submit, mut launch } => {
            launch.arguments = arguments
                .as_ref()
                .map_or(0, |it| it.bytes().as_ptr() as usize);
            // SAFETY: the address comes from a registered function of this type.
            let submit: extern "C" fn(usize, &KernelLaunch) =
                unsafe { std::mem::transmute(submit) };
            submit(0, &launch);
        }
        Command::Copy { to, from, bytes } => copy_on_host(to, from, bytes),
        Command::CopyRows {
            to,
            from,
            extent: [width, height, depth],
            ..
        } => {
            for (y, z) in (0..depth).flat_map(|z| (0..height).map(move |y| (y, z))) {
                let [to, from] =
                    [to, from].map(|it| it.address + z * it.slice_pitch + y * it.row_pitch);
                copy_on_host(to, from, width);
            }
        }
        Command::Fill {
            address,
            pitch,
            width,
            height,
            value,
            element_bytes,
        } => {
            let (pattern, size) = (value.to_le_bytes(), element_bytes as usize);
            for (x, y) in (0..height).flat_map(|y| (0..width).map(move |x| (x, y))) {
                copy_on_host(
                    address + y * pitch + x * size,
                    pattern.as_ptr() as usize,
                    size,
                );
            }
        }
        Command::Latch {
            condition,
            outer_gate,
            outer_body,
            is_switch,
        } => {
            // SAFETY: the core gives the words of conditions that it keeps alive.
            let ([value, chosen, turns], outer) = unsafe {
                (
                    &mut *(condition as *mut [u32; 3]),
                    (outer_gate as *const u32).as_ref(),
                )
            };
            *chosen = match outer {
                Some(&body) if body != outer_body => u32::MAX,
                _ if is_switch => *value,
                _ => (*value == 0).into(),
            };
            *turns = turns.wrapping_add((*chosen == 0).into());
        }
        Command::Prefetch { .. } => {}
        Command::Host(callback) | Command::Cleanup(callback) => callback.call(),
        Command::HandlerWork { run, data } | Command::QueueWork { run, data } => {
            // SAFETY: the program gave this function and its data.
            unsafe { run(std::ptr::null_mut(), data as *mut _) }
        }
    }
}

/// Of the commands that are ready, always the last.
fn contrary_order(count: usize, edges: &[[u32; 2]]) -> Vec<usize> {
    let mut unmet = vec![0; count];
    let mut dependents = vec![Vec::new(); count];
    for &[from, to] in edges {
        unmet[to as usize] += 1;
        dependents[from as usize].push(to as usize);
    }
    let mut ready: Vec<usize> = (0..count).filter(|&it| unmet[it] == 0).collect();
    let mut order = Vec::new();
    while let Some(next) = ready.pop() {
        order.push(next);
        for &dependent in &dependents[next] {
            unmet[dependent] -= 1;
            if unmet[dependent] == 0 {
                ready.push(dependent);
            }
        }
    }
    order
}

fn fault<T>(error: Error, message: &str) -> Outcome<T> {
    let message = message.into();
    Err(Fault { error, message })
}

impl Backend for Recording {
    fn start(&self, _sub_devices: u32, _direct: bool) -> Outcome<Vec<RawTarget>> {
        self.note(Call::Start);
        match self.machine.devices {
            0 => fault(Error::NoDevice, "no device: the recording has none"),
            count => Ok((0..count).map(RawTarget).collect()),
        }
    }

    fn describe(&self, target: RawTarget) -> Outcome<DeviceInfo> {
        let mut name = [0; 256];
        name[..9].copy_from_slice(b"Recording");
        Ok(DeviceInfo {
            name,
            uuid: [target.0 as u8; 16],
            memory_bytes: 1 << 30,
            cache_bytes: 1 << 20,
            shared_bytes: 64 << 10,
            argument_bytes: self.machine.argument_bytes,
            block_threads: self.machine.block_threads,
            page_bytes: 64 << 10,
            pci_address: [0, target.0 as u32, 0],
            block_size: [self.machine.block_threads; 3],
            compute_units: 1,
            clock_mhz: 1000,
            has_graphs: self.machine.has_graphs,
            has_warps: self.machine.has_warps,
            has_managed_memory: true,
            is_cpu: self.machine.is_cpu,
            graphs_leak: false,
            unit_threads: 0,
            memory_clock_mhz: 0,
            memory_bus_bits: 0,
            is_integrated: self.machine.is_cpu,
            reads_registered_memory: self.machine.is_cpu,
            has_concurrent_managed_memory: true,
            holds_grids: true,
            warps_span_rows: false,
        })
    }

    fn peer(&self, _: RawTarget, _: RawTarget, _: PeerRequest) -> Outcome<bool> {
        Ok(true)
    }

    fn lasting_error(&self, _: RawTarget) -> Option<Error> {
        None
    }

    /// Only CUDA's own limits hold.
    fn resident_blocks(&self, _: RawTarget, _: &Command) -> Outcome<usize> {
        Ok(usize::MAX)
    }

    fn static_shared_bytes(&self, _: RawTarget, _: &Command, _: bool) -> Outcome<usize> {
        Ok(0)
    }

    /// A test's kernel says so by taking steering.
    fn ignores_layers(&self, _: RawTarget, _: &Command) -> Outcome<bool> {
        Ok(true)
    }

    fn allocate(&self, _: RawTarget, space: Space, bytes: usize) -> Outcome<usize> {
        let _inside = Inside::enter();
        self.note(Call::Allocate);
        let layout = Layout::from_size_align(bytes.max(1), 256).ok();
        // SAFETY: the layout is not empty.
        match layout.map(|layout| (unsafe { std::alloc::alloc(layout) } as usize, layout)) {
            Some((address @ 1.., layout)) => {
                lock(&self.objects).memory.insert(address, (layout, space));
                Ok(address)
            }
            _ => fault(Error::OutOfMemory, ""),
        }
    }

    fn clear(&self, _: RawTarget, address: usize, bytes: usize) -> Outcome {
        // SAFETY: the core clears only what it has just allocated.
        unsafe { std::ptr::write_bytes(address as *mut u8, 0, bytes) };
        Ok(())
    }

    fn free(&self, _: RawTarget, address: usize) {
        let _inside = Inside::enter();
        let (layout, _) = lock(&self.objects)
            .memory
            .remove(&address)
            .expect("an allocation");
        // SAFETY: it was allocated above, with this layout.
        unsafe { std::alloc::dealloc(address as *mut u8, layout) }
    }

    fn pin(&self, _: RawTarget, _: usize, _: usize, _: u32) -> Pinning {
        Pinning::None
    }

    fn unpin(&self, _: RawTarget, _: usize) {}

    fn free_bytes(&self, _: RawTarget) -> Option<usize> {
        None
    }

    fn page(
        &self,
        _: RawTarget,
        step: Paging,
        address: usize,
        bytes: usize,
        operand: usize,
    ) -> Outcome<usize> {
        host_pages::page(step, address, bytes, operand)
    }

    fn space_of(&self, _: RawTarget, address: usize) -> Space {
        match lock(&self.objects).memory.range(..=address).next_back() {
            Some((start, (layout, space))) if address - start < layout.size() => *space,
            _ => Space::Pageable,
        }
    }

    fn symbol_address(&self, _: RawTarget, submit_query: usize) -> Outcome<usize> {
        // SAFETY: the address comes from a registered function of this type.
        let query: extern "C" fn(usize, &mut usize) = unsafe { std::mem::transmute(submit_query) };
        let mut address = 0;
        query(0, &mut address);
        Ok(address)
    }

    // A test's variables lie wherever its query says, so the recording has none to restore.
    fn restore_variable(&self, _: RawTarget, _: usize, _: usize) -> Outcome {
        Ok(())
    }

    fn resize_heap(&self, _: RawTarget, _: usize, _: bool) -> Outcome {
        Ok(())
    }

    fn resize_stacks(&self, _: RawTarget, _: usize) -> Outcome {
        Ok(())
    }

    fn restore_variables(&self, _: RawTarget) -> Outcome {
        Ok(())
    }

    fn create_queue(&self, _: RawTarget, _: bool) -> Outcome<RawQueue> {
        self.note(Call::CreateQueue);
        Ok(RawQueue(self.add(Arc::default(), |it| &mut it.queues)))
    }

    fn adopt_queue(&self, _: usize) -> Outcome<(RawTarget, RawQueue)> {
        fault(Error::NotSupported, "a recording cannot use a SYCL queue")
    }

    fn wraps(&self, _: RawQueue, _: usize) -> bool {
        false
    }

    fn expose_queue(&self, _: RawQueue) -> usize {
        0
    }

    fn destroy_queue(&self, queue: RawQueue) {
        lock(&self.objects).queues.remove(&queue.0);
    }

    fn submit(&self, queue: RawQueue, command: &Command) -> Outcome {
        let _inside = Inside::enter();
        self.note(Call::Submit);
        let task = Task::Run(Arc::new(vec![self.job(command)]));
        lock(&self.tasks(queue)).push_back(task);
        Ok(())
    }

    /// Here it is queued like any other.
    fn has_host_work(&self, _: RawQueue) -> bool {
        false
    }

    fn wait_queue(&self, queue: RawQueue) -> Outcome {
        let _inside = Inside::enter();
        self.note(Call::Wait);
        self.work(&self.tasks(queue), None);
        Ok(())
    }

    fn queue_done(&self, queue: RawQueue) -> Outcome<bool> {
        self.work(&self.tasks(queue), None);
        Ok(true)
    }

    fn mark(&self, queue: RawQueue, _timed: bool) -> Outcome<RawMarker> {
        let _inside = Inside::enter();
        let point = Arc::new(Point {
            queue: self.tasks(queue),
            reached: OnceLock::new(),
        });
        lock(&point.queue).push_back(Task::Reach(point.clone()));
        Ok(RawMarker(self.add(point, |it| &mut it.markers)))
    }

    fn follow(&self, queue: RawQueue, marker: RawMarker) -> Outcome {
        let _inside = Inside::enter();
        let task = Task::Follow(self.point(marker));
        lock(&self.tasks(queue)).push_back(task);
        Ok(())
    }

    fn wait_marker(&self, marker: RawMarker) -> Outcome {
        self.note(Call::Wait);
        self.marker_done(marker).map(drop)
    }

    fn marker_done(&self, marker: RawMarker) -> Outcome<bool> {
        let point = self.point(marker);
        self.work(&point.queue, Some(&point));
        Ok(true)
    }

    fn time_between(&self, start: RawMarker, end: RawMarker) -> Outcome<i64> {
        let time = |marker: RawMarker| match self.point(marker).reached.get() {
            Some(reached) => Ok((*reached - self.epoch).as_nanos() as i64),
            None => fault(Error::NotReady, ""),
        };
        Ok(time(end)? - time(start)?)
    }

    fn destroy_marker(&self, marker: RawMarker) {
        lock(&self.objects).markers.remove(&marker.0);
    }

    fn build_graph(
        &self,
        target: RawTarget,
        commands: &[Command],
        edges: &[[u32; 2]],
    ) -> Outcome<RawGraph> {
        let _inside = Inside::enter();
        self.note(Call::BuildGraph {
            device: target.0,
            commands: commands.len(),
        });
        let order = contrary_order(commands.len(), edges).into_iter();
        let jobs = order.map(|index| self.job(&commands[index])).collect();
        Ok(RawGraph(self.add(Arc::new(jobs), |it| &mut it.graphs)))
    }

    fn launch_graph(&self, queue: RawQueue, graph: RawGraph) -> Outcome {
        let _inside = Inside::enter();
        self.note(Call::LaunchGraph);
        let jobs = lock(&self.objects).graphs[&graph.0].clone();
        lock(&self.tasks(queue)).push_back(Task::Run(jobs));
        Ok(())
    }

    fn destroy_graph(&self, graph: RawGraph) {
        let _inside = Inside::enter();
        let jobs = lock(&self.objects).graphs.remove(&graph.0);
        // SYCL would block here, which the runtime must never cause.
        let in_flight = jobs.is_some_and(|jobs| Arc::strong_count(&jobs) > 1);
        assert!(!in_flight, "a native graph was destroyed while in flight");
    }
}
