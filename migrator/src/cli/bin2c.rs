//! The `bin2c` of the stand-in toolkit, by which builds put a module into a program.

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::{Parser, ValueEnum};

use super::Status;

const BYTES_A_LINE: usize = 16;

#[derive(Debug, clap::Args)]
#[command(disable_help_flag = true)]
pub struct Args {
    #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
    words: Vec<String>,
}

/// Prints a file as an array of C
#[derive(Parser)]
#[command(name = "bin2c", no_binary_name = true)]
struct Options {
    #[arg(short, long, default_value = "imageBytes")]
    name: String,
    #[arg(short = 't', long = "type", default_value = "char")]
    element: Element,
    #[arg(short = 'c', long = "const")]
    is_const: bool,
    #[arg(long = "static")]
    is_static: bool,
    /// Bytes to add after the last element of the file
    #[arg(short, long, value_delimiter = ',', value_parser = byte)]
    padd: Vec<u8>,
    /// Also define NAMELength, the number of elements
    #[arg(short, long)]
    length: bool,
    #[arg(short, long)]
    alignment: Option<u32>,
    #[arg(short, long)]
    section: Option<String>,
    /// Write uint64_t for longlong
    #[arg(long)]
    stdint: bool,
    file: PathBuf,
}

#[derive(Clone, Copy, ValueEnum)]
enum Element {
    Char,
    Short,
    Int,
    Longlong,
}

fn byte(text: &str) -> Result<u8, std::num::ParseIntError> {
    match text.strip_prefix("0x") {
        Some(digits) => u8::from_str_radix(digits, 16),
        None => text.parse(),
    }
}

pub fn run(args: Args) -> Result<Status> {
    // These short options have several letters.
    let options = Options::parse_from(args.words.iter().map(|word| match &**word {
        "-st" => "--static",
        "-stdint" => "--stdint",
        other => other,
    }));
    let (name, file) = (&options.name, &options.file);
    let mut bytes =
        std::fs::read(file).with_context(|| format!("cannot read {}", file.display()))?;
    let (element, width) = match options.element {
        Element::Char => ("unsigned char", 1),
        Element::Short => ("unsigned short", 2),
        Element::Int => ("unsigned int", 4),
        Element::Longlong if options.stdint => ("uint64_t", 8),
        Element::Longlong => ("unsigned long long", 8),
    };
    for added in [&[][..], &options.padd] {
        bytes.extend(added);
        bytes.resize(bytes.len().next_multiple_of(width), 0);
    }

    let mut out = BufWriter::new(io::stdout().lock());
    if options.stdint || options.length {
        writeln!(out, "#include <stdint.h>")?;
    }
    writeln!(out, "#ifdef __cplusplus\nextern \"C\" {{\n#endif")?;
    if let Some(alignment) = options.alignment {
        writeln!(out, "__attribute__((aligned({alignment})))")?;
    }
    if let Some(section) = &options.section {
        writeln!(out, "__attribute__((section({section:?})))")?;
    }
    let storage = if options.is_static { "static " } else { "" };
    let qualifier = if options.is_const { "const " } else { "" };
    writeln!(out, "{storage}{qualifier}{element} {name}[] = {{")?;
    for line in bytes.chunks(BYTES_A_LINE) {
        for number in line.chunks(width) {
            let from_top = number.iter().rev();
            let value = from_top.fold(0, |high, &low| high << 8 | u64::from(low));
            write!(out, "{value:#0digits$x},", digits = 2 + 2 * width)?;
        }
        writeln!(out)?;
    }
    writeln!(out, "}};")?;
    if options.length {
        writeln!(out, "uint32_t {name}Length = {};", bytes.len() / width)?;
    }
    writeln!(out, "#ifdef __cplusplus\n}}\n#endif")?;
    out.flush()?;
    Ok(Status::Done)
}
