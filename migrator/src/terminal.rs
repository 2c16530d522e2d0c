//! What a person at a terminal gets to see.

use std::io::IsTerminal;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// Fewer files are done before anyone could read a bar.
const MANY_FILES: usize = 200;

/// A bar on standard error that clears itself when it is dropped.
pub fn progress(verb: &'static str, steps: usize) -> ProgressBar {
    if !std::io::stderr().is_terminal() {
        return ProgressBar::hidden();
    }
    let style = ProgressStyle::with_template("{prefix} [{bar:30}] {pos}/{len} {wide_msg}");
    ProgressBar::new(steps as u64)
        .with_style(
            style
                .expect("the template is well-formed")
                .progress_chars("=> "),
        )
        .with_prefix(verb)
        .with_finish(ProgressFinish::AndClear)
}

pub fn file_progress(files: usize) -> ProgressBar {
    if files < MANY_FILES {
        ProgressBar::hidden()
    } else {
        progress("Migrating", files)
    }
}

/// Words as a POSIX shell reads them back.
pub fn shell_words(words: &[impl AsRef<std::ffi::OsStr>]) -> String {
    let is_plain = |word: &str| {
        // No file matches a pattern for the linker, so the shell leaves it alone.
        let also = if word.starts_with("-Wl,") { "*" } else { "" };
        let is_safe = |found| "-_=+,./:@".contains(found) || also.contains(found);
        word.chars()
            .all(|found| found.is_alphanumeric() || is_safe(found))
    };
    let quoted = words
        .iter()
        .map(|word| match word.as_ref().to_string_lossy() {
            // Quoting only where it must keeps the line usable in `$(...)`, which removes no quotes.
            word if !word.is_empty() && is_plain(&word) => word.into_owned(),
            word => format!("'{}'", word.replace('\'', r"'\''")),
        });
    quoted.collect::<Vec<_>>().join(" ")
}

/// Text from a file or its name, with nothing that a terminal would act on.
pub fn printable(text: &str) -> String {
    text.replace(
        |found: char| found.is_control() && found != '\t',
        "\u{FFFD}",
    )
}

/// Breaks lines at spaces. Indented lines are examples, and stay as they are.
pub(crate) fn wrap(text: &str, width: usize) -> String {
    let mut lines = Vec::new();
    for mut rest in text.lines() {
        while rest.len() > width && !rest.starts_with(' ') {
            let spaces = rest.match_indices(' ').map(|(at, _)| at);
            let Some(at) = spaces.take_while(|&at| at <= width).last() else {
                break;
            };
            lines.push(&rest[..at]);
            rest = rest[at..].trim_start();
        }
        lines.push(rest);
    }
    lines.join("\n") + "\n"
}
