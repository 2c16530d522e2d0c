//! Writes each file whole, beside its place, and never through a link.

use std::borrow::Cow;
use std::fs::{self, File, Permissions};
use std::io::{self, Write};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};

use anyhow::{Context, Result, anyhow};

use crate::digest;
use crate::present::report::FileReport;
use crate::workspace::STAGING_FOLDER;

/// A file that a tree gets beside its own, with its path below the root.
pub type AddedFile = (PathBuf, Cow<'static, [u8]>);

/// What a command did.
#[derive(Debug, Default)]
pub struct Written {
    pub reports: Vec<FileReport>,
    /// How many files were created, replaced or removed.
    pub changes: usize,
    /// The files that could not be written.
    pub failures: Vec<anyhow::Error>,
}

/// What a file is to hold.
pub(super) enum Content<'a> {
    Bytes(Cow<'a, [u8]>),
    CopyOf(&'a Path),
    Link(&'a Path),
}

impl Content<'_> {
    pub(super) fn digest(&self) -> io::Result<String> {
        match self {
            Content::Bytes(bytes) => Ok(digest::of_bytes(bytes)),
            Content::CopyOf(path) => digest::of_file(path),
            Content::Link(target) => Ok(digest::of_bytes(
                &[b"link to ", target.as_os_str().as_encoded_bytes()].concat(),
            )),
        }
    }
}

/// The digest of what lies at `path`: none if nothing does, and empty for a folder or the like.
pub(super) fn digest_at(path: &Path) -> io::Result<Option<String>> {
    match fs::symlink_metadata(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        Err(error) => Err(error),
        Ok(found) if found.is_symlink() => Content::Link(&fs::read_link(path)?).digest().map(Some),
        Ok(found) if found.is_file() => digest::of_file(path).map(Some),
        Ok(_) => Ok(Some(String::new())),
    }
}

/// Keeps other graphshift processes out of `folder` for as long as the result lives.
pub(super) fn lock(folder: &Path) -> Result<File> {
    let handle = File::open(folder).with_context(|| format!("cannot open {}", folder.display()))?;
    match handle.try_lock() {
        Err(fs::TryLockError::WouldBlock) => Err(anyhow!(
            "another graphshift is writing to {}",
            folder.display()
        )),
        // Some network file systems cannot lock a folder.
        Ok(()) | Err(fs::TryLockError::Error(_)) => Ok(handle),
    }
}

/// A folder in which files are written whole before they are renamed into place.
pub(super) struct Staging {
    pub folder: PathBuf,
    count: AtomicUsize,
}

impl Staging {
    /// Clears away what an interrupted run left in `root`.
    pub(super) fn new(root: &Path) -> Result<Staging> {
        let folder = root.join(STAGING_FOLDER);
        let cleared = match fs::remove_dir_all(&folder) {
            Err(error) if error.kind() != io::ErrorKind::NotFound => Err(error),
            _ => fs::create_dir(&folder),
        };
        cleared.with_context(|| format!("cannot write to {}", root.display()))?;
        Ok(Staging {
            folder,
            count: AtomicUsize::new(0),
        })
    }

    pub(super) fn put(
        &self,
        content: &Content<'_>,
        mode: Option<Permissions>,
    ) -> io::Result<PathBuf> {
        let path = self
            .folder
            .join(self.count.fetch_add(1, Ordering::Relaxed).to_string());
        let create = || {
            let file = File::create_new(&path)?;
            // Before the contents, so that a private file is never readable by others.
            mode.map_or(Ok(()), |mode| file.set_permissions(mode))
                .map(|()| file)
        };
        let written = match content {
            Content::Bytes(bytes) => create().and_then(|mut file| file.write_all(bytes)),
            Content::CopyOf(source) => create()
                .and_then(|mut file| io::copy(&mut File::open(source)?, &mut file))
                .map(drop),
            Content::Link(target) => symlink(target, &path),
        };
        if written.is_err() {
            // Frees the space for smaller files.
            let _ = fs::remove_file(&path);
        }
        written.map(|()| path)
    }

    pub(super) fn remove(self) -> Result<()> {
        fs::remove_dir_all(&self.folder)
            .with_context(|| format!("cannot remove {}", self.folder.display()))
    }
}

/// Makes the folder `root/below` and those above it, refusing to pass through a link.
pub(super) fn make_folders(root: &Path, below: &Path) -> io::Result<()> {
    let mut folder = root.to_owned();
    for name in below {
        folder.push(name);
        match fs::create_dir(&folder) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {
                if !fs::symlink_metadata(&folder)?.is_dir() {
                    return Err(io::Error::other(format!(
                        "{} is a link or a file, not a folder",
                        folder.display()
                    )));
                }
            }
            other => other?,
        }
    }
    Ok(())
}

/// The permissions that a copy gets: no set-user-id, since it may have another owner.
pub(super) fn mode_of(source: &Path) -> Option<Permissions> {
    let found = fs::symlink_metadata(source)
        .ok()
        .filter(|found| !found.is_symlink())?;
    Some(Permissions::from_mode(found.permissions().mode() & 0o777))
}

/// A plain write, for folders that belong to graphshift alone.
pub fn write_with_folders(path: &Path, bytes: &[u8]) -> Result<()> {
    let written = path
        .parent()
        .map_or(Ok(()), fs::create_dir_all)
        .and_then(|()| fs::write(path, bytes));
    written.with_context(|| format!("cannot write {}", path.display()))
}

/// As [`write_with_folders`], but a file that already has the bytes keeps its time.
pub(crate) fn write_if_changed(path: &Path, bytes: &[u8]) -> Result<()> {
    match fs::read(path) {
        Ok(found) if found == bytes => Ok(()),
        _ => write_with_folders(path, bytes),
    }
}
