//! The status codes that the runtime returns.

use std::ffi::CStr;

pub type Result<T = (), E = Error> = std::result::Result<T, E>;

macro_rules! errors {
    ($($name:ident = $code:literal $text:literal,)*) => {
        /// Each value is CUDA's code for the same failure.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[repr(u32)]
        pub enum Error {
            $($name = $code,)*
        }

        impl Error {
            pub fn from_code(code: u32) -> Option<Self> {
                match code {
                    $($code => Some(Self::$name),)*
                    _ => None,
                }
            }

            /// Programs print these, so they read as they did on CUDA.
            pub fn text(self) -> &'static CStr {
                match self {
                    $(Self::$name => $text,)*
                }
            }
        }
    };
}

errors! {
    InvalidValue = 1 c"invalid argument",
    OutOfMemory = 2 c"out of memory",
    Initialization = 3 c"initialization error",
    ShuttingDown = 4 c"driver shutting down",
    InvalidConfiguration = 9 c"invalid configuration argument",
    InvalidPitch = 12 c"invalid pitch argument",
    InvalidSymbol = 13 c"invalid device symbol",
    InvalidChannels = 20 c"invalid channel descriptor",
    InvalidDirection = 21 c"invalid copy direction for memcpy",
    InvalidFilter = 26 c"linear filtering not supported for non-float type",
    InvalidNormalization = 27 c"read as normalized float not supported for data type",
    TooManyLaunches = 69
        c"launch failed because launch would exceed cudaLimitDevRuntimePendingLaunchCount",
    InvalidFunction = 98 c"invalid device function",
    NoDevice = 100 c"no CUDA-capable device is detected",
    InvalidDevice = 101 c"invalid device ordinal",
    InvalidImage = 200 c"device kernel image is invalid",
    InvalidContext = 201 c"invalid device context",
    NoKernelImage = 209 c"no kernel image is available for execution on the device",
    UnsupportedLimit = 215 c"limit is not supported on this architecture",
    PeerAccessUnsupported = 217 c"peer access is not supported between these two devices",
    OperatingSystem = 304 c"OS call failed or operation not supported on this OS",
    InvalidHandle = 400 c"invalid resource handle",
    IllegalState = 401 c"the operation cannot be performed in the present state",
    LossyQuery = 402 c"attempted introspection would be semantically lossy",
    NotFound = 500 c"named symbol not found",
    NotReady = 600 c"device not ready",
    IllegalAddress = 700 c"an illegal memory access was encountered",
    OutOfResources = 701 c"too many resources requested for launch",
    PeerAccessAlreadyEnabled = 704 c"peer access is already enabled",
    PeerAccessNotEnabled = 705 c"peer access has not been enabled",
    Assert = 710 c"device-side assert triggered",
    AlreadyRegistered = 712 c"part or all of the requested memory range is already mapped",
    NotRegistered = 713 c"pointer does not correspond to a registered memory region",
    HardwareStack = 714 c"hardware stack error",
    IllegalInstruction = 715 c"an illegal instruction was encountered",
    MisalignedAddress = 716 c"misaligned address",
    InvalidAddressSpace = 717 c"operation not supported on global/shared address space",
    InvalidProgramCounter = 718 c"invalid program counter",
    LaunchFailure = 719 c"unspecified launch failure",
    GridTooLarge = 720 c"too many blocks in cooperative launch",
    NotSupported = 801 c"operation not supported",
    CaptureUnsupported = 900 c"operation not permitted when stream is capturing",
    CaptureInvalidated = 901 c"operation failed due to a previous error during capture",
    CaptureMerge = 902 c"operation would result in a merge of separate capture sequences",
    CaptureUnmatched = 903 c"capture was not ended in the same stream as it began",
    CaptureUnjoined = 904 c"capturing stream has unjoined work",
    CaptureIsolation = 905 c"dependency created on uncaptured work in another stream",
    CaptureImplicit = 906
        c"operation would make the legacy stream depend on a capturing blocking stream",
    CapturedEvent = 907 c"operation not permitted on an event last recorded in a capturing stream",
    CaptureWrongThread = 908
        c"attempt to terminate a thread-local capture sequence from another thread",
    UpdateFailure = 910
        c"the graph update was not performed because it included changes which violated \
          constraints specific to instantiated graph update",
    Unknown = 999 c"unknown error",
}

/// Most of CUDA's checks fail with "invalid argument".
pub fn require(condition: bool) -> Result {
    require_or(condition, Error::InvalidValue)
}

pub fn require_or(condition: bool, error: Error) -> Result {
    if condition { Ok(()) } else { Err(error) }
}
