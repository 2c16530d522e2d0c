//! Lowers expressions.

use tree_sitter::Node;

use super::form::{Binary, Expression, ExpressionKind, Name, Shape, Unary, Variable};
use super::lowering::{Lowering, children};
use super::text::Role;
use crate::lex::{Span, Word, one};

impl Lowering<'_> {
    pub(super) fn expression(&mut self, node: Node<'_>) -> Expression {
        let span = self.span(node);
        let kind = self.nested(|lowering| lowering.expression_kind(node));
        Expression {
            kind: kind.unwrap_or_else(|| ExpressionKind::Unknown(self.give_up(span.clone()))),
            span,
        }
    }

    fn field(&mut self, node: Node<'_>, name: &str) -> Option<Box<Expression>> {
        Some(Box::new(self.expression(node.child_by_field_name(name)?)))
    }

    fn list(&mut self, node: Node<'_>) -> Vec<Expression> {
        children(node)
            .into_iter()
            .map(|child| self.expression(child))
            .collect()
    }

    fn expression_kind(&mut self, node: Node<'_>) -> Option<ExpressionKind> {
        let operator = || {
            node.child_by_field_name("operator")
                .map_or(",", |operator| operator.kind())
        };
        let piece = self.first(node);
        Some(match node.kind() {
            "identifier" if piece.role == Role::MaskedOperand => return None,
            "identifier" if piece.role != Role::Written => self.macro_call(piece.tokens.clone()),
            "identifier" | "this" => {
                ExpressionKind::Name(self.name(piece.tokens.clone()), Vec::new())
            }
            "number_literal" if self.source.is_identifier(piece.tokens.start) => {
                ExpressionKind::Name(self.name(piece.tokens.clone()), Vec::new())
            }
            "number_literal"
            | "string_literal"
            | "concatenated_string"
            | "true"
            | "false"
            | "null" => ExpressionKind::Literal,
            "template_function" | "qualified_identifier" => {
                self.expect_no_variable(node);
                let word = self.last_word(node);
                let mut names = self.names_in(self.span(node));
                names.retain(|name| name.span.start != word);
                ExpressionKind::Name(
                    Name {
                        word,
                        binding: None,
                    },
                    names,
                )
            }
            "field_expression" => ExpressionKind::Member {
                object: self.field(node, "argument")?,
                word: self.last_word(node.child_by_field_name("field")?),
                is_arrow: operator() != ".",
            },
            "subscript_expression" => ExpressionKind::Element {
                base: self.field(node, "argument")?,
                indices: self.list(node.child_by_field_name("indices")?),
            },
            "call_expression" => self.call(node)?,
            "pointer_expression" if operator() == "*" => {
                ExpressionKind::Unary(Unary::Dereference, self.field(node, "argument")?)
            }
            "pointer_expression" => {
                ExpressionKind::Unary(Unary::Address, self.field(node, "argument")?)
            }
            "update_expression" => {
                ExpressionKind::Unary(Unary::Increment, self.field(node, "argument")?)
            }
            "unary_expression" => {
                ExpressionKind::Unary(Unary::Other, self.field(node, "argument")?)
            }
            "binary_expression" | "comma_expression" | "fold_expression" => {
                let kind = match operator() {
                    "/" | "%" => Binary::Divide,
                    "&&" | "||" | "and" | "or" => Binary::ShortCircuit,
                    "==" => Binary::Equal,
                    "," => Binary::Comma,
                    _ => Binary::Other,
                };
                ExpressionKind::Binary(
                    kind,
                    Box::new([*self.field(node, "left")?, *self.field(node, "right")?]),
                )
            }
            "assignment_expression" => ExpressionKind::Assignment {
                target: self.field(node, "left")?,
                value: self.field(node, "right")?,
                is_compound: operator() != "=",
            },
            "conditional_expression" => ExpressionKind::Conditional(self.list(node)),
            "cast_expression" => {
                self.expect_no_variable(node.child_by_field_name("type")?);
                ExpressionKind::Enclosed(self.field(node, "value")?)
            }
            "parenthesized_expression" | "parameter_pack_expansion" | "extension_expression" => {
                ExpressionKind::Enclosed(Box::new(self.expression(node.named_child(0)?)))
            }
            "initializer_list" | "argument_list" => ExpressionKind::List(self.list(node)),
            "initializer_pair" | "compound_literal_expression" => {
                ExpressionKind::Enclosed(self.field(node, "value")?)
            }
            "sizeof_expression"
            | "alignof_expression"
            | "offsetof_expression"
            | "requires_expression"
            | "..." => ExpressionKind::Unevaluated,
            "lambda_expression" => self.lambda(node)?,
            "gnu_asm_expression" => ExpressionKind::Assembly {
                outputs: self.operands(node, "output_operands"),
                inputs: self.operands(node, "input_operands"),
            },
            _ => return None,
        })
    }

    /// A macro's arguments need not be C++, so only their names are given.
    pub(super) fn macro_call(&mut self, tokens: Span) -> ExpressionKind {
        let name = ExpressionKind::Name(self.name(one(tokens.start)), Vec::new());
        if tokens.len() == 1 {
            return name;
        }
        let callee = Box::new(Expression {
            span: one(tokens.start),
            kind: name,
        });
        ExpressionKind::Call {
            callee,
            arguments: self.macro_arguments(self.source.arguments_of(tokens.start)),
        }
    }

    fn macro_arguments(&mut self, list: Span) -> Vec<Expression> {
        let source = self.source;
        let argument = |span: Span| Expression {
            kind: ExpressionKind::List(self.give_up(span.clone())),
            span,
        };
        source
            .split_macro_arguments(list)
            .into_iter()
            .map(argument)
            .collect()
    }

    fn last_word(&self, mut node: Node<'_>) -> usize {
        while let Some(inner) = node.child_by_field_name("name").or_else(|| {
            node.named_child(0)
                .filter(|_| node.kind() == "dependent_name")
        }) {
            node = inner;
        }
        self.span(node).start
    }

    fn call(&mut self, node: Node<'_>) -> Option<ExpressionKind> {
        let (function, list) = (
            node.child_by_field_name("function")?,
            node.child_by_field_name("arguments")?,
        );
        let (first, nodes) = (self.span(function).start, children(list));
        let is_cast = function.kind() == "primitive_type"
            || (function.kind() == "template_function"
                && self.source.word(first) == Word::Expression);
        let is_masked = nodes
            .first()
            .is_some_and(|&argument| self.first(argument).role == Role::MaskedOperand);
        Some(match nodes[..] {
            [operand] if is_cast => ExpressionKind::Enclosed(Box::new(self.expression(operand))),
            _ if is_cast => ExpressionKind::List(self.list(list)),
            _ if is_masked
                && function.kind() == "identifier"
                && self.source.looks_like_macro(first) =>
            {
                self.macro_call(self.span(node))
            }
            _ => ExpressionKind::Call {
                callee: Box::new(self.expression(function)),
                arguments: self.list(list),
            },
        })
    }

    fn operands(&mut self, assembly: Node<'_>, field: &str) -> Vec<Expression> {
        let operands = assembly
            .child_by_field_name(field)
            .into_iter()
            .flat_map(children);
        operands
            .filter_map(|operand| Some(*self.field(operand, "value")?))
            .collect()
    }

    fn lambda(&mut self, node: Node<'_>) -> Option<ExpressionKind> {
        let captures = node.child_by_field_name("captures")?;
        self.has_lambdas = true;
        let scope = self.end(captures)..self.end(node);
        let mut variables = Vec::new();
        for capture in children(captures)
            .into_iter()
            .filter(|capture| capture.kind() == "lambda_capture_initializer")
        {
            let name = self.span(capture.child_by_field_name("left")?);
            let shape = if self.source.punct(self.span(capture).start) == b'&' {
                Shape::Reference
            } else {
                Shape::Value
            };
            let value = Some(*self.field(capture, "right")?);
            let binding = self.declare(
                name.clone(),
                scope.clone(),
                name.start..name.start,
                (shape, 0),
                false,
            );
            variables.push(Variable {
                bindings: vec![binding],
                name,
                shape,
                value,
                is_assigned: true,
            });
        }
        let declarator = node.child_by_field_name("declarator");
        if let Some(list) =
            declarator.and_then(|declarator| declarator.child_by_field_name("parameters"))
        {
            variables.extend(self.bind_parameters(list, scope.clone(), false));
        }
        let body = Box::new(self.statement(node.child_by_field_name("body")?, scope.end));
        Some(ExpressionKind::Lambda { variables, body })
    }
}
