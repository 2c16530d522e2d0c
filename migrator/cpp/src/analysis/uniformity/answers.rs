//! What is found out about one function.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::lex::Span;
use crate::tree::{Expression, Statement};

/// A variable, a condition or a value. Having nodes for the last two keeps the graph as small as
/// the function. The first nodes are the bindings.
pub type Node = usize;

#[derive(Default)]
pub struct Uniformity<'a> {
    /// The variables that each name, or each use of a macro, reads.
    pub(super) variables: FxHashMap<usize, Vec<Node>>,
    /// The value of each statement's expression, each condition and each argument.
    pub(super) values: FxHashMap<Span, Node>,
    /// What decides whether a statement runs, by its first token.
    pub(super) controls: FxHashMap<usize, Node>,
    pub(super) varying: FxHashSet<Node>,
    pub(super) initial_values: FxHashMap<Node, &'a Expression>,
    pub(super) declarations: FxHashMap<Node, usize>,
    /// The variables that change after their declaration, other than in the header of a `for`.
    pub(super) reassigned: FxHashSet<Node>,
    /// The arguments that may point to a variable of the thread.
    pub(super) private_pointers: FxHashSet<Span>,
}

impl<'a> Uniformity<'a> {
    /// For a condition, an initializer, an argument or a whole statement. Any other is said to vary.
    pub fn varies(&self, expression: &Expression) -> bool {
        self.values
            .get(&expression.span)
            .is_none_or(|node| self.varying.contains(node))
    }

    /// Whether a callee may find this argument, or what it points to, different in each thread.
    pub fn argument_varies(&self, argument: &Expression) -> bool {
        self.varies(argument) || self.private_pointers.contains(&argument.span)
    }

    /// Whether only some of the threads that are left may get to this statement.
    pub fn is_divergent(&self, statement: &Statement) -> bool {
        self.controls
            .get(&statement.span.start)
            .is_none_or(|node| self.varying.contains(node))
    }

    /// The variables that a name, or the use of a macro, reads.
    pub fn variables(&self, at: usize) -> &[Node] {
        self.variables.get(&at).map_or(&[], Vec::as_slice)
    }

    pub fn initial_value(&self, variable: Node) -> Option<&'a Expression> {
        self.initial_values.get(&variable).copied()
    }

    /// Whether the variable is declared in one of the spans.
    pub fn is_declared_in(&self, variable: Node, spans: &[Span]) -> bool {
        self.declarations
            .get(&variable)
            .is_some_and(|at| spans.iter().any(|span| span.contains(at)))
    }

    pub fn is_reassigned(&self, variable: Node) -> bool {
        self.reassigned.contains(&variable)
    }
}
