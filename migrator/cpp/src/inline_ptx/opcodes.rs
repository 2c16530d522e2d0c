//! One instruction as one C++ statement, by its row of the table.

use super::forms::{Form, forms_of};
use super::grammar::{Instruction, Item, Obstacle, Operand};

/// The special registers that CUDA has a name for.
const BUILT_IN: [(&str, &str); 4] = [
    ("%tid", "threadIdx"),
    ("%ntid", "blockDim"),
    ("%ctaid", "blockIdx"),
    ("%nctaid", "gridDim"),
];

/// Those that `gs::ptx_warp` reads.
const OF_WARP: [&str; 7] = [
    "%laneid",
    "%warpid",
    "%lanemask_eq",
    "%lanemask_lt",
    "%lanemask_le",
    "%lanemask_gt",
    "%lanemask_ge",
];

const BARRIERS: u8 = 16;

/// How often the instructions so far name an operand of the `asm`.
#[derive(Debug, Clone, Copy, Default)]
pub struct Uses {
    pub reads: usize,
    pub writes: usize,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Holds {
    Value,
    Predicate,
}

pub struct Calls {
    /// What `%0` and so on become.
    numbered: Vec<String>,
    pub uses: Vec<Uses>,
    /// The declared registers, with `None` where a scope opens.
    declared: Vec<Option<(String, Holds)>>,
}

impl Calls {
    pub fn new(numbered: Vec<String>) -> Calls {
        Calls {
            uses: vec![Uses::default(); numbered.len()],
            declared: Vec::new(),
            numbered,
        }
    }

    pub fn item(&mut self, item: &Item) -> Result<String, Obstacle> {
        Ok(match item {
            Item::Open => {
                self.declared.push(None);
                "{".into()
            }
            Item::Close => {
                while let Some(Some(_)) = self.declared.pop() {}
                "}".into()
            }
            Item::Registers {
                are_predicates,
                names,
            } => {
                let (holds, kind, value) = match are_predicates {
                    true => (Holds::Predicate, "bool", " = false"),
                    false => (Holds::Value, "gs::ptx_register", ""),
                };
                self.declared
                    .extend(names.iter().map(|name| Some((name.clone(), holds))));
                let variables: Vec<_> = names.iter().map(|name| variable(name) + value).collect();
                format!("{kind} {};", variables.join(", "))
            }
            Item::Instruction(instruction) => self.statement(instruction)? + ";",
        })
    }

    /// Without its semicolon.
    pub fn statement(&mut self, instruction: &Instruction) -> Result<String, Obstacle> {
        let opcode = &instruction.opcode;
        let forms = forms_of(opcode);
        if forms.is_empty() {
            return Err(format!("the PTX instruction `{opcode}` is not translated"));
        }
        if let Some(name) = instruction
            .guard
            .iter()
            .chain(&instruction.operands)
            .find_map(|it| self.unknown(it))
        {
            return Err(format!(
                "the PTX operand `{name}` of `{opcode}` is not translated"
            ));
        }
        let refusal =
            || format!("the PTX instruction `{opcode}` is not translated with these operands");
        let before = self.uses.clone();
        let call = forms.into_iter().find_map(|form| {
            self.uses.clone_from(&before);
            self.call(instruction, form)
        });
        let call = call.ok_or_else(refusal)?;
        Ok(match &instruction.guard {
            Some(guard) => format!("if ({}) {call}", self.predicate(guard).ok_or_else(refusal)?),
            None => call,
        })
    }

    /// A name in the operand that is neither declared nor special.
    fn unknown<'a>(&self, operand: &'a Operand) -> Option<&'a str> {
        match operand {
            Operand::Named(name) => {
                (name != "_" && self.holds(name).is_none() && special(name).is_none())
                    .then_some(name)
            }
            Operand::Numbered(_) | Operand::Number(_) => None,
            Operand::Not(inner) | Operand::Address(inner, _) => self.unknown(inner),
            Operand::Both(first, second) => self.unknown(first).or_else(|| self.unknown(second)),
            Operand::Vector(all) => all.iter().find_map(|it| self.unknown(it)),
        }
    }

    fn call(&mut self, instruction: &Instruction, form: &Form) -> Option<String> {
        let (mut opcode, operands) = (instruction.opcode.clone(), &instruction.operands);
        (form.operands.len() == operands.len()).then_some(())?;
        let count = |word: &str| word.strip_prefix(['v', 'x'])?.parse().ok();
        let length = opcode.split('.').find_map(count).unwrap_or(1);
        let (mut results, mut sources) = (Vec::new(), Vec::new());
        for (letter, operand) in form.operands.chars().zip(operands) {
            let elements = match (letter, operand) {
                ('D' | 'S' | 'E' | 'T', Operand::Vector(all)) => &all[..],
                ('E' | 'T', _) => return None,
                _ => std::slice::from_ref(operand),
            };
            (!"DS".contains(letter) || elements.len() == length).then_some(())?;
            // The header cannot tell from a `mov` how many parts it joins or makes.
            if opcode.starts_with("mov.") && "ET".contains(letter) {
                matches!(
                    (&*opcode, elements.len()),
                    (_, 2) | ("mov.b32" | "mov.b64", 4)
                )
                .then_some(())?;
                let name = if letter == 'E' { "unpack" } else { "pack" };
                opcode = format!("{name}.v{}{}", elements.len(), &opcode["mov".len()..]);
            }
            for element in elements {
                match (letter, element) {
                    ('b', Operand::Both(value, predicate)) => {
                        results.push(self.result(value, Holds::Value)?);
                        results.push(self.result(predicate, Holds::Predicate)?);
                    }
                    ('d' | 'b' | 'D' | 'E', _) => results.push(self.result(element, Holds::Value)?),
                    ('q', _) => results.push(self.result(element, Holds::Predicate)?),
                    ('p', _) => sources.push(self.predicate(element)?),
                    ('z', _) => {
                        let ignores = self.predicate(element)?;
                        sources.push(format!("{ignores} ? 0 : {}", sources.last()?));
                    }
                    ('m', Operand::Address(base, offset)) => {
                        sources.push(self.address(base, offset.as_deref())?)
                    }
                    ('0', Operand::Number(id)) if id.parse().is_ok_and(|id: u8| id < BARRIERS) => {}
                    ('s' | 'S' | 'T', _) => {
                        sources.push(self.source(element, &instruction.opcode)?)
                    }
                    _ => return None,
                }
            }
        }
        let call = match form.code.strip_suffix("$op)") {
            Some(start) => format!(
                "{start}{})",
                [vec![format!("\"{opcode}\"_ptx")], sources]
                    .concat()
                    .join(", ")
            ),
            // A special register converts as it is.
            None if opcode.starts_with("mov.") && sources[0].starts_with("gs::ptx_warp(") => {
                sources.concat()
            }
            None => form.code.replace("$0", &sources.concat()),
        };
        Some(match &results[..] {
            [] => call,
            [result] => format!("{result} = {call}"),
            _ => format!("gs::ptx_results({}) = {call}", results.join(", ")),
        })
    }

    fn holds(&self, name: &str) -> Option<Holds> {
        let mut latest_first = self.declared.iter().rev().flatten();
        latest_first.find(|it| it.0 == name).map(|it| it.1)
    }

    fn result(&mut self, operand: &Operand, holds: Holds) -> Option<String> {
        match operand {
            Operand::Numbered(index) if holds == Holds::Value => {
                self.uses.get_mut(*index)?.writes += 1;
                Some(self.numbered[*index].clone())
            }
            Operand::Named(name) if name == "_" => Some("gs::ptx_register()".into()),
            Operand::Named(name) if self.holds(name) == Some(holds) => Some(variable(name)),
            _ => None,
        }
    }

    fn predicate(&self, operand: &Operand) -> Option<String> {
        match operand {
            Operand::Not(inner) => Some(format!("!{}", self.predicate(inner)?)),
            Operand::Named(name) if self.holds(name) == Some(Holds::Predicate) => {
                Some(variable(name))
            }
            _ => None,
        }
    }

    fn source(&mut self, operand: &Operand, opcode: &str) -> Option<String> {
        match operand {
            Operand::Numbered(index) => {
                self.uses.get_mut(*index)?.reads += 1;
                Some(self.numbered[*index].clone())
            }
            Operand::Named(name) => match self.holds(name) {
                Some(holds) => (holds == Holds::Value).then(|| variable(name)),
                None => special(name),
            },
            Operand::Number(written) => number(written, opcode),
            _ => None,
        }
    }

    fn address(&mut self, base: &Operand, offset: Option<&Operand>) -> Option<String> {
        let base = self.source(base, "")?;
        Some(match offset {
            Some(offset) => format!("gs::ptx_offset({base}, {})", self.source(offset, "")?),
            None => base,
        })
    }
}

/// A register's name in C++. It cannot hide a name of the program, nor another register.
fn variable(name: &str) -> String {
    match name.contains(['%', '$', '.', ':']) {
        true => format!(
            "gs_0{}",
            name.replace('%', "p_").replace(['$', '.', ':'], "d_")
        ),
        false => format!("gs_{name}"),
    }
}

fn special(name: &str) -> Option<String> {
    if let Some((vector, axis @ ("x" | "y" | "z"))) = name.split_once('.') {
        let found = BUILT_IN.iter().find(|pair| pair.0 == vector)?;
        return Some(format!("{}.{axis}", found.1));
    }
    match name {
        "WARP_SZ" => Some("32".into()),
        "%clock" | "%clock64" => Some("clock64()".into()),
        _ => OF_WARP
            .contains(&name)
            .then(|| format!("gs::ptx_warp(\"{name}\"_ptx)")),
    }
}

/// A constant, as a C++ value with its bits. PTX converts a floating-point one to the operand's type.
fn number(written: &str, opcode: &str) -> Option<String> {
    let (sign, digits) = written.split_at(usize::from(written.starts_with('-')));
    let digits = digits.to_ascii_lowercase();
    let last = opcode.rsplit('.').next()?;
    // These two end with the type of another operand.
    let is_mixed = opcode.starts_with("slct.") || opcode.starts_with("mma.");
    let real = match digits.split_at_checked(2) {
        Some(("0f", hex)) if hex.len() == 8 => Some(f64::from(f32::from_bits(
            u32::from_str_radix(hex, 16).ok()?,
        ))),
        Some(("0d", hex)) if hex.len() == 16 => {
            Some(f64::from_bits(u64::from_str_radix(hex, 16).ok()?))
        }
        _ if digits.contains(['.', 'e']) && !digits.starts_with("0x") => Some(digits.parse().ok()?),
        _ => None,
    };
    if let Some(real) = real {
        return match (&digits[..2], last) {
            ("0f", "f32" | "b32") | ("0d", "f64" | "b64")
                if sign.is_empty() && (!real.is_finite() || last.starts_with('b')) =>
            {
                Some(format!("0x{}u", &digits[2..]))
            }
            _ if !real.is_finite() || (is_mixed && !digits.starts_with("0f")) => None,
            (_, "f32") if (real as f32).is_finite() => Some(format!(
                "{:?}f",
                if sign.is_empty() {
                    real as f32
                } else {
                    -real as f32
                }
            )),
            (_, "f64") => Some(format!("{:?}", if sign.is_empty() { real } else { -real })),
            _ => None,
        };
    }
    let digits = digits.trim_end_matches('u');
    let value = match digits.split_at_checked(2) {
        Some(("0x", hex)) => u64::from_str_radix(hex, 16),
        Some(("0b", binary)) => u64::from_str_radix(binary, 2),
        _ if digits.starts_with('0') => u64::from_str_radix(digits, 8),
        _ => digits.parse(),
    };
    // PTX computes constants with 64 bits.
    let suffix = match value.ok()? {
        0 => "",
        _ if matches!(last, "f32" | "f64") => return None,
        1..=0x7fff_ffff => "",
        0x8000_0000..=0xffff_ffff if sign.is_empty() => "u",
        _ => "ull",
    };
    Some(format!("{sign}{digits}{suffix}"))
}
