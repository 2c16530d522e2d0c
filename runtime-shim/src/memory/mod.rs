//! The program's allocations, by address.

pub mod address_space;
pub mod graph_blocks;
mod graph_memory;
mod graph_usage;
pub mod pools;

use crate::backend::Space;
use crate::device::Target;
use crate::device::owned::Block;
use crate::error::{Error, Result, require, require_or};
use crate::lock::lock;
use crate::registry::Symbol;
use address_space::{AddressSpace, PagesId};
use graph_blocks::GraphBlock;
use graph_usage::GraphUsage;
use pools::{PoolId, Pools};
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
    /// Pages in the address space.
    Mapping,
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

    pub fn keep(&mut self, block: Block, space: Space) {
        let (device, address, bytes) = (block.target.ordinal, block.address, block.bytes);
        self.insert(device, address, bytes, space, Owner::Program(block));
    }

    pub fn keep_in_pool(&mut self, block: Block, pool: PoolId) -> Result {
        self.pools.take(pool, block.bytes)?;
        let (device, address, bytes) = (block.target.ordinal, block.address, block.bytes);
        self.insert(
            device,
            address,
            bytes,
            Space::Device,
            Owner::Pool(block, pool),
        );
        Ok(())
    }

    /// Copies treat registered memory as pinned. SYCL cannot map it for kernels.
    pub fn register(&mut self, device: usize, address: usize, bytes: usize) -> Result {
        require(address != 0 && bytes != 0)?;
        let last = address.checked_add(bytes - 1).ok_or(Error::InvalidValue)?;
        let overlaps =
            self.find(address).is_some() || self.allocations.range(address..=last).next().is_some();
        require_or(!overlaps, Error::AlreadyRegistered)?;
        self.insert(device, address, bytes, Space::Pageable, Owner::Registered);
        Ok(())
    }

    pub fn unregister(&mut self, address: usize) -> Result {
        let allocations = &mut self.allocations;
        let owner = allocations.get(&address).map(|found| &found.owner);
        require_or(
            matches!(owner, Some(Owner::Registered)),
            Error::NotRegistered,
        )?;
        allocations.remove(&address);
        Ok(())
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
    pub fn release(&mut self, address: usize, spaces: &[Space]) -> Result<Box<dyn Send>> {
        let found = self.allocations.get(&address).ok_or(Error::InvalidValue)?;
        require(spaces.contains(&found.space))?;
        match found.owner {
            Owner::Graph { .. } => Ok(Box::new(self.end_life(address)?)),
            Owner::Variable
            | Owner::ManagedVariable { .. }
            | Owner::Registered
            | Owner::Mapping => Err(Error::InvalidValue),
            Owner::Program(_) | Owner::Pool(..) => {
                let owner = self.allocations.remove(&address).map(|it| it.owner);
                match owner {
                    Some(Owner::Pool(block, pool)) => {
                        self.pools.give_back(pool, block.bytes);
                        Ok(Box::new(block))
                    }
                    Some(Owner::Program(block)) => Ok(Box::new(block)),
                    _ => Err(Error::InvalidValue),
                }
            }
        }
    }
}

pub const DEVICE_SPACES: [Space; 2] = [Space::Device, Space::Managed];

#[derive(Default)]
pub struct SharedMemory(Mutex<Memory>);

impl SharedMemory {
    pub fn lock(&self) -> MutexGuard<'_, Memory> {
        lock(&self.0)
    }

    pub fn symbol_address(&self, target: &Target, symbol: &Symbol) -> Result<usize> {
        target.symbol_address(symbol, |address| {
            self.lock().note_symbol(target, address, symbol.bytes)
        })
    }

    /// The program may also pass memory that it got from SYCL itself.
    pub fn space_of(&self, target: &Target, address: usize) -> Space {
        let known = self.lock().find(address).map(|found| found.space);
        known.unwrap_or_else(|| target.backend().space_of(target.raw, address))
    }

    pub fn is_unmapped(&self, target: &Target, address: usize) -> bool {
        let is_known = self.lock().find(address).is_some();
        !is_known && target.backend().space_of(target.raw, address) == Space::Pageable
    }

    /// What a reset does. As in CUDA, the memory of pools and of variables stays.
    pub fn free_all_of(&self, device: usize) {
        let mut memory = self.lock();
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
}
