//! Graphs from safe Rust. Everything frees itself, and a graph keeps alive what its nodes use.
//!
//! ```
//! use graphshift_shim::safe::{DeviceBuffer, Graph, Stream};
//! # graphshift_shim::recording::Recording::start(Default::default());
//!
//! let (source, copy) = (DeviceBuffer::<u32>::zeroed(4)?, DeviceBuffer::zeroed(4)?);
//! let mut graph = Graph::new()?;
//! let fill = graph.add_fill(&[], &source, 7)?;
//! let moved = graph.add_copy(&[fill], &copy, &source)?;
//! graph.add_host(&[moved], || println!("copied"))?;
//!
//! let stream = Stream::new()?;
//! graph.instantiate()?.launch(&stream)?;
//! assert_eq!(copy.to_vec(&stream)?, [7; 4]);
//! # Ok::<(), graphshift_shim::safe::Error>(())
//! ```
//!
//! Objects are made on the calling thread's current device. A program gets the SYCL back end and its
//! kernels from [`crate::build`].

mod buffer;
mod error;
mod exec;
mod graph;
mod host;
mod kernel;
mod stream;

pub use buffer::{DeviceBuffer, Plain};
pub use error::{Error, Result};
pub use exec::Exec;
pub use graph::{Graph, KernelNode, Node};
pub use kernel::{Argument, Arguments, Call, Kernel, Shape};
pub use stream::Stream;

/// A handle of the raw layer: a checked number, which any thread may use.
#[derive(Debug, PartialEq, Eq, Hash)]
struct Handle<T>(*mut T);

// SAFETY: the runtime never takes a handle for an address, and locks what it stands for.
unsafe impl<T> Send for Handle<T> {}
// SAFETY: as above.
unsafe impl<T> Sync for Handle<T> {}

impl<T> Handle<T> {
    /// The handle that `create` stores.
    fn made_by(create: impl FnOnce(*mut *mut T) -> crate::sys::gsError_t) -> Result<Self> {
        let mut raw = std::ptr::null_mut();
        error::check(create(&mut raw)).map(|()| Handle(raw))
    }
}
