//! The one archive of a package: the back end, its kernels, and their linked device code.
//!
//! Cargo links with the system's linker, which knows nothing of SYCL. So device code is linked here
//! into an ordinary object, and the archive is linked whole, since kernels register themselves and
//! nothing refers to them.

use std::ffi::c_int;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{Mutex, PoisonError};
use std::{env, fs, io};

use super::facts::{FACTS, LibraryFlags};
use super::toolchain::{RUNTIME, Toolchain, run};

/// What this run of the script has compiled so far.
static OBJECTS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// Compiles `sources` with `flags` for the package's archive, which is written as the script ends.
pub fn add(sources: &[PathBuf], flags: &[String]) -> io::Result<()> {
    let (toolchain, (folder, name)) = (Toolchain::find()?, place()?);
    fs::create_dir_all(&folder)?;
    let mut objects = OBJECTS.lock().unwrap_or_else(PoisonError::into_inner);
    if objects.is_empty() {
        objects.push(back_end(&toolchain, &folder)?);
        print_link_lines(&toolchain, &folder, &name);
        if atexit(finish) != 0 {
            return Err(io::Error::other("cannot arrange to link the device code"));
        }
    }
    for source in sources {
        let object = compile(&toolchain, &folder, source, flags)?;
        let inputs = inputs(&object);
        for input in &inputs {
            println!("cargo:rerun-if-changed={}", input.display());
        }
        print_library_lines(&toolchain, &inputs);
        let components = components_called_by(&object, &toolchain, &folder)?;
        for object in [object].into_iter().chain(components) {
            if !objects.contains(&object) {
                objects.push(object);
            }
        }
    }
    Ok(())
}

/// The archive's folder and name. Every package's is on one search path, so the names must differ.
fn place() -> io::Result<(PathBuf, String)> {
    let folder = out_dir()?.join("graphshift");
    let name = format!("graphshift_{}", digest(&folder));
    Ok((folder, name))
}

// A step may call device functions that only a later one compiles, and no step knows that it is last.
#[allow(unsafe_code)]
unsafe extern "C" {
    safe fn atexit(function: extern "C" fn()) -> c_int;
    safe fn _exit(status: c_int) -> !;
}

extern "C" fn finish() {
    if let Err(error) = link(&OBJECTS.lock().unwrap_or_else(PoisonError::into_inner)) {
        eprintln!("{error}");
        _exit(1);
    }
}

fn link(objects: &[PathBuf]) -> io::Result<()> {
    let (toolchain, (folder, name)) = (Toolchain::find()?, place()?);
    let device = folder.join(format!("device-{}.o", digest(&objects)));
    if is_stale(&device, objects) {
        let mut link = toolchain.command();
        link.arg("-fsycl")
            .args(FACTS.words("flags.device-link"))
            .args(FACTS.words("flags.host"));
        run(link
            .args(&toolchain.target_flags)
            .args(objects)
            .arg("-o")
            .arg(&device))?;
    }
    archive(
        &folder.join(format!("lib{name}.a")),
        objects.iter().chain([&device]),
    )
}

pub fn out_dir() -> io::Result<PathBuf> {
    let folder = env::var_os("OUT_DIR").map(PathBuf::from);
    folder.ok_or_else(|| io::Error::other("OUT_DIR is not set: call this from a build script"))
}

pub fn archive<'a>(path: &Path, objects: impl IntoIterator<Item = &'a PathBuf>) -> io::Result<()> {
    fs::write(path, "!<arch>\n")?;
    run(Command::new(env::var_os("AR").unwrap_or("ar".into()))
        .arg("qs")
        .arg(path)
        .args(objects))
}

fn print_link_lines(toolchain: &Toolchain, folder: &Path, name: &str) {
    println!("cargo:rustc-link-search=native={}", folder.display());
    println!("cargo:rustc-link-lib=static:+whole-archive={name}");
    if let Some(libraries) = &toolchain.libraries {
        println!("cargo:rustc-link-search=native={}", libraries.display());
    }
    for library in ["sycl", "stdc++", "m"] {
        println!("cargo:rustc-link-lib=dylib={library}");
    }
    toolchain.print_link_arguments();
}

/// Links the optional libraries whose headers are among `inputs`.
fn print_library_lines(toolchain: &Toolchain, inputs: &[PathBuf]) {
    for (headers, library) in &toolchain.optional {
        let is_its = |input: &PathBuf| input.ancestors().any(|folder| folder.ends_with(headers));
        if !library.link.is_empty() && inputs.iter().any(is_its) {
            print_link_flags(library);
        }
    }
}

fn print_link_flags(library: &LibraryFlags) {
    // oneMKL's parts need each other, and do not say so.
    println!("cargo:rustc-link-arg=-Wl,--no-as-needed");
    for argument in &library.link {
        println!("cargo:rustc-link-arg={argument}");
    }
}

/// Compiles those of the runtime's C libraries that `object` calls, and links what they stand on.
fn components_called_by(
    object: &Path,
    toolchain: &Toolchain,
    folder: &Path,
) -> io::Result<Vec<PathBuf>> {
    let bytes = fs::read(object)?;
    let mut objects = Vec::new();
    for name in FACTS.words("components") {
        let fact = |fact| FACTS.word(&format!("{name}.{fact}"));
        let prefix = fact("prefix").as_bytes();
        if !bytes.windows(prefix.len()).any(|part| part == prefix) {
            continue;
        }
        let Some(library) = FACTS.find_for_component(name, &toolchain.prefix) else {
            return Err(io::Error::other(FACTS.library_advice(fact("library"))));
        };
        print_link_flags(&library);
        let source = Path::new(RUNTIME).join(fact("source"));
        objects.push(compile(toolchain, folder, &source, &[])?);
    }
    Ok(objects)
}

fn back_end(toolchain: &Toolchain, folder: &Path) -> io::Result<PathBuf> {
    compile(
        toolchain,
        folder,
        &Path::new(RUNTIME).join("backend/backend.cpp"),
        &[],
    )
}

fn compile(
    toolchain: &Toolchain,
    folder: &Path,
    source: &Path,
    flags: &[String],
) -> io::Result<PathBuf> {
    let mut command = toolchain.command();
    command
        .args(FACTS.words("flags.host"))
        .args(["-O2", "-fPIC"]);
    if command.get_program().to_string_lossy().ends_with("icpx") {
        command.args(FACTS.words("flags.other-linker"));
    }
    if source.extension().is_some_and(|extension| extension == "c") {
        command
            .args(flags.iter().filter(|flag| !flag.starts_with("-std=")))
            .args(["-x", "c"]);
    } else {
        command
            .args(FACTS.words("flags.standard"))
            .args(FACTS.words("flags.cxx"))
            .args(FACTS.words("flags.sycl"));
        command
            .args(&toolchain.target_flags)
            .args(
                toolchain
                    .optional
                    .iter()
                    .flat_map(|(_, library)| &library.compile),
            )
            .args(flags)
            .args(FACTS.math_flags(&toolchain.target, flags))
            .args(["-x", "c++"]);
    }
    command
        .arg("-I")
        .arg(Path::new(RUNTIME).join("include"))
        .arg("-c")
        .arg(std::path::absolute(source)?);
    let key = digest(&(command.get_program(), Vec::from_iter(command.get_args())));
    let object = folder.join(format!("{key}.o"));
    if is_stale(&object, &inputs(&object)) {
        command.args(["-MD", "-MF"]).arg(object.with_extension("d"));
        run(command.arg("-o").arg(&object)).map_err(with_library_advice)?;
    }
    Ok(object)
}

/// Adds the remedy if the compiler missed a header of one of the optional libraries.
fn with_library_advice(error: io::Error) -> io::Error {
    let text = error.to_string();
    let is_missed = |name: &&String| {
        let start = format!("fatal error: '{}", FACTS.word(&format!("{name}.headers")));
        text.contains(&start)
    };
    match FACTS.words("libraries").iter().find(is_missed) {
        Some(name) => io::Error::other(text + &FACTS.library_advice(name)),
        None => error,
    }
}

/// The files that an object was made from, by the list that the compiler wrote.
fn inputs(object: &Path) -> Vec<PathBuf> {
    let list = fs::read_to_string(object.with_extension("d")).unwrap_or_default();
    let names = list
        .split_once(": ")
        .unwrap_or_default()
        .1
        .replace("\\\n", " ")
        .replace("\\ ", "\0");
    let names = names.split_whitespace().map(|name| {
        name.replace('\0', " ")
            .replace("\\#", "#")
            .replace("$$", "$")
    });
    // The compiler also lists headers that it generates and deletes.
    let is_kept = |path: &PathBuf| path.exists() || !path.starts_with(env::temp_dir());
    names.map(PathBuf::from).filter(is_kept).collect()
}

fn is_stale(product: &Path, inputs: &[PathBuf]) -> bool {
    let modified = |path: &Path| fs::metadata(path).and_then(|found| found.modified()).ok();
    let Some(made) = modified(product) else {
        return true;
    };
    inputs.is_empty()
        || inputs
            .iter()
            .any(|input| modified(input).is_none_or(|changed| changed > made))
}

fn digest(value: &impl Hash) -> String {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    format!("{:016x}", hasher.finish())
}
