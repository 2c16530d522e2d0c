//! Progress, which only a terminal gets to see.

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
