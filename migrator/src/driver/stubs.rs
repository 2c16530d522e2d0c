//! What a project's own linker is given in place of a library.
//!
//! Its link line names neither SYCL's library nor a search path for it. A stub has the symbols of a
//! real library, and that library's full path as its name, which the linker writes into the program.

use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use super::builder::Builder;
use super::cache::state_of;
use super::tools::output_of;
use crate::digest::Key;

const NO_EXECUTABLE_STACK: &str = ".section .note.GNU-stack,\"\",@progbits\n";

pub(super) fn stub(builder: &Builder, library: &Path) -> Result<PathBuf> {
    let key = Key::default()
        .with("stub")
        .with(library.as_os_str().as_encoded_bytes())
        .with(state_of(Path::new(""), library)?);
    let make = |stub: &Path| {
        let source = stub.with_extension("s");
        fs::write(&source, definitions(&symbols_of(library)?))?;
        let mut link = builder.toolchain.command();
        link.args(["-shared", "-nostdlib", "-Xlinker", "-soname", "-Xlinker"]);
        output_of(link.arg(library).arg(&source).arg("-o").arg(stub))?;
        fs::remove_file(source)?;
        Ok(Vec::new())
    };
    let made = builder.cache.product(key, Path::new(""), "so", make);
    let made = made.with_context(|| format!("cannot make a stub of {}", library.display()))?;
    Ok(builder.cache.keep(&made, "stub.so")?.join("stub.so"))
}

/// A line for each symbol that a shared library defines, which starts with its name.
pub(super) fn symbols_of(library: &Path) -> Result<String> {
    let mut list = Command::new("nm");
    list.args([
        "--dynamic",
        "--defined-only",
        "--portability",
        "--without-symbol-versions",
    ]);
    output_of(list.arg(library))
}

/// An object that makes the linker print `text` where a program calls one of `symbols`.
pub(super) fn warning(builder: &Builder, symbols: &[String], text: &str) -> Result<PathBuf> {
    let mut assembly = String::new();
    for symbol in symbols {
        writeln!(assembly, ".section .gnu.warning.{symbol}")?;
        for byte in format!("graphshift: {text}\0").bytes() {
            writeln!(assembly, ".byte {byte}")?;
        }
    }
    let make = |object: &Path| assemble(builder, &assembly, object).map(|()| Vec::new());
    let made = builder
        .cache
        .product(Key::default().with(&assembly), Path::new(""), "o", make)?;
    Ok(builder.cache.keep(&made, "warning.o")?.join("warning.o"))
}

/// An archive of one object.
pub(super) fn archive(builder: &Builder, assembly: &str) -> Result<PathBuf> {
    let make = |archive: &Path| {
        let scratch = tempfile::tempdir()?;
        let [object, whole] = ["names.o", "names.a"].map(|name| scratch.path().join(name));
        assemble(builder, assembly, &object)?;
        output_of(Command::new("ar").arg("qcsD").args([&whole, &object]))?;
        fs::copy(whole, archive)?;
        Ok(Vec::new())
    };
    let key = Key::default().with("archive").with(assembly);
    let made = builder.cache.product(key, Path::new(""), "a", make)?;
    Ok(builder.cache.keep(&made, "names.a")?.join("names.a"))
}

fn assemble(builder: &Builder, assembly: &str, object: &Path) -> Result<()> {
    let source = object.with_extension("s");
    fs::write(&source, [NO_EXECUTABLE_STACK, assembly].concat())?;
    let mut command = builder.toolchain.command();
    output_of(command.arg("-c").arg(&source).arg("-o").arg(object))?;
    Ok(fs::remove_file(source)?)
}

/// Assembly that defines the symbols of a listing by `nm`.
fn definitions(listing: &str) -> String {
    let mut text = String::from(NO_EXECUTABLE_STACK);
    let mut seen = rustc_hash::FxHashSet::default();
    for line in listing.lines() {
        let words: Vec<_> = line.split(' ').collect();
        let (name, size) = (
            words[0],
            words.get(3).filter(|size| !size.is_empty()).unwrap_or(&"1"),
        );
        let (section, kind) = match words.get(1).copied() {
            Some("T" | "W" | "i") => (".text", "function"),
            Some("D" | "B" | "R" | "V" | "u") => (".data", "object"),
            _ => continue,
        };
        if seen.insert(name) {
            let _ = writeln!(
                text,
                "{section}\n.balign 16\n.globl {name}\n.type {name},@{kind}\n.size {name},0x{size}\n{name}: .zero {}",
                if kind == "object" {
                    format!("0x{size}")
                } else {
                    "1".into()
                }
            );
        }
    }
    text
}
