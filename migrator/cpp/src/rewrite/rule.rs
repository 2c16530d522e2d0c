//! What a structural rule is made of.

use graphshift_core::Code;

use super::rewriter::Rewriter;

const FILE_MARK: &str = "// file: ";

/// A rule that needs more than a name to do its work.
pub struct StructuralRule {
    pub name: &'static str,
    /// For users, in Markdown.
    pub documentation: &'static str,
    /// The diagnostics that it alone gives.
    pub codes: &'static [&'static Code],
    /// A `.cu` file that shows the rule at work. The reference has it with its result.
    pub fixture: &'static str,
    pub(crate) apply: Apply,
}

impl StructuralRule {
    /// The fixture's files. A line `// file: NAME` starts each of several.
    pub fn fixture_files(&self) -> Vec<(&'static str, &'static str)> {
        match self.fixture.strip_prefix(FILE_MARK) {
            Some(files) => files
                .split(FILE_MARK)
                .filter_map(|file| file.split_once('\n'))
                .collect(),
            None => vec![("main.cu", self.fixture)],
        }
    }
}

pub(crate) struct Apply(pub fn(&mut Rewriter<'_>));

/// Defines `RULE`, from the `apply` of the same file.
macro_rules! structural_rule {
    ($(#[doc = $line:literal])+ name: $name:literal, codes: [$($code:ident),*], fixture: $fixture:literal,) => {
        $(#[doc = $line])+
        pub static RULE: $crate::rewrite::StructuralRule = $crate::rewrite::StructuralRule {
            name: $name,
            documentation: concat!($($line, "\n"),+),
            codes: &[$(&$code),*],
            fixture: $fixture.trim_ascii_start(),
            apply: $crate::rewrite::Apply(apply),
        };
    };
}
pub(crate) use structural_rule;
