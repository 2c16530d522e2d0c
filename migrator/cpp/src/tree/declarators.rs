//! Lowers declarations and parameters.

use tree_sitter::Node;

use super::form::{Expression, ExpressionKind, Parameter, Shape, StatementKind, Variable};
use super::lowering::{Lowering, children};
use super::text::Role;
use crate::lex::{Span, punct};

struct Declarator<'t> {
    /// Several for a structured binding, and none for an abstract declarator.
    names: Vec<Span>,
    /// Where the name is, or would be.
    place: usize,
    shape: Shape,
    depth: usize,
    is_pack: bool,
    /// The parentheses after the name, which the parser takes for parameters.
    arguments: Option<Node<'t>>,
}

impl Lowering<'_> {
    /// `place` is the token after the type.
    fn declarator<'t>(&self, mut node: Option<Node<'t>>, place: usize) -> Declarator<'t> {
        let mut found = Declarator {
            names: Vec::new(),
            place,
            shape: Shape::Value,
            depth: 0,
            is_pack: false,
            arguments: None,
        };
        while let Some(outer) = node {
            let last_child = || children(outer).pop();
            let (shape, inner) = match outer.kind().trim_start_matches("abstract_") {
                "pointer_declarator" => (Shape::Pointer, outer.child_by_field_name("declarator")),
                "reference_declarator" => (Shape::Reference, last_child()),
                "array_declarator" => (Shape::Array, outer.child_by_field_name("declarator")),
                "function_declarator" => (Shape::Function, outer.child_by_field_name("declarator")),
                "parenthesized_declarator" => (found.shape, last_child()),
                "variadic_declarator" => {
                    found.is_pack = true;
                    (found.shape, last_child())
                }
                "structured_binding_declarator" => {
                    found.names = children(outer)
                        .into_iter()
                        .map(|name| self.span(name))
                        .collect();
                    break;
                }
                _ => {
                    found.names = vec![self.span(outer)];
                    break;
                }
            };
            let is_suffix = matches!(shape, Shape::Array | Shape::Function) && shape != found.shape
                || outer.kind().ends_with("array_declarator");
            found.place = if is_suffix {
                self.span(outer).start
            } else {
                self.end(outer)
            };
            found.depth += usize::from(
                ["pointer_declarator", "array_declarator"]
                    .iter()
                    .any(|kind| outer.kind().ends_with(kind)),
            );
            found.arguments = outer.child_by_field_name("parameters");
            if found.shape != Shape::Function {
                found.shape = shape;
            }
            node = inner;
        }
        found
    }

    /// The variables' scopes end at `scope_end`, and start at `scope_start` or else at their names.
    pub(super) fn declaration(
        &mut self,
        node: Node<'_>,
        scope_start: Option<usize>,
        scope_end: usize,
    ) -> Option<StatementKind> {
        let of = node.child_by_field_name("type")?;
        self.expect_no_variable(of);
        if of.child_by_field_name("body").is_some() {
            self.unread.push(self.span(of));
        }
        let declarators: Vec<_> = node
            .children_by_field_name("declarator", &mut node.walk())
            .collect();
        // The header of a loop over a range is one node with the loop.
        let start = if scope_start.is_some() {
            self.span(node).start + 2
        } else {
            self.first(node).lead
        };
        let specifiers = start..self.span(*declarators.first()?).start;
        let mut variables = Vec::new();
        for whole in declarators {
            let (declarator, value) = match whole.kind() {
                "init_declarator" => (
                    whole.child_by_field_name("declarator"),
                    whole.child_by_field_name("value"),
                ),
                _ => (Some(whole), node.child_by_field_name("value")),
            };
            let Declarator {
                names,
                shape,
                depth,
                arguments,
                ..
            } = self.declarator(declarator, specifiers.end);
            // Functions are rarely declared in functions, so `T a(b, c)` is a variable.
            let shape = if arguments.is_some() {
                Shape::Value
            } else {
                shape
            };
            let name = names.first()?.start..names.last()?.end;
            let scope = scope_start.unwrap_or(name.start)..scope_end;
            let bindings: Vec<_> = names
                .into_iter()
                .map(|name| {
                    self.declare(
                        name,
                        scope.clone(),
                        specifiers.clone(),
                        (shape, depth),
                        false,
                    )
                })
                .collect();
            if value.is_some_and(|value| value.kind() == "lambda_expression") {
                self.bindings.mark_lambda(*bindings.first()?);
            }
            let is_assigned =
                value.is_some_and(|value| self.source.punct(self.first(value).lead - 1) == b'=');
            let value = match (value, arguments) {
                (Some(value), _) => Some(self.expression(value)),
                (None, Some(arguments)) => Some(self.constructor_arguments(arguments)),
                (None, None) => None,
            };
            variables.push(Variable {
                bindings,
                name,
                shape,
                is_assigned,
                value,
            });
        }
        Some(StatementKind::Declaration {
            specifiers,
            variables,
        })
    }

    /// Unless they are bare names, the first is marked so that the next parse reads expressions.
    fn constructor_arguments(&mut self, list: Node<'_>) -> Expression {
        let (source, span) = (self.source, self.span(list));
        let names = self.names_in(span.clone());
        if source
            .inside(span.start)
            .all(|at| source.is_name(at) || source.punct(at) == b',')
        {
            return Expression {
                span,
                kind: ExpressionKind::List(names),
            };
        }
        let first = source.inside(span.start).start;
        let is_value = source.is_identifier(first)
            && (source.has_arguments(first) || !source.is_function_or_type(first));
        self.mistaken.extend(is_value.then_some(first));
        Expression {
            span,
            kind: ExpressionKind::Unknown(names),
        }
    }

    /// None if they are masked.
    pub(super) fn parameters(&mut self, list: Node<'_>) -> Option<Vec<Parameter>> {
        let nodes = children(list);
        if nodes
            .iter()
            .any(|&node| self.first(node).role == Role::MaskedOperand)
        {
            self.unread.push(self.span(list));
            return None;
        }
        let is_void = |node: &Node<'_>| {
            self.span(*node).len() == 1 && self.source.bytes(self.span(*node).start) == b"void"
        };
        Some(
            nodes
                .iter()
                .filter(|node| !is_void(node))
                .map(|&node| self.parameter(node))
                .collect(),
        )
    }

    fn parameter(&self, node: Node<'_>) -> Parameter {
        let span = self.whole_span(node);
        let default = node
            .children(&mut node.walk())
            .find(|child| child.kind() == "=");
        let end = default.map_or(span.end, |equals| self.first(equals).lead);
        let type_parameter = |name: Option<Node<'_>>, is_pack| Parameter {
            name: name.map_or(end..end, |name| self.span(name)),
            specifiers: span.start..span.start,
            span: span.clone(),
            shape: Shape::Value,
            depth: 0,
            is_pack,
            is_type: true,
        };
        match node.kind() {
            "type_parameter_declaration" => type_parameter(node.named_child(0), false),
            "variadic_type_parameter_declaration" => type_parameter(node.named_child(0), true),
            "optional_type_parameter_declaration" => {
                type_parameter(node.child_by_field_name("name"), false)
            }
            "template_template_parameter_declaration" => match children(node).pop() {
                Some(inner) => Parameter {
                    span,
                    ..self.parameter(inner)
                },
                None => type_parameter(None, false),
            },
            _ => {
                let declarator = node.child_by_field_name("declarator");
                let specifiers =
                    span.start..declarator.map_or(end, |declarator| self.span(declarator).start);
                let Declarator {
                    mut names,
                    place,
                    shape,
                    depth,
                    is_pack,
                    ..
                } = self.declarator(declarator, end);
                // What the parser was not given lies before the name.
                let place = (place..)
                    .find(|&at| {
                        !self.source.is_name(at) && self.source.punct(at) != punct::ELLIPSIS
                    })
                    .unwrap_or(place);
                let name = names.pop().unwrap_or(place..place);
                let is_pack = is_pack || self.source.punct(name.start - 1) == punct::ELLIPSIS;
                Parameter {
                    name,
                    span,
                    specifiers,
                    shape,
                    depth,
                    is_pack,
                    is_type: false,
                }
            }
        }
    }

    /// Declares the named parameters.
    pub(super) fn bind_parameters(
        &mut self,
        list: Node<'_>,
        scope: Span,
        of_function: bool,
    ) -> Vec<Variable> {
        let named = self
            .parameters(list)
            .into_iter()
            .flatten()
            .filter(|parameter| !parameter.name.is_empty());
        let variable = |Parameter {
                            name,
                            specifiers,
                            shape,
                            depth,
                            ..
                        }| {
            let shape = if shape == Shape::Array {
                Shape::Pointer
            } else {
                shape
            };
            let binding = self.declare(
                Span::clone(&name),
                scope.clone(),
                specifiers,
                (shape, depth),
                of_function,
            );
            Variable {
                bindings: vec![binding],
                name,
                shape,
                value: None,
                is_assigned: false,
            }
        };
        named.map(variable).collect()
    }
}
