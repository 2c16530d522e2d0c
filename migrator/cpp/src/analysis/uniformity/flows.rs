//! The graph of what flows into what, and the variables that are its nodes.

use graphshift_core::Effects;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::analysis::aliases::Aliases;
use crate::analysis::expansions::Expansions;
use crate::analysis::view::{FileView, Routine};
use crate::index::Traits;
use crate::lex::{Span, Symbol};
use crate::tree::{Binding, Body, Name, Shape};

use super::answers::{Node, Uniformity};

/// Gathers what flows into what.
pub(super) struct Flows<'e, 'a> {
    pub view: &'a FileView<'a>,
    pub expansions: &'e Expansions<'a>,
    pub routine: Routine<'a>,
    pub body: &'a Body,
    pub aliases: Aliases,
    pub found: Uniformity<'a>,
    pub edges: Vec<Vec<Node>>,
    /// The node that varies by itself.
    pub origin: Node,
    /// All threads read the same from these, whoever wrote it.
    pub shared: FxHashSet<Node>,
    /// The variables that the function does not declare.
    pub outer: FxHashMap<Symbol, Node>,
    /// For each group of aliases that has addressed variables, what is stored through it.
    pub indirect: FxHashMap<Node, Node>,
    /// The variables that a `for` has started afresh, and the nodes that stand for them within it.
    pub counters: Vec<(Node, Node)>,
    /// What decides whether a thread has skipped the rest of this round of the innermost loop.
    pub skipped: Option<Node>,
    /// The local types and aliases that name something which reads the thread's index.
    pub per_thread_types: Vec<Span>,
}

/// What decides whether the statements here run, and what a jump from here decides too.
#[derive(Clone, Copy)]
pub(super) struct Control {
    pub here: Node,
    pub after_break: Node,
    pub after_goto: Node,
}

impl<'a> Uniformity<'a> {
    /// `is_uniform` says that of a parameter, by the token of its name.
    pub fn new(
        expansions: &Expansions<'a>,
        routine: Routine<'a>,
        body: &'a Body,
        is_uniform: impl Fn(usize) -> bool,
    ) -> Self {
        let (view, origin) = (routine.view, body.bindings.iter().len());
        let mut flows = Flows {
            view,
            expansions,
            routine,
            body,
            aliases: Aliases::new(view, body, routine.is_kernel()),
            found: Uniformity::default(),
            edges: vec![Vec::new(); origin + 1],
            origin,
            shared: FxHashSet::default(),
            outer: FxHashMap::default(),
            indirect: FxHashMap::default(),
            counters: Vec::new(),
            skipped: None,
            per_thread_types: Vec::new(),
        };
        for span in body.local_types() {
            if span.clone().any(|at| {
                view.source.is_identifier(at)
                    && (view.has_effect(at, Effects::PER_THREAD)
                        || flows.is_per_thread_local_type(at))
            }) {
                flows.per_thread_types.push(span);
            }
        }
        for (node, binding) in body.bindings.iter().enumerate() {
            flows.found.declarations.insert(node, binding.name);
            let specifiers = view
                .context
                .specifiers(view.source, binding.specifiers.clone());
            let is_block = view
                .type_names(binding)
                .any(|at| view.ruled_effects(at).contains(Effects::BLOCK_GROUP));
            if specifiers.contains(Traits::SHARED) || is_block {
                flows.shared.insert(node);
            } else if if binding.is_parameter {
                !is_uniform(binding.name)
            } else {
                flows.has_per_thread_type(binding)
            } {
                flows.edges[origin].push(node);
            }
        }
        for (variable, group) in flows
            .aliases
            .addressed()
            .filter(|(id, _)| !flows.shared.contains(id))
            .collect::<Vec<_>>()
        {
            let node = flows
                .indirect
                .get(&group)
                .copied()
                .unwrap_or_else(|| flows.node());
            flows.indirect.insert(group, node);
            flows.edges[node].push(variable);
        }
        // What a pointer or reference of the group reads is what any of them stored.
        for variable in 0..origin {
            if let Some(&node) = flows
                .indirect
                .get(&flows.aliases.group(variable))
                .filter(|_| !view.is_scalar(body.bindings.get(variable)))
            {
                flows.edges[node].push(variable);
            }
        }
        let start = flows.node();
        flows.statement(
            &body.statement,
            Control {
                here: start,
                after_break: start,
                after_goto: start,
            },
        );
        flows.finish()
    }
}

impl<'a> Flows<'_, 'a> {
    pub fn finish(mut self) -> Uniformity<'a> {
        for &node in self.indirect.values() {
            if self.found.reassigned.contains(&node) {
                self.found.reassigned.extend(&self.edges[node]);
            }
        }
        let mut pending = vec![self.origin];
        while let Some(node) = pending.pop() {
            if !self.shared.contains(&node) && self.found.varying.insert(node) {
                pending.extend(&self.edges[node]);
            }
        }
        self.found
    }

    pub fn node(&mut self) -> Node {
        self.edges.push(Vec::new());
        self.edges.len() - 1
    }

    /// A node that varies if any of these does.
    pub fn join(&mut self, sources: impl IntoIterator<Item = Node>) -> Node {
        let node = self.node();
        for source in sources {
            self.edges[source].push(node);
        }
        node
    }

    /// Whether its constructor, or a conversion, may read the thread's index.
    pub fn has_per_thread_type(&self, binding: &Binding) -> bool {
        let view = self.view;
        binding.shape != Shape::Pointer
            && view.type_names(binding).any(|at| {
                if self.is_per_thread_local_type(at) {
                    return true;
                }
                let is_type =
                    view.is_template_parameter(at) || view.traits(at).contains(Traits::TYPE);
                is_type
                    && view
                        .context
                        .has_own_effect(view.constructor_of(at), Effects::PER_THREAD)
            })
    }

    pub fn is_per_thread_local_type(&self, name: usize) -> bool {
        let mut types = self.per_thread_types.iter();
        types.any(|span| self.view.is_declared_in(name, span.clone()))
    }

    pub fn variable(&mut self, name: Name) -> Node {
        self.lookup(name.binding, self.view.source.symbol(name.word))
    }

    /// The variable that a name means at a token.
    pub fn variable_at(&mut self, name: Symbol, at: usize) -> (Option<Node>, Node) {
        let binding = self.body.bindings.find(name, at);
        (binding, self.lookup(binding, name))
    }

    pub fn lookup(&mut self, binding: Option<Node>, name: Symbol) -> Node {
        let node = binding
            .or_else(|| self.outer.get(&name).copied())
            .unwrap_or_else(|| {
                let node = self.node();
                self.outer.insert(name, node);
                if self.routine.may_be_of_object(name) {
                    self.edges[self.origin].push(node);
                    self.found.reassigned.insert(node);
                } else if self.view.context.traits(name).contains(Traits::WRAPPED) {
                    // Others may change it while a thread is inactive.
                    self.shared.insert(node);
                    self.found.reassigned.insert(node);
                }
                node
            });
        let counter = self.counters.iter().rfind(|(outer, _)| *outer == node);
        counter.map_or(node, |&(_, counter)| counter)
    }
}
