//! `Cargo.toml`: the shim takes the place of the bindings, and a build script links it.

use std::path::Path;

use graphshift_core::paths::{normalize, relative_to};
use graphshift_core::{Diagnostic, Edit, FileMigration, RuleSet};
use similar::{Algorithm, DiffTag};
use toml_edit::{Array, DocumentMut, InlineTable, Item, Key, Table, TableLike, Value};

use crate::bindings::SHIM_PACKAGE;
use crate::codes;
use crate::crates::Crates;
use crate::package::{Dependency, Package};
use crate::usage::{Usage, binding_dependencies};

const BOM: &str = "\u{FEFF}";

pub fn migrate_manifest(
    path: &Path,
    bytes: &[u8],
    crates: &Crates,
    rules: &RuleSet,
) -> FileMigration {
    let mut migration = FileMigration {
        output_path: path.to_owned(),
        ..FileMigration::default()
    };
    let package = Package::read(&normalize(&path.join("..")), bytes);
    let parsed = str::from_utf8(bytes)
        .map_err(|_| (0..0, "it is not UTF-8".to_owned()))
        .and_then(|text| {
            let fault = |error: toml_edit::TomlError| {
                (error.span().unwrap_or(0..0), error.message().to_owned())
            };
            Ok((text, text.parse::<DocumentMut>().map_err(fault)?))
        });
    match parsed {
        Ok((text, mut document)) => {
            let usage = Usage::of(crates, &package, rules);
            let step = usage.build_step().filter(|_| !package.name.is_empty());
            if let Some(step) = step {
                edit(&mut document, crates, &package, &usage, step);
            }
            if exclude_runtime(&mut document, crates, &package, rules) || step.is_some() {
                migration.edits = line_edits(text, &document.to_string());
            }
        }
        Err((range, cause)) if crates.mentions_cuda() => {
            let message = format!("this manifest is not migrated: {cause}");
            migration
                .diagnostics
                .push(Diagnostic::new(&codes::MALFORMED, range, message));
        }
        _ => {}
    }
    migration
}

fn edit(document: &mut DocumentMut, crates: &Crates, package: &Package, usage: &Usage, step: &str) {
    let runtime = relative_to(&crates.runtime, &package.folder)
        .to_string_lossy()
        .into_owned();
    let shim = |optional: bool| {
        let mut entry = InlineTable::from_iter([("path", &runtime)]);
        if optional {
            entry.insert("optional", true.into());
        }
        Item::Value(entry.into())
    };
    let bindings = binding_dependencies(crates, package);
    for (dependency, name) in bindings.iter().filter(|_| usage.needs_shim()) {
        let is_kept = usage.kept_crates.contains(name);
        let optional = usage.is_optional && dependency.optional;
        put_beside(
            table(document, &dependency.table),
            &dependency.key,
            shim(optional),
            is_kept,
        );
        edit_features(document, dependency, optional, is_kept);
    }
    let is_for_tests = |(dependency, _): &(&Dependency, String)| {
        dependency.table.ends_with(&["dev-dependencies".into()])
    };
    if usage.needs_shim() && bindings.iter().all(is_for_tests) {
        table(document, &["dependencies"]).insert(SHIM_PACKAGE, shim(false));
    }
    table(document, &["build-dependencies"]).insert(SHIM_PACKAGE, shim(false));
    if crates.source(&package.build_script).is_none() {
        let script = format!("{runtime}/src/build/scripts/{step}.rs");
        table(document, &["package"]).insert("build", toml_edit::value(script));
    }
}

/// Keeps the runtime out of a workspace, which would otherwise take on its tests and what they need.
/// Returns whether the manifest changed.
fn exclude_runtime(
    document: &mut DocumentMut,
    crates: &Crates,
    root: &Package,
    rules: &RuleSet,
) -> bool {
    let workspace = document
        .get_mut("workspace")
        .and_then(Item::as_table_like_mut);
    let (Some(workspace), Ok(runtime)) = (workspace, crates.runtime.strip_prefix(&root.folder))
    else {
        return false;
    };
    let mut packages = crates.packages.values();
    if !packages.any(|package| Usage::of(crates, package, rules).needs_shim()) {
        return false;
    }
    let runtime = runtime.to_string_lossy();
    let list = workspace
        .entry("exclude")
        .or_insert(toml_edit::value(Array::new()))
        .as_array_mut();
    let list = list.filter(|list| list.iter().all(|entry| entry.as_str() != Some(&runtime)));
    list.map(|list| list.push(&*runtime)).is_some()
}

/// The table at `keys`. A new one comes right after the dependencies.
fn table<'d>(document: &'d mut DocumentMut, keys: &[impl AsRef<str>]) -> &'d mut dyn TableLike {
    let position = document
        .get("dependencies")
        .and_then(Item::as_table)
        .and_then(Table::position);
    let mut item = document.as_item_mut();
    for key in keys {
        item = &mut item[key.as_ref()];
        if !item.is_table_like() {
            let mut new = Table::new();
            new.set_position(position);
            *item = Item::Table(new);
        }
    }
    if let Some(table) = item.as_table_mut() {
        table.set_implicit(false);
    }
    item.as_table_like_mut().expect("it was made a table")
}

/// Puts the shim where `old` is. Comments on a removed entry pass to the shim's.
fn put_beside(table: &mut dyn TableLike, old: &str, shim: Item, keep_old: bool) {
    let keys: Vec<Key> = table
        .iter()
        .filter_map(|(key, _)| table.key(key).cloned())
        .collect();
    let has_shim = table.contains_key(SHIM_PACKAGE);
    let mut entries: Vec<(Key, Item)> = Vec::new();
    let mut orphaned = String::new();
    for mut key in keys {
        let Some(item) = table.remove(&key) else {
            continue;
        };
        if !orphaned.is_empty() {
            let own = comments_before(&key, &item);
            key.leaf_decor_mut()
                .set_prefix(std::mem::take(&mut orphaned) + &own);
        }
        if key != old {
            entries.push((key, item));
            continue;
        }
        let (mut new_key, mut new) = (Key::new(SHIM_PACKAGE), shim.clone());
        if keep_old {
            entries.push((key, item));
        } else {
            let before = comments_before(&key, &item);
            let after = item
                .as_value()
                .and_then(|value| value.decor().suffix()?.as_str())
                .unwrap_or_default();
            if has_shim {
                orphaned = before
                    + &after
                        .trim()
                        .lines()
                        .flat_map(|line| [line, "\n"])
                        .collect::<String>();
            } else if let Some(value) = new.as_value_mut() {
                new_key.leaf_decor_mut().set_prefix(before);
                value.decor_mut().set_suffix(after);
            }
        }
        entries.extend((!has_shim).then_some((new_key, new)));
    }
    if let Some((key, item)) = entries.iter_mut().find(|(key, _)| key == SHIM_PACKAGE) {
        let own = comments_before(key, item);
        key.leaf_decor_mut().set_prefix(own + &orphaned);
    }
    for (key, item) in entries {
        table.entry_format(&key).or_insert(item);
    }
}

fn comments_before(key: &Key, item: &Item) -> String {
    let decor = match item.as_table() {
        Some(dotted) if dotted.is_dotted() => {
            let first = dotted.iter().next().and_then(|(name, _)| dotted.key(name));
            first.unwrap_or(key).leaf_decor()
        }
        Some(table) => table.decor(),
        None => key.leaf_decor(),
    };
    decor
        .prefix()
        .and_then(|prefix| prefix.as_str())
        .unwrap_or_default()
        .to_owned()
}

/// Features that turned the bindings on turn the shim on. It has none of their features.
fn edit_features(
    document: &mut DocumentMut,
    dependency: &Dependency,
    optional: bool,
    is_kept: bool,
) {
    let key = &dependency.key;
    let explicit = format!("dep:{key}");
    let mut has_own_feature = dependency.optional;
    let features = document
        .get_mut("features")
        .and_then(Item::as_table_like_mut);
    for list in features
        .into_iter()
        .flat_map(|table| table.iter_mut())
        .filter_map(|(_, item)| item.as_array_mut())
    {
        let is_named = |entry: &Value, suffix: &str| {
            entry.as_str().is_some_and(|entry| {
                entry
                    .strip_prefix(key)
                    .is_some_and(|rest| rest.starts_with(suffix))
            })
        };
        let is_explicit = |entry: &Value| entry.as_str() == Some(&explicit);
        has_own_feature &= !list.iter().any(is_explicit);
        let turns_on = list
            .iter()
            .any(|entry| is_explicit(entry) || is_named(entry, "/"));
        let before = list.len();
        list.retain(|entry| {
            is_kept || !(is_explicit(entry) || is_named(entry, "/") || is_named(entry, "?/"))
        });
        let was_shortened = list.len() < before;
        if turns_on
            && optional
            && !list
                .iter()
                .any(|entry| entry.as_str() == Some(SHIM_PACKAGE))
        {
            list.push(SHIM_PACKAGE);
        }
        if was_shortened && !list.to_string().contains('#') {
            list.fmt();
        }
    }
    if has_own_feature {
        // An optional dependency is a feature too, which code may test for.
        let members = [(is_kept, &*explicit), (optional, SHIM_PACKAGE)];
        let members: Array = members
            .into_iter()
            .filter_map(|(wanted, name)| wanted.then_some(name))
            .collect();
        table(document, &["features"]).insert(key, toml_edit::value(members));
    }
}

/// The edits from `old` to `new`. toml_edit drops a BOM and turns CRLF to LF; these do neither.
fn line_edits(old: &str, new: &str) -> Vec<Edit> {
    let body = old.strip_prefix(BOM).unwrap_or(old);
    let end = if old.contains("\r\n") { "\r\n" } else { "\n" };
    let mut starts = vec![old.len() - body.len()];
    for line in body.split_inclusive('\n') {
        starts.push(starts[starts.len() - 1] + line.len());
    }
    let (before, after): (Vec<_>, Vec<_>) = (
        body.lines().collect(),
        new.trim_start_matches(BOM).lines().collect(),
    );
    let changes = similar::capture_diff_slices(Algorithm::Myers, &before, &after);
    let edit = |op: &similar::DiffOp| {
        let range = starts[op.old_range().start]..starts[op.old_range().end];
        let unended = range.start == old.len() && !old.ends_with('\n');
        let lines = after[op.new_range()].iter().flat_map(|line| [line, end]);
        Edit::new(
            range,
            unended
                .then_some(end)
                .into_iter()
                .chain(lines)
                .collect::<String>(),
        )
    };
    changes
        .iter()
        .filter(|op| op.tag() != DiffTag::Equal)
        .map(edit)
        .collect()
}
