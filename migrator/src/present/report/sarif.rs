//! The report as SARIF 2.1.0, which code-scanning services and editors read.

use std::collections::BTreeMap;
use std::path::Path;

use graphshift_core::Code;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_encode};
use serde_json::{Value, json};

use super::{FileReport, Finding, findings_of};

const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC
    .remove(b'/')
    .remove(b'.')
    .remove(b'-')
    .remove(b'_');

/// Stands for the current folder, from which relative paths start.
const BASE: &str = "%SRCROOT%";

pub fn document(reports: &[FileReport]) -> Value {
    with_not_compiled(reports, &[])
}

/// The errors that are listed apart are suppressed notes.
pub fn with_not_compiled(reports: &[FileReport], not_compiled: &[FileReport]) -> Value {
    let suppressed = findings_of(not_compiled).map(|(path, found)| {
        let mut result = result(path, found);
        result["level"] = "note".into();
        result["suppressions"] =
            json!([{ "kind": "external", "justification": "The build does not compile this." }]);
        result
    });
    let results = findings_of(reports).map(|(path, found)| result(path, found));
    let codes: BTreeMap<_, _> = findings_of(reports)
        .chain(findings_of(not_compiled))
        .map(|(_, found)| (found.code.id, found.code))
        .collect();
    let mut base = json!({ "description": message("The folder in which graphshift ran.") });
    if let Ok(folder) = std::env::current_dir() {
        base["uri"] = location(&folder.join(""))["uri"].take();
    }
    json!({
        "$schema": "https://json.schemastore.org/sarif-2.1.0.json",
        "version": "2.1.0",
        "runs": [{
            "tool": { "driver": {
                "name": "graphshift",
                "version": env!("CARGO_PKG_VERSION"),
                "rules": codes.into_values().map(rule).collect::<Value>(),
            } },
            "originalUriBaseIds": { BASE: base },
            "columnKind": "unicodeCodePoints",
            "results": results.chain(suppressed).collect::<Value>(),
        }],
    })
}

fn rule(code: &Code) -> Value {
    json!({
        "id": code.id,
        "shortDescription": message(code.title),
        "fullDescription": message(code.explanation),
        "help": message(code.explanation),
        "defaultConfiguration": { "level": code.severity.as_str() },
    })
}

/// SARIF takes single braces for a placeholder.
fn message(text: &str) -> Value {
    json!({ "text": text.replace('{', "{{").replace('}', "}}") })
}

fn location(path: &Path) -> Value {
    let uri = percent_encode(path.as_os_str().as_encoded_bytes(), ESCAPED);
    match path.is_absolute() {
        true => json!({ "uri": format!("file://{uri}") }),
        false => json!({ "uri": uri.to_string(), "uriBaseId": BASE }),
    }
}

fn result(path: &Path, finding: &Finding) -> Value {
    let help = finding
        .help
        .as_ref()
        .map(|help| format!("\n{help}"))
        .unwrap_or_default();
    // SARIF takes brackets in a message for a link.
    let text = format!("{}{help}", finding.message)
        .replace('[', "\\[")
        .replace(']', "\\]");
    json!({
        "ruleId": finding.code.id,
        "level": finding.severity.as_str(),
        "message": message(&text),
        "locations": [{ "physicalLocation": {
            "artifactLocation": location(path),
            "region": {
                "startLine": finding.start.line,
                "startColumn": finding.start.column,
                "endLine": finding.end.line,
                "endColumn": finding.end.column,
            },
        } }],
    })
}
