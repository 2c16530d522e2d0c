//! A folder that builds take for the CUDA toolkit: an `nvcc`, its `include` and its `lib64`.

mod cuda_headers;
mod cuda_symbols;
mod linker_scripts;

use std::ffi::OsString;
use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, iter};

use anyhow::{Context, Result};
use graphshift_core::RuleSet;

use super::builder::Builder;
use super::cache;
use super::components::Component;
use super::facts::FACTS;
use crate::present::output::write_if_changed;
use crate::terminal::shell_words;

pub struct Toolkit {
    /// Absolute.
    pub folder: PathBuf,
}

impl Toolkit {
    /// Touches only what is not as it should be, since builds go by the times of their headers.
    /// `stand_in` is the command that takes nvcc's arguments, and `wanted` are the components to make.
    pub(crate) fn write(
        &self,
        builder: &Builder,
        rules: &RuleSet,
        stand_in: &[OsString],
        wanted: &[Component],
    ) -> Result<()> {
        let headers = builder.runtime.files().iter();
        for (path, bytes) in headers.filter(|(path, _)| path.starts_with("include")) {
            self.put(path, bytes)?;
        }
        for (name, text) in cuda_headers::all(rules) {
            self.put(&Path::new("include").join(name), text.as_bytes())?;
        }
        for (name, script) in linker_scripts::all(builder, rules, wanted)? {
            self.put(&Path::new("lib64").join(name), script.as_bytes())?;
        }
        let version = FACTS.word("toolkit.release");
        let description =
            format!("{{\"cuda\": {{\"name\": \"graphshift\", \"version\": \"{version}\"}}}}\n");
        self.put("version.json".as_ref(), description.as_bytes())?;
        // CMake knows a toolkit's root by this folder.
        fs::create_dir_all(self.folder.join("nvvm/libdevice"))?;
        // Meson looks here.
        let target = self.folder.join("targets/x86_64-linux");
        if !target.join("lib").exists() {
            fs::create_dir_all(&target)?;
            let _ = fs::remove_file(target.join("include"));
            symlink("../../include", target.join("include"))?;
            symlink("../../lib64", target.join("lib"))?;
        }
        self.put_program("bin/nvcc", stand_in)?;
        self.put_program("bin/bin2c", &[stand_in[0].clone(), "bin2c".into()])
    }

    fn put_program(&self, below: &str, command: &[OsString]) -> Result<()> {
        let script = format!("#!/bin/sh\nexec {} \"$@\"\n", shell_words(command));
        self.put(below.as_ref(), script.as_bytes())?;
        let mode = fs::Permissions::from_mode(0o755);
        Ok(fs::set_permissions(self.folder.join(below), mode)?)
    }

    fn put(&self, below: &Path, bytes: &[u8]) -> Result<()> {
        write_if_changed(&self.folder.join(below), bytes)
    }

    pub fn nvcc(&self) -> PathBuf {
        self.folder.join("bin/nvcc")
    }

    pub fn include(&self) -> PathBuf {
        self.folder.join("include")
    }

    /// By a path with no space, since CMake learns it from a line that GCC prints without quotes.
    pub fn libraries(&self) -> Result<PathBuf> {
        Ok(
            match self.folder.to_string_lossy().contains([' ', '\'', '"']) {
                true => cache::link_to(&self.folder)?.join("lib64"),
                false => self.folder.join("lib64"),
            },
        )
    }

    /// Lets a build find the toolkit by any of the usual variables, or with no flag at all.
    pub fn offer_to(&self, build: &mut Command) -> Result<()> {
        for name in FACTS.words("toolkit.root-variables") {
            build.env(name, &self.folder);
        }
        for name in FACTS.words("toolkit.compiler-variables") {
            build.env(name, self.nvcc());
        }
        for (name, first) in [
            ("PATH", self.folder.join("bin")),
            ("C_INCLUDE_PATH", self.include()),
            ("CPLUS_INCLUDE_PATH", self.include()),
            ("LIBRARY_PATH", self.libraries()?),
        ] {
            let inherited = env::var_os(name).filter(|value| !value.is_empty());
            let folders = iter::once(first).chain(inherited.iter().flat_map(env::split_paths));
            let joined = env::join_paths(folders)
                .with_context(|| format!("{name} cannot hold {}", self.folder.display()))?;
            build.env(name, joined);
        }
        Ok(())
    }
}
