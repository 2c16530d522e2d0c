//! nvcc's options.

use std::collections::BTreeSet;
use std::path::Path;

use graphshift::workspace::{FileKind, Project, Selection};
use graphshift_builds::nvcc::{Argument, NvccOption, OPTIONS, Role, Value, parse};

use crate::build_helper::Request;
use crate::support::folder_with;

/// Each argument as `long[items]`, `input` or `?unknown`.
fn read(line: &str) -> String {
    let shown = parse(line.split(' ')).map(|argument| match argument {
        Argument::Input(name) => name.to_owned(),
        Argument::Option { option, value, .. } => {
            format!("{}[{}]", option.long[0], option.items(value).join(" "))
        }
        Argument::Unknown(written) => format!("?{written}"),
    });
    Vec::from_iter(shown).join(" ")
}

/// As `nvcc --dryrun` of CUDA 13.0 took or refused them.
#[test]
fn values_are_taken_as_nvcc_takes_them() {
    for (line, expected) in [
        (
            "-t4 -O3 -O=3 -m64 -Ofc=max",
            "threads[4] optimize[3] optimize[3] m64[] Ofast-compile[max]",
        ),
        (
            "-ldl -lineinfo -lto -ldir a b.cu",
            "library[dl] generate-line-info[] lto[] libdevice-directory[a] b.cu",
        ),
        (
            "-I=a,b -isystem=/usr -include a,b",
            "include-path[a b] system-include[/usr] pre-include[a b]",
        ),
        (
            "-DA=1,B=2 -D=A=1",
            "define-macro[A=1 B=2] define-macro[A=1]",
        ),
        (
            r#"-DA=1\,2 -DA="1,2""#,
            r#"define-macro[A=1,2] define-macro[A="1,2"]"#,
        ),
        (
            "-Xcompiler -Wl,-z -MF a.d",
            "compiler-options[-Wl -z] dependency-output[a.d]",
        ),
        (
            "-xcu -ofoo.o -isystem/usr -MFx -Ofast -g3 -arch",
            "?-xcu ?-ofoo.o ?-isystem/usr ?-MFx ?-Ofast ?-g3 ?-arch",
        ),
    ] {
        assert_eq!(read(line), expected);
    }
}

#[test]
fn a_name_belongs_to_one_option() {
    let mut names = BTreeSet::new();
    for option in OPTIONS.iter() {
        for name in BTreeSet::from_iter(option.long.iter().chain(&option.short)) {
            assert!(names.insert(name), "{name}");
        }
    }
}

/// Every way to write an option, with the values that it tells apart.
fn spellings(option: &NvccOption) -> Vec<String> {
    let values = match option.role {
        Role::Switch(when, _) => vec![when, "other"],
        Role::Math(_) => vec!["true", "false"],
        Role::Warnings(kinds) => kinds.split(' ').collect(),
        Role::Standard(_) => vec!["c++14", "c++20"],
        Role::Host => vec!["-a", "-a,-b"],
        _ if option.value == Value::List => vec!["/a", "/a,/b"],
        _ => vec!["8"],
    };
    let long = option.long.iter().map(|name| format!("--{name}"));
    let names = long.chain(option.short.map(|name| format!("-{name}")));
    let with_values = |name: String| match option.value {
        Value::None => vec![name],
        _ => Vec::from_iter(
            values
                .iter()
                .flat_map(|value| ["=", " "].map(|gap| format!("{name}{gap}{value}"))),
        ),
    };
    names.flat_map(with_values).collect()
}

#[test]
fn cmake_files_and_build_scripts_get_the_same_flags() {
    let folder = folder_with(&[("CMakeLists.txt", "project(a CUDA)")]);
    let selection = Selection {
        paths: vec![folder.path().into()],
        ..Selection::default()
    };
    let project = Project::open(&selection).unwrap();
    let entry = project.new_entry(project.root().join("CMakeLists.txt"), FileKind::CMake);
    let (mut compared, mut faults) = (0, Vec::new());
    for option in OPTIONS.iter() {
        // What to make, and how to optimise and link it, CMake is told and Cargo decides.
        if matches!(
            option.role,
            Role::Step(_)
                | Role::Output
                | Role::OutputFolder
                | Role::Version
                | Role::Build(_)
                | Role::Dependencies(_)
        ) {
            continue;
        }
        for written in spellings(option) {
            let line = format!("-w {written} -w");
            let outcome =
                project.migrate_bytes(&entry, format!("set(CMAKE_CUDA_FLAGS \"{line}\")").into());
            let migrated = String::from_utf8_lossy(&outcome.bytes()).into_owned();
            let in_cmake = (
                migrated.split('"').nth(1).unwrap().replace(" /", "/"),
                !outcome.diagnostics.is_empty(),
            );

            let request = Request::parse(
                &Vec::from_iter(line.split(' ').map(str::to_owned)),
                Path::new("/"),
            );
            let in_script = (request.flags.join(" "), !request.unknown.is_empty());
            compared += 1;
            if in_cmake != in_script {
                faults.push(format!(
                    "{written}: {in_cmake:?} in CMake, {in_script:?} in a script"
                ));
            }
        }
    }
    assert!(
        compared > 400 && faults.is_empty(),
        "of {compared}:\n{}",
        faults.join("\n")
    );
}
