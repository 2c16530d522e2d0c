//! The driver's modules. What the stand-in `nvcc -fatbin` writes is a shared library, which is loaded.
//! Any other image is NVIDIA's code, and stands for the kernels that are linked into the program.

use crate::error::{Error, Result};
use crate::handle::{Handle, Named, Tag};
use crate::loader::LibraryInMemory;
use crate::lock::lock;
use crate::settings::report;
use std::collections::BTreeSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::sync::Mutex;

/// How the ELF header of a 64-bit shared library starts. A cubin has another ABI in the eighth byte.
const LIBRARY_START: [u8; 7] = *b"\x7fELF\x02\x01\x01";
const LIBRARY_ABIS: [u8; 2] = [0, 3];
const HEADER_BYTES: usize = 64;

/// The hashes of the images that are loaded. SYCL would run the first copy's kernels for a second, on
/// the first copy's variables.
static LOADED: Mutex<BTreeSet<u64>> = Mutex::new(BTreeSet::new());

struct Claim(u64);

impl Claim {
    fn on(image: &[u8]) -> Result<Self> {
        let hash = BuildHasherDefault::<DefaultHasher>::new().hash_one(image);
        if lock(&LOADED).insert(hash) {
            return Ok(Self(hash));
        }
        report(format_args!(
            "a module's image can be loaded only once at a time"
        ));
        Err(Error::NotSupported)
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        lock(&LOADED).remove(&self.0);
    }
}

#[derive(Default)]
pub struct Module(Option<(LibraryInMemory, Claim)>);

pub type ModuleId = Handle<Module>;

impl Named for Module {
    const TAG: Tag = Tag::Module;
    const INVALID: Error = Error::InvalidHandle;
}

impl Module {
    /// An image has no stated length, so `first` is asked only for as many bytes as it is known to have.
    pub fn load<'a>(first: impl Fn(usize) -> Result<&'a [u8]>) -> Result<Self> {
        let starts_well = |count| first(count).is_ok_and(|bytes| LIBRARY_START.starts_with(bytes));
        if !(1..=LIBRARY_START.len()).all(starts_well) {
            return Ok(Self::default());
        }
        let header = first(HEADER_BYTES)?;
        if !LIBRARY_ABIS.contains(&header[LIBRARY_START.len()]) {
            return Ok(Self::default());
        }
        let number = |at: usize, bytes: usize| {
            let digits = header[at..at + bytes].iter().rev();
            digits.fold(0, |sum, &digit| sum << 8 | usize::from(digit))
        };
        // The table of sections comes last.
        let length = number(0x28, 8).saturating_add(number(0x3a, 2) * number(0x3c, 2));
        let image = first(length)?;
        let claim = Claim::on(image)?;
        let library = LibraryInMemory::open(image).map_err(|cause| {
            report(format_args!("a module cannot be loaded: {cause}"));
            Error::InvalidImage
        })?;
        Ok(Self(Some((library, claim))))
    }

    /// Where its library starts, if it has one.
    pub fn base(&self) -> Option<usize> {
        self.0.as_ref().map(|(library, _)| library.base())
    }
}
