//! Batches of memory operations: waits for a value, and writes of one.

use crate::backend::{Command, Space};
use crate::device::owned::Block;
use crate::error::{Error, Result, require, require_or};
use crate::foreign::read_word;
use crate::memory::SharedMemory;
use crate::queue::Queue;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

pub const MAX_OPERATIONS: usize = 256;

/// CUDA's numbers for the operations.
pub mod operation_type {
    pub const WAIT_32: u32 = 1;
    pub const WRITE_32: u32 = 2;
    pub const FLUSH_REMOTE_WRITES: u32 = 3;
    pub const WAIT_64: u32 = 4;
    pub const WRITE_64: u32 = 5;
    pub const BARRIER: u32 = 6;
}
use operation_type::{BARRIER, FLUSH_REMOTE_WRITES, WAIT_32, WAIT_64, WRITE_32, WRITE_64};

const AT_LEAST: u32 = 0;
const EQUAL: u32 = 1;
const AND: u32 = 2;
const NOR: u32 = 3;
const FLUSH: u32 = 1 << 30;

/// A poll is repeated after a quarter of the time that the wait has lasted, within these bounds.
const PAUSES: [Duration; 2] = [Duration::from_micros(10), Duration::from_millis(1)];

static IS_ENDING: AtomicBool = AtomicBool::new(false);

/// At the end of the process, a wait that nothing ends in time must not keep it alive.
pub fn give_up_waits() {
    IS_ENDING.store(true, Relaxed);
}

/// Has the layout of `GSstreamBatchMemOpParams`.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Operation {
    kind: u32,
    barrier_flags: u32,
    address: usize,
    value: u64,
    flags: u32,
    unused: [u32; 5],
}

layout! { Operation = GSstreamBatchMemOpParams {} }
layout! { Operation: part of GSstreamMemOpValueParams {
    kind: operation, address: address, flags: flags,
} }
layout! { Operation: part of GSstreamMemOpFlagsParams { kind: operation, barrier_flags: flags } }

impl Operation {
    pub fn new(kind: u32, address: usize, value: u64, flags: u32) -> Self {
        Self {
            kind,
            barrier_flags: 0,
            address,
            value,
            flags,
            unused: [0; 5],
        }
    }

    fn bytes(&self) -> usize {
        if matches!(self.kind, WAIT_64 | WRITE_64) {
            8
        } else {
            4
        }
    }

    fn is_wait(&self) -> bool {
        matches!(self.kind, WAIT_32 | WAIT_64)
    }

    /// `check_range` gets the address and the bytes that it uses.
    pub fn check(&self, check_range: impl Fn(usize, usize) -> Result) -> Result {
        match self.kind {
            WAIT_32 | WAIT_64 => {
                require(self.flags & !FLUSH <= NOR)?;
                require_or(self.flags & FLUSH == 0, Error::NotSupported)?;
            }
            WRITE_32 | WRITE_64 => require(self.flags <= 1)?,
            BARRIER => return require(self.barrier_flags <= 1),
            FLUSH_REMOTE_WRITES => return Err(Error::NotSupported),
            _ => return Err(Error::InvalidValue),
        }
        require(self.address != 0 && self.address.is_multiple_of(self.bytes()))?;
        check_range(self.address, self.bytes())
    }

    fn is_met_by(&self, found: u64) -> bool {
        // In the high bits, a narrow value has the sign and the overflow of a wide one.
        let high = |word: u64| word << (64 - 8 * self.bytes());
        match self.flags {
            AT_LEAST => high(found).wrapping_sub(high(self.value)) as i64 >= 0,
            EQUAL => high(found) == high(self.value),
            AND => high(found & self.value) != 0,
            _ => high(!(found | self.value)) != 0,
        }
    }

    /// Polls, since SYCL has no command that waits for a value.
    fn wait(&self, queue: &Queue, space: Space) -> Result {
        const LAST_CHANCE: Duration = Duration::from_secs(1);
        queue.wait()?;
        let is_hosts = queue.target.info.is_cpu || matches!(space, Space::Pinned | Space::Pageable);
        let cell = (!is_hosts)
            .then(|| Block::new(queue.target, Space::Pinned, 8))
            .transpose()?;
        let (start, mut ending_since) = (Instant::now(), None);
        loop {
            if let Some(cell) = &cell {
                queue.submit(&Command::Copy {
                    to: cell.address,
                    from: self.address,
                    bytes: self.bytes(),
                })?;
                queue.wait()?;
            }
            let address = cell.as_ref().map_or(self.address, |it| it.address);
            if self.is_met_by(read_word(address, self.bytes())) {
                return Ok(());
            }
            queue.target.check_usable()?;
            if IS_ENDING.load(Relaxed)
                && ending_since.get_or_insert_with(Instant::now).elapsed() > LAST_CHANCE
            {
                queue.abandon();
                return Err(Error::ShuttingDown);
            }
            std::thread::sleep((start.elapsed() / 4).clamp(PAUSES[0], PAUSES[1]));
        }
    }
}

pub struct Batch {
    pub operations: Box<[Operation]>,
    /// Only read back.
    pub context: u64,
}

impl Batch {
    pub fn has_wait(&self) -> bool {
        self.operations.iter().any(Operation::is_wait)
    }

    /// CUDA lets an executable graph change only addresses, values and flags.
    pub fn can_become(&self, new: &Self) -> bool {
        let kind = |it: &Operation| it.kind;
        self.operations
            .iter()
            .map(kind)
            .eq(new.operations.iter().map(kind))
    }

    /// The queue is in order, so a barrier has nothing to do.
    pub fn run(&self, memory: &SharedMemory, queue: &Arc<Queue>) -> Result {
        for &operation in self.operations.iter().filter(|it| it.kind != BARRIER) {
            if operation.is_wait() {
                let space = memory.space_of(queue.target, operation.address);
                queue.hold(move |direct| operation.wait(direct, space))?;
            } else {
                let value = operation.value.to_le_bytes();
                queue.upload(
                    operation.address,
                    value.as_ptr() as usize,
                    operation.bytes(),
                )?;
            }
        }
        Ok(())
    }
}
