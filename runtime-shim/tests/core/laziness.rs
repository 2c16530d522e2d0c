//! Recording touches no device, and the first launch materializes a snapshot once.

use crate::support::*;

#[test]
fn nothing_reaches_the_back_end_before_the_launch() {
    let (recording, log) = (start(), Log::default());
    let (graph, nodes) = NOTE.chain(&log, 3);
    NOTE.with(&log, 7, |params| {
        ok!(gsGraphKernelNodeSetParams(nodes[1], params))
    });
    let event = made!(gsEventCreate());
    made!(gsGraphAddEventRecordNode(graph, &nodes[2], 1, event));
    let clone = made!(gsGraphClone(graph));
    let exec = instantiate(graph);
    ok!(gsGraphExecUpdate(exec, clone, &mut Default::default()));
    NOTE.exec_set(exec, nodes[2], &log, 8);
    ok!(gsGraphDebugDotPrint(graph, c"/dev/null".as_ptr(), 1));
    assert_eq!(recording.take_calls(), []);

    launch(exec);
    assert_eq!(recording.take_calls()[0], Call::Start);
    assert_eq!(log.take_when_done(), [0, 7, 8]);
}

#[test]
fn a_hundred_launches_materialize_once_and_add_no_node_again() {
    let (recording, log) = (start(), Log::default());
    let exec = instantiate(NOTE.chain(&log, 3).0);
    (0..100).for_each(|_| launch(exec));
    let calls = recording.take_calls();
    let build = Call::BuildGraph {
        device: 0,
        commands: 3,
    };
    assert_eq!(builds(&calls), [build]);
    assert_eq!(
        count(
            &calls,
            Call::Kernel {
                arguments_by_value: true
            }
        ),
        3
    );
    assert_eq!(count(&calls, Call::LaunchGraph), 100);
    assert_eq!(count(&calls, Call::Submit) + count(&calls, Call::Wait), 0);
    assert_eq!(log.take_when_done(), [0, 1, 2].repeat(100));
}

#[test]
fn an_upload_materializes_and_runs_nothing() {
    let (recording, log) = (start(), Log::default());
    let exec = instantiate(NOTE.chain(&log, 3).0);
    ok!(gsGraphUpload(exec, null_mut()));
    assert_eq!(builds(&recording.take_calls()).len(), 1);
    assert_eq!(log.take_when_done(), []);
    launch(exec);
    assert_eq!(recording.take_calls(), [Call::LaunchGraph]);
}

#[test]
fn the_callers_parameters_are_copied() {
    let (_, log) = (start(), Log::default());
    let graph = made!(gsGraphCreate(0));
    NOTE.with(&log, 5, |params| {
        made!(gsGraphAddKernelNode(graph, null(), 0, params));
        unsafe { *params.kernelParams.add(1).read().cast() = 6u32 };
        *params = Default::default();
    });
    launch(instantiate(graph));
    assert_eq!(log.take_when_done(), [5]);
}

#[test]
fn node_and_exec_handles_are_valid_at_once() {
    let (_, log) = (start(), Log::default());
    let (graph, nodes) = NOTE.chain(&log, 2);
    let mut params = gsKernelNodeParams::default();
    ok!(gsGraphKernelNodeGetParams(nodes[1], &mut params));
    assert_eq!(
        unsafe { *params.kernelParams.add(1).read().cast::<u32>() },
        1
    );
    let (exec, mut enabled) = (instantiate(graph), 0);
    ok!(gsGraphNodeGetEnabled(exec, nodes[0], &mut enabled));
    assert_eq!(enabled, 1);
}

#[test]
fn later_edits_of_a_graph_do_not_reach_its_exec() {
    let (_, log) = (start(), Log::default());
    let (graph, nodes) = NOTE.chain(&log, 3);
    let exec = instantiate(graph);
    NOTE.with(&log, 9, |params| {
        ok!(gsGraphKernelNodeSetParams(nodes[0], params))
    });
    NOTE.add(graph, &nodes, &log, 3);
    ok!(gsGraphDestroyNode(nodes[1]));
    ok!(gsGraphDestroy(graph));
    launch(exec);
    assert_eq!(log.take_when_done(), [0, 1, 2]);
}

#[test]
fn the_same_plan_is_submitted_where_there_are_no_native_graphs() {
    let eager = machine(Settings {
        replay: Replay::Eager,
        ..Settings::default()
    });
    let without_graphs = Machine {
        has_graphs: false,
        ..Machine::default()
    };
    for machine in [eager, without_graphs] {
        let (recording, log) = (Recording::start(machine), Log::default());
        launch(instantiate(NOTE.chain(&log, 3).0));
        let calls = recording.take_calls();
        assert_eq!((builds(&calls).len(), count(&calls, Call::Submit)), (0, 3));
        assert_eq!(log.take_when_done(), [0, 1, 2]);
    }
}

#[test]
fn without_a_device_graphs_are_built_and_the_launch_fails() {
    Recording::start(Machine {
        devices: 0,
        ..Machine::default()
    });
    let exec = instantiate(NOTE.chain(null(), 2).0);
    assert_eq!(status!(gsGraphLaunch(exec, null_mut())), 100);
    assert_eq!(status!(gsMalloc(&mut null_mut(), 4)), 100);
    assert_eq!(status!(gsStreamCreate(&mut null_mut())), 100);
    assert_eq!(status!(gsDeviceSynchronize()), 100);
    assert_eq!(NOTE.launch(null_mut(), null(), 0), 100);
}

#[test]
fn settings_name_the_variable_that_is_wrong() {
    let read = |name: &'static str, value: &'static str| {
        Settings::read(|asked| (asked == name).then(|| value.into()))
    };
    assert_eq!(
        read("GRAPHSHIFT_REPLAY", "eager").unwrap().replay,
        Replay::Eager
    );
    assert_eq!(read("GRAPHSHIFT_REPLAY", "").unwrap().replay, Replay::Auto);
    assert_eq!(
        read("GRAPHSHIFT_REPLAY", "fast").unwrap_err(),
        "GRAPHSHIFT_REPLAY is \"fast\", but must be auto, native or eager"
    );
    assert!(
        read("GRAPHSHIFT_MAX_ARG_BYTES", "-1")
            .unwrap_err()
            .contains("a whole number")
    );
}

#[test]
fn a_cpu_submits_large_and_wide_graphs_unless_told_otherwise() {
    for replay in [Replay::Auto, Replay::Native] {
        let settings = Settings {
            replay,
            ..Settings::default()
        };
        let recording = Recording::start(Machine {
            is_cpu: true,
            ..machine(settings)
        });
        for (length, branches, pays) in
            [(256, 0, true), (257, 0, false), (1, 8, true), (1, 9, false)]
        {
            let (graph, nodes) = NOTE.chain(null(), length);
            (0..branches).for_each(|_| _ = NOTE.add(graph, &nodes, null(), 0));
            launch(instantiate(graph));
            let is_native = !builds(&recording.take_calls()).is_empty();
            assert_eq!(
                is_native,
                pays || replay == Replay::Native,
                "{length} and {branches}"
            );
        }
    }
}
