//! Source text as a tree, which knows just enough of its parts to be made smaller.

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    /// Stays as long as its parent does.
    Fixed,
    /// Can be removed, or replaced by a block that it holds.
    Statement,
    Block,
    /// Has no effect. Can be replaced by a constant or an operand.
    Value,
}

#[derive(Clone)]
pub struct Node {
    pub kind: Kind,
    /// `$0` to `$9` stand for the children. A block has only children, each on its own lines.
    template: String,
    pub children: Vec<Node>,
    /// The number that ends the names which this node declares.
    number: Option<u32>,
}

impl Node {
    fn new(kind: Kind, template: &str, children: impl Into<Vec<Node>>) -> Self {
        Node {
            kind,
            template: template.to_owned(),
            children: children.into(),
            number: None,
        }
    }

    pub fn text(text: &str) -> Self {
        Node::fixed(text, [])
    }

    pub fn fixed(template: &str, children: impl Into<Vec<Node>>) -> Self {
        Node::new(Kind::Fixed, template, children)
    }

    pub fn statement(template: &str, children: impl Into<Vec<Node>>) -> Self {
        Node::new(Kind::Statement, template, children)
    }

    pub fn value(template: &str, children: impl Into<Vec<Node>>) -> Self {
        Node::new(Kind::Value, template, children)
    }

    pub fn block(statements: Vec<Node>) -> Self {
        Node::new(Kind::Block, "", statements)
    }

    /// Puts `number` for each `@` of the template.
    pub fn declaring(mut self, number: u32) -> Self {
        self.template = numbered(&self.template, number);
        self.number = Some(number);
        self
    }

    pub fn declares(&self, number: u32) -> bool {
        self.number == Some(number) || self.children.iter().any(|child| child.declares(number))
    }

    pub fn render(&self) -> String {
        let children: Vec<_> = self.children.iter().map(Node::render).collect();
        if self.kind == Kind::Block {
            return children.join("\n");
        }
        let mut pieces = self.template.split('$');
        let mut text = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            let (digit, rest) = piece.split_at(1);
            text += &children[digit.parse::<usize>().expect("a digit after $")];
            text += rest;
        }
        text
    }
}

pub fn numbered(template: &str, number: u32) -> String {
    template.replace('@', &number.to_string())
}

pub fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_ascii_alphanumeric() && c != '_')
        .filter(|word| !word.is_empty())
}

/// Indents lines by their braces, and drops the empty ones.
pub fn indent(text: &str) -> String {
    let mut depth = 0;
    let mut indented = String::new();
    for line in text.lines().filter(|line| !line.is_empty()) {
        depth -= usize::from(line.starts_with('}'));
        indented += &format!("{}{line}\n", "  ".repeat(depth));
        depth += usize::from(line.ends_with('{'));
    }
    indented
}
