//! Graphs and their nodes.

use std::collections::HashMap;
use std::marker::PhantomData;
use std::sync::Arc;

use super::buffer::Allocation;
use super::error::{Result, check};
use super::host::{Closure, Panics};
use super::{Arguments, Call, DeviceBuffer, Handle, Plain};
use crate::sys::{self, gsError_t, gsGraph_t, gsGraphNode_t, gsMemcpyKind};

/// Names a node, which its graph owns. Using it with another graph is an error.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Node(usize);

impl Node {
    /// The handle for [`crate::sys`].
    pub fn as_raw(self) -> gsGraphNode_t {
        std::ptr::without_provenance_mut(self.0)
    }
}

/// A node that runs a kernel with arguments of type `A`.
#[derive(Debug)]
pub struct KernelNode<A>(Node, PhantomData<fn(A)>);

impl<A> KernelNode<A> {
    /// The node, to depend on.
    pub fn node(&self) -> Node {
        self.0
    }
}

/// What nodes need to stay alive. An exec takes a copy, as it does of the nodes.
#[derive(Debug, Clone)]
pub(super) struct Kept {
    /// An exec's nodes are named by those of its graph.
    graph: Arc<Owned>,
    pub buffers: HashMap<Node, Vec<Arc<Allocation>>>,
    pub closures: Vec<Arc<Closure>>,
    pub panics: Panics,
}

/// Work with dependencies. Each `add_` method takes the nodes that the new one comes after.
#[derive(Debug)]
pub struct Graph {
    pub(super) kept: Kept,
}

#[derive(Debug)]
struct Owned(Handle<sys::GSgraph_st>);

impl Graph {
    /// A graph with no nodes.
    pub fn new() -> Result<Graph> {
        // SAFETY: `place` is valid.
        let handle = Handle::made_by(|place| unsafe { sys::gsGraphCreate(place, 0) })?;
        let kept = Kept {
            graph: Arc::new(Owned(handle)),
            buffers: HashMap::new(),
            closures: Vec::new(),
            panics: Panics::default(),
        };
        Ok(Graph { kept })
    }

    /// Adds a node that only joins others.
    pub fn add_empty(&mut self, after: &[Node]) -> Result<Node> {
        // SAFETY: `add` gives valid pointers, here and below.
        self.add(after, |node, graph, after, count| unsafe {
            sys::gsGraphAddEmptyNode(node, graph, after, count)
        })
    }

    /// Adds a kernel, with a copy of its arguments.
    pub fn add_kernel<A: Arguments>(
        &mut self,
        after: &[Node],
        call: &Call<A>,
    ) -> Result<KernelNode<A>> {
        let (node, buffers) = call.with_params(|params| {
            // SAFETY: the graph keeps the buffers.
            self.add(after, |node, graph, after, count| unsafe {
                sys::gsGraphAddKernelNode(node, graph, after, count, params)
            })
        })?;
        self.kept.buffers.insert(node, buffers);
        Ok(KernelNode(node, PhantomData))
    }

    /// Changes a kernel node, for the execs that are made from now on.
    pub fn set_kernel<A: Arguments>(&mut self, node: &KernelNode<A>, call: &Call<A>) -> Result<()> {
        let node = self.kept.own(node)?;
        // SAFETY: the node is this graph's, which keeps the buffers.
        let ((), buffers) = call.with_params(|params| {
            check(unsafe { sys::gsGraphKernelNodeSetParams(node.as_raw(), params) })
        })?;
        self.kept.buffers.insert(node, buffers);
        Ok(())
    }

    /// Adds a node that sets every element. The type must have 1, 2 or 4 bytes.
    pub fn add_fill<T: Plain>(
        &mut self,
        after: &[Node],
        buffer: &DeviceBuffer<T>,
        value: T,
    ) -> Result<Node> {
        const {
            assert!(
                matches!(size_of::<T>(), 1 | 2 | 4),
                "a fill takes elements of 1, 2 or 4 bytes"
            )
        };
        let mut pattern = 0u32;
        // SAFETY: a `T` fits, and every supported host keeps the low bytes first.
        unsafe { (&raw mut pattern).cast::<T>().write_unaligned(value) };
        let params = sys::gsMemsetParams {
            dst: buffer.as_raw().cast(),
            pitch: 0,
            value: pattern,
            elementSize: size_of::<T>() as u32,
            width: buffer.len(),
            height: 1,
        };
        if buffer.is_empty() {
            return self.add_empty(after);
        }
        // SAFETY: the fill covers the buffer, which the graph keeps.
        let node = self.add(after, |node, graph, after, count| unsafe {
            sys::gsGraphAddMemsetNode(node, graph, after, count, &params)
        })?;
        self.kept
            .buffers
            .insert(node, vec![buffer.allocation.clone()]);
        Ok(node)
    }

    /// Adds a copy between buffers of one length.
    pub fn add_copy<T: Plain>(
        &mut self,
        after: &[Node],
        to: &DeviceBuffer<T>,
        from: &DeviceBuffer<T>,
    ) -> Result<Node> {
        to.expect_length(from.len())?;
        if to.bytes() == 0 || to.as_raw() == from.as_raw() {
            return self.add_empty(after);
        }
        // SAFETY: both buffers have this many bytes, and the graph keeps them.
        let node = self.add(after, |node, graph, after, count| unsafe {
            let kind = gsMemcpyKind::gsMemcpyDeviceToDevice;
            sys::gsGraphAddMemcpyNode1D(
                node,
                graph,
                after,
                count,
                to.as_raw().cast(),
                from.as_raw().cast(),
                to.bytes(),
                kind,
            )
        })?;
        self.kept
            .buffers
            .insert(node, vec![to.allocation.clone(), from.allocation.clone()]);
        Ok(node)
    }

    /// Adds a closure that runs on a thread of the runtime at each launch. It must not call the
    /// runtime. If it panics, the launch goes on and [`super::Stream::synchronize`] reports it.
    pub fn add_host(
        &mut self,
        after: &[Node],
        body: impl Fn() + Send + Sync + 'static,
    ) -> Result<Node> {
        let closure = Closure::new(body, &self.kept.panics);
        let params = sys::gsHostNodeParams {
            fn_: Some(Closure::run),
            userData: Arc::as_ptr(&closure).cast_mut().cast(),
        };
        // SAFETY: the graph keeps the closure, and so does each exec until its launches have ended.
        let node = self.add(after, |node, graph, after, count| unsafe {
            sys::gsGraphAddHostNode(node, graph, after, count, &params)
        })?;
        self.kept.closures.push(closure);
        Ok(node)
    }

    /// The handle for [`crate::sys`], which stays valid as long as this graph.
    pub fn as_raw(&self) -> gsGraph_t {
        self.kept.graph.0.0
    }

    fn add(
        &mut self,
        after: &[Node],
        add: impl FnOnce(*mut gsGraphNode_t, gsGraph_t, *const gsGraphNode_t, usize) -> gsError_t,
    ) -> Result<Node> {
        let after: Vec<_> = after.iter().map(|node| node.as_raw()).collect();
        let first = if after.is_empty() {
            std::ptr::null()
        } else {
            after.as_ptr()
        };
        Handle::made_by(|place| add(place, self.as_raw(), first, after.len()))
            .map(|node| Node(node.0.addr()))
    }
}

impl Kept {
    /// The node, if it is among these.
    pub fn own<A>(&self, node: &KernelNode<A>) -> Result<Node> {
        self.buffers
            .contains_key(&node.0)
            .then_some(node.0)
            .ok_or(super::Error::InvalidValue)
    }
}

impl Drop for Owned {
    fn drop(&mut self) {
        // SAFETY: the call takes no pointer.
        unsafe { sys::gsGraphDestroy(self.0.0) };
    }
}
