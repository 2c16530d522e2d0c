//! The CUDA architectures that build files write out, for the builds that do not run those files.

use std::collections::BTreeSet;

use crate::cmake::syntax::Script;

const LISTS: [&str; 3] = [
    "CMAKE_CUDA_ARCHITECTURES",
    "CUDA_ARCHITECTURES",
    "GRAPHSHIFT_ARCHITECTURES",
];

/// 80 for `80`, `80-real` or `80a`.
fn number(text: &str) -> Option<u32> {
    let end = text.find(|found: char| !found.is_ascii_digit());
    text[..end.unwrap_or(text.len())].parse().ok()
}

/// Each `sm_80` or `compute_80` outside comments. What follows `code=` chooses no `#if` branches.
pub fn in_flags(bytes: &[u8]) -> BTreeSet<u32> {
    let text = String::from_utf8_lossy(bytes);
    let lines = text.lines().filter_map(|line| line.split('#').next());
    let words = lines.flat_map(str::split_whitespace);
    let words = words.filter_map(|word| word.split("code=sm_").next());
    words
        .flat_map(|word| ["sm_", "compute_"].map(|start| word.split_once(start)))
        .flatten()
        .filter(|(before, _)| !before.ends_with(|last: char| last.is_ascii_alphanumeric()))
        .filter_map(|(_, rest)| number(rest))
        .collect()
}

/// Those of the flags, and those that the variable or the property is set to.
pub fn in_cmake(bytes: &[u8]) -> BTreeSet<u32> {
    let (script, mut found) = (Script::parse(bytes), in_flags(bytes));
    for command in &script.commands {
        if command.name.starts_with("set") || script.argument(command, 0) == "APPEND" {
            let values = command.items.iter().map(|item| script.value(item));
            let listed = values.skip_while(|value| !LISTS.contains(value)).skip(1);
            found.extend(listed.flat_map(|value| value.split(';')).map_while(number));
        }
    }
    found
}
