//! Template arguments, and the qualified names and lists that hold them. Without types this is a guess,
//! so the bodies of device functions are read from trees.

use super::lexer::punct;
use super::source::{Source, Span};
use super::word::Word;

/// How far a search for the end of template arguments goes, in tokens outside brackets.
const LONGEST_TEMPLATE_ARGUMENTS: usize = 500;

impl Source<'_> {
    /// The last token of `space` in `space::name`.
    pub fn qualifier(&self, name: usize) -> Option<usize> {
        let last = name
            .checked_sub(2)
            .filter(|_| self.punct(name - 1) == punct::SCOPE)?;
        match self.punct(last) {
            b'>' => self.angle_start(last).map(|open| open - 1),
            _ => self.is_identifier(last).then_some(last),
        }
    }

    /// The `>` that closes the template arguments at `open`.
    pub fn angle_end(&self, open: usize) -> Option<usize> {
        let mut depth = 0;
        for at in self
            .top_level(open..usize::MAX)
            .take(LONGEST_TEMPLATE_ARGUMENTS)
        {
            match self.punct(at) {
                b'<' if self.opens_angle(at) => depth += 1,
                _ if depth == 0 || self.ends_group(at) => break,
                b'>' if depth == 1 => return Some(at),
                b'>' => depth -= 1,
                b';' => break,
                // As in `a = n < 8, b = t > n`. Only a template's parameters have defaults.
                b'=' if self.word(open - 1) != Word::Template => break,
                // A function's body.
                b'{' if self.punct(at - 1) == b')' => break,
                _ => {}
            }
        }
        None
    }

    /// The `>` that closes the template parameters at `open`. Where a comparison leaves the angles
    /// unpaired, it is the last before the declaration proper.
    pub fn template_parameters_end(&self, open: usize) -> Option<usize> {
        let rest = self
            .top_level(open..usize::MAX)
            .take(LONGEST_TEMPLATE_ARGUMENTS);
        let head = rest.take_while(|&at| {
            let word = self.word(at);
            let starts_declaration =
                word.is_space() || matches!(word, Word::Static | Word::Inline | Word::Requires);
            !starts_declaration && !self.ends_group(at) && !b";{".contains(&self.punct(at))
        });
        self.angle_end(open)
            .or_else(|| head.filter(|&at| self.punct(at) == b'>').last())
    }

    /// Whether `template <>` starts here.
    pub fn is_explicit_specialization(&self, at: usize) -> bool {
        self.word(at) == Word::Template && self.punct(at + 2) == b'>'
    }

    fn opens_angle(&self, at: usize) -> bool {
        self.is_name(at - 1) && self.punct(at + 1) != b'<'
    }

    /// The `<` that opens the template arguments which end at `close`.
    pub fn angle_start(&self, close: usize) -> Option<usize> {
        let (mut at, mut depth) = (close, 0);
        for _ in 0..LONGEST_TEMPLATE_ARGUMENTS {
            match self.punct(at) {
                b'>' => depth += 1,
                b'<' if self.opens_angle(at) && depth == 1 => return Some(at),
                b'<' if self.opens_angle(at) => depth -= 1,
                b')' | b']' | b'}' if self.partner(at) != 0 => at = self.partner(at),
                b';' | b'(' | b'[' | b'{' => break,
                _ if self.is_boundary(at) => break,
                _ => {}
            }
            at -= 1;
        }
        None
    }

    /// The token after this one, its brackets or the template arguments that it opens.
    pub fn after_angles(&self, at: usize) -> usize {
        match self.punct(at) {
            b'<' => self.angle_end(at).unwrap_or(at) + 1,
            _ => self.after(at),
        }
    }

    /// The tokens of a span that lie in no bracket and in no template arguments.
    pub fn outside_angles(&self, span: Span) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(span.start), |&at| Some(self.after_angles(at)))
            .take_while(move |&at| at < span.end)
    }

    /// Whether the keyword stands in the span, outside its brackets.
    pub fn has_word(&self, span: Span, word: Word) -> bool {
        self.top_level(span).any(|at| self.word(at) == word)
    }

    /// The token after a name such as `::a::b<T>::c##d`.
    pub fn name_end(&self, start: usize) -> usize {
        let mut at = start + usize::from(self.punct(start) == punct::SCOPE);
        while self.is_name(at)
            || (at > start && self.punct(at - 1) == punct::PASTE && !self.ends_group(at))
        {
            at += 1 + usize::from(self.word(at) == Word::Template);
            if self.punct(at) == b'<' {
                at = self.angle_end(at).map_or(at, |close| close + 1);
            }
            if !matches!(self.punct(at), punct::SCOPE | punct::PASTE) {
                break;
            }
            at += 1;
        }
        at
    }

    /// The first token of the name that ends with `last`.
    pub fn name_start(&self, last: usize) -> usize {
        let mut at = last;
        loop {
            if self.punct(at) == b'>' {
                at = self.angle_start(at).map_or(at, |open| open - 1);
            }
            at -= usize::from(self.word(at - 1) == Word::Template || self.punct(at - 1) == b'~');
            match self.punct(at - 1) {
                punct::PASTE if !self.is_boundary(at - 2) => at -= 2,
                punct::SCOPE if self.qualifier(at).is_some() => at -= 2,
                punct::SCOPE => return at - 1,
                _ => return at,
            }
        }
    }

    /// The pieces of a list. Commas within template arguments do not count.
    pub fn split_list(&self, span: Span) -> Vec<Span> {
        self.split(span, Self::after_angles)
    }

    /// The arguments of a macro, which only parentheses hold together.
    pub fn split_macro_arguments(&self, span: Span) -> Vec<Span> {
        self.split(span, |source, at| {
            if source.punct(at) == b'(' {
                source.after(at)
            } else {
                at + 1
            }
        })
    }

    fn split(&self, span: Span, step: impl Fn(&Self, usize) -> usize) -> Vec<Span> {
        let mut pieces = Vec::new();
        let (mut start, mut at) = (span.start, span.start);
        while at < span.end {
            if self.punct(at) == b',' {
                pieces.push(start..at);
                start = at + 1;
            }
            at = step(self, at);
        }
        if !span.is_empty() {
            pieces.push(start..span.end);
        }
        pieces
    }
}
