//! The signatures that other CUDA releases gave to the same calls. The headers have the same in C.

use std::ptr::null_mut;

use super::generated::*;
use super::prelude::*;

/// Stores a result where the caller asked for it.
unsafe fn give<T>(place: *mut T, value: T) {
    if !place.is_null() {
        // SAFETY: the caller's pointer is valid if it is not null.
        unsafe { place.write(value) }
    }
}

other_form! {
    fn gsGraphGetEdgesWith4(
        graph: gsGraph_t, from: *mut gsGraphNode_t, to: *mut gsGraphNode_t, count: *mut usize
    ) -> gsError_t {
        gsGraphGetEdges(graph, from, to, null_mut(), count)
    }
}

other_form! {
    fn gsGraphNodeGetDependenciesWith3(
        node: gsGraphNode_t, nodes: *mut gsGraphNode_t, count: *mut usize
    ) -> gsError_t {
        gsGraphNodeGetDependencies(node, nodes, null_mut(), count)
    }
}

other_form! {
    fn gsGraphNodeGetDependentNodesWith3(
        node: gsGraphNode_t, nodes: *mut gsGraphNode_t, count: *mut usize
    ) -> gsError_t {
        gsGraphNodeGetDependentNodes(node, nodes, null_mut(), count)
    }
}

other_form! {
    fn gsGraphAddDependenciesWith4(
        graph: gsGraph_t, from: *const gsGraphNode_t, to: *const gsGraphNode_t, count: usize
    ) -> gsError_t {
        gsGraphAddDependencies(graph, from, to, null_mut(), count)
    }
}

other_form! {
    fn gsGraphRemoveDependenciesWith4(
        graph: gsGraph_t, from: *const gsGraphNode_t, to: *const gsGraphNode_t, count: usize
    ) -> gsError_t {
        gsGraphRemoveDependencies(graph, from, to, null_mut(), count)
    }
}

other_form! {
    fn gsGraphAddNodeWith5(
        node: *mut gsGraphNode_t, graph: gsGraph_t, dependencies: *const gsGraphNode_t,
        dependencyCount: usize, params: *mut gsGraphNodeParams
    ) -> gsError_t {
        gsGraphAddNode(node, graph, dependencies, null_mut(), dependencyCount, params)
    }
}

other_form! {
    fn gsStreamUpdateCaptureDependenciesWith4(
        stream: gsStream_t, dependencies: *mut gsGraphNode_t, dependencyCount: usize, flags: u32
    ) -> gsError_t {
        gsStreamUpdateCaptureDependencies(stream, dependencies, null_mut(), dependencyCount, flags)
    }
}

other_form! {
    fn gsStreamGetCaptureInfoWith6(
        stream: gsStream_t, status: *mut gsStreamCaptureStatus, id: *mut u64, graph: *mut gsGraph_t,
        dependencies: *mut *const gsGraphNode_t, dependencyCount: *mut usize
    ) -> gsError_t {
        gsStreamGetCaptureInfo(stream, status, id, graph, dependencies, null_mut(), dependencyCount)
    }
}

other_form! {
    fn gsStreamGetCaptureInfoWith3(
        stream: gsStream_t, status: *mut gsStreamCaptureStatus, id: *mut u64
    ) -> gsError_t {
        gsStreamGetCaptureInfo(stream, status, id, null_mut(), null_mut(), null_mut(), null_mut())
    }
}

other_form! {
    fn gsDrvGraphGetEdgesWith4(
        graph: GSgraph, from: *mut GSgraphNode, to: *mut GSgraphNode, count: *mut usize
    ) -> GSresult {
        gsDrvGraphGetEdges(graph, from, to, null_mut(), count)
    }
}

other_form! {
    fn gsDrvGraphNodeGetDependenciesWith3(
        node: GSgraphNode, nodes: *mut GSgraphNode, count: *mut usize
    ) -> GSresult {
        gsDrvGraphNodeGetDependencies(node, nodes, null_mut(), count)
    }
}

other_form! {
    fn gsDrvGraphNodeGetDependentNodesWith3(
        node: GSgraphNode, nodes: *mut GSgraphNode, count: *mut usize
    ) -> GSresult {
        gsDrvGraphNodeGetDependentNodes(node, nodes, null_mut(), count)
    }
}

other_form! {
    fn gsDrvGraphAddDependenciesWith4(
        graph: GSgraph, from: *const GSgraphNode, to: *const GSgraphNode, count: usize
    ) -> GSresult {
        gsDrvGraphAddDependencies(graph, from, to, null_mut(), count)
    }
}

other_form! {
    fn gsDrvGraphRemoveDependenciesWith4(
        graph: GSgraph, from: *const GSgraphNode, to: *const GSgraphNode, count: usize
    ) -> GSresult {
        gsDrvGraphRemoveDependencies(graph, from, to, null_mut(), count)
    }
}

other_form! {
    fn gsDrvGraphAddNodeWith5(
        node: *mut GSgraphNode, graph: GSgraph, dependencies: *const GSgraphNode,
        dependencyCount: usize, params: *mut GSgraphNodeParams
    ) -> GSresult {
        gsDrvGraphAddNode(node, graph, dependencies, null_mut(), dependencyCount, params)
    }
}

other_form! {
    fn gsDrvStreamUpdateCaptureDependenciesWith4(
        stream: GSstream, dependencies: *mut GSgraphNode, dependencyCount: usize, flags: u32
    ) -> GSresult {
        gsDrvStreamUpdateCaptureDependencies(stream, dependencies, null_mut(), dependencyCount, flags)
    }
}

other_form! {
    fn gsDrvStreamGetCaptureInfoWith6(
        stream: GSstream, status: *mut GSstreamCaptureStatus, id: *mut u64, graph: *mut GSgraph,
        dependencies: *mut *const GSgraphNode, dependencyCount: *mut usize
    ) -> GSresult {
        gsDrvStreamGetCaptureInfo(stream, status, id, graph, dependencies, null_mut(), dependencyCount)
    }
}

other_form! {
    fn gsDrvStreamGetCaptureInfoWith3(
        stream: GSstream, status: *mut GSstreamCaptureStatus, id: *mut u64
    ) -> GSresult {
        gsDrvStreamGetCaptureInfo(stream, status, id, null_mut(), null_mut(), null_mut(), null_mut())
    }
}

other_form! {
    fn gsGraphInstantiateWith5(
        exec: *mut gsGraphExec_t, graph: gsGraph_t, errorNode: *mut gsGraphNode_t, log: *mut c_char,
        logCapacity: usize
    ) -> gsError_t {
        let mut params = gsGraphInstantiateParams::default();
        let status = gsGraphInstantiateWithParams(exec, graph, &mut params);
        give(errorNode, params.errNode_out);
        if logCapacity > 0 {
            give(log, 0);
        }
        status
    }
}

other_form! {
    fn gsDrvGraphInstantiateWith5(
        exec: *mut GSgraphExec, graph: GSgraph, errorNode: *mut GSgraphNode, log: *mut c_char,
        logCapacity: usize
    ) -> GSresult {
        let mut params = GS_GRAPH_INSTANTIATE_PARAMS::default();
        let status = gsDrvGraphInstantiateWithParams(exec, graph, &mut params);
        give(errorNode, params.hErrNode_out);
        if logCapacity > 0 {
            give(log, 0);
        }
        status
    }
}

other_form! {
    fn gsGraphExecUpdateWith4(
        exec: gsGraphExec_t, graph: gsGraph_t, errorNode: *mut gsGraphNode_t,
        result: *mut gsGraphExecUpdateResult
    ) -> gsError_t {
        let failed = gsGraphExecUpdateResult::gsGraphExecUpdateError;
        let mut info = gsGraphExecUpdateResultInfo { result: failed, ..Blank::BLANK };
        let status = gsGraphExecUpdate(exec, graph, &mut info);
        give(errorNode, info.errorNode);
        give(result, info.result);
        status
    }
}

other_form! {
    fn gsDrvGraphExecUpdateWith4(
        exec: GSgraphExec, graph: GSgraph, errorNode: *mut GSgraphNode,
        result: *mut GSgraphExecUpdateResult
    ) -> GSresult {
        let failed = GSgraphExecUpdateResult::GS_GRAPH_EXEC_UPDATE_ERROR;
        let mut info = GSgraphExecUpdateResultInfo { result: failed, ..Blank::BLANK };
        let status = gsDrvGraphExecUpdate(exec, graph, &mut info);
        give(errorNode, info.errorNode);
        give(result, info.result);
        status
    }
}

other_form! {
    fn gsDrvCtxCreateWith4(
        context: *mut GScontext, params: *mut GSctxCreateParams, flags: u32, device: GSdevice
    ) -> GSresult {
        match params.as_ref() {
            Some(params) if params.numExecAffinityParams != 0 || !params.cigParams.is_null() => {
                GSresult::GS_ERROR_NOT_SUPPORTED
            }
            _ => gsDrvCtxCreate(context, flags, device),
        }
    }
}
