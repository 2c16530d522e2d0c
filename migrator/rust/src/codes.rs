//! Diagnostics about Rust sources and manifests, GS400 to GS419.

use graphshift_core::{Code, Severity};

pub static SAFE_WRAPPER: Code = Code {
    id: "GS401",
    severity: Severity::Error,
    title: "a Rust wrapper around CUDA that has no migration",
    explanation: "Only raw bindings are migrated. Safe layers, such as cudarc's `CudaStream` or the \
        `cust` crate, call NVIDIA's driver themselves, and their handles and addresses mean nothing \
        to the SYCL runtime. Use `graphshift_shim`'s `Stream`, `DeviceBuffer`, `Kernel` and `Graph`, \
        or its raw calls in `graphshift_shim::sys`.",
};

pub static RUNTIME_KERNEL: Code = Code {
    id: "GS402",
    severity: Severity::Error,
    title: "a kernel that is compiled at run time",
    explanation: "SYCL kernels are compiled with the program. Move the kernel's source to a `.cu` \
        file in the package and migrate again; getting a function by name then finds it.",
};

pub static COMPILED_KERNEL: Code = Code {
    id: "GS403",
    severity: Severity::Error,
    title: "a kernel that exists only as PTX or a binary",
    explanation: "A SYCL device cannot run NVIDIA's code. Put the `.cu` file that it was compiled \
        from into the tree, under the same name, and migrate again.",
};

pub static OWN_BINDINGS: Code = Code {
    id: "GS404",
    severity: Severity::Error,
    title: "CUDA bindings that graphshift does not know",
    explanation: "The names come from the project's own `extern` block or bindgen run, from another \
        crate, or from a file that was not given. Import them from `graphshift_shim::sys`: a module \
        of generated bindings becomes `pub use graphshift_shim::sys::*;`.",
};

pub static NO_BINDING: Code = Code {
    id: "GS405",
    severity: Severity::Error,
    title: "a raw CUDA name that the runtime lacks",
    explanation: "The runtime has nothing that does this name's work. Where the rules know the name, \
        the message gives the reason and the SYCL counterpart.",
};

pub static CAVEAT: Code = Code {
    id: "GS406",
    severity: Severity::Warning,
    title: "a raw CUDA name that behaves differently",
    explanation: "The name was migrated. The message says how the SYCL runtime differs.",
};

pub static BUILD_STEP: Code = Code {
    id: "GS407",
    severity: Severity::Error,
    title: "a build step that compiles or finds CUDA",
    explanation: "Build scripts that run nvcc through `Command` or `cc::Build` are migrated. Replace \
        any other way with `graphshift_shim::build::Kernels::new().file(\"kernels.sycl.cpp\")\
        .compile(\"kernels\")`.",
};

pub static MALFORMED: Code = Code {
    id: "GS408",
    severity: Severity::Error,
    title: "a Rust source or manifest that cannot be read",
    explanation: "The file is not UTF-8, has a bracket, string or comment that is not closed, or is \
        not valid TOML, so it stays as it is. Mend it and migrate again.",
};

pub static ALL: &[&Code] = &[
    &SAFE_WRAPPER,
    &RUNTIME_KERNEL,
    &COMPILED_KERNEL,
    &OWN_BINDINGS,
    &NO_BINDING,
    &CAVEAT,
    &BUILD_STEP,
    &MALFORMED,
];
