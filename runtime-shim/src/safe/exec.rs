//! Executable graphs.

use super::error::{Result, check};
use super::graph::Kept;
use super::{Arguments, Call, Graph, Handle, KernelNode, Node, Stream};
use crate::sys;

/// A graph that is ready to launch. Dropping one with host closures waits for its launches.
#[derive(Debug)]
pub struct Exec {
    handle: Handle<sys::GSgraphExec_st>,
    kept: Kept,
    /// Launches of one exec run in order, so the last is the one to wait for.
    last_stream: Option<Stream>,
}

impl Graph {
    /// A snapshot that can be launched. It outlives the graph, and later edits do not reach it.
    pub fn instantiate(&self) -> Result<Exec> {
        // SAFETY: `place` is valid.
        let handle = Handle::made_by(|place| unsafe {
            sys::gsGraphInstantiateWithFlags(place, self.as_raw(), 0)
        })?;
        Ok(Exec {
            handle,
            kept: self.kept.clone(),
            last_stream: None,
        })
    }
}

impl Exec {
    /// Runs the graph after the work on `stream`. Does not wait.
    pub fn launch(&mut self, stream: &Stream) -> Result<()> {
        // SAFETY: the exec keeps all that its nodes use.
        check(unsafe { sys::gsGraphLaunch(self.as_raw(), stream.as_raw()) })?;
        if !self.kept.closures.is_empty() {
            stream.watch(&self.kept.panics);
            self.last_stream = Some(stream.clone());
        }
        Ok(())
    }

    /// Changes a kernel node for this exec's later launches.
    pub fn set_kernel<A: Arguments>(&mut self, node: &KernelNode<A>, call: &Call<A>) -> Result<()> {
        let node = self.kept.own(node)?;
        // SAFETY: the exec keeps the new buffers, and freeing the old ones waits for the device.
        let ((), buffers) = call.with_params(|params| {
            check(unsafe {
                sys::gsGraphExecKernelNodeSetParams(self.as_raw(), node.as_raw(), params)
            })
        })?;
        self.kept.buffers.insert(node, buffers);
        Ok(())
    }

    /// Turns a kernel, copy or fill on or off for this exec's later launches.
    pub fn set_enabled(&mut self, node: Node, enabled: bool) -> Result<()> {
        // SAFETY: the call takes no pointer.
        check(unsafe { sys::gsGraphNodeSetEnabled(self.as_raw(), node.as_raw(), enabled.into()) })
    }

    /// The handle for [`crate::sys`], which stays valid as long as this exec.
    pub fn as_raw(&self) -> sys::gsGraphExec_t {
        self.handle.0
    }
}

impl Drop for Exec {
    fn drop(&mut self) {
        if self
            .last_stream
            .as_ref()
            .is_some_and(|stream| stream.wait().is_err())
        {
            // A closure may still run.
            std::mem::forget(std::mem::take(&mut self.kept.closures));
        }
        // SAFETY: the call takes no pointer.
        unsafe { sys::gsGraphExecDestroy(self.as_raw()) };
    }
}
