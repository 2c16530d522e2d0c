//! How the runtime's core is compiled. The build script shares this file.

use std::fs;
use std::io;
use std::path::Path;
use std::process::Command;

/// The runtime's file of rustc's arguments, which CMake reads too.
///
/// Link-time optimisation folds the little that the core uses of the standard library into one object,
/// a tenth the size of the static library. rustc performs it only when it also makes that library.
pub const ARGUMENTS: &str = "cmake/core.args";

/// Compiles the crate in `runtime` to `object`, an absolute path. Returns what it read, as the rules of
/// a Makefile.
pub fn compile_core(mut rustc: Command, runtime: &Path, object: &Path) -> io::Result<String> {
    let scratch = object.with_extension("scratch");
    fs::create_dir_all(&scratch)?;
    let compiled = rustc
        .current_dir(runtime)
        .arg(format!("@{ARGUMENTS}"))
        .arg("--out-dir")
        .arg(&scratch)
        .output()?;
    if !compiled.status.success() {
        return Err(io::Error::other(String::from_utf8_lossy(&compiled.stderr)));
    }
    // The standard library's debug information is most of the object, but does no harm if it stays.
    let _ = Command::new("strip")
        .args(["--strip-debug", "graphshift_shim.o"])
        .current_dir(&scratch)
        .output();
    let rules = fs::read_to_string(scratch.join("graphshift_shim.d"))?;
    fs::rename(scratch.join("graphshift_shim.o"), object)?;
    fs::remove_dir_all(scratch)?;
    Ok(rules)
}
