//! The runtime's own C libraries, such as what was cuBLAS, as `toolchain/libraries.txt` lists them.

use std::collections::VecDeque;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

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

    /// For an option's value.
    pub fn named(name: &str) -> Result<Component, String> {
        let found = Component::all().into_iter().find(|it| it.0 == name);
        found.ok_or_else(|| format!("expected one of {}", FACTS.words("components").join(", ")))
    }

    /// Those whose header, or one of whose first calls under CUDA's name, stands in a text file below
    /// `folder`. The second finds the templates of sources that a build generates. It looks at no more
    /// than `most_entries`, the nearest first.
    pub fn named_below(folder: &Path, most_entries: usize) -> Vec<Component> {
        let mut signs = Vec::new();
        for component in Component::all() {
            let calls = component.facts("first-calls").iter();
            let originals = calls.map(|call| call.replacen("gs", "cu", 1));
            let words = originals.chain([component.fact("header").to_owned()]);
            signs.extend(words.map(|word| (component, memmem::Finder::new(&word).into_owned())));
        }
        let mut found = Vec::new();
        for text in files_below(folder, most_entries)
            .iter()
            .filter_map(|file| text_of(file))
        {
            for (component, sign) in &signs {
                if !found.contains(component) && sign.find(&text).is_some() {
                    found.push(*component);
                }
            }
        }
        found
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

/// Breadth first, without hidden folders and copies of the runtime, which name every component.
fn files_below(folder: &Path, most_entries: usize) -> Vec<PathBuf> {
    let (mut files, mut pending) = (Vec::new(), VecDeque::from([folder.to_owned()]));
    let mut left = most_entries;
    while let Some(folder) = pending.pop_front() {
        if folder.join("include/graphshift/runtime.h").exists() {
            continue;
        }
        for entry in folder.read_dir().into_iter().flatten().flatten().take(left) {
            left -= 1;
            if entry.path().is_file() {
                files.push(entry.path());
            } else if entry.file_type().is_ok_and(|kind| kind.is_dir())
                && !entry.file_name().as_encoded_bytes().starts_with(b".")
            {
                pending.push_back(entry.path());
            }
        }
    }
    files
}

/// The start of a file, where its includes are, unless it is binary.
fn text_of(file: &Path) -> Option<Vec<u8>> {
    const MOST_BYTES: u64 = 1 << 18;
    let mut text = Vec::new();
    File::open(file)
        .ok()?
        .take(MOST_BYTES)
        .read_to_end(&mut text)
        .ok()?;
    (!text.contains(&0)).then_some(text)
}
