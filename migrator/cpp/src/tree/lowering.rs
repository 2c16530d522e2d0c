//! What the lowering of statements, expressions and declarators shares.

use tree_sitter::Node;

use super::bindings::{Binding, Bindings};
use super::form::{BindingId, Expression, ExpressionKind, Name, Shape};
use super::text::{Piece, Text};
use crate::lex::{Source, Span, Symbol};

/// How deep statements and expressions nest before the rest is unknown. It bounds the stack.
const DEEPEST: usize = 150;

pub(super) struct Lowering<'a> {
    pub source: &'a Source<'a>,
    pub text: &'a Text,
    pub bindings: Bindings,
    /// The tokens whose declarations are not among the bindings.
    pub unread: Vec<Span>,
    /// The variables that the parser took for types or templates.
    pub mistaken: Vec<usize>,
    pub has_lambdas: bool,
    depth: usize,
}

pub(super) fn children(node: Node<'_>) -> Vec<Node<'_>> {
    node.named_children(&mut node.walk()).collect()
}

impl<'a> Lowering<'a> {
    pub fn new(source: &'a Source<'a>, text: &'a Text) -> Lowering<'a> {
        Lowering {
            source,
            text,
            bindings: Bindings::default(),
            unread: Vec::new(),
            mistaken: Vec::new(),
            has_lambdas: false,
            depth: 0,
        }
    }

    pub fn first(&self, node: Node<'_>) -> &'a Piece {
        self.text.piece_at(node.start_byte())
    }

    pub fn end(&self, node: Node<'_>) -> usize {
        self.text.piece_at(node.end_byte().max(1) - 1).tokens.end
    }

    pub fn span(&self, node: Node<'_>) -> Span {
        self.first(node).tokens.start..self.end(node)
    }

    /// With the annotations before it.
    pub fn whole_span(&self, node: Node<'_>) -> Span {
        self.first(node).lead..self.end(node)
    }

    /// None where the nesting is too deep.
    pub fn nested<T>(&mut self, lower: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        self.depth += 1;
        let lowered = (self.depth <= DEEPEST).then(|| lower(self)).flatten();
        self.depth -= 1;
        lowered
    }

    /// A name may be pasted from several tokens.
    pub fn symbol(&self, name: Span) -> Symbol {
        match name.len() {
            1 => self.source.symbol(name.start),
            _ => Symbol::new(self.source.spell(name).replace(' ', "").as_bytes()),
        }
    }

    pub fn declare(
        &mut self,
        name: Span,
        scope: Span,
        specifiers: Span,
        (shape, depth): (Shape, usize),
        is_parameter: bool,
    ) -> BindingId {
        let binding = Binding {
            name: name.start,
            scope,
            specifiers,
            shape,
            depth,
            is_parameter,
            is_lambda: false,
        };
        self.bindings.declare(self.symbol(name), binding)
    }

    pub fn name(&self, tokens: Span) -> Name {
        let binding = self
            .bindings
            .find(self.symbol(tokens.clone()), tokens.start);
        Name {
            word: tokens.start,
            binding: binding.filter(|_| !self.source.follows_scope(tokens.start)),
        }
    }

    /// Each name in tokens that are not lowered.
    pub fn names_in(&self, tokens: Span) -> Vec<Expression> {
        let source = self.source;
        let names = tokens.filter(|&at| {
            source.is_identifier(at) && (!source.is_member_access(at) || source.has_arguments(at))
        });
        let expression = |at: usize| Expression {
            span: at..at + 1,
            kind: ExpressionKind::Name(self.name(at..at + 1), Vec::new()),
        };
        names.map(expression).collect()
    }

    /// The names in tokens that are not understood.
    pub fn give_up(&mut self, tokens: Span) -> Vec<Expression> {
        self.unread.push(tokens.clone());
        self.names_in(tokens)
    }

    /// Notes a type or template that starts with a variable: `(a) - b`, `a * b`, `a < b, c > (d)`.
    pub fn expect_no_variable(&mut self, node: Node<'_>) {
        let tokens = self.first(node).tokens.clone();
        if self.source.is_identifier(tokens.start)
            && !self.source.precedes_scope(tokens.start)
            && self.name(tokens.clone()).binding.is_some()
        {
            self.mistaken.push(tokens.start);
        }
    }
}
