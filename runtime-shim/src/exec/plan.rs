//! A snapshot materialized for one target: native graphs where they work, submissions in between.
//!
//! A plan adapts to updates. A kernel whose arguments change moves them to the argument table, and a
//! node that keeps changing otherwise leaves its native graph. Both return once the window is calm.

use super::argument_table::ArgumentTable;
use super::flight::Flight;
use super::orders::Environment;
use super::schedule::Schedule;
use super::snapshot::{FrozenNode, Snapshot};
use crate::backend::Command;
use crate::device::Target;
use crate::device::owned::NativeGraph;
use crate::error::{Error, Result};
use crate::memory::SharedMemory;
use crate::op::Op;
use crate::op::conditional::{Branching, Conditional};
use crate::queue::Queue;
use crate::settings::Replay;
use std::collections::HashSet;
use std::ops::Range;
use std::sync::Arc;

/// Changes of shape after which a node is submitted by itself.
const RESHAPES_BEFORE_LEAVING: u8 = 2;
/// Rebuilds after which all kernels of a window use the table, since more are likely to change.
const REBUILDS_BEFORE_TABLE_FOR_ALL: u32 = 3;
/// Launches without a change after which a window first undoes its adaptations.
const FIRST_PATIENCE: u64 = 256;

/// On a CPU, submissions beat a native graph with more nodes than this, or with more branches.
const MAX_CPU_NODES: usize = 256;
const MAX_CPU_BRANCHES: usize = 8;

/// How much of a plan an update outdates.
#[derive(Clone, Copy)]
pub enum Change {
    Arguments,
    Shape,
}

pub struct Plan {
    pub target: &'static Target,
    windows: Vec<Window>,
    placements: Vec<Placement>,
    table: ArgumentTable,
    launches: u64,
    /// The back end has put off a native graph until less work is queued.
    postponed: bool,
    /// Why the plan has no native graphs at all.
    eager_because: Option<&'static str>,
}

#[derive(Default)]
struct Window {
    pieces: Vec<Piece>,
    current: bool,
    rebuilds: u32,
    /// The launch before which a node last changed, while the window is adapted.
    changed_at: Option<u64>,
    times_calmed: u32,
}

enum Piece {
    Native(NativeGraph),
    Submitted(Range<usize>),
}

#[derive(Clone, Copy, Default)]
struct Placement {
    in_native_graph: bool,
    in_table: bool,
    reshapes: u8,
}

/// What a launch works from.
#[derive(Clone, Copy)]
pub struct Source<'a> {
    pub snapshot: &'a Snapshot,
    pub schedule: &'a Schedule,
    pub flight: &'a Flight,
    pub memory: &'a SharedMemory,
    pub environment: &'a Arc<Environment>,
}

impl<'a> Source<'a> {
    fn node_at(self, step: usize) -> (usize, &'a FrozenNode) {
        let index = self.schedule.steps[step] as usize;
        (index, &self.snapshot.nodes[index])
    }
}

fn does_work(node: &FrozenNode) -> bool {
    node.enabled && !node.op.is_inert()
}

impl Plan {
    pub fn new(target: &'static Target, source: Source) -> Self {
        let nodes = source.snapshot.nodes.len();
        let eager_because = match (target.settings.replay, target.info.has_graphs) {
            (Replay::Eager, _) => Some("GRAPHSHIFT_REPLAY is eager"),
            (_, false) => Some("the device has no graph support"),
            (Replay::Auto, _) if target.info.graphs_leak => {
                Some("the driver loses memory at each launch of a graph")
            }
            (Replay::Auto, _) if target.info.is_cpu && nodes > MAX_CPU_NODES => {
                Some("a CPU is faster without so large a graph")
            }
            _ => None,
        };
        target.settings.info(format_args!(
            "materializing a graph of {nodes} nodes for device {} ({})",
            target.ordinal,
            target.info.name()
        ));
        let windows = source.schedule.windows.iter();
        Self {
            target,
            windows: windows.map(|_| Window::default()).collect(),
            placements: vec![Placement::default(); nodes],
            table: ArgumentTable::default(),
            launches: 0,
            postponed: false,
            eager_because,
        }
    }

    /// Takes note that `op` is what node `index` now does.
    pub fn note(&mut self, schedule: &Schedule, index: usize, op: &Op, change: Change) -> Result {
        let window = &mut self.windows[schedule.window_of_node[index] as usize];
        let placement = &mut self.placements[index];
        if placement.in_native_graph || window.changed_at.is_some() {
            window.changed_at = Some(self.launches);
        }
        match (change, op) {
            _ if !placement.in_native_graph => {}
            (Change::Arguments, Op::Kernel(call)) if placement.in_table => {
                self.table.store(self.target, index, call)?;
            }
            (Change::Arguments, _) => (placement.in_table, window.current) = (true, false),
            (Change::Shape, _) => {
                placement.reshapes = placement.reshapes.saturating_add(1);
                window.current = false;
            }
        }
        Ok(())
    }

    pub fn materialize_all(&mut self, source: Source) -> Result {
        self.postponed = false;
        (0..self.windows.len()).try_for_each(|window| self.refresh(source, window))
    }

    pub fn launch(&mut self, source: Source, queue: &Arc<Queue>) -> Result {
        self.launches += 1;
        // Before this launch queues work of its own.
        if self.postponed {
            self.materialize_all(source)?;
        }
        self.run_routine(source, 0, queue)
    }

    /// Windows are built as they are reached, so the device starts while later ones are prepared.
    fn run_routine(&mut self, source: Source, level: usize, queue: &Arc<Queue>) -> Result {
        for window in source.schedule.routines[level].clone() {
            self.refresh(source, window)?;
            self.table
                .flush(queue, source.flight.unfinished().is_some())?;
            for piece in 0..self.windows[window].pieces.len() {
                match &self.windows[window].pieces[piece] {
                    Piece::Native(graph) => queue.launch(graph)?,
                    Piece::Submitted(steps) => self.submit(source, steps.clone(), queue)?,
                }
            }
        }
        Ok(())
    }

    fn submit(&mut self, source: Source, steps: Range<usize>, queue: &Arc<Queue>) -> Result {
        for (_, node) in steps.map(|step| source.node_at(step)) {
            match &node.op {
                Op::Conditional(it) => self.branch(source, it, node.first_level as usize, queue)?,
                Op::Kernel(call) if node.enabled && call.kernel.launches => {
                    source.environment.launch(call, queue)?
                }
                op if node.enabled => op.run(source.memory, queue)?,
                _ => {}
            }
        }
        Ok(())
    }

    /// SYCL has no conditional nodes, so the host waits for the value and chooses.
    fn branch(
        &mut self,
        source: Source,
        conditional: &Conditional,
        first_level: usize,
        queue: &Arc<Queue>,
    ) -> Result {
        loop {
            queue.wait()?;
            let Some(body) = conditional.chosen_body() else {
                return Ok(());
            };
            self.run_routine(source, first_level + body, queue)?;
            if conditional.branching != Branching::While {
                return Ok(());
            }
        }
    }

    fn refresh(&mut self, source: Source, index: usize) -> Result {
        let (window, steps) = (&mut self.windows[index], &source.schedule.windows[index]);
        // Patience doubles, so that a slow rhythm of updates does not cause rebuilds for ever.
        let patience = FIRST_PATIENCE << window.times_calmed.min(32);
        if window
            .changed_at
            .is_some_and(|at| self.launches - at > patience)
        {
            for step in steps.clone() {
                self.placements[source.node_at(step).0] = Placement::default();
            }
            (window.current, window.rebuilds, window.changed_at) = (false, 0, None);
            window.times_calmed += 1;
        }
        if window.current {
            return Ok(());
        }
        window.rebuilds += u32::from(window.changed_at.is_some());
        let table_for_all = window.rebuilds >= REBUILDS_BEFORE_TABLE_FOR_ALL;
        let earlier_postponed = std::mem::take(&mut self.postponed);
        let pieces = self.build(source, steps.clone(), table_for_all)?;
        let window = &mut self.windows[index];
        let old = std::mem::replace(&mut window.pieces, pieces);
        window.current = !self.postponed;
        self.postponed |= earlier_postponed;
        if !old.is_empty() {
            source.flight.retire(old);
        }
        Ok(())
    }

    /// Why a step cannot be part of a native graph.
    fn obstacle(&self, source: Source, step: usize) -> Option<&'static str> {
        let (index, node) = source.node_at(step);
        if self.placements[index].reshapes >= RESHAPES_BEFORE_LEAVING {
            return Some("updates keep changing it");
        }
        self.eager_because.or(match &node.op {
            Op::Kernel(call) if call.kernel.launches => Some("the host launches for it"),
            Op::Kernel(call) if call.is_cooperative() => Some("it is cooperative"),
            Op::Host(_) => Some("it runs on the host"),
            Op::Wait(_) | Op::Record(_) => Some("it uses an event"),
            Op::Batch(_) => Some("the host waits for values and writes them"),
            Op::Conditional(_) => Some("the host evaluates conditions"),
            Op::Work(work) if !work.in_command_group => Some("it needs a queue"),
            Op::Copy(copy) if !copy.is_on_device(source.memory, self.target) => {
                Some("it copies pageable memory")
            }
            _ => None,
        })
    }

    fn build(
        &mut self,
        source: Source,
        steps: Range<usize>,
        table_for_all: bool,
    ) -> Result<Vec<Piece>> {
        let (mut pieces, mut start) = (Vec::new(), steps.start);
        while start < steps.end {
            let obstacle = self.obstacle(source, start);
            let end = (start + 1..steps.end).find(|&it| self.obstacle(source, it) != obstacle);
            let run = start..end.unwrap_or(steps.end);
            let native = match obstacle {
                Some(reason) => Err(reason.into()),
                None => self.build_native(source, run.clone(), table_for_all)?,
            };
            for step in run.clone() {
                self.placements[source.node_at(step).0].in_native_graph = native.is_ok();
            }
            let (settings, last) = (self.target.settings, run.end - 1);
            pieces.push(match native {
                Ok(graph) => {
                    settings.info(format_args!("steps {start} to {last}: a native SYCL graph"));
                    Piece::Native(graph)
                }
                Err(why) => {
                    settings.info(format_args!("steps {start} to {last}: submitted, as {why}"));
                    Piece::Submitted(run.clone())
                }
            });
            start = run.end;
        }
        Ok(pieces)
    }

    /// The inner error says why the steps are better submitted one by one.
    fn build_native(
        &mut self,
        source: Source,
        steps: Range<usize>,
        table_for_all: bool,
    ) -> Result<Result<NativeGraph, String>> {
        let working = steps.clone().filter(|&it| does_work(source.node_at(it).1));
        match (working.count(), self.target.settings.replay) {
            (0, _) => return Ok(Err("there is no device work".into())),
            (1, Replay::Auto) => return Ok(Err("a graph of one command gains nothing".into())),
            _ => {}
        }
        let (mut commands, mut edges) = (Vec::with_capacity(steps.len()), Vec::new());
        // For each step, the commands that its dependents wait for. Steps without work vanish.
        let mut frontiers: Vec<Vec<u32>> = Vec::with_capacity(steps.len());
        for step in steps.clone() {
            let waits = source.schedule.waits(step).iter();
            let within = waits.filter_map(|&it| (it as usize).checked_sub(steps.start));
            let mut frontier: Vec<u32> = within.flat_map(|it| &frontiers[it]).copied().collect();
            frontier.sort_unstable();
            frontier.dedup();
            if let Some(command) = self.command(source, step, table_for_all)? {
                let number = commands.len() as u32;
                commands.push(command);
                edges.extend(frontier.drain(..).map(|from| [from, number]));
                frontier.push(number);
            }
            frontiers.push(frontier);
        }
        if self.target.info.is_cpu && self.target.settings.replay == Replay::Auto {
            let awaited: HashSet<u32> = edges.iter().map(|edge| edge[0]).collect();
            let roots = commands.len() - edges.chunk_by(|a, b| a[1] == b[1]).count();
            let forks = edges.len() - awaited.len();
            if roots + forks > MAX_CPU_BRANCHES {
                return Ok(Err("a CPU is faster without so wide a graph".into()));
            }
        }
        Ok(
            NativeGraph::new(self.target, &commands, &edges).map_err(|fault| {
                self.postponed |= fault.error == Error::NotReady;
                format!("the graph was refused: {}", fault.message)
            }),
        )
    }

    fn command(
        &mut self,
        source: Source,
        step: usize,
        table_for_all: bool,
    ) -> Result<Option<Command>> {
        let (index, node) = source.node_at(step);
        let placement = &mut self.placements[index];
        match &node.op {
            _ if !does_work(node) => Ok(None),
            Op::Kernel(call) => {
                placement.in_table = call.kernel.argument_bytes > 0
                    && (placement.in_table || table_for_all || call.overflows(self.target));
                let address = match placement.in_table {
                    true => self.table.store(self.target, index, call)?,
                    false => 0,
                };
                call.command(self.target, address).map(Some)
            }
            op => op.command(source.memory, self.target),
        }
    }
}
