// Generated from the C headers by `UPDATE_BINDINGS=1 cargo test --test rust bindings`.

#[allow(unused_imports)]
use super::{super::prelude::*, *};

other_form! { fn gsDrvGraphGetEdgesWith4(graph: GSgraph, from: *mut GSgraphNode, to: *mut GSgraphNode, count: *mut usize) -> GSresult { gsDrvGraphGetEdges(graph, from, to, Blank::BLANK, count) } }
other_form! { fn gsDrvGraphNodeGetDependenciesWith3(node: GSgraphNode, nodes: *mut GSgraphNode, count: *mut usize) -> GSresult { gsDrvGraphNodeGetDependencies(node, nodes, Blank::BLANK, count) } }
other_form! { fn gsDrvGraphNodeGetDependentNodesWith3(node: GSgraphNode, nodes: *mut GSgraphNode, count: *mut usize) -> GSresult { gsDrvGraphNodeGetDependentNodes(node, nodes, Blank::BLANK, count) } }
other_form! { fn gsDrvGraphAddDependenciesWith4(graph: GSgraph, from: *const GSgraphNode, to: *const GSgraphNode, count: usize) -> GSresult { gsDrvGraphAddDependencies(graph, from, to, Blank::BLANK, count) } }
other_form! { fn gsDrvGraphRemoveDependenciesWith4(graph: GSgraph, from: *const GSgraphNode, to: *const GSgraphNode, count: usize) -> GSresult { gsDrvGraphRemoveDependencies(graph, from, to, Blank::BLANK, count) } }
other_form! { fn gsDrvGraphAddNodeWith5(node: *mut GSgraphNode, graph: GSgraph, dependencies: *const GSgraphNode, dependencyCount: usize, params: *mut GSgraphNodeParams) -> GSresult { gsDrvGraphAddNode(node, graph, dependencies, Blank::BLANK, dependencyCount, params) } }
other_form! { fn gsDrvStreamUpdateCaptureDependenciesWith4(stream: GSstream, dependencies: *mut GSgraphNode, dependencyCount: usize, flags: u32) -> GSresult { gsDrvStreamUpdateCaptureDependencies(stream, dependencies, Blank::BLANK, dependencyCount, flags) } }
other_form! { fn gsDrvStreamGetCaptureInfoWith6(stream: GSstream, status: *mut GSstreamCaptureStatus, id: *mut u64, graph: *mut GSgraph, dependencies: *mut *const GSgraphNode, dependencyCount: *mut usize) -> GSresult { gsDrvStreamGetCaptureInfo(stream, status, id, graph, dependencies, Blank::BLANK, dependencyCount) } }
other_form! { fn gsDrvStreamGetCaptureInfoWith3(stream: GSstream, status: *mut GSstreamCaptureStatus, id: *mut u64) -> GSresult { gsDrvStreamGetCaptureInfo(stream, status, id, Blank::BLANK, Blank::BLANK, Blank::BLANK, Blank::BLANK) } }
