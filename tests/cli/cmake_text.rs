//! What becomes of the text of CMake files.

use graphshift::workspace::{FileKind, Outcome, Project, Selection};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};
use tempfile::TempDir;

use crate::support::{folder_with, read};
use crate::{CLEAN, graphshift_in};

/// Cases are parted by `====`, and before from after by `----`, which the expected codes may follow.
const CASES: &str = include_str!("cmake_cases.txt");
const RUNTIME: &str = "HINTS \"${CMAKE_CURRENT_LIST_DIR}/graphshift-runtime\"";

fn project() -> (TempDir, Project) {
    let folder = folder_with(&[
        (
            "app/CMakeLists.txt",
            "project(a CUDA)\nadd_library(cuda a.cu)\ninclude_directories(../common)\n",
        ),
        ("app/graphshift.toml", "exclude = ['vendor']"),
        ("app/a.cu", "#include <shared.h>\n"),
        ("app/host/h.cpp", ""),
        ("app/version.txt.in", "@CUDA_VERSION@ @PROJECT_NAME@"),
        ("app/vendor/v.cu", CLEAN),
        ("common/shared.h", CLEAN),
        ("common/shared.cu", CLEAN),
    ]);
    let selection = Selection {
        paths: vec![folder.path().join("app")],
        ..Selection::default()
    };
    let project = Project::open(&selection).unwrap();
    (folder, project)
}

fn migrate(project: &Project, text: &[u8]) -> Outcome {
    let entry = project.new_entry(project.root().join("CMakeLists.txt"), FileKind::CMake);
    project.migrate_bytes(&entry, text.to_vec())
}

#[test]
fn each_form_gives_its_result() {
    let (_folder, project) = project();
    let mut faults = Vec::new();
    for case in CASES.split("====\n") {
        let (before, rest) = case.split_once("----").unwrap();
        let (codes, after) = rest.split_once('\n').unwrap();
        let after = if after == "(the same)\n" {
            before
        } else {
            after
        };
        let outcome = migrate(&project, before.as_bytes());
        let text = String::from_utf8_lossy(&outcome.bytes()).replace(RUNTIME, "HINTS ...");
        let found: String = outcome
            .diagnostics
            .iter()
            .flat_map(|found| [" ", found.code.id])
            .collect();
        let twice = migrate(&project, &outcome.bytes());
        if !twice.edits.is_empty() {
            let again = String::from_utf8_lossy(&twice.bytes()).into_owned();
            faults.push(format!("{text}is changed again, to\n{again}"));
        }
        if (&*found, &*text) != (codes, after) {
            faults.push(format!(
                "{before}expected{codes}\n{after}found{found}\n{text}"
            ));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn any_text_gives_edits_that_apply() {
    let (_folder, project) = project();
    let pieces: Vec<_> = CASES
        .split_inclusive([' ', '\n', '(', '"', '<', ':'])
        .chain(["é", "\\", "\r", "[[", "#[["])
        .collect();
    let config = Config {
        cases: 2000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    };
    let runs = prop::collection::vec((0..pieces.len(), 1..8_usize), 0..12);
    let outcome = TestRunner::new(config).run(&runs, |runs| {
        let text: String = runs
            .iter()
            .flat_map(|&(start, length)| pieces[start..].iter().take(length))
            .copied()
            .collect();
        let outcome = migrate(&project, text.as_bytes());
        prop_assert_eq!(
            &outcome.original,
            text.as_bytes(),
            "graphshift failed on {:?}",
            text
        );
        prop_assert!(str::from_utf8(&outcome.bytes()).is_ok());
        Ok(())
    });
    outcome.unwrap();
}

#[test]
fn sub_folders_and_modules_find_the_runtime_from_where_they_lie() {
    let folder = folder_with(&[
        (
            "in/CMakeLists.txt",
            "project(a)\nset(SHARED ${PROJECT_SOURCE_DIR}/../common)\n",
        ),
        (
            "in/x/y/CMakeLists.txt",
            "find_package(CUDAToolkit)\ninclude_directories(${SHARED})\n",
        ),
        ("in/x/y/a.cu", "#include <shared.h>\n"),
        ("common/shared.h", CLEAN),
    ]);
    graphshift_in(&folder, "migrate in --out out").exits(0);
    assert_eq!(
        read(folder.path().join("out/x/y/CMakeLists.txt")),
        "find_package(graphshift HINTS \"${CMAKE_CURRENT_LIST_DIR}/../../graphshift-runtime\")\n\
         include_directories(\"${CMAKE_CURRENT_LIST_DIR}/../../graphshift-external/common\")\n"
    );
    crate::assert_migrated(
        folder
            .path()
            .join("out/graphshift-external/common/shared.h"),
    );
}

#[test]
fn a_project_that_only_links_the_runtime_gets_the_package() {
    let folder = folder_with(&[(
        "in/CMakeLists.txt",
        "project(a C)\ntarget_link_libraries(a cudart)\n",
    )]);
    graphshift_in(&folder, "migrate in --out out").exits(0);
    assert_eq!(
        read(folder.path().join("out/CMakeLists.txt")),
        format!(
            "project(a C)\nfind_package(graphshift REQUIRED {RUNTIME})\ntarget_link_libraries(a graphshift::runtime)\n"
        )
    );
}

#[test]
fn a_tree_without_cmake_gets_a_program_for_each_main() {
    const MAIN: &str = "#include \"util.h\"\nint\nmain (void) {}\n";
    let folder = folder_with(&[
        ("my tree/one/main.cu", MAIN),
        (
            "my tree/one/part.cu",
            "// int main() {}\n/* int main() {} */ int domain();\n",
        ),
        (
            "my tree/one/Makefile",
            "CFLAGS = -Iprivate -I/usr/include -I$(X)\n",
        ),
        ("my tree/one/private/own.h", ""),
        ("my tree/test.cu", MAIN),
        ("my tree/lib/\"${odd}\".c", ""),
        ("my tree/lib/api/util.h", ""),
    ]);
    graphshift_in(folder.path().join("my tree"), "migrate . --out ../out").exits(0);
    let expected = format!(
        r#"cmake_minimum_required(VERSION 3.20)
project(my_tree LANGUAGES C CXX)
find_package(graphshift REQUIRED {RUNTIME})

include_directories(
  "lib/api")

add_library(my_tree_common STATIC
  "lib/\"\${{odd}}\".c")

add_executable(one
  "one/main.sycl.cpp"
  "one/part.sycl.cpp")
target_include_directories(one PRIVATE
  "one/private")
target_link_libraries(one PRIVATE my_tree_common)

add_executable(test_2
  "test.sycl.cpp")
target_link_libraries(test_2 PRIVATE my_tree_common)
"#
    );
    assert_eq!(read(folder.path().join("out/CMakeLists.txt")), expected);
}

#[test]
fn a_generated_list_has_no_two_blank_lines_in_a_row() {
    for source in ["int main() {}\n", "#include <omp.h>\nint main() {}\n"] {
        let folder = folder_with(&[("tree/main.cu", source)]);
        graphshift_in(&folder, "migrate tree --out out").exits(0);
        let list = read(folder.path().join("out/CMakeLists.txt"));
        assert!(list.contains(")\n\nadd_executable("), "{list}");
    }
}

#[test]
fn a_second_run_keeps_a_flag_that_was_for_the_host_compiler() {
    let list =
        "project(a CUDA)\nadd_compile_options($<$<COMPILE_LANGUAGE:CUDA>:-Xcompiler=-xHost>)\n";
    let folder = folder_with(&[("CMakeLists.txt", list)]);
    for _ in 0..2 {
        graphshift_in(&folder, "migrate . --in-place --force").exits(0);
        let text = read(folder.path().join("CMakeLists.txt"));
        assert!(text.contains("CUDA>:-xHost>"), "{text}");
    }
}

#[test]
fn a_program_is_named_alike_if_its_source_is_migrated_already() {
    let folder = folder_with(&[(
        "tree/main.sycl.cpp",
        "#include <graphshift/device.hpp>\nint main() {}\n",
    )]);
    graphshift_in(&folder, "migrate tree --out out").exits(0);
    let list = read(folder.path().join("out/CMakeLists.txt"));
    assert!(list.contains("add_executable(tree\n"), "{list}");
}
