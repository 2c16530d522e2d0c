//! Processes that end where SYCL does not expect it.

use std::path::PathBuf;
use std::sync::LazyLock;

use crate::{input, start, support};

static ENDINGS: LazyLock<PathBuf> = LazyLock::new(|| support::build(input("endings"), &[]));

const HANDLERS: &str = "late handler\nearly handler\ndestructor\n";

#[test]
fn a_host_function_ends_the_process_with_its_status() {
    start(
        &support::build(input("exit-in-host-function"), &[]),
        "",
        &[],
    )
    .exits(7);
    for ending in ["host-node", "callback", "polled"] {
        assert_eq!(start(&ENDINGS, ending, &[]).exits(7).stdout, HANDLERS);
    }
    // The late handler is then waiting for the function, and never returns.
    let ran = start(&ENDINGS, "after-main", &[]).exits(7);
    assert_eq!(ran.stdout, "early handler\ndestructor\n");
}

#[test]
fn a_host_function_may_exit_while_another_thread_compiles_a_kernel() {
    for delay in [0, 300, 70_000, 100_000, 140_000].repeat(2) {
        let ran = start(&ENDINGS, &format!("during-first-launch {delay}"), &[]).exits(7);
        assert_eq!(ran.stdout, HANDLERS);
    }
}

#[test]
fn a_forked_child_has_no_device_and_exits_whatever_the_parent_is_doing() {
    for ending in [
        "fork",
        "fork-after-host-function",
        "fork-during-kernel",
        "fork-during-host-function",
    ] {
        assert_eq!(
            start(&ENDINGS, ending, &[]).exits(0).stdout,
            format!("child: 3\n{HANDLERS}parent: 5\nafterwards: 0\n{HANDLERS}")
        );
    }
}

#[test]
fn a_global_constructor_may_start_the_device_and_use_variables() {
    let ran = start(&ENDINGS, "callback", &[("START_EARLY", "1")]).exits(7);
    assert_eq!(ran.stdout, format!("constructor: 42\n{HANDLERS}"));
}
