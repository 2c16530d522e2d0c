//! Commands that look at the toolkit's files or symbols, which a migrated build lacks.

use std::ops::Range;

use graphshift_core::Kind;

use super::codes;
use super::names::new_name;
use super::rewriter::Rewriter;
use super::syntax::{Command, Item};

impl Rewriter<'_> {
    /// Reports the first thing of the toolkit's that `command` asks for.
    pub fn report_probe(&mut self, command: &Command) {
        let (script, name) = (self.script, &*command.name);
        let first = script.argument(command, 0);
        let is_file_test = |item: &Item| ["EXISTS", "IS_DIRECTORY"].contains(&script.value(item));
        let asked: Vec<&Item> = match (name, first) {
            ("if" | "elseif" | "while", _) => {
                let tests = command.items.windows(2);
                let tests = tests.filter(|pair| is_file_test(&pair[0]));
                tests.map(|pair| &pair[1]).collect()
            }
            ("file", "READ" | "STRINGS" | "SIZE") => command.items.iter().skip(1).take(1).collect(),
            ("file", "GLOB" | "GLOB_RECURSE") | ("find_file" | "find_path", _) => {
                command.items.iter().collect()
            }
            _ if name.starts_with("check_")
                || script.has_argument(command, "CMAKE_EXTRA_INCLUDE_FILES") =>
            {
                command.items.iter().collect()
            }
            // A path or a source that is kept for a probe.
            ("set", _) => {
                let values = command.items.iter().skip(1);
                let is_kept = |item: &&Item| {
                    let text = script.value(item);
                    (text.contains("#include") && script.text.contains("_source_"))
                        || (is_below_toolkit(text) && text.ends_with(".h"))
                };
                values.filter(is_kept).collect()
            }
            _ => return,
        };
        if let Some(place) = asked.iter().find_map(|item| self.of_toolkit(name, item)) {
            let message = format!("a migrated build does not find `{}`", self.text(&place));
            let help =
                "`graphshift build` runs this file as it is, with a stand-in for the toolkit";
            self.report(&codes::TOOLKIT_PROBE, &place, message, help);
        }
    }

    /// Where `item` names a file of the toolkit, or a function that `command` looks for by its symbol.
    fn of_toolkit(&self, command: &str, item: &Item) -> Option<Range<usize>> {
        let text = self.text(&item.inner);
        let rule = |name: &str| self.project.rules().get(name);
        // Its other paths are hints, and it may seek a library that is installed beside the toolkit.
        let is_search = command.starts_with("find_");
        let is_symbol = matches!(command, "check_library_exists" | "check_function_exists")
            && rule(text).is_some_and(|rule| rule.kind == Kind::Function);
        if is_symbol || (is_below_toolkit(text) && !is_search) {
            return Some(item.inner.clone());
        }
        let own = self.places.path(&self.bytes[item.inner.clone()]);
        if own.is_some_and(|path| self.project.exists(&path)) {
            return None;
        }
        let is_header = |name: &str| {
            rule(name).is_some_and(|rule| {
                rule.kind == Kind::Header
                    && rule.group != "samples"
                    && !(is_search && rule.replacement.is_empty())
            })
        };
        let mut start = item.inner.start;
        for path in text.split(|it: char| !it.is_ascii_alphanumeric() && !"_./".contains(it)) {
            let end = start + path.len();
            let mut tails = path.match_indices('/').map(|(at, _)| &path[at + 1..]);
            if let Some(name) = Some(path)
                .filter(|it| is_header(it))
                .or(tails.find(|it| is_header(it)))
            {
                return Some(end - name.len()..end);
            }
            start = end + 1;
        }
        None
    }
}

/// Whether `path` goes on from one of the toolkit's folders.
fn is_below_toolkit(path: &str) -> bool {
    let parts = path.strip_prefix("${").and_then(|it| it.split_once("}/"));
    parts.is_some_and(|(variable, rest)| {
        let new = new_name(variable);
        new != variable
            && matches!(&*new, "graphshift_INCLUDE_DIRS" | "graphshift_ROOT_DIR")
            && !matches!(rest.trim_end_matches('/'), "" | "include")
    })
}
