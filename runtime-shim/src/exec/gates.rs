//! The pass that lets kernels read their condition, so that the host need not wait for it.
//!
//! A kernel behind a shut gate is still launched. So the bodies must be small enough for that to
//! cost less than the host's round trip.

use super::placement::Source;
use super::snapshot::FrozenNode;
use crate::op::Op;
use crate::op::conditional::Branching;

const MAX_COMMANDS: usize = 24;
const MAX_BLOCKS: usize = 8192;

#[derive(Default)]
struct Cost {
    commands: usize,
    blocks: usize,
}

/// Whether all that a conditional node's bodies do can stand behind gates.
pub fn can_gate(source: Source, node: &FrozenNode) -> bool {
    bodies_fit(source, node, &mut Cost::default())
}

fn bodies_fit(source: Source, owner: &FrozenNode, cost: &mut Cost) -> bool {
    let steps = owner.levels().flat_map(|it| source.schedule.steps_of(it));
    let nodes = steps.map(|step| source.node_at(step).1);
    nodes.filter(|it| it.does_work()).all(|node| {
        cost.commands += 1;
        cost.commands <= MAX_COMMANDS
            && match &node.op {
                Op::Kernel(call) => {
                    cost.blocks += call.shape.blocks();
                    call.can_be_steered() && cost.blocks <= MAX_BLOCKS
                }
                Op::Conditional(inner) => {
                    inner.branching != Branching::While && bodies_fit(source, node, cost)
                }
                _ => false,
            }
    })
}
