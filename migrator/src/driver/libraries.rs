//! Finds the libraries of the runtime's `toolchain/libraries.txt`, which only some programs need.

use std::env;
use std::path::{Path, PathBuf};

use clap::ValueEnum;

use super::facts::{FACTS, user_folder};
use crate::terminal::shell_words;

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
        let mut libraries = Library::value_variants().iter().copied();
        libraries.find(|library| name.starts_with(library.fact("headers")))
    }

    /// What `--with` and the facts call it.
    fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }

    fn key(self, fact: &str) -> String {
        format!("{}.{fact}", self.name())
    }

    fn fact(self, fact: &str) -> &'static str {
        FACTS.word(&self.key(fact))
    }

    /// Looks for the library. `toolchain` is the folder above the compiler's.
    pub fn find(self, toolchain: &Path) -> Option<LibraryFlags> {
        let from = |name: &str| env::var_os(name).filter(|value| !value.is_empty());
        // A folder that the user names is the only one, so that a mistake in it shows.
        let prefixes = match from(self.fact("variable")) {
            Some(named) => vec![named],
            None => {
                let cache = user_folder().unwrap_or_default();
                let (name, cache, toolchain) = (
                    self.name(),
                    cache.to_string_lossy(),
                    toolchain.to_string_lossy(),
                );
                let values = [
                    ("name", &*name),
                    ("cache", &cache),
                    ("toolchain", &toolchain),
                ];
                let places = FACTS.filled("libraries.places", &values).into_iter();
                let active = FACTS
                    .words("libraries.environments")
                    .iter()
                    .filter_map(|name| from(name));
                places.map(Into::into).chain(active).collect()
            }
        };
        let mut prefixes = prefixes.iter().flat_map(std::fs::canonicalize);
        prefixes.find_map(|prefix| self.flags_at(&prefix, toolchain))
    }

    fn flags_at(self, prefix: &Path, toolchain: &Path) -> Option<LibraryFlags> {
        if !prefix.join("include").join(self.fact("headers")).is_dir() {
            return None;
        }
        let sign = FACTS.word("libraries.threading-file");
        let is_serial = !prefix.join(sign).exists() && !toolchain.join(sign).exists();
        let threading = &FACTS.words("libraries.threading")[usize::from(is_serial)];
        let shown = prefix.to_string_lossy();
        let values = [("threading", &**threading), ("prefix", &shown)];
        let mut flags = LibraryFlags::default();
        flags
            .compile
            .extend(FACTS.filled("libraries.compile", &values));
        flags
            .compile
            .extend_from_slice(FACTS.words(&self.key("compile")));
        for name in FACTS.filled(&self.key("files"), &values) {
            let file = shared_library(&prefix.join("lib"), &name)?;
            flags.link.push(file.display().to_string());
        }
        if !flags.link.is_empty() {
            flags.link.extend(FACTS.filled("libraries.link", &values));
        }
        Some(flags)
    }

    /// What to tell a user who lacks it.
    pub fn advice(self) -> String {
        let folder = user_folder()
            .unwrap_or_default()
            .join(FACTS.word("libraries.folder"));
        let mut install = FACTS.filled(
            "libraries.install",
            &[("folder", &folder.to_string_lossy())],
        );
        install.extend_from_slice(FACTS.words(&self.key("packages")));
        format!(
            "the program needs {}, which was not found. Name its folder in {}, or install it where \
             graphshift looks:\n  {}",
            self.fact("title"),
            self.fact("variable"),
            shell_words(&install)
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
