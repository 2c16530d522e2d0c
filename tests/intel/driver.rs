//! Runs a program under the driver, with `probe.cpp` in it, and says what went wrong.

use std::os::unix::process::ExitStatusExt;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use crate::support::{self, Ran, repository};

pub const PRODUCTS: [&str; 3] = ["dg2", "pvc", "bmg"];

/// The fault of a program whose `main` was ended.
pub const SPINS: &str = "does not end";
/// Of `main`, for a program that is known to wait for a result, and for any other.
const SHORT_SECONDS: &str = "3";
const LONG_SECONDS: &str = "240";
const SIGALRM: i32 = 14;

static PROBE: LazyLock<PathBuf> = LazyLock::new(|| library("probe"));

/// Compiles one of this folder's libraries to preload.
pub fn library(name: &str) -> PathBuf {
    support::run(support::intel_driver::script().arg("install")).exits(0);
    let library = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("intel-{name}.so"));
    let source = repository("tests/intel").join(format!("{name}.cpp"));
    let mut compile = support::program(support::compiler());
    compile.args("-fsycl -shared -fPIC -O1 -no-intel-lib -Wall -Wextra -Werror -o".split(' '));
    support::run(compile.arg(&library).arg(source)).exits(0);
    library
}

pub fn command(product: &str, program: &Path, spins: bool) -> Command {
    let mut command = support::intel_driver::script();
    command
        .args([product, "--preload"])
        .args([&PROBE, program])
        .env(
            "PROBE_SECONDS",
            if spins { SHORT_SECONDS } else { LONG_SECONDS },
        )
        // A run that reads memory which nothing has set then goes wrong each time, not rarely.
        .env("MALLOC_PERTURB_", "165")
        // Every graph that can be native is built, at its first launch.
        .env("GRAPHSHIFT_REPLAY", "native")
        .env("GRAPHSHIFT_OPTIMIZE", "gates,merging,lanes")
        // The runtime's own kernels are then compiled once for all programs, but for an Arc: the
        // driver keeps nothing while a variable of its compiler is set.
        .env("NEO_CACHE_PERSISTENT", "1")
        .env("NEO_CACHE_DIR", env!("CARGO_TARGET_TMPDIR"));
    if product == "dg2" {
        command.envs([
            ("OverrideDefaultFP64Settings", "1"),
            ("IGC_EnableDPEmulation", "1"),
        ]);
    }
    command
}

/// What a program prints and returns is no fault, since it depends on results.
pub fn faults(ran: &Ran) -> Vec<String> {
    let noted = ran
        .stderr
        .lines()
        .filter_map(|line| line.strip_prefix("probe: fault: "));
    let mut faults = Vec::from_iter(noted.map(String::from));
    faults.dedup();
    if !ran.stderr.contains("probe: compiled") {
        faults.push(format!(
            "ended before its kernels were compiled: {}",
            ran.stderr
        ));
    }
    match ran.status.signal() {
        Some(SIGALRM) => faults.push(SPINS.into()),
        Some(_) => faults.push(format!("crashed: {}", ran.status)),
        None => {}
    }
    faults
}
