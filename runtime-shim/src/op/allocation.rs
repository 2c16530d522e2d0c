//! What an allocation node asks for.

/// Has the layout of `gsMemAccessDesc`.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Access {
    pub location_type: u32,
    pub location: i32,
    pub flags: u32,
}

layout! { Access = gsMemAccessDesc { location_type: location, flags: flags } }
layout! { Access = GSmemAccessDesc { location_type: location, flags: flags } }
layout! { Access: part of gsMemLocation { location_type: type_, location: id } }

pub struct Allocation {
    pub bytes: usize,
    /// This and the next are only read back.
    pub pool_limit: usize,
    pub access: Box<[Access]>,
}
