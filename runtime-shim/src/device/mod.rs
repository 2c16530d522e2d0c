//! Devices: starting them on first need, choosing one, and what programs set on them.

pub mod attributes;
pub mod contexts;
mod variables;

use crate::backend::{Backend, DeviceInfo, PeerRequest, RawTarget};
use crate::error::{Error, Result, require, require_or};
use crate::registry::Symbol;
use crate::settings::{Settings, report};
use crate::shim::{Shim, lock};
use crate::thread;
use std::collections::{HashMap, HashSet};
use std::sync::Mutex;

/// A device together with a context. Plans, memory and device variables belong to one.
pub struct Target {
    pub shim: &'static Shim,
    pub settings: &'static Settings,
    pub raw: RawTarget,
    /// The device number under which the program's calls reach it.
    pub ordinal: usize,
    pub info: DeviceInfo,
    symbols: Mutex<HashMap<usize, usize>>,
}

impl Target {
    fn new(shim: &'static Shim, raw: RawTarget, ordinal: usize) -> Result<&'static Self> {
        Ok(Box::leak(Box::new(Self {
            shim,
            settings: shim.settings.get().ok_or(Error::Initialization)?,
            raw,
            ordinal,
            info: shim.backend.describe(raw)?,
            symbols: Mutex::default(),
        })))
    }

    pub fn backend(&self) -> &'static dyn Backend {
        self.shim.backend
    }

    pub fn is(&self, other: &Self) -> bool {
        self.raw == other.raw
    }

    /// As in CUDA, the error of a failed kernel sticks to every later call that needs its device.
    pub fn check_usable(&self) -> Result {
        self.backend().lasting_error(self.raw).map_or(Ok(()), Err)
    }

    /// The most bytes that one submission may pass to a kernel.
    pub fn argument_limit(&self) -> usize {
        let lowered = self.settings.max_argument_bytes.unwrap_or(usize::MAX);
        lowered.min(self.info.argument_bytes as usize)
    }

    pub fn symbol_address(&'static self, symbol: &Symbol) -> Result<usize> {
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
        self.shim.memory().note_symbol(self, address, symbol.bytes);
        Ok(address)
    }
}

pub struct Devices {
    numbered: Vec<&'static Target>,
    /// Targets of the program's own queues.
    adopted: Mutex<Vec<&'static Target>>,
}

/// Settings that CUDA programs make and read back. They tune NVIDIA's driver and have no effect here.
#[derive(Default)]
pub struct Preferences {
    values: HashMap<(usize, Preference), usize>,
    peers: HashSet<(usize, usize)>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Preference {
    Flags,
    CacheConfig,
    Limit(u32),
}

impl Preference {
    fn initial(self) -> Result<usize> {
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

impl Shim {
    fn start(&'static self) -> Result<Devices> {
        if self.settings.get().is_none() {
            let read = Settings::read(|name| Some(std::env::var_os(name)?.display().to_string()));
            let _ = self.settings.set(read.map_err(|problem| {
                report(problem);
                Error::Initialization
            })?);
        }
        let settings = self.settings.wait();
        let mut numbered = Vec::new();
        for raw in self.backend.start(settings.sub_devices)? {
            let target = Target::new(self, raw, numbered.len())?;
            let name = target.info.name();
            settings.info(format_args!("device {} is {name}", target.ordinal));
            numbered.push(target);
        }
        Ok(Devices {
            numbered,
            adopted: Mutex::default(),
        })
    }

    fn started(&'static self) -> Result<&'static Devices> {
        let devices = self.devices.get_or_init(|| self.start());
        devices.as_ref().map_err(|&error| error)
    }

    pub fn device_count(&'static self) -> Result<usize> {
        Ok(self.started()?.numbered.len())
    }

    /// The numbered devices, and the targets of the program's own queues.
    pub fn targets(&'static self) -> Result<Vec<&'static Target>> {
        let devices = self.started()?;
        Ok([&devices.numbered[..], &lock(&devices.adopted)].concat())
    }

    pub fn device(&'static self, ordinal: i32) -> Result<&'static Target> {
        let devices = &self.started()?.numbered;
        let found = usize::try_from(ordinal).ok().and_then(|at| devices.get(at));
        found.copied().ok_or(Error::InvalidDevice)
    }

    /// For calls that CUDA makes in the current device's context, but that need no device here.
    pub fn check_usable(&self) -> Result {
        let Some(Ok(devices)) = self.devices.get() else {
            return Ok(());
        };
        let current = devices.numbered.get(thread::with(|it| it.device.get()));
        current.map_or(Ok(()), |target| target.check_usable())
    }

    pub fn current_device(&'static self) -> Result<&'static Target> {
        let target = self.chosen_device()?;
        target.check_usable().map(|()| target)
    }

    /// The current device, even if a kernel has failed on it.
    pub fn chosen_device(&'static self) -> Result<&'static Target> {
        let ordinal = thread::with(|thread| {
            thread.contexts.borrow_mut().note_device_use();
            thread.device.get()
        });
        self.device(ordinal as i32)
    }

    pub fn set_device(&'static self, ordinal: i32) -> Result {
        let ordinal = self.device(ordinal)?.ordinal;
        thread::with(|thread| {
            thread.device.set(ordinal);
            thread.contexts.borrow_mut().note_device_choice();
        });
        Ok(())
    }

    /// The target of one of the program's own queues.
    pub fn target_for(&'static self, raw: RawTarget) -> Result<&'static Target> {
        let devices = self.started()?;
        let mut adopted = lock(&devices.adopted);
        let mut known = devices.numbered.iter().chain(adopted.iter());
        if let Some(target) = known.find(|target| target.raw == raw) {
            return Ok(target);
        }
        let target = Target::new(self, raw, self.current_device()?.ordinal)?;
        adopted.push(target);
        Ok(target)
    }

    pub fn synchronize_device(&'static self) -> Result {
        let ordinal = self.current_device()?.ordinal;
        self.state().streams.refuse_device_wait(ordinal)?;
        self.wait_for_queues(|target| target.ordinal == ordinal)
    }

    /// Graphs stay, as in CUDA. Executable ones can only be destroyed.
    pub fn reset_device(&'static self) -> Result {
        let device = self.chosen_device()?;
        let ordinal = device.ordinal;
        let waited = self.wait_for_queues(|target| target.ordinal == ordinal);
        // CUDA reports success too, and the device stays of no use.
        if device.check_usable().is_err() {
            return Ok(());
        }
        self.disable_execs_of(ordinal);
        let mut state = self.state();
        state.remove_streams_of(ordinal);
        let preferences = &mut state.preferences;
        preferences.values.retain(|key, _| key.0 != ordinal);
        drop(state);
        self.free_all_of(ordinal);
        let mut targets = self.targets()?;
        targets.retain(|target| target.ordinal == ordinal);
        targets
            .iter()
            .try_for_each(|it| self.restore_variables(it))?;
        waited
    }

    pub fn preference(&'static self, preference: Preference) -> Result<usize> {
        let key = (self.current_device()?.ordinal, preference);
        let chosen = self.state().preferences.values.get(&key).copied();
        chosen.map_or(preference.initial(), Ok)
    }

    pub fn set_preference(&'static self, preference: Preference, value: usize) -> Result {
        let key = (self.current_device()?.ordinal, preference);
        preference.initial()?;
        self.state().preferences.values.insert(key, value);
        Ok(())
    }

    pub fn can_access_peer(&'static self, device: i32, peer: i32) -> Result<bool> {
        let (device, peer) = (self.device(device)?, self.device(peer)?);
        Ok(!device.is(peer) && self.backend.peer(device.raw, peer.raw, PeerRequest::Ask)?)
    }

    pub fn set_peer_access(&'static self, peer: i32, enabled: bool, flags: u32) -> Result {
        require(flags == 0)?;
        let (device, other) = (self.current_device()?, self.device(peer)?);
        require_or(!device.is(other), Error::InvalidDevice)?;
        let possible = self.can_access_peer(device.ordinal as i32, peer)?;
        require_or(possible, Error::PeerAccessUnsupported)?;
        let (peers, pair) = (
            &mut self.state().preferences.peers,
            (device.ordinal, other.ordinal),
        );
        let request = if enabled {
            require_or(peers.insert(pair), Error::PeerAccessAlreadyEnabled)?;
            PeerRequest::Enable
        } else {
            require_or(peers.remove(&pair), Error::PeerAccessNotEnabled)?;
            PeerRequest::Disable
        };
        self.backend.peer(device.raw, other.raw, request)?;
        Ok(())
    }
}
