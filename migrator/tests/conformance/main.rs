//! Migrates, builds and runs each folder of `tests/conformance`, and compares what it prints with what
//! it printed on CUDA. `cargo test --test conformance capture/` runs one group.

#[path = "../support/mod.rs"]
mod support;

use std::fs;
use std::path::Path;
use std::process::Command;

use libtest_mimic::{Arguments, Failed, Trial};
use similar::TextDiff;
use walkdir::WalkDir;

type Setting = (&'static str, &'static str);

const SETTINGS: [Setting; 4] = [
    ("GRAPHSHIFT_REPLAY", "eager"),
    ("GRAPHSHIFT_REPLAY", "native"),
    ("GRAPHSHIFT_SINGLE_QUEUE", "1"),
    ("GRAPHSHIFT_MAX_ARG_BYTES", "64"),
];

/// The settings that a group runs under, after the default ones.
fn settings_of(group: &str) -> &'static [Setting] {
    match group {
        "kernel-nodes" | "graphs" | "capture" | "advanced" | "driver" => &SETTINGS,
        "libraries" => &SETTINGS[..2],
        _ => &[],
    }
}

fn main() {
    let root = support::repository("tests/conformance");
    let folders = WalkDir::new(&root)
        .min_depth(2)
        .max_depth(2)
        .sort_by_file_name();
    let cases = folders
        .into_iter()
        .map(|found| found.unwrap().into_path())
        .filter(|path| path.is_dir());
    let trials = cases.map(|case| {
        let name = case.strip_prefix(&root).unwrap().display().to_string();
        let settings = settings_of(name.split('/').next().unwrap());
        Trial::test(name, move || check(&case, settings))
    });
    libtest_mimic::run(&Arguments::from_args(), trials.collect()).exit();
}

fn check(case: &Path, settings: &[Setting]) -> Result<(), Failed> {
    let expected = fs::read(case.join("expected.txt"))?;
    let program = support::try_build(case, &[])?;
    let mut faults = Vec::from_iter(fault(
        "by default",
        support::graphshift().arg("run").arg(case),
        &expected,
    ));
    for (variable, value) in settings {
        let label = format!("with {variable}={value}");
        faults.extend(fault(
            &label,
            support::program(&program).env(variable, value),
            &expected,
        ));
    }
    if faults.is_empty() {
        Ok(())
    } else {
        Err(faults.join("\n").into())
    }
}

fn fault(label: &str, command: &mut Command, expected: &[u8]) -> Option<String> {
    let ran = support::run_within(command, support::RUN_LIMIT);
    (!ran.status.success() || ran.stdout_bytes != expected).then(|| {
        let diff = TextDiff::from_lines(expected, &ran.stdout_bytes[..]);
        let mut diff = diff.unified_diff();
        format!(
            "{label}: {}\n{}{}",
            ran.status,
            diff.context_radius(1).header("CUDA", "SYCL"),
            ran.stderr
        )
    })
}
