//! `graphshift flags`

use std::io::{self, Write};

use anyhow::{Context, Result};

use super::Status;
use super::architectures::Architectures;
use super::math_options::MathOptions;
use crate::driver::facts::FACTS;
use crate::driver::{Builder, Component, Language, Library, ToolchainChoice};
use crate::terminal::shell_words;

const EXAMPLES: &str = "\
Example, in a Makefile:
  CXX = icpx
  CXXFLAGS += $(shell graphshift flags --compile)
  LDLIBS += $(shell graphshift flags --link)

With no option, prints the flags that compile and link in one step. They name files in the build
cache, so ask at each build instead of pasting them.";

/// The current folder may be anything, so the search for sources is bounded.
const MOST_ENTRIES: usize = 5000;

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The flags that compile C++, with or without device code
    #[arg(long, visible_alias = "cxxflags")]
    compile: bool,
    /// The flags that compile C, or C++ without device code, with any compiler
    #[arg(long, conflicts_with = "compile")]
    host: bool,
    /// The flags and objects that link a program or a shared library
    #[arg(long, visible_alias = "libs")]
    link: bool,
    /// Add a library's flags
    #[arg(long, value_enum, value_name = "LIBRARY", value_delimiter = ',')]
    with: Vec<Library>,
    /// Make one of the runtime's C libraries, such as blas or rand, though no source below this folder includes its header
    #[arg(long, value_name = "NAME", value_delimiter = ',', value_parser = Component::named)]
    component: Vec<Component>,
    #[command(flatten)]
    architectures: Architectures,
    #[command(flatten)]
    math: MathOptions,
    #[command(flatten)]
    toolchain: ToolchainChoice,
}

pub fn run(args: Args) -> Result<Status> {
    let builder = Builder::with(&args.toolchain, false)?;
    let all = !(args.compile || args.host || args.link);
    let libraries = args.with.iter().map(|library| {
        let found = library.find(&builder.toolchain.prefix);
        found.with_context(|| library.advice())
    });
    let libraries = libraries.collect::<Result<Vec<_>>>()?;
    let mut flags = Vec::new();
    if args.compile || all {
        flags.extend(builder.toolchain.compile_flags(Language::Sycl));
        let macros = args.math.flags();
        flags.extend(FACTS.math_flags(&builder.toolchain.target, &macros));
        flags.extend(macros);
        flags.extend(libraries.iter().flat_map(|found| found.compile.clone()));
    }
    if args.compile || args.host || all {
        flags.push(format!(
            "-I{}",
            builder.runtime_folder.join("include").display()
        ));
        flags.extend(args.architectures.flags(&Default::default()));
    }
    if args.link || all {
        for found in libraries.iter().filter(|found| !found.link.is_empty()) {
            flags.extend(builder.flags_before(&found.link)?);
        }
        flags.extend(builder.link_flags()?);
        let mut wanted = args.component.clone();
        wanted.extend(Component::named_below(".".as_ref(), MOST_ENTRIES));
        // Release 0.1.0 linked what was cuBLAS with this option alone.
        if args.with.contains(&Library::Mkl) {
            wanted.extend(Component::named("blas"));
        }
        flags.extend(builder.component_flags(&wanted, &args.with)?);
        flags.extend(libraries.into_iter().flat_map(|found| found.link));
    }
    writeln!(io::stdout(), "{}", shell_words(&flags))?;
    Ok(Status::Done)
}
