//! Whole folders as values, to compare other front ends with `migrate`.

// Each test binary uses a part of it.
#![allow(dead_code)]

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use graphshift::workspace::MANIFEST_NAME;
use graphshift::workspace::RUNTIME_FOLDER;
use tempfile::TempDir;
use walkdir::WalkDir;

use crate::support::{graphshift, run, write};

pub type Tree = BTreeMap<PathBuf, Vec<u8>>;

/// The files below `folder` and the targets of its links, without the runtime and build products.
pub fn contents(folder: &Path) -> Tree {
    let skipped = [RUNTIME_FOLDER, MANIFEST_NAME, "target"];
    let walk = WalkDir::new(folder).min_depth(1).into_iter();
    let entries = walk.filter_entry(|entry| !skipped.iter().any(|name| entry.file_name() == *name));
    let files = entries
        .map(Result::unwrap)
        .filter(|entry| !entry.file_type().is_dir());
    let read = |path: &Path| match fs::read_link(path) {
        Ok(target) => format!("link to {}", target.display()).into_bytes(),
        Err(_) => fs::read(path).unwrap(),
    };
    files
        .map(|file| {
            (
                file.path().strip_prefix(folder).unwrap().to_owned(),
                read(file.path()),
            )
        })
        .collect()
}

pub fn copy(folder: &Path) -> TempDir {
    let copy = tempfile::tempdir().unwrap();
    for (name, bytes) in contents(folder) {
        write(copy.path().join(name), bytes);
    }
    copy
}

/// What `migrate --out` makes of `folder`.
pub fn migrated(folder: &Path) -> Tree {
    let out = tempfile::tempdir().unwrap();
    let ran = run(graphshift()
        .arg("migrate")
        .arg(folder)
        .arg("--out")
        .arg(out.path()));
    assert!(matches!(ran.status.code(), Some(0 | 1)), "{ran}");
    contents(out.path())
}

#[track_caller]
pub fn assert_same(found: &Tree, expected: &Tree) {
    assert_eq!(
        Vec::from_iter(found.keys()),
        Vec::from_iter(expected.keys())
    );
    for (name, bytes) in found {
        let [found, expected] =
            [bytes, &expected[name]].map(|bytes| bytes.escape_ascii().to_string());
        assert_eq!(found, expected, "{}", name.display());
    }
}
