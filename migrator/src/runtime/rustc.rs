//! How the runtime's core is compiled. The build script shares this file.

use std::fs;
use std::io;
use std::path::Path;
use std::process::Command;

/// Link-time optimisation folds the little that the core uses of the standard library into one object,
/// a tenth the size of the static library. rustc performs it only when it also makes that library.
pub const ARGUMENTS: [&str; 9] = [
    "src/lib.rs",
    "--crate-name=graphshift_shim",
    "--crate-type=staticlib",
    "--edition=2024",
    "--emit=link,obj",
    "--cap-lints=allow",
    "-Copt-level=3",
    "-Clto",
    "-Ccodegen-units=1",
];

/// Compiles the crate in `runtime` to `object`, an absolute path.
pub fn compile_core(mut rustc: Command, runtime: &Path, object: &Path) -> io::Result<()> {
    let scratch = object.with_extension("scratch");
    let compiled = rustc
        .current_dir(runtime)
        .args(ARGUMENTS)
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
    fs::rename(scratch.join("graphshift_shim.o"), object)?;
    fs::remove_dir_all(scratch)
}
