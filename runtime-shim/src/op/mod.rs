//! Units of work. A stream runs one at once, or a graph keeps it as a node.

pub mod allocation;
pub mod attributes;
pub mod batch;
pub mod conditional;
pub mod event;
pub mod fill;
pub mod kernel;
pub mod transfer;

use crate::backend::Command;
use crate::device::Target;
use crate::error::Result;
use crate::foreign::{Callback, Work};
use crate::handle::GraphId;
use crate::memory::SharedMemory;
use crate::memory::graph_blocks::GraphBlock;
use crate::queue::Queue;
use allocation::Allocation;
use batch::Batch;
use conditional::Conditional;
use event::Event;
use fill::Fill;
use kernel::KernelCall;
use std::sync::Arc;
use transfer::Transfer;

/// Kernels are by far the most common, so the larger kinds are boxed.
#[derive(Clone)]
pub enum Op {
    Kernel(KernelCall),
    Copy(Box<Transfer>),
    Fill(Fill),
    Host(Callback),
    Work(Arc<Work>),
    Child(GraphId),
    Empty,
    Wait(Arc<Event>),
    Record(Arc<Event>),
    Allocate {
        block: Arc<GraphBlock>,
        asked: Arc<Allocation>,
    },
    Free(Arc<GraphBlock>),
    Batch(Arc<Batch>),
    Conditional(Box<Conditional>),
}

/// CUDA's numbers for the kinds of node.
pub mod node_type {
    pub const KERNEL: u32 = 0;
    pub const MEMCPY: u32 = 1;
    pub const MEMSET: u32 = 2;
    pub const HOST: u32 = 3;
    pub const GRAPH: u32 = 4;
    pub const EMPTY: u32 = 5;
    pub const WAIT_EVENT: u32 = 6;
    pub const RECORD_EVENT: u32 = 7;
    pub const SEMAPHORE_SIGNAL: u32 = 8;
    pub const SEMAPHORE_WAIT: u32 = 9;
    pub const ALLOCATE: u32 = 10;
    pub const FREE: u32 = 11;
    pub const BATCH_MEMORY_OPERATION: u32 = 12;
    pub const CONDITIONAL: u32 = 13;
}

impl Op {
    pub fn node_type(&self) -> u32 {
        match self {
            // A captured library call is a kernel node in CUDA too.
            Self::Kernel(_) | Self::Work(_) => node_type::KERNEL,
            Self::Copy(_) => node_type::MEMCPY,
            Self::Fill(_) => node_type::MEMSET,
            Self::Host(_) => node_type::HOST,
            Self::Child(_) => node_type::GRAPH,
            Self::Empty => node_type::EMPTY,
            Self::Wait(_) => node_type::WAIT_EVENT,
            Self::Record(_) => node_type::RECORD_EVENT,
            Self::Allocate { .. } => node_type::ALLOCATE,
            Self::Free(_) => node_type::FREE,
            Self::Batch(_) => node_type::BATCH_MEMORY_OPERATION,
            Self::Conditional(_) => node_type::CONDITIONAL,
        }
    }

    /// The graphs that this node owns.
    pub fn graphs(&self) -> &[GraphId] {
        match self {
            Self::Child(graph) => std::slice::from_ref(graph),
            Self::Conditional(conditional) => &conditional.bodies,
            _ => &[],
        }
    }

    /// Whether it only orders other nodes, as far as a device is concerned.
    pub fn is_inert(&self) -> bool {
        matches!(
            self,
            Self::Empty | Self::Child(_) | Self::Allocate { .. } | Self::Free(_)
        )
    }

    /// Whether a launch in flight may use something that this keeps alive.
    pub fn owns_resources(&self) -> bool {
        matches!(
            self,
            Self::Work(_) | Self::Allocate { .. } | Self::Free(_) | Self::Conditional(_)
        )
    }

    /// Submits it. A conditional node is its plan's business.
    pub fn run(&self, memory: &SharedMemory, queue: &Arc<Queue>) -> Result {
        match self {
            Self::Kernel(call) => call.run(queue, 0),
            Self::Copy(transfer) => transfer.run(memory, queue),
            Self::Batch(batch) => batch.run(memory, queue),
            Self::Record(event) => event.record(queue),
            Self::Wait(event) => event.hold_back(queue),
            _ => self
                .command(memory, queue.target)?
                .map_or(Ok(()), |command| {
                    queue.submit_as(&command, || match self {
                        Self::Work(work) => Some(format!("`{}`", work.name)),
                        _ => None,
                    })
                }),
        }
    }

    /// The one back-end command that does this work, if there is one. A kernel's points into `self`.
    pub fn command(&self, memory: &SharedMemory, target: &Target) -> Result<Option<Command>> {
        Ok(Some(match self {
            Self::Kernel(call) => call.command(target, 0)?,
            Self::Copy(transfer) => transfer.command(memory, target)?,
            Self::Fill(fill) => fill.command(),
            Self::Host(callback) => Command::Host(*callback),
            Self::Work(work) => {
                let (run, data) = (work.run, work.data);
                if work.in_command_group {
                    Command::HandlerWork { run, data }
                } else {
                    Command::QueueWork { run, data }
                }
            }
            _ => return Ok(None),
        }))
    }
}
