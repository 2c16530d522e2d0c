//! A snapshot materialized for one target: native graphs where they work, submissions in between.
//!
//! A plan adapts to updates. A kernel whose arguments change moves them to the argument table, and a
//! node that keeps changing otherwise leaves its native graph. Both return once the window is calm.

use super::argument_table::ArgumentTable;
use super::branching::{Act, Loop};
use super::gates;
use super::placement::{Placement, Source};
use super::schedule::{Fork, Schedule};
use super::script::{Script, Writer};
use crate::backend::{Command, Outcome, Steering};
use crate::device::Target;
use crate::device::owned::NativeGraph;
use crate::error::{Error, Result};
use crate::op::Op;
use crate::op::conditional::{Branching, Conditional};
use crate::queue::{Queue, Role};
use crate::settings::Replay;
use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

/// Rebuilds after which all kernels of a window use the table, since more are likely to change.
const REBUILDS_BEFORE_TABLE_FOR_ALL: u32 = 3;
/// Launches without a change after which a window first undoes its adaptations.
const FIRST_PATIENCE: u64 = 256;

/// So few commands take less time to submit than the copy of an update and the launch of a graph.
const MAX_SHORT_RUN: usize = 3;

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
    /// By node, the outermost graph's conditional nodes that the host takes part in.
    branches: HashMap<usize, Branch>,
    side_lanes: Vec<Arc<Queue>>,
    launches: u64,
    /// Chains are still submitted, since a graph pays only if it is launched again.
    builds_late: bool,
    /// A native graph has been put off, until less work is queued or until the next launch.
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

#[derive(Clone)]
enum Piece {
    Native(Arc<NativeGraph>),
    Merged(Box<Command>),
    Submitted(Range<usize>),
}

struct Branch {
    act: Arc<Act>,
    current: bool,
    /// Whether a kernel in it launches.
    launches: bool,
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
        // Kernels that are queued behind the host's work would keep the graph from being built.
        let is_device_work =
            |op: &Op| op.is_inert() || matches!(op, Op::Kernel(_) | Op::Copy(_) | Op::Fill(_));
        let windows = source.schedule.windows.iter();
        Self {
            target,
            windows: windows.map(|_| Window::default()).collect(),
            placements: vec![Placement::default(); nodes],
            table: ArgumentTable::default(),
            branches: HashMap::new(),
            side_lanes: Vec::new(),
            launches: 0,
            builds_late: target.passes.late_build
                && target.settings.replay == Replay::Auto
                && (source.snapshot.nodes.iter()).all(|node| is_device_work(&node.op)),
            postponed: false,
            eager_because,
        }
    }

    /// Takes note that `op` is what node `index` now does.
    pub fn note(&mut self, schedule: &Schedule, index: usize, op: &Op, change: Change) -> Result {
        let window = &mut self.windows[schedule.window_of_node[index] as usize];
        let placement = &mut self.placements[index];
        if placement.is_built_in || window.changed_at.is_some() {
            window.changed_at = Some(self.launches);
        }
        match (change, op) {
            _ if !placement.is_built_in => {}
            (Change::Arguments, Op::Kernel(call)) if placement.in_table => {
                return self.table.store(self.target, index, call).map(drop);
            }
            (Change::Arguments, _) => (placement.in_table, window.current) = (true, false),
            (Change::Shape, _) => {
                placement.reshapes = placement.reshapes.saturating_add(1);
                window.current = false;
            }
        }
        if let Some(branch) = self.branches.get_mut(&index) {
            branch.current = false;
        }
        // A conditional node holds a copy of its bodies.
        match schedule.owners[schedule.window_of_node[index] as usize] {
            Some(owner) => self.note(schedule, owner as usize, &Op::Empty, Change::Shape),
            None => Ok(()),
        }
    }

    pub fn materialize_all(&mut self, source: Source) -> Result {
        (self.postponed, self.builds_late) = (false, false);
        for window in source.schedule.routines[0].clone() {
            self.refresh(source, window)?;
            if source.snapshot.conditions.is_empty() {
                continue;
            }
            for step in source.schedule.windows[window].clone() {
                let (index, node) = source.node_at(step);
                if let (Op::Conditional(it), false) = (&node.op, self.placements[index].is_built_in)
                {
                    self.branch(source, step, it)?;
                }
            }
        }
        Ok(())
    }

    /// Windows are built as they are reached, so the device starts while later ones are prepared.
    pub fn launch(&mut self, source: Source, queue: &Arc<Queue>) -> Result {
        self.launches += 1;
        // Before this launch queues work of its own.
        if self.postponed {
            self.materialize_all(source)?;
        }
        // SYCL keeps what a queue has done until it is awaited, which then takes no time.
        if source.flight.unfinished().is_none() {
            self.side_lanes.iter().try_for_each(|lane| lane.wait())?;
        }
        let may_fork = self.target.passes.lanes && !self.target.settings.single_queue;
        let mut next = 0;
        for fork in source.schedule.forks.iter().filter(|_| may_fork) {
            self.run_windows(source, next..fork.windows().start, queue)?;
            self.run_fork(source, fork, queue)?;
            next = fork.windows().end;
        }
        self.run_windows(source, next..source.schedule.routines[0].end, queue)?;
        self.builds_late = false;
        if self.launches > 1 && self.launches.is_power_of_two() {
            let (nodes, launch) = (self.placements.len(), self.launches);
            self.target.settings.info(format_args!(
                "a graph of {nodes} nodes is replayed, in its launch {launch}"
            ));
        }
        Ok(())
    }

    fn run_fork(&mut self, source: Source, fork: &Fork, queue: &Arc<Queue>) -> Result {
        let (target, count) = (self.target, fork.side_lanes.len());
        // All lanes read the table, so it is complete before they part.
        fork.windows()
            .try_for_each(|window| self.refresh(source, window))?;
        self.flush(source, queue)?;
        while self.side_lanes.len() < count {
            let raw = target.backend().create_queue(target.raw, false)?;
            self.side_lanes
                .push(Queue::new(target, raw, Role::NonBlocking).into());
            let lanes = self.side_lanes.len() + 1;
            target
                .settings
                .info(format_args!("parallel branches now run on {lanes} queues"));
        }
        let start = queue.mark(false)?;
        let outcome = (0..count).try_for_each(|number| {
            let lane = self.side_lanes[number].clone();
            lane.follow(&start)?;
            (fork.side_lanes[number].clone()).try_for_each(|it| self.run_pieces(source, it, &lane))
        });
        let outcome = outcome.and_then(|()| {
            (fork.last_lane.clone()).try_for_each(|it| self.run_pieces(source, it, queue))
        });
        let joins = self.side_lanes[..count].iter().map(|lane| queue.join(lane));
        joins.fold(outcome, Result::and)
    }

    fn run_windows(&mut self, source: Source, windows: Range<usize>, queue: &Arc<Queue>) -> Result {
        for window in windows {
            self.refresh(source, window)?;
            self.flush(source, queue)?;
            self.run_pieces(source, window, queue)?;
        }
        Ok(())
    }

    fn flush(&mut self, source: Source, queue: &Queue) -> Result {
        self.table
            .flush(queue, source.flight.unfinished().is_some())
    }

    fn run_pieces(&mut self, source: Source, window: usize, queue: &Arc<Queue>) -> Result {
        for piece in 0..self.windows[window].pieces.len() {
            match &self.windows[window].pieces[piece] {
                Piece::Native(graph) => queue.launch(graph)?,
                Piece::Merged(command) => queue.submit(command)?,
                Piece::Submitted(steps) => self.submit(source, steps.clone(), queue)?,
            }
        }
        Ok(())
    }

    fn submit(&mut self, source: Source, steps: Range<usize>, queue: &Arc<Queue>) -> Result {
        for step in steps {
            let node = source.node_at(step).1;
            match &node.op {
                Op::Conditional(conditional) => {
                    let branch = self.branch(source, step, conditional)?;
                    let (act, environment) = (branch.act.clone(), source.environment.clone());
                    if branch.launches {
                        environment.expect_tails();
                    }
                    self.flush(source, queue)?;
                    queue.hold(move |direct| act.run(&environment, direct))?;
                }
                Op::Kernel(call) if node.enabled && call.kernel.launches => {
                    source.environment.launch(call, queue)?
                }
                op if node.enabled => op.run(source.memory, queue)?,
                _ => {}
            }
        }
        Ok(())
    }

    fn branch(
        &mut self,
        source: Source,
        step: usize,
        conditional: &Conditional,
    ) -> Result<&Branch> {
        let index = source.node_at(step).0;
        if !self.branches.get(&index).is_some_and(|it| it.current) {
            let mut launches = false;
            let (act, current) =
                self.completely(|plan| plan.act_for(source, step, conditional, &mut launches))?;
            let branch = Branch {
                act: act.into(),
                current,
                launches,
            };
            if let Some(old) = self.branches.insert(index, branch) {
                source.flight.retire(old.act);
            }
        }
        Ok(&self.branches[&index])
    }

    fn act_for(
        &mut self,
        source: Source,
        step: usize,
        conditional: &Conditional,
        launches: &mut bool,
    ) -> Result<Act> {
        let node = source.node_at(step).1;
        if conditional.branching == Branching::While && self.can_gate(source, step) {
            let turn = self.write(source, false, |it| it.write_turn(node, conditional))?;
            if let Ok(gated) = self.built(Loop::new(self.target, conditional, &turn)) {
                let settings = self.target.settings;
                settings.info(format_args!(
                    "step {step}: a loop is unrolled behind a gate"
                ));
                return Ok(Act::Loop(gated));
            }
        }
        let mut bodies = Vec::new();
        for level in node.levels() {
            let mut acts = Vec::new();
            for window in source.schedule.routines[level].clone() {
                self.add_acts(source, window, &mut acts, launches)?;
            }
            bodies.push(acts);
        }
        Ok(Act::Choice(conditional.clone(), bodies))
    }

    fn add_acts(
        &mut self,
        source: Source,
        window: usize,
        acts: &mut Vec<Act>,
        launches: &mut bool,
    ) -> Result {
        self.refresh(source, window)?;
        for piece in self.windows[window].pieces.clone() {
            match piece {
                Piece::Native(graph) => acts.push(Act::Native(graph)),
                Piece::Merged(command) => acts.push(Act::Command(command)),
                Piece::Submitted(steps) => {
                    for step in steps.filter(|&it| source.node_at(it).1.does_work()) {
                        let op = &source.node_at(step).1.op;
                        *launches |= matches!(op, Op::Kernel(call) if call.kernel.launches);
                        acts.push(match op {
                            Op::Conditional(it) => self.act_for(source, step, it, launches)?,
                            _ => Act::Op(op.clone()),
                        });
                    }
                }
            }
        }
        Ok(())
    }

    /// Also says whether `make` has put no native graph off.
    fn completely<T>(&mut self, make: impl FnOnce(&mut Self) -> Result<T>) -> Result<(T, bool)> {
        let earlier = std::mem::take(&mut self.postponed);
        let made = make(self);
        let is_complete = !self.postponed;
        self.postponed |= earlier;
        Ok((made?, is_complete))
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
        let (pieces, current) =
            self.completely(|plan| plan.build(source, steps.clone(), table_for_all))?;
        let window = &mut self.windows[index];
        let old = std::mem::replace(&mut window.pieces, pieces);
        window.current = current;
        if !old.is_empty() {
            source.flight.retire(old);
        }
        Ok(())
    }

    fn can_gate(&self, source: Source, step: usize) -> bool {
        self.target.passes.gates
            && self.eager_because.is_none()
            && gates::can_gate(source, source.node_at(step).1)
    }

    /// Why a step cannot be part of a native graph.
    fn obstacle(&self, source: Source, step: usize) -> Option<&'static str> {
        let (index, node) = source.node_at(step);
        if self.placements[index].keeps_changing() {
            return Some("updates keep changing it");
        }
        self.eager_because.or(match &node.op {
            Op::Kernel(call) if call.kernel.launches => Some("the host launches for it"),
            Op::Kernel(call) if call.is_cooperative() => Some("it is cooperative"),
            Op::Host(_) => Some("it runs on the host"),
            Op::Wait(_) | Op::Record(_) => Some("it uses an event"),
            Op::Batch(_) => Some("the host waits for values and writes them"),
            Op::Conditional(it)
                if it.branching == Branching::While || !self.can_gate(source, step) =>
            {
                Some("the host evaluates conditions")
            }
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
            let (settings, last) = (self.target.settings, run.end - 1);
            match native {
                Ok(graph) => {
                    settings.info(format_args!("steps {start} to {last}: a native SYCL graph"));
                    pieces.push(Piece::Native(graph.into()));
                }
                Err(why) => {
                    settings.info(format_args!("steps {start} to {last}: submitted, as {why}"));
                    self.write(source, false, |it| {
                        add_submitted(it, run.clone(), &mut pieces)
                    })?;
                }
            }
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
        let write = |it: &mut Writer| it.write(steps.clone(), &[], Steering::default());
        if self.is_short_and_updated(source, steps.clone()) {
            return Ok(Err(
                "so few commands are faster to submit than to update".into()
            ));
        }
        let script = self.write(source, table_for_all, write)?;
        let is_auto = self.target.settings.replay == Replay::Auto;
        let objection = match script.commands.len() {
            0 => "there is no device work",
            1 if is_auto => "a graph of one command gains nothing",
            _ if is_auto && self.target.info.is_cpu && script.branches() > MAX_CPU_BRANCHES => {
                "a CPU is faster without so wide a graph"
            }
            _ if self.builds_late && script.branches() == 1 => {
                self.postponed = true;
                "this is the first launch"
            }
            _ => return Ok(self.built(script.build(self.target))),
        };
        Ok(Err(objection.into()))
    }

    fn is_short_and_updated(&self, source: Source, steps: Range<usize>) -> bool {
        let window = source.schedule.window_of_node[source.node_at(steps.start).0];
        let nodes = steps.map(|step| source.node_at(step).1);
        let mut work = nodes.filter(|node| node.does_work()).enumerate();
        self.target.passes.short_runs
            && self.target.settings.replay == Replay::Auto
            && self.windows[window as usize].changed_at.is_some()
            && source.schedule.owners[window as usize].is_none()
            && work.all(|(count, node)| {
                count < MAX_SHORT_RUN && !matches!(node.op, Op::Conditional(_))
            })
    }

    fn built<T>(&mut self, outcome: Outcome<T>) -> Result<T, String> {
        outcome.map_err(|fault| {
            self.postponed |= fault.error == Error::NotReady;
            format!("the graph was refused: {}", fault.message)
        })
    }

    fn write(
        &mut self,
        source: Source,
        table_for_all: bool,
        work: impl FnOnce(&mut Writer) -> Result,
    ) -> Result<Script> {
        let mut writer = Writer {
            target: self.target,
            source,
            placements: &mut self.placements,
            table: &mut self.table,
            table_for_all,
            script: Script::default(),
            gated: Vec::new(),
        };
        let outcome = work(&mut writer);
        // Updates now reach these bodies through the table, and no longer what was built of them.
        for &level in &writer.gated {
            for window in source.schedule.routines[level].clone() {
                self.windows[window].current = false;
                let owner = source.schedule.owners[window].map(|it| it as usize);
                if let Some(branch) = owner.and_then(|it| self.branches.get_mut(&it)) {
                    branch.current = false;
                }
            }
        }
        outcome.map(|()| writer.script)
    }
}

fn add_submitted(writer: &mut Writer, steps: Range<usize>, pieces: &mut Vec<Piece>) -> Result {
    let (source, groups) = (writer.source, writer.groups(steps.clone()));
    for step in steps.clone() {
        writer.placements[source.node_at(step).0].is_built_in = false;
    }
    for step in steps {
        if let Some(group) = groups.get(&step) {
            pieces.push(Piece::Merged(
                writer.merged(group, Steering::default())?.into(),
            ));
        } else if !writer.placements[source.node_at(step).0].is_built_in {
            match pieces.last_mut() {
                Some(Piece::Submitted(before)) if before.end == step => before.end += 1,
                _ => pieces.push(Piece::Submitted(step..step + 1)),
            }
        }
    }
    Ok(())
}
