//! `graphshift diff`

use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::{ValueEnum, ValueHint};
use graphshift_core::paths::relative_to;
use graphshift_cpp::MAX_FILE_BYTES;
use rayon::prelude::*;

use super::Status;
use super::print::print_to;
use crate::present::preview::patch::{self, FilePatch};
use crate::present::preview::{self, Change, json, stat};
use crate::present::report::{FileReport, text};
use crate::terminal::shell_words;
use crate::workspace::RUNTIME_FOLDER;
use crate::workspace::{Project, Selection, real_path};

const EXAMPLES: &str = "\
Examples:
  graphshift diff src/solver.cu
  graphshift diff . | git apply && graphshift runtime .
  graphshift diff --stdin src/solver.cu --format source < src/solver.cu";

#[derive(Debug, Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Format {
    /// A patch that `git apply` takes
    Unified,
    /// Lines added and removed, by file
    Stat,
    /// Each edit with its place
    Json,
    /// The migrated text of the buffer on standard input
    Source,
}

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("paths", |paths| paths.required_unless_present("stdin")))]
pub struct Args {
    #[arg(long, value_enum, default_value_t = Format::Unified)]
    #[arg(
        default_value_if("stat", "true", "stat"),
        requires_if("source", "stdin")
    )]
    format: Format,
    /// The same as --format stat
    #[arg(long, conflicts_with = "format")]
    stat: bool,
    /// Lines of context
    #[arg(short = 'U', long, value_name = "N", default_value_t = 3)]
    unified: u32,
    /// Migrate standard input as this file, in the project at PATH or else the one around the file
    #[arg(long, visible_alias = "stdin-filename", value_name = "FILE", value_hint = ValueHint::FilePath)]
    stdin: Option<PathBuf>,
    /// Print no diagnostics, for editors that mix them into a filter's output
    #[arg(short, long)]
    quiet: bool,
    #[command(flatten)]
    selection: Selection,
}

pub fn run(mut args: Args) -> Result<Status> {
    let here = std::env::current_dir().context("cannot read the current folder")?;
    let mut advice = Vec::new();
    let (changes, reports) = if let Some(name) = &args.stdin {
        let buffer = read_buffer()?;
        let (change, report) = migrate_buffer(&real_path(name), &buffer, &mut args.selection)?;
        if args.format == Format::Source {
            let migrated = change.as_ref().map_or((&buffer).into(), Change::migrated);
            print_to(io::stdout(), |out| out.write_all(&migrated))?;
        }
        (Vec::from_iter(change), vec![report])
    } else {
        let project = Project::open_in_context(&args.selection)?;
        let (changes, reports) = preview::plan(&project, |entry| project.migrate(entry));
        if args.format == Format::Unified && !changes.is_empty() {
            advice = how_to_apply(&project, &here);
        }
        (changes, reports)
    };
    print(&changes, &here, &args)?;
    if !args.quiet {
        print_to(anstream::stderr(), |out| {
            text::diagnostics(out, &reports)?;
            advice.iter().try_for_each(|line| writeln!(out, "{line}"))
        })?;
    }
    Ok(Status::of(&reports))
}

fn read_buffer() -> Result<Vec<u8>> {
    let mut buffer = Vec::new();
    let mut input = io::stdin().take(MAX_FILE_BYTES as u64 + 1);
    input
        .read_to_end(&mut buffer)
        .context("cannot read standard input")?;
    ensure!(
        buffer.len() <= MAX_FILE_BYTES,
        "standard input is over the limit of {} MiB",
        MAX_FILE_BYTES >> 20
    );
    Ok(buffer)
}

fn migrate_buffer(
    path: &Path,
    buffer: &[u8],
    selection: &mut Selection,
) -> Result<(Option<Change>, FileReport)> {
    ensure!(
        !path.is_dir(),
        "--stdin takes a file's name, and {} is a folder",
        path.display()
    );
    if selection.paths.is_empty()
        && selection.root.is_none()
        && selection.compile_database.is_none()
    {
        selection.enclose(path);
    }
    let mut project = Project::open(selection)?;
    let entry = project.buffer_entry(path);
    project.overlay(&entry, buffer);
    let outcome = project.migrate_buffer(&entry, buffer.to_vec());
    let report = FileReport::new(&project, &entry, &outcome);
    Ok((Change::of(&project, &entry, outcome), report))
}

fn print(changes: &[Change], here: &Path, args: &Args) -> io::Result<()> {
    // A stream that strips colours would also strip bytes of the sources.
    let format = patch::Format {
        context: args.unified as usize,
        color: anstream::AutoStream::choice(&io::stdout()) != anstream::ColorChoice::Never,
    };
    print_to(io::stdout(), |out| match args.format {
        Format::Source => Ok(()),
        Format::Json => writeln!(out, "{:#}", json::document(changes, here)),
        Format::Unified | Format::Stat => {
            let migrated: Vec<_> = changes.iter().map(Change::migrated).collect();
            let pairs = changes.par_iter().zip(&migrated);
            let patches: Vec<_> = pairs
                .map(|(change, new)| FilePatch::new(change, new, here))
                .collect();
            match args.format {
                Format::Stat => stat::write(out, &patches, format),
                _ => patches
                    .iter()
                    .try_for_each(|patch| patch.write(out, format)),
            }
        }
    })
}

fn how_to_apply(project: &Project, here: &Path) -> Vec<String> {
    let mut advice = Vec::new();
    // Git reads a patch's names from the top of the repository, and passes silently over the rest.
    let top = here.ancestors().find(|folder| folder.join(".git").exists());
    if let Some(top) = top.filter(|top| *top != here) {
        let below = shell_words(&[relative_to(here, top)]);
        advice.push(format!(
            "note: in this folder, apply the diff with `git apply --directory={below}`"
        ));
    }
    if project.is_tree() && !project.root().join(RUNTIME_FOLDER).exists() {
        let root = Path::new(".").join(relative_to(project.root(), here));
        let root = shell_words(&[root.components().collect::<PathBuf>()]);
        advice.push(format!(
            "note: the diff leaves out the runtime, which `graphshift runtime {root}` writes"
        ));
    }
    advice
}
