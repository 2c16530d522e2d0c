//! What a project's CMake files tell each other.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use graphshift_core::{Entry, FileKind, other_name};
use rustc_hash::{FxHashMap, FxHashSet};

use super::places::{Places, include_ranges, is_list};
use super::syntax::{Command, Script};

const PACKAGES: [&str; 6] = ["cuda", "cudatoolkit", "thrust", "cub", "cccl", "libcudacxx"];
const SEPARABLE_WORDS: [&str; 5] = [
    "SEPARABLE_COMPILATION",
    "-rdc",
    "-dc",
    "--relocatable-device-code",
    "--device-c",
];
/// Linking by file costs a step for each object, also a plain one. From this many files on it pays.
const MANY_CUDA_FILES: usize = 16;

#[derive(Debug, Default)]
pub struct Index {
    /// Whether some file enables CUDA or finds its toolkit, or did before its migration.
    pub(super) finds_cuda: bool,
    /// Whether some file is migrated, so that the flags for CUDA's files may be the host compiler's by now.
    pub(super) finds_package: bool,
    /// Whether some file enables CUDA as a language, whose files then get no C++ flags.
    pub(super) enables_cuda: bool,
    /// Whether some file gives settings to the files of one language.
    pub(super) tests_languages: bool,
    /// Whether some file speaks of device code that is linked across files.
    names_separable_compilation: bool,
    cuda_files: usize,
    /// The folders that hold `.cu` files, migrated or not.
    pub(super) cuda_folders: BTreeSet<PathBuf>,
    targets: FxHashSet<String>,
    /// The variables at the end of each folder's CMakeLists.txt.
    places: FxHashMap<PathBuf, Places>,
}

impl Index {
    /// An index that has read no file yet.
    pub fn new(entries: &[Entry]) -> Index {
        let is_cuda = |entry: &&Entry| {
            entry.kind == FileKind::Source && other_name(&entry.path.to_string_lossy()).is_some()
        };
        let cuda_folders = entries
            .iter()
            .filter(is_cuda)
            .filter_map(|entry| entry.path.parent());
        Index {
            cuda_files: cuda_folders.clone().count(),
            cuda_folders: cuda_folders.map(Path::to_owned).collect(),
            ..Index::default()
        }
    }

    /// Reads a file, which comes after those of the folders above it. Returns the include folders that
    /// it names.
    pub fn insert(&mut self, file: &Path, bytes: &[u8]) -> Vec<PathBuf> {
        let script = Script::parse(bytes);
        let mut places = self.places_in(file);
        let mut include_dirs = Vec::new();
        self.tests_languages |= script.text.contains("$<COMPILE_LANG");
        for command in &script.commands {
            let text = &script.text[command.range.clone()];
            self.names_separable_compilation |= SEPARABLE_WORDS.iter().any(|it| text.contains(it));
            self.enables_cuda |= matches!(&*command.name, "project" | "enable_language")
                && finds_cuda(&script, command);
            self.finds_package |=
                command.name == "find_package" && script.argument(command, 0) == "graphshift";
            self.finds_cuda |= self.finds_package || finds_cuda(&script, command);
            if command.name.ends_with("add_library") {
                self.targets.insert(script.argument(command, 0).to_owned());
            }
            let ranges = include_ranges(command).into_iter();
            include_dirs.extend(ranges.filter_map(|range| places.path(&bytes[range])));
            places.follow(&script, bytes, command);
        }
        if let Some(folder) = file.parent().filter(|_| is_list(file)) {
            self.places.insert(folder.to_owned(), places);
        }
        include_dirs
    }

    /// The variables at the top of `file`.
    pub(super) fn places_in(&self, file: &Path) -> Places {
        let mut above = file.ancestors().skip(if is_list(file) { 2 } else { 1 });
        let inherited = above.find_map(|folder| self.places.get(folder));
        inherited.cloned().unwrap_or_default().entering(file)
    }

    /// What the project asks of graphshift's package.
    pub(super) fn components(&self) -> Vec<&'static str> {
        // An earlier migration has removed the words of separable compilation.
        let is_whole = self.names_separable_compilation || self.finds_package;
        let links_by_file = self.cuda_files >= MANY_CUDA_FILES && !is_whole;
        let languages = self.tests_languages.then_some("languages");
        (languages.into_iter())
            .chain(links_by_file.then_some("link_by_file"))
            .collect()
    }

    /// Whether the project has a library of this name.
    pub(super) fn has_target(&self, name: &str) -> bool {
        self.targets.contains(name)
    }
}

pub(super) fn is_cuda_package(name: &str) -> bool {
    PACKAGES.contains(&&*name.to_ascii_lowercase())
}

pub(super) fn finds_cuda(script: &Script, command: &Command) -> bool {
    match &*command.name {
        "project" => command
            .items
            .iter()
            .skip(1)
            .any(|item| script.value(item) == "CUDA"),
        "enable_language" | "check_language" => script.has_argument(command, "CUDA"),
        "find_package" => is_cuda_package(script.argument(command, 0)),
        "include" => matches!(script.argument(command, 0), "FindCUDA" | "FindCUDAToolkit"),
        _ => false,
    }
}
