//! The command that builds a project whose user names none.

use std::ffi::OsString;
use std::path::Path;

use anyhow::{Context, Result};

pub fn usual_build(root: &Path) -> Result<Vec<OsString>> {
    let jobs = rayon::current_num_threads();
    let in_shell = |line: String| vec!["sh".into(), "-c".into(), line];
    let make = || vec!["make".into(), format!("-j{jobs}")];
    let systems = [
        (
            "CMakeLists.txt",
            in_shell(format!(
                "cmake -S . -B build && cmake --build build -j {jobs}"
            )),
        ),
        (
            "meson.build",
            in_shell(format!(
                "{{ test -f build/build.ninja || meson setup build; }} && meson compile -C build -j {jobs}"
            )),
        ),
        ("GNUmakefile", make()),
        ("Makefile", make()),
        ("makefile", make()),
        ("build.sh", vec!["bash".into(), "build.sh".into()]),
    ];
    let found = systems
        .into_iter()
        .find(|(file, _)| root.join(file).is_file());
    let (_, command) = found.with_context(|| {
        format!(
            "{} has no CMakeLists.txt, meson.build, Makefile or build.sh: give the command that builds it after `--`",
            root.display()
        )
    })?;
    Ok(command.into_iter().map(OsString::from).collect())
}
