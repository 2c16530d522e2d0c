//! Changing an executable graph: one node, or all from another graph of the same topology.

use super::Exec;
use super::plan::Change;
use super::snapshot::{Refusal, Snapshot};
use crate::error::{Error, Result, require};
use crate::handle::NodeId;
use crate::op::Op;
use crate::op::attributes::Attributes;
use std::sync::Arc;

const TOPOLOGY_CHANGED: u32 = 2;
const NODE_TYPE_CHANGED: u32 = 3;
const PARAMETERS_CHANGED: u32 = 5;
const NOT_SUPPORTED: u32 = 6;
const ATTRIBUTES_CHANGED: u32 = 8;

fn change(old: &Op, new: &Op) -> Option<Change> {
    let same = match (old, new) {
        (Op::Kernel(old), Op::Kernel(new)) if old.same_launch(new) => {
            return (old.arguments != new.arguments).then_some(Change::Arguments);
        }
        (Op::Copy(old), Op::Copy(new)) => old == new,
        (Op::Fill(old), Op::Fill(new)) => old == new,
        (Op::Work(old), Op::Work(new)) => Arc::ptr_eq(old, new),
        (Op::Conditional(old), Op::Conditional(new)) => Arc::ptr_eq(&old.condition, &new.condition),
        (Op::Kernel(_) | Op::Work(_), _) => false,
        // Plans read the other kinds at each launch.
        _ => true,
    };
    (!same).then_some(Change::Shape)
}

/// CUDA's reason for not letting `old` become `new`.
fn objection(old: &Op, new: &Op, uses_priority: bool) -> Option<u32> {
    let (allowed, reason) = match (old, new) {
        (Op::Kernel(old), Op::Kernel(new)) => {
            let same = |id: u32| old.attributes.word(id) == new.attributes.word(id);
            let kept =
                same(Attributes::COOPERATIVE) && (!uses_priority || same(Attributes::PRIORITY));
            (kept, ATTRIBUTES_CHANGED)
        }
        (Op::Copy(old), Op::Copy(new)) => (old.can_become(new), PARAMETERS_CHANGED),
        (Op::Fill(old), Op::Fill(new)) => (old.can_become(new), PARAMETERS_CHANGED),
        (Op::Batch(old), Op::Batch(new)) => (old.can_become(new), PARAMETERS_CHANGED),
        (Op::Conditional(old), Op::Conditional(new)) => (
            old.branching == new.branching && old.bodies.len() == new.bodies.len(),
            NOT_SUPPORTED,
        ),
        _ => (old.node_type() == new.node_type(), NODE_TYPE_CHANGED),
    };
    (!allowed).then_some(reason)
}

impl Exec {
    /// The node that the program knows as `source` from the graph that it instantiated.
    fn index_of(&mut self, source: NodeId) -> Result<usize> {
        let nodes = &self.snapshot.nodes;
        let key = |&index: &u32| nodes[index as usize].source.bits();
        if self.by_source.is_empty() {
            self.by_source.extend(0..nodes.len() as u32);
            self.by_source.sort_unstable_by_key(key);
        }
        let found = self.by_source.binary_search_by_key(&source.bits(), key);
        Ok(self.by_source[found.map_err(|_| Error::InvalidValue)?] as usize)
    }

    fn announce(&mut self, index: usize, change: Change) -> Result {
        self.is_uploaded = false;
        let op = &self.snapshot.nodes[index].op;
        let mut plans = self.plans.iter_mut();
        plans.try_for_each(|plan| plan.note(&self.schedule, index, op, change))
    }

    /// Leaves the old work in `new`.
    fn exchange(&mut self, index: usize, new: &mut Op) -> Result {
        let op = &mut self.snapshot.nodes[index].op;
        let change = change(op, new);
        std::mem::swap(op, new);
        change.map_or(Ok(()), |change| self.announce(index, change))
    }

    pub fn set_node(&mut self, source: NodeId, mut new: Op) -> Result {
        let index = self.index_of(source)?;
        let old = &self.snapshot.nodes[index].op;
        if let (Op::Kernel(old), Op::Kernel(new)) = (old, &mut new) {
            new.attributes = old.attributes.clone();
        }
        require(objection(old, &new, false).is_none())?;
        let outcome = self.exchange(index, &mut new);
        if new.owns_resources() {
            self.flight.retire(new);
        }
        outcome
    }

    pub fn set_child(&mut self, source: NodeId, child: Snapshot) -> Result {
        let index = self.index_of(source)?;
        let level = self.snapshot.nodes[index].first_level as usize;
        let mut old = self.take_over(level, child).map_err(|it| it.error)?;
        self.snapshot.objects.append(&mut old.objects);
        self.snapshot.conditions.append(&mut old.conditions);
        self.let_go(old);
        Ok(())
    }

    pub fn update(&mut self, new: Snapshot) -> Result<(), Refusal> {
        let mut old = self.take_over(0, new)?;
        std::mem::swap(&mut self.snapshot.objects, &mut old.objects);
        std::mem::swap(&mut self.snapshot.conditions, &mut old.conditions);
        self.let_go(old);
        Ok(())
    }

    /// Moves the work of `new` into `level` and below, all or nothing. Returns it with the old work.
    fn take_over(&mut self, level: usize, mut new: Snapshot) -> Result<Snapshot, Refusal> {
        for (own, other) in self.pair_levels(level, &new)? {
            for (own, other) in self.snapshot.levels[own]
                .clone()
                .zip(new.levels[other].clone())
            {
                self.exchange(own, &mut new.nodes[other].op)?;
            }
        }
        self.collect_memory_effects();
        Ok(new)
    }

    /// Pairs each graph from `level` down with one of `new`, whose nodes then match by position.
    fn pair_levels(&self, level: usize, new: &Snapshot) -> Result<Vec<(usize, usize)>, Refusal> {
        let old = &self.snapshot;
        let refuse = |reason: u32, node: NodeId| Refusal::new(Error::UpdateFailure, reason, node);
        let mut pairs = vec![(level, 0)];
        let mut checked = 0;
        while let Some(&(own, other)) = pairs.get(checked) {
            checked += 1;
            let (own, other) = (old.levels[own].clone(), new.levels[other].clone());
            if own.len() != other.len() {
                return Err(refuse(TOPOLOGY_CHANGED, NodeId::NULL));
            }
            let paired = |a: u32, b: u32| a as usize - own.start == b as usize - other.start;
            for (a, b) in own.clone().zip(other.clone()) {
                let (was, is) = (&old.nodes[a], &new.nodes[b]);
                let (before, after) = (old.dependencies(a), new.dependencies(b));
                let mut refusal = refuse(TOPOLOGY_CHANGED, is.source);
                if before.len() != after.len() {
                    return Err(refusal);
                }
                if let Some((_, &from)) = before.iter().zip(after).find(|it| !paired(*it.0, *it.1))
                {
                    refusal.from_node = new.nodes[from as usize].source;
                    return Err(refusal);
                }
                if let Some(reason) = objection(&was.op, &is.op, self.uses_priority()) {
                    return Err(refuse(reason, is.source));
                }
                let (own, other) = (was.first_level as usize, is.first_level as usize);
                pairs.extend((0..is.op.graphs().len()).map(|it| (own + it, other + it)));
            }
        }
        Ok(pairs)
    }

    fn switchable(&mut self, source: NodeId) -> Result<usize> {
        let index = self.index_of(source)?;
        let op = &self.snapshot.nodes[index].op;
        require(matches!(
            op,
            Op::Kernel(_) | Op::Work(_) | Op::Copy(_) | Op::Fill(_)
        ))?;
        Ok(index)
    }

    pub fn is_enabled(&mut self, source: NodeId) -> Result<bool> {
        let index = self.switchable(source)?;
        Ok(self.snapshot.nodes[index].enabled)
    }

    pub fn set_enabled(&mut self, source: NodeId, enabled: bool) -> Result {
        let index = self.switchable(source)?;
        if std::mem::replace(&mut self.snapshot.nodes[index].enabled, enabled) != enabled {
            self.announce(index, Change::Shape)?;
        }
        Ok(())
    }
}
