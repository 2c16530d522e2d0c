//! Traits that one name passes to another, such as a barrier to its callers.
//!
//! A step holds only where its file is visible. So the traits are first spread as if all files were,
//! which leaves the few reasons that could ever hold; a file then follows those that it sees.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use rustc_hash::{FxHashMap, FxHashSet};

use super::table::{Row, Table};
use super::traits::Traits;
use super::units::{Class, Visible};
use crate::lex::Symbol;

/// "If `premise` has one of `when`, then `conclusion` has `gives`."
pub(super) struct Implication {
    pub premise: Symbol,
    pub when: Traits,
    pub conclusion: Symbol,
    /// Empty for the trait that the premise has.
    pub gives: Traits,
    pub class: Class,
}

/// Stands for "this name has this one trait".
type Claim = Symbol;

fn claim(name: Symbol, one: Traits) -> Claim {
    name.numbered(one.bits() as usize)
}

#[derive(Debug, Clone, Copy, PartialEq)]
struct Reason {
    /// None if the class needs nothing else.
    premise: Option<Claim>,
    /// How many steps lead to the premise at least.
    distance: u32,
}

#[derive(Debug)]
pub(super) struct Inference {
    possible: FxHashMap<Symbol, Traits>,
    reasons: Table<Reason>,
}

/// The claims that are decided for one set of visible files.
pub(super) type Decided = FxHashMap<Claim, bool>;

/// The search over all files, breadth first.
#[derive(Default)]
struct Spread {
    possible: FxHashMap<Symbol, Traits>,
    reasons: Vec<Row<Reason>>,
    /// The claims that a class proves by itself.
    proven: FxHashSet<(Claim, Class)>,
    /// Each new claim, with its first reason.
    pending: VecDeque<(Symbol, Traits, Class, Reason, u32)>,
}

impl Spread {
    fn add(&mut self, name: Symbol, one: Traits, class: Class, reason: Reason, distance: u32) {
        let key = (claim(name, one), class);
        let is_news = match reason.premise {
            None => self.proven.insert(key),
            Some(_) => !self.proven.contains(&key),
        };
        if is_news {
            self.reasons.push((key.0, class, reason));
            let possible = self.possible.entry(name).or_default();
            if !possible.contains(one) {
                *possible |= one;
                self.pending.push_back((name, one, class, reason, distance));
            }
        }
    }
}

impl Inference {
    pub fn new(facts: Vec<Row<Traits>>, mut implications: Vec<Implication>) -> Inference {
        let mut spread = Spread::default();
        for (name, class, traits) in facts {
            for one in traits {
                spread.add(
                    name,
                    one,
                    class,
                    Reason {
                        premise: None,
                        distance: 0,
                    },
                    1,
                );
            }
        }
        implications.sort_unstable_by_key(|implication| implication.premise);
        while let Some((name, one, class, first, distance)) = spread.pending.pop_front() {
            let start = implications.partition_point(|implication| implication.premise < name);
            let following = implications[start..]
                .iter()
                .take_while(|next| next.premise == name);
            for next in following.filter(|next| next.when.contains(one)) {
                let gives = if next.gives.is_empty() {
                    one
                } else {
                    next.gives
                };
                // Steps within one class hold together, so a long chain of them is one step.
                if next.class == class {
                    spread.add(next.conclusion, gives, class, first, distance + 1);
                }
                let reason = Reason {
                    premise: Some(claim(name, one)),
                    distance,
                };
                spread.add(next.conclusion, gives, next.class, reason, distance + 1);
            }
        }
        Inference {
            possible: spread.possible,
            reasons: Table::merging(spread.reasons, |a, b| a == b),
        }
    }

    /// The traits that the name has if all files are visible.
    pub fn possible(&self, name: Symbol) -> Traits {
        self.possible.get(&name).copied().unwrap_or_default()
    }

    /// Those of the `wanted` traits that the name has.
    pub fn traits(
        &self,
        name: Symbol,
        wanted: Traits,
        visible: Visible<'_>,
        decided: &mut Decided,
    ) -> Traits {
        let possible = (self.possible(name) & wanted).iter();
        possible
            .filter(|&one| self.holds(claim(name, one), visible, decided))
            .collect()
    }

    /// Follows the shortest reasons first, so that a claim which holds is soon proven.
    fn holds(&self, goal: Claim, visible: Visible<'_>, decided: &mut Decided) -> bool {
        if let Some(&known) = decided.get(&goal) {
            return known;
        }
        // Each claim that is being tried, with the one that it would prove.
        let mut tried = FxHashMap::from_iter([(goal, None)]);
        let mut lists = self.reasons.by_class(goal, visible);
        let mut queue: BinaryHeap<_> = (0..lists.len())
            .map(|at| Reverse((lists[at][0].2.distance, at)))
            .collect();
        while let Some(Reverse((_, at))) = queue.pop() {
            let (&(conclusion, _, reason), rest) = (&lists[at][0], &lists[at][1..]);
            lists[at] = rest;
            queue.extend(rest.first().map(|row| Reverse((row.2.distance, at))));
            match reason
                .premise
                .map(|premise| (premise, decided.get(&premise)))
            {
                None | Some((_, Some(true))) => {
                    let proven = std::iter::successors(Some(conclusion), |claim| tried[claim]);
                    decided.extend(proven.map(|claim| (claim, true)));
                    return true;
                }
                Some((premise, None)) if !tried.contains_key(&premise) => {
                    tried.insert(premise, Some(conclusion));
                    for list in self.reasons.by_class(premise, visible) {
                        queue.push(Reverse((list[0].2.distance, lists.len())));
                        lists.push(list);
                    }
                }
                Some(_) => {}
            }
        }
        decided.extend(tried.into_keys().map(|claim| (claim, false)));
        false
    }
}
