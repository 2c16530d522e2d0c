//! The typed form that every analysis reads. Places are tokens of the source.

use std::slice::from_ref;

use crate::lex::Span;

/// A binding's place among those of its function.
pub type BindingId = usize;

#[derive(Debug)]
pub struct Statement {
    pub span: Span,
    pub kind: StatementKind,
}

#[derive(Debug)]
pub enum StatementKind {
    Block(Vec<Statement>),
    Expression(Expression),
    Declaration {
        specifiers: Span,
        variables: Vec<Variable>,
    },
    /// A type, an alias or a static assertion.
    Definition,
    Empty,
    If {
        keyword: usize,
        is_constexpr: bool,
        header: Header,
        body: Box<Statement>,
        otherwise: Option<(usize, Box<Statement>)>,
    },
    Switch {
        header: Header,
        body: Box<Statement>,
    },
    Loop(Loop),
    Return {
        keyword: usize,
        value: Option<Expression>,
    },
    Break {
        keyword: usize,
    },
    Continue {
        keyword: usize,
    },
    Goto {
        keyword: usize,
        label: usize,
    },
    /// Also `case` and `default`, which have no name.
    Label {
        name: Option<usize>,
    },
    /// It may do anything with these names, and may leave.
    Unknown(Vec<Expression>),
}

/// What stands in the parentheses of `if`, `switch` or a loop.
#[derive(Debug)]
pub struct Header {
    /// The closing parenthesis.
    pub close: usize,
    /// What runs first, and a variable that the condition declares.
    pub start: Vec<Statement>,
    pub condition: Option<Expression>,
}

#[derive(Debug)]
pub struct Loop {
    pub kind: LoopKind,
    pub header: Header,
    pub body: Box<Statement>,
}

#[derive(Debug)]
pub enum LoopKind {
    /// `semicolon` is the one after the condition.
    For {
        semicolon: usize,
        step: Option<Expression>,
    },
    While,
    Do,
    /// The header's start declares the element, and its condition is the range.
    Range,
    /// A macro that controls the statement after it. The condition is its call.
    Macro,
}

#[derive(Debug)]
pub struct Variable {
    /// Several for a structured binding.
    pub bindings: Vec<BindingId>,
    pub name: Span,
    pub shape: Shape,
    /// A [`ExpressionKind::List`] for braces, and for parentheses after the name.
    pub value: Option<Expression>,
    /// Whether `=` gives the value.
    pub is_assigned: bool,
}

/// What a declarator makes of its name.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    Value,
    Pointer,
    Reference,
    Array,
    /// A function, or a pointer or reference to one.
    Function,
}

/// Of a function or a template.
#[derive(Debug, Clone)]
pub struct Parameter {
    pub span: Span,
    /// Where there is no name, this is empty and says where one would stand.
    pub name: Span,
    pub specifiers: Span,
    pub shape: Shape,
    /// How many pointers and arrays its declarator has.
    pub depth: usize,
    pub is_pack: bool,
    pub is_type: bool,
}

#[derive(Debug)]
pub struct Expression {
    pub span: Span,
    pub kind: ExpressionKind,
}

#[derive(Debug, Clone, Copy)]
pub struct Name {
    /// The last word, before any template arguments.
    pub word: usize,
    /// None for what the function does not declare.
    pub binding: Option<BindingId>,
}

#[derive(Debug)]
pub enum ExpressionKind {
    Literal,
    /// With the names in its template arguments.
    Name(Name, Vec<Expression>),
    Member {
        object: Box<Expression>,
        word: usize,
        is_arrow: bool,
    },
    Element {
        base: Box<Expression>,
        indices: Vec<Expression>,
    },
    Call {
        callee: Box<Expression>,
        arguments: Vec<Expression>,
    },
    Unary(Unary, Box<Expression>),
    Binary(Binary, Box<[Expression; 2]>),
    Assignment {
        target: Box<Expression>,
        value: Box<Expression>,
        is_compound: bool,
    },
    /// The condition, and then the two values.
    Conditional(Vec<Expression>),
    /// Parentheses, a cast or the expansion of a pack.
    Enclosed(Box<Expression>),
    List(Vec<Expression>),
    /// `sizeof` and its kin.
    Unevaluated,
    /// The captures that have a value, and the parameters, are its variables.
    Lambda {
        variables: Vec<Variable>,
        body: Box<Statement>,
    },
    Assembly {
        outputs: Vec<Expression>,
        inputs: Vec<Expression>,
    },
    /// It may do anything with these names.
    Unknown(Vec<Expression>),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Unary {
    Dereference,
    Address,
    /// Also a decrement.
    Increment,
    Other,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Binary {
    /// Also the remainder.
    Divide,
    /// `&&` or `||`.
    ShortCircuit,
    Equal,
    Comma,
    Other,
}

/// Two lists, and the values of variables. Walks visit every node many times, so they allocate nothing.
fn joined<'a>(
    first: &'a [Expression],
    second: &'a [Expression],
    variables: &'a [Variable],
) -> impl Iterator<Item = &'a Expression> {
    let values = variables
        .iter()
        .filter_map(|variable| variable.value.as_ref());
    first.iter().chain(second).chain(values)
}

impl Statement {
    pub fn header(&self) -> Option<&Header> {
        match &self.kind {
            StatementKind::If { header, .. }
            | StatementKind::Switch { header, .. }
            | StatementKind::Loop(Loop { header, .. }) => Some(header),
            _ => None,
        }
    }

    /// Those that it declares itself.
    pub fn variables(&self) -> &[Variable] {
        match &self.kind {
            StatementKind::Declaration { variables, .. } => variables,
            _ => &[],
        }
    }

    /// The statements of a block, or those that a header controls.
    pub fn children(&self) -> Vec<&Statement> {
        self.each_child().collect()
    }

    fn each_child(&self) -> impl Iterator<Item = &Statement> {
        let (first, last): (&[Statement], _) = match &self.kind {
            StatementKind::Block(statements) => (statements, None),
            StatementKind::If {
                body, otherwise, ..
            } => (
                from_ref(body),
                otherwise.as_ref().map(|(_, other)| &**other),
            ),
            StatementKind::Switch { body, .. } | StatementKind::Loop(Loop { body, .. }) => {
                (from_ref(body), None)
            }
            StatementKind::Expression(_)
            | StatementKind::Declaration { .. }
            | StatementKind::Definition
            | StatementKind::Empty
            | StatementKind::Return { .. }
            | StatementKind::Break { .. }
            | StatementKind::Continue { .. }
            | StatementKind::Goto { .. }
            | StatementKind::Label { .. }
            | StatementKind::Unknown(_) => (&[], None),
        };
        first.iter().chain(last)
    }

    /// The expressions that belong to this statement, and to none within it.
    pub fn expressions(&self) -> impl Iterator<Item = &Expression> {
        match &self.kind {
            StatementKind::Expression(expression) => joined(from_ref(expression), &[], &[]),
            StatementKind::Declaration { variables, .. } => joined(&[], &[], variables),
            StatementKind::Loop(Loop {
                kind: LoopKind::For { step, .. },
                header,
                ..
            }) => joined(header.condition.as_slice(), step.as_slice(), &[]),
            StatementKind::If { header, .. }
            | StatementKind::Switch { header, .. }
            | StatementKind::Loop(Loop { header, .. }) => {
                joined(header.condition.as_slice(), &[], &[])
            }
            StatementKind::Return { value, .. } => joined(value.as_slice(), &[], &[]),
            StatementKind::Unknown(names) => joined(names, &[], &[]),
            StatementKind::Block(_)
            | StatementKind::Definition
            | StatementKind::Empty
            | StatementKind::Break { .. }
            | StatementKind::Continue { .. }
            | StatementKind::Goto { .. }
            | StatementKind::Label { .. } => joined(&[], &[], &[]),
        }
    }

    /// Visits this statement and all within it, also those of lambdas, each before what it holds.
    pub fn walk<'a>(&'a self, visit: &mut impl FnMut(&'a Statement)) {
        visit(self);
        for start in self.header().iter().flat_map(|header| &header.start) {
            start.walk(visit);
        }
        let mut lambdas = Vec::new();
        for expression in self.expressions() {
            expression.walk(&mut |part| {
                if let ExpressionKind::Lambda { body, .. } = &part.kind {
                    lambdas.push(&**body);
                }
            });
        }
        for inner in lambdas.into_iter().chain(self.each_child()) {
            inner.walk(visit);
        }
    }

    /// Visits every expression of every statement that [`Statement::walk`] does.
    pub fn walk_expressions<'a>(&'a self, visit: &mut impl FnMut(&'a Expression)) {
        self.walk(&mut |statement| {
            statement
                .expressions()
                .for_each(|expression| expression.walk(visit))
        });
    }
}

impl Expression {
    /// The expressions directly within this one. A lambda's body is not evaluated with it.
    pub fn operands(&self) -> impl Iterator<Item = &Expression> {
        match &self.kind {
            ExpressionKind::Literal | ExpressionKind::Unevaluated => joined(&[], &[], &[]),
            ExpressionKind::Name(_, list)
            | ExpressionKind::Conditional(list)
            | ExpressionKind::List(list)
            | ExpressionKind::Unknown(list) => joined(list, &[], &[]),
            ExpressionKind::Member {
                object: operand, ..
            }
            | ExpressionKind::Unary(_, operand)
            | ExpressionKind::Enclosed(operand) => joined(from_ref(operand), &[], &[]),
            ExpressionKind::Element {
                base: first,
                indices: rest,
            }
            | ExpressionKind::Call {
                callee: first,
                arguments: rest,
            } => joined(from_ref(first), rest, &[]),
            ExpressionKind::Binary(_, operands) => joined(&**operands, &[], &[]),
            ExpressionKind::Assignment { target, value, .. } => {
                joined(from_ref(target), from_ref(value), &[])
            }
            ExpressionKind::Lambda { variables, .. } => joined(&[], &[], variables),
            ExpressionKind::Assembly { outputs, inputs } => joined(outputs, inputs, &[]),
        }
    }

    /// Visits this expression and all its operands, each before its own.
    pub fn walk<'a>(&'a self, visit: &mut impl FnMut(&'a Expression)) {
        visit(self);
        for operand in self.operands() {
            operand.walk(visit);
        }
    }

    pub fn any(&self, test: &impl Fn(&Expression) -> bool) -> bool {
        test(self) || self.operands().any(|operand| operand.any(test))
    }

    /// Whether the first operand decides which of the others are evaluated.
    pub fn is_conditional(&self) -> bool {
        matches!(
            self.kind,
            ExpressionKind::Conditional(_) | ExpressionKind::Binary(Binary::ShortCircuit, _)
        )
    }

    /// Without parentheses and casts.
    pub fn bare(&self) -> &Expression {
        match &self.kind {
            ExpressionKind::Enclosed(inner) => inner.bare(),
            _ => self,
        }
    }

    pub fn name(&self) -> Option<Name> {
        match self.bare().kind {
            ExpressionKind::Name(name, _) => Some(name),
            _ => None,
        }
    }

    /// For a call of a named function or method: that name's last word, and the arguments.
    pub fn call(&self) -> Option<(usize, &[Expression])> {
        let ExpressionKind::Call { callee, arguments } = &self.kind else {
            return None;
        };
        match callee.bare().kind {
            ExpressionKind::Name(Name { word, .. }, _) | ExpressionKind::Member { word, .. } => {
                Some((word, arguments))
            }
            _ => None,
        }
    }
}
