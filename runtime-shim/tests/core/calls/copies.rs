//! Allocations, copies and fills.

use super::*;

#[test]
fn memory_of_each_kind_is_allocated_described_and_freed() {
    for api in APIS {
        let recording = start();
        let stream = made!(gsStreamCreate());
        let kind = |address: usize| {
            get!([gsPointerAttributes] gsPointerGetAttributes(; address)).type_ as u32
        };
        let plain = get!([usize] api: gsMalloc | gsDrvMemAlloc(; 64));
        let pinned = get!([usize] api: gsMallocHost | gsDrvMemAllocHost(; 64));
        let mapped = get!([usize] api: gsHostAlloc | gsDrvMemHostAlloc(; 64, 2));
        let managed = get!([usize] api: gsMallocManaged | gsDrvMemAllocManaged(; 64, 1));
        let pooled = get!([usize] api: gsMallocAsync | gsDrvMemAllocAsync(; 64, stream));
        let own = [0u8; 64];
        call!(api: gsHostRegister | gsDrvMemHostRegister(&own, 64, 0));
        let all = [
            plain,
            pinned,
            mapped,
            managed,
            pooled,
            own.as_ptr() as usize,
        ];
        assert_eq!(all.map(kind), [2, 1, 1, 3, 2, 1]);
        assert_eq!(
            get!([usize] api: gsHostGetDevicePointer | gsDrvMemHostGetDevicePointer(; mapped, 0)),
            mapped
        );
        assert_eq!(get!([usize] gsDrvMemGetAddressRange(; 0, plain + 8)), plain);
        assert_eq!(get!([usize] gsDrvPointerGetAttribute(; 12, plain)), 64);
        assert_eq!(
            get!([usize] api: gsMemGetInfo | gsDrvMemGetInfo(; 0)),
            (1 << 30) - 3 * 64
        );
        call!(gsMemPrefetchAsync(managed, 64, 0, stream));
        call!(gsMemAdvise(managed, 64, 1, 0));
        call!(gsStreamAttachMemAsync(stream, managed, 0, 1));

        call!(api: gsHostUnregister | gsDrvMemHostUnregister(&own));
        call!(api: gsFreeAsync | gsDrvMemFreeAsync(pooled, stream));
        for (device, host) in [(plain, pinned), (managed, mapped)] {
            call!(api: gsFree | gsDrvMemFree(device));
            call!(api: gsFreeHost | gsDrvMemFreeHost(host));
        }
        assert_eq!((all.map(kind), recording.live_objects()), ([0; 6], 0));
    }
}

#[test]
fn rows_are_padded_and_pools_count_their_memory() {
    start();
    let mut address = 0usize;
    assert_eq!(
        get!([usize] gsMallocPitch(&raw mut address, ; 513, 2)),
        1024
    );
    assert_eq!(
        get!([usize] gsDrvMemAllocPitch(&raw mut address, ; 5, 2, 4)),
        512
    );
    assert_eq!(get!([gsPitchedPtr] gsMalloc3D(; [5usize, 2, 2])).pitch, 512);

    let pool = get!([usize] gsMemPoolCreate(; &nodes::allocation().poolProps));
    assert_ne!(pool, get!([usize] gsDeviceGetDefaultMemPool(; 0)));
    call!(gsMallocFromPoolAsync(&raw mut address, 96, pool, 0));
    call!(gsMemPoolSetAttribute(pool, 4, &5u64));
    call!(gsMemPoolTrimTo(pool, 0));
    assert_eq!(
        [4, 7].map(|it| get!([u64] gsMemPoolGetAttribute(pool, it, ;))),
        [5, 96]
    );
    call!(gsMemPoolDestroy(pool));
}

/// Makes a blocking call, and then its twin in a stream, each on fresh memory `$to`.
macro_rules! check {
    ($to:ident = $expected:expr; $($blocking:ident | $queued:ident($($argument:expr),*);)*) => {$(
        let $to = device_bytes(&[0]);
        call!($blocking($($argument),*));
        assert_eq!(peek($to), $expected, stringify!($blocking));
        let $to = device_bytes(&[0]);
        let stream = made!(gsStreamCreate());
        call!($queued($($argument,)* stream));
        assert_eq!(peek($to), $expected, stringify!($queued));
    )*};
}

/// Two rows of one byte, two bytes apart at the destination.
pub fn rows(to: usize, from: usize) -> gsMemcpy3DParms {
    let side = |address: usize, pitch| gsPitchedPtr {
        ptr: address as _,
        pitch,
        xsize: 0,
        ysize: 2,
    };
    gsMemcpy3DParms {
        dstPtr: side(to, 2),
        srcPtr: side(from, 1),
        extent: gsExtent {
            width: 1,
            height: 2,
            depth: 1,
        },
        kind: gsMemcpyKind::gsMemcpyDefault,
        ..Default::default()
    }
}

/// As [`rows`], in one of the driver's records.
macro_rules! driver_rows {
    ($record:ident { $($field:ident: $value:expr)? }, $to:expr, $from:expr) => {
        $record {
            srcMemoryType: GSmemorytype::GS_MEMORYTYPE_DEVICE,
            dstMemoryType: GSmemorytype::GS_MEMORYTYPE_DEVICE,
            srcDevice: $from as u64,
            dstDevice: $to as u64,
            dstPitch: 2,
            WidthInBytes: 1,
            Height: 2,
            $($field: $value,)?
            ..Default::default()
        }
    };
}

pub fn driver_rows(to: usize, from: usize) -> GS_MEMCPY3D {
    driver_rows!(GS_MEMCPY3D { Depth: 1 }, to, from)
}

#[test]
fn every_copy_and_fill_writes_its_bytes() {
    start();
    let (from, (symbol, _)) = (device_bytes(&[1, 2, 3]), variable(c"copied"));
    call!(gsMemcpyToSymbol(symbol, from, 1, 0, 3));
    call!(gsMemcpyToSymbolAsync(symbol, from + 1, 1, 1, 3, 0));
    assert_eq!(get!([usize] gsGetSymbolSize(; symbol)), 64);
    check! { to = [1, 2, 0];
        gsMemcpy | gsMemcpyAsync(to, from, 2, 3);
        gsMemcpyPeer | gsMemcpyPeerAsync(to, 0, from, 0, 2);
        gsMemcpyFromSymbol | gsMemcpyFromSymbolAsync(to, symbol, 2, 0, 3);
        gsDrvMemcpy | gsDrvMemcpyAsync(to, from, 2);
        gsDrvMemcpyHtoD | gsDrvMemcpyHtoDAsync(to, &[1u8, 2], 2);
        gsDrvMemcpyDtoH | gsDrvMemcpyDtoHAsync(to, from, 2);
        gsDrvMemcpyDtoD | gsDrvMemcpyDtoDAsync(to, from, 2);
        gsDrvMemsetD16 | gsDrvMemsetD16Async(to, 0x201, 1);
        gsDrvMemsetD32 | gsDrvMemsetD32Async(to, 0x201, 1);
    }
    check! { to = [1, 0, 2, 0];
        gsMemcpy2D | gsMemcpy2DAsync(to, 2, from, 1, 1, 2, 3);
        gsMemcpy3D | gsMemcpy3DAsync(&rows(to, from));
        gsDrvMemcpy2D | gsDrvMemcpy2DAsync(&driver_rows!(GS_MEMCPY2D {}, to, from));
        gsDrvMemcpy3D | gsDrvMemcpy3DAsync(&driver_rows(to, from));
    }
    check! { to = [9, 9, 0];
        gsMemset | gsMemsetAsync(to, 9, 2);
        gsDrvMemsetD8 | gsDrvMemsetD8Async(to, 9, 2);
    }
    check! { to = [9, 0, 9, 0];
        gsMemset2D | gsMemset2DAsync(to, 2, 9, 1, 2);
        gsMemset3D | gsMemset3DAsync(rows(to, 0).dstPtr, 9, rows(0, 0).extent);
    }
}
