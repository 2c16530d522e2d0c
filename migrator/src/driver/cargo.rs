//! Builds a migrated Cargo package in the cache. Its build script compiles the kernels.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

use anyhow::{Context, Result, bail, ensure};
use serde_json::Value;

use super::cache::{Cache, Slot};
use super::runtime::Runtime;
use super::toolchain::{ToolchainChoice, find_compiler};
use crate::digest::Key;
use crate::present::output;
use crate::present::report::FileReport;
use crate::workspace::Project;
use crate::workspace::RUNTIME_FOLDER;

const MANIFEST: &str = "Cargo.toml";
const TREE: &str = "migrated";

/// A migrated package in the cache.
pub struct Package {
    slot: Slot,
    pub reports: Vec<FileReport>,
}

impl Package {
    pub fn is_at_root(project: &Project) -> bool {
        project.entry(&project.root().join(MANIFEST)).is_some()
    }

    pub fn stage(project: &Project, cache: &Cache) -> Result<Package> {
        let slot = cache.slot(
            Key::default()
                .with("cargo")
                .with(project.root().as_os_str().as_encoded_bytes()),
        )?;
        let files = Runtime::load()?.into_distribution().into_iter();
        let added: Vec<_> = files
            .map(|(path, bytes)| (Path::new(RUNTIME_FOLDER).join(path), bytes))
            .collect();
        let written = output::mirror(project, &added, &slot.path.join(TREE), true)?;
        match written.failures.into_iter().next() {
            Some(failure) => Err(failure),
            None => Ok(Package {
                slot,
                reports: written.reports,
            }),
        }
    }

    /// Runs Cargo, whose messages go to standard error, and returns the package's one program.
    pub(crate) fn build_with(&self, options: &ToolchainChoice, verbose: bool) -> Result<PathBuf> {
        let mut cargo = Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
        cargo
            .current_dir(self.slot.path.join(TREE))
            .stderr(Stdio::inherit());
        cargo.args([
            "build",
            "--release",
            "--message-format=json-render-diagnostics",
        ]);
        cargo.arg(if verbose { "--verbose" } else { "--quiet" });
        cargo.arg("--target-dir").arg(self.slot.path.join("target"));
        cargo.env(
            "GRAPHSHIFT_CXX",
            std::path::absolute(find_compiler(options.compiler.as_ref())?)?,
        );
        cargo.env("GRAPHSHIFT_TARGET", options.target.name());
        cargo.env("GRAPHSHIFT_INTEL_DEVICES", &options.intel_devices);
        cargo.env("GRAPHSHIFT_CUDA_ARCH", &options.cuda_arch);
        cargo.envs(
            options
                .cuda_path
                .as_ref()
                .map(fs::canonicalize)
                .transpose()?
                .map(|path| ("GRAPHSHIFT_CUDA_PATH", path)),
        );
        let ran = cargo
            .output()
            .context("cannot start cargo, which a Rust program needs")?;
        ensure!(
            ran.status.success(),
            "cargo could not build the migrated package"
        );
        let messages = serde_json::Deserializer::from_slice(&ran.stdout)
            .into_iter::<Value>()
            .flatten();
        let programs: Vec<_> = messages
            .filter_map(|message| message["executable"].as_str().map(PathBuf::from))
            .collect();
        match &programs[..] {
            [program] => Ok(program.clone()),
            _ => bail!(
                "the package has {} programs and `run` needs one: use `migrate --out` and cargo",
                programs.len()
            ),
        }
    }
}
