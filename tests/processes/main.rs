//! Whole processes on the real SYCL device: how they are built, start, load libraries, last and end.

#[path = "../support/mod.rs"]
mod support;

mod builds;
mod endings;
mod kernel_cache;
mod libraries;
mod soak;
mod start_up;

use std::path::{Path, PathBuf};

use support::{RUN_LIMIT, Ran};

fn input(name: &str) -> PathBuf {
    support::repository("tests/processes/inputs").join(name)
}

/// Runs a program in its own folder, with the arguments in `words`. Its kernels are compiled anew,
/// since several of the races that are tested need the time which that takes.
fn start(program: &Path, words: &str, variables: &[(&str, &str)]) -> Ran {
    let mut command = support::program(program);
    command
        .current_dir(program.with_file_name(""))
        .args(words.split_whitespace())
        .env("GRAPHSHIFT_KERNEL_CACHE_MB", "0")
        .envs(variables.iter().copied());
    support::run_within(&mut command, RUN_LIMIT)
}

/// Migrates a project into `folder` and builds it with CMake. Returns the build folder.
fn build_with_cmake(project: &Path, folder: &Path, options: &[&str]) -> PathBuf {
    support::cmake::migrate(project, folder)
        .and_then(|tree| support::cmake::build(&tree, options))
        .unwrap_or_else(|failure| panic!("{failure}"))
}
