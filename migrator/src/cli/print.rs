//! Writes to the terminal.

use std::io::{self, Write};

use anstyle::AnsiColor;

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
