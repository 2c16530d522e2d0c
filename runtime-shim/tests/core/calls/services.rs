//! Devices, contexts, errors, streams, events and launches.

use super::*;

#[test]
fn the_device_is_described_and_keeps_its_settings() {
    for api in APIS {
        start();
        call!(gsDrvInit(0));
        assert_eq!(
            get!([i32] api: gsDriverGetVersion | gsDrvDriverGetVersion(;)),
            13000
        );
        assert_eq!(
            get!([i32] api: gsGetDeviceCount | gsDrvDeviceGetCount(;)),
            1
        );
        assert_eq!(get!([i32] api: gsGetDevice | gsDrvCtxGetDevice(;)), 0);
        assert_eq!(
            get!([i32] api: gsDeviceGetAttribute | gsDrvDeviceGetAttribute(; 10, 0)),
            32
        );
        assert_eq!(
            get!([i32] api: gsDeviceGetStreamPriorityRange | gsDrvCtxGetStreamPriorityRange(0, ;)),
            -5
        );
        call!(api: gsDeviceSetLimit | gsDrvCtxSetLimit(0, 4096));
        assert_eq!(
            get!([usize] api: gsDeviceGetLimit | gsDrvCtxGetLimit(; 0)),
            4096
        );
    }
    assert_eq!(get!([i32] gsRuntimeGetVersion(;)), 13000);
    assert_eq!(get!([i32] gsDrvDeviceGet(; 0)), 0);
    assert_eq!(&get!([[u8; 4]] gsDrvDeviceGetName(; 4, 0)), b"Rec\0");
    assert_eq!(get!([[u8; 16]] gsDrvDeviceGetUuid(; 0)), [0; 16]);
    assert_eq!(get!([i32] gsDrvDeviceComputeCapability(; &mut 0, 0)), 7);
    unsafe { gsRequireArchitecture(860) };
    assert_eq!(get!([i32] gsDrvDeviceComputeCapability(; &mut 0, 0)), 8);
    assert_eq!(get!([usize] gsDrvDeviceTotalMem(; 0)), 1 << 30);
    assert_eq!(made!(gsGetDeviceProperties(0)).l2CacheSize, 1 << 20);
    call!(gsSetDeviceFlags(4));
    call!(gsDeviceSetCacheConfig(2));
    call!(gsDeviceSetSharedMemConfig(1));
    call!(gsCtxResetPersistingL2Cache());
    call!(gsProfilerStart());
    call!(gsProfilerStop());
    let settings = || {
        [
            get!([u32] gsGetDeviceFlags(;)),
            get!([u32] gsDeviceGetCacheConfig(;)),
        ]
    };
    assert_eq!(settings(), [12, 2]);
    call!(gsDeviceReset());
    assert_eq!(settings(), [8, 0]);
}

#[test]
fn contexts_form_a_stack() {
    start();
    let current = || get!([usize] gsDrvCtxGetCurrent(;));
    let (own, primary) = (
        get!([usize] gsDrvCtxCreate(; 0, 0)),
        get!([usize] gsDrvDevicePrimaryCtxRetain(; 0)),
    );
    call!(gsDrvCtxPushCurrent(primary));
    assert_eq!(
        [get!([usize] gsDrvCtxPopCurrent(;)), current()],
        [primary, own]
    );
    call!(gsDrvCtxSetCurrent(primary));
    call!(gsDrvCtxDestroy(own));
    assert_eq!(
        [get!([usize] gsDrvStreamGetCtx(0, ;)), current()],
        [primary; 2]
    );
    call!(gsDrvDevicePrimaryCtxRelease(0));
    let (module, (_, address)) = (
        get!([usize] gsDrvModuleLoad(; c"image".as_ptr())),
        variable(c"global"),
    );
    assert_eq!(
        get!([usize] gsDrvModuleGetGlobal(; 0, module, c"global".as_ptr())),
        address
    );
}

#[test]
fn the_last_error_is_kept_until_it_is_taken() {
    start();
    assert_eq!(status!(gsSetDevice(9)), 101);
    let last = [
        status!(gsPeekAtLastError()),
        status!(gsGetLastError()),
        status!(gsGetLastError()),
    ];
    assert_eq!(last, [101, 101, 0]);
    let error = gsError_t::gsErrorInvalidValue;
    let texts = [
        unsafe { gsGetErrorName(error) } as usize,
        unsafe { gsGetErrorString(error) } as usize,
        get!([usize] gsDrvGetErrorName(1, ;)),
        get!([usize] gsDrvGetErrorString(1, ;)),
    ];
    let expected = [
        "cudaErrorInvalidValue",
        "invalid argument",
        "CUDA_ERROR_INVALID_VALUE",
        "invalid argument",
    ];
    assert_eq!(texts.map(text), expected);
}

#[test]
fn streams_keep_their_settings_and_events_order_them() {
    extern "C" fn note_status(_stream: usize, status: u32, log: &Log) {
        log.push(status);
    }
    for api in APIS {
        let (_, log) = (start(), Log::default());
        let first = get!([usize] api: gsStreamCreateWithFlags | gsDrvStreamCreate(; 1));
        let second =
            get!([usize] api: gsStreamCreateWithPriority | gsDrvStreamCreateWithPriority(; 0, -2));
        assert_eq!(
            get!([u32] api: gsStreamGetFlags | gsDrvStreamGetFlags(first, ;)),
            1
        );
        assert_eq!(
            get!([i32] api: gsStreamGetPriority | gsDrvStreamGetPriority(second, ;)),
            -2
        );
        call!(gsStreamSetAttribute(first, 8, &[-1i32; 16]));
        assert_eq!(get!([[i32; 16]] gsStreamGetAttribute(first, 8, ;))[0], -1);
        assert_eq!(get!([i32] gsStreamGetDevice(first, ;)), 0);
        assert_ne!(
            get!([u64] gsStreamGetId(first, ;)),
            get!([u64] gsStreamGetId(second, ;))
        );

        let [begin, end] =
            [0; 2].map(|_| get!([usize] api: gsEventCreateWithFlags | gsDrvEventCreate(; 0)));
        call!(api: gsEventRecord | gsDrvEventRecord(begin, first));
        call!(api: gsLaunchHostFunc | gsDrvLaunchHostFunc(first, note_seven as *const (), &log));
        call!(api: gsEventRecordWithFlags | gsDrvEventRecordWithFlags(end, first, 0));
        call!(api: gsStreamWaitEvent | gsDrvStreamWaitEvent(second, end, 0));
        call!(api: gsStreamAddCallback
            | gsDrvStreamAddCallback(second, note_status as *const (), &log, 0));
        call!(api: gsStreamSynchronize | gsDrvStreamSynchronize(second));
        assert_eq!(log.take(), [7, 0]);
        call!(api: gsStreamQuery | gsDrvStreamQuery(first));
        call!(api: gsEventSynchronize | gsDrvEventSynchronize(end));
        call!(api: gsEventQuery | gsDrvEventQuery(begin));
        assert!(get!([f32] api: gsEventElapsedTime | gsDrvEventElapsedTime(; begin, end)) >= 0.0);
        call!(api: gsEventDestroy | gsDrvEventDestroy(end));
        call!(api: gsStreamDestroy | gsDrvStreamDestroy(first));
    }
    unsafe { gsUsePerThreadDefaultStream() };
    assert_eq!(
        get!([u64] gsStreamGetId(0, ;)),
        get!([u64] gsStreamGetId(2, ;))
    );
}

#[test]
fn kernels_are_described_and_launched_in_every_way() {
    let (_, log) = (start(), Log::default());
    let kernel = Kernel::register(c"described", 16, 0, false);
    for (api, bytes) in APIS.into_iter().zip([100, 200]) {
        assert_eq!(
            text(get!([usize] api: gsFuncGetName | gsDrvFuncGetName(; kernel.0))),
            "described"
        );
        call!(api: gsFuncSetAttribute | gsDrvFuncSetAttribute(kernel.0, 8, bytes));
        call!(api: gsFuncSetCacheConfig | gsDrvFuncSetCacheConfig(kernel.0, 1));
        assert_eq!(get!([i32] gsDrvFuncGetAttribute(; 8, kernel.0)), bytes);
        assert_eq!(
            made!(gsFuncGetAttributes(kernel.0 as _)).maxDynamicSharedSizeBytes,
            bytes
        );
        let blocks = get!([i32] api: gsOccupancyMaxActiveBlocksPerMultiprocessor
            | gsDrvOccupancyMaxActiveBlocksPerMultiprocessor(; kernel.0, 512, 0));
        assert_eq!(blocks, 4);
    }
    call!(gsFuncSetSharedMemConfig(kernel.0, 1));
    assert_eq!(get!([usize] gsGetFuncBySymbol(; kernel.0)), kernel.0);
    assert_eq!(
        get!([i32] gsOccupancyMaxPotentialBlockSize(&mut 0, ; kernel.0, 0, 64)),
        64
    );
    assert_eq!(
        get!([i32] gsDrvOccupancyMaxPotentialBlockSize(&mut 0, ; kernel.0, 0, 0, 64)),
        64
    );
    kernel.with(&log, 3, |params| {
        let (one, arguments) = (params.gridDim, params.kernelParams);
        let config = gsLaunchConfig_t {
            gridDim: one,
            blockDim: one,
            ..Default::default()
        };
        call!(gsLaunchCooperativeKernel(
            kernel.0, one, one, arguments, 0, 0
        ));
        call!(gsLaunchKernelExC(&config, kernel.0, arguments));
        call!(gsDrvLaunchKernelEx(&config, kernel.0, arguments, 0));
        call!(gsDrvLaunchKernel(
            kernel.0, 2, 1, 1, 1, 1, 1, 0, 0, arguments, 0
        ));
    });
    call!(gsDrvCtxSynchronize());
    assert_eq!(log.take(), [3; 5]);
}
