use super::*;

/// A location on a device, and flags.
const fn access(device: u32, flags: u32) -> [u32; 3] {
    [1, device, flags]
}

#[test]
fn pages_live_as_long_as_a_handle_or_a_mapping_does() {
    start();
    let properties: [u32; 8] = [1, 0, 1, 0, 0, 0, 0, 0];
    let page = get!([usize] gsDrvMemGetAllocationGranularity(; &properties, 0));
    let base = get!([usize] gsDrvMemAddressReserve(; 3 * page, 16 * page, 0usize, 0u64));
    assert_eq!(base % (16 * page), 0);
    let pages = get!([u64] gsDrvMemCreate(; page, &properties, 0u64));
    assert_eq!(
        get!([[u32; 8]] gsDrvMemGetAllocationPropertiesFromHandle(; pages)),
        properties
    );
    for view in [base, base + page] {
        call!(gsDrvMemMap(view, page, 0usize, pages, 0u64));
    }
    call!(gsDrvMemRelease(pages));
    let fill = |bytes: usize| status!(gsMemset(base as _, 7, bytes));
    assert_eq!(fill(1), 1, "there is no access yet");
    call!(gsDrvMemSetAccess(base, 2 * page, &access(0, 3), 1usize));
    assert_eq!(
        get!([u64] gsDrvMemGetAccess(; &access(0, 0), base + page)),
        3
    );
    assert_eq!(fill(2), 0);
    assert_eq!(peek(base + page), [7, 7, 0]);
    assert_eq!([fill(2 * page), fill(2 * page + 1)], [0, 1]);

    assert_eq!(
        get!([u64] gsDrvMemRetainAllocationHandle(; base + 8)),
        pages
    );
    call!(gsDrvMemRelease(pages));
    assert_eq!(status!(gsFree(base as _)), 1);
    assert_eq!(status!(gsDrvMemAddressFree(base as _, 3 * page)), 1);
    assert_eq!(status!(gsDrvMemUnmap(base as _, page / 2)), 1);
    call!(gsDrvMemUnmap(base, 2 * page));
    assert_eq!([fill(1), status!(gsDrvMemRelease(pages))], [1, 1]);
    call!(gsDrvMemAddressFree(base, 3 * page));
}

#[test]
fn peers_have_buses_attributes_and_access_to_pools() {
    Recording::start(Machine {
        devices: 2,
        ..Machine::default()
    });
    for api in APIS {
        let id = get!([[u8; 13]] api: gsDeviceGetPCIBusId | gsDrvDeviceGetPCIBusId(; 13, 1));
        assert_eq!(&id, b"0000:01:00.0\0");
        assert_eq!(
            get!([i32] api: gsDeviceGetByPCIBusId | gsDrvDeviceGetByPCIBusId(; &id)),
            1
        );
        assert_eq!(
            get!([i32] api: gsDeviceGetP2PAttribute | gsDrvDeviceGetP2PAttribute(; 2, 0, 1)),
            1
        );
    }
    let pool = get!([u64] gsDeviceGetMemPool(; 0));
    let allowed = || get!([u32] gsMemPoolGetAccess(; pool, &access(1, 0)));
    assert_eq!(allowed(), 0);
    call!(gsMemPoolSetAccess(pool, &access(1, 3), 1usize));
    assert_eq!(allowed(), 3);

    let mut properties = [0u32; 22];
    (properties[0], properties[2]) = (1, 1);
    let own = get!([u64] gsMemPoolCreate(; &properties));
    call!(gsDeviceSetMemPool(0, own));
    assert_eq!(get!([u64] gsDeviceGetMemPool(; 0)), own);
    call!(gsMemPoolDestroy(own));
    assert_eq!(get!([u64] gsDeviceGetMemPool(; 0)), pool);
}
