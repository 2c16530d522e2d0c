//! The kernels and device variables that are linked into the program, by their host address.

use crate::error::{Error, Result};
use crate::loader;
use crate::lock::lock;
use crate::settings::report;
use std::collections::BTreeMap;
use std::ffi::CStr;
use std::ops::Range;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicI32, AtomicU32, AtomicUsize, Ordering};
use std::sync::{Mutex, PoisonError, RwLock};

/// CUDA allows a kernel this much dynamic shared memory until the program raises its limit.
pub const DEFAULT_SHARED_BYTES: u32 = 48 * 1024;

#[derive(Clone, Copy)]
#[repr(C)]
pub struct Parameter {
    pub offset: u32,
    pub size: u32,
}

layout! { Parameter = gsParamLayout { offset: offset, size: size } }

impl Parameter {
    pub fn range(self) -> Range<usize> {
        self.offset as usize..(self.offset + self.size) as usize
    }
}

/// Where an entry's code lies. Graphs may hold it after that library has been unloaded.
pub struct Origin {
    address: usize,
    is_unloaded: AtomicBool,
}

impl Origin {
    pub fn new(address: usize) -> Self {
        Self {
            address,
            is_unloaded: AtomicBool::new(false),
        }
    }

    pub fn is_loaded(&self) -> bool {
        !self.is_unloaded.load(Ordering::Relaxed)
    }
}

pub struct Kernel {
    pub address: usize,
    pub name: Box<CStr>,
    pub parameters: Box<[Parameter]>,
    pub argument_bytes: usize,
    pub argument_alignment: usize,
    /// What a submission passes to the device beside the arguments.
    pub hidden_bytes: usize,
    pub uses_warps: bool,
    pub uses_grid: bool,
    /// Whether it may leave orders, and whether graphs are surely among them.
    pub launches: bool,
    pub launches_graphs: bool,
    /// Whether a plan can gate and merge its launches. Those of earlier releases know neither.
    pub takes_steering: bool,
    /// Whether only the entry point that reads memory can run a block as one row.
    pub flattens_in_memory: bool,
    /// What the back end has found in its code, for all devices.
    pub ignores_layers: OnceLock<bool>,
    pub static_shared_bytes: OnceLock<usize>,
    /// Of a block: its launch bounds, or else CUDA's own limit.
    pub max_threads: u32,
    /// The address of the function that adds the kernel to a command group.
    pub submit: usize,
    pub max_shared_bytes: AtomicU32,
    pub preferred_carveout: AtomicI32,
    pub origin: Origin,
}

pub struct Symbol {
    pub address: usize,
    pub name: Box<CStr>,
    pub bytes: usize,
    /// The address of the function that submits a query for the device address. A managed variable
    /// has none, since its address is the same everywhere.
    pub submit_address_query: Option<usize>,
    pub origin: Origin,
}

impl Symbol {
    pub fn managed(variable: &Managed, address: usize) -> Self {
        Self {
            address,
            name: variable.name.clone(),
            bytes: variable.bytes,
            submit_address_query: None,
            origin: Origin::new(variable.object),
        }
    }
}

/// A managed variable that has no memory yet.
pub struct Managed {
    /// A device variable that holds `address`.
    pub object: usize,
    pub address: &'static AtomicUsize,
    pub name: Box<CStr>,
    pub bytes: usize,
    pub first_value: usize,
}

pub struct Waiting {
    any: AtomicBool,
    variables: Mutex<Vec<Managed>>,
}

pub static MANAGED: Waiting = Waiting {
    any: AtomicBool::new(false),
    variables: Mutex::new(Vec::new()),
};

impl Waiting {
    pub fn add(&self, variable: Managed) {
        let mut variables = lock(&self.variables);
        let is_served = variable.address.load(Ordering::Acquire) != 0;
        if !is_served && variables.iter().all(|it| it.object != variable.object) {
            variables.push(variable);
            self.any.store(true, Ordering::Release);
        }
    }

    /// No caller returns with success before all have been served.
    #[inline]
    pub fn serve(&self, allocate: impl Fn(&Managed) -> Result) -> Result {
        if self.any.load(Ordering::Acquire) {
            let mut variables = lock(&self.variables);
            while let Some(last) = variables.last() {
                allocate(last)?;
                variables.pop();
            }
            self.any.store(false, Ordering::Release);
        }
        Ok(())
    }

    pub fn remove_in(&self, library: &Range<usize>) {
        lock(&self.variables).retain(|variable| !library.contains(&variable.object));
    }
}

/// The functions that add a kernel which gives a variable a value that holds device addresses.
pub struct Initializers {
    may_be_due: AtomicBool,
    submits: Mutex<Vec<usize>>,
}

pub static INITIALIZERS: Initializers = Initializers {
    may_be_due: AtomicBool::new(false),
    submits: Mutex::new(Vec::new()),
};

impl Initializers {
    pub fn add(&self, submit: usize) {
        lock(&self.submits).push(submit);
        self.ask_again();
    }

    /// For a device that is new, or was reset.
    pub fn ask_again(&self) {
        let submits = lock(&self.submits);
        self.may_be_due
            .store(!submits.is_empty(), Ordering::Release);
    }

    /// No caller returns with success before all have been served.
    #[inline]
    pub fn serve(&self, run: impl Fn(usize) -> Result) -> Result {
        if self.may_be_due.load(Ordering::Acquire) {
            let submits = lock(&self.submits);
            submits.iter().copied().try_for_each(run)?;
            self.may_be_due.store(false, Ordering::Release);
        }
        Ok(())
    }

    pub fn remove_in(&self, library: &Range<usize>) {
        lock(&self.submits).retain(|submit| !library.contains(submit));
    }
}

pub trait Registered: 'static {
    fn address(&self) -> usize;
    fn name(&self) -> &CStr;
    fn origin(&self) -> &Origin;
    /// Equal for entries that are one thing under several addresses.
    fn identity(&self) -> usize;
}

impl Registered for Kernel {
    fn origin(&self) -> &Origin {
        &self.origin
    }

    fn identity(&self) -> usize {
        self.address
    }

    fn address(&self) -> usize {
        self.address
    }

    fn name(&self) -> &CStr {
        &self.name
    }
}

impl Registered for Symbol {
    fn origin(&self) -> &Origin {
        &self.origin
    }

    fn identity(&self) -> usize {
        self.submit_address_query.unwrap_or(self.address)
    }

    fn address(&self) -> usize {
        self.address
    }

    fn name(&self) -> &CStr {
        &self.name
    }
}

pub struct Registry<T: 'static>(RwLock<BTreeMap<usize, &'static T>>);

pub static KERNELS: Registry<Kernel> = Registry(RwLock::new(BTreeMap::new()));
pub static SYMBOLS: Registry<Symbol> = Registry(RwLock::new(BTreeMap::new()));

impl<T: Registered> Registry<T> {
    pub fn add(&self, entry: T) {
        let mut entries = self.0.write().unwrap_or_else(PoisonError::into_inner);
        entries
            .entry(entry.address())
            .or_insert_with(|| Box::leak(Box::new(entry)));
    }

    pub fn remove_in(&self, library: &Range<usize>) {
        let mut entries = self.0.write().unwrap_or_else(PoisonError::into_inner);
        entries.retain(|_, entry| {
            let origin = entry.origin();
            let leaves = library.contains(&origin.address);
            origin.is_unloaded.store(leaves, Ordering::Relaxed);
            !leaves
        });
    }

    pub fn is_empty(&self) -> bool {
        let entries = self.0.read().unwrap_or_else(PoisonError::into_inner);
        entries.is_empty()
    }

    /// Looks up an address that the program has in place of the registered one, and remembers it.
    fn behind_stub(&self, stub: usize) -> Option<&'static T> {
        let entries = self.0.read().unwrap_or_else(PoisonError::into_inner);
        let addresses: Vec<usize> = entries.keys().copied().collect();
        // The loader has a lock of its own, which it holds while a library registers.
        drop(entries);
        let entry = self.at(loader::behind_stub(stub, &addresses)?)?;
        let mut entries = self.0.write().unwrap_or_else(PoisonError::into_inner);
        entries.insert(stub, entry);
        Some(entry)
    }

    fn at(&self, address: usize) -> Option<&'static T> {
        let entries = self.0.read().unwrap_or_else(PoisonError::into_inner);
        entries.get(&address).copied()
    }

    /// Finds an entry by its name in the source, or by the mangled name of a plain function.
    pub fn named(&self, name: &str) -> Result<&'static T> {
        self.named_in(None, name)
    }

    /// As [`Self::named`], but only in the library that starts at this address, if one is given.
    pub fn named_in(&self, library: Option<usize>, name: &str) -> Result<&'static T> {
        let wanted = unmangled(name).unwrap_or(name).as_bytes();
        let entries = self.0.read().unwrap_or_else(PoisonError::into_inner);
        let namesakes = Vec::from_iter(entries.values().copied().filter(|entry| {
            entry.name().to_bytes().split(|&byte| byte == b'<').next() == Some(wanted)
        }));
        // As in `behind_stub`.
        drop(entries);
        let mut matches = (namesakes.into_iter()).filter(|entry| {
            library.is_none() || library == loader::base_of(entry.origin().address)
        });
        let problem = match matches.next() {
            Some(first) if matches.all(|it| it.identity() == first.identity()) => return Ok(first),
            Some(_) => "names several overloads or instances: use its address instead",
            None => "is not linked into this program: migrate and link its source",
        };
        report(format_args!("`{name}` {problem}"));
        Err(Error::NotFound)
    }
}

/// The last component of an Itanium-mangled name, before any template arguments.
fn unmangled(name: &str) -> Option<&str> {
    let rest = name.strip_prefix("_Z")?;
    let nested = rest.starts_with('N');
    let mut rest = rest.trim_start_matches(['N', 'L']);
    loop {
        let digits = rest.bytes().take_while(u8::is_ascii_digit).count();
        let (length, tail) = rest.split_at(digits);
        let (component, tail) = tail.split_at_checked(length.parse().ok()?)?;
        if !nested || !tail.starts_with(|next: char| next.is_ascii_digit()) {
            return Some(component);
        }
        rest = tail;
    }
}

pub fn kernel(address: usize) -> Result<&'static Kernel> {
    match address {
        0 => Err(Error::InvalidFunction),
        _ => KERNELS
            .at(address)
            .or_else(|| KERNELS.behind_stub(address))
            .ok_or(Error::InvalidHandle),
    }
}

/// The addresses of the kernels that other kernels launch, by the ids that those have for them.
pub static CHILDREN: Mutex<BTreeMap<u64, usize>> = Mutex::new(BTreeMap::new());

pub fn child(id: u64) -> Result<&'static Kernel> {
    let address = lock(&CHILDREN).get(&id).copied();
    kernel(address.unwrap_or(0)).inspect_err(|_| {
        report("a kernel launched another that is not linked, or by a launch that only the device's pass sees");
    })
}

pub fn symbol(address: usize) -> Result<&'static Symbol> {
    SYMBOLS.at(address).ok_or(Error::InvalidSymbol)
}

#[cfg(test)]
mod tests {
    use super::unmangled;

    #[test]
    fn mangled_names_give_their_last_component() {
        assert_eq!(unmangled("_Z3addPii"), Some("add"));
        assert_eq!(unmangled("_Z3add4Pair"), Some("add"));
        assert_eq!(unmangled("_ZN5outer5scaleIfEEvPT_"), Some("scale"));
        assert_eq!(unmangled("_Z99short"), None);
        assert_eq!(unmangled("add"), None);
    }
}
