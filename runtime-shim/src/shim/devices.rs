//! Starting devices on first need, choosing one, resetting it, and its settings.

use super::{Shim, State};
use crate::backend::{PeerRequest, RawTarget};
use crate::device::contexts::{CONTEXTS, ContextStack};
use crate::device::{Devices, Preference, Preferences, Target};
use crate::error::{Error, Result, require, require_or};
use crate::settings::{Passes, Settings, report};
use crate::thread;

impl Shim {
    fn start(&'static self) -> Result<Devices> {
        if self.settings.get().is_none() {
            let variable = |name: &str| Some(std::env::var_os(name)?.display().to_string());
            let read = Settings::read(variable).and_then(|it| Ok((it, Passes::read(variable)?)));
            let _ = self.settings.set(read.map_err(|problem| {
                report(problem);
                Error::Initialization
            })?);
        }
        let (settings, passes) = self.settings.wait();
        Devices::start(self.backend, settings, *passes)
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
        Ok(self.started()?.all())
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
        CONTEXTS.with_borrow_mut(ContextStack::note_device_use);
        self.device(thread::with(|thread| thread.device.get()) as i32)
    }

    pub fn set_device(&'static self, ordinal: i32) -> Result {
        let ordinal = self.device(ordinal)?.ordinal;
        thread::with(|thread| thread.device.set(ordinal));
        CONTEXTS.with_borrow_mut(ContextStack::note_device_choice);
        Ok(())
    }

    /// The target of one of the program's own queues.
    pub fn target_for(&'static self, raw: RawTarget) -> Result<&'static Target> {
        self.started()?.adopt(raw, self.chosen_device()?)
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
        let State {
            streams, graphs, ..
        } = &mut *state;
        streams.remove_all_of(graphs, ordinal);
        let preferences = &mut state.preferences;
        preferences.values.retain(|key, _| key.0 != ordinal);
        drop(state);
        self.forget_textures_of(ordinal);
        self.memory.free_all_of(ordinal);
        let mut targets = self.targets()?;
        targets.retain(|target| target.ordinal == ordinal);
        targets
            .iter()
            .try_for_each(|it| self.restore_variables(it))?;
        self.resize_heaps(ordinal, Preference::HEAP_BYTES.initial()?, true)?;
        waited
    }

    fn resize_heaps(&'static self, ordinal: usize, bytes: usize, is_reset: bool) -> Result {
        let mut targets = self.targets()?;
        targets.retain(|target| target.ordinal == ordinal);
        let resize = |target: &Target| self.backend.resize_heap(target.raw, bytes, is_reset);
        Ok(targets.into_iter().try_for_each(resize)?)
    }

    pub fn preference(&'static self, preference: Preference) -> Result<usize> {
        let key = (self.current_device()?.ordinal, preference);
        let chosen = self.state().preferences.values.get(&key).copied();
        chosen.map_or(preference.initial(), Ok)
    }

    pub fn set_preference(&'static self, preference: Preference, value: usize) -> Result {
        let key = (self.current_device()?.ordinal, preference);
        let old = self.preference(preference)?;
        if preference == Preference::HEAP_BYTES && value != old {
            self.wait_for_queues(|target| target.ordinal == key.0)?;
            self.resize_heaps(key.0, value, false)?;
        }
        if preference == Preference::STACK_BYTES && value != old {
            self.wait_for_queues(|target| target.ordinal == key.0)?;
            (self.backend).resize_stacks(self.current_device()?.raw, value)?;
        }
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
        let Preferences {
            peers, pool_peers, ..
        } = &mut self.state().preferences;
        let pair = (device.ordinal, other.ordinal);
        let request = if enabled {
            require_or(peers.insert(pair), Error::PeerAccessAlreadyEnabled)?;
            PeerRequest::Enable
        } else {
            require_or(peers.remove(&pair), Error::PeerAccessNotEnabled)?;
            PeerRequest::Disable
        };
        if !pool_peers.contains(&pair) {
            self.backend.peer(device.raw, other.raw, request)?;
        }
        Ok(())
    }

    /// For a pool. SYCL opens only all of a device's memory.
    pub fn open_to_peer(&'static self, owner: usize, peer: usize) -> Result {
        let (from, to) = (self.device(peer as i32)?, self.device(owner as i32)?);
        let (preferences, pair) = (&mut self.state().preferences, (peer, owner));
        if preferences.pool_peers.insert(pair) && !preferences.peers.contains(&pair) {
            self.backend.peer(from.raw, to.raw, PeerRequest::Enable)?;
        }
        Ok(())
    }
}
