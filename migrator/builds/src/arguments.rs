//! What the arguments of any compiler say about a project's sources.

use graphshift_core::{Kind, RuleSet};

use crate::nvcc::{Role, Spelling};

/// `NAME[=VALUE]` of a `-D` flag, with a name that is CUDA's replaced.
pub fn migrate_definition(definition: &str, rules: &RuleSet) -> String {
    let renamed = |word| match rules.get(word) {
        Some(rule) if !rule.replacement.is_empty() && rule.kind != Kind::Builtin => {
            &*rule.replacement
        }
        _ => word,
    };
    match definition.split_once('=') {
        Some((name, value)) => format!("{}={}", renamed(name), renamed(value)),
        None => renamed(definition).to_owned(),
    }
}

/// The folders that a compiler's arguments search for the project's own headers.
pub fn include_dirs(arguments: &[String]) -> Vec<&str> {
    let mut arguments = arguments.iter().map(String::as_str);
    let mut folders = Vec::new();
    while let Some(argument) = arguments.next() {
        let attached = match Spelling::of(argument) {
            Some(found) if found.option.role == Role::Folder("-I") => found.attached.or(Some("")),
            _ => argument.strip_prefix("-iquote"),
        };
        match attached {
            Some("") => folders.extend(arguments.next()),
            Some(folder) => folders.push(folder.trim_start_matches('=')),
            None => {}
        }
    }
    folders
}
