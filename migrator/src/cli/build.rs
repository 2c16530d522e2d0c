//! `graphshift build`, and the `nvcc` that it gives a project's build.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use clap::ValueHint;
use graphshift_core::RuleSet;

use super::Status;
use super::print::{note_left_out, print_error, print_to};
use crate::driver::facts::FACTS;
use crate::driver::runtime::Runtime;
use crate::driver::{
    Builder, Component, Origin, Toolchain, ToolchainChoice, Toolkit, lend_history, run_as_nvcc,
    usual_build,
};
use crate::present::output;
use crate::present::report::{Totals, counted, text};
use crate::terminal::{printable, shell_words};
use crate::workspace::config::Config;
use crate::workspace::{FileKind, Project, Selection, TOOLKIT_FOLDER};

const EXAMPLES: &str = "\
Examples:
  graphshift build my-project --out built
  graphshift build . --out ../built -- make -j8 train
  graphshift build . --out ../built -- sh -c 'cmake -B build -DWITH_CUDA=ON && cmake --build build'

The exit status is COMMAND's.";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The folder for the migrated tree, in which COMMAND runs [default: one in the cache]
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    out: Option<PathBuf>,
    /// PATH is a tree from `migrate --keep-build-files`: build it where it lies
    #[arg(long, conflicts_with = "out")]
    migrated: bool,
    /// Overwrite hand edits in DIR
    #[arg(long)]
    force: bool,
    /// Stop at a barrier that only some threads of a block reach, and name it
    #[arg(long)]
    checked: bool,
    /// Make one of the runtime's C libraries, such as blas or rand, though no source of the tree includes its header
    #[arg(long, value_name = "NAME", value_delimiter = ',', value_parser = Component::named)]
    component: Vec<Component>,
    #[command(flatten)]
    selection: Selection,
    /// The project's own build [default: CMake, Meson, Make or build.sh, whichever it has]
    #[arg(last = true, value_name = "COMMAND")]
    command: Vec<OsString>,
    #[command(flatten)]
    toolchain: ToolchainChoice,
}

#[derive(Debug, clap::Args)]
pub struct NvccArgs {
    #[arg(long)]
    toolkit: PathBuf,
    /// A flag for every compilation
    #[arg(long = "add", allow_hyphen_values = true)]
    added_flags: Vec<String>,
    #[command(flatten)]
    origin: Origin,
    #[command(flatten)]
    toolchain: ToolchainChoice,
    #[arg(last = true)]
    arguments: Vec<String>,
}

pub fn run(mut args: Args) -> Result<Status> {
    let builder = Builder::with(&args.toolchain, false)?;
    let root = args.selection.root()?;
    let command = match args.command.is_empty() {
        true => usual_build(&root)?,
        false => std::mem::take(&mut args.command),
    };
    let folder = match (&args.out, args.migrated) {
        (Some(out), _) => out.clone(),
        (None, true) => root.clone(),
        (None, false) => builder.cache.tree_for(&root),
    };
    let rules = match args.migrated {
        true => RuleSet::builtin(),
        false => migrate(&mut args, &folder)?,
    };
    let folder = folder.canonicalize()?;
    let toolkit = Toolkit {
        folder: folder.join(TOOLKIT_FOLDER),
    };
    let mut stand_in = vec![
        std::env::current_exe()?.into(),
        "nvcc".into(),
        "--toolkit".into(),
    ];
    stand_in.push(toolkit.folder.clone().into_os_string());
    stand_in.extend(args.toolchain.as_arguments(&builder.toolchain.compiler)?);
    let originals = format!(
        "--add=-fdebug-prefix-map={}={}",
        folder.display(),
        root.display()
    );
    stand_in.push(originals.into());
    if args.checked {
        stand_in.push(format!("--add={}", FACTS.word("flags.checked")).into());
    }
    if !args.migrated {
        stand_in.extend(["--originals".into(), root.clone().into()]);
    }
    if let Some(config) = args.selection.filter.config.or_else(|| Config::find(&root)) {
        stand_in.extend(["--config".into(), std::path::absolute(config)?.into()]);
    }
    stand_in.push("--".into());
    args.component
        .extend(Component::named_below(&folder, usize::MAX));
    toolkit.write(&builder, &rules, &stand_in, &args.component)?;
    builder.finish()?;

    eprintln!(
        "Building in {} with: {}",
        folder.display(),
        shell_words(&command)
    );
    let mut build = Command::new(&command[0]);
    toolkit.offer_to(
        build
            .args(&command[1..])
            .current_dir(&folder)
            .env("PWD", &folder),
    )?;
    Err(build.exec()).with_context(|| format!("cannot start {}", command[0].display()))
}

/// Returns the project's rules.
fn migrate(args: &mut Args, folder: &Path) -> Result<RuleSet> {
    args.selection.skipped.extend(folder.canonicalize());
    let project = Project::open_for_build(&args.selection)?;
    let written = output::mirror(&project, &[], folder, args.force)?;
    print_to(anstream::stderr(), |out| {
        text::diagnostics(out, &written.reports)?;
        text::summary(out, &Totals::of(&written.reports))
    })?;
    note_folders_beside(&project);
    note_left_out(&project);
    warn_of_paths_into_project(&project);
    written.failures.iter().for_each(print_error);
    let failed = counted(written.failures.len(), "file");
    ensure!(written.failures.is_empty(), "{failed} could not be written");
    lend_histories(&project, &folder.canonicalize()?);
    Ok(project.rules().clone())
}

/// What `configure` wrote in the project may name that folder, and not the tree.
fn warn_of_paths_into_project(project: &Project) {
    let root = project.root().as_os_str().as_encoded_bytes();
    for entry in project.entries() {
        let is_local = matches!(entry.kind, FileKind::OtherBuild | FileKind::CMake)
            && project.ignored().is_taken(&entry.path);
        let names_root = |text: Vec<u8>| memchr::memmem::find(&text, root).is_some();
        if is_local && std::fs::read(&entry.path).is_ok_and(names_root) {
            eprintln!(
                "warning: {} names the project's own folder, so the build may read or write there. If \
                 a step of the build makes that file, put the step into COMMAND.",
                printable(&project.shown(&entry.path).to_string_lossy())
            );
        }
    }
}

/// Of the repository that holds the project, and of those inside it.
fn lend_histories(project: &Project, tree: &Path) {
    let has_repository = |folder: &Path| folder.join(".git").exists();
    let root = Some(project.root()).filter(|root| root.ancestors().any(has_repository));
    let folders = project
        .entries()
        .iter()
        .filter(|it| it.kind == FileKind::Folder);
    let inner = folders.map(|it| &*it.path).filter(|it| has_repository(it));
    for folder in root.into_iter().chain(inner) {
        let copy = tree.join(project.place(folder));
        if let Err(error) = lend_history(folder, &copy) {
            let text = format!("git knows no history in {}: {error:#}", copy.display());
            eprintln!("note: {}", printable(&text));
        }
    }
}

/// A build file's `-I../common` leads nowhere from the tree.
fn note_folders_beside(project: &Project) {
    let (root, named) = (project.root(), project.survey().include_dirs.iter());
    let above = root.parent().filter(|above| above.parent().is_some());
    let is_beside =
        |it: &&PathBuf| above.is_some_and(|above| it.starts_with(above)) && !it.starts_with(root);
    for folder in BTreeSet::from_iter(named.map(|(_, folder)| folder).filter(is_beside)) {
        eprintln!(
            "note: the build names {}, which its tree lacks. If it fails for that, give the folder as a further \
             PATH; COMMAND then runs in the folder that holds both.",
            printable(&project.shown(folder).to_string_lossy())
        );
    }
}

pub fn nvcc(args: NvccArgs) -> Result<Status> {
    let toolchain = Toolchain::chosen(&args.toolchain, &Runtime::load()?)?;
    let toolkit = Toolkit {
        folder: args.toolkit,
    };
    run_as_nvcc(
        args.arguments,
        &toolchain,
        &toolkit,
        &args.origin,
        &args.added_flags,
    )
    .context("graphshift's nvcc")?;
    Ok(Status::Done)
}
