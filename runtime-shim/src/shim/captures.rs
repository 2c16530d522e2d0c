//! Beginning and ending captures, and adding work to them.

use super::{Shim, State};
use crate::error::{Error, Result};
use crate::graph::Graphs;
use crate::handle::StreamId;
use crate::op::Op;
use crate::stream::Streams;

impl State {
    /// Appends `op` to a capturing stream.
    pub fn capture(&mut self, stream: StreamId, mut op: Op) -> Result {
        if let Op::Kernel(call) = &mut op {
            call.attributes
                .inherit(&self.streams.get(stream).attributes);
        }
        self.streams
            .capture_node(&mut self.graphs, stream, op.into())
            .map(drop)
    }

    /// A blocking call names no stream, and reaches a capture only through the per-thread one.
    pub(super) fn capture_if_asynchronous(
        &mut self,
        stream: StreamId,
        op: Op,
        named: Option<StreamId>,
    ) -> Result {
        if named.is_some() {
            return self.capture(stream, op);
        }
        self.streams.invalidate_capture_of(stream);
        Err(Error::CaptureUnsupported)
    }
}

impl Shim {
    pub fn refuse_during_capture(&self) -> Result {
        self.state().streams.refuse_unsafe_call()
    }

    /// Calls `action` with the streams, the graphs, and the own handle of `stream`.
    pub fn edit_capture<T>(
        &'static self,
        stream: StreamId,
        action: impl FnOnce(&mut Streams, &mut Graphs, StreamId) -> Result<T>,
    ) -> Result<T> {
        let (mut state, stream) = self.lock_stream(stream)?;
        let State {
            streams, graphs, ..
        } = &mut *state;
        action(streams, graphs, stream)
    }
}
