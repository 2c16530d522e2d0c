//! What graphshift wrote to an output folder, by which it tells its own files from a person's.
//!
//! A JSON value a line: a header, then `[path, digest]`. A line is added before its file appears, so a
//! path can have several after an interruption, and the last line may be cut short.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use anyhow::{Context, Result, ensure};
use graphshift_core::paths::stays_below;
use serde::{Deserialize, Serialize};

use super::staging::{Content, Staging};
use crate::digest;
use crate::workspace::MANIFEST_NAME;

const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Header {
    version: u32,
    /// The way from the output folder to the tree that it mirrors.
    source: String,
}

pub(super) struct Manifest {
    path: PathBuf,
    header: Header,
    /// Whether the last run mirrored the same tree.
    pub has_same_source: bool,
    pub earlier: Records,
    log: Mutex<Option<File>>,
}

/// The digests that each file was given.
type Records = BTreeMap<PathBuf, Vec<String>>;

fn read(out: &Path) -> Result<(Option<Header>, Records)> {
    let path = out.join(MANIFEST_NAME);
    let is_plain = fs::symlink_metadata(&path).is_ok_and(|found| found.is_file());
    let text = if is_plain {
        fs::read(&path).with_context(|| format!("cannot read {}", path.display()))?
    } else {
        Vec::new()
    };
    let mut lines = text.split(|&byte| byte == b'\n');
    let first = lines.next().unwrap_or_default();
    // The version is read alone, since a later header may have other fields.
    let fields = serde_json::from_slice::<serde_json::Value>(first).unwrap_or_default();
    let found = serde_json::from_slice::<Header>(first).ok();
    ensure!(
        fields["version"].as_u64() <= Some(VERSION.into()),
        "{} was written by a later graphshift: update this one, or use another folder",
        out.display()
    );
    let mut earlier = BTreeMap::<_, Vec<_>>::new();
    let records = lines.filter_map(|line| serde_json::from_slice::<(PathBuf, String)>(line).ok());
    for (file, digest) in records.filter(|(file, _)| stays_below(file)) {
        earlier.entry(file).or_default().push(digest);
    }
    Ok((found, earlier))
}

/// The files that graphshift wrote to a folder.
pub struct WrittenFiles {
    out: PathBuf,
    records: Records,
}

impl WrittenFiles {
    pub fn of(out: &Path) -> Result<WrittenFiles> {
        let (out, records) = (out.to_owned(), read(out)?.1);
        Ok(WrittenFiles { out, records })
    }

    /// Relative to the folder.
    pub fn all(&self) -> impl Iterator<Item = &Path> {
        self.records.keys().map(PathBuf::as_path)
    }

    /// The place of a file below the folder, if it still is as it was written.
    pub fn unchanged<'a>(&self, file: &'a Path) -> Option<&'a Path> {
        let below = file.strip_prefix(&self.out).ok()?;
        let (digests, found) = (self.records.get(below)?, digest::of_file(file).ok()?);
        digests.contains(&found).then_some(below)
    }
}

impl Manifest {
    pub fn open(out: &Path, source: &Path, staging: &Staging) -> Result<Manifest> {
        let path = out.join(MANIFEST_NAME);
        let (found, earlier) = read(out)?;
        let header = Header {
            version: VERSION,
            source: source.to_string_lossy().into_owned(),
        };
        let manifest = Manifest {
            has_same_source: found
                .as_ref()
                .is_some_and(|found| found.source == header.source),
            path,
            header,
            earlier,
            log: Mutex::new(None),
        };
        if found.is_none() {
            manifest.save(&BTreeMap::new(), staging)?;
        }
        Ok(manifest)
    }

    /// Whether graphshift once gave the file these contents.
    pub fn wrote(&self, file: &Path, digest: &str) -> bool {
        self.earlier
            .get(file)
            .is_some_and(|digests| digests.iter().any(|earlier| earlier == digest))
    }

    /// Notes a file that is about to appear.
    pub fn announce(&self, file: &Path, digest: &str) -> io::Result<()> {
        let mut guard = self
            .log
            .lock()
            .unwrap_or_else(|poisoned| poisoned.into_inner());
        let log = match &mut *guard {
            Some(log) => log,
            none => none.insert(File::options().append(true).open(&self.path)?),
        };
        // The line end comes first, in case the line before was cut short.
        log.write_all(&[b"\n", &*line(file, digest)].concat())
    }

    /// Replaces the manifest with one of just these files, unless it is that already.
    pub fn save(&self, files: &Records, staging: &Staging) -> Result<()> {
        let mut text = serde_json::to_vec(&self.header)?;
        text.push(b'\n');
        for (file, digests) in files {
            for digest in digests {
                text.extend(line(file, digest));
                text.push(b'\n');
            }
        }
        if fs::read(&self.path).is_ok_and(|found| found == text) {
            return Ok(());
        }
        let staged = staging.put(&Content::Bytes(text.into()), None);
        let saved = staged.and_then(|staged| fs::rename(staged, &self.path));
        saved.with_context(|| format!("cannot write {}", self.path.display()))
    }
}

/// Empty for a name that is not Unicode: such a file counts as a person's once it differs.
fn line(file: &Path, digest: &str) -> Vec<u8> {
    serde_json::to_vec(&(file, digest)).unwrap_or_default()
}
