//! The operands of shifts and casts. They are read from tokens, since a macro's body has no tree.

use super::declaration::Declaration;
use super::lexer::punct;
use super::source::{Source, Span};
use super::word::Word;

pub struct Shift {
    pub value: Span,
    pub operator: Span,
    pub count: Span,
}

impl Shift {
    pub fn span(&self) -> Span {
        self.value.start..self.count.end
    }
}

impl Source<'_> {
    /// The shift whose operator starts here, if its value is one operand with its signs and casts.
    pub fn shift_at(&self, at: usize) -> Option<Shift> {
        let closes_two_lists = || (at..at + 2).all(|close| self.angle_start(close).is_some());
        if !self.starts_shift(at) || (self.punct(at) == b'>' && closes_two_lists()) {
            return None;
        }
        let shift = Shift {
            value: self.operand_start(at - 1)?..at,
            operator: at..at + 2,
            count: at + 2..self.sum_end(at + 2),
        };
        let is_whole = self.binds_less_than_shift(shift.value.start - 1)
            && !shift.count.is_empty()
            && !self.is_split(shift.value.start, shift.count.end);
        is_whole.then_some(shift)
    }

    /// An operand without the parentheses and casts around it, such as `T(1)` or `(int)1`.
    pub fn bare_operand(&self, operand: Span) -> Span {
        let open = self.name_end(operand.start);
        match self.punct(open) {
            b'(' | b'{' if self.after(open) == operand.end => self.bare_operand(self.inside(open)),
            b'(' if open == operand.start && self.is_cast(open) => {
                self.bare_operand(self.after(open)..operand.end)
            }
            _ => operand,
        }
    }

    /// The type that a cast gives the operand, or the specifiers of the plain variable that it initializes.
    pub fn converted_type(&self, operand: Span) -> Option<Span> {
        let (before, after) = (operand.start - 1, self.punct(operand.end));
        match self.punct(before) {
            b')' if self.ends_cast(before) => Some(self.inside(self.partner(before))),
            b'(' if after == b')' && self.punct(before - 1) == b'>' => {
                let open = self.angle_start(before - 1)?;
                (self.bytes(open - 1) == b"static_cast").then_some(open + 1..before - 1)
            }
            b'(' if after == b')' && self.is_name(before - 1) => Some(before - 1..before),
            b'=' if b",;".contains(&after) => {
                let found = Declaration::around(self, before - 1)?;
                let mut declarators = found.declarators.iter();
                let is_plain = declarators.any(|each| each.span == (before - 1..before));
                is_plain.then_some(found.specifiers)
            }
            _ => None,
        }
    }

    /// Whether the parentheses group an expression, and so could become a call's.
    pub fn only_groups(&self, open: usize) -> bool {
        let is_callee = self.is_name(open - 1)
            && (self.touches_previous(open) || self.word(open - 1) != Word::Return);
        self.punct(open) == b'(' && !is_callee && !b")]>".contains(&self.punct(open - 1))
    }

    fn is_cast(&self, open: usize) -> bool {
        let is_of_type = |at| self.is_name(at) || self.punct(at) == punct::SCOPE;
        let may_start_operand = !b"+*/%&|^<>?".contains(&self.punct(self.after(open)));
        let follows_name = self.is_name(open - 1) && self.word(open - 1) != Word::Return;
        self.inside(open).all(is_of_type) && may_start_operand && !follows_name
    }

    fn operand_start(&self, last: usize) -> Option<usize> {
        let mut start = match self.punct(last) {
            0 if !self.is_boundary(last) && !self.is_pasted(last) => self.name_start(last),
            b')' | b'}' if self.partner(last) != 0 => match self.partner(last) {
                open if self.word(open - 1) == Word::Return => open,
                open if self.is_name(open - 1) => self.name_start(open - 1),
                open if self.punct(open - 1) == b'>' && self.angle_start(open - 1).is_some() => {
                    self.name_start(open - 1)
                }
                open => open,
            },
            _ => return None,
        };
        loop {
            let before = start - 1;
            start = match self.punct(before) {
                b'~' => before,
                b'-' if self.binds_less_than_shift(before - 1) || self.ends_cast(before - 1) => {
                    before
                }
                b')' if self.ends_cast(before) => self.partner(before),
                _ => return Some(start),
            };
        }
    }

    /// Before a sign, only a built-in type or one such as `size_t` is told from a variable.
    fn ends_cast(&self, close: usize) -> bool {
        let is_type =
            || self.word(close - 1).is_built_in_type() || self.bytes(close - 1).ends_with(b"_t");
        self.punct(close) == b')'
            && self.partner(close) != 0
            && self.is_cast(self.partner(close))
            && (self.punct(close + 1) != b'-' || is_type())
    }

    /// Whether a shift's value can start after this token.
    fn binds_less_than_shift(&self, at: usize) -> bool {
        match self.punct(at) {
            b'<' | b'>' => !self.starts_shift(at - 1),
            0 => self.is_boundary(at) || matches!(self.word(at), Word::Return | Word::Case),
            found => found == punct::WITH_EQUALS || b"([{,;=?:|&^".contains(&found),
        }
    }

    /// The token after the sum that starts here.
    fn sum_end(&self, start: usize) -> usize {
        let mut at = start;
        loop {
            at = match self.punct(at) {
                b'<' => match self.angle_end(at) {
                    Some(close) if matches!(self.punct(close + 1), punct::SCOPE | b'(' | b'{') => {
                        close + 1
                    }
                    _ => return at,
                },
                punct::WITH_EQUALS
                | b'>'
                | b','
                | b';'
                | b'='
                | b'?'
                | b':'
                | b'|'
                | b'&'
                | b'^' => return at,
                _ if self.ends_group(at) => return at,
                _ => self.after(at),
            };
        }
    }
}
