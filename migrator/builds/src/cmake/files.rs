//! The files and folders that a command names: globs, and what lies outside the tree.

use graphshift_core::{RUNTIME_FOLDER, source_kind};

use super::codes;
use super::places::{include_ranges, path_ranges};
use super::rewriter::Rewriter;
use super::syntax::{Command, Item};

impl Rewriter<'_> {
    /// Whether `word` ends the name of a `.cu` file that is not migrated.
    pub fn keeps_its_name(&self, command: &Command, word: &Item) -> bool {
        let at = command
            .items
            .partition_point(|item| item.range.end < word.range.end);
        let mut ranges = path_ranges(&command.items[at..=at]).into_iter();
        let written = ranges.find(|range| range.end == word.range.end);
        let path = written.and_then(|range| self.places.path(&self.bytes[range]));
        path.is_some_and(|path| match self.project.entry(&path) {
            Some(entry) => entry.output.file_name() == path.file_name(),
            None => !path.starts_with(self.project.root()) && self.project.is_file(&path),
        })
    }

    /// Points what lies outside the tree at its copy, or says that there is none.
    pub fn migrate_outside_paths(&mut self, command: &Command) {
        let includes = include_ranges(command);
        let names_folders = !includes.is_empty();
        let ranges = match command.name.trim_start_matches("cuda_") {
            "add_executable" | "add_library" | "target_sources" | "set" | "list" => {
                path_ranges(&command.items)
            }
            "add_subdirectory" | "include" => {
                path_ranges(&command.items[..command.items.len().min(1)])
            }
            _ => includes,
        };
        for range in ranges {
            let path = self.places.path(&self.bytes[range.clone()]);
            let Some(path) = path.filter(|path| !path.starts_with(self.project.root())) else {
                continue;
            };
            let is_source = source_kind(&path).is_some();
            let is_carried = self.project.carries(&path)
                && (names_folders || self.project.entry(&path).is_some());
            if is_carried && self.project.exists(&path) {
                let place = self.path_to(&self.project.place(&path));
                let is_quoted = self.script.text[..range.start].ends_with(['"', ':']);
                let quote: &[u8] = if is_quoted { b"" } else { b"\"" };
                self.replace(range, [quote, &place, quote].concat());
            } else if (is_source || ["add_subdirectory", "include"].contains(&&*command.name))
                && self.project.exists(&path)
            {
                let message = format!(
                    "{} lies outside the migrated folder",
                    self.project.shown(&path).display()
                );
                self.report(
                    &codes::OUTSIDE,
                    &range,
                    message,
                    "migrate a folder that holds both",
                );
            }
        }
    }

    /// Whether the file holds something that only a migration writes.
    pub fn is_migrated(&self) -> bool {
        let signs = [
            "find_package(graphshift",
            ".sycl.cpp",
            r"\\.sycl\\.cpp",
            RUNTIME_FOLDER,
        ];
        signs.iter().any(|sign| self.script.text.contains(sign))
    }

    /// Keeps a glob's result what it was, though `.cu` files end in `.cpp` now and the runtime is new.
    pub fn migrate_glob(&mut self, command: &Command) {
        let script = self.script;
        let is_recursive = script.argument(command, 0) == "GLOB_RECURSE";
        let folders = &self.index.cuda_folders;
        let is_glob = is_recursive || script.argument(command, 0) == "GLOB";
        if folders.is_empty() || !is_glob || self.is_migrated() {
            return;
        }
        let (mut wants_cuda, mut catches_cuda, mut catches_runtime) = (false, false, false);
        for range in path_ranges(command.items.get(2..).unwrap_or_default()) {
            let pattern = self.text(&range);
            if !pattern.contains('*') {
                continue;
            }
            let path = self.places.path(&self.bytes[range.clone()]);
            let folder = path.as_ref().and_then(|path| path.parent());
            let folder = folder.filter(|folder| !folder.to_string_lossy().contains('*'));
            if pattern.ends_with(".cu*") {
                let stem = &self.bytes[range.start..range.end - 3];
                let quote: &[u8] = if script.text[..range.start].ends_with('"') {
                    b"\""
                } else {
                    b""
                };
                self.replace(
                    range.end..range.end,
                    [quote, b" ", quote, stem, b"sycl.cpp"].concat(),
                );
            }
            wants_cuda |= pattern.ends_with(".cu") || pattern.ends_with('*');
            catches_cuda |= pattern.ends_with("*.cpp")
                && folder.is_none_or(|folder| match is_recursive {
                    true => folders.iter().any(|cuda| cuda.starts_with(folder)),
                    false => folders.contains(folder),
                });
            catches_runtime |= is_recursive
                && !pattern.ends_with(".cu")
                && folder.is_none_or(|folder| folder == self.project.root());
        }
        let runtime = format!("(^|/){}/", RUNTIME_FOLDER);
        let unwanted = [
            (catches_cuda && !wants_cuda, r"\\.sycl\\.cpp$"),
            (catches_runtime, &runtime),
        ];
        let unwanted: Vec<_> = unwanted
            .iter()
            .filter(|(is_caught, _)| *is_caught)
            .map(|&(_, regex)| regex)
            .collect();
        if !unwanted.is_empty() {
            let list = &self.bytes[command.items[1].range.clone()];
            let filter = format!(" EXCLUDE REGEX \"{}\")", unwanted.join("|"));
            self.add_after(
                command,
                &[b"list(FILTER ", list, filter.as_bytes()].concat(),
            );
        }
    }
}
