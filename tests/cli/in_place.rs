//! `migrate --in-place` can always be undone, or finished.

use std::path::Path;

use tempfile::TempDir;

use crate::support::{Ran, folder_with, read, write};
use crate::{
    CLEAN, assert_migrated, commit_all, contents_of, graphshift_in, shell, shell_unprivileged,
};

fn project() -> TempDir {
    folder_with(&[
        ("in/a.cu", CLEAN),
        ("in/sub/b.cpp", CLEAN),
        ("in/z.cu", CLEAN),
        ("in/notes", "x"),
    ])
}

fn migrate(folder: impl AsRef<Path>) -> Ran {
    graphshift_in(folder, "migrate in --in-place")
}

#[test]
fn it_gives_what_out_gives_and_a_second_run_changes_nothing() {
    let folder = project();
    commit_all(folder.path().join("in"));
    graphshift_in(&folder, "migrate in --out out").exits(0);
    migrate(&folder).exits(0);
    assert!(contents_of(folder.path().join("in")) == contents_of(folder.path().join("out")));
    migrate(&folder).exits(0).prints("Wrote 0 files");
}

#[test]
fn what_git_could_not_restore_is_refused_unless_forced() {
    let folder = project();
    let refused = |cause: &str| {
        let before = contents_of(&folder);
        migrate(&folder)
            .exits(2)
            .complains(cause)
            .complains("--force");
        assert!(contents_of(&folder) == before);
    };
    refused("git has no commit");
    commit_all(&folder);
    write(folder.path().join("in/new.cu"), CLEAN);
    refused("in/new.cu");
    shell(&folder, "git add in/new.cu").exits(0);
    refused("in/new.cu");
    commit_all(&folder);
    write(
        folder.path().join("in/a.cu"),
        format!("{CLEAN}// unsaved\n"),
    );
    refused("in/a.cu");
    graphshift_in(&folder, "migrate in --in-place --force").exits(0);
    assert!(read(folder.path().join("in/a.sycl.cpp")).ends_with("// unsaved\n"));
}

#[test]
fn single_sources_get_no_runtime_beside_them() {
    let folder = project();
    commit_all(&folder);
    graphshift_in(&folder, "migrate in/sub/b.cpp --in-place")
        .exits(0)
        .prints("Wrote 1 file");
    assert_migrated(folder.path().join("in/sub/b.cpp"));
}

#[test]
fn a_kill_or_a_full_disk_leaves_the_tree_as_it_was() {
    let folder = project();
    write(
        folder.path().join("in/m.cu"),
        CLEAN.to_owned() + &"// padding\n".repeat(30_000),
    );
    commit_all(&folder);
    let before = contents_of(&folder);
    for (prelude, status) in [("trap '' XFSZ;", Some(2)), ("", None)] {
        let ran = shell(
            &folder,
            &format!("{prelude} ulimit -c 0 -f 200; exec \"$GRAPHSHIFT\" migrate in --in-place"),
        );
        assert_eq!(ran.status.code(), status, "{ran}");
        assert!(contents_of(&folder) == before);
    }
    migrate(&folder).exits(0);
    assert_migrated(folder.path().join("in/m.sycl.cpp"));
}

#[test]
fn an_unreadable_file_stays_and_does_not_stop_the_rest() {
    for force in ["", "--force"] {
        let folder = project();
        let inside = folder.path().join("in");
        for name in ["locked.cu", "locked.h", "locked.bin", "shut/b.cu"] {
            write(inside.join(name), CLEAN);
        }
        commit_all(&inside);
        let script = format!(
            "chmod 0 in/locked.* in/shut; trap 'chmod 700 in/locked.* in/shut' EXIT; \
             HOME=$PWD \"$GRAPHSHIFT\" migrate in --in-place {force}"
        );
        let ran = shell_unprivileged(folder.path(), &script).exits(1);
        ran.complains("in/locked.cu")
            .complains("in/locked.h")
            .complains("in/shut")
            .prints("3 errors");
        assert_migrated(inside.join("a.sycl.cpp"));
        assert_migrated(inside.join("z.sycl.cpp"));
        assert_eq!(read(inside.join("locked.cu")), CLEAN);

        graphshift_in(&folder, "migrate in --in-place --force").exits(0);
        assert_migrated(inside.join("locked.sycl.cpp"));
        assert_migrated(inside.join("shut/b.sycl.cpp"));
    }
}

#[test]
fn what_includes_an_unreadable_header_waits_for_it() {
    let header = "__device__ inline float up(float v) { return __shfl_up_sync(~0u, v, 1); }\n";
    let kernel = "#include \"outer.cuh\"\n__global__ void k(float *x) { *x = up(1); }\n";
    for locked in ["in/inc/up.cuh", "in/inc"] {
        let folder = project();
        let inside = folder.path().join("in");
        write(inside.join("inc/up.cuh"), header);
        write(inside.join("outer.cuh"), "#include \"inc/up.cuh\"\n");
        write(inside.join("k.cu"), kernel);
        let script = format!(
            "chmod 0 {locked}; trap 'chmod 700 {locked}' EXIT; \
             HOME=$PWD \"$GRAPHSHIFT\" migrate in --in-place --force"
        );
        shell_unprivileged(folder.path(), &script)
            .exits(1)
            .complains("in/k.cu");
        assert_migrated(inside.join("a.sycl.cpp"));
        assert_eq!(read(inside.join("k.cu")), kernel);

        graphshift_in(&folder, "migrate in --in-place --force").exits(0);
        assert!(read(inside.join("k.sycl.cpp")).contains("gs::warps"));
    }
}

#[test]
fn a_resumed_run_reports_what_is_left() {
    let folder = project();
    write(folder.path().join("in/left.cu"), crate::LEFT);
    let script = "chmod 500 in/sub; trap 'chmod 700 in/sub' EXIT; \"$GRAPHSHIFT\" migrate in --in-place --force";
    shell_unprivileged(folder.path(), script).exits(2);
    migrate(&folder)
        .exits(1)
        .prints("Finished an interrupted migration")
        .complains("left.sycl.cpp");
}

#[test]
fn a_run_that_stops_halfway_is_finished_by_the_next() {
    let folder = project();
    graphshift_in(&folder, "migrate in --out out").exits(0);
    let script = "chmod 500 in/sub; trap 'chmod 700 in/sub' EXIT; \"$GRAPHSHIFT\" migrate in --in-place --force";
    shell_unprivileged(folder.path(), script)
        .exits(2)
        .complains("the same command goes on from there");
    assert_migrated(folder.path().join("in/a.sycl.cpp"));
    assert_eq!(read(folder.path().join("in/z.cu")), CLEAN);

    write(folder.path().join("in/z.cu"), "edited since");
    migrate(&folder)
        .exits(2)
        .complains("edited after the migration began");
    assert_eq!(read(folder.path().join("in/z.cu")), "edited since");
    write(folder.path().join("in/z.cu"), CLEAN);
    migrate(&folder)
        .exits(0)
        .prints("Finished an interrupted migration");
    assert!(contents_of(folder.path().join("in")) == contents_of(folder.path().join("out")));
}
