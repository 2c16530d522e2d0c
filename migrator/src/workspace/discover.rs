//! Lists the files of a project. Links are listed, never followed.

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::fs::{self, FileType};
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::process::Command;

use ignore::WalkBuilder;

use super::{
    EXTERNAL_FOLDER, FileKind, MANIFEST_NAME, RUNTIME_FOLDER, STAGING_FOLDER, TOOLKIT_FOLDER,
};

/// Each path with its kind, or with why it cannot be read.
pub(super) type Listing = BTreeMap<PathBuf, Result<FileKind, String>>;

pub(super) fn list(paths: &[PathBuf], skipped: &[PathBuf], use_gitignore: bool) -> Listing {
    let mut listing = Listing::new();
    for path in paths {
        if !path.is_dir() {
            let kind = fs::metadata(path).map(|found| kind_of(path, found.file_type()));
            listing.insert(path.clone(), kind.map_err(|error| error.to_string()));
            continue;
        }
        let in_git = use_gitignore && path.ancestors().any(|folder| folder.join(".git").exists());
        let mut found = walk(path, skipped, use_gitignore, in_git);
        if in_git && found.is_empty() {
            // The folder itself is ignored, yet the user named it.
            found = walk(path, skipped, use_gitignore, false);
        }
        listing.append(&mut found);
        if in_git {
            for file in tracked_though_ignored(path) {
                let is_wanted = !file
                    .ancestors()
                    .take_while(|above| above != path)
                    .any(|above| is_skipped(above, skipped));
                if let (true, Ok(found)) = (is_wanted, fs::symlink_metadata(&file)) {
                    listing.insert(file.clone(), Ok(kind_of(&file, found.file_type())));
                }
            }
        }
    }
    listing
}

fn walk(folder: &Path, skipped: &[PathBuf], use_gitignore: bool, in_git: bool) -> Listing {
    let skipped = skipped.to_vec();
    let mut walker = WalkBuilder::new(folder);
    walker
        .standard_filters(false)
        .git_ignore(use_gitignore)
        .git_exclude(in_git)
        .parents(in_git)
        .require_git(in_git)
        .filter_entry(move |entry| {
            let is_folder = entry.file_type().is_some_and(|kind| kind.is_dir());
            entry.file_name() != ".git" && !(is_folder && is_skipped(entry.path(), &skipped))
        });
    let mut listing = Listing::new();
    for found in walker.build() {
        match found {
            Ok(entry) if entry.depth() == 0 || entry.file_name() == MANIFEST_NAME => {}
            Ok(entry) => {
                let kind = entry.file_type().map(|kind| kind_of(entry.path(), kind));
                listing.insert(entry.into_path(), Ok(kind.unwrap_or(FileKind::Special)));
            }
            Err(error) => {
                // Errors of another kind are faulty .gitignore lines, which git passes over too.
                if let Some(cause) = error.io_error() {
                    let path = path_of(&error).unwrap_or(folder);
                    listing.insert(path.to_owned(), Err(cause.kind().to_string()));
                }
            }
        }
    }
    listing
}

/// What an earlier migration or a build system wrote is not input.
pub(super) fn is_skipped(folder: &Path, skipped: &[PathBuf]) -> bool {
    skipped.iter().any(|skipped| skipped == folder)
        || folder.ends_with(STAGING_FOLDER)
        || folder.ends_with(TOOLKIT_FOLDER)
        || folder.join("meson-private").exists()
        || folder.ends_with(EXTERNAL_FOLDER)
        || (folder.ends_with(RUNTIME_FOLDER) && folder.join("include/graphshift").is_dir())
        || folder.join(MANIFEST_NAME).exists()
        || (folder.join("CMakeCache.txt").exists() && !folder.join("CMakeLists.txt").exists())
        || (folder.ends_with("CMakeFiles") && folder.join("cmake.check_cache").exists())
}

fn path_of(error: &ignore::Error) -> Option<&Path> {
    match error {
        ignore::Error::WithPath { path, .. } => Some(path),
        ignore::Error::WithDepth { err, .. } => path_of(err),
        _ => None,
    }
}

/// Git keeps a file once it is added, whatever .gitignore says, and so must a migration.
fn tracked_though_ignored(folder: &Path) -> Vec<PathBuf> {
    let listed = git(folder)
        .args([
            "ls-files",
            "-z",
            "--cached",
            "--ignored",
            "--exclude-standard",
        ])
        .output();
    let names = listed.map(|listed| listed.stdout).unwrap_or_default();
    let names = names
        .split(|&byte| byte == 0)
        .filter(|name| !name.is_empty());
    names
        .map(|name| folder.join(OsStr::from_bytes(name)))
        .collect()
}

/// A git command that only reads, and starts no program that the repository's settings name.
pub fn git(folder: &Path) -> Command {
    let mut command = Command::new("git");
    command.args([
        "--no-optional-locks",
        "--literal-pathspecs",
        "-c",
        "core.fsmonitor=false",
    ]);
    command.current_dir(folder).env("LC_ALL", "C");
    command
}

pub(super) fn kind_of(path: &Path, file_type: FileType) -> FileKind {
    if file_type.is_dir() {
        FileKind::Folder
    } else if file_type.is_symlink() {
        FileKind::Link
    } else if file_type.is_file() {
        FileKind::of_name(path)
    } else {
        FileKind::Special
    }
}
