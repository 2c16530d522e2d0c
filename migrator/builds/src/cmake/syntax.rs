//! CMake's language, as far as a rewriter needs it. Parsing never fails.

use std::ops::Range;

/// Generator expressions that nest deeper are taken as plain words.
const MAX_DEPTH: usize = 32;

/// A CMake file. Its text is ASCII, with every other byte masked, so that offsets are the file's own.
pub struct Script {
    pub text: String,
    pub commands: Vec<Command>,
    /// Where a command starts that never ends.
    pub unclosed: Option<usize>,
}

pub struct Command {
    /// In lower case.
    pub name: String,
    /// From the name to the closing parenthesis.
    pub range: Range<usize>,
    pub items: Vec<Item>,
}

/// An argument, or a part of one.
pub struct Item {
    pub range: Range<usize>,
    /// Without the quotes, or the condition, around it.
    pub inner: Range<usize>,
    pub kind: ItemKind,
    pub children: Vec<Item>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ItemKind {
    Word,
    Quoted,
    /// `$<condition:children>`
    Conditional,
    /// `[[text]]`
    Bracket,
}

impl Command {
    pub fn name_range(&self) -> Range<usize> {
        self.range.start..self.range.start + self.name.len()
    }
}

impl Script {
    pub fn parse(bytes: &[u8]) -> Script {
        let masked = |&byte: &u8| char::from(if byte.is_ascii() { byte } else { 0x1A });
        let text: String = bytes.iter().map(masked).collect();
        let parser = Parser(text.as_bytes());
        let (mut commands, mut unclosed, mut at) = (Vec::new(), None, 0);
        while let Some(&byte) = parser.0.get(at) {
            if byte == b'#' {
                at = parser.comment_end(at);
                continue;
            }
            let name_end = parser.skip(at, is_name_byte);
            let open = parser.skip(name_end, |byte| matches!(byte, b' ' | b'\t'));
            if name_end == at || parser.0.get(open) != Some(&b'(') {
                at = name_end.max(at + 1);
                continue;
            }
            let Some(close) = parser.closing_parenthesis(open) else {
                unclosed = Some(at);
                break;
            };
            commands.push(Command {
                name: text[at..name_end].to_ascii_lowercase(),
                range: at..close + 1,
                items: parser.items(open + 1..close, false, 0),
            });
            at = close + 1;
        }
        Script {
            text,
            commands,
            unclosed,
        }
    }

    /// An item's text, without its quotes.
    pub fn value(&self, item: &Item) -> &str {
        match item.kind {
            ItemKind::Conditional => &self.text[item.range.clone()],
            _ => &self.text[item.inner.clone()],
        }
    }

    /// The value of a command's argument, or nothing.
    pub fn argument(&self, command: &Command, index: usize) -> &str {
        command.items.get(index).map_or("", |item| self.value(item))
    }

    pub fn has_argument(&self, command: &Command, value: &str) -> bool {
        command.items.iter().any(|item| self.value(item) == value)
    }

    /// Each run of letters, digits and underscores in `range`.
    pub fn names(&self, range: Range<usize>) -> impl Iterator<Item = Range<usize>> {
        let parser = Parser(&self.text.as_bytes()[..range.end]);
        let mut at = range.start;
        std::iter::from_fn(move || {
            let start = parser.skip(at, |byte| !is_name_byte(byte));
            at = parser.skip(start, is_name_byte);
            (start < at).then_some(start..at)
        })
    }
}

pub fn is_name_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_'
}

/// `text` as it is written between quotes.
pub fn escaped(text: &[u8]) -> Vec<u8> {
    let of_byte = |&byte: &u8| match byte {
        b'"' | b'\\' | b'$' | b';' => vec![b'\\', byte],
        b'\n' => b"\\n".to_vec(),
        _ => vec![byte],
    };
    text.iter().flat_map(of_byte).collect()
}

struct Parser<'a>(&'a [u8]);

impl Parser<'_> {
    fn skip(&self, from: usize, wanted: impl Fn(u8) -> bool) -> usize {
        from + self.0[from..].iter().take_while(|&&b| wanted(b)).count()
    }

    /// The end of the `[==[ ... ]==]` that starts at `at`, if one does.
    fn bracket_end(&self, at: usize) -> Option<usize> {
        self.0.get(at).filter(|&&byte| byte == b'[')?;
        let second = self.skip(at + 1, |byte| byte == b'=');
        self.0.get(second).filter(|&&byte| byte == b'[')?;
        let closer = [b"]", &self.0[at + 1..second], b"]"].concat();
        let found = memchr::memmem::find(&self.0[second..], &closer);
        Some(found.map_or(self.0.len(), |found| second + found + closer.len()))
    }

    fn comment_end(&self, hash: usize) -> usize {
        let line_end = || self.skip(hash, |byte| !matches!(byte, b'\n' | b'\r'));
        self.bracket_end(hash + 1).unwrap_or_else(line_end)
    }

    /// Just past the quote that closes the one at `open`.
    fn quote_end(&self, open: usize) -> usize {
        let mut at = open + 1;
        while let Some(&byte) = self.0.get(at) {
            at += if byte == b'\\' { 2 } else { 1 };
            if byte == b'"' {
                break;
            }
        }
        at.min(self.0.len())
    }

    fn closing_parenthesis(&self, open: usize) -> Option<usize> {
        let (mut at, mut depth) = (open, 0_usize);
        loop {
            at = match *self.0.get(at)? {
                b'(' => {
                    depth += 1;
                    at + 1
                }
                b')' if depth == 1 => return Some(at),
                b')' => {
                    depth -= 1;
                    at + 1
                }
                b'#' => self.comment_end(at),
                b'"' => self.quote_end(at),
                b'\\' => at + 2,
                b'[' if b" \t\r\n(".contains(&self.0[at - 1]) => {
                    self.bracket_end(at).unwrap_or(at + 1)
                }
                _ => at + 1,
            };
        }
    }

    /// The first colon and the closing `>` of the generator expression at `start`.
    fn expression(&self, start: usize, limit: usize) -> Option<(Option<usize>, usize)> {
        let (mut depth, mut colon) = (0, None);
        for at in start..limit {
            match self.0[at] {
                b'$' if self.0.get(at + 1) == Some(&b'<') => depth += 1,
                b':' if depth == 1 => colon = colon.or(Some(at)),
                b'>' if depth == 1 => return Some((colon, at)),
                b'>' => depth -= 1,
                _ => {}
            }
        }
        None
    }

    fn items(&self, range: Range<usize>, is_quoted: bool, depth: usize) -> Vec<Item> {
        let (mut items, mut at) = (Vec::new(), range.start);
        // Once an expression has no end, looking for those of the rest could take quadratic time.
        let mut is_balanced = depth < MAX_DEPTH;
        while at < range.end {
            let rest = &self.0[at..range.end];
            let item = match rest {
                [b' ' | b'\t' | b'\r' | b'\n' | b';', ..] | [b'\\', b'\r' | b'\n', ..] => {
                    at += 1;
                    continue;
                }
                [b'#', ..] if !is_quoted => {
                    at = self.comment_end(at);
                    continue;
                }
                [b'(' | b')', ..] if !is_quoted => leaf(at..at + 1, ItemKind::Word),
                [b'"', _, ..] if !is_quoted => {
                    let end = self.quote_end(at).min(range.end);
                    let shell = usize::from(rest.starts_with(b"\"SHELL:") && end > at + 7) * 6;
                    Item {
                        range: at..end,
                        inner: at + 1..end - 1,
                        kind: ItemKind::Quoted,
                        children: self.items(at + 1 + shell..end - 1, true, depth),
                    }
                }
                _ => match self.bracket_end(at).filter(|_| !is_quoted) {
                    Some(end) => leaf(at..end.min(range.end), ItemKind::Bracket),
                    None => self.word(at..range.end, is_quoted, depth, &mut is_balanced),
                },
            };
            at = item.range.end;
            items.push(item);
        }
        items
    }

    fn word(
        &self,
        range: Range<usize>,
        is_quoted: bool,
        depth: usize,
        is_balanced: &mut bool,
    ) -> Item {
        let mut at = range.start;
        while at < range.end {
            let rest = &self.0[at..range.end];
            at = match rest {
                [b' ' | b'\t' | b'\r' | b'\n' | b';', ..] | [b'\\', b'\r' | b'\n', ..] => break,
                [b'(' | b')' | b'#', ..] if !is_quoted => break,
                [b'"', ..] if !is_quoted => self.quote_end(at),
                [b'\\', ..] => at + 2,
                [b'$', b'<', head @ ..] if *is_balanced => match self.expression(at, range.end) {
                    Some((Some(colon), close)) if at == range.start && wraps_a_list(head) => {
                        let shell = usize::from(self.0[colon..close].starts_with(b":SHELL:")) * 6;
                        return Item {
                            range: at..close + 1,
                            inner: colon + 1..close,
                            kind: ItemKind::Conditional,
                            children: self.items(colon + 1 + shell..close, is_quoted, depth + 1),
                        };
                    }
                    Some((_, close)) => close + 1,
                    None => {
                        *is_balanced = false;
                        at + 1
                    }
                },
                _ => at + 1,
            };
        }
        leaf(range.start..at.min(range.end), ItemKind::Word)
    }
}

fn wraps_a_list(head: &[u8]) -> bool {
    let starts: [&[u8]; 5] = [
        b"$",
        b"BUILD_INTERFACE:",
        b"LINK_ONLY:",
        b"DEVICE_LINK:",
        b"INSTALL_INTERFACE:",
    ];
    starts.iter().any(|start| head.starts_with(start))
}

fn leaf(range: Range<usize>, kind: ItemKind) -> Item {
    Item {
        inner: range.clone(),
        range,
        kind,
        children: Vec::new(),
    }
}
