//! What a file's guards ask of functions that wait, and what its own can do for others. Finding that
//! takes trees, so it is no part of a summary: a file is read again when another asks.

use std::collections::{BTreeMap, BTreeSet};

use crate::lex::Symbol;

/// The functions that inactive threads would call.
pub type Callees = BTreeSet<Symbol>;

#[derive(Debug, Default)]
pub struct Waits {
    /// For each function that would be guarded. It is, if all of them can be told who is active.
    pub needs: Vec<Callees>,
    /// For each name that the file declares, or uses without a call.
    pub offers: BTreeMap<Symbol, Offer>,
}

#[derive(Debug)]
pub struct Offer {
    /// The error completes "the tool cannot rewrite this, because ...".
    pub callees: Result<Callees, &'static str>,
    pub is_defined: bool,
    /// How many parameters each declaration without a body has.
    pub prototypes: Vec<usize>,
}

impl Waits {
    /// Adds what another variant of the file offers.
    pub fn offer(&mut self, name: Symbol, offer: Offer) {
        let Some(known) = self.offers.get_mut(&name) else {
            self.offers.insert(name, offer);
            return;
        };
        known.is_defined |= offer.is_defined;
        known.prototypes.extend(offer.prototypes);
        match (&mut known.callees, offer.callees) {
            (Ok(known), Ok(more)) => known.extend(more),
            (known, Err(reason)) => *known = Err(reason),
            (Err(_), Ok(_)) => {}
        }
    }
}
