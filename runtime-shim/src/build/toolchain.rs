//! The SYCL compiler, and the flags that migrated code needs.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, io};

use super::facts::{FACTS, LibraryFlags};

pub const VARIABLES: [&str; 5] = [
    "GRAPHSHIFT_CXX",
    "GRAPHSHIFT_TARGET",
    "GRAPHSHIFT_INTEL_DEVICES",
    "GRAPHSHIFT_CUDA_ARCH",
    "GRAPHSHIFT_CUDA_PATH",
];
/// The runtime's folder, with its headers and back end.
pub const RUNTIME: &str = env!("CARGO_MANIFEST_DIR");

pub struct Toolchain {
    compiler: PathBuf,
    /// The folder above the compiler's own.
    pub prefix: PathBuf,
    /// Where `libsycl.so` is, if it lies with the compiler.
    pub libraries: Option<PathBuf>,
    /// The installed ones of the libraries that only some programs need, with the folder of their headers.
    pub optional: Vec<(&'static str, LibraryFlags)>,
    pub target: String,
    /// For compiling and for linking device code.
    pub target_flags: Vec<String>,
}

fn variable(name: &str) -> Option<String> {
    env::var(name).ok().filter(|value| !value.is_empty())
}

fn program(name: impl AsRef<Path>) -> Option<PathBuf> {
    let name = name.as_ref();
    if name.components().count() > 1 {
        return std::path::absolute(name).ok().filter(|path| path.is_file());
    }
    env::split_paths(&env::var_os("PATH")?)
        .map(|folder| folder.join(name))
        .find(|path| path.is_file())
}

fn find_compiler() -> Result<PathBuf, String> {
    if let Some(named) = variable("GRAPHSHIFT_CXX") {
        return program(&named).ok_or(format!("GRAPHSHIFT_CXX is {named}, which is not a program"));
    }
    let found = FACTS.compilers().into_iter().find_map(program);
    found.ok_or_else(|| FACTS.compiler_advice())
}

impl Toolchain {
    pub fn find() -> io::Result<Toolchain> {
        let compiler = find_compiler().map_err(io::Error::other)?;
        let real = compiler.canonicalize()?;
        let prefix = real.ancestors().nth(2).unwrap_or(&real);
        let optional = FACTS.words("libraries").iter().filter_map(|name| {
            let headers = FACTS.word(&format!("{name}.headers"));
            Some((headers, FACTS.find_library(name, prefix)?))
        });
        let setting = |name, key| variable(name).unwrap_or_else(|| FACTS.word(key).into());
        let target = setting("GRAPHSHIFT_TARGET", "targets");
        let target_flags = FACTS.target_flags(
            &target,
            &setting("GRAPHSHIFT_CUDA_ARCH", "nvidia.default-architecture"),
            variable("GRAPHSHIFT_CUDA_PATH").as_deref(),
        );
        let mut target_flags = target_flags.map_err(io::Error::other)?;
        if target == "intel-gpu" {
            let devices = setting("GRAPHSHIFT_INTEL_DEVICES", "intel-gpu.default-devices");
            let flags = FACTS.intel_device_flags(&devices, &compiler);
            target_flags.extend(flags.map_err(io::Error::other)?);
        }
        Ok(Toolchain {
            compiler,
            prefix: prefix.to_owned(),
            optional: optional.collect(),
            libraries: Some(prefix.join("lib")).filter(|folder| folder.join("libsycl.so").exists()),
            target,
            target_flags,
        })
    }

    /// The compiler, able to find the tools that lie beside it.
    pub fn command(&self) -> Command {
        let mut command = Command::new(&self.compiler);
        let inherited = env::var_os("PATH").unwrap_or_default();
        let folders =
            env::split_paths(&inherited).chain(self.compiler.parent().map(Path::to_owned));
        command.envs(env::join_paths(folders).map(|path| ("PATH", path)));
        command
    }

    /// What every program needs that links the back end, if only through a dependency.
    pub fn print_link_arguments(&self) {
        for flag in FACTS.words("flags.wrap") {
            println!("cargo:rustc-link-arg={flag}");
        }
        if let Some(folder) = &self.libraries {
            println!("cargo:rustc-link-arg=-Wl,-rpath,{}", folder.display());
        }
    }
}

/// Runs a tool. Its messages become the error if it fails.
pub fn run(command: &mut Command) -> io::Result<()> {
    let ran = command.output().map_err(|error| {
        io::Error::other(format!(
            "cannot start {}: {error}",
            command.get_program().display()
        ))
    })?;
    if ran.status.success() {
        return Ok(());
    }
    let [output, errors] = [&ran.stdout, &ran.stderr].map(|bytes| String::from_utf8_lossy(bytes));
    Err(io::Error::other(format!(
        "{} ended with {}\n{output}{errors}",
        command.get_program().display(),
        ran.status
    )))
}
