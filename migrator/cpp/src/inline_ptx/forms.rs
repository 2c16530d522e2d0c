//! The table of the instructions that are translated, from `instructions.txt`.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

const TABLE: &str = include_str!("instructions.txt");

static FORMS: LazyLock<FxHashMap<&str, Vec<Form>>> = LazyLock::new(read_table);

/// One row, for one of its names.
pub struct Form {
    modifiers: Vec<Choice>,
    /// A letter for each operand, as the table explains.
    pub operands: &'static str,
    /// What stands for the call, with `$0` and so on for the sources, and `$op` for the opcode.
    pub code: &'static str,
}

struct Choice {
    words: Vec<&'static str>,
    is_optional: bool,
}

impl Form {
    /// ptxas takes modifiers in any order, but for types and layouts.
    fn takes(&self, modifiers: &[&str]) -> bool {
        let mut left = modifiers.to_vec();
        let has_all = self.modifiers.iter().all(|choice| {
            let found = left.iter().position(|word| choice.words.contains(word));
            found.map(|at| left.remove(at)).is_some() || choice.is_optional
        });
        has_all && left.is_empty() && self.has_order(modifiers)
    }

    /// `cvt.f32.f64` is not `cvt.f64.f32`, nor `.row.col` `.col.row`.
    fn has_order(&self, modifiers: &[&str]) -> bool {
        let choices = self
            .modifiers
            .iter()
            .filter(|choice| is_positional(choice.words[0]));
        let written = modifiers.iter().filter(|word| is_positional(word));
        choices
            .zip(written)
            .all(|(choice, word)| choice.words.contains(word))
    }
}

fn is_positional(modifier: &str) -> bool {
    let size = modifier.trim_start_matches(['b', 'f', 's', 't', 'u']);
    let is_type = size != modifier && size.starts_with(|first: char| first.is_ascii_digit());
    is_type || matches!(modifier, "row" | "col")
}

/// The rows that allow the opcode. They differ in their operands.
pub fn forms_of(opcode: &str) -> Vec<&'static Form> {
    let words: Vec<_> = opcode.split('.').collect();
    let named = FORMS.get(words[0]).into_iter().flatten();
    named.filter(|form| form.takes(&words[1..])).collect()
}

fn read_table() -> FxHashMap<&'static str, Vec<Form>> {
    let (mut sets, mut forms) = (FxHashMap::default(), FxHashMap::<_, Vec<_>>::default());
    let rows = TABLE
        .lines()
        .filter(|row| !row.is_empty() && !row.starts_with('#'));
    for row in rows {
        let words = |list: &'static str| -> Vec<&'static str> {
            let members = |word| sets.get(word).cloned().unwrap_or_else(|| vec![word]);
            list.split('|').flat_map(members).collect()
        };
        let mut cells = row.split('\t');
        let (pattern, operands) = (cells.next().unwrap_or(row), cells.next().unwrap_or("-"));
        if let Some((name, list)) = pattern.split_once(" = ") {
            let members = words(list);
            sets.insert(name, members);
            continue;
        }
        let (names, modifiers) = pattern.split_once('.').unwrap_or((pattern, ""));
        let choice = |list: &'static str| Choice {
            words: words(list.trim_end_matches('?')),
            is_optional: list.ends_with('?'),
        };
        let code = match cells.next() {
            None => "gs::ptx($op)",
            Some("warp") => "gs::ptx_warp($op)",
            Some(code) => code,
        };
        for name in names.split('|') {
            forms.entry(name).or_default().push(Form {
                modifiers: modifiers.split_terminator('.').map(choice).collect(),
                operands: operands.trim_matches('-'),
                code,
            });
        }
    }
    forms
}
