//! The rename rules: rows of `rules/*.tsv`, and those that a project adds.

use std::borrow::Cow;
use std::str::FromStr;
use std::sync::OnceLock;

use rustc_hash::FxHashMap;

use crate::effects::Effects;
use crate::name::is_name_byte;

/// Each rule file's name and text, sorted by name.
pub static RULE_TABLES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/rules.rs"));

const COLUMNS: &str = "name\treplacement\tkind\theader\tstatus\tnote\teffects";
/// The replacement of a row that only states the effects of a name.
const KEPT: &str = "=";

macro_rules! keywords {
    ($(#[$doc:meta])* $name:ident, $what:literal, { $($(#[$variant_doc:meta])* $variant:ident = $word:literal,)* }) => {
        $(#[$doc])*
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum $name { $($(#[$variant_doc])* $variant,)* }

        impl $name {
            pub fn as_str(self) -> &'static str {
                match self { $($name::$variant => $word,)* }
            }
        }

        impl FromStr for $name {
            type Err = String;

            fn from_str(word: &str) -> Result<Self, String> {
                match word {
                    $($word => Ok($name::$variant),)*
                    _ => Err(format!("unknown {} `{word}`: expected {}", $what, [$($word),*].join(", "))),
                }
            }
        }
    };
}

keywords! {
    /// What a name is, which decides where it is rewritten.
    Kind, "kind", {
        Function = "function",
        /// A function or type that needs CUDA's layout of threads in warps.
        Warp = "warp",
        /// A function or type that every thread of a block must reach, and that needs warps too.
        Collective = "collective",
        Type = "type",
        Constant = "constant",
        Macro = "macro",
        /// A variable of the device language, such as `threadIdx`.
        Builtin = "builtin",
        Namespace = "namespace",
        /// The file of an `#include`.
        Header = "header",
        /// A macro that only a header with no migration defines. Code behind `#ifdef` of it is not reported.
        Guard = "guard",
        /// Syntax that a structural rule migrates; the row only documents it.
        Keyword = "keyword",
    }
}

impl Kind {
    /// What every name of this kind does.
    fn effects(self) -> Effects {
        match self {
            Kind::Warp => Effects::WARP | Effects::PER_THREAD,
            Kind::Collective => Effects::WARP | Effects::PER_THREAD | Effects::BARRIER,
            Kind::Function
            | Kind::Type
            | Kind::Constant
            | Kind::Macro
            | Kind::Builtin
            | Kind::Namespace
            | Kind::Header
            | Kind::Guard
            | Kind::Keyword => Effects::empty(),
        }
    }
}

keywords! {
    Status, "status", {
        Supported = "supported",
        /// Migrated, with a warning that gives the note.
        Caveat = "caveat",
        /// Needs a person. With a replacement, the program builds and the call returns an error.
        Unsupported = "unsupported",
    }
}

/// One row. A name that ends in `*` stands for a family that no other row covers, and one that ends
/// in `?*` for a family whose next letter has the other case, as in `cuInit` or `CUmodule`.
///
/// A row `space::name` applies where `space` has a row of kind [`Kind::Namespace`].
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Rule {
    pub name: Cow<'static, str>,
    /// Empty when the name stays.
    pub replacement: Cow<'static, str>,
    pub kind: Kind,
    /// The header that declares the replacement; may be empty.
    pub header: Cow<'static, str>,
    pub status: Status,
    pub note: Cow<'static, str>,
    /// The rule file without its extension, such as `graph`; empty for a project's own rule.
    pub group: &'static str,
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {message}")]
pub struct RuleError {
    pub line: usize,
    pub message: String,
}

impl Rule {
    /// Says what is wrong with a rule that a user wrote.
    pub fn validate(&self) -> Result<(), String> {
        let name = self.name.trim_end_matches(['*', '?']);
        let name = match self.name.ends_with("::*") {
            true => name.trim_end_matches(':'),
            false => name,
        };
        let is_word = |part: &str| {
            !part.starts_with(|first: char| first.is_ascii_digit())
                && !part.is_empty()
                && part.bytes().all(is_name_byte)
        };
        if name.is_empty() || (self.kind != Kind::Header && !name.split("::").all(is_word)) {
            return Err(format!("`{}` is not a C++ name", self.name));
        }
        if self.replacement.contains(['\r', '\n']) || self.header.contains(['\r', '\n', '>']) {
            return Err(format!("the rule for `{name}` must stay on one line"));
        }
        if self.replacement.is_empty()
            && self.status == Status::Supported
            && self.kind != Kind::Keyword
        {
            return Err(format!("the rule for `{name}` needs a replacement"));
        }
        Ok(())
    }

    /// Whether this family's rule stands for `name`.
    fn covers(&self, name: &[u8]) -> bool {
        let pattern = self.name.trim_end_matches('*');
        let prefix = pattern.trim_end_matches('?').as_bytes();
        name.strip_prefix(prefix).is_some_and(|rest| {
            !pattern.ends_with('?')
                || prefix.last().zip(rest.first()).is_some_and(|(last, next)| {
                    next.is_ascii_alphabetic()
                        && last.is_ascii_lowercase() != next.is_ascii_lowercase()
                })
        })
    }

    fn from_row(row: &'static str, group: &'static str) -> Result<(Rule, Effects), String> {
        let mut cells = row.split('\t');
        let mut cell = || cells.next().unwrap_or_default();
        let rule = Rule {
            name: cell().into(),
            replacement: cell().into(),
            kind: cell().parse()?,
            header: cell().into(),
            status: cell().parse()?,
            note: cell().into(),
            group,
        };
        Ok((rule, cell().parse()?))
    }

    /// The rows of a built-in file, or what is wrong with each.
    fn rows(
        file: (&'static str, &'static str),
    ) -> impl Iterator<Item = Result<(Rule, Effects), RuleError>> {
        let group = file.0.trim_end_matches(".tsv");
        let lines = (1..).zip(file.1.lines());
        lines
            .filter(|(_, row)| !row.is_empty() && !row.starts_with('#') && *row != COLUMNS)
            .map(move |(line, row)| {
                Rule::from_row(row, group).map_err(|message| RuleError { line, message })
            })
    }
}

#[derive(Debug, Clone, Default)]
pub struct RuleSet {
    rules: Vec<Rule>,
    by_name: FxHashMap<Cow<'static, [u8]>, usize>,
    /// The rules whose name ends in `*`, by the first two bytes of that name.
    families: FxHashMap<[u8; 2], Vec<usize>>,
    /// Apart from the rules, since names that are kept have effects too.
    effects: FxHashMap<Cow<'static, [u8]>, Effects>,
    /// The effects of names that start so.
    family_effects: Vec<(&'static [u8], Effects)>,
    /// The rows with effects that lie in a namespace.
    qualified_effects: Vec<(String, Effects)>,
    /// The rules whose replacement lies in `gs`, by the word after `gs::`.
    by_migrated_word: FxHashMap<Vec<u8>, usize>,
    /// The rules that give names of the runtime, by that name without `()`. Only migrated files ask.
    by_replacement: OnceLock<FxHashMap<Vec<u8>, usize>>,
}

impl RuleSet {
    /// The rules under `rules/`. A test keeps them free of bad rows.
    pub fn builtin() -> Self {
        let mut set = RuleSet::default();
        let rows = RULE_TABLES.iter().map(|file| file.1.len() / 64).sum();
        set.rules.reserve(rows);
        set.by_name.reserve(rows);
        for (rule, effects) in RULE_TABLES.iter().copied().flat_map(Rule::rows).flatten() {
            set.add_effects(&rule.name, effects);
            if rule.replacement != KEPT {
                set.insert(rule);
            }
        }
        set
    }

    /// Adds a rule, in place of any other of that name.
    pub fn insert(&mut self, rule: Rule) {
        self.add_effects(&rule.name, rule.kind.effects());
        self.by_replacement.take();
        let at = *self
            .by_name
            .entry(key(&rule.name))
            .or_insert(self.rules.len());
        if let Some(word) = rule.replacement.strip_prefix("gs::")
            && !self.effects(rule.name.as_bytes()).is_empty()
        {
            self.by_migrated_word
                .insert(word.trim_end_matches("()").into(), at);
        }
        if at < self.rules.len() {
            self.rules[at] = rule;
            return;
        }
        if let [first, second, .., b'*'] = *rule.name.as_bytes() {
            self.families.entry([first, second]).or_default().push(at);
        }
        self.rules.push(rule);
    }

    /// The rule of exactly this name.
    pub fn get(&self, name: &str) -> Option<&Rule> {
        self.get_bytes(name.as_bytes())
    }

    /// The rule of this name, or else that of its family.
    pub fn lookup(&self, name: &str) -> Option<&Rule> {
        self.get(name)
            .or_else(|| self.family(name.as_bytes(), name.contains(['.', '/'])))
    }

    pub fn iter(&self) -> impl Iterator<Item = &Rule> {
        self.rules.iter()
    }

    pub fn get_bytes(&self, name: &[u8]) -> Option<&Rule> {
        self.by_name.get(name).map(|&at| &self.rules[at])
    }

    /// The family with the longest prefix of `name`, among those of headers or those of other names.
    pub fn family(&self, name: &[u8], is_header: bool) -> Option<&Rule> {
        let families = self.families.get(name.first_chunk::<2>()?)?;
        families
            .iter()
            .map(|&at| &self.rules[at])
            .filter(|rule| (rule.kind == Kind::Header) == is_header)
            .filter(|rule| rule.covers(name))
            .max_by_key(|rule| rule.name.len())
    }

    /// The rule of a name in code, or else that of its family.
    pub fn for_name(&self, name: &[u8]) -> Option<&Rule> {
        let exact = self
            .get_bytes(name)
            .filter(|rule| rule.kind != Kind::Header);
        exact.or_else(|| self.family(name, false))
    }

    /// What an unqualified name does.
    pub fn effects(&self, name: &[u8]) -> Effects {
        let of_family = || {
            // This runs for nearly every name, and the first byte rules out most families.
            let all = self.family_effects.iter();
            let mut families = all.filter(|(prefix, _)| prefix.first() == name.first());
            families.find_map(|(prefix, effects)| name.starts_with(prefix).then_some(*effects))
        };
        self.effects
            .get(name)
            .copied()
            .or_else(of_family)
            .unwrap_or_default()
    }

    /// The rule that a name of the runtime came from. Of several, the first with the most effects.
    pub fn original(&self, replacement: &[u8]) -> Option<&Rule> {
        let by_replacement = self.by_replacement.get_or_init(|| {
            let mut renaming: Vec<_> = (self.rules.iter().enumerate())
                .filter(|(_, rule)| rule.kind != Kind::Header && !rule.name.ends_with('*'))
                .filter(|(_, rule)| matches!(rule.replacement.get(..2), Some("gs" | "GS")))
                .collect();
            let effects = |rule: &Rule| self.effects(rule.name.as_bytes()).bits().count_ones();
            renaming.sort_by_cached_key(|&(at, rule)| (effects(rule), std::cmp::Reverse(at)));
            let name = |rule: &Rule| rule.replacement.trim_end_matches("()").into();
            let pairs = renaming.into_iter().map(|(at, rule)| (name(rule), at));
            pairs.collect()
        });
        by_replacement.get(replacement).map(|&at| &self.rules[at])
    }

    /// What `gs::word` does: the same as the name that it replaces.
    pub fn migrated_effects(&self, word: &[u8]) -> Effects {
        let original = self.by_migrated_word.get(word).map(|&at| &self.rules[at]);
        let own = self
            .effects_within("gs")
            .find(|row| row.0.as_bytes() == word);
        self.effects(original.map_or(word, |rule| rule.name.as_bytes()))
            | own.map(|row| row.1).unwrap_or_default()
    }

    /// The last word of each name in this namespace that has effects.
    pub fn effects_within(&self, namespace: &str) -> impl Iterator<Item = (&str, Effects)> {
        self.qualified_effects
            .iter()
            .filter_map(move |(name, effects)| {
                let rest = name.strip_prefix(namespace)?.strip_prefix("::")?;
                Some((rest.rsplit(':').next()?, *effects))
            })
    }

    /// Every name that has effects, with `*` after that of a family.
    pub fn all_effects(&self) -> impl Iterator<Item = (String, Effects)> {
        let exact = self
            .effects
            .iter()
            .map(|(name, effects)| (name.escape_ascii().to_string(), *effects));
        let families = self
            .family_effects
            .iter()
            .map(|(prefix, effects)| (format!("{}*", prefix.escape_ascii()), *effects));
        exact
            .chain(families)
            .chain(self.qualified_effects.iter().cloned())
    }

    #[expect(clippy::ptr_arg, reason = "a built-in name is kept without a copy")]
    fn add_effects(&mut self, name: &Cow<'static, str>, effects: Effects) {
        if effects.is_empty() {
            return;
        }
        match key(name) {
            _ if name.contains("::") => self.qualified_effects.push((name.to_string(), effects)),
            Cow::Borrowed([prefix @ .., b'*']) => self.family_effects.push((prefix, effects)),
            name => *self.effects.entry(name).or_default() |= effects,
        }
    }
}

#[expect(clippy::ptr_arg, reason = "a built-in name is kept without a copy")]
fn key(name: &Cow<'static, str>) -> Cow<'static, [u8]> {
    match name {
        Cow::Borrowed(name) => Cow::Borrowed(name.as_bytes()),
        Cow::Owned(name) => Cow::Owned(name.clone().into_bytes()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn built_in_rows_are_well_formed_and_unique() {
        let mut seen = FxHashMap::default();
        let mut faults = Vec::new();
        for &file in RULE_TABLES {
            for row in Rule::rows(file) {
                let checked = row
                    .map_err(|error| error.to_string())
                    .and_then(|(rule, _)| {
                        rule.validate()?;
                        if rule.status != Status::Supported && rule.note.is_empty() {
                            return Err(format!("`{}` needs a note", rule.name));
                        }
                        match seen.insert(rule.name.clone(), file.0) {
                            Some(other) => Err(format!("`{}` is also in {other}", rule.name)),
                            None => Ok(()),
                        }
                    });
                faults.extend(checked.err().map(|fault| format!("{}: {fault}", file.0)));
            }
        }
        assert_eq!(faults, Vec::<String>::new());
    }
}
