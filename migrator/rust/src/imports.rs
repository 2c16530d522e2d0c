//! `use` and `extern crate` statements.

use std::ops::Range;

use rustc_hash::FxHashSet;

use crate::bindings::{self, Part, SHIM_PACKAGE};
use crate::outline::{Import, Leaf, ScopeId, UseTail, UseTree};
use crate::resolve::Meaning;
use crate::rewrite::Rewrite;

/// The names that imports have brought into each scope, with their attributes.
type Imported<'a> = FxHashSet<(ScopeId, &'a str, String)>;

pub fn rewrite(file: &mut Rewrite) {
    let mut imported = Imported::default();
    for import in &file.place.outline.imports {
        statement(file, import, &mut imported);
    }
}

fn statement<'a>(file: &mut Rewrite<'a>, import: &Import, imported: &mut Imported<'a>) {
    let prefix = file.text(import.range.start..import.keyword.start);
    let leaves = import.tree.leaves();
    let (mut moved, mut left, mut dropped) = (Vec::new(), Vec::new(), Vec::new());
    for leaf in leaves.iter().filter(|leaf| !leaf.path.is_empty()) {
        let mut resolved = file.resolve(import.scope, leaf.path.iter().copied());
        if import.is_extern_crate {
            let name = file.crates.crate_name(file.place.file, &leaf.path[0].text);
            resolved.meanings = vec![Meaning::External(vec![name.clone()])];
            resolved.root = Some(name);
        }
        let last = leaf.path[leaf.path.len() - 1];
        if file.report_unmigrated(&leaf.path, &resolved, last.range.clone()) {
            left.push(leaf);
            continue;
        }
        let renamed = file.rename_segments(&leaf.path, &resolved);
        // Several versions of a CUDA name have one replacement, which can be imported only once.
        if let (Some(name), UseTail::Plain) = (renamed, &leaf.tree.tail)
            && !imported.insert((import.scope, prefix, name))
        {
            dropped.push(leaf.tree.range.clone());
        }
        let is_binding = resolved
            .meanings
            .last()
            .and_then(Meaning::part)
            .is_some_and(Part::is_migrated);
        moved.extend(
            resolved
                .root
                .filter(|_| is_binding)
                .map(|root| (leaf, root)),
        );
    }
    let is_2015 = file
        .crates
        .package_of(file.place.file)
        .is_some_and(|package| package.is_2015);
    let declares = import.is_extern_crate && is_2015 && !moved.is_empty();
    if declares && imported.insert((import.scope, "", SHIM_PACKAGE.into())) {
        let declaration = format!(
            "extern crate graphshift_shim;{}",
            file.new_line(import.range.start)
        );
        file.edit(import.range.start..import.range.start, declaration);
    }
    for (leaf, root) in &moved {
        reroot(file, import, leaf, root);
    }
    // What has no counterpart in the shim gets a statement of its own, on its old crate.
    for leaf in left {
        if moved
            .iter()
            .any(|(other, _)| other.path[0].range == leaf.path[0].range)
        {
            dropped.push(leaf.tree.range.clone());
            let line = file.new_line(import.range.start);
            file.edit(
                import.range.end..import.range.end,
                format!("{line}{prefix}use {};", spelled(leaf)),
            );
        }
    }
    if prune(file, &import.tree, &dropped) {
        file.delete(import.range.clone());
    }
}

fn reroot(file: &mut Rewrite, import: &Import, leaf: &Leaf, root: &str) {
    let head = leaf.path[0];
    file.names_shim = true;
    file.edit(head.range.clone(), bindings::shim_root(root));
    if let ([_], UseTail::Plain) = (&leaf.path[..], &leaf.tree.tail) {
        // The crate's old name stays in scope for the paths that use it.
        let end = leaf.tree.segments[0].range.end;
        file.edit(end..end, format!(" as {}", head.text));
    }
    if import.is_extern_crate {
        let attributes = import.range.start..import.keyword.start;
        if let Some(at) = file.text(attributes.clone()).find(MACRO_USE) {
            file.delete(attributes.start + at..attributes.start + at + MACRO_USE.len());
        }
        file.edit(import.keyword.clone(), "use");
    }
}

const MACRO_USE: &str = "#[macro_use]";

fn spelled(leaf: &Leaf) -> String {
    let path: Vec<_> = leaf.path.iter().map(|name| name.text.as_str()).collect();
    match &leaf.tree.tail {
        UseTail::Glob => format!("{}::*", path.join("::")),
        UseTail::Renamed(alias) => format!("{} as {alias}", path.join("::")),
        _ => path.join("::"),
    }
}

/// Deletes the dropped leaves below `tree`. Says instead whether all of it is to go.
fn prune(file: &mut Rewrite, tree: &UseTree, dropped: &[Range<usize>]) -> bool {
    let UseTail::Group(branches) = &tree.tail else {
        return dropped.contains(&tree.range);
    };
    let gone: Vec<_> = branches
        .iter()
        .map(|branch| prune(file, branch, dropped))
        .collect();
    let Some(last_kept) = gone.iter().rposition(|gone| !gone) else {
        return !branches.is_empty();
    };
    // Neighbours go together, so that a line of them leaves no blank one.
    let mut at = 0;
    for run in gone.chunk_by(|a, b| a == b) {
        let range = branches[at].range.start..branches[at + run.len() - 1].range.end;
        let comma = branches[last_kept].range.end - 1;
        let ends_line_of_kept = at > last_kept && file.text(comma..range.start) == ", ";
        if run[0] && ends_line_of_kept {
            file.edit(
                comma + usize::from(file.bytes[range.end - 1] == b',')..range.end,
                "",
            );
        } else if run[0] && file.text(range.clone()).contains('/') {
            // Comments between them stay.
            for branch in &branches[at..at + run.len()] {
                file.delete(branch.range.clone());
            }
        } else if run[0] {
            file.delete(range);
        }
        at += run.len();
    }
    false
}
