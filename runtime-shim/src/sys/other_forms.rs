//! The older signatures that take more than passing a null. The headers have the same in C.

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
