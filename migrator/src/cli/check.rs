//! `graphshift check`

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::{ValueEnum, ValueHint};

use super::Status;
use super::print::print_to;
use crate::present::report::{FileReport, Totals, html, json, sarif, text};
use crate::workspace::{FileKind, Project, Selection};

const EXAMPLES: &str = "\
Examples:
  graphshift check .
  graphshift check . --format html -o report.html
  graphshift check src include --exclude 'tests/' --format sarif";

#[derive(Debug, Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Format {
    Text,
    Json,
    Sarif,
    /// One page, with the changes side by side
    Html,
}

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
    /// Write the report to a file
    #[arg(short, long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    output: Option<PathBuf>,
    #[command(flatten)]
    selection: Selection,
}

pub fn run(args: Args) -> Result<Status> {
    let project = Project::open_in_context(&args.selection)?;
    let files = project
        .tree()
        .into_iter()
        .filter(|entry| entry.kind != FileKind::Folder);
    let results = project.plan(files, |entry, outcome| {
        let diff = if args.format == Format::Html {
            html::side_by_side(&outcome)
        } else {
            String::new()
        };
        (FileReport::new(&project, entry, &outcome), diff)
    });
    let (reports, diffs): (Vec<_>, Vec<_>) = results.into_iter().unzip();
    let totals = Totals::of(&reports);
    let write = |out: &mut dyn Write| match args.format {
        Format::Text => text::write(out, &reports, &totals),
        Format::Json => writeln!(out, "{:#}", json::document(&reports, &totals)),
        Format::Sarif => writeln!(out, "{:#}", sarif::document(&reports)),
        Format::Html => html::write(out, &reports, &diffs, &totals),
    };
    match (&args.output, args.format) {
        (Some(path), format) => {
            let written = std::fs::File::create(path).and_then(|file| match format {
                Format::Text => print_to(anstream::StripStream::new(file), write),
                _ => print_to(file, write),
            });
            written.with_context(|| format!("cannot write {}", path.display()))?;
        }
        (None, Format::Text) => print_to(anstream::stdout(), write)?,
        (None, _) => print_to(io::stdout(), write)?,
    }
    Ok(Status::of(&reports))
}
