//! Makefiles and other build files, which are read but never changed.

use std::ops::Range;
use std::path::{Path, PathBuf};

use graphshift_core::paths::normalize;
use graphshift_core::{Code, Diagnostic, FileMigration, Severity, is_script};

use crate::arguments;
use crate::cmake::syntax::is_name_byte;

pub static OTHER_BUILD: Code = Code {
    id: "GS207",
    severity: Severity::Error,
    title: "a build file that is not CMake's",
    explanation: "Makefiles, Meson's files, shell scripts and other build files are copied as they are. \
        `graphshift build` runs them unchanged, with a stand-in for nvcc. To leave CUDA for good, replace \
        nvcc with the SYCL compiler and `.cu` with `.sycl.cpp`, drop nvcc's flags, and add what \
        `graphshift flags --compile` and `graphshift flags --link` print. A tree without CMake \
        files also gets a CMakeLists.txt that builds it.",
};

const SIGNS: [&str; 8] = [
    "nvcc",
    ".cu",
    "cudart",
    "-lcuda",
    "-lcublas",
    "cudacompile",
    "cudaextension",
    "'cuda'",
];
/// A line of a script with one of these only asks about nvcc, or speaks of it.
const QUESTIONS: [&str; 5] = [
    "nvcc --version",
    "which nvcc",
    "command -v nvcc",
    "echo ",
    "printf ",
];

/// The first sign of CUDA outside a comment. Scripts handle CUDA's files for many reasons, so there
/// only nvcc counts.
fn first_sign(bytes: &[u8], is_script: bool) -> Option<Range<usize>> {
    let lower = bytes.to_ascii_lowercase();
    let is_idle = |at: usize| {
        let start = memchr::memrchr(b'\n', &lower[..at]).map_or(0, |end| end + 1);
        let before = &lower[start..at];
        if !is_script {
            return before.contains(&b'#');
        }
        let command = before.iter().rposition(|byte| b";&|(`".contains(byte));
        let command = command.map_or(start, |end| start + end + 1);
        let is_asked = |question: &&str| {
            let found = memchr::memmem::find(
                &lower[command..(at + 16).min(lower.len())],
                question.as_bytes(),
            );
            found.is_some_and(|found| command + found <= at)
        };
        // `$#` and `${name#prefix}` start no comment.
        before.starts_with(b"#")
            || before
                .windows(2)
                .any(|pair| pair[0].is_ascii_whitespace() && pair[1] == b'#')
            || QUESTIONS.iter().any(is_asked)
    };
    let signs = if is_script { &SIGNS[..1] } else { &SIGNS };
    let firsts = signs.iter().filter_map(|sign| {
        let mut found = memchr::memmem::find_iter(&lower, sign).map(|at| at..at + sign.len());
        found.find(|range| {
            !lower.get(range.end).is_some_and(|&next| is_name_byte(next)) && !is_idle(range.start)
        })
    });
    firsts.min_by_key(|range| range.start)
}

/// Whether this is a script that has no part in the build of CUDA code.
pub fn is_unrelated_script(path: &Path, bytes: &[u8]) -> bool {
    is_script(path) && first_sign(bytes, true).is_none()
}

/// One diagnostic, at the first sign of CUDA.
pub fn check(bytes: &[u8]) -> FileMigration {
    check_file(Path::new("Makefile"), bytes)
}

/// As [`check`], for a build file of any kind.
pub fn check_file(path: &Path, bytes: &[u8]) -> FileMigration {
    let diagnostic = first_sign(bytes, is_script(path)).map(|range| {
        let message = "this build file uses CUDA, and only CMake files are migrated";
        Diagnostic::new(&OTHER_BUILD, range, message).with_help(
            "`graphshift build` runs it as it is; `graphshift flags` prints the flags to rewrite it with",
        )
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
