//! `graphshift check`

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::{ValueEnum, ValueHint};
use graphshift_builds::settings::Settings;

use super::Status;
use super::architectures::Architectures;
use super::print::print_to;
use crate::driver::facts::FACTS;
use crate::present::report::folders::Folder;
use crate::present::report::overview::Overview;
use crate::present::report::{FileReport, Totals, html, json, sarif, text};
use crate::workspace::{Build, FileKind, Project, Selection};

const EXAMPLES: &str = "\
Examples:
  graphshift check .
  graphshift check . -p build
  graphshift check . -D USE_FP16 --arch sm_80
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
    /// A macro of the build. With this, -U, --arch or -p, errors that it does not compile are listed apart
    #[arg(short = 'D', value_name = "NAME[=VALUE]")]
    definitions: Vec<String>,
    /// A macro that the build leaves undefined
    #[arg(short = 'U', value_name = "NAME")]
    undefined: Vec<String>,
    #[command(flatten)]
    architectures: Architectures,
    #[command(flatten)]
    selection: Selection,
}

impl Args {
    /// None if they say nothing of a build.
    fn build(&self) -> Option<Build> {
        let mut settings = Settings::default();
        self.definitions.iter().for_each(|it| settings.define(it));
        self.undefined.iter().for_each(|it| settings.undefine(it));
        settings.architectures.extend(&self.architectures.given);
        let is_described = !settings.directives.is_empty()
            || !settings.architectures.is_empty()
            || self.selection.compile_database.is_some();
        let mut of_toolkit = Settings::default();
        let names = ["__CUDACC_VER_MAJOR__", "__CUDACC_VER_MINOR__"];
        for (name, number) in names.iter().zip(FACTS.word("toolkit.release").split('.')) {
            of_toolkit.define(&format!("{name}={number}"));
        }
        of_toolkit.define(&format!(
            "CUDART_VERSION={}",
            FACTS.word("toolkit.release-number")
        ));
        for version in FACTS.words("toolkit.versions") {
            of_toolkit.define(version);
        }
        is_described.then(|| Build {
            settings,
            of_toolkit: of_toolkit.directives,
            oldest_architecture: FACTS.word("architectures").parse().unwrap_or_default(),
        })
    }
}

pub fn run(args: Args) -> Result<Status> {
    let project = Project::open_in_context(&args.selection)?;
    let compiled = args.build().map(|build| project.compiled_by(&build));
    if let (Some(compiled), Some(database)) = (&compiled, &args.selection.compile_database) {
        // A template counts as read whatever the database says.
        let mut sources = project.entries().iter().filter(|entry| {
            entry.kind == FileKind::Source && entry.path.extension() != Some("in".as_ref())
        });
        ensure!(
            sources.any(|entry| compiled.reads(&entry.path)),
            "the compile database {} reaches none of these sources. One from the tree of \
             `graphshift build` names the copies: give that of the project's CUDA build, or its -D and --arch",
            database.display()
        );
    }
    let mut files = project.tree();
    files.retain(|entry| entry.kind != FileKind::Folder);
    let in_tree = files.len();
    // These are not reported, but their errors keep a folder from being ready.
    files.extend(
        project
            .reached()
            .iter()
            .filter(|it| !project.carries(&it.path)),
    );
    let results = project.plan(files.iter().copied(), |entry, outcome| {
        let diff = if args.format == Format::Html {
            html::side_by_side(&outcome)
        } else {
            String::new()
        };
        let mut report = FileReport::new(&project, entry, &outcome);
        let apart = compiled
            .as_ref()
            .map(|it| report.take_not_compiled(entry, it));
        (report, diff, apart)
    });
    let (reports, diffs, apart): (Vec<_>, Vec<_>, Vec<_>) = results.into_iter().collect();
    let folders = Folder::all(&project, &Vec::from_iter(files.into_iter().zip(&reports)));
    let reports = &reports[..in_tree];
    let apart = Vec::from_iter(apart.into_iter().take(in_tree).flatten());
    let totals = Totals::of(reports);
    let overview = Overview::new(reports, &totals, &folders);
    let write = |out: &mut dyn Write| match args.format {
        Format::Text => {
            text::overview(out, &overview)?;
            text::not_compiled(out, &apart)?;
            text::details(out, reports, &totals)
        }
        Format::Json => {
            let mut document = json::document(reports, &totals);
            json::add_overview(&mut document, &overview);
            json::add_not_compiled(&mut document, &apart);
            writeln!(out, "{document:#}")
        }
        Format::Sarif => writeln!(out, "{:#}", sarif::with_not_compiled(reports, &apart)),
        Format::Html => {
            html::overview(out, &overview)?;
            html::files(out, reports, &diffs)?;
            html::not_compiled(out, &apart)
        }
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
    Ok(Status::of(reports))
}
