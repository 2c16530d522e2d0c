//! What a graph keeps of an edge: its ends and its data.

use crate::error::{Result, require};
use crate::handle::NodeId;
use crate::op::{Op, node_type};
use std::ops::Deref;

/// Has the layout of `gsGraphEdgeData`. A programmatic edge lets CUDA start a kernel early; here it
/// is an ordinary dependency, which is always right.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
#[repr(C)]
pub struct EdgeData {
    from_port: u8,
    to_port: u8,
    kind: u8,
    reserved: [u8; 5],
}

layout! { EdgeData = gsGraphEdgeData {
    from_port: from_port, to_port: to_port, kind: type_, reserved: reserved,
} }
layout! { EdgeData = GSgraphEdgeData {
    from_port: from_port, to_port: to_port, kind: type_, reserved: reserved,
} }

impl EdgeData {
    pub fn is_default(self) -> bool {
        self == Self::default()
    }

    /// The data of edge `index`; an empty list means defaults.
    pub(super) fn nth(list: &[Self], index: usize) -> Self {
        list.get(index).copied().unwrap_or_default()
    }

    pub(super) fn check(self, from: &Op, to_kernel: bool) -> Result {
        let known = self.from_port <= 2 && self.to_port == 0 && self.kind <= 1;
        let between_kernels = from.node_type() == node_type::KERNEL && to_kernel;
        require(self.is_default() || (known && self.reserved == [0; 5] && between_kernels))
    }
}

/// A node's neighbours on one side. Most nodes have one, which needs no allocation.
#[derive(Default)]
pub enum Links {
    #[default]
    None,
    One(NodeId),
    Many(Vec<NodeId>),
}

impl Deref for Links {
    type Target = [NodeId];

    fn deref(&self) -> &[NodeId] {
        match self {
            Self::None => &[],
            Self::One(node) => std::slice::from_ref(node),
            Self::Many(nodes) => nodes,
        }
    }
}

impl Links {
    pub(super) fn push(&mut self, node: NodeId) {
        match self {
            Self::None => *self = Self::One(node),
            Self::One(first) => *self = Self::Many(vec![*first, node]),
            Self::Many(nodes) => nodes.push(node),
        }
    }

    pub(super) fn remove(&mut self, node: NodeId) {
        match self {
            Self::One(only) if *only == node => *self = Self::None,
            Self::Many(nodes) => nodes.retain(|&other| other != node),
            _ => {}
        }
    }
}
