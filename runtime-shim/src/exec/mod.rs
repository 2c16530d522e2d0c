//! Executable graphs: a snapshot, and a plan for each target on which it has been launched.

mod argument_table;
mod plan;
mod schedule;
pub mod snapshot;
mod update;

use crate::backend::Command;
use crate::device::Target;
use crate::error::{Error, Result, require, require_or};
use crate::foreign::Callback;
use crate::graph::nodes::Request;
use crate::graph::{GraphId, NodeId};
use crate::handle::{Handle, Named, Tag};
use crate::memory::graph_blocks::Effect;
use crate::op::Op;
use crate::op::fill::Fill;
use crate::queue::{Queue, Ticket};
use crate::settings::report;
use crate::shim::{Shim, lock};
use crate::thread;
use plan::{Plan, Source};
use schedule::Schedule;
use snapshot::{Refusal, Snapshot};
use std::sync::{Arc, Mutex};

pub type ExecId = Handle<SharedExec>;

const AUTO_FREE_ON_LAUNCH: u64 = 1;
pub const UPLOAD: u64 = 2;
const DEVICE_LAUNCH: u64 = 4;
const USE_NODE_PRIORITY: u64 = 8;

/// Has its own lock, so that different graphs launch at once.
pub struct SharedExec(Arc<Mutex<Exec>>);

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
    instance: Arc<()>,
}

/// The latest launch. Launches of one graph run in order, so it ends after all others.
#[derive(Default)]
pub struct Flight(Option<(Arc<Queue>, Ticket)>);

impl Flight {
    fn unfinished(&self) -> Option<&(Arc<Queue>, Ticket)> {
        self.0.as_ref().filter(|it| !it.0.has_finished(it.1))
    }

    /// Drops `resource` once no launch can be using it.
    fn retire(&self, resource: impl Send + 'static) {
        if let Some((queue, ticket)) = self.unfinished() {
            queue.retire(*ticket, resource);
        }
    }
}

impl Exec {
    /// As in CUDA, only the flag that changes what launches do is read back.
    pub fn flags(&self) -> u64 {
        self.flags & AUTO_FREE_ON_LAUNCH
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
        };
        let known = self.plans.iter().position(|plan| plan.target.is(target));
        let index = known.unwrap_or_else(|| {
            self.plans.push(Plan::new(target, source));
            self.plans.len() - 1
        });
        (&mut self.plans[index], source)
    }

    pub fn upload(&mut self, target: &'static Target) -> Result {
        let (plan, source) = self.plan_for(target);
        plan.materialize_all(source)
    }

    pub fn launch(&mut self, queue: Arc<Queue>) -> Result {
        require_or(self.device.is_some(), Error::InvalidHandle)?;
        if !self.memory_effects.is_empty() {
            let auto_free = self.flags & AUTO_FREE_ON_LAUNCH != 0;
            let mut memory = queue.target.shim.memory();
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
            if let Some(value) = condition.default {
                queue.submit(&Fill::linear(condition.address(), value, 4, 1).command())?;
            }
        }
        let (plan, source) = self.plan_for(queue.target);
        plan.launch(source, queue)
    }

    fn discard_plans(&mut self) {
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
        self.discard_plans();
    }
}

impl Shim {
    pub fn instantiate(&self, graph: GraphId, flags: u64) -> Result<ExecId, Refusal> {
        self.check_usable()?;
        require(flags & !(AUTO_FREE_ON_LAUNCH | DEVICE_LAUNCH | USE_NODE_PRIORITY) == 0)?;
        if flags & DEVICE_LAUNCH != 0 {
            require(flags & AUTO_FREE_ON_LAUNCH == 0)?;
            report("SYCL kernels cannot launch graphs, so the device-launch flag is not supported");
            return Err(Error::NotSupported.into());
        }
        let mut state = self.state();
        require_or(
            state.graphs.get(graph)?.parent.is_none(),
            Error::NotSupported,
        )?;
        if state.graphs.get(graph)?.capturing {
            state.streams.refuse_unsafe_call()?;
        }
        let snapshot = Snapshot::of(&state.graphs, graph)?;
        let instance = Arc::new(());
        if snapshot.is_exclusive() {
            let earlier = &mut state.graphs.get_mut(graph)?.instance;
            require_or(earlier.strong_count() == 0, Error::NotSupported)?;
            *earlier = Arc::downgrade(&instance);
        }
        drop(state);
        let mut exec = Exec {
            schedule: Schedule::of(&snapshot),
            snapshot,
            flags,
            plans: Vec::new(),
            memory_effects: Vec::new(),
            by_source: Vec::new(),
            flight: Flight::default(),
            device: Some(thread::with(|thread| thread.device.get())),
            instance,
        };
        exec.collect_memory_effects();
        let exec = SharedExec(Arc::new(Mutex::new(exec)));
        Ok(self.state().execs.insert(exec))
    }

    pub fn destroy_exec(&self, exec: ExecId) -> Result {
        let removed = self.state().execs.remove(exec);
        removed.map(drop)
    }

    fn for_each_exec(&self, action: impl Fn(&mut Exec)) {
        let all: Vec<_> = self.state().execs.iter().map(|it| it.1.0.clone()).collect();
        all.iter().for_each(|exec| action(&mut lock(exec)));
    }

    pub fn disable_execs_of(&self, device: usize) {
        self.for_each_exec(|exec| {
            if exec.device.take_if(|own| *own == device).is_some() {
                exec.discard_plans();
            }
        });
    }

    /// Each is materialized again at its next launch.
    pub fn discard_plans(&self) {
        self.for_each_exec(Exec::discard_plans);
    }

    pub fn with_exec<T, E: From<Error>>(
        &self,
        exec: ExecId,
        action: impl FnOnce(&mut Exec) -> Result<T, E>,
    ) -> Result<T, E> {
        let shared = self.state().execs.get(exec)?.0.clone();
        action(&mut lock(&shared))
    }

    /// As [`Self::with_exec`], for a call that names a node, which must still exist.
    pub fn with_exec_node<T>(
        &self,
        exec: ExecId,
        node: NodeId,
        action: impl FnOnce(&mut Exec) -> Result<T>,
    ) -> Result<T> {
        self.state().graphs.node(node)?;
        self.with_exec(exec, action)
    }

    pub fn set_exec_node(&self, exec: ExecId, node: NodeId, request: Request) -> Result {
        let state = self.state();
        request.check_replaces(&state.graphs.node(node)?.op)?;
        let shared = state.execs.get(exec)?.0.clone();
        drop(state);
        let mut exec = lock(&shared);
        match request {
            Request::Ready(op) => exec.set_node(node, op),
            Request::CloneOf(graph) | Request::Move(graph) => {
                let child = Snapshot::of(&self.state().graphs, graph).map_err(|it| it.error)?;
                exec.set_child(node, child)
            }
            Request::Allocate(..) | Request::Conditional { .. } => Err(Error::NotSupported),
        }
    }

    pub fn update_exec(&self, exec: ExecId, graph: GraphId) -> Result<(), Refusal> {
        self.with_exec(exec, |exec| {
            let state = self.state();
            let snapshot = Snapshot::of(&state.graphs, graph).map_err(|refusal| refusal.error)?;
            // Graph memory belongs to one executable graph at a time, which an update changes.
            let has_memory = !exec.memory_effects.is_empty();
            let earlier = state.graphs.get(graph)?.instance.upgrade();
            drop(state);
            if has_memory && earlier.is_some_and(|it| !Arc::ptr_eq(&it, &exec.instance)) {
                return Err(Refusal::new(Error::NotSupported, 0, NodeId::NULL));
            }
            exec.update(snapshot)?;
            if has_memory {
                exec.instance = Arc::new(());
                self.state().graphs.get_mut(graph)?.instance = Arc::downgrade(&exec.instance);
            }
            Ok(())
        })
    }
}
