//! Which files are sources, and what they are called afterwards.

use std::path::{Path, PathBuf};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum SourceKind {
    /// A `.cu` translation unit.
    Cuda,
    /// A C++ translation unit.
    Cpp,
    /// A C translation unit.
    C,
    /// Anything that is only ever included.
    Header,
}

/// The kind of source that the extension stands for, in any letter case.
pub fn source_kind(path: &Path) -> Option<SourceKind> {
    let extension = path.extension()?.to_str()?;
    Some(match extension.to_ascii_lowercase().as_str() {
        "cu" => SourceKind::Cuda,
        "c" if extension == "c" => SourceKind::C,
        "c" | "cc" | "cp" | "cpp" | "cxx" | "c++" => SourceKind::Cpp,
        "h" | "hh" | "hpp" | "hxx" | "h++" | "cuh" | "hcu" | "inl" | "inc" | "def" | "ipp"
        | "tpp" | "tcc" | "txx" | "icc" | "cuinc" | "cuinl" => SourceKind::Header,
        _ => return None,
    })
}

/// `config.h` for the template `config.h.in`, and any other path as it is.
pub fn filled_in(path: &Path) -> &Path {
    let stem = path.to_str().and_then(|name| name.strip_suffix(".in"));
    stem.map_or(path, Path::new)
}

/// What `.cu` becomes, since `icpx` takes a `.cu` file for CUDA.
const SYCL_EXTENSION: &str = "sycl.cpp";

/// `foo.cu` becomes `foo.sycl.cpp`; every other file keeps its name.
pub fn output_path(path: &Path) -> PathBuf {
    match source_kind(path) {
        Some(SourceKind::Cuda) => path.with_extension(SYCL_EXTENSION),
        _ => path.to_path_buf(),
    }
}

/// `foo.cu` for `foo.sycl.cpp` and the reverse, since a file and its includers need not migrate together.
pub fn other_name(name: &str) -> Option<String> {
    match name.strip_suffix(SYCL_EXTENSION) {
        Some(stem) => stem.ends_with('.').then(|| format!("{stem}cu")),
        None => (source_kind(Path::new(name)) == Some(SourceKind::Cuda))
            .then(|| output_path(Path::new(name)).to_string_lossy().into_owned()),
    }
}
