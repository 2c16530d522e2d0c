//! The runtime that migrated programs are built with.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, bail};
use walkdir::WalkDir;

use super::cache::{Cache, Product};
use super::depfile::prerequisites;
use super::facts::{FACTS, Facts};
use super::rustc;
use crate::digest::Key;
use crate::embedded;
use crate::present::output::{AddedFile, write_if_changed};
use crate::workspace::RUNTIME_FOLDER;

/// Where the runtime's folder has the compiled core, if it has it.
pub fn core_path() -> PathBuf {
    format!("lib/core-{}.o", env::consts::ARCH).into()
}

pub struct Runtime {
    /// By their paths below the runtime's folder.
    files: Vec<AddedFile>,
    /// Empty if the core must be compiled first.
    core: &'static [u8],
}

impl Runtime {
    /// The binary's own runtime, or the source folder that `GRAPHSHIFT_RUNTIME` names.
    pub fn load() -> Result<Runtime> {
        let Some(folder) = env::var_os("GRAPHSHIFT_RUNTIME").filter(|value| !value.is_empty())
        else {
            let files = embedded::RUNTIME
                .iter()
                .map(|&(name, bytes)| (name.into(), bytes.into()));
            return Ok(Runtime {
                files: files.collect(),
                core: embedded::CORE,
            });
        };
        let folder = Path::new(&folder);
        let mut files = Vec::new();
        for part in [
            "Cargo.toml",
            "backend",
            "cmake",
            "include",
            "libraries",
            "src",
            "toolchain",
        ] {
            for file in WalkDir::new(folder.join(part)).sort_by_file_name() {
                let file = file.context("GRAPHSHIFT_RUNTIME does not name a runtime's folder")?;
                if file.path().is_file() {
                    files.push((
                        file.path().strip_prefix(folder)?.into(),
                        fs::read(file.path())?.into(),
                    ));
                }
            }
        }
        Ok(Runtime { files, core: &[] })
    }

    pub fn files(&self) -> &[AddedFile] {
        &self.files
    }

    /// What the runtime's folder holds beside migrated code. Without a compiled core, CMake makes it.
    pub fn into_distribution(mut self) -> Vec<AddedFile> {
        if !self.core.is_empty() {
            self.files.push((core_path(), self.core.into()));
        }
        let keep_all = b"# Many projects ignore object files and *.cmake, which this folder needs.\n!*\n/target\n";
        self.files.push((".gitignore".into(), keep_all.into()));
        self.files
    }

    /// What its `toolchain` folder says.
    pub fn facts(&self) -> Result<Facts> {
        let is_facts =
            |path: &Path| path.starts_with("toolchain") && path.extension() == Some("txt".as_ref());
        let files = self.files.iter().filter(|(path, _)| is_facts(path));
        let facts = Facts::parse(files.map(|(_, bytes)| String::from_utf8_lossy(bytes)));
        match FACTS.0.keys().find(|key| !facts.0.contains_key(*key)) {
            Some(key) => bail!("the runtime's toolchain folder lacks {key}"),
            None => Ok(facts),
        }
    }

    /// One of its lists of flags, such as `HOST` or `SYCL`.
    pub fn flags(&self, name: &str) -> Result<Vec<String>> {
        let key = format!("flags.{}", name.to_lowercase().replace('_', "-"));
        let flags = self.facts()?.0.remove(&key);
        flags.with_context(|| format!("the runtime's toolchain folder lacks {key}"))
    }

    /// The runtime's files in the cache, put right if they are not as they should be.
    pub fn unpack(&self, cache: &Cache) -> Result<PathBuf> {
        let slot = cache.slot(key_of(self.files.iter()).with("runtime"))?;
        let folder = slot.path.join(RUNTIME_FOLDER);
        for (name, bytes) in &self.files {
            write_if_changed(&folder.join(name), bytes)?;
        }
        Ok(folder)
    }

    /// The core's object file. `folder` is where the runtime is unpacked.
    pub fn core(&self, cache: &Cache, folder: &Path) -> Result<Product> {
        if !self.core.is_empty() {
            let write = |object: &Path| Ok(fs::write(object, self.core).map(|()| Vec::new())?);
            return cache.product(Key::default().with(self.core), folder, "o", write);
        }
        let compiler = Command::new(env::var_os("RUSTC").unwrap_or_else(|| "rustc".into()));
        let recipe = self.files.iter().filter(|(path, _)| {
            path == Path::new(rustc::ARGUMENTS) || path == Path::new("src/lib.rs")
        });
        cache.product(key_of(recipe), folder, "o", |object| {
            let rules = rustc::compile_core(compiler, folder, object)
                .context("rustc cannot compile the runtime's core")?;
            Ok(prerequisites(&rules))
        })
    }
}

fn key_of<'a>(files: impl Iterator<Item = &'a AddedFile>) -> Key {
    let mut files: Vec<_> = files.collect();
    files.sort_by_key(|(path, _)| path);
    Key::default().with_all(
        files
            .iter()
            .flat_map(|(path, bytes)| [path.as_os_str().as_encoded_bytes(), bytes]),
    )
}
