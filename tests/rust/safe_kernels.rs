//! The safe API on the kernels of samples/rust-cudarc. programs.rs adds this to the migrated sample.

use graphshift_shim::safe::{DeviceBuffer, Error, Graph, Kernel, Plain, Result, Shape, Stream};

#[repr(C)]
#[derive(Clone, Copy)]
struct Line {
    slope: i32,
    offset: i32,
}

// SAFETY: two numbers.
unsafe impl Plain for Line {}

type Samples = DeviceBuffer<i32>;
const COUNT: i32 = 1000;

fn shape() -> Shape {
    Shape::linear(8, 128)
}

fn ramp() -> Result<Kernel<(Samples, i32, Line)>> {
    // SAFETY: these are its parameters, and it stays below the count.
    unsafe { Kernel::named("ramp") }
}

#[test]
fn an_exec_is_a_snapshot_that_keeps_its_buffers() -> Result<()> {
    // SAFETY: as for `ramp`.
    let total = unsafe { Kernel::<(Samples, i32, Samples)>::named("total") }?;
    let (samples, sum) = (Samples::zeroed(COUNT as usize)?, Samples::zeroed(1)?);
    let line = |slope| ramp().map(|ramp| ramp.call(shape(), (samples.clone(), COUNT, Line { slope, offset: 1 })));
    let mut graph = Graph::new()?;
    let (clear, draw) = (graph.add_fill(&[], &sum, 0)?, graph.add_kernel(&[], &line(0)?)?);
    graph.add_kernel(&[clear, draw.node()], &total.call(shape(), (samples.clone(), COUNT, sum.clone())))?;
    let mut first = graph.instantiate()?;
    graph.set_kernel(&draw, &line(1)?)?;
    let (mut second, mut third) = (graph.instantiate()?, graph.instantiate()?);
    third.set_kernel(&draw, &line(2)?)?;
    drop((graph, samples));

    let stream = Stream::new()?;
    for (exec, expected) in [(&mut first, 1000), (&mut second, 500_500), (&mut third, 1_000_000)] {
        exec.launch(&stream)?;
        assert_eq!(sum.to_vec(&stream)?, [expected]);
    }
    Ok(())
}

#[test]
fn a_kernel_runs_outside_a_graph() -> Result<()> {
    let (samples, stream) = (Samples::zeroed(3)?, Stream::new()?);
    let arguments = (samples.clone(), 3, Line { slope: 2, offset: 5 });
    assert_eq!(ramp()?.call(Shape::linear(0, 1), arguments.clone()).launch(&stream), Err(Error::InvalidValue));
    ramp()?.call(shape(), arguments).launch(&stream)?;
    assert_eq!(samples.to_vec(&stream)?, [5, 7, 9]);
    Ok(())
}

#[test]
fn arguments_of_other_sizes_are_refused() {
    // SAFETY: the kernel is never called.
    let error = unsafe { Kernel::<(Samples, i64)>::named("ramp") }.unwrap_err();
    assert_eq!(error.to_string(), "`ramp` takes arguments of [8, 4, 8] bytes, not [8, 8]");
}
