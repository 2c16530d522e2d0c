//! Which files are migrated, and by which rules.

use std::path::Path;

use tempfile::TempDir;

use crate::support::{self, folder_with, read};
use crate::{CLEAN, assert_migrated, commit_all, graphshift_in, json_of};

fn project() -> TempDir {
    folder_with(&["a.cu", "src/b.cu", "src/tests/c.cu", "vendor/d.cu"].map(|name| (name, CLEAN)))
}

/// The files that `check` would change.
fn selected(folder: impl AsRef<Path>, arguments: &str) -> String {
    let report =
        json_of(graphshift_in(folder, &format!("check {arguments} --format json")).exits(0));
    let files = report["files"].as_array().unwrap().iter();
    files
        .map(|file| file["path"].as_str().unwrap())
        .collect::<Vec<_>>()
        .join(" ")
}

#[test]
fn globs_include_and_exclude() {
    let project = project();
    assert_eq!(
        selected(&project, ". --exclude tests/ --exclude vendor"),
        "a.cu src/b.cu"
    );
    assert_eq!(
        selected(&project, ". --include src/** --exclude c.*"),
        "src/b.cu"
    );
    assert_eq!(selected(&project, "src --exclude src/tests"), "src/b.cu");
    assert_eq!(selected(&project, "a.cu ./a.cu vendor"), "a.cu vendor/d.cu");
    graphshift_in(&project, "check . --exclude [a")
        .exits(2)
        .complains("[a");
}

#[test]
fn an_excluded_file_arrives_as_it_was() {
    let project = project();
    graphshift_in(&project, "migrate . --out out --exclude vendor").exits(0);
    assert_eq!(read(project.path().join("out/vendor/d.cu")), CLEAN);
}

#[test]
fn gitignore_holds_except_for_what_git_tracks_or_the_user_names() {
    let project = project();
    support::write(project.path().join(".gitignore"), "vendor/\n");
    assert_eq!(selected(&project, "."), "a.cu src/b.cu src/tests/c.cu");
    assert_eq!(
        selected(&project, ". --no-ignore --include d.cu"),
        "vendor/d.cu"
    );
    commit_all(&project);
    support::write(project.path().join(".gitignore"), "vendor/\ntests/\n");
    assert_eq!(selected(&project, "."), "a.cu src/b.cu src/tests/c.cu");
    assert_eq!(selected(&project, "vendor"), "vendor/d.cu");
}

#[test]
fn the_configuration_selects_from_its_own_folder() {
    let project = project();
    let text = "\u{FEFF}version = 1\r\ninclude = ['src', 'vendor']\r\nexclude = ['/src/tests']\r\n";
    support::write(project.path().join("graphshift.toml"), text);
    assert_eq!(selected(&project, "."), "src/b.cu vendor/d.cu");
    assert_eq!(selected(project.path().join("src"), "."), "b.cu");
    assert_eq!(selected(&project, ". --include a.cu"), "a.cu");
}

#[test]
fn the_configuration_adds_and_overrides_rules() {
    let rules = r#"
        [[rule]]
        name = "myCudaWait"
        replacement = "mySyclWait"

        [[rule]]
        name = "cudaDeviceSynchronize"
        replacement = "tracedSynchronize"

        [[rule]]
        name = "myTexture"
        status = "unsupported"
        note = "Use a plain array."
    "#;
    let source = "void f() { myCudaWait(); cudaDeviceSynchronize(); myTexture(); }\n";
    let project = folder_with(&[("graphshift.toml", rules), ("a.cpp", source)]);
    graphshift_in(&project, "migrate . --out out")
        .exits(1)
        .complains("Use a plain array.");
    let migrated = read(project.path().join("out/a.cpp"));
    assert!(
        migrated.ends_with("void f() { mySyclWait(); tracedSynchronize(); GS_UNMIGRATED_HERE(GS101); myTexture(); }\n"),
        "{migrated}"
    );
    graphshift_in(&project, "explain myCudaWait")
        .exits(0)
        .prints("mySyclWait");
}

#[test]
fn a_mistake_in_the_configuration_is_reported_with_its_line() {
    let project = project();
    for (text, place, cause) in [
        ("\nexclud = []", "2:1", "unknown field `exclud`"),
        ("\n\nexclude = 'a'", "3:11", "expected a sequence"),
        ("include = [\n'[a',\n]", "2:1", "unclosed character class"),
        ("include = [\n'a' 'b']", "2:5", "missing comma"),
        (
            "\ninclude-dirs = ['nowhere']",
            "2:17",
            "nowhere is not a folder",
        ),
        (
            "[[rule]]\nname = 'a b'\nreplacement = 'c'",
            "2:8",
            "not a C++ name",
        ),
        ("[[rule]]\nname = 'a'", "2:8", "needs a replacement"),
        (
            "[[rule]]\nname = 'a'\nstatus = 'fine'",
            "3:10",
            "unknown status `fine`",
        ),
        (
            "[[rule]]\nname = 'a'\nreplacement = 'b'\n[[rule]]\nname = 'a'",
            "5:8",
            "a second rule",
        ),
        (
            "version = 2\nnew-key = 1",
            "1:11",
            "versions up to 1, not 2",
        ),
    ] {
        support::write(project.path().join("graphshift.toml"), text);
        let ran = graphshift_in(&project, "check .").exits(2);
        ran.complains(&format!("graphshift.toml:{place}: "))
            .complains(cause);
    }
}

#[test]
fn syclomatics_flags_work_without_a_command() {
    let project = project();
    graphshift_in(&project, "--in-root=. --out-root=out --in-root-exclude vendor --cuda-include-path=/none src/b.cu vendor").exits(0);
    assert_migrated(project.path().join("out/src/b.sycl.cpp"));
    assert_eq!(read(project.path().join("out/vendor/d.cu")), CLEAN);
    assert!(!project.path().join("out/a.sycl.cpp").exists());
}

#[test]
fn a_compile_database_gives_the_sources_and_their_include_folders() {
    let project = project();
    support::write(
        project.path().join("src/b.cu"),
        format!("#include <wait.h>\n{CLEAN}"),
    );
    support::write(project.path().join("my headers/wait.h"), CLEAN);
    let database = serde_json::json!([
        { "directory": project.path(), "file": "src/b.cu", "command": "nvcc -I 'my headers' -c src/b.cu" },
        { "directory": project.path().join("src"), "file": "../a.cu", "arguments": ["nvcc", "../a.cu"] },
    ]);
    support::write(
        project.path().join("build/compile_commands.json"),
        database.to_string(),
    );
    assert_eq!(
        selected(&project, "-p build"),
        "a.cu my headers/wait.h src/b.cu"
    );
    support::write(project.path().join("build/compile_commands.json"), "[{");
    graphshift_in(&project, "check -p build")
        .exits(2)
        .complains("is not a compile database");
}

#[test]
fn headers_of_outside_include_folders_go_along() {
    let project = folder_with(&[
        ("app/a.cu", "#include <wait.h>\n"),
        ("common/wait.h", CLEAN),
        ("common/unused.h", CLEAN),
    ]);
    graphshift_in(&project, "migrate app -I common --out out").exits(0);
    assert_migrated(project.path().join("out/graphshift-external/common/wait.h"));
    assert!(
        !project
            .path()
            .join("out/graphshift-external/common/unused.h")
            .exists()
    );
    assert!(
        read(project.path().join("out/CMakeLists.txt")).contains("\"graphshift-external/common\"")
    );
    assert_eq!(read(project.path().join("common/wait.h")), CLEAN);

    support::write(
        project.path().join("app/a.cu"),
        "#include \"../common/wait.h\"\n",
    );
    graphshift_in(&project, "migrate app --out out")
        .exits(1)
        .complains("GS209")
        .complains("common/wait.h");
}

#[test]
fn cmakes_build_folders_are_not_input() {
    let project = folder_with(&[
        ("a.cu", CLEAN),
        ("build/CMakeCache.txt", ""),
        ("build/generated.cu", CLEAN),
        ("CMakeFiles/cmake.check_cache", ""),
        ("CMakeFiles/CMakeCUDACompilerId.cu", CLEAN),
    ]);
    assert_eq!(selected(&project, "."), "a.cu");
}

#[test]
fn the_manuals_configuration_does_what_it_says() {
    let manual = read(support::repository("docs/configuration.md"));
    let example = manual
        .split("```")
        .nth(1)
        .unwrap()
        .trim_start_matches("toml");
    let source = "void f() { myCudaTimer(); cudaMalloc(0, 0); myTextureCache(); }\n";
    let project = folder_with(&[
        ("app/graphshift.toml", example),
        ("app/src/a.cpp", source),
        ("common/a.h", ""),
    ]);
    graphshift_in(&project, "migrate app --out out")
        .exits(1)
        .complains("Use a plain array.");
    assert!(
        read(project.path().join("out/src/a.cpp")).contains("mySyclTimer(); trackedMalloc(0, 0);")
    );
}
