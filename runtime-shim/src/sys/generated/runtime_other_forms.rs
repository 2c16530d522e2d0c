// Generated from the C headers by `UPDATE_BINDINGS=1 cargo test --test rust bindings`.

#[allow(unused_imports)]
use super::{super::prelude::*, *};

other_form! { fn gsGraphGetEdgesWith4(graph: gsGraph_t, from: *mut gsGraphNode_t, to: *mut gsGraphNode_t, count: *mut usize) -> gsError_t { gsGraphGetEdges(graph, from, to, Blank::BLANK, count) } }
other_form! { fn gsGraphNodeGetDependenciesWith3(node: gsGraphNode_t, nodes: *mut gsGraphNode_t, count: *mut usize) -> gsError_t { gsGraphNodeGetDependencies(node, nodes, Blank::BLANK, count) } }
other_form! { fn gsGraphNodeGetDependentNodesWith3(node: gsGraphNode_t, nodes: *mut gsGraphNode_t, count: *mut usize) -> gsError_t { gsGraphNodeGetDependentNodes(node, nodes, Blank::BLANK, count) } }
other_form! { fn gsGraphAddDependenciesWith4(graph: gsGraph_t, from: *const gsGraphNode_t, to: *const gsGraphNode_t, count: usize) -> gsError_t { gsGraphAddDependencies(graph, from, to, Blank::BLANK, count) } }
other_form! { fn gsGraphRemoveDependenciesWith4(graph: gsGraph_t, from: *const gsGraphNode_t, to: *const gsGraphNode_t, count: usize) -> gsError_t { gsGraphRemoveDependencies(graph, from, to, Blank::BLANK, count) } }
other_form! { fn gsGraphAddNodeWith5(node: *mut gsGraphNode_t, graph: gsGraph_t, dependencies: *const gsGraphNode_t, dependencyCount: usize, params: *mut gsGraphNodeParams) -> gsError_t { gsGraphAddNode(node, graph, dependencies, Blank::BLANK, dependencyCount, params) } }
other_form! { fn gsStreamUpdateCaptureDependenciesWith4(stream: gsStream_t, dependencies: *mut gsGraphNode_t, dependencyCount: usize, flags: u32) -> gsError_t { gsStreamUpdateCaptureDependencies(stream, dependencies, Blank::BLANK, dependencyCount, flags) } }
other_form! { fn gsStreamGetCaptureInfoWith6(stream: gsStream_t, status: *mut gsStreamCaptureStatus, id: *mut u64, graph: *mut gsGraph_t, dependencies: *mut *const gsGraphNode_t, dependencyCount: *mut usize) -> gsError_t { gsStreamGetCaptureInfo(stream, status, id, graph, dependencies, Blank::BLANK, dependencyCount) } }
other_form! { fn gsStreamGetCaptureInfoWith3(stream: gsStream_t, status: *mut gsStreamCaptureStatus, id: *mut u64) -> gsError_t { gsStreamGetCaptureInfo(stream, status, id, Blank::BLANK, Blank::BLANK, Blank::BLANK, Blank::BLANK) } }
