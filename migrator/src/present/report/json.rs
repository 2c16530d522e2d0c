//! The report for scripts. Within a version, fields are only ever added.

use serde_json::{Value, json};

use super::{FileReport, Finding, Totals};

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
