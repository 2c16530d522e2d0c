//! What a statement may use and do at its place, for the kernel to stay valid.

#[derive(Clone)]
pub struct Variable {
    pub expression: String,
    pub varies: bool,
    pub is_writable: bool,
}

#[derive(Clone)]
pub struct Exit {
    pub statement: String,
    /// Some threads may take it alone: they skip no barrier, or never come to another.
    pub may_diverge: bool,
}

#[derive(Clone, Default)]
pub struct Scope {
    pub variables: Vec<Variable>,
    pub exits: Vec<Exit>,
    pub allows_barriers: bool,
    /// A barrier may come after this statement, so threads that stay must not part around one in it.
    pub barrier_follows: bool,
    /// A `goto` jumps over this place, so nothing can be declared.
    pub is_jumped_over: bool,
    pub is_in_callee: bool,
    pub depth: u32,
}

impl Scope {
    pub fn nested(&self) -> Scope {
        Scope {
            depth: self.depth + 1,
            is_jumped_over: false,
            ..self.clone()
        }
    }

    pub fn add(&mut self, expression: String, varies: bool, is_writable: bool) {
        self.variables.push(Variable {
            expression,
            varies,
            is_writable,
        });
    }

    /// Whether threads may take different ways through a statement here.
    pub fn may_diverge(&self) -> bool {
        !(self.allows_barriers && self.barrier_follows)
    }

    /// Only some threads get here, so what is uniform outside must not change.
    pub fn diverge(&mut self) {
        self.exits.retain(|exit| exit.may_diverge);
        for variable in &mut self.variables {
            variable.is_writable &= variable.varies;
        }
    }

    pub fn remove_exit(&mut self, statement: &str) {
        self.exits.retain(|exit| exit.statement != statement);
    }

    pub fn add_exit(&mut self, statement: &str, may_diverge: bool) {
        self.remove_exit(statement);
        if may_diverge {
            self.diverge();
        }
        self.exits.push(Exit {
            statement: statement.to_owned(),
            may_diverge,
        });
    }
}
