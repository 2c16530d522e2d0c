//! What release 0.1.0 offered and wrote still works. README.md says what is stored here.

mod client;
#[path = "../support/mod.rs"]
mod support;
#[path = "../support/trees.rs"]
mod trees;

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use graphshift::workspace::MANIFEST_NAME;
use graphshift_core::RuleSet;
use serde_json::Value;
use support::{RUN_LIMIT, graphshift, program, read, repository, run, run_within, write};

/// The conformance cases of `trees/cmake`, each with its program.
const CASES: [(&str, &str); 8] = [
    ("apps/heat_solver", "heat"),
    ("idioms/declaration_forms", "declaration_forms"),
    ("idioms/macro_kernels", "macro_kernels"),
    ("kernels/cooperative_groups", "cooperative_groups"),
    ("kernels/device_symbols", "device_symbols"),
    ("kernels/divergent_barriers", "divergent_barriers"),
    ("kernels/shared_memory", "shared_memory"),
    ("kernels/variable_kinds", "variable_kinds"),
];

fn stored(path: &str) -> PathBuf {
    repository("tests/compat").join(path)
}

#[test]
fn a_client_of_the_runtimes_crate_runs() {
    let folder = tempfile::tempdir().unwrap();
    let rustc = |source: PathBuf, arguments: &str| {
        run(program("rustc")
            .current_dir(&folder)
            .env("CARGO_MANIFEST_DIR", repository("runtime-shim"))
            .arg("--edition=2024")
            .arg(source)
            .args(arguments.split(' ')))
        .exits(0)
    };
    rustc(
        repository("runtime-shim/src/lib.rs"),
        r#"--crate-type=rlib --crate-name=graphshift_shim --cfg=feature="rust-api""#,
    );
    rustc(stored("api/shim_client.rs"), "--extern graphshift_shim -L.");
    let ran = run(&mut program(folder.path().join("shim_client"))).exits(0);
    assert_eq!(
        ran.stdout,
        "host\n[7, 7]\n[cudaSuccess, cudaSuccess, cudaErrorInvalidValue]\n"
    );
}

#[test]
fn the_c_abi_is_the_same() {
    let folder = tempfile::tempdir().unwrap();
    let script = r#"eval "cc $("$1" flags --host)" '-c "$3"'; eval '"$2" main.o' "$("$1" flags --link)"; ./a.out"#;
    run(program("sh")
        .current_dir(&folder)
        .args(["-ec", script, "sh", env!("CARGO_BIN_EXE_graphshift")])
        .args([support::compiler(), stored("c/main.c")]))
    .exits(0)
    .prints("the same");
}

#[test]
fn the_headers_and_the_names_in_migrated_code_remain() {
    let headers = read(stored("c/headers.txt"));
    for header in headers.lines() {
        assert!(
            repository("runtime-shim/include").join(header).is_file(),
            "{header} is gone"
        );
    }
    let rules = RuleSet::builtin();
    let replacements = rules.iter().map(|rule| &*rule.replacement);
    let today = BTreeSet::from_iter(replacements.chain(headers.lines()));
    for name in read(stored("c/replacements.txt")).split_whitespace() {
        assert!(
            today.contains(name),
            "no rule gives {name}, so nothing shows that it remains"
        );
    }
}

#[test]
fn every_flag_is_accepted() {
    // Arguments are checked in order, so only a known flag lets `--help` be reached.
    let help_after = |command: &str, flag: &str| {
        run(graphshift()
            .arg(command)
            .args(flag.split(' '))
            .arg("--help"))
    };
    help_after("check", "--banana").exits(2);
    help_after("check", "--format banana").exits(2);
    for line in read(stored("flags.txt")).lines().skip(1) {
        let (commands, flags) = line.split_once(':').unwrap();
        for flag in flags.split(" -").skip(1) {
            for command in commands.split(' ') {
                help_after(command, &format!("-{flag}")).exits(0);
            }
        }
    }
}

fn is_mark(edit: &Value) -> bool {
    edit["text"]
        .as_str()
        .is_some_and(|text| text.starts_with("GS_UNMIGRATED"))
}

/// Objects may gain keys, and prose may be reworded.
fn assert_holds(today: &Value, released: &Value, place: &str) {
    match (today, released) {
        (Value::Object(_), Value::Object(released)) => {
            for (key, value) in released {
                let found = today
                    .get(key)
                    .unwrap_or_else(|| panic!("{place} lacks {key}"));
                assert_holds(found, value, &format!("{place}/{key}"));
            }
        }
        // An error has gained a mark, which is an edit of its own.
        (Value::Array(edits), _) if place.ends_with("/edits") && edits.iter().any(is_mark) => {
            let others = edits.iter().filter(|edit| !is_mark(edit)).cloned();
            assert_holds(&others.collect(), released, place);
        }
        (Value::Array(today), Value::Array(released)) if today.len() == released.len() => {
            for (found, value) in today.iter().zip(released) {
                assert_holds(found, value, place);
            }
        }
        (Value::String(_), Value::String(_))
            if ["/text", "/message", "/driver/version"]
                .iter()
                .any(|key| place.ends_with(key)) => {}
        _ => assert_eq!(today, released, "{place}"),
    }
}

#[test]
fn a_version_1_configuration_gives_the_same_reports() {
    for (command, format) in [("check", "json"), ("check", "sarif"), ("diff", "json")] {
        let ran = run(graphshift()
            .current_dir(stored("formats"))
            .args([command, "project", "--format", format]));
        let name = format!("formats/{command}.{format}");
        let [today, released] = [ran.exits(1).stdout, read(stored(&name))]
            .map(|text| serde_json::from_str(&text).unwrap());
        assert_holds(&today, &released, &name);
    }
}

fn copy(from: &Path, to: &Path) {
    for (name, bytes) in trees::contents(from) {
        write(to.join(name), bytes);
    }
}

/// Puts a tree of the release at `folder/out`.
fn released_tree(name: &str, folder: &Path) -> PathBuf {
    let (tree, out) = (stored("trees").join(name), folder.join("out"));
    copy(&tree, &out);
    fs::copy(tree.join(MANIFEST_NAME), out.join(MANIFEST_NAME)).unwrap();
    out
}

#[track_caller]
fn assert_prints(built: PathBuf, case: &Path) {
    let ran = run_within(&mut program(built), RUN_LIMIT).exits(0);
    assert_eq!(
        ran.stdout,
        read(case.join("expected.txt")),
        "{}",
        case.display()
    );
}

#[test]
fn its_cmake_tree_builds_and_runs_with_todays_runtime() {
    let folder = tempfile::tempdir().unwrap();
    let out = released_tree("cmake", folder.path());
    run(graphshift().arg("runtime").arg(&out)).exits(0);
    support::cmake::add_core(&out);
    let build = support::cmake::build(&out, &[]).unwrap_or_else(|failure| panic!("{failure}"));
    for (case, name) in CASES {
        assert_prints(build.join(case).join(name), &out.join(case));
    }
}

#[test]
fn its_cargo_tree_builds_and_runs_with_todays_runtime() {
    let folder = tempfile::tempdir().unwrap();
    let out = released_tree("cargo", folder.path());
    run(graphshift().arg("runtime").arg(&out)).exits(0);
    run(program(env!("CARGO"))
        .current_dir(&out)
        .env("GRAPHSHIFT_CXX", support::compiler())
        .args(["build", "--offline", "--target-dir=target"]))
    .exits(0);
    assert_prints(out.join("target/debug/rust-cudarc"), &out);
}

#[test]
fn migrate_takes_its_tree_for_earlier_output() {
    let folder = tempfile::tempdir().unwrap();
    let (source, out) = (
        folder.path().join("source"),
        released_tree("cmake", folder.path()),
    );
    write(
        source.join("CMakeLists.txt"),
        read(stored("trees/source.cmake")) + "# Changed.\n",
    );
    for (case, _) in &CASES[1..] {
        copy(
            &repository("tests/conformance").join(case),
            &source.join(case),
        );
    }
    let edited = out.join(CASES[1].0).join("main.sycl.cpp");
    write(&edited, "// By hand.\n");
    write(source.join(CASES[1].0).join("main.cu"), "int main() {}\n");

    let ran = run(graphshift()
        .current_dir(&folder)
        .args(["migrate", "source", "--out", "out"]))
    .exits(1);
    assert_eq!(
        (ran.stdout.clone() + &ran.stderr)
            .matches("[GS208]")
            .count(),
        1,
        "{ran}"
    );
    assert_eq!(read(edited), "// By hand.\n");
    assert!(read(out.join("CMakeLists.txt")).ends_with("# Changed.\n"));
    assert!(
        !out.join(CASES[0].0).join("main.sycl.cpp").exists(),
        "its source is gone"
    );
}
