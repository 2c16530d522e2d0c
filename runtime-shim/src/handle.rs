//! Handles are numbers made of a kind, a generation and an index, so that a null, destroyed or
//! foreign one is recognised instead of followed.

use crate::error::{Error, Result};
use std::hash::{Hash, Hasher};
use std::marker::PhantomData;
use std::ops::{Index, IndexMut};

#[derive(Clone, Copy)]
pub enum Tag {
    Stream = 0x61,
    Event,
    Graph,
    Node,
    Exec,
    UserObject,
    Pool,
    Context,
    Module,
    Array,
    Mipmap,
    Pages,
}

/// Something that a handle can name.
pub trait Named {
    const TAG: Tag;
    /// What CUDA returns for a bad handle of this kind.
    const INVALID: Error = Error::InvalidValue;
}

/// The kinds whose handles are held by modules below the one that defines what they name.
pub mod kind {
    pub enum Array {}
    pub enum Event {}
    pub enum Graph {}
    pub enum Node {}
    pub enum Stream {}
}

pub type ArrayId = Handle<kind::Array>;
pub type EventId = Handle<kind::Event>;
pub type GraphId = Handle<kind::Graph>;
pub type NodeId = Handle<kind::Node>;
pub type StreamId = Handle<kind::Stream>;
/// Counts the captures that have begun.
pub type CaptureId = u64;

impl Named for kind::Array {
    const TAG: Tag = Tag::Array;
    const INVALID: Error = Error::InvalidHandle;
}

impl Named for kind::Event {
    const TAG: Tag = Tag::Event;
    const INVALID: Error = Error::InvalidHandle;
}

impl Named for kind::Graph {
    const TAG: Tag = Tag::Graph;
}

impl Named for kind::Node {
    const TAG: Tag = Tag::Node;
}

impl Named for kind::Stream {
    const TAG: Tag = Tag::Stream;
    const INVALID: Error = Error::InvalidHandle;
}

#[repr(transparent)]
pub struct Handle<T>(u64, PhantomData<fn() -> T>);

impl<T> Handle<T> {
    pub const NULL: Self = Self::from_bits(0);

    pub const fn from_bits(bits: u64) -> Self {
        Self(bits, PhantomData)
    }

    pub const fn bits(self) -> u64 {
        self.0
    }

    fn index(self) -> usize {
        self.0 as u32 as usize
    }
}

impl<T> Clone for Handle<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Handle<T> {}

impl<T> PartialEq for Handle<T> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<T> Eq for Handle<T> {}

impl<T> Hash for Handle<T> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.0.hash(hasher);
    }
}

const PAGE: usize = 256;
const NEXT_GENERATION: u64 = 1 << 32;
const GENERATION_BITS: u64 = 0xff_ffff * NEXT_GENERATION;

struct Slot<T, K> {
    handle: Handle<K>,
    value: Option<T>,
}

/// Values by handles of kind `K`. Pages keep growth from copying, and from doubling the memory held.
pub struct Slab<T, K = T> {
    pages: Vec<Vec<Slot<T, K>>>,
    vacant: Vec<u32>,
}

impl<T, K> Default for Slab<T, K> {
    fn default() -> Self {
        Self {
            pages: Vec::new(),
            vacant: Vec::new(),
        }
    }
}

impl<T, K: Named> Slab<T, K> {
    pub fn insert(&mut self, value: T) -> Handle<K> {
        self.insert_with(|_| value)
    }

    pub fn insert_with(&mut self, make: impl FnOnce(Handle<K>) -> T) -> Handle<K> {
        let index = match self.vacant.pop() {
            Some(index) => index as usize,
            None => self.grow(),
        };
        let slot = &mut self.pages[index / PAGE][index % PAGE];
        slot.handle.0 += NEXT_GENERATION;
        slot.value = Some(make(slot.handle));
        slot.handle
    }

    fn grow(&mut self) -> usize {
        if self.pages.last().is_none_or(|page| page.len() == PAGE) {
            self.pages.push(Vec::with_capacity(PAGE));
        }
        let page = self.pages.len() - 1;
        let index = page * PAGE + self.pages[page].len();
        self.pages[page].push(Slot {
            handle: Handle::from_bits((K::TAG as u64) << 56 | index as u64),
            value: None,
        });
        index
    }

    fn slot(&self, index: usize) -> Option<&Slot<T, K>> {
        self.pages.get(index / PAGE)?.get(index % PAGE)
    }

    fn slot_mut(&mut self, handle: Handle<K>) -> Option<&mut Slot<T, K>> {
        let page = self.pages.get_mut(handle.index() / PAGE)?;
        page.get_mut(handle.index() % PAGE)
            .filter(|slot| slot.handle == handle)
    }

    pub fn get(&self, handle: Handle<K>) -> Result<&T> {
        self.slot(handle.index())
            .filter(|slot| slot.handle == handle)
            .and_then(|slot| slot.value.as_ref())
            .ok_or(K::INVALID)
    }

    pub fn get_mut(&mut self, handle: Handle<K>) -> Result<&mut T> {
        self.slot_mut(handle)
            .and_then(|slot| slot.value.as_mut())
            .ok_or(K::INVALID)
    }

    pub fn remove(&mut self, handle: Handle<K>) -> Result<T> {
        let value = self
            .slot_mut(handle)
            .and_then(|slot| slot.value.take())
            .ok_or(K::INVALID)?;
        // A slot that has used its last generation stays empty, or an old handle would revive.
        if handle.0 & GENERATION_BITS != GENERATION_BITS {
            self.vacant.push(handle.index() as u32);
        }
        Ok(value)
    }

    pub fn iter(&self) -> impl Iterator<Item = (Handle<K>, &T)> {
        let slots = self.pages.iter().flatten();
        slots.filter_map(|slot| Some((slot.handle, slot.value.as_ref()?)))
    }

    pub fn values_mut(&mut self) -> impl Iterator<Item = &mut T> {
        let slots = self.pages.iter_mut().flatten();
        slots.filter_map(|slot| slot.value.as_mut())
    }

    pub fn find(&self, mut wanted: impl FnMut(&T) -> bool) -> Option<Handle<K>> {
        let found = self.iter().find(|(_, value)| wanted(value));
        found.map(|(handle, _)| handle)
    }

    pub fn remove_where(&mut self, mut unwanted: impl FnMut(&T) -> bool) {
        let doomed = self.iter().filter(|(_, value)| unwanted(value));
        for handle in doomed.map(|(handle, _)| handle).collect::<Vec<_>>() {
            let _ = self.remove(handle);
        }
    }

    /// Whether `handle` names a value, or once did.
    pub fn has_issued(&self, handle: Handle<K>) -> bool {
        self.slot(handle.index()).is_some_and(|slot| {
            slot.handle.0 & !GENERATION_BITS == handle.0 & !GENERATION_BITS
                && handle.0 <= slot.handle.0
        })
    }

    /// Whether the next insertion takes a new page.
    pub fn is_full(&self) -> bool {
        self.vacant.is_empty() && self.pages.last().is_none_or(|page| page.len() == PAGE)
    }
}

/// For handles that the core itself keeps valid.
impl<T, K: Named> Index<Handle<K>> for Slab<T, K> {
    type Output = T;

    fn index(&self, handle: Handle<K>) -> &T {
        self.get(handle).expect("a handle that the core holds")
    }
}

impl<T, K: Named> IndexMut<Handle<K>> for Slab<T, K> {
    fn index_mut(&mut self, handle: Handle<K>) -> &mut T {
        self.get_mut(handle).expect("a handle that the core holds")
    }
}
