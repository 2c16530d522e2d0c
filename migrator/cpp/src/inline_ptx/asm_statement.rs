//! The parts of an `asm` statement: its text, and the expressions that `%0` and so on stand for.

use super::grammar::Obstacle;
use crate::lex::{Define, Source, Span, TokenKind};

/// How deep macros that stand for strings are followed.
const DEEPEST_MACRO: usize = 4;

pub struct AsmStatement {
    /// The strings, joined and with their escapes read.
    pub text: String,
    /// The outputs, and then the inputs.
    pub operands: Vec<AsmOperand>,
}

pub struct AsmOperand {
    pub access: Access,
    pub expression: String,
    /// Whether it may be evaluated twice, or not at all.
    pub is_repeatable: bool,
    /// Whether it is a variable's name, which means the same object later.
    pub is_variable: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Access {
    Read,
    Write,
    Update,
}

impl AsmStatement {
    /// Reads what lies within the parenthesis at `open`.
    pub fn read(source: &Source<'_>, open: usize) -> Result<AsmStatement, Obstacle> {
        let inside = source.inside(open);
        let is_colon = |&at: &usize| source.bytes(at).starts_with(b":");
        let mut ends = source.top_level(inside.clone()).filter(is_colon);
        let strings = inside.start..ends.next().unwrap_or(inside.end);
        let text = joined(source, strings.clone(), DEEPEST_MACRO)?;
        let (mut operands, mut colons, mut at) = (Vec::new(), 0, strings.end);
        // What follows the third colon only restrains the compiler.
        while at < inside.end && colons < 3 {
            if is_colon(&at) {
                colons += source.bytes(at).len();
                at += 1;
            } else if source.punct(at) == b',' {
                at += 1;
            } else {
                operands.push(operand(source, at, colons == 1)?);
                at = source.after(at + 1);
            }
        }
        Ok(AsmStatement { text, operands })
    }
}

fn joined(source: &Source<'_>, strings: Span, depth: usize) -> Result<String, Obstacle> {
    let mut text = String::new();
    for at in strings {
        let written = source.string(at);
        let piece = match source.token(at).kind {
            TokenKind::Literal => contents(&written),
            _ => only_definition(source, at)
                .filter(|_| depth > 0)
                .and_then(|body| joined(source, body, depth - 1).ok()),
        };
        let name = source.string(at + usize::from(written == "#"));
        text += &piece.ok_or_else(|| format!("the text of this PTX depends on `{name}`"))?;
    }
    Ok(text)
}

/// The body of a macro that this file defines once, and under no other condition than its use.
fn only_definition(source: &Source<'_>, name: usize) -> Option<Span> {
    let mut named = definitions_of(source, name);
    let define = named.next().filter(|_| named.next().is_none())?;
    let is_certain =
        (source.conditionals).is_compiled_with(source.offset(define.name), source.offset(name));
    (define.parameters.is_none() && is_certain && !source.is_macro_parameter(name))
        .then(|| define.body.clone())
}

fn definitions_of<'s>(source: &'s Source<'_>, name: usize) -> impl Iterator<Item = &'s Define> {
    let all = source.defines.iter();
    all.filter(move |define| source.bytes(define.name) == source.bytes(name))
}

/// What a string literal holds.
fn contents(literal: &str) -> Option<String> {
    if let Some(raw) = literal.strip_prefix("R\"") {
        return Some(raw.split_once('(')?.1.rsplit_once(')')?.0.to_owned());
    }
    let mut signs = literal
        .strip_prefix('"')?
        .strip_suffix('"')?
        .chars()
        .peekable();
    let mut text = String::new();
    while let Some(sign) = signs.next() {
        match (sign, signs.next_if(|_| sign == '\\')) {
            (_, None) => text.push(sign),
            (_, Some('n')) => text.push('\n'),
            (_, Some('"')) => text.push('"'),
            (_, Some('t' | 'r')) => text.push(' '),
            (_, Some('\r' | '\n')) => drop(signs.next_if_eq(&'\n')),
            _ => return None,
        }
    }
    Some(text)
}

fn access_of(constraint: &str, is_output: bool) -> Option<Access> {
    match (constraint.replace('&', "").as_bytes(), is_output) {
        ([b'"', b'=', b'h' | b'r' | b'l' | b'f' | b'd', b'"'], true) => Some(Access::Write),
        ([b'"', b'+', b'h' | b'r' | b'l' | b'f' | b'd', b'"'], true) => Some(Access::Update),
        ([b'"', b'h' | b'r' | b'l' | b'f' | b'd' | b'n', b'"'], false) => Some(Access::Read),
        _ => None,
    }
}

/// Programs choose an address's width by a macro for `"l"` or `"l"(x)`. Calls need no width, so it is enough
/// that all its definitions agree on the rest.
fn access_by_macro(source: &Source<'_>, name: usize, is_output: bool) -> Option<Access> {
    let mut each = definitions_of(source, name).map(|define| {
        let body = &define.body;
        let is_plain = match define.parameters {
            None => body.len() == 1,
            Some(_) => {
                body.len() == 4
                    && source.punct(body.start + 1) == b'('
                    && source.inside(define.name + 1).len() == 1
                    && source.is_macro_parameter(body.start + 2)
            }
        };
        is_plain.then(|| access_of(&source.string(body.start), is_output))?
    });
    let first = each.next()??;
    (each.all(|it| it == Some(first)) && !source.is_macro_parameter(name)).then_some(first)
}

/// `"=r"(x)`
fn operand(source: &Source<'_>, at: usize, is_output: bool) -> Result<AsmOperand, Obstacle> {
    let written = source.string(at);
    let access = access_of(&written, is_output).or_else(|| access_by_macro(source, at, is_output));
    let access = access.filter(|_| source.punct(at + 1) == b'(');
    let access =
        access.ok_or_else(|| format!("the operand `{written}` of this PTX is not understood"))?;
    let tokens = source.inside(at + 1);
    let spelled = source.spell(tokens.clone());
    let may_call = |at| {
        source.punct(at) == b'('
            && (source.is_identifier(at - 1) || b">)]}".contains(&source.punct(at - 1)))
    };
    let is_repeatable = !["++", "--", "="].iter().any(|sign| spelled.contains(sign))
        && !tokens
            .clone()
            .any(|at| may_call(at) || source.is_macro_parameter(at));
    let has_comma = source
        .top_level(tokens.clone())
        .any(|at| source.punct(at) == b',');
    let is_choice = source
        .top_level(tokens.clone())
        .any(|at| source.punct(at) == b'?');
    Ok(AsmOperand {
        access,
        is_repeatable,
        is_variable: is_repeatable && tokens.len() == 1,
        expression: match has_comma || is_choice {
            true => format!("({spelled})"),
            false => spelled,
        },
    })
}
