//! Recursion, pointers and the heap in kernels, at limits that CUDA does not share.

use std::path::PathBuf;
use std::sync::LazyLock;

use crate::support::{self, RUN_LIMIT, Ran, repository};

static PROGRAM: LazyLock<PathBuf> =
    LazyLock::new(|| support::build(repository("tests/runtime/calls"), &[]));

fn run(what: &str) -> Ran {
    support::run_within(support::program(&*PROGRAM).arg(what), RUN_LIMIT)
}

#[test]
fn recursion_keeps_its_local_arrays_and_its_warp() {
    run("around").exits(0).prints("status 0: 3 30 455\n");
    run("shallow").exits(0).prints("status 0: 5050 5565 9870\n");
}

#[test]
fn a_call_that_cannot_be_made_fails_the_kernel_with_its_reason() {
    for (what, status, reason) in [
        ("deep", 700, "overflowed its stack"),
        ("null", 718, "no device function of that type"),
        ("pointed", 719, "reaches a barrier or a warp operation"),
    ] {
        let ran = run(what).exits(0).complains(reason);
        ran.prints(&format!("status {status}: 0 0 0\n"));
    }
}

#[test]
fn recursion_that_waits_for_other_threads_fails_the_launch() {
    let ran = run("within").exits(0).complains("in `spread(int, int)`");
    ran.prints("launch 801\nstatus 0: 0 0 0\n");
}

#[test]
fn the_limit_on_the_stack_sizes_it() {
    run("deeper").exits(0).prints("status 700: 0 0 0\n");
    let ran = run("raised").exits(0);
    ran.prints("status 0: 500500 505515 541320\n");
    run("crowded").exits(0).prints("status 0: 3 30 455\n");
}

#[test]
fn a_block_that_is_freed_twice_fails_the_kernel() {
    let ran = run("twice").exits(0).prints("status 710: 0 0 0\n");
    ran.complains("a block of the device's heap");
}
