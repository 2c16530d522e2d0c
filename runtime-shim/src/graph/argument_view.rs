//! A kernel node's arguments, as the program reads them back.

use crate::op::kernel::KernelCall;

/// The keys of a packed argument list; 0 ends it.
pub const BUFFER_POINTER: usize = 1;
pub const BUFFER_SIZE: usize = 2;

/// The arrays through which the program sees a node's arguments. It writes through them and hands
/// them back, so their addresses stay while the kernel's signature does.
#[derive(Default)]
pub struct ArgumentView {
    pub(super) entries: Vec<usize>,
    packed_bytes: usize,
}

impl ArgumentView {
    pub(super) fn point_at(&mut self, call: &mut KernelCall) {
        let block = call.arguments.bytes_mut().as_mut_ptr() as usize;
        let parameters = &call.kernel.parameters;
        self.entries.clear();
        if call.packed {
            self.packed_bytes = parameters.last().map_or(0, |last| last.range().end);
            let size = &raw mut self.packed_bytes as usize;
            self.entries
                .extend([BUFFER_POINTER, block, BUFFER_SIZE, size, 0]);
        } else {
            let addresses = parameters.iter().map(|it| block + it.offset as usize);
            self.entries.extend(addresses);
        }
    }
}
