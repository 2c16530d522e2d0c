//! The `nvcc` of `graphshift build`. The SYCL compiler takes its `.cu` files, and the project's own
//! compiler does the rest. An object carries its device images, so that any linker can take it.

mod device_images;
mod host_flags;
mod invocation;
mod overlay;
mod steps;

use std::io::{self, Write};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{fs, process};

use anyhow::{Context, Result, ensure};
use graphshift_core::SourceKind;

use super::facts::FACTS;
use super::toolchain::Toolchain;
use super::toolkit::Toolkit;
use crate::terminal::shell_words;
use invocation::{Input, Invocation, Step};
pub use overlay::Origin;
use steps::Steps;

/// Does what nvcc would with these arguments. Each compilation also gets `added_flags`.
pub fn run_as_nvcc(
    arguments: Vec<String>,
    toolchain: &Toolchain,
    toolkit: &Toolkit,
    origin: &Origin,
    added_flags: &[String],
) -> Result<()> {
    let asked = Invocation::new(arguments)?;
    if asked.is_verbose {
        describe(toolkit)?;
    }
    let steps = Steps {
        asked: &asked,
        toolchain,
        toolkit,
        origin,
        added_flags,
        scratch: tempfile::tempdir()?,
        scratch_files: Default::default(),
    };
    let text = match asked.step {
        Step::Version => version(),
        Step::Help => help(),
        Step::ListArchitectures(kind) => {
            let numbers = FACTS.words("architectures").iter();
            numbers.map(|number| format!("{kind}_{number}\n")).collect()
        }
        _ if asked.host_flags.iter().any(|flag| asks_for_version(flag)) => {
            steps.run(steps.host_compiler("g++").args(&asked.host_flags))?
        }
        _ if asked.inputs.is_empty() => anyhow::bail!("no input file is given"),
        Step::Preprocess | Step::Dependencies => preprocess(&steps)?,
        Step::Object => return compile_each(&steps),
        Step::DeviceLink | Step::Archive | Step::SharedLibrary | Step::Module | Step::Program => {
            return join(steps);
        }
    };
    match &asked.output {
        Some(output) => {
            fs::write(output, text).with_context(|| format!("cannot write {}", output.display()))
        }
        None => Ok(io::stdout().write_all(text.as_bytes())?),
    }
}

/// Builds ask this of the host's compiler through `-Xcompiler`, with any file's name.
fn asks_for_version(flag: &str) -> bool {
    matches!(
        flag,
        "--version" | "-dumpversion" | "-dumpfullversion" | "-dumpmachine"
    )
}

/// Builds know nvcc by the first line, and take the version from the last two.
fn version() -> String {
    let release = FACTS.word("toolkit.release");
    let short = release.rsplit_once('.').map_or(release, |(short, _)| short);
    format!(
        "nvcc: NVIDIA (R) Cuda compiler driver\n\
         This is not NVIDIA's program, but a stand-in that compiles with SYCL.\n\
         Built by graphshift\n\
         Cuda compilation tools, release {short}, V{release}\n\
         Build cuda_{short}.r{short}/graphshift\n"
    )
}

/// Builds search this for the architectures.
fn help() -> String {
    let numbers = FACTS.words("architectures").iter();
    let names = numbers.map(|number| format!("'compute_{number}','sm_{number}'"));
    format!(
        "Usage: nvcc [options] <inputfile>\n\n\
         graphshift's stand-in takes the options of nvcc, and names any that it cannot honour.\n\n\
         --gpu-architecture <arch> (-arch)\n        {}\n",
        Vec::from_iter(names).join(",")
    )
}

/// The settings that CMake reads from `nvcc -v`.
fn describe(toolkit: &Toolkit) -> Result<()> {
    let folder = toolkit.folder.display();
    let flag = |option: &str, path: PathBuf| shell_words(&[format!("{option}{}", path.display())]);
    eprintln!("#$ TOP={folder}\n#$ NVVMIR_LIBRARY_DIR={folder}/nvvm/libdevice");
    eprintln!("#$ PATH={}", std::env::var("PATH").unwrap_or_default());
    eprintln!("#$ INCLUDES={}", flag("-I", toolkit.include()));
    eprintln!("#$ LIBRARIES= {}", flag("-L", toolkit.libraries()?));
    let default = FACTS.word("architectures.default");
    eprintln!("#$ DEFAULT= -arch compute_{default}");
    Ok(())
}

fn preprocess(steps: &Steps<'_>) -> Result<String> {
    let asked = steps.asked;
    let mut text = String::new();
    for (source, kind) in asked.sources() {
        let mut command = steps.compiler_for(source, kind)?;
        if kind == SourceKind::Cuda {
            command.args(FACTS.words("flags.one-pass"));
        }
        let has_target = asked
            .dependency_flags
            .iter()
            .any(|it| it.starts_with("-MT"));
        if asked.step == Step::Dependencies && !has_target {
            command
                .arg("-MQ")
                .arg(asked.output_folder.join(object_name(source)));
        }
        text += &steps.run(command.arg("-E").args(&asked.dependency_flags))?;
    }
    Ok(text)
}

fn object_name(source: &Path) -> PathBuf {
    Path::new(source.file_name().unwrap_or_default()).with_extension("o")
}

fn compile_each(steps: &Steps<'_>) -> Result<()> {
    let asked = steps.asked;
    let count = asked.sources().count();
    ensure!(
        count > 0,
        "no input is a source; `-x cu` says that one is, whatever its name"
    );
    ensure!(
        asked.output.is_none() || count == 1,
        "-o names one object, and there are {count} sources"
    );
    for (source, kind) in asked.sources() {
        let name = asked.output_or(object_name(source));
        write_whole(&name, |object| steps.compile(source, kind, object, &name))?;
    }
    Ok(())
}

/// The steps that make one file of all inputs.
fn join(steps: Steps<'_>) -> Result<()> {
    let asked = steps.asked;
    let output = asked.output_or(match (asked.step, asked.sources().next()) {
        (Step::DeviceLink, _) => "a_dlink.o".into(),
        (Step::Archive, _) => "a.a".into(),
        (Step::Module, Some((source, _))) => object_name(source).with_extension("fatbin"),
        _ => "a.out".into(),
    });
    let mut inputs = asked.inputs.clone();
    for input in &mut inputs {
        if let Input::Source(source, kind) = input {
            let object = steps.scratch_file("o");
            steps.compile(source, *kind, &object, &output)?;
            *input = Input::File(object);
        }
    }
    write_whole(&output, |file| match asked.step {
        Step::DeviceLink => steps.link_device_code(&inputs, file),
        Step::Archive => {
            let objects = inputs.iter().filter_map(|input| match input {
                Input::File(path) => Some(path),
                _ => None,
            });
            steps
                .run(Command::new("ar").arg("qcs").arg(file).args(objects))
                .map(drop)
        }
        _ => steps.link(&inputs, file),
    })?;
    let Some(arguments) = asked.run_with.as_ref().filter(|_| !asked.is_dry_run) else {
        return Ok(());
    };
    drop(steps);
    let error = Command::new(Path::new(".").join(&output))
        .args(arguments)
        .exec();
    Err(error).with_context(|| format!("cannot start {}", output.display()))
}

/// Writes beside the file and renames, so that an interrupted build leaves no half of one.
fn write_whole(path: &Path, write: impl FnOnce(&Path) -> Result<()>) -> Result<()> {
    if path.metadata().is_ok_and(|found| !found.is_file()) {
        return write(path);
    }
    let folder = Path::new(".").join(path).with_file_name("");
    ensure!(
        folder.is_dir(),
        "cannot write {}: its folder does not exist",
        path.display()
    );
    let mut unfinished = path.as_os_str().to_owned();
    unfinished.push(format!(".{}.unfinished", process::id()));
    let unfinished = Path::new(&unfinished);
    let written = write(unfinished).and_then(|()| match unfinished.exists() {
        true => Ok(fs::rename(unfinished, path)?),
        false => Ok(()),
    });
    let _ = fs::remove_file(unfinished);
    written
}
