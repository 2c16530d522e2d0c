//! `graphshift explain`

use std::io::{self, Write};

use anyhow::{Result, bail};
use graphshift_core::{Code, Rule};

use super::Status;
use crate::terminal::wrap;
use crate::workspace::all_codes;
use crate::workspace::config::Config;

const WIDTH: usize = 80;

#[derive(Debug, clap::Args)]
#[command(
    after_help = "Examples:\n  graphshift explain GS101\n  graphshift explain cudaGraphAddKernelNode"
)]
pub struct Args {
    /// A code, or a CUDA name or header [default: list the codes]
    #[arg(value_name = "CODE|CUDA_NAME")]
    subject: Option<String>,
}

pub fn run(args: Args) -> Result<Status> {
    let mut out = io::stdout();
    let Some(subject) = args.subject else {
        let mut codes: Vec<_> = all_codes().collect();
        codes.sort_by_key(|code| code.id);
        for code in codes {
            writeln!(
                out,
                "{}  {:<7}  {}",
                code.id,
                code.severity.as_str(),
                code.title
            )?;
        }
        return Ok(Status::Done);
    };
    if let Some(code) = all_codes().find(|code| code.id.eq_ignore_ascii_case(&subject)) {
        write!(out, "{}", describe_code(code))?;
        return Ok(Status::Done);
    }
    let config = Config::find(&std::env::current_dir()?).map(|file| Config::load(&file));
    let rules = config.transpose()?.unwrap_or_default().rules;
    let name = subject.trim_end_matches("()");
    let migrated = || rules.iter().find(|rule| rule.replacement == name);
    if let Some(rule) = rules.get(name).or_else(migrated) {
        write!(out, "{}", describe_rule(&rule.name, rule))?;
        return Ok(Status::Done);
    }
    let known = rules.iter().map(|rule| &*rule.name);
    let nearest = nearest(name, known.chain(all_codes().map(|code| code.id)));
    let Some(family) = rules.lookup(name) else {
        let hint = nearest.map(|known| format!("; the nearest is `{known}`"));
        bail!(
            "`{subject}` is neither a code nor a CUDA name that graphshift knows{}",
            hint.unwrap_or_default()
        );
    };
    write!(out, "{}", describe_rule(name, family))?;
    if let Some(known) = nearest {
        writeln!(
            out,
            "\nIt has no rule of its own; the nearest is `{known}`."
        )?;
    }
    Ok(Status::Done)
}

fn describe_code(code: &Code) -> String {
    format!(
        "{} ({}): {}\n\n{}",
        code.id,
        code.severity.as_str(),
        code.title,
        wrap(code.explanation, WIDTH)
    )
}

fn describe_rule(name: &str, rule: &Rule) -> String {
    let verdict = match (rule.status, rule.replacement.is_empty()) {
        (graphshift_core::Status::Supported, _) => "supported",
        (graphshift_core::Status::Caveat, _) => "supported, with a caveat",
        (graphshift_core::Status::Unsupported, false) => {
            "unsupported: the program builds, and the call returns an error"
        }
        (graphshift_core::Status::Unsupported, true) => {
            "unsupported: the name stays, and the build fails there"
        }
    };
    let mut text = format!("{name} ({}): {verdict}\n", rule.kind.as_str());
    if !rule.replacement.is_empty() {
        text += &format!("Becomes: {}\n", rule.replacement);
    }
    if !rule.header.is_empty() {
        text += &format!("Header:  <{}>\n", rule.header);
    }
    if !rule.note.is_empty() {
        text += &format!("\n{}", wrap(&rule.note, WIDTH));
    }
    text
}

fn nearest<'a>(name: &str, known: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let name = name.to_lowercase();
    let distances = known.map(|known| {
        (
            strsim::damerau_levenshtein(&name, &known.to_lowercase()),
            known,
        )
    });
    let nearest = distances
        .min()
        .filter(|&(distance, _)| distance <= (name.len() / 4).min(2));
    nearest.map(|(_, known)| known)
}
