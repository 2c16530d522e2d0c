//! Where a statement can be added to a function, also to one that does not parse.

use super::source::Source;
use super::word::Word;

impl Source<'_> {
    /// The nearest token, from `at` back, before which a statement can stand in a block of the function.
    pub fn statement_before(&self, mut at: usize, body: usize) -> Option<usize> {
        while at > body {
            let may_start = self.is_name(at)
                && b";{}".contains(&self.punct(at - 1))
                && !matches!(self.word(at), Word::Else | Word::While | Word::Case)
                && !self.is_label(at);
            if at == body + 1 || (may_start && self.is_block(self.parent(at), body)) {
                return Some(at);
            }
            at = match self.punct(at - 1) {
                b')' | b']' | b'}' => self.partner(at - 1),
                _ => at - 1,
            };
        }
        None
    }

    fn is_block(&self, mut open: usize, body: usize) -> bool {
        while open > body && self.punct(open) == b'{' {
            match self.punct(open - 1) {
                b')' => return true,
                b';' | b'{' | b'}' | b':' => open = self.parent(open),
                _ => return matches!(self.word(open - 1), Word::Else | Word::Do),
            }
        }
        open == body
    }
}
