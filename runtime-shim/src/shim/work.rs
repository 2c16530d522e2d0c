//! Issuing kernels, copies, fills and host functions to a stream.

use super::Shim;
use super::streams::Route;
use crate::backend::{Command, Space};
use crate::error::Result;
use crate::exec::orders::Environment;
use crate::foreign::Callback;
use crate::handle::StreamId;
use crate::op::Op;
use crate::op::fill::Fill;
use crate::op::kernel::KernelCall;
use crate::op::transfer::{Place, Transfer};
use crate::queue::Queue;
use std::sync::Arc;

impl Shim {
    /// Runs `op`, or records it when the stream is capturing.
    pub fn issue(&'static self, stream: StreamId, op: Op) -> Result {
        match self.route(stream)? {
            Route::Capture(mut state, stream) => state.capture(stream, op),
            Route::Queue(queue) => {
                if let Op::Kernel(call) = &op
                    && call.kernel.launches
                {
                    return Environment::new(&self.memory, &self.uploads, None)
                        .launch(call, &queue);
                }
                let outcome = op.run(&self.memory, &queue);
                if op.owns_resources() {
                    queue.retire(queue.ticket(), op);
                }
                outcome
            }
        }
    }

    pub fn check_resident(&'static self, call: &KernelCall) -> Result {
        call.check_resident(self.current_device()?)
    }

    /// Takes the outcome of checking a launch, because a bad launch also spoils a capture.
    pub fn launch_kernel(&'static self, stream: StreamId, call: Result<KernelCall>) -> Result {
        let call = call.and_then(|call| {
            if call.is_cooperative() {
                self.check_resident(&call)?;
            }
            Ok(call)
        });
        match call {
            Ok(call) => self.issue(stream, Op::Kernel(call)),
            Err(error) => {
                let (mut state, stream) = self.lock_stream(stream)?;
                state.streams.invalidate_capture_of(stream);
                Err(error)
            }
        }
    }

    /// Unlike a host function, a stream callback cannot be captured, and is told of a failure.
    pub fn add_callback(
        &'static self,
        stream: StreamId,
        callback: impl FnOnce(Result) + Send + 'static,
    ) -> Result {
        let queue = self.uncaptured_queue(stream)?;
        let target = queue.target;
        let callback = Callback::once(move || callback(target.check_usable()));
        queue.submit(&Command::Cleanup(callback))
    }

    /// Without a stream, the call blocks as CUDA's synchronous copies do.
    pub fn copy(&'static self, transfer: Transfer, stream: Option<StreamId>) -> Result {
        let route = self.route(stream.unwrap_or(StreamId::NULL))?;
        if transfer.is_empty() {
            return Ok(());
        }
        self.check_transfer(&transfer)?;
        let queue = match route {
            Route::Queue(queue) => queue,
            Route::Capture(mut state, id) => {
                return state.capture_if_asynchronous(id, Op::Copy(transfer.into()), stream);
            }
        };
        if stream.is_some() {
            return transfer.run(&self.memory, &queue);
        }
        queue.submit(&transfer.command(&self.memory, queue.target)?)?;
        self.finish_blocking_call(&queue, &[transfer.to.place, transfer.from.place])
    }

    /// Without a stream, the call blocks as CUDA's synchronous fills do.
    pub fn fill(&'static self, fill: Fill, stream: Option<StreamId>) -> Result {
        let route = self.route(stream.unwrap_or(StreamId::NULL))?;
        if fill.is_empty() {
            return Ok(());
        }
        self.check_fill(&fill)?;
        match route {
            Route::Capture(mut state, id) => {
                state.capture_if_asynchronous(id, Op::Fill(fill), stream)
            }
            Route::Queue(queue) => {
                queue.submit(&fill.command())?;
                match stream {
                    Some(_) => Ok(()),
                    None => self.finish_blocking_call(&queue, &[Place::Address(fill.address)]),
                }
            }
        }
    }

    /// CUDA does not wait for a "synchronous" call that touches only device memory. Programs go on to
    /// use the result in a non-blocking stream and win the race on a GPU, so for those this waits.
    fn finish_blocking_call(&self, queue: &Arc<Queue>, places: &[Place]) -> Result {
        let mut spaces = places
            .iter()
            .map(|place| place.space(&self.memory, queue.target));
        if spaces.any(|space| space != Space::Device)
            || self.state().streams.has_other_non_blocking_queue(queue)
        {
            queue.wait()?;
        }
        Ok(())
    }
}
