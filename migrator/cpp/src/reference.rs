//! The reference of the rules and diagnostics, as the Markdown of `docs/reference.md`.

use std::collections::BTreeMap;
use std::path::Path;

use graphshift_core::{Effects, Kind, LineIndex, Rule, RuleSet, Status, apply, to_text};

use crate::codes;
use crate::index::{Index, summarize};
use crate::migrate::migrate_file;
use crate::rewrite::StructuralRule;
use crate::rules::STRUCTURAL_RULES;

const INTRODUCTION: &str = "# Reference

Every CUDA name that graphshift knows, and what becomes of it. `graphshift explain NAME` gives one entry.
This page is generated from `rules/*.tsv` and the structural rules by `cargo xtask`.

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
    page += "\n## Structural rules\n";
    page.extend(
        STRUCTURAL_RULES
            .iter()
            .map(|rule| structural_rule(rule, rules)),
    );
    page += &effects(rules);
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

/// Its documentation, and what the engine makes of its fixture.
fn structural_rule(rule: &StructuralRule, rules: &RuleSet) -> String {
    let documentation: Vec<_> = rule.documentation.lines().map(str::trim_start).collect();
    let mut section = format!("\n### {}\n\n{}\n", rule.name, documentation.join("\n"));
    let files = rule.fixture_files();
    let summary = |&(name, text): &(&str, &str)| {
        (
            name.into(),
            summarize(Path::new(name), text.as_bytes(), rules),
        )
    };
    let index: Index = files.iter().map(summary).collect();
    for (name, text) in files {
        let migration = migrate_file(Path::new(name), text.as_bytes(), &index, rules);
        let migrated = apply(text.as_bytes(), &migration.edits);
        section += &format!(
            "\n```cpp\n{text}```\n\nbecomes\n\n```cpp\n{}```\n",
            to_text(&migrated)
        );
        section += if migration.diagnostics.is_empty() {
            ""
        } else {
            "\n"
        };
        let lines = LineIndex::new(text.as_bytes());
        for found in migration.diagnostics {
            let line = lines.position(found.range.start).line;
            section += &format!(
                "- Line {line}, {} {}: {}\n",
                found.severity.as_str(),
                found.code.id,
                found.message
            );
        }
    }
    section
}

fn effects(rules: &RuleSet) -> String {
    let mut names: Vec<_> = rules.all_effects().collect();
    names.sort_by(|a, b| a.0.cmp(&b.0));
    let mut section = "\n## Effects\n\nWhat the analyses know of names, from the tables' `effects` and `kind` columns.\n\n\
        | Effect | Meaning | Names |\n|---|---|---|\n".to_owned();
    for (effect, word, meaning) in Effects::WORDS {
        const MOST_NAMES: usize = 12;
        let having: Vec<_> = names
            .iter()
            .filter(|(_, effects)| effects.contains(*effect))
            .map(|(name, _)| format!("`{name}`"))
            .collect();
        let listed = match having.len().checked_sub(MOST_NAMES) {
            Some(more @ 1..) => format!("{} and {more} more", having[..MOST_NAMES].join(", ")),
            _ => having.join(", "),
        };
        section += &format!("| {word} | {meaning} | {listed} |\n");
    }
    section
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
