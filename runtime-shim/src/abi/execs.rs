//! Instantiating, updating and launching executable graphs.

use super::pointers::Out;
use crate::error::{Result, require};
use crate::exec::snapshot::Refusal;
use crate::exec::{ExecId, UPLOAD};
use crate::handle::{GraphId, NodeId, StreamId};
use crate::shim::Shim;

/// `gsGraphInstantiateParams`.
#[repr(C)]
struct InstantiateRecord {
    flags: u64,
    upload_stream: StreamId,
    error_node: NodeId,
    result: u32,
}

layout! { InstantiateRecord = gsGraphInstantiateParams {
    flags: flags, upload_stream: uploadStream, error_node: errNode_out, result: result_out,
} }
layout! { InstantiateRecord = GS_GRAPH_INSTANTIATE_PARAMS {
    flags: flags, upload_stream: hUploadStream, error_node: hErrNode_out, result: result_out,
} }

/// `gsGraphExecUpdateResultInfo`.
#[repr(C)]
struct UpdateReport {
    result: u32,
    error_node: NodeId,
    error_from_node: NodeId,
}

layout! { UpdateReport = gsGraphExecUpdateResultInfo {
    result: result, error_node: errorNode, error_from_node: errorFromNode,
} }
layout! { UpdateReport = GSgraphExecUpdateResultInfo {
    result: result, error_node: errorNode, error_from_node: errorFromNode,
} }

impl UpdateReport {
    fn of<T>(outcome: &Result<T, Refusal>) -> Self {
        let refusal = outcome.as_ref().err();
        Self {
            result: refusal.map_or(0, |it| it.reason),
            error_node: refusal.map_or(NodeId::NULL, |it| it.node),
            error_from_node: refusal.map_or(NodeId::NULL, |it| it.from_node),
        }
    }
}

fn upload(shim: &'static Shim, exec: ExecId, stream: StreamId) -> Result {
    shim.with_exec(exec, |exec| exec.upload(&shim.uncaptured_queue(stream)?))
}

fn instantiate(
    shim: &'static Shim,
    graph: GraphId,
    record: &InstantiateRecord,
) -> Result<ExecId, Refusal> {
    let exec = shim.instantiate(graph, record.flags & !UPLOAD)?;
    if record.flags & UPLOAD != 0 {
        upload(shim, exec, record.upload_stream).inspect_err(|_| _ = shim.destroy_exec(exec))?;
    }
    Ok(exec)
}

calls! {
    fn gsGraphInstantiate
        | gsGraphInstantiateWithFlags
        | gsDrvGraphInstantiate
        | gsDrvGraphInstantiateWithFlags(shim, exec: Out<ExecId>, graph: GraphId, flags: u64) {
        exec.fill(|| shim.instantiate(graph, flags).map_err(|refusal| refusal.error))
    }

    fn gsGraphInstantiateWithParams | gsDrvGraphInstantiateWithParams(
        shim, exec: Out<ExecId>, graph: GraphId, record: Out<InstantiateRecord>,
    ) {
        exec.fill(|| {
            let given = record.get()?;
            let outcome = instantiate(shim, graph, &given);
            let UpdateReport { result, error_node, .. } = UpdateReport::of(&outcome);
            record.offer(InstantiateRecord { result, error_node, ..given });
            outcome.map_err(|refusal| refusal.error)
        })
    }

    fn gsGraphExecGetFlags | gsDrvGraphExecGetFlags(shim, exec: ExecId, flags: Out<u64>) {
        shim.with_exec(exec, |exec| flags.set(exec.flags()))
    }

    fn gsGraphExecUpdate | gsDrvGraphExecUpdate(
        shim, exec: ExecId, graph: GraphId, report: Out<UpdateReport>,
    ) {
        require(!report.is_null())?;
        let outcome = shim.update_exec(exec, graph);
        report.offer(UpdateReport::of(&outcome));
        outcome.map_err(|refusal| refusal.error)
    }

    fn gsGraphNodeSetEnabled | gsDrvGraphNodeSetEnabled(
        shim, exec: ExecId, node: NodeId, enabled: u32,
    ) {
        shim.with_exec_node(exec, node, |exec| exec.set_enabled(node, enabled != 0))
    }

    fn gsGraphNodeGetEnabled | gsDrvGraphNodeGetEnabled(
        shim, exec: ExecId, node: NodeId, enabled: Out<u32>,
    ) {
        shim.with_exec_node(exec, node, |exec| enabled.set(exec.is_enabled(node)?.into()))
    }

    fn gsGraphUpload | gsDrvGraphUpload(shim, exec: ExecId, stream: StreamId) {
        upload(shim, exec, stream)
    }

    fn gsGraphLaunch | gsDrvGraphLaunch(shim, exec: ExecId, stream: StreamId) {
        shim.with_exec(exec, |exec| exec.launch(shim.uncaptured_queue(stream)?))
    }

    fn gsGraphExecDestroy | gsDrvGraphExecDestroy(shim, exec: ExecId) {
        shim.destroy_exec(exec)
    }
}
