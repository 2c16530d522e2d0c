//! The directives of one file.

use std::ops::RangeInclusive;
use std::sync::Arc;

use graphshift_core::{Decoded, LineIndex};

use crate::index::Include;
use crate::lex::{Token, TokenKind, scan};

pub(super) type Words = Vec<String>;

#[derive(Debug, PartialEq, Eq)]
pub(super) struct Replacement {
    pub parameters: Option<Words>,
    pub body: Words,
}

pub(super) enum Directive {
    /// Each test is written as for `#if`, and that of an `#else` is `1`.
    If(Words),
    ElseIf(Words),
    EndIf,
    Define(String, Arc<Replacement>),
    Undefine(String),
    /// None if a macro names the file.
    Include(Option<Include>),
}

#[derive(Default)]
pub struct Listing {
    /// Each with its lines.
    pub(super) directives: Vec<(RangeInclusive<usize>, Directive)>,
    /// Whether it says `#pragma once`.
    pub(super) is_read_once: bool,
    pub(super) line_count: usize,
}

impl Listing {
    pub fn of(bytes: &[u8]) -> Listing {
        let decoded = Decoded::new(bytes);
        let (text, tokens) = (&*decoded.text, scan(&decoded.scannable()));
        let (lines, mut listing) = (LineIndex::new(text), Listing::default());
        listing.line_count = lines.line_count();
        for run in tokens.split(|token| token.kind == TokenKind::Boundary) {
            let is_hash = |token: &Token| token.kind == TokenKind::DirectiveStart;
            let Some([hash, name, rest @ ..]) = run.iter().position(is_hash).map(|at| &run[at..])
            else {
                continue;
            };
            let (name_text, words) = (&text[name.range()], words_of(text, rest));
            listing.is_read_once |= name_text == b"pragma" && words == ["once"];
            let last = rest.last().unwrap_or(name);
            let [first, last] = [hash, last].map(|token| lines.position(token.start as usize).line);
            let found = directive(name_text, rest, words);
            listing
                .directives
                .extend(found.map(|found| (first..=last, found)));
        }
        listing
    }
}

/// The scan gives `&&`, `<<` and the like a character at a time.
fn words_of(text: &[u8], tokens: &[Token]) -> Words {
    let is_pair =
        |a: &Token, b: &Token| a.end == b.start && a.punct == b.punct && b"&|<>".contains(&a.punct);
    let bytes = |run: &[Token]| run[0].range().start..run[run.len() - 1].range().end;
    let runs = tokens.chunk_by(is_pair);
    runs.map(|run| String::from_utf8_lossy(&text[bytes(run)]).into_owned())
        .collect()
}

fn directive(name: &[u8], tokens: &[Token], words: Words) -> Option<Directive> {
    let test = |words: Words| {
        let start: &[&str] = match name {
            b"ifdef" | b"elifdef" => &["defined"],
            b"ifndef" | b"elifndef" => &["!", "defined"],
            b"else" => return vec!["1".into()],
            _ => &[],
        };
        let start = start.iter().map(|&word| word.into());
        start.chain(words).collect()
    };
    Some(match name {
        b"if" | b"ifdef" | b"ifndef" => Directive::If(test(words)),
        b"elif" | b"elifdef" | b"elifndef" | b"else" => Directive::ElseIf(test(words)),
        b"endif" => Directive::EndIf,
        b"undef" => Directive::Undefine(words.into_iter().next()?),
        b"define" => {
            let (name, rest) = words.split_first()?;
            let takes_arguments =
                matches!(tokens, [name, open, ..] if open.punct == b'(' && open.start == name.end);
            let close = rest.iter().position(|word| word == ")");
            let close = close.filter(|_| takes_arguments);
            let named = |close| rest[1..close].iter().filter(|word: &&String| *word != ",");
            let replacement = Replacement {
                parameters: close.map(|close| named(close).cloned().collect()),
                body: rest[close.map_or(0, |close| close + 1)..].to_vec(),
            };
            Directive::Define(name.clone(), Arc::new(replacement))
        }
        b"include" | b"include_next" | b"import" => {
            let is_written = tokens.first()?.kind == TokenKind::HeaderName;
            Directive::Include(is_written.then(|| Include {
                name: words[0].trim_matches(['<', '>', '"']).into(),
                angled: words[0].starts_with('<'),
            }))
        }
        _ => return None,
    })
}
