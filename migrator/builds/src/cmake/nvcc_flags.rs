//! nvcc's flags, and what the SYCL compiler takes in their place.

use std::ops::Range;

use super::codes;
use super::rewriter::{Rewriter, words};
use super::syntax::{Item, ItemKind};
use crate::nvcc::{PER_THREAD_FLAG, migrate_definition};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Action {
    /// It means nothing to SYCL.
    Drop,
    /// Its value is flags of the host compiler.
    Forward,
    /// With this value it trades precision for speed.
    Imprecise(&'static str),
    /// With the first text as its value it becomes the second, and otherwise it goes.
    Becomes(&'static str, &'static str),
    Standard,
}

struct Flag {
    /// Each is taken with one dash or two.
    names: &'static str,
    has_value: bool,
    /// Whether other tools have such a flag too, so that it is nvcc's only where the place says so.
    is_shared: bool,
    action: Action,
}

const fn flag(names: &'static str, has_value: bool, is_shared: bool, action: Action) -> Flag {
    Flag {
        names,
        has_value,
        is_shared,
        action,
    }
}

const FLAGS: &[Flag] = &[
    flag(
        "lineinfo generate-line-info expt-relaxed-constexpr expt-extended-lambda extended-lambda \
         Wno-deprecated-gpu-targets resource-usage res-usage src-in-ptx source-in-ptx dlto device-c \
         allow-unsupported-compiler forward-unknown-to-host-compiler forward-unknown-to-host-linker \
         extra-device-vectorization Wext-lambda-captures-this Wdefault-stream-launch \
         Wmissing-launch-bounds display-error-number",
        false,
        false,
        Action::Drop,
    ),
    flag(
        "keep restrict dc dlink v verbose no-compress",
        false,
        true,
        Action::Drop,
    ),
    flag(
        "gencode generate-code gpu-architecture gpu-code rdc relocatable-device-code Xptxas \
         ptxas-options Xcudafe Xnvlink nvlink-options Xfatbin Xcicc maxrregcount ccbin \
         compiler-bindir split-compile static-global-template-stub",
        true,
        false,
        Action::Drop,
    ),
    flag(
        "arch code cudart cudadevrt diag-suppress diag-warn diag-error threads t x keep-dir dopt \
         Xlinker linker-options machine",
        true,
        true,
        Action::Drop,
    ),
    flag("Xcompiler compiler-options", true, false, Action::Forward),
    flag(
        "use_fast_math use-fast-math",
        false,
        false,
        Action::Imprecise(""),
    ),
    flag("ftz", true, true, Action::Imprecise("true")),
    flag("prec-div prec-sqrt", true, true, Action::Imprecise("false")),
    flag(
        "fmad",
        true,
        false,
        Action::Becomes("false", "-ffp-contract=off"),
    ),
    flag(
        "default-stream",
        true,
        false,
        Action::Becomes("per-thread", PER_THREAD_FLAG),
    ),
    flag(
        "G device-debug debug",
        false,
        true,
        Action::Becomes("", "-g"),
    ),
    flag("std", true, true, Action::Standard),
];

fn find_flag(name: &str) -> Option<&'static Flag> {
    FLAGS
        .iter()
        .find(|flag| flag.names.split_whitespace().any(|known| known == name))
}

fn is_only_nvccs(word: &str) -> bool {
    let name = word.trim_start_matches('-').split('=').next();
    word.starts_with('-') && name.and_then(find_flag).is_some_and(|flag| !flag.is_shared)
}

/// The values of nvcc's `-Werror`.
const WARNING_KINDS: [&str; 7] = [
    "all-warnings",
    "cross-execution-space-call",
    "reorder",
    "default-stream-launch",
    "missing-launch-bounds",
    "ext-lambda-captures-this",
    "deprecated-declarations",
];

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
        let tests = [
            ("COMPILE_LANGUAGE:CUDA>", "COMPILE_LANGUAGE:CXX>"),
            ("COMPILE_LANG_AND_ID:CUDA,NVIDIA>", "COMPILE_LANGUAGE:CXX>"),
            (
                "COMPILE_LANG_AND_ID:CUDA,NVIDIA,Clang>",
                "COMPILE_LANGUAGE:CXX>",
            ),
            ("LINK_LANGUAGE:CUDA>", "LINK_LANGUAGE:CXX>"),
            ("CUDA_COMPILER_ID:NVIDIA>", "CXX_COMPILER_ID:IntelLLVM>"),
        ];
        // What is for every language but CUDA, or for C++ too, already reaches the migrated files.
        let text = self.text(&condition);
        let is_cuda_only = !text.contains("NOT:") && !text.contains("LANGUAGE:CXX");
        let mut is_widened = false;
        for (before, after) in tests.into_iter().filter(|_| is_cuda_only) {
            for (at, _) in text.match_indices(before) {
                let start = condition.start + at;
                self.replace(start..start + before.len(), after);
                self.count(before.trim_end_matches('>'));
                is_widened = true;
            }
        }
        place.is_nvcc |= is_widened;
        let is_shell = self.text(&item.inner).starts_with("SHELL:");
        self.flags_in(
            &item.children,
            place,
            if is_shell { " " } else { separator },
        );
        for word in words(&item.children).into_iter().filter(|_| is_widened) {
            let text = self.text(&word.range);
            if place.is_definitions || text.starts_with("-D") {
                let message = format!("`{text}` now reaches the target's other C++ files too");
                self.report(&codes::WIDER_DEFINITION, &word.range, message, "");
            }
        }
    }

    /// Migrates one word. Returns whether `next` is its value.
    fn flag(&mut self, word: &Item, next: Option<&Item>, place: Place, separator: &str) -> bool {
        let text = self.text(&word.range);
        if let Some(definition) = text
            .strip_prefix("-D")
            .or(place.is_definitions.then_some(text))
        {
            let migrated = migrate_definition(definition, self.project.rules());
            if migrated != definition && !definition.contains('\x1A') {
                self.rename(word.range.end - definition.len()..word.range.end, &migrated);
            }
            return false;
        }
        if text.starts_with("arch=compute_") {
            self.drop_item(word);
        }
        let Some(body) = text.strip_prefix("--").or(text.strip_prefix('-')) else {
            return false;
        };
        let (name, attached) = match body.split_once('=') {
            Some((name, value)) => (name, Some(value)),
            None => (body, None),
        };
        let next_value = next.map(|next| self.script.value(next));
        let value = attached
            .or(next_value)
            .unwrap_or_default()
            .trim_matches(['\\', '"', '\'']);
        let known = find_flag(name).filter(|flag| {
            let is_gpu = ["sm_", "compute_"]
                .iter()
                .any(|start| value.starts_with(start));
            let is_spelled_so =
                attached.is_some() && ["arch", "ftz", "prec-div", "prec-sqrt"].contains(&name);
            !flag.is_shared
                || place.is_nvcc
                || is_gpu
                || is_spelled_so
                || (place.is_options && name == "G")
        });
        let is_nvcc_warning = place.is_nvcc
            && name == "Werror"
            && value.split(',').all(|kind| WARNING_KINDS.contains(&kind));
        let (has_value, action) = match known {
            Some(flag) => (flag.has_value, flag.action),
            None if is_nvcc_warning => (true, Action::Drop),
            None => {
                let is_common = ["sysroot", "coverage", "gcc-toolchain", "param"].contains(&name);
                if place.is_nvcc && text.starts_with("--") && !is_common && !text.contains('$') {
                    let message =
                        format!("`{text}` is not known to have a counterpart, and is removed");
                    self.report(&codes::DROPPED_FLAG, &word.range, message, "");
                    self.drop_item(word);
                }
                return false;
            }
        };
        let value = if has_value { value } else { "" };
        let next = next.filter(|_| has_value && attached.is_none());
        self.count(text.split('=').next().unwrap_or(text));
        let replacement = match action {
            Action::Forward => {
                self.forward(word, attached, next, place, separator);
                return next.is_some();
            }
            Action::Imprecise(when) if value == when => {
                let message =
                    format!("`{text}` is removed, and device code is compiled to be precise");
                self.report(&codes::DROPPED_FLAG, &word.range, message, "");
                None
            }
            Action::Becomes(when, new) if value == when => Some(new.to_owned()),
            // The runtime asks for C++17 itself.
            Action::Standard if !["c++03", "c++11", "c++14", "c++17"].contains(&value) => {
                Some(format!("-std={value}"))
            }
            _ => None,
        };
        match replacement {
            Some(new) => self.replace(word.range.clone(), new),
            None => self.drop_item(word),
        }
        next.inspect(|next| self.drop_item(next)).is_some()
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
        if text.contains("$<") || text.contains("-Wl,") {
            return;
        }
        for (at, _) in text.match_indices([',', ' ']) {
            self.replace(start + at..start + at + 1, separator);
        }
    }
}
