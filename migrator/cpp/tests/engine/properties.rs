//! Seeded properties, over the conformance cases and this suite's inputs.

use std::path::PathBuf;
use std::sync::LazyLock;

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed};

use crate::support::{conformance, inputs, migrate, migrate_project};

static FILES: LazyLock<Vec<(PathBuf, Vec<u8>)>> =
    LazyLock::new(|| [conformance(""), inputs()].concat());

/// The files with the most forms in them. None has a raw string or a comment over several lines.
static VARIED: LazyLock<Vec<String>> = LazyLock::new(|| {
    let files = [conformance("idioms"), conformance("kernels"), inputs()]
        .concat()
        .into_iter();
    let texts = files.filter_map(|(_, bytes)| String::from_utf8(bytes).ok());
    texts.filter(|text| text.is_ascii()).collect()
});

const NOISE: [&str; 5] = [
    " ",
    "\t ",
    "/* cudaMalloc k<<<1, 1>>> { */",
    " /* __global__ \" */ ",
    "/**/",
];
const FRAGMENTS: [&str; 24] = [
    "<<<",
    ">>>",
    "(",
    ")",
    "{",
    "}",
    "[",
    "]",
    "\n#if A\n",
    "\n#else\n",
    "\n#endif\n",
    "\n#define M(x) ",
    "##",
    "\\\n",
    "\"",
    "/*",
    "::",
    ";",
    " __global__ ",
    " __shared__ ",
    " __device__ ",
    " template <",
    " return; ",
    " __syncthreads(); ",
];

/// The offsets after each `(`, `,` or `;` in code, where a comment may stand.
fn gaps(text: &str) -> Vec<usize> {
    let (bytes, mut gaps, mut at) = (text.as_bytes(), Vec::new(), 0);
    let skip = |at: usize, end: &str| {
        text[at..]
            .find(end)
            .map_or(text.len(), |found| at + found + end.len())
    };
    while let Some(&byte) = bytes.get(at) {
        at = match byte {
            b'/' if text[at..].starts_with("//") => skip(at, "\n"),
            b'/' if text[at..].starts_with("/*") => skip(at, "*/"),
            b'"' | b'\'' => skip(at, "\n"),
            b'(' | b',' | b';' | b'{' | b' ' => {
                gaps.push(at + 1);
                at + 1
            }
            _ => at + 1,
        };
    }
    gaps.retain(|&at| !text[..at].trim_end().ends_with('\\'));
    gaps
}

fn without_noise(text: &str) -> String {
    let bare = NOISE[2..].iter().fold(text.to_owned(), |text, noise| {
        text.replace(noise.trim(), "")
    });
    let code = bare
        .lines()
        .filter(|line| !line.contains("#include <graphshift/device.hpp>"));
    code.flat_map(str::split_whitespace).collect()
}

#[test]
fn a_second_migration_changes_nothing() {
    let once = migrate_project(&FILES);
    let outputs: Vec<_> = once
        .iter()
        .map(|file| (&file.migration.output_path, &file.bytes))
        .collect();
    for ((path, _), twice) in outputs.iter().zip(migrate_project(&outputs)) {
        assert_eq!(twice.migration.edits, [], "{}", path.display());
    }
}

#[test]
fn line_ends_are_kept() {
    for text in VARIED.iter().filter(|text| !text.contains('\r')) {
        assert_eq!(
            migrate(text.replace('\n', "\r\n")).text(),
            migrate(text).text().replace('\n', "\r\n")
        );
    }
}

proptest! {
    #![proptest_config(Config { cases: 300, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn comments_and_blanks_change_nothing_else(
        file in any::<Index>(),
        additions in prop::collection::vec((any::<Index>(), select(&NOISE[..])), 1..60),
    ) {
        let text = file.get(&VARIED);
        let gaps = gaps(text);
        let mut additions: Vec<_> = additions.iter().map(|(gap, noise)| (*gap.get(&gaps), *noise)).collect();
        additions.sort_unstable();
        let mut noisy = text.clone();
        for (at, noise) in additions.iter().rev() {
            noisy.insert_str(*at, noise);
        }
        let (plain, migrated) = (migrate(text), migrate(&noisy));
        prop_assert_eq!(without_noise(&migrated.text()), without_noise(&plain.text()));
        for comment in &NOISE[2..] {
    prop_assert_eq!(migrated.text().matches(comment.trim()).count(), noisy.matches(comment.trim()).count());
}
        prop_assert_eq!(migrated.migration.diagnostics.len(), plain.migration.diagnostics.len());
    }

    #[test]
    fn mangled_input_gives_edits_that_fit(
        file in any::<Index>(),
        end in any::<Index>(),
        damage in prop::collection::vec((any::<Index>(), 0..20_usize, select(&FRAGMENTS[..])), 0..30),
    ) {
        let mut bytes = file.get(&FILES).1.clone();
        bytes.truncate(end.index(2 * bytes.len()) + 1);
        for (at, length, fragment) in damage {
            let at = at.index(bytes.len());
            bytes.splice(at..bytes.len().min(at + length), fragment.bytes());
        }
        let migration = migrate(&bytes).migration;
        prop_assert!(migration.edits.windows(2).all(|pair| pair[0].range.end <= pair[1].range.start));
        prop_assert!(migration.diagnostics.iter().all(|found| bytes.get(found.range.clone()).is_some()));
    }
}
