//! `migrate --out` loses nothing.

use std::ffi::OsStr;
use std::fs::{self, Permissions};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::{MetadataExt, PermissionsExt, symlink};
use std::path::Path;

use crate::support::{Ran, folder_with, read, write};
use crate::{CLEAN, assert_migrated, contents_of, graphshift_in, shell, shell_unprivileged};

fn migrate(folder: impl AsRef<Path>) -> Ran {
    graphshift_in(folder, "migrate in --out out")
}

#[test]
fn files_without_cuda_arrive_byte_for_byte_with_their_modes() {
    let every_byte: Vec<u8> = (0..=255).collect();
    let folder = folder_with(&[
        ("in/a.cu", CLEAN.as_bytes()),
        ("in/data.bin", &every_byte),
        ("in/binary.h", &every_byte),
        ("in/plain.cpp", b"int x;\r\n\t// \xE9"),
        ("in/.hidden/empty.h", b""),
        ("in/README.md", b"Call cudaMalloc."),
        ("in/cmake/plain.cmake", b"set(A b)"),
    ]);
    let [input, out] = ["in", "out"].map(|name| folder.path().join(name));
    write(input.join(OsStr::from_bytes(b"latin-\xE9.txt")), "x");
    fs::create_dir(input.join("empty")).unwrap();
    let modes = [
        ("data.bin", "data.bin", 0o755),
        ("a.cu", "a.sycl.cpp", 0o440),
        ("empty", "empty", 0o750),
    ];
    for (name, _, mode) in modes {
        fs::set_permissions(input.join(name), Permissions::from_mode(mode)).unwrap();
    }
    let before = contents_of(&input);
    migrate(&folder).exits(0);
    assert_eq!(contents_of(&input), before);
    for (name, bytes) in before.iter().filter(|(name, _)| *name != Path::new("a.cu")) {
        assert_eq!(&fs::read(out.join(name)).unwrap(), bytes, "{name:?}");
    }
    for (_, name, mode) in modes {
        assert_eq!(
            fs::metadata(out.join(name)).unwrap().mode() & 0o777,
            mode,
            "{name}"
        );
    }
}

#[test]
fn links_stay_links_and_are_never_followed() {
    let folder = folder_with(&[("in/src/a.cu", CLEAN), ("outside/b.cu", CLEAN)]);
    let links = [
        ("alias.cu", "src/a.cu", "alias.sycl.cpp", "src/a.sycl.cpp"),
        ("sources", "src", "sources", "src"),
        ("src/up", "..", "src/up", ".."),
        ("loop", "loop", "loop", "loop"),
        ("away", "../outside", "away", "../outside"),
        ("dangling.cu", "nowhere.cu", "dangling.cu", "nowhere.cu"),
    ];
    for (name, target, ..) in links {
        symlink(target, folder.path().join("in").join(name)).unwrap();
    }
    shell(&folder, "mkfifo in/pipe.cu").exits(0);
    let ran = migrate(&folder)
        .exits(0)
        .complains("../outside, lies outside the tree");
    ran.complains("loop, cannot be reached").complains("GS205");
    for (.., name, target) in links {
        assert_eq!(
            fs::read_link(folder.path().join("out").join(name)).unwrap(),
            Path::new(target)
        );
    }
    assert_eq!(
        contents_of(folder.path().join("outside")),
        [("b.cu".into(), CLEAN.into())].into()
    );
}

#[test]
fn nothing_is_written_through_a_link_in_the_output() {
    let folder = folder_with(&[
        ("in/a.cu", CLEAN),
        ("in/sub/b.cu", CLEAN),
        ("in/c.cu", CLEAN),
        ("precious/file", "mine"),
    ]);
    shell(
        &folder,
        "mkdir out; ln -s ../precious out/sub; ln -s ../precious/file out/a.sycl.cpp",
    )
    .exits(0);
    graphshift_in(&folder, "migrate in --out out --force")
        .exits(2)
        .complains("is a link or a file");
    assert_eq!(
        contents_of(folder.path().join("precious")),
        [("file".into(), "mine".into())].into()
    );
    assert_migrated(folder.path().join("out/c.sycl.cpp"));
}

#[test]
fn a_rerun_rewrites_only_what_changed() {
    let folder = folder_with(&[("in/a.cu", CLEAN), ("in/b.cu", CLEAN), ("in/old/note", "x")]);
    let identity = || {
        let file = fs::metadata(folder.path().join("out/a.sycl.cpp")).unwrap();
        (file.ino(), file.modified().unwrap())
    };
    migrate(&folder).exits(0);
    let first = identity();
    migrate(&folder).exits(0).prints("Wrote 0 files");
    write(folder.path().join("in/b.cu"), format!("{CLEAN}// new\n"));
    fs::remove_dir_all(folder.path().join("in/old")).unwrap();
    migrate(&folder).exits(0).prints("Wrote 2 files");
    assert_eq!(identity(), first);
    assert!(read(folder.path().join("out/b.sycl.cpp")).ends_with("// new\n"));
    assert!(!folder.path().join("out/old").exists());
}

#[test]
fn a_hand_edit_is_never_overwritten_unasked() {
    let folder = folder_with(&[("in/a.cu", CLEAN), ("in/gone.txt", "x")]);
    let [edited, orphan] = ["out/a.sycl.cpp", "out/gone.txt"].map(|name| folder.path().join(name));
    migrate(&folder).exits(0);
    write(&edited, "by hand");
    write(&orphan, "by hand");
    fs::remove_file(folder.path().join("in/gone.txt")).unwrap();
    migrate(&folder).exits(0);
    write(folder.path().join("in/a.cu"), format!("{CLEAN}// new\n"));
    for _ in 0..2 {
        migrate(&folder)
            .exits(1)
            .complains("GS208")
            .complains("out/a.sycl.cpp");
    }
    assert_eq!([read(&edited), read(&orphan)], ["by hand", "by hand"]);
    graphshift_in(&folder, "migrate in --out out --force").exits(0);
    assert_migrated(&edited);
}

#[test]
fn files_count_as_a_persons_when_the_manifest_is_damaged_and_a_later_one_is_refused() {
    let folder = folder_with(&[
        ("in/a.cu", CLEAN),
        ("out/a.sycl.cpp", "mine"),
        ("out/.graphshift-manifest.json", "{\0"),
    ]);
    migrate(&folder).exits(1).complains("GS208");
    assert_eq!(read(folder.path().join("out/a.sycl.cpp")), "mine");
    for later in [
        r#"{"version":2,"source":"../in"}"#,
        r#"{"version":2,"sources":[]}"#,
    ] {
        write(folder.path().join("out/.graphshift-manifest.json"), later);
        migrate(&folder).exits(2).complains("a later graphshift");
    }
}

#[test]
fn after_a_kill_or_a_full_disk_every_file_is_whole_and_a_rerun_finishes() {
    let large = CLEAN.to_owned() + &"// padding\n".repeat(30_000);
    let folder = folder_with(&[
        ("in/a.cu", CLEAN),
        ("in/m.cu", &large),
        ("in/n.bin", &large),
        ("in/z.cu", CLEAN),
    ]);
    graphshift_in(&folder, "migrate in --out whole").exits(0);
    let whole = contents_of(folder.path().join("whole"));
    // A limit on file size kills the process in the middle of a write, or else fails that write.
    for (prelude, status) in [("", None), ("trap '' XFSZ;", Some(2))] {
        let script = format!(
            "rm -rf out; {prelude} ulimit -c 0 -f 200; exec \"$GRAPHSHIFT\" migrate in --out out -j1"
        );
        let ran = shell(&folder, &script);
        assert_eq!(ran.status.code(), status, "{ran}");
        let partial = contents_of(folder.path().join("out"));
        assert!(
            partial.contains_key(Path::new("a.sycl.cpp"))
                && !partial.contains_key(Path::new("m.sycl.cpp"))
        );
        assert!(partial.iter().all(|(name, bytes)| whole[name] == *bytes));
        if status.is_some() {
            ran.complains("cannot write out/m.sycl.cpp")
                .complains("the same command finishes the job");
            assert_migrated(folder.path().join("out/z.sycl.cpp"));
        }
        migrate(&folder).exits(0);
        assert!(contents_of(folder.path().join("out")) == whole);
        assert!(!folder.path().join("out/.graphshift-staging").exists());
    }
}

#[test]
fn colliding_names_keep_both_files() {
    let folder = folder_with(&[
        ("in/a.cu", CLEAN),
        ("in/a.sycl.cpp", "int mine;"),
        ("in/b.CU", CLEAN),
        ("in/b.cu", CLEAN),
    ]);
    migrate(&folder)
        .exits(1)
        .complains("a.sycl.cpp, is taken")
        .complains("b.sycl.cpp, is taken");
    let out = folder.path().join("out");
    assert_eq!(
        ["a.cu", "a.sycl.cpp", "b.cu"].map(|name| read(out.join(name))),
        [CLEAN, "int mine;", CLEAN]
    );
    assert_migrated(out.join("b.sycl.cpp"));
}

#[test]
fn an_output_inside_the_input_is_not_input_and_one_around_it_is_refused() {
    let folder = folder_with(&[("in/a.cu", CLEAN)]);
    graphshift_in(&folder, "migrate in --out in/out").exits(0);
    graphshift_in(&folder, "migrate in --out in/out")
        .exits(0)
        .prints("Wrote 0 files");
    graphshift_in(&folder, "check in")
        .exits(0)
        .prints("1 file:");
    symlink("in", folder.path().join("alias")).unwrap();
    for out in ["in", ".", "alias", "new/../in"] {
        graphshift_in(&folder, &format!("migrate in --out {out}"))
            .exits(2)
            .complains("holds the input");
    }
    graphshift_in(&folder, "migrate in --out in/a.cu")
        .exits(2)
        .complains("in/a.cu");
    assert_eq!(read(folder.path().join("in/a.cu")), CLEAN);
}

#[test]
fn an_unreadable_file_does_not_stop_the_rest() {
    let folder = folder_with(
        &[
            "in/a.cu",
            "in/locked.cu",
            "in/locked.bin",
            "in/shut/b.cu",
            "in/z.cu",
        ]
        .map(|name| (name, CLEAN)),
    );
    let script = "chmod 0 in/locked.* in/shut; trap 'chmod 700 in/shut' EXIT; \"$GRAPHSHIFT\" migrate in --out out";
    let ran = shell_unprivileged(folder.path(), script).exits(1);
    ran.complains("in/locked.cu")
        .complains("in/locked.bin")
        .complains("in/shut")
        .prints("3 errors");
    assert_migrated(folder.path().join("out/z.sycl.cpp"));
}

#[test]
fn two_runs_do_not_write_to_one_folder_at_once() {
    let folder = folder_with(&[("in/a.cu", CLEAN), ("out/keep", "")]);
    let other = fs::File::open(folder.path().join("out")).unwrap();
    other.lock().unwrap();
    migrate(&folder)
        .exits(2)
        .complains("another graphshift is writing");
}

#[test]
fn the_runtime_can_be_written_alone() {
    let folder = folder_with(&[("in/a.cu", CLEAN)]);
    migrate(&folder).exits(0);
    graphshift_in(&folder, "runtime in").exits(0);
    let [alone, beside] =
        ["in", "out"].map(|name| contents_of(folder.path().join(name).join("graphshift-runtime")));
    assert!(alone == beside && alone.contains_key(Path::new("cmake/graphshift-config.cmake")));
}
