//! Stream capture: work becomes nodes, and event waits become edges.

use super::Streams;
use super::capture_state::{Capture, CaptureMode, THREAD_MODE, Tail};
use crate::error::{Error, Result, require, require_or};
use crate::graph::Graphs;
use crate::graph::links::EdgeData;
use crate::graph::nodes::Request;
use crate::handle::{CaptureId, GraphId, NodeId, StreamId};
use crate::queue::Role;
use crate::thread;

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
    pub fn admit(&mut self, stream: StreamId) -> Result<bool> {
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
            match (THREAD_MODE.get(), capture.mode) {
                (CaptureMode::Relaxed, _) | (_, CaptureMode::Relaxed) => false,
                (CaptureMode::Global, CaptureMode::Global) => true,
                _ => capture.thread == thread::number(),
            }
        })
    }

    /// Makes `stream` wait for an event that `capture` recorded after `nodes`.
    pub fn join(&mut self, stream: StreamId, capture: CaptureId, nodes: &[NodeId]) -> Result {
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

    pub fn capture_node(
        &mut self,
        graphs: &mut Graphs,
        stream: StreamId,
        request: Request,
    ) -> Result<NodeId> {
        let graph = self.capture_of(stream)?.graph;
        let tail = self.by_handle[stream].tail.as_mut();
        let tail = tail.ok_or(Error::IllegalState)?;
        let node = graphs.add(graph, &tail.nodes, &tail.edge_data, request)?;
        tail.clear();
        tail.extend(&[node], &[]);
        Ok(node)
    }

    /// Ends the capture that `stream` takes part in. Gives the graph only if all went well.
    fn close_capture(
        &mut self,
        graphs: &mut Graphs,
        stream: StreamId,
        verdict: Result,
    ) -> Result<GraphId> {
        let position = self.position(self.tail(stream)?.capture)?;
        let mut capture = self.captures.swap_remove(position);
        let mut joined = std::mem::take(&mut capture.released);
        for member in capture.members {
            let tail = self.by_handle[member].tail.take();
            let nodes = tail.into_iter().flat_map(|tail| tail.nodes);
            if member == capture.origin {
                joined.extend(nodes);
            } else {
                capture.orphans.extend(nodes);
            }
        }
        graphs.set_capturing(capture.graph, false);
        let is_joined = |node: &NodeId| graphs.has_dependents(*node) || joined.contains(node);
        let verdict = verdict
            .and(require_or(!capture.invalid, Error::CaptureInvalidated))
            .and(require_or(
                capture.orphans.iter().all(is_joined),
                Error::CaptureUnjoined,
            ));
        if verdict.is_err() && capture.owns_graph {
            graphs.destroy(capture.graph)?;
        }
        verdict.map(|()| capture.graph)
    }

    /// Prepares a stream for its destruction.
    pub(super) fn withdraw_from_capture(&mut self, graphs: &mut Graphs, stream: StreamId) {
        let Ok(position) = self.tail(stream).and_then(|it| self.position(it.capture)) else {
            return;
        };
        let capture = &mut self.captures[position];
        if capture.origin == stream {
            let _ = self.close_capture(graphs, stream, Err(Error::CaptureInvalidated));
        } else if let Some(tail) = self.by_handle[stream].tail.take() {
            capture.members.retain(|&member| member != stream);
            capture.orphans.extend(tail.nodes);
        }
    }

    /// Captures into a new graph, or into `existing` after the given nodes.
    pub fn begin_capture(
        &mut self,
        graphs: &mut Graphs,
        stream: StreamId,
        mode: CaptureMode,
        existing: Option<(GraphId, &[NodeId], &[EdgeData])>,
    ) -> Result {
        let is_legacy = self.get(stream).role == Role::Legacy;
        require_or(!is_legacy, Error::CaptureUnsupported)?;
        require_or(self.tail(stream).is_err(), Error::IllegalState)?;
        self.captures_begun += 1;
        let mut tail = Tail::new(self.captures_begun);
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
        self.captures.push(Capture {
            id: tail.capture,
            graph,
            owns_graph: existing.is_none(),
            origin: stream,
            device: self.get(stream).queue.target.ordinal,
            mode,
            thread: thread::number(),
            invalid: false,
            members: vec![stream],
            orphans: Vec::new(),
            released: Vec::new(),
        });
        self.by_handle[stream].tail = Some(tail);
        Ok(())
    }

    /// With `keep` false nobody takes the graph, so one that the capture made is destroyed.
    pub fn end_capture(
        &mut self,
        graphs: &mut Graphs,
        stream: StreamId,
        keep: bool,
    ) -> Result<GraphId> {
        let capture = self.capture_of(stream)?;
        if capture.origin != stream {
            self.invalidate_capture_of(stream);
            return Err(Error::CaptureUnmatched);
        }
        let allowed = capture.mode == CaptureMode::Relaxed || capture.thread == thread::number();
        let discard = capture.owns_graph && !keep;
        let graph = self.close_capture(
            graphs,
            stream,
            require_or(allowed, Error::CaptureWrongThread),
        )?;
        if discard {
            graphs.destroy(graph)?;
        }
        Ok(graph)
    }

    pub fn update_capture_tail(
        &mut self,
        graphs: &mut Graphs,
        stream: StreamId,
        nodes: &[NodeId],
        edge_data: &[EdgeData],
        flags: u32,
    ) -> Result {
        const REPLACE: u32 = 1;
        require(flags <= REPLACE)?;
        require_or(self.admit(stream)?, Error::IllegalState)?;
        let capture = self.capture_of(stream)?;
        graphs.check_members(capture.graph, nodes)?;
        let position = self.position(capture.id)?;
        let tail = self.by_handle[stream].tail.as_mut();
        let tail = tail.ok_or(Error::IllegalState)?;
        if flags == REPLACE {
            self.captures[position].released.extend(&tail.nodes);
            tail.clear();
        }
        tail.extend(nodes, edge_data);
        Ok(())
    }
}
