//! Streams, events and host functions.

use super::node_records::callback;
use super::pointers::{In, Out};
use crate::device::contexts::ContextId;
use crate::error::{Error, Result, require};
use crate::foreign::HostFunction;
use crate::handle::{EventId, StreamId};
use crate::op::Op;
use crate::op::attributes::{AttributeValue, Attributes, Holder};
use crate::queue::Role;
use crate::shim::Shim;
use crate::stream::Stream;

type StreamCallback = extern "C" fn(StreamId, u32, usize);

fn read<T>(shim: &'static Shim, stream: StreamId, field: impl FnOnce(&Stream) -> T) -> Result<T> {
    let (state, stream) = shim.lock_stream(stream)?;
    Ok(field(state.streams.get(stream)))
}

fn device_of(stream: &Stream) -> i32 {
    stream.queue.target.ordinal as i32
}

calls! {
    fn gsStreamCreate(shim, stream: Out<StreamId>) {
        stream.fill(|| shim.create_stream(0, 0))
    }

    fn gsStreamCreateWithFlags | gsDrvStreamCreate(shim, stream: Out<StreamId>, flags: u32) {
        stream.fill(|| shim.create_stream(flags, 0))
    }

    fn gsStreamCreateWithPriority | gsDrvStreamCreateWithPriority(
        shim, stream: Out<StreamId>, flags: u32, priority: i32,
    ) {
        stream.fill(|| shim.create_stream(flags, priority))
    }

    fn gsStreamDestroy | gsDrvStreamDestroy(shim, stream: StreamId) {
        shim.destroy_stream(stream)
    }

    fn gsStreamSynchronize | gsDrvStreamSynchronize(shim, stream: StreamId) {
        shim.synchronize_stream(stream)
    }

    fn gsStreamQuery | gsDrvStreamQuery(shim, stream: StreamId) {
        shim.query_stream(stream)
    }

    fn gsStreamGetFlags | gsDrvStreamGetFlags(shim, stream: StreamId, flags: Out<u32>) {
        flags.set(read(shim, stream, |it| it.role == Role::NonBlocking)?.into())
    }

    fn gsStreamGetPriority | gsDrvStreamGetPriority(shim, stream: StreamId, priority: Out<i32>) {
        priority.set(read(shim, stream, |it| it.attributes.word(Attributes::PRIORITY))?)
    }

    fn gsStreamGetAttribute(shim, stream: StreamId, attribute: u32, value: Out<AttributeValue>) {
        value.set(read(shim, stream, |it| it.attributes.get(Holder::Stream, attribute))??)
    }

    fn gsStreamSetAttribute(shim, stream: StreamId, attribute: u32, value: In<AttributeValue>) {
        let (mut state, stream) = shim.lock_stream(stream)?;
        state.streams.get_mut(stream).attributes.set(Holder::Stream, attribute, value.get()?)
    }

    fn gsStreamGetDevice(shim, stream: StreamId, device: Out<i32>) {
        device.set(read(shim, stream, device_of)?)
    }

    fn gsDrvStreamGetCtx(shim, stream: StreamId, context: Out<ContextId>) {
        context.set(shim.primary_context(read(shim, stream, device_of)?)?)
    }

    fn gsStreamGetId(shim, stream: StreamId, id: Out<u64>) {
        id.set(shim.lock_stream(stream)?.1.bits())
    }

    fn gsStreamWaitEvent | gsDrvStreamWaitEvent(shim, stream: StreamId, event: EventId, flags: u32) {
        shim.wait_for_event(stream, event, flags)
    }

    fn gsStreamAddCallback | gsDrvStreamAddCallback(
        shim, stream: StreamId, function: Option<StreamCallback>, data: usize, flags: u32,
    ) {
        require(flags == 0)?;
        let function = function.ok_or(Error::InvalidValue)?;
        shim.add_callback(stream, move |status| {
            function(stream, status.map_or_else(|error| error as u32, |()| 0), data)
        })
    }

    fn gsLaunchHostFunc | gsDrvLaunchHostFunc(
        shim, stream: StreamId, function: Option<HostFunction>, data: usize,
    ) {
        shim.issue(stream, Op::Host(callback(function, data)?))
    }

    fn gsEventCreate(shim, event: Out<EventId>) {
        event.fill(|| shim.create_event(0))
    }

    fn gsEventCreateWithFlags | gsDrvEventCreate(shim, event: Out<EventId>, flags: u32) {
        event.fill(|| shim.create_event(flags))
    }

    fn gsEventDestroy | gsDrvEventDestroy(shim, event: EventId) {
        shim.destroy_event(event)
    }

    fn gsEventRecord | gsDrvEventRecord(shim, event: EventId, stream: StreamId) {
        shim.record_event(event, stream, 0)
    }

    fn gsEventRecordWithFlags | gsDrvEventRecordWithFlags(
        shim, event: EventId, stream: StreamId, flags: u32,
    ) {
        shim.record_event(event, stream, flags)
    }

    fn gsEventSynchronize | gsDrvEventSynchronize(shim, event: EventId) {
        shim.reach_event(event, true)
    }

    fn gsEventQuery | gsDrvEventQuery(shim, event: EventId) {
        shim.reach_event(event, false)
    }

    fn gsEventElapsedTime | gsDrvEventElapsedTime(
        shim, milliseconds: Out<f32>, start: EventId, end: EventId,
    ) {
        milliseconds.fill(|| shim.elapsed_milliseconds(start, end))
    }
}
