use super::*;
use GSstreamBatchMemOpType::{
    GS_STREAM_MEM_OP_WAIT_VALUE_32 as WAIT, GS_STREAM_MEM_OP_WRITE_VALUE_32 as WRITE,
};

fn stream() -> gsStream_t {
    made!(gsStreamCreateWithFlags(1))
}

#[test]
fn a_wait_holds_back_its_stream_and_those_that_follow_it() {
    for single_queue in [false, true] {
        Recording::start(machine(Settings {
            single_queue,
            ..Settings::default()
        }));
        let (word, log) = (device_bytes(&[0; 16]), Log::default());
        let ([waiting, following, free], event) =
            ([(); 3].map(|()| stream()), made!(gsEventCreate()));
        call!(gsDrvStreamWaitValue32(waiting, word, 5, 0));
        call!(gsDrvStreamWaitValue64(waiting, word + 8, 1u64 << 40, 1));
        assert_eq!(NOTE.launch(waiting, &log, 2), 0);
        ok!(gsEventRecord(event, waiting));
        ok!(gsStreamWaitEvent(following, event, 0));
        assert_eq!(NOTE.launch(following, &log, 3), 0);
        assert_eq!(NOTE.launch(free, &log, 1), 0);
        call!(gsDrvStreamWriteValue32(free, word, 6, 0));
        ok!(gsStreamSynchronize(free));
        let queries = [
            status!(gsStreamQuery(waiting)),
            status!(gsEventQuery(event)),
            status!(gsStreamQuery(following)),
        ];
        assert_eq!((queries, log.take()), ([600; 3], vec![1]));

        call!(gsDrvStreamWriteValue64(free, word + 8, 1u64 << 40, 0));
        ok!(gsStreamSynchronize(free));
        ok!(gsStreamSynchronize(following));
        assert_eq!(log.take(), [2, 3]);
        call!(gsDrvStreamBatchMemOp(
            free,
            1,
            [on_word(WRITE, word, 9)].as_ptr(),
            0
        ));
        assert_eq!(peek(word), [9, 0, 0, 0]);
    }
}

#[test]
fn a_parallel_branch_may_end_a_wait() {
    start();
    let (word, log) = (device_bytes(&[0; 4]), Log::default());
    let (graph, chain) = NOTE.chain(&log, 2);
    let add = |after: &[gsGraphNode_t], operation| {
        let mut operations = [on_word(operation, word, 1)];
        get!([gsGraphNode_t] gsDrvGraphAddBatchMemOpNode(; graph, after.as_ptr(), after.len(), &batch_of(&mut operations)))
    };
    NOTE.add(graph, &[add(&[], WAIT)], &log, 2);
    add(&chain[1..], WRITE);
    launch(instantiate(graph));
    assert_eq!(log.take_when_done(), [0, 1, 2]);
}

#[test]
fn a_node_is_read_back_and_set_and_its_executable_keeps_its_operations() {
    start();
    let (word, graph) = (device_bytes(&[0; 4]), made!(gsGraphCreate(0)));
    let mut operations = [on_word(WRITE, word, 1)];
    let node = get!([gsGraphNode_t] gsDrvGraphAddBatchMemOpNode(; graph, 0usize, 0usize, &batch_of(&mut operations)));
    let exec = instantiate(graph);
    operations = [on_word(WRITE, word, 2)];
    call!(gsDrvGraphBatchMemOpNodeSetParams(
        node,
        &batch_of(&mut operations)
    ));
    let read = get!([GS_BATCH_MEM_OP_NODE_PARAMS] gsDrvGraphBatchMemOpNodeGetParams(node, ;));
    assert_eq!(
        unsafe { *read.paramArray.cast::<[u64; 3]>() },
        [2, word as u64, 2]
    );
    launch(exec);
    assert_eq!(peek(word), [1]);
    call!(gsDrvGraphExecBatchMemOpNodeSetParams(exec, node, &read));
    for refused in [
        on_word(WAIT, word, 3),
        on_word(WRITE, word + 1, 3),
        on_word(WRITE, 64, 3),
    ] {
        assert_eq!(
            status!(gsDrvGraphExecBatchMemOpNodeSetParams(
                exec,
                node,
                &batch_of(&mut [refused])
            )),
            1
        );
    }
    launch(exec);
    assert_eq!(peek(word), [2]);
}
