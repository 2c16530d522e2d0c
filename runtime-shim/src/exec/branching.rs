//! Conditional nodes that the host takes part in. That happens on a queue's backlog, after the
//! launch has returned, so each holds its own copy of its bodies' work.

use super::orders::Environment;
use super::script::Script;
use crate::backend::{Command, Outcome, Steering};
use crate::device::Target;
use crate::device::owned::NativeGraph;
use crate::error::Result;
use crate::op::Op;
use crate::op::conditional::{Branching, Conditional};
use crate::queue::Queue;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

pub enum Act {
    Native(Arc<NativeGraph>),
    Command(Box<Command>),
    Op(Op),
    /// The host waits for the condition and chooses a body.
    Choice(Conditional, Vec<Vec<Act>>),
    Loop(Loop),
}

impl Act {
    pub fn run(&self, environment: &Arc<Environment>, queue: &Arc<Queue>) -> Result {
        match self {
            Self::Native(graph) => queue.launch(graph),
            Self::Command(command) => queue.submit(command),
            Self::Op(Op::Kernel(call)) if call.kernel.launches => environment.launch(call, queue),
            Self::Op(op) => op.run(environment.memory, queue),
            Self::Choice(conditional, bodies) => {
                while let Some(body) = conditional.chosen_body(queue)? {
                    let mut acts = bodies[body].iter();
                    acts.try_for_each(|act| act.run(environment, queue))?;
                    if conditional.branching != Branching::While || queue.is_abandoned() {
                        break;
                    }
                }
                Ok(())
            }
            Self::Loop(gated) => gated.run(queue),
        }
    }
}

/// The commands in the native graphs of an unrolled loop, beside that of one turn.
const UNROLLED_COMMANDS: [usize; 2] = [64, 12];
/// The most commands between two looks at the condition, and so the most that run in vain.
const BATCH_COMMANDS: usize = 512;

/// A WHILE node whose body stands behind a gate. The host issues turns ahead, in batches.
pub struct Loop {
    conditional: Conditional,
    /// Each with its turns, the longest first.
    graphs: Vec<(u32, NativeGraph)>,
    most_turns: u32,
    /// The condition's count when the loop last ended, and how many turns that had taken.
    counted: AtomicU32,
    expected: AtomicU32,
}

impl Loop {
    pub fn new(target: &'static Target, conditional: &Conditional, turn: &Script) -> Outcome<Self> {
        let turns_in = |commands: usize| (commands / turn.commands.len()).max(1) as u32;
        let mut lengths = [&UNROLLED_COMMANDS.map(turns_in)[..], &[1]].concat();
        lengths.dedup();
        let build = |&turns: &u32| Ok((turns, turn.repeated(turns).build(target)?));
        Ok(Self {
            conditional: conditional.clone(),
            graphs: lengths.iter().map(build).collect::<Outcome<_>>()?,
            most_turns: turns_in(BATCH_COMMANDS),
            counted: AtomicU32::new(0),
            expected: AtomicU32::new(0),
        })
    }

    /// Issues as many turns as the last launch took, and then a quarter more at a time.
    fn run(&self, queue: &Queue) -> Result {
        queue.submit(&self.conditional.latch(Steering::default()))?;
        let (expected, mut issued) = (self.expected.load(Relaxed), 0u32);
        while !queue.is_abandoned() {
            let wanted = expected.checked_sub(issued).filter(|&left| left > 0);
            let mut batch = wanted.unwrap_or(issued / 4).clamp(1, self.most_turns);
            issued = issued.saturating_add(batch);
            for (turns, graph) in &self.graphs {
                (0..batch / turns).try_for_each(|_| queue.launch(graph))?;
                batch %= turns;
            }
            let words = self.conditional.condition.read(queue)?;
            if words.chosen != 0 {
                let before = self.counted.swap(words.turns, Relaxed);
                let taken = words.turns.wrapping_sub(before).min(issued);
                self.expected.store(taken, Relaxed);
                break;
            }
        }
        Ok(())
    }
}
