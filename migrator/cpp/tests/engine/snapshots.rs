//! The rewritten text. After a change, review it with `cargo insta review`.

use crate::support::{Migrated, conformance, inputs, migrate_project};

fn assert_snapshots(prefix: &str, files: &[(std::path::PathBuf, Vec<u8>)]) {
    for ((path, _), migrated) in files.iter().zip(migrate_project(files)) {
        let name = path
            .with_extension("")
            .to_string_lossy()
            .replace("/main", "")
            .replace('/', "-");
        insta::assert_snapshot!(format!("{prefix}{name}"), listing(&migrated));
    }
}

fn listing(migrated: &Migrated) -> String {
    let diagnostics = migrated
        .diagnostics()
        .into_iter()
        .zip(&migrated.migration.diagnostics);
    let notes = diagnostics.map(|(place, found)| format!("// {place}: {}\n", found.message));
    notes.fold(migrated.text(), |text, note| text + &note)
}

#[test]
fn kernel_node_cases() {
    assert_snapshots("kernel-nodes-", &conformance("kernel-nodes"));
}

#[test]
fn forms_of_the_language() {
    assert_snapshots("", &inputs());
}
