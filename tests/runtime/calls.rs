//! Recursion, pointers and the heap in kernels, at limits that CUDA does not share.

use std::os::unix::process::ExitStatusExt;
use std::path::PathBuf;
use std::sync::LazyLock;

use crate::support::{self, RUN_LIMIT, Ran, repository};

static PROGRAM: LazyLock<PathBuf> =
    LazyLock::new(|| support::build(repository("tests/runtime/calls"), &[]));

const SIGABRT: i32 = 6;

fn run(what: &str) -> Ran {
    support::run_within(support::program(&*PROGRAM).arg(what), RUN_LIMIT)
}

#[test]
fn recursion_keeps_its_local_arrays_and_its_warp() {
    run("around").exits(0).prints("status 0: 3 30 455\n");
    run("shallow").exits(0).prints("status 0: 5050 5565 9870\n");
}

#[test]
fn a_call_that_cannot_be_made_stops_the_program_with_its_reason() {
    for (what, reason) in [
        ("deep", "16 KiB of stack"),
        ("within", "no barrier and no warp operation"),
        ("null", "a device function of that type"),
    ] {
        let ran = run(what).complains(reason);
        assert_eq!(ran.status.signal(), Some(SIGABRT), "{ran}");
    }
}

#[test]
fn a_block_that_is_freed_twice_fails_the_kernel() {
    let ran = run("twice").exits(0).prints("status 710: 0 0 0\n");
    ran.complains("a block of the device's heap");
}
