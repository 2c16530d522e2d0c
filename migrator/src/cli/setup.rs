//! `graphshift setup`

use std::io::{self, Write};

use anyhow::{Result, anyhow};
use clap::ValueEnum;

use super::Status;
use crate::driver::find_compiler;
use crate::driver::install::Installer;

const DETAILS: &str = "\
They go into $XDG_CACHE_HOME/graphshift or ~/.cache/graphshift. What is there already stays, and a setup
that was interrupted goes on. The settings of conda and pip for mirrors, proxies and certificates hold.";

#[derive(Debug, Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Part {
    /// DPC++, with its runtime for the CPU
    Compiler,
    /// oneMKL and oneDPL, for programs that used cuBLAS, cuFFT, cuSPARSE, cuSOLVER, Thrust or CUB
    Libraries,
}

#[derive(Debug, clap::Args)]
#[command(after_help = DETAILS)]
pub struct Args {
    /// Install this alone
    #[arg(value_enum)]
    part: Option<Part>,
}

pub fn run(args: Args) -> Result<Status> {
    let installer = Installer::new()?;
    let resumable =
        |error| anyhow!("{error:#}\n`graphshift setup` goes on from here when it is run again");
    if args.part != Some(Part::Libraries) {
        let compiler = installer.compiler().map_err(resumable)?;
        writeln!(io::stdout(), "Compiler:  {}", compiler.display())?;
        if let Ok(other) = find_compiler(std::env::var_os("GRAPHSHIFT_CXX").as_ref())
            && other.canonicalize()? != compiler.canonicalize()?
        {
            eprintln!(
                "note: builds prefer {}, from GRAPHSHIFT_CXX or the PATH",
                other.display()
            );
        }
    }
    if args.part != Some(Part::Compiler) {
        let folder = installer.libraries().map_err(resumable)?;
        writeln!(io::stdout(), "Libraries: {}", folder.display())?;
    }
    installer.finish()?;
    eprintln!(
        "Ready. `graphshift doctor` tries each device, and `graphshift run PATH` runs a program."
    );
    Ok(Status::Done)
}
