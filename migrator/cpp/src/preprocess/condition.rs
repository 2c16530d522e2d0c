//! The value of an `#if`'s test, where some of its operands may be unknown.

use graphshift_core::is_name_byte;

use super::definitions::{Definition, Definitions};
use super::listing::Words;

/// A test whose macros give more words than this, or that nests deeper, is not decided.
const MOST_WORDS: usize = 4096;
const DEEPEST: usize = 64;
/// What an unknown operand expands to.
const UNKNOWN: &str = "<unknown>";
/// The level of [`OPERATORS`] whose expressions are the operands of `&&`.
const BELOW_LOGICAL: usize = 2;
/// From the loosest to the tightest.
const OPERATORS: [&str; 10] = [
    "||",
    "&&",
    "|",
    "^",
    "&",
    "== !=",
    "< > <= >=",
    "<< >>",
    "+ -",
    "* / %",
];

pub(super) fn decide(test: &[String], macros: &Definitions<'_>) -> Option<bool> {
    let mut expansion = Expansion {
        macros,
        open: Vec::new(),
        words_left: MOST_WORDS,
    };
    let words = expansion.expand(test, DEEPEST)?;
    let mut parser = Parser {
        rest: &words,
        has_unsigned: false,
        has_negative: false,
    };
    let value = parser.choice(DEEPEST)??;
    parser.rest.is_empty().then_some(value != 0)
}

fn is_name(word: &str) -> bool {
    word.bytes().all(is_name_byte) && word.starts_with(|first: char| !first.is_ascii_digit())
}

struct Expansion<'a> {
    macros: &'a Definitions<'a>,
    /// The macros that are being expanded.
    open: Vec<String>,
    words_left: usize,
}

impl Expansion<'_> {
    /// Leaves only numbers, operators, names that are no macros, and [`UNKNOWN`].
    fn expand(&mut self, mut rest: &[String], depth: usize) -> Option<Words> {
        let (mut words, depth) = (Words::new(), depth.checked_sub(1)?);
        while let Some(word) = rest.split_off_first() {
            self.words_left = self.words_left.checked_sub(1)?;
            if !is_name(word) {
                words.push(word.clone());
                continue;
            } else if word == "defined" {
                let name = match take_arguments(&mut rest) {
                    Some(arguments) => arguments[0].first()?,
                    None => rest.split_off_first()?,
                };
                words.push(String::from(match self.macros.get(name) {
                    Definition::Undefined => "0",
                    Definition::Defined(_) => "1",
                    Definition::Undecided => UNKNOWN,
                }));
                continue;
            }
            match self.macros.get(word) {
                Definition::Undefined => words.push(word.clone()),
                Definition::Defined(Some(found)) if !self.open.contains(word) => {
                    let body = match &found.parameters {
                        Some(names) => take_arguments(&mut rest).and_then(|arguments| {
                            self.substitute(&found.body, names, &arguments, depth)
                        }),
                        None => Some(found.body.clone()),
                    };
                    let body = body.map_or(vec![UNKNOWN.into()], pasted);
                    self.open.push(word.clone());
                    words.extend(self.expand(&body, depth)?);
                    self.open.pop();
                }
                _ => {
                    take_arguments(&mut rest);
                    words.push(UNKNOWN.into());
                }
            }
        }
        Some(words)
    }

    fn substitute(
        &mut self,
        body: &[String],
        names: &[String],
        arguments: &[&[String]],
        depth: usize,
    ) -> Option<Words> {
        let mut words = Words::new();
        for (place, word) in body.iter().enumerate() {
            let around = &body[place.saturating_sub(1)..body.len().min(place + 2)];
            match names.iter().position(|name| name == word) {
                // A variadic or quoted argument.
                _ if word == "__VA_ARGS__" || word == "#" => return None,
                // An empty argument leaves an empty word to paste to.
                Some(at) if around.iter().any(|word| word == "##") => match arguments.get(at)? {
                    [] => words.push(String::new()),
                    written => words.extend_from_slice(written),
                },
                Some(at) => words.extend(self.expand(arguments.get(at)?, depth)?),
                None => words.push(word.clone()),
            }
        }
        Some(words)
    }
}

/// Joins the words around each `##`.
fn pasted(body: Words) -> Words {
    let (mut words, mut body) = (Words::new(), body.into_iter());
    while let Some(word) = body.next() {
        match words.last_mut() {
            Some(left) if word == "##" => {
                left.extend(body.next());
                if left.contains(UNKNOWN) {
                    *left = UNKNOWN.into();
                }
            }
            _ => words.push(word),
        }
    }
    words.retain(|word| !word.is_empty());
    words
}

/// Those in the parentheses that `rest` starts with.
fn take_arguments<'a>(rest: &mut &'a [String]) -> Option<Vec<&'a [String]>> {
    rest.first().filter(|word| *word == "(")?;
    let (mut arguments, mut start, mut depth) = (Vec::new(), 1, 0);
    for (at, word) in rest.iter().enumerate() {
        depth += i32::from(word == "(") - i32::from(word == ")");
        if depth == 0 || (depth == 1 && word == ",") {
            arguments.push(&rest[start..at]);
            start = at + 1;
        }
        if depth == 0 {
            *rest = &rest[start..];
            return Some(arguments);
        }
    }
    None
}

/// None if it is unknown.
type Value = Option<i64>;

/// Its methods give None for words that are no expression.
struct Parser<'a> {
    rest: &'a [String],
    has_unsigned: bool,
    has_negative: bool,
}

impl<'a> Parser<'a> {
    fn take(&mut self, any_of: &str) -> Option<&'a str> {
        let next = self.rest.first()?;
        any_of.split(' ').find(|word| word == next)?;
        self.rest.split_off_first().map(String::as_str)
    }

    fn choice(&mut self, depth: usize) -> Option<Value> {
        let depth = depth.checked_sub(1)?;
        let test = self.binary(0, depth)?;
        if self.take("?").is_none() {
            return Some(test);
        }
        let (first, _, second) = (self.choice(depth)?, self.take(":")?, self.choice(depth)?);
        Some(test.and_then(|test| if test != 0 { first } else { second }))
    }

    fn binary(&mut self, level: usize, depth: usize) -> Option<Value> {
        let Some(operators) = OPERATORS.get(level) else {
            let value = self.unary(depth)?;
            self.has_negative |= value.is_some_and(i64::is_negative);
            return Some(value);
        };
        let mut left = self.operand(level + 1, depth)?;
        while let Some(operator) = self.take(operators) {
            left = apply(operator, left, self.operand(level + 1, depth)?);
            self.has_negative |= left.is_some_and(i64::is_negative);
        }
        Some(left)
    }

    /// Unsigned and negative numbers together wrap around. That spoils only one operand of `&&` or `||`.
    fn operand(&mut self, level: usize, depth: usize) -> Option<Value> {
        if level != BELOW_LOGICAL {
            return self.binary(level, depth);
        }
        let had_unsigned = std::mem::take(&mut self.has_unsigned);
        let had_negative = std::mem::take(&mut self.has_negative);
        let value = self.binary(level, depth)?;
        let is_exact = !(self.has_unsigned && self.has_negative);
        self.has_unsigned |= had_unsigned;
        self.has_negative |= had_negative;
        Some(value.filter(|_| is_exact))
    }

    fn unary(&mut self, depth: usize) -> Option<Value> {
        let (word, depth) = (self.rest.split_off_first()?, depth.checked_sub(1)?);
        Some(match &**word {
            "(" => (self.choice(depth)?, self.take(")")?).0,
            "!" => self.unary(depth)?.map(|value| i64::from(value == 0)),
            "~" => self.unary(depth)?.map(|value| !value),
            "-" => self.unary(depth)?.and_then(i64::checked_neg),
            "+" => self.unary(depth)?,
            // A call of a macro whose name was not at hand.
            _ if take_arguments(&mut self.rest).is_some() => None,
            UNKNOWN => None,
            name if is_name(name) => Some(i64::from(name == "true")),
            _ => {
                self.has_unsigned |= word.contains(['u', 'U']);
                number(word)
            }
        })
    }
}

fn number(word: &str) -> Value {
    let digits = word.to_ascii_lowercase().replace('\'', "");
    let (radix, digits) = match digits.trim_end_matches(['u', 'l']) {
        _ if word.starts_with('\'') => return None,
        digits if digits.starts_with("0x") => (16, &digits[2..]),
        digits if digits.starts_with("0b") => (2, &digits[2..]),
        digits if digits.starts_with('0') => (8, digits),
        digits => (10, digits),
    };
    i64::from_str_radix(digits, radix).ok()
}

fn apply(operator: &str, left: Value, right: Value) -> Value {
    let truths = [left, right].map(|value| value.map(|value| value != 0));
    match operator {
        "||" if truths.contains(&Some(true)) => return Some(1),
        "&&" if truths.contains(&Some(false)) => return Some(0),
        _ => {}
    }
    let (left, right) = (left?, right?);
    Some(match operator {
        "||" => 0,
        "&&" => 1,
        "|" => left | right,
        "^" => left ^ right,
        "&" => left & right,
        "==" => i64::from(left == right),
        "!=" => i64::from(left != right),
        "<" => i64::from(left < right),
        ">" => i64::from(left > right),
        "<=" => i64::from(left <= right),
        ">=" => i64::from(left >= right),
        "<<" => left.checked_mul(2_i64.checked_pow(right.try_into().ok()?)?)?,
        ">>" => left.checked_shr(right.try_into().ok()?)?,
        "+" => left.checked_add(right)?,
        "-" => left.checked_sub(right)?,
        "*" => left.checked_mul(right)?,
        "/" => left.checked_div(right)?,
        _ => left.checked_rem(right)?,
    })
}
