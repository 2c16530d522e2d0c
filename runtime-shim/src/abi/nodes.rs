//! Adding nodes of each kind, and getting and setting their parameters.

use super::allocations::AllocationRecord;
use super::batches::BatchRecord;
use super::copies::{self, CopyRecord, DriverCopy, RuntimeCopy};
use super::kernels::KernelRecord;
use super::node_records::{
    AnyRecord, Describes, DriverKernelRecord, HostRecord, SEMAPHORE, event_node, free_node,
    report_back, unsupported,
};
use super::pointers::{In, Out};
use crate::error::{Error, Result};
use crate::exec::ExecId;
use crate::graph::links::EdgeData;
use crate::graph::nodes::Request;
use crate::handle::{EventId, GraphId, NodeId};
use crate::op::Op;
use crate::op::attributes::{AttributeValue, Attributes, Holder};
use crate::op::fill::Fill;
use crate::op::transfer::Place;
use crate::shim::Shim;

/// Where a new node goes.
pub struct Position {
    pub node: Out<NodeId>,
    pub graph: GraphId,
    pub after: In<NodeId>,
    pub count: usize,
}

impl Position {
    pub fn add(&self, shim: &Shim, request: Request) -> Result {
        self.add_with(shim, request, In::NULL, |_| ())
    }

    fn add_with(
        &self,
        shim: &Shim,
        request: Request,
        edge_data: In<EdgeData>,
        added: impl FnOnce(&Op),
    ) -> Result {
        let (after, data) = (
            self.after.list(self.count)?,
            edge_data.optional_list(self.count)?,
        );
        self.node.fill(|| {
            let graphs = &mut shim.state().graphs;
            let node = graphs.add(self.graph, after, data, request)?;
            added(&graphs.node(node)?.op);
            Ok(node)
        })
    }
}

/// Exports the calls that add a kind of node, set it in a graph, and set it in an executable one.
macro_rules! node_calls {
    ($(fn $($add:ident)|+, $($set:ident)|+, $($exec_set:ident)|+
        ($shim:ident $(, $parameter:ident: $type:ty)* $(,)?) $request:block)*) => {
        calls! {$(
            fn $($add)|+(
                $shim, node: Out<NodeId>, graph: GraphId, after: In<NodeId>, count: usize
                $(, $parameter: $type)*
            ) {
                Position { node, graph, after, count }.add($shim, $request?)
            }

            fn $($set)|+($shim, node: NodeId $(, $parameter: $type)*) {
                $shim.set_node(node, $request?)
            }

            fn $($exec_set)|+($shim, exec: ExecId, node: NodeId $(, $parameter: $type)*) {
                $shim.set_exec_node(exec, node, $request?)
            }
        )*}
    };
}

node_calls! {
    fn gsGraphAddKernelNode, gsGraphKernelNodeSetParams, gsGraphExecKernelNodeSetParams(
        shim, record: In<KernelRecord>,
    ) {
        record.get()?.request(shim)
    }

    fn gsDrvGraphAddKernelNode, gsDrvGraphKernelNodeSetParams, gsDrvGraphExecKernelNodeSetParams(
        shim, record: In<DriverKernelRecord>,
    ) {
        record.get()?.request(shim)
    }

    fn gsGraphAddMemcpyNode, gsGraphMemcpyNodeSetParams, gsGraphExecMemcpyNodeSetParams(
        shim, record: In<RuntimeCopy>,
    ) {
        record.get()?.transfer(shim)?.request(shim)
    }

    fn gsGraphAddMemcpyNode1D, gsGraphMemcpyNodeSetParams1D, gsGraphExecMemcpyNodeSetParams1D(
        shim, to: usize, from: usize, bytes: usize, kind: u32,
    ) {
        copies::linear(to, from, bytes, kind)?.request(shim)
    }

    fn gsGraphAddMemcpyNodeToSymbol,
        gsGraphMemcpyNodeSetParamsToSymbol,
        gsGraphExecMemcpyNodeSetParamsToSymbol(
        shim, symbol: usize, from: usize, bytes: usize, offset: usize, kind: u32,
    ) {
        copies::to_symbol(symbol, from, bytes, offset, kind)?.request(shim)
    }

    fn gsGraphAddMemcpyNodeFromSymbol,
        gsGraphMemcpyNodeSetParamsFromSymbol,
        gsGraphExecMemcpyNodeSetParamsFromSymbol(
        shim, to: usize, symbol: usize, bytes: usize, offset: usize, kind: u32,
    ) {
        copies::from_symbol(to, symbol, bytes, offset, kind)?.request(shim)
    }

    fn gsGraphAddMemsetNode,
        gsGraphMemsetNodeSetParams | gsDrvGraphMemsetNodeSetParams,
        gsGraphExecMemsetNodeSetParams(shim, record: In<Fill>) {
        record.get()?.request(shim)
    }

    fn gsGraphAddHostNode | gsDrvGraphAddHostNode,
        gsGraphHostNodeSetParams | gsDrvGraphHostNodeSetParams,
        gsGraphExecHostNodeSetParams | gsDrvGraphExecHostNodeSetParams(
        shim, record: In<HostRecord>,
    ) {
        record.get()?.request(shim)
    }

    fn gsGraphAddEventRecordNode | gsDrvGraphAddEventRecordNode,
        gsGraphEventRecordNodeSetEvent | gsDrvGraphEventRecordNodeSetEvent,
        gsGraphExecEventRecordNodeSetEvent | gsDrvGraphExecEventRecordNodeSetEvent(
        shim, event: EventId,
    ) {
        event_node(shim, event, Op::Record)
    }

    fn gsGraphAddEventWaitNode | gsDrvGraphAddEventWaitNode,
        gsGraphEventWaitNodeSetEvent | gsDrvGraphEventWaitNodeSetEvent,
        gsGraphExecEventWaitNodeSetEvent | gsDrvGraphExecEventWaitNodeSetEvent(shim, event: EventId) {
        event_node(shim, event, Op::Wait)
    }

    fn gsGraphAddExternalSemaphoresSignalNode
        | gsDrvGraphAddExternalSemaphoresSignalNode
        | gsGraphAddExternalSemaphoresWaitNode
        | gsDrvGraphAddExternalSemaphoresWaitNode,
        gsGraphExternalSemaphoresSignalNodeSetParams
        | gsDrvGraphExternalSemaphoresSignalNodeSetParams
        | gsGraphExternalSemaphoresWaitNodeSetParams
        | gsDrvGraphExternalSemaphoresWaitNodeSetParams,
        gsGraphExecExternalSemaphoresSignalNodeSetParams
        | gsDrvGraphExecExternalSemaphoresSignalNodeSetParams
        | gsGraphExecExternalSemaphoresWaitNodeSetParams
        | gsDrvGraphExecExternalSemaphoresWaitNodeSetParams(shim, _record: usize) {
        unsupported::<Request>(SEMAPHORE)
    }

    fn gsDrvGraphAddBatchMemOpNode,
        gsDrvGraphBatchMemOpNodeSetParams,
        gsDrvGraphExecBatchMemOpNodeSetParams(shim, record: In<BatchRecord>) {
        record.get()?.request(shim)
    }
}

/// Reads a node of the kind that `read` knows.
fn get<T>(shim: &Shim, node: NodeId, read: impl FnOnce(&Op) -> Option<T>) -> Result<T> {
    read(&shim.state().graphs.node(node)?.op).ok_or(Error::InvalidValue)
}

fn kernel_record(shim: &Shim, node: NodeId) -> Result<KernelRecord> {
    let graphs = &mut shim.state().graphs;
    let call = graphs.kernel(node)?;
    let (function, shape, packed) = (call.kernel.address, call.shape, call.packed);
    let array = In::at_address(graphs.argument_array(node)?);
    Ok(KernelRecord {
        function,
        grid: shape.grid,
        block: shape.block,
        shared_bytes: shape.shared_bytes,
        arguments: if packed { In::NULL } else { array },
        extra: if packed { array } else { In::NULL },
    })
}

fn copy_record<Record: CopyRecord>(shim: &'static Shim, node: NodeId) -> Result<Record> {
    let transfer = get(shim, node, |op| match op {
        Op::Copy(transfer) => Some(**transfer),
        _ => None,
    })?;
    let address = |place: Place| match place {
        Place::Address(address) => Ok(address),
        Place::Variable(..) => place.address(&shim.memory, shim.current_device()?),
    };
    let addresses = [address(transfer.to.place)?, address(transfer.from.place)?];
    Ok(Record::of(&transfer, addresses))
}

/// Exports the calls for nodes of any type, over one API's records.
macro_rules! generic_calls {
    ($add:ident, $set:ident, $exec_set:ident, $kernel:ty, $copy:ty) => {
        calls! {
            fn $add(
                shim, node: Out<NodeId>, graph: GraphId, after: In<NodeId>, data: In<EdgeData>,
                count: usize, record: Out<AnyRecord>,
            ) {
                let request = AnyRecord::request::<$kernel, $copy>(record, shim)?;
                let added = |op: &Op| report_back(AnyRecord::payload(record), op);
                Position { node, graph, after, count }.add_with(shim, request, data, added)
            }

            fn $set(shim, node: NodeId, record: Out<AnyRecord>) {
                shim.set_node(node, AnyRecord::request::<$kernel, $copy>(record, shim)?)
            }

            fn $exec_set(shim, exec: ExecId, node: NodeId, record: Out<AnyRecord>) {
                shim.set_exec_node(exec, node, AnyRecord::request::<$kernel, $copy>(record, shim)?)
            }
        }
    };
}

generic_calls!(
    gsGraphAddNode,
    gsGraphNodeSetParams,
    gsGraphExecNodeSetParams,
    KernelRecord,
    RuntimeCopy
);
generic_calls!(
    gsDrvGraphAddNode,
    gsDrvGraphNodeSetParams,
    gsDrvGraphExecNodeSetParams,
    DriverKernelRecord,
    DriverCopy
);

calls! {
    fn gsGraphKernelNodeGetParams(shim, node: NodeId, record: Out<KernelRecord>) {
        record.fill(|| kernel_record(shim, node))
    }

    fn gsDrvGraphKernelNodeGetParams(shim, node: NodeId, record: Out<DriverKernelRecord>) {
        let launch = kernel_record(shim, node)?;
        record.set(DriverKernelRecord { kernel: launch.function, launch, context: 0 })
    }

    fn gsGraphKernelNodeGetAttribute | gsDrvGraphKernelNodeGetAttribute(
        shim, node: NodeId, attribute: u32, value: Out<AttributeValue>,
    ) {
        value.set(shim.state().graphs.kernel(node)?.attributes.get(Holder::Node, attribute)?)
    }

    fn gsGraphKernelNodeSetAttribute | gsDrvGraphKernelNodeSetAttribute(
        shim, node: NodeId, attribute: u32, value: In<AttributeValue>,
    ) {
        if attribute == Attributes::COOPERATIVE && value.get()?[0] != 0 {
            let call = shim.state().graphs.kernel(node)?.clone();
            shim.check_resident(&call)?;
        }
        shim.state().graphs.kernel(node)?.attributes.set(Holder::Node, attribute, value.get()?)
    }

    fn gsGraphKernelNodeCopyAttributes | gsDrvGraphKernelNodeCopyAttributes(
        shim, to: NodeId, from: NodeId,
    ) {
        let graphs = &mut shim.state().graphs;
        graphs.kernel(to)?.attributes = graphs.kernel(from)?.attributes.clone();
        Ok(())
    }

    fn gsGraphMemcpyNodeGetParams(shim, node: NodeId, record: Out<RuntimeCopy>) {
        record.fill(|| copy_record(shim, node))
    }

    fn gsDrvGraphMemcpyNodeGetParams(shim, node: NodeId, record: Out<DriverCopy>) {
        record.fill(|| copy_record(shim, node))
    }

    // A context names only a device, and copies and fills run on the device of their launch.
    fn gsDrvGraphAddMemcpyNode(
        shim, node: Out<NodeId>, graph: GraphId, after: In<NodeId>, count: usize,
        record: In<DriverCopy>, _context: u64,
    ) {
        Position { node, graph, after, count }.add(shim, record.get()?.transfer(shim)?.request(shim)?)
    }

    fn gsDrvGraphMemcpyNodeSetParams(shim, node: NodeId, record: In<DriverCopy>) {
        let request = record.get()?.transfer(shim)?.request(shim)?;
        shim.state().graphs.set(node, request)
    }

    fn gsDrvGraphExecMemcpyNodeSetParams(
        shim, exec: ExecId, node: NodeId, record: In<DriverCopy>, _context: u64,
    ) {
        shim.set_exec_node(exec, node, record.get()?.transfer(shim)?.request(shim)?)
    }

    fn gsDrvGraphAddMemsetNode(
        shim, node: Out<NodeId>, graph: GraphId, after: In<NodeId>, count: usize, record: In<Fill>,
        _context: u64,
    ) {
        Position { node, graph, after, count }.add(shim, record.get()?.request(shim)?)
    }

    fn gsDrvGraphExecMemsetNodeSetParams(
        shim, exec: ExecId, node: NodeId, record: In<Fill>, _context: u64,
    ) {
        shim.set_exec_node(exec, node, record.get()?.request(shim)?)
    }

    fn gsGraphMemsetNodeGetParams | gsDrvGraphMemsetNodeGetParams(
        shim, node: NodeId, record: Out<Fill>,
    ) {
        record.set(get(shim, node, |op| match op {
            Op::Fill(fill) => Some(*fill),
            _ => None,
        })?)
    }

    fn gsGraphHostNodeGetParams | gsDrvGraphHostNodeGetParams(
        shim, node: NodeId, record: Out<HostRecord>,
    ) {
        let (function, data) = get(shim, node, |op| match op {
            Op::Host(callback) => Some(callback.parts()),
            _ => None,
        })?;
        record.set(HostRecord(Some(function), data))
    }

    fn gsGraphAddEmptyNode | gsDrvGraphAddEmptyNode(
        shim, node: Out<NodeId>, graph: GraphId, after: In<NodeId>, count: usize,
    ) {
        Position { node, graph, after, count }.add(shim, Op::Empty.into())
    }

    fn gsGraphAddChildGraphNode | gsDrvGraphAddChildGraphNode(
        shim, node: Out<NodeId>, graph: GraphId, after: In<NodeId>, count: usize, child: GraphId,
    ) {
        Position { node, graph, after, count }.add(shim, Request::CloneOf(child))
    }

    fn gsGraphChildGraphNodeGetGraph | gsDrvGraphChildGraphNodeGetGraph(
        shim, node: NodeId, child: Out<GraphId>,
    ) {
        child.set(get(shim, node, |op| match op {
            Op::Child(graph) => Some(*graph),
            _ => None,
        })?)
    }

    fn gsGraphExecChildGraphNodeSetParams | gsDrvGraphExecChildGraphNodeSetParams(
        shim, exec: ExecId, node: NodeId, child: GraphId,
    ) {
        shim.set_exec_node(exec, node, Request::CloneOf(child))
    }

    fn gsGraphEventRecordNodeGetEvent | gsDrvGraphEventRecordNodeGetEvent(
        shim, node: NodeId, event: Out<EventId>,
    ) {
        event.set(get(shim, node, |op| match op {
            Op::Record(event) => Some(event.handle),
            _ => None,
        })?)
    }

    fn gsGraphEventWaitNodeGetEvent | gsDrvGraphEventWaitNodeGetEvent(
        shim, node: NodeId, event: Out<EventId>,
    ) {
        event.set(get(shim, node, |op| match op {
            Op::Wait(event) => Some(event.handle),
            _ => None,
        })?)
    }

    fn gsGraphAddMemAllocNode | gsDrvGraphAddMemAllocNode(
        shim, node: Out<NodeId>, graph: GraphId, after: In<NodeId>, count: usize,
        record: Out<AllocationRecord>,
    ) {
        let request = record.get()?.request(shim)?;
        let added = |op: &Op| report_back(record.cast(), op);
        Position { node, graph, after, count }.add_with(shim, request, In::NULL, added)
    }

    fn gsGraphMemAllocNodeGetParams | gsDrvGraphMemAllocNodeGetParams(
        shim, node: NodeId, record: Out<AllocationRecord>,
    ) {
        record.set(get(shim, node, AllocationRecord::of)?)
    }

    fn gsGraphAddMemFreeNode | gsDrvGraphAddMemFreeNode(
        shim, node: Out<NodeId>, graph: GraphId, after: In<NodeId>, count: usize, address: usize,
    ) {
        Position { node, graph, after, count }.add(shim, free_node(shim, address)?)
    }

    fn gsGraphMemFreeNodeGetParams | gsDrvGraphMemFreeNodeGetParams(
        shim, node: NodeId, address: Out<usize>,
    ) {
        address.set(get(shim, node, |op| match op {
            Op::Free(block) => Some(block.address),
            _ => None,
        })?)
    }

    fn gsGraphConditionalHandleCreate(
        shim, handle: Out<u64>, graph: GraphId, default: u32, flags: u32,
    ) {
        handle.fill(|| shim.create_condition(graph, default, flags))
    }

    fn gsDrvGraphConditionalHandleCreate(
        shim, handle: Out<u64>, graph: GraphId, _context: u64, default: u32, flags: u32,
    ) {
        handle.fill(|| shim.create_condition(graph, default, flags))
    }

    fn gsGraphExternalSemaphoresSignalNodeGetParams
        | gsDrvGraphExternalSemaphoresSignalNodeGetParams
        | gsGraphExternalSemaphoresWaitNodeGetParams
        | gsDrvGraphExternalSemaphoresWaitNodeGetParams(_, _node: NodeId, _record: usize) {
        unsupported(SEMAPHORE)
    }

    fn gsDrvGraphBatchMemOpNodeGetParams(shim, node: NodeId, record: Out<BatchRecord>) {
        record.set(get(shim, node, BatchRecord::of)?)
    }
}
