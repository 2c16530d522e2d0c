//! The files of a project.

use std::path::{Path, PathBuf};

use crate::{Diagnostic, filled_in, source_kind};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum FileKind {
    /// C, C++ or CUDA, or any file that one of them includes.
    Source,
    CMake,
    /// A Makefile or the like.
    OtherBuild,
    Rust,
    CargoManifest,
    /// A file that stays as it is: of no known kind, or excluded.
    Other,
    Link,
    Folder,
    /// Nothing that can be copied.
    Special,
}

#[derive(Debug, Clone)]
pub struct Entry {
    /// Absolute, as in the index.
    pub path: PathBuf,
    /// Its place after migration, relative to the root.
    pub output: PathBuf,
    pub kind: FileKind,
    /// Why it is not migrated, where that is known without reading it.
    pub problem: Option<Diagnostic>,
}

impl FileKind {
    /// The kind of a plain file of this name.
    pub fn of_name(path: &Path) -> FileKind {
        let name = filled_in(path).file_name().unwrap_or_default();
        let name = &*name.to_string_lossy();
        let lower = name.to_ascii_lowercase();
        if source_kind(Path::new(name)).is_some() && !matches!(&*lower, "make.inc" | "makefile.inc")
        {
            FileKind::Source
        } else if lower == "cmakelists.txt" || lower.ends_with(".cmake") {
            FileKind::CMake
        } else if name.ends_with(".rs") {
            FileKind::Rust
        } else if name == "Cargo.toml" {
            FileKind::CargoManifest
        } else if matches!(lower.split('.').next(), Some("makefile" | "gnumakefile"))
            || lower.ends_with(".mk")
            || matches!(
                &*lower,
                "make.inc" | "meson.build" | "build.bazel" | "setup.py" | "sconstruct"
            )
            || lower.ends_with(".vcxproj")
            || is_script(path)
        {
            FileKind::OtherBuild
        } else {
            FileKind::Other
        }
    }
}

/// Whether the name is a shell script's. Those that build often have no suffix.
pub fn is_script(path: &Path) -> bool {
    let name = path
        .file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .to_ascii_lowercase();
    match name.trim_end_matches(".in").rsplit_once('.') {
        Some((_, suffix)) => ["sh", "bash", "zsh", "csh", "bat", "cmd", "ps1"].contains(&suffix),
        None => ["build", "compile", "configure", "make", "run"].contains(&&*name),
    }
}
