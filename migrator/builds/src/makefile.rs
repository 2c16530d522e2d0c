//! Makefiles and other build files, which are read but never changed.

use std::path::{Path, PathBuf};

use graphshift_core::paths::normalize;
use graphshift_core::{Code, Diagnostic, FileMigration, Severity};

use crate::arguments;
use crate::cmake::syntax::is_name_byte;

pub static OTHER_BUILD: Code = Code {
    id: "GS207",
    severity: Severity::Error,
    title: "a build file that is not CMake's",
    explanation: "Makefiles and other build files are copied as they are. To keep using one, replace \
        nvcc with the SYCL compiler and `.cu` with `.sycl.cpp`, drop nvcc's flags, and add what \
        `graphshift flags --compile` and `graphshift flags --link` print. A tree without CMake \
        files also gets a CMakeLists.txt that builds it.",
};

/// One diagnostic, at the first sign of CUDA outside a comment.
pub fn check(bytes: &[u8]) -> FileMigration {
    let lower = bytes.to_ascii_lowercase();
    let signs: [&[u8]; 7] = [
        b"nvcc",
        b".cu",
        b"cudart",
        b"-lcuda",
        b"-lcublas",
        b"cudacompile",
        b"cudaextension",
    ];
    let is_commented = |at: usize| {
        let start = memchr::memrchr(b'\n', &lower[..at]).map_or(0, |end| end + 1);
        lower[start..at].contains(&b'#')
    };
    let firsts = signs.into_iter().filter_map(|sign| {
        let mut found = memchr::memmem::find_iter(&lower, sign).map(|at| at..at + sign.len());
        found.find(|range| {
            !lower.get(range.end).is_some_and(|&next| is_name_byte(next))
                && !is_commented(range.start)
        })
    });
    let diagnostic = firsts.min_by_key(|range| range.start).map(|range| {
        let message = "this build file uses CUDA, and only CMake files are migrated";
        Diagnostic::new(&OTHER_BUILD, range, message)
            .with_help("`graphshift flags` prints the compile and link flags of migrated code")
    });
    FileMigration {
        diagnostics: Vec::from_iter(diagnostic),
        ..FileMigration::default()
    }
}

/// The folders of the `-I` flags that are written out, relative to `folder`.
pub fn include_dirs(folder: &Path, bytes: &[u8]) -> Vec<PathBuf> {
    let text = String::from_utf8_lossy(bytes);
    let lines = text.lines().filter_map(|line| line.split('#').next());
    let words = lines.flat_map(|line| line.split([' ', '\t', '=']));
    let words: Vec<_> = words
        .filter(|word| !word.is_empty())
        .map(str::to_owned)
        .collect();
    let named = arguments::include_dirs(&words).into_iter();
    named
        .filter(|named| !named.is_empty() && !named.starts_with('/') && !named.contains('$'))
        .map(|named| normalize(&folder.join(named)))
        .collect()
}
