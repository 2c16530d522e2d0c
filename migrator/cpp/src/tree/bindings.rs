//! The variables and parameters of a function, and which of them a name means.

use rustc_hash::FxHashMap;

use super::form::{BindingId, Shape};
use crate::lex::{Span, Symbol};

#[derive(Debug)]
pub struct Binding {
    /// The first token of its name, where it is declared.
    pub name: usize,
    pub scope: Span,
    pub specifiers: Span,
    pub shape: Shape,
    /// How many pointers and arrays lie between it and the type of its specifiers.
    pub depth: usize,
    /// Whether it is a parameter of the function itself.
    pub is_parameter: bool,
    /// Whether a lambda is its first value.
    pub is_lambda: bool,
}

#[derive(Debug, Default)]
pub struct Bindings {
    /// Each with the one that it hides.
    all: Vec<(Binding, Option<BindingId>)>,
    /// In the order in which their scopes start.
    by_name: FxHashMap<Symbol, Vec<BindingId>>,
    by_place: FxHashMap<usize, BindingId>,
}

impl Bindings {
    pub(super) fn declare(&mut self, name: Symbol, binding: Binding) -> BindingId {
        let (id, hidden) = (self.all.len(), self.find(name, binding.scope.start));
        self.by_place.insert(binding.name, id);
        self.by_name.entry(name).or_default().push(id);
        self.all.push((binding, hidden));
        id
    }

    /// What the name means at this token.
    pub fn find(&self, name: Symbol, at: usize) -> Option<BindingId> {
        let named = self.by_name.get(&name)?;
        let started = named.partition_point(|&id| self.get(id).scope.start <= at);
        let mut outwards =
            std::iter::successors(named[..started].last().copied(), |&id| self.all[id].1);
        outwards.find(|&id| self.get(id).scope.contains(&at))
    }

    pub(super) fn mark_lambda(&mut self, id: BindingId) {
        self.all[id].0.is_lambda = true;
    }

    pub fn get(&self, id: BindingId) -> &Binding {
        &self.all[id].0
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = &Binding> {
        self.all.iter().map(|(binding, _)| binding)
    }

    /// The binding that this token declares.
    pub fn declared_at(&self, at: usize) -> Option<&Binding> {
        self.by_place.get(&at).map(|&id| self.get(id))
    }
}
