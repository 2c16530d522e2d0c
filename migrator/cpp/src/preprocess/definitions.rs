//! What is known of each macro at one place of a compilation.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::listing::Replacement;
use super::predefined::is_foreign;

#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) enum Definition {
    Undefined,
    /// With its replacement, if that is known.
    Defined(Option<Arc<Replacement>>),
    Undecided,
}

/// What one branch has done to the macros.
pub(super) type Changes = FxHashMap<String, Definition>;

pub(super) struct Definitions<'a> {
    /// Whether a name may be defined though no directive says so.
    is_open: &'a dyn Fn(&str) -> bool,
    known: Changes,
    /// What each change replaced.
    history: Vec<(String, Option<Definition>)>,
    /// Whether a header that was not found may have defined any name.
    pub has_unseen: bool,
}

impl<'a> Definitions<'a> {
    pub fn new(is_open: &'a dyn Fn(&str) -> bool) -> Self {
        Definitions {
            is_open,
            known: Changes::default(),
            history: Vec::new(),
            has_unseen: false,
        }
    }

    pub fn written(&self, name: &str) -> Option<&Definition> {
        self.known.get(name)
    }

    pub fn get(&self, name: &str) -> Definition {
        match self.known.get(name) {
            Some(found) => found.clone(),
            None if is_foreign(name) => Definition::Undefined,
            None if self.has_unseen || (self.is_open)(name) => Definition::Undecided,
            None => Definition::Undefined,
        }
    }

    pub fn set(&mut self, name: &str, definition: Definition) {
        let before = self.known.insert(name.into(), definition);
        self.history.push((name.into(), before));
    }

    pub fn moment(&self) -> usize {
        self.history.len()
    }

    /// Takes back what was done since `moment`.
    pub fn undo(&mut self, moment: usize) -> Changes {
        let mut changes = Changes::default();
        for (name, before) in self.history.drain(moment..).rev() {
            let latest = match before {
                Some(before) => self.known.insert(name.clone(), before),
                None => self.known.remove(&name),
            };
            changes
                .entry(name)
                .or_insert(latest.unwrap_or(Definition::Undecided));
        }
        changes
    }

    /// Keeps what holds whichever of the branches was taken.
    pub fn merge(&mut self, branches: &[Changes]) {
        let mut merged = Changes::default();
        for name in branches.iter().flat_map(Changes::keys) {
            let after = |branch: &Changes| branch.get(name).cloned().unwrap_or(self.get(name));
            let common = branches.iter().map(after).reduce(|a, b| match (a, b) {
                (a, b) if a == b => a,
                (Definition::Defined(_), Definition::Defined(_)) => Definition::Defined(None),
                _ => Definition::Undecided,
            });
            merged.extend(common.map(|common| (name.clone(), common)));
        }
        for (name, definition) in merged {
            self.set(&name, definition);
        }
    }
}
