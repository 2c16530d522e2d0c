//! nvcc's flags, and what the SYCL compiler takes in their place.

use std::ops::Range;

use super::codes;
use super::rewriter::Rewriter;
use super::syntax::{Item, ItemKind};
use crate::arguments::migrate_definition;
use crate::nvcc::{ARCHITECTURE_FLAG, NvccOption, Role, Spelling, Value};

/// How the flags of the host compiler start, which nvcc can be told to pass on.
const HOST_FLAGS: &str = "--sysroot --coverage --gcc-toolchain --param -W -f -m -g -O -pthread -pedantic \
    -pipe -rdynamic -static -stdlib -iquote -idirafter -isysroot -imacros -nostd -ansi -Xclang -Xpreprocessor -qopenmp";

/// Whether a word that nvcc gets is a flag that neither it nor a host compiler is known to have.
fn is_unknown(word: &str) -> bool {
    let name = word.split('=').next().unwrap_or(word);
    let starts_like_flag = name.starts_with('-')
        && (name.trim_start_matches('-')).starts_with(|first: char| first.is_ascii_alphabetic());
    starts_like_flag
        && !name.contains('$')
        && !HOST_FLAGS
            .split_whitespace()
            .any(|start| name.starts_with(start))
}

/// The languages that a condition names in its tests.
fn languages_in(condition: &str) -> Vec<&str> {
    let tests = condition
        .split("$<")
        .filter_map(|test| test.split('>').next());
    let named = tests.filter_map(|test| match test.split_once(':')? {
        ("COMPILE_LANGUAGE" | "LINK_LANGUAGE", languages) => Some(languages),
        ("COMPILE_LANG_AND_ID" | "LINK_LANG_AND_ID", rest) => rest.split(',').next(),
        _ => None,
    });
    named.flat_map(|languages| languages.split(',')).collect()
}

fn is_only_nvccs(word: &str) -> bool {
    Spelling::of(word).is_some_and(|found| !found.is_shared())
}

/// Whether an option with this value is nvcc's here, and not another tool's of the same name.
fn is_nvccs(found: Spelling, value: &str, place: Place) -> bool {
    if let Role::Warnings(kinds) = found.option.role {
        let is_kind = |kind| kinds.split(' ').any(|known| known == kind);
        return place.is_nvcc && value.split(',').all(is_kind);
    }
    let is_gpu = value.starts_with("sm_") || value.starts_with("compute_");
    let is_spelled_so = found.attached.is_some()
        && (found.name == "arch" || matches!(found.option.role, Role::Math(_)));
    !found.is_shared()
        || place.is_nvcc
        || is_gpu
        || is_spelled_so
        || (place.is_options && found.name == "G")
}

/// Whether a value is plainly a list, which only nvcc would split.
fn is_several(value: &str) -> bool {
    value.contains(',') && !value.contains(['$', '"', '(', '\\', '\x1A'])
}

/// Whether the SYCL compiler takes an option as it is written.
fn stays(found: Spelling, text: &str, value: &str) -> bool {
    let is_short = !text.starts_with("--");
    match found.option.role {
        Role::Flag(flag) | Role::Folder(flag) | Role::Build(flag) | Role::Dependencies(flag) => {
            let is_joined_otherwise = match text.strip_prefix(flag.trim_end_matches('=')) {
                Some("") => flag.ends_with('=') || flag == "-O",
                Some(rest) => rest.starts_with('=') != flag.ends_with('='),
                None => true,
            };
            is_short && !is_joined_otherwise && !is_several(value)
        }
        Role::Step(step) => is_short && !step.starts_with("device"),
        Role::Output => is_short,
        _ => false,
    }
}

/// Where a list of flags stands.
#[derive(Clone, Copy)]
pub struct Place {
    /// Whether only nvcc gets these.
    pub is_nvcc: bool,
    /// Whether CMake passes each element on as one argument, spaces and all.
    pub is_options: bool,
    pub is_definitions: bool,
}

impl Rewriter<'_> {
    pub fn migrate_flags(&mut self, items: &[Item], place: Place) {
        self.flags_in(items, place, " ");
    }

    fn flags_in(&mut self, items: &[Item], mut place: Place, separator: &'static str) {
        // One flag that no other compiler takes shows whom the list is for.
        place.is_nvcc |= place.is_options
            && items
                .iter()
                .any(|item| is_only_nvccs(self.script.value(item)));
        let mut rest = items;
        while let [item, following @ ..] = rest {
            rest = following;
            match item.kind {
                ItemKind::Bracket => {}
                ItemKind::Quoted => {
                    let is_list = place.is_options && !self.text(&item.inner).contains("SHELL:");
                    self.flags_in(&item.children, place, if is_list { ";" } else { " " });
                }
                ItemKind::Conditional => self.conditional_flags(item, place, separator),
                ItemKind::Word => {
                    if self.flag(item, following.first(), place, separator) {
                        rest = &following[1..];
                    }
                }
            }
        }
    }

    fn conditional_flags(&mut self, item: &Item, mut place: Place, separator: &'static str) {
        let condition = item.range.start..item.inner.start;
        if self.text(&condition) == "$<DEVICE_LINK:" {
            self.count("DEVICE_LINK");
            return self.drop_item(item);
        }
        let text = self.text(&condition);
        let (languages, is_negated) = (languages_in(text), text.contains("NOT:"));
        let is_other = |language: &&str| !["C", "CXX", "CUDA"].contains(language);
        if !is_negated && !languages.is_empty() && languages.iter().all(is_other) {
            return;
        }
        // The runtime's package answers the tests of a file's language.
        let tests = [
            ("LINK_LANGUAGE:CUDA>", "LINK_LANGUAGE:CXX>"),
            ("CUDA_COMPILER_ID:NVIDIA>", "CXX_COMPILER_ID:IntelLLVM>"),
        ];
        let is_cuda_only = !is_negated && languages.iter().all(|&language| language == "CUDA");
        place.is_nvcc |= is_cuda_only && !languages.is_empty();
        for (before, after) in tests.into_iter().filter(|_| is_cuda_only) {
            for (at, _) in text.match_indices(before) {
                let start = condition.start + at;
                self.replace(start..start + before.len(), after);
                self.count(before.trim_end_matches('>'));
                place.is_nvcc = true;
            }
        }
        let is_shell = self.text(&item.inner).starts_with("SHELL:");
        self.flags_in(
            &item.children,
            place,
            if is_shell { " " } else { separator },
        );
    }

    /// Migrates one word. Returns whether `next` is its value.
    fn flag(&mut self, word: &Item, next: Option<&Item>, place: Place, separator: &str) -> bool {
        let text = self.text(&word.range);
        if let Some(definition) = text
            .strip_prefix("-D")
            .filter(|rest| {
                !place.is_nvcc || !(rest.is_empty() || rest.starts_with('=') || is_several(rest))
            })
            .or(place.is_definitions.then_some(text))
        {
            let migrated = migrate_definition(definition, self.project.rules());
            if migrated != definition && !definition.contains('\x1A') {
                self.rename(word.range.end - definition.len()..word.range.end, &migrated);
            }
            return false;
        }
        // The value of a `-gencode` that stands elsewhere.
        if let Some(rest) = text.strip_prefix("arch=compute_") {
            let number = rest.split(',').next().unwrap_or(rest);
            let flag = format!("{ARCHITECTURE_FLAG}compute_{number}");
            self.replace(word.range.clone(), flag);
        }
        let Some(found) = Spelling::of(text) else {
            let is_hosts = word.range.start < self.host_flags_end || self.index.finds_package;
            if place.is_nvcc && !is_hosts && is_unknown(text) {
                self.report_removed(word);
                self.drop_item(word);
            }
            return false;
        };
        let next = next.filter(|_| found.takes_next());
        let value = found
            .attached
            .or(next.map(|next| self.script.value(next)))
            .filter(|_| found.option.value != Value::None)
            .unwrap_or_default()
            .trim_matches(['\\', '"', '\'']);
        if !is_nvccs(found, value, place) || stays(found, text, value) {
            return false;
        }
        self.count(text.split('=').next().unwrap_or(text));
        if found.option.role == Role::Host {
            self.forward(word, found.attached, next, place, separator);
            return next.is_some();
        }
        let is_gencode =
            found.option.role == Role::Architecture && found.option.value == Value::List;
        // A variable that holds `arch=...` gets the flag where it is set.
        let flags = match is_gencode && value.starts_with("${") {
            true => value.to_owned(),
            false => self.translate(word, found.option, value).join(separator),
        };
        match flags {
            flags if flags.is_empty() => self.drop_item(word),
            flags => self.replace(word.range.clone(), flags),
        }
        next.inspect(|next| self.drop_item(next)).is_some()
    }

    /// The flags in the place of an option. What is lost is reported.
    fn translate(&mut self, word: &Item, option: &NvccOption, value: &str) -> Vec<String> {
        let flags = option.sycl_flags(value);
        let is_lost = match option.role {
            // The files that it made CUDA's would be compiled as plain C++.
            Role::Ignored if option.long[0] == "x" => value == "cu",
            Role::Step(step) => !step.starts_with("device"),
            Role::Output | Role::OutputFolder | Role::Version | Role::Unsupported => true,
            // Such a value would not stay one word, or is not the text that the file has.
            _ => !flags.is_empty() && value.contains([' ', '"', '(', '#', '<', '\x1A']),
        };
        if is_lost {
            self.report_removed(word);
            return Vec::new();
        }
        let migrated = |flag: String| match flag.strip_prefix("-D") {
            Some(definition) => {
                format!("-D{}", migrate_definition(definition, self.project.rules()))
            }
            None => flag,
        };
        flags.into_iter().map(migrated).collect()
    }

    fn report_removed(&mut self, word: &Item) {
        let text = self.text(&word.range);
        let message = format!("`{text}` is not known to have a counterpart, and is removed");
        self.report(&codes::DROPPED_FLAG, &word.range, message, "");
    }

    /// `-Xcompiler -a,-b` becomes `-a -b`.
    fn forward(
        &mut self,
        word: &Item,
        attached: Option<&str>,
        next: Option<&Item>,
        place: Place,
        separator: &str,
    ) {
        if let Some(value) = attached {
            let start = word.range.end - value.len();
            self.replace(word.range.start..start, "");
            return self.split_host_flags(start..word.range.end, separator);
        }
        self.drop_item(word);
        match next {
            Some(next) if next.kind == ItemKind::Quoted => {
                let separator = if place.is_options { ";" } else { " " };
                self.split_host_flags(next.inner.clone(), separator);
            }
            Some(next) => self.split_host_flags(next.range.clone(), separator),
            None => {}
        }
    }

    /// Removes the quotes that nvcc would, and splits at the commas and spaces that it would.
    fn split_host_flags(&mut self, range: Range<usize>, separator: &str) {
        let mut text = self.text(&range);
        let mut start = range.start;
        if let Some(quote) = ["\\\"", "\"", "'"]
            .into_iter()
            .find(|quote| text.starts_with(quote))
        {
            // The closing one may lie in a later word.
            let line = self.script.text[start + quote.len()..].lines().next();
            if let Some(length) = line.and_then(|line| line.find(quote)) {
                self.replace(start..start + quote.len(), "");
                start += quote.len();
                self.replace(start + length..start + length + quote.len(), "");
                text = &self.script.text[start..start + length];
            }
        }
        self.host_flags_end = start + text.len();
        if text.contains("$<") || text.contains("-Wl,") {
            return;
        }
        for (at, _) in text.match_indices([',', ' ']) {
            self.replace(start + at..start + at + 1, separator);
        }
    }
}
