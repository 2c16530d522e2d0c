//! Stands where a build script ran nvcc.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus, Output, Stdio};
use std::{fs, io};

use super::arguments::{Product, Request};
use super::library;
use super::toolchain::{Toolchain, run};

const PLACEHOLDER: &str = "// The kernels of this module are linked into the program.\n";

/// Takes nvcc's arguments, with the methods of [`Command`].
///
/// The sources are compiled and linked into the package, whatever output is asked for. That output is
/// written too, with nothing in it, so that the code which embeds, loads or links it still works.
#[derive(Debug, Clone, Default)]
pub struct Nvcc {
    arguments: Vec<OsString>,
    folder: PathBuf,
}

impl Nvcc {
    /// A command with no arguments.
    pub fn new() -> Self {
        Nvcc::default()
    }

    /// Adds an argument.
    pub fn arg(&mut self, argument: impl AsRef<OsStr>) -> &mut Self {
        self.args([argument])
    }

    /// Adds arguments.
    pub fn args(&mut self, arguments: impl IntoIterator<Item = impl AsRef<OsStr>>) -> &mut Self {
        self.arguments.extend(
            arguments
                .into_iter()
                .map(|argument| argument.as_ref().to_owned()),
        );
        self
    }

    /// Sets the folder that relative paths start from.
    pub fn current_dir(&mut self, folder: impl AsRef<Path>) -> &mut Self {
        self.folder = folder.as_ref().to_owned();
        self
    }

    /// Has no effect: the compiler's messages come back as the error.
    pub fn stdout(&mut self, _: impl Into<Stdio>) -> &mut Self {
        self
    }

    /// Has no effect either.
    pub fn stderr(&mut self, _: impl Into<Stdio>) -> &mut Self {
        self
    }

    /// Compiles. A failure is an error that holds the compiler's messages.
    pub fn status(&mut self) -> io::Result<ExitStatus> {
        Ok(self.output()?.status)
    }

    /// As [`Nvcc::status`]. `--version` gives the SYCL compiler's.
    pub fn output(&mut self) -> io::Result<Output> {
        let request = self.request()?;
        if request.wants_version {
            return Toolchain::find()?.command().arg("--version").output();
        }
        if request.product == Product::Program {
            return Err(io::Error::other(
                "nvcc was to link a program, which only `graphshift run` and CMake do",
            ));
        }
        // Scripts `expect` this result, which would print the messages with their line ends escaped.
        compile(&request).inspect_err(|error| eprintln!("{error}"))?;
        write_placeholders(&request)?;
        Ok(Output {
            status: ExitStatus::default(),
            stdout: Vec::new(),
            stderr: Vec::new(),
        })
    }

    /// Compiles, and then returns a process that ends with success.
    pub fn spawn(&mut self) -> io::Result<Child> {
        self.output()?;
        Command::new("true").spawn()
    }

    pub(super) fn request(&self) -> io::Result<Request> {
        let text = |argument: &OsString| {
            let text = argument.to_str().map(str::to_owned);
            text.ok_or_else(|| {
                io::Error::other(format!("the argument {} is not UTF-8", argument.display()))
            })
        };
        Ok(Request::parse(
            &self
                .arguments
                .iter()
                .map(text)
                .collect::<io::Result<Vec<_>>>()?,
            &self.folder,
        ))
    }
}

pub(super) fn compile(request: &Request) -> io::Result<()> {
    for argument in &request.unknown {
        println!("cargo:warning=the SYCL compiler is not given nvcc's argument {argument:?}");
    }
    super::watch_environment();
    library::add(&request.sources, &request.flags)
}

fn write_placeholders(request: &Request) -> io::Result<()> {
    let extension = if let Product::Module(extension) = request.product {
        extension
    } else {
        "o"
    };
    let default = |source: &PathBuf| {
        let stem = source.file_stem().unwrap_or_default().to_string_lossy();
        request
            .output_folder
            .join(format!("{}.{extension}", stem.trim_end_matches(".sycl")))
    };
    let outputs = request.output.clone().map_or_else(
        || request.sources.iter().map(default).collect(),
        |named| vec![named],
    );
    for output in outputs {
        match request.product {
            Product::Module(_) => fs::write(output, PLACEHOLDER)?,
            Product::Archive => library::archive(&output, [])?,
            product => {
                let mode = if product == Product::Object {
                    "-c"
                } else {
                    "-shared"
                };
                run(Command::new("cc")
                    .args([mode, "-x", "c", "/dev/null", "-o"])
                    .arg(output))?;
            }
        }
    }
    Ok(())
}
