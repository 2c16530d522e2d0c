//! Writes to the terminal.

use std::io::{self, Write};
use std::path::PathBuf;

use anstyle::AnsiColor;

use crate::terminal::{printable, shell_words};
use crate::workspace::Project;

pub fn print_error(error: &anyhow::Error) {
    let red = AnsiColor::BrightRed.on_default().bold();
    let _ = writeln!(anstream::stderr(), "{red}error{red:#}: {error:#}");
}

/// Writes coloured text to a stream in large pieces, without the colours where they are not wanted.
pub fn print_to(
    mut stream: impl Write,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let mut buffered = io::BufWriter::with_capacity(1 << 16, &mut stream);
    write(&mut buffered)?;
    buffered.flush()
}

/// Says what a tree for the project's own build lacks.
pub fn note_left_out(project: &Project) {
    const MOST_PRODUCTS: usize = 8;
    let names = |paths: &[PathBuf]| {
        let shown = Vec::from_iter(paths.iter().map(|path| project.shown(path)));
        printable(&shell_words(&shown))
    };
    let (products, passed_over) = (&project.ignored().products, &project.ignored().passed_over);
    if !products.is_empty() {
        let (first, rest) = products.split_at(products.len().min(MOST_PRODUCTS));
        let more = match rest.len() {
            0 => String::new(),
            count => format!(" and {count} more"),
        };
        let first = names(first);
        eprintln!("note: the tree lacks what earlier builds and tools made: {first}{more}");
    }
    if !passed_over.is_empty() {
        eprintln!(
            "warning: the tree lacks what git ignores and is too large or cannot be read: {}\n  \
             If the build reads one of them, give it as a further PATH.",
            names(passed_over)
        );
    }
}
