//! Each kind of node is added, set, read back, and set in an executable graph.

use super::copies::{driver_rows, rows};
use super::*;

/// Adds a node with `$first` and sets it to `$second`. Launches its graph like that, and again
/// with the node set to `$third` in the executable one. Gives the node.
macro_rules! add_and_set {
    ($add:ident $first:tt, $set:ident $second:tt, $exec_set:ident $third:tt) => {
        add_and_set!(@ [] [$add] $first [$set] $second [$exec_set] $third)
    };
    ($api:ident: $($add:ident)|+ ($($first:expr),*), $($set:ident)|+ ($($second:expr),*),
        $($exec_set:ident)|+ ($($third:expr),*)) => {
        add_and_set!(@ [$api:] [$($add)|+] ($($first),*) [$($set)|+] ($($second),*)
            [$($exec_set)|+] ($($third),*))
    };
    (@ [$($api:tt)*] [$($add:tt)*] ($($first:expr),*) [$($set:tt)*] ($($second:expr),*)
        [$($exec_set:tt)*] ($($third:expr),*)) => {{
        let (graph, mut node) = (made!(gsGraphCreate(0)), 0usize);
        call!($($api)* $($add)* (&raw mut node, graph, 0, 0, $($first),*));
        call!($($api)* $($set)* (node, $($second),*));
        let exec = instantiate(graph);
        launch(exec);
        call!($($api)* $($exec_set)* (exec, node, $($third),*));
        launch(exec);
        node
    }};
}

#[test]
fn kernel_host_and_child_nodes_run_what_they_were_set_to() {
    for api in APIS {
        let (_, log) = (start(), Log::default());
        let values = [1u32, 2, 3];
        let place = &raw const log;
        let lists = [0, 1, 2].map(|it| [&raw const place as usize, &raw const values[it] as usize]);
        // The runtime's record is the start of the driver's.
        let [a, b, c] = lists.each_ref().map(|list| {
            let mut params: GS_KERNEL_NODE_PARAMS =
                NOTE.with(null(), 0, |it| unsafe { convert(*it) });
            params.kernelParams = list.as_ptr() as _;
            params
        });
        let node = add_and_set!(api: gsGraphAddKernelNode | gsDrvGraphAddKernelNode(&a),
            gsGraphKernelNodeSetParams | gsDrvGraphKernelNodeSetParams(&b),
            gsGraphExecKernelNodeSetParams | gsDrvGraphExecKernelNodeSetParams(&c));
        assert_eq!(log.take_when_done(), [2, 3]);
        let read = get!([GS_KERNEL_NODE_PARAMS] api: gsGraphKernelNodeGetParams
            | gsDrvGraphKernelNodeGetParams(node, ;));
        assert_eq!(unsafe { *(*read.kernelParams.add(1)).cast::<u32>() }, 2);
        let (child, other) = NOTE.chain(&log, 1);
        call!(api: gsGraphKernelNodeSetAttribute
            | gsDrvGraphKernelNodeSetAttribute(node, 8, &[-3i32; 16]));
        call!(api: gsGraphKernelNodeCopyAttributes
            | gsDrvGraphKernelNodeCopyAttributes(other[0], node));
        let priority = get!([[i32; 16]] api: gsGraphKernelNodeGetAttribute
            | gsDrvGraphKernelNodeGetAttribute(other[0], 8, ;));
        assert_eq!(priority[0], -3);

        let logs: [Log; 3] = Default::default();
        let [a, b, c] = logs
            .each_ref()
            .map(|log| [note_seven as *const () as usize, &raw const *log as usize]);
        let node = add_and_set!(api: gsGraphAddHostNode | gsDrvGraphAddHostNode(&a),
            gsGraphHostNodeSetParams | gsDrvGraphHostNodeSetParams(&b),
            gsGraphExecHostNodeSetParams | gsDrvGraphExecHostNodeSetParams(&c));
        assert_eq!(
            logs.each_ref().map(|log| log.take_when_done().len()),
            [0, 1, 1]
        );
        assert_eq!(
            get!([[usize; 2]] api: gsGraphHostNodeGetParams | gsDrvGraphHostNodeGetParams(node, ;)),
            b
        );

        let graph = made!(gsGraphCreate(0));
        let node = get!([usize] api: gsGraphAddChildGraphNode
            | gsDrvGraphAddChildGraphNode(; graph, 0, 0, child));
        let exec = instantiate(graph);
        let inner = get!([usize] api: gsGraphChildGraphNodeGetGraph
            | gsDrvGraphChildGraphNodeGetGraph(node, ;));
        assert_eq!(get!([usize] gsGraphGetNodes(inner, 0, ;)), 1);
        call!(api: gsGraphExecChildGraphNodeSetParams
            | gsDrvGraphExecChildGraphNodeSetParams(exec, node, NOTE.chain(&logs[0], 1).0));
        launch(exec);
        assert_eq!((logs[0].take_when_done(), log.take()), (vec![0], vec![]));
    }
}

#[test]
fn copy_and_fill_nodes_write_where_they_were_set_to() {
    start();
    let (from, (symbol, variable)) = (device_bytes(&[5, 6, 7]), variable(c"in_nodes"));
    let written = |change: &dyn Fn([usize; 3])| {
        let places = [0; 3].map(|_| device_bytes(&[0]));
        change(places);
        assert_eq!(places.map(peek), [[0], [5], [5]]);
    };
    written(&|[a, b, c]| {
        add_and_set!(
            gsGraphAddMemcpyNode1D(a, from, 1, 3),
            gsGraphMemcpyNodeSetParams1D(b, from, 1, 3),
            gsGraphExecMemcpyNodeSetParams1D(c, from, 1, 3)
        );
    });
    add_and_set!(
        gsGraphAddMemcpyNodeToSymbol(symbol, from, 1, 0, 3),
        gsGraphMemcpyNodeSetParamsToSymbol(symbol, from, 1, 1, 3),
        gsGraphExecMemcpyNodeSetParamsToSymbol(symbol, from, 1, 2, 3)
    );
    assert_eq!(peek(variable), [0, 5, 5]);
    written(&|[a, b, c]| {
        add_and_set!(
            gsGraphAddMemcpyNodeFromSymbol(a, symbol, 1, 1, 3),
            gsGraphMemcpyNodeSetParamsFromSymbol(b, symbol, 1, 1, 3),
            gsGraphExecMemcpyNodeSetParamsFromSymbol(c, symbol, 1, 1, 3)
        );
    });
    // An executable graph changes only copies of one row.
    written(&|places| {
        let extent = gsExtent {
            width: 1,
            height: 1,
            depth: 1,
        };
        let [a, b, c] = places.map(|to| gsMemcpy3DParms {
            extent,
            ..rows(to, from)
        });
        let node = add_and_set!(
            gsGraphAddMemcpyNode(&a),
            gsGraphMemcpyNodeSetParams(&b),
            gsGraphExecMemcpyNodeSetParams(&c)
        );
        assert_eq!(
            get!([gsMemcpy3DParms] gsGraphMemcpyNodeGetParams(node, ;)),
            b
        );
    });
    written(&|places| {
        let [a, b, c] = places.map(|to| GS_MEMCPY3D {
            Height: 1,
            ..driver_rows(to, from)
        });
        let node = add_and_set!(
            gsDrvGraphAddMemcpyNode(&a, 0),
            gsDrvGraphMemcpyNodeSetParams(&b),
            gsDrvGraphExecMemcpyNodeSetParams(&c, 0)
        );
        assert_eq!(
            get!([GS_MEMCPY3D] gsDrvGraphMemcpyNodeGetParams(node, ;)),
            b
        );
    });
    let fill = |to: usize| gsMemsetParams {
        dst: to as _,
        pitch: 0,
        value: 5,
        elementSize: 1,
        width: 1,
        height: 1,
    };
    written(&|places| {
        let [a, b, c] = places.map(fill);
        let node = add_and_set!(
            gsGraphAddMemsetNode(&a),
            gsGraphMemsetNodeSetParams(&b),
            gsGraphExecMemsetNodeSetParams(&c)
        );
        assert_eq!(
            get!([gsMemsetParams] gsGraphMemsetNodeGetParams(node, ;)),
            b
        );
    });
    written(&|places| {
        let [a, b, c] = places.map(fill);
        let node = add_and_set!(
            gsDrvGraphAddMemsetNode(&a, 0),
            gsDrvGraphMemsetNodeSetParams(&b),
            gsDrvGraphExecMemsetNodeSetParams(&c, 0)
        );
        assert_eq!(
            get!([gsMemsetParams] gsDrvGraphMemsetNodeGetParams(node, ;)),
            b
        );
    });
    for api in APIS {
        written(&|places| {
            let [a, b, c] = places.map(|to| {
                let mut params = gsGraphNodeParams {
                    type_: gsGraphNodeType::gsGraphNodeTypeMemset,
                    ..Default::default()
                };
                params.__bindgen_anon_1.memset = fill(to);
                params
            });
            add_and_set!(api: gsGraphAddNode | gsDrvGraphAddNode(0, &a), gsGraphNodeSetParams
                | gsDrvGraphNodeSetParams(&b),
                gsGraphExecNodeSetParams | gsDrvGraphExecNodeSetParams(&c));
        });
    }
}

#[test]
fn event_nodes_take_the_events_that_they_were_set_to() {
    for api in APIS {
        let (_, log) = (start(), Log::default());
        let [a, b, c] = [0; 3].map(|_| made!(gsEventCreate()));
        let node = add_and_set!(api: gsGraphAddEventRecordNode | gsDrvGraphAddEventRecordNode(a),
            gsGraphEventRecordNodeSetEvent | gsDrvGraphEventRecordNodeSetEvent(b),
            gsGraphExecEventRecordNodeSetEvent | gsDrvGraphExecEventRecordNodeSetEvent(c));
        assert_eq!(
            get!([gsEvent_t] api: gsGraphEventRecordNodeGetEvent
                | gsDrvGraphEventRecordNodeGetEvent(node, ;)),
            b
        );
        assert_eq!(
            [a, b].map(|it| status!(gsEventElapsedTime(&mut 0.0, it, c))),
            [400, 0]
        );

        for (event, value) in [(a, 1), (b, 2), (c, 3)] {
            let stream = made!(gsStreamCreateWithFlags(1));
            NOTE.launch(stream, &log, value);
            call!(gsEventRecord(event, stream));
        }
        let node = add_and_set!(api: gsGraphAddEventWaitNode | gsDrvGraphAddEventWaitNode(a),
            gsGraphEventWaitNodeSetEvent | gsDrvGraphEventWaitNodeSetEvent(b),
            gsGraphExecEventWaitNodeSetEvent | gsDrvGraphExecEventWaitNodeSetEvent(c));
        assert_eq!(
            get!([gsEvent_t] api: gsGraphEventWaitNodeGetEvent
                | gsDrvGraphEventWaitNodeGetEvent(node, ;)),
            b
        );
        call!(gsStreamSynchronize(0));
        assert_eq!((log.take(), log.take_when_done()), (vec![2, 3], vec![1]));
    }
}

pub fn allocation() -> gsMemAllocNodeParams {
    let mut params = gsMemAllocNodeParams {
        bytesize: 128,
        ..Default::default()
    };
    params.poolProps.allocType = gsMemAllocationType::gsMemAllocationTypePinned;
    params.poolProps.location.type_ = gsMemLocationType::gsMemLocationTypeDevice;
    params
}

#[test]
fn graph_memory_is_read_back_and_counted() {
    for api in APIS {
        let (_, graph, mut params) = (start(), made!(gsGraphCreate(0)), allocation());
        let node = get!([usize] api: gsGraphAddMemAllocNode
            | gsDrvGraphAddMemAllocNode(; graph, 0, 0, &raw mut params));
        assert_eq!(
            get!([gsMemAllocNodeParams] api: gsGraphMemAllocNodeGetParams
                | gsDrvGraphMemAllocNodeGetParams(node, ;)),
            params
        );
        let free = get!([usize] api: gsGraphAddMemFreeNode
            | gsDrvGraphAddMemFreeNode(; graph, &node, 1, params.dptr));
        assert_eq!(
            get!([*mut c_void] api: gsGraphMemFreeNodeGetParams
                | gsDrvGraphMemFreeNodeGetParams(free, ;)),
            params.dptr
        );
        launch(instantiate(graph));
        let most_used = || {
            get!([u64] api: gsDeviceGetGraphMemAttribute
            | gsDrvDeviceGetGraphMemAttribute(0, 1, ;))
        };
        assert_eq!(most_used(), 128);
        call!(api: gsDeviceGraphMemTrim | gsDrvDeviceGraphMemTrim(0));
        call!(api: gsDeviceSetGraphMemAttribute | gsDrvDeviceSetGraphMemAttribute(0, 1, &0u64));
        assert_eq!(most_used(), 0);
    }
}

#[test]
fn a_conditional_handle_starts_with_its_default() {
    let (_, graph) = (start(), made!(gsGraphCreate(0)));
    let handles = [
        get!([usize] gsGraphConditionalHandleCreate(; graph, 3, 1)),
        get!([usize] gsDrvGraphConditionalHandleCreate(; graph, 0, 4, 1)),
    ];
    assert_eq!(handles.map(peek), [[3], [4]]);
}
