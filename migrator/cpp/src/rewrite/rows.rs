//! Applying a row of the rule tables.

use graphshift_core::{Diagnostic, Rule, Status};

use super::general_codes::{CAVEAT, UNKNOWN, UNSUPPORTED};
use super::needed_headers::Need;
use super::rewriter::Rewriter;
use crate::lex::{Span, one};

impl Rewriter<'_> {
    /// Puts the row's replacement in place of the tokens, and says what is left to say.
    pub fn apply_row(&mut self, tokens: Span, rule: &Rule, name: &str) {
        if !rule.replacement.is_empty() {
            let rest = one(tokens.start).end..tokens.end;
            self.remove(rest.clone());
            self.close_up(rest);
            self.replace(tokens.start, &*rule.replacement);
            self.count(tokens.start, name);
            self.require_header(rule);
        }
        self.report_row(tokens, rule, name);
    }

    /// A project's own rules, and the parts of a library, may need a header that no `#include` turns into.
    pub fn require_header(&mut self, rule: &Rule) {
        let need = match rule.group {
            "" => Need::Always,
            // CUDA's main header has these, and the runtime's leaves them to the files that use them.
            "textures" if rule.header.ends_with(".h") => Need::Always,
            "textures" => Need::OnDevice,
            _ if rule.name.contains("::") => Need::OnDevice,
            _ => Need::InDeviceUnit,
        };
        self.changes.need(&rule.header, need);
    }

    pub fn report_row(&mut self, tokens: Span, rule: &Rule, name: &str) {
        let (code, verdict) = match rule.status {
            Status::Supported => return,
            Status::Caveat => (&CAVEAT, "is migrated with a difference"),
            Status::Unsupported if rule.group == "unknown" => (
                &UNKNOWN,
                "is in no rule, and the project does not declare it",
            ),
            Status::Unsupported => (&UNSUPPORTED, "has no SYCL migration"),
        };
        let diagnostic = Diagnostic::new(
            code,
            self.source.byte_range(tokens.clone()),
            format!("`{name}` {verdict}"),
        );
        self.push(
            tokens.start,
            diagnostic.with_help(&*rule.note).with_name(name),
        );
    }
}
