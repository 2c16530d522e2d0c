//! The commands that compile a file, and link.

use std::cell::Cell;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;
use graphshift_core::SourceKind;
use tempfile::TempDir;

use super::invocation::{Input, Invocation, Step};
use super::overlay::{Origin, Overlay, Unit};
use crate::driver::facts::FACTS;
use crate::driver::libraries::Library;
use crate::driver::toolchain::{Language, Toolchain};
use crate::driver::toolkit::Toolkit;
use crate::driver::tools::output_of;
use crate::present::report::text;
use crate::terminal::shell_words;

pub(super) struct Steps<'a> {
    pub asked: &'a Invocation,
    pub toolchain: &'a Toolchain,
    pub toolkit: &'a Toolkit,
    pub origin: &'a Origin,
    /// What every compilation gets, such as where a debugger finds the originals.
    pub added_flags: &'a [String],
    pub scratch: TempDir,
    pub scratch_files: Cell<usize>,
}

impl Steps<'_> {
    pub fn scratch_file(&self, extension: &str) -> PathBuf {
        let number = self.scratch_files.replace(self.scratch_files.get() + 1);
        self.scratch.path().join(format!("{number}.{extension}"))
    }

    /// Shows the command if that is asked for, and says whether to run it.
    pub fn announce(&self, command: &Command) -> bool {
        if self.asked.is_verbose {
            let words: Vec<_> = [command.get_program()]
                .into_iter()
                .chain(command.get_args())
                .collect();
            eprintln!("#$ {}", shell_words(&words));
        }
        !self.asked.is_dry_run
    }

    pub fn run(&self, command: &mut Command) -> Result<String> {
        match self.announce(command) {
            true => output_of(command),
            false => Ok(String::new()),
        }
    }

    pub fn sycl_compiler(&self) -> Command {
        let mut command = self.toolchain.command();
        // For NVIDIA GPUs it needs a real toolkit.
        command.env_remove("CUDA_PATH");
        command
    }

    pub fn host_compiler(&self, name: &str) -> Command {
        Command::new(match &self.asked.host_compiler {
            Some(folder) if folder.is_dir() => folder.join(name),
            Some(program) => program.clone(),
            None => name.into(),
        })
    }

    /// The command for a source, without what says which step it is.
    pub fn compiler_for(&self, source: &Path, kind: SourceKind) -> Result<Command> {
        let asked = self.asked;
        let mut command = match kind {
            SourceKind::Cuda => return self.device_compiler(source),
            SourceKind::C => self.host_compiler("gcc"),
            SourceKind::Cpp | SourceKind::Header => self.host_compiler("g++"),
        };
        command
            .args(&asked.flags)
            .args(&asked.host_flags)
            .args(self.added_flags);
        command.arg("-isystem").arg(self.toolkit.include());
        match kind {
            SourceKind::C => command.args(["-x", "c"]),
            _ => command.args(&asked.standard).args(["-x", "c++"]),
        };
        command.arg(source);
        Ok(command)
    }

    fn device_compiler(&self, source: &Path) -> Result<Command> {
        let asked = self.asked;
        let is_own = |folder: &&PathBuf| {
            folder
                .canonicalize()
                .is_ok_and(|real| real.is_dir() && !real.starts_with(&self.toolkit.folder))
        };
        let unit = Unit {
            source,
            include_dirs: asked.include_dirs.iter().filter(is_own).cloned().collect(),
            pre_includes: &asked.pre_includes,
            is_relocatable: asked.is_relocatable,
        };
        let host_flags = self.portable_host_flags()?;
        let flags = [&asked.flags[..], &asked.device_flags, &host_flags].concat();
        let folder = self.scratch_file("overlay");
        fs::create_dir(&folder)?;
        let tree = self.toolkit.folder.with_file_name("");
        let overlay = Overlay::new(unit, &flags, &tree, self.origin, &folder)?;
        text::diagnostics(&mut anstream::stderr(), &overlay.reports)?;

        let mut command = self.sycl_compiler();
        command.args(self.toolchain.compile_flags(Language::Sycl));
        // As nvcc includes its own headers, before those of `-include`.
        command.args(["-include", "graphshift/device.hpp"]);
        command.args(
            overlay
                .flags
                .iter()
                .filter(|flag| Language::Sycl.takes(flag)),
        );
        command.args(FACTS.math_flags(&self.toolchain.target, &flags));
        // The object may go into a library.
        command.arg("-fPIC").args(self.added_flags);
        for key in [
            "flags.tolerance",
            "flags.other-warnings",
            "flags.other-linker",
            "flags.stand-in",
        ] {
            command.args(FACTS.words(key));
        }
        command.args(FACTS.words("flags.device-optimisation"));
        let libraries = Library::all().filter_map(|library| library.find(&self.toolchain.prefix));
        command.args(libraries.flat_map(|found| found.compile));
        command.arg("-isystem").arg(self.toolkit.include());
        command.args(["-x", "c++"]).arg(source);
        Ok(command)
    }

    /// Writes `object`. `name` is what the build will know it by.
    pub fn compile(
        &self,
        source: &Path,
        kind: SourceKind,
        object: &Path,
        name: &Path,
    ) -> Result<()> {
        let mut command = self.compiler_for(source, kind)?;
        let given = &self.asked.dependency_flags;
        let has = |start: &str| given.iter().any(|flag| flag.starts_with(start));
        if has("-MD") || has("-MMD") {
            command.args(given);
            if !has("-MT") {
                command.arg("-MQ").arg(name);
            }
            if !has("-MF") {
                command.arg("-MF").arg(name.with_extension("d"));
            }
        }
        if kind != SourceKind::Cuda {
            return self.run(command.arg("-c").arg("-o").arg(object)).map(drop);
        }
        let bundle = self.scratch_file("o");
        self.run(command.arg("-c").arg("-o").arg(&bundle))?;
        self.finish_device_object(&bundle, object)
    }

    pub fn link(&self, inputs: &[Input], output: &Path) -> Result<()> {
        let (asked, mut command) = (self.asked, self.host_compiler("g++"));
        command
            .args(&asked.host_flags)
            .args(asked.flags.iter().filter(|flag| *flag == "-pg"));
        if matches!(asked.step, Step::SharedLibrary | Step::Module) {
            command.arg("-shared");
        }
        // As with nvcc, the order of objects and libraries does not matter.
        command.arg("-Wl,--start-group");
        if !asked.skips_device_link {
            command.args(self.missing_images(inputs)?);
        }
        for input in inputs {
            match input {
                Input::File(path) | Input::Source(path, _) => command.arg(path),
                Input::Library(name) => command.arg(format!("-l{name}")),
                Input::LinkerFlag(flag) => command.arg(flag),
            };
        }
        for folder in asked
            .library_dirs
            .iter()
            .chain([&self.toolkit.libraries()?])
        {
            command.arg(format!("-L{}", folder.display()));
        }
        command.args(FACTS.words("toolkit.implied-libraries"));
        self.run(command.args(["-Wl,--end-group", "-o"]).arg(output))
            .map(drop)
    }
}
