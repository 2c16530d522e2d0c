//! Byte-range edits. Bytes outside an edit never change.

use std::ops::Range;

/// Replaces a range of the original bytes; an empty range inserts.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Edit {
    pub range: Range<usize>,
    pub replacement: Vec<u8>,
}

impl Edit {
    pub fn new(range: Range<usize>, replacement: impl Into<Vec<u8>>) -> Self {
        Edit {
            range,
            replacement: replacement.into(),
        }
    }
}

/// Returns `bytes` with `edits` made.
///
/// # Panics
/// If the edits are not sorted, disjoint and within `bytes`.
pub fn apply(bytes: &[u8], edits: &[Edit]) -> Vec<u8> {
    let added: usize = edits.iter().map(|edit| edit.replacement.len()).sum();
    let mut output = Vec::with_capacity(bytes.len() + added);
    let mut copied = 0;
    for edit in edits {
        output.extend_from_slice(&bytes[copied..edit.range.start]);
        output.extend_from_slice(&edit.replacement);
        copied = edit.range.end;
    }
    output.extend_from_slice(&bytes[copied..]);
    output
}
