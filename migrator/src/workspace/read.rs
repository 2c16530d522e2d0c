//! Reads a file, and turns what goes wrong with it into a diagnostic.

use std::fs;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;

use graphshift_core::Diagnostic;
use graphshift_cpp::MAX_FILE_BYTES;

use super::codes;

pub(super) fn problem(
    code: &'static graphshift_core::Code,
    message: impl Into<String>,
) -> Box<Diagnostic> {
    Box::new(Diagnostic::new(code, 0..0, message))
}

pub fn unreadable(cause: &dyn std::fmt::Display) -> Diagnostic {
    *problem(&codes::UNREADABLE, format!("cannot read this: {cause}"))
}

/// A file's bytes, unless it is over the limit.
pub(crate) fn read(path: &Path) -> Result<Vec<u8>, Box<Diagnostic>> {
    let size = fs::metadata(path)
        .map_err(|error| unreadable(&error))?
        .len();
    if size > MAX_FILE_BYTES as u64 {
        let limit = MAX_FILE_BYTES >> 20;
        let message =
            format!("this file has {size} bytes; the limit is {limit} MiB, so it stays as it is");
        return Err(problem(&codes::TOO_LARGE, message));
    }
    Ok(fs::read(path).map_err(|error| unreadable(&error))?)
}

/// Keeps a fault on one file from ending the migration of the rest.
pub(super) fn guarded<T>(work: impl FnOnce() -> T) -> Result<T, Box<Diagnostic>> {
    catch_unwind(AssertUnwindSafe(work)).map_err(|_| {
        problem(
            &codes::INTERNAL,
            "graphshift failed on this file, so it stays as it is",
        )
    })
}
