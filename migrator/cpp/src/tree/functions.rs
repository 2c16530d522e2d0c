//! The two things that are parsed: a function's head, and its body.

use tree_sitter::Node;

use super::bindings::Bindings;
use super::form::{Parameter, Statement, StatementKind};
use super::lowering::{Lowering, children};
use super::macro_shapes::Macros;
use super::parser::{mask_errors, parse};
use super::text::{Repairs, Text};
use crate::lex::{Function, Source, Span};

/// How often a function is parsed before all of it is unknown.
const MOST_ATTEMPTS: usize = 8;

pub struct Head {
    pub template_parameters: Vec<Parameter>,
    pub parameters: Vec<Parameter>,
}

impl Head {
    /// None if the parser rejects it.
    pub fn parse(source: &Source<'_>, function: &Function, macros: &dyn Macros) -> Option<Head> {
        let parameters = function.parameter_list(source);
        let text = Text::of_function(
            source,
            macros,
            &Repairs::default(),
            function.template.clone(),
            parameters,
            None,
        );
        let tree = parse(&text.bytes).filter(|tree| !tree.root_node().has_error())?;
        let mut lowering = Lowering::new(source, &text);
        let mut declaration = tree.root_node().named_child(0)?;
        let mut template_parameters = Vec::new();
        if declaration.kind() == "template_declaration" {
            template_parameters =
                lowering.parameters(declaration.child_by_field_name("parameters")?)?;
            declaration = children(declaration).pop()?;
        }
        Some(Head {
            template_parameters,
            parameters: lowering.parameters(parameter_list(declaration)?)?,
        })
    }
}

fn parameter_list(function: Node<'_>) -> Option<Node<'_>> {
    function
        .child_by_field_name("declarator")?
        .child_by_field_name("parameters")
}

pub struct Body {
    /// A block, or else unknown.
    pub statement: Statement,
    pub bindings: Bindings,
    pub has_lambdas: bool,
    /// The tokens whose declarations are not among the bindings. Sorted by their start.
    unread: Vec<Span>,
}

impl Body {
    /// The statements that define a type or an alias.
    pub fn local_types(&self) -> Vec<Span> {
        let mut found = Vec::new();
        if !self.unread.is_empty() {
            self.statement.walk(&mut |statement| {
                let is_type = matches!(statement.kind, StatementKind::Definition);
                found.extend(is_type.then(|| statement.span.clone()));
            });
        }
        found
    }

    /// None for a function that is only declared.
    pub fn parse(source: &Source<'_>, function: &Function, macros: &dyn Macros) -> Option<Body> {
        let parameters = function.parameter_list(source);
        let block = function.body.map(|open| open..source.after(open))?;
        let mut repairs = Repairs::default();
        for attempt in 1.. {
            let text = Text::of_function(
                source,
                macros,
                &repairs,
                None,
                parameters.clone(),
                Some(block.clone()),
            );
            let mut lowering = Lowering::new(source, &text);
            let tree = parse(&text.bytes);
            let root = tree.as_ref().map(tree_sitter::Tree::root_node);
            let statement = root.filter(|root| !root.has_error()).and_then(|root| {
                let definition = root.named_child(0)?;
                lowering.bind_parameters(
                    parameter_list(definition)?,
                    parameters.start..block.end,
                    true,
                );
                Some(lowering.statement(definition.child_by_field_name("body")?, block.end))
            });
            let is_repaired = match (statement, root) {
                (Some(statement), _) if lowering.mistaken.is_empty() => {
                    return Some(Body::new(statement, lowering, parameters.end..block.start));
                }
                (Some(_), _) => {
                    repairs.values.extend(lowering.mistaken);
                    true
                }
                (None, Some(root)) => {
                    mask_errors(source, &text, root, &function.rest(), &mut repairs)
                }
                (None, None) => false,
            };
            if !is_repaired || attempt == MOST_ATTEMPTS {
                let mut lowering = Lowering::new(source, &text);
                let kind = StatementKind::Unknown(lowering.give_up(block.clone()));
                return Some(Body::new(
                    Statement {
                        span: block.clone(),
                        kind,
                    },
                    lowering,
                    parameters.start..block.start,
                ));
            }
        }
        None
    }

    fn new(statement: Statement, mut lowering: Lowering<'_>, before_body: Span) -> Body {
        lowering.unread.push(before_body);
        lowering.unread.sort_by_key(|span| span.start);
        Body {
            statement,
            bindings: lowering.bindings,
            has_lambdas: lowering.has_lambdas,
            unread: lowering.unread,
        }
    }

    /// Whether the bindings tell if this token declares a name.
    pub fn has_read(&self, at: usize) -> bool {
        let started = self.unread.partition_point(|span| span.start <= at);
        self.unread[..started]
            .last()
            .is_none_or(|span| span.end <= at)
    }
}
