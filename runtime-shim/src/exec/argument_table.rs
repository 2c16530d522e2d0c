//! Kernel arguments in device memory. A native graph whose kernels read them here takes an update as
//! one small copy, on devices that cannot update graphs too.

use crate::backend::Space;
use crate::device::Target;
use crate::device::owned::Block;
use crate::error::Result;
use crate::foreign::copy_on_host;
use crate::op::kernel::KernelCall;
use crate::queue::Queue;
use std::ops::Range;

const CHUNK_BYTES: usize = 64 << 10;

/// Native graphs hold its addresses, so the table grows by chunks and never moves.
#[derive(Default)]
pub struct ArgumentTable {
    chunks: Vec<Chunk>,
    /// By node, as far as any has one.
    entries: Vec<Entry>,
}

#[derive(Clone, Copy, Default, PartialEq)]
struct Entry {
    chunk: u32,
    offset: u32,
    bytes: u32,
}

struct Chunk {
    memory: Block,
    /// What the device holds once `dirty` has been sent.
    mirror: Vec<u8>,
    dirty: Option<Range<usize>>,
}

impl Chunk {
    fn take(&mut self, bytes: usize, alignment: usize) -> Option<u32> {
        let address = self.memory.address;
        let start = (address + self.mirror.len()).next_multiple_of(alignment) - address;
        (start + bytes <= self.memory.bytes).then(|| {
            self.mirror.resize(start + bytes, 0);
            start as u32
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
        if self.entries.len() <= node {
            self.entries.resize(node + 1, Entry::default());
        }
        let entry = self.entries[node];
        if (entry.bytes as usize) < bytes.len() || !self.address(entry).is_multiple_of(alignment) {
            self.entries[node] = self.reserve(target, bytes.len(), alignment)?;
        }
        let entry = self.entries[node];
        let chunk = &mut self.chunks[entry.chunk as usize];
        let written = entry.offset as usize..entry.offset as usize + bytes.len();
        chunk.mirror[written.clone()].copy_from_slice(bytes);
        let dirty = chunk.dirty.take().unwrap_or(written.clone());
        chunk.dirty = Some(dirty.start.min(written.start)..dirty.end.max(written.end));
        Ok(self.address(entry))
    }

    /// Gives launches of one kernel entries at equal distances. Returns the first address, and that
    /// distance.
    pub fn store_together(
        &mut self,
        target: &'static Target,
        launches: &[(usize, &KernelCall)],
    ) -> Result<(usize, u32)> {
        let kernel = launches[0].1.kernel;
        let alignment = kernel.argument_alignment.max(16);
        let stride = kernel.argument_bytes.next_multiple_of(alignment) as u32;
        let nodes = || launches.iter().map(|it| it.0);
        let end = nodes().fold(self.entries.len(), |end, node| end.max(node + 1));
        self.entries.resize(end, Entry::default());
        let following = |first: Entry| {
            (0..).map(move |layer: u32| Entry {
                chunk: first.chunk,
                offset: first.offset + layer * stride,
                bytes: stride,
            })
        };
        let mut first = self.entries[launches[0].0];
        let mut pairs = nodes().zip(following(first));
        if !pairs.all(|(node, entry)| self.entries[node] == entry)
            || !self.address(first).is_multiple_of(alignment)
        {
            first = self.reserve(target, stride as usize * launches.len(), alignment)?;
        }
        for (&(node, call), entry) in launches.iter().zip(following(first)) {
            self.entries[node] = entry;
            self.store(target, node, call)?;
        }
        Ok((self.address(first), stride))
    }

    fn address(&self, entry: Entry) -> usize {
        self.chunks[entry.chunk as usize].memory.address + entry.offset as usize
    }

    fn reserve(
        &mut self,
        target: &'static Target,
        bytes: usize,
        alignment: usize,
    ) -> Result<Entry> {
        loop {
            let last = self.chunks.last_mut();
            if let Some(offset) = last.and_then(|chunk| chunk.take(bytes, alignment)) {
                return Ok(Entry {
                    chunk: self.chunks.len() as u32 - 1,
                    offset,
                    bytes: bytes as u32,
                });
            }
            self.chunks.push(Chunk {
                memory: Block::new(target, Space::Device, CHUNK_BYTES.max(bytes + alignment))?,
                mirror: Vec::new(),
                dirty: None,
            });
        }
    }

    /// Sends what has changed. The copy is queued, so launches in flight keep their values. When
    /// there are none and the device's memory is the host's, it is just written.
    pub fn flush(&mut self, queue: &Queue, in_flight: bool) -> Result {
        for chunk in &mut self.chunks {
            if let Some(dirty) = chunk.dirty.clone() {
                let from = chunk.mirror[dirty.clone()].as_ptr() as usize;
                let to = chunk.memory.address + dirty.start;
                if queue.target.info.is_cpu && !in_flight {
                    copy_on_host(to, from, dirty.len());
                } else {
                    queue.upload(to, from, dirty.len())?;
                }
                chunk.dirty = None;
            }
        }
        Ok(())
    }
}
