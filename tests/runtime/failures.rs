//! Failed assertions and traps, beyond what the conformance cases can compare.

use std::os::unix::process::ExitStatusExt;
use std::path::PathBuf;
use std::sync::LazyLock;

use crate::support::{self, RUN_LIMIT, Ran, repository};

static PROGRAM: LazyLock<PathBuf> =
    LazyLock::new(|| support::build(repository("tests/runtime/failures"), &[]));

const SIGABRT: i32 = 6;
const SIGSEGV: i32 = 11;
const ODD: &str = "Assertion `even % 2 == 0` failed.\n";

fn run(what: &str) -> Ran {
    support::run_within(support::program(&*PROGRAM).arg(what), RUN_LIMIT)
}

#[test]
fn each_failing_thread_is_named_as_cuda_names_it() {
    let ran = run("threads").exits(0).prints("status 710\n");
    assert_eq!(ran.stderr.lines().count(), 2, "{ran}");
    for block in 0..2 {
        let line = format!(": int half(int): block: [{block},0,0], thread: [0,1,0] {ODD}");
        assert!(ran.stderr.contains(&line), "{ran}");
    }
}

#[test]
fn a_crowd_of_failures_fills_the_log_and_no_more() {
    let ran = run("crowd").exits(0).prints("status 710\n");
    assert_eq!(ran.stderr.matches(ODD).count(), 64, "{ran}");
}

#[test]
fn a_failure_is_reported_before_main_after_a_reset_and_at_exit() {
    let mut early = support::program(&*PROGRAM);
    let early = support::run_within(early.arg("nothing").env("FAIL_EARLY", "1"), RUN_LIMIT);
    early.exits(0).prints("status 710\n").complains(ODD);
    run("after-reset")
        .exits(0)
        .prints("status 710\n")
        .complains(ODD);
    run("unawaited").exits(0).complains(ODD);
    run("nothing").exits(0).prints("status 0\n");
}

#[test]
fn a_thread_that_cannot_go_on_ends_the_process_with_its_message() {
    let crashed = run("bad-access").complains("Assertion `place != nullptr` failed.");
    assert_eq!(crashed.status.signal(), Some(SIGSEGV), "{crashed}");
    let looped = run("endless").complains("trap");
    assert_eq!(looped.status.signal(), Some(SIGABRT), "{looped}");
}

#[test]
fn a_trap_fails_its_kernel_where_the_program_says_that_nothing_follows() {
    for what in ["unreachable", "noreturn"] {
        run(what).exits(0).prints("status 719\n");
    }
}

#[test]
fn the_hosts_assertions_are_the_c_librarys() {
    let ran = run("host").complains("Assertion `even % 2 == 0' failed.");
    assert_eq!(ran.status.signal(), Some(SIGABRT), "{ran}");
}

#[test]
fn only_kernels_that_can_fail_know_of_the_log() {
    let uses_of_the_channel = |source: &str| {
        let folder = support::folder_with(&[("main.cu", source)]);
        let mut program = support::program(support::build(folder.path(), &[]));
        let ran = support::run_within(program.env("SYCL_UR_TRACE", "2"), RUN_LIMIT).exits(0);
        (ran.stdout + &ran.stderr)
            .matches("<--- urEnqueueDeviceGlobalVariableWrite")
            .count()
    };
    let with = |in_kernel: &str| {
        format!(
            "#undef NDEBUG\n#include <cassert>\n__global__ void kernel(int n) {{ {in_kernel} }}\n\
             int main(int n, char **) {{ assert(n); kernel<<<1, 1>>>(n); return cudaDeviceSynchronize(); }}"
        )
    };
    assert_eq!(uses_of_the_channel(&with("")), 0);
    assert_ne!(uses_of_the_channel(&with("assert(n);")), 0);
}
