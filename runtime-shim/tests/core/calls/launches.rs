use super::*;
use std::sync::LazyLock;

static PARENT: LazyLock<Kernel> = LazyLock::new(|| {
    unsafe extern "C" {
        fn gsRegisterChild(id: u64, function: usize);
    }
    let kernel = Kernel::with_features(c"parent", 16, 0, 512);
    unsafe { gsRegisterChild(PARENT_ID, kernel.0) };
    kernel
});

#[test]
fn children_and_then_tails_run_before_the_next_work() {
    start();
    let (log, expected) = (Log::default(), [0, 1, 2, 12, 11, 10, 50]);
    assert_eq!(
        [
            PARENT.launch(null_mut(), &log, 0),
            NOTE.launch(null_mut(), &log, 50)
        ],
        [0, 0]
    );
    assert_eq!(log.take_when_done(), expected);
    let (graph, nodes) = PARENT.chain(&log, 1);
    NOTE.add(graph, &nodes, &log, 50);
    launch(instantiate(graph));
    assert_eq!(log.take_when_done(), expected);
}

#[test]
fn a_graph_launches_itself_if_it_was_made_for_that() {
    start();
    let (log, graph) = (Log::default(), made!(gsGraphCreate(0)));
    let node = PARENT.add(graph, &[], &log, 100);
    let exec = made!(gsGraphInstantiate(graph, 4));
    launch(exec);
    assert_eq!(log.take_when_done(), [100; 3]);
    PARENT.exec_set(exec, node, &log, 101);
    launch(exec);
    ok!(gsGraphExecDestroy(exec));
    assert_eq!(log.take_when_done(), [101; 3]);
    launch(instantiate(graph));
    assert_eq!(status!(gsDeviceSynchronize()), 1);
    assert_eq!(log.take_when_done(), [100]);
}

#[test]
fn a_cooperative_grid_may_be_as_large_as_the_occupancy_says() {
    const USES_GRID: u32 = 256;
    let kernel = Kernel::with_features(c"grid", 16, 0, USES_GRID);
    for (is_cpu, most) in [(false, 32), (true, 1)] {
        Recording::start(Machine {
            is_cpu,
            ..Machine::default()
        });
        let log = Log::default();
        let occupancies = [&kernel, &NOTE]
            .map(|it| get!([u32] gsOccupancyMaxActiveBlocksPerMultiprocessor(; it.0, 1, 0usize)));
        assert_eq!(occupancies, [most, 32]);
        let statuses = [most, most + 1].map(|blocks| {
            kernel.with(&log, 5, |it| {
                status!(gsDrvLaunchCooperativeKernel(
                    it.func.cast(),
                    blocks,
                    1,
                    1,
                    1,
                    1,
                    1,
                    0,
                    null_mut(),
                    it.kernelParams
                ))
            })
        });
        assert_eq!(
            (statuses, log.take_when_done().len()),
            ([0, 720], most as usize)
        );
    }
}
