//! What the compiler, the system and CUDA's headers define, on x86-64 Linux.

use graphshift_core::{Kind, RuleSet};

use crate::index::Include;
use crate::lex::is_hip_macro;

/// One reading of a translation unit.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Pass {
    /// By a compiler that knows no CUDA.
    Plain,
    Host,
    /// With the architecture, such as 80, if it is known.
    Device(Option<u32>),
}

const OF_THE_SYSTEM: &str =
    "__linux__ __linux __unix__ __unix __x86_64__ __x86_64 __amd64__ __LP64__ _LP64";
/// How the macros of other systems and compilers start.
const OF_OTHER_SYSTEMS: &str = "_WIN32 _WIN64 __WIN32 _MSC_VER _M_ __MINGW __CYGWIN __APPLE__ __MACH__ \
    __ANDROID__ __FreeBSD__ __NetBSD__ __OpenBSD__ __QNX __EMSCRIPTEN__ __wasm _AIX __HAIKU__ __sun __i386__ \
    __aarch64__ __arm__ __ARM_ __powerpc __PPC __POWER __riscv __loongarch __s390 __MUSA __CUDACC_RTC__";
/// How those start that the C library, SYCL or the runtime may define.
const STARTS_OF_LIBRARIES: &str = "_ M_ FLT_ DBL_ LDBL_ FP_ FE_ HUGE_ INT8 INT16 INT32 INT64 UINT8 UINT16 UINT32 \
    UINT64 PRI SCN SIG O_ S_I SEEK_ MAP_ MADV_ PROT_ POSIX_ PTHREAD_ RLIMIT_ RTLD_ CLOCK CPU_SET SYS_ EXIT_ \
    SYCL_ GS_ GSRT_ GSBLAS_ GRAPHSHIFT_";
const OF_THE_C_LIBRARY: &str = "NULL EOF NAN INFINITY CHAR_BIT BYTE_ORDER BIG_ENDIAN LITTLE_ENDIAN BUFSIZ EINTR \
    EAGAIN MAX MIN CHAR_MAX SHRT_MAX USHRT_MAX INT_MAX INT_MIN UINT_MAX LONG_MAX LONG_MIN ULONG_MAX LLONG_MAX \
    LLONG_MIN ULLONG_MAX SIZE_MAX SSIZE_MAX INTPTR_MAX UINTPTR_MAX WCHAR_MAX RAND_MAX PATH_MAX NAME_MAX \
    assert static_assert offsetof alloca errno isnan isinf isfinite bool va_copy linux unix";
/// Beside those of C and C++.
const SYSTEM_HEADERS: &str = "alloca cpuid dirent dlfcn endian execinfo fcntl fenv getopt inttypes libgen omp poll \
    pthread sched semaphore setjmp stdalign stdarg stdatomic stdbool stddef syscall wchar";

/// In the form of `#define` lines.
pub(super) fn macros_of(pass: Pass) -> String {
    let mut text = String::new();
    for name in OF_THE_SYSTEM.split_whitespace() {
        text += &format!("#define {name} 1\n");
    }
    text += match pass {
        Pass::Plain => "#undef __CUDACC__\n#undef __NVCC__\n",
        _ => "#define __CUDACC__ 1\n#define __NVCC__ 1\n",
    };
    text + &match pass {
        Pass::Device(Some(number)) => format!("#define __CUDA_ARCH__ {number}0\n"),
        Pass::Device(None) => "#define __CUDA_ARCH__ __undecided\n".into(),
        _ => "#undef __CUDA_ARCH__\n".into(),
    }
}

/// Whether no header defines this, whatever it is.
pub(super) fn is_foreign(name: &str) -> bool {
    is_hip_macro(name.as_bytes()) || starts_with_any(name, OF_OTHER_SYSTEMS)
}

/// Whether a compiler or one of the headers that [`is_known_header`] takes may define this.
pub(super) fn may_be_predefined(name: &str, rules: &RuleSet) -> bool {
    starts_with_any(name, STARTS_OF_LIBRARIES)
        || OF_THE_C_LIBRARY.split_whitespace().any(|it| it == name)
        || rules.get(name).is_some()
}

pub(super) fn is_known_header(include: &Include, rules: &RuleSet) -> bool {
    let stem = include.name.trim_end_matches(".h");
    include.is_standard()
        || (include.angled && (starts_with_any(stem, "sys/ linux/") || stem.ends_with("intrin")))
        || SYSTEM_HEADERS.split_whitespace().any(|it| it == stem)
        || (rules.lookup(&include.name))
            .is_some_and(|rule| rule.kind == Kind::Header && rule.group != "samples")
}

fn starts_with_any(name: &str, starts: &str) -> bool {
    starts.split_whitespace().any(|it| name.starts_with(it))
}
