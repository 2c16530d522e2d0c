//! From the instructions of an `asm` to C++ statements.

use std::collections::BTreeMap;

use graphshift_core::{Decoded, Edit, is_name_byte, outermost};
use memchr::memmem;

use super::asm_statement::{Access, AsmOperand, AsmStatement};
use super::grammar::{Item, Obstacle, parse};
use super::opcodes::{Calls, Uses};
use crate::lex::{Source, Word, layout, read_variants};

/// How the names start that need the header of the instructions.
pub const CALL: &str = "gs::ptx";

/// What replaces each `asm` of the file that can be translated.
pub fn translations(decoded: &Decoded<'_>) -> Vec<Edit> {
    let text = &*decoded.text;
    let is_keyword = |at: usize| {
        let start = text[..at].iter().rposition(|&byte| !is_name_byte(byte));
        let mut words = text[start.map_or(0, |it| it + 1)..].split(|&byte| !is_name_byte(byte));
        words.next().is_some_and(|word| Word::of(word) == Word::Asm)
    };
    if !memmem::find_iter(text, "asm").any(is_keyword) {
        return Vec::new();
    }
    let mut edits = BTreeMap::new();
    // A file that is too large or too deep is reported when it is migrated.
    let _ = read_variants(decoded, |source, _| {
        let keywords = source
            .runs()
            .flatten()
            .filter(|&at| source.word(at) == Word::Asm);
        for at in keywords.filter(|&at| is_wanted(source, at)) {
            edits.extend(
                translate(source, at)
                    .ok()
                    .map(|edit| (edit.range.start, edit)),
            );
        }
    });
    outermost(edits.into_values().collect())
}

/// Not where only NVIDIA's or AMD's compiler reads it, nor where an earlier migration marked it.
fn is_wanted(source: &Source<'_>, keyword: usize) -> bool {
    let (conditionals, offset) = (source.conditionals, source.offset(keyword));
    let is_marked = source.word(source.parent(keyword).saturating_sub(1)) == Word::Mark;
    !(is_marked || conditionals.is_for_ptx(offset) || conditionals.is_for_hip(offset))
}

/// What replaces the `asm` at this token.
pub fn translate(source: &Source<'_>, keyword: usize) -> Result<Edit, Obstacle> {
    let open = source.ptx_operands(keyword).ok_or("this is no PTX")?;
    let mut end = source.partner(open) + 1;
    if end == 1 || source.punct(end - 1) != b')' || source.is_split(keyword, end - 1) {
        return Err("a directive splits this PTX".into());
    }
    let statement = AsmStatement::read(source, open)?;
    // Other processors have this instruction too.
    let is_cuda = |word: &str| memmem::find(source.text, word.as_bytes()).is_some();
    if statement.text.trim() == "trap;"
        && !["__device__", "__global__", "__CUDA"]
            .into_iter()
            .any(is_cuda)
    {
        return Err("`trap` may be for another processor than PTX's".into());
    }
    let mut items = parse(&statement.text)?;
    let is_scope = |item: &&Item| matches!(item, Item::Open | Item::Close);
    if let [Item::Open, inner @ .., Item::Close] = &items[..]
        && inner.iter().find(is_scope).is_none()
    {
        items = inner.to_vec();
    }
    let code = match in_place(&items, &statement.operands) {
        Some(expression) => expression,
        None => {
            let block = lay_out(
                source,
                keyword,
                &with_registers(&items, &statement.operands)?,
            );
            // An `else` may follow the semicolon, or a macro's user may write it.
            if b";{}".contains(&source.punct(keyword - 1))
                && source.punct(end) == b';'
                && !source.is_split(keyword - 1, end)
            {
                end += 1;
                block
            } else {
                format!("do {block} while (0)")
            }
        }
    };
    let comments: String = (keyword + 1..end)
        .filter_map(|at| comment(source.gap_before(at)))
        .collect();
    Ok(Edit::new(source.byte_range(keyword..end), comments + &code))
}

/// The comments between two tokens, as one that ends.
fn comment(gap: &[u8]) -> Option<String> {
    let text = String::from_utf8_lossy(gap)
        .replace("/*", " ")
        .replace("*/", " ")
        .replace("//", " ");
    let words: Vec<_> = text
        .split_whitespace()
        .filter(|&word| word != "\\")
        .collect();
    (!words.is_empty()).then(|| format!("/* {} */ ", words.join(" ")))
}

/// One instruction reads all its sources before it writes, so it can use the expressions themselves.
fn in_place(items: &[Item], operands: &[AsmOperand]) -> Option<String> {
    let [Item::Instruction(instruction)] = items else {
        return None;
    };
    let expressions = operands.iter().map(|it| it.expression.clone());
    let mut calls = Calls::new(expressions.collect());
    let code = calls.statement(instruction).ok()?;
    let is_exact = |(operand, uses): (&AsmOperand, &Uses)| {
        (uses.reads + uses.writes == 1 || operand.is_repeatable)
            && (uses.writes == 0 || operand.access != Access::Read)
    };
    (instruction.guard.is_none() && operands.iter().zip(&calls.uses).all(is_exact)).then_some(code)
}

/// The lines of a block that copies the operands into registers, and the results out of them.
fn with_registers(items: &[Item], operands: &[AsmOperand]) -> Result<Vec<String>, Obstacle> {
    let registers: Vec<_> = (0..operands.len())
        .map(|index| format!("gs_{index}"))
        .collect();
    let (mut lines, mut declared, mut results) = (Vec::new(), Vec::new(), Vec::new());
    for (operand, register) in operands.iter().zip(&registers) {
        let mut place = operand.expression.clone();
        if operand.access != Access::Read {
            if !operand.is_variable {
                lines.push(format!("auto &{register}_result = {place};"));
                place = format!("{register}_result");
            }
            results.push(format!("{place} = {register};"));
        }
        declared.push(match operand.access {
            Access::Write => register.clone(),
            _ => format!("{register} = {place}"),
        });
    }
    if !declared.is_empty() {
        lines.push(format!("gs::ptx_register {};", declared.join(", ")));
    }
    let mut calls = Calls::new(registers);
    for item in items {
        lines.push(calls.item(item)?);
    }
    Ok([lines, results].concat())
}

/// On one line in a macro.
fn lay_out(source: &Source<'_>, keyword: usize, lines: &[String]) -> String {
    if source.is_in_directive(keyword) {
        return format!("{{ {} }}", lines.join(" "));
    }
    let margin = layout::line_end(source.text).to_owned()
        + &layout::line_indent(source.text, source.offset(keyword));
    let (mut block, mut depth) = ("{".to_owned(), 1);
    for line in lines {
        depth -= usize::from(line == "}");
        block.extend([&margin, &"  ".repeat(depth), line].map(String::as_str));
        depth += usize::from(line == "{");
    }
    block + &margin + "}"
}
