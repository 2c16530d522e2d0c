//! Filling rows of memory with a value of one, two or four bytes.

use crate::backend::Command;
use crate::error::{Error, Result, require};

/// Has the layout of `gsMemsetParams`.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(C)]
pub struct Fill {
    pub address: usize,
    pub pitch: usize,
    pub value: u32,
    pub element_bytes: u32,
    /// In elements.
    pub width: usize,
    pub height: usize,
}

layout! { Fill = gsMemsetParams {
    address: dst, pitch: pitch, value: value, element_bytes: elementSize, width: width,
    height: height,
} }
layout! { Fill = GS_MEMSET_NODE_PARAMS {
    address: dst, pitch: pitch, value: value, element_bytes: elementSize, width: width,
    height: height,
} }
layout! { Fill: part of GS_MEMSET_NODE_PARAMS_v2 {
    address: dst, pitch: pitch, value: value, element_bytes: elementSize, width: width,
    height: height,
} }

impl Fill {
    pub fn linear(address: usize, value: u32, element_bytes: u32, width: usize) -> Self {
        Self {
            address,
            pitch: 0,
            value,
            element_bytes,
            width,
            height: 1,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.width == 0 || self.height == 0
    }

    /// The bytes from its first to its last, if CUDA allows its shape.
    pub fn checked_span(&self) -> Result<usize> {
        let element = self.element_bytes as usize;
        require(matches!(element, 1 | 2 | 4) && !self.is_empty())?;
        require(self.address != 0 && self.address.is_multiple_of(element))?;
        let row = self.width.checked_mul(element).ok_or(Error::InvalidValue)?;
        require(self.height == 1 || (self.pitch >= row && self.pitch.is_multiple_of(element)))?;
        let earlier_rows = self.pitch.saturating_mul(self.height - 1);
        Ok(earlier_rows.saturating_add(row))
    }

    /// CUDA lets an executable graph's fill change its length, but not the shape of its rows.
    pub fn can_become(&self, new: &Self) -> bool {
        let shape = |fill: &Self| (fill.pitch, fill.element_bytes, fill.width, fill.height);
        (self.height == 1 && new.height == 1) || shape(self) == shape(new)
    }

    pub fn command(&self) -> Command {
        let gapless = self.pitch == self.width * self.element_bytes as usize;
        let (width, height) = if gapless {
            (self.width * self.height, 1)
        } else {
            (self.width, self.height)
        };
        Command::Fill {
            address: self.address,
            pitch: self.pitch,
            width,
            height,
            value: self.value,
            element_bytes: self.element_bytes,
        }
    }
}
