//! Turns a migrated file back into CUDA, as far as the index looks. So a file tells the others the
//! same before and after its migration, and no other part of the index knows the migrated forms.

use std::collections::BTreeMap;

use graphshift_core::{Decoded, Edit, Effects, RuleSet, apply, is_name_byte};
use memchr::memmem;

use crate::lex::{Function, Outline, Source, Span, read_variants};

/// What a macro that stood for a qualifier has in its place, as in `#define BOTH /* gs:host */`.
pub fn qualifier_note(keyword: &str) -> String {
    format!("{NOTE}{} */", keyword.trim_matches('_'))
}

const NOTE: &str = "/* gs:";

/// The macros that structural rules write.
const MACROS: [(&str, &str); 7] = [
    ("GS_GLOBAL", "__global__"),
    ("GS_EXTERNAL", "__device__"),
    ("GS_PER_FILE", "__device__"),
    ("GS_LAUNCH_BOUNDS", "__launch_bounds__"),
    ("GS_PRINTF", "printf"),
    ("GS_MALLOC", "malloc"),
    ("GS_FREE", "free"),
];

/// The starts of the macros that they add, which take arguments and stand for nothing of the original.
const ADDED: [&str; 3] = ["GS_KERNEL", "GS_SYMBOL", "GS_UNMIGRATED"];

/// What they declare variables with, in `gs`.
const WRAPPERS: [(&str, &str); 4] = [
    ("device_variable", "__device__ int"),
    ("managed_variable", "__managed__ int"),
    ("shared_variable", "__shared__ int"),
    ("dynamic_shared_variable", "extern __shared__ int"),
];

/// The starts of other words that they write only in device code.
const OF_DEVICE_CODE: [&str; 4] = ["GS_SHARED", "GS_STATIC", "GS_PRINTF", "gs_active"];

/// Whether the text holds something that only a migration writes. A project may have its own `gs`.
pub fn is_migrated(text: &[u8], rules: &RuleSet) -> bool {
    let word_at = |at: usize| {
        let length = text[at..].iter().take_while(|&&byte| is_name_byte(byte));
        &text[at..at + length.count()]
    };
    let starts = |stem: &'static str| {
        memmem::find_iter(text, stem).filter(|&at| at == 0 || !is_name_byte(text[at - 1]))
    };
    let is_ours = |at: usize| {
        let word = word_at(at);
        let known = MACROS.iter().map(|pair| pair.0).chain(ADDED);
        (known.chain(OF_DEVICE_CODE)).any(|start| word.starts_with(start.as_bytes()))
            || word.starts_with(b"GS_DEVICE_") && rules.original(word).is_some()
    };
    let is_ours_in_gs = |at: usize| {
        let word = word_at(at + "gs::".len());
        let name = &text[at..at + "gs::".len() + word.len()];
        matches!(word, b"launch" | b"chevrons" | b"dynamic_shared")
            || lookup(&WRAPPERS, word).is_some()
            || rules.original(name).is_some()
    };
    starts("GS_").any(is_ours)
        || starts("gs").any(|at| match &text[at..] {
            [_, _, b':', b':', ..] => is_ours_in_gs(at),
            [_, _, b':', ..] => text[..at].ends_with(b"/* "),
            _ => is_ours(at),
        })
        || memmem::find(text, b"<graphshift/").is_some()
}

fn lookup(pairs: &[(&str, &'static str)], word: &[u8]) -> Option<&'static str> {
    let found = pairs.iter().find(|pair| pair.0.as_bytes() == word);
    found.map(|pair| pair.1)
}

pub fn restore(decoded: &Decoded<'_>, rules: &RuleSet) -> Vec<u8> {
    let (text, mut edits) = (&*decoded.text, BTreeMap::new());
    for start in memmem::find_iter(text, NOTE) {
        let rest = &text[start + NOTE.len()..];
        let length = rest.iter().take_while(|byte| byte.is_ascii_lowercase());
        let keyword = format!("__{}__", rest[..length.count()].escape_ascii());
        let note = qualifier_note(&keyword);
        if text[start..].starts_with(note.as_bytes()) {
            edits.insert((start, start + note.len()), keyword);
        }
    }
    // A file that is too large or too deep is reported when it is migrated.
    let _ = read_variants(decoded, |source, outline| {
        Restorer {
            source,
            outline,
            rules,
            edits: &mut edits,
            device_only: Vec::new(),
        }
        .restore();
    });
    let mut end = 0;
    let disjoint = edits.into_iter().filter_map(|((from, to), text)| {
        (end <= from).then(|| {
            end = to;
            Edit::new(from..to, text)
        })
    });
    apply(text, &disjoint.collect::<Vec<_>>())
}

struct Restorer<'a> {
    source: &'a Source<'a>,
    outline: &'a Outline,
    rules: &'a RuleSet,
    /// By their first and last offsets, so that variants do not repeat them.
    edits: &'a mut BTreeMap<(usize, usize), String>,
    /// The tokens that only device code can hold.
    device_only: Vec<usize>,
}

impl Restorer<'_> {
    fn restore(&mut self) {
        let source = self.source;
        let tests = (source.directives.iter()).filter(|directive| source.is_test(directive));
        for run in source.runs().chain(tests.cloned()) {
            let mut at = run.start;
            while at < run.end {
                at = self.token(at).unwrap_or(at).max(at + 1);
            }
        }
        self.device_only.sort_unstable();
        for function in &self.outline.functions {
            self.qualify(function);
        }
    }

    /// Returns the token after those.
    fn replace(&mut self, tokens: Span, text: &str) -> Option<usize> {
        let bytes = self.source.byte_range(tokens.clone());
        self.edits.insert((bytes.start, bytes.end), text.into());
        Some(tokens.end)
    }

    fn insert(&mut self, before: usize, keyword: &str) {
        let offset = self.source.offset(before);
        self.edits.insert((offset, offset), format!(" {keyword} "));
    }

    /// Restores what starts here, and returns the token after it.
    fn token(&mut self, at: usize) -> Option<usize> {
        let (source, word) = (self.source, self.source.bytes(at));
        if !source.is_name(at) || !(word.starts_with(b"gs") || word.starts_with(b"GS")) {
            return None;
        }
        let starts_with = |start: &&str| word.starts_with(start.as_bytes());
        if OF_DEVICE_CODE.iter().any(starts_with) {
            self.device_only.push(at);
        }
        if word == b"gs" && source.precedes_scope(at) {
            self.qualified(at, at + 2)
        } else if ADDED.iter().any(starts_with) && source.has_arguments(at) {
            self.replace(source.with_arguments(at), "")
        } else {
            let ruled = || self.rules.original(word).map(|rule| &*rule.name);
            let original = lookup(&MACROS, word).or_else(ruled)?.to_owned();
            self.replace(at..at + 1, &original)
        }
    }

    /// For `gs::word`.
    fn qualified(&mut self, start: usize, word: usize) -> Option<usize> {
        let source = self.source;
        if let Some(specifiers) = lookup(&WRAPPERS, source.bytes(word)) {
            return self.variable(start..source.with_template_arguments(word).end, specifiers);
        }
        if matches!(source.bytes(word), b"launch" | b"chevrons") {
            return self.replace(start..word + 1, "gs_kernel<<<1, 1>>>");
        }
        let on_device = Effects::BARRIER | Effects::WARP | Effects::PER_THREAD;
        let effects = self.rules.migrated_effects(source.bytes(word));
        if effects.intersects(on_device | Effects::DYNAMIC_SHARED | Effects::HOST_FIELD) {
            self.device_only.push(start);
        }
        let rules = self.rules;
        let rule = rules.original(&[b"gs::", source.bytes(word)].concat())?;
        let end = match rule.replacement.ends_with("()") {
            true => source.with_arguments(word).end,
            false => word + 1,
        };
        self.replace(start..end, &rule.name)
    }

    /// The index needs neither a variable's type nor its value.
    fn variable(&mut self, wrapper: Span, specifiers: &str) -> Option<usize> {
        let (source, name) = (self.source, wrapper.end);
        if !source.is_identifier(name) {
            return None;
        }
        self.replace(wrapper, specifiers);
        let end = source.name_end(name);
        match b"({".contains(&source.punct(end)) {
            true => self.replace(end..source.after(end), ""),
            false => Some(end),
        }
    }

    /// Gives a function the qualifier that its body proves. The lambdas of the others may be for the device.
    fn qualify(&mut self, function: &Function) {
        let source = self.source;
        let Some(body) = function.body else { return };
        if source.bytes(body + 1).starts_with(b"GS_KERNEL") {
            return self.insert(function.name.start, "__global__");
        }
        let mut lambdas: Vec<Span> = Vec::new();
        for at in source.inside(body).filter(|&at| source.punct(at) == b'[') {
            if lambdas.last().is_none_or(|outer| outer.end <= at) {
                lambdas.extend(source.lambda_at(at));
            }
        }
        let first = self.device_only.partition_point(|&at| at < body);
        let within = self.device_only[first..].iter();
        let is_for_device = within
            .take_while(|&&at| at < function.end)
            .any(|at| lambdas.iter().all(|lambda| !lambda.contains(at)));
        if is_for_device {
            return self.insert(function.name.start, "__device__");
        }
        // A lambda for the device captures nothing by reference.
        for lambda in lambdas {
            let mut captures = source.inside(source.partner(lambda.start - 1));
            if captures.all(|at| source.punct(at) != b'&') {
                self.insert(lambda.start, "__device__");
            }
        }
    }
}
