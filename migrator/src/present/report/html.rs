//! The report as one page that needs nothing else: no script, and no request.

use std::fmt::{self, Display, Write as _};
use std::io::{self, Write};
use std::path::Path;
use std::time::Duration;

use graphshift_core::Severity;
use percent_encoding::{NON_ALPHANUMERIC, percent_encode};
use similar::{ChangeTag, InlineChange, TextDiff};

use super::features::Feature;
use super::overview::{MOST_ADVICE, Overview, some_of};
use super::{FileReport, FileStatus, Finding, Totals, counted, findings_of, not_compiled_heading};
use crate::workspace::Outcome;

const STYLE: &str = include_str!("page.css");
/// More files than this start folded, since a browser lays out only what is open.
const MANY_FILES: usize = 20;

/// Text that stays text in an element or a quoted attribute.
struct Escaped<'a>(&'a str);

impl Display for Escaped<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.chars().try_for_each(|found| match found {
            '&' => out.write_str("&amp;"),
            '<' => out.write_str("&lt;"),
            '>' => out.write_str("&gt;"),
            '"' => out.write_str("&quot;"),
            '\r' | '\n' | '\u{FEFF}' => Ok(()),
            _ => out.write_char(found),
        })
    }
}

/// A file's changes as a table, with the lines before on the left and those after on the right.
pub fn side_by_side(outcome: &Outcome) -> String {
    if outcome.edits.is_empty() {
        return String::new();
    }
    let after = outcome.bytes();
    let (before, after) = (
        graphshift_core::to_text(&outcome.original),
        graphshift_core::to_text(&after),
    );
    let diff = TextDiff::configure()
        .timeout(Duration::from_secs(2))
        .diff_lines(&*before, &*after);
    let mut table = String::from(
        "<table class=diff><colgroup><col class=number><col><col class=number><col></colgroup>\
         <thead><tr><th colspan=2>CUDA<th colspan=2>SYCL</thead>",
    );
    for hunk in diff.grouped_ops(3) {
        table.push_str("<tbody>");
        for operation in &hunk {
            let (mut left, mut right) = (Vec::new(), Vec::new());
            for change in diff.iter_inline_changes(operation) {
                left.extend(change.old_index().map(|index| cells(index, &change)));
                right.extend(change.new_index().map(|index| cells(index, &change)));
            }
            let rows = left.len().max(right.len());
            left.resize(rows, "<td><td class=absent>".into());
            right.resize(rows, "<td><td class=absent>".into());
            for (left, right) in left.iter().zip(&right) {
                let _ = writeln!(table, "<tr>{left}{right}</tr>");
            }
        }
    }
    table + "</table>"
}

fn cells(index: usize, change: &InlineChange<'_, str>) -> String {
    let class = match change.tag() {
        ChangeTag::Equal => "",
        ChangeTag::Delete => " class=old",
        ChangeTag::Insert => " class=new",
    };
    let mut cells = format!("<td>{}<td{class}>", index + 1);
    for (differs, text) in change.iter_strings_lossy() {
        let (open, close) = if differs {
            ("<mark>", "</mark>")
        } else {
            ("", "")
        };
        let _ = write!(cells, "{open}{}{close}", Escaped(&text));
    }
    cells
}

/// The whole report, but for the folders, which take a project. `diffs` has the table of each report.
pub fn write(
    out: &mut dyn Write,
    reports: &[FileReport],
    diffs: &[String],
    totals: &Totals,
) -> io::Result<()> {
    overview(out, &Overview::new(reports, totals, &[]))?;
    files(out, reports, diffs)
}

/// The start of the page.
pub(crate) fn overview(out: &mut dyn Write, overview: &Overview<'_>) -> io::Result<()> {
    writeln!(
        out,
        "<!doctype html>\n<html lang=en>\n<meta charset=utf-8>\n\
         <meta name=viewport content=\"width=device-width, initial-scale=1\">\n\
         <meta http-equiv=Content-Security-Policy content=\"default-src 'none'; style-src 'unsafe-inline'\">\n\
         <title>graphshift report</title>\n<style>\n{STYLE}</style>\n<header>\n<h1>{}</h1>\n<ul id=shares>",
        overview.headline()
    )?;
    for (part, whole, what) in overview.shares() {
        writeln!(
            out,
            "<li><b>{part}</b> of {whole} {what}<progress value={part} max={whole}></progress>"
        )?;
    }
    writeln!(
        out,
        "</ul>\n<p id=totals>{}</p>",
        overview.totals.sentences()
    )?;
    if !overview.features.is_empty() {
        writeln!(
            out,
            "<h2>{}</h2>\n<table id=features><thead><tr><th>Places<th>Feature<th>What to do<tbody>",
            overview.left_heading()
        )?;
        overview
            .features
            .iter()
            .try_for_each(|it| feature(out, it))?;
        writeln!(out, "</table>")?;
    }
    ready_folders(out, overview)?;
    unready_folders(out, overview)?;
    writeln!(out, "</header>")
}

fn feature(out: &mut dyn Write, feature: &Feature<'_>) -> io::Result<()> {
    let Feature {
        places,
        files,
        names,
        ..
    } = feature;
    write!(
        out,
        "<tr><td>{places}<td><b>{}</b><td>",
        Escaped(&feature.title)
    )?;
    for advice in feature.advice.iter().take(MOST_ADVICE) {
        write!(out, "<p>{}", Escaped(advice))?;
    }
    write!(
        out,
        "<details><summary class=note>in {}</summary><ul>",
        counted(files.len(), "file")
    )?;
    for (path, places) in files {
        write!(
            out,
            "<li><a href=#{}><code>{}</code></a> {places}",
            anchor(path),
            Escaped(&path.to_string_lossy())
        )?;
    }
    write!(out, "</ul><ul class=names>")?;
    for (name, uses) in names {
        write!(out, "<li><code>{}</code> {uses}", Escaped(name))?;
    }
    writeln!(out, "</ul></details>")
}

fn ready_folders(out: &mut dyn Write, overview: &Overview<'_>) -> io::Result<()> {
    let ready = overview.ready_folders();
    if ready.is_empty() {
        return Ok(());
    }
    writeln!(
        out,
        "<h2>Folders that are ready</h2>\n<p class=note>No error lies in them, or in a header that they include.</p>\n<dl id=ready>"
    )?;
    for (parent, names) in ready {
        write!(
            out,
            "<dt><code>{}</code><dd>",
            Escaped(&parent.join("").to_string_lossy())
        )?;
        for name in names {
            writeln!(out, "<code>{}</code>", Escaped(&name.to_string_lossy()))?;
        }
    }
    writeln!(out, "</dl>")
}

fn unready_folders(out: &mut dyn Write, overview: &Overview<'_>) -> io::Result<()> {
    let unready = overview.unready_folders();
    if unready.is_empty() {
        return Ok(());
    }
    writeln!(
        out,
        "<h2>Folders that are not ready</h2>\n<table id=unready><thead><tr><th>Errors<th>Folder<th>What it needs<tbody>"
    )?;
    for folder in unready {
        write!(
            out,
            "<tr><td>{}<td><code>{}</code><td><p>{}",
            folder.errors,
            Escaped(&folder.path.to_string_lossy()),
            Escaped(&some_of(folder.features.iter())),
        )?;
        if !folder.blocking_headers.is_empty() {
            let headers = some_of(folder.blocking_headers.iter().map(|it| it.display()));
            write!(out, "<p class=note>includes {}", Escaped(&headers))?;
        }
        writeln!(out)?;
    }
    writeln!(out, "</table>")
}

/// An element's id, which needs no quotes.
fn anchor(path: &Path) -> String {
    let path = path.as_os_str().as_encoded_bytes();
    format!("file-{}", percent_encode(path, NON_ALPHANUMERIC))
}

pub(crate) fn files(
    out: &mut dyn Write,
    reports: &[FileReport],
    diffs: &[String],
) -> io::Result<()> {
    writeln!(
        out,
        "<h2>Files</h2>\n<label><input type=checkbox id=only-left> Only those that need a person</label>"
    )?;
    let notable: Vec<_> = reports
        .iter()
        .zip(diffs)
        .filter(|(report, _)| report.is_notable())
        .collect();
    for (report, diff) in &notable {
        file(out, report, diff, notable.len() <= MANY_FILES)?;
    }
    Ok(())
}

/// The errors that are listed apart, as the end of the page.
pub fn not_compiled(out: &mut dyn Write, reports: &[FileReport]) -> io::Result<()> {
    if let Some(heading) = not_compiled_heading(reports) {
        writeln!(out, "<h2 id=not-compiled>{heading}</h2>")?;
    }
    findings_of(reports).try_for_each(|(path, found)| finding(out, &path.to_string_lossy(), found))
}

fn file(out: &mut dyn Write, report: &FileReport, diff: &str, open: bool) -> io::Result<()> {
    let (status, path) = (report.status(), report.path.to_string_lossy());
    let open = if open { " open" } else { "" };
    write!(
        out,
        "<details class={}{open}><summary><code>{}</code>",
        status.as_str(),
        Escaped(&path)
    )?;
    if report.new_path != report.path {
        let name = report
            .new_path
            .file_name()
            .unwrap_or_default()
            .to_string_lossy();
        write!(out, " → <code>{}</code>", Escaped(&name))?;
    }
    writeln!(
        out,
        " <span class=counts>{}{} migrated, {}, {}</span></summary>",
        if status == FileStatus::NeedsPerson {
            "<b>needs a person</b>: "
        } else {
            ""
        },
        report.migrated_uses(),
        counted(report.count(Severity::Error), "error"),
        counted(report.count(Severity::Warning), "warning"),
    )?;
    // Within the fold, so that a link opens it.
    write!(out, "<a id={}></a>", anchor(&report.path))?;
    for found in &report.findings {
        finding(out, &path, found)?;
    }
    writeln!(out, "{diff}</details>")
}

fn finding(out: &mut dyn Write, path: &str, finding: &Finding) -> io::Result<()> {
    let Finding {
        code,
        start,
        excerpt,
        marked,
        ..
    } = finding;
    let severity = finding.severity.as_str();
    write!(
        out,
        "<div class=\"finding {severity}\"><p><b title=\"{}\">{severity} {}</b> {} <code class=place>{}:{}:{}</code>",
        Escaped(code.explanation),
        code.id,
        Escaped(&finding.message),
        Escaped(path),
        start.line,
        start.column,
    )?;
    if !excerpt.is_empty() {
        let [before, within, after] = [0..marked.start, marked.clone(), marked.end..excerpt.len()]
            .map(|part| Escaped(&excerpt[part]));
        write!(out, "<pre>{before}<mark>{within}</mark>{after}</pre>")?;
    }
    if let Some(help) = &finding.help {
        write!(out, "<p>{}", Escaped(help))?;
    }
    writeln!(out, "</div>")
}
