//! What git ignores, for a tree in which the project's own build runs. That build may read any of it:
//! a local configuration, a generated header, a fetched library, data.

use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use super::discover::{Listing, is_skipped, kind_of};
use super::{FileKind, MANIFEST_NAME};

/// How much is taken in all. The smallest files and folders come first.
const ALLOWANCE: Size = Size {
    bytes: 256 << 20,
    files: 10_000,
};
/// Each marks a folder that a tool made for its own place: a cache, or an environment of Python or conda.
const TOOL_MARKS: [&str; 3] = ["CACHEDIR.TAG", "pyvenv.cfg", "conda-meta"];

#[derive(Debug, Default)]
pub struct Ignored {
    /// Sorted.
    taken: Vec<PathBuf>,
    /// Left out, since a build or a tool made them.
    pub products: Vec<PathBuf>,
    /// Left out, since they are too large or cannot be read.
    pub passed_over: Vec<PathBuf>,
}

#[derive(Debug, Clone, Copy, Default)]
struct Size {
    bytes: u64,
    files: usize,
}

impl Size {
    fn and(self, other: Size) -> Option<Size> {
        let (bytes, files) = (self.bytes + other.bytes, self.files + other.files);
        (bytes <= ALLOWANCE.bytes && files <= ALLOWANCE.files).then_some(Size { bytes, files })
    }
}

/// An ignored file or folder, which is taken whole or not at all.
#[derive(Default)]
struct Candidate {
    size: Size,
    contents: Vec<(PathBuf, FileKind)>,
    products: Vec<PathBuf>,
}

impl Ignored {
    /// Adds to `listing` what its folders hold beside it.
    pub(super) fn take(listing: &mut Listing, paths: &[PathBuf], skipped: &[PathBuf]) -> Ignored {
        let folders = listing
            .iter()
            .filter(|(_, kind)| **kind == Ok(FileKind::Folder));
        let folders = folders.map(|(folder, _)| folder).chain(paths);
        let inside = folders.flat_map(|folder| folder.read_dir().into_iter().flatten().flatten());
        let mut unlisted = Vec::from_iter(inside.map(|entry| entry.path()));
        unlisted.retain(|path| !listing.contains_key(path) && !paths.contains(path));
        unlisted.sort();
        unlisted.dedup();

        let (mut ignored, mut candidates) = (Ignored::default(), Vec::new());
        for path in unlisted {
            let mut candidate = Candidate::default();
            match candidate.add(&path, listing, skipped) {
                Some(()) => candidates.push((path, candidate)),
                None => ignored.passed_over.push(path),
            }
        }
        candidates.sort_by_key(|(_, candidate)| (candidate.size.files, candidate.size.bytes));
        // A large file must not crowd out a small folder.
        candidates.sort_by_key(|(_, candidate)| candidate.size.bytes >> 20);
        let mut spent = Size::default();
        for (path, candidate) in candidates {
            let Some(sum) = spent.and(candidate.size) else {
                ignored.passed_over.push(path);
                continue;
            };
            spent = sum;
            ignored.products.extend(candidate.products);
            for (path, kind) in candidate.contents {
                ignored.taken.push(path.clone());
                listing.insert(path, Ok(kind));
            }
        }
        ignored.taken.sort();
        ignored.products.sort();
        ignored
    }

    pub fn is_taken(&self, path: &Path) -> bool {
        let found = self.taken.binary_search_by(|it| it.as_path().cmp(path));
        found.is_ok()
    }
}

impl Candidate {
    /// None if it outgrows the allowance, or cannot be read.
    fn add(&mut self, path: &Path, listing: &Listing, skipped: &[PathBuf]) -> Option<()> {
        let is_record = path.ends_with(".git") || path.ends_with(MANIFEST_NAME);
        if is_record || listing.contains_key(path) || skipped.iter().any(|it| it == path) {
            return Some(());
        }
        let found = fs::symlink_metadata(path).ok()?;
        if is_skipped(path, &[])
            || TOOL_MARKS.iter().any(|mark| path.join(mark).exists())
            || (found.is_file() && is_product(path)?)
        {
            self.products.push(path.to_owned());
            return Some(());
        }
        let bytes = found.len();
        self.size = self.size.and(Size { bytes, files: 1 })?;
        let kind = kind_of(path, found.file_type());
        self.contents.push((path.to_owned(), kind));
        if found.is_dir() {
            for entry in path.read_dir().ok()? {
                self.add(&entry.ok()?.path(), listing, skipped)?;
            }
        }
        Some(())
    }
}

/// Objects with their dependency files, programs, and the files of a CMake build among the sources,
/// which would build there. A library is none, since it may have been fetched.
fn is_product(file: &Path) -> Option<bool> {
    let name = file.file_name()?.to_string_lossy();
    let mut start = Vec::new();
    let opened = File::open(file).ok()?;
    opened.take(4).read_to_end(&mut start).ok()?;
    let is_library = name.ends_with(".so") || name.contains(".so.");
    let is_of_cmake = matches!(&*name, "CMakeCache.txt" | "Makefile" | "build.ninja")
        && file.with_file_name("CMakeFiles").is_dir();
    Some((start == b"\x7fELF" && !is_library) || name.ends_with(".d") || is_of_cmake)
}
