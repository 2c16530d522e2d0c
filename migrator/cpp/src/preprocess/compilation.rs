//! Follows one translation unit through its conditionals and includes.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use graphshift_core::RuleSet;
use roaring::RoaringBitmap;
use rustc_hash::FxHashMap;

use super::condition::decide;
use super::definitions::{Changes, Definition, Definitions};
use super::listing::{Directive, Listing};
use super::predefined::{Pass, is_known_header, macros_of, may_be_predefined};
use crate::index::Include;

/// A compilation that nests its includes deeper, or has more directives, is not followed.
const DEEPEST_INCLUDE: usize = 100;
const MOST_DIRECTIVES: usize = 2_000_000;

/// What an `#include` gives.
pub enum Headers {
    Certain(PathBuf),
    /// Any of these, or a file that is not known.
    Possible(Vec<PathBuf>),
    /// Any of these, or one that the build makes, as from a template among them.
    Guessed(Vec<PathBuf>),
}

pub trait Sources {
    fn listing(&self, path: &Path) -> Option<Arc<Listing>>;
    /// `include` is None where a macro names the file.
    fn find(&self, from: &Path, include: Option<&Include>) -> Headers;
    fn build_may_define(&self, name: &str) -> bool;
}

/// The lines that compilations may read.
#[derive(Debug, Default)]
pub struct Reached {
    lines: FxHashMap<PathBuf, RoaringBitmap>,
    /// Whether a macro names a header, which may then be any file.
    pub has_computed_include: bool,
}

impl Reached {
    pub fn has_file(&self, path: &Path) -> bool {
        self.lines.contains_key(path)
    }

    pub fn has_any(&self, path: &Path, lines: RangeInclusive<usize>) -> bool {
        let reached = self.lines.get(path);
        reached.is_some_and(|reached| reached.range_cardinality(narrow(&lines)) > 0)
    }

    pub fn add(&mut self, other: Reached) {
        self.has_computed_include |= other.has_computed_include;
        for (path, lines) in other.lines {
            *self.lines.entry(path).or_default() |= lines;
        }
    }
}

fn narrow(lines: &RangeInclusive<usize>) -> RangeInclusive<u32> {
    *lines.start() as u32..=*lines.end() as u32
}

/// Reads `unit` after the directives of `prelude`. None if that takes too long.
pub fn follow(
    unit: &Path,
    pass: Pass,
    prelude: &str,
    rules: &RuleSet,
    sources: &dyn Sources,
) -> Option<Reached> {
    let is_open = |name: &str| may_be_predefined(name, rules) || sources.build_may_define(name);
    let mut compilation = Compilation {
        sources,
        rules,
        macros: Definitions::new(&is_open),
        reached: Reached::default(),
        directives_left: MOST_DIRECTIVES,
    };
    let prelude = Listing::of((macros_of(pass) + prelude).as_bytes());
    compilation.read(unit, &prelude, DEEPEST_INCLUDE)?;
    compilation.enter(unit, DEEPEST_INCLUDE)?;
    Some(compilation.reached)
}

struct Compilation<'a> {
    sources: &'a dyn Sources,
    rules: &'a RuleSet,
    macros: Definitions<'a>,
    reached: Reached,
    directives_left: usize,
}

/// An `#if` whose `#endif` is still to come.
#[derive(Default)]
struct Conditional {
    /// Whether it lies in a branch that is read.
    is_reached: bool,
    /// Whether its current branch is.
    is_read: bool,
    /// Whether some branch up to here is sure to be taken.
    is_settled: bool,
    /// Once a test is undecided: the moment before, and what the finished branches did.
    fork: Option<(usize, Vec<Changes>)>,
    /// The macro that is defined if no branch up to here is taken, as after `#ifndef`.
    guard: Option<String>,
}

impl Conditional {
    fn start_branch(&mut self, test: &[String], macros: &mut Definitions<'_>) {
        self.end_branch(macros);
        if !self.is_reached || self.is_settled {
            return;
        }
        let value = decide(test, macros);
        (self.is_read, self.is_settled) = (value != Some(false), value == Some(true));
        if value.is_none() && self.fork.is_none() {
            self.fork = Some((macros.moment(), Vec::new()));
            let plain = test
                .iter()
                .filter(|word| !["(", ")"].contains(&word.as_str()));
            if let ["!", "defined", name] = Vec::from_iter(plain.map(String::as_str))[..] {
                self.guard = Some(name.into());
            }
        }
    }

    fn end_branch(&mut self, macros: &mut Definitions<'_>) {
        if let Some((moment, branches)) = self.fork.as_mut().filter(|_| self.is_read) {
            branches.push(macros.undo(*moment));
        }
        self.is_read = false;
    }

    fn end(mut self, macros: &mut Definitions<'_>) {
        self.end_branch(macros);
        if let Some((_, mut branches)) = self.fork {
            if !self.is_settled {
                let defined = self.guard.map(|name| (name, Definition::Defined(None)));
                branches.push(Changes::from_iter(defined));
            }
            macros.merge(&branches);
        }
    }
}

impl Compilation<'_> {
    fn enter(&mut self, path: &Path, depth: usize) -> Option<()> {
        let Some(listing) = self.sources.listing(path) else {
            self.macros.has_unseen = true;
            let lines = self.reached.lines.entry(path.into()).or_default();
            lines.insert(1);
            return Some(());
        };
        // No macro has such a name.
        let was_read = format!("{} was read", path.display());
        let mut moment = None;
        if listing.is_read_once {
            match self.macros.written(&was_read) {
                Some(Definition::Defined(_)) => return Some(()),
                Some(_) => moment = Some(self.macros.moment()),
                None => {}
            }
            self.macros.set(&was_read, Definition::Defined(None));
        }
        let lines = self.read(path, &listing, depth.checked_sub(1)?)?;
        *self.reached.lines.entry(path.into()).or_default() |= lines;
        if let Some(moment) = moment {
            self.make_optional(moment);
            self.macros.set(&was_read, Definition::Defined(None));
        }
        Some(())
    }

    /// What was defined since `moment` may not have been.
    fn make_optional(&mut self, moment: usize) {
        let changes = self.macros.undo(moment);
        self.macros.merge(&[changes, Changes::default()]);
    }

    /// Returns the lines that are read.
    fn read(&mut self, path: &Path, listing: &Listing, depth: usize) -> Option<RoaringBitmap> {
        self.directives_left = self.directives_left.checked_sub(listing.directives.len())?;
        let (mut lines, mut next_line) = (RoaringBitmap::new(), 1);
        let mut open: Vec<Conditional> = Vec::new();
        for (place, directive) in &listing.directives {
            let is_read = open.last().is_none_or(|last| last.is_read);
            if is_read {
                lines.insert_range(narrow(&(next_line..=*place.end())));
            }
            next_line = place.end() + 1;
            match (directive, open.last_mut()) {
                (Directive::If(test), _) => {
                    let mut conditional = Conditional {
                        is_reached: is_read,
                        ..Conditional::default()
                    };
                    conditional.start_branch(test, &mut self.macros);
                    open.push(conditional);
                }
                (Directive::ElseIf(test), Some(last)) => {
                    if last.is_reached {
                        lines.insert_range(narrow(place));
                    }
                    last.start_branch(test, &mut self.macros);
                }
                (Directive::EndIf, Some(_)) => open.pop()?.end(&mut self.macros),
                (Directive::Define(name, replacement), _) if is_read => {
                    let definition = Definition::Defined(Some(replacement.clone()));
                    self.macros.set(name, definition);
                }
                (Directive::Undefine(name), _) if is_read => {
                    self.macros.set(name, Definition::Undefined);
                }
                (Directive::Include(include), _) if is_read => {
                    self.include(path, include.as_ref(), depth)?;
                }
                _ => {}
            }
        }
        lines.insert_range(narrow(&(next_line..=listing.line_count)));
        Some(lines)
    }

    fn include(&mut self, from: &Path, include: Option<&Include>, depth: usize) -> Option<()> {
        let files = match self.sources.find(from, include) {
            Headers::Certain(file) => return self.enter(&file, depth),
            Headers::Possible(files) => files,
            Headers::Guessed(files) => {
                self.macros.has_unseen = true;
                files
            }
        };
        self.reached.has_computed_include |= include.is_none();
        let is_known = include.is_some_and(|include| is_known_header(include, self.rules));
        self.macros.has_unseen |= !is_known && (files.is_empty() || include.is_none());
        for file in files {
            let moment = self.macros.moment();
            self.enter(&file, depth)?;
            self.make_optional(moment);
        }
        Some(())
    }
}
