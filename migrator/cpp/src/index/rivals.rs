//! Names that mean one thing in one translation unit and another in the next. nvcc keeps their
//! device code apart, where SYCL's linker would take either for both.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::summary::{File, FileId, FileSummary, FunctionFact};
use super::table::Row;
use super::traits::Traits;
use super::units::Units;
use crate::lex::Symbol;

/// The files that define one function.
#[derive(Debug, Default)]
struct Homes {
    /// Those whose every translation unit has `main`, so that no link holds two of them.
    of_programs: Vec<FileId>,
    others: Vec<FileId>,
}

#[derive(Debug, Default)]
pub(super) struct Rivals {
    by_key: FxHashMap<Symbol, Homes>,
    /// The names that some file declares and does not define.
    declared_apart: FxHashSet<Symbol>,
}

fn definitions(summary: &FileSummary) -> impl Iterator<Item = &FunctionFact> {
    let functions = summary.functions.iter();
    functions.filter(|it| it.is_defined && !summary.host_functions.contains(&it.name))
}

fn is_only_in_programs(file: FileId, files: &[Arc<File>], units: &Units) -> bool {
    (units.roots_of_file(file).iter()).all(|root| files[root as usize].summary.has_main)
}

impl Rivals {
    pub fn among(
        numbers: impl Iterator<Item = FileId>,
        files: &[Arc<File>],
        units: &Units,
    ) -> Self {
        let mut rivals = Rivals::default();
        for file in numbers {
            let summary = &files[file as usize].summary;
            let is_of_programs = is_only_in_programs(file, files, units);
            for key in FxHashSet::from_iter(definitions(summary).map(|it| it.key)) {
                let homes = rivals.by_key.entry(key).or_default();
                match is_of_programs {
                    true => homes.of_programs.push(file),
                    false => homes.others.push(file),
                }
            }
            let defined = FxHashSet::from_iter(definitions(summary).map(|it| it.name));
            let names = summary.functions.iter().map(|it| it.name);
            (rivals.declared_apart).extend(names.filter(|name| !defined.contains(name)));
        }
        rivals
    }

    /// Whether other translation units, which may be linked with the file's, define a function of this key.
    pub fn exist(&self, key: Symbol, file: FileId, units: &Units) -> bool {
        let Some(homes) = self.by_key.get(&key) else {
            return false;
        };
        let may_meet_programs = homes.others.binary_search(&file).is_ok();
        let programs = if may_meet_programs {
            &homes.of_programs[..]
        } else {
            &[]
        };
        let own = units.roots_of_file(file);
        (homes.others.iter().chain(programs)).any(|&it| own.is_disjoint(units.roots_of_file(it)))
    }

    pub fn is_declared_apart(&self, name: Symbol) -> bool {
        self.declared_apart.contains(&name)
    }
}

/// The functions and macros by which a header's code differs from one includer to the next.
pub(super) fn differing_names(
    members: &[FileId],
    files: &[Arc<File>],
    units: &Units,
    effect_units: &Units,
) -> Vec<Row<Traits>> {
    let summaries = || (members.iter()).map(|&file| (file, &files[file as usize].summary));
    let rivals = Rivals::among(members.iter().copied(), files, units);
    let mut macros = FxHashMap::<_, Vec<_>>::default();
    for (file, summary) in summaries() {
        for (&name, definitions) in &summary.macros {
            macros.entry(name).or_default().push((file, definitions));
        }
    }
    macros.retain(|_, homes| homes.iter().any(|(_, it)| *it != homes[0].1));
    let has_parts = (members.iter()).any(|&file| !is_only_in_programs(file, files, units));

    let mut rows = Vec::new();
    for (file, summary) in summaries() {
        if !has_parts || !units.roots.contains(file) {
            continue;
        }
        // All operators have one name, and only a class can bring its own to a template.
        let functions = definitions(summary)
            .filter(|it| it.in_class || it.name != Symbol::operator())
            .filter(|it| it.specifiers.written.contains(Traits::DEVICE))
            .filter(|it| rivals.exist(it.key, file, units));
        let own_macros = summary.macros.keys().filter(|it| macros.contains_key(it));
        let names = functions.map(|it| it.name).chain(own_macros.copied());
        let class = effect_units.class_of(file);
        rows.extend(names.map(|name| (name, class, Traits::PER_FILE)));
    }
    rows
}
