//! Embeds the runtime, so that the installed binary needs no checkout.
//!
//! `embedded/` holds links to the workspace's folders, which `cargo package` turns into copies. It
//! links the runtime's manifest under another name, as Cargo leaves out folders that hold one.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, io};

use quote::quote;
use walkdir::{DirEntry, WalkDir};

#[allow(dead_code)]
#[path = "embedded/runtime/toolchain/facts.rs"]
mod facts;
#[path = "src/driver/rustc.rs"]
mod rustc;

fn main() -> io::Result<()> {
    let embedded = path_from_cargo("CARGO_MANIFEST_DIR").join("embedded");
    let out = path_from_cargo("OUT_DIR");
    println!("cargo::rerun-if-changed=embedded");
    let version = facts::FACTS.word("compiler.version");
    println!("cargo::rustc-env=PINNED_COMPILER_VERSION={version}");

    let (names, paths) = files_below(&embedded.join("runtime"))?;
    let table = quote!(&[#((#names, include_bytes!(#paths))),*]);
    fs::write(out.join("runtime.rs"), table.to_string())?;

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

/// The name below `folder` and the whole path of each of its files, sorted by name.
fn files_below(folder: &Path) -> io::Result<(Vec<String>, Vec<String>)> {
    let is_hidden = |entry: &DirEntry| entry.file_name().as_encoded_bytes().starts_with(b".");
    let walk = WalkDir::new(folder).follow_links(true).into_iter();
    let mut files = BTreeMap::new();
    for entry in walk.filter_entry(|entry| !is_hidden(entry)) {
        let path = entry?.into_path();
        if let (true, Ok(name)) = (path.is_file(), path.strip_prefix(folder)) {
            let name = name
                .to_string_lossy()
                .replace("Cargo.toml.in", "Cargo.toml");
            files.insert(name, path.display().to_string());
        }
    }
    Ok(files.into_iter().unzip())
}
