//! `graphshift migrate` and `graphshift runtime`

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::{ArgGroup, ValueHint};
use graphshift_core::output_path;

use super::Status;
use super::print::{note_left_out, print_error, print_to};
use crate::driver::find_compiler;
use crate::driver::runtime::Runtime;
use crate::present::output::{self, AddedFile, Mirror, Written};
use crate::present::report::{FileReport, Totals, counted, text};
use crate::terminal::shell_words;
use crate::workspace::RUNTIME_FOLDER;
use crate::workspace::{FileKind, Project, Selection};

const EXAMPLES: &str = "\
Examples:
  graphshift migrate my-project --out migrated
  graphshift migrate . --in-place
  graphshift migrate -p build --in-root . --out-root migrated --in-root-exclude third_party";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES, group(ArgGroup::new("destination").required(true)))]
pub struct Args {
    /// Write the migrated tree to this folder
    #[arg(long, visible_alias = "out-root", group = "destination", value_name = "DIR", value_hint = ValueHint::DirPath)]
    out: Option<PathBuf>,
    /// Change the files where they lie
    #[arg(long, group = "destination")]
    in_place: bool,
    /// Keep file names, line numbers and build files, for `graphshift build --migrated`
    #[arg(long)]
    keep_build_files: bool,
    /// Overwrite hand edits in DIR, or migrate in place despite uncommitted changes
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    selection: Selection,
    /// SYCLomatic needs these two; graphshift needs no toolkit and takes every file anyway.
    #[arg(long, hide = true)]
    cuda_include_path: Option<PathBuf>,
    #[arg(long, hide = true)]
    process_all: bool,
}

#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  graphshift diff . | git apply && graphshift runtime .")]
pub struct RuntimeArgs {
    /// The folder to put graphshift-runtime in: the root of the migrated code
    #[arg(value_name = "DIR", value_hint = ValueHint::DirPath)]
    folder: PathBuf,
    /// Overwrite hand edits of the runtime
    #[arg(long)]
    force: bool,
}

pub fn run(mut args: Args) -> Result<Status> {
    if args.in_place {
        args.selection = with_new_names(args.selection);
        if let Some(changes) = output::resume(&args.selection.root()?)? {
            return report_resumed(changes, &with_new_names(args.selection));
        }
    }
    args.selection
        .skipped
        .extend(args.out.iter().filter_map(|out| out.canonicalize().ok()));
    let project = match args.in_place {
        true if args.keep_build_files => Project::open_for_nvcc(&args.selection)?,
        false if args.keep_build_files => Project::open_for_build(&args.selection)?,
        true => Project::open_in_context(&args.selection)?,
        false => Project::open(&args.selection)?,
    };
    let is_tree = !args.keep_build_files && (!args.in_place || project.is_tree());
    let mut added = Vec::new();
    if is_tree {
        added.extend(
            project
                .generated()
                .into_iter()
                .map(|(path, bytes)| (path, bytes.into())),
        );
        let runtime = Runtime::load()?.into_distribution().into_iter();
        added.extend(
            runtime.map(|(path, bytes): AddedFile| (Path::new(RUNTIME_FOLDER).join(path), bytes)),
        );
    }
    let written = match &args.out {
        Some(out) => output::mirror(&project, &added, out, args.force)?,
        None => output::in_place(&project, &added, args.force)?,
    };
    let folder = args.out.unwrap_or_else(|| project.shown(project.root()));
    let folder = if folder.as_os_str().is_empty() {
        ".".into()
    } else {
        folder
    };
    let totals = Totals::of(&written.reports);
    let status = conclude(written, &folder)?;
    print_to(anstream::stdout(), |out| text::summary(out, &totals))?;
    if args.keep_build_files {
        note_left_out(&project);
        if !args.in_place && project.root().join(".git").exists() {
            eprintln!(
                "note: the tree lacks .git, so its build cannot ask git for a version, as that of `graphshift build` can."
            );
        }
        let tree = shell_words(&[&folder]);
        writeln!(
            io::stdout(),
            "Build it with:\n  graphshift build --migrated {tree}"
        )?;
    }
    // A folder cut from a larger project has a CMakeLists.txt that cannot stand alone.
    let list = std::fs::read(folder.join("CMakeLists.txt")).unwrap_or_default();
    if is_tree && String::from_utf8_lossy(&list).contains("find_package(graphshift") {
        let [source, build] =
            [folder.clone(), folder.join("build")].map(|path| shell_words(&[path]));
        // The full path, for a compiler that is not on the PATH.
        let named = std::env::var_os("GRAPHSHIFT_CXX");
        let compiler = find_compiler(named.as_ref())
            .ok()
            .filter(|found| which::which("icpx").ok().as_ref() != Some(found));
        let compiler = shell_words(&[compiler.unwrap_or("icpx".into())]);
        writeln!(
            io::stdout(),
            "Build it with:\n  cmake -S {source} -B {build} -DCMAKE_CXX_COMPILER={compiler} && cmake --build {build}"
        )?;
    }
    Ok(status)
}

/// The selection, with each file that a migration in place has renamed by its new name.
fn with_new_names(mut selection: Selection) -> Selection {
    for path in selection.paths.iter_mut().filter(|path| !path.exists()) {
        if output_path(path).exists() {
            *path = output_path(path);
        }
    }
    selection
}

/// Says what the finished tree leaves for a person, since the interrupted run said nothing.
fn report_resumed(changes: usize, selection: &Selection) -> Result<Status> {
    let project = Project::open_in_context(selection)?;
    let files = project.entries().iter();
    let reports = project.plan(
        files.filter(|entry| entry.kind != FileKind::Folder),
        |entry, outcome| FileReport::new(&project, entry, &outcome),
    );
    print_to(anstream::stderr(), |out| text::diagnostics(out, &reports))?;
    let files = counted(changes, "file");
    writeln!(
        io::stdout(),
        "Finished an interrupted migration of {files}."
    )?;
    Ok(Status::of(&reports))
}

pub fn write_runtime(args: RuntimeArgs) -> Result<Status> {
    let folder = args.folder.join(RUNTIME_FOLDER);
    let files = Runtime::load()?.into_distribution();
    conclude(
        Mirror::open(&folder, Path::new(""), args.force)?.write(&files)?,
        &folder,
    )
}

fn conclude(written: Written, folder: &Path) -> Result<Status> {
    print_to(anstream::stderr(), |out| {
        text::diagnostics(out, &written.reports)
    })?;
    written.failures.iter().for_each(print_error);
    ensure!(
        written.failures.is_empty(),
        "{} could not be written. Every other file is whole, and the same command finishes the job",
        counted(written.failures.len(), "file")
    );
    let place = match folder == Path::new(".") {
        true => "this folder".into(),
        false => folder.to_string_lossy(),
    };
    let files = counted(written.changes, "file");
    writeln!(io::stdout(), "Wrote {files} in {place}.")?;
    Ok(Status::of(&written.reports))
}
