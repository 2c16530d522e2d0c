//! `graphshift.toml`: a project's own selection and rules.

use std::fs;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use anyhow::{Context, Result, anyhow};
use graphshift_core::paths::normalize;
use graphshift_core::{Kind, LineIndex, Rule, RuleSet, Status};
use ignore::gitignore::{Gitignore, GitignoreBuilder};
use serde::Deserialize;
use toml::Spanned;

pub const FILE_NAME: &str = "graphshift.toml";
/// The newest format. Every older one stays readable.
const VERSION: u32 = 1;

#[derive(Debug)]
pub struct Config {
    pub include: Gitignore,
    pub exclude: Gitignore,
    pub include_dirs: Vec<PathBuf>,
    /// The built-in rules with the project's own.
    pub rules: RuleSet,
}

#[derive(Deserialize)]
struct Versioned {
    version: Option<Spanned<u32>>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
struct Document {
    version: u32,
    include: Vec<Spanned<String>>,
    exclude: Vec<Spanned<String>>,
    include_dirs: Vec<Spanned<PathBuf>>,
    rule: Vec<RuleTable>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct RuleTable {
    name: Spanned<String>,
    replacement: Option<String>,
    kind: Option<Spanned<String>>,
    header: Option<String>,
    status: Option<Spanned<String>>,
    note: Option<String>,
}

/// What is wrong, and at which bytes.
struct Mistake(Range<usize>, String);

impl From<toml::de::Error> for Mistake {
    fn from(error: toml::de::Error) -> Self {
        Mistake(error.span().unwrap_or_default(), error.message().to_owned())
    }
}

impl Default for Config {
    fn default() -> Self {
        Config {
            include: Gitignore::empty(),
            exclude: Gitignore::empty(),
            include_dirs: Vec::new(),
            rules: RuleSet::builtin(),
        }
    }
}

impl Config {
    /// The configuration that governs `folder`: the nearest at or above it, within its repository.
    pub fn find(folder: &Path) -> Option<PathBuf> {
        for ancestor in folder.ancestors() {
            let file = ancestor.join(FILE_NAME);
            if file.is_file() {
                return Some(file);
            }
            if ancestor.join(".git").exists() {
                break;
            }
        }
        None
    }

    /// Reads `file`. A mistake is reported as `file:line:column`.
    pub fn load(file: &Path) -> Result<Config> {
        let unreadable = || format!("cannot read {}", file.display());
        let bytes = fs::read(file).with_context(unreadable)?;
        let absolute = std::path::absolute(file).with_context(unreadable)?;
        let folder = absolute
            .with_file_name("")
            .canonicalize()
            .with_context(unreadable)?;
        let text = graphshift_core::to_text(&bytes);
        let text = text.trim_start_matches('\u{FEFF}');
        Config::parse(text, &folder).map_err(|Mistake(range, message)| {
            let lines = LineIndex::new(text.as_bytes());
            let at = lines.position(range.start);
            let (line, source) = (at.line, lines.line_text(at.line));
            anyhow!(
                "{}:{line}:{}: {message}\n  {line} | {source}",
                file.display(),
                at.column
            )
        })
    }

    fn parse(text: &str, folder: &Path) -> Result<Config, Mistake> {
        // Read alone first, so that a later format's keys are not taken for misspellings.
        if let Some(version) = toml::from_str::<Versioned>(text)?.version
            && !(1..=VERSION).contains(version.get_ref())
        {
            let message = format!(
                "this graphshift reads format versions up to {VERSION}, not {}: update it",
                version.get_ref()
            );
            return Err(Mistake(version.span(), message));
        }
        let document: Document = toml::from_str(text)?;
        let mut config = Config {
            include: globs(folder, &document.include)?,
            exclude: globs(folder, &document.exclude)?,
            ..Config::default()
        };
        for written in &document.include_dirs {
            let path = normalize(&folder.join(written.get_ref()));
            if !path.is_dir() {
                return Err(Mistake(
                    written.span(),
                    format!("{} is not a folder", path.display()),
                ));
            }
            config.include_dirs.push(path);
        }
        for (at, table) in document.rule.iter().enumerate() {
            if document.rule[..at]
                .iter()
                .any(|earlier| earlier.name == table.name)
            {
                let message = format!("a second rule for `{}`", table.name.get_ref());
                return Err(Mistake(table.name.span(), message));
            }
            config.rules.insert(table.to_rule(&config.rules)?);
        }
        Ok(config)
    }
}

fn globs(folder: &Path, patterns: &[Spanned<String>]) -> Result<Gitignore, Mistake> {
    let mut builder = GitignoreBuilder::new(folder);
    builder.allow_unclosed_class(false);
    for pattern in patterns {
        let added = builder.add_line(None, pattern.get_ref().trim_start_matches("./"));
        added.map_err(|error| Mistake(pattern.span(), error.to_string()))?;
    }
    builder
        .build()
        .map_err(|error| Mistake(0..0, error.to_string()))
}

fn keyword<T: FromStr<Err = String>>(word: Option<&Spanned<String>>) -> Result<Option<T>, Mistake> {
    word.map(|word| {
        word.get_ref()
            .parse()
            .map_err(|message| Mistake(word.span(), message))
    })
    .transpose()
}

impl RuleTable {
    /// What the table leaves out comes from the rule that it overrides, if any.
    fn to_rule(&self, rules: &RuleSet) -> Result<Rule, Mistake> {
        let name = self.name.get_ref();
        let overridden = rules.get(name);
        let kept = overridden.filter(|_| self.replacement.is_none());
        let text = |given: &Option<String>, kept: Option<&str>| {
            given
                .as_deref()
                .or(kept)
                .unwrap_or_default()
                .to_owned()
                .into()
        };
        let usual_kind = if name.contains(['.', '/']) {
            Kind::Header
        } else {
            Kind::Function
        };
        let rule = Rule {
            name: name.clone().into(),
            replacement: text(&self.replacement, kept.map(|rule| &*rule.replacement)),
            kind: keyword(self.kind.as_ref())?
                .or(overridden.map(|rule| rule.kind))
                .unwrap_or(usual_kind),
            header: text(&self.header, kept.map(|rule| &*rule.header)),
            status: keyword(self.status.as_ref())?
                .or(kept.map(|rule| rule.status))
                .unwrap_or(Status::Supported),
            note: text(&self.note, kept.map(|rule| &*rule.note)),
            group: "",
        };
        rule.validate()
            .map_err(|message| Mistake(self.name.span(), message))?;
        Ok(rule)
    }
}
