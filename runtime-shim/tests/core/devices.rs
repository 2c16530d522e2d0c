//! Several devices, and streams that share a queue.

use crate::support::*;

fn two_devices() -> &'static Recording {
    Recording::start(Machine {
        devices: 2,
        ..Machine::default()
    })
}

#[test]
fn an_exec_is_materialized_once_for_each_device_and_an_update_reaches_both() {
    let (recording, log) = (two_devices(), Log::default());
    let (graph, nodes) = NOTE.chain(&log, 2);
    let exec = instantiate(graph);
    let launch_on_both = || {
        for device in [0, 1] {
            ok!(gsSetDevice(device));
            launch(exec);
        }
    };
    (0..3).for_each(|_| launch_on_both());
    let expected = [0, 1].map(|device| Call::BuildGraph {
        device,
        commands: 2,
    });
    assert_eq!(builds(&recording.take_calls()), expected);
    NOTE.exec_set(exec, nodes[1], &log, 5);
    launch_on_both();
    // Launches of one graph run in order, so waiting for the last device is enough.
    assert_eq!(
        log.take_when_done(),
        [[0, 1].repeat(3 * 2), [0, 5].repeat(2)].concat()
    );
}

#[test]
fn peer_access_is_switched_once_each_way() {
    two_devices();
    assert_eq!(made!(gsDeviceCanAccessPeer(0, 1)), 1);
    assert_eq!(made!(gsDrvDeviceCanAccessPeer(1, 1)), 0);
    assert_eq!(status!(gsDeviceDisablePeerAccess(1)), 705);
    ok!(gsDeviceEnablePeerAccess(1, 0));
    let peer = made!(gsDrvDevicePrimaryCtxRetain(1));
    assert_eq!(status!(gsDrvCtxEnablePeerAccess(peer, 0)), 704);
    ok!(gsDrvCtxDisablePeerAccess(peer));
    assert_eq!(status!(gsDeviceEnablePeerAccess(0, 0)), 101);
}

#[test]
fn streams_share_one_queue_and_a_capture_keeps_its_topology() {
    let recording = Recording::start(machine(Settings {
        single_queue: true,
        ..Settings::default()
    }));
    let [origin, side] = [0, 1].map(|flags| made!(gsStreamCreateWithFlags(flags)));
    let (event, log, mut graph) = (made!(gsEventCreate()), Log::default(), null_mut());
    let link = |from, to| {
        ok!(gsEventRecord(event, from));
        ok!(gsStreamWaitEvent(to, event, 0));
    };
    ok!(gsStreamBeginCapture(
        origin,
        gsStreamCaptureMode::gsStreamCaptureModeGlobal
    ));
    link(origin, side);
    assert_eq!(NOTE.launch(origin, &log, 1) + NOTE.launch(side, &log, 1), 0);
    link(side, origin);
    assert_eq!(NOTE.launch(origin, &log, 2), 0);
    ok!(gsStreamEndCapture(origin, &mut graph));
    let mut roots = 0;
    ok!(gsGraphGetRootNodes(graph, null_mut(), &mut roots));
    assert_eq!(roots, 2);

    ok!(gsGraphLaunch(instantiate(graph), side));
    ok!(gsStreamDestroy(side));
    assert_eq!(log.take_when_done(), [1, 1, 2]);
    assert_eq!(count(&recording.take_calls(), Call::CreateQueue), 1);
}

#[test]
fn the_legacy_stream_orders_blocking_streams_only() {
    let (_, log) = (start(), Log::default());
    let [first, second, apart] = [0, 0, 1].map(|flags| made!(gsStreamCreateWithFlags(flags)));
    for (stream, value) in [(apart, 9), (first, 1), (null_mut(), 2), (second, 3)] {
        assert_eq!(NOTE.launch(stream, &log, value), 0);
    }
    ok!(gsStreamSynchronize(second));
    assert_eq!(log.take(), [1, 2, 3]);
    assert_eq!(log.take_when_done(), [9]);
}

#[test]
fn threads_that_end_hand_on_their_default_streams() {
    let recording = start();
    for _ in 0..50 {
        let launch = move || {
            recording.enter();
            assert_eq!(NOTE.launch(2 as gsStream_t, null(), 0), 0);
        };
        std::thread::spawn(launch).join().unwrap();
    }
    // Other tests' threads come and go too, so the numbers are not always the same one.
    assert!(count(&recording.take_calls(), Call::CreateQueue) < 25);
}

#[test]
fn graph_memory_is_reused_within_a_stream_but_not_by_one_that_may_overlap() {
    start();
    let [first, second] = [1, 1].map(|flags| made!(gsStreamCreateWithFlags(flags)));
    let used_after_a_launch_on = |stream| {
        let (mut graph, mut used) = (null_mut(), 0u64);
        ok!(gsStreamBeginCapture(
            stream,
            gsStreamCaptureMode::gsStreamCaptureModeGlobal
        ));
        let memory = made!(gsMallocAsync(1000, stream));
        ok!(gsFreeAsync(memory, stream));
        ok!(gsStreamEndCapture(stream, &mut graph));
        ok!(gsGraphLaunch(instantiate(graph), stream));
        let attribute = gsGraphMemAttributeType::gsGraphMemAttrUsedMemCurrent;
        ok!(gsDeviceGetGraphMemAttribute(
            0,
            attribute,
            (&raw mut used).cast()
        ));
        used
    };
    assert_eq!(
        [first, first, second].map(used_after_a_launch_on),
        [1000, 1000, 2000]
    );
    ok!(gsDeviceSynchronize());
    ok!(gsDeviceGraphMemTrim(0));
    assert_eq!(used_after_a_launch_on(second), 1000);
}
