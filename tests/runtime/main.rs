//! The runtime over the real SYCL back end, where CUDA's recordings have no say.

mod calls;
mod clock;
mod failures;
mod fft_callbacks;
mod loop_hints;
#[path = "../support/mod.rs"]
mod support;
mod texture_references;

use std::path::PathBuf;
use std::sync::LazyLock;
use support::{RUN_LIMIT, Ran, repository};

static PROBE: LazyLock<PathBuf> =
    LazyLock::new(|| support::build(repository("tests/runtime/probe"), &[]));

const LOG: (&str, &str) = ("GRAPHSHIFT_LOG", "info");
const NATIVE: (&str, &str) = ("GRAPHSHIFT_REPLAY", "native");

fn show(what: &str, variables: &[(&str, &str)]) -> Ran {
    let mut probe = support::program(&*PROBE);
    support::run_within(probe.arg(what).envs(variables.iter().copied()), RUN_LIMIT).exits(0)
}

#[test]
fn building_a_graph_starts_no_sycl_runtime() {
    show("start-up", &[LOG, NATIVE])
        .prints("started after building: 0\nupload: 0\ncount: 0\nstarted after the upload: 1\n")
        .complains("steps 0 to 1: a native SYCL graph");
    show("start-up", &[LOG]).complains("submitted, as the driver loses memory at each launch");
    show("start-up", &[LOG, ("GRAPHSHIFT_REPLAY", "eager")])
        .complains("steps 0 to 1: submitted, as GRAPHSHIFT_REPLAY is eager");
}

#[test]
fn without_a_device_the_first_call_that_needs_one_says_how_to_get_one() {
    show("start-up", &[("ONEAPI_DEVICE_SELECTOR", "opencl:99")])
        .prints("started after building: 0\nupload: 100\ncount: 100\n")
        .complains("`graphshift setup` comes with a CPU device");
}

#[test]
fn a_bad_setting_is_named() {
    show("start-up", &[("GRAPHSHIFT_REPLAY", "quick")])
        .prints("upload: 3\n")
        .complains("GRAPHSHIFT_REPLAY is \"quick\", but must be auto, native or eager");
    show("start-up", &[("GRAPHSHIFT_SUBDEVICES", "9999")])
        .prints("upload: 3\n")
        .complains("GRAPHSHIFT_SUBDEVICES is 9999, but the device allows");
}

#[test]
fn an_exec_is_materialized_once_for_each_sub_device_and_updated_on_both() {
    let ran = show("two-devices", &[LOG, ("GRAPHSHIFT_SUBDEVICES", "2")]);
    for device in 0..2 {
        let line = format!("materializing a graph of 2 nodes for device {device}");
        assert_eq!(ran.stderr.matches(&line).count(), 1, "{ran}");
    }
    ran.prints("device 1 of 2: 12121515\n");
}

#[test]
fn an_exec_is_materialized_once_for_each_context() {
    let ran = show("two-contexts", &[LOG]);
    assert_eq!(ran.stderr.matches("materializing").count(), 2, "{ran}");
    assert_eq!(ran.stdout, "the kernel ran\n".repeat(8));
}

#[test]
fn arguments_go_through_memory_from_one_byte_over_the_limit() {
    // 128 bytes of the kernel's own, and 32 for its local accessor.
    for (limit, by_value) in [("159", false), ("160", true), ("161", true)] {
        let variables = [("GRAPHSHIFT_MAX_ARG_BYTES", limit), ("SYCL_UR_TRACE", "2")];
        let ran = show("arguments", &variables).prints("result: 7\n");
        let trace = ran.stdout + &ran.stderr;
        let size = |line: &str| match line.split_once("<--- urKernelSetArg")?.1 {
            call if call.starts_with("Value") => {
                let (_, size) = call.split_once(".argSize = ")?;
                size.split(',').next()?.parse::<usize>().ok()
            }
            _ => Some(size_of::<usize>()),
        };
        // A kernel's first launch follows one over an empty grid.
        let launches = trace.split("<--- urEnqueueKernelLaunch");
        let sums = launches.map(|calls| calls.lines().filter_map(size).sum::<usize>());
        let submitted = sums.max().unwrap();
        assert!(
            (8..=limit.parse().unwrap()).contains(&submitted),
            "{submitted} of {limit}"
        );
        assert_eq!(submitted >= 128, by_value, "{submitted} of {limit}");
    }
}

#[test]
fn sycl_errors_become_codes_where_cuda_reports_them() {
    show("failures", &[])
        .prints(
            "submit: 0\nsynchronize: 719\noversized group: 701\nmissing aspect: 209\nshared memory: 1\nafterwards: 0\n",
        )
        .complains("thrown later")
        .complains("`huge` cannot run on")
        .complains("`exotic` cannot run on")
        .complains("aspect custom is not supported")
        .complains(
            "kernel `staged` asks for 1073741824 bytes of shared memory, but the device allows",
        );
}

#[test]
fn queued_work_ends_at_exit_and_global_destructors_get_a_code() {
    show("leave", &[]).prints("the kernel ran\nin a global destructor: 4\n");
}

#[test]
fn eight_threads_build_and_launch_at_once() {
    assert_eq!(show("threads", &[]).stdout, "200 ".repeat(8));
}

#[test]
fn a_native_graph_is_put_off_while_a_host_function_holds_back_its_kernel() {
    show("gate", &[LOG, NATIVE])
        .prints("result: 91212\n")
        .complains("queued behind a host function\ngraphshift: steps 0 to 1: a native SYCL graph");
}

#[test]
fn kernels_also_run_by_the_way_that_other_compilers_take() {
    let options = ["-D", "GS_PLAIN_SUBMISSION"];
    let probe = support::build(repository("tests/runtime/probe"), &options);
    for limit in ["64", "2048"] {
        let mut command = support::program(&probe);
        command
            .arg("arguments")
            .env("GRAPHSHIFT_MAX_ARG_BYTES", limit);
        support::run_within(&mut command, RUN_LIMIT)
            .exits(0)
            .prints("result: 7\n");
    }
}

#[test]
fn the_log_tells_of_captures_updates_and_replays() {
    let ran = show("recapture", &[LOG]).prints("result: 11223344\n");
    for (line, count) in [
        ("a graph is captured", 5),
        ("a graph of 2 nodes is updated", 3),
        ("an update to 3 nodes is refused", 1),
        ("a graph of 2 nodes is replayed", 2),
    ] {
        assert_eq!(ran.stderr.matches(line).count(), count, "{ran}");
    }
}

#[test]
fn all_kinds_of_work_keep_their_order_across_streams() {
    for setting in [
        ("GRAPHSHIFT_REPLAY", "auto"),
        ("GRAPHSHIFT_REPLAY", "eager"),
        ("GRAPHSHIFT_SINGLE_QUEUE", "1"),
    ] {
        show("relay", &[setting]).prints("250 of 250 checks were right");
    }
}

#[test]
fn fresh_memory_is_zero() {
    show("fresh", &[]).prints("not zero: 0\n");
}

#[test]
fn copies_and_fills_take_more_rows_than_a_grid_has() {
    show("tall-rows", &[]).prints("rows: 70001\n");
}

#[test]
fn a_module_finds_kernels_and_variables_by_name() {
    show("module", &[]).prints("by name: 41 41\n");
}

#[test]
fn c_calls_the_signatures_of_older_releases() {
    show("c", &[]).prints("edges 1 1 1 1, ends 1, log '', updates 0 0, tail 1\n");
}

#[test]
fn the_interop_sample_runs_in_both_replay_modes() {
    let sample = support::build(repository("samples/sycl-interop"), &[]);
    for replay in ["native", "eager"] {
        let mut program = support::program(&sample);
        let ran = support::run_within(program.env("GRAPHSHIFT_REPLAY", replay), RUN_LIMIT).exits(0);
        assert_eq!(
            ran.stdout,
            "on the stream's queue: 10 11 12 13\n\
             launched on your queue: -100 -111 -112 -113\n\
             on a stream over your queue: -99 12 13 14\n"
        );
    }
}
