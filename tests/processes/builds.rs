//! Build types, C++ standards, and static and shared libraries. The conformance harness builds some of
//! its cases as Release and as Debug too.

use serde_json::Value;

use crate::support::{self, cmake, folder_with, read};
use crate::{build_with_cmake, input, start};

#[test]
fn a_program_builds_without_assertions_and_when_an_old_standard_is_asked_for() {
    let options = ["-D", "NDEBUG", "-X", "-std=c++14"];
    start(&support::build(input("release-build"), &options), "", &[]).exits(0);
}

fn check_standards(options: &[&str]) {
    let folder = tempfile::tempdir().unwrap();
    let build = build_with_cmake(&input("standards"), folder.path(), options);
    assert_eq!(
        start(&build.join("standards"), "", &[]).exits(0).stdout,
        "C++17: 596\nC++17: 596\nC++20: 596\nC++23: 596\n"
    );
}

#[test]
fn static_libraries_of_every_standard_build_for_size() {
    check_standards(&["-DCMAKE_BUILD_TYPE=MinSizeRel"]);
}

#[test]
fn shared_libraries_of_every_standard_build_with_debug_information() {
    check_standards(&[
        "-DCMAKE_BUILD_TYPE=RelWithDebInfo",
        "-DBUILD_SHARED_LIBS=ON",
    ]);
}

#[test]
fn however_an_old_standard_is_asked_for_device_code_gets_a_newer_one() {
    let cases = [
        ("set(CMAKE_CXX_FLAGS -std=c++11)", "", "17"),
        ("set(CMAKE_CXX_FLAGS_RELEASE -std=gnu++0x)", "", "17"),
        ("set(CMAKE_CUDA_FLAGS \"-std=c++14\")", "", "17"),
        ("add_definitions(-std=c++11)", "", "17"),
        ("add_compile_options(-std=c++14)", "", "17"),
        (
            "",
            "set_target_properties(@ PROPERTIES COMPILE_FLAGS -std=c++1y)",
            "17",
        ),
        (
            "",
            "target_compile_options(@ PRIVATE $<$<COMPILE_LANGUAGE:CUDA>:-std=c++14>)",
            "17",
        ),
        ("", "target_link_libraries(@ old)", "17"),
        (
            "set(CMAKE_CXX_FLAGS -std=c++14)\nset(CMAKE_CUDA_STANDARD 20)",
            "",
            "20",
        ),
        (
            "set(CMAKE_CXX_FLAGS -std=c++14)",
            "target_compile_options(@ PRIVATE -std=c++23)",
            "23",
        ),
    ];
    let folder = folder_with::<&str>(&[]);
    let project = folder.path().join("project");
    let mut list = "cmake_minimum_required(VERSION 3.20)\nset(CMAKE_CXX_FLAGS_INIT -std=c++11)\n\
                    project(a CXX CUDA)\nadd_library(old INTERFACE)\n\
                    target_compile_options(old INTERFACE -std=c++11)\nset(CMAKE_CXX_FLAGS \"\")\n"
        .to_owned();
    for (index, (before, after, _)) in cases.iter().enumerate() {
        let own = format!("{before}\nadd_library(@ a.cu)\n{after}\n");
        let name = format!("case{index}");
        support::write(
            project.join(&name).join("CMakeLists.txt"),
            own.replace('@', &name),
        );
        support::write(project.join(&name).join("a.cu"), "");
        list += &format!("add_subdirectory({name})\n");
    }
    support::write(project.join("CMakeLists.txt"), list);
    let tree = cmake::migrate(&project, folder.path()).unwrap_or_else(|ran| panic!("{ran}"));
    let options = [
        "-DCMAKE_BUILD_TYPE=Release",
        "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON",
    ];
    cmake::configure(&tree, &options).exits(0);

    let commands: Vec<Value> =
        serde_json::from_str(&read(tree.join("build/compile_commands.json"))).unwrap();
    let standard_of = |source: &str| {
        let mut commands = commands.iter().map(|it| it["command"].as_str().unwrap());
        let command = commands.find(|command| command.ends_with(source)).unwrap();
        let last = command.split(' ').rfind(|word| word.starts_with("-std="));
        last.unwrap().split_once("++").unwrap().1
    };
    assert_eq!(standard_of("cmake/runtime.cpp"), "17");
    for (index, case) in cases.iter().enumerate() {
        assert_eq!(
            standard_of(&format!("case{index}/a.sycl.cpp")),
            case.2,
            "{case:?}"
        );
    }
}
