//! Memory that a queue's work uses by turns: pinned slabs for small uploads, and what launches need.

use super::{Queue, Staging};
use crate::backend::{Command, Space};
use crate::device::owned::Block;
use crate::error::Result;
use crate::foreign::copy_on_host;
use crate::lock::lock;

/// Like CUDA, the runtime waits for a larger copy of pageable memory instead of staging it.
pub const MAX_STAGED_BYTES: usize = 64 << 10;
const SLAB_BYTES: usize = 4 * MAX_STAGED_BYTES;
/// A host this far ahead of the device waits rather than take more memory.
const MAX_FULL_SLABS: usize = 64;
const ARGUMENT_BUFFER_BYTES: usize = 32 << 10;
pub const ORDER_LIST_BYTES: usize = 16 << 20;
const GRID_STATE_BYTES: usize = 64;

impl Queue {
    /// The address of a `gsGridState`, which each cooperative launch leaves fit for the next.
    pub fn grid_state(&self) -> Result<usize> {
        let mut staging = lock(&self.staging);
        if let Some(state) = &staging.grid_state {
            return Ok(state.address);
        }
        let state = Block::new(self.target, Space::Device, GRID_STATE_BYTES)?;
        self.target
            .backend()
            .clear(self.target.raw, state.address, state.bytes)?;
        Ok(staging.grid_state.insert(state).address)
    }

    /// The address of device memory for a kernel's orders.
    pub fn order_list(&self) -> Result<usize> {
        let mut staging = lock(&self.staging);
        let list = match staging.order_list.take() {
            Some(list) => list,
            None => Block::new(self.target, Space::Device, ORDER_LIST_BYTES)?,
        };
        Ok(staging.order_list.insert(list).address)
    }

    /// Copies host memory that may change as soon as this returns.
    pub fn upload(&self, to: usize, from: usize, bytes: usize) -> Result {
        lock(&self.staging).upload(self, to, from, bytes)
    }

    /// Reads device memory once the queue's work is done.
    pub fn download(&self, to: usize, from: usize, bytes: usize) -> Result {
        if self.target.info.is_cpu {
            return self.wait().map(|()| copy_on_host(to, from, bytes));
        }
        self.submit(&Command::Copy { to, from, bytes })?;
        self.wait()
    }

    /// Calls `launch` with the device address of a copy of `arguments`. One buffer serves all
    /// launches, since the queue is in order. The lock keeps another thread's arguments from coming
    /// between the copy and the kernel.
    pub fn with_arguments_in_memory(
        &self,
        arguments: &[u8],
        launch: impl FnOnce(usize) -> Result,
    ) -> Result {
        let mut staging = lock(&self.staging);
        let buffer = staging.argument_buffer(self, arguments.len())?;
        staging.upload(self, buffer, arguments.as_ptr() as usize, arguments.len())?;
        launch(buffer)
    }
}

impl Staging {
    fn upload(&mut self, queue: &Queue, to: usize, from: usize, bytes: usize) -> Result {
        for done in (0..bytes).step_by(SLAB_BYTES) {
            let bytes = SLAB_BYTES.min(bytes - done);
            let staged = self.reserve(queue, bytes)?;
            copy_on_host(staged, from + done, bytes);
            queue.submit(&Command::Copy {
                to: to + done,
                from: staged,
                bytes,
            })?;
            self.last_use = queue.ticket();
        }
        Ok(())
    }

    fn reserve(&mut self, queue: &Queue, bytes: usize) -> Result<usize> {
        if queue.has_finished(self.last_use) {
            self.used = 0;
        }
        if self.used + bytes > SLAB_BYTES {
            let marker = queue.mark(false)?;
            self.full.extend(self.filling.take().zip(Some(marker)));
            self.used = 0;
        }
        let slab = match self.filling.take() {
            Some(slab) => slab,
            None => self.empty_slab(queue)?,
        };
        let address = self.filling.insert(slab).address + self.used;
        self.used += bytes.next_multiple_of(64);
        Ok(address)
    }

    fn empty_slab(&mut self, queue: &Queue) -> Result<Block> {
        if let Some((_, marker)) = self.full.front()
            && (self.full.len() >= MAX_FULL_SLABS || marker.is_done()?)
        {
            marker.wait()?;
            if let Some((slab, _)) = self.full.pop_front() {
                return Ok(slab);
            }
        }
        Block::new(queue.target, Space::Pinned, SLAB_BYTES)
    }

    /// Device memory for the arguments of one launch.
    fn argument_buffer(&mut self, queue: &Queue, bytes: usize) -> Result<usize> {
        if let Some(buffer) = self.argument_buffer.as_ref().filter(|it| it.bytes >= bytes) {
            return Ok(buffer.address);
        }
        let buffer = Block::new(
            queue.target,
            Space::Device,
            bytes.max(ARGUMENT_BUFFER_BYTES),
        )?;
        let address = buffer.address;
        if let Some(smaller) = self.argument_buffer.replace(buffer) {
            queue.retire(queue.ticket(), smaller);
        }
        Ok(address)
    }
}
