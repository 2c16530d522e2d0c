//! A graph that draws a ramp, clips it and sums it, patched before and after instantiation.

mod cuda;

use std::mem::MaybeUninit;
use std::ptr::{null, null_mut};

use cuda::raw::*;
use cuda::{DriverError, argument, check, function, kernel_params};
use graphshift_shim::driver::sys::GSgraphNodeType::GS_GRAPH_NODE_TYPE_EMPTY as EMPTY;

const KERNELS: &str = concat!(include_str!(concat!(env!("OUT_DIR"), "/signal.ptx")), "\0");
const COUNT: i32 = 1000;

#[repr(C)]
#[derive(Clone, Copy, Debug)]
struct Line {
    slope: i32,
    offset: i32,
}

fn add_kernel(
    graph: GSgraph,
    after: &[GSgraphNode],
    params: &GS_KERNEL_NODE_PARAMS,
) -> Result<GSgraphNode, DriverError> {
    let mut node = null_mut();
    let first = if after.is_empty() {
        null()
    } else {
        after.as_ptr()
    };
    check!(gsDrvGraphAddKernelNode(
        &mut node,
        graph,
        first,
        after.len(),
        params
    ));
    Ok(node)
}

fn read_params(node: GSgraphNode) -> Result<GS_KERNEL_NODE_PARAMS, DriverError> {
    let mut params = MaybeUninit::zeroed();
    check!(gsDrvGraphKernelNodeGetParams(node, params.as_mut_ptr()));
    Ok(unsafe { params.assume_init() })
}

fn instantiate(graph: GSgraph) -> Result<GSgraphExec, DriverError> {
    let mut exec = null_mut();
    check!(gsDrvGraphInstantiateWithFlags(&mut exec, graph, 0));
    Ok(exec)
}

fn replay(exec: GSgraphExec, stream: GSstream, sum: GSdeviceptr) -> Result<i32, DriverError> {
    let mut result = 0i32;
    check!(gsDrvGraphLaunch(exec, stream));
    check!(gsDrvStreamSynchronize(stream));
    check!(gsDrvMemcpyDtoH((&raw mut result).cast(), sum, 4));
    Ok(result)
}

fn main() -> Result<(), DriverError> {
    let (mut device, mut context, mut module) = (0, null_mut(), null_mut());
    check!(gsDrvInit(0));
    check!(gsDrvDeviceGet(&mut device, 0));
    check!(gsDrvDevicePrimaryCtxRetain(&mut context, device));
    check!(gsDrvCtxSetCurrent(context));
    check!(gsDrvModuleLoadData(&mut module, KERNELS.as_ptr().cast()));
    let (ramp, clip) = (function(module, c"ramp")?, function(module, c"clip")?);
    let total = function(module, c"total")?;
    println!("a missing kernel: {:?}", function(module, c"blur").err());

    let (mut samples, mut sum, mut stream, mut graph) = (0, 0, null_mut(), null_mut());
    let flags = GSstream_flags::GS_STREAM_NON_BLOCKING as u32;
    check!(gsDrvMemAlloc(&mut samples, 4 * COUNT as usize));
    check!(gsDrvMemAlloc(&mut sum, 4));
    check!(gsDrvStreamCreate(&mut stream, flags));
    check!(gsDrvGraphCreate(&mut graph, 0));

    let zero = GS_MEMSET_NODE_PARAMS {
        dst: sum,
        pitch: 0,
        value: 0,
        elementSize: 4,
        width: 1,
        height: 1,
    };
    let mut clear = null_mut();
    check!(gsDrvGraphAddMemsetNode(
        &mut clear,
        graph,
        null(),
        0,
        &zero,
        context
    ));
    let line = Line {
        slope: 3,
        offset: 7,
    };
    let mut arguments = [argument(&samples), argument(&COUNT), argument(&line)];
    let draw = add_kernel(graph, &[], &kernel_params(ramp, COUNT, &mut arguments))?;
    arguments[2] = argument(&2000);
    let limit = add_kernel(graph, &[draw], &kernel_params(clip, COUNT, &mut arguments))?;
    arguments[2] = argument(&sum);
    let params = kernel_params(total, COUNT, &mut arguments);
    add_kernel(graph, &[clear, limit], &params)?;

    for node in [clear, draw] {
        let mut kind = EMPTY;
        check!(gsDrvGraphNodeGetType(node, &mut kind));
        println!("node: {kind:?} ({})", kind as u32);
    }
    let stored = read_params(draw)?;
    let stored_line = unsafe { *stored.kernelParams.add(2).read().cast::<Line>() };
    println!(
        "stored: ramp {}, {} blocks of {}, {stored_line:?}",
        stored.func == ramp,
        stored.gridDimX,
        stored.blockDimX
    );

    let first = instantiate(graph)?;
    println!("first exec: {}", replay(first, stream, sum)?);

    // An edit of the graph reaches later execs only.
    arguments[2] = argument(&500);
    let params = kernel_params(clip, COUNT, &mut arguments);
    check!(gsDrvGraphKernelNodeSetParams(limit, &params));
    let second = instantiate(graph)?;
    println!("first exec, after set: {}", replay(first, stream, sum)?);
    println!("second exec: {}", replay(second, stream, sum)?);

    // An edit of an exec reaches that exec only.
    for slope in 0..3 {
        let line = Line { slope, offset: 1 };
        arguments[2] = argument(&line);
        let params = kernel_params(ramp, COUNT, &mut arguments);
        check!(gsDrvGraphExecKernelNodeSetParams(first, draw, &params));
        println!("first exec, {line:?}: {}", replay(first, stream, sum)?);
    }
    println!("second exec again: {}", replay(second, stream, sum)?);

    match unsafe { gsDrvGraphKernelNodeSetParams(clear, &params) } {
        GSresult::GS_SUCCESS => println!("a memset node took kernel parameters"),
        error => println!("kernel parameters for a memset node: {error:?}"),
    }

    check!(gsDrvGraphExecDestroy(first));
    check!(gsDrvGraphExecDestroy(second));
    check!(gsDrvGraphDestroy(graph));
    check!(gsDrvStreamDestroy(stream));
    check!(gsDrvMemFree(samples));
    check!(gsDrvMemFree(sum));
    check!(gsDrvModuleUnload(module));
    check!(gsDrvDevicePrimaryCtxRelease(device));
    Ok(())
}
