//! The editor's buffers, and the projects that they belong to.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use lsp_types::{TextDocumentContentChangeEvent, Uri};

use super::disk::{Changes, Snapshot};
use super::positions::{Positions, Unit};
use super::uris::given_path;
use crate::workspace::config::Config;
use crate::workspace::{Entry, Outcome, Project, Selection};

pub struct Document {
    pub uri: Uri,
    pub version: i32,
    pub text: String,
}

impl Document {
    pub fn change(&mut self, change: TextDocumentContentChangeEvent, unit: Unit) {
        let Some(range) = change.range else {
            self.text = change.text;
            return;
        };
        let positions = Positions::of_buffer(&self.text, unit);
        let [start, end] = [range.start, range.end].map(|position| positions.offset(position));
        self.text
            .replace_range(start.min(end)..start.max(end), &change.text);
    }
}

/// A folder that the editor has open.
struct Folder {
    given: PathBuf,
    real: PathBuf,
}

struct Loaded {
    project: Project,
    snapshot: Snapshot,
}

#[derive(Default)]
pub struct Workspace {
    folders: Vec<Folder>,
    /// By real path, as are the rest.
    documents: BTreeMap<PathBuf, Document>,
    /// By root.
    projects: BTreeMap<PathBuf, Loaded>,
    /// The files whose text the projects have yet to see.
    unindexed: BTreeSet<PathBuf>,
    /// The documents whose diagnostics are out of date, most urgent first.
    unchecked: VecDeque<PathBuf>,
    distrusts_disk: bool,
}

impl Workspace {
    pub fn add_folder(&mut self, uri: &str) {
        if let Ok(given) = given_path(uri)
            && let Ok(real) = given.canonicalize()
        {
            self.folders.push(Folder { given, real });
            self.recheck_all();
        }
    }

    pub fn remove_folder(&mut self, uri: &str) {
        let given = given_path(uri).ok();
        self.folders
            .retain(|folder| Some(&folder.given) != given.as_ref());
        self.projects.clear();
        self.recheck_all();
    }

    pub fn open(&mut self, path: PathBuf, document: Document) {
        self.documents.insert(path.clone(), document);
        self.edit(&path);
        self.distrust_disk();
    }

    /// A document that is about to change.
    pub fn edit(&mut self, path: &Path) -> Option<&mut Document> {
        let document = self.documents.get_mut(path)?;
        self.unindexed.insert(path.to_owned());
        self.unchecked.retain(|other| other != path);
        self.unchecked.push_front(path.to_owned());
        Some(document)
    }

    pub fn close(&mut self, path: &Path) {
        self.documents.remove(path);
        self.unchecked.retain(|other| other != path);
        self.unindexed.insert(path.to_owned());
    }

    pub fn document(&self, path: &Path) -> Option<&Document> {
        self.documents.get(path)
    }

    /// Has the disk looked at again before the next answer.
    pub fn distrust_disk(&mut self) {
        self.distrusts_disk = true;
    }

    /// The next document whose diagnostics are due.
    pub fn next_unchecked(&mut self) -> Option<PathBuf> {
        self.catch_up();
        self.unchecked.pop_front()
    }

    pub fn recheck_all(&mut self) {
        let waiting: BTreeSet<_> = self.unchecked.iter().cloned().collect();
        self.unchecked.extend(
            self.documents
                .keys()
                .filter(|path| !waiting.contains(*path))
                .cloned(),
        );
    }

    /// Reads the project of `file` if that is due, and brings it up to date.
    pub fn project_of(&mut self, file: &Path) -> Result<View<'_>> {
        self.catch_up();
        let selection = self.selection(file);
        let root = selection
            .paths
            .first()
            .context("this file is in no folder")?;
        if !self.projects.contains_key(root) {
            let mut project = Project::open(&selection)?;
            let snapshot = Snapshot::of(&project);
            for (path, document) in &self.documents {
                show(&mut project, path, document.text.as_bytes());
            }
            self.projects
                .insert(root.clone(), Loaded { project, snapshot });
        }
        Ok(View {
            workspace: self,
            project: &self.projects[root].project,
            is_whole: selection.skipped.is_empty(),
        })
    }

    /// The editor's folder, unless a configuration within it marks a smaller project.
    fn selection(&self, file: &Path) -> Selection {
        let mut selection = Selection::default();
        match self.folder_of(file) {
            Some(folder) => {
                let config = file.parent().and_then(Config::find);
                let configured = config
                    .as_deref()
                    .and_then(Path::parent)
                    .filter(|root| root.starts_with(&folder.real));
                selection
                    .paths
                    .push(configured.unwrap_or(&folder.real).to_owned());
            }
            None => selection.enclose(file),
        }
        selection
    }

    fn folder_of(&self, file: &Path) -> Option<&Folder> {
        let around = self
            .folders
            .iter()
            .filter(|folder| file.starts_with(&folder.real));
        around.max_by_key(|folder| folder.real.as_os_str().len())
    }

    fn catch_up(&mut self) {
        let known = self.projects.len();
        if std::mem::take(&mut self.distrusts_disk) {
            self.projects
                .retain(|_, loaded| match loaded.snapshot.changes() {
                    Changes::Contents(files) => {
                        self.unindexed.extend(files);
                        true
                    }
                    Changes::Layout => false,
                });
        }
        let mut affects_others = false;
        for path in std::mem::take(&mut self.unindexed) {
            let saved;
            let bytes = match self.documents.get(&path) {
                Some(document) => Some(document.text.as_bytes()),
                None => {
                    saved = fs::read(&path).ok();
                    saved.as_deref()
                }
            };
            self.projects.retain(|root, loaded| match bytes {
                Some(bytes) => {
                    affects_others |= show(&mut loaded.project, &path, bytes);
                    true
                }
                None => !path.starts_with(root),
            });
        }
        if affects_others || self.projects.len() < known {
            self.recheck_all();
        }
    }
}

/// Gives a project the text of a file, if it is one of its own. Returns whether others depend on it.
fn show(project: &mut Project, path: &Path, bytes: &[u8]) -> bool {
    let is_own = path.starts_with(project.root()) || project.entry(path).is_some();
    is_own && project.overlay(&project.buffer_entry(path), bytes)
}

/// A project as the editor sees it, with buffers in the place of files.
pub struct View<'a> {
    pub workspace: &'a Workspace,
    pub project: &'a Project,
    /// Whether nothing below the root was left out.
    pub is_whole: bool,
}

impl View<'_> {
    pub fn migrate(&self, file: &Path) -> Result<(Entry, Outcome)> {
        let bytes = match self.workspace.document(file) {
            Some(document) => document.text.clone().into_bytes(),
            None => fs::read(file).with_context(|| format!("cannot read {}", file.display()))?,
        };
        let entry = self.project.buffer_entry(file);
        let outcome = self.project.migrate_buffer(&entry, bytes);
        Ok((entry, outcome))
    }

    /// A real path as the editor spells it.
    pub fn uri(&self, path: &Path) -> Result<Uri> {
        if let Some(document) = self.workspace.document(path) {
            return Ok(document.uri.clone());
        }
        let respelled =
            |folder: &Folder| Some(folder.given.join(path.strip_prefix(&folder.real).ok()?));
        let given = self
            .workspace
            .folder_of(path)
            .and_then(respelled)
            .unwrap_or_else(|| path.to_owned());
        let encoded =
            percent_encoding::percent_encode(given.as_os_str().as_encoded_bytes(), RESERVED);
        format!("file://{encoded}")
            .parse()
            .map_err(|_| anyhow!("{} has no URI", path.display()))
    }
}

const RESERVED: &percent_encoding::AsciiSet = &percent_encoding::NON_ALPHANUMERIC
    .remove(b'/')
    .remove(b'.')
    .remove(b'-')
    .remove(b'_')
    .remove(b'~');
