//! What becomes of the CUDA name under the cursor.

use std::ops::Range;

use graphshift_core::{Kind, Rule, RuleSet, Status};

use crate::workspace::FileKind;

const LAUNCH: &str =
    "`kernel<<<grid, block>>>(args)` becomes `gs::launch(grid, block), kernel(args)`.";

/// The name at `offset`, and a description that reads well both as Markdown and as plain text.
pub fn describe(
    text: &str,
    offset: usize,
    kind: FileKind,
    rules: &RuleSet,
) -> Option<(Range<usize>, String)> {
    let around = |belongs: &dyn Fn(char) -> bool| {
        text[..offset].trim_end_matches(belongs).len()
            ..text.len() - text[offset..].trim_start_matches(belongs).len()
    };
    let in_word = |found: char| found.is_alphanumeric() || found == '_';
    let word = around(&in_word);
    let found = |range: Range<usize>| Some((range.clone(), rules.lookup(&text[range])?));
    let (range, rule) = match kind {
        FileKind::Rust => (word.clone(), graphshift_rust::rule_for(rules, &text[word])?),
        FileKind::Source => {
            let file = around(&|found| in_word(found) || "./-".contains(found));
            let line = text[..file.start].rsplit('\n').next().unwrap_or_default();
            let chevrons = around(&|found| found == '<' || found == '>');
            if line.trim_start().starts_with('#') && line.contains("include") {
                found(file).filter(|(_, rule)| rule.kind == Kind::Header)?
            } else if word.is_empty() && text[chevrons.clone()].ends_with("<<<") {
                return Some((chevrons, LAUNCH.into()));
            } else {
                let qualified = around(&|found| in_word(found) || found == ':').start..word.end;
                found(qualified).or_else(|| found(word))?
            }
        }
        _ => return None,
    };
    let name = if rule.name.ends_with('*') {
        &text[range.clone()]
    } else {
        &*rule.name
    };
    Some((range.clone(), description(name, rule)))
}

fn description(name: &str, rule: &Rule) -> String {
    let Rule {
        replacement,
        header,
        note,
        ..
    } = rule;
    let mut text = match (replacement.is_empty(), rule.status) {
        (true, Status::Unsupported) => format!("`{name}` has no SYCL migration."),
        (true, _) => format!("`{name}` is migrated."),
        (false, _) if header.is_empty() || rule.kind == Kind::Header => {
            format!("`{name}` becomes `{replacement}`.")
        }
        (false, _) => format!("`{name}` becomes `{replacement}`, from `<{header}>`."),
    };
    if !note.is_empty() {
        let label = match rule.status {
            Status::Supported => "",
            Status::Caveat => "Caveat: ",
            Status::Unsupported => "Unsupported: ",
        };
        text += &format!("\n\n{label}{note}");
    }
    text
}
