//! The order in which a snapshot runs, on any device. Child graphs are dissolved into their parents.

use super::lanes::{self, Kind, Steps};
use super::snapshot::Snapshot;
use crate::op::Op;
use std::ops::Range;

/// SYCL's time to build a graph grows faster than the graph, and an update rebuilds whole windows. So
/// a window ends after this many steps, at the next one that all branches pass through.
const WINDOW_STEPS: usize = 48;
/// Here a window ends even across parallel branches, which then wait for each other.
const MAX_WINDOW_STEPS: usize = 256;

/// A wait for a value counts as so deep that all work which may write the value comes before it.
const WAIT_DEPTH: u64 = 1 << 32;

#[derive(Default)]
pub struct Schedule {
    /// The node of each step. A child node has two, before and after its graph.
    pub steps: Vec<u32>,
    /// Earlier steps that each step waits for.
    waits: Lists,
    /// Runs of steps that are materialized together.
    pub windows: Vec<Range<usize>>,
    pub window_of_node: Vec<u32>,
    /// By level, the windows of the outermost graph and of each conditional body.
    pub routines: Vec<Range<usize>>,
    /// For each window, the conditional node whose body it is part of.
    pub owners: Vec<Option<u32>>,
    /// In the order of their windows, which are all the outermost graph's.
    pub forks: Vec<Fork>,
}

/// Adjacent runs of windows that need not wait for each other.
pub struct Fork {
    pub side_lanes: Vec<Range<usize>>,
    /// For the launch's own queue.
    pub last_lane: Range<usize>,
}

impl Fork {
    pub fn windows(&self) -> Range<usize> {
        self.side_lanes[0].start..self.last_lane.end
    }
}

/// Many short lists in two arrays.
#[derive(Default)]
struct Lists {
    items: Vec<u32>,
    ends: Vec<u32>,
}

impl Lists {
    fn push(&mut self, list: impl IntoIterator<Item = u32>) {
        self.items.extend(list);
        self.ends.push(self.items.len() as u32);
    }

    fn get(&self, index: usize) -> &[u32] {
        let start = index.checked_sub(1).map_or(0, |before| self.ends[before]);
        &self.items[start as usize..self.ends[index] as usize]
    }
}

/// One routine's steps, in any order that respects their waits.
#[derive(Default)]
struct Draft {
    nodes: Vec<u32>,
    waits: Lists,
    depths: Vec<u64>,
    kinds: Vec<Kind>,
    /// Each level with its conditional node.
    bodies: Vec<(usize, Option<u32>)>,
}

impl Steps for Draft {
    fn waits(&self, step: usize) -> &[u32] {
        self.waits.get(step)
    }

    fn depth(&self, step: usize) -> u64 {
        self.depths[step]
    }

    fn kind(&self, step: usize) -> Kind {
        self.kinds[step]
    }
}

fn kind_of(op: &Op) -> Kind {
    match op {
        Op::Batch(batch) if batch.has_wait() => Kind::ValueWait,
        Op::Kernel(call) if call.kernel.launches || call.is_cooperative() => Kind::Obstacle,
        Op::Work(work) if !work.in_command_group => Kind::Obstacle,
        Op::Host(_) | Op::Wait(_) | Op::Record(_) | Op::Batch(_) | Op::Conditional(_) => {
            Kind::Obstacle
        }
        Op::Kernel(_) | Op::Work(_) | Op::Copy(_) | Op::Fill(_) => Kind::Device,
        Op::Child(_) | Op::Empty | Op::Allocate { .. } | Op::Free(_) => Kind::Inert,
    }
}

impl Draft {
    fn push(&mut self, node: usize, kind: Kind, waits: impl IntoIterator<Item = u32>) -> u32 {
        let step = self.nodes.len();
        self.nodes.push(node as u32);
        self.kinds.push(kind);
        self.waits.push(waits);
        let earlier = self.waits.get(step).iter();
        let depth = earlier.map(|&it| self.depths[it as usize] + 1).max();
        let own = u64::from(kind == Kind::ValueWait) * WAIT_DEPTH;
        self.depths.push(depth.unwrap_or(0) + own);
        step as u32
    }

    /// Adds a graph whose roots wait for `entry`, and returns the last step of each of its nodes.
    fn add_level(&mut self, snapshot: &Snapshot, level: usize, entry: Option<u32>) -> Vec<u32> {
        let nodes = snapshot.levels[level].clone();
        let mut last_steps: Vec<u32> = Vec::with_capacity(nodes.len());
        for index in nodes.clone() {
            let (node, dependencies) = (&snapshot.nodes[index], snapshot.dependencies(index));
            let waits = dependencies.iter();
            let waits = waits.map(|&it| last_steps[it as usize - nodes.start]);
            let mut step = self.push(
                index,
                kind_of(&node.op),
                waits.chain(entry.filter(|_| dependencies.is_empty())),
            );
            let first_level = node.first_level as usize;
            if let Op::Child(_) = node.op {
                let inner = self.add_level(snapshot, first_level, Some(step));
                let sinks = Self::sinks(snapshot, first_level, inner);
                step = self.push(index, Kind::Inert, sinks.unwrap_or_else(|| vec![step]));
            } else {
                self.bodies
                    .extend(node.levels().map(|it| (it, Some(index as u32))));
            }
            last_steps.push(step);
        }
        last_steps
    }

    /// Those of a graph's last steps on which none of its nodes depends; `None` for an empty graph.
    fn sinks(snapshot: &Snapshot, level: usize, last_steps: Vec<u32>) -> Option<Vec<u32>> {
        let nodes = snapshot.levels[level].clone();
        let mut sinks: Vec<Option<u32>> = last_steps.into_iter().map(Some).collect();
        for &dependency in nodes.clone().flat_map(|it| snapshot.dependencies(it)) {
            sinks[dependency as usize - nodes.start] = None;
        }
        (!nodes.is_empty()).then(|| sinks.into_iter().flatten().collect())
    }
}

impl Schedule {
    pub fn of(snapshot: &Snapshot) -> Self {
        let mut schedule = Self {
            window_of_node: vec![0; snapshot.nodes.len()],
            routines: vec![0..0; snapshot.levels.len()],
            ..Self::default()
        };
        let mut pending = vec![(0, None)];
        while let Some((level, owner)) = pending.pop() {
            let mut draft = Draft::default();
            draft.add_level(snapshot, level, None);
            let first_window = schedule.windows.len();
            schedule.append(&draft, owner.is_none());
            schedule.routines[level] = first_window..schedule.windows.len();
            schedule.owners.resize(schedule.windows.len(), owner);
            pending.extend(draft.bodies);
        }
        schedule
    }

    /// Orders by depth, so that parallel branches share windows and can overlap.
    fn append(&mut self, draft: &Draft, may_fork: bool) {
        let mut order: Vec<usize> = (0..draft.nodes.len()).collect();
        order.sort_by_key(|&step| draft.depths[step]);
        let mut positions = vec![0; order.len()];
        self.steps.reserve(order.len());
        let stretches = match may_fork {
            true => lanes::split(draft, order, MAX_WINDOW_STEPS),
            false => vec![vec![order]],
        };
        for stretch in stretches {
            let lanes = stretch.iter();
            let mut side_lanes: Vec<Range<usize>> = lanes
                .map(|lane| self.append_lane(draft, lane, &mut positions))
                .collect();
            if let Some(last_lane) = side_lanes.pop().filter(|_| stretch.len() > 1) {
                self.forks.push(Fork {
                    side_lanes,
                    last_lane,
                });
            }
        }
    }

    /// Returns its windows.
    fn append_lane(
        &mut self,
        draft: &Draft,
        order: &[usize],
        positions: &mut [u32],
    ) -> Range<usize> {
        let (first_window, mut window_start) = (self.windows.len(), self.steps.len());
        let may_be_cut = if order.len() > WINDOW_STEPS {
            order
        } else {
            &[]
        };
        let mut bottlenecks = lanes::bottlenecks(draft, may_be_cut).peekable();
        for (index, &step) in order.iter().enumerate() {
            let (node, waits) = (draft.nodes[step], draft.waits.get(step));
            positions[step] = self.steps.len() as u32;
            self.steps.push(node);
            self.waits
                .push(waits.iter().map(|&it| positions[it as usize]));
            self.window_of_node[node as usize] = self.windows.len() as u32;

            let (length, later) = (self.steps.len() - window_start, order.len() - index - 1);
            let may_end = bottlenecks.next_if_eq(&index).is_some()
                && length >= WINDOW_STEPS
                && later >= WINDOW_STEPS / 2;
            if later == 0 || length == MAX_WINDOW_STEPS || may_end {
                self.windows.push(window_start..self.steps.len());
                window_start = self.steps.len();
            }
        }
        first_window..self.windows.len()
    }

    /// The steps of the outermost graph, or of a conditional node's body.
    pub fn steps_of(&self, level: usize) -> Range<usize> {
        match &self.windows[self.routines[level].clone()] {
            [] => 0..0,
            windows @ [first, ..] => first.start..windows[windows.len() - 1].end,
        }
    }

    pub fn waits(&self, step: usize) -> &[u32] {
        self.waits.get(step)
    }
}
