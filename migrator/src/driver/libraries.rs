//! Finds the libraries of the runtime's `toolchain/libraries.txt`, which only some programs need.

use std::path::Path;

use clap::ValueEnum;

use super::facts::{FACTS, LibraryFlags};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, ValueEnum)]
pub enum Library {
    /// oneMKL, for what was cuBLAS, cuFFT, cuSPARSE or cuSOLVER
    Mkl,
    /// oneDPL, for what was Thrust or CUB's device-wide algorithms
    Dpl,
}

impl Library {
    pub(super) fn all() -> impl Iterator<Item = Library> {
        Library::value_variants().iter().copied()
    }

    /// The library that a header belongs to.
    pub fn of_header(name: &str) -> Option<Library> {
        Library::all().find(|library| name.starts_with(library.fact("headers")))
    }

    /// What `--with` and the facts call it.
    pub(super) fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }

    pub(super) fn key(self, fact: &str) -> String {
        format!("{}.{fact}", self.name())
    }

    fn fact(self, fact: &str) -> &'static str {
        FACTS.word(&self.key(fact))
    }

    /// Looks for the library. `toolchain` is the folder above the compiler's.
    pub fn find(self, toolchain: &Path) -> Option<LibraryFlags> {
        FACTS.find_library(&self.name(), toolchain)
    }

    /// What to tell a user who lacks it.
    pub fn advice(self) -> String {
        FACTS.library_advice(&self.name())
    }
}
