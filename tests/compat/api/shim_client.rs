//! A program written against `graphshift-shim` 0.1.0.

#[allow(unused, non_upper_case_globals)]
mod released {
    include!("checks.rs");
    include!("graphshift_shim.rs");
}

use graphshift_shim::build::{Kernels, Nvcc};
use graphshift_shim::recording::{Machine, Recording, Settings};
use graphshift_shim::runtime::sys;
use graphshift_shim::safe::{DeviceBuffer, Exec, Graph, Kernel, Node, Result, Shape, Stream};

/// The generic functions, whose types no list can give.
#[allow(dead_code)]
fn compiles(graph: &mut Graph, exec: &mut Exec, data: &DeviceBuffer<f32>) -> Result<()> {
    Kernels::new()
        .file("a.sycl.cpp")
        .files(["b.sycl.cpp"])
        .include("include")
        .includes(["more"])
        .define("BLOCK", "128")
        .flag("-w")
        .flag_if_supported("-g")
        .compiler("nvcc")
        .compile("kernels");
    let null = std::process::Stdio::null;
    let mut nvcc = Nvcc::new();
    nvcc.arg("-c").args(["a.cu"]).current_dir(".");
    nvcc.stdout(null()).stderr(null());

    // SAFETY: it is never called.
    let kernel = unsafe { Kernel::<(DeviceBuffer<f32>, usize)>::named("scale") }?;
    let (stream, call) = (Stream::new()?, kernel.call(Shape::linear(1, 32), (data.clone(), data.len())));
    let node = graph.add_kernel(&[], &call)?;
    let _: (Node, *mut f32, bool) = (node.node(), data.as_raw(), data.is_empty());
    graph.set_kernel(&node, &call)?;
    exec.set_kernel(&node, &call)?;
    Settings::read(|_| None).unwrap().info("text");
    data.write(&stream, &[1.0])?;
    call.launch(&stream)
}

fn main() -> Result<()> {
    Recording::start(Machine::default());
    let stream = Stream::new()?;
    let (from, to) = (DeviceBuffer::from_slice(&[1, 2])?, DeviceBuffer::zeroed(2)?);
    let mut graph = Graph::new()?;
    let filled: Node = graph.add_fill(&[], &from, 7)?;
    let copied = graph.add_copy(&[filled], &to, &from)?;
    graph.add_host(&[copied], || println!("host"))?;
    graph.instantiate()?.launch(&stream)?;
    stream.synchronize()?;
    println!("{:?}", to.to_vec(&stream)?);

    let mut raw = std::ptr::null_mut();
    // SAFETY: the pointer is valid, and the handle is the one that it received.
    let ends = unsafe { [sys::gsGraphCreate(&mut raw, 0), sys::gsGraphDestroy(raw), sys::gsGraphDestroy(raw)] };
    println!("{ends:?}");
    Ok(())
}
