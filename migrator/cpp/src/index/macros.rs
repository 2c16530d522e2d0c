//! Macro definitions, and just enough expansion to see a declaration that they hide.

use super::traits::Traits;
use crate::lex::{Declaration, Define, Source, Symbol, TokenKind, Word, punct, scan};
use crate::tree::{MacroShape, final_name};

/// How many macros one expansion may replace, and how many tokens it may reach.
const MOST_REPLACEMENTS: usize = 200;
const MOST_TOKENS: usize = 5000;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Macro {
    /// The last is `__VA_ARGS__` for `...`.
    parameters: Option<Vec<String>>,
    body: Box<[u8]>,
    /// A bit for each parameter that only ever becomes a string, or the end of a longer name.
    pub stringified: u32,
    /// The specifiers in its body. None if it holds statements or a whole declaration.
    pub specifiers: Option<Traits>,
    pub shape: MacroShape,
    pub final_name: Option<Symbol>,
}

/// What holds for a macro, whichever of its definitions is in force.
#[derive(Debug, Clone, Copy)]
pub struct MacroFacts {
    pub shape: MacroShape,
    pub final_name: Option<Symbol>,
    pub takes_arguments: bool,
    /// A bit for each parameter that every definition only turns into text.
    pub stringified: u32,
}

impl MacroFacts {
    pub(super) fn of<'a>(definitions: impl Iterator<Item = &'a Macro>) -> Option<MacroFacts> {
        let each = definitions.map(|found| MacroFacts {
            shape: found.shape,
            final_name: found.final_name,
            takes_arguments: found.takes_arguments(),
            stringified: if found.body.is_empty() {
                u32::MAX
            } else {
                found.stringified
            },
        });
        each.reduce(|a, b| MacroFacts {
            shape: a.shape.max(b.shape),
            final_name: a.final_name.or(b.final_name),
            takes_arguments: a.takes_arguments || b.takes_arguments,
            stringified: a.stringified & b.stringified,
        })
    }
}

/// Which definition to take of a macro that has several.
#[derive(Debug, Clone, Copy)]
pub enum Choice {
    First,
    /// Counted from 0, or the last if there are fewer.
    Nth(usize),
    Last,
}

impl Macro {
    pub(super) fn new(source: &Source<'_>, define: &Define) -> Macro {
        let body = define.body.clone();
        let parameters = define.parameters.clone().map(|list| {
            let name = |first| match source.punct(first) {
                punct::ELLIPSIS => "__VA_ARGS__".to_owned(),
                _ => source.string(first),
            };
            source
                .split_macro_arguments(list)
                .iter()
                .map(|piece| name(piece.start))
                .collect::<Vec<_>>()
        });
        let mut stringified = 0;
        if body.clone().any(|at| source.becomes_text(at)) {
            for (bit, parameter) in (0..u32::BITS).zip(parameters.iter().flatten()) {
                let mut uses = body
                    .clone()
                    .filter(|&at| source.bytes(at) == parameter.as_bytes())
                    .peekable();
                let only_text = uses.peek().is_some() && uses.all(|at| source.becomes_text(at));
                stringified |= u32::from(only_text) << bit;
            }
        }
        let mut written = Some(Traits::empty());
        for at in source.top_level(body.clone()) {
            let is_statement = b"{;=".contains(&source.punct(at));
            written = written
                .filter(|_| !is_statement)
                .map(|traits| traits | Traits::written(source, at));
        }
        let declares_variable = |traits: &Traits| {
            traits.intersects(Traits::VARIABLE_SPACES)
                && Declaration::parse(source, body.start).is_some_and(|found| {
                    found
                        .declarators
                        .iter()
                        .any(|declarator| !declarator.is_function(source))
                })
        };
        let bytes = source.offset(body.start)..source.offset(body.end);
        Macro {
            parameters,
            body: source.text.get(bytes).unwrap_or_default().into(),
            stringified,
            shape: MacroShape::of(source, define),
            final_name: final_name(source, define),
            specifiers: written.filter(|traits| !declares_variable(traits)),
        }
    }

    pub fn takes_arguments(&self) -> bool {
        self.parameters.is_some()
    }

    /// The body as it is laid out, with the arguments in place of the parameters. Its lines are parted by
    /// `line_break`, or joined. None if it is empty, pastes, makes strings or names itself.
    pub(super) fn written_out(
        &self,
        name: Symbol,
        arguments: &[String],
        line_break: Option<&str>,
    ) -> Option<String> {
        let parameters = self.parameters.as_deref().unwrap_or_default();
        let mut tokens = scan(&self.body);
        tokens.retain(|token| token.kind != TokenKind::Boundary);
        let gaps = tokens.windows(2);
        let gaps: Vec<_> = gaps
            .map(|pair| &self.body[pair[0].end as usize..pair[1].start as usize])
            .collect();
        let indent = |gap: &[u8]| {
            let start = memchr::memrchr2(b'\r', b'\n', gap)? + 1;
            let blanks = gap[start..].iter().take_while(|byte| b" \t".contains(byte));
            Some(blanks.map(|&byte| char::from(byte)).collect::<String>())
        };
        let margin = gaps.iter().filter_map(|gap| indent(gap));
        let margin = margin.map(|blanks| blanks.len()).min().unwrap_or_default();
        let mut text = String::new();
        for (token, gap) in tokens.iter().zip([&[][..]].into_iter().chain(gaps.clone())) {
            let word = String::from_utf8_lossy(&self.body[token.range()]);
            if word.starts_with('#') || word == "__VA_OPT__" || Symbol::new(word.as_bytes()) == name
            {
                return None;
            }
            match (indent(gap), line_break) {
                (Some(blanks), Some(line_break)) => text.extend([line_break, &blanks[margin..]]),
                _ if gap.is_empty() => {}
                _ => text.push(' '),
            }
            let Some(at) = parameters.iter().position(|name| *name == word) else {
                text += &word;
                continue;
            };
            let end = match at + 1 == parameters.len() {
                true => arguments.len(),
                false => at + 1,
            };
            let value = arguments.get(at..end)?.join(", ");
            // `-x` with the argument `-1` is no decrement.
            let is_operator = |sign| "+-*/&|<>".contains(sign);
            if text.ends_with(is_operator) && value.starts_with(is_operator) {
                text.push(' ');
            }
            text += &value;
            if value.ends_with(is_operator) {
                text.push(' ');
            }
        }
        (!text.is_empty()).then_some(text)
    }

    /// The tokens of the body, with the arguments in place of the parameters.
    fn substitute(&self, arguments: &[Vec<String>]) -> Vec<String> {
        let parameters = self.parameters.as_deref().unwrap_or_default();
        let (mut result, mut pastes) = (Vec::<String>::new(), false);
        for word in words(&self.body) {
            if word == "##" {
                pastes = true;
                continue;
            }
            let mut value = match parameters.iter().position(|name| *name == word) {
                Some(at) if at + 1 == parameters.len() => arguments
                    .get(at..)
                    .unwrap_or_default()
                    .join(&",".to_owned()),
                Some(at) => arguments.get(at).cloned().unwrap_or_default(),
                None => vec![word],
            }
            .into_iter();
            if let Some(last) = result.last_mut().filter(|_| std::mem::take(&mut pastes)) {
                last.extend(value.next());
            }
            result.extend(value);
            result.truncate(MOST_TOKENS);
        }
        result
    }
}

/// The tokens, with each operator in one piece.
fn words(text: &[u8]) -> Vec<String> {
    const OPERATORS: [&[u8]; 10] = [
        b"<<", b">>", b"&&", b"||", b"++", b"--", b"*=", b"&=", b"<<=", b">>=",
    ];
    let tokens = scan(text)
        .into_iter()
        .filter(|token| token.kind != TokenKind::Boundary);
    let mut ranges: Vec<_> = tokens.map(|token| token.range()).collect();
    ranges.dedup_by(|next, kept| {
        let is_one = OPERATORS.contains(&&text[kept.start..next.end]);
        kept.end = if is_one { next.end } else { kept.end };
        is_one
    });
    ranges
        .into_iter()
        .map(|range| String::from_utf8_lossy(&text[range]).into_owned())
        .collect()
}

/// `text` with its macros replaced and a space between its tokens. None if that does not end.
pub(super) fn expand<'a>(text: &str, find: impl Fn(&str) -> Option<&'a Macro>) -> Option<String> {
    let mut tokens = words(text.as_bytes());
    let (mut at, mut replacements) = (0, 0);
    while at < tokens.len() {
        // These move to another place, where the preprocessor still picks among definitions.
        if Word::of(tokens[at].as_bytes()) == Word::LaunchBounds {
            at += 1 + arguments(&tokens[at + 1..]).map_or(0, |(_, length)| length);
            continue;
        }
        let call = find(&tokens[at]).and_then(|found| match found.takes_arguments() {
            true => arguments(&tokens[at + 1..])
                .map(|(arguments, length)| (found.substitute(&arguments), length)),
            false => Some((found.substitute(&[]), 0)),
        });
        match call.filter(|(replacement, _)| !replacement.contains(&tokens[at])) {
            Some((replacement, length)) => drop(tokens.splice(at..=at + length, replacement)),
            None => {
                at += 1;
                continue;
            }
        }
        replacements += 1;
        if replacements > MOST_REPLACEMENTS || tokens.len() > MOST_TOKENS {
            return None;
        }
    }
    Some(tokens.join(" "))
}

/// The arguments in the parentheses that `tokens` starts with, and how many tokens those take.
fn arguments(tokens: &[String]) -> Option<(Vec<Vec<String>>, usize)> {
    let (mut arguments, mut depth) = (vec![Vec::new()], 0);
    for (at, token) in tokens.iter().enumerate() {
        match (token.as_str(), depth) {
            ("(", 0) => {}
            (_, 0) => break,
            (")", 1) => return Some((arguments, at + 1)),
            (",", 1) => arguments.push(Vec::new()),
            _ => arguments.last_mut()?.push(token.clone()),
        }
        depth += i32::from(token == "(") - i32::from(token == ")");
    }
    None
}
