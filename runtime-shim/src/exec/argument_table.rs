//! Kernel arguments in device memory. A native graph whose kernels read them here takes an update as
//! one small copy, on devices that cannot update graphs too.

use crate::backend::Space;
use crate::backend::owned::Block;
use crate::device::Target;
use crate::error::Result;
use crate::op::kernel::KernelCall;
use crate::queue::Queue;
use std::collections::HashMap;
use std::ops::Range;

const CHUNK_BYTES: usize = 64 << 10;

/// Native graphs hold its addresses, so the table grows by chunks and never moves.
#[derive(Default)]
pub struct ArgumentTable {
    chunks: Vec<Chunk>,
    /// By node: a chunk, and the bytes in it.
    entries: HashMap<usize, (usize, Range<usize>)>,
}

struct Chunk {
    memory: Block,
    /// What the device holds once `dirty` has been sent.
    mirror: Vec<u8>,
    dirty: Option<Range<usize>>,
}

impl Chunk {
    fn take(&mut self, bytes: usize, alignment: usize) -> Option<Range<usize>> {
        let address = self.memory.address;
        let start = (address + self.mirror.len()).next_multiple_of(alignment) - address;
        (start + bytes <= self.memory.bytes).then(|| {
            self.mirror.resize(start + bytes, 0);
            start..start + bytes
        })
    }
}

impl ArgumentTable {
    /// Returns where the kernel finds the arguments. That changes only with its signature.
    pub fn store(
        &mut self,
        target: &'static Target,
        node: usize,
        call: &KernelCall,
    ) -> Result<usize> {
        let bytes = call.arguments.bytes();
        let alignment = call.kernel.argument_alignment.max(16);
        let fits = |(chunk, room): &&(usize, Range<usize>)| {
            let address = self.chunks[*chunk].memory.address + room.start;
            room.len() >= bytes.len() && address.is_multiple_of(alignment)
        };
        let (chunk, room) = match self.entries.get(&node).filter(fits) {
            Some(entry) => entry.clone(),
            None => {
                let entry = self.reserve(target, bytes.len(), alignment)?;
                self.entries.insert(node, entry.clone());
                entry
            }
        };
        let (chunk, written) = (
            &mut self.chunks[chunk],
            room.start..room.start + bytes.len(),
        );
        chunk.mirror[written.clone()].copy_from_slice(bytes);
        let dirty = chunk.dirty.take().unwrap_or(written.clone());
        chunk.dirty = Some(dirty.start.min(written.start)..dirty.end.max(written.end));
        Ok(chunk.memory.address + room.start)
    }

    fn reserve(
        &mut self,
        target: &'static Target,
        bytes: usize,
        alignment: usize,
    ) -> Result<(usize, Range<usize>)> {
        loop {
            let last = self.chunks.last_mut();
            if let Some(room) = last.and_then(|chunk| chunk.take(bytes, alignment)) {
                return Ok((self.chunks.len() - 1, room));
            }
            self.chunks.push(Chunk {
                memory: Block::new(target, Space::Device, CHUNK_BYTES.max(bytes + alignment))?,
                mirror: Vec::new(),
                dirty: None,
            });
        }
    }

    /// Sends what has changed. The copy is queued, so launches in flight keep their values.
    pub fn flush(&mut self, queue: &Queue) -> Result {
        for chunk in &mut self.chunks {
            if let Some(dirty) = chunk.dirty.clone() {
                let from = chunk.mirror[dirty.clone()].as_ptr() as usize;
                queue.upload(chunk.memory.address + dirty.start, from, dirty.len())?;
                chunk.dirty = None;
            }
        }
        Ok(())
    }
}
