//! Stream capture: work becomes nodes, and event waits become edges.

use super::{StreamId, Streams};
use crate::error::{Error, Result, require, require_or};
use crate::graph::edges::EdgeData;
use crate::graph::nodes::Request;
use crate::graph::{GraphId, NodeId};
use crate::op::Op;
use crate::queue::Role;
use crate::shim::{Shim, State};
use crate::thread;

pub type CaptureId = u64;

#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(u32)]
pub enum CaptureMode {
    Global,
    ThreadLocal,
    Relaxed,
}

impl CaptureMode {
    pub fn from_code(code: u32) -> Result<Self> {
        [Self::Global, Self::ThreadLocal, Self::Relaxed]
            .get(code as usize)
            .copied()
            .ok_or(Error::InvalidValue)
    }
}

pub struct Capture {
    id: CaptureId,
    pub graph: GraphId,
    /// Whether the capture made the graph, and so destroys it on failure.
    owns_graph: bool,
    origin: StreamId,
    device: usize,
    mode: CaptureMode,
    thread: u64,
    pub invalid: bool,
    members: Vec<StreamId>,
    /// Tails of destroyed members, which must still be joined.
    orphans: Vec<NodeId>,
    /// Nodes that the program took out of a tail, which need not be.
    released: Vec<NodeId>,
}

/// The nodes on which a capturing stream's next node will depend.
pub struct Tail {
    pub capture: CaptureId,
    pub nodes: Vec<NodeId>,
    /// One for each node.
    pub edge_data: Vec<EdgeData>,
}

impl Tail {
    fn new(capture: CaptureId) -> Self {
        Self {
            capture,
            nodes: Vec::new(),
            edge_data: Vec::new(),
        }
    }

    fn clear(&mut self) {
        self.nodes.clear();
        self.edge_data.clear();
    }

    fn extend(&mut self, nodes: &[NodeId], edge_data: &[EdgeData]) {
        for (index, node) in nodes.iter().enumerate() {
            if !self.nodes.contains(node) {
                self.nodes.push(*node);
                let data = edge_data.get(index).copied().unwrap_or_default();
                self.edge_data.push(data);
            }
        }
    }
}

impl Streams {
    pub fn tail(&self, stream: StreamId) -> Result<&Tail> {
        self.get(stream).tail.as_ref().ok_or(Error::IllegalState)
    }

    /// A capture that has ended is an invalid argument.
    fn position(&self, capture: CaptureId) -> Result<usize> {
        let position = self.captures.iter().position(|it| it.id == capture);
        position.ok_or(Error::InvalidValue)
    }

    pub fn capture_of(&self, stream: StreamId) -> Result<&Capture> {
        Ok(&self.captures[self.position(self.tail(stream)?.capture)?])
    }

    pub fn invalidate(&mut self, capture: CaptureId) -> Result {
        let position = self.position(capture)?;
        self.captures[position].invalid = true;
        Ok(())
    }

    pub fn invalidate_capture_of(&mut self, stream: StreamId) {
        if let Ok(tail) = self.tail(stream) {
            let _ = self.invalidate(tail.capture);
        }
    }

    /// Fails with `error` if there are captures that `spoiled` picks, and invalidates them.
    fn spoil(&mut self, error: Error, spoiled: impl Fn(&Self, &Capture) -> bool) -> Result {
        let mut outcome = Ok(());
        for index in 0..self.captures.len() {
            if spoiled(self, &self.captures[index]) {
                self.captures[index].invalid = true;
                outcome = Err(error);
            }
        }
        outcome
    }

    /// Whether `stream` is a legacy stream that would wait for a member of `capture`.
    fn would_wait_for(&self, stream: StreamId, capture: &Capture) -> bool {
        let stream = self.get(stream);
        let mut members = capture.members.iter().map(|&member| self.get(member));
        stream.role == Role::Legacy
            && members
                .any(|it| it.role == Role::Blocking && it.queue.target.is(stream.queue.target))
    }

    /// Checks that a stream may take work, and tells whether it is capturing.
    pub(super) fn admit(&mut self, stream: StreamId) -> Result<bool> {
        if let Ok(capture) = self.capture_of(stream) {
            return require_or(!capture.invalid, Error::CaptureInvalidated).map(|()| true);
        }
        self.spoil(Error::CaptureImplicit, |streams, capture| {
            streams.would_wait_for(stream, capture)
        })?;
        Ok(false)
    }

    /// Asking about the legacy stream fails as using it would, but spoils nothing.
    pub fn check_capture_query(&self, stream: StreamId) -> Result {
        let mut captures = self.captures.iter();
        let implicit = captures.any(|capture| self.would_wait_for(stream, capture));
        require_or(!implicit, Error::CaptureImplicit)
    }

    pub fn refuse_device_wait(&mut self, device: usize) -> Result {
        self.spoil(Error::CaptureUnsupported, |_, it| it.device == device)
    }

    /// For calls that a capture would miss, such as allocations and waits.
    pub fn refuse_unsafe_call(&mut self) -> Result {
        self.spoil(Error::CaptureUnsupported, |_, capture| {
            match (thread::with(|it| it.capture_mode.get()), capture.mode) {
                (CaptureMode::Relaxed, _) | (_, CaptureMode::Relaxed) => false,
                (CaptureMode::Global, CaptureMode::Global) => true,
                _ => capture.thread == thread::number(),
            }
        })
    }

    /// Makes `stream` wait for an event that `capture` recorded after `nodes`.
    pub(super) fn join(
        &mut self,
        stream: StreamId,
        capture: CaptureId,
        nodes: &[NodeId],
    ) -> Result {
        let position = self.position(capture)?;
        let own = self.tail(stream).ok().map(|tail| tail.capture);
        if self.get(stream).role == Role::Legacy {
            self.invalidate(capture)?;
            return Err(Error::CaptureImplicit);
        }
        if let Some(own) = own.filter(|&own| own != capture) {
            self.invalidate(own)?;
            self.invalidate(capture)?;
            return Err(Error::CaptureMerge);
        }
        if self.captures[position].invalid {
            return Err(own.map_or(Error::InvalidValue, |_| Error::CaptureInvalidated));
        }
        if own.is_none() {
            self.captures[position].members.push(stream);
        }
        let tail = &mut self.by_handle[stream].tail;
        tail.get_or_insert_with(|| Tail::new(capture))
            .extend(nodes, &[]);
        Ok(())
    }
}

impl State {
    /// Appends `op` to a capturing stream.
    pub fn capture(&mut self, stream: StreamId, mut op: Op) -> Result {
        if let Op::Kernel(call) = &mut op {
            call.attributes
                .inherit(&self.streams.get(stream).attributes);
        }
        self.capture_node(stream, op.into()).map(drop)
    }

    pub fn capture_node(&mut self, stream: StreamId, request: Request) -> Result<NodeId> {
        let graph = self.streams.capture_of(stream)?.graph;
        let tail = self.streams.by_handle[stream].tail.as_mut();
        let tail = tail.ok_or(Error::IllegalState)?;
        let node = self
            .graphs
            .add(graph, &tail.nodes, &tail.edge_data, request)?;
        tail.clear();
        tail.extend(&[node], &[]);
        Ok(node)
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

    /// Ends the capture that `stream` takes part in. Gives the graph only if all went well.
    fn close_capture(&mut self, stream: StreamId, verdict: Result) -> Result<GraphId> {
        let position = self.streams.position(self.streams.tail(stream)?.capture)?;
        let mut capture = self.streams.captures.swap_remove(position);
        let mut joined = std::mem::take(&mut capture.released);
        for member in capture.members {
            let tail = self.streams.by_handle[member].tail.take();
            let nodes = tail.into_iter().flat_map(|tail| tail.nodes);
            if member == capture.origin {
                joined.extend(nodes);
            } else {
                capture.orphans.extend(nodes);
            }
        }
        self.graphs.set_capturing(capture.graph, false);
        let is_joined = |node: &NodeId| self.graphs.has_dependents(*node) || joined.contains(node);
        let verdict = verdict
            .and(require_or(!capture.invalid, Error::CaptureInvalidated))
            .and(require_or(
                capture.orphans.iter().all(is_joined),
                Error::CaptureUnjoined,
            ));
        if verdict.is_err() && capture.owns_graph {
            self.graphs.destroy(capture.graph)?;
        }
        verdict.map(|()| capture.graph)
    }

    /// Prepares a stream for its destruction.
    pub(super) fn withdraw_from_capture(&mut self, stream: StreamId) {
        let streams = &mut self.streams;
        let Ok(position) = streams
            .tail(stream)
            .and_then(|it| streams.position(it.capture))
        else {
            return;
        };
        let capture = &mut streams.captures[position];
        if capture.origin == stream {
            let _ = self.close_capture(stream, Err(Error::CaptureInvalidated));
        } else if let Some(tail) = streams.by_handle[stream].tail.take() {
            capture.members.retain(|&member| member != stream);
            capture.orphans.extend(tail.nodes);
        }
    }
}

impl Shim {
    pub fn refuse_during_capture(&self) -> Result {
        self.state().streams.refuse_unsafe_call()
    }

    /// Captures into a new graph, or into `existing` after the given nodes.
    pub fn begin_capture(
        &'static self,
        stream: StreamId,
        mode: CaptureMode,
        existing: Option<(GraphId, &[NodeId], &[EdgeData])>,
    ) -> Result {
        let (mut state, stream) = self.lock_stream(stream)?;
        let State {
            graphs, streams, ..
        } = &mut *state;
        let is_legacy = streams.get(stream).role == Role::Legacy;
        require_or(!is_legacy, Error::CaptureUnsupported)?;
        require_or(streams.tail(stream).is_err(), Error::IllegalState)?;
        streams.captures_begun += 1;
        let mut tail = Tail::new(streams.captures_begun);
        let graph = match existing {
            Some((graph, nodes, edge_data)) => {
                graphs.check_members(graph, nodes)?;
                require_or(!graphs.get(graph)?.capturing, Error::IllegalState)?;
                tail.extend(nodes, edge_data);
                graph
            }
            None => graphs.create(),
        };
        graphs.set_capturing(graph, true);
        streams.captures.push(Capture {
            id: tail.capture,
            graph,
            owns_graph: existing.is_none(),
            origin: stream,
            device: streams.get(stream).queue.target.ordinal,
            mode,
            thread: thread::number(),
            invalid: false,
            members: vec![stream],
            orphans: Vec::new(),
            released: Vec::new(),
        });
        streams.by_handle[stream].tail = Some(tail);
        Ok(())
    }

    /// With `keep` false nobody takes the graph, so one that the capture made is destroyed.
    pub fn end_capture(&'static self, stream: StreamId, keep: bool) -> Result<GraphId> {
        let (mut state, stream) = self.lock_stream(stream)?;
        let capture = state.streams.capture_of(stream)?;
        if capture.origin != stream {
            state.streams.invalidate_capture_of(stream);
            return Err(Error::CaptureUnmatched);
        }
        let allowed = capture.mode == CaptureMode::Relaxed || capture.thread == thread::number();
        let discard = capture.owns_graph && !keep;
        let graph = state.close_capture(stream, require_or(allowed, Error::CaptureWrongThread))?;
        if discard {
            state.graphs.destroy(graph)?;
        }
        Ok(graph)
    }

    pub fn update_capture_tail(
        &'static self,
        stream: StreamId,
        nodes: &[NodeId],
        edge_data: &[EdgeData],
        flags: u32,
    ) -> Result {
        const REPLACE: u32 = 1;
        require(flags <= REPLACE)?;
        let (mut state, stream) = self.lock_stream(stream)?;
        require_or(state.streams.admit(stream)?, Error::IllegalState)?;
        let capture = state.streams.capture_of(stream)?;
        state.graphs.check_members(capture.graph, nodes)?;
        let position = state.streams.position(capture.id)?;
        let streams = &mut state.streams;
        let tail = streams.by_handle[stream].tail.as_mut();
        let tail = tail.ok_or(Error::IllegalState)?;
        if flags == REPLACE {
            streams.captures[position].released.extend(&tail.nodes);
            tail.clear();
        }
        tail.extend(nodes, edge_data);
        Ok(())
    }
}
