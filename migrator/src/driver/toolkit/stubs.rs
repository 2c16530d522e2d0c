//! What `-lcudart` and the toolkit's other libraries link.
//!
//! A project's link line names neither SYCL's library nor a search path for it. So each library is a
//! linker script that lists stubs. A stub has the symbols of a real library, and that library's full
//! path as its name, which the linker writes into the program.

use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use crate::digest::Key;
use crate::driver::builder::Builder;
use crate::driver::cache::state_of;
use crate::driver::facts::FACTS;
use crate::driver::tools::output_of;

pub(super) fn linker_script(builder: &Builder) -> Result<String> {
    let runtime = builder.kept_runtime()?;
    let mut script = format!(
        "INPUT(\"{}\" AS_NEEDED(",
        stub(builder, &runtime)?.display()
    );
    let folder = builder.toolchain.prefix.join("lib");
    let of_compiler = FACTS.words("toolkit.compiler-libraries").iter();
    for library in of_compiler
        .map(|name| folder.join(name))
        .filter(|path| path.exists())
    {
        write!(script, " \"{}\"", stub(builder, &library)?.display())?;
    }
    Ok(script + "))\n")
}

fn stub(builder: &Builder, library: &Path) -> Result<PathBuf> {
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

/// Assembly that defines the symbols of a listing by `nm`.
fn definitions(listing: &str) -> String {
    let mut text = String::from(".section .note.GNU-stack,\"\",@progbits\n");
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
