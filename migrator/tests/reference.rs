//! Holds the rules and the runtime's headers together. That each replacement
//! exists is for `tests/names` to show, with a compiler.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use graphshift_core::{Kind, Rule, RuleSet};

static RULES: LazyLock<RuleSet> = LazyLock::new(RuleSet::builtin);

fn workspace() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..")
}

fn include_folder() -> PathBuf {
    workspace().join("runtime-shim/include")
}

/// The text of a header and of all that it includes from the runtime, without comments.
fn reachable_text(header: &str) -> String {
    let (mut pending, mut seen, mut text) = (
        vec![include_folder().join(header)],
        BTreeSet::new(),
        String::new(),
    );
    while let Some(path) = pending.pop() {
        let Some(path) = path
            .canonicalize()
            .ok()
            .filter(|path| seen.insert(path.clone()))
        else {
            continue;
        };
        let source = fs::read_to_string(&path).expect("a readable header");
        for include in graphshift_cpp::summarize(&path, source.as_bytes(), &RULES).includes {
            pending.push(path.with_file_name(&include.name));
            pending.push(include_folder().join(&include.name));
        }
        let mut pieces = source.split("/*");
        let first = pieces.next().unwrap_or_default();
        let code = pieces.map(|piece| piece.split_once("*/").map_or("", |(_, rest)| rest));
        for line in [first].into_iter().chain(code).flat_map(str::lines) {
            text.extend([line.split("//").next().unwrap_or_default(), "\n"]);
        }
    }
    text
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|character: char| !character.is_alphanumeric() && character != '_')
        .filter(|word| !word.is_empty())
}

#[test]
fn every_replacing_header_exists() {
    let headers = RULES
        .iter()
        .filter(|rule| rule.kind == Kind::Header && rule.replacement.starts_with("graphshift/"));
    let missing: Vec<_> = headers
        .filter(|rule| !include_folder().join(&*rule.replacement).is_file())
        .collect();
    assert_eq!(missing, Vec::<&Rule>::new());
}

#[test]
fn every_call_of_the_host_headers_has_a_rule() {
    let text = reachable_text("graphshift/runtime.h") + &reachable_text("graphshift/driver.h");
    let replacements: BTreeSet<&str> = RULES.iter().map(|rule| &*rule.replacement).collect();
    let declared = text.lines().filter_map(|line| {
        let rest = line
            .strip_prefix("gsError_t ")
            .or(line.strip_prefix("GSresult "))?;
        rest.split_once('(')
            .map(|(name, _)| name)
            .filter(|name| name.starts_with("gs"))
    });
    let declared: Vec<_> = declared.collect();
    assert!(
        declared.len() > 300,
        "only {} calls were found",
        declared.len()
    );
    let unruled: BTreeSet<_> = declared
        .into_iter()
        .filter(|name| !replacements.contains(name))
        .collect();
    assert_eq!(unruled, BTreeSet::new());
}

#[test]
fn the_headers_define_none_of_the_names_that_are_renamed() {
    let text = reachable_text("graphshift/device.hpp") + &reachable_text("graphshift/driver.h");
    let code: String = text.split('"').step_by(2).collect();
    let is_renamed = |word: &&str| {
        word.to_lowercase().starts_with("cu")
            && RULES
                .get(word)
                .is_some_and(|rule| rule.kind != Kind::Namespace)
    };
    assert_eq!(
        words(&code).filter(is_renamed).collect::<BTreeSet<_>>(),
        BTreeSet::new()
    );
}
