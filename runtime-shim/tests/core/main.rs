//! The core, through its C ABI, over the recording back end.

#[macro_use]
mod support;

mod allocating;
mod calls;
mod counting;
mod devices;
mod drawing;
mod handles;
mod laziness;
mod limits;
mod model;
mod passes;
mod scale;
mod updates;

use std::process::Command;

#[test]
fn valgrind_finds_nothing() {
    let output = Command::new("valgrind")
        .args(["--error-exitcode=1", "--leak-check=full", "--quiet"])
        .args([
            "--errors-for-leak-kinds=definite",
            "--show-leak-kinds=definite",
        ])
        .arg(std::env::current_exe().unwrap())
        .args([
            "--skip=valgrind",
            "--skip=hundred_thousand",
            "--skip=graphviz",
        ])
        .env("PROPTEST_CASES", "8")
        .output()
        .expect("valgrind, which scripts/test installs");
    let report = [output.stdout, output.stderr].concat();
    let report = String::from_utf8_lossy(&report);
    assert!(output.status.success(), "{report}");
    assert!(report.contains("test model::"), "{report}");
}
