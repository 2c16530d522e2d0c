//! Device functions that one translation unit declares and another defines.

use std::sync::Arc;

use roaring::{MultiOps, RoaringBitmap};
use rustc_hash::{FxHashMap, FxHashSet};

use super::includes::{IncludeGraph, nearest};
use super::summary::{File, FileId, FunctionFact};
use super::traits::Traits;
use super::units::{Class, Units};
use crate::lex::Symbol;

#[derive(Debug)]
pub(super) struct Link {
    /// The function's name within its class.
    pub key: Symbol,
    pub declaring: FileId,
    /// The declaring file, if the build is to generate the definition.
    pub defining: FileId,
}

pub(super) fn links(
    files: &[Arc<File>],
    graph: &IncludeGraph,
    units: &Units,
    device_units: &RoaringBitmap,
    may_be_generated: bool,
) -> Vec<Link> {
    let functions = || {
        let all = (0..).zip(files).flat_map(|(number, file): (FileId, _)| {
            file.summary
                .functions
                .iter()
                .map(move |function| (number, function))
        });
        all.filter(|(_, function)| is_linked(function))
    };
    let mut declared: Vec<_> = functions()
        .filter(|(_, function)| !function.is_defined)
        .collect();
    let mut definitions: FxHashMap<_, Vec<FileId>> = declared
        .iter()
        .map(|(_, function)| (function.key, Vec::new()))
        .collect();
    for (file, function) in functions().filter(|(_, function)| function.is_defined) {
        // `space::name` may be declared within its namespace, where it has no owner.
        for key in [function.key, function.name] {
            if let Some(files) = definitions
                .get_mut(&key)
                .filter(|files| files.last() != Some(&file))
            {
                files.push(file);
            }
        }
    }
    let is_defined = |function: &FunctionFact| !definitions[&function.key].is_empty();
    let mut left_to_build = FxHashSet::default();
    if may_be_generated {
        let open = declared.iter().map(|(_, function)| function);
        let open = open.filter(|function| !is_defined(function) && !function.in_class);
        left_to_build.extend(open.map(|function| function.name));
    }
    if !left_to_build.is_empty() {
        let all = files.iter().flat_map(|file| &file.summary.functions);
        for function in all.filter(|function| function.is_defined && !function.in_class) {
            left_to_build.remove(&function.name);
        }
    }
    declared.retain(|(_, function)| {
        let is_device = function.specifiers.written.contains(Traits::DEVICE);
        is_defined(function) || (is_device && left_to_build.contains(&function.name))
    });
    let naming = units_that_name(
        declared.iter().map(|(_, function)| function.name),
        files,
        units,
    );
    let mut defining_units = FxHashMap::default();
    let mut links = Vec::new();
    for (declaring, function) in declared {
        let mut callers = units.roots_of_file(declaring) & device_units;
        let is_known = files[declaring as usize].summary.is_migrated
            && function.specifiers.written.contains(Traits::DEVICE);
        // An operator is called without being named, and a `GS_EXTERNAL` says that there is a call.
        if function.name != Symbol::operator() && !is_known {
            callers &= &naming[&function.name];
        }
        if callers.is_empty() {
            continue;
        }
        let (key, defining) = (function.key, &definitions[&function.key]);
        if defining.is_empty() {
            links.push(Link {
                key,
                declaring,
                defining: declaring,
            });
            continue;
        }
        let with_definition = defining_units.entry(key).or_insert_with(|| {
            roots_of(
                defining.iter().map(|&file| units.class_of(file)).collect(),
                units,
            )
        });
        let lies_elsewhere = |file| !callers.is_subset(units.roots_of_file(file));
        // Where every caller has a definition, only an overload of the same header can lie elsewhere.
        let is_needed = |&file: &FileId| {
            !callers.is_subset(with_definition)
                || graph
                    .included(file)
                    .iter()
                    .any(|&(_, other)| other == declaring)
        };
        let found = nearest(files, declaring, defining, lies_elsewhere)
            .into_iter()
            .filter(is_needed);
        links.extend(found.map(|defining| Link {
            key,
            declaring,
            defining,
        }));
    }
    links
}

fn is_linked(function: &FunctionFact) -> bool {
    let written = function.specifiers.written;
    let is_static = written.contains(Traits::STATIC) && !function.in_class;
    let is_inline = written.contains(Traits::INLINE) || (function.in_class && function.is_defined);
    !is_static && !is_inline && !written.contains(Traits::KERNEL)
}

/// For each of the names, the roots of the translation units that use it.
fn units_that_name(
    names: impl Iterator<Item = Symbol>,
    files: &[Arc<File>],
    units: &Units,
) -> FxHashMap<Symbol, RoaringBitmap> {
    let mut classes: FxHashMap<_, Vec<Class>> = names.map(|name| (name, Vec::new())).collect();
    if !classes.is_empty() {
        for (number, file) in (0..).zip(files) {
            for mention in &file.summary.mentions {
                if let Some(list) = classes.get_mut(&mention.name)
                    && !file.summary.host_functions.contains(&mention.user)
                {
                    list.push(units.class_of(number));
                }
            }
        }
    }
    classes
        .into_iter()
        .map(|(name, classes)| (name, roots_of(classes, units)))
        .collect()
}

fn roots_of(mut classes: Vec<Class>, units: &Units) -> RoaringBitmap {
    classes.sort_unstable();
    classes.dedup();
    classes
        .into_iter()
        .map(|class| units.roots_of(class))
        .union()
}
