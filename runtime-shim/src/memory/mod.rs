//! The program's allocations, by address.

pub mod address_space;
pub mod graph_blocks;
mod graph_memory;
mod graph_usage;
pub mod pools;
pub mod slots;
pub mod spares;

use crate::backend::Space;
use crate::device::Target;
use crate::device::owned::{Block, Pin};
use crate::error::{Error, Result, require, require_or};
use crate::lock::lock;
use crate::queue::{Queue, Ticket};
use crate::registry::Symbol;
use address_space::{AddressSpace, PagesId};
use graph_blocks::GraphBlock;
use graph_usage::GraphUsage;
use pools::{PoolId, Pools};
use spares::Spare;
use std::collections::{BTreeMap, HashMap};
use std::ops::Range;
use std::sync::{Arc, Mutex, MutexGuard, Weak};

#[derive(Default)]
pub struct Memory {
    allocations: BTreeMap<usize, Allocation>,
    pub pools: Pools,
    pub address_space: AddressSpace,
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
    /// A block or a slot.
    Program(Box<dyn Send>),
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
    Registered(Pin),
    /// Pages in the address space.
    Mapping,
}

pub enum Released {
    FromPool(Block, PoolId),
    Other(Box<dyn Send>),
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
        require(bytes <= self.address_space.accessible_from(address).unwrap_or(room))
    }

    pub fn map(&mut self, address: usize, bytes: usize, offset: usize, pages: PagesId) -> Result {
        let device = self
            .address_space
            .map(address, bytes, offset, pages)?
            .device;
        self.insert(device, address, bytes, Space::Device, Owner::Mapping);
        Ok(())
    }

    pub fn unmap(&mut self, address: usize, bytes: usize) -> Result {
        for start in self.address_space.unmap(address, bytes)? {
            self.allocations.remove(&start);
        }
        Ok(())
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

    /// `memory` is dropped when the program frees `range`.
    pub fn keep(
        &mut self,
        device: usize,
        range: Range<usize>,
        space: Space,
        memory: Box<dyn Send>,
    ) {
        let owner = Owner::Program(memory);
        self.insert(device, range.start, range.len(), space, owner);
    }

    /// The block may be larger than the `bytes` that were asked for.
    pub fn keep_in_pool(&mut self, block: Block, bytes: usize, pool: PoolId) -> Result {
        self.pools.take(pool, bytes)?;
        let (device, address) = (block.target.ordinal, block.address);
        self.insert(
            device,
            address,
            bytes,
            Space::Device,
            Owner::Pool(block, pool),
        );
        Ok(())
    }

    pub fn check_unregistered(&self, address: usize, bytes: usize) -> Result {
        require(address != 0 && bytes != 0)?;
        let last = address.checked_add(bytes - 1).ok_or(Error::InvalidValue)?;
        let overlaps =
            self.find(address).is_some() || self.allocations.range(address..=last).next().is_some();
        require_or(!overlaps, Error::AlreadyRegistered)
    }

    /// Copies of registered memory never block, also where kernels cannot reach it.
    pub fn register(&mut self, pin: Pin, bytes: usize) -> Result {
        self.check_unregistered(pin.address, bytes)?;
        let (device, address, space) = (pin.target.ordinal, pin.address, pin.space());
        self.insert(device, address, bytes, space, Owner::Registered(pin));
        Ok(())
    }

    pub fn unregister(&mut self, address: usize) -> Result<Pin> {
        let Some(found) = self.allocations.remove(&address) else {
            return Err(Error::NotRegistered);
        };
        match found.owner {
            Owner::Registered(pin) => Ok(pin),
            _ => {
                self.allocations.insert(address, found);
                Err(Error::NotRegistered)
            }
        }
    }

    pub fn bytes_on(&self, device: usize) -> usize {
        let own = self.allocations.values().filter(|it| it.device == device);
        let held = own.filter(|it| DEVICE_SPACES.contains(&it.space));
        let held = held.filter(|it| !matches!(it.owner, Owner::Mapping));
        held.map(|it| it.bytes).sum::<usize>() + self.address_space.bytes_on(device)
    }

    fn note_symbol(&mut self, target: &Target, address: usize, bytes: usize) {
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
    pub fn release(&mut self, address: usize, spaces: &[Space]) -> Result<Released> {
        let found = self.allocations.get(&address).ok_or(Error::InvalidValue)?;
        require(spaces.contains(&found.space))?;
        match found.owner {
            Owner::Graph { .. } => Ok(Released::Other(Box::new(self.end_life(address)?))),
            Owner::Variable
            | Owner::ManagedVariable { .. }
            | Owner::Registered(_)
            | Owner::Mapping => Err(Error::InvalidValue),
            Owner::Program(_) | Owner::Pool(..) => {
                let bytes = found.bytes;
                match self.allocations.remove(&address).map(|it| it.owner) {
                    Some(Owner::Pool(block, pool)) => {
                        self.pools.give_back(pool, bytes);
                        Ok(Released::FromPool(block, pool))
                    }
                    Some(Owner::Program(memory)) => Ok(Released::Other(memory)),
                    _ => Err(Error::InvalidValue),
                }
            }
        }
    }
}

pub const DEVICE_SPACES: [Space; 2] = [Space::Device, Space::Managed];

#[derive(Default)]
pub struct SharedMemory {
    memory: Mutex<Memory>,
    pub slots: slots::Slots,
}

impl SharedMemory {
    pub fn lock(&self) -> MutexGuard<'_, Memory> {
        lock(&self.memory)
    }

    pub fn symbol_address(&self, target: &Target, symbol: &Symbol) -> Result<usize> {
        target.symbol_address(symbol, |address| {
            self.lock().note_symbol(target, address, symbol.bytes)
        })
    }

    pub fn space_of(&self, target: &Target, address: usize) -> Space {
        let known = self.lock().find(address).map(|found| found.space);
        known.unwrap_or_else(|| self.space_of_unknown(target, address))
    }

    pub fn is_unmapped(&self, target: &Target, address: usize) -> bool {
        let is_known = self.lock().find(address).is_some();
        !is_known && self.space_of_unknown(target, address) == Space::Pageable
    }

    /// The program may also pass memory that it got from SYCL itself. To SYCL, a freed slot is still
    /// device memory.
    fn space_of_unknown(&self, target: &Target, address: usize) -> Space {
        match target.backend().space_of(target.raw, address) {
            Space::Device if self.slots.is_vacant(address) => Space::Pageable,
            space => space,
        }
    }

    /// Frees memory behind the work of `queue` up to `ticket`.
    pub fn free_in_order(&self, released: Released, queue: &Arc<Queue>, ticket: Ticket) {
        match released {
            Released::FromPool(block, pool) => {
                let spare = Spare::new(block, queue, ticket);
                let unwanted = self.lock().pools.keep(pool, spare);
                drop(unwanted);
            }
            Released::Other(memory) => queue.retire(ticket, memory),
        }
    }

    /// What a wait does.
    pub fn trim_pools(&self) {
        let spares = self.lock().pools.trim_to_thresholds();
        drop(spares);
    }

    /// What a reset does. As in CUDA, the memory of pools and of variables stays.
    pub fn free_all_of(&self, device: usize) {
        let mut memory = self.lock();
        let registered =
            memory.take_where(|it| it.device == device && matches!(it.owner, Owner::Registered(_)));
        let all = memory.allocations.values();
        let all = all.filter(|it| it.device == device && !matches!(it.owner, Owner::Pool(..)));
        let addresses: Vec<usize> = all.map(|allocation| allocation.address).collect();
        let spaces = [Space::Device, Space::Managed, Space::Pinned];
        let released: Vec<_> = addresses
            .into_iter()
            .map(|address| memory.release(address, &spaces))
            .collect();
        drop(memory);
        drop((registered, released));
    }
}
