//! `graphshift run`

use std::ffi::OsString;
use std::fs;
use std::io::{self, Write};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, anyhow, ensure};
use clap::{ValueEnum, ValueHint};
use graphshift_builds::nvcc::PER_THREAD_FLAG;

use super::Status;
use super::architectures::Architectures;
use super::math_options::MathOptions;
use super::print::print_to;
use crate::driver::facts::FACTS;
use crate::driver::{Builder, Cache, ToolchainChoice, cargo};
use crate::present::report::text;
use crate::workspace::{Filter, Project, Selection};

const EXAMPLES: &str = "\
Examples:
  graphshift run samples/saxpy
  graphshift run solver -I common -D BLOCK=128 -- --size 4096
  graphshift run solver -X -std=c++20 -X -lz -o solver.bin

The exit status and the standard output are the program's; a failed build gives 2.";

#[derive(Debug, Clone, Copy, PartialEq, Eq, ValueEnum)]
enum DefaultStream {
    #[value(alias = "null")]
    Legacy,
    PerThread,
}

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A source, a folder whose sources make one program, or a Cargo package
    path: PathBuf,
    /// Define a macro
    #[arg(short = 'D', value_name = "NAME[=V]")]
    defines: Vec<String>,
    /// Pass a flag to the compiler and the linker
    #[arg(
        short = 'X',
        long = "flag",
        value_name = "FLAG",
        allow_hyphen_values = true
    )]
    flags: Vec<OsString>,
    /// What stream 0 is, as with nvcc
    #[arg(long, value_enum, value_name = "STREAM", default_value = "legacy")]
    default_stream: DefaultStream,
    /// Stop at a barrier that only some threads of a block reach, and name it
    #[arg(long)]
    checked: bool,
    #[command(flatten)]
    architectures: Architectures,
    #[command(flatten)]
    math: MathOptions,
    /// Write the program to a file, and do not run it
    #[arg(short, long, value_name = "FILE", value_hint = ValueHint::FilePath, conflicts_with = "arguments")]
    output: Option<PathBuf>,
    /// Print where the cache has the program, and do not run it
    #[arg(long, conflicts_with_all = ["arguments", "output"])]
    no_run: bool,
    /// Show the compiler's commands and warnings
    #[arg(short, long)]
    verbose: bool,
    /// The program's own arguments
    #[arg(last = true, value_name = "ARGS")]
    arguments: Vec<OsString>,
    #[command(flatten)]
    filter: Filter,
    #[command(flatten)]
    toolchain: ToolchainChoice,
}

pub fn run(args: Args) -> Result<Status> {
    let selection = Selection {
        paths: vec![args.path.clone()],
        filter: args.filter.clone(),
        ..Selection::default()
    };
    let project = Project::open(&selection)?;
    let program = if cargo::Package::is_at_root(&project) {
        build_package(&project, &args)?
    } else {
        build_sources(&project, &args)?
    };

    if let Some(output) = &args.output {
        copy_program(&program, output)
            .with_context(|| format!("cannot write {}", output.display()))?;
    } else if args.no_run {
        writeln!(io::stdout(), "{}", program.display())?;
    } else {
        // Programs look for their data beside themselves, so this one is told that it lies in its sources.
        let name = if args.path.is_dir() {
            args.path
                .join(project.root().file_name().unwrap_or_default())
        } else {
            args.path.with_extension("")
        };
        let error = Command::new(&program)
            .arg0(name)
            .args(args.arguments)
            .exec();
        return Err(error).with_context(|| format!("cannot start {}", program.display()));
    }
    Ok(Status::Done)
}

fn build_sources(project: &Project, args: &Args) -> Result<PathBuf> {
    let mut flags = Vec::new();
    for define in &args.defines {
        flags.push(format!("-D{}", project.migrate_definition(define)).into());
    }
    if args.default_stream == DefaultStream::PerThread {
        flags.push(PER_THREAD_FLAG.into());
    }
    if args.checked {
        flags.push(FACTS.word("flags.checked").into());
    }
    let architectures = args.architectures.flags(&project.survey().architectures);
    flags.extend(architectures.into_iter().map(OsString::from));
    flags.extend(args.math.flags().into_iter().map(OsString::from));
    flags.extend(args.flags.iter().cloned().map(anchored));

    let builder = Builder::with(&args.toolchain, args.verbose)?;
    let stage = builder.stage(project)?;
    print_to(anstream::stderr(), |out| {
        text::diagnostics(out, &stage.reports)
    })?;
    let program = builder.program(&stage, &flags).map_err(|error| {
        // Only names and PTX depend on the architecture.
        let marks = ["unmigrated_GS101", "unmigrated_GS140"];
        match marks.iter().any(|mark| error.to_string().contains(mark)) {
            true => anyhow!(
                "{error:#}\nIf an `#if` keeps that code for newer GPUs, `--arch sm_70` leaves it out"
            ),
            false => error,
        }
    })?;
    drop(stage);
    if !program.was_cached {
        builder.finish()?;
    }
    Ok(program.path)
}

fn build_package(project: &Project, args: &Args) -> Result<PathBuf> {
    ensure!(
        args.defines.is_empty()
            && args.flags.is_empty()
            && !args.checked
            && args.math.flags().is_empty()
            && args.architectures.given.is_empty()
            && args.default_stream == DefaultStream::Legacy,
        "a Cargo package takes its compiler flags from its build script, not from -D, -X, --arch, --checked, --default-stream or the math options"
    );
    let cache = Cache::open()?;
    let package = cargo::Package::stage(project, &cache)?;
    print_to(anstream::stderr(), |out| {
        text::diagnostics(out, &package.reports)
    })?;
    package.build_with(&args.toolchain, args.verbose)
}

/// The compiler runs in the cache, so a flag that names a path from here must name it in full.
fn anchored(flag: OsString) -> OsString {
    let Some(text) = flag.to_str() else {
        return flag;
    };
    let option = ["-I", "-L", "-isystem", "-include"]
        .into_iter()
        .find(|option| text.starts_with(option));
    let (option, path) = text.split_at(option.map_or(0, str::len));
    match Path::new(path).canonicalize() {
        Ok(path) => [option.as_ref(), path.as_os_str()].into_iter().collect(),
        Err(_) => flag,
    }
}

/// By a rename, which also replaces a program that is running.
fn copy_program(program: &Path, output: &Path) -> io::Result<()> {
    let folder = std::path::absolute(output)?.with_file_name("");
    let copy = tempfile::NamedTempFile::new_in(folder)?.into_temp_path();
    fs::copy(program, &copy)?;
    Ok(copy.persist(output)?)
}
