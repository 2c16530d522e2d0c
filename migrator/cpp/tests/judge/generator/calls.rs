//! The ways to define a body as a callee, and to call it.

use super::forms::{
    CONSTRUCTOR, FUNCTIONS, FUNCTOR, OPAQUE_FUNCTIONS, PROCEDURES, USES_OF_A_RESULT,
};
use super::scope::Scope;
use super::values::{Feature, Generator};
use crate::syntax::{Node, numbered};

#[derive(Clone, Copy)]
pub enum Shape {
    /// Gives no result. All others give `v_@`.
    Procedure,
    Function,
    Lambda,
    Capturing,
}

pub struct Callee {
    pub number: u32,
    pub body: Node,
    /// For the parameter `a_@`.
    pub argument: Node,
}

impl Callee {
    /// The parameters, the body and the arguments.
    fn into_parts(self) -> [Node; 3] {
        let parameters = "unsigned *out, const unsigned *in, unsigned n, unsigned a_@";
        [
            Node::text(parameters).declaring(self.number),
            self.body,
            Node::fixed("out, in, n, $0", [self.argument]),
        ]
    }
}

impl Generator {
    pub fn shape(&mut self) -> Shape {
        if self.uses(Feature::Lambda, 60) {
            self.pick(&[Shape::Lambda, Shape::Capturing])
        } else if self.chance(30) {
            Shape::Procedure
        } else {
            Shape::Function
        }
    }

    pub fn call_procedure(&mut self, callee: Callee) -> Node {
        let form = if self.has(Feature::Constructor) {
            CONSTRUCTOR
        } else {
            self.pick(PROCEDURES)
        };
        Node::statement("$0", [self.define(callee, form)])
    }

    pub fn call_lambda(&mut self, callee: Callee, captures: &str) -> Node {
        let lambda = format!("{captures}($0) {{\n$1\n}}");
        let helper = match self.is_plain() {
            true => "apply",
            false => self.pick(&["apply", "apply_twice"]),
        };
        let form = match self.random.u32(..4) {
            0 => format!("unsigned v_@ = {helper}({lambda}, $2);"),
            1 => format!("auto f_@ = {lambda};\nunsigned v_@ = {helper}(f_@, $2);"),
            _ => format!("auto f_@ = {lambda};\nunsigned v_@ = f_@($2);"),
        };
        Node::statement(&form, callee.into_parts())
    }

    pub fn call_function(&mut self, callee: Callee, scope: &Scope) -> Node {
        let form = if self.is_plain() || self.chance(40) {
            self.pick(FUNCTIONS)
        } else if !scope.is_in_callee && self.kernel_argument.is_none() && self.chance(25) {
            self.kernel_argument = Some(numbered("Callee_@", callee.number));
            (FUNCTOR, "Op()($0)")
        } else {
            self.pick(OPAQUE_FUNCTIONS)
        };
        let again = numbered(form.1, callee.number).replace("$0", "out, in, n, n");
        let call = self.define(callee, form);
        match self.random.u32(..10) {
            0..4 if self.has(Feature::ConditionalBarrier) => {
                let parts = [call, self.comparison(scope, false)];
                Node::statement("unsigned v_@ = $1 ? $0 : 1u;", parts)
            }
            // A call whose argument is uniform says nothing about the next.
            4 | 5 => {
                let parts = [call, Node::statement(&format!("{again};"), [])];
                Node::statement("$1\nunsigned v_@ = $0;", parts)
            }
            6 | 7 => Node::statement(self.pick(USES_OF_A_RESULT), [call]),
            _ => Node::statement("unsigned v_@ = $0;", [call]),
        }
    }

    /// Adds a callee to the file, and gives its call.
    fn define(&mut self, callee: Callee, (definition, call): (&str, &str)) -> Node {
        let number = callee.number;
        let [parameters, body, arguments] = callee.into_parts();
        let definition = Node::fixed(definition, [parameters, body]).declaring(number);
        self.definitions
            .push((numbered("Callee_@", number), definition));
        Node::fixed(&numbered(call, number), [arguments])
    }
}
