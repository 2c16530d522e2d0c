//! Collects the edits and diagnostics of one Rust file.

use std::collections::BTreeSet;
use std::ops::Range;
use std::path::Path;

use graphshift_core::{Code, Diagnostic, Edit, FileMigration, RuleSet};

use crate::crates::{Crates, Place, Source};
use crate::outline::{FILE_SCOPE, Name, ScopeId};
use crate::resolve::{Resolved, resolve};

pub struct Rewrite<'a> {
    pub crates: &'a Crates,
    pub rules: &'a RuleSet,
    pub place: Place<'a>,
    pub bytes: &'a [u8],
    pub migration: FileMigration,
    /// The binding crates that the file still needs.
    pub kept_crates: BTreeSet<String>,
    /// Whether the migrated text names the shim crate.
    pub names_shim: bool,
    pub has_reported_bindings: bool,
}

impl<'a> Rewrite<'a> {
    /// `None` if the file cannot be scanned.
    pub fn new(
        file: &'a Path,
        source: &'a Source,
        crates: &'a Crates,
        rules: &'a RuleSet,
    ) -> Option<Self> {
        let outline = source.outline().ok()?;
        Some(Rewrite {
            crates,
            rules,
            place: Place {
                file,
                outline,
                scope: FILE_SCOPE,
            },
            bytes: &source.bytes,
            migration: FileMigration::default(),
            kept_crates: BTreeSet::new(),
            names_shim: false,
            has_reported_bindings: false,
        })
    }

    pub fn finish(mut self) -> FileMigration {
        let migration = &mut self.migration;
        // Where one edit lies within another, as in a deleted statement, the outer one stands.
        migration.edits.sort_by_key(|edit| {
            (
                edit.range.start,
                !edit.range.is_empty(),
                usize::MAX - edit.range.end,
            )
        });
        migration
            .edits
            .dedup_by(|next, kept| next.range.start < kept.range.end);
        migration
            .diagnostics
            .sort_by_key(|found| (found.range.start, found.code.id));
        migration.diagnostics.dedup();
        self.migration
    }

    pub fn is_build_script(&self) -> bool {
        let package = self.crates.package_of(self.place.file);
        package.is_some_and(|package| package.build_script == self.place.file)
    }

    pub fn resolve<'n>(
        &self,
        scope: ScopeId,
        path: impl IntoIterator<Item = &'n Name>,
    ) -> Resolved<'a> {
        let path: Vec<_> = path.into_iter().map(|name| name.text.as_str()).collect();
        resolve(self.crates, self.place.at(scope), &path)
    }

    pub fn text(&self, range: Range<usize>) -> &'a str {
        str::from_utf8(&self.bytes[range]).unwrap_or_default()
    }

    pub fn edit(&mut self, range: Range<usize>, replacement: impl Into<Vec<u8>>) {
        self.migration.edits.push(Edit::new(range, replacement));
    }

    pub fn report(
        &mut self,
        code: &'static Code,
        range: Range<usize>,
        message: String,
        help: &str,
    ) {
        let found = Diagnostic::new(code, range.clone(), message).with_help(help);
        let name = self.text(range).rsplit(':').next().unwrap_or_default();
        let is_name = name
            .bytes()
            .all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
        self.migration.diagnostics.push(if is_name {
            found.with_name(name)
        } else {
            found
        });
    }

    /// A line end, and the indentation of the line that `offset` is in.
    pub fn new_line(&self, offset: usize) -> String {
        let start = memchr::memrchr(b'\n', &self.bytes[..offset]).map_or(0, |at| at + 1);
        let indent = self.bytes[start..]
            .iter()
            .take_while(|byte| matches!(byte, b' ' | b'\t'))
            .count();
        let end = if memchr::memmem::find(self.bytes, b"\r\n").is_some() {
            "\r\n"
        } else {
            "\n"
        };
        format!("{end}{}", self.text(start..start + indent))
    }

    /// Deletes `range` with the blanks after it, or with its lines if nothing else is on them.
    pub fn delete(&mut self, range: Range<usize>) {
        let is_blank = |byte: &&u8| matches!(byte, b' ' | b'\t' | b'\r');
        let start = range.start
            - self.bytes[..range.start]
                .iter()
                .rev()
                .take_while(is_blank)
                .count();
        let end = range.end + self.bytes[range.end..].iter().take_while(is_blank).count();
        let starts_line = start == 0 || self.bytes[start - 1] == b'\n';
        match self.bytes.get(end) {
            Some(b'\n') if starts_line => self.edit(start..end + 1, ""),
            Some(b'\n') => self.edit(start..range.end, ""),
            _ => self.edit(range.start..end, ""),
        }
    }
}
