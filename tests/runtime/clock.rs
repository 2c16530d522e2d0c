//! Elapsed times on an NVIDIA device, with a stand-in for its driver.

use std::process::Command;

use crate::support::{self, RUN_LIMIT, repository};

#[test]
fn elapsed_times_keep_their_resolution_as_the_process_ages() {
    let (folder, sources) = (
        tempfile::tempdir().unwrap(),
        repository("tests/runtime/clock"),
    );
    let (driver, program) = (
        folder.path().join("libcuda.so.1"),
        folder.path().join("clock"),
    );
    let run = |command: &mut Command| support::run_within(command, RUN_LIMIT).exits(0);
    run(Command::new("c++")
        .args(["-shared", "-fPIC", "-Wl,-soname,libcuda.so.1", "-o"])
        .args([&driver, &sources.join("driver.cpp")]));
    run(Command::new("c++")
        .args(["-std=c++17", "-I"])
        .args([repository("runtime-shim/backend"), sources.join("main.cpp")])
        .args(["-ldl", "-o"])
        .arg(&program));
    assert_eq!(
        run(Command::new(&program).env("LD_PRELOAD", driver)).stdout,
        "2080 2080 2080 "
    );
    // What SYCL's own times would give.
    assert!(run(&mut Command::new(&program)).stdout.ends_with(" 0 0 "));
}
