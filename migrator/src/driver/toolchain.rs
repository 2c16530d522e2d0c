//! The SYCL compiler, and the flags that it needs for migrated code.

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, anyhow};
use clap::{Args, ValueEnum, ValueHint};

use super::cache::state_of;
use super::facts::{FACTS, Facts};
use super::runtime::Runtime;
use crate::digest::Key;

/// The DPC++ release that graphshift is tested with, and that `graphshift setup` installs.
pub const PINNED_VERSION: &str = env!("PINNED_COMPILER_VERSION");

/// Variables that change what a compiler makes of the same arguments.
const COMPILER_VARIABLES: [&str; 7] = [
    "CPATH",
    "C_INCLUDE_PATH",
    "CPLUS_INCLUDE_PATH",
    "LIBRARY_PATH",
    "ICPXCFG",
    "LD_RUN_PATH",
    "CUDA_PATH",
];

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
pub enum KernelTarget {
    /// SPIR-V, which the device's driver compiles at each start: CPUs and Intel GPUs
    #[default]
    Spirv,
    /// Compiled ahead of time for x86-64 CPUs, so that programs start sooner
    Cpu,
    /// Compiled ahead of time for Intel GPUs, which needs ocloc
    IntelGpu,
    /// NVIDIA GPUs
    Nvidia,
}

impl KernelTarget {
    /// As the command line and the facts have it.
    pub(super) fn name(self) -> String {
        let value = self.to_possible_value().expect("no target is hidden");
        value.get_name().to_owned()
    }
}

#[derive(Debug, Clone, Args)]
#[command(next_help_heading = "Toolchain")]
pub(crate) struct ToolchainChoice {
    /// The SYCL compiler [default: icpx on the PATH, or else that of `setup`]
    #[arg(long, env = "GRAPHSHIFT_CXX", value_name = "PROGRAM", value_hint = ValueHint::CommandName)]
    pub compiler: Option<OsString>,
    /// What kernels are compiled to
    #[arg(long, env = "GRAPHSHIFT_TARGET", value_enum, default_value_t)]
    pub target: KernelTarget,
    /// For --target intel-gpu: the GPUs to compile for
    #[arg(
        long,
        env = "GRAPHSHIFT_INTEL_DEVICES",
        value_name = "NAME,...",
        default_value = FACTS.word("intel-gpu.default-devices")
    )]
    pub intel_devices: String,
    /// For --target nvidia: the GPU's architecture
    #[arg(
        long,
        env = "GRAPHSHIFT_CUDA_ARCH",
        value_name = "sm_NN",
        default_value = FACTS.word("nvidia.default-architecture")
    )]
    pub cuda_arch: String,
    /// For --target nvidia: a CUDA 12 toolkit [default: the one that the compiler finds]
    #[arg(long, env = "GRAPHSHIFT_CUDA_PATH", value_name = "DIR", value_hint = ValueHint::DirPath)]
    pub cuda_path: Option<PathBuf>,
}

/// How a file is compiled. A file without device code is spared SYCL's second pass.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Language {
    C,
    Cxx,
    Sycl,
}

impl Language {
    /// False for a standard of another language, or one that is too old for SYCL.
    pub(super) fn takes(self, flag: &str) -> bool {
        let is_standard = flag.starts_with("-std=") || flag.starts_with("--std=");
        let mut old_standards = FACTS.words("compiler.old-standards").iter();
        match self {
            _ if !is_standard => true,
            Language::C => !flag.contains("++"),
            Language::Cxx => true,
            Language::Sycl => !old_standards.any(|old| flag.ends_with(old)),
        }
    }
}

impl ToolchainChoice {
    /// What makes another graphshift process choose the same, from any folder.
    pub(crate) fn as_arguments(&self, compiler: &Path) -> Result<Vec<OsString>> {
        let target = format!("--target={}", self.target.name());
        let architecture = format!("--cuda-arch={}", self.cuda_arch);
        let mut arguments = vec![
            target.into(),
            architecture.into(),
            format!("--intel-devices={}", self.intel_devices).into(),
            "--compiler".into(),
            compiler.into(),
        ];
        if let Some(toolkit) = &self.cuda_path {
            arguments.extend(["--cuda-path".into(), std::path::absolute(toolkit)?.into()]);
        }
        Ok(arguments)
    }
}

pub struct Toolchain {
    pub compiler: PathBuf,
    /// The folder above the compiler's own.
    pub prefix: PathBuf,
    /// As the facts name it.
    pub target: String,
    host_flags: Vec<String>,
    cxx_flags: Vec<String>,
    sycl_flags: Vec<String>,
    pub link_flags: Vec<String>,
    identity: Key,
}

/// The compiler that the user names, or else `icpx` on the PATH, or else the one that `setup` installed.
pub fn find_compiler(named: Option<&OsString>) -> Result<PathBuf> {
    if let Some(named) = named.filter(|named| !named.is_empty()) {
        return which::which(named).map_err(|_| {
            anyhow!(
                "the compiler {} is not a program that can be run",
                named.display()
            )
        });
    }
    let found = FACTS.compilers().into_iter().flat_map(which::which).next();
    found.with_context(|| FACTS.compiler_advice())
}

impl Toolchain {
    pub(crate) fn chosen(options: &ToolchainChoice, runtime: &Runtime) -> Result<Toolchain> {
        let compiler = std::path::absolute(find_compiler(options.compiler.as_ref())?)?;
        let real = compiler.canonicalize()?;
        let target_flags = target_flags(options, &runtime.facts()?, &compiler)?;
        let mut link_flags = [
            runtime.flags("LINK")?,
            runtime.flags("WRAP")?,
            target_flags.clone(),
        ]
        .concat();
        let prefix = real.ancestors().nth(2).unwrap_or(&real).to_owned();
        let libraries = prefix.join("lib");
        if libraries.join("libsycl.so").exists() {
            link_flags.push(format!("-Wl,-rpath,{}", libraries.display()));
        }
        let mut host_flags = runtime.flags("HOST")?;
        // conda's packages put OpenMP's header where the compiler looks only for SYCL.
        if prefix.join("include/omp.h").exists() {
            host_flags.push(format!("-idirafter{}", prefix.join("include").display()));
        }
        let variables = COMPILER_VARIABLES.map(|name| env::var_os(name).unwrap_or_default());
        let identity = Key::default()
            .with(compiler.as_os_str().as_encoded_bytes())
            .with(state_of(Path::new(""), &real)?)
            .with(std::fs::read(real.with_extension("cfg")).unwrap_or_default())
            .with_all(variables.iter().map(|value| value.as_encoded_bytes()));
        Ok(Toolchain {
            compiler,
            prefix,
            target: options.target.name(),
            host_flags,
            cxx_flags: [runtime.flags("STANDARD")?, runtime.flags("CXX")?].concat(),
            sycl_flags: [runtime.flags("SYCL")?, target_flags].concat(),
            link_flags,
            identity,
        })
    }

    pub fn compile_flags(&self, language: Language) -> Vec<String> {
        let mut flags = self.host_flags.clone();
        if language != Language::C {
            flags.extend_from_slice(&self.cxx_flags);
        }
        if language == Language::Sycl {
            flags.extend_from_slice(&self.sycl_flags);
        }
        flags
    }

    /// The cache key of running this compiler with `arguments`.
    pub fn key(&self, arguments: &[OsString]) -> Key {
        self.identity
            .clone()
            .with_all(arguments.iter().map(|argument| argument.as_encoded_bytes()))
    }

    /// The compiler, able to find the tools that lie beside it, such as the ahead-of-time compiler.
    pub fn command(&self) -> Command {
        let mut command = Command::new(&self.compiler);
        // Some of the linker's messages are recognised.
        command.env("LC_ALL", "C");
        let inherited = env::var_os("PATH").unwrap_or_default();
        let beside = self.compiler.parent().map(Path::to_owned);
        if let Ok(path) = env::join_paths(env::split_paths(&inherited).chain(beside)) {
            command.env("PATH", path);
        }
        command
    }
}

fn target_flags(options: &ToolchainChoice, facts: &Facts, compiler: &Path) -> Result<Vec<String>> {
    let locate = |toolkit: &PathBuf| {
        let found = toolkit
            .canonicalize()
            .map(|found| found.display().to_string());
        found.with_context(|| format!("cannot read --cuda-path {}", toolkit.display()))
    };
    let toolkit = options
        .cuda_path
        .as_ref()
        .filter(|_| options.target == KernelTarget::Nvidia);
    let toolkit = toolkit.map(locate).transpose()?;
    let target = options.target.name();
    let flags = facts.target_flags(&target, &options.cuda_arch, toolkit.as_deref());
    let mut flags = flags.map_err(anyhow::Error::msg)?;
    if options.target == KernelTarget::IntelGpu {
        let for_devices = facts.intel_device_flags(&options.intel_devices, compiler);
        flags.extend(for_devices.map_err(anyhow::Error::msg)?);
    }
    Ok(flags)
}
