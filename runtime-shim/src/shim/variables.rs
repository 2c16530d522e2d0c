//! The life of device and managed variables: their memory, a reset, and the end of their library.

use super::Shim;
use crate::backend::Space;
use crate::device::Target;
use crate::device::owned::Block;
use crate::error::{Error, Result};
use crate::foreign::copy_on_host;
use crate::registry::{INITIALIZERS, KERNELS, MANAGED, Managed, SYMBOLS, Symbol};
use crate::thread;
use std::ops::Range;
use std::sync::atomic::Ordering;

impl Shim {
    /// Must come before any work that may use a variable.
    #[inline]
    pub fn prepare_variables(&'static self) -> Result {
        self.allocate_managed_variables()?;
        INITIALIZERS.serve(|submit| {
            let mut targets = self.targets()?.into_iter();
            targets.try_for_each(|target| target.initialize(submit))
        })
    }

    #[inline]
    pub fn allocate_managed_variables(&'static self) -> Result {
        MANAGED.serve(|variable| self.allocate_managed(variable))
    }

    fn allocate_managed(&'static self, variable: &Managed) -> Result {
        let block = Block::new(self.current_device()?, Space::Managed, variable.bytes)?;
        let address = block.address;
        copy_on_host(address, variable.first_value, variable.bytes);
        self.memory().keep_managed_variable(variable.object, block);
        SYMBOLS.add(Symbol::managed(variable, address));
        variable.address.store(address, Ordering::Release);
        // A device that has already set the variable up holds no address yet.
        for target in self.targets()? {
            let bytes = size_of_val(&address);
            self.backend
                .restore_variable(target.raw, variable.object, bytes)?;
        }
        Ok(())
    }

    /// Managed variables keep their values, as in CUDA.
    pub(super) fn restore_variables(&self, target: &Target) -> Result {
        target.forget_initializers();
        match self.backend.restore_variables(target.raw) {
            Err(fault) if fault.error == Error::NotSupported && SYMBOLS.is_empty() => Ok(()),
            outcome => Ok(outcome?),
        }
    }

    /// Lets go of all that points into a library, which is about to be unmapped.
    pub fn forget_library(&'static self, library: Range<usize>) {
        MANAGED.remove_in(&library);
        INITIALIZERS.remove_in(&library);
        KERNELS.remove_in(&library);
        SYMBOLS.remove_in(&library);
        if !matches!(self.devices.get(), Some(Ok(_))) {
            return;
        }
        let _ = self.wait_for_queues(|_| true);
        self.discard_plans();
        thread::run_deferred();
        let mut addresses = Vec::new();
        for target in self.targets().unwrap_or_default() {
            addresses.extend(target.forget_symbols_in(&library));
        }
        let released = self.memory().forget_variables(&addresses, &library);
        drop(released);
    }
}
