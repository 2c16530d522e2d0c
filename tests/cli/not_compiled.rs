//! `check`, when it is told of a build.

use serde_json::{Value, json};

use crate::support::folder_with;
use crate::{graphshift_in, json_of};

const PTX: &str = "__global__ void k() { asm(\"brkpt;\"); }";
const ON_HOST: &str = "cudaIpcMemHandle_t handle;";

/// The files that hold errors which block the build, and those with errors that are listed apart.
fn files_of(report: &Value) -> [String; 2] {
    let names = |list: &Value, keeps: fn(&Value) -> bool| {
        let kept = list.as_array().unwrap().iter().filter(|it| keeps(it));
        Vec::from_iter(kept.map(|it| it["path"].as_str().unwrap())).join(" ")
    };
    [
        names(&report["files"], |file| file["status"] == "needs-person"),
        names(&report["not_compiled"], |_| true),
    ]
}

#[test]
fn a_branch_counts_unless_its_condition_is_known_to_be_false() {
    // The directives before an error, and whether they let it through.
    let cases = [
        ("#ifdef ON", true),
        ("#ifdef OFF", false),
        ("#if ON\n#else", false),
        (
            "#if OFF\n#elif LEVEL * 2 + 1 == 7 && (1 << LEVEL) > 0x7",
            true,
        ),
        ("#if LEVEL > 3 ? 1 : !defined(ON)", false),
        ("#undef ON\n#if defined ON", false),
        (
            "#define AT_LEAST(n) (LEVEL >= (n))\n#if AT_LEAST(2 + 2)",
            false,
        ),
        ("#define LOOP LOOP + 1\n#if LOOP == 5", true),
        ("#if -1 > 0u", true),
        ("#if 1 / 0 +", true),
        ("#if OFF && -1 > 0u", false),
        ("#define HAS(x) USE_##x\n#if OFF > 1 && HAS(X)", false),
        (
            "#define HAS(x) LEV##x\n#if HAS(EL) != 3 || HAS(ON) || HAS()",
            false,
        ),
        (
            "#define J(a, b) a ## b\n#define JOIN(a, b) J(a, b)\n#if JOIN(LEV, EL) == 3",
            true,
        ),
        ("#define ANY(...) __VA_ARGS__\n#if ANY(ON)", true),
        (
            "#define ANY(...) __VA_ARGS__\n#if ON || ANY(1)\n#else",
            false,
        ),
        (
            "#define F(x) x\n#define ALIAS F\n#if ALIAS(1) && OFF",
            false,
        ),
        ("#if defined(MISSING) && MISSING(1, 2)", false),
        ("#if __CUDA_ARCH__ >= 900", false),
        ("#if __CUDA_ARCH__ >= 800", true),
        ("#if __CUDA_ARCH__ >= 800\n#else", false),
        (
            "#if CUDART_VERSION < 11000 || __CUDACC_VER_MAJOR__ < 11",
            false,
        ),
        (
            "#if defined(_WIN32) || defined(__HIPCC__) || !defined(__CUDACC__)",
            false,
        ),
        ("#include <cub/cub.cuh>\n#if CCCL_MAJOR_VERSION == 3", true),
        ("#if CCCL_MINOR_VERSION >= 1 || CUB_VERSION < 200000", false),
        ("#if __has_include(<a.h>) && OFF", false),
        ("#if __has_include(<a.h>) || OFF", true),
        ("#if __GNUC__ > 99\n#else", true),
        ("#if __GNUC__ > 99\n#define OFF\n#endif\n#ifdef OFF", true),
        (
            "#if __GNUC__\n#define A 1\n#else\n#define A 1\n#endif\n#if !A",
            false,
        ),
        ("#include <cmath>\n#ifdef M_PI", true),
        (
            "#include <cmath>\n#include <cub/cub.cuh>\n#ifdef OFF",
            false,
        ),
        ("#include \"generated.h\"\n#ifdef OFF", true),
        ("#include NAMED\n#ifdef OFF", true),
        ("#include \"guarded.h\"\n#ifndef FROM_HEADER", false),
        (
            "#if __GNUC__\n#include \"guarded.h\"\n#endif\n#ifndef FROM_HEADER",
            true,
        ),
        (
            "#include \"once.h\"\n#undef FROM_HEADER\n#include \"once.h\"\n#if FROM_HEADER",
            false,
        ),
    ];
    let header = "#include \"guarded.h\"\n#include \"once.h\"\n#define FROM_HEADER 1\n";
    let mut files = vec![
        (
            "guarded.h".into(),
            format!("#ifndef G\n#define G\n{header}#endif\n"),
        ),
        ("once.h".into(), format!("#pragma once\n{header}")),
    ];
    for (number, (before, _)) in cases.iter().enumerate() {
        files.push((
            format!("{number:02}.cu"),
            format!("{before}\n{PTX}\n#endif\n"),
        ));
    }
    let files = Vec::from_iter(
        files
            .iter()
            .map(|(name, text): &(String, _)| (&**name, text)),
    );
    let command = "check . --format json -D ON -DLEVEL=3 --arch sm_80,sm_90";
    let [blocking, apart] = files_of(&json_of(graphshift_in(folder_with(&files), command)));
    for (number, (before, is_compiled)) in cases.into_iter().enumerate() {
        let found = [&blocking, &apart].map(|names| names.contains(&format!("{number:02}.cu")));
        assert_eq!(found, [is_compiled, !is_compiled], "{before}");
    }
}

#[test]
fn every_format_lists_them_apart_and_they_leave_the_status_alone() {
    let folder = folder_with(&[("a.cu", format!("#ifdef FAST\n{PTX}\n#endif\n"))]);
    let check = |options: &str| graphshift_in(&folder, &format!("check . {options}"));
    check("--format text").exits(1);
    check("-D FAST").exits(1);
    let heading = "1 error in code that this build does not compile";
    check("-U FAST")
        .exits(0)
        .prints(heading)
        .prints("a.cu:2:23: GS140")
        .prints("0 errors");
    check("-U FAST --format html").exits(0).prints(heading);
    let totals = &json_of(check("-U FAST --format json"))["totals"];
    assert_eq!([&totals["errors"], &totals["not_compiled"]], [0, 1]);
    let result = &json_of(check("-U FAST --format sarif"))["runs"][0]["results"][0];
    assert_eq!(
        [&result["level"], &result["suppressions"][0]["kind"]],
        ["note", "external"]
    );
}

#[test]
fn an_architecture_alone_decides_no_macro_of_the_build_files() {
    let folder = folder_with(&[
        ("CMakeLists.txt", "add_definitions(-DFAST)".into()),
        ("fast.cu", format!("#ifdef FAST\n{PTX}\n#endif\n")),
        (
            "host.cu",
            format!("#if __CUDA_ARCH__ < 800\n{ON_HOST}\n#endif\n"),
        ),
        ("other.cu", format!("#ifdef OTHER\n{PTX}\n#endif\n")),
    ]);
    let report = json_of(graphshift_in(&folder, "check . --arch sm_80 --format json"));
    assert_eq!(files_of(&report), ["fast.cu host.cu", "other.cu"]);
}

#[test]
fn a_database_gives_each_source_its_own_flags() {
    let under = |test: &str| format!("#if {test}\n{PTX}\n#endif\n");
    let entry =
        |file: &str, command: &str| json!({"directory": ".", "file": file, "command": command});
    let host = entry("host.cpp", "g++ -c host.cpp");
    let all = json!([
        entry(
            "a.cu",
            "nvcc -optf flags.rsp -gencode arch=compute_90,code=sm_90 -c a.cu"
        ),
        entry("b.cu", "nvcc -DX,Y -UY -arch=sm_75 -c b.cu"),
        host,
    ]);
    let folder = folder_with(&[
        ("all.json", all.to_string()),
        ("hosts.json", json!([host]).to_string()),
        ("flags.rsp", "-Iinclude -Xcompiler -DY".into()),
        (
            "a.cu",
            "#include <a.h>\n#if X\n#include \"never.h\"\n#endif\n".into(),
        ),
        ("include/a.h", under("Y && __CUDA_ARCH__ == 900")),
        ("b.cu", under("!X || Y || __CUDA_ARCH__ > 750")),
        (
            "host.cpp",
            format!("#ifdef __CUDACC__\n{ON_HOST}\n#endif\n"),
        ),
        ("never.h", ON_HOST.into()),
        ("unlisted.cu", PTX.into()),
    ]);
    let check = |database: &str| {
        let command = format!("check . --format json -p {database}");
        files_of(&json_of(graphshift_in(&folder, &command)))
    };
    assert_eq!(
        check("all.json"),
        ["include/a.h", "b.cu host.cpp never.h unlisted.cu"]
    );
    // It lacks every `.cu` file, as one of FindCUDA does.
    assert_eq!(
        check("hosts.json"),
        ["b.cu include/a.h never.h unlisted.cu", "host.cpp"]
    );
}

#[test]
fn a_header_that_the_build_makes_decides_nothing() {
    let after = |header: &str| format!("#include \"{header}\"\n#ifdef USE\n{PTX}\n#endif\n");
    let folder = folder_with(&[
        ("autoconf.cu", after("autoconf.h")),
        ("autoconf.h.in", "#undef USE\n".into()),
        ("cmake.cu", after("cmake.h")),
        ("cmake.h.in", "#cmakedefine USE\n".into()),
        ("namesake.cu", after("namesake.h")),
        ("other/namesake.h", String::new()),
        ("plain.cu", after("plain.h")),
        ("plain.h", String::new()),
        ("stale.cu", after("stale.h")),
        ("stale.h", String::new()),
        ("stale.h.in", "#cmakedefine USE\n".into()),
    ]);
    let report = json_of(graphshift_in(&folder, "check . -D NDEBUG --format json"));
    assert_eq!(
        files_of(&report),
        ["autoconf.cu cmake.cu namesake.cu stale.cu", "plain.cu"]
    );
}

#[test]
fn a_database_of_other_sources_is_refused() {
    let database = json!([{"directory": ".", "file": "a.cu", "command": "nvcc -c a.cu"}]);
    let folder = folder_with(&[
        ("project/a.cu", PTX.into()),
        ("copy/a.cu", PTX.into()),
        ("copy/compile_commands.json", database.to_string()),
    ]);
    graphshift_in(&folder, "check copy -p copy").exits(1);
    graphshift_in(&folder, "check project -p copy")
        .exits(2)
        .complains("reaches none of these sources");
}
