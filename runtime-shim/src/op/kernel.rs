//! A kernel with its launch shape, arguments and attributes.

use super::attributes::Attributes;
use crate::backend::{Command, KernelContext, KernelLaunch, Steering};
use crate::device::Target;
use crate::device::attributes::{Attributes as DeviceAttributes, MAX_BLOCK, MAX_GRID};
use crate::error::{Error, Result, require, require_or};
use crate::foreign::{Arguments, copy_on_host};
use crate::lock::lock;
use crate::queue::Queue;
use crate::registry::Kernel;
use crate::settings::report;
use std::sync::atomic::Ordering;
use std::sync::{Arc, Mutex};

/// The start of `gsGridState`.
#[repr(C)]
struct GridCounts {
    arrivals: u32,
    unstarted: u32,
}

layout! { GridCounts: part of gsGridState { arrivals: arrivals, unstarted: unstarted } }

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Shape {
    pub grid: [u32; 3],
    pub block: [u32; 3],
    pub shared_bytes: u32,
}

impl Shape {
    const ONE_THREAD: Self = Self {
        grid: [1; 3],
        block: [1; 3],
        shared_bytes: 0,
    };

    /// Checks CUDA's own limits and the kernel's, which need no device.
    pub fn check(&self, kernel: &Kernel) -> Result {
        let within = |sizes: [u32; 3], limits: [u32; 3]| {
            (0..3).all(|axis| (1..=limits[axis]).contains(&sizes[axis]))
        };
        require(within(self.grid, MAX_GRID) && within(self.block, MAX_BLOCK))?;
        require(self.threads() <= kernel.max_threads)?;
        require(self.shared_bytes <= kernel.max_shared_bytes.load(Ordering::Relaxed))
    }

    pub fn threads(&self) -> u32 {
        self.block.iter().product()
    }

    /// Whether a row of the block ends within a warp.
    fn splits_warps(&self) -> bool {
        !self.block[0].is_multiple_of(32) && self.threads() != self.block[0]
    }

    pub fn blocks(&self) -> usize {
        self.grid.iter().map(|&size| size as usize).product()
    }
}

/// `None` if the kernel cannot run on the device at all.
fn ask_shared_bytes(
    kernel: &'static Kernel,
    target: &Target,
    with_runtimes: bool,
) -> Option<usize> {
    // The command points into the call's arguments.
    let call = KernelCall::blank(kernel, Shape::ONE_THREAD);
    let command = call.command_to_ask_about(target).ok()?;
    let backend = target.backend();
    backend
        .static_shared_bytes(target.raw, &command, with_runtimes)
        .ok()
}

/// Of the `__shared__` variables that a kernel uses.
pub fn static_shared_bytes(kernel: &'static Kernel, target: &Target) -> usize {
    let ask = || ask_shared_bytes(kernel, target, false).unwrap_or(0);
    *kernel.static_shared_bytes.get_or_init(ask)
}

/// Those, and what the runtime's headers add on this device.
pub fn fixed_shared_bytes(kernel: &'static Kernel, target: &Target) -> usize {
    if let Some(&known) = lock(&target.fixed_shared_bytes).get(&kernel.address) {
        return known;
    }
    let whole = ask_shared_bytes(kernel, target, true).unwrap_or(0);
    let bytes = whole.max(static_shared_bytes(kernel, target));
    lock(&target.fixed_shared_bytes).insert(kernel.address, bytes);
    bytes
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

    /// Whether the arguments are too many to be passed by value, or the entry point that takes them
    /// so cannot run this shape.
    pub fn needs_arguments_in_memory(&self, target: &Target) -> bool {
        let kernel = self.kernel;
        let runs_flat =
            kernel.uses_warps && !target.info.warps_span_rows && self.shape.splits_warps();
        kernel.argument_bytes > 0
            && (kernel.argument_bytes + kernel.hidden_bytes > target.argument_limit()
                || (runs_flat && kernel.flattens_in_memory))
    }

    pub fn same_launch(&self, other: &Self) -> bool {
        std::ptr::eq(self.kernel, other.kernel) && self.shape == other.shape
    }

    /// With arguments that are all zero.
    pub fn blank(kernel: &'static Kernel, shape: Shape) -> Self {
        Self {
            kernel,
            shape,
            arguments: Arguments::zeroed(kernel.argument_bytes),
            packed: false,
            attributes: Attributes::default(),
        }
    }

    pub fn is_cooperative(&self) -> bool {
        self.attributes.word(Attributes::COOPERATIVE) != 0
    }

    /// How many blocks like these a multiprocessor holds by CUDA's own limits.
    pub fn nominal_occupancy(&self, target: &Target) -> Result<usize> {
        let (threads, bytes) = (
            self.shape.threads() as i32,
            self.shape.shared_bytes as usize + fixed_shared_bytes(self.kernel, target),
        );
        Ok(DeviceAttributes::of(&target.info).resident_blocks(threads, bytes)? as usize)
    }

    /// How many blocks like these the device really holds at once. A CPU's thread runs one.
    pub fn resident_blocks(&self, target: &Target) -> Result<usize> {
        let units = target.info.compute_units as usize;
        let nominal = self.nominal_occupancy(target)? * units;
        if nominal == 0 || target.info.is_cpu {
            return Ok(nominal.min(units));
        }
        let key = (
            self.kernel.address,
            self.shape.threads(),
            self.shape.shared_bytes,
        );
        if let Some(&known) = lock(&target.resident_blocks).get(&key) {
            return Ok(known);
        }
        let found = target
            .backend()
            .resident_blocks(target.raw, &self.command_to_ask_about(target)?)?;
        lock(&target.resident_blocks).insert(key, found.min(nominal));
        Ok(found.min(nominal))
    }

    /// For a cooperative launch.
    pub fn check_resident(&self, target: &Target) -> Result {
        self.check_device(target)?;
        let (blocks, most) = (self.shape.blocks(), self.resident_blocks(target)?);
        if blocks > most {
            let (name, device) = (self.name(), target.info.name());
            report(format_args!(
                "kernel `{name}` needs {blocks} blocks at once, but {device} holds {most}"
            ));
        }
        require_or(blocks <= most, Error::GridTooLarge)
    }

    /// `orders` is the address of the list for a kernel that launches, or else 0.
    pub fn run(&self, queue: &Arc<Queue>, orders: usize) -> Result {
        if !self.is_cooperative() {
            return self.submit(queue, KernelContext { grid: 0, orders });
        }
        self.check_resident(queue.target)?;
        if !queue.target.info.is_cpu {
            return self.submit(
                queue,
                KernelContext {
                    grid: queue.grid_state()?,
                    orders,
                },
            );
        }
        let call = self.clone();
        queue.hold(move |direct| call.run_alone(direct, orders))
    }

    /// Two cooperative grids on a CPU could each take some threads and wait for the others.
    fn run_alone(&self, queue: &Queue, orders: usize) -> Result {
        static TURN: Mutex<()> = Mutex::new(());
        queue.wait()?;
        let _turn = lock(&TURN);
        let counts = GridCounts {
            arrivals: 0,
            unstarted: self.shape.blocks() as u32,
        };
        let grid = queue.grid_state()?;
        copy_on_host(grid, &raw const counts as usize, size_of_val(&counts));
        self.submit(queue, KernelContext { grid, orders })?;
        queue.wait()
    }

    fn submit(&self, queue: &Queue, context: KernelContext) -> Result {
        let submit = |device_arguments: usize| {
            let mut command = self.command(queue.target, device_arguments)?;
            if let Command::Kernel { launch, .. } = &mut command {
                launch.context = context;
            }
            queue.submit_as(&command, || Some(format!("kernel `{}`", self.name())))
        };
        if self.needs_arguments_in_memory(queue.target) {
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
                context: KernelContext::default(),
                steering: Steering::default(),
            },
        })
    }

    /// Names the entry point that a launch would use, and must not be submitted.
    fn command_to_ask_about(&self, target: &Target) -> Result<Command> {
        let in_memory = self.arguments.bytes().as_ptr() as usize;
        self.command(
            target,
            if self.needs_arguments_in_memory(target) {
                in_memory
            } else {
                0
            },
        )
    }

    /// Whether a plan may gate or merge it.
    pub fn can_be_steered(&self) -> bool {
        self.kernel.takes_steering && !self.kernel.launches && !self.is_cooperative()
    }

    /// Whether its code is known to read nothing of the grid's third dimension.
    pub fn ignores_layers(&self, target: &Target) -> bool {
        *self.kernel.ignores_layers.get_or_init(|| {
            let ask = |command: Command| target.backend().ignores_layers(target.raw, &command);
            // The answer is kept for all shapes, so it must not be that of one which splits warps.
            let alone = Self::blank(self.kernel, Shape::ONE_THREAD);
            !alone.needs_arguments_in_memory(target)
                && alone
                    .command(target, 0)
                    .is_ok_and(|it| ask(it).unwrap_or(false))
        })
    }

    /// `layers` is how many launches it stands for.
    pub fn steered_command(
        &self,
        target: &Target,
        device_arguments: usize,
        steering: Steering,
        layers: u32,
    ) -> Result<Command> {
        let mut command = self.command(target, device_arguments)?;
        if let Command::Kernel { launch, .. } = &mut command {
            launch.grid[2] *= layers;
            launch.steering = steering;
            // So the command may outlive `self`.
            launch.argument_bytes = 0;
        }
        Ok(command)
    }

    pub fn check_device(&self, target: &Target) -> Result {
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
