//! The command line.

use std::process::ExitCode;

use anyhow::Result;
use clap::{Parser, Subcommand};

use crate::project::{Project, Selection};

/// How a command ended. One that could not do its job returns an error instead.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Status {
    Done,
    NeedsPerson,
}

#[derive(Debug, Parser)]
#[command(name = "graphshift", version, about)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Debug, Subcommand)]
enum Command {
    /// Say what migrates and what does not
    Check(Selection),
}

pub fn main() -> ExitCode {
    match execute(Cli::parse().command) {
        Ok(Status::Done) => ExitCode::SUCCESS,
        Ok(Status::NeedsPerson) => ExitCode::from(1),
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::from(2)
        }
    }
}

fn execute(command: Command) -> Result<Status> {
    match command {
        Command::Check(selection) => {
            let project = Project::open(&selection)?;
            let left = project.plan(project.tree(), |_, outcome| outcome.needs_person());
            Ok(if left.contains(&true) {
                Status::NeedsPerson
            } else {
                Status::Done
            })
        }
    }
}
