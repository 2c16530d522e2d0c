//! Byte offsets of a buffer as the protocol's positions, in the unit that the client counts.

use std::ops::Range;

use graphshift_core::Edit;

use lsp_types::{Position, PositionEncodingKind, TextEdit};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Unit {
    Utf8,
    #[default]
    Utf16,
}

impl Unit {
    pub fn kind(self) -> PositionEncodingKind {
        match self {
            Unit::Utf8 => PositionEncodingKind::UTF8,
            Unit::Utf16 => PositionEncodingKind::UTF16,
        }
    }

    fn count(self, character: char) -> usize {
        match self {
            Unit::Utf8 => character.len_utf8(),
            Unit::Utf16 => character.len_utf16(),
        }
    }
}

pub struct Positions<'a> {
    text: &'a str,
    unit: Unit,
    line_starts: Vec<usize>,
}

impl<'a> Positions<'a> {
    pub fn of_buffer(text: &'a str, unit: Unit) -> Self {
        let bytes = text.as_bytes();
        let ends = memchr::memchr2_iter(b'\n', b'\r', bytes)
            .filter(|&at| !bytes[at..].starts_with(b"\r\n"));
        let line_starts = [0].into_iter().chain(ends.map(|at| at + 1)).collect();
        Positions {
            text,
            unit,
            line_starts,
        }
    }

    /// For a file that the editor has yet to open, which it will do without the byte order mark.
    pub fn of_file(text: &'a str, unit: Unit) -> Self {
        let mut positions = Positions::of_buffer(text, unit);
        positions.line_starts[0] = text.len() - text.strip_prefix('\u{FEFF}').unwrap_or(text).len();
        positions
    }

    pub fn position(&self, offset: usize) -> Position {
        let offset = offset.max(self.line_starts[0]);
        let line = self.line_starts.partition_point(|&start| start <= offset) - 1;
        let start = self.line_starts[line];
        let before = self.text[start..]
            .char_indices()
            .take_while(|&(at, _)| start + at < offset);
        let character: usize = before.map(|(_, found)| self.unit.count(found)).sum();
        Position::new(line as u32, character as u32)
    }

    /// A position past the end of its line, or of the text, stands for that end.
    pub fn offset(&self, position: Position) -> usize {
        let Some(&start) = self.line_starts.get(position.line as usize) else {
            return self.text.len();
        };
        let mut counted = 0;
        for (at, found) in self.text[start..].char_indices() {
            if counted >= position.character as usize || matches!(found, '\r' | '\n') {
                return start + at;
            }
            counted += self.unit.count(found);
        }
        self.text.len()
    }

    pub fn range(&self, bytes: &Range<usize>) -> lsp_types::Range {
        lsp_types::Range::new(self.position(bytes.start), self.position(bytes.end))
    }

    /// Edits that touch become one, since editors differ on the order of those at one position.
    pub fn edits(&self, edits: &[Edit]) -> Vec<TextEdit> {
        let runs = edits.chunk_by(|first, next| first.range.end == next.range.start);
        let join = |run: &[Edit]| {
            let text: Vec<u8> = run
                .iter()
                .flat_map(|edit| &edit.replacement)
                .copied()
                .collect();
            let mut range = self.range(&(run[0].range.start..run[run.len() - 1].range.end));
            // Vim holds an empty file as one empty line, which would stay behind the new text.
            range.end.line += u32::from(self.text.is_empty());
            TextEdit::new(range, String::from_utf8_lossy(&text).into_owned())
        };
        runs.map(join).collect()
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(8), ..ProptestConfig::default() })]

        #[test]
        fn a_position_leads_back_to_its_offset(text in "[aé€😀\r\n]{0,30}") {
            for unit in [Unit::Utf8, Unit::Utf16] {
                let positions = Positions::of_buffer(&text, unit);
                let splits_line_end = |at: usize| text[..at].ends_with('\r') && text[at..].starts_with('\n');
                for at in (0..=text.len()).filter(|&at| text.is_char_boundary(at) && !splits_line_end(at)) {
                    prop_assert_eq!(positions.offset(positions.position(at)), at);
                }
            }
        }
    }
}
