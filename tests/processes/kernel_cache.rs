//! What the CPU's driver has compiled is kept for the next start.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use tempfile::{TempDir, tempdir};

use crate::start;
use crate::support::{self, Ran, read, repository};

const CASE: &str = "tests/conformance/apps/token_decode";

struct Starts {
    program: PathBuf,
    cache: TempDir,
}

impl Starts {
    fn new() -> Starts {
        Starts {
            program: support::build(repository(CASE), &[]),
            cache: tempdir().unwrap(),
        }
    }

    fn with_bound(&self, megabytes: &str) -> Ran {
        let variables = [
            ("GRAPHSHIFT_CACHE", self.cache.path().to_str().unwrap()),
            ("GRAPHSHIFT_KERNEL_CACHE_MB", megabytes),
            ("SYCL_UR_TRACE", "2"),
        ];
        start(&self.program, "", &variables)
    }

    /// How many modules a start with the right result gave the driver to compile.
    fn compilations(&self, megabytes: &str) -> usize {
        let ran = self.with_bound(megabytes).exits(0);
        for line in read(repository(CASE).join("expected.txt")).lines() {
            assert!(ran.stdout.contains(line), "{ran}");
        }
        ran.stdout.matches("---> urProgramCreateWithIL").count()
    }

    fn folder(&self) -> PathBuf {
        self.cache.path().join("kernels-v1")
    }

    fn files(&self) -> Vec<PathBuf> {
        let files = fs::read_dir(self.folder()).unwrap();
        files.map(|file| file.unwrap().path()).collect()
    }
}

fn change(file: &Path, edit: impl FnOnce(&mut Vec<u8>)) {
    let mut bytes = fs::read(file).unwrap();
    edit(&mut bytes);
    fs::write(file, bytes).unwrap();
}

#[test]
fn a_second_start_compiles_only_what_is_damaged() {
    let starts = Starts::new();
    assert!(starts.compilations("") >= 2);
    assert_eq!(starts.compilations(""), 0);
    let files = starts.files();
    change(&files[0], |bytes| *bytes.last_mut().unwrap() ^= 1);
    change(&files[1], |bytes| bytes.truncate(10));
    assert_eq!(starts.compilations(""), 2);
    assert_eq!(starts.compilations(""), 0);
}

#[test]
fn a_folder_that_others_may_write_is_not_read_and_clean_removes_it() {
    let starts = Starts::new();
    let all = starts.compilations("");
    fs::set_permissions(starts.folder(), fs::Permissions::from_mode(0o777)).unwrap();
    assert_eq!(starts.compilations(""), all);
    let mut clean = support::graphshift();
    support::run(
        clean
            .arg("clean")
            .env("GRAPHSHIFT_CACHE", starts.cache.path()),
    )
    .exits(0);
    assert!(!starts.folder().exists());
}

#[test]
fn the_oldest_files_go_beyond_the_bound() {
    let starts = Starts::new();
    fs::create_dir(starts.folder()).unwrap();
    fs::set_permissions(starts.folder(), fs::Permissions::from_mode(0o700)).unwrap();
    let old = starts.folder().join("old");
    let file = fs::File::create(&old).unwrap();
    file.set_len(8 << 20).unwrap();
    file.set_modified(std::time::UNIX_EPOCH).unwrap();
    starts.compilations("8");
    assert!(!old.exists());
    assert_eq!(starts.compilations("8"), 0);
}

#[test]
fn a_bound_of_zero_keeps_nothing_and_a_bad_one_is_named() {
    let starts = Starts::new();
    assert!(starts.compilations("0") > 0);
    assert!(!starts.folder().exists());
    let ran = starts.with_bound("1G");
    let message = "GRAPHSHIFT_KERNEL_CACHE_MB is `1G`, not a number";
    assert!(ran.stderr.contains(message), "{ran}");
}
