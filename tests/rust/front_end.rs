//! Each project in `cases/` is migrated, and its diff and diagnostics are kept as a snapshot.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::support::{folder_with, graphshift, read, repository, run};
use crate::trees;

fn cases() -> impl Iterator<Item = std::path::PathBuf> {
    let listed = std::fs::read_dir(repository("tests/rust/cases")).unwrap();
    listed.map(|entry| entry.unwrap().path())
}

#[test]
fn cases_migrate_as_recorded_and_only_once() {
    for case in cases() {
        let folder = unpack(&case);
        let diff = run(graphshift().current_dir(&folder).args([
            "diff",
            ".",
            "-q",
            "-U0",
            "--exclude=*.cu",
        ]));
        let report = run(graphshift()
            .current_dir(&folder)
            .args(["check", ".", "--format=json"]));
        let report: serde_json::Value = serde_json::from_str(&report.stdout).unwrap();
        let is_content = |line: &&str| {
            !["diff ", "--- ", "@@ "]
                .iter()
                .any(|head| line.starts_with(head))
        };
        let mut lines: Vec<_> = diff
            .stdout
            .lines()
            .filter(is_content)
            .map(str::to_owned)
            .collect();
        for file in report["files"].as_array().unwrap() {
            lines.extend(file["diagnostics"].as_array().unwrap().iter().map(|found| {
                let [path, code, message] = [&file["path"], &found["code"], &found["message"]]
                    .map(|text| text.as_str().unwrap());
                format!(
                    "{path}:{}:{} {code} {message}",
                    found["line"], found["column"]
                )
            }));
        }
        insta::assert_snapshot!(
            case.file_stem().unwrap().to_str().unwrap(),
            lines.join("\n")
        );

        run(graphshift()
            .current_dir(&folder)
            .args(["migrate", ".", "--in-place", "--force"]));
        assert_eq!(
            run(graphshift().current_dir(&folder).args(["diff", "."])).stdout,
            "",
            "{case:?}"
        );
        for (name, bytes) in trees::contents(folder.path()) {
            let text = String::from_utf8(bytes).unwrap();
            match name.extension().and_then(|extension| extension.to_str()) {
                Some("rs") => assert!(syn::parse_file(&text).is_ok(), "{name:?}:\n{text}"),
                Some("toml") => assert!(text.parse::<toml::Table>().is_ok(), "{name:?}:\n{text}"),
                _ => {}
            }
        }
    }
}

#[test]
fn line_ends_and_byte_order_marks_survive() {
    let sample = trees::contents(&repository("samples/rust-cudarc"));
    let windows = |bytes: &[u8]| {
        format!(
            "\u{FEFF}{}",
            String::from_utf8_lossy(bytes).replace('\n', "\r\n")
        )
    };
    let files: Vec<_> = sample
        .iter()
        .map(|(name, bytes)| (name.to_str().unwrap(), windows(bytes)))
        .collect();
    let migrated = trees::migrated(folder_with(&files).path());
    let expected = trees::migrated(&repository("samples/rust-cudarc"));
    for name in ["Cargo.toml", "build.rs", "src/main.rs", "src/cuda.rs"].map(std::path::Path::new) {
        assert_eq!(
            String::from_utf8_lossy(&migrated[name]),
            windows(&expected[name])
        );
    }
}

#[test]
fn a_file_that_cannot_be_read_is_named_and_kept() {
    let deep = format!(
        "use cudarc::driver::sys;\nfn f() {}{}",
        "{".repeat(5000),
        "}".repeat(5000)
    );
    let files = [
        ("open.rs", b"use cudarc::driver::sys;\nfn f() { \"".to_vec()),
        ("latin1.rs", b"use cudarc::driver::sys; // caf\xE9".to_vec()),
        ("deep.rs", deep.into_bytes()),
        ("Cargo.toml", b"[package\n".to_vec()),
    ];
    let folder = folder_with(&files);
    let mut ran = run(graphshift().current_dir(&folder).args(["diff", "."])).exits(1);
    assert_eq!(ran.stderr.matches("GS408").count(), files.len(), "{ran}");
    for (name, _) in files {
        ran = ran.complains(name);
    }
    assert!(!ran.stdout.contains(".rs"), "{ran}");
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(9), cases: 400, ..ProptestConfig::default() })]

    /// Words are dropped, as they are missing while someone types.
    #[test]
    fn edits_of_damaged_code_are_in_order(case: prop::sample::Index, dropped: [prop::sample::Index; 6]) {
        let mut cases: Vec<_> = cases().collect();
        cases.sort();
        let text = read(case.get(&cases));
        let files = packed_files(&text);
        let rules = RULES.get_or_init(graphshift_core::RuleSet::builtin);
        let mut crates = graphshift_rust::Crates::new("/graphshift-runtime".into());
        let mut damaged = Vec::new();
        for (name, text) in files.into_iter().filter(|(name, _)| !name.ends_with(".cu")) {
            let mut words: Vec<_> = text.split_inclusive([' ', ':', ',', ';', '\n']).collect();
            for index in dropped {
                let word = index.get_mut(&mut words);
                *word = if word.contains(['(', ')', '{', '}', '[', ']', '"']) { word } else { "" };
            }
            let (path, bytes) = (std::path::Path::new("/").join(name), words.concat().into_bytes());
            crates.insert(path.clone(), bytes.clone());
            damaged.push((path, bytes));
        }
        for (path, bytes) in damaged {
            let migrate = if path.ends_with("Cargo.toml") { graphshift_rust::migrate_manifest } else { graphshift_rust::migrate_file };
            let edits = migrate(&path, &bytes, &crates, rules).edits;
            prop_assert!(String::from_utf8(graphshift_core::apply(&bytes, &edits)).is_ok());
        }
    }
}

static RULES: std::sync::OnceLock<graphshift_core::RuleSet> = std::sync::OnceLock::new();

/// A case holds a whole project: each file follows a line `//- NAME`.
fn packed_files(case: &str) -> Vec<(&str, &str)> {
    case.split("//- ")
        .skip(1)
        .map(|file| file.split_once('\n').unwrap())
        .collect()
}

pub fn unpack(case: &std::path::Path) -> tempfile::TempDir {
    folder_with(&packed_files(&read(case)))
}
