//! The pass that finds launches of one kernel which can be the layers of one grid.
//!
//! They must wait for the same steps, and the same steps for them: otherwise a short one would hold
//! its dependents back until a long one has ended.

use super::placement::{Placement, Source};
use crate::device::Target;
use crate::op::Op;
use crate::op::kernel::KernelCall;
use std::collections::{BTreeMap, HashMap};
use std::ops::Range;

/// The steps of each merged launch, under the first of them.
pub type Groups = BTreeMap<usize, Vec<usize>>;

/// SYCL counts a launch's work-items in an `int`.
const MAX_THREADS: usize = i32::MAX as usize;

pub fn groups(
    target: &Target,
    source: Source,
    placements: &[Placement],
    steps: Range<usize>,
) -> Groups {
    let waits = |step: usize| {
        let all = source.schedule.waits(step).iter().map(|&it| it as usize);
        all.filter(|&it| it >= steps.start)
    };
    let is_chain = (steps.start + 1..steps.end).all(|step| waits(step).any(|it| it + 1 == step));
    if !target.passes.merging || is_chain {
        return Groups::new();
    }
    let mut dependents = vec![Vec::new(); steps.len()];
    for step in steps.clone() {
        waits(step).for_each(|earlier| dependents[earlier - steps.start].push(step));
    }
    let mut alike: HashMap<_, (&KernelCall, Vec<usize>)> = HashMap::new();
    for (step, after) in steps.clone().zip(&dependents) {
        let (index, node) = source.node_at(step);
        if let Op::Kernel(call) = &node.op
            && node.enabled
            && call.can_be_steered()
            && call.shape.grid[2] == 1
            && !placements[index].keeps_changing()
        {
            let mut before: Vec<usize> = waits(step).collect();
            before.sort_unstable();
            let key = (call.kernel.address, call.shape, before, after);
            alike.entry(key).or_insert((call, Vec::new())).1.push(step);
        }
    }
    let worthwhile = alike.into_values().filter(|(call, members)| {
        let threads = call
            .shape
            .blocks()
            .saturating_mul(call.shape.threads() as usize);
        members.len() > 1
            && threads.saturating_mul(members.len()) <= MAX_THREADS
            && call.ignores_layers(target)
    });
    worthwhile
        .map(|(_, members)| (members[0], members))
        .collect()
}
