//! Arguments over a device's limit travel through its memory; other limits are errors.

use crate::support::*;

const LIMIT: u32 = 100;
const HIDDEN: u32 = 32;

fn machines() -> [Machine; 3] {
    let lowered = |replay| {
        machine(Settings {
            max_argument_bytes: Some(LIMIT as usize),
            replay,
            ..Settings::default()
        })
    };
    let small = Machine {
        argument_bytes: LIMIT.into(),
        ..Machine::default()
    };
    [lowered(Replay::Native), lowered(Replay::Eager), small]
}

#[test]
fn the_limit_counts_hidden_arguments_to_the_byte() {
    for machine in machines() {
        for (total, arguments_by_value) in [(LIMIT - 1, true), (LIMIT, true), (LIMIT + 1, false)] {
            let (recording, log) = (Recording::start(machine.clone()), Log::default());
            let kernel = Kernel::register(c"sized", total - HIDDEN, HIDDEN, false);
            assert_eq!(kernel.launch(null_mut(), &log, 7), 0);
            launch(instantiate(kernel.chain(&log, 2).0));
            let calls = recording.take_calls();
            assert_eq!(
                count(&calls, Call::Kernel { arguments_by_value }),
                3,
                "{total} bytes"
            );
            assert_eq!(log.take_when_done(), [7, 0, 1]);
        }
    }
}

#[test]
fn large_arguments_stay_right_across_launches_in_flight() {
    let kernel = Kernel::register(c"largest", 32_764, HIDDEN, false);
    for machine in machines() {
        let (_, log) = (Recording::start(machine), Log::default());
        let (graph, nodes) = kernel.chain(&log, 3);
        let (exec, mut expected) = (instantiate(graph), Vec::new());
        // Enough to fill several staging slabs.
        for value in 100..130 {
            kernel.exec_set(exec, nodes[1], &log, value);
            launch(exec);
            assert_eq!(kernel.launch(null_mut(), &log, value + 1000), 0);
            expected.extend([0, value, 2, value + 1000]);
        }
        assert_eq!(log.take_when_done(), expected);
    }
}

#[test]
fn a_launch_beyond_the_device_fails_when_the_device_is_known() {
    Recording::start(Machine {
        block_threads: 256,
        has_warps: false,
        ..Machine::default()
    });
    let warps = Kernel::register(c"shuffles", 16, 0, true);
    for (kernel, threads, expected) in [(*NOTE, 256, 0), (*NOTE, 257, 701), (warps, 32, 209)] {
        let (graph, nodes) = NOTE.chain(null(), 2);
        kernel.with(null(), 0, |params| {
            params.blockDim.x = threads;
            assert_eq!(launch_with(params, null_mut()), expected);
            assert_eq!(status!(gsGraphKernelNodeSetParams(nodes[1], params)), 0);
        });
        assert_eq!(
            status!(gsGraphLaunch(instantiate(graph), null_mut())),
            expected
        );
    }
}
