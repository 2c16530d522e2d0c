//! What the files of a project tell each other.

use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;

use super::RuleSet;
use super::encoding::Decoded;
use super::lexer::{self, TokenKind};

/// An `#include`, in any `#if` branch.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Include {
    /// As written, without quotes or brackets.
    pub name: String,
    pub angled: bool,
}

/// What other files need to know of one file. If it is unchanged, so is their migration.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct FileSummary {
    pub includes: Vec<Include>,
}

pub fn summarize(_path: &Path, bytes: &[u8], _rules: &RuleSet) -> FileSummary {
    let source = Decoded::new(bytes);
    let tokens = lexer::scan(&source.scannable());
    let headers = tokens.iter().filter(|t| t.kind == TokenKind::HeaderName);
    let includes = headers.map(|token| {
        let text = &source.text[token.range()];
        Include {
            name: String::from_utf8_lossy(&text[1..text.len() - 1]).into_owned(),
            angled: text[0] == b'<',
        }
    });
    FileSummary {
        includes: includes.collect(),
    }
}

/// The summaries of a project. Paths are all absolute, or all relative to one folder.
#[derive(Debug, Default)]
pub struct Index {
    files: FxHashMap<PathBuf, FileSummary>,
}

impl Index {
    /// Adds or replaces a file.
    pub fn insert(&mut self, path: PathBuf, summary: FileSummary) {
        self.files.insert(path, summary);
    }

    pub fn remove(&mut self, path: &Path) {
        self.files.remove(path);
    }

    pub fn get(&self, path: &Path) -> Option<&FileSummary> {
        self.files.get(path)
    }
}

impl FromIterator<(PathBuf, FileSummary)> for Index {
    fn from_iter<I: IntoIterator<Item = (PathBuf, FileSummary)>>(files: I) -> Self {
        let mut index = Index::default();
        for (path, summary) in files {
            index.insert(path, summary);
        }
        index
    }
}
