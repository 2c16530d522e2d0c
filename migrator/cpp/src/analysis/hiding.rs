//! The declarations that hide others of their name, as a pass over a file meets them.

use rustc_hash::FxHashMap;

use crate::lex::{Span, Symbol};

/// Each declaration carries a `T`.
pub struct Hiding<T>(FxHashMap<Symbol, Vec<(Span, T)>>);

impl<T> Default for Hiding<T> {
    fn default() -> Self {
        Hiding(FxHashMap::default())
    }
}

impl<T> Hiding<T> {
    pub fn declare(&mut self, name: Symbol, scope: Span, value: T) {
        self.0.entry(name).or_default().push((scope, value));
    }

    /// The innermost declaration that is in scope. Places must be asked in order.
    pub fn innermost(&mut self, name: Symbol, at: usize) -> Option<&(Span, T)> {
        let scopes = self.0.get_mut(&name)?;
        while scopes.pop_if(|(scope, _)| scope.end <= at).is_some() {}
        scopes.iter().rfind(|(scope, _)| scope.contains(&at))
    }
}
