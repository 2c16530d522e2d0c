//! Unified diffs in git's format.

use std::io::{self, Write};
use std::ops::Range;
use std::path::Path;

use anstyle::{AnsiColor, Style};
use graphshift_core::paths::relative_to;
use similar::udiff::UnifiedHunkHeader;
use similar::{Algorithm, DiffOp, DiffTag};

use super::Change;

const HEADER: Style = Style::new().bold();
const HUNK: Style = AnsiColor::Cyan.on_default();
pub(super) const REMOVED: Style = AnsiColor::Red.on_default();
pub(super) const ADDED: Style = AnsiColor::Green.on_default();

/// One file's change. Paths are the bytes that git should see, with `/` between their parts.
pub struct FilePatch<'a> {
    /// `None` for a file that the migration creates.
    pub old_path: Option<Vec<u8>>,
    pub new_path: Vec<u8>,
    old: Vec<&'a [u8]>,
    new: Vec<&'a [u8]>,
    ops: Vec<DiffOp>,
}

#[derive(Clone, Copy)]
pub struct Format {
    pub context: usize,
    pub color: bool,
}

impl Format {
    pub(super) fn style(self, style: Style) -> Style {
        if self.color { style } else { Style::new() }
    }

    /// Among colours, a source's own escape sequences are shown and not obeyed.
    fn write_source(self, out: &mut dyn Write, text: &[u8]) -> io::Result<()> {
        if !self.color {
            return out.write_all(text);
        }
        let pieces: Vec<_> = text.split(|&byte| byte == 0x1b).collect();
        out.write_all(&pieces.join(&b"^["[..]))
    }
}

impl<'a> FilePatch<'a> {
    /// `new` is the migrated text. Names are relative to `base`.
    pub fn new(change: &'a Change, new: &'a [u8], base: &Path) -> Self {
        let name = |path: &Path| {
            relative_to(path, base)
                .into_os_string()
                .into_encoded_bytes()
        };
        let (old_path, new_path) = (change.from.as_deref().map(name), name(&change.to));
        // `similar` would also end a line at a lone CR, which git does not.
        let lines = |text: &'a [u8]| {
            text.split_inclusive(|&byte| byte == b'\n')
                .collect::<Vec<_>>()
        };
        let (old, new) = (lines(&change.original), lines(new));
        let ops = similar::capture_diff_slices(Algorithm::Myers, &old, &new);
        Self {
            old_path,
            new_path,
            old,
            new,
            ops,
        }
    }

    /// The numbers of lines added and removed.
    pub fn counts(&self) -> (usize, usize) {
        let changes = self.ops.iter().filter(|op| op.tag() != DiffTag::Equal);
        changes.fold((0, 0), |(added, removed), op| {
            (added + op.new_range().len(), removed + op.old_range().len())
        })
    }

    pub fn write(&self, out: &mut dyn Write, format: Format) -> io::Result<()> {
        let hunks = similar::group_diff_ops(self.ops.clone(), format.context);
        let header = format.style(HEADER);
        for line in self.header(!hunks.is_empty()) {
            writeln!(out, "{header}{line}{header:#}")?;
        }
        let range = format.style(HUNK);
        for hunk in hunks {
            writeln!(out, "{range}{}{range:#}", UnifiedHunkHeader::new(&hunk))?;
            for op in hunk {
                let (old, new) = (&self.old[op.old_range()], &self.new[op.new_range()]);
                if op.tag() == DiffTag::Equal {
                    write_lines(out, ' ', old, &[], Style::new(), format)?;
                    continue;
                }
                let (gone, come) = if format.color {
                    changed_words(old, new)
                } else {
                    Default::default()
                };
                write_lines(out, '-', old, &gone, REMOVED, format)?;
                write_lines(out, '+', new, &come, ADDED, format)?;
            }
        }
        Ok(())
    }

    fn header(&self, has_hunks: bool) -> Vec<String> {
        let new_path = &self.new_path;
        let old_path = self.old_path.as_ref().unwrap_or(new_path);
        let (mut before, after) = (quote("a/", old_path), quote("b/", new_path));
        let mut lines = vec![format!("diff --git {before} {after}")];
        if self.old_path.is_none() {
            lines.push("new file mode 100644".into());
            before = "/dev/null".into();
        } else if old_path != new_path {
            lines.push(format!("rename from {}", quote("", old_path)));
            lines.push(format!("rename to {}", quote("", new_path)));
        }
        if has_hunks {
            // `patch` takes a name up to a tab, or else up to its first space.
            let end = |name: &str| if name.contains(' ') { "\t" } else { "" };
            lines.push(format!("--- {before}{}", end(&before)));
            lines.push(format!("+++ {after}{}", end(&after)));
        }
        lines
    }
}

/// Quotes a path as git does, so that no name can pass for a line of the patch.
pub(super) fn quote(prefix: &str, path: &[u8]) -> String {
    let special = |c: char| c.is_control() || c == '"' || c == '\\';
    if let Some(plain) = str::from_utf8(path)
        .ok()
        .filter(|text| !text.contains(special))
    {
        return format!("{prefix}{plain}");
    }
    let escape = |&byte: &u8| match byte {
        b'"' | b'\\' => format!("\\{}", char::from(byte)),
        b' '..=b'~' => char::from(byte).to_string(),
        _ => format!("\\{byte:03o}"),
    };
    format!(
        "\"{prefix}{}\"",
        path.iter().map(escape).collect::<String>()
    )
}

/// Byte ranges in a run of lines, in order.
type Spans = Vec<Range<usize>>;

fn write_lines(
    out: &mut dyn Write,
    sign: char,
    lines: &[&[u8]],
    emphasis: &[Range<usize>],
    style: Style,
    format: Format,
) -> io::Result<()> {
    let style = format.style(style);
    let mut start = 0;
    for line in lines {
        let text = line.strip_suffix(b"\n").unwrap_or(line);
        let end = start + text.len();
        write!(out, "{style}{sign}")?;
        let mut done = 0;
        let spans = &emphasis[emphasis.partition_point(|span| span.end <= start)..];
        for span in spans.iter().take_while(|span| span.start < end) {
            let (from, to) = (span.start.saturating_sub(start), span.end.min(end) - start);
            format.write_source(out, &text[done..from])?;
            write!(out, "{}", Style::new().invert())?;
            format.write_source(out, &text[from..to])?;
            write!(out, "{style:#}{style}")?;
            done = to;
        }
        format.write_source(out, &text[done..])?;
        writeln!(out, "{style:#}")?;
        if text.len() == line.len() {
            writeln!(out, "\\ No newline at end of file")?;
        }
        start += line.len();
    }
    Ok(())
}

/// The words that differ between lines and their replacements.
fn changed_words(old: &[&[u8]], new: &[&[u8]]) -> (Spans, Spans) {
    if old.is_empty() || new.is_empty() {
        return Default::default();
    }
    let (old, new) = (Words::of(old), Words::of(new));
    similar::capture_diff_slices(Algorithm::Myers, &old.words, &new.words)
        .iter()
        .filter(|op| op.tag() != DiffTag::Equal)
        .fold(
            Default::default(),
            |(mut gone, mut come): (Spans, Spans), op| {
                gone.extend(old.span(op.old_range()));
                come.extend(new.span(op.new_range()));
                (gone, come)
            },
        )
}

/// Code split into identifiers and single other bytes.
struct Words<'a> {
    words: Vec<&'a [u8]>,
    starts: Vec<usize>,
}

impl<'a> Words<'a> {
    fn of(lines: &[&'a [u8]]) -> Self {
        let in_word = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'_' || !byte.is_ascii();
        let split = |line: &&'a [u8]| line.chunk_by(move |a, b| in_word(a) && in_word(b));
        let words: Vec<_> = lines.iter().flat_map(split).collect();
        let mut starts = vec![0];
        starts.extend(words.iter().scan(0, |end, word| {
            *end += word.len();
            Some(*end)
        }));
        Self { words, starts }
    }

    fn span(&self, words: Range<usize>) -> Option<Range<usize>> {
        (!words.is_empty()).then(|| self.starts[words.start]..self.starts[words.end])
    }
}
