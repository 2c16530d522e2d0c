//! Diagnostics about CMake files, GS300 to GS319.

use graphshift_core::{Code, Severity};

pub static NEEDS_NVCC: Code = Code {
    id: "GS301",
    severity: Severity::Error,
    title: "a build step that needs NVIDIA's tools or packages",
    explanation: "The step runs nvcc, makes PTX, a cubin or a fat binary, or finds a package that \
        exists only for CUDA. Migrated kernels are compiled into the program: list their sources in \
        add_executable or add_library, and remove this step. `graphshift build` runs the project's \
        own steps with a stand-in for nvcc.",
};

pub static DROPPED_FLAG: Code = Code {
    id: "GS302",
    severity: Severity::Warning,
    title: "a flag of nvcc that was removed",
    explanation: "The SYCL compiler has no flag of the same meaning. Flags \
        that mean nothing to SYCL, such as -lineinfo, are removed without a warning.",
};

pub static LIBRARY: Code = Code {
    id: "GS303",
    severity: Severity::Warning,
    title: "a CUDA library that is no longer linked",
    explanation: "graphshift does not migrate this library, and reports each call of it in the \
        sources. A target that named it links only the runtime now, so that the rest of the project \
        builds. Link the library's SYCL counterpart when you port the calls.",
};

pub static WIDER_DEFINITION: Code = Code {
    id: "GS304",
    severity: Severity::Warning,
    title: "a definition for one language that now reaches the other's files",
    explanation: "To CMake, migrated files are C++, so they get CMAKE_CXX_FLAGS, which nvcc did not. \
        If they must not see the macro, give it under $<COMPILE_LANGUAGE:CXX>, which keeps to the \
        files that were C++ before.",
};

pub static UNKNOWN_VARIABLE: Code = Code {
    id: "GS305",
    severity: Severity::Warning,
    title: "a variable of CMake's CUDA support that is now unset",
    explanation: "The project no longer enables the CUDA language or finds the toolkit, so CMake \
        neither sets nor reads this variable. Check what the project does without it.",
};

pub static OUTSIDE: Code = Code {
    id: "GS306",
    severity: Severity::Error,
    title: "a build file that names something outside the tree",
    explanation: "The file or folder is not migrated, and an output folder lacks it. Migrate a folder \
        that holds both, or give it as a further PATH. Include folders need no such care: the headers \
        that the sources use go along, below graphshift-external.",
};

pub static UNPARSED: Code = Code {
    id: "GS307",
    severity: Severity::Error,
    title: "a CMake file that CMake could not read",
    explanation: "A parenthesis or a quote is never closed, or the file is saved as UTF-16. From that \
        place on, the file is left as it is. Mend it, and run the command again.",
};

pub static TRIAL_BUILD: Code = Code {
    id: "GS308",
    severity: Severity::Warning,
    title: "a trial build of CUDA code",
    explanation: "try_compile and try_run build a project of their own, which lacks the runtime. Most \
        use them to detect the GPU's architecture, and fall back to a list that serves as well. \
        Check what the project does when this one fails.",
};

pub static PINNED_COMPILER: Code = Code {
    id: "GS309",
    severity: Severity::Warning,
    title: "a fixed C++ compiler that was removed",
    explanation: "The project set CMAKE_CXX_COMPILER for every build, which would override the SYCL \
        compiler. Toolchain files, branches and cross compilers keep their choice.",
};

pub static LOOSE_SUFFIX: Code = Code {
    id: "GS310",
    severity: Severity::Warning,
    title: "a file suffix that the build puts together or takes apart",
    explanation: "`foo.cu` is now `foo.sycl.cpp`, and only a suffix that is written with its dot is \
        renamed. If this stands for the suffix of CUDA's files, write sycl.cpp, and take names apart \
        at their first dot. `graphshift build` keeps the names, and needs no such change.",
};

pub static TOOLKIT_PROBE: Code = Code {
    id: "GS311",
    severity: Severity::Warning,
    title: "a probe for a file or a symbol of the CUDA toolkit",
    explanation: "The runtime's headers and functions have other names. So a test for one of CUDA's \
        now says no, which may turn a part of the project off, and reading one fails. Set the result \
        yourself; the version is in graphshift_CUDA_VERSION. `graphshift build` answers such probes \
        with a stand-in for the toolkit, and needs no change.",
};

pub static ALL: &[&Code] = &[
    &NEEDS_NVCC,
    &DROPPED_FLAG,
    &LIBRARY,
    &WIDER_DEFINITION,
    &UNKNOWN_VARIABLE,
    &OUTSIDE,
    &UNPARSED,
    &TRIAL_BUILD,
    &PINNED_COMPILER,
    &LOOSE_SUFFIX,
    &TOOLKIT_PROBE,
];
