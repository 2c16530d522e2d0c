//! Versions, flags, targets and libraries.

use std::collections::BTreeSet;

use clap::ValueEnum;
use graphshift::driver::facts::FACTS;
use graphshift::driver::runtime::Runtime;
use graphshift::driver::{KernelTarget, Library};
use walkdir::WalkDir;

use crate::support::{folder_with, program, read, repository, run};

fn as_lines() -> String {
    String::from_iter(
        FACTS
            .0
            .iter()
            .map(|(key, words)| format!("{key}={}\n", words.join(" "))),
    )
}

#[test]
fn the_folder_holds_the_facts_that_are_compiled_in() {
    assert_eq!(Runtime::load().unwrap().facts().unwrap(), *FACTS);
    assert_eq!(
        FACTS.word("compiler.folder"),
        format!("toolchain-{}", graphshift::driver::PINNED_VERSION)
    );
}

#[test]
fn cmake_reads_the_same_facts() {
    let script = r#"
        include("${RUNTIME}/cmake/facts.cmake")
        get_property(keys GLOBAL PROPERTY "graphshift facts")
        list(SORT keys)
        foreach(key IN LISTS keys)
          _graphshift_fact(words ${key})
          list(JOIN words " " words)
          message("${key}=${words}")
        endforeach()"#;
    let folder = folder_with(&[("print.cmake", script)]);
    let runtime = format!("-DRUNTIME={}", repository("runtime-shim").display());
    let ran = run(program("cmake")
        .current_dir(&folder)
        .args([&runtime, "-P", "print.cmake"]));
    assert_eq!(ran.exits(0).stderr, as_lines());
}

#[test]
fn the_scripts_read_the_same_facts() {
    let script = r#"source scripts/toolchain.sh; for key; do words=$(fact "$key"); echo "$key=$words"; done"#;
    let mut bash = program("bash");
    bash.current_dir(repository(""))
        .args(["-ec", script, "bash"]);
    assert_eq!(run(bash.args(FACTS.0.keys())).exits(0).stdout, as_lines());
    run(bash.arg("banana")).exits(2).complains("lack banana");
}

#[test]
fn the_command_line_offers_the_same_targets_and_libraries() {
    fn names<T: ValueEnum>() -> Vec<String> {
        let values = T::value_variants().iter().flat_map(T::to_possible_value);
        values.map(|value| value.get_name().to_owned()).collect()
    }
    assert_eq!(names::<KernelTarget>(), FACTS.words("targets"));
    assert_eq!(KernelTarget::default(), KernelTarget::value_variants()[0]);
    assert_eq!(names::<Library>(), FACTS.words("libraries"));
}

fn versions() -> BTreeSet<&'static str> {
    let keys = FACTS.0.keys().filter(|key| key.ends_with(".version"));
    keys.map(|key| FACTS.word(key)).collect()
}

#[test]
fn no_code_has_a_copy_of_a_fact() {
    let flags = FACTS
        .0
        .iter()
        .filter(|(key, _)| key.contains("flags"))
        .flat_map(|(_, words)| words);
    // Short flags, such as -O2, have other uses.
    let flags = flags
        .map(|flag| flag.split('{').next().unwrap())
        .filter(|flag| flag.len() > 10);
    let facts = Vec::from_iter(flags.chain(versions()));
    let folders = [
        "migrator/src",
        "runtime-shim/cmake",
        "runtime-shim/src/build",
        "scripts",
        "benches",
        ".ci",
    ];
    let mut copies = Vec::new();
    for file in folders.map(repository).iter().flat_map(WalkDir::new) {
        let file = file.unwrap().into_path();
        let text = if file.is_file() {
            read(&file)
        } else {
            continue;
        };
        let found = facts.iter().filter(|fact| text.contains(**fact));
        copies.extend(found.map(|fact| format!("{fact} in {}", file.display())));
    }
    assert_eq!(copies, [""; 0]);
}

#[test]
fn the_stand_in_toolkit_has_the_versions_of_the_headers() {
    let headers = ["libcudacxx/version.h", "cub.hpp", "thrust.hpp"]
        .map(|name| read(repository("runtime-shim/include/graphshift").join(name)))
        .concat();
    for version in FACTS.words("toolkit.versions") {
        let definition = format!("#define GS_{}\n", version.replace('=', " "));
        assert!(headers.contains(&definition), "{definition}");
    }
}

#[test]
fn the_manual_installs_what_the_facts_name() {
    let cli = read(repository("docs/cli.md"));
    for word in FACTS.words("compiler.packages") {
        assert!(cli.contains(word), "docs/cli.md lacks {word}");
    }
    for key in [
        "compiler.folder",
        "libraries.folder",
        "nvidia.default-architecture",
    ] {
        assert!(cli.contains(FACTS.word(key)), "docs/cli.md lacks {key}");
    }
}
