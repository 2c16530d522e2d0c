//! A kernel with its launch shape, arguments and attributes.

use crate::backend::{Command, KernelLaunch};
use crate::device::Target;
use crate::error::{Error, Result, require, require_or};
use crate::foreign::Arguments;
use crate::registry::Kernel;
use crate::settings::report;
use std::collections::BTreeMap;
use std::sync::atomic::Ordering;

pub const MAX_BLOCK_THREADS: u32 = 1024;
pub const MAX_BLOCK: [u32; 3] = [1024, 1024, 64];
pub const MAX_GRID: [u32; 3] = [i32::MAX as u32, 65535, 65535];

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Shape {
    pub grid: [u32; 3],
    pub block: [u32; 3],
    pub shared_bytes: u32,
}

impl Shape {
    /// Checks CUDA's own limits, which need no device.
    pub fn check(&self, kernel: &Kernel) -> Result {
        let within = |sizes: [u32; 3], limits: [u32; 3]| {
            (0..3).all(|axis| (1..=limits[axis]).contains(&sizes[axis]))
        };
        require(within(self.grid, MAX_GRID) && within(self.block, MAX_BLOCK))?;
        require(self.threads() <= MAX_BLOCK_THREADS)?;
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

    /// With `device_arguments` other than 0, the kernel reads its arguments there.
    pub fn command(&self, target: &Target, device_arguments: usize) -> Result<Command> {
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

pub type AttributeValue = [u32; 16];

/// Launch attributes that differ from their defaults. They are hints to NVIDIA's scheduler, which
/// are kept to be read back and compared.
#[derive(Clone, Default)]
#[allow(clippy::box_collection, reason = "one word in every kernel node")]
pub struct Attributes(Option<Box<BTreeMap<u32, AttributeValue>>>);

impl Attributes {
    pub const IGNORE: u32 = 0;
    const ACCESS_POLICY_WINDOW: u32 = 1;
    pub const COOPERATIVE: u32 = 2;
    const CLUSTER_DIMENSION: u32 = 4;
    const PROGRAMMATIC_EVENT: u32 = 7;
    pub const PRIORITY: u32 = 8;
    const PREFERRED_CLUSTER_DIMENSION: u32 = 11;
    const LAUNCH_COMPLETION_EVENT: u32 = 12;
    const DEVICE_UPDATABLE: u32 = 13;
    const HIGHEST: u32 = 16;

    /// How many words of the value an attribute uses.
    fn words(id: u32) -> Result<usize> {
        match id {
            Self::ACCESS_POLICY_WINDOW => Ok(7),
            Self::CLUSTER_DIMENSION | Self::PREFERRED_CLUSTER_DIMENSION => Ok(3),
            Self::PROGRAMMATIC_EVENT | Self::LAUNCH_COMPLETION_EVENT | Self::DEVICE_UPDATABLE => {
                Err(Error::NotSupported)
            }
            _ => require((1..=Self::HIGHEST).contains(&id)).map(|()| 1),
        }
    }

    pub fn get(&self, id: u32) -> Result<AttributeValue> {
        Self::words(id)?;
        let value = self.0.as_ref().and_then(|values| values.get(&id));
        Ok(value.copied().unwrap_or_default())
    }

    pub fn set(&mut self, id: u32, mut value: AttributeValue) -> Result {
        value[Self::words(id)?..].fill(0);
        let clustered = id == Self::CLUSTER_DIMENSION && value.iter().any(|&size| size > 1);
        require_or(!clustered, Error::NotSupported)?;
        self.0.get_or_insert_default().insert(id, value);
        Ok(())
    }

    /// Takes those of `outer` that this does not set itself.
    pub fn inherit(&mut self, outer: &Self) {
        for (&id, &value) in outer.0.iter().flat_map(|values| values.iter()) {
            self.0.get_or_insert_default().entry(id).or_insert(value);
        }
    }

    pub fn set_word(&mut self, id: u32, word: i32) -> Result {
        self.set(id, [word as u32; 16])
    }

    pub fn word(&self, id: u32) -> i32 {
        self.get(id).map_or(0, |value| value[0] as i32)
    }
}
