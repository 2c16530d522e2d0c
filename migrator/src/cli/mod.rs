//! The command line.

mod architectures;
mod bin2c;
mod build;
mod check;
mod diff;
mod doctor;
mod explain;
mod flags;
mod math_options;
mod migrate;
mod print;
mod run;
mod setup;
mod status;

use std::ffi::OsString;
use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::process::ExitCode;

use anyhow::Result;
use clap::{CommandFactory, Parser, Subcommand};

use crate::driver::Cache;
use print::print_error;
pub use status::Status;

/// Enough for the deepest nesting that the engine takes.
const STACK_BYTES: usize = 16 << 20;

const EXAMPLES: &str = "\
Examples:
  graphshift setup                               install the SYCL compiler and the libraries
  graphshift check my-project                    see what migrates and what does not
  graphshift migrate my-project --out migrated   write a tree that builds with CMake
  graphshift build my-project --out built        run the project's own build, with SYCL for nvcc
  graphshift run my-project -- --size 100        migrate, build and run in one step

Exit status: 0, all migrated; 1, some places need a person; 2, the command could not do its job.";

#[derive(Debug, Parser)]
#[command(name = "graphshift", version, about, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    /// How many files to work on at once [default: the number of cores]
    #[arg(
        short,
        long,
        global = true,
        value_name = "N",
        env = "GRAPHSHIFT_JOBS",
        display_order = 100
    )]
    jobs: Option<NonZeroUsize>,
    /// When to use colour; `auto` heeds NO_COLOR
    #[arg(
        long,
        global = true,
        value_name = "WHEN",
        default_value = "auto",
        display_order = 100
    )]
    color: clap::ColorChoice,
}

#[derive(Debug, Subcommand)]
enum Command {
    /// Say what migrates and what does not; writes nothing
    Check(check::Args),
    /// Write the migrated tree
    Migrate(migrate::Args),
    /// Show the changes as a patch; writes nothing
    Diff(diff::Args),
    /// Migrate to a cache, build and run
    Run(run::Args),
    /// Migrate the sources, and run the project's own build with a stand-in for nvcc
    Build(build::Args),
    /// Install the SYCL compiler and the libraries into the cache
    Setup(setup::Args),
    /// List the compiler, the libraries and the devices, and try a graph on each device
    Doctor(doctor::Args),
    /// The stand-in that `build` puts on the PATH
    #[command(hide = true)]
    Nvcc(build::NvccArgs),
    /// The bin2c beside that stand-in
    #[command(hide = true)]
    Bin2c(bin2c::Args),
    /// Explain a diagnostic's code or a CUDA name
    Explain(explain::Args),
    /// Serve an editor, on standard input and output
    Lsp {
        /// Some editors always pass this
        #[arg(long, hide = true)]
        stdio: bool,
    },
    /// Print the compile and link flags of migrated code, for Makefiles
    Flags(flags::Args),
    /// Write the runtime alone, for code that was migrated by a diff or in an editor
    Runtime(migrate::RuntimeArgs),
    /// Empty the build cache of `run` and `flags`, and the kernels kept for a CPU
    Clean,
    /// Print a shell's completion script
    #[command(
        after_help = "Example:\n  graphshift completions bash > ~/.local/share/bash-completion/completions/graphshift"
    )]
    Completions { shell: clap_complete::Shell },
}

pub fn main() -> ExitCode {
    match execute(Cli::parse_from(with_implied_command(
        std::env::args_os().collect(),
    ))) {
        Ok(Status::Done) => ExitCode::SUCCESS,
        Ok(Status::NeedsPerson) => ExitCode::from(1),
        Err(error) => {
            // A reader such as `head` has seen all that it wants.
            let kind = error.downcast_ref::<io::Error>().map(io::Error::kind);
            if kind != Some(io::ErrorKind::BrokenPipe) {
                print_error(&error);
            }
            ExitCode::from(2)
        }
    }
}

/// SYCLomatic has no commands: a line that starts with one of its flags means `migrate`.
fn with_implied_command(mut arguments: Vec<OsString>) -> Vec<OsString> {
    let first = arguments
        .get(1)
        .map(|first| first.to_string_lossy())
        .unwrap_or_default();
    let flags = [
        "--in-root",
        "--out-root",
        "-p",
        "--compilation-database",
        "--cuda-include-path",
        "--process-all",
    ];
    if flags.iter().any(|flag| first.starts_with(flag)) {
        arguments.insert(1, "migrate".into());
    }
    arguments
}

fn execute(cli: Cli) -> Result<Status> {
    match cli.color {
        clap::ColorChoice::Auto => {}
        clap::ColorChoice::Always => anstream::ColorChoice::Always.write_global(),
        clap::ColorChoice::Never => anstream::ColorChoice::Never.write_global(),
    }
    let threads = cli.jobs.map_or(0, NonZeroUsize::get);
    rayon::ThreadPoolBuilder::new()
        .num_threads(threads)
        .stack_size(STACK_BYTES)
        .build_global()?;
    match cli.command {
        Command::Check(args) => check::run(args),
        Command::Migrate(args) => migrate::run(args),
        Command::Diff(args) => diff::run(args),
        Command::Run(args) => run::run(args),
        Command::Build(args) => build::run(args),
        Command::Setup(args) => setup::run(args),
        Command::Doctor(args) => doctor::run(args),
        Command::Nvcc(args) => build::nvcc(args),
        Command::Bin2c(args) => bin2c::run(args),
        Command::Explain(args) => explain::run(args),
        Command::Lsp { .. } => {
            let server = std::thread::Builder::new().stack_size(STACK_BYTES);
            let served = server.spawn(crate::lsp::serve)?.join();
            let was_shut_down = served.unwrap_or_else(|panic| std::panic::resume_unwind(panic))?;
            // The protocol wants status 1 for an exit without a shutdown.
            Ok(if was_shut_down {
                Status::Done
            } else {
                Status::NeedsPerson
            })
        }
        Command::Flags(args) => flags::run(args),
        Command::Runtime(args) => migrate::write_runtime(args),
        Command::Clean => {
            let (folder, freed) = Cache::open()?.clean()?;
            writeln!(
                io::stdout(),
                "Removed {} MB from {}",
                freed >> 20,
                folder.display()
            )?;
            Ok(Status::Done)
        }
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "graphshift", &mut script);
            io::stdout().write_all(&script)?;
            Ok(Status::Done)
        }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_arguments_are_consistent() {
        <super::Cli as clap::CommandFactory>::command().debug_assert();
    }
}
