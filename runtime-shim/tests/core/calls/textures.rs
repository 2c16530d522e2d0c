//! Arrays, their copies, and texture and surface objects.

use super::*;

const UP: u32 = 1;
const DOWN: u32 = 2;
const ACROSS: u32 = 3;

fn bytes() -> gsChannelFormatDesc {
    unsafe { gsCreateChannelDesc(8, 0, 0, 0, gsChannelFormatKind::gsChannelFormatKindUnsigned) }
}

fn extent(width: usize, height: usize, depth: usize) -> gsExtent {
    gsExtent {
        width,
        height,
        depth,
    }
}

fn resource(array: gsArray_t) -> gsResourceDesc {
    let mut resource = gsResourceDesc::default();
    resource.res.array.array = array;
    resource
}

#[test]
fn arrays_are_copied_by_rows_and_by_runs() {
    let _recording = start();
    let stream = made!(gsStreamCreate());
    let [first, second] =
        [3, 4].map(|width: usize| get!([usize] gsMallocArray(; &bytes(), width, 2usize, 0)));
    let (from, mut back) = ([1u8, 2, 3, 4, 5, 6], [0u8; 6]);
    let (zero, one, two, three) = (0usize, 1usize, 2usize, 3usize);
    call!(gsMemcpy2DToArray(
        first, zero, zero, &from, three, three, two, UP
    ));
    call!(gsMemcpy2DToArrayAsync(
        first, two, zero, &from, one, one, two, UP, stream
    ));
    call!(gsMemcpy2DFromArray(
        &raw mut back,
        three,
        first,
        zero,
        zero,
        three,
        two,
        DOWN
    ));
    assert_eq!(back, [1, 2, 1, 4, 5, 2]);
    call!(gsMemcpyToArray(first, one, zero, &from, three, UP));
    call!(gsMemcpyToArrayAsync(
        first, two, one, &from[5], one, UP, stream
    ));
    call!(gsMemcpyFromArray(
        &raw mut back,
        first,
        zero,
        zero,
        6usize,
        DOWN
    ));
    assert_eq!(back, [1, 1, 2, 3, 5, 6]);
    call!(gsMemcpyArrayToArray(
        second, one, zero, first, one, zero, 5usize, ACROSS
    ));
    call!(gsMemcpy2DArrayToArray(
        second, zero, zero, first, two, one, one, one, ACROSS
    ));
    call!(gsMemcpyFromArrayAsync(
        &raw mut back,
        second,
        zero,
        zero,
        6usize,
        DOWN,
        stream
    ));
    assert_eq!(back, [6, 1, 2, 3, 5, 6]);
    call!(gsMemcpy2DFromArrayAsync(
        &raw mut back,
        one,
        second,
        one,
        zero,
        one,
        two,
        DOWN,
        stream
    ));
    assert_eq!(back[..2], [1, 6]);
}

#[test]
fn arrays_tell_their_shape_until_they_are_freed() {
    let _recording = start();
    let volume = get!([gsArray_t] gsMalloc3DArray(; &bytes(), extent(5, 4, 3), 0));
    assert_eq!(
        get!([gsChannelFormatDesc] gsGetChannelDesc(; volume)),
        bytes()
    );
    let mipmap = get!([usize] gsMallocMipmappedArray(; &bytes(), extent(5, 4, 3), 9, 1));
    let level = get!([gsArray_t] gsGetMipmappedArrayLevel(; mipmap, 2));
    let size = |array: gsArray_t| get!([gsExtent] gsArrayGetInfo(0usize, ; 0usize, array));
    assert_eq!(
        [volume, level].map(size),
        [extent(5, 4, 3), extent(1, 1, 3)]
    );
    assert_eq!(status!(gsFreeArray(level)), 1);
    call!(gsFreeMipmappedArray(mipmap));
    call!(gsFreeArray(volume));
    assert_eq!([volume, level].map(|it| status!(gsFreeArray(it))), [400; 2]);
}

#[test]
fn objects_tell_their_description_until_a_reset() {
    let _recording = start();
    let array = get!([gsArray_t] gsMallocArray(; &bytes(), 4usize, 4usize, 2));
    let sampling = gsTextureDesc {
        normalizedCoords: 1,
        ..Default::default()
    };
    let texture = || get!([u64] gsCreateTextureObject(; &resource(array), &sampling, 0usize));
    let (destroyed, kept) = (texture(), texture());
    let surface = get!([u64] gsCreateSurfaceObject(; &resource(array)));
    let told = [
        get!([gsResourceDesc] gsGetTextureObjectResourceDesc(; kept)),
        get!([gsResourceDesc] gsGetSurfaceObjectResourceDesc(; surface)),
    ];
    assert_eq!(told.map(|it| unsafe { it.res.array.array }), [array; 2]);
    assert_eq!(
        get!([gsTextureDesc] gsGetTextureObjectTextureDesc(; kept)).normalizedCoords,
        1
    );
    call!(gsDestroyTextureObject(destroyed));
    call!(gsDestroySurfaceObject(surface));
    let asked = |object| status!(gsGetTextureObjectResourceDesc(&mut resource(array), object));
    assert_eq!([destroyed, surface, kept].map(asked), [1, 1, 0]);
    call!(gsDeviceReset());
    assert_eq!((asked(kept), status!(gsFreeArray(array))), (1, 400));
}

fn driver_bytes(width: usize) -> GS_ARRAY3D_DESCRIPTOR {
    GS_ARRAY3D_DESCRIPTOR {
        Width: width,
        Height: 0,
        Depth: 0,
        Format: GSarray_format::GS_AD_FORMAT_UNSIGNED_INT8,
        NumChannels: 1,
        Flags: 0,
    }
}

#[test]
fn the_driver_copies_within_a_row() {
    let _recording = start();
    let stream = made!(gsStreamCreate());
    let first = get!([usize] gsDrvArray3DCreate(; &driver_bytes(4)));
    let flat = get!([GS_ARRAY_DESCRIPTOR] gsDrvArrayGetDescriptor(; first));
    let second = get!([usize] gsDrvArrayCreate(; &flat));
    let memory = get!([usize] gsDrvMemAlloc(; 4usize));
    let (from, mut back) = ([1u8, 2, 3, 4], [0u8; 4]);
    let (zero, one, two, four) = (0usize, 1usize, 2usize, 4usize);
    call!(gsDrvMemcpyHtoA(first, zero, &from, four));
    call!(gsDrvMemcpyHtoAAsync(first, two, &from, one, stream));
    call!(gsDrvMemcpyAtoD(memory, first, zero, four));
    call!(gsDrvMemcpyDtoA(second, zero, memory, four));
    call!(gsDrvMemcpyAtoA(second, zero, first, one, two));
    call!(gsDrvMemcpyAtoH(&raw mut back, second, zero, four));
    assert_eq!(back, [2, 1, 1, 4]);
    call!(gsDrvMemcpyAtoHAsync(&raw mut back, first, two, two, stream));
    call!(gsStreamSynchronize(stream));
    assert_eq!(back, [1, 4, 1, 4]);
    call!(gsDrvArrayDestroy(first));
}

#[test]
fn the_driver_tells_of_its_objects() {
    let _recording = start();
    let mipmap = get!([usize] gsDrvMipmappedArrayCreate(; &driver_bytes(8), 2));
    let level = get!([usize] gsDrvMipmappedArrayGetLevel(; mipmap, 1));
    assert_eq!(
        get!([GS_ARRAY3D_DESCRIPTOR] gsDrvArray3DGetDescriptor(; level)).Width,
        4
    );
    let mut resource = GS_RESOURCE_DESC::default();
    resource.res.array.hArray = level as _;
    let sampling = GS_TEXTURE_DESC {
        flags: 3,
        ..Default::default()
    };
    let texture = get!([usize] gsDrvTexObjectCreate(; &resource, &sampling, 0usize));
    let surface = get!([usize] gsDrvSurfObjectCreate(; &resource));
    assert_eq!(
        get!([GS_TEXTURE_DESC] gsDrvTexObjectGetTextureDesc(; texture)).flags,
        3
    );
    for told in [
        get!([GS_RESOURCE_DESC] gsDrvTexObjectGetResourceDesc(; texture)),
        get!([GS_RESOURCE_DESC] gsDrvSurfObjectGetResourceDesc(; surface)),
    ] {
        assert_eq!(unsafe { told.res.array.hArray } as usize, level);
    }
    call!(gsDrvTexObjectDestroy(texture));
    call!(gsDrvSurfObjectDestroy(surface));
    call!(gsDrvMipmappedArrayDestroy(mipmap));
}
