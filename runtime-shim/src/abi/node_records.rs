//! The records that describe nodes, and the requests that they stand for.

use super::allocations::AllocationRecord;
use super::batches::BatchRecord;
use super::copies::CopyRecord;
use super::kernels::KernelRecord;
use super::pointers::{In, Out};
use crate::error::{Error, Result, require};
use crate::foreign::{Callback, HostFunction};
use crate::graph::nodes::Request;
use crate::handle::{EventId, GraphId};
use crate::op::event::Event;
use crate::op::fill::Fill;
use crate::op::transfer::Transfer;
use crate::op::{Op, node_type};
use crate::settings::report;
use crate::shim::Shim;
use std::mem::{MaybeUninit, offset_of};
use std::sync::Arc;

/// A record from which a node can be made.
pub trait Describes {
    fn request(&self, shim: &'static Shim) -> Result<Request>;
}

impl Describes for KernelRecord {
    fn request(&self, _: &'static Shim) -> Result<Request> {
        Ok(Op::Kernel(self.call()?).into())
    }
}

/// `GS_KERNEL_NODE_PARAMS`.
#[repr(C)]
pub struct DriverKernelRecord {
    pub launch: KernelRecord,
    /// Names the kernel when the function is null.
    pub kernel: usize,
    pub context: u64,
}

layout! { DriverKernelRecord = GS_KERNEL_NODE_PARAMS { launch: func, kernel: kern, context: ctx } }

impl Describes for DriverKernelRecord {
    fn request(&self, shim: &'static Shim) -> Result<Request> {
        let function = match self.launch.function {
            0 => self.kernel,
            function => function,
        };
        KernelRecord {
            function,
            ..self.launch
        }
        .request(shim)
    }
}

impl Describes for Transfer {
    fn request(&self, shim: &'static Shim) -> Result<Request> {
        shim.check_transfer(self)?;
        Ok(Op::Copy(Box::new(*self)).into())
    }
}

impl Describes for AllocationRecord {
    fn request(&self, shim: &'static Shim) -> Result<Request> {
        let (target, asked) = self.read(shim)?;
        Ok(Request::Allocate(&shim.memory, target, asked))
    }
}

impl Describes for BatchRecord {
    fn request(&self, shim: &'static Shim) -> Result<Request> {
        Ok(self.read(shim)?.into())
    }
}

impl Describes for Fill {
    fn request(&self, shim: &'static Shim) -> Result<Request> {
        shim.check_fill(self)?;
        Ok(Op::Fill(*self).into())
    }
}

pub fn callback(function: Option<HostFunction>, data: usize) -> Result<Callback> {
    // SAFETY: the program passes the function in order to have it called with this data.
    Ok(unsafe { Callback::new(function.ok_or(Error::InvalidValue)?, data) })
}

/// `gsHostNodeParams`.
#[repr(C)]
pub struct HostRecord(pub Option<HostFunction>, pub usize);

layout! { HostRecord = gsHostNodeParams { 0: fn_, 1: userData } }
layout! { HostRecord = GS_HOST_NODE_PARAMS { 0: fn_, 1: userData } }

impl Describes for HostRecord {
    fn request(&self, _: &'static Shim) -> Result<Request> {
        Ok(Op::Host(callback(self.0, self.1)?).into())
    }
}

pub fn event_node(shim: &Shim, event: EventId, kind: fn(Arc<Event>) -> Op) -> Result<Request> {
    Ok(kind(shim.event(event).map_err(|_| Error::InvalidValue)?).into())
}

pub fn free_node(shim: &Shim, address: usize) -> Result<Request> {
    Ok(Op::Free(shim.memory().graph_block(address)?).into())
}

#[repr(C)]
struct ConditionalRecord {
    handle: u64,
    kind: u32,
    body_count: u32,
    bodies: In<GraphId>,
}

layout! { ConditionalRecord = gsConditionalNodeParams {
    handle: handle, kind: type_, body_count: size, bodies: phGraph_out,
} }
layout! { ConditionalRecord: part of GS_CONDITIONAL_NODE_PARAMS {
    handle: handle, kind: type_, body_count: size, bodies: phGraph_out,
} }

#[repr(C)]
struct ChildRecord(GraphId, u32);

layout! { ChildRecord = gsChildGraphNodeParams { 0: graph, 1: ownership } }
layout! { ChildRecord = GS_CHILD_GRAPH_NODE_PARAMS { 0: graph, 1: ownership } }

/// Fills in what the program learns from adding a node; `record` is of that node's kind.
pub fn report_back(record: Out<u8>, op: &Op) {
    match op {
        Op::Allocate { block, .. } => {
            let offset = offset_of!(AllocationRecord, address);
            record.field(offset).offer(block.address);
        }
        Op::Conditional(conditional) => {
            let offset = offset_of!(ConditionalRecord, bodies);
            record
                .field(offset)
                .offer(In::pointing_at(&conditional.bodies));
        }
        _ => {}
    }
}

pub fn unsupported<T>(nodes: &str) -> Result<T> {
    report(format_args!("SYCL has no counterpart of {nodes} nodes"));
    Err(Error::NotSupported)
}

pub const SEMAPHORE: &str = "external semaphore";

/// `gsGraphNodeParams`, whose payload is a union of the other records.
#[repr(C)]
pub struct AnyRecord {
    node_type: u32,
    reserved: [u32; 3],
    payload: MaybeUninit<[u64; 29]>,
    last_reserved: MaybeUninit<u64>,
}

layout! { AnyRecord = gsGraphNodeParams {
    node_type: type_, reserved: reserved0, last_reserved: reserved2,
} }
layout! { AnyRecord = GSgraphNodeParams {
    node_type: type_, reserved: reserved0, last_reserved: reserved2,
} }

/// `gsMemcpyNodeParams` and its twin, whose flags and context change nothing.
#[repr(C)]
struct GenericCopy<Copy> {
    unused: [u64; 2],
    copy: Copy,
}

layout! { GenericCopy<super::copies::RuntimeCopy> = gsMemcpyNodeParams { copy: copyParams } }
layout! { GenericCopy<super::copies::DriverCopy> = GS_MEMCPY_NODE_PARAMS { copy: copyParams } }

impl AnyRecord {
    pub fn payload(record: Out<Self>) -> Out<u8> {
        record.field(offset_of!(Self, payload))
    }

    /// The runtime's and the driver's unions differ in their records for kernels and copies.
    pub fn request<Kernel: Describes, Copy: CopyRecord>(
        record: Out<Self>,
        shim: &'static Shim,
    ) -> Result<Request> {
        let (header, payload) = (record.get()?, Self::payload(record).input());
        require(header.reserved == [0; 3])?;
        match header.node_type {
            node_type::KERNEL => payload.cast::<Kernel>().get()?.request(shim),
            node_type::MEMCPY => {
                let copy = payload.cast::<GenericCopy<Copy>>().get()?.copy;
                copy.transfer(shim)?.request(shim)
            }
            node_type::MEMSET => payload.cast::<Fill>().get()?.request(shim),
            node_type::HOST => payload.cast::<HostRecord>().get()?.request(shim),
            node_type::GRAPH => match payload.cast().get()? {
                ChildRecord(graph, 0) => Ok(Request::CloneOf(graph)),
                ChildRecord(graph, 1) => Ok(Request::Move(graph)),
                _ => Err(Error::InvalidValue),
            },
            node_type::EMPTY => Ok(Op::Empty.into()),
            node_type::WAIT_EVENT => event_node(shim, payload.cast().get()?, Op::Wait),
            node_type::RECORD_EVENT => event_node(shim, payload.cast().get()?, Op::Record),
            node_type::ALLOCATE => payload.cast::<AllocationRecord>().get()?.request(shim),
            node_type::FREE => free_node(shim, payload.cast().get()?),
            node_type::CONDITIONAL => {
                let record = payload.cast::<ConditionalRecord>().get()?;
                Ok(Request::Conditional {
                    handle: record.handle,
                    kind: record.kind,
                    bodies: record.body_count,
                })
            }
            node_type::SEMAPHORE_SIGNAL | node_type::SEMAPHORE_WAIT => unsupported(SEMAPHORE),
            node_type::BATCH_MEMORY_OPERATION => payload.cast::<BatchRecord>().get()?.request(shim),
            _ => Err(Error::InvalidValue),
        }
    }
}
