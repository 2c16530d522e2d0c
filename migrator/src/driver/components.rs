//! The runtime's own C libraries, such as what was cuBLAS, as `toolchain/libraries.txt` lists them.

use std::path::Path;

use anyhow::{Context, Result};
use memchr::memmem;

use super::facts::{FACTS, LibraryFlags};
use super::libraries::Library;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Component(&'static str);

impl Component {
    pub fn all() -> Vec<Component> {
        let names = FACTS.words("components").iter();
        names.map(|name| Component(name)).collect()
    }

    pub fn name(self) -> &'static str {
        self.0
    }

    pub fn facts(self, fact: &str) -> &'static [String] {
        FACTS.words(&format!("{}.{fact}", self.0))
    }

    pub fn fact(self, fact: &str) -> &'static str {
        &self.facts(fact)[0]
    }

    /// The one that it stands on.
    pub fn library(self) -> Option<Library> {
        Library::all().find(|library| self.facts("library").contains(&library.name()))
    }

    pub fn is_called_by(self, object: &[u8]) -> bool {
        memmem::find(object, self.fact("prefix").as_bytes()).is_some()
    }

    /// What compiles and links it. `toolchain` is the folder above the compiler's.
    pub fn flags(self, toolchain: &Path) -> Result<LibraryFlags> {
        let found = FACTS.find_for_component(self.0, toolchain);
        found.with_context(|| self.library().map(Library::advice).unwrap_or_default())
    }
}
