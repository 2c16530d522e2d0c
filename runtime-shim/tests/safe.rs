//! The safe API, on the back end that runs on the host.
#![cfg(feature = "rust-api")]

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use graphshift_shim::safe::{DeviceBuffer, Error, Exec, Graph, Node, Result, Stream};

fn stream() -> Result<Stream> {
    graphshift_shim::recording::Recording::start(Default::default());
    Stream::new()
}

#[test]
fn a_closure_lives_as_long_as_an_exec_that_runs_it() -> Result<()> {
    let (stream, runs) = (stream()?, Arc::new(AtomicUsize::new(0)));
    let (mut graph, counter) = (Graph::new()?, runs.clone());
    graph.add_host(&[], move || _ = counter.fetch_add(1, Ordering::Relaxed))?;
    let mut exec = graph.instantiate()?;
    drop(graph);
    exec.launch(&stream)?;
    exec.launch(&stream)?;
    drop(exec);
    assert_eq!(Arc::into_inner(runs).map(AtomicUsize::into_inner), Some(2));
    Ok(())
}

#[test]
fn a_panic_is_reported_once_and_the_launch_goes_on() -> Result<()> {
    let (stream, buffer) = (stream()?, DeviceBuffer::<i16>::zeroed(2)?);
    let mut graph = Graph::new()?;
    let host = graph.add_host(&[], || panic!("on purpose"))?;
    graph.add_fill(&[host], &buffer, -2)?;
    graph.instantiate()?.launch(&stream)?;
    assert_eq!(
        stream.synchronize(),
        Err(Error::HostPanic("on purpose".into()))
    );
    assert_eq!(buffer.to_vec(&stream)?, [-2, -2]);
    Ok(())
}

#[test]
fn an_exec_keeps_its_buffers_and_can_turn_a_node_off() -> Result<()> {
    let (stream, copy) = (stream()?, DeviceBuffer::zeroed(2)?);
    let mut graph = Graph::new()?;
    let moved = graph.add_copy(&[], &copy, &DeviceBuffer::from_slice(&[1.5, 2.5])?)?;
    let mut exec = graph.instantiate()?;
    drop(graph);
    for (enabled, expected) in [(false, [0.0, 0.0]), (true, [1.5, 2.5])] {
        exec.set_enabled(moved, enabled)?;
        exec.launch(&stream)?;
        assert_eq!(copy.to_vec(&stream)?, expected);
    }
    Ok(())
}

#[test]
fn mistakes_are_errors() -> Result<()> {
    let _stream = stream()?;
    let (mut graph, mut other) = (Graph::new()?, Graph::new()?);
    let foreign = other.add_empty(&[])?;
    assert_eq!(graph.add_empty(&[foreign]), Err(Error::InvalidValue));
    drop(other);
    assert_eq!(graph.add_empty(&[foreign]), Err(Error::InvalidValue));
    let copied = graph.add_copy(
        &[],
        &DeviceBuffer::<u8>::zeroed(1)?,
        &DeviceBuffer::zeroed(2)?,
    );
    assert_eq!(
        copied,
        Err(Error::Length {
            expected: 1,
            found: 2
        })
    );
    assert_eq!(
        DeviceBuffer::<u64>::zeroed(usize::MAX).err(),
        Some(Error::OutOfMemory)
    );
    Ok(())
}

#[test]
fn an_empty_buffer_works_like_any_other() -> Result<()> {
    let (stream, empty) = (stream()?, DeviceBuffer::<u32>::from_slice(&[])?);
    let mut graph = Graph::new()?;
    let fill = graph.add_fill(&[], &empty, 1)?;
    graph.add_copy(&[fill], &empty, &DeviceBuffer::zeroed(0)?)?;
    graph.instantiate()?.launch(&stream)?;
    assert_eq!(empty.to_vec(&stream)?, []);
    Ok(())
}

const _: fn() = || {
    fn crosses_threads<T: Send + Sync>() {}
    crosses_threads::<(Graph, Exec, Node, Stream, DeviceBuffer<f32>, Error)>();
};
