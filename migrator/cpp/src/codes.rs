//! The engine's diagnostics, GS100 to GS199.

use graphshift_core::{Code, Severity};

macro_rules! codes {
    ($($name:ident = $id:literal, $severity:ident, $title:literal, $explanation:literal;)*) => {
        $(pub static $name: Code = Code {
            id: $id,
            severity: Severity::$severity,
            title: $title,
            explanation: $explanation,
        };)*

        /// Every code of the engine, in order.
        pub static ALL: &[&Code] = &[$(&$name),*];
    };
}

codes! {
    UNSUPPORTED = "GS101", Error, "a CUDA name that has no migration",
    "The rules know this name and have nothing that does its work in SYCL. The diagnostic says what \
     to use in its place. Where the name is renamed all the same, the program builds and the call \
     returns an error.";

    UNKNOWN = "GS102", Error, "a name of CUDA's kind that no rule covers",
    "The name starts like those of CUDA or of one of its libraries, and neither the rules nor the \
     project's files declare it. If it is yours, add the folder of its header with -I. If it is \
     CUDA's, replace it by hand or add a rule to the project's configuration.";

    CAVEAT = "GS103", Warning, "a migration with a difference",
    "The name is migrated, and behaves otherwise than in CUDA in the way that the diagnostic says. \
     Check that the program does not rely on that.";

    HEADER = "GS104", Error, "a CUDA header that has no migration",
    "The header belongs to CUDA or to one of its libraries, and the runtime has no counterpart. \
     Remove the #include if nothing of it is used; otherwise port its uses to a SYCL library.";

    PASTED = "GS105", Error, "a CUDA name that a macro pastes together",
    "A macro joins a prefix to its argument with ##, and the names that result do not all migrate \
     by a change of that prefix. Pass whole names to the macro.";

    LIBRARY_BRANCH = "GS106", Warning, "code that is only compiled with a library that has no migration",
    "The branch tests a macro of a library's header. Where that header is included, the #include is \
     reported; elsewhere the branch is never compiled. So the library's names in it stay, and this \
     one warning stands for them all.";

    KERNEL = "GS110", Error, "a kernel whose definition cannot be read",
    "A kernel's body must start with GS_KERNEL((its, parameters), its_name), and macros hide the \
     function or the names of its parameters. Write that line by hand, and remove __global__.";

    LAUNCH = "GS111", Error, "a launch that cannot be read",
    "The <<< has no matching >>> in the same statement or macro. Write the launch as \
     gs::launch(grid, block, bytes, stream), kernel(arguments).";

    DEVICE_LAUNCH = "GS112", Error, "a launch or runtime call in device code",
    "SYCL has no dynamic parallelism: a kernel cannot launch kernels or graphs. Launch from the \
     host, or let a conditional node decide what runs.";

    UNMARKED = "GS113", Warning, "a thread index in a function that is not marked as device code",
    "The function reads threadIdx, and no __global__ or __device__ was found on it, so it was \
     migrated as host code. If a macro holds the qualifier, add the folder of its header with -I.";

    VARIABLE = "GS120", Error, "a device or shared variable that cannot be migrated",
    "The declaration has a form that the tool cannot rewrite, such as a __device__ variable inside \
     a function, or one whose name a macro makes. Declare it plainly, at namespace scope; or write \
     gs::device_variable<T> by hand and add .get() to its uses.";

    EARLY_RETURN = "GS130", Error, "some threads return before a barrier",
    "In CUDA a thread that has returned does not hold up __syncthreads. In SYCL every work-item of a \
     group must reach each barrier, or results are wrong. The tool rewrites such kernels where it \
     can; here it could not. Replace the return with a condition around the work, so that all \
     threads reach the barriers.";

    DIVERGENT_BARRIER = "GS131", Warning, "a barrier that some threads may not reach",
    "Whether this barrier is reached seems to depend on the thread's index. In SYCL every work-item \
     of a group must reach it. If all threads of a block always take the same path, nothing needs \
     to change; otherwise move the barrier out of the condition.";

    LOCKSTEP = "GS132", Warning, "code that relies on a warp running in lockstep",
    "Threads seem to read what their neighbours wrote, with no barrier in between. Neither current \
     NVIDIA GPUs nor SYCL promise an order. Put a barrier between the write and the read; within a \
     warp, __syncwarp() or shuffles will do.";

    ASSEMBLY = "GS140", Error, "inline PTX",
    "Assembly for NVIDIA GPUs runs on no other device. Write the operation in C++ or with an \
     intrinsic, and keep the PTX under #ifdef __NVPTX__ if it matters for speed.";

    DEVICE_HEAP = "GS141", Error, "memory allocation in device code",
    "SYCL kernels cannot call malloc, free, new or delete. Allocate on the host and pass a pointer.";

    INDIRECT_CALL = "GS142", Warning, "a recursive or virtual call in device code",
    "SYCL kernels can make neither, nor call through a function pointer, and the compiler refuses \
     a kernel that reaches one. Use a loop, a template parameter or a switch.";

    BRANCHES = "GS150", Error, "#if branches that need different changes to the code they share",
    "A statement is split over #if branches, and the part that they share would have to be \
     rewritten differently for each. Put the whole statement in each branch.";

    TOO_LARGE = "GS160", Error, "a file that is too large or too deeply nested",
    "The engine takes files of up to 64 MiB, with brackets and #if nested up to 1000 deep. The \
     file is left as it is. Split it, or exclude it if it holds no CUDA.";
}
