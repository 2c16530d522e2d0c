//! What the runtime asks of the dynamic loader: which of its copies serves the process, what lies
//! at an address, and to load a module's library.
//!
//! Every program or library that is linked with `graphshift flags` holds a copy of the runtime, but
//! streams and memory can be shared only through one. That is the program's, or else that of
//! `libgraphshift.so`, which leaves the libraries free to be unloaded. Other copies pass calls on.

use crate::foreign::c_text;
use crate::settings::report;
use std::ffi::{CStr, CString, c_char, c_int, c_uint, c_ulong, c_void};
use std::fs::File;
use std::io::{self, Write};
use std::os::fd::{AsRawFd, FromRawFd};
use std::ptr::null;
use std::sync::OnceLock;

const SHARED_RUNTIME: &CStr = c"libgraphshift.so";
/// Every copy exports it.
const MARK: &CStr = c"gsRegisterKernel";

const RTLD_LAZY: c_int = 1;
const RTLD_NOW: c_int = 2;
const RTLD_NOLOAD: c_int = 4;
const RTLD_NODELETE: c_int = 0x1000;
const RTLD_DI_LINKMAP: c_int = 2;
const MFD_CLOEXEC: c_uint = 1;
const AT_PHDR: c_ulong = 3;

/// `Dl_info`.
#[repr(C)]
struct Place {
    path: *const c_char,
    base: usize,
    symbol: *const c_char,
    symbol_address: usize,
}

layout! { Place = Dl_info {
    path: dli_fname, base: dli_fbase, symbol: dli_sname, symbol_address: dli_saddr,
} }

unsafe extern "C" {
    fn dlopen(path: *const c_char, flags: c_int) -> *mut c_void;
    fn dlsym(library: *mut c_void, name: *const c_char) -> *mut c_void;
    fn dladdr(address: *const c_void, place: *mut Place) -> c_int;
    fn dlinfo(library: *mut c_void, request: c_int, answer: *mut c_void) -> c_int;
    fn dlclose(library: *mut c_void) -> c_int;
    safe fn dlerror() -> *const c_char;
    fn memfd_create(name: *const c_char, flags: c_uint) -> c_int;
    safe fn getauxval(kind: c_ulong) -> c_ulong;
}

impl Place {
    fn of(address: usize) -> Option<Self> {
        let mut place = std::mem::MaybeUninit::uninit();
        // SAFETY: the address is only compared, and a call that succeeds fills the record.
        unsafe { (dladdr(address as _, place.as_mut_ptr()) != 0).then(|| place.assume_init()) }
    }

    fn of_this_copy() -> Option<Self> {
        Self::of(&raw const SERVING as usize)
    }

    fn is_in_program(&self) -> bool {
        Self::of(getauxval(AT_PHDR) as usize).is_some_and(|program| program.base == self.base)
    }

    fn path(&self) -> &CStr {
        // SAFETY: the loader keeps the path while the library is loaded.
        unsafe { c_text(self.path) }.unwrap_or_default()
    }
}

/// A handle of the loader's.
#[derive(Clone, Copy)]
struct Library(usize);

impl Library {
    /// Without a path, the program and what it has made global.
    fn open(path: Option<&CStr>, flags: c_int) -> Option<Self> {
        // SAFETY: this loads the runtime, or a module that the program asks for.
        let handle = unsafe { dlopen(path.map_or(null(), CStr::as_ptr), flags) };
        (!handle.is_null()).then_some(Self(handle as usize))
    }

    fn find(self, name: &CStr) -> Option<usize> {
        // SAFETY: the handle is open.
        Some(unsafe { dlsym(self.0 as _, name.as_ptr()) } as usize).filter(|&found| found != 0)
    }

    fn runtime(self) -> Option<Place> {
        Place::of(self.find(MARK)?)
    }
}

/// A shared library that was given as bytes. It is unloaded when this is dropped.
pub struct LibraryInMemory {
    library: Library,
    path: CString,
    file: Option<File>,
}

impl LibraryInMemory {
    pub fn open(image: &[u8]) -> io::Result<Self> {
        // SAFETY: the name ends in a zero, and nothing else owns the new descriptor.
        let mut file = match unsafe { memfd_create(c"module".as_ptr(), MFD_CLOEXEC) } {
            ..0 => return Err(io::Error::last_os_error()),
            descriptor => unsafe { File::from_raw_fd(descriptor) },
        };
        file.write_all(image)?;
        let path = CString::new(format!("/proc/self/fd/{}", file.as_raw_fd()))?;
        let library = Library::open(Some(&path), RTLD_NOW).ok_or_else(|| {
            // SAFETY: the text is copied before the loader is called again.
            io::Error::other(
                unsafe { c_text(dlerror()) }
                    .unwrap_or_default()
                    .to_string_lossy(),
            )
        })?;
        let file = Some(file);
        Ok(Self {
            library,
            path,
            file,
        })
    }

    pub fn base(&self) -> usize {
        let mut map: *const usize = null();
        // SAFETY: the handle is open, and a `link_map` starts with its library's address.
        unsafe {
            dlinfo(self.library.0 as _, RTLD_DI_LINKMAP, (&raw mut map).cast());
            *map
        }
    }
}

impl Drop for LibraryInMemory {
    fn drop(&mut self) {
        // SAFETY: the handle is open, and is not used again.
        unsafe { dlclose(self.library.0 as _) };
        // The loader knows a library by its path, so one that stays must keep its descriptor's number.
        if Library::open(Some(&self.path), RTLD_LAZY | RTLD_NOLOAD).is_some() {
            std::mem::forget(self.file.take());
        }
    }
}

/// Where the program or library that holds this address starts.
pub fn base_of(address: usize) -> Option<usize> {
    Place::of(address).map(|place| place.base)
}

/// The copy that serves the process, unless it is this one.
static SERVING: OnceLock<Option<Library>> = OnceLock::new();

fn other_serving_copy() -> Option<Library> {
    let own = Place::of_this_copy().filter(|own| !own.is_in_program())?;
    let program = Library::open(None, RTLD_LAZY)?;
    if program.runtime().is_some_and(|it| it.is_in_program()) {
        return Some(program);
    }
    let Some(shared) = Library::open(Some(SHARED_RUNTIME), RTLD_LAZY | RTLD_NODELETE) else {
        report(format_args!(
            "{} cannot load {}, so it shares no streams or memory with other libraries, and \
             their device variables must have other names. Put that file on the library path.",
            own.path().to_string_lossy(),
            SHARED_RUNTIME.to_string_lossy()
        ));
        return None;
    };
    (shared.runtime()?.base != own.base).then_some(shared)
}

/// The address of an exported function in the copy that serves the process, unless that is this one.
#[inline]
pub fn in_serving_copy(name: &CStr, known: &OnceLock<Option<usize>>) -> Option<usize> {
    // Rust programs reach into their own copy.
    if cfg!(feature = "rust-api") {
        return None;
    }
    let serving = (*SERVING.get_or_init(other_serving_copy))?;
    *known.get_or_init(|| serving.find(name))
}

/// Once devices have started, SYCL's threads and the exit handlers need this copy's code.
pub fn stay_loaded() {
    if let Some(own) = Place::of_this_copy().filter(|own| !own.is_in_program()) {
        Library::open(Some(own.path()), RTLD_LAZY | RTLD_NOLOAD | RTLD_NODELETE);
    }
}

/// The name under which a function at exactly this address is exported or imported.
fn dynamic_name(address: usize) -> Option<(Place, &'static CStr)> {
    let place = Place::of(address).filter(|place| place.symbol_address == address)?;
    // SAFETY: the callers use the name at once, while its library is loaded.
    let name = unsafe { c_text(place.symbol) }?;
    Some((place, name))
}

/// A program that is not position-independent has a stub for a library's function, and takes that
/// for its address. This finds the function among `candidates`.
pub fn behind_stub(stub: usize, candidates: &[usize]) -> Option<usize> {
    let (_, name) = dynamic_name(stub).filter(|(place, _)| place.is_in_program())?;
    let has_name = |&candidate: &usize| dynamic_name(candidate).is_some_and(|it| it.1 == name);
    candidates.iter().copied().find(has_name)
}
