# The compiler flags of migrated code. `graphshift run` and `graphshift flags` read this file too, so
# it holds nothing but comments and set() commands with plain words.

# Every file. icpx defaults to fast math, and nvcc does not.
set(GRAPHSHIFT_HOST_FLAGS -fp-model=precise)

# Every C++ file: what nvcc and GCC accept and Clang would reject or complain of.
set(GRAPHSHIFT_CXX_FLAGS
    -Wno-c++11-narrowing
    -Wno-register
    -Wno-dynamic-exception-spec
    -Wno-increment-bool
    -Wno-reserved-user-defined-literal
    -Wno-non-pod-varargs
    -Wno-unknown-pragmas
    -Wno-pass-failed
    -Wno-missing-template-arg-list-after-template-kw
    -Wno-vla-cxx-extension
    # A function that forgets its `return` comes back all the same.
    -fno-strict-return)

# Files with device code.
set(GRAPHSHIFT_SYCL_FLAGS
    -fsycl
    -fno-sycl-id-queries-fit-in-int
    -fno-strict-aliasing
    # As nvcc: division and square roots round correctly, and products fuse across statements.
    -foffload-fp32-prec-div -foffload-fp32-prec-sqrt
    -Xarch_device -ffp-contract=fast-honor-pragmas -Wno-overriding-option
    # Without this, sincosf becomes an instruction that NVIDIA GPUs lack.
    -Xarch_device -fmath-errno
    # Divergent warp code is wrong when the device code is not optimised.
    -Xarch_device -O2
    # Without this, a constructor defined in another file aborts at run time.
    -Xclang -mno-constructor-aliases)

# Lets the runtime see kernels and variables come and go, whoever links.
set(GRAPHSHIFT_WRAP_FLAGS
    -Wl,--wrap=__sycl_register_lib,--wrap=__sycl_unregister_lib
    -Wl,--wrap=_ZN4sycl3_V16detail17device_global_map3addEPKvPKc)

set(GRAPHSHIFT_LINK_FLAGS
    -fsycl -fp-model=precise -foffload-fp32-prec-div -foffload-fp32-prec-sqrt -lpthread -ldl -lm
    # The driver then compiles only the entry points that a run uses.
    -fsycl-device-code-split=per_kernel
    # A library calls its own kernels, also when another has some of the same name.
    -Wl,-Bsymbolic-functions
    # A program offers its runtime to the libraries that it loads.
    -Wl,--export-dynamic-symbol=gs*)

# The runtime as a library of its own.
set(GRAPHSHIFT_SHARED_RUNTIME_FLAGS -Wl,-Bsymbolic,-z,nodelete)

# Added to compiling and linking, by target.
set(GRAPHSHIFT_CPU_FLAGS -fsycl-targets=spir64_x86_64 -fsycl-device-code-split=auto)
set(GRAPHSHIFT_NVIDIA_FLAGS -fsycl-targets=nvptx64-nvidia-cuda -fsycl-device-code-split=auto)
