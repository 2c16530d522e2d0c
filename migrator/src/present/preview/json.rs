//! The edits for scripts. Within a version, fields are only ever added.

use std::path::Path;

use graphshift_core::paths::relative_to;
use graphshift_core::{Edit, Encoding, LineIndex};
use serde_json::{Value, json};

use super::Change;

const VERSION: u32 = 1;

/// Paths are relative to `base`.
pub fn document(changes: &[Change], base: &Path) -> Value {
    let name = |path: &Path| relative_to(path, base).to_string_lossy().into_owned();
    let file = |change: &Change| {
        let lines = LineIndex::new(&change.original);
        let encoding = Encoding::detect(&change.original);
        json!({
            "path": change.from.as_deref().map(name),
            "new_path": name(&change.to),
            "link": change.is_link,
            "edits": change.edits.iter().map(|found| edit(found, &lines, encoding)).collect::<Value>(),
        })
    };
    json!({ "version": VERSION, "files": changes.iter().map(file).collect::<Value>() })
}

fn edit(edit: &Edit, lines: &LineIndex<'_>, encoding: Encoding) -> Value {
    let [start, end] = [edit.range.start, edit.range.end].map(|offset| lines.position(offset));
    let text = encoding.decode(&edit.replacement);
    let mut value = json!({
        "offset": edit.range.start,
        "end_offset": edit.range.end,
        "line": start.line,
        "column": start.column,
        "end_line": end.line,
        "end_column": end.column,
        "text": text,
    });
    if text.as_bytes() != edit.replacement {
        value["bytes"] = edit.replacement.clone().into();
    }
    value
}
