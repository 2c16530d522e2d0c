//! Making, finding and updating executable graphs.

use super::Shim;
use crate::error::{Error, Result, require, require_or};
use crate::exec::orders::Environment;
use crate::exec::snapshot::{Refusal, Snapshot};
use crate::exec::{DEVICE_LAUNCH, Exec, ExecId, SharedExec, check_flags};
use crate::graph::nodes::Request;
use crate::handle::{GraphId, NodeId};
use crate::lock::lock;
use crate::op::Op;
use crate::op::conditional::{Condition, Words};
use crate::thread;
use std::sync::{Arc, Mutex};

impl Shim {
    pub fn create_condition(
        &'static self,
        graph: GraphId,
        default: u32,
        flags: u32,
    ) -> Result<u64> {
        const ASSIGN_DEFAULT: u32 = 1;
        require(flags <= ASSIGN_DEFAULT)?;
        self.state().graphs.get(graph)?;
        let target = self.current_device()?;
        let condition = Condition::new(target, (flags == ASSIGN_DEFAULT).then_some(default))?;
        let first = Words {
            value: default,
            ..Words::default()
        };
        self.write_now(
            target,
            condition.address(),
            &raw const first as usize,
            size_of::<Words>(),
        )?;
        let handle = condition.address() as u64;
        self.state()
            .graphs
            .get_mut(graph)?
            .conditions
            .push(condition.into());
        Ok(handle)
    }

    pub fn instantiate(&'static self, graph: GraphId, flags: u64) -> Result<ExecId, Refusal> {
        self.check_usable()?;
        check_flags(flags)?;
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
        let device = thread::with(|thread| thread.device.get());
        if flags & DEVICE_LAUNCH != 0 {
            let target = self.current_device()?;
            snapshot.check_for_device_launch(|place| place.is_unmapped(&self.memory, target))?;
        }
        let environment = Environment::new(&self.memory, &self.uploads, Some(0));
        let exec = Exec::new(snapshot, flags, device, instance, environment);
        let shared = |handle| SharedExec(Arc::new(Mutex::new(exec.named(handle))));
        Ok(self.state().execs.insert_with(shared))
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
        self.for_each_exec(|exec| exec.disable_if_on(device));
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

    /// A node stays cooperative when its parameters are set.
    fn check_stays_resident(&'static self, node: NodeId, request: &Request) -> Result {
        let Request::Ready(Op::Kernel(new)) = request else {
            return Ok(());
        };
        let is_cooperative =
            matches!(&self.state().graphs.node(node)?.op, Op::Kernel(old) if old.is_cooperative());
        if is_cooperative {
            self.check_resident(new)
        } else {
            Ok(())
        }
    }

    pub fn set_node(&'static self, node: NodeId, request: Request) -> Result {
        self.check_stays_resident(node, &request)?;
        self.state().graphs.set(node, request)
    }

    pub fn set_exec_node(&'static self, exec: ExecId, node: NodeId, request: Request) -> Result {
        self.check_stays_resident(node, &request)?;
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
            let has_memory = exec.has_memory_nodes();
            let earlier = state.graphs.get(graph)?.instance.upgrade();
            drop(state);
            if has_memory && earlier.is_some_and(|it| !Arc::ptr_eq(&it, &exec.instance)) {
                return Err(Refusal::new(Error::NotSupported, 0, NodeId::NULL));
            }
            let nodes = snapshot.nodes.len();
            exec.update(snapshot)
                .inspect_err(|_| self.log(format_args!("an update to {nodes} nodes is refused")))?;
            self.log(format_args!("a graph of {nodes} nodes is updated"));
            if has_memory {
                exec.instance = Arc::new(());
                self.state().graphs.get_mut(graph)?.instance = Arc::downgrade(&exec.instance);
            }
            Ok(())
        })
    }
}
