//! The state while one body is planned, and the walk over the statements of a block.

use std::collections::{BTreeMap, BTreeSet};

use super::insertions::Insertions;
use crate::analysis::Divergence;
use crate::lex::{Source, Span, Symbol, last};
use crate::rewrite::rewriter::Rewriter;
use crate::tree::{Statement, StatementKind};

/// The error completes "the tool cannot rewrite this, because ...".
pub(super) type Planned<T = ()> = Result<T, &'static str>;

pub(super) const UNREAD: &str = "it cannot follow the statements";
pub(super) const IN_CALLEE: &str =
    "a barrier lies in a library, a macro, a constructor, a stored lambda or a template's argument";
pub(super) const FIXED: &str = "a barrier lies in a function whose parameters it cannot add to";
pub(super) const WORKING_CONSTRUCTOR: &str =
    "a variable that is used after a barrier has a constructor that does work";
pub(super) const GOES_BACK: &str = "a `goto` goes back, or into a block";

/// What a function that inactive threads call gains.
pub(super) const PARAMETER: &str = "gs::activity gs_caller";

#[derive(Default)]
pub(super) struct Plan {
    pub insertions: Insertions,
    /// The functions that inactive threads will call. All functors have the name of operators.
    pub callees: BTreeSet<Symbol>,
    /// For the local lambdas that they will call, by where each ends. Two plans may hold the same.
    pub lambdas: BTreeMap<usize, Insertions>,
}

pub(super) struct Guards<'r, 'a> {
    pub rewriter: &'r Rewriter<'a>,
    pub source: &'a Source<'a>,
    pub divergence: &'r Divergence<'r, 'a>,
    pub insertions: Insertions,
    pub callees: BTreeSet<Symbol>,
    /// Whether some threads may be inactive by now.
    pub has_diverged: bool,
    /// Whether the threads get here although none of them may have meant to.
    pub is_speculative: bool,
    /// The first token of each local lambda that inactive threads call.
    pub lambdas: BTreeSet<usize>,
    /// The flags that `break` and `continue` set here.
    pub break_flag: String,
    pub continue_flag: String,
    /// One level of indentation.
    pub step: String,
    pub has_labels: bool,
    /// The first token of each statement that a branch or a loop controls without braces.
    pub lone_statements: BTreeSet<usize>,
    /// Where variables are declared that inactive threads do not keep up to date.
    pub stalled: Vec<Span>,
    /// The labels that threads wait for, and whether each has been met.
    pub labels: BTreeMap<usize, bool>,
    /// How many constructs have been numbered.
    pub count: usize,
}

impl Guards<'_, '_> {
    pub fn label_flag(&self, label: usize) -> String {
        format!("gs_goes_to_{}", self.source.string(label))
    }

    pub fn has_barrier(&self, span: &Span) -> bool {
        self.divergence.barriers.any_in(span.clone())
    }

    pub fn next_number(&mut self) -> usize {
        self.count += 1;
        self.count
    }

    /// Rewrites statements of one block. Their declarations are in scope until `scope_end`.
    pub fn sequence(&mut self, statements: &[&Statement], scope_end: usize) -> Planned {
        let mut start = 0;
        for (at, statement) in statements.iter().enumerate() {
            let is_label = matches!(statement.kind, StatementKind::Label { .. });
            if is_label || self.has_barrier(&statement.span) {
                self.work(&statements[start..at], scope_end)?;
                if is_label {
                    self.arrive(statement)
                } else {
                    self.collective(statement)?
                }
                start = at + 1;
                continue;
            }
            let exits = self.exits(statement);
            let is_split = statements
                .get(at + 1)
                .is_some_and(|next| self.source.is_split(last(&statement.span), next.span.start));
            if exits.is_empty() && !is_split {
                continue;
            }
            let label = exits
                .iter()
                .any(|exit| !exit.is_last)
                .then(|| format!("gs_after_exit{}", self.next_number()));
            for exit in &exits {
                self.deactivate(exit.statement, label.as_deref().filter(|_| !exit.is_last))?;
            }
            self.work(&statements[start..=at], scope_end)?;
            if let Some(label) = label {
                self.insertions
                    .after(last(&statement.span), format!(" {label}:;"));
            }
            self.has_diverged |= !exits.is_empty();
            start = at + 1;
        }
        self.work(&statements[start..], scope_end)
    }
}
