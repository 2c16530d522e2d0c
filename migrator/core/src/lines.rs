//! Byte offsets as lines and columns.

use std::borrow::Cow;
use std::ops::Range;

use crate::encoding::Encoding;

const BOM: char = '\u{FEFF}';

/// A place in a file. Both count from 1, and the column counts characters.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Position {
    pub line: usize,
    pub column: usize,
}

/// The lines of a file in any encoding. LF, CRLF and a lone CR each end a line.
pub struct LineIndex<'a> {
    bytes: &'a [u8],
    encoding: Encoding,
    starts: Vec<usize>,
}

impl<'a> LineIndex<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        let encoding = Encoding::detect(bytes);
        let mut chars = encoding.chars(bytes).peekable();
        chars.next_if(|&(_, first)| first == BOM);
        let mut starts = vec![chars.peek().map_or(bytes.len(), |&(at, _)| at)];
        if encoding.is_utf16() {
            while let Some((at, found)) = chars.next() {
                let before_feed = matches!(chars.peek(), Some((_, '\n')));
                if found == '\n' || (found == '\r' && !before_feed) {
                    starts.push(at + 2);
                }
            }
        } else {
            let ends = memchr::memchr2_iter(b'\n', b'\r', bytes);
            let ends = ends.filter(|&at| !bytes[at..].starts_with(b"\r\n"));
            starts.extend(ends.map(|at| at + 1));
        }
        LineIndex {
            bytes,
            encoding,
            starts,
        }
    }

    pub fn line_count(&self) -> usize {
        self.starts.len()
    }

    /// The bytes of a line, counted from 1, with its line end. Empty past the last line.
    pub fn line_range(&self, line: usize) -> Range<usize> {
        let start_of = |index| self.starts.get(index).map_or(self.bytes.len(), |&at| at);
        start_of(line.saturating_sub(1))..start_of(line)
    }

    /// A line for display, without its line end.
    pub fn line_text(&self, line: usize) -> Cow<'a, str> {
        match self.encoding.decode(&self.bytes[self.line_range(line)]) {
            Cow::Borrowed(text) => text.trim_end_matches(['\r', '\n']).into(),
            Cow::Owned(text) => text.trim_end_matches(['\r', '\n']).to_owned().into(),
        }
    }

    pub fn position(&self, offset: usize) -> Position {
        let (line, before) = self.line_before(offset);
        Position {
            line,
            column: before.chars().count() + 1,
        }
    }

    /// The line and the column in UTF-16 units, both from 0, as editors count.
    pub fn utf16_position(&self, offset: usize) -> (usize, usize) {
        let (line, before) = self.line_before(offset);
        (line - 1, before.encode_utf16().count())
    }

    /// The reverse of [`Self::utf16_position`]. A column past the line's end stands for that end.
    pub fn utf16_offset(&self, line: usize, column: usize) -> usize {
        let range = self.line_range(line.saturating_add(1));
        let mut units = 0;
        for (at, found) in self.encoding.chars(&self.bytes[range.clone()]) {
            if units >= column || matches!(found, '\r' | '\n') {
                return range.start + at;
            }
            units += found.len_utf16();
        }
        range.end
    }

    fn line_before(&self, offset: usize) -> (usize, Cow<'a, str>) {
        let offset = offset.clamp(self.starts[0], self.bytes.len());
        let line = self.starts.partition_point(|&start| start <= offset);
        let before = &self.bytes[self.starts[line - 1]..offset];
        (line, self.encoding.decode(before))
    }
}
