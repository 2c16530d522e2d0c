//! The toolchain's options as release 0.1.0 had them. Programs match and build these types, so they
//! cannot grow.

use std::ffi::OsString;
use std::path::PathBuf;

use anyhow::Result;
use clap::{Args, ValueEnum};

use super::builder::Builder;
use super::cargo::Package;
use super::facts::FACTS;
use super::runtime::Runtime;
use super::toolchain::{KernelTarget, Toolchain, ToolchainChoice};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
pub enum Target {
    #[default]
    Spirv,
    Cpu,
    Nvidia,
}

#[derive(Debug, Clone, Default, Args)]
pub struct ToolchainOptions {
    #[arg(long, env = "GRAPHSHIFT_CXX")]
    pub compiler: Option<OsString>,
    #[arg(long, env = "GRAPHSHIFT_TARGET", value_enum, default_value_t)]
    pub target: Target,
    #[arg(long, env = "GRAPHSHIFT_CUDA_ARCH", default_value = FACTS.word("nvidia.default-architecture"))]
    pub cuda_arch: String,
    #[arg(long, env = "GRAPHSHIFT_CUDA_PATH")]
    pub cuda_path: Option<PathBuf>,
}

impl ToolchainOptions {
    fn choice(&self) -> ToolchainChoice {
        ToolchainChoice {
            compiler: self.compiler.clone(),
            target: match self.target {
                Target::Spirv => KernelTarget::Spirv,
                Target::Cpu => KernelTarget::Cpu,
                Target::Nvidia => KernelTarget::Nvidia,
            },
            intel_devices: String::new(),
            cuda_arch: self.cuda_arch.clone(),
            cuda_path: self.cuda_path.clone(),
        }
    }
}

impl Toolchain {
    pub fn new(options: &ToolchainOptions, runtime: &Runtime) -> Result<Toolchain> {
        Toolchain::chosen(&options.choice(), runtime)
    }
}

impl Builder {
    pub fn new(options: &ToolchainOptions, verbose: bool) -> Result<Builder> {
        Builder::with(&options.choice(), verbose)
    }
}

impl Package {
    /// Runs Cargo, and returns the package's one program.
    pub fn build(&self, options: &ToolchainOptions, verbose: bool) -> Result<PathBuf> {
        self.build_with(&options.choice(), verbose)
    }
}
