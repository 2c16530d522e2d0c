//! Migrates, builds and runs each folder of `tests/conformance`, and compares what it prints with what
//! it printed on CUDA. `cargo test --test conformance capture/` runs one group, and `cmake/` builds
//! the cases that have CMake files with those. `release/`, `debug/` and `cpu/` build some cases in those ways.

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

/// The flags of two of CMake's build types.
const BUILD_TYPES: [(&str, [&str; 4]); 2] = [
    ("release", ["-X", "-O3", "-D", "NDEBUG"]),
    ("debug", ["-X", "-O0", "-X", "-g"]),
];

/// The cases that are built in those ways too.
const SPREAD: [&str; 6] = [
    "advanced/conditional-while",
    "idioms/static_twins",
    "kernels/early_return",
    "kernels/variable_kinds",
    "kernels/warp_partial",
    "libraries/cub_collectives",
];

/// The cases that are also compiled ahead of time, where the runtime cannot change the code.
const AHEAD_OF_TIME: [&str; 3] = [
    "language/constant-casts",
    "language/float-cast-forms",
    "language/shift-forms",
];

/// The settings that a case runs under, after the default ones.
fn settings_of(name: &str) -> &'static [Setting] {
    match name.split('/').next().unwrap() {
        // It shows that streams do not wait for each other, which in a single queue they do.
        _ if name == "scheduling/waits-hold-nobody-up" => &SETTINGS[..2],
        "kernel-nodes" | "graphs" | "capture" | "advanced" | "driver" | "runtime"
        | "graph-extras" | "scheduling" | "cooperative" | "device-calls" => &SETTINGS,
        "libraries" | "math-libraries" => &SETTINGS[..2],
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
    let mut trials = Vec::new();
    for name in SPREAD {
        for (build_type, options) in BUILD_TYPES {
            let case = root.join(name);
            let check = move || check_built_with(&case, &options);
            trials.push(Trial::test(format!("{build_type}/{name}"), check));
        }
    }
    for name in AHEAD_OF_TIME {
        let case = root.join(name);
        let check = move || check_built_with(&case, &["--target", "cpu"]);
        trials.push(Trial::test(format!("cpu/{name}"), check));
    }
    let by_language = root.join("builds/cmake-definitions-by-language");
    let name = "cmake/builds/cmake-definitions-by-language";
    trials.push(Trial::test(name, move || check_cmake(&by_language)));
    for case in cases {
        let name = case.strip_prefix(&root).unwrap().display().to_string();
        if name.starts_with("builds/") {
            trials.insert(0, Trial::test(name, move || check_own_build(&case)));
            continue;
        }
        if case.join("CMakeLists.txt").exists() {
            let case = case.clone();
            // These take longest, so they start first.
            trials.insert(
                0,
                Trial::test(format!("cmake/{name}"), move || check_cmake(&case)),
            );
        }
        if name.starts_with("unpromised/") {
            trials.push(Trial::test(name, move || check_unless_reported(&case)));
            continue;
        }
        let settings = settings_of(&name);
        trials.push(Trial::test(name, move || check(&case, settings)));
    }
    libtest_mimic::run(&Arguments::from_args(), trials).exit();
}

/// Builds the migrated tree with its own CMake files, which make one program.
fn check_cmake(case: &Path) -> Result<(), Failed> {
    let folder = tempfile::tempdir()?;
    let build = support::cmake::build(&support::cmake::migrate(case, folder.path())?, &[])?;
    let mut files = fs::read_dir(build)?.flatten().map(|entry| entry.path());
    let program = files.find(|file| which::which(file).is_ok());
    let mut command = support::program(program.ok_or("CMake made no program")?);
    let expected = fs::read(case.join("expected.txt"))?;
    fault("built by CMake", &mut command, &expected).map_or(Ok(()), |fault| Err(fault.into()))
}

/// The case's `build.txt` is a command that makes a program `app`.
fn check_own_build(case: &Path) -> Result<(), Failed> {
    let folder = tempfile::tempdir()?;
    let mut build = support::graphshift();
    build.arg("build").arg(case).arg("--out").arg(folder.path());
    let command = fs::read_to_string(case.join("build.txt"))?;
    support::run(build.args(["--", "sh", "-c", &command])).succeeded()?;
    let mut places = ["app", "build/app"]
        .into_iter()
        .map(|name| folder.path().join(name));
    let program = places
        .find(|path| path.exists())
        .ok_or("the build made no app")?;
    let expected = fs::read(case.join("expected.txt"))?;
    fault(
        "built by its own build",
        &mut support::program(program),
        &expected,
    )
    .map_or(Ok(()), |fault| Err(fault.into()))
}

fn check_built_with(case: &Path, options: &[&str]) -> Result<(), Failed> {
    let mut command = support::program(support::try_build(case, options)?);
    let expected = fs::read(case.join("expected.txt"))?;
    fault(&options.join(" "), &mut command, &expected).map_or(Ok(()), |fault| Err(fault.into()))
}

/// What nothing promises may be reported instead, at the `FILE:LINE` of the case's `place.txt`.
fn check_unless_reported(case: &Path) -> Result<(), Failed> {
    let place = fs::read_to_string(case.join("place.txt"))?;
    let report = support::graphshift()
        .args(["check", "--format", "sarif"])
        .arg(case)
        .output()?;
    let report: serde_json::Value = serde_json::from_slice(&report.stdout)?;
    let results = report["runs"][0]["results"]
        .as_array()
        .into_iter()
        .flatten();
    let mut places = results.filter_map(|result| {
        let found = &result["locations"][0]["physicalLocation"];
        let file = found["artifactLocation"]["uri"].as_str()?;
        Some(format!("{file}:{}", found["region"]["startLine"]))
    });
    match places.any(|found| Path::new(&found).ends_with(place.trim())) {
        true => Ok(()),
        false => check(case, &[]),
    }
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
