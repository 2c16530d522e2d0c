//! What the integration tests share. Include it with `#[path = "../support/mod.rs"] mod support;`.

// Each test binary uses a part of it.
#![allow(dead_code)]

pub mod cmake;
pub mod intel_driver;

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};
use std::{env, thread};

use tempfile::TempDir;

/// Long enough for a cold build on a busy machine; only a hang reaches it.
const BUILD_LIMIT: Duration = Duration::from_secs(900);
pub const RUN_LIMIT: Duration = Duration::from_secs(120);

/// The variables that change how a migrated program runs.
const RUNTIME_VARIABLES: [&str; 6] = [
    "GRAPHSHIFT_KERNEL_CACHE_MB",
    "GRAPHSHIFT_REPLAY",
    "GRAPHSHIFT_SINGLE_QUEUE",
    "GRAPHSHIFT_MAX_ARG_BYTES",
    "GRAPHSHIFT_SUBDEVICES",
    "GRAPHSHIFT_LOG",
];

/// A path below the repository's root.
pub fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .with_file_name("")
        .join(path)
}

/// The SYCL compiler, found as `graphshift run` finds it.
pub fn compiler() -> PathBuf {
    let named = env::var_os("GRAPHSHIFT_CXX");
    graphshift::driver::find_compiler(named.as_ref())
        .unwrap_or_else(|error| panic!("{error}\nscripts/test installs one."))
}

/// A command that gets no help from the environment: no library path, and the runtime's defaults.
pub fn program(path: impl AsRef<Path>) -> Command {
    let mut command = Command::new(path.as_ref());
    for variable in RUNTIME_VARIABLES
        .into_iter()
        .chain(["CLICOLOR_FORCE", "NO_COLOR"])
    {
        command.env_remove(variable);
    }
    // A compiler that the user named may need the paths of its own set-up script.
    if env::var_os("ONEAPI_ROOT").is_none() {
        command.env_remove("LD_LIBRARY_PATH");
    }
    command
}

pub fn graphshift() -> Command {
    program(env!("CARGO_BIN_EXE_graphshift"))
}

/// Migrates and builds `path` with `graphshift run`, and returns the program. The tests themselves
/// fill the cores, so this runs one compiler at a time.
pub fn build(path: impl AsRef<Path>, options: &[&str]) -> PathBuf {
    try_build(path.as_ref(), options).unwrap_or_else(|failure| panic!("{failure}"))
}

pub fn try_build(path: &Path, options: &[&str]) -> Result<PathBuf, Ran> {
    let ran = run(graphshift()
        .args(["run", "--no-run", "--jobs=1"])
        .arg(path)
        .args(options));
    Ok(ran.succeeded()?.stdout.trim_end().into())
}

/// A fresh folder with these files in it.
pub fn folder_with<Contents: AsRef<[u8]>>(files: &[(&str, Contents)]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, contents) in files {
        write(folder.path().join(name), contents);
    }
    folder
}

pub fn write(path: impl AsRef<Path>, contents: impl AsRef<[u8]>) {
    graphshift::present::output::write_with_folders(path.as_ref(), contents.as_ref()).unwrap();
}

#[track_caller]
pub fn read(path: impl AsRef<Path>) -> String {
    let path = path.as_ref();
    fs::read_to_string(path).unwrap_or_else(|error| panic!("{}: {error}", path.display()))
}

/// How a command ended, and what it printed.
#[derive(Debug)]
pub struct Ran {
    command: String,
    pub status: ExitStatus,
    pub stdout_bytes: Vec<u8>,
    pub stdout: String,
    pub stderr: String,
}

pub fn run(command: &mut Command) -> Ran {
    run_within(command, BUILD_LIMIT)
}

/// Runs `command`, and kills it if it is still running after `limit`.
pub fn run_within(command: &mut Command, limit: Duration) -> Ran {
    let outputs = tempfile::tempdir().unwrap();
    let [stdout, stderr] = ["stdout", "stderr"].map(|name| outputs.path().join(name));
    command
        .stdin(Stdio::null())
        .stdout(File::create(&stdout).unwrap())
        .stderr(File::create(&stderr).unwrap());
    let mut child = command
        .spawn()
        .unwrap_or_else(|error| panic!("cannot start {command:?}: {error}"));
    let started = Instant::now();
    let mut remark = String::new();
    while child.try_wait().unwrap().is_none() {
        if started.elapsed() > limit {
            child.kill().unwrap();
            remark = format!("\n(killed after {limit:?})");
        }
        thread::sleep(
            (started.elapsed() / 8).clamp(Duration::from_millis(1), Duration::from_millis(50)),
        );
    }
    let stdout_bytes = fs::read(stdout).unwrap();
    Ran {
        command: format!("{command:?}"),
        status: child.wait().unwrap(),
        stdout: String::from_utf8_lossy(&stdout_bytes).into_owned(),
        stdout_bytes,
        stderr: String::from_utf8_lossy(&fs::read(stderr).unwrap()).into_owned() + &remark,
    }
}

impl Ran {
    pub fn succeeded(self) -> Result<Ran, Ran> {
        if self.status.success() {
            Ok(self)
        } else {
            Err(self)
        }
    }

    #[track_caller]
    pub fn exits(self, code: i32) -> Ran {
        assert_eq!(self.status.code(), Some(code), "{self}");
        self
    }

    #[track_caller]
    pub fn prints(self, text: &str) -> Ran {
        assert!(
            self.stdout.contains(text),
            "no {text:?} on standard output\n{self}"
        );
        self
    }

    #[track_caller]
    pub fn complains(self, text: &str) -> Ran {
        assert!(
            self.stderr.contains(text),
            "no {text:?} on standard error\n{self}"
        );
        self
    }
}

impl std::fmt::Display for Ran {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Ran {
            command,
            status,
            stdout,
            stderr,
            ..
        } = self;
        write!(
            out,
            "{command}\n{status}\n--- standard output\n{stdout}\n--- standard error\n{stderr}"
        )
    }
}
