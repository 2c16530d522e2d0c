//! What one command line asks of nvcc.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use graphshift_builds::architectures::in_flags;
use graphshift_builds::nvcc::{Argument, NvccOption, Role, parse};
use graphshift_core::{SourceKind, source_kind};

use crate::driver::facts::FACTS;
use crate::workspace::with_option_files;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Step {
    Preprocess,
    Dependencies,
    Object,
    DeviceLink,
    Archive,
    SharedLibrary,
    /// A shared library, which the driver's calls load.
    Module,
    #[default]
    Program,
    Version,
    Help,
    ListArchitectures(&'static str),
}

/// What goes to the linker, in order.
#[derive(Debug, Clone)]
pub(super) enum Input {
    Source(PathBuf, SourceKind),
    /// An object or a library.
    File(PathBuf),
    /// The name after `-l`.
    Library(String),
    LinkerFlag(String),
}

#[derive(Debug, Default)]
pub(super) struct Invocation {
    pub step: Step,
    pub inputs: Vec<Input>,
    pub output: Option<PathBuf>,
    pub output_folder: PathBuf,
    /// For the SYCL compiler and for the host's.
    pub flags: Vec<String>,
    /// Those of `-Xcompiler`, which the link gets too.
    pub host_flags: Vec<String>,
    /// For the SYCL compiler alone.
    pub device_flags: Vec<String>,
    pub standard: Option<String>,
    pub include_dirs: Vec<PathBuf>,
    pub pre_includes: Vec<PathBuf>,
    pub library_dirs: Vec<PathBuf>,
    /// `-MD`, `-MM` and the like.
    pub dependency_flags: Vec<String>,
    pub host_compiler: Option<PathBuf>,
    /// Whether device code may name what other objects define.
    pub is_relocatable: bool,
    pub skips_device_link: bool,
    pub is_verbose: bool,
    pub is_dry_run: bool,
    /// The program's arguments, if it is to be run.
    pub run_with: Option<Vec<String>>,
    language: Option<SourceKind>,
    forwards_unknown: bool,
}

impl Invocation {
    pub fn new(arguments: Vec<String>) -> Result<Invocation> {
        let arguments = with_option_files(arguments, Path::new(""))?;
        let parsed: Vec<_> = parse(arguments.iter().map(String::as_str)).collect();
        let mut found = Invocation::default();
        // These hold for the whole line, wherever they stand.
        for argument in &parsed {
            if let Argument::Option { option, value, .. } = argument {
                found.take_global(option, value)?;
            }
        }
        for argument in parsed {
            match argument {
                Argument::Input(path) => found.inputs.push(found.input(path.into())),
                Argument::Option {
                    option,
                    value,
                    written,
                } => found.take(option, value, written)?,
                Argument::Unknown(flag) if !found.forwards_unknown => bail!(
                    "`{flag}` is no option of nvcc, or lacks its value; -Xcompiler passes one to the host's compiler"
                ),
                Argument::Unknown(flag) if flag.starts_with("-Wl,") => {
                    found.inputs.push(Input::LinkerFlag(flag.into()))
                }
                Argument::Unknown(flag) => found.host_flags.push(flag.into()),
            }
        }
        Ok(found)
    }

    fn input(&self, path: PathBuf) -> Input {
        match self.language.or(source_kind(&path)) {
            Some(SourceKind::Header) | None => Input::File(path),
            Some(kind) => Input::Source(path, kind),
        }
    }

    fn take_global(&mut self, option: &NvccOption, value: &str) -> Result<()> {
        match (option.long[0], value) {
            ("x", "cu") => self.language = Some(SourceKind::Cuda),
            ("x", "c++") => self.language = Some(SourceKind::Cpp),
            ("x", "c") => self.language = Some(SourceKind::C),
            ("x", _) => bail!("-x takes c, c++ or cu, and not `{value}`"),
            (name, _) => self.forwards_unknown |= name.starts_with("forward-unknown"),
        }
        Ok(())
    }

    fn take(&mut self, option: &NvccOption, value: &str, written: &str) -> Result<()> {
        let (items, flags) = (option.items(value), option.sycl_flags(value));
        match (option.long[0], option.role) {
            ("library", _) => self.inputs.extend(items.into_iter().map(Input::Library)),
            ("library-path", _) => self
                .library_dirs
                .extend(items.into_iter().map(PathBuf::from)),
            ("linker-options", _) => {
                let words = option.shell_words(value).into_iter();
                let flags = words.flat_map(|word| ["-Xlinker".into(), word]);
                self.inputs.extend(flags.map(Input::LinkerFlag));
            }
            ("compiler-bindir", _) => self.host_compiler = Some(value.into()),
            ("relocatable-device-code", _) => self.is_relocatable = value == "true",
            ("no-device-link", _) => self.skips_device_link = true,
            ("verbose", _) => self.is_verbose = true,
            ("dryrun", _) => (self.is_verbose, self.is_dry_run) = (true, true),
            ("run", _) => drop(self.run_with.get_or_insert_default()),
            ("run-args", _) => self.run_with.get_or_insert_default().extend(items),
            ("pre-include", _) => {
                self.pre_includes
                    .extend(items.into_iter().map(PathBuf::from));
                self.flags.extend(flags);
            }
            ("help", _) => self.step = Step::Help,
            ("list-gpu-arch", _) => self.step = Step::ListArchitectures("compute"),
            ("list-gpu-code", _) => self.step = Step::ListArchitectures("sm"),
            (name, Role::Step(step)) => self.choose(name, step, written)?,
            (_, Role::Output) => self.output = Some(value.into()),
            (_, Role::OutputFolder) => self.output_folder = value.into(),
            (_, Role::Version) => self.step = Step::Version,
            (_, Role::Folder(_)) => {
                self.include_dirs
                    .extend(items.into_iter().map(PathBuf::from));
                self.flags.extend(flags);
            }
            (_, Role::Architecture) => {
                check_architectures(value)?;
                self.flags.extend(flags);
            }
            (_, Role::Flag(_) | Role::Build(_)) => self.flags.extend(flags),
            ("default-stream", _) => self.flags.extend(flags),
            (_, Role::Switch(..) | Role::Math(_)) => self.device_flags.extend(flags),
            (_, Role::Dependencies(_)) => self.dependency_flags.extend(flags),
            (_, Role::Host) => self.host_flags.extend(option.shell_words(value)),
            (_, Role::Standard(_)) => {
                self.standard = Some(format!("-std={value}"));
                self.device_flags.extend(flags);
            }
            (_, Role::Ignored | Role::Warnings(_)) => {}
            (_, Role::Unsupported) => bail!("`{written}` has no counterpart in a SYCL build"),
        }
        Ok(())
    }

    fn choose(&mut self, name: &str, step: &str, written: &str) -> Result<()> {
        self.is_relocatable |= name == "device-c";
        self.step = match step {
            "preprocess" => Step::Preprocess,
            "dependencies" => {
                let flag = if name.contains("nonsystem") {
                    "-MM"
                } else {
                    "-M"
                };
                self.dependency_flags.push(flag.into());
                Step::Dependencies
            }
            "object" | "device-object" => Step::Object,
            "device-link" => Step::DeviceLink,
            "fatbin" => Step::Module,
            "archive" => Step::Archive,
            // Builds pass these along with the option of an earlier step.
            "shared-library" | "program" if self.step != Step::Program => self.step,
            "shared-library" => Step::SharedLibrary,
            "program" => Step::Program,
            _ => bail!("`{written}` asks for NVIDIA's own code, which a SYCL build does not make"),
        };
        Ok(())
    }

    pub fn sources(&self) -> impl Iterator<Item = (&Path, SourceKind)> {
        self.inputs.iter().filter_map(|input| match input {
            Input::Source(path, kind) => Some((path.as_path(), *kind)),
            _ => None,
        })
    }

    /// The file of `-o`, or else one of this name.
    pub fn output_or(&self, name: impl AsRef<Path>) -> PathBuf {
        let default = || self.output_folder.join(name);
        self.output.clone().unwrap_or_else(default)
    }
}

/// Builds find the architectures of their nvcc by trying them. Those before the oldest are left out later.
fn check_architectures(value: &str) -> Result<()> {
    let known = FACTS.words("architectures").iter();
    let known = Vec::from_iter(known.filter_map(|number| number.parse::<u32>().ok()));
    let is_unknown = |number: &u32| Some(number) > known.first() && !known.contains(number);
    match in_flags(value.as_bytes()).into_iter().find(is_unknown) {
        Some(number) => bail!("there is no architecture sm_{number}; --list-gpu-code lists them"),
        None => Ok(()),
    }
}
