//! Devices, and what programs set on them.

pub mod attributes;
pub mod capability;
pub mod contexts;
pub mod image_limits;
pub mod owned;

use crate::backend::{Backend, DeviceInfo, Paging, RawTarget, host_pages};
use crate::error::{Error, Result, require_or};
use crate::lock::lock;
use crate::registry::{INITIALIZERS, Symbol};
use crate::settings::{Passes, Settings};
use std::collections::{HashMap, HashSet};
use std::ops::Range;
use std::sync::Mutex;

/// A device together with a context. Plans, memory and device variables belong to one.
pub struct Target {
    backend: &'static dyn Backend,
    pub settings: &'static Settings,
    pub passes: Passes,
    pub raw: RawTarget,
    /// The device number under which the program's calls reach it.
    pub ordinal: usize,
    pub info: DeviceInfo,
    symbols: Mutex<HashMap<usize, usize>>,
    /// The kernels that have given its variables their first values.
    initializers: Mutex<HashSet<usize>>,
    /// What the back end has said, by a kernel's address, its threads and its shared bytes.
    pub resident_blocks: Mutex<HashMap<(usize, u32, u32), usize>>,
    /// The shared memory that a block takes before any dynamic, by a kernel's address.
    pub fixed_shared_bytes: Mutex<HashMap<usize, usize>>,
}

impl Target {
    fn new(
        backend: &'static dyn Backend,
        settings: &'static Settings,
        passes: Passes,
        raw: RawTarget,
        ordinal: usize,
    ) -> Result<&'static Self> {
        Ok(Box::leak(Box::new(Self {
            backend,
            settings,
            passes,
            raw,
            ordinal,
            info: backend.describe(raw)?,
            symbols: Mutex::default(),
            initializers: Mutex::default(),
            resident_blocks: Mutex::default(),
            fixed_shared_bytes: Mutex::default(),
        })))
    }

    pub fn backend(&self) -> &'static dyn Backend {
        self.backend
    }

    pub fn is(&self, other: &Self) -> bool {
        self.raw == other.raw
    }

    /// As in CUDA, the error of a failed kernel sticks to every later call that needs its device.
    pub fn check_usable(&self) -> Result {
        self.backend().lasting_error(self.raw).map_or(Ok(()), Err)
    }

    /// One step of managing virtual memory. SYCL has none for a CPU, where the host's serves.
    pub fn page(
        &self,
        step: Paging,
        address: usize,
        bytes: usize,
        operand: usize,
    ) -> Result<usize> {
        Ok(match self.info.is_cpu {
            true => host_pages::page(step, address, bytes, operand),
            false => self.backend.page(self.raw, step, address, bytes, operand),
        }?)
    }

    /// The most bytes that one submission may pass to a kernel.
    pub fn argument_limit(&self) -> usize {
        let lowered = self.settings.max_argument_bytes.unwrap_or(usize::MAX);
        lowered.min(self.info.argument_bytes as usize)
    }

    /// `found` is told the address when the device is first asked for it.
    pub fn symbol_address(&self, symbol: &Symbol, found: impl FnOnce(usize)) -> Result<usize> {
        require_or(symbol.origin.is_loaded(), Error::InvalidSymbol)?;
        let Some(query) = symbol.submit_address_query else {
            return Ok(symbol.address);
        };
        let mut symbols = lock(&self.symbols);
        if let Some(&address) = symbols.get(&symbol.address) {
            return Ok(address);
        }
        let address = self.backend().symbol_address(self.raw, query)?;
        symbols.insert(symbol.address, address);
        found(address);
        Ok(address)
    }

    /// Runs the kernel that `submit` adds, unless it has run since the last reset.
    pub fn initialize(&self, submit: usize) -> Result {
        let mut done = lock(&self.initializers);
        if !done.contains(&submit) {
            self.backend().symbol_address(self.raw, submit)?;
            done.insert(submit);
        }
        Ok(())
    }

    pub fn forget_initializers(&self) {
        lock(&self.initializers).clear();
        INITIALIZERS.ask_again();
    }

    /// Returns the device addresses that the library's variables had.
    pub fn forget_symbols_in(&self, library: &Range<usize>) -> Vec<usize> {
        lock(&self.resident_blocks).retain(|key, _| !library.contains(&key.0));
        lock(&self.fixed_shared_bytes).retain(|kernel, _| !library.contains(kernel));
        lock(&self.initializers).retain(|submit| !library.contains(submit));
        let mut symbols = lock(&self.symbols);
        let removed = symbols.extract_if(|symbol, _| library.contains(symbol));
        removed.map(|(_, address)| address).collect()
    }
}

pub struct Devices {
    pub numbered: Vec<&'static Target>,
    /// Targets of the program's own queues.
    adopted: Mutex<Vec<&'static Target>>,
}

impl Devices {
    pub fn start(
        backend: &'static dyn Backend,
        settings: &'static Settings,
        passes: Passes,
    ) -> Result<Self> {
        let mut numbered = Vec::new();
        for raw in backend.start(settings.sub_devices, passes.direct)? {
            let target = Target::new(backend, settings, passes, raw, numbered.len())?;
            let name = target.info.name();
            settings.info(format_args!("device {} is {name}", target.ordinal));
            numbered.push(target);
        }
        Ok(Self {
            numbered,
            adopted: Mutex::default(),
        })
    }

    pub fn all(&self) -> Vec<&'static Target> {
        [&self.numbered[..], &lock(&self.adopted)].concat()
    }

    /// A target that is new gets the number of `current`.
    pub fn adopt(&self, raw: RawTarget, current: &Target) -> Result<&'static Target> {
        let mut adopted = lock(&self.adopted);
        let mut known = self.numbered.iter().chain(adopted.iter());
        if let Some(target) = known.find(|target| target.raw == raw) {
            return Ok(target);
        }
        let target = Target::new(
            current.backend,
            current.settings,
            current.passes,
            raw,
            current.ordinal,
        )?;
        adopted.push(target);
        drop(adopted);
        INITIALIZERS.ask_again();
        Ok(target)
    }
}

/// Settings that CUDA programs make and read back. All but the sizes of heap and stack tune NVIDIA's
/// driver, and have no effect here.
#[derive(Default)]
pub struct Preferences {
    pub values: HashMap<(usize, Preference), usize>,
    pub peers: HashSet<(usize, usize)>,
    /// The pairs whose access a pool needs, whatever `peers` holds.
    pub pool_peers: HashSet<(usize, usize)>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Preference {
    Flags,
    CacheConfig,
    Limit(u32),
}

impl Preference {
    pub const STACK_BYTES: Self = Self::Limit(0);
    pub const HEAP_BYTES: Self = Self::Limit(2);

    pub fn initial(self) -> Result<usize> {
        const LIMITS: [usize; 7] = [1024, 1 << 20, 8 << 20, 2, 2048, 64, 0];
        match self {
            Self::Flags | Self::CacheConfig => Ok(0),
            Self::Limit(limit) => LIMITS
                .get(limit as usize)
                .copied()
                .ok_or(Error::UnsupportedLimit),
        }
    }
}
