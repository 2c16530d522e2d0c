//! Work that kernels launch. A kernel cannot wait for it, so it leaves orders in device memory, and
//! the host carries them out once the kernel has ended, before the queue goes on.
//!
//! They run one after another and depth first, tails last. That is an order which all of CUDA's
//! streams and events on the device allow.

use crate::error::{Error, Result, require_or};
use crate::foreign::copy_on_host;
use crate::lock::lock;
use crate::memory::SharedMemory;
use crate::op::Op;
use crate::op::fill::Fill;
use crate::op::kernel::{KernelCall, Shape};
use crate::op::transfer::{Direction, Place, Transfer};
use crate::queue::{ORDER_LIST_BYTES, Queue};
use crate::registry;
use crate::settings::report;
use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

const MAX_TAIL_GRAPHS: usize = 256;

#[repr(C)]
struct OrderList {
    asked: usize,
    capacity: usize,
    is_in_graph: u64,
    current_graph: u64,
    tail_graphs: [u64; MAX_TAIL_GRAPHS],
}

layout! { OrderList = gsOrderList {
    asked: asked, capacity: capacity, is_in_graph: isInGraph, current_graph: currentGraph,
    tail_graphs: tailGraphs,
} }

const CAPACITY: usize = ORDER_LIST_BYTES - size_of::<OrderList>();

#[derive(Default)]
#[repr(C)]
struct Order {
    bytes: u32,
    kind: u16,
    is_tail: u16,
    target: u64,
    source: usize,
    count: usize,
    grid: [u32; 3],
    block: [u32; 3],
    shared_bytes: u32,
}

layout! { Order = gsOrder {
    bytes: bytes, kind: kind, is_tail: isTail, target: target, source: source, count: count,
    grid: grid, block: block, shared_bytes: sharedBytes,
} }

impl Order {
    const KERNEL: u16 = 0;
    const COPY: u16 = 1;
    const FILL: u16 = 2;
    const GRAPH: u16 = 3;

    /// Takes the first from `list`, with the bytes that follow it.
    fn take<'a>(list: &mut &'a [u8]) -> Result<(Self, &'a [u8])> {
        let mut order = Self::default();
        let head = list.get(..size_of::<Self>()).ok_or(Error::LaunchFailure)?;
        copy_on_host(&raw mut order as usize, head.as_ptr() as usize, head.len());
        let whole = list.split_off(..order.bytes as usize);
        let rest = whole.and_then(|it| it.get(size_of::<Self>()..));
        Ok((order, rest.ok_or(Error::LaunchFailure)?))
    }

    fn op(&self, arguments: &[u8]) -> Result<Op> {
        let address = self.target as usize;
        Ok(match self.kind {
            Self::KERNEL => {
                let shape = Shape {
                    grid: self.grid,
                    block: self.block,
                    shared_bytes: self.shared_bytes,
                };
                let mut call = KernelCall::blank(registry::child(self.target)?, shape);
                shape.check(call.kernel).inspect_err(|_| {
                    report(format_args!(
                        "a kernel launched `{}` beyond its limits",
                        call.name()
                    ));
                })?;
                let block = call.arguments.bytes_mut();
                block.copy_from_slice(arguments.get(..block.len()).ok_or(Error::LaunchFailure)?);
                Op::Kernel(call)
            }
            Self::COPY => {
                let [to, from] = [address, self.source].map(Place::Address);
                Op::Copy(Transfer::linear(to, from, self.count, Direction::Inferred).into())
            }
            Self::FILL => Op::Fill(Fill::linear(address, self.source as u32, 1, self.count)),
            _ => return Err(Error::LaunchFailure),
        })
    }
}

/// The work of the graphs that kernels may launch, as it was last uploaded, by their handles.
#[derive(Default)]
pub struct Uploads(Mutex<HashMap<u64, Arc<[Op]>>>);

/// Takes a graph out of the uploads when it is dropped.
pub struct Upload {
    uploads: &'static Uploads,
    graph: u64,
}

impl Upload {
    pub fn set(&self, work: Arc<[Op]>) {
        lock(&self.uploads.0).insert(self.graph, work);
    }
}

impl Drop for Upload {
    fn drop(&mut self) {
        lock(&self.uploads.0).remove(&self.graph);
    }
}

/// What a kernel runs within: a launch of a graph, or else its own.
pub struct Environment {
    pub memory: &'static SharedMemory,
    uploads: &'static Uploads,
    /// The graph's handle, or 0 if kernels cannot launch it.
    graph: Option<u64>,
    /// The graphs that follow this one.
    tails: Mutex<Vec<u64>>,
    may_have_tails: AtomicBool,
}

enum Task {
    Run(Op, Arc<Environment>),
    Graph(u64),
    Tails(Arc<Environment>),
}

impl Environment {
    pub fn new(
        memory: &'static SharedMemory,
        uploads: &'static Uploads,
        graph: Option<u64>,
    ) -> Arc<Self> {
        Arc::new(Self {
            memory,
            uploads,
            graph,
            tails: Mutex::default(),
            may_have_tails: AtomicBool::new(false),
        })
    }

    pub fn of_graph(&self, graph: u64) -> Arc<Self> {
        Self::new(self.memory, self.uploads, Some(graph))
    }

    pub fn upload(&self, graph: u64) -> Upload {
        Upload {
            uploads: self.uploads,
            graph,
        }
    }

    /// Issues a kernel that launches, with all that it will launch.
    pub fn launch(self: &Arc<Self>, call: &KernelCall, queue: &Arc<Queue>) -> Result {
        require_or(
            self.graph.is_some() || !call.kernel.launches_graphs,
            Error::NotSupported,
        )?;
        call.check_device(queue.target)?;
        self.expect_tails();
        self.issue(Task::Run(Op::Kernel(call.clone()), self.clone()), queue)
    }

    /// For a kernel that launches, and that a held step will issue.
    pub fn expect_tails(&self) {
        self.may_have_tails.store(true, Relaxed);
    }

    /// Issues the graphs that the kernels issued so far will have queued as tails.
    pub fn finish(self: &Arc<Self>, queue: &Arc<Queue>) -> Result {
        match self.may_have_tails.swap(false, Relaxed) {
            true => self.issue(Task::Tails(self.clone()), queue),
            false => Ok(()),
        }
    }

    fn issue(self: &Arc<Self>, first: Task, queue: &Arc<Queue>) -> Result {
        let outermost = self.clone();
        queue.hold(move |direct| {
            let mut stack = vec![first];
            while let Some(task) = stack.pop() {
                stack.extend(outermost.carry_out(task, direct)?.into_iter().rev());
            }
            Ok(())
        })
    }

    /// Returns the tasks that come next.
    fn carry_out(&self, task: Task, queue: &Arc<Queue>) -> Result<Vec<Task>> {
        match task {
            Task::Run(Op::Kernel(call), within) if call.kernel.launches => {
                within.run_parent(&call, queue)
            }
            Task::Run(op, _) => {
                let outcome = op.run(self.memory, queue);
                if op.owns_resources() {
                    queue.retire(queue.ticket(), op);
                }
                outcome.map(|()| Vec::new())
            }
            Task::Graph(graph) => {
                let Some(work) = lock(&self.uploads.0).get(&graph).cloned() else {
                    report("a kernel launched a graph that is not uploaded for device launch");
                    return Err(Error::InvalidValue);
                };
                let within = self.of_graph(graph);
                let work = work.iter().map(|op| Task::Run(op.clone(), within.clone()));
                Ok(work.chain([Task::Tails(within.clone())]).collect())
            }
            Task::Tails(of) => Ok(lock(&of.tails).drain(..).map(Task::Graph).collect()),
        }
    }

    fn run_parent(self: &Arc<Self>, call: &KernelCall, queue: &Arc<Queue>) -> Result<Vec<Task>> {
        let mut head = OrderList {
            asked: 0,
            capacity: CAPACITY,
            is_in_graph: self.graph.is_some().into(),
            current_graph: self.graph.unwrap_or(0),
            tail_graphs: [0; MAX_TAIL_GRAPHS],
        };
        for (slot, &graph) in head.tail_graphs.iter_mut().zip(lock(&self.tails).iter()) {
            *slot = graph;
        }
        let list = queue.order_list()?;
        queue.upload(list, &raw const head as usize, size_of::<OrderList>())?;
        call.run(queue, list)?;
        queue.download(&raw mut head as usize, list, size_of::<OrderList>())?;
        if head.asked > CAPACITY {
            report(format_args!(
                "kernel `{}` launched more than fits in {CAPACITY} bytes",
                call.name()
            ));
            return Err(Error::TooManyLaunches);
        }
        let mut orders = vec![0u8; head.asked];
        if !orders.is_empty() {
            queue.download(
                orders.as_mut_ptr() as usize,
                list + size_of::<OrderList>(),
                head.asked,
            )?;
        }
        let (mut rest, mut tasks, mut tails) = (&orders[..], Vec::new(), Vec::new());
        while !rest.is_empty() {
            let (order, arguments) = Order::take(&mut rest)?;
            match (order.kind, order.is_tail != 0) {
                (Order::GRAPH, true) => lock(&self.tails).push(order.target),
                (Order::GRAPH, false) => tasks.push(Task::Graph(order.target)),
                (_, true) => tails.push(Task::Run(order.op(arguments)?, self.clone())),
                (_, false) => tasks.push(Task::Run(order.op(arguments)?, self.clone())),
            }
        }
        tasks.append(&mut tails);
        Ok(tasks)
    }
}
