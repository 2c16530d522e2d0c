//! `--stat`: lines added and removed, by file.

use std::io::{self, Write};

use super::patch::{ADDED, FilePatch, Format, REMOVED, quote};
use crate::present::report::counted;

const BAR_WIDTH: usize = 40;

pub fn write(out: &mut dyn Write, patches: &[FilePatch<'_>], format: Format) -> io::Result<()> {
    let rows: Vec<_> = patches
        .iter()
        .map(|patch| (name(patch), patch.counts()))
        .collect();
    let name_width = rows
        .iter()
        .map(|(name, _)| name.chars().count())
        .max()
        .unwrap_or(0);
    let most = rows
        .iter()
        .map(|(_, (added, removed))| added + removed)
        .max()
        .unwrap_or(0);
    let digits = most.to_string().len();
    let bar =
        |sign: &str, lines: usize| sign.repeat((lines * BAR_WIDTH).div_ceil(most.max(BAR_WIDTH)));
    let (green, red) = (format.style(ADDED), format.style(REMOVED));
    let (mut insertions, mut deletions) = (0, 0);
    for (name, (added, removed)) in &rows {
        writeln!(
            out,
            " {name:name_width$} | {:digits$} {green}{}{green:#}{red}{}{red:#}",
            added + removed,
            bar("+", *added),
            bar("-", *removed),
        )?;
        insertions += added;
        deletions += removed;
    }
    writeln!(
        out,
        " {} changed, {}(+), {}(-)",
        counted(rows.len(), "file"),
        counted(insertions, "insertion"),
        counted(deletions, "deletion"),
    )
}

fn name(patch: &FilePatch) -> String {
    let new = quote("", &patch.new_path);
    match &patch.old_path {
        Some(old) if *old != patch.new_path => format!("{} => {new}", quote("", old)),
        _ => new,
    }
}
