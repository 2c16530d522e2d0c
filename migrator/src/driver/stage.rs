//! Lays a migrated program out in the cache, for the compiler.
//!
//! Every path that the compiler sees is relative, so the same program in another folder, or with a
//! runtime that differs only in files that it does not read, finds its objects already built.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::fs;
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use graphshift_core::paths::{common_ancestor, normalize, relative_to};
use graphshift_core::{Encoding, SourceKind};
use graphshift_cpp::{Include, original_lines, with_line_numbers};
use rustc_hash::FxHashMap;

use super::cache::{Cache, Slot};
use super::facts::FACTS;
use super::libraries::Library;
use super::runtime::Runtime;
use super::toolchain::Language;
use crate::digest::Key;
use crate::present::output::write_with_folders;
use crate::present::report::FileReport;
use crate::workspace::RUNTIME_FOLDER;
use crate::workspace::{Entry, FileKind, Project, SearchPath};

const MIGRATED: &str = "migrated";

pub struct Stage {
    slot: Slot,
    /// The files to compile.
    pub units: Vec<PathBuf>,
    pub include_dirs: Vec<PathBuf>,
    /// The folders to search after the system's.
    pub last_dirs: Vec<PathBuf>,
    /// What each staged file and each header of the runtime includes.
    includes: FxHashMap<PathBuf, Vec<Include>>,
    pub reports: Vec<FileReport>,
}

/// What a file may read, in any `#if` branch.
#[derive(Default)]
pub struct Closure {
    pub files: BTreeSet<PathBuf>,
    /// The headers that the compiler must find elsewhere.
    pub system_headers: BTreeSet<String>,
}

impl Stage {
    pub fn new(
        project: &Project,
        runtime: &Runtime,
        unpacked: &Path,
        cache: &Cache,
    ) -> Result<Stage> {
        let slot = cache.slot(
            Key::default().with("stage").with_all(
                project
                    .entries()
                    .iter()
                    .take(1)
                    .map(|entry| entry.path.as_os_str().as_encoded_bytes()),
            ),
        )?;
        let sources = sources_of(project);
        let every = sources.iter().chain(project.reached());
        let top = every.clone().fold(project.root().to_owned(), |top, entry| {
            common_ancestor(&top, &entry.path)
        });
        let staged = |path: &Path| normalize(&Path::new(MIGRATED).join(relative_to(path, &top)));
        let staged_file = |entry: &Entry| {
            staged(
                &entry
                    .path
                    .with_file_name(entry.output.file_name().unwrap_or_default()),
            )
        };

        for old in fs::read_dir(&slot.path)? {
            let old = old?;
            if !old.file_type()?.is_file() {
                fs::remove_dir_all(old.path())?;
            }
        }
        symlink(unpacked, slot.path.join(RUNTIME_FOLDER))?;
        let written = project.plan(every, |entry, outcome| {
            let bytes = match outcome.original.is_empty() {
                true => fs::read(&entry.path)
                    .with_context(|| format!("cannot read {}", entry.path.display()))?
                    .into(),
                false => outcome.bytes(),
            };
            let path = staged_file(entry);
            let mut text = for_compiler(&bytes);
            if !outcome.edits.is_empty() {
                let lines = original_lines(&outcome.original, &outcome.edits, &bytes);
                let name = relative_to(&entry.path, &top);
                text = with_line_numbers(&text, &lines, Some(&name.to_string_lossy())).into();
            }
            write_with_folders(&slot.path.join(&path), &text)?;
            let includes = graphshift_cpp::summarize(&path, &bytes, project.rules()).includes;
            Ok(((path, includes), FileReport::new(project, entry, &outcome)))
        });
        let (mut includes, reports): (FxHashMap<_, _>, Vec<_>) =
            written.into_iter().collect::<Result<_>>()?;
        for (path, bytes) in runtime
            .files()
            .iter()
            .filter(|(path, _)| path.starts_with("include"))
        {
            includes.insert(Path::new(RUNTIME_FOLDER).join(path), plain_includes(bytes));
        }

        let implied = project.implied_dirs();
        let searched = || project.search_path().iter().chain(&implied);
        let mut include_dirs: Vec<_> = searched()
            .filter(|folder| folder.starts_with(&top))
            .map(|folder| staged(folder))
            .collect();
        include_dirs.push(Path::new(RUNTIME_FOLDER).join("include"));
        // A header that a macro names may not be staged, and is then read as it is.
        let mut last_dirs = vec![staged(project.root())];
        let originals = searched().map(PathBuf::as_path).chain([project.root()]);
        for (number, folder) in originals.enumerate() {
            let link = PathBuf::from(format!("original-{number}"));
            symlink(folder, slot.path.join(&link))?;
            last_dirs.push(link);
        }

        let units = project.translation_units().into_iter();
        let links = sources.iter().filter(|entry| {
            project
                .entry(&entry.path)
                .is_some_and(|listed| listed.kind == FileKind::Link)
        });
        let links = links
            .filter(|entry| graphshift_core::source_kind(&entry.path) != Some(SourceKind::Header));
        let units: Vec<_> = units.chain(links).map(staged_file).collect();
        ensure!(
            !units.is_empty(),
            "{} holds no CUDA, C++ or C source to build",
            project.shown(project.root()).join(".").display()
        );
        Ok(Stage {
            slot,
            units,
            include_dirs,
            last_dirs,
            includes,
            reports,
        })
    }

    /// The folder that the paths start from.
    pub fn folder(&self) -> &Path {
        &self.slot.path
    }

    /// The staged names that an `#include` could find. A new one may hide another.
    pub fn header_names(&self) -> BTreeSet<&[u8]> {
        let names = self
            .includes
            .keys()
            .filter(|path| path.starts_with(MIGRATED) && !self.units.contains(path));
        names
            .map(|path| path.as_os_str().as_encoded_bytes())
            .collect()
    }

    pub fn closure(&self, unit: &Path) -> Closure {
        let mut closure = Closure::default();
        let search_path = SearchPath::new(self.include_dirs.iter(), std::iter::empty());
        let mut pending = vec![unit.to_owned()];
        while let Some(file) = pending.pop() {
            if !closure.files.insert(file.clone()) {
                continue;
            }
            for include in &self.includes[&file] {
                match search_path
                    .find(&file, include, &[], |path| self.includes.contains_key(path))
                    .pop()
                {
                    Some(found) => pending.push(found),
                    None => drop(closure.system_headers.insert(include.name.clone())),
                }
            }
        }
        closure
    }
}

impl Closure {
    pub fn libraries(&self) -> BTreeSet<Library> {
        let headers = self.system_headers.iter();
        headers
            .filter_map(|name| Library::of_header(name))
            .collect()
    }

    pub fn language(&self, unit: &Path) -> Language {
        let is_sycl = |name: &String| {
            let starts = FACTS.words("compiler.headers");
            starts.iter().any(|start| name.starts_with(start))
        };
        if graphshift_core::source_kind(unit) == Some(SourceKind::C) {
            Language::C
        } else if self.system_headers.iter().any(is_sycl) {
            Language::Sycl
        } else {
            Language::Cxx
        }
    }
}

/// The sources, the excluded headers, and what links stand for where the build has no other copy.
fn sources_of(project: &Project) -> Vec<Entry> {
    let staged = project
        .entries()
        .iter()
        .filter_map(|entry| match entry.kind {
            FileKind::Source => Some(entry.clone()),
            FileKind::Other if project.index().get(&entry.path).is_some() => Some(entry.clone()),
            FileKind::Link => {
                let target = entry
                    .path
                    .canonicalize()
                    .ok()
                    .filter(|target| target.is_file())?;
                let is_included = project.index().get(&entry.path).is_some();
                let is_source = graphshift_core::source_kind(&entry.path).is_some()
                    && project.selects(&entry.path);
                (is_included || (is_source && project.entry(&target).is_none()))
                    .then(|| project.new_entry(entry.path.clone(), FileKind::Source))
            }
            _ => None,
        });
    staged.collect()
}

/// Clang reads no UTF-16, and takes the second byte of some Japanese and Chinese characters for a
/// backslash, which at the end of a comment would swallow the next line.
fn for_compiler(bytes: &[u8]) -> Cow<'_, [u8]> {
    match Encoding::detect(bytes) {
        Encoding::Utf16Le | Encoding::Utf16Be => graphshift_core::to_text(bytes)
            .into_owned()
            .into_bytes()
            .into(),
        encoding @ (Encoding::ShiftJis | Encoding::Gbk) => {
            let mut text = bytes.to_vec();
            for line in text.split_mut(|byte| matches!(byte, b'\r' | b'\n')) {
                let is_continued = encoding.decode(line).ends_with('\\');
                if let [.., last @ b'\\'] = line
                    && !is_continued
                {
                    *last = b'_';
                }
            }
            text.into()
        }
        _ => bytes.into(),
    }
}

/// The includes of the runtime's own headers, which are formatted and too many to scan at each run.
fn plain_includes(bytes: &[u8]) -> Vec<Include> {
    let rests = memchr::memmem::find_iter(bytes, b"\n#include ")
        .map(|at| &bytes[at + b"\n#include ".len()..]);
    let includes = rests.filter_map(|rest| {
        let (&opening, rest) = rest.split_first()?;
        let name = &rest[..memchr::memchr2(b'>', b'"', rest)?];
        Some(Include {
            name: String::from_utf8_lossy(name).into_owned(),
            angled: opening == b'<',
        })
    });
    includes.collect()
}
