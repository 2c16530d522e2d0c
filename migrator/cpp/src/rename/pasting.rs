//! Names that a macro pastes together, such as `cudaGraph##op`.
//!
//! The prefix is renamed as the rules rename the names that start with it. The macro's calls in the
//! same file tell whether the results are CUDA's names at all.

use std::cell::OnceCell;

use rustc_hash::FxHashMap;

use graphshift_core::{Kind, Rule, Status, is_name_byte};

use crate::index::Traits;
use crate::lex::{Define, Symbol, one};
use crate::rewrite::{PASTED, Rewriter};

/// How many calls of the macro are looked at.
const MOST_CALLS: usize = 100;

/// What is worked out once for a file.
#[derive(Default)]
pub(super) struct Known {
    prefixes: FxHashMap<String, Option<Option<String>>>,
    /// Where each name is followed by parentheses.
    calls: OnceCell<FxHashMap<Symbol, Vec<usize>>>,
}

pub(super) fn rewrite(rewriter: &mut Rewriter<'_>, at: usize, known: &mut Known) {
    let source = rewriter.source;
    let prefix = source.string(at);
    let Some(define) = source.define_at(at) else {
        return;
    };
    if source.follows_paste(at) || source.is_macro_parameter(at) || source.is_member_access(at) {
        return;
    }
    let renamed = known
        .prefixes
        .entry(prefix.clone())
        .or_insert_with(|| renamed_prefix(rewriter, &prefix));
    let Some(renamed) = renamed.clone() else {
        return report_family(rewriter, at, define, known);
    };
    let (calls, results): (Vec<_>, Vec<_>) = results(rewriter, define, &prefix, known)
        .into_iter()
        .unzip();
    let rows: Vec<Option<&Rule>> = results
        .iter()
        .map(|name| rewriter.view.rules.get(name))
        .collect();
    if !results.is_empty()
        && rows.iter().all(Option::is_none)
        && (renamed.is_none()
            || results.iter().any(|name| is_own(rewriter, name))
            || declares(rewriter, at))
    {
        return;
    }
    let each = calls.into_iter().zip(results.iter().zip(&rows));
    let misfits = each.filter(|(_, (name, row))| {
        let expected = renamed
            .as_ref()
            .map(|renamed| name.replacen(&prefix, renamed, 1));
        row.is_none_or(|rule| Some(&*rule.replacement) != expected.as_deref())
    });
    if let Some(renamed) = &renamed {
        rewriter.replace(at, renamed);
        rewriter.count(at, &format!("{prefix}##"));
    }
    for (call, (name, _)) in misfits {
        let message =
            format!("`{name}`, which this macro pastes together, cannot be migrated by its prefix");
        rewriter.report(
            &PASTED,
            one(at),
            message,
            "pass the whole name to the macro",
        );
        // The mark goes on the call, since the macro's other calls are sound.
        if let Some(error) = rewriter.errors.last_mut().filter(|error| error.0 == at) {
            error.0 = call;
        }
    }
    for rule in rows
        .into_iter()
        .flatten()
        .filter(|rule| rule.status != Status::Supported)
    {
        rewriter.report_row(one(at), rule, &rule.name);
    }
}

/// Reports a prefix of names that have no migration, such as `cudnn##op`.
fn report_family(rewriter: &mut Rewriter<'_>, at: usize, define: &Define, known: &Known) {
    let (prefix, rules) = (rewriter.source.string(at), rewriter.view.rules);
    let family_of = |name: &str| {
        let family = rules.family(name.as_bytes(), false);
        family.filter(|rule| rule.status == Status::Unsupported && rule.group != "unknown")
    };
    // A family's next letter may have to be a capital.
    let Some(family) = family_of(&format!("{prefix}X")).filter(|_| !declares(rewriter, at)) else {
        return;
    };
    let results = results(rewriter, define, &prefix, known);
    let mut names = results.iter().map(|(_, name)| name);
    if results.is_empty() || names.any(|name| family_of(name).is_some() && !is_own(rewriter, name))
    {
        rewriter.report_row(one(at), family, &format!("{prefix}##"));
    }
}

fn is_own(rewriter: &Rewriter<'_>, name: &str) -> bool {
    let traits = rewriter.view.context.traits(Symbol::new(name.as_bytes()));
    traits.contains(Traits::OWN)
}

/// Whether the pasted name is that of a function which the macro defines.
fn declares(rewriter: &Rewriter<'_>, at: usize) -> bool {
    rewriter
        .view
        .outline
        .function_at(at)
        .is_some_and(|function| function.name.contains(&at))
}

/// None if no rule starts with the prefix. Otherwise what most of those make of it, if that is a word.
fn renamed_prefix(rewriter: &Rewriter<'_>, prefix: &str) -> Option<Option<String>> {
    let rows = rewriter
        .view
        .rules
        .iter()
        .filter(|rule| rule.kind != Kind::Header && !rule.replacement.is_empty());
    let mut renamed: Vec<&str> = rows
        .filter_map(|rule| {
            let rest = rule.name.strip_prefix(prefix)?;
            // `cur##x` is not cuRAND's, but `cusolverSpDcsrlsv##x` can only be cuSOLVER's.
            let splits_word = prefix.ends_with(char::is_lowercase)
                && rest.starts_with(char::is_lowercase)
                && !prefix.contains(char::is_uppercase);
            rule.replacement
                .strip_suffix(rest)
                .filter(|renamed| !splits_word && *renamed != prefix)
        })
        .collect();
    renamed.sort_unstable();
    let commonest = renamed
        .chunk_by(|a, b| a == b)
        .max_by_key(|same| same.len())?[0];
    let is_word = !commonest.is_empty() && commonest.bytes().all(is_name_byte);
    Some((is_word && prefix.len() > 1 && !prefix.starts_with("make")).then(|| commonest.to_owned()))
}

/// The names with this prefix that the macro's calls make, and that its body does not spell out, each after its call.
fn results(
    rewriter: &Rewriter<'_>,
    define: &Define,
    prefix: &str,
    known: &Known,
) -> Vec<(usize, String)> {
    let source = rewriter.source;
    let calls = known.calls.get_or_init(|| {
        let mut calls = FxHashMap::<_, Vec<_>>::default();
        for at in source
            .code
            .iter()
            .cloned()
            .flatten()
            .filter(|&at| source.has_arguments(at))
        {
            calls.entry(source.symbol(at)).or_default().push(at);
        }
        calls
    });
    let mut results = Vec::new();
    for &call in calls
        .get(&source.symbol(define.name))
        .into_iter()
        .flatten()
        .take(MOST_CALLS)
    {
        let text = source.spell(source.with_arguments(call));
        let expanded = rewriter
            .view
            .context
            .expand_only(&text, source.symbol(define.name))
            .unwrap_or_default();
        let is_written = |word: &str| {
            source
                .with_arguments(call)
                .chain(define.body.clone())
                .any(|at| source.bytes(at) == word.as_bytes())
        };
        results.extend(
            expanded
                .split(' ')
                .filter(|word| word.starts_with(prefix) && !is_written(word))
                .map(|word| (call, word.to_owned())),
        );
    }
    results
}
