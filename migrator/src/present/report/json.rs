//! The report for scripts. Within a version, fields are only ever added.

use std::path::Path;

use serde_json::{Value, json};

use super::features::Feature;
use super::folders::Folder;
use super::overview::Overview;
use super::{FileReport, Finding, Totals, findings_of};

const VERSION: u32 = 1;

pub fn document(reports: &[FileReport], totals: &Totals) -> Value {
    let unsupported = totals
        .unsupported
        .iter()
        .map(|(name, uses)| json!({ "name": name, "uses": uses }));
    json!({
        "version": VERSION,
        "totals": {
            "files": totals.files,
            "migrated_files": totals.migrated_files,
            "files_needing_person": totals.files_needing_person,
            "unchanged_files": totals.unchanged_files(),
            "migrated_uses": totals.migrated_uses,
            "errors": totals.errors,
            "warnings": totals.warnings,
        },
        "unsupported": unsupported.collect::<Value>(),
        "files": reports.iter().filter(|report| report.is_notable()).map(file).collect::<Value>(),
    })
}

/// Adds the errors that are listed apart to a [`document`].
pub fn add_not_compiled(document: &mut Value, reports: &[FileReport]) {
    let with_path = |(path, finding): (&Path, _)| {
        let mut found = diagnostic(finding);
        found["path"] = path.to_string_lossy().into();
        found
    };
    document["totals"]["not_compiled"] = findings_of(reports).count().into();
    document["not_compiled"] = findings_of(reports).map(with_path).collect();
}

/// Adds what the other formats open on to a [`document`].
pub(crate) fn add_overview(document: &mut Value, overview: &Overview<'_>) {
    let feature = |feature: &Feature<'_>| {
        json!({
            "title": feature.title,
            "places": feature.places,
            "files": feature.files.len(),
            "advice": feature.advice,
        })
    };
    let folder = |folder: &Folder| {
        json!({
            "path": folder.path.to_string_lossy(),
            "ready": folder.is_ready(),
            "errors": folder.errors,
            "blocking_headers": folder.blocking_headers.iter().map(|it| it.to_string_lossy()).collect::<Value>(),
            "features": folder.features,
        })
    };
    document["features"] = overview.features.iter().map(feature).collect();
    document["folders"] = overview.folders.iter().map(folder).collect();
}

fn file(report: &FileReport) -> Value {
    json!({
        "path": report.path.to_string_lossy(),
        "new_path": report.new_path.to_string_lossy(),
        "status": report.status().as_str(),
        "migrated": report.migrated,
        "diagnostics": report.findings.iter().map(diagnostic).collect::<Value>(),
    })
}

fn diagnostic(finding: &Finding) -> Value {
    json!({
        "code": finding.code.id,
        "severity": finding.severity.as_str(),
        "line": finding.start.line,
        "column": finding.start.column,
        "end_line": finding.end.line,
        "end_column": finding.end.column,
        "message": finding.message,
        "help": finding.help,
        "name": finding.name,
        "source": finding.excerpt,
    })
}
