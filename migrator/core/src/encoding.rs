//! Sources as people save them. The engine works on ASCII-compatible bytes and leaves the rest alone,
//! so only UTF-16 is decoded.

use std::borrow::Cow;

use encoding_rs::mem::decode_latin1;
use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE};

use crate::diagnostic::Diagnostic;
use crate::edit::Edit;

pub const UTF8_BOM: &[u8] = b"\xEF\xBB\xBF";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Encoding {
    Utf8,
    Utf16Le,
    Utf16Be,
    /// Shift-JIS, whose second bytes can look like ASCII.
    ShiftJis,
    /// GBK or Big5, whose second bytes can look like ASCII.
    Gbk,
    /// Any other: taken as Latin-1.
    SingleByte,
}

impl Encoding {
    pub fn detect(bytes: &[u8]) -> Encoding {
        match bytes {
            [0xFF, 0xFE, ..] | [1..=0x7F, 0, 1..=0x7F, 0, ..] => Encoding::Utf16Le,
            [0xFE, 0xFF, ..] | [0, 1..=0x7F, 0, 1..=0x7F, ..] => Encoding::Utf16Be,
            _ if str::from_utf8(bytes).is_ok() => Encoding::Utf8,
            _ => [Encoding::ShiftJis, Encoding::Gbk]
                .into_iter()
                .filter_map(|encoding| Some((encoding.unpaired_bytes(bytes)?, encoding)))
                .min_by_key(|&(unpaired, _)| unpaired)
                .map_or(Encoding::SingleByte, |(_, encoding)| encoding),
        }
    }

    pub fn is_utf16(self) -> bool {
        matches!(self, Encoding::Utf16Le | Encoding::Utf16Be)
    }

    fn leads_pair(self, byte: u8) -> bool {
        match self {
            Encoding::ShiftJis => matches!(byte, 0x81..=0x9F | 0xE0..=0xFC),
            Encoding::Gbk => matches!(byte, 0x81..=0xFE),
            _ => false,
        }
    }

    /// How many bytes above ASCII stand alone. None if a lead byte has no second byte, or the text
    /// is just accented Latin words.
    fn unpaired_bytes(self, bytes: &[u8]) -> Option<usize> {
        let (mut unpaired, mut unlike_latin) = (0, false);
        for character in self.pairs(bytes) {
            match *character {
                [lead, second @ (0x40..=0x7E | 0x80..=0xFE)] => {
                    unlike_latin |= lead < 0xC0 || second >= 0x80;
                }
                [byte] if !self.leads_pair(byte) => unpaired += usize::from(!byte.is_ascii()),
                _ => return None,
            }
        }
        unlike_latin.then_some(unpaired)
    }

    /// The bytes of each character of a double-byte encoding.
    fn pairs(self, mut bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
        std::iter::from_fn(move || {
            let length = if self.leads_pair(*bytes.first()?) {
                2
            } else {
                1
            };
            bytes.split_off(..length.min(bytes.len()))
        })
    }

    /// Each character of `bytes`, which start and end with one, and the offset at which it starts.
    pub(crate) fn chars(self, bytes: &[u8]) -> impl Iterator<Item = (usize, char)> {
        let (text, mut decoded, mut at) = (self.decode(bytes), 0, 0);
        std::iter::from_fn(move || {
            let (start, found) = (at, text[decoded..].chars().next()?);
            decoded += found.len_utf8();
            at += match self {
                Encoding::Utf8 => found.len_utf8(),
                Encoding::Utf16Le | Encoding::Utf16Be => 2 * found.len_utf16(),
                _ => 1 + usize::from(self.leads_pair(bytes[start])),
            };
            Some((start, found))
        })
    }

    /// `bytes` as text for display. Characters of the double-byte encodings come as U+FFFD, since the
    /// bytes tell only where those end, and not which character set is meant.
    pub fn decode(self, bytes: &[u8]) -> Cow<'_, str> {
        match self {
            Encoding::Utf8 => UTF_8.decode_without_bom_handling(bytes).0,
            Encoding::Utf16Le => UTF_16LE.decode_without_bom_handling(bytes).0,
            Encoding::Utf16Be => UTF_16BE.decode_without_bom_handling(bytes).0,
            Encoding::SingleByte => decode_latin1(bytes),
            Encoding::ShiftJis | Encoding::Gbk => {
                let shown = |bytes: &[u8]| match bytes {
                    &[byte @ ..0x80] => char::from(byte),
                    _ => char::REPLACEMENT_CHARACTER,
                };
                self.pairs(bytes).map(shown).collect()
            }
        }
    }
}

/// A whole file as text for display, whatever its encoding.
pub fn to_text(bytes: &[u8]) -> Cow<'_, str> {
    Encoding::detect(bytes).decode(bytes)
}

/// A source in the form that the engine reads.
pub struct Decoded<'a> {
    original: &'a [u8],
    pub encoding: Encoding,
    /// The original bytes, or UTF-8 for a UTF-16 file.
    pub text: Cow<'a, [u8]>,
}

impl<'a> Decoded<'a> {
    pub fn new(original: &'a [u8]) -> Self {
        let encoding = Encoding::detect(original);
        let text = if encoding.is_utf16() {
            Cow::Owned(encoding.decode(original).into_owned().into_bytes())
        } else {
            Cow::Borrowed(original)
        };
        Decoded {
            original,
            encoding,
            text,
        }
    }

    /// The text at the same offsets, with no second byte of a character looking like a backslash.
    pub fn scannable(&self) -> Cow<'_, [u8]> {
        if !matches!(self.encoding, Encoding::ShiftJis | Encoding::Gbk) {
            return Cow::Borrowed(&self.text);
        }
        let mut masked = self.text.to_vec();
        for (at, _) in self.encoding.chars(&self.text) {
            if self.encoding.leads_pair(self.text[at]) {
                masked[at + 1] = 0x80;
            }
        }
        Cow::Owned(masked)
    }

    /// Turns edits and diagnostics of `text` into ones of the original bytes.
    pub fn encode(&self, edits: &mut [Edit], diagnostics: &mut [Diagnostic]) {
        if !self.encoding.is_utf16() {
            return;
        }
        let mut offsets = Vec::with_capacity(self.text.len() + 1);
        for (at, found) in self.encoding.chars(self.original) {
            offsets.extend(std::iter::repeat_n(at as u32, found.len_utf8()));
        }
        offsets.push(self.original.len() as u32);
        let ranges = edits.iter_mut().map(|edit| &mut edit.range);
        for range in ranges.chain(diagnostics.iter_mut().map(|found| &mut found.range)) {
            *range = offsets[range.start] as usize..offsets[range.end] as usize;
        }
        for edit in edits {
            edit.replacement = String::from_utf8_lossy(&edit.replacement)
                .encode_utf16()
                .flat_map(|unit| match self.encoding {
                    Encoding::Utf16Be => unit.to_be_bytes(),
                    _ => unit.to_le_bytes(),
                })
                .collect();
        }
    }
}
