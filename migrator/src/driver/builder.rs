//! Compiles and links a staged program.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use rayon::prelude::*;

use super::cache::{Cache, Product};
use super::components::Component;
use super::depfile::read_dependencies;
use super::facts::FACTS;
use super::runtime::Runtime;
use super::stage::Stage;
use super::toolchain::{Language, PINNED_VERSION, Toolchain, ToolchainChoice};
use crate::terminal;
use crate::workspace::Project;

/// How much of a failed step's output is shown.
const MESSAGE_LINES: usize = 100;
/// The name by which a copy of the runtime in a library looks for the shared one.
const SHARED_RUNTIME: &str = "libgraphshift.so";

pub struct Builder {
    pub toolchain: Toolchain,
    /// Where the runtime is unpacked.
    pub runtime_folder: PathBuf,
    pub(super) runtime: Runtime,
    pub(crate) cache: Cache,
    /// Whether each command, and what it prints, goes to standard error.
    verbose: bool,
}

/// One of the objects that make a program.
enum Part<'a> {
    Core,
    BackEnd,
    Unit(&'a Path),
}

impl Builder {
    pub(crate) fn with(options: &ToolchainChoice, verbose: bool) -> Result<Builder> {
        let runtime = Runtime::load()?;
        let toolchain = Toolchain::chosen(options, &runtime)?;
        let cache = Cache::open()?;
        let runtime_folder = runtime.unpack(&cache)?;
        Ok(Builder {
            toolchain,
            runtime_folder,
            runtime,
            cache,
            verbose,
        })
    }

    pub fn stage(&self, project: &Project) -> Result<Stage> {
        Stage::new(project, &self.runtime, &self.runtime_folder, &self.cache)
    }

    /// The runtime's objects, which every program links.
    pub fn runtime_objects(&self) -> Result<[Product; 2]> {
        let (back_end, core) = rayon::join(|| self.back_end(), || self.core());
        Ok([back_end?, core?])
    }

    /// What links a program or a library that another build system makes. Either gets the runtime's
    /// objects, and a library hands its calls to the shared runtime, which is built here.
    pub fn link_flags(&self) -> Result<Vec<String>> {
        let objects = self.runtime_objects()?;
        let shared = self.kept_runtime()?.with_file_name("");
        let shared = shared.components().as_path();
        let mut flags = Vec::from(objects.map(|object| object.path.display().to_string()));
        flags.extend_from_slice(&self.toolchain.link_flags);
        flags.push(format!("-Wl,-rpath,{}", shared.display()));
        Ok(flags)
    }

    /// The runtime as a library, where cleaning the cache leaves it.
    pub(super) fn kept_runtime(&self) -> Result<PathBuf> {
        let library = self.shared_library(SHARED_RUNTIME, &self.runtime_objects()?, Vec::new())?;
        Ok(self
            .cache
            .keep(&library, SHARED_RUNTIME)?
            .join(SHARED_RUNTIME))
    }

    pub(super) fn shared_library(
        &self,
        name: &str,
        objects: &[Product],
        mut options: Vec<OsString>,
    ) -> Result<Product> {
        options.extend(words(["-shared".into(), format!("-Wl,-soname,{name}")]));
        options.extend(words(&self.toolchain.link_flags));
        options.extend(words(self.runtime.flags("SHARED_RUNTIME")?));
        let digests = objects.iter().map(|object| &object.digest);
        let key = self.toolchain.key(&options).with_all(digests);
        let link = |library: &Path| {
            let paths = words(objects.iter().map(|object| &object.path));
            self.invoke(&self.runtime_folder, &[paths, options].concat(), library)?;
            Ok(Vec::new())
        };
        let linked = self.cache.product(key, &self.runtime_folder, "so", link);
        linked.with_context(|| format!("cannot link {name}"))
    }

    /// Compiles and links the staged program, with `flags` added to each of its own steps.
    pub fn program(&self, stage: &Stage, flags: &[OsString]) -> Result<Product> {
        self.attempt(stage, flags).or_else(|error| {
            // Only the linker can tell a program that needs OpenMP from one that merely could use it.
            if !error.to_string().contains("undefined reference to `omp_") {
                return Err(error);
            }
            self.attempt(stage, &[flags, &["-fiopenmp".into()]].concat())
        })
    }

    fn attempt(&self, stage: &Stage, flags: &[OsString]) -> Result<Product> {
        let units = stage.units.iter().map(|unit| Part::Unit(unit));
        let parts: Vec<_> = units.chain([Part::BackEnd, Part::Core]).collect();
        let progress = terminal::progress("Building", parts.len() + 1);
        let objects = parts.par_iter().with_max_len(1).map(|part| match part {
            Part::Core => self.core(),
            Part::BackEnd => self.back_end(),
            Part::Unit(unit) => self.unit(stage, unit, flags),
        });
        let mut objects: Vec<_> = objects
            .inspect(|_| progress.inc(1))
            .collect::<Result<_>>()?;
        let own = objects[..stage.units.len()]
            .iter()
            .map(|object| fs::read(&object.path));
        let own = own.collect::<Result<Vec<_>, _>>()?;
        let mut for_components = Vec::new();
        for component in Component::all() {
            if own.iter().any(|object| component.is_called_by(object)) {
                for_components.extend(component.flags(&self.toolchain.prefix)?.link);
                objects.push(self.component(component)?);
            }
        }
        self.link(stage, &objects, for_components, flags)
    }

    /// Lets the cache go, and keeps it within its bound.
    pub fn finish(self) -> Result<()> {
        self.cache.trim()
    }

    fn core(&self) -> Result<Product> {
        self.runtime.core(&self.cache, &self.runtime_folder)
    }

    /// Compiles one of the runtime's sources.
    fn runtime_object(&self, source: &str, flags: &[String]) -> Result<Product> {
        let mut arguments = words(self.toolchain.compile_flags(Language::Sycl));
        arguments.extend(words(flags));
        arguments.extend(words(["-O2", "-fPIC", "-Iinclude", "-c", source]));
        let key = self.toolchain.key(&arguments);
        let compile = |object: &Path| self.compile(&self.runtime_folder, &arguments, object);
        self.cache.product(key, &self.runtime_folder, "o", compile)
    }

    pub(super) fn component(&self, component: Component) -> Result<Product> {
        let (source, found) = (
            component.fact("source"),
            component.flags(&self.toolchain.prefix)?,
        );
        let compiled = self.runtime_object(source, &found.compile);
        compiled.with_context(|| format!("cannot compile the runtime's {source}"))
    }

    fn back_end(&self) -> Result<Product> {
        let compiled = self.runtime_object("backend/backend.cpp", &[]);
        compiled.with_context(|| {
            format!(
                "{} cannot compile the runtime, which needs DPC++ {PINNED_VERSION} or later, as from \
                 `graphshift setup`, and the system's g++",
                self.toolchain.compiler.display()
            )
        })
    }

    fn unit(&self, stage: &Stage, unit: &Path, flags: &[OsString]) -> Result<Product> {
        let closure = stage.closure(unit);
        let language = closure.language(unit);
        let mut arguments = words(self.toolchain.compile_flags(language));
        arguments.push("-O2".into());
        // A library that is missing may be named only in an `#if` branch that this build skips.
        let mut advice = String::new();
        for library in closure.libraries() {
            match library.find(&self.toolchain.prefix) {
                Some(found) => arguments.extend(words(found.compile)),
                None => advice += &format!("\n{}", library.advice()),
            }
        }
        for folder in &stage.include_dirs {
            arguments.extend(["-I".into(), folder.into()]);
        }
        for folder in &stage.last_dirs {
            arguments.extend(["-idirafter".into(), folder.into()]);
        }
        let applies = |flag: &&OsString| language.takes(&flag.to_string_lossy());
        arguments.extend(flags.iter().filter(applies).cloned());
        if language == Language::Sycl {
            arguments.extend(words(FACTS.math_flags(&self.toolchain.target, flags)));
        }
        // Warp code is wrong unless it is optimised, so the user's level is for the host alone.
        if language == Language::Sycl && flags.iter().any(|flag| flag == "-O0") {
            arguments.extend(words(self.runtime.flags("DEVICE_OPTIMISATION")?));
        }
        arguments.extend(words([
            "-x",
            if language == Language::C { "c" } else { "c++" },
            "-c",
        ]));
        arguments.push(unit.into());
        // With the source in the key, an old version's objects age out of the cache by themselves.
        let key = self
            .toolchain
            .key(&arguments)
            .with(fs::read(stage.folder().join(unit))?)
            .with_all(stage.header_names());
        let compile = |object: &Path| {
            let mut inputs = self.compile(stage.folder(), &arguments, object)?;
            // The compiler lists the headers of one pass only, and the device's pass may read others.
            inputs.extend(closure.files.iter().cloned());
            Ok(inputs)
        };
        let compiled = self.cache.product(key, stage.folder(), "o", compile);
        let unit = stage.folder().join(unit);
        compiled.map_err(|error| anyhow!("cannot compile {}: {error:#}{advice}", unit.display()))
    }

    fn link(
        &self,
        stage: &Stage,
        objects: &[Product],
        for_components: Vec<String>,
        flags: &[OsString],
    ) -> Result<Product> {
        let mut options = words(&self.toolchain.link_flags);
        options.extend(words(for_components));
        let closures = stage.units.iter().map(|unit| stage.closure(unit));
        let libraries: BTreeSet<_> = closures.flat_map(|closure| closure.libraries()).collect();
        let found = libraries
            .into_iter()
            .filter_map(|library| library.find(&self.toolchain.prefix));
        options.extend(words(found.flat_map(|found| found.link)));
        options.extend_from_slice(flags);
        let key = self
            .toolchain
            .key(&options)
            .with_all(objects.iter().map(|object| &object.digest));
        let link = |program: &Path| {
            let listing = program.with_extension("d");
            let mut arguments = words(objects.iter().map(|object| &object.path));
            arguments.extend(options);
            // Only the user's own flags can name libraries that change without the compiler changing.
            if !flags.is_empty() {
                arguments.push(format!("-Wl,--dependency-file={}", listing.display()).into());
            }
            self.invoke(stage.folder(), &arguments, program)?;
            let mut inputs = read_dependencies(&listing).unwrap_or_default();
            inputs.retain(|input| objects.iter().all(|object| object.path != *input));
            Ok(inputs)
        };
        self.cache.product(key, stage.folder(), "program", link).map_err(|error| {
            let error = format!("{error:#}");
            let hint = if error.contains("multiple definition of `main'") {
                "\n`run` builds every source below PATH into one program: leave the others out with --exclude"
            } else {
                ""
            };
            anyhow!("cannot link the program: {error}{hint}")
        })
    }

    /// Makes an object, and returns the files that went into it.
    pub(super) fn compile(
        &self,
        folder: &Path,
        arguments: &[OsString],
        object: &Path,
    ) -> Result<Vec<PathBuf>> {
        let listing = object.with_extension("d");
        let arguments = [
            arguments,
            &["-MD".into(), "-MF".into(), listing.clone().into()],
        ]
        .concat();
        self.invoke(folder, &arguments, object)?;
        read_dependencies(&listing).context("the compiler wrote no list of dependencies")
    }

    fn invoke(&self, folder: &Path, arguments: &[OsString], output: &Path) -> Result<()> {
        let compiler = self.toolchain.compiler.display();
        if self.verbose {
            eprintln!("{compiler} {}", terminal::shell_words(arguments));
        }
        let mut command = self.toolchain.command();
        let ran = command
            .current_dir(folder)
            .args(arguments)
            .arg("-o")
            .arg(output)
            .output();
        let ran = ran.with_context(|| format!("cannot start {compiler}"))?;
        let messages = [ran.stdout, ran.stderr].concat();
        let messages = String::from_utf8_lossy(&messages);
        if self.verbose && ran.status.success() {
            eprint!("{messages}");
        }
        let mut lines = messages.lines();
        let limit = if self.verbose {
            usize::MAX
        } else {
            MESSAGE_LINES
        };
        let shown: String = lines
            .by_ref()
            .take(limit)
            .flat_map(|line| ["\n", line])
            .collect();
        let more = lines.next().map_or("", |_| "\n[--verbose shows the rest]");
        ensure!(
            ran.status.success(),
            "the compiler ended with {}{shown}{more}",
            ran.status
        );
        Ok(())
    }
}

pub(super) fn words(words: impl IntoIterator<Item = impl Into<OsString>>) -> Vec<OsString> {
    words.into_iter().map(Into::into).collect()
}
