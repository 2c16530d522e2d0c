//! Graphs, their topology, and their user objects.

use super::node_records::callback;
use super::pointers::{In, Out};
use crate::error::{Error, Result, require, require_or};
use crate::foreign::HostFunction;
use crate::graph::links::EdgeData;
use crate::graph::user_object::UserObjectId;
use crate::graph::{Graphs, dot};
use crate::handle::{GraphId, NodeId};
use crate::settings::report;
use std::ffi::{OsStr, c_char};
use std::os::unix::ffi::OsStrExt;
use std::path::Path;

/// Answers a query for a list: its length, or else as many items as fit. `write` gets `None` for each
/// place that is left over.
fn answer<T>(
    mut items: impl Iterator<Item = T>,
    count: Out<usize>,
    wants_items: bool,
    mut write: impl FnMut(usize, Option<T>) -> Result,
) -> Result {
    if !wants_items {
        return count.set(items.count());
    }
    let capacity = count.get()?;
    require(capacity > 0 || items.next().is_none())?;
    let mut written = 0;
    for index in 0..capacity {
        let item = items.next();
        written += usize::from(item.is_some());
        write(index, item)?;
    }
    count.set(written)
}

fn answer_nodes(
    items: impl Iterator<Item = NodeId>,
    nodes: Out<NodeId>,
    count: Out<usize>,
) -> Result {
    answer(items, count, !nodes.is_null(), |index, node| {
        nodes.at(index).set(node.unwrap_or(NodeId::NULL))
    })
}

/// The arrays that receive edges; an end that is not asked for is `None`.
struct EdgeArrays {
    ends: [Option<Out<NodeId>>; 2],
    data: Out<EdgeData>,
    count: Out<usize>,
}

impl EdgeArrays {
    fn fill(&self, graphs: &Graphs, edges: impl Iterator<Item = (NodeId, NodeId)>) -> Result {
        let arrays = || self.ends.iter().flatten();
        let wanted = arrays().all(|array| !array.is_null());
        require(wanted || (arrays().all(|array| array.is_null()) && self.data.is_null()))?;
        answer(edges, self.count, wanted, |index, edge| {
            let data = edge.map_or(EdgeData::default(), |(from, to)| graphs.edge_data(from, to));
            require_or(data.is_default() || !self.data.is_null(), Error::LossyQuery)?;
            self.data.at(index).offer(data);
            let ends = edge.map_or([NodeId::NULL; 2], Into::into);
            for (array, end) in self.ends.iter().zip(ends) {
                array.inspect(|array| array.at(index).offer(end));
            }
            Ok(())
        })
    }
}

calls! {
    fn gsGraphCreate | gsDrvGraphCreate(shim, graph: Out<GraphId>, flags: u32) {
        require(flags == 0)?;
        graph.fill(|| Ok(shim.state().graphs.create()))
    }

    fn gsGraphDestroy | gsDrvGraphDestroy(shim, graph: GraphId) {
        shim.state().graphs.destroy(graph)
    }

    fn gsGraphClone | gsDrvGraphClone(shim, clone: Out<GraphId>, original: GraphId) {
        clone.fill(|| shim.state().graphs.clone_graph(original))
    }

    fn gsGraphNodeFindInClone | gsDrvGraphNodeFindInClone(
        shim, found: Out<NodeId>, original: NodeId, clone: GraphId,
    ) {
        found.set(shim.state().graphs.find_in_clone(original, clone)?)
    }

    fn gsGraphDestroyNode | gsDrvGraphDestroyNode(shim, node: NodeId) {
        shim.state().graphs.destroy_node(node)
    }

    fn gsGraphNodeGetType | gsDrvGraphNodeGetType(shim, node: NodeId, node_type: Out<u32>) {
        node_type.set(shim.state().graphs.node(node)?.op.node_type())
    }

    fn gsGraphGetNodes | gsDrvGraphGetNodes(
        shim, graph: GraphId, nodes: Out<NodeId>, count: Out<usize>,
    ) {
        answer_nodes(shim.state().graphs.members(graph)?.map(|(id, _)| id), nodes, count)
    }

    fn gsGraphGetRootNodes | gsDrvGraphGetRootNodes(
        shim, graph: GraphId, nodes: Out<NodeId>, count: Out<usize>,
    ) {
        answer_nodes(shim.state().graphs.roots(graph)?, nodes, count)
    }

    fn gsGraphGetEdges | gsDrvGraphGetEdges(
        shim, graph: GraphId, from: Out<NodeId>, to: Out<NodeId>, data: Out<EdgeData>,
        count: Out<usize>,
    ) {
        let graphs = &shim.state().graphs;
        EdgeArrays { ends: [Some(from), Some(to)], data, count }.fill(graphs, graphs.edges(graph)?)
    }

    fn gsGraphNodeGetDependencies | gsDrvGraphNodeGetDependencies(
        shim, node: NodeId, nodes: Out<NodeId>, data: Out<EdgeData>, count: Out<usize>,
    ) {
        let graphs = &shim.state().graphs;
        let edges = graphs.node(node)?.dependencies.iter().map(|&from| (from, node));
        EdgeArrays { ends: [Some(nodes), None], data, count }.fill(graphs, edges)
    }

    fn gsGraphNodeGetDependentNodes | gsDrvGraphNodeGetDependentNodes(
        shim, node: NodeId, nodes: Out<NodeId>, data: Out<EdgeData>, count: Out<usize>,
    ) {
        let graphs = &shim.state().graphs;
        let edges = graphs.node(node)?.dependents.iter().map(|&to| (node, to));
        EdgeArrays { ends: [None, Some(nodes)], data, count }.fill(graphs, edges)
    }

    fn gsGraphAddDependencies | gsDrvGraphAddDependencies(
        shim, graph: GraphId, from: In<NodeId>, to: In<NodeId>, data: In<EdgeData>, count: usize,
    ) {
        let (from, to, data) = (from.list(count)?, to.list(count)?, data.optional_list(count)?);
        shim.state().graphs.add_edges(graph, from, to, data)
    }

    fn gsGraphRemoveDependencies | gsDrvGraphRemoveDependencies(
        shim, graph: GraphId, from: In<NodeId>, to: In<NodeId>, data: In<EdgeData>, count: usize,
    ) {
        let (from, to, data) = (from.list(count)?, to.list(count)?, data.optional_list(count)?);
        shim.state().graphs.remove_edges(graph, from, to, data)
    }

    fn gsGraphDebugDotPrint | gsDrvGraphDebugDotPrint(
        shim, graph: GraphId, path: In<c_char>, flags: u32,
    ) {
        let path = Path::new(OsStr::from_bytes(path.text()?.to_bytes()));
        let drawing = dot::draw(&shim.state().graphs, graph, flags)?;
        std::fs::write(path, drawing).map_err(|problem| {
            report(format_args!("cannot write {}: {problem}", path.display()));
            Error::OperatingSystem
        })
    }

    fn gsUserObjectCreate | gsDrvUserObjectCreate(
        shim, object: Out<UserObjectId>, data: usize, destroy: Option<HostFunction>, count: u32,
        flags: u32,
    ) {
        object.fill(|| shim.state().user_objects.create(callback(destroy, data)?, count, flags))
    }

    fn gsUserObjectRetain | gsDrvUserObjectRetain(shim, object: UserObjectId, count: u32) {
        shim.state().user_objects.retain(object, count)
    }

    fn gsUserObjectRelease | gsDrvUserObjectRelease(shim, object: UserObjectId, count: u32) {
        shim.state().user_objects.release(object, count)
    }

    fn gsGraphRetainUserObject | gsDrvGraphRetainUserObject(
        shim, graph: GraphId, object: UserObjectId, count: u32, flags: u32,
    ) {
        let state = &mut *shim.state();
        let held = &mut state.graphs.get_mut(graph)?.objects;
        state.user_objects.retain_for(held, object, count, flags)
    }

    fn gsGraphReleaseUserObject | gsDrvGraphReleaseUserObject(
        shim, graph: GraphId, object: UserObjectId, count: u32,
    ) {
        let state = &mut *shim.state();
        let held = &mut state.graphs.get_mut(graph)?.objects;
        state.user_objects.release_for(held, object, count)
    }
}
