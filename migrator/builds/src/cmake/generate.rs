//! The CMakeLists.txt of a tree that has none.

use std::collections::{BTreeMap, BTreeSet};
use std::os::unix::ffi::OsStrExt;
use std::path::Path;

use graphshift_core::{
    Entry, FileKind, ProjectView, RUNTIME_FOLDER, SourceKind, source_kind, to_text,
};
use rayon::prelude::*;

use super::places::is_list;
use super::syntax::{escaped, is_name_byte};

/// Names that CMake or a build tool keeps for itself.
const RESERVED: [&str; 8] = [
    "all",
    "clean",
    "help",
    "install",
    "package",
    "test",
    "Makefile",
    "CMakeFiles",
];

/// A program for each file with a `main`, from the sources nearest to it. None for a tree that has
/// CMake files or is a Rust project, or that has nothing to compile.
pub fn generate(project: &dyn ProjectView) -> Option<Vec<u8>> {
    let builds_itself =
        |entry: &Entry| is_list(&entry.path) || entry.kind == FileKind::CargoManifest;
    if project.entries().iter().any(builds_itself)
        || project.exists(&project.root().join("CMakeLists.txt"))
    {
        return None;
    }
    let units = project.translation_units();
    let (mains, others): (Vec<&Entry>, Vec<&Entry>) = units
        .par_iter()
        .partition(|entry| text_passes(project, entry, defines_main));
    let mut mains_below = BTreeMap::<&Path, Vec<&Entry>>::new();
    for &main in &mains {
        for folder in main.output.ancestors().skip(1) {
            mains_below.entry(folder).or_default().push(main);
        }
    }
    // Each other source belongs to the nearest folder with a program below it.
    let mut shared = BTreeMap::<&Path, Vec<&Entry>>::new();
    let mut own = BTreeMap::<&Path, Vec<&Entry>>::new();
    for other in others {
        let mut folders = other.output.ancestors().skip(1);
        let folder = folders
            .find(|folder| mains_below.contains_key(folder))
            .unwrap_or(Path::new(""));
        match mains_below.get(folder).map(Vec::as_slice) {
            Some([main]) => own.entry(&main.output).or_default().push(other),
            _ => shared.entry(folder).or_default().push(other),
        }
    }

    let tree = plain_name(project.root().file_name().unwrap_or_default().as_ref());
    let has_c = units
        .iter()
        .any(|unit| source_kind(&unit.path) == Some(SourceKind::C));
    let mut writer = Writer {
        project,
        text: Vec::new(),
        names: RESERVED.map(str::to_owned).into(),
    };
    writer.line(&format!(
        "cmake_minimum_required(VERSION 3.20)\nproject({tree} LANGUAGES {}CXX)\n\
         find_package(graphshift REQUIRED HINTS \"${{CMAKE_CURRENT_LIST_DIR}}/{}\")",
        if has_c { "C " } else { "" },
        RUNTIME_FOLDER
    ));
    if !project.architectures().is_empty() {
        let numbers: Vec<_> = project.architectures().iter().map(u32::to_string).collect();
        writer.line(&format!(
            "set(GRAPHSHIFT_ARCHITECTURES \"{}\" CACHE STRING \"CUDA architectures\")",
            numbers.join(";")
        ));
    }
    if units
        .iter()
        .any(|unit| text_passes(project, unit, needs_openmp))
    {
        writer.line(
            "\nfind_package(OpenMP REQUIRED COMPONENTS CXX)\nlink_libraries(OpenMP::OpenMP_CXX)",
        );
    }
    writer.folders(
        "\ninclude_directories(",
        project
            .include_dirs()
            .iter()
            .chain(&project.implied_dirs())
            .map(|folder| &**folder),
    );
    let name_of = |folder: &Path| match folder.file_name() {
        Some(name) => plain_name(name.as_ref()),
        None => tree.clone(),
    };
    let mut libraries = BTreeMap::new();
    for (&folder, sources) in &shared {
        let suffix = if mains.is_empty() { "" } else { "_common" };
        libraries.insert(
            folder,
            writer.target("add_library", name_of(folder) + suffix, " STATIC", sources),
        );
    }
    for main in &mains {
        // The file may be migrated already.
        let stem = main.path.file_stem().unwrap_or_default().to_string_lossy();
        let stem = plain_name(stem.strip_suffix(".sycl").unwrap_or(&stem).as_ref());
        let folders = || main.output.ancestors().skip(1);
        let territory = folders()
            .take_while(|folder| mains_below[folder].len() == 1)
            .last();
        let name = territory.filter(|_| stem == "main").map_or(stem, name_of);
        let sources = [
            &[*main][..],
            own.get(&*main.output).map_or(&[], Vec::as_slice),
        ]
        .concat();
        let name = writer.target("add_executable", name, "", &sources);
        let linked: Vec<_> = folders()
            .filter_map(|folder| libraries.get(folder).cloned())
            .collect();
        if !linked.is_empty() {
            writer.line(&format!(
                "target_link_libraries({name} PRIVATE {})",
                linked.join(" ")
            ));
        }
    }
    (!units.is_empty()).then_some(writer.text)
}

struct Writer<'a> {
    project: &'a dyn ProjectView,
    text: Vec<u8>,
    names: BTreeSet<String>,
}

impl Writer<'_> {
    fn line(&mut self, line: &str) {
        self.text.extend(line.bytes().chain([b'\n']));
    }

    fn command<'p>(&mut self, opening: &str, paths: impl Iterator<Item = &'p Path>) {
        self.text.extend(opening.bytes());
        for path in paths {
            let path = if path.as_os_str().is_empty() {
                Path::new(".")
            } else {
                path
            };
            self.text.extend(b"\n  \"");
            let text = without_expressions(path.as_os_str().as_bytes());
            self.text.extend(escaped(&text));
            self.text.push(b'"');
        }
        self.line(")");
    }

    fn folders<'p>(&mut self, opening: &str, folders: impl Iterator<Item = &'p Path>) {
        let mut seen = BTreeSet::new();
        let places: Vec<_> = folders
            .filter(|folder| seen.insert(*folder))
            .map(|folder| self.project.place(folder))
            .collect();
        if !places.is_empty() {
            self.command(opening, places.iter().map(|place| &**place));
        }
    }

    /// Returns the name that the target got.
    fn target(&mut self, command: &str, wanted: String, form: &str, sources: &[&Entry]) -> String {
        let mut numbered = (2..).map(|number| format!("{wanted}_{number}"));
        let mut name = wanted.clone();
        while !self.names.insert(name.clone()) {
            name = numbered.next().unwrap_or_default();
        }
        self.command(
            &format!("\n{command}({name}{form}"),
            sources.iter().map(|source| &*source.output),
        );
        let project = self.project;
        let named = project
            .named_dirs()
            .iter()
            .filter(|(owner, _)| sources.iter().any(|source| source.path.starts_with(owner)));
        self.folders(
            &format!("target_include_directories({name} PRIVATE"),
            named.map(|(_, folder)| &**folder),
        );
        name
    }
}

/// CMake reads generator expressions in a path even after a backslash.
fn without_expressions(path: &[u8]) -> Vec<u8> {
    let of_byte = |at: usize| match path[at..] {
        [b'$', b'<', ..] => &b"$<1:$>"[..],
        [b'>', ..] => b"$<ANGLE-R>",
        _ => &path[at..=at],
    };
    (0..path.len()).flat_map(of_byte).copied().collect()
}

/// A name that CMake takes for a target.
fn plain_name(name: &Path) -> String {
    let is_plain = |found: char| found.is_ascii_alphanumeric() || "_-+.".contains(found);
    let name = name
        .to_string_lossy()
        .replace(|found| !is_plain(found), "_");
    match name.trim_matches(['_', '.', '-']) {
        "" => "program".into(),
        name => name.into(),
    }
}

fn text_passes(project: &dyn ProjectView, entry: &Entry, test: fn(&str) -> bool) -> bool {
    project
        .contents(&entry.path)
        .is_some_and(|bytes| test(&to_text(&bytes)))
}

fn needs_openmp(text: &str) -> bool {
    text.contains("<omp.h>") && !text.contains("_OPENMP")
}

fn defines_main(text: &str) -> bool {
    text.match_indices("main").any(|(at, name)| {
        let (before, after) = (&text[..at], &text[at + name.len()..]);
        let line = || before.rsplit(['\n', '\r']).next().unwrap_or_default();
        let is_commented = || line().contains("//") || before.rfind("/*") > before.rfind("*/");
        let result = before.trim_end();
        result.len() < before.len()
            && ["int", "void", "auto", "int32_t"].iter().any(|name| {
                result
                    .strip_suffix(name)
                    .is_some_and(|rest| !rest.bytes().last().is_some_and(is_name_byte))
            })
            && after.trim_start().starts_with('(')
            && !is_commented()
    })
}
