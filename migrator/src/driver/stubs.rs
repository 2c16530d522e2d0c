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
        let mut list = Command::new("nm");
        list.args([
            "--dynamic",
            "--defined-only",
            "--portability",
            "--without-symbol-versions",
        ]);
        let source = stub.with_extension("s");
        fs::write(&source, definitions(&output_of(list.arg(library))?))?;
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

/// An object that makes the linker print `text` where a program calls one of `symbols`.
pub(super) fn warning(builder: &Builder, symbols: &[String], text: &str) -> Result<PathBuf> {
    let mut assembly = String::from(NO_EXECUTABLE_STACK);
    for symbol in symbols {
        writeln!(assembly, ".section .gnu.warning.{symbol}")?;
        for byte in format!("graphshift: {text}\0").bytes() {
            writeln!(assembly, ".byte {byte}")?;
        }
    }
    let make = |object: &Path| {
        let source = object.with_extension("s");
        fs::write(&source, &assembly)?;
        output_of(
            builder
                .toolchain
                .command()
                .arg("-c")
                .arg(&source)
                .arg("-o")
                .arg(object),
        )?;
        fs::remove_file(source)?;
        Ok(Vec::new())
    };
    let made = builder
        .cache
        .product(Key::default().with(&assembly), Path::new(""), "o", make)?;
    Ok(builder.cache.keep(&made, "warning.o")?.join("warning.o"))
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
