//! Dependencies point one way: Cargo sees to that between crates, and these tests within them.

mod modules;
#[path = "../support/mod.rs"]
mod support;

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use modules::Crate;
use support::{folder_with, read, repository};
use walkdir::WalkDir;

/// The binary's modules, each of which may name only those before it.
const LAYERS: [&str; 9] = [
    "digest",
    "embedded",
    "terminal",
    "workspace",
    "present",
    "driver",
    "lsp",
    "cli",
    "compat",
];

/// The same for the runtime.
const RUNTIME_LAYERS: [&str; 27] = [
    "layout",
    "error",
    "lock",
    "handle",
    "settings",
    "thread",
    "foreign",
    "loader",
    "module",
    "registry",
    "backend",
    "device",
    "queue",
    "memory",
    "texture",
    "op",
    "graph",
    "stream",
    "exec",
    "shim",
    "abi",
    "recording",
    "sys",
    "driver",
    "runtime",
    "safe",
    "build",
];

/// The names that several modules of one crate have, for the same job.
const SHARED_NAMES: [&str; 2] = ["codes", "json"];

/// The source folders of the crates that the binary is built on.
fn libraries() -> Vec<PathBuf> {
    let inside = repository("migrator").read_dir().unwrap();
    let folders = inside.map(|folder| folder.unwrap().path().join("src"));
    let found = Vec::from_iter(folders.filter(|sources| sources.join("lib.rs").exists()));
    assert!(found.len() >= 4, "{found:?}");
    found
}

fn all_sources() -> impl Iterator<Item = PathBuf> {
    libraries().into_iter().chain([repository("migrator/src")])
}

/// A use for each step of each circle. A module counts with all below it against its siblings, and what a
/// parent defines itself counts as one more sibling.
fn circles(found: &Crate) -> Vec<String> {
    let siblings = |user: &[String], used: &[String]| {
        let shared = user.iter().zip(used).take_while(|(a, b)| a == b).count();
        [user, used].map(|path| match path.get(..=shared) {
            Some(sibling) => sibling.join("::"),
            None => path.join("::") + "::self",
        })
    };
    let uses = found.uses();
    let mut next = BTreeMap::<String, BTreeSet<String>>::new();
    for (user, used) in &uses {
        let [from, to] = siblings(user, used);
        next.entry(from).or_default().insert(to);
    }
    let leads_back = |[from, to]: [String; 2]| {
        let (mut seen, mut pending) = (BTreeSet::new(), vec![&to]);
        while let Some(node) = pending.pop() {
            let following = next.get(node).into_iter().flatten();
            pending.extend(following.filter(|&node| seen.insert(node)));
        }
        seen.contains(&from)
    };
    let mut shown = BTreeSet::new();
    uses.iter()
        .filter(|(user, used)| {
            shown.insert(siblings(user, used)) && leads_back(siblings(user, used))
        })
        .map(|(user, used)| format!("{} -> {}", user.join("::"), used.join("::")))
        .collect()
}

#[test]
fn no_modules_form_a_circle() {
    let mut faults = String::new();
    for sources in all_sources().chain([repository("runtime-shim/src")]) {
        for found in circles(&Crate::read(&sources)) {
            faults += &format!("\n{}: {found}", sources.display());
        }
    }
    assert!(faults.is_empty(), "these uses lie on circles:{faults}");
}

#[test]
fn circles_are_found_through_re_exports_folders_and_parents() {
    let circles_of =
        |source: &str| circles(&Crate::read(folder_with(&[("lib.rs", source)]).path()));
    let one_way = "mod a { pub struct A; } mod b { use crate::A; } pub use a::A;";
    assert_eq!(circles_of(one_way), [""; 0]);
    assert_eq!(
        circles_of(&one_way.replace("struct A", "struct A(super::b::B)")),
        ["a -> b", "b -> a"]
    );
    assert_eq!(
        circles_of("mod a { mod x { use crate::b::B; } mod y {} } mod b { use crate::a::y::Y; }"),
        ["a::x -> b", "b -> a::y"]
    );
    assert_eq!(
        circles_of("mod a { mod x { use super::A; } struct A; fn f() { x::g() } }"),
        ["a -> a::x", "a::x -> a"]
    );
}

fn check_layers(sources: &str, layers: &[&str]) {
    let rank = |path: &[String]| {
        let found = layers
            .iter()
            .position(|layer| path.starts_with(&[(*layer).to_owned()]));
        found.unwrap_or_else(|| panic!("{path:?} is in no layer"))
    };
    for (user, used) in Crate::read(&repository(sources)).uses() {
        assert!(rank(&used) <= rank(&user), "{user:?} uses {used:?}");
    }
}

#[test]
fn the_binarys_layers_name_only_those_below() {
    check_layers("migrator/src", &LAYERS);
}

#[test]
fn the_runtimes_layers_name_only_those_below() {
    check_layers("runtime-shim/src", &RUNTIME_LAYERS);
}

#[test]
fn a_name_stands_for_one_job() {
    for sources in all_sources() {
        let found = Crate::read(&sources);
        let mut names = BTreeSet::new();
        let modules = found
            .modules()
            .filter(|path| path.first().is_some_and(|top| top != "compat"));
        for name in modules.filter_map(|path| path.last()) {
            assert!(
                names.insert(name) || SHARED_NAMES.contains(&name.as_str()),
                "{} has two modules called {name}",
                sources.display()
            );
        }
    }
}

#[test]
fn front_ends_do_no_io() {
    let signs = [
        "fs::",
        "std::io",
        "std::env",
        "std::process",
        "File::open",
        ".exists()",
        ".is_file()",
        ".is_dir()",
        ".canonicalize()",
        ".read_dir()",
        ".read_link()",
        "metadata()",
        "println!",
    ];
    for file in libraries().into_iter().flat_map(WalkDir::new) {
        let file = file.unwrap().into_path();
        if file.extension().is_some_and(|extension| extension == "rs") {
            let text = read(&file);
            let before_tests = text.split("#[cfg(test)]").next().unwrap();
            let code: String = before_tests.split('"').step_by(2).collect();
            let found = signs.iter().find(|sign| code.contains(*sign));
            assert_eq!(found, None, "{}", file.display());
        }
    }
}
