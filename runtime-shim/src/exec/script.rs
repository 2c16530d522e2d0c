//! Steps as the back end's commands, with the edges between them.

use super::argument_table::ArgumentTable;
use super::merging::{self, Groups};
use super::placement::{Placement, Source};
use super::snapshot::FrozenNode;
use crate::backend::{Command, Outcome, Steering};
use crate::device::Target;
use crate::device::owned::NativeGraph;
use crate::error::{Error, Result};
use crate::op::Op;
use crate::op::conditional::Conditional;
use crate::op::kernel::KernelCall;
use std::collections::{HashMap, HashSet};
use std::ops::Range;

#[derive(Default)]
pub struct Script {
    pub commands: Vec<Command>,
    /// From an earlier command to a later one, sorted by the later.
    edges: Vec<[u32; 2]>,
}

impl Script {
    fn push(&mut self, command: Command, after: &[u32]) -> u32 {
        let number = self.commands.len() as u32;
        self.commands.push(command);
        self.edges.extend(after.iter().map(|&from| [from, number]));
        number
    }

    /// The commands from `first` on for which none waits.
    fn sinks(&self, first: u32) -> Vec<u32> {
        let later = self.edges.iter().rev().take_while(|edge| edge[1] > first);
        let awaited: HashSet<u32> = later.map(|edge| edge[0]).collect();
        let numbers = first..self.commands.len() as u32;
        numbers.filter(|it| !awaited.contains(it)).collect()
    }

    /// The roots, and the edges beyond the first that leave a command.
    pub fn branches(&self) -> usize {
        let awaited: HashSet<u32> = self.edges.iter().map(|edge| edge[0]).collect();
        let roots = self.commands.len() - self.edges.chunk_by(|a, b| a[1] == b[1]).count();
        roots + self.edges.len() - awaited.len()
    }

    /// For a script whose last command follows all others.
    pub fn repeated(&self, times: u32) -> Self {
        let (mut all, length) = (Self::default(), self.commands.len() as u32);
        for start in (0..times).map(|turn| turn * length) {
            for (number, &command) in (0..).zip(&self.commands) {
                let own = self.edges.iter().filter(|edge| edge[1] == number);
                let mut after: Vec<u32> = own.map(|edge| start + edge[0]).collect();
                if after.is_empty() {
                    after.extend(start.checked_sub(1));
                }
                all.push(command, &after);
            }
        }
        all
    }

    pub fn build(&self, target: &'static Target) -> Outcome<NativeGraph> {
        NativeGraph::new(target, &self.commands, &self.edges)
    }
}

/// Writes a script, and notes in the placements and the table what it holds.
pub struct Writer<'a> {
    pub target: &'static Target,
    pub source: Source<'a>,
    pub placements: &'a mut [Placement],
    pub table: &'a mut ArgumentTable,
    pub table_for_all: bool,
    pub script: Script,
    /// The levels of the bodies that it has put behind gates.
    pub gated: Vec<usize>,
}

impl Writer<'_> {
    pub fn groups(&self, steps: Range<usize>) -> Groups {
        merging::groups(self.target, self.source, self.placements, steps)
    }

    /// The first of `steps` wait for `entry`.
    pub fn write(&mut self, steps: Range<usize>, entry: &[u32], gate: Steering) -> Result {
        let groups = self.groups(steps.clone());
        let members = groups
            .iter()
            .flat_map(|(&first, all)| all[1..].iter().map(move |&it| (it, first)));
        let leaders: HashMap<usize, usize> = members.collect();
        // For each step, the commands that its dependents wait for. Steps without work vanish.
        let mut frontiers: Vec<Vec<u32>> = Vec::with_capacity(steps.len());
        for step in steps.clone() {
            let waits = self.source.schedule.waits(step).iter();
            let within = waits.filter_map(|&it| (it as usize).checked_sub(steps.start));
            let mut after: Vec<u32> = within.flat_map(|it| &frontiers[it]).copied().collect();
            after.sort_unstable();
            after.dedup();
            if after.is_empty() {
                after.extend(entry);
            }
            let (index, node) = self.source.node_at(step);
            self.placements[index].is_built_in = true;
            let frontier = match (&node.op, groups.get(&step), leaders.get(&step)) {
                (_, _, Some(leader)) => frontiers[leader - steps.start].clone(),
                (_, Some(group), _) => {
                    let command = self.merged(group, gate)?;
                    vec![self.script.push(command, &after)]
                }
                (Op::Conditional(conditional), ..) => {
                    let latch = self.script.push(conditional.latch(gate), &after);
                    self.write_bodies(node, conditional, &[latch])?;
                    let settings = self.target.settings;
                    settings.info(format_args!("step {step}: kernels read their condition"));
                    self.script.sinks(latch)
                }
                _ => match self.command(step, gate)? {
                    Some(command) => vec![self.script.push(command, &after)],
                    None => after,
                },
            };
            frontiers.push(frontier);
        }
        Ok(())
    }

    /// One turn of a loop: its body, and the latch for the next.
    pub fn write_turn(&mut self, node: &FrozenNode, conditional: &Conditional) -> Result {
        self.write_bodies(node, conditional, &[])?;
        let after = self.script.sinks(0);
        self.script
            .push(conditional.latch(Steering::default()), &after);
        Ok(())
    }

    fn write_bodies(
        &mut self,
        node: &FrozenNode,
        conditional: &Conditional,
        entry: &[u32],
    ) -> Result {
        for (body, level) in node.levels().enumerate() {
            self.gated.push(level);
            self.write(
                self.source.schedule.steps_of(level),
                entry,
                conditional.gate(body),
            )?;
        }
        Ok(())
    }

    /// One launch for all of `group`.
    pub fn merged(&mut self, group: &[usize], gate: Steering) -> Result<Command> {
        let mut launches: Vec<(usize, &KernelCall)> = Vec::with_capacity(group.len());
        for (index, node) in group.iter().map(|&step| self.source.node_at(step)) {
            let Op::Kernel(call) = &node.op else {
                return Err(Error::Unknown);
            };
            let placement = &mut self.placements[index];
            (placement.is_built_in, placement.in_table) = (true, true);
            launches.push((index, call));
        }
        let (address, stride) = self.table.store_together(self.target, &launches)?;
        let (call, count) = (launches[0].1, group.len() as u32);
        self.target.settings.info(format_args!(
            "step {}: {count} launches of `{}` are merged into one",
            group[0],
            call.name()
        ));
        call.steered_command(self.target, address, Steering { stride, ..gate }, count)
    }

    fn command(&mut self, step: usize, gate: Steering) -> Result<Option<Command>> {
        let (index, node) = self.source.node_at(step);
        let placement = &mut self.placements[index];
        match &node.op {
            _ if !node.does_work() => Ok(None),
            Op::Kernel(call) => {
                let is_gated = gate.gate != 0;
                placement.in_table = call.kernel.argument_bytes > 0
                    && (placement.in_table
                        || is_gated
                        || self.table_for_all
                        || call.needs_arguments_in_memory(self.target));
                if !placement.in_table {
                    return call.command(self.target, 0).map(Some);
                }
                let address = self.table.store(self.target, index, call)?;
                call.steered_command(self.target, address, gate, 1)
                    .map(Some)
            }
            op => op.command(self.source.memory, self.target),
        }
    }
}
