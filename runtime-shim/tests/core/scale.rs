//! Many threads, many nodes and many rounds, and what they cost in memory.

use crate::counting::{allocations_by, bytes_kept_by};
use crate::support::*;

#[test]
fn eight_threads_build_and_launch_at_once() {
    let (recording, shared_log) = (start(), Log::default());
    let shared = instantiate(NOTE.chain(&shared_log, 3).0) as usize;
    let work = |thread: u32| {
        recording.enter();
        let (stream, log) = (made!(gsStreamCreateWithFlags(thread % 2)), Log::default());
        for round in 0..20 {
            let (graph, nodes) = NOTE.chain(&log, 4);
            let exec = instantiate(graph);
            ok!(gsGraphLaunch(exec, stream));
            NOTE.exec_set(exec, nodes[3], &log, 100 * thread + round);
            ok!(gsGraphLaunch(exec, stream));
            ok!(gsGraphLaunch(shared as gsGraphExec_t, stream));
            ok!(gsGraphExecDestroy(exec));
            ok!(gsGraphDestroy(graph));
            ok!(gsStreamSynchronize(stream));
            assert_eq!(log.take(), [0, 1, 2, 3, 0, 1, 2, 100 * thread + round]);
        }
    };
    std::thread::scope(|scope| (0..8).for_each(|thread| _ = scope.spawn(move || work(thread))));
    assert_eq!(shared_log.take_when_done(), [0, 1, 2].repeat(8 * 20));
}

#[test]
fn a_hundred_thousand_rounds_leave_memory_flat() {
    let recording = start();
    recording.stop_listing_calls();
    // No round waits, so each destroys a graph that is still in flight.
    let rounds = |count| {
        for _ in 0..count {
            let (stream, (graph, _)) = (made!(gsStreamCreate()), NOTE.chain(null(), 2));
            let exec = instantiate(graph);
            ok!(gsGraphLaunch(exec, stream));
            ok!(gsGraphExecDestroy(exec));
            ok!(gsGraphDestroy(graph));
            ok!(gsStreamDestroy(stream));
        }
    };
    rounds(100);
    let objects = recording.live_objects();
    assert_eq!(bytes_kept_by(|| rounds(100_000)), 0);
    assert_eq!(recording.live_objects(), objects);
}

/// Allocations stand in for time, which a test cannot measure.
#[test]
fn a_chain_of_a_hundred_thousand_nodes_takes_linear_work_and_little_stack() {
    let life_of_a_chain = |length: u32| {
        let (recording, log) = (start(), Log::default());
        recording.stop_listing_calls();
        allocations_by(|| {
            let (graph, nodes) = NOTE.chain(&log, length);
            let (clone, exec) = (made!(gsGraphClone(graph)), instantiate(graph));
            ok!(gsGraphExecUpdate(exec, clone, &mut Default::default()));
            launch(exec);
            assert!(log.take_when_done().into_iter().eq(0..length));
            nodes.iter().for_each(|&node| ok!(gsGraphDestroyNode(node)));
            ok!(gsGraphDestroy(clone));
            ok!(gsGraphExecDestroy(exec));
        })
    };
    let thread = std::thread::Builder::new().stack_size(128 << 10);
    let work = thread.spawn(move || [10_000, 100_000].map(life_of_a_chain));
    let [short, long] = work.unwrap().join().unwrap();
    assert!(long <= 11 * short, "{short} and {long} allocations");
}

#[test]
fn a_replay_allocates_nothing_in_the_core() {
    extern "C" fn nothing(_: *mut c_void) {}
    for replay in [Replay::Auto, Replay::Eager] {
        Recording::start(machine(Settings {
            replay,
            ..Settings::default()
        }))
        .stop_listing_calls();
        let (graph, nodes) = NOTE.chain(null(), 100);
        let (stream, event, memory) = (
            made!(gsStreamCreate()),
            made!(gsEventCreate()),
            made!(gsMalloc(8)),
        );
        let (host, kind) = (
            gsHostNodeParams {
                fn_: Some(nothing),
                userData: null_mut(),
            },
            gsMemcpyKind::gsMemcpyDefault,
        );
        made!(gsGraphAddHostNode(graph, &nodes[50], 1, &host));
        made!(gsGraphAddEventRecordNode(graph, &nodes[60], 1, event));
        made!(gsGraphAddMemcpyNode1D(
            graph,
            &nodes[70],
            1,
            memory,
            memory.wrapping_byte_add(4),
            4,
            kind
        ));
        let exec = instantiate(graph);
        let replay = || {
            ok!(gsGraphLaunch(exec, stream));
            ok!(gsStreamSynchronize(stream));
        };
        replay();
        assert_eq!(allocations_by(|| (0..10).for_each(|_| replay())), 0);
    }
}

#[test]
fn a_kernel_node_holds_at_most_300_bytes_in_graph_exec_and_plan_together() {
    const NODES: u32 = 4096;
    const ARGUMENTS_TWICE: isize = 2 * 16;
    // A native graph's own memory is SYCL's.
    Recording::start(Machine {
        has_graphs: false,
        ..Machine::default()
    })
    .stop_listing_calls();
    launch(instantiate(NOTE.chain(null(), 1).0));
    let bytes = bytes_kept_by(|| {
        let (graph, nodes) = NOTE.chain(null(), NODES);
        let exec = instantiate(graph);
        NOTE.exec_set(exec, nodes[0], null(), 1);
        ok!(gsGraphUpload(exec, null_mut()));
    });
    let per_node = bytes / NODES as isize - ARGUMENTS_TWICE;
    println!("{per_node} bytes a node");
    assert!(per_node <= 300, "{per_node} bytes a node");
}
