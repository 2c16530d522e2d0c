//! Reports for a terminal. The stream that they go to drops the colours where it should.

use std::collections::BTreeMap;
use std::io::{self, Write};

use annotate_snippets::{AnnotationKind, Element, Level, Origin, Renderer, Snippet};
use anstyle::Style;
use graphshift_core::Severity;

use super::features::Feature;
use super::overview::{MOST_ADVICE, Overview, some_of};
use super::{FileReport, FileStatus, Finding, Totals, findings_of, not_compiled_heading};
use crate::terminal::{printable, wrap};

const WIDTH: usize = 100;
const BOLD: Style = Style::new().bold();
/// How many diagnostics with one code and one advice a file gets, outside `check`.
const MANY_ALIKE: usize = 10;

/// The diagnostics with their source lines, but not a flood of one kind.
pub fn diagnostics(out: &mut dyn Write, reports: &[FileReport]) -> io::Result<()> {
    diagnostics_up_to(MANY_ALIKE, out, reports)
}

fn diagnostics_up_to(limit: usize, out: &mut dyn Write, reports: &[FileReport]) -> io::Result<()> {
    for report in reports {
        let path = printable(&report.path.to_string_lossy());
        let mut alike = BTreeMap::<_, usize>::new();
        for finding in &report.findings {
            let count = alike.entry((finding.code.id, &finding.help)).or_default();
            *count += 1;
            if *count <= limit {
                writeln!(out, "{}\n", render(&path, finding))?;
            }
        }
        let rest: usize = alike
            .values()
            .map(|count| count.saturating_sub(limit))
            .sum();
        if rest > 0 {
            writeln!(
                out,
                "{path} has {rest} more like these, which `graphshift check` lists.\n"
            )?;
        }
    }
    Ok(())
}

fn render(path: &str, finding: &Finding) -> String {
    let level = match finding.severity {
        Severity::Error => Level::ERROR,
        Severity::Warning => Level::WARNING,
    };
    let Finding {
        start,
        excerpt,
        marked,
        ..
    } = finding;
    let mut elements: Vec<Element<'_>> = Vec::new();
    let snippet = Snippet::source(excerpt).line_start(start.line);
    let snippet = snippet.annotation(AnnotationKind::Primary.span(marked.clone()));
    // A snippet counts its column from the start of the excerpt, which may not be that of the line.
    if !excerpt.is_empty() && excerpt[..marked.start].chars().count() + 1 == start.column {
        elements.push(snippet.path(path).into());
    } else {
        elements.push(
            Origin::path(path)
                .line(start.line)
                .char_column(start.column)
                .into(),
        );
        elements.extend((!excerpt.is_empty()).then(|| snippet.into()));
    }
    elements.extend(
        finding
            .help
            .iter()
            .map(|help| Level::HELP.message(printable(help)).into()),
    );
    let group = level
        .primary_title(&finding.message)
        .id(finding.code.id)
        .elements(elements);
    Renderer::styled().render(&[group])
}

/// The whole report, but for the folders, which take a project.
pub fn write(out: &mut dyn Write, reports: &[FileReport], totals: &Totals) -> io::Result<()> {
    overview(out, &Overview::new(reports, totals, &[]))?;
    details(out, reports, totals)
}

pub(crate) fn overview(out: &mut dyn Write, overview: &Overview<'_>) -> io::Result<()> {
    writeln!(out, "{BOLD}{}{BOLD:#}", overview.headline())?;
    for (part, whole, what) in overview.shares() {
        writeln!(out, "  {part} of {whole} {what}")?;
    }
    if !overview.features.is_empty() {
        writeln!(
            out,
            "\n{BOLD}{}\nPlaces  Files  Feature, and what to do{BOLD:#}",
            overview.left_heading()
        )?;
    }
    for feature in &overview.features {
        let Feature { title, places, .. } = feature;
        let files = feature.files.len();
        writeln!(out, "{places:>6}  {files:>5}  {BOLD}{title}{BOLD:#}")?;
        wrapped(
            out,
            15,
            &some_of(feature.names.iter().map(|(name, _)| name)),
        )?;
        for advice in feature.advice.iter().take(MOST_ADVICE) {
            wrapped(out, 15, advice)?;
        }
    }
    folders(out, overview)?;
    writeln!(out)
}

fn folders(out: &mut dyn Write, overview: &Overview<'_>) -> io::Result<()> {
    let (ready, unready) = (overview.ready_folders(), overview.unready_folders());
    if unready.is_empty() {
        return Ok(());
    }
    if !ready.is_empty() {
        writeln!(out, "\n{BOLD}Folders that are ready{BOLD:#}")?;
    }
    for (parent, names) in ready {
        let names = Vec::from_iter(names.iter().map(|name| name.to_string_lossy())).join(", ");
        if parent.as_os_str().is_empty() {
            wrapped(out, 2, &names)?;
        } else {
            writeln!(out, "  {}", printable(&parent.join("").to_string_lossy()))?;
            wrapped(out, 4, &names)?;
        }
    }
    writeln!(
        out,
        "\n{BOLD}Folders that are not ready\nErrors  Folder, and what it needs{BOLD:#}"
    )?;
    for folder in unready {
        let path = printable(&folder.path.to_string_lossy());
        writeln!(
            out,
            "{:>6}  {path}: {}",
            folder.errors,
            some_of(folder.features.iter())
        )?;
        if !folder.blocking_headers.is_empty() {
            let headers = some_of(folder.blocking_headers.iter().map(|it| it.display()));
            writeln!(out, "          includes {}", printable(&headers))?;
        }
    }
    Ok(())
}

fn wrapped(out: &mut dyn Write, indent: usize, text: &str) -> io::Result<()> {
    let lines = wrap(&printable(text), WIDTH - indent);
    let lines = lines.trim_end();
    lines
        .lines()
        .try_for_each(|line| writeln!(out, "{:indent$}{line}", ""))
}

/// The diagnostics, a row for each file that has something to say, and the totals.
pub(crate) fn details(
    out: &mut dyn Write,
    reports: &[FileReport],
    totals: &Totals,
) -> io::Result<()> {
    diagnostics_up_to(usize::MAX, out, reports)?;
    if reports.iter().any(FileReport::is_notable) {
        writeln!(
            out,
            "{BOLD}Status          Migrated  Errors  Warnings  File{BOLD:#}"
        )?;
        for report in reports.iter().filter(|report| report.is_notable()) {
            let status = match report.status() {
                FileStatus::NeedsPerson => "needs a person",
                FileStatus::Migrated => "migrates",
                FileStatus::Unchanged => "unchanged",
            };
            let (errors, warnings) = (
                report.count(Severity::Error),
                report.count(Severity::Warning),
            );
            let path = printable(&report.path.to_string_lossy());
            writeln!(
                out,
                "{status:<14}  {:>8}  {errors:>6}  {warnings:>8}  {path}",
                report.migrated_uses()
            )?;
        }
        writeln!(out)?;
    }
    if !totals.unsupported.is_empty() {
        writeln!(out, "{BOLD}  Uses  Unsupported name{BOLD:#}")?;
        for (name, uses) in &totals.unsupported {
            writeln!(out, "{uses:>6}  {}", printable(name))?;
        }
        writeln!(out)?;
    }
    summary(out, totals)
}

/// A line for each of the errors that are listed apart.
pub fn not_compiled(out: &mut dyn Write, reports: &[FileReport]) -> io::Result<()> {
    let Some(heading) = not_compiled_heading(reports) else {
        return Ok(());
    };
    writeln!(out, "{BOLD}{heading}{BOLD:#}")?;
    for (path, found) in findings_of(reports) {
        let Finding {
            start,
            code,
            message,
            ..
        } = found;
        let line = format!(
            "{}:{}:{}: {} {message}",
            path.display(),
            start.line,
            start.column,
            code.id
        );
        writeln!(out, "  {}", printable(&line))?;
    }
    writeln!(out)
}

pub fn summary(out: &mut dyn Write, totals: &Totals) -> io::Result<()> {
    writeln!(out, "{}", totals.sentences())?;
    if totals.errors + totals.warnings > 0 {
        writeln!(
            out,
            "`graphshift explain` takes a code or a CUDA name, and says more."
        )?;
    }
    Ok(())
}
