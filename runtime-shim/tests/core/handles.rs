//! Bad handles and unsupported calls give CUDA's codes.

use crate::support::*;

/// Null, destroyed, of another kind, made up, and the address of something else.
fn bad<T, Other>(destroyed: *mut T, other: *mut Other) -> [*mut T; 5] {
    static SOMETHING: u64 = 0;
    let made_up = (destroyed as usize ^ 0x00ff_0000_ffff_0000) as *mut T;
    [
        null_mut(),
        destroyed,
        other.cast(),
        made_up,
        &raw const SOMETHING as *mut T,
    ]
}

#[test]
fn graphs_nodes_and_execs_are_checked() {
    start();
    let (gone, gone_nodes) = NOTE.chain(null(), 1);
    let gone_exec = instantiate(gone);
    ok!(gsGraphExecDestroy(gone_exec));
    ok!(gsGraphDestroy(gone));
    // These take the places of the destroyed ones.
    let (graph, nodes) = NOTE.chain(null(), 1);
    let exec = instantiate(graph);

    for bad in bad(gone, exec) {
        assert_eq!(
            status!(gsGraphAddEmptyNode(&mut null_mut(), bad, null(), 0)),
            1
        );
        assert_eq!(status!(gsGraphInstantiate(&mut null_mut(), bad, 0)), 1);
        assert_eq!(
            status!(gsGraphExecUpdate(exec, bad, &mut Default::default())),
            1
        );
        assert_eq!(status!(gsGraphDestroy(bad)), 1);
    }
    for bad in bad(gone_nodes[0], graph) {
        assert_eq!(
            status!(gsGraphKernelNodeGetParams(bad, &mut Default::default())),
            1
        );
        assert_eq!(
            status!(gsGraphAddDependencies(graph, &nodes[0], &bad, null(), 1)),
            1
        );
        assert_eq!(status!(gsGraphNodeSetEnabled(exec, bad, 0)), 1);
        assert_eq!(status!(gsGraphDestroyNode(bad)), 1);
    }
    for bad in bad(gone_exec, nodes[0]) {
        assert_eq!(status!(gsGraphLaunch(bad, null_mut())), 1);
        assert_eq!(status!(gsGraphExecDestroy(bad)), 1);
    }
    launch(exec);
}

#[test]
fn streams_and_events_are_checked() {
    start();
    let (gone_stream, gone_event) = (made!(gsStreamCreate()), made!(gsEventCreate()));
    ok!(gsStreamDestroy(gone_stream));
    ok!(gsEventDestroy(gone_event));
    let (stream, event) = (made!(gsStreamCreate()), made!(gsEventCreate()));
    for &bad in &bad(gone_stream, event)[1..] {
        assert_eq!(NOTE.launch(bad, null(), 0), 400);
        assert_eq!(status!(gsStreamSynchronize(bad)), 400);
        assert_eq!(status!(gsStreamDestroy(bad)), 400);
    }
    for bad in bad(gone_event, stream) {
        assert_eq!(status!(gsEventRecord(bad, stream)), 400);
        assert_eq!(status!(gsStreamWaitEvent(stream, bad, 0)), 400);
        assert_eq!(status!(gsEventDestroy(bad)), 400);
    }
}

#[test]
fn what_sycl_lacks_is_not_supported_and_adds_nothing() {
    start();
    let (graph, nodes) = NOTE.chain(null(), 1);
    let (exec, node, mut added) = (instantiate(graph), nodes[0], null_mut());
    macro_rules! refused {
        ($($add:ident $get:ident $set:ident $exec_set:ident;)*) => {$(
            assert_eq!(status!($add(&mut added, graph, null(), 0, &Default::default())), 801);
            assert_eq!(status!($get(node, &mut Default::default())), 801);
            assert_eq!(status!($set(node, &Default::default())), 801);
            assert_eq!(status!($exec_set(exec, node, &Default::default())), 801);
        )*};
    }
    refused! {
        gsGraphAddExternalSemaphoresSignalNode gsGraphExternalSemaphoresSignalNodeGetParams
        gsGraphExternalSemaphoresSignalNodeSetParams
        gsGraphExecExternalSemaphoresSignalNodeSetParams;
        gsGraphAddExternalSemaphoresWaitNode gsGraphExternalSemaphoresWaitNodeGetParams
        gsGraphExternalSemaphoresWaitNodeSetParams gsGraphExecExternalSemaphoresWaitNodeSetParams;
        gsDrvGraphAddExternalSemaphoresSignalNode gsDrvGraphExternalSemaphoresSignalNodeGetParams
        gsDrvGraphExternalSemaphoresSignalNodeSetParams
        gsDrvGraphExecExternalSemaphoresSignalNodeSetParams;
        gsDrvGraphAddExternalSemaphoresWaitNode gsDrvGraphExternalSemaphoresWaitNodeGetParams
        gsDrvGraphExternalSemaphoresWaitNodeSetParams
        gsDrvGraphExecExternalSemaphoresWaitNodeSetParams;
    }
    let cluster = gsLaunchAttributeValue {
        clusterDim: dim3 { x: 2, y: 1, z: 1 },
    };
    let attribute = gsLaunchAttributeID::gsLaunchAttributeClusterDimension;
    assert_eq!(
        status!(gsGraphKernelNodeSetAttribute(node, attribute, &cluster)),
        801
    );

    let mut count = 0;
    ok!(gsGraphGetNodes(graph, null_mut(), &mut count));
    assert_eq!((count, added), (1, null_mut()));
}

#[test]
fn modules_find_linked_kernels_by_name() {
    start();
    let kernel = Kernel::register(c"only_one", 16, 0, false);
    for _ in 0..2 {
        Kernel::register(c"overloaded<T>", 16, 0, false);
    }
    let image = c"any image".as_ptr();
    for module in [
        made!(gsDrvModuleLoad(image)),
        made!(gsDrvModuleLoadData(image.cast())),
        made!(gsDrvModuleLoadDataEx(
            image.cast(),
            0,
            null_mut(),
            null_mut()
        )),
        made!(gsDrvModuleLoadFatBinary(image.cast())),
    ] {
        let find = |name: &std::ffi::CStr| {
            let mut function = null_mut();
            let status = status!(gsDrvModuleGetFunction(&mut function, module, name.as_ptr()));
            (status, function as usize)
        };
        assert_eq!(find(c"only_one"), (0, kernel.0));
        assert_eq!(find(c"_Z8only_onePvj"), (0, kernel.0));
        assert_eq!(find(c"overloaded"), (500, 0));
        assert_eq!(find(c"missing"), (500, 0));
        ok!(gsDrvModuleUnload(module));
        assert_eq!(find(c"only_one"), (400, 0));
    }
}
