//! The text of an `asm`, as PTX's declarations and instructions.

/// Why a statement stays as it is, for a diagnostic.
pub type Obstacle = String;

const DEEPEST_SCOPE: usize = 32;

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Item {
    Open,
    Close,
    /// `.reg .u32 a, b<2>;`
    Registers {
        are_predicates: bool,
        names: Vec<String>,
    },
    Instruction(Instruction),
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Instruction {
    /// What follows `@`.
    pub guard: Option<Operand>,
    /// With its modifiers, as in `add.cc.u32`.
    pub opcode: String,
    pub operands: Vec<Operand>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Operand {
    /// `%0`
    Numbered(usize),
    /// A declared or a special register, or `_`.
    Named(String),
    /// As it is written, with any sign.
    Number(String),
    /// `!p`
    Not(Box<Operand>),
    /// `d|p`
    Both(Box<Operand>, Box<Operand>),
    /// `[base+offset]`
    Address(Box<Operand>, Option<Box<Operand>>),
    /// `{a, b}`
    Vector(Vec<Operand>),
}

pub fn parse(text: &str) -> Result<Vec<Item>, Obstacle> {
    let (mut reader, mut items, mut depth) = (Reader { rest: text }, Vec::new(), 0_usize);
    let unbalanced = || "a scope of PTX spans several `asm` statements".to_owned();
    while !reader.is_at_end() {
        if reader.take('{') {
            depth += 1;
            if depth > DEEPEST_SCOPE {
                return Err(reader.unexpected());
            }
            items.push(Item::Open);
        } else if reader.take('}') {
            depth = depth.checked_sub(1).ok_or_else(unbalanced)?;
            items.push(Item::Close);
        } else if reader.rest.starts_with(".pragma") {
            // These are hints for ptxas.
            reader.rest = reader.rest.trim_start_matches(|it| it != ';');
            reader.expect(';')?;
        } else if !reader.take(';') {
            items.push(reader.statement()?);
            reader.expect(';')?;
        }
    }
    (depth == 0).then_some(items).ok_or_else(unbalanced)
}

struct Reader<'a> {
    rest: &'a str,
}

impl<'a> Reader<'a> {
    fn skip_blanks(&mut self) {
        loop {
            self.rest = self.rest.trim_start();
            let end = match self.rest.get(..2) {
                Some("//") => "\n",
                Some("/*") => "*/",
                _ => return,
            };
            self.rest = self.rest[2..].split_once(end).map_or("", |parts| parts.1);
        }
    }

    fn is_at_end(&mut self) -> bool {
        self.skip_blanks();
        self.rest.is_empty()
    }

    fn take(&mut self, sign: char) -> bool {
        self.skip_blanks();
        let rest = self.rest.strip_prefix(sign);
        self.rest = rest.unwrap_or(self.rest);
        rest.is_some()
    }

    fn expect(&mut self, sign: char) -> Result<(), Obstacle> {
        match self.take(sign) {
            true => Ok(()),
            false => Err(self.unexpected()),
        }
    }

    fn unexpected(&self) -> Obstacle {
        match self.rest.split_whitespace().next() {
            Some(word) => format!("PTX is not understood at `{word:.24}`"),
            None => "PTX ends within an instruction".to_owned(),
        }
    }

    /// A name or a number, with all that dots and `::` join to it.
    fn word(&mut self) -> Result<&'a str, Obstacle> {
        self.skip_blanks();
        let mut rest = self.rest.trim_start_matches('%');
        loop {
            rest = rest
                .trim_start_matches(|it: char| it.is_ascii_alphanumeric() || "_$.".contains(it));
            match rest.strip_prefix("::") {
                Some(more) => rest = more,
                None => break,
            }
        }
        let word = &self.rest[..self.rest.len() - rest.len()];
        if word.trim_start_matches('%').is_empty() {
            return Err(self.unexpected());
        }
        self.rest = rest;
        Ok(word)
    }

    /// A word, and the modifiers that follow it after blanks.
    fn opcode(&mut self) -> Result<String, Obstacle> {
        let mut opcode = self.word()?.to_owned();
        while !self.is_at_end() && self.rest.starts_with('.') {
            opcode += self.word()?;
        }
        Ok(opcode)
    }

    fn list<T>(
        &mut self,
        each: impl Fn(&mut Self) -> Result<T, Obstacle>,
    ) -> Result<Vec<T>, Obstacle> {
        let mut all = vec![each(self)?];
        while self.take(',') {
            all.push(each(self)?);
        }
        Ok(all)
    }

    fn statement(&mut self) -> Result<Item, Obstacle> {
        let guard = self.take('@').then(|| self.condition()).transpose()?;
        let opcode = self.opcode()?;
        if self.take(':') {
            return Err(format!("the PTX label `{opcode}` is not translated"));
        }
        if opcode.starts_with('.') {
            return match opcode.split('.').collect::<Vec<_>>()[..] {
                ["", "reg", kind] if guard.is_none() && kind != "b128" => Ok(Item::Registers {
                    are_predicates: kind == "pred",
                    names: self.list(Self::declared)?.concat(),
                }),
                _ => Err(format!("the PTX directive `{opcode}` is not translated")),
            };
        }
        let operands = match self.is_at_end() || self.rest.starts_with(';') {
            true => Ok(Vec::new()),
            false => self.list(Self::operand),
        };
        Ok(Item::Instruction(Instruction {
            operands: operands.map_err(|why| format!("{why}, in `{opcode}`"))?,
            guard,
            opcode,
        }))
    }

    /// `r`, or `r<3>` for `r0`, `r1` and `r2`.
    fn declared(&mut self) -> Result<Vec<String>, Obstacle> {
        let Operand::Named(name) = self.scalar()? else {
            return Err(self.unexpected());
        };
        if !self.take('<') {
            return Ok(vec![name]);
        }
        let count: u8 = self.word()?.parse().map_err(|_| self.unexpected())?;
        self.expect('>')?;
        Ok((0..count).map(|index| format!("{name}{index}")).collect())
    }

    fn operand(&mut self) -> Result<Operand, Obstacle> {
        if self.take('{') {
            let elements = self.list(Self::scalar)?;
            return self.expect('}').map(|()| Operand::Vector(elements));
        }
        if self.take('[') {
            let base = Box::new(self.scalar()?);
            let has_offset = self.take('+') || self.rest.starts_with('-');
            let offset = has_offset
                .then(|| self.scalar().map(Box::new))
                .transpose()?;
            return self.expect(']').map(|()| Operand::Address(base, offset));
        }
        let first = self.condition()?;
        Ok(match self.take('|') {
            true => Operand::Both(Box::new(first), Box::new(self.scalar()?)),
            false => first,
        })
    }

    fn condition(&mut self) -> Result<Operand, Obstacle> {
        match self.take('!') {
            true => Ok(Operand::Not(Box::new(self.scalar()?))),
            false => self.scalar(),
        }
    }

    /// What a number that ends as `1.5e` goes on with.
    fn signed_exponent(&mut self, number: &str) -> Result<String, Obstacle> {
        let mantissa = number.strip_suffix(['e', 'E']);
        if mantissa.is_none_or(|it| it.parse::<f64>().is_err()) {
            return Ok(String::new());
        }
        let sign = if self.take('+') {
            '+'
        } else {
            self.expect('-').map(|()| '-')?
        };
        Ok(format!("{sign}{}", self.word()?))
    }

    fn scalar(&mut self) -> Result<Operand, Obstacle> {
        let sign = if self.take('-') { "-" } else { "" };
        let word = self.word()?;
        if word.starts_with(|first: char| first.is_ascii_digit()) {
            let exponent = self.signed_exponent(word)?;
            return Ok(Operand::Number(format!("{sign}{word}{exponent}")));
        }
        if !sign.is_empty() {
            return Err(format!("PTX is not understood at `-{word}`"));
        }
        Ok(match word.strip_prefix('%').map(str::parse) {
            Some(Ok(number)) => Operand::Numbered(number),
            // nvcc takes `%laneid` for `%%laneid`.
            _ => Operand::Named(word.replace("%%", "%")),
        })
    }
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use super::*;

    fn scalar(rng: &mut Rng) -> (Operand, String) {
        let name = ["p", "%%r1", "%tid.x", "_", "$t"][rng.usize(..5)];
        let number = ["0", "-7", "0x1fU", "0f3F800000", "1.5"][rng.usize(..5)];
        match (rng.u8(..3), rng.usize(..30)) {
            (0, index) => (Operand::Numbered(index), format!("%{index}")),
            (1, _) => (Operand::Named(name.replace("%%", "%")), name.into()),
            _ => (Operand::Number(number.into()), number.into()),
        }
    }

    /// With a `~` where blanks may stand.
    fn operand(rng: &mut Rng) -> (Operand, String) {
        let ((a, first), (b, second)) = (scalar(rng), scalar(rng));
        match rng.u8(..6) {
            0 => (Operand::Not(a.into()), format!("!~{first}")),
            1 => (
                Operand::Both(a.into(), b.into()),
                format!("{first}~|~{second}"),
            ),
            2 => (Operand::Address(a.into(), None), format!("[~{first}~]")),
            3 => (
                Operand::Address(a.into(), Some(b.into())),
                format!("[{first}~+~{second}]"),
            ),
            4 => (
                Operand::Vector(vec![a, b]),
                format!("{{~{first}~,~{second}~}}"),
            ),
            _ => (a, first),
        }
    }

    fn program(rng: &mut Rng) -> (Vec<Item>, String) {
        let (mut items, mut text) = (vec![Item::Open], "~{~".to_owned());
        for _ in 0..rng.u8(..5) {
            let opcode = ["trap", "add.cc.u32", "ld.global.L2::128B.v2.b32"][rng.usize(..3)];
            let (guard, written) = rng.bool().then(|| scalar(rng)).unzip();
            let (operands, texts): (Vec<_>, Vec<_>) =
                (0..rng.u8(..5)).map(|_| operand(rng)).unzip();
            text.extend(written.map(|guard| format!("@{guard} ~")));
            text += &format!("{opcode} ~{}~;~", texts.join("~,~"));
            let opcode = opcode.into();
            items.push(Item::Instruction(Instruction {
                guard,
                opcode,
                operands,
            }));
        }
        items.push(Item::Close);
        let mut blank = || ["", " ", "\n\t", "/* ; */", "// }\n"][rng.usize(..5)];
        (
            items,
            (text + "}~")
                .split('~')
                .flat_map(|piece| [piece, blank()])
                .collect(),
        )
    }

    #[test]
    fn what_is_written_is_read_back_whatever_its_blanks() {
        let mut rng = Rng::with_seed(1);
        for _ in 0..2000 {
            let (items, text) = program(&mut rng);
            assert_eq!(parse(&text), Ok(items), "{text}");
        }
    }

    #[test]
    fn damaged_text_is_read_or_refused_with_a_reason() {
        let (mut rng, mut refused) = (Rng::with_seed(2), 0);
        for _ in 0..5000 {
            let mut text: Vec<char> = program(&mut rng).1.chars().collect();
            let at = rng.usize(..text.len());
            text[at] = rng
                .choice("{}[]<>%@!|-+.,;:/*é0a ".chars().collect::<Vec<_>>())
                .unwrap();
            if let Err(why) = parse(&String::from_iter(text)) {
                assert!(why.contains("PTX"), "{why}");
                refused += 1;
            }
        }
        assert!(refused > 1000, "{refused}");
    }
}
