//! How a project's sources are read for one compilation by the stand-in for nvcc.

use std::panic::{RefUnwindSafe, UnwindSafe};
use std::path::{Path, PathBuf};

use graphshift_core::paths::relative_to;

type Originals = dyn Fn(&Path) -> Option<PathBuf> + Send + Sync + RefUnwindSafe + UnwindSafe;

pub struct Reading {
    /// For a migrated file, the one that it was made from and is read from.
    pub originals: Box<Originals>,
    source: PathBuf,
    /// The `#include` lines that the command line adds to the source.
    added_includes: String,
}

impl Reading {
    /// `pre_includes` are the files of `-include`.
    pub fn of(source: &Path, pre_includes: &[PathBuf]) -> Reading {
        let source = source.canonicalize().unwrap_or(source.into());
        let line = |written: &PathBuf| {
            let found = written.canonicalize();
            let beside = found.map(|it| relative_to(&it, &source.with_file_name("")));
            format!(
                "\n#include \"{}\"\n",
                beside.as_ref().unwrap_or(written).display()
            )
        };
        Reading {
            originals: Box::new(|_| None),
            added_includes: pre_includes.iter().map(line).collect(),
            source,
        }
    }

    /// The text that the index is to know the file by.
    pub(super) fn as_indexed(&self, path: &Path, mut bytes: Vec<u8>) -> Vec<u8> {
        if path == self.source {
            bytes.extend(self.added_includes.bytes());
        }
        bytes
    }
}
