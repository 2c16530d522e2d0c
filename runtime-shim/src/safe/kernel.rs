//! Kernels with typed arguments.

use std::marker::PhantomData;
use std::sync::Arc;

use super::Stream;
use super::buffer::{Allocation, DeviceBuffer, Plain};
use super::error::{Error, Result, check};
use crate::registry::KERNELS;
use crate::sys::{self, dim3};

mod sealed {
    use crate::safe::buffer::Allocation;
    use std::ffi::c_void;
    use std::sync::Arc;

    /// The addresses of a launch's argument values, and the memory that those point to.
    #[doc(hidden)]
    #[derive(Default)]
    pub struct Packed {
        pub(super) addresses: Vec<*mut c_void>,
        pub(in crate::safe) buffers: Vec<Arc<Allocation>>,
    }

    pub trait Pack {
        fn sizes() -> Vec<usize>;
        fn pack(&self, packed: &mut Packed);
    }
}
use sealed::{Pack, Packed};

/// One argument of a kernel: a [`Plain`] value, or a [`DeviceBuffer`] for a pointer.
pub trait Argument: Pack {}

/// All arguments of a kernel, as a tuple of up to sixteen.
pub trait Arguments: Pack {}

impl<T: Plain> Argument for T {}
impl<T: Plain> Pack for T {
    fn sizes() -> Vec<usize> {
        vec![size_of::<T>()]
    }

    fn pack(&self, packed: &mut Packed) {
        packed
            .addresses
            .push(std::ptr::from_ref(self).cast_mut().cast());
    }
}

impl<T: Plain> Argument for DeviceBuffer<T> {}
impl<T: Plain> Pack for DeviceBuffer<T> {
    fn sizes() -> Vec<usize> {
        vec![size_of::<*mut T>()]
    }

    fn pack(&self, packed: &mut Packed) {
        packed
            .addresses
            .push((&raw const self.allocation.0.0).cast_mut().cast());
        packed.buffers.push(self.allocation.clone());
    }
}

macro_rules! tuples {
    () => {
        impl Arguments for () {}
        impl Pack for () {
            fn sizes() -> Vec<usize> {
                Vec::new()
            }

            fn pack(&self, _: &mut Packed) {}
        }
    };
    ($($type:ident $value:ident),+) => {
        impl<$($type: Argument),+> Arguments for ($($type,)+) {}
        impl<$($type: Argument),+> Pack for ($($type,)+) {
            fn sizes() -> Vec<usize> {
                [$($type::sizes()),+].concat()
            }

            fn pack(&self, packed: &mut Packed) {
                let ($($value,)+) = self;
                $($value.pack(packed);)+
            }
        }
        tuples!(without_first $($type $value),+ ;);
    };
    (without_first $first:ident $first_value:ident $(, $type:ident $value:ident)* ;) => {
        tuples!($($type $value),*);
    };
}
tuples!(A a, B b, C c, D d, E e, F f, G g, H h, I i, J j, K k, L l, M m, N n, O o, P p);

/// How many threads run a kernel.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Shape {
    /// Blocks, in x, y and z.
    pub grid: [u32; 3],
    /// Threads of a block, in x, y and z.
    pub block: [u32; 3],
    /// Bytes of `extern __shared__` memory.
    pub shared_bytes: u32,
}

impl Shape {
    /// `blocks` of `threads` each, in x.
    pub fn linear(blocks: u32, threads: u32) -> Shape {
        Shape {
            grid: [blocks, 1, 1],
            block: [threads, 1, 1],
            shared_bytes: 0,
        }
    }
}

/// A kernel that is linked into the program, and takes the tuple `A`.
///
/// ```
/// # use graphshift_shim::safe::*;
/// # graphshift_shim::recording::Recording::start(Default::default());
/// /// Adds `__global__ void scale(float *values, unsigned count, float factor)`.
/// fn add_scale(graph: &mut Graph, values: &DeviceBuffer<f32>) -> Result<Node> {
///     // SAFETY: these are its parameters, and it stays below `count`.
///     let scale = unsafe { Kernel::<(DeviceBuffer<f32>, u32, f32)>::named("scale") }?;
///     let count = values.len() as u32;
///     let call = scale.call(Shape::linear(count.div_ceil(128), 128), (values.clone(), count, 2.0));
///     Ok(graph.add_kernel(&[], &call)?.node())
/// }
/// // This example has no build script, and so no kernels.
/// let added = add_scale(&mut Graph::new()?, &DeviceBuffer::zeroed(1000)?);
/// assert_eq!(added, Err(Error::UnknownKernel("scale".into())));
/// # Ok::<(), Error>(())
/// ```
#[derive(Debug, Clone, Copy)]
pub struct Kernel<A> {
    address: usize,
    arguments: PhantomData<fn(A)>,
}

impl<A: Arguments> Kernel<A> {
    /// Finds a kernel by its name in the source, and checks the number and sizes of its parameters.
    ///
    /// # Safety
    /// A kernel is foreign code. Its parameters have the types of `A`, and in every call that is made
    /// of it, it stays within the buffers that it is given.
    pub unsafe fn named(name: &str) -> Result<Self> {
        let kernel = KERNELS
            .named(name)
            .map_err(|_| Error::UnknownKernel(name.into()))?;
        let expected: Vec<_> = kernel
            .parameters
            .iter()
            .map(|parameter| parameter.range().len())
            .collect();
        if expected != A::sizes() {
            return Err(Error::Signature {
                kernel: name.into(),
                expected,
                found: A::sizes(),
            });
        }
        Ok(Kernel {
            address: kernel.address,
            arguments: PhantomData,
        })
    }

    /// Describes a launch, for a graph or a stream.
    pub fn call(&self, shape: Shape, arguments: A) -> Call<A> {
        Call {
            address: self.address,
            shape,
            arguments,
        }
    }
}

/// A kernel with its shape and arguments.
#[derive(Debug, Clone)]
pub struct Call<A> {
    address: usize,
    shape: Shape,
    arguments: A,
}

impl<A: Arguments> Call<A> {
    /// Runs it once, outside any graph. Does not wait.
    pub fn launch(&self, stream: &Stream) -> Result<()> {
        // SAFETY: the parameters are valid, and `Kernel::named` vouches for the kernel.
        let launched = self.with_params(|params| unsafe {
            let shared_bytes = params.sharedMemBytes as usize;
            check(sys::gsLaunchKernel(
                params.func,
                params.gridDim,
                params.blockDim,
                params.kernelParams,
                shared_bytes,
                stream.as_raw(),
            ))
        });
        launched.map(drop)
    }

    /// Lends the raw form to `work`, and returns its result with the buffers that the call uses.
    pub(super) fn with_params<R>(
        &self,
        work: impl FnOnce(&sys::gsKernelNodeParams) -> Result<R>,
    ) -> Result<(R, Vec<Arc<Allocation>>)> {
        let mut packed = Packed::default();
        self.arguments.pack(&mut packed);
        let [grid, block] = [self.shape.grid, self.shape.block].map(|[x, y, z]| dim3 { x, y, z });
        let result = work(&sys::gsKernelNodeParams {
            func: std::ptr::without_provenance_mut(self.address),
            gridDim: grid,
            blockDim: block,
            sharedMemBytes: self.shape.shared_bytes,
            kernelParams: packed.addresses.as_mut_ptr(),
            extra: std::ptr::null_mut(),
        })?;
        Ok((result, packed.buffers))
    }
}
