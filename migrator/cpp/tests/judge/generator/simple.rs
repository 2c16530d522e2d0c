//! Statements that hold no others: carriers, effects, barriers and exits.

use super::forms::{
    BARRIERS, DECLARATIONS_WITH_EFFECTS, EFFECTS, EXIT_MACROS, EXITS, HAZARDS, INDEX_CARRIERS,
    OPAQUE_CARRIERS, PLAIN_CARRIERS,
};
use super::scope::Scope;
use super::values::{Feature, Generator};
use crate::syntax::{Node, numbered};

impl Generator {
    pub fn carrier(&mut self, scope: &mut Scope) -> Node {
        let varies = self.varies(75);
        let carriers = if varies && self.chance(25) {
            INDEX_CARRIERS
        } else if self.is_plain() || self.chance(40) {
            PLAIN_CARRIERS
        } else {
            OPAQUE_CARRIERS
        };
        let (statements, result) = self.pick(carriers);
        let number = self.new_number();
        let node = Node::statement(statements, [self.value(scope, varies)]).declaring(number);
        scope.add(numbered(result, number), varies, false);
        node
    }

    /// Makes the `v_@` that `node` declares known.
    pub fn declare(&mut self, scope: &mut Scope, node: Node, varies: bool) -> Node {
        let number = self.new_number();
        scope.add(numbered("v_@", number), varies, true);
        node.declaring(number)
    }

    /// A variable that starts uniform, whatever is assigned to it later.
    pub fn variable(&mut self, scope: &mut Scope) -> Node {
        let node = Node::statement("unsigned v_@ = $0;", [self.value(scope, false)]);
        let varies = self.varies(50);
        self.declare(scope, node, varies)
    }

    pub fn assignment(&mut self, scope: &Scope) -> Node {
        let mut variables = scope.variables.clone();
        variables.retain(|variable| variable.is_writable);
        if variables.is_empty() {
            return self.effect(scope);
        }
        let target = self.pick(&variables);
        let value = self.value(scope, target.varies);
        let form = self.pick(&["$0 = $1;", "$0 += $1;"]);
        Node::statement(form, [Node::text(&target.expression), value])
    }

    pub fn effect(&mut self, scope: &Scope) -> Node {
        if !scope.is_jumped_over && self.chance(6) {
            let form = self.pick(DECLARATIONS_WITH_EFFECTS);
            return Node::statement(form, []).declaring(self.new_number());
        }
        Node::statement(self.pick(EFFECTS), [self.data(scope)])
    }

    pub fn barrier(&mut self) -> Node {
        if self.uses(Feature::WorkInBarrierMacro, 25) {
            return Node::statement("RECORD_AND_SYNC(7);", []);
        }
        Node::statement(self.pick(BARRIERS), [])
    }

    /// Threads learn something from each other: by a vote, from a neighbour, or from the first.
    pub fn exchange(&mut self, scope: &mut Scope) -> Node {
        // Cells 16 to 31 stand in for shared memory, which only the kernel sets up.
        let cells = Node::text(if scope.is_in_callee {
            "(out + 16 + blockIdx.x * 8)"
        } else {
            "tile"
        });
        let (form, operand, varies) = match self.random.u32(..3) {
            0 => ("unsigned v_@ = $1;", self.vote(scope), false),
            1 => (
                "$0[threadIdx.x] = $1;\n__syncthreads();\nunsigned v_@ = $0[(threadIdx.x + 1) % 8];\n__syncthreads();",
                self.data(scope),
                true,
            ),
            _ => (
                "if (threadIdx.x == 0) $0[0] = $1;\n__syncthreads();\nunsigned v_@ = $0[0];\n__syncthreads();",
                self.data(scope),
                false,
            ),
        };
        self.declare(scope, Node::statement(form, [cells, operand]), varies)
    }

    pub fn exit(&mut self, scope: &mut Scope) -> Node {
        if scope.exits.is_empty() {
            return self.effect(scope);
        }
        let exit = self.pick(&scope.exits);
        // A few break the rules, to find valid kernels that the rules would not make.
        let varies = self.varies(if exit.may_diverge { 85 } else { 5 });
        let statement = Node::text(&exit.statement);
        if !scope.is_jumped_over && self.chance(12) {
            let between = if scope.allows_barriers {
                self.barrier()
            } else {
                self.assignment(scope)
            };
            let parts = [self.value(scope, varies), statement, between];
            let node = Node::statement(self.pick(HAZARDS), parts);
            return self.declare(scope, node, varies);
        }
        let condition = self.condition(scope, varies);
        if !self.uses(Feature::ExitMacro, 40) {
            return Node::statement(self.pick(EXITS), [condition, statement]);
        }
        let (definition, usage) = self.pick(EXIT_MACROS);
        let number = self.new_number();
        let definition = Node::fixed(definition, [statement]).declaring(number);
        self.definitions
            .push((numbered("LEAVE_@", number), definition));
        Node::statement(&numbered(usage, number), [condition])
    }
}
