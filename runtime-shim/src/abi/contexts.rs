//! The driver's contexts and modules.

use super::pointers::{In, Out};
use crate::device::contexts::ContextId;
use crate::error::{Error, Result, require};
use crate::module::{Module, ModuleId};
use crate::registry::{KERNELS, SYMBOLS};
use crate::shim::Shim;
use std::ffi::{OsStr, c_char};
use std::os::unix::ffi::OsStrExt;

fn load(shim: &'static Shim, module: Out<ModuleId>, image: In<u8>) -> Result {
    require(!image.is_null())?;
    add_module(shim, module, || Module::load(|count| image.list(count)))
}

fn add_module(
    shim: &'static Shim,
    module: Out<ModuleId>,
    load: impl FnOnce() -> Result<Module>,
) -> Result {
    shim.current_device()?;
    module.fill(|| load().map(|loaded| shim.state().modules.insert(loaded)))
}

calls! {
    fn gsDrvDevicePrimaryCtxRetain(shim, context: Out<ContextId>, device: i32) {
        context.fill(|| shim.primary_context(device))
    }

    fn gsDrvDevicePrimaryCtxRelease(shim, device: i32) {
        shim.device(device).map(drop)
    }

    fn gsDrvCtxCreate(shim, context: Out<ContextId>, _flags: u32, device: i32) {
        context.fill(|| shim.create_context(device))
    }

    fn gsDrvCtxDestroy(shim, context: ContextId) {
        shim.destroy_context(context)
    }

    fn gsDrvCtxGetCurrent(shim, context: Out<ContextId>) {
        context.fill(|| shim.current_context())
    }

    fn gsDrvCtxSetCurrent(shim, context: ContextId) {
        shim.set_context(context)
    }

    fn gsDrvCtxPushCurrent(shim, context: ContextId) {
        shim.push_context(context)
    }

    fn gsDrvCtxPopCurrent(shim, context: Out<ContextId>) {
        shim.pop_context().map(|popped| context.offer(popped))
    }

    fn gsDrvCtxEnablePeerAccess(shim, peer: ContextId, flags: u32) {
        shim.set_peer_access(shim.context_device(peer)? as i32, true, flags)
    }

    fn gsDrvCtxDisablePeerAccess(shim, peer: ContextId) {
        shim.set_peer_access(shim.context_device(peer)? as i32, false, 0)
    }

    fn gsDrvModuleLoad(shim, module: Out<ModuleId>, path: In<c_char>) {
        // A migrated build need not make the file, since its kernels are linked in.
        let image = std::fs::read(OsStr::from_bytes(path.text()?.to_bytes())).unwrap_or_default();
        let first = |count| image.get(..count).ok_or(Error::InvalidImage);
        add_module(shim, module, || Module::load(first))
    }

    fn gsDrvModuleLoadData | gsDrvModuleLoadFatBinary(
        shim, module: Out<ModuleId>, image: In<u8>,
    ) {
        load(shim, module, image)
    }

    fn gsDrvModuleLoadDataEx(
        shim, module: Out<ModuleId>, image: In<u8>, _count: u32, _options: usize, _values: usize,
    ) {
        load(shim, module, image)
    }

    fn gsDrvModuleUnload(shim, module: ModuleId) {
        // A library calls the runtime as it leaves, so the lock goes first.
        let removed = shim.state().modules.remove(module);
        removed.map(drop)
    }

    fn gsDrvModuleGetFunction(shim, function: Out<usize>, module: ModuleId, name: In<c_char>) {
        let library = shim.state().modules.get(module)?.base();
        function.set(KERNELS.named_in(library, &name.text()?.to_string_lossy())?.address)
    }

    fn gsDrvModuleGetGlobal(
        shim, address: Out<usize>, bytes: Out<usize>, module: ModuleId, name: In<c_char>,
    ) {
        let library = shim.state().modules.get(module)?.base();
        shim.allocate_managed_variables()?;
        let symbol = SYMBOLS.named_in(library, &name.text()?.to_string_lossy())?;
        address.offer(shim.memory.symbol_address(shim.current_device()?, symbol)?);
        bytes.offer(symbol.bytes);
        Ok(())
    }
}
