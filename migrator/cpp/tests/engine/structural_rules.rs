//! Each structural rule on its own fixture. `docs/reference.md` holds the results.

use std::path::{Path, PathBuf};

use graphshift_core::{output_path, to_text};
use graphshift_cpp::{STRUCTURAL_RULES, StructuralRule};

use crate::support::{Migrated, migrate_project};

const DEVICE_INCLUDE: &str = "#include <graphshift/device.hpp>\n";

fn migrated(rule: &StructuralRule) -> Vec<(PathBuf, Migrated)> {
    let files = rule.fixture_files();
    let names = files.iter().map(|(name, _)| output_path(Path::new(name)));
    names.zip(migrate_project(&files)).collect()
}

/// Whether it is C++, with its own macros expanded and the runtime's as what they are to the grammar.
fn parses(text: &str) -> bool {
    let mut plain = text
        .replace("GS_SHARED(", "sizeof(")
        .replace("GS_GLOBAL", "")
        .replace("GS_PER_FILE", "")
        .replace("GS_STATIC(issued, int issued = 1)", "int issued = 1")
        .replace("GS_LAUNCH_BOUNDS(", "alignas(")
        .replace("GS_EXTERNAL", "extern");
    let defines = text
        .lines()
        .filter_map(|line| line.strip_prefix("#define "));
    for (name, body) in defines.map(|define| define.split_once(' ').unwrap_or((define, ""))) {
        let lines = plain.lines().filter(|line| !line.starts_with("#define "));
        plain = lines.map(|line| line.replace(name, body) + "\n").collect();
    }
    // The grammar lacks `->*`.
    let plain = plain.replace("->*", "*");
    let mut parser = tree_sitter::Parser::new();
    parser
        .set_language(&tree_sitter_cpp::LANGUAGE.into())
        .unwrap();
    !parser.parse(plain, None).unwrap().root_node().has_error()
}

#[test]
fn each_fixture_is_changed_or_reported_and_shows_each_code() {
    for rule in STRUCTURAL_RULES {
        let files = migrated(rule);
        let found: Vec<_> = files
            .iter()
            .flat_map(|(_, file)| &file.migration.diagnostics)
            .map(|found| found.code)
            .collect();
        let is_changed = files
            .iter()
            .any(|(_, file)| file.text().replace(DEVICE_INCLUDE, "").as_bytes() != file.original);
        assert!(is_changed || !found.is_empty(), "{}", rule.name);
        for code in rule.codes {
            assert!(
                found.contains(code),
                "{} never gives {}",
                rule.name,
                code.id
            );
        }
    }
}

#[test]
fn each_fixture_converges() {
    for rule in STRUCTURAL_RULES {
        let once: Vec<_> = migrated(rule)
            .into_iter()
            .map(|(path, file)| (path, file.bytes))
            .collect();
        for twice in migrate_project(&once) {
            assert_eq!(twice.text(), to_text(&twice.original), "{}", rule.name);
        }
    }
}

#[test]
fn each_fixture_still_parses() {
    for rule in STRUCTURAL_RULES {
        for (_, file) in migrated(rule) {
            assert!(parses(&file.text()), "{}:\n{}", rule.name, file.text());
        }
    }
    assert!(!parses("void k() { if (a) gs_active = false }"));
}
