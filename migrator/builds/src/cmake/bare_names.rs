//! Which arguments name a variable without `${}`. In any other, the same letters are text.

use std::ops::Range;

use super::rewriter::words;
use super::syntax::{Command, Item, ItemKind, Script};

/// The places in `command` that each hold the name of a variable.
pub fn in_command(script: &Script, command: &Command) -> Vec<Range<usize>> {
    let items = &command.items[..];
    if command.name == "cmake_dependent_option" {
        let condition = words(items.get(3..4).unwrap_or_default());
        return condition.iter().map(|word| word.range.clone()).collect();
    }
    let (first, last) = (script.argument(command, 0), items.len().saturating_sub(1));
    let names_variable = |at: usize, item: &Item| {
        let before = at.checked_sub(1).map(|at| script.argument(command, at));
        let is_passed_on = |list| is_read_as_name(script, script.value(item), list);
        match &*command.name {
            "if" | "elseif" | "else" | "endif" | "while" | "endwhile" => match before {
                Some("DEFINED" | "IN_LIST") => true,
                Some("MATCHES" | "TARGET" | "COMMAND" | "EXISTS") => false,
                _ => item.kind == ItemKind::Word,
            },
            "unset" | "mark_as_advanced" | "separate_arguments" => true,
            "set" => at == 0 || is_passed_on(first),
            "foreach" => at == 0 || script.has_argument(command, "LISTS") || is_passed_on(first),
            "set_property" => first == "CACHE",
            "string" => at == result_of_string(first, script.argument(command, 1)),
            "list" if at == 1 || before == Some("OUTPUT_VARIABLE") => true,
            "list" => match first {
                "POP_BACK" | "POP_FRONT" => true,
                "GET" | "LENGTH" | "JOIN" | "SUBLIST" | "FIND" => at == last,
                "FILTER" | "TRANSFORM" => false,
                _ => is_passed_on(script.argument(command, 1)),
            },
            _ => false,
        }
    };
    let found = items.iter().enumerate();
    let found = found.filter(|&(at, item)| names_variable(at, item));
    found.map(|(_, item)| item.inner.clone()).collect()
}

/// Which argument of `string` names the variable that it sets.
fn result_of_string(operation: &str, mode: &str) -> usize {
    match (operation, mode) {
        ("REGEX", "REPLACE") | ("SUBSTRING" | "COMPARE", _) => 4,
        ("REGEX" | "REPLACE" | "FIND" | "REPEAT", _) => 3,
        ("APPEND" | "PREPEND" | "CONCAT" | "JSON" | "TIMESTAMP" | "UUID", _) => 1,
        _ if operation == "MD5" || operation.starts_with("SHA") => 1,
        _ => 2,
    }
}

/// Whether `value`, once it is stored in `holder`, serves as the name of a variable.
fn is_read_as_name(script: &Script, value: &str, holder: &str) -> bool {
    if value.starts_with("CMAKE_CUDA_") || value.starts_with("CUDA_NVCC_") {
        return true;
    }
    if !value.contains("CUDA") && !value.ends_with("_FOUND") {
        return false;
    }
    let reference = format!("${{{holder}}}");
    let takes_names =
        |command: &&Command| matches!(&*command.name, "if" | "elseif" | "while" | "set" | "unset");
    let mut commands = script.commands.iter().filter(takes_names);
    script.text.contains("${${")
        || commands.any(|command| {
            let count = if command.name.ends_with("set") {
                1
            } else {
                usize::MAX
            };
            let mut names = command.items.iter().take(count);
            names.any(|item| script.text[item.range.clone()] == reference)
        })
}
