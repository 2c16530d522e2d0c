//! oneMKL and oneDPL, which only the programs that used cuBLAS, CUB or Thrust need.
//!
//! The runtime's `cmake/libraries.cmake` looks in the same places.

use std::env;
use std::path::{Path, PathBuf};

use clap::ValueEnum;

use super::cache::user_folder;
use crate::terminal::shell_words;

/// Where the install command puts them, below the user's cache.
const FOLDER: &str = "libraries-2025.3.1";

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, ValueEnum)]
pub enum Library {
    /// oneMKL, for what was cuBLAS
    Mkl,
    /// oneDPL, for what was Thrust or CUB's device-wide algorithms
    Dpl,
}

/// What an installed library adds to a build.
#[derive(Debug, Default)]
pub struct LibraryFlags {
    pub compile: Vec<String>,
    pub link: Vec<String>,
}

impl Library {
    /// The library that a header belongs to.
    pub fn of_header(name: &str) -> Option<Library> {
        [Library::Mkl, Library::Dpl]
            .into_iter()
            .find(|library| name.starts_with(&format!("oneapi/{}", library.short_name())))
    }

    fn short_name(self) -> &'static str {
        match self {
            Library::Mkl => "mkl",
            Library::Dpl => "dpl",
        }
    }

    /// The variable that names its folder, as oneAPI's own set-up script sets it.
    fn variable(self) -> &'static str {
        match self {
            Library::Mkl => "MKLROOT",
            Library::Dpl => "DPL_ROOT",
        }
    }

    /// Looks for the library. `toolchain` is the folder above the compiler's.
    pub fn find(self, toolchain: &Path) -> Option<LibraryFlags> {
        let from = |name| env::var_os(name).filter(|value| !value.is_empty());
        // A folder that the user names is the only one, so that a mistake in it shows.
        let prefixes = match from(self.variable()) {
            Some(named) => vec![PathBuf::from(named)],
            None => {
                let in_oneapi = toolchain.join(format!("../../{}/latest", self.short_name()));
                let active = ["VIRTUAL_ENV", "CONDA_PREFIX"].into_iter().filter_map(from);
                [toolchain.to_owned(), in_oneapi]
                    .into_iter()
                    .chain(user_folder().into_iter().flat_map(installed))
                    .chain(active.map(PathBuf::from))
                    .collect()
            }
        };
        let mut prefixes = prefixes.iter().flat_map(|prefix| prefix.canonicalize());
        prefixes.find_map(|prefix| self.flags_at(&prefix, toolchain))
    }

    fn flags_at(self, prefix: &Path, toolchain: &Path) -> Option<LibraryFlags> {
        let include = prefix.join("include");
        if !include.join("oneapi").join(self.short_name()).is_dir() {
            return None;
        }
        let mut flags = LibraryFlags::default();
        // After the system's folders, since an environment's holds much else.
        flags
            .compile
            .push(format!("-idirafter{}", include.display()));
        if self == Library::Mkl {
            let folder = prefix.join("lib");
            let has_tbb = [prefix, toolchain]
                .iter()
                .any(|prefix| prefix.join("lib/libtbb.so.12").exists());
            let threading = if has_tbb { "tbb_thread" } else { "sequential" };
            for part in ["sycl_blas", "intel_ilp64", threading, "core"] {
                let file = shared_library(&folder, &format!("libmkl_{part}.so"))?;
                flags.link.push(file.display().to_string());
            }
            // The older kind of search path also serves the libraries that oneMKL itself loads.
            flags.link.push("-Wl,--disable-new-dtags".into());
            flags.link.push(format!("-Wl,-rpath,{}", folder.display()));
            flags.compile.push("-DMKL_ILP64".into());
        }
        Some(flags)
    }

    /// What to tell a user who lacks it.
    pub fn advice(self) -> String {
        let (name, packages) = match self {
            Library::Mkl => (
                "oneMKL",
                "onemkl-sycl-blas==2025.3.1 onemkl-sycl-include==2025.3.1 mkl==2025.3.1 mkl-include==2025.3.1",
            ),
            Library::Dpl => ("oneDPL", "onedpl-devel==2022.10.0"),
        };
        let folder = shell_words(&[user_folder().unwrap_or_default().join(FOLDER)]);
        format!(
            "the program needs {name}, which was not found. Name its folder in {}, or install it where \
             graphshift looks:\n  python3 -m pip install --no-deps --ignore-installed --prefix {folder} {packages}",
            self.variable()
        )
    }
}

/// Python's packages have no link without the version number.
fn shared_library(folder: &Path, name: &str) -> Option<PathBuf> {
    let files = folder.read_dir().ok()?.flatten();
    files
        .filter(|file| file.file_name().to_string_lossy().starts_with(name))
        .map(|file| file.path())
        .min()
}

/// Where the install command leaves them. Debian's pip puts `local` after every prefix.
fn installed(cache: PathBuf) -> [PathBuf; 2] {
    [cache.join(FOLDER), cache.join(FOLDER).join("local")]
}
