//! The SYCL compiler, and the flags that migrated code needs.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, io};

pub const VARIABLES: [&str; 4] = [
    "GRAPHSHIFT_CXX",
    "GRAPHSHIFT_TARGET",
    "GRAPHSHIFT_CUDA_ARCH",
    "GRAPHSHIFT_CUDA_PATH",
];
/// The runtime's folder, with its headers and back end.
pub const RUNTIME: &str = env!("CARGO_MANIFEST_DIR");
/// Where `graphshift run` also looks, below the user's cache folder.
const CACHED_COMPILER: &str = "graphshift/toolchain-2025.3.2/bin/icpx";

pub struct Toolchain {
    compiler: PathBuf,
    /// Where `libsycl.so` is, if it lies with the compiler.
    pub libraries: Option<PathBuf>,
    /// For compiling and for linking device code.
    pub target_flags: Vec<String>,
    flag_list: String,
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
    let cache = variable("XDG_CACHE_HOME")
        .map(PathBuf::from)
        .or_else(|| Some(env::home_dir()?.join(".cache")));
    let found = program("icpx").or_else(|| program(cache?.join(CACHED_COMPILER)));
    found.ok_or(
        "no SYCL compiler was found: put icpx on the PATH, or name it in GRAPHSHIFT_CXX".into(),
    )
}

impl Toolchain {
    pub fn find() -> io::Result<Toolchain> {
        let compiler = find_compiler().map_err(io::Error::other)?;
        let libraries = compiler
            .canonicalize()?
            .ancestors()
            .nth(2)
            .map(|prefix| prefix.join("lib"));
        let list = fs::read_to_string(Path::new(RUNTIME).join("cmake/flags.cmake"))?;
        let mut toolchain = Toolchain {
            compiler,
            libraries: libraries.filter(|folder| folder.join("libsycl.so").exists()),
            target_flags: Vec::new(),
            flag_list: list
                .lines()
                .flat_map(|line| line.split('#').take(1).chain([" "]))
                .collect(),
        };
        toolchain.target_flags = toolchain.flags_of_target()?;
        Ok(toolchain)
    }

    /// The words of `set(GRAPHSHIFT_<name>_FLAGS ...)`.
    pub fn flags(&self, name: &str) -> Vec<String> {
        let after = self
            .flag_list
            .split(&format!("set(GRAPHSHIFT_{name}_FLAGS "))
            .nth(1);
        let words = after
            .and_then(|rest| rest.split(')').next())
            .unwrap_or_default();
        words.split_whitespace().map(str::to_owned).collect()
    }

    fn flags_of_target(&self) -> io::Result<Vec<String>> {
        match variable("GRAPHSHIFT_TARGET").as_deref() {
            None | Some("spirv") => Ok(Vec::new()),
            Some("cpu") => Ok(self.flags("CPU")),
            Some("nvidia") => {
                let arch = variable("GRAPHSHIFT_CUDA_ARCH").unwrap_or("sm_80".into());
                let mut flags = self.flags("NVIDIA");
                flags.push("-Xsycl-target-backend".into());
                flags.push(format!(
                    "--cuda-gpu-arch=sm_{}",
                    arch.trim_start_matches("sm_")
                ));
                flags.extend(
                    variable("GRAPHSHIFT_CUDA_PATH").map(|path| format!("--cuda-path={path}")),
                );
                Ok(flags)
            }
            Some(other) => Err(io::Error::other(format!(
                "GRAPHSHIFT_TARGET is `{other}`; expected spirv, cpu or nvidia"
            ))),
        }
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
        for flag in self.flags("WRAP") {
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
