//! Executable graphs: a snapshot, and a plan for each target on which it has been launched.

mod argument_table;
mod branching;
mod flight;
mod gates;
mod lanes;
mod merging;
pub mod orders;
mod placement;
mod plan;
mod schedule;
mod script;
pub mod snapshot;
mod update;

use crate::backend::Command;
use crate::device::Target;
use crate::error::{Error, Result, require, require_or};
use crate::foreign::Callback;
use crate::handle::{Handle, Named, Tag};
use crate::memory::graph_blocks::Effect;
use crate::op::Op;
use crate::queue::Queue;
use flight::Flight;
use orders::{Environment, Upload};
use placement::Source;
use plan::Plan;
use schedule::Schedule;
use snapshot::Snapshot;
use std::sync::{Arc, Mutex};

pub type ExecId = Handle<SharedExec>;

const AUTO_FREE_ON_LAUNCH: u64 = 1;
pub const UPLOAD: u64 = 2;
pub const DEVICE_LAUNCH: u64 = 4;
const USE_NODE_PRIORITY: u64 = 8;

/// Has its own lock, so that different graphs launch at once.
pub struct SharedExec(pub Arc<Mutex<Exec>>);

impl Named for SharedExec {
    const TAG: Tag = Tag::Exec;
}

pub struct Exec {
    snapshot: Snapshot,
    schedule: Schedule,
    flags: u64,
    plans: Vec<Plan>,
    memory_effects: Vec<Effect>,
    /// Node indices, sorted by handle when one is first looked up.
    by_source: Vec<u32>,
    flight: Flight,
    /// The device that was current when it was made, until that is reset and its memory gone.
    device: Option<usize>,
    /// Tells the graph that it has an executable one.
    pub instance: Arc<()>,
    /// Launches run one after another, and so share it.
    environment: Arc<Environment>,
    /// For one that kernels may launch.
    upload: Option<Arc<Upload>>,
    is_uploaded: bool,
}

pub fn check_flags(flags: u64) -> Result {
    require(flags & !(AUTO_FREE_ON_LAUNCH | DEVICE_LAUNCH | USE_NODE_PRIORITY) == 0)?;
    require(flags & DEVICE_LAUNCH == 0 || flags & AUTO_FREE_ON_LAUNCH == 0)
}

impl Exec {
    pub fn new(
        snapshot: Snapshot,
        flags: u64,
        device: usize,
        instance: Arc<()>,
        environment: Arc<Environment>,
    ) -> Self {
        let mut exec = Self {
            schedule: Schedule::of(&snapshot),
            snapshot,
            flags,
            plans: Vec::new(),
            memory_effects: Vec::new(),
            by_source: Vec::new(),
            flight: Flight::default(),
            device: Some(device),
            instance,
            environment,
            upload: None,
            is_uploaded: false,
        };
        exec.collect_memory_effects();
        exec
    }

    /// Kernels know a graph by its handle.
    pub fn named(mut self, handle: ExecId) -> Self {
        if self.flags & DEVICE_LAUNCH != 0 {
            self.environment = self.environment.of_graph(handle.bits());
            self.upload = Some(self.environment.upload(handle.bits()).into());
        }
        self
    }

    pub fn has_memory_nodes(&self) -> bool {
        !self.memory_effects.is_empty()
    }

    pub fn disable_if_on(&mut self, device: usize) {
        if self.device.take_if(|own| *own == device).is_some() {
            self.discard_plans();
        }
    }

    /// As in CUDA, only the flags that change what launches do are read back.
    pub fn flags(&self) -> u64 {
        self.flags & (AUTO_FREE_ON_LAUNCH | DEVICE_LAUNCH)
    }

    fn uses_priority(&self) -> bool {
        self.flags & USE_NODE_PRIORITY != 0
    }

    fn collect_memory_effects(&mut self) {
        let steps = self.schedule.steps.iter();
        let uses = steps.filter_map(|&node| match &self.snapshot.nodes[node as usize].op {
            Op::Allocate { block, .. } => Some((block.clone(), true)),
            Op::Free(block) => Some((block.clone(), false)),
            _ => None,
        });
        self.memory_effects = Effect::settle(uses.collect());
    }

    fn plan_for(&mut self, target: &'static Target) -> (&mut Plan, Source<'_>) {
        let source = Source {
            snapshot: &self.snapshot,
            schedule: &self.schedule,
            flight: &self.flight,
            memory: self.environment.memory,
            environment: &self.environment,
        };
        let known = self.plans.iter().position(|plan| plan.target.is(target));
        let index = known.unwrap_or_else(|| {
            self.plans.push(Plan::new(target, source));
            self.plans.len() - 1
        });
        (&mut self.plans[index], source)
    }

    /// As in CUDA, kernels see an update only after an upload, or a launch by the host.
    fn upload_for_kernels(&mut self, queue: &Arc<Queue>) -> Result {
        let Some(upload) = self.upload.clone().filter(|_| !self.is_uploaded) else {
            return Ok(());
        };
        let nodes = self
            .schedule
            .steps
            .iter()
            .map(|&it| &self.snapshot.nodes[it as usize]);
        let work = nodes
            .filter(|it| it.enabled)
            .map(|it| it.op.clone())
            .collect();
        self.is_uploaded = true;
        queue.in_turn(move || upload.set(work))
    }

    pub fn upload(&mut self, queue: &Arc<Queue>) -> Result {
        self.upload_for_kernels(queue)?;
        let (plan, source) = self.plan_for(queue.target);
        plan.materialize_all(source)
    }

    pub fn launch(&mut self, queue: Arc<Queue>) -> Result {
        require_or(self.device.is_some(), Error::InvalidHandle)?;
        if self.has_memory_nodes() {
            let auto_free = self.flags & AUTO_FREE_ON_LAUNCH != 0;
            let mut memory = self.environment.memory.lock();
            memory.apply_launch(&queue, &self.memory_effects, auto_free)?;
        }
        if let Some((earlier, _)) = self.flight.unfinished()
            && !Arc::ptr_eq(earlier, &queue)
        {
            queue.follow(&earlier.mark(false)?)?;
        }
        let outcome = self.submit_to(&queue);
        let ticket = queue.count_submission();
        self.flight = Flight(Some((queue, ticket)));
        outcome
    }

    fn submit_to(&mut self, queue: &Arc<Queue>) -> Result {
        for condition in &self.snapshot.conditions {
            condition.prepare(queue)?;
        }
        self.upload_for_kernels(queue)?;
        let (plan, source) = self.plan_for(queue.target);
        let outcome = plan.launch(source, queue);
        outcome.and(self.environment.finish(queue))
    }

    pub fn discard_plans(&mut self) {
        self.flight.retire(std::mem::take(&mut self.plans));
    }

    /// Releases what `old` holds when the launches that may use it have ended.
    fn let_go(&self, mut old: Snapshot) {
        let Some((queue, _)) = self.flight.unfinished() else {
            return;
        };
        // Programs wait for a user object's destructor without calling the runtime again.
        if !old.objects.is_empty() {
            let objects = std::mem::take(&mut old.objects);
            let _ = queue.submit(&Command::Cleanup(Callback::once(move || drop(objects))));
        }
        if old.nodes.iter().any(|node| node.op.owns_resources()) {
            self.flight.retire(old);
        }
    }
}

impl Drop for Exec {
    fn drop(&mut self) {
        let snapshot = std::mem::take(&mut self.snapshot);
        self.let_go(snapshot);
        if let Some(upload) = self.upload.take() {
            self.flight.retire(upload);
        }
        self.discard_plans();
    }
}
