//! Topology, executable graphs, capture and user objects.

use super::*;

#[test]
fn topology_is_edited_read_back_and_cloned() {
    for api in APIS {
        start();
        let graph = get!([usize] api: gsGraphCreate | gsDrvGraphCreate(; 0));
        let [a, b, c] = [0; 3].map(
            |_| get!([usize] api: gsGraphAddEmptyNode | gsDrvGraphAddEmptyNode(; graph, 0, 0)),
        );
        call!(api: gsGraphAddDependencies
            | gsDrvGraphAddDependencies(graph, &[a, a], &[b, c], 0, 2));
        call!(api: gsGraphRemoveDependencies | gsDrvGraphRemoveDependencies(graph, &a, &c, 0, 1));
        assert_eq!(
            get!([[usize; 2]] api: gsGraphGetRootNodes
                | gsDrvGraphGetRootNodes(graph, ; &mut 2usize)),
            [c, a]
        );
        call!(api: gsGraphDestroyNode | gsDrvGraphDestroyNode(c));
        assert_eq!(
            get!([usize] api: gsGraphGetEdges | gsDrvGraphGetEdges(graph, 0, 0, 0, ;)),
            1
        );
        assert_eq!(
            get!([usize] api: gsGraphNodeGetDependencies
                | gsDrvGraphNodeGetDependencies(b, ; 0, &mut 1usize)),
            a
        );
        assert_eq!(
            get!([usize] api: gsGraphNodeGetDependentNodes
                | gsDrvGraphNodeGetDependentNodes(a, ; 0, &mut 1usize)),
            b
        );
        assert_eq!(
            get!([u32] api: gsGraphNodeGetType | gsDrvGraphNodeGetType(a, ;)),
            5
        );
        let clone = get!([usize] api: gsGraphClone | gsDrvGraphClone(; graph));
        let twins = [a, b].map(
            |it| get!([usize] api: gsGraphNodeFindInClone | gsDrvGraphNodeFindInClone(; it, clone)),
        );
        assert_eq!(
            get!([[usize; 2]] api: gsGraphGetNodes | gsDrvGraphGetNodes(clone, ; &mut 2usize)),
            twins
        );

        let path = format!(
            "{}/calls-{}.dot\0",
            env!("CARGO_TARGET_TMPDIR"),
            std::process::id()
        );
        call!(api: gsGraphDebugDotPrint | gsDrvGraphDebugDotPrint(graph, path.as_ptr(), 0));
        let path = path.trim_end_matches('\0');
        assert_eq!(
            std::fs::read_to_string(path).unwrap().matches("->").count(),
            1
        );
        std::fs::remove_file(path).unwrap();
        call!(api: gsGraphDestroy | gsDrvGraphDestroy(graph));
    }
}

#[test]
fn executable_graphs_are_made_switched_and_updated() {
    for api in APIS {
        let (recording, log) = (start(), Log::default());
        let (graph, nodes) = NOTE.chain(&log, 3);
        let params = &mut gsGraphInstantiateParams::default();
        let execs = [
            get!([usize] api: gsGraphInstantiate | gsDrvGraphInstantiate(; graph, 0)),
            get!([usize] api: gsGraphInstantiateWithFlags
                | gsDrvGraphInstantiateWithFlags(; graph, 1)),
            get!([usize] api: gsGraphInstantiateWithParams
                | gsDrvGraphInstantiateWithParams(; graph, params)),
        ];
        assert_eq!(
            execs.map(|it| get!([u64] api: gsGraphExecGetFlags | gsDrvGraphExecGetFlags(it, ;))),
            [0, 1, 0]
        );
        let exec = execs[0];
        call!(api: gsGraphNodeSetEnabled | gsDrvGraphNodeSetEnabled(exec, nodes[1], 0));
        call!(api: gsGraphExecUpdate | gsDrvGraphExecUpdate(exec, graph, &mut [0usize; 3]));
        assert_eq!(
            get!([u32] api: gsGraphNodeGetEnabled | gsDrvGraphNodeGetEnabled(exec, nodes[1], ;)),
            0
        );
        call!(api: gsGraphUpload | gsDrvGraphUpload(exec, 0));
        assert_eq!(builds(&recording.take_calls()).len(), 1);
        call!(api: gsGraphLaunch | gsDrvGraphLaunch(exec, 0));
        call!(api: gsGraphExecDestroy | gsDrvGraphExecDestroy(exec));
        assert_eq!(log.take_when_done(), [0, 2]);
    }
}

#[test]
fn a_capture_makes_a_graph_or_extends_one() {
    for api in APIS {
        let (_, log) = (start(), Log::default());
        let stream = made!(gsStreamCreate());
        let status = || get!([u32] api: gsStreamIsCapturing | gsDrvStreamIsCapturing(stream, ;));
        let end = || get!([gsGraph_t] api: gsStreamEndCapture | gsDrvStreamEndCapture(stream, ;));
        call!(api: gsStreamBeginCapture | gsDrvStreamBeginCapture(stream, 2));
        NOTE.launch(stream, &log, 1);
        let tail = get!([*const usize] api: gsStreamGetCaptureInfo
            | gsDrvStreamGetCaptureInfo(stream, &mut 0, 0, 0, ; 0, 0));
        let (first, during, graph) = (unsafe { *tail }, status(), end());
        assert_eq!([during, status()], [1, 0]);
        call!(api: gsStreamBeginCaptureToGraph
            | gsDrvStreamBeginCaptureToGraph(stream, graph, 0, 0, 0, 2));
        call!(api: gsStreamUpdateCaptureDependencies
            | gsDrvStreamUpdateCaptureDependencies(stream, &first, 0, 1, 0));
        NOTE.launch(stream, &log, 2);
        launch(instantiate(end()));
        assert_eq!(log.take_when_done(), [1, 2]);
        let mut mode = 2;
        for earlier in [0, 2] {
            call!(api: gsThreadExchangeStreamCaptureMode
                | gsDrvThreadExchangeStreamCaptureMode(&raw mut mode));
            assert_eq!(mode, earlier);
        }
    }
}

#[test]
fn a_user_object_goes_with_its_last_reference() {
    for api in APIS {
        let (_, log, graph) = (start(), Log::default(), made!(gsGraphCreate(0)));
        let object = get!([usize] api: gsUserObjectCreate
            | gsDrvUserObjectCreate(; &log, note_seven as *const (), 1, 1));
        call!(api: gsUserObjectRetain | gsDrvUserObjectRetain(object, 2));
        call!(api: gsGraphRetainUserObject | gsDrvGraphRetainUserObject(graph, object, 1, 0));
        call!(api: gsUserObjectRelease | gsDrvUserObjectRelease(object, 3));
        assert_eq!(log.take(), []);
        call!(api: gsGraphReleaseUserObject | gsDrvGraphReleaseUserObject(graph, object, 1));
        call!(api: gsUserObjectRelease | gsDrvUserObjectRelease(object, 1));
        assert_eq!(log.take(), [7]);
    }
}
