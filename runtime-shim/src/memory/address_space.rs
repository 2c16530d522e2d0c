//! Virtual memory: reserved addresses, pages, and where those are mapped.

use crate::backend::Paging;
use crate::device::Target;
use crate::error::{Error, Result, require, require_or};
use crate::handle::{Handle, Named, Slab, Tag};
use std::collections::BTreeMap;

pub type PagesId = Handle<Pages>;

/// What `cuMemCreate` makes.
pub struct Pages {
    target: &'static Target,
    raw: usize,
    bytes: usize,
    /// The program's references, and the mappings.
    retained: usize,
    mapped: usize,
}

impl Named for Pages {
    const TAG: Tag = Tag::Pages;
}

struct Reservation {
    target: &'static Target,
    bytes: usize,
    /// What the back end gave, which is more where the alignment needed it.
    whole: (usize, usize),
}

pub struct Mapping {
    pub address: usize,
    pub bytes: usize,
    pub device: usize,
    pages: PagesId,
    /// CUDA's flags, by device.
    access: BTreeMap<usize, u32>,
}

impl Mapping {
    pub fn access_of(&self, device: usize) -> u32 {
        self.access.get(&device).copied().unwrap_or(0)
    }

    fn widest_access(&self) -> u32 {
        self.access.values().copied().max().unwrap_or(0)
    }
}

#[derive(Default)]
pub struct AddressSpace {
    reservations: BTreeMap<usize, Reservation>,
    pages: Slab<Pages>,
    mappings: BTreeMap<usize, Mapping>,
}

pub fn page_bytes(target: &Target) -> Result<usize> {
    let bytes = target.info.page_bytes as usize;
    require_or(bytes != 0, Error::NotSupported).map(|()| bytes)
}

impl AddressSpace {
    pub fn reserve(
        &mut self,
        target: &'static Target,
        bytes: usize,
        alignment: usize,
        wish: usize,
    ) -> Result<usize> {
        let page = page_bytes(target)?;
        require(bytes != 0 && bytes.is_multiple_of(page) && wish.is_multiple_of(page))?;
        require(alignment == 0 || alignment.is_power_of_two())?;
        let alignment = alignment.max(page);
        let mut whole = (target.page(Paging::Reserve, wish, bytes, 0)?, bytes);
        if !whole.0.is_multiple_of(alignment) {
            target.page(Paging::Unreserve, whole.0, bytes, 0)?;
            let more = bytes.checked_add(alignment).ok_or(Error::OutOfMemory)?;
            whole = (target.page(Paging::Reserve, 0, more, 0)?, more);
        }
        let address = whole.0.next_multiple_of(alignment);
        self.reservations.insert(
            address,
            Reservation {
                target,
                bytes,
                whole,
            },
        );
        Ok(address)
    }

    pub fn unreserve(&mut self, address: usize, bytes: usize) -> Result {
        let found = self.reservations.get(&address).ok_or(Error::InvalidValue)?;
        require(found.bytes == bytes && !self.has_mapping_in(address, bytes))?;
        found
            .target
            .page(Paging::Unreserve, found.whole.0, found.whole.1, 0)?;
        self.reservations.remove(&address);
        Ok(())
    }

    /// The bytes from `address` to the end of its reservation.
    fn reserved_from(&self, address: usize) -> Option<usize> {
        let (start, found) = self.reservations.range(..=address).next_back()?;
        (start + found.bytes)
            .checked_sub(address)
            .filter(|&it| it != 0)
    }

    fn is_reserved(&self, address: usize, bytes: usize) -> bool {
        let room = self.reserved_from(address);
        room.is_some_and(|room| bytes <= room || self.is_reserved(address + room, bytes - room))
    }

    pub fn create(&mut self, target: &'static Target, bytes: usize) -> Result<PagesId> {
        require(bytes != 0 && bytes.is_multiple_of(page_bytes(target)?))?;
        require_or(bytes as u64 <= target.info.memory_bytes, Error::OutOfMemory)?;
        let raw = target.page(Paging::Create, 0, bytes, 0)?;
        Ok(self.pages.insert(Pages {
            target,
            raw,
            bytes,
            retained: 1,
            mapped: 0,
        }))
    }

    pub fn device_of(&self, pages: PagesId) -> Result<usize> {
        Ok(self.pages.get(pages)?.target.ordinal)
    }

    pub fn bytes_on(&self, device: usize) -> usize {
        let own = self.pages.iter().filter(|it| it.1.target.ordinal == device);
        own.map(|it| it.1.bytes).sum()
    }

    pub fn retain(&mut self, address: usize) -> Result<PagesId> {
        let pages = self.mapping(address).ok_or(Error::InvalidValue)?.pages;
        self.pages[pages].retained += 1;
        Ok(pages)
    }

    pub fn release(&mut self, id: PagesId) -> Result {
        let pages = self.pages.get_mut(id)?;
        pages.retained = pages.retained.checked_sub(1).ok_or(Error::InvalidValue)?;
        self.destroy_if_unused(id)
    }

    fn destroy_if_unused(&mut self, id: PagesId) -> Result {
        if self.pages[id].retained + self.pages[id].mapped == 0 {
            let pages = self.pages.remove(id)?;
            pages
                .target
                .page(Paging::Destroy, 0, pages.bytes, pages.raw)?;
        }
        Ok(())
    }

    pub fn mapping(&self, address: usize) -> Option<&Mapping> {
        let (_, found) = self.mappings.range(..=address).next_back()?;
        (address - found.address < found.bytes).then_some(found)
    }

    fn has_mapping_in(&self, address: usize, bytes: usize) -> bool {
        self.mapping(address).is_some()
            || self
                .mappings
                .range(address..address + bytes)
                .next()
                .is_some()
    }

    /// Those that follow each other without a gap, from the one that holds `address`.
    fn run_from(&self, address: usize) -> impl Iterator<Item = &Mapping> {
        std::iter::successors(self.mapping(address), |it| {
            self.mappings.get(&(it.address + it.bytes))
        })
    }

    /// How far devices may go on from `address`, or `None` if it is not reserved.
    pub fn accessible_from(&self, address: usize) -> Option<usize> {
        self.reserved_from(address)?;
        let last = self
            .run_from(address)
            .take_while(|it| it.widest_access() != 0)
            .last();
        Some(last.map_or(0, |it| it.address + it.bytes - address))
    }

    pub fn map(
        &mut self,
        address: usize,
        bytes: usize,
        offset: usize,
        id: PagesId,
    ) -> Result<&Mapping> {
        let pages = self.pages.get(id)?;
        require(
            pages.retained != 0 && bytes != 0 && address.is_multiple_of(page_bytes(pages.target)?),
        )?;
        require_or(offset == 0 && bytes == pages.bytes, Error::NotSupported)?;
        require(self.is_reserved(address, bytes) && !self.has_mapping_in(address, bytes))?;
        pages.target.page(Paging::Map, address, bytes, pages.raw)?;
        let (device, access) = (pages.target.ordinal, BTreeMap::new());
        self.pages[id].mapped += 1;
        let mapping = Mapping {
            address,
            bytes,
            device,
            pages: id,
            access,
        };
        Ok(self.mappings.entry(address).or_insert(mapping))
    }

    /// Returns the addresses of the mappings that have gone. As in CUDA, gaps are no error.
    pub fn unmap(&mut self, address: usize, bytes: usize) -> Result<Vec<usize>> {
        require(bytes != 0 && self.is_reserved(address, bytes))?;
        let cuts = |at: usize| self.mapping(at).is_some_and(|it| it.address != at);
        require(!cuts(address) && !cuts(address + bytes))?;
        let starts = Vec::from_iter(
            self.mappings
                .range(address..address + bytes)
                .map(|it| *it.0),
        );
        for start in &starts {
            let (id, bytes) = (self.mappings[start].pages, self.mappings[start].bytes);
            self.pages[id]
                .target
                .page(Paging::Unmap, *start, bytes, 0)?;
            self.mappings.remove(start);
            self.pages[id].mapped -= 1;
            self.destroy_if_unused(id)?;
        }
        Ok(starts)
    }

    /// SYCL has one access mode for all devices, so it gets the widest.
    pub fn set_access(
        &mut self,
        address: usize,
        bytes: usize,
        device: usize,
        flags: u32,
    ) -> Result {
        let end = address.checked_add(bytes).ok_or(Error::InvalidValue)?;
        let last = self
            .run_from(address)
            .take_while(|it| it.address < end)
            .last();
        require(
            self.mappings.contains_key(&address)
                && last.is_some_and(|it| it.address + it.bytes == end),
        )?;
        for mapping in self.mappings.range_mut(address..end).map(|it| it.1) {
            mapping.access.insert(device, flags);
            let (target, widest) = (self.pages[mapping.pages].target, mapping.widest_access());
            target.page(
                Paging::Protect,
                mapping.address,
                mapping.bytes,
                widest as usize,
            )?;
        }
        Ok(())
    }
}
