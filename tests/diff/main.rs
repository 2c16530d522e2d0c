//! `graphshift diff`: git must make of it what `migrate` writes.

#[path = "../support/mod.rs"]
mod support;

use std::fs::{self, File};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::Path;
use std::process::Command;

use rayon::prelude::*;
use serde_json::Value;
use support::{Ran, folder_with, graphshift, repository, run};

#[path = "../support/trees.rs"]
mod trees;

const SOURCE: &str =
    "#include <cuda_runtime.h>\nvoid make(cudaGraph_t *graph) {\n  cudaGraphCreate(graph, 0);\n}\n";

fn diff(folder: &Path, arguments: &[&str]) -> Ran {
    run(graphshift().current_dir(folder).arg("diff").args(arguments))
}

fn git(folder: &Path, arguments: &[&str]) -> Command {
    let mut command = Command::new("git");
    command.current_dir(folder).args(arguments);
    command.env("GIT_CONFIG_GLOBAL", "/dev/null");
    command
}

fn apply(folder: &Path, patch: &[u8], options: &[&str]) {
    let saved = folder_with(&[("patch", patch)]);
    run(git(folder, &["apply"])
        .args(options)
        .arg(saved.path().join("patch")))
    .exits(0);
}

/// Patches `folder`, and compares it with what `migrate` made of it.
fn assert_git_agrees(folder: &Path) {
    let (before, expected) = (trees::contents(folder), trees::migrated(folder));
    let patch = diff(folder, &["."]);
    assert!(matches!(patch.status.code(), Some(0 | 1)), "{patch}");
    trees::assert_same(&trees::contents(folder), &before);
    apply(folder, &patch.stdout_bytes, &[]);
    trees::assert_same(&trees::contents(folder), &expected);
}

/// Standard output, with `buffer` on standard input.
fn filter(folder: &Path, buffer: &str, arguments: &[&str]) -> String {
    let saved = folder_with(&[("buffer", buffer)]);
    let input = File::open(saved.path().join("buffer")).unwrap();
    let ran = graphshift()
        .current_dir(folder)
        .arg("diff")
        .args(arguments)
        .stdin(input)
        .output()
        .unwrap();
    assert!(ran.status.success() && ran.stderr.is_empty(), "{ran:?}");
    String::from_utf8(ran.stdout).unwrap()
}

#[test]
fn git_makes_every_conformance_case_what_migrate_makes_it() {
    let walk = walkdir::WalkDir::new(repository("tests/conformance"))
        .min_depth(2)
        .max_depth(2);
    let paths = walk.into_iter().map(|entry| entry.unwrap().into_path());
    let mut cases: Vec<_> = paths.filter(|path| path.is_dir()).collect();
    assert!(cases.len() > 50, "{cases:?}");
    cases.push(repository("samples/rust-cudarc"));
    cases.par_iter().for_each(|case| {
        println!("{}", case.display());
        assert_git_agrees(trees::copy(case).path());
    });
}

#[test]
fn line_ends_encodings_names_and_links_survive_git() {
    let utf16 = format!("\u{FEFF}{SOURCE}")
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    let folder = folder_with::<Vec<u8>>(&[
        ("crlf.cu", SOURCE.replace('\n', "\r\n").into()),
        ("cr.cpp", SOURCE.replace('\n', "\r").into()),
        ("unended.h", "cudaGraph_t a;\ncudaGraph_t b;".into()),
        ("unended context.h", "cudaGraph_t a;\nint b;".into()),
        ("bom.cu", format!("\u{FEFF}{SOURCE}").into()),
        (
            "latin1.cu",
            [b"// caf\xE9 \x1b[1m\n", SOURCE.as_bytes()].concat(),
        ),
        ("utf16.cu", utf16),
        ("empty.cu", Vec::new()),
        ("two words/é \"quoted\".cu", SOURCE.into()),
        ("line\nbreak.h", SOURCE.into()),
        ("script.cu", SOURCE.into()),
    ]);
    let root = folder.path();
    symlink("crlf.cu", root.join("link.cu")).unwrap();
    fs::set_permissions(root.join("script.cu"), fs::Permissions::from_mode(0o755)).unwrap();
    assert_git_agrees(root);
    assert_ne!(
        fs::metadata(root.join("script.sycl.cpp"))
            .unwrap()
            .permissions()
            .mode()
            & 0o100,
        0
    );
}

#[test]
fn names_are_relative_to_the_current_folder_and_a_note_says_how_git_takes_them() {
    let folder = folder_with(&[("gpu/src/graph.h", SOURCE)]);
    run(&mut git(folder.path(), &["init", "-q"])).exits(0);
    let here = folder.path().join("gpu");
    let patch = diff(&here, &["src/graph.h"])
        .exits(0)
        .prints("--- a/src/graph.h\n+++ b/src/graph.h\n")
        .complains("git apply --directory=gpu");
    apply(&here, &patch.stdout_bytes, &["--directory=gpu"]);
    assert!(support::read(here.join("src/graph.h")).contains("gsGraphCreate"));
    assert_eq!(diff(&here, &["src/graph.h"]).exits(0).stdout, "");
}

#[test]
fn colour_marks_the_words_that_change() {
    let folder = folder_with(&[("a.h", "cudaGraph_t graph; // \x1b[2J\n")]);
    let shown = diff(folder.path(), &["a.h", "--color=always"]).exits(0);
    let shown = shown
        .prints("\x1b[7mcudaGraph_t\x1b[0m\x1b[31m graph;")
        .prints("\x1b[7mgsGraph_t\x1b[0m");
    assert!(!shown.stdout.contains("\x1b[2J"), "{shown}");
}

#[test]
fn stat_counts_lines() {
    let folder = folder_with(&[
        ("a.h", &*"cudaGraph_t a;\nint b;\n".repeat(3)),
        ("b.h", "int plain;\n"),
    ]);
    assert_eq!(
        diff(folder.path(), &["--stat", "a.h", "b.h"])
            .exits(0)
            .stdout,
        " a.h | 6 +++---\n 1 file changed, 3 insertions(+), 3 deletions(-)\n"
    );
}

#[test]
fn json_edits_give_the_migrated_bytes() {
    let source = format!("// é\n{SOURCE}");
    let folder = folder_with(&[("a.cu", &source)]);
    let document: Value = serde_json::from_str(
        &diff(folder.path(), &["a.cu", "--format=json"])
            .exits(0)
            .stdout,
    )
    .unwrap();
    let file = &document["files"][0];
    assert_eq!(
        (&file["path"], &file["new_path"]),
        (&"a.cu".into(), &"a.sycl.cpp".into())
    );
    let edits = file["edits"].as_array().unwrap();
    let mut text = source;
    for edit in edits.iter().rev() {
        let [start, end] = ["offset", "end_offset"].map(|key| edit[key].as_u64().unwrap() as usize);
        text.replace_range(start..end, edit["text"].as_str().unwrap());
    }
    assert_eq!(
        text.as_bytes(),
        trees::migrated(folder.path())[Path::new("a.sycl.cpp")]
    );
    let call = edits
        .iter()
        .find(|edit| edit["text"] == "gsGraphCreate")
        .unwrap();
    assert_eq!((&call["line"], &call["column"]), (&4.into(), &3.into()));
}

#[test]
fn a_buffer_is_migrated_in_its_project() {
    let config = "exclude = [\"vendor/\"]\n";
    let folder = folder_with(&[("graphshift.toml", config), ("src/a.cu", SOURCE)]);
    let root = folder.path();
    let expected = trees::migrated(root);
    fs::write(root.join("src/a.cu"), "// saved earlier\n").unwrap();
    let source = |name| filter(root, SOURCE, &["--stdin", name, "--format=source"]);
    assert_eq!(
        source("src/a.cu").as_bytes(),
        expected[Path::new("src/a.sycl.cpp")]
    );
    assert!(source("new/folder/b.h").contains("gsGraphCreate"));
    assert_eq!(source("vendor/a.cu"), SOURCE);
    assert!(filter(root, SOURCE, &["--stdin", "src/a.cu"]).contains("rename to src/a.sycl.cpp\n"));
}

#[test]
fn what_needs_a_person_is_said_beside_the_patch() {
    let folder = folder_with(&[(
        "a.h",
        "cudaGraph_t graph;\nint made = cudaGraphKernelNodeSetParam();\n",
    )]);
    diff(folder.path(), &["a.h"])
        .exits(1)
        .prints("+gsGraph_t graph;")
        .complains("a.h:2:12");
    assert_eq!(diff(folder.path(), &["a.h", "--quiet"]).exits(1).stderr, "");
    diff(folder.path(), &["missing.cu"])
        .exits(2)
        .complains("missing.cu");
    diff(folder.path(), &["a.h", "--format=source"])
        .exits(2)
        .complains("--stdin");
    diff(folder.path(), &[]).exits(2).complains("PATH");
}
