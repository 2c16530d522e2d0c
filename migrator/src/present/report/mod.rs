//! What a migration comes to, per file and in total. Each format has a file of its own.

pub(crate) mod features;
pub(crate) mod folders;
pub mod html;
pub mod json;
pub(crate) mod overview;
pub mod sarif;
pub mod text;

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::{Path, PathBuf};

use graphshift_core::{Code, Diagnostic, LineIndex, Position, Severity};

use crate::workspace::{Compiled, Entry, Outcome, Project};

/// How much of a long line is shown on each side of a diagnostic, in characters.
const CONTEXT: usize = 120;

#[derive(Debug, Clone)]
pub struct FileReport {
    /// As the user would write it.
    pub path: PathBuf,
    /// The same, with the name that the file has after migration.
    pub new_path: PathBuf,
    pub changed: bool,
    pub migrated: BTreeMap<String, usize>,
    pub findings: Vec<Finding>,
}

/// A diagnostic with all that is needed to show it once the file's bytes are gone.
#[derive(Debug, Clone)]
pub struct Finding {
    pub code: &'static Code,
    pub severity: Severity,
    pub start: Position,
    pub end: Position,
    pub message: String,
    pub help: Option<String>,
    pub name: Option<String>,
    /// The source line, which is empty if the finding is about the whole file.
    pub excerpt: String,
    /// The bytes of `excerpt` that the finding is about.
    pub marked: Range<usize>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum FileStatus {
    Unchanged,
    Migrated,
    NeedsPerson,
}

#[derive(Debug, Default)]
pub struct Totals {
    pub files: usize,
    pub migrated_files: usize,
    pub files_needing_person: usize,
    pub migrated_uses: usize,
    pub errors: usize,
    pub warnings: usize,
    /// The CUDA names that need a person, most frequent first.
    pub unsupported: Vec<(String, usize)>,
}

impl FileStatus {
    pub fn as_str(self) -> &'static str {
        match self {
            FileStatus::Unchanged => "unchanged",
            FileStatus::Migrated => "migrated",
            FileStatus::NeedsPerson => "needs-person",
        }
    }
}

impl FileReport {
    pub fn new(project: &Project, entry: &Entry, outcome: &Outcome) -> FileReport {
        let path = project.shown(&entry.path);
        let new_path = path.with_file_name(entry.output.file_name().unwrap_or_default());
        let mut findings = Vec::new();
        if !outcome.diagnostics.is_empty() {
            let lines = LineIndex::new(&outcome.original);
            findings.extend(
                outcome
                    .diagnostics
                    .iter()
                    .map(|found| Finding::new(found, &lines)),
            );
        }
        FileReport {
            changed: !outcome.edits.is_empty() || new_path != path,
            path,
            new_path,
            migrated: outcome.migrated.clone(),
            findings,
        }
    }

    /// A report of one thing about a whole file.
    pub fn of_problem(path: PathBuf, problem: &Diagnostic) -> FileReport {
        FileReport {
            new_path: path.clone(),
            path,
            changed: false,
            migrated: BTreeMap::new(),
            findings: vec![Finding::new(problem, &LineIndex::new(&[]))],
        }
    }

    /// Takes out the errors that the build never compiles, as a report of their own.
    pub fn take_not_compiled(&mut self, entry: &Entry, compiled: &Compiled) -> FileReport {
        let is_spared = |found: &mut Finding| {
            found.severity == Severity::Error
                && !compiled.reaches(entry, found.code, found.start.line..=found.end.line)
        };
        FileReport {
            findings: self.findings.extract_if(.., is_spared).collect(),
            path: self.path.clone(),
            new_path: self.new_path.clone(),
            changed: false,
            migrated: BTreeMap::new(),
        }
    }

    pub fn count(&self, severity: Severity) -> usize {
        self.findings
            .iter()
            .filter(|found| found.severity == severity)
            .count()
    }

    pub fn errors(&self) -> impl Iterator<Item = &Finding> {
        let findings = self.findings.iter();
        findings.filter(|found| found.severity == Severity::Error)
    }

    pub fn migrated_uses(&self) -> usize {
        self.migrated.values().sum()
    }

    pub fn status(&self) -> FileStatus {
        match (self.count(Severity::Error), self.changed) {
            (0, false) => FileStatus::Unchanged,
            (0, true) => FileStatus::Migrated,
            _ => FileStatus::NeedsPerson,
        }
    }

    /// Whether there is anything to say about the file.
    pub fn is_notable(&self) -> bool {
        self.changed || !self.findings.is_empty()
    }
}

impl Finding {
    fn new(diagnostic: &Diagnostic, lines: &LineIndex<'_>) -> Finding {
        let (start, end) = (
            lines.position(diagnostic.range.start),
            lines.position(diagnostic.range.end),
        );
        let line = lines.line_text(start.line);
        let offset = |column: usize| {
            line.char_indices()
                .nth(column)
                .map_or(line.len(), |(at, _)| at)
        };
        let first = start.column - 1;
        let last = if end.line == start.line {
            (end.column - 1).min(first + CONTEXT)
        } else {
            first + CONTEXT
        };
        let shown = offset(first.saturating_sub(CONTEXT))..offset(last + CONTEXT);
        Finding {
            code: diagnostic.code,
            severity: diagnostic.severity,
            start,
            end,
            message: diagnostic.message.clone(),
            help: diagnostic.help.clone(),
            name: diagnostic.name.clone(),
            marked: offset(first) - shown.start..offset(last) - shown.start,
            excerpt: line[shown].to_owned(),
        }
    }
}

impl Totals {
    pub fn of(reports: &[FileReport]) -> Totals {
        let mut totals = Totals {
            files: reports.len(),
            ..Totals::default()
        };
        for report in reports {
            totals.migrated_files += usize::from(report.status() == FileStatus::Migrated);
            totals.files_needing_person += usize::from(report.status() == FileStatus::NeedsPerson);
            totals.migrated_uses += report.migrated_uses();
            totals.errors += report.count(Severity::Error);
            totals.warnings += report.count(Severity::Warning);
        }
        let errors = reports.iter().flat_map(FileReport::errors);
        totals.unsupported = tally(errors.filter_map(|found| found.name.clone()));
        totals
    }

    pub fn unchanged_files(&self) -> usize {
        self.files - self.migrated_files - self.files_needing_person
    }

    /// The totals as two sentences.
    pub fn sentences(&self) -> String {
        format!(
            "{}: {} migrated, {} left for a person, {} unchanged. {} of CUDA migrated, {}, {}.",
            counted(self.files, "file"),
            self.migrated_files,
            self.files_needing_person,
            self.unchanged_files(),
            counted(self.migrated_uses, "use"),
            counted(self.errors, "error"),
            counted(self.warnings, "warning"),
        )
    }
}

/// Each item with how often it occurs, most frequent first.
fn tally<T: Ord>(items: impl Iterator<Item = T>) -> Vec<(T, usize)> {
    let mut counts = BTreeMap::new();
    items.for_each(|item| *counts.entry(item).or_default() += 1);
    let mut counts = Vec::from_iter(counts);
    counts.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    counts
}

/// Each finding with its file.
fn findings_of(reports: &[FileReport]) -> impl Iterator<Item = (&Path, &Finding)> {
    let each = reports.iter();
    each.flat_map(|report| report.findings.iter().map(|found| (&*report.path, found)))
}

/// The heading of the errors that are listed apart, if there are any.
fn not_compiled_heading(not_compiled: &[FileReport]) -> Option<String> {
    let count = findings_of(not_compiled).count();
    (count > 0).then(|| {
        format!(
            "{} in code that this build does not compile",
            counted(count, "error")
        )
    })
}

pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
