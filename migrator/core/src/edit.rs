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

/// Sorts the edits, and leaves out each that starts within an earlier one.
pub fn outermost(mut edits: Vec<Edit>) -> Vec<Edit> {
    edits.sort_by_key(|edit| edit.range.start);
    edits.dedup_by(|inner, outer| inner.range.start < outer.range.end);
    edits
}

/// The edits that do what `first` does and then `second`. `between` is the text that `first` gives.
pub fn compose(first: &[Edit], between: &[u8], second: &[Edit]) -> Vec<Edit> {
    let written = written_ranges(first).chain(second.iter().map(|edit| edit.range.clone()));
    let mut changed: Vec<_> = written.collect();
    changed.sort_unstable_by_key(|range| range.start);
    changed.dedup_by(|next, kept| {
        let touches = next.start <= kept.end;
        if touches {
            kept.end = kept.end.max(next.end);
        }
        touches
    });
    let (mut rest, origins) = (second, Origins::new(first));
    let joined = changed.into_iter().map(|range| {
        let within = rest.partition_point(|edit| edit.range.start <= range.end);
        let own = rest.split_off(..within).unwrap_or_default();
        let moved = own.iter().map(|edit| {
            let start = edit.range.start - range.start;
            Edit::new(start..start + edit.range.len(), &*edit.replacement)
        });
        let text = apply(&between[range.clone()], &moved.collect::<Vec<_>>());
        Edit::new(origins.of(range), text)
    });
    joined.collect()
}

/// Where each replacement stands once the edits are made.
fn written_ranges(edits: &[Edit]) -> impl Iterator<Item = Range<usize>> {
    edits.iter().scan((0, 0), |(added, removed), edit| {
        let start = edit.range.start + *added - *removed;
        *added += edit.replacement.len();
        *removed += edit.range.len();
        Some(start..start + edit.replacement.len())
    })
}

/// Leads from an edited text back to the original, for edits that each write something.
pub struct Origins(Vec<(Range<usize>, Range<usize>)>);

impl Origins {
    pub fn new(edits: &[Edit]) -> Self {
        let replaced = edits.iter().map(|edit| edit.range.clone());
        Origins(written_ranges(edits).zip(replaced).collect())
    }

    /// Any part of a replacement leads to all that it replaced.
    pub fn of(&self, range: Range<usize>) -> Range<usize> {
        let back = |at: usize, within: fn(&Range<usize>) -> usize| {
            let before = self.0.partition_point(|(written, _)| written.start < at);
            match self.0[..before].last() {
                Some((written, replaced)) if at < written.end => within(replaced),
                Some((written, replaced)) => replaced.end + (at - written.end),
                None => at,
            }
        };
        back(range.start, |replaced| replaced.start)..back(range.end, |replaced| replaced.end)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn composed_edits_do_what_both_lists_do() {
        let original = b"abcdefgh";
        let first = [Edit::new(1..3, "XYZ"), Edit::new(5..6, "W")];
        let between = apply(original, &first);
        let ends = || 0..=between.len();
        for (start, end) in ends().flat_map(|start| ends().map(move |end| (start, end))) {
            for later in ends().filter(|&later| start <= end && end <= later) {
                let second = [Edit::new(start..end, "12"), Edit::new(later..later, "3")];
                let composed = compose(&first, &between, &second);
                assert_eq!(apply(original, &composed), apply(&between, &second));
            }
        }
    }
}
