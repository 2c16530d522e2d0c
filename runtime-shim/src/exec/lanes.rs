//! The pass that gives parallel branches queues of their own, where one queue would make them wait
//! for each other: beside a step that no native graph holds, or across windows.

use std::collections::HashMap;

const MAX_LANES: usize = 4;

/// In the order in which they decide a branch's lane.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Inert,
    Device,
    /// Submitted between native graphs.
    Obstacle,
    /// It stays on the launch's own queue and is issued last, behind all that may write its value.
    ValueWait,
}

pub trait Steps {
    fn waits(&self, step: usize) -> &[u32];
    fn depth(&self, step: usize) -> u64;
    fn kind(&self, step: usize) -> Kind;
}

/// Steps that run after those of the stretch before, in lanes that do not wait for each other.
pub type Stretch = Vec<Vec<usize>>;

/// `order` is by depth, and so is each lane. A window holds at most `window` steps.
pub fn split(steps: &impl Steps, order: Vec<usize>, window: usize) -> Vec<Stretch> {
    if order.len() <= window && order.iter().all(|&it| steps.kind(it) < Kind::Obstacle) {
        return vec![vec![order]];
    }
    let (mut stretches, mut serial, mut start) = (Vec::new(), Vec::new(), 0);
    for end in bottlenecks(steps, &order).chain([order.len()]) {
        match lanes_of(steps, &order[start..end], window) {
            Some(lanes) => stretches.extend([vec![std::mem::take(&mut serial)], lanes]),
            None => serial.extend(&order[start..end]),
        }
        serial.extend(order.get(end));
        start = end + 1;
    }
    stretches.push(vec![serial]);
    stretches
}

/// The positions in `order` of the steps that all its branches pass through.
pub fn bottlenecks(steps: &impl Steps, order: &[usize]) -> impl Iterator<Item = usize> {
    // Steps so far on which none so far waits.
    let first = order.iter().min().copied().unwrap_or(0);
    let span = order.iter().max().map_or(0, |last| last + 1 - first);
    let (mut is_open, mut open) = (vec![false; span], 0);
    (0..order.len()).filter(move |&at| {
        let step = order[at];
        is_open[step - first] = true;
        open += 1;
        for &earlier in steps.waits(step) {
            let flag = (earlier as usize).checked_sub(first);
            open -= usize::from(flag.is_some_and(|it| std::mem::take(&mut is_open[it])));
        }
        let next = order.get(at + 1);
        open == 1 && next.is_none_or(|&next| steps.depth(next) > steps.depth(step))
    })
}

/// For each step of `region`, the position of the first that it is connected with.
fn branches(steps: &impl Steps, region: &[usize]) -> Vec<usize> {
    fn root(parents: &mut [usize], mut at: usize) -> usize {
        while parents[at] != at {
            parents[at] = parents[parents[at]];
            at = parents[at];
        }
        at
    }
    let positions: HashMap<usize, usize> = region.iter().copied().zip(0..).collect();
    let mut parents: Vec<usize> = (0..region.len()).collect();
    for (at, &step) in region.iter().enumerate() {
        let waits = steps.waits(step).iter();
        for &earlier in waits.filter_map(|&it| positions.get(&(it as usize))) {
            let (a, b) = (root(&mut parents, at), root(&mut parents, earlier));
            parents[a.max(b)] = a.min(b);
        }
    }
    (0..region.len()).map(|at| root(&mut parents, at)).collect()
}

/// Branches that one native graph can hold share the first lane, and each other gets its own.
fn lanes_of(steps: &impl Steps, region: &[usize], window: usize) -> Option<Stretch> {
    let has = |kind: Kind| region.iter().any(|&it| steps.kind(it) == kind);
    if region.len() < 2 || !has(Kind::Device) {
        return None;
    }
    let branch_of = branches(steps, region);
    let mut facts = vec![(Kind::Inert, 0); region.len()];
    for (&step, &branch) in region.iter().zip(&branch_of) {
        let (kind, length) = &mut facts[branch];
        (*kind, *length) = (steps.kind(step).max(*kind), *length + 1);
    }
    let mut own_lanes = (1..MAX_LANES).cycle();
    let mut lane_for = |&(kind, length): &(Kind, usize)| match kind {
        Kind::ValueWait => Some(MAX_LANES - 1),
        Kind::Obstacle => own_lanes.next(),
        Kind::Device if region.len() > window && length > window / MAX_LANES => own_lanes.next(),
        Kind::Device => Some(0),
        Kind::Inert => None,
    };
    let lane_of: Vec<Option<usize>> = facts.iter().map(&mut lane_for).collect();
    let busy = *lane_of.iter().flatten().next()?;
    let mut lanes = vec![Vec::new(); MAX_LANES];
    for (&step, &branch) in region.iter().zip(&branch_of) {
        lanes[lane_of[branch].unwrap_or(busy)].push(step);
    }
    lanes.retain(|lane| !lane.is_empty());
    (lanes.len() > 1).then_some(lanes)
}
