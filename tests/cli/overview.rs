//! What the report opens on: how much migrates, what is left, and which folders are ready.

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::support::{folder_with, write};
use crate::{CLEAN, LEFT, graphshift_in, json_of};

fn project() -> TempDir {
    folder_with(&[
        ("apps/clean/a.cu", CLEAN),
        ("apps/direct/a.cu", LEFT),
        (
            "apps/images/a.cu",
            "Npp8u a, *b = nppsMalloc_8u(1);\nNpp8u c;\n",
        ),
        ("apps/indirect/a.cpp", "#include \"../../common/outer.h\"\n"),
        ("apps/plain/a.cpp", "int plain;\n"),
        ("apps/sound/a.cu", "#include \"../../common/sound.h\"\n"),
        (
            "common/inner.h",
            "#include \"outer.h\"\n#ifndef NO_IPC\ncudaIpcMemHandle_t handle;\n#endif\n",
        ),
        ("common/outer.h", "#pragma once\n#include \"inner.h\"\n"),
        ("common/sound.h", CLEAN),
    ])
}

/// Each folder's path, with whether it is ready.
fn readiness(folder: impl AsRef<std::path::Path>, arguments: &str) -> Value {
    let report = json_of(graphshift_in(
        folder,
        &format!("check {arguments} --format json"),
    ));
    let folders = report["folders"].as_array().unwrap().iter();
    folders
        .map(|it| (it["path"].as_str().unwrap(), it["ready"].clone()))
        .collect()
}

#[test]
fn text_opens_on_the_answer() {
    let ran = graphshift_in(project(), "check .").exits(1);
    let opening = "\
50% of the CUDA migrates
  5 of 10 places migrate
  3 of 6 files need no hand edit
  2 of 6 folders are ready

5 places left for a person
Places  Files  Feature, and what to do
     3      1  NPP
               Npp8u, nppsMalloc_8u
               NPP is not migrated: write the operation as a kernel.
     1      1  Graphics and external memory
               cudaGraphicsGLRegisterBuffer
               SYCL shares no memory with graphics APIs: copy through the host.
     1      1  Memory shared between processes
               cudaIpcMemHandle_t
               SYCL shares no memory between processes: copy through the host.

Folders that are ready
  apps/
    clean, sound

Folders that are not ready
Errors  Folder, and what it needs
     1  apps/direct: Graphics and external memory
     3  apps/images: NPP
     0  apps/indirect: Memory shared between processes
          includes common/inner.h
     1  common: Memory shared between processes

";
    assert_eq!(ran.stdout.split("error[").next().unwrap(), opening);
}

#[test]
fn a_header_from_elsewhere_keeps_a_folder_from_being_ready() {
    let project = project();
    let report = json_of(graphshift_in(&project, "check . --format json"));
    assert_eq!(
        report["folders"][3],
        json!({
            "path": "apps/indirect",
            "ready": false,
            "errors": 0,
            "blocking_headers": ["common/inner.h"],
            "features": ["Memory shared between processes"],
        })
    );
    assert_eq!(
        readiness(&project, "apps/indirect"),
        json!({ "apps/indirect": false })
    );
    assert_eq!(readiness(&project, ". -D NO_IPC")["common"], true);
    assert_ne!(readiness(&project, ". -D NO_IPC")["apps/indirect"], false);
}

#[test]
fn a_header_that_is_found_by_a_flag_or_only_by_its_name_counts_too() {
    let project = folder_with(&[
        ("app/a.cu", "#include \"left.h\"\n"),
        ("one/left.h", LEFT),
        ("two/left.h", CLEAN),
    ]);
    for (arguments, is_ready) in [(".", false), ("app -I one", false), (". -I two", true)] {
        assert_eq!(
            readiness(&project, arguments)["app"],
            is_ready,
            "{arguments}"
        );
    }
}

#[test]
fn a_folder_answers_for_all_below_it_and_only_if_all_was_checked() {
    let project = folder_with(&[
        ("a.cu", CLEAN),
        ("sub/clean.cu", CLEAN),
        ("sub/left.cu", LEFT),
    ]);
    assert_eq!(
        readiness(&project, "."),
        json!({ ".": false, "sub": false })
    );
    assert_eq!(readiness(&project, "sub/clean.cu"), json!({}));
}

#[test]
fn a_program_that_is_ready_stands_for_its_folders() {
    let project = folder_with(&[
        ("done/CMakeLists.txt", ""),
        ("done/include/a.h", CLEAN),
        ("done/src/a.cu", CLEAN),
        ("open/CMakeLists.txt", ""),
        ("open/include/a.h", CLEAN),
        ("open/src/a.cu", LEFT),
    ]);
    assert_eq!(
        readiness(&project, "."),
        json!({ "done": true, "open/include": true, "open/src": false })
    );
}

#[test]
fn a_name_that_is_renamed_and_refused_does_not_count_as_migrated() {
    let project = folder_with(&[
        (
            "refused/a.cpp",
            "int a = cudaLaunchAttributeProgrammaticEvent;\n",
        ),
        ("clean/a.cpp", CLEAN),
        ("plain/a.cpp", "int plain;\n"),
    ]);
    for (folder, opening) in [
        ("refused", "0% of the CUDA migrates\n  0 of 1 places"),
        ("clean", "Everything migrates\n  2 of 2 places"),
        ("plain", "Nothing to migrate\n\n"),
    ] {
        let ran = graphshift_in(&project, &format!("check {folder}"));
        assert!(ran.stdout.starts_with(opening), "{ran}");
    }
}

#[test]
fn a_header_blocks_through_a_link_and_from_outside_what_is_checked() {
    let folder = project();
    write(folder.path().join("linked/a.cu"), "#include \"link.h\"\n");
    std::os::unix::fs::symlink("../common/inner.h", folder.path().join("linked/link.h")).unwrap();
    assert_eq!(readiness(&folder, ".")["linked"], false);
    graphshift_in(&folder, "check apps/indirect").prints("but headers that they include do");
}

#[test]
fn libraries_that_only_nvidias_gpus_run_are_left() {
    let source = "#include <NvInfer.h>\nnvinfer1::IRuntime *runtime;\nint a = optixInit(), b = nvshmem_my_pe();\n";
    let ran = graphshift_in(folder_with(&[("a.cu", source)]), "check .").exits(1);
    ran.prints("3      1  Other libraries for NVIDIA GPUs");
}
