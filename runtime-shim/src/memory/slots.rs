//! Small allocations of device memory, cut from larger blocks. Each is zero, as CUDA's fresh memory
//! is, and to clear one alone would cost a GPU several times as much as to allocate it.

use crate::backend::Space;
use crate::device::Target;
use crate::device::owned::Block;
use crate::error::Result;
use crate::lock::lock;
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::ops::Range;
use std::sync::{Arc, Mutex};

/// What CUDA aligns allocations to.
const MIN_SLOT_BYTES: usize = 512;
pub const MAX_SLOT_BYTES: usize = 64 << 10;
const SLOTS_IN_BLOCK: usize = 64;

/// By target and size of slot.
#[derive(Default)]
pub struct Slots(Mutex<HashMap<(usize, usize), SharedShelf>>);

type SharedShelf = Arc<Mutex<Shelf>>;

/// The slots of one size.
#[derive(Default)]
struct Shelf {
    /// By address, each with the number of its slots in use.
    blocks: BTreeMap<usize, (Block, usize)>,
    /// This block stays when it is empty, or a loop would allocate and free it at each turn.
    newest: usize,
    clean: BTreeSet<usize>,
    dirty: BTreeSet<usize>,
}

pub struct Slot {
    pub address: usize,
    shelf: SharedShelf,
}

impl Slots {
    pub fn take(&self, target: &'static Target, bytes: usize) -> Result<Slot> {
        let slot_bytes = bytes.next_power_of_two().max(MIN_SLOT_BYTES);
        let key = (target.raw.0, slot_bytes);
        let shelf = lock(&self.0).entry(key).or_default().clone();
        let address = lock(&shelf).take(target, slot_bytes)?;
        Ok(Slot { address, shelf })
    }

    /// Whether an address lies in a slot that nobody has.
    pub fn is_vacant(&self, address: usize) -> bool {
        lock(&self.0).iter().any(|(&(_, slot_bytes), shelf)| {
            let shelf = lock(shelf);
            [&shelf.clean, &shelf.dirty].iter().any(|slots| {
                let before = slots.range(..=address).next_back();
                before.is_some_and(|start| address - start < slot_bytes)
            })
        })
    }
}

impl Drop for Slot {
    fn drop(&mut self) {
        lock(&self.shelf).give_back(self.address);
    }
}

fn range_of(block: &Block) -> Range<usize> {
    block.address..block.address + block.bytes
}

impl Shelf {
    fn block_of(&mut self, address: usize) -> &mut (Block, usize) {
        let before = self.blocks.range_mut(..=address).next_back();
        before.expect("a slot lies in a block").1
    }

    fn take(&mut self, target: &'static Target, slot_bytes: usize) -> Result<usize> {
        loop {
            if let Some(address) = self.clean.pop_first() {
                self.block_of(address).1 += 1;
                return Ok(address);
            }
            if self.dirty.len() < SLOTS_IN_BLOCK / 2 {
                let block = Block::new(target, Space::Device, slot_bytes * SLOTS_IN_BLOCK)?;
                self.dirty.extend(range_of(&block).step_by(slot_bytes));
                self.newest = block.address;
                self.blocks.insert(block.address, (block, 0));
            }
            self.clear_dirty(target, slot_bytes)?;
        }
    }

    /// Neighbours in one block are cleared together.
    fn clear_dirty(&mut self, target: &Target, slot_bytes: usize) -> Result {
        let dirty: Vec<usize> = self.dirty.iter().copied().collect();
        let follows = |a: &usize, b: &usize| a + slot_bytes == *b && !self.blocks.contains_key(b);
        for run in dirty.chunk_by(follows) {
            let bytes = run.len() * slot_bytes;
            target.backend().clear(target.raw, run[0], bytes)?;
        }
        self.clean.append(&mut self.dirty);
        Ok(())
    }

    fn give_back(&mut self, address: usize) {
        self.dirty.insert(address);
        let newest = self.newest;
        let (block, used) = self.block_of(address);
        *used -= 1;
        if *used > 0 || block.address == newest {
            return;
        }
        let slots = range_of(block).step_by(block.bytes / SLOTS_IN_BLOCK);
        let start = block.address;
        for slot in slots {
            self.clean.remove(&slot);
            self.dirty.remove(&slot);
        }
        self.blocks.remove(&start);
    }
}
