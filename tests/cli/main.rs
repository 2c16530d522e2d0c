//! The commands, as a user meets them.

#[path = "../support/mod.rs"]
mod support;

mod architectures;
mod browser;
mod building;
mod check;
mod checked;
mod cmake_builds;
mod cmake_links;
mod cmake_text;
mod components;
mod encodings;
mod generated;
mod in_place;
mod includes;
mod mirror;
mod not_compiled;
mod overview;
mod run;
mod selection;
mod stand_in;
mod unmigrated;

use std::collections::BTreeMap;
use std::fs;
use std::os::unix::fs::MetadataExt;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;

use support::Ran;

/// A source that migrates whole.
const CLEAN: &str = "#include <cuda_runtime.h>\nvoid wait() { cudaDeviceSynchronize(); }\n";
/// A source with one place for a person, at 2:15.
const LEFT: &str =
    "#include <cuda_runtime.h>\nvoid bind() { cudaGraphicsGLRegisterBuffer(0, 0, 0); }\n";

/// Runs graphshift in `folder`, with arguments that hold no spaces.
fn graphshift_in(folder: impl AsRef<Path>, arguments: &str) -> Ran {
    support::run(
        support::graphshift()
            .current_dir(&folder)
            .args(arguments.split(' ')),
    )
}

/// Runs a shell script in `folder`, where `$GRAPHSHIFT` is the tool.
fn shell(folder: impl AsRef<Path>, script: &str) -> Ran {
    support::run(&mut shell_command(folder.as_ref(), script))
}

fn shell_command(folder: &Path, script: &str) -> Command {
    let mut command = support::program("bash");
    command.current_dir(folder).args(["-ec", script]);
    command.env("GRAPHSHIFT", env!("CARGO_BIN_EXE_graphshift"));
    command
}

/// As [`shell`], for a user whom permissions hold back. Root hands the folder to `nobody`.
fn shell_unprivileged(folder: &Path, script: &str) -> Ran {
    const NOBODY: u32 = 65534;
    let mut command = shell_command(folder, script);
    if fs::metadata("/proc/self").unwrap().uid() == 0 {
        // The build folder may lie where that user cannot reach.
        shell(
            folder,
            &format!("cp \"$GRAPHSHIFT\" tool; chown -R {NOBODY} ."),
        )
        .exits(0);
        command
            .uid(NOBODY)
            .gid(NOBODY)
            .env("GRAPHSHIFT", folder.join("tool"));
    }
    support::run(&mut command)
}

fn commit_all(folder: impl AsRef<Path>) {
    let identity = "-c user.name=test -c user.email=test@example.invalid -c commit.gpgsign=false";
    shell(
        folder,
        &format!("git init -q .; git add -A; git {identity} commit -qm all"),
    )
    .exits(0);
}

/// Every file below `folder` with its bytes, without git's and graphshift's own records.
fn contents_of(folder: impl AsRef<Path>) -> BTreeMap<PathBuf, Vec<u8>> {
    let is_record = |name: &str| name == ".git" || name.starts_with(".graphshift-");
    let walk = walkdir::WalkDir::new(&folder).into_iter();
    let files = walk.filter_entry(|entry| !is_record(&entry.file_name().to_string_lossy()));
    files
        .map(Result::unwrap)
        .filter(|entry| entry.file_type().is_file())
        .map(|file| {
            (
                file.path().strip_prefix(&folder).unwrap().into(),
                fs::read(file.path()).unwrap(),
            )
        })
        .collect()
}

#[track_caller]
fn assert_migrated(file: impl AsRef<Path>) {
    let text = support::read(file);
    assert!(
        text.contains("gsDeviceSynchronize") && !text.contains("cuda"),
        "{text}"
    );
}

fn json_of(ran: Ran) -> serde_json::Value {
    serde_json::from_str(&ran.stdout).unwrap_or_else(|error| panic!("{error}\n{ran}"))
}
