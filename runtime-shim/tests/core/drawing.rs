use crate::support::*;
use std::ffi::CString;
use std::process::Command;

#[test]
fn graphviz_draws_nested_graphs_and_names_stay_text() {
    start();
    let awkward = Kernel::register(c"tag<\"}\\N&lt;>", 16, 0, false);
    let (graph, nodes) = NOTE.chain(null(), 2);
    made!(gsGraphAddChildGraphNode(
        graph,
        &nodes[1],
        1,
        awkward.chain(null(), 1).0
    ));
    let memory = made!(gsMalloc(8));
    let fill = gsMemsetParams {
        dst: memory,
        elementSize: 4,
        width: 2,
        height: 1,
        ..Default::default()
    };
    made!(gsGraphAddMemsetNode(graph, nodes.as_ptr(), 2, &fill));

    let path = format!(
        "{}/drawing-{}.dot",
        env!("CARGO_TARGET_TMPDIR"),
        std::process::id()
    );
    let draw = |flags| {
        ok!(gsGraphDebugDotPrint(
            graph,
            CString::new(&*path).unwrap().as_ptr(),
            flags
        ));
        let drawn = Command::new("dot").args(["-Tsvg", &path]).output();
        let drawn = drawn.expect("Graphviz, which scripts/test installs");
        std::fs::remove_file(&path).unwrap();
        assert!(
            drawn.status.success() && drawn.stderr.is_empty(),
            "{drawn:?}"
        );
        String::from_utf8(drawn.stdout).unwrap()
    };
    let (plain, verbose) = (draw(0), draw(1));
    assert_eq!(plain.matches("class=\"node\"").count(), 5);
    assert_eq!(plain.matches("class=\"edge\"").count(), 5);
    assert!(plain.contains(">tag&lt;&quot;}\\N&amp;lt;&gt;<"), "{plain}");
    assert!(!plain.contains("elements") && verbose.contains("2 x 1 elements of 4 bytes"));
}
