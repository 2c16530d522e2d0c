//! The calls of `interop.h`, for programs with SYCL of their own.

use super::node_records::callback;
use super::nodes::Position;
use super::pointers::{In, Out};
use crate::error::{Error, Result, require};
use crate::exec::ExecId;
use crate::foreign::{Destructor, HostFunction, Work, WorkFunction};
use crate::handle::{GraphId, NodeId, StreamId};
use crate::op::Op;
use std::ffi::c_char;
use std::sync::Arc;

/// `gsWork`.
#[repr(C)]
struct WorkRecord {
    kind: u32,
    run: Option<WorkFunction>,
    release: Option<HostFunction>,
    data: usize,
    name: In<c_char>,
}

layout! { WorkRecord = gsWork { kind: kind, run: run, release: release, data: data, name: name } }

impl WorkRecord {
    fn into_op(self) -> Result<Op> {
        const IN_COMMAND_GROUP: u32 = 1;
        // Made first, so that the data is released if the rest is refused.
        let release = callback(self.release, self.data).ok().map(Destructor);
        require(self.kind <= IN_COMMAND_GROUP)?;
        let name = self.name.text().unwrap_or(c"SYCL work");
        Ok(Op::Work(Arc::new(Work {
            name: name.to_string_lossy().into(),
            run: self.run.ok_or(Error::InvalidValue)?,
            data: self.data,
            in_command_group: self.kind == IN_COMMAND_GROUP,
            _release: release,
        })))
    }
}

calls! {
    fn gsLaunchWork(shim, stream: StreamId, work: In<WorkRecord>) {
        shim.issue(stream, work.get()?.into_op()?)
    }

    fn gsGraphAddWorkNode(
        shim, node: Out<NodeId>, graph: GraphId, after: In<NodeId>, count: usize,
        work: In<WorkRecord>,
    ) {
        Position { node, graph, after, count }.add(shim, work.get()?.into_op()?.into())
    }

    fn gsStreamGetQueue(shim, stream: StreamId, queue: Out<usize>) {
        queue.fill(|| shim.expose_queue(stream))
    }

    fn gsStreamCreateFromQueue(shim, stream: Out<StreamId>, queue: usize) {
        stream.fill(|| shim.create_stream_over(queue))
    }

    fn gsGraphLaunchOnQueue(shim, exec: ExecId, queue: usize) {
        shim.with_exec(exec, |exec| exec.launch(shim.adopt_queue(queue)?))
    }
}
