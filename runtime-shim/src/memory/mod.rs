//! The program's allocations, by address.

pub mod graph_blocks;
pub mod pools;

use crate::backend::Space;
use crate::backend::owned::Block;
use crate::device::Target;
use crate::error::{Error, Result, require, require_or};
use crate::handle::Slab;
use crate::shim::Shim;
use graph_blocks::{GraphBlock, GraphUsage};
use pools::{Pool, PoolId};
use std::collections::{BTreeMap, HashMap};
use std::ops::Range;
use std::sync::{Arc, Weak};

#[derive(Default)]
pub struct Memory {
    allocations: BTreeMap<usize, Allocation>,
    pools: Slab<Pool>,
    /// By device.
    graph_usage: HashMap<usize, GraphUsage>,
}

pub struct Allocation {
    pub address: usize,
    pub bytes: usize,
    pub space: Space,
    pub device: usize,
    owner: Owner,
}

enum Owner {
    Program(Block),
    Pool(Block, PoolId),
    /// `live` holds the memory from a launch that allocates it until it is freed.
    Graph {
        block: Weak<GraphBlock>,
        live: Option<Arc<GraphBlock>>,
    },
    Variable,
    /// `object` is the host's.
    ManagedVariable {
        object: usize,
        _memory: Block,
    },
    /// The program's own memory, which it has registered.
    Registered,
}

impl Memory {
    /// The allocation that holds `address`.
    pub fn find(&self, address: usize) -> Option<&Allocation> {
        let (_, found) = self.allocations.range(..=address).next_back()?;
        (address - found.address < found.bytes).then_some(found)
    }

    /// Refuses a range that starts in a known allocation and leaves it.
    pub fn check_range(&self, address: usize, bytes: usize) -> Result {
        let room = match self.find(address) {
            Some(found) => found.address + found.bytes - address,
            None => isize::MAX as usize,
        };
        require(bytes <= room)
    }

    fn insert(&mut self, device: usize, address: usize, bytes: usize, space: Space, owner: Owner) {
        let allocation = Allocation {
            address,
            bytes,
            space,
            device,
            owner,
        };
        self.allocations.insert(address, allocation);
    }

    pub fn note_symbol(&mut self, target: &Target, address: usize, bytes: usize) {
        // Memory that the program has allocated is already known, and replacing its entry would free it.
        if self.allocations.contains_key(&address) {
            return;
        }
        let owner = Owner::Variable;
        self.insert(target.ordinal, address, bytes, Space::Device, owner);
    }

    pub fn keep_managed_variable(&mut self, object: usize, memory: Block) {
        let (device, address, bytes) = (memory.target.ordinal, memory.address, memory.bytes);
        let owner = Owner::ManagedVariable {
            object,
            _memory: memory,
        };
        self.insert(device, address, bytes, Space::Managed, owner);
    }

    /// Takes out a library's variables. The device ones lie at `addresses`.
    pub fn forget_variables(
        &mut self,
        addresses: &[usize],
        library: &Range<usize>,
    ) -> Vec<Allocation> {
        self.take_where(|found| match found.owner {
            Owner::Variable => addresses.contains(&found.address),
            Owner::ManagedVariable { object, .. } => library.contains(&object),
            _ => false,
        })
    }

    fn take_where(&mut self, unwanted: impl Fn(&Allocation) -> bool) -> Vec<Allocation> {
        let all = self.allocations.values().filter(|found| unwanted(found));
        let addresses: Vec<usize> = all.map(|found| found.address).collect();
        let taken = addresses.iter().map(|it| self.allocations.remove(it));
        taken.flatten().collect()
    }

    /// Takes an allocation from the program. The memory goes when the result is dropped.
    fn release(&mut self, address: usize, spaces: &[Space]) -> Result<Box<dyn Send>> {
        let found = self.allocations.get(&address).ok_or(Error::InvalidValue)?;
        require(spaces.contains(&found.space))?;
        match found.owner {
            Owner::Graph { .. } => Ok(Box::new(self.end_life(address)?)),
            Owner::Variable | Owner::ManagedVariable { .. } | Owner::Registered => {
                Err(Error::InvalidValue)
            }
            Owner::Program(_) | Owner::Pool(..) => {
                let owner = self.allocations.remove(&address).map(|it| it.owner);
                match owner {
                    Some(Owner::Pool(block, pool)) => {
                        self.return_to_pool(pool, block.bytes);
                        Ok(Box::new(block))
                    }
                    Some(Owner::Program(block)) => Ok(Box::new(block)),
                    _ => Err(Error::InvalidValue),
                }
            }
        }
    }
}

/// CUDA does not promise it, but its fresh memory is zero, and programs rely on that. Allocations
/// larger than this get new pages from the system, which are zero already.
const MAX_CLEARED_BYTES: usize = 64 << 20;

pub const DEVICE_SPACES: [Space; 2] = [Space::Device, Space::Managed];

impl Shim {
    /// The program may also pass memory that it got from SYCL itself.
    pub fn space_of(&self, target: &Target, address: usize) -> Space {
        let known = self.memory().find(address).map(|found| found.space);
        known.unwrap_or_else(|| self.backend.space_of(target.raw, address))
    }

    pub fn is_unmapped(&self, target: &Target, address: usize) -> bool {
        let is_known = self.memory().find(address).is_some();
        !is_known && self.backend.space_of(target.raw, address) == Space::Pageable
    }

    /// Checks memory that a call says is the device's. Only an unknown address starts the devices.
    pub fn check_device_range(&'static self, address: usize, bytes: usize) -> Result {
        let memory = self.memory();
        memory.check_range(address, bytes)?;
        if memory.find(address).is_some() {
            return Ok(());
        }
        drop(memory);
        require(
            self.targets()?
                .iter()
                .any(|it| !self.is_unmapped(it, address)),
        )
    }

    pub fn allocate(&'static self, space: Space, bytes: usize) -> Result<usize> {
        let target = self.current_device()?;
        self.refuse_during_capture()?;
        if bytes == 0 {
            return Ok(0);
        }
        let block = Block::new(target, space, bytes)?;
        let address = block.address;
        if bytes <= MAX_CLEARED_BYTES {
            self.backend.clear(target.raw, address, bytes)?;
        }
        let owner = Owner::Program(block);
        self.memory()
            .insert(target.ordinal, address, bytes, space, owner);
        Ok(address)
    }

    /// Frees memory in one of `spaces`, after the work that may use it.
    pub fn free(&'static self, address: usize, spaces: &[Space]) -> Result {
        self.current_device()?;
        self.refuse_during_capture()?;
        if address == 0 {
            return Ok(());
        }
        let memory = self.memory().release(address, spaces)?;
        let outcome = self.wait_for_queues(|_| true);
        drop(memory);
        outcome
    }

    /// What a reset does. As in CUDA, the memory of pools and of variables stays.
    pub fn free_all_of(&self, device: usize) {
        let mut memory = self.memory();
        memory.take_where(|it| it.device == device && matches!(it.owner, Owner::Registered));
        let all = memory.allocations.values();
        let all = all.filter(|it| it.device == device && !matches!(it.owner, Owner::Pool(..)));
        let addresses: Vec<usize> = all.map(|allocation| allocation.address).collect();
        let spaces = [Space::Device, Space::Managed, Space::Pinned];
        let released: Vec<_> = addresses
            .into_iter()
            .map(|address| memory.release(address, &spaces))
            .collect();
        drop(memory);
        drop(released);
    }

    /// Copies treat registered memory as pinned. SYCL cannot map it for kernels.
    pub fn register_host_memory(&'static self, address: usize, bytes: usize) -> Result {
        let device = self.current_device()?.ordinal;
        require(address != 0 && bytes != 0)?;
        let last = address.checked_add(bytes - 1).ok_or(Error::InvalidValue)?;
        let mut memory = self.memory();
        let overlaps = memory.find(address).is_some()
            || memory.allocations.range(address..=last).next().is_some();
        require_or(!overlaps, Error::AlreadyRegistered)?;
        memory.insert(device, address, bytes, Space::Pageable, Owner::Registered);
        Ok(())
    }

    pub fn unregister_host_memory(&self, address: usize) -> Result {
        let allocations = &mut self.memory().allocations;
        let owner = allocations.get(&address).map(|found| &found.owner);
        require_or(
            matches!(owner, Some(Owner::Registered)),
            Error::NotRegistered,
        )?;
        allocations.remove(&address);
        Ok(())
    }

    /// The address by which kernels reach pinned or registered memory.
    pub fn mapped_address(&'static self, address: usize) -> Result<usize> {
        let target = self.current_device()?;
        match self.memory().find(address).map(|found| found.space) {
            Some(Space::Pinned) => Ok(address),
            Some(Space::Pageable) if target.info.is_cpu => Ok(address),
            Some(Space::Pageable) => Err(Error::NotSupported),
            _ => Err(Error::InvalidValue),
        }
    }

    /// Free and total bytes. Where the device does not tell, only this program's use is counted.
    pub fn memory_totals(&'static self) -> Result<(usize, usize)> {
        let target = self.current_device()?;
        let total = target.info.memory_bytes as usize;
        let free = self.backend.free_bytes(target.raw).unwrap_or_else(|| {
            let memory = self.memory();
            let all = memory.allocations.values();
            let own = all.filter(|it| it.device == target.ordinal);
            let held = own.filter(|it| DEVICE_SPACES.contains(&it.space));
            total.saturating_sub(held.map(|it| it.bytes).sum())
        });
        Ok((free, total))
    }
}
