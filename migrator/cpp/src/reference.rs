//! The reference of the rules and diagnostics, as the Markdown of `docs/reference.md`.

use std::collections::BTreeMap;

use crate::codes;
use graphshift_core::{Kind, Rule, RuleSet, Status};

const INTRODUCTION: &str = "# Reference

Every CUDA name that graphshift knows, and what becomes of it. `graphshift explain NAME` gives one entry.
This page is generated from `rules/*.tsv` by `cargo xtask`.

| Status | Meaning |
|---|---|
| supported | Migrated. |
| caveat | Migrated, with a warning that gives the note. |
| unsupported | Reported as an error. If it has a new name, the program builds and the call returns an error. |

A name that ends in `*` stands for all that start so and have no entry of their own. With `?*`, the next
letter must have the other case. Functions that keep their names, such as `atomicAdd`, `sqrtf` and
`make_float4`, have no entry.
";

/// The sections of a group, in order.
const SECTIONS: [(&str, &[Kind]); 5] = [
    ("Headers", &[Kind::Header]),
    (
        "Keywords, variables and namespaces",
        &[Kind::Keyword, Kind::Builtin, Kind::Namespace],
    ),
    ("Functions", &[Kind::Function, Kind::Warp, Kind::Collective]),
    ("Types", &[Kind::Type]),
    (
        "Constants and macros",
        &[Kind::Constant, Kind::Macro, Kind::Guard],
    ),
];

pub fn markdown(rules: &RuleSet) -> String {
    let mut groups = BTreeMap::<_, Vec<&Rule>>::new();
    for rule in rules.iter() {
        groups.entry(rule.group).or_default().push(rule);
    }
    let mut page = INTRODUCTION.to_owned()
        + "\n| Rules | Supported | Caveat | Unsupported |\n|---|--:|--:|--:|\n";
    for (group, rules) in &groups {
        let count = |status| rules.iter().filter(|rule| rule.status == status).count();
        let [supported, caveat, unsupported] =
            [Status::Supported, Status::Caveat, Status::Unsupported].map(count);
        page += &format!("| [{group}](#{group}) | {supported} | {caveat} | {unsupported} |\n");
    }
    page += "\n## Diagnostics of C, C++ and CUDA sources\n\n| Code | Severity | Title | Cause and remedy |\n|---|---|---|---|\n";
    for code in codes::ALL {
        let (title, explanation) = (escape(code.title), escape(code.explanation));
        page += &format!(
            "| {} | {} | {title} | {explanation} |\n",
            code.id,
            code.severity.as_str()
        );
    }
    for (group, rules) in &mut groups {
        rules.sort_by_key(|rule| &rule.name);
        page += &format!("\n## {group}\n");
        for (title, kinds) in SECTIONS {
            let rows: String = rules
                .iter()
                .filter(|rule| kinds.contains(&rule.kind))
                .map(|rule| row(rule))
                .collect();
            if !rows.is_empty() {
                page += &format!(
                    "\n### {title}\n\n| CUDA | Becomes | Status | Note |\n|---|---|---|---|\n{rows}"
                );
            }
        }
    }
    page
}

fn row(rule: &Rule) -> String {
    let replacement = if rule.replacement.is_empty() {
        String::new()
    } else {
        format!("`{}`", rule.replacement)
    };
    format!(
        "| `{}` | {replacement} | {} | {} |\n",
        rule.name,
        rule.status.as_str(),
        escape(&rule.note)
    )
}

/// Keeps text from being read as Markdown.
fn escape(text: &str) -> String {
    let mut escaped = String::new();
    for character in text.replace("__", "\\_\\_").chars() {
        escaped.extend("|<*#".contains(character).then_some('\\'));
        escaped.push(character);
    }
    escaped
}
