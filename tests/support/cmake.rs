//! Builds migrated trees with plain CMake.

use std::fs;
use std::path::{Path, PathBuf};

use graphshift::driver::Cache;
use graphshift::driver::runtime::{self, Runtime};

use super::{Ran, compiler, graphshift, program, run};

/// Migrates `source` to `folder/out`, with the compiled core that a release build would write.
pub fn migrate(source: &Path, folder: &Path) -> Result<PathBuf, Ran> {
    let out = folder.join("out");
    run(graphshift()
        .arg("migrate")
        .arg(source)
        .arg("--out")
        .arg(&out))
    .succeeded()?;
    add_core(&out);
    Ok(out)
}

/// Spares the build of a migrated tree from compiling the core.
pub fn add_core(out: &Path) {
    let (runtime, cache) = (Runtime::load().unwrap(), Cache::open().unwrap());
    let core = runtime
        .core(&cache, &runtime.unpack(&cache).unwrap())
        .unwrap();
    super::write(
        out.join(graphshift::workspace::RUNTIME_FOLDER)
            .join(runtime::core_path()),
        fs::read(core.path).unwrap(),
    );
}

pub fn configure(tree: &Path, options: &[&str]) -> Ran {
    let compiler = format!("-DCMAKE_CXX_COMPILER={}", compiler().display());
    run(program("cmake")
        .current_dir(tree)
        .args(["-S", ".", "-B", "build", &compiler])
        .args(options))
}

/// Returns the build folder.
pub fn build(tree: &Path, options: &[&str]) -> Result<PathBuf, Ran> {
    configure(tree, options).succeeded()?;
    run(program("cmake")
        .current_dir(tree)
        .args(["--build", "build"]))
    .succeeded()?;
    Ok(tree.join("build"))
}
