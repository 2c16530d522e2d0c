//! Whose instructions an `asm` holds.

use super::lexer::TokenKind;
use super::source::Source;
use super::word::Word;

/// The instructions of PTX that may stand with no `.modifier`.
const PLAIN_PTX: [&str; 7] = ["trap", "exit", "brkpt", "ret", "bra", "call", "pmevent"];

impl Source<'_> {
    /// The `(` of this `asm`, unless it is empty or surely for another processor.
    pub fn ptx_operands(&self, keyword: usize) -> Option<usize> {
        let is_qualifier = |at| matches!(self.word(at), Word::Volatile | Word::Inline | Word::Goto);
        let open = (keyword + 1..).find(|&at| !is_qualifier(at))?;
        if self.punct(open) != b'(' {
            return None;
        }
        let mut text = String::new();
        for at in self.inside(open) {
            let written = self.string(at);
            match written.strip_prefix('"') {
                Some(rest) if self.token(at).kind == TokenKind::Literal => {
                    text += rest.strip_suffix('"').unwrap_or(rest)
                }
                _ if written.starts_with(':') => break,
                // A macro may stand for modifiers, or for whole instructions.
                _ => text += ".;",
            }
        }
        may_be_ptx(text.replace("\\n", " ").replace("\\t", " ").trim()).then_some(open)
    }
}

/// An instruction of PTX ends with `;`, and nearly all have modifiers, as in `add.s32`.
fn may_be_ptx(text: &str) -> bool {
    let is_of_word = |found: char| found.is_ascii_alphanumeric() || found == '_';
    let (first, rest) = text.split_at(text.find(|found| !is_of_word(found)).unwrap_or(text.len()));
    if first.is_empty() || rest.starts_with(':') {
        // A scope, a predicate, a directive or a label.
        return text.contains([';', '{', '}']) || text.ends_with(':');
    }
    text.contains(';') && (rest.starts_with('.') || PLAIN_PTX.contains(&first))
}
