//! Each optimisation of a plan takes effect, and changes no result.

use crate::support::*;
use gsGraphConditionalNodeType::*;
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::{Config, RngSeed};

fn optimizing() -> &'static Recording {
    Recording::start_optimizing(Machine::default())
}

fn sorted(mut values: Vec<u32>) -> Vec<u32> {
    values.sort();
    values
}

fn built_commands(calls: &[Call]) -> Vec<usize> {
    let commands = |call: &Call| match *call {
        Call::BuildGraph { commands, .. } => Some(commands),
        _ => None,
    };
    calls.iter().filter_map(commands).collect()
}

/// Returns the node, its condition as a kernel's first argument, and its bodies.
fn add_conditional(
    graph: gsGraph_t,
    after: &[gsGraphNode_t],
    kind: gsGraphConditionalNodeType,
    bodies: u32,
    default: u32,
) -> (gsGraphNode_t, *const Log, Vec<gsGraph_t>) {
    let handle = made!(gsGraphConditionalHandleCreate(graph, default, 1));
    let mut params = gsGraphNodeParams {
        type_: gsGraphNodeType::gsGraphNodeTypeConditional,
        ..Default::default()
    };
    let conditional = unsafe { &mut params.__bindgen_anon_1.conditional };
    (conditional.handle, conditional.type_, conditional.size) = (handle, kind, bodies);
    let node = made!(gsGraphAddNode(
        graph,
        after.as_ptr(),
        null(),
        after.len(),
        &mut params
    ));
    let graphs = unsafe { params.__bindgen_anon_1.conditional.phGraph_out };
    let graphs = unsafe { std::slice::from_raw_parts(graphs, bodies as usize) };
    (node, handle as *const Log, graphs.to_vec())
}

#[test]
fn a_chain_is_submitted_first_and_built_for_its_second_launch() {
    let (recording, log) = (optimizing(), Log::default());
    let exec = instantiate(NOTE.chain(&log, 3).0);
    for expected in [&[][..], &[3], &[]] {
        launch(exec);
        assert_eq!(built_commands(&recording.take_calls()), expected);
        assert_eq!(log.take_when_done(), [0, 1, 2]);
    }
    ok!(gsGraphUpload(
        instantiate(NOTE.chain(&log, 2).0),
        null_mut()
    ));
    assert_eq!(built_commands(&recording.take_calls()), [2]);
}

#[test]
fn a_short_chain_that_is_updated_is_submitted_and_a_longer_one_is_not() {
    let (recording, log) = (optimizing(), Log::default());
    for (length, graph_launches) in [(3, 0), (4, 1)] {
        let (graph, nodes) = NOTE.chain(&log, length);
        let exec = instantiate(graph);
        ok!(gsGraphUpload(exec, null_mut()));
        NOTE.exec_set(exec, nodes[0], &log, 9);
        launch(exec);
        let calls = recording.take_calls();
        assert_eq!(count(&calls, Call::LaunchGraph), graph_launches);
        assert_eq!(log.take_when_done()[..3], [9, 1, 2]);
    }
}

#[test]
fn a_fan_is_one_launch_whose_members_are_still_updated_and_disabled() {
    let (recording, log) = (optimizing(), Log::default());
    let (graph, root) = NOTE.chain(&log, 1);
    let fan = Vec::from_iter((1..5).map(|value| NOTE.add(graph, &root, &log, value)));
    NOTE.add(graph, &fan, &log, 5);
    let exec = instantiate(graph);
    ok!(gsGraphUpload(exec, null_mut()));
    assert_eq!(built_commands(&recording.take_calls()), [3]);
    NOTE.exec_set(exec, fan[1], &log, 9);
    launch(exec);
    assert_eq!(built_commands(&recording.take_calls()), []);
    assert_eq!(sorted(log.take_when_done()), [0, 1, 3, 4, 5, 9]);
    ok!(gsGraphNodeSetEnabled(exec, fan[0], 0));
    launch(exec);
    assert_eq!(sorted(log.take_when_done()), [0, 3, 4, 5, 9]);
}

#[test]
fn a_fan_is_merged_though_its_rows_split_warps() {
    const STEERED_WARPS_FLAT_IN_MEMORY: u32 = 2048 | 1 | 4096;
    let recording = optimizing();
    let kernel = Kernel::with_features(c"rows", 16, 0, STEERED_WARPS_FLAT_IN_MEMORY);
    for (x, y) in [(5, 7), (32, 1)] {
        let (graph, root) = NOTE.chain(null(), 1);
        for value in 0..3 {
            let _: gsGraphNode_t = kernel.with(null(), value, |params| {
                params.blockDim = dim3 { x, y, z: 1 };
                made!(gsGraphAddKernelNode(graph, root.as_ptr(), 1, params))
            });
        }
        ok!(gsGraphUpload(instantiate(graph), null_mut()));
        assert_eq!(built_commands(&recording.take_calls()), [2]);
    }
}

#[test]
fn launches_with_other_dependents_or_of_an_earlier_release_stay_apart() {
    let recording = optimizing();
    let (uneven, _) = NOTE.chain(null(), 2);
    NOTE.add(uneven, &[], null(), 0);
    let released = Kernel::register(c"released", 16, 0, false);
    let (even, _) = released.chain(null(), 1);
    released.add(even, &[], null(), 0);
    for (graph, commands) in [(uneven, 3), (even, 2)] {
        launch(instantiate(graph));
        assert_eq!(built_commands(&recording.take_calls()), [commands]);
    }
}

#[test]
fn a_branch_beside_an_event_node_stays_one_graph_on_its_own_queue() {
    let (recording, log) = (optimizing(), Log::default());
    let (graph, _) = NOTE.chain(&log, 6);
    let before = NOTE.add(graph, &[], null(), 0);
    let event = made!(gsEventCreate());
    made!(gsGraphAddEventRecordNode(graph, &before, 1, event));
    let exec = instantiate(graph);
    ok!(gsDeviceSynchronize());
    launch(exec);
    let calls = recording.take_calls();
    assert_eq!(built_commands(&calls), [6]);
    assert_eq!(count(&calls, Call::CreateQueue), 2);
    assert_eq!(log.take_when_done(), [0, 1, 2, 3, 4, 5]);
}

#[test]
fn a_branch_of_kernels_needs_no_wait_and_a_loop_few() {
    let (recording, log) = (optimizing(), Log::default());
    for (kind, turns, waits) in [(gsGraphCondTypeIf, 1, 0), (gsGraphCondTypeWhile, 200, 1)] {
        let graph = made!(gsGraphCreate(0));
        let (_, condition, bodies) = add_conditional(graph, &[], kind, 1, turns);
        // The last turn ends the loop before its second kernel, which must still run.
        let first = ADD_TO_CONDITION.add(bodies[0], &[], condition, u32::MAX);
        NOTE.add(bodies[0], &[first], &log, 7);
        let exec = instantiate(graph);
        let waits_in = |work: &dyn Fn()| {
            recording.take_calls();
            work();
            let noted = log.take_when_done();
            (noted.len(), count(&recording.take_calls(), Call::Wait))
        };
        let plain = waits_in(&|| assert_eq!(NOTE.launch(null_mut(), null(), 0), 0)).1;
        assert_eq!(waits_in(&|| launch(exec)).0, turns as usize);
        let (noted, awaited) = waits_in(&|| launch(exec));
        assert_eq!(noted, turns as usize);
        assert!(awaited - plain <= 2 * waits, "{awaited} waits");
    }
}

#[derive(Clone, Debug)]
enum Item {
    Note,
    /// No gate can hold it.
    Fill,
    /// With its value, and its bodies.
    Switch(u32, Vec<Vec<Item>>),
    If(u32, Vec<Vec<Item>>),
    /// With its turns.
    While(u32, Vec<Item>),
}

fn items() -> impl Strategy<Value = Vec<Item>> {
    let leaf = prop_oneof![8 => Just(Item::Note), 1 => Just(Item::Fill)];
    let item = leaf.prop_recursive(3, 12, 3, |inner| {
        let body = || prop::collection::vec(inner.clone(), 0..3);
        prop_oneof![
            (0..4u32, prop::collection::vec(body(), 1..4)).prop_map(|it| Item::Switch(it.0, it.1)),
            (0..3u32, prop::collection::vec(body(), 1..3)).prop_map(|it| Item::If(it.0, it.1)),
            (0..4u32, body()).prop_map(|it| Item::While(it.0, it.1)),
        ]
    });
    prop::collection::vec(item, 1..4)
}

/// Builds `items` as a chain. Returns the notes that run, by their index in `notes`.
fn build(
    graph: gsGraph_t,
    mut last: Vec<gsGraphNode_t>,
    items: &[Item],
    log: &Log,
    notes: &mut Vec<gsGraphNode_t>,
) -> Vec<usize> {
    let mut run = Vec::new();
    for item in items {
        let mut choose = |kind, value, bodies: &[Vec<Item>], chosen: usize| {
            let (node, _, graphs) = add_conditional(graph, &last, kind, bodies.len() as u32, value);
            for (number, (&body, items)) in graphs.iter().zip(bodies).enumerate() {
                let inner = build(body, Vec::new(), items, log, notes);
                run.extend(inner.into_iter().filter(|_| number == chosen));
            }
            node
        };
        let node = match item {
            Item::Switch(value, bodies) => {
                choose(gsGraphCondTypeSwitch, *value, bodies, *value as usize)
            }
            Item::If(value, bodies) => {
                choose(gsGraphCondTypeIf, *value, bodies, (*value == 0).into())
            }
            Item::Note => {
                run.push(notes.len());
                notes.push(NOTE.add(graph, &last, log, notes.len() as u32));
                notes[notes.len() - 1]
            }
            Item::Fill => {
                let fill = gsMemsetParams {
                    dst: made!(gsMalloc(4)),
                    elementSize: 4,
                    width: 1,
                    height: 1,
                    ..Default::default()
                };
                made!(gsGraphAddMemsetNode(
                    graph,
                    last.as_ptr(),
                    last.len(),
                    &fill
                ))
            }
            Item::While(turns, items) => {
                let (node, condition, bodies) =
                    add_conditional(graph, &[], gsGraphCondTypeWhile, 1, 0);
                let start = ADD_TO_CONDITION.add(graph, &last, condition, *turns);
                ok!(gsGraphAddDependencies(graph, &start, &node, null(), 1));
                let count_down = ADD_TO_CONDITION.add(bodies[0], &[], condition, u32::MAX);
                run.extend(
                    build(bodies[0], vec![count_down], items, log, notes).repeat(*turns as usize),
                );
                node
            }
        };
        last = vec![node];
    }
    run
}

proptest! {
    #![proptest_config(Config {
        rng_seed: RngSeed::Fixed(2012),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn nested_conditionals_run_what_their_values_say_through_updates(
        items in items(),
        replay in prop::sample::select(&[Replay::Auto, Replay::Native, Replay::Eager][..]),
        changes in prop::collection::vec((any::<Index>(), 0..3u8), 0..8),
    ) {
        Recording::start_optimizing(machine(Settings { replay, ..Settings::default() }));
        let (graph, log, mut notes) = (made!(gsGraphCreate(0)), Log::default(), Vec::new());
        let run = build(graph, Vec::new(), &items, &log, &mut notes);
        let exec = instantiate(graph);
        let mut state = Vec::from_iter((0..notes.len() as u32).map(|value| (value, true)));
        let mut expected = Vec::new();
        let mut launch_once = |state: &[(u32, bool)]| {
            launch(exec);
            expected.extend(run.iter().map(|&it| state[it]).filter(|it| it.1).map(|it| it.0));
        };
        launch_once(&state);
        for (choice, verb) in changes.into_iter().filter(|_| !notes.is_empty()) {
            let note = choice.index(notes.len());
            let (value, enabled) = &mut state[note];
            if verb == 0 {
                *enabled = !*enabled;
                ok!(gsGraphNodeSetEnabled(exec, notes[note], (*enabled).into()));
            } else {
                *value += 1000;
                NOTE.exec_set(exec, notes[note], &log, *value);
            }
            launch_once(&state);
        }
        ok!(gsGraphExecDestroy(exec));
        prop_assert_eq!(log.take_when_done(), expected);
    }
}
