//! Pools keep what is freed, and small allocations share blocks.

use crate::support::*;
use gsMemPoolAttr::*;
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::{Config, RngSeed};

const MEGABYTE: usize = 1 << 20;

fn default_pool() -> gsMemPool_t {
    made!(gsDeviceGetDefaultMemPool(0))
}

fn keep_at_most(mut bytes: u64) {
    let (pool, value) = (default_pool(), (&raw mut bytes).cast());
    ok!(gsMemPoolSetAttribute(
        pool,
        gsMemPoolAttrReleaseThreshold,
        value
    ));
}

fn reserved() -> usize {
    let mut bytes = 0u64;
    let (pool, value) = (default_pool(), (&raw mut bytes).cast());
    ok!(gsMemPoolGetAttribute(
        pool,
        gsMemPoolAttrReservedMemCurrent,
        value
    ));
    bytes as usize
}

fn allocate_and_free(bytes: usize, stream: gsStream_t) {
    let memory = made!(gsMallocAsync(bytes, stream));
    ok!(gsFreeAsync(memory, stream));
}

#[test]
fn a_stream_uses_its_freed_memory_again_until_a_wait() {
    let recording = Recording::start(Machine::default());
    let stream = made!(gsStreamCreate());
    for bytes in [MEGABYTE, MEGABYTE, MEGABYTE - 1000] {
        allocate_and_free(bytes, stream);
    }
    let calls = recording.take_calls();
    assert_eq!(count(&calls, Call::Allocate), 1);
    assert_eq!(count(&calls, Call::Wait), 0);
    assert_eq!(reserved(), MEGABYTE);
    ok!(gsStreamSynchronize(stream));
    assert_eq!((reserved(), recording.live_objects()), (0, 0));
}

#[test]
fn a_pool_keeps_up_to_its_threshold_until_it_is_trimmed() {
    let recording = Recording::start(Machine::default());
    keep_at_most(MEGABYTE as u64);
    let held = [(); 3].map(|()| made!(gsMallocAsync(MEGABYTE, null_mut())));
    for memory in held {
        ok!(gsFreeAsync(memory, null_mut()));
    }
    ok!(gsDeviceSynchronize());
    assert_eq!((reserved(), recording.live_objects()), (MEGABYTE, 1));
    ok!(gsMemPoolTrimTo(default_pool(), 0));
    assert_eq!((reserved(), recording.live_objects()), (0, 0));
}

#[test]
fn another_stream_gets_freed_memory_only_after_the_work_before_the_free() {
    Recording::start(Machine::default());
    keep_at_most(u64::MAX);
    let [first, second] = [(); 2].map(|()| made!(gsStreamCreate()));
    let memory = made!(gsMallocAsync(MEGABYTE, first));
    ok!(gsMemsetAsync(memory, 1, MEGABYTE, first));
    ok!(gsFreeAsync(memory, first));
    assert_ne!(made!(gsMallocAsync(MEGABYTE, second)), memory);
    // With no wait: the allocation before this one left a marker.
    assert_eq!(made!(gsMallocAsync(MEGABYTE, second)), memory);
}

#[test]
fn a_pool_that_is_never_awaited_does_not_hoard() {
    Recording::start(Machine::default());
    for step in 1..200 {
        allocate_and_free(step * 1000, null_mut());
        assert!(reserved() <= 3 * step * 1000);
    }
}

#[test]
fn small_allocations_in_a_loop_need_one_block() {
    let recording = Recording::start_optimizing(Machine::default());
    for _ in 0..500 {
        let memory = made!(gsMalloc(4096));
        ok!(gsFree(memory));
    }
    assert_eq!(count(&recording.take_calls(), Call::Allocate), 1);
}

#[test]
fn a_small_allocation_that_was_freed_is_no_device_memory() {
    Recording::start_optimizing(Machine::default());
    let (kept, freed) = (made!(gsMalloc(4096)), made!(gsMalloc(4096)));
    ok!(gsFree(freed));
    let kind = gsMemcpyKind::gsMemcpyDeviceToDevice;
    let inside = freed.wrapping_byte_add(64);
    let status = unsafe { gsMemcpy(inside, kept, 64, kind) };
    assert_eq!(status, gsError_t::gsErrorInvalidValue);
    ok!(gsMemcpy(kept.wrapping_byte_add(64), kept, 64, kind));
}

proptest! {
    #![proptest_config(Config { cases: 4, rng_seed: RngSeed::Fixed(1), ..Config::default() })]

    #[test]
    fn small_allocations_are_zero_and_apart(
        steps in prop::collection::vec((1..2000usize, prop::option::weighted(0.3, any::<Index>())), 600),
    ) {
        let recording = Recording::start_optimizing(Machine::default());
        let mut held: Vec<&mut [u8]> = Vec::new();
        for (bytes, freed) in steps {
            let memory = made!(gsMalloc(bytes));
            prop_assert_eq!(memory as usize % 256, 0);
            let memory = unsafe { std::slice::from_raw_parts_mut(memory.cast::<u8>(), bytes) };
            prop_assert!(memory.iter().all(|&byte| byte == 0));
            memory.fill(1);
            held.push(memory);
            if let Some(index) = freed {
                ok!(gsFree(held.swap_remove(index.index(held.len())).as_mut_ptr().cast()));
            }
        }
        for memory in held {
            prop_assert!(memory.iter().all(|&byte| byte == 1));
            ok!(gsFree(memory.as_mut_ptr().cast()));
        }
        // The newest block of each of three sizes.
        prop_assert!(recording.live_objects() <= 3);
    }
}
