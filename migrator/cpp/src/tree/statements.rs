//! Lowers statements.

use tree_sitter::Node;

use super::form::{Expression, ExpressionKind, Header, Loop, LoopKind, Statement, StatementKind};
use super::lowering::{Lowering, children};
use super::text::Role;
use crate::lex::Word;

impl Lowering<'_> {
    /// What it declares is in scope until `scope_end`.
    pub(super) fn statement(&mut self, node: Node<'_>, scope_end: usize) -> Statement {
        let span = self.whole_span(node);
        let kind = self.nested(|lowering| lowering.statement_kind(node, scope_end));
        Statement {
            kind: kind.unwrap_or_else(|| StatementKind::Unknown(self.give_up(span.clone()))),
            span,
        }
    }

    fn body(&mut self, node: Node<'_>) -> Box<Statement> {
        Box::new(self.statement(node, self.end(node)))
    }

    fn statement_kind(&mut self, node: Node<'_>, scope_end: usize) -> Option<StatementKind> {
        let (piece, end) = (self.first(node), self.end(node));
        let keyword = piece.tokens.start;
        let field = |name| node.child_by_field_name(name);
        Some(match node.kind() {
            "compound_statement" => StatementKind::Block(self.block(node)),
            "expression_statement" if piece.role == Role::MaskedStatement => return None,
            "expression_statement" => match node.named_child(0) {
                Some(expression) => StatementKind::Expression(self.expression(expression)),
                None => StatementKind::Empty,
            },
            "declaration" => self.declaration(node, None, scope_end)?,
            "type_definition"
            | "alias_declaration"
            | "using_declaration"
            | "namespace_alias_definition"
            | "static_assert_declaration"
            | "struct_specifier"
            | "class_specifier"
            | "union_specifier"
            | "enum_specifier" => {
                self.unread.push(self.span(node));
                StatementKind::Definition
            }
            "if_statement" => StatementKind::If {
                keyword,
                is_constexpr: self.source.word(keyword + 1) == Word::Constexpr,
                header: self.header(field("condition")?, end)?,
                body: self.body(field("consequence")?),
                otherwise: match field("alternative") {
                    Some(clause) => {
                        Some((self.span(clause).start, self.body(clause.named_child(0)?)))
                    }
                    None => None,
                },
            },
            "switch_statement" => StatementKind::Switch {
                header: self.header(field("condition")?, end)?,
                body: self.body(field("body")?),
            },
            "while_statement" | "do_statement" | "for_statement" | "for_range_loop" => {
                StatementKind::Loop(self.repetition(node)?)
            }
            "return_statement" => StatementKind::Return {
                keyword,
                value: node.named_child(0).map(|value| self.expression(value)),
            },
            "break_statement" => StatementKind::Break { keyword },
            "continue_statement" => StatementKind::Continue { keyword },
            "goto_statement" => StatementKind::Goto {
                keyword,
                label: self.span(field("label")?).start,
            },
            _ => return None,
        })
    }

    /// The parser puts statements within their labels. Here they follow them.
    fn block(&mut self, node: Node<'_>) -> Vec<Statement> {
        let (scope_end, mut statements) = (self.end(node), Vec::new());
        let mut pending = children(node);
        pending.reverse();
        while let Some(child) = pending.pop() {
            if !matches!(child.kind(), "case_statement" | "labeled_statement") {
                let mut statement = self.statement(child, scope_end);
                // The semicolon after a type is no part of its node.
                statement.span.end += usize::from(
                    child.kind().ends_with("_specifier")
                        && self.source.punct(statement.span.end) == b';',
                );
                statements.push(statement);
                continue;
            }
            let mut parts: Vec<_> = child.children(&mut child.walk()).collect();
            let colon = parts
                .iter()
                .position(|part| part.kind() == ":")
                .unwrap_or(0);
            statements.push(Statement {
                span: self.first(child).lead..self.end(parts[colon]),
                kind: StatementKind::Label {
                    name: child
                        .child_by_field_name("label")
                        .map(|name| self.span(name).start),
                },
            });
            pending.extend(parts.drain(colon + 1..).rev().filter(Node::is_named));
        }
        statements
    }

    fn header(&mut self, clause: Node<'_>, scope_end: usize) -> Option<Header> {
        let mut start = self.initializer(clause, scope_end);
        let value = clause.child_by_field_name("value")?;
        let condition = if value.kind() == "declaration" {
            let declaration = self.statement(value, scope_end);
            let StatementKind::Declaration { variables, .. } = &declaration.kind else {
                return None;
            };
            let span = variables.first()?.name.clone();
            start.push(declaration);
            Expression {
                kind: ExpressionKind::Name(self.name(span.clone()), Vec::new()),
                span,
            }
        } else {
            self.expression(value)
        };
        Some(Header {
            close: self.end(clause) - 1,
            start,
            condition: Some(condition),
        })
    }

    fn initializer(&mut self, node: Node<'_>, scope_end: usize) -> Vec<Statement> {
        let lower = |initializer: Node<'_>| match initializer.kind() {
            "declaration" => self.statement(initializer, scope_end),
            "init_statement" => {
                self.statement(initializer.named_child(0).unwrap_or(initializer), scope_end)
            }
            _ => Statement {
                span: self.span(initializer),
                kind: StatementKind::Expression(self.expression(initializer)),
            },
        };
        Vec::from_iter(node.child_by_field_name("initializer").map(lower))
    }

    fn repetition(&mut self, node: Node<'_>) -> Option<Loop> {
        let (piece, end) = (self.first(node), self.end(node));
        let field = |name| node.child_by_field_name(name);
        let body = field("body")?;
        let close = self.source.partner(piece.tokens.start + 1);
        let (kind, header) = match node.kind() {
            _ if piece.role == Role::MacroHeader => {
                let condition = Expression {
                    kind: self.macro_call(piece.tokens.clone()),
                    span: piece.tokens.clone(),
                };
                (
                    LoopKind::Macro,
                    Header {
                        close: piece.tokens.end - 1,
                        start: Vec::new(),
                        condition: Some(condition),
                    },
                )
            }
            "while_statement" => (LoopKind::While, self.header(field("condition")?, end)?),
            "do_statement" => {
                let (body, parentheses) = (self.body(body), field("condition")?);
                let condition = Some(self.expression(parentheses.named_child(0)?));
                let header = Header {
                    close: self.end(parentheses) - 1,
                    start: Vec::new(),
                    condition,
                };
                return Some(Loop {
                    kind: LoopKind::Do,
                    header,
                    body,
                });
            }
            "for_statement" => {
                let start = self.initializer(node, end);
                let condition = field("condition").map(|condition| self.expression(condition));
                let step = field("update").map(|step| self.expression(step));
                let semicolon = field("update").map_or(close, |step| self.first(step).lead) - 1;
                (
                    LoopKind::For { semicolon, step },
                    Header {
                        close,
                        start,
                        condition,
                    },
                )
            }
            _ => {
                let mut start = self.initializer(node, end);
                let condition = Some(self.expression(field("right")?));
                let span = self.span(field("type")?).start..self.end(field("declarator")?);
                start.push(Statement {
                    span,
                    kind: self.declaration(node, Some(close), end)?,
                });
                (
                    LoopKind::Range,
                    Header {
                        close,
                        start,
                        condition,
                    },
                )
            }
        };
        Some(Loop {
            kind,
            header,
            body: self.body(body),
        })
    }
}
