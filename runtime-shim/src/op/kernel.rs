//! A kernel with its launch shape, arguments and attributes.

use super::attributes::Attributes;
use crate::backend::{Command, KernelLaunch};
use crate::device::Target;
use crate::device::attributes::{MAX_BLOCK, MAX_GRID};
use crate::error::{Error, Result, require, require_or};
use crate::foreign::Arguments;
use crate::queue::Queue;
use crate::registry::Kernel;
use crate::settings::report;
use std::sync::atomic::Ordering;

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Shape {
    pub grid: [u32; 3],
    pub block: [u32; 3],
    pub shared_bytes: u32,
}

impl Shape {
    /// Checks CUDA's own limits and the kernel's, which need no device.
    pub fn check(&self, kernel: &Kernel) -> Result {
        let within = |sizes: [u32; 3], limits: [u32; 3]| {
            (0..3).all(|axis| (1..=limits[axis]).contains(&sizes[axis]))
        };
        require(within(self.grid, MAX_GRID) && within(self.block, MAX_BLOCK))?;
        require(self.threads() <= kernel.max_threads)?;
        require(self.shared_bytes <= kernel.max_shared_bytes.load(Ordering::Relaxed))
    }

    fn threads(&self) -> u32 {
        self.block.iter().product()
    }
}

#[derive(Clone)]
pub struct KernelCall {
    pub kernel: &'static Kernel,
    pub shape: Shape,
    pub arguments: Arguments,
    /// The program gave the arguments as one buffer, and gets them back that way.
    pub packed: bool,
    pub attributes: Attributes,
}

impl KernelCall {
    pub fn name(&self) -> std::borrow::Cow<'static, str> {
        self.kernel.name.to_string_lossy()
    }

    /// Whether the arguments are too many to be passed by value.
    pub fn overflows(&self, target: &Target) -> bool {
        let kernel = self.kernel;
        kernel.argument_bytes > 0
            && kernel.argument_bytes + kernel.hidden_bytes > target.argument_limit()
    }

    pub fn same_launch(&self, other: &Self) -> bool {
        std::ptr::eq(self.kernel, other.kernel) && self.shape == other.shape
    }

    pub fn run(&self, queue: &Queue) -> Result {
        let submit = |device_arguments: usize| {
            let command = self.command(queue.target, device_arguments)?;
            queue.submit_as(&command, || Some(format!("kernel `{}`", self.name())))
        };
        if self.overflows(queue.target) {
            return queue.with_arguments_in_memory(self.arguments.bytes(), submit);
        }
        submit(0)
    }

    /// With `device_arguments` other than 0, the kernel reads its arguments there.
    pub fn command(&self, target: &Target, device_arguments: usize) -> Result<Command> {
        require_or(self.kernel.origin.is_loaded(), Error::InvalidFunction)?;
        self.check_device(target)?;
        Ok(Command::Kernel {
            submit: self.kernel.submit,
            launch: KernelLaunch {
                grid: self.shape.grid,
                block: self.shape.block,
                shared_bytes: self.shape.shared_bytes,
                arguments: self.arguments.bytes().as_ptr() as usize,
                device_arguments,
                argument_bytes: self.kernel.argument_bytes,
            },
        })
    }

    fn check_device(&self, target: &Target) -> Result {
        let (shape, info) = (&self.shape, &target.info);
        let (error, need, limit) = if shape.threads() > info.block_threads {
            let need = format!("{} threads in a block", shape.threads());
            (Error::OutOfResources, need, info.block_threads.to_string())
        } else if (0..3).any(|axis| shape.block[axis] > info.block_size[axis]) {
            let need = format!("a block of {:?}", shape.block);
            let limit = format!("{:?}", info.block_size);
            (Error::OutOfResources, need, limit)
        } else if u64::from(shape.shared_bytes) > info.shared_bytes {
            let need = format!("{} bytes of shared memory", shape.shared_bytes);
            (Error::OutOfResources, need, info.shared_bytes.to_string())
        } else if self.kernel.uses_warps && !info.has_warps {
            let need = "sub-groups of 32 for its warp operations".into();
            (Error::NoKernelImage, need, "only other sizes".into())
        } else {
            return Ok(());
        };
        report(format_args!(
            "kernel `{}` needs {need}, but {} allows {limit}",
            self.name(),
            info.name()
        ));
        Err(error)
    }
}
