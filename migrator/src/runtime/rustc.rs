//! How the runtime's core is compiled. The build script shares this file.

use std::path::Path;
use std::process::Command;

/// Compiles the crate in `runtime` to one object. Link-time optimisation folds in the little that
/// it uses of the standard library, which would make a static library twenty times the size.
pub fn compile_core(rustc: &Path, runtime: &Path, object: &Path) -> Command {
    let mut command = Command::new(rustc);
    command
        .current_dir(runtime)
        .args([
            "src/lib.rs",
            "--crate-name=graphshift_shim",
            "--crate-type=staticlib",
        ])
        .args(["--edition=2024", "--emit=obj", "--cap-lints=allow"])
        .args([
            "-Copt-level=3",
            "-Clto",
            "-Ccodegen-units=1",
            "-Cstrip=debuginfo",
            "-o",
        ])
        .arg(object);
    command
}
