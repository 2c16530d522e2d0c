//! Blocks, and the statements that hold them: branches, loops, labels and calls.

use super::calls::{Callee, Shape};
use super::forms::{BRANCHES, LOOPS, OPAQUE_LOOPS, RANGE_LOOP, VOTING_LOOP, WAITING_LOOP};
use super::scope::Scope;
use super::values::{Feature, Generator};
use crate::syntax::{Node, numbered};

const MAX_DEPTH: u32 = 3;

impl Generator {
    pub fn block(&mut self, scope: &mut Scope) -> Node {
        Node::block(self.statements(scope))
    }

    /// The last statement is the one that may part the threads around a barrier.
    fn statements(&mut self, scope: &mut Scope) -> Vec<Node> {
        let count = self.random.u32(if scope.depth == 0 { 2..6 } else { 1..4 });
        let barrier_follows = scope.barrier_follows;
        let mut statements = Vec::new();
        for left in (0..count).rev() {
            scope.barrier_follows = barrier_follows || left > 0;
            if !scope.is_jumped_over && self.chance(if scope.depth == 0 { 55 } else { 25 }) {
                statements.push(self.carrier(scope));
            }
            let wants_barrier = left == 0 && self.chance(if scope.depth == 0 { 100 } else { 60 });
            statements.push(self.statement(scope, wants_barrier));
        }
        if scope.depth == 0 || self.chance(50) {
            statements.push(self.effect(scope));
        }
        statements
    }

    fn statement(&mut self, scope: &mut Scope, wants_barrier: bool) -> Node {
        let may_nest = scope.depth < MAX_DEPTH && self.chance(100 - 30 * scope.depth);
        let may_declare = !scope.is_jumped_over;
        let first = if wants_barrier { 45 } else { 0 };
        match self.random.u32(first..100) {
            0..30 => self.exit(scope),
            30..35 if may_declare => self.variable(scope),
            30..41 => self.assignment(scope),
            41..45 => self.effect(scope),
            45..53 if may_nest => self.branch(scope),
            53..59 if may_nest && self.has(Feature::Switch) => self.switch(scope),
            53..66 if may_nest => self.repetition(scope),
            66..70 if may_nest => self.label(scope),
            70..82 if may_nest && may_declare => self.call(scope),
            82..91 if scope.allows_barriers && may_declare => self.exchange(scope),
            _ if scope.allows_barriers => self.barrier(),
            _ => self.effect(scope),
        }
    }

    /// The scope of a body, and whether the threads may part there.
    fn enter(&mut self, scope: &Scope) -> (Scope, bool) {
        let mut inner = scope.nested();
        let diverges = self.varies(if scope.may_diverge() { 65 } else { 25 });
        if diverges {
            inner.allows_barriers &= scope.may_diverge();
            inner.diverge();
        }
        (inner, diverges)
    }

    fn branch(&mut self, scope: &Scope) -> Node {
        let (inner, diverges) = self.enter(scope);
        let condition = self.condition(scope, diverges);
        let mut arms = [inner.clone(), inner];
        if self.chance(60) {
            let (form, number) = (self.pick(BRANCHES), self.new_number());
            return Node::statement(form, [condition, self.block(&mut arms[0])]).declaring(number);
        }
        arms[usize::from(self.chance(50))].allows_barriers &= !diverges;
        let [then, otherwise] = arms.map(|mut arm| self.block(&mut arm));
        Node::statement(
            "if ($0) {\n$1\n} else {\n$2\n}",
            [condition, then, otherwise],
        )
    }

    fn repetition(&mut self, scope: &Scope) -> Node {
        let (mut inner, diverges) = self.enter(scope);
        let bound_varies = diverges && self.chance(60);
        let (form, bound) = match self.random.u32(..10) {
            0..4 if self.has(Feature::RangeLoop) => (RANGE_LOOP, self.value(scope, bound_varies)),
            4 if inner.allows_barriers => (VOTING_LOOP, self.data(scope)),
            5 if !self.is_plain() => (self.pick(OPAQUE_LOOPS), self.value(scope, bound_varies)),
            6 if inner.allows_barriers && !self.is_plain() => {
                (WAITING_LOOP, self.value(scope, bound_varies))
            }
            _ => (self.pick(LOOPS), self.value(scope, bound_varies)),
        };
        let number = self.new_number();
        let counter_varies = form == RANGE_LOOP && bound_varies;
        inner.add(numbered("i_@", number), counter_varies, false);
        inner.barrier_follows = true;
        inner.add_exit("break", diverges);
        inner.add_exit("continue", diverges && !inner.allows_barriers);
        let mut body = self.statements(&mut inner);
        if self.varies(25) {
            // After the last barrier of a turn, any thread may go on to the next.
            inner.allows_barriers = false;
            inner.add_exit("continue", true);
            body.extend([self.exit(&mut inner), self.assignment(&inner)]);
        }
        Node::statement(form, [bound, Node::block(body)]).declaring(number)
    }

    fn switch(&mut self, scope: &Scope) -> Node {
        let (mut first, diverges) = self.enter(scope);
        first.add_exit("break", diverges);
        let mut second = first.clone();
        second.allows_barriers &= !diverges;
        let parts = [
            self.value(scope, diverges),
            self.block(&mut first),
            self.block(&mut second),
        ];
        let form = "switch ($0 % 2) {\ncase 0: {\n$1\n} break;\ndefault: {\n$2\n}\n}";
        Node::statement(form, parts)
    }

    fn label(&mut self, scope: &Scope) -> Node {
        let (mut inner, diverges) = self.enter(scope);
        let number = self.new_number();
        inner.add_exit(&numbered("goto done_@", number), diverges);
        inner.is_jumped_over = self.chance(50);
        let form = if inner.is_jumped_over {
            "$0\ndone_@:;"
        } else {
            "{\n$0\n}\ndone_@:;"
        };
        let mut body = vec![self.exit(&mut inner)];
        body.extend(self.statements(&mut inner));
        Node::statement(form, [Node::block(body)]).declaring(number)
    }

    /// A call of a new function, which may hold anything that a kernel may.
    fn call(&mut self, scope: &mut Scope) -> Node {
        let (mut inner, diverges) = self.enter(scope);
        let shape = self.shape();
        let number = self.new_number();
        let argument_varies = self.varies(60);
        // A result is opaque, so in a plain kernel it steers nothing.
        let result_varies = diverges || self.is_plain() || self.varies(50);
        inner.is_in_callee = true;
        inner.exits.clear();
        // A lambda sees the plain variables. Others may be bindings, which C++17 cannot capture.
        inner.variables.retain(|variable| {
            matches!(shape, Shape::Capturing) && variable.expression.starts_with("v_")
        });
        inner.add(numbered("a_@", number), argument_varies, true);
        let body = if matches!(shape, Shape::Procedure) {
            inner.add_exit("return", diverges);
            self.block(&mut inner)
        } else {
            inner.add_exit("return 3u", diverges);
            let parts = [self.block(&mut inner), self.value(&inner, result_varies)];
            Node::fixed("$0\nreturn $1;", parts)
        };
        let callee = Callee {
            number,
            body,
            argument: self.value(scope, argument_varies),
        };
        let node = match shape {
            Shape::Procedure => return self.call_procedure(callee),
            Shape::Lambda => self.call_lambda(callee, "[]"),
            Shape::Capturing => self.call_lambda(callee, "[&]"),
            Shape::Function => self.call_function(callee, scope),
        };
        self.declare(scope, node, result_varies)
    }
}
