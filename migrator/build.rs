//! Embeds the runtime, so that the installed binary needs no checkout.
//!
//! `embedded/` holds links to the workspace's folders, which `cargo package` turns into copies. It
//! links the runtime's manifest under another name, as Cargo leaves out folders that hold one.

use std::fmt::Write as _;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, io};

#[path = "src/driver/rustc.rs"]
mod rustc;

fn main() -> io::Result<()> {
    let embedded = path_from_cargo("CARGO_MANIFEST_DIR").join("embedded");
    let out = path_from_cargo("OUT_DIR");
    println!("cargo::rerun-if-changed=embedded");

    let mut runtime = String::from("&[\n");
    for (name, path) in files_below(&embedded.join("runtime"))? {
        let name = name.replace("Cargo.toml.in", "Cargo.toml");
        let _ = writeln!(runtime, "({name:?}, include_bytes!({path:?})),");
    }
    fs::write(out.join("runtime.rs"), runtime + "]")?;

    // Optimising the core takes longer than the rest of a debug build, which leaves it to first use.
    let core = out.join("core.o");
    println!("cargo::rerun-if-env-changed=GRAPHSHIFT_EMBED_CORE");
    let is_asked_for = env::var_os("GRAPHSHIFT_EMBED_CORE").is_some();
    if env::var("PROFILE").as_deref() != Ok("release") && !is_asked_for {
        return fs::write(core, []);
    }
    let mut compiler = Command::new(path_from_cargo("RUSTC"));
    compiler.arg("--target").arg(path_from_cargo("TARGET"));
    rustc::compile_core(compiler, &embedded.join("runtime"), &core).map(drop)
}

fn path_from_cargo(variable: &str) -> PathBuf {
    env::var_os(variable)
        .unwrap_or_else(|| panic!("Cargo sets {variable}"))
        .into()
}

/// Every file below `folder` with its name relative to it, sorted.
fn files_below(folder: &Path) -> io::Result<Vec<(String, PathBuf)>> {
    let mut files = Vec::new();
    if !folder.is_dir() {
        return Ok(files);
    }
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let (name, path) = (
            entry.file_name().to_string_lossy().into_owned(),
            entry.path(),
        );
        if name.starts_with('.') {
            continue;
        }
        if path.is_file() {
            files.push((name, path));
        } else {
            let below = files_below(&path)?.into_iter();
            files.extend(below.map(|(inner, path)| (format!("{name}/{inner}"), path)));
        }
    }
    files.sort();
    Ok(files)
}
