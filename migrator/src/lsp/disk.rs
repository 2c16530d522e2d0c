//! Notices what has changed on disk since a project was read. Not every editor watches files.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use crate::workspace::config::{self, Config};
use crate::workspace::{FileKind, Project};

type Stamp = Option<(SystemTime, u64)>;

fn stamp(path: &Path) -> Stamp {
    let found = fs::metadata(path).ok()?;
    Some((found.modified().ok()?, found.len()))
}

/// The names in a folder that can matter to a migration, which an editor's swap files do not.
fn listing(folder: &Path) -> BTreeSet<OsString> {
    let inside = fs::read_dir(folder).into_iter().flatten().flatten();
    let matters = |entry: &fs::DirEntry| {
        let name = entry.file_name();
        FileKind::of_name(name.as_ref()) != FileKind::Other
            || name == config::FILE_NAME
            || entry.file_type().is_ok_and(|kind| kind.is_dir())
    };
    inside
        .filter(matters)
        .map(|entry| entry.file_name())
        .collect()
}

pub enum Changes {
    /// These files have other contents, and all else is as it was.
    Contents(Vec<PathBuf>),
    /// The project must be read again.
    Layout,
}

pub struct Snapshot {
    sources: Vec<(PathBuf, Stamp)>,
    /// The files that decide which others are read, and how.
    settings: Vec<(PathBuf, Stamp)>,
    folders: Vec<(PathBuf, Stamp, BTreeSet<OsString>)>,
}

impl Snapshot {
    pub fn of(project: &Project) -> Snapshot {
        let stamped = |path: &Path| (path.to_owned(), stamp(path));
        let listed = |path: &Path| (path.to_owned(), stamp(path), listing(path));
        let mut snapshot = Snapshot {
            sources: Vec::new(),
            settings: Vec::from_iter(Config::find(project.root()).as_deref().map(stamped)),
            folders: vec![listed(project.root())],
        };
        for entry in project.entries().iter().chain(project.reached()) {
            let path = &entry.path;
            match entry.kind {
                FileKind::Source | FileKind::Rust | FileKind::CargoManifest => {
                    snapshot.sources.push(stamped(path))
                }
                FileKind::Folder => snapshot.folders.push(listed(path)),
                FileKind::CMake => snapshot.settings.push(stamped(path)),
                _ if path.ends_with(".gitignore") => snapshot.settings.push(stamped(path)),
                _ => {}
            }
        }
        snapshot
    }

    /// What has changed since the last call.
    pub fn changes(&mut self) -> Changes {
        let renew =
            |path: &Path, known: &mut Stamp| std::mem::replace(known, stamp(path)) != *known;
        let mut settings = self.settings.iter_mut();
        let mut folders = self.folders.iter_mut();
        if settings.any(|(path, known)| renew(path, known))
            || folders.any(|(path, known, names)| renew(path, known) && listing(path) != *names)
        {
            return Changes::Layout;
        }
        let changed = self
            .sources
            .iter_mut()
            .filter_map(|(path, known)| renew(path, known).then(|| path.clone()));
        Changes::Contents(changed.collect())
    }
}
