//! What becomes of `#pragma unroll` for the CPU's driver.

use std::process::Command;

use crate::support::{repository, run};

#[test]
fn many_hints_to_unroll_are_dropped_and_very_many_are_reversed() {
    let folder = tempfile::tempdir().unwrap();
    let program = folder.path().join("hints");
    run(Command::new("c++")
        .args(["-std=c++17", "-Wall", "-Wextra", "-Werror", "-I"])
        .args(["runtime-shim/backend", "tests/runtime/loop_hints/main.cpp"].map(repository))
        .arg("-o")
        .arg(&program))
    .exits(0);
    for (hints, controls) in [
        ("8", "0 5 1"),
        ("9", "0 4 0"),
        ("64", "0 4 0"),
        ("65", "0 6 2"),
    ] {
        let ran = run(Command::new(&program).arg(hints)).exits(0);
        assert_eq!(ran.stdout, controls, "{hints}");
    }
}
