//! An update redoes only what changed, and leaves launches in flight alone.

use crate::support::*;

fn with_value(length: u32, position: u32, value: u32) -> Vec<u32> {
    (0..length)
        .map(|it| if it == position { value } else { it })
        .collect()
}

#[test]
fn new_arguments_rebuild_one_window_once_and_then_are_one_copy() {
    let (recording, log) = (start(), Log::default());
    let (graph, nodes) = NOTE.chain(&log, 1000);
    let exec = instantiate(graph);
    launch(exec);
    let windows = builds(&recording.take_calls()).len();
    assert!(windows > 4);

    let mut expected = with_value(1000, 0, 0);
    for value in 2000..2050 {
        NOTE.exec_set(exec, nodes[500], &log, value);
        launch(exec);
        let calls = recording.take_calls();
        assert_eq!(builds(&calls).len(), usize::from(value == 2000));
        assert_eq!(count(&calls, Call::Submit), 1);
        assert_eq!(count(&calls, Call::LaunchGraph), windows);
        assert_eq!(count(&calls, Call::Wait), 0);
        expected.extend(with_value(1000, 500, value));
    }
    assert!(log.take_when_done() == expected);
}

#[test]
fn an_update_that_changes_nothing_costs_nothing() {
    let recording = start();
    let (graph, nodes) = NOTE.chain(null(), 5);
    let exec = instantiate(graph);
    launch(exec);
    recording.take_calls();
    NOTE.exec_set(exec, nodes[2], null(), 2);
    ok!(gsGraphExecUpdate(
        exec,
        NOTE.chain(null(), 5).0,
        &mut Default::default()
    ));
    launch(exec);
    assert_eq!(recording.take_calls(), [Call::LaunchGraph]);
}

#[test]
fn changing_another_node_each_time_soon_stops_rebuilding() {
    let (recording, log) = (start(), Log::default());
    let (graph, nodes) = NOTE.chain(&log, 20);
    let exec = instantiate(graph);
    for node in nodes {
        launch(exec);
        NOTE.exec_set(exec, node, &log, 77);
    }
    assert_eq!(builds(&recording.take_calls()).len(), 4);
    log.take_when_done();
    launch(exec);
    assert_eq!(log.take_when_done(), [77; 20]);
}

#[test]
fn a_node_that_keeps_changing_shape_leaves_the_graph_and_returns_when_calm() {
    let (recording, log) = (start(), Log::default());
    let (graph, nodes) = NOTE.chain(&log, 5);
    let exec = instantiate(graph);
    for blocks in 1..10 {
        NOTE.with(&log, 2, |params| {
            params.gridDim.x = blocks;
            ok!(gsGraphExecKernelNodeSetParams(exec, nodes[2], params));
        });
        recording.take_calls();
        launch(exec);
        assert_eq!(builds(&recording.take_calls()).is_empty(), blocks > 3);
        let expected = [vec![0, 1], vec![2; blocks as usize], vec![3, 4]].concat();
        assert_eq!(log.take_when_done(), expected);
    }
    (0..300).for_each(|_| launch(exec));
    log.take_when_done();
    recording.take_calls();
    launch(exec);
    assert_eq!(recording.take_calls(), [Call::LaunchGraph]);
    assert_eq!(log.take_when_done().len(), 4 + 9);
}

#[test]
fn parallel_branches_stay_in_one_native_graph() {
    let recording = start();
    let (graph, root) = NOTE.chain(null(), 1);
    let branch = |_| (0..60).fold(root[0], |last, _| NOTE.add(graph, &[last], null(), 0));
    let ends: Vec<_> = (0..3).map(branch).collect();
    NOTE.add(graph, &ends, null(), 0);
    launch(instantiate(graph));
    let build = Call::BuildGraph {
        device: 0,
        commands: 182,
    };
    assert_eq!(builds(&recording.take_calls()), [build]);
}

#[test]
fn a_user_object_outlives_the_launch_of_a_destroyed_exec() {
    extern "C" fn destroy(log: *mut c_void) {
        unsafe { &*log.cast::<Log>() }.push(99);
    }
    let (_, log) = (start(), Log::default());
    let (graph, _) = NOTE.chain(&log, 2);
    let object = made!(gsUserObjectCreate(
        &raw const log as *mut _,
        Some(destroy),
        1,
        1
    ));
    ok!(gsGraphRetainUserObject(graph, object, 1, 1));
    let exec = instantiate(graph);
    ok!(gsGraphDestroy(graph));
    launch(exec);
    ok!(gsGraphExecDestroy(exec));
    assert_eq!(log.take_when_done(), [0, 1, 99]);
}
