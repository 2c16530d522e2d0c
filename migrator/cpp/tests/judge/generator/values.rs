//! The generator's state, and expressions without effects.

use fastrand::Rng;

use super::forms::{COMPARISONS, LIBRARY, OPERATIONS, UNIFORM_VALUES, VARYING_VALUES, VOTES};
use super::scope::Scope;
use crate::kernel::Uniformity;
use crate::syntax::Node;

/// Forms that are hard to guard. A kernel has only a few of them, since a diagnostic for one
/// excuses whatever else is wrong with its migration.
#[derive(Clone, Copy)]
pub enum Feature {
    WorkInBarrierMacro,
    VoteMacro,
    ExitMacro,
    ConditionalBarrier,
    Switch,
    RangeLoop,
    Lambda,
    Constructor,
}

pub struct Generator {
    pub random: Rng,
    pub uniformity: Uniformity,
    pub definitions: Vec<(String, Node)>,
    /// The functor that the kernel gets as its template argument.
    pub kernel_argument: Option<String>,
    /// A bit for each `Feature`.
    features: u32,
    numbers: u32,
}

impl Generator {
    pub fn new(seed: u64) -> Self {
        let mut random = Rng::with_seed(seed);
        let library = LIBRARY.iter();
        Generator {
            uniformity: match random.u32(..10) {
                0 | 1 => Uniformity::Plain,
                2 => Uniformity::Opaque,
                _ => Uniformity::Varying,
            },
            features: random.u32(..) & random.u32(..),
            random,
            definitions: library
                .map(|(name, text)| (name.to_string(), Node::text(text)))
                .collect(),
            kernel_argument: None,
            numbers: 0,
        }
    }

    pub fn is_plain(&self) -> bool {
        self.uniformity == Uniformity::Plain
    }

    pub fn has(&self, feature: Feature) -> bool {
        let is_opaque = matches!(
            feature,
            Feature::ExitMacro | Feature::Lambda | Feature::Constructor | Feature::VoteMacro
        );
        self.features & (1 << feature as u32) != 0 && !(is_opaque && self.is_plain())
    }

    /// Whether to use a feature here.
    pub fn uses(&mut self, feature: Feature, percent: u32) -> bool {
        self.has(feature) && self.chance(percent)
    }

    pub fn chance(&mut self, percent: u32) -> bool {
        self.random.u32(..100) < percent
    }

    pub fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.random.u32(..choices.len() as u32) as usize].clone()
    }

    pub fn new_number(&mut self) -> u32 {
        self.numbers += 1;
        self.numbers
    }

    /// Whether the next thing shall depend on the thread.
    pub fn varies(&mut self, percent: u32) -> bool {
        self.uniformity == Uniformity::Varying && self.chance(percent)
    }

    /// A varying value has one varying operand, so that an analysis which misses it has no other.
    pub fn value(&mut self, scope: &Scope, varies: bool) -> Node {
        if self.chance(20) {
            let operands = [self.value(scope, varies), self.value(scope, false)];
            return Node::value(self.pick(OPERATIONS), operands);
        }
        let variables = scope.variables.iter().rev();
        for variable in variables.filter(|variable| variable.varies == varies) {
            if self.chance(70) {
                return Node::value(&variable.expression, []);
            }
        }
        let values = if varies {
            VARYING_VALUES
        } else {
            UNIFORM_VALUES
        };
        Node::value(self.pick(values), [])
    }

    /// A value that steers nothing, and so may vary in any kernel.
    pub fn data(&mut self, scope: &Scope) -> Node {
        let varies = self.chance(70);
        self.value(scope, varies)
    }

    pub fn comparison(&mut self, scope: &Scope, varies: bool) -> Node {
        Node::fixed(self.pick(COMPARISONS), [self.value(scope, varies)])
    }

    pub fn vote(&mut self, scope: &Scope) -> Node {
        let form = if self.uses(Feature::VoteMacro, 50) {
            "ANY($0)"
        } else {
            self.pick(VOTES)
        };
        Node::fixed(form, [self.comparison(scope, true)])
    }

    pub fn condition(&mut self, scope: &Scope, varies: bool) -> Node {
        let own = self.comparison(scope, varies);
        if self.chance(75) {
            return own;
        }
        let operator = self.pick(&["$0 && $1", "$0 || $1"]);
        let votes = scope.allows_barriers && self.chance(40);
        let other = if votes {
            self.vote(scope)
        } else {
            self.comparison(scope, false)
        };
        // A vote that comes second runs only if the first operand lets it.
        let may_come_second = !votes || !varies && self.has(Feature::ConditionalBarrier);
        if !may_come_second || self.chance(50) {
            Node::fixed(operator, [other, own])
        } else {
            Node::fixed(operator, [own, other])
        }
    }
}
