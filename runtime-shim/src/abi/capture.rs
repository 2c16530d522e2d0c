//! Stream capture.

use super::pointers::{In, Out};
use crate::error::require;
use crate::graph::links::EdgeData;
use crate::handle::{GraphId, NodeId, StreamId};
use crate::stream::capture_state::{Capture, CaptureMode, THREAD_MODE};

/// `gsStreamCaptureStatus`.
fn status_of(capture: Option<&Capture>) -> u32 {
    capture.map_or(0, |capture| if capture.invalid { 2 } else { 1 })
}

calls! {
    fn gsStreamBeginCapture | gsDrvStreamBeginCapture(shim, stream: StreamId, mode: u32) {
        let mode = CaptureMode::from_code(mode)?;
        shim.edit_capture(stream, |all, graphs, own| all.begin_capture(graphs, own, mode, None))
    }

    fn gsStreamBeginCaptureToGraph | gsDrvStreamBeginCaptureToGraph(
        shim, stream: StreamId, graph: GraphId, after: In<NodeId>, data: In<EdgeData>, count: usize,
        mode: u32,
    ) {
        let existing = (graph, after.list(count)?, data.optional_list(count)?);
        let mode = CaptureMode::from_code(mode)?;
        shim.edit_capture(stream, |all, graphs, own| {
            all.begin_capture(graphs, own, mode, Some(existing))
        })
    }

    fn gsStreamEndCapture | gsDrvStreamEndCapture(shim, stream: StreamId, graph: Out<GraphId>) {
        let outcome = shim.edit_capture(stream, |all, graphs, own| {
            all.end_capture(graphs, own, !graph.is_null())
        });
        graph.offer(outcome.unwrap_or(GraphId::NULL));
        shim.log(match outcome {
            Ok(_) => "a graph is captured",
            Err(_) => "a capture has failed",
        });
        outcome.map(drop)
    }

    fn gsStreamIsCapturing | gsDrvStreamIsCapturing(shim, stream: StreamId, status: Out<u32>) {
        let (state, stream) = shim.lock_stream(stream)?;
        state.streams.check_capture_query(stream)?;
        status.set(status_of(state.streams.capture_of(stream).ok()))
    }

    fn gsStreamGetCaptureInfo | gsDrvStreamGetCaptureInfo(
        shim, stream: StreamId, status: Out<u32>, id: Out<u64>, graph: Out<GraphId>,
        nodes: Out<In<NodeId>>, data: Out<In<EdgeData>>, count: Out<usize>,
    ) {
        let (state, stream) = shim.lock_stream(stream)?;
        state.streams.check_capture_query(stream)?;
        require(data.is_null() || !nodes.is_null())?;
        let capture = state.streams.capture_of(stream).ok();
        status.set(status_of(capture))?;
        if let Some(capture) = capture.filter(|capture| !capture.invalid) {
            let tail = state.streams.tail(stream)?;
            id.offer(tail.capture);
            graph.offer(capture.graph);
            nodes.offer(In::pointing_at(&tail.nodes));
            data.offer(In::pointing_at(&tail.edge_data));
            count.offer(tail.nodes.len());
        }
        Ok(())
    }

    fn gsStreamUpdateCaptureDependencies | gsDrvStreamUpdateCaptureDependencies(
        shim, stream: StreamId, nodes: In<NodeId>, data: In<EdgeData>, count: usize, flags: u32,
    ) {
        // The lists may be the stream's own, from the call above.
        let (nodes, data) = (nodes.list(count)?.to_vec(), data.optional_list(count)?.to_vec());
        shim.edit_capture(stream, |all, graphs, own| {
            all.update_capture_tail(graphs, own, &nodes, &data, flags)
        })
    }

    fn gsThreadExchangeStreamCaptureMode | gsDrvThreadExchangeStreamCaptureMode(_, mode: Out<u32>) {
        let new = CaptureMode::from_code(mode.get()?)?;
        mode.set(THREAD_MODE.replace(new) as u32)
    }
}
