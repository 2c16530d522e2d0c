//! Counts what each thread allocates.

use graphshift_shim::recording::Recording;
use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

struct Counting;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

thread_local! {
    static CORE_ALLOCATIONS: Cell<usize> = const { Cell::new(0) };
    static HELD: Cell<isize> = const { Cell::new(0) };
}

unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        CORE_ALLOCATIONS.set(CORE_ALLOCATIONS.get() + usize::from(!Recording::is_inside()));
        HELD.set(HELD.get() + layout.size() as isize);
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, address: *mut u8, layout: Layout) {
        HELD.set(HELD.get() - layout.size() as isize);
        unsafe { System.dealloc(address, layout) }
    }
}

/// Allocations outside the back end.
pub fn allocations_by(action: impl FnOnce()) -> usize {
    let before = CORE_ALLOCATIONS.get();
    action();
    CORE_ALLOCATIONS.get() - before
}

pub fn bytes_kept_by(action: impl FnOnce()) -> isize {
    let before = HELD.get();
    action();
    HELD.get() - before
}
