//! The one model of nvcc's command line, read from `nvcc.tsv`. The runtime's crate and the migrator
//! both compile this file, so it uses the standard library alone.

use std::sync::LazyLock;

/// What `--default-stream per-thread` becomes.
pub const PER_THREAD_FLAG: &str = "-DGS_API_PER_THREAD_DEFAULT_STREAM";

/// Before a name such as `sm_80`, it gives the flag that names one of the project's architectures.
pub const ARCHITECTURE_FLAG: &str = "-DGS_ARCH_";

/// How an option takes its value.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Value {
    None,
    One,
    /// Items with commas between them.
    List,
}

/// What an option means for a SYCL build.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// It concerns only NVIDIA's tools, code or libraries.
    Ignored,
    /// As `Ignored`, with one of these values. Without, it is the host compiler's option of that name.
    Warnings(&'static str),
    /// It chooses what is made, such as `object` or `ptx`.
    Step(&'static str),
    Output,
    OutputFolder,
    Version,
    /// The compiler has this flag for it.
    Flag(&'static str),
    /// As `Flag`, for folders to search.
    Folder(&'static str),
    /// As `Flag`, for what Cargo decides by itself: optimisation and linking.
    Build(&'static str),
    /// As `Flag`, for the list of the files that were read.
    Dependencies(&'static str),
    /// With the first text as its value it becomes the second, and otherwise nothing.
    Switch(&'static str, &'static str),
    /// It names an architecture, by itself or after `arch=`.
    Architecture,
    /// As `Flag`, for a macro that chooses the precision of device code. See `math` in targets.txt.
    Math(&'static str),
    /// Its value is flags of the host compiler.
    Host,
    /// Migrated code is at least C++17, so these standards need no flag.
    Standard(&'static str),
    /// It may matter, and has no counterpart.
    Unsupported,
}

#[derive(Debug, PartialEq, Eq)]
pub struct NvccOption {
    /// The first is nvcc 13's.
    pub long: Vec<&'static str>,
    pub short: Option<&'static str>,
    pub value: Value,
    /// Whether the value may follow the short name directly.
    pub joins: bool,
    pub role: Role,
    shared: &'static str,
}

pub static OPTIONS: LazyLock<Vec<NvccOption>> = LazyLock::new(|| {
    let rows = include_str!("nvcc.tsv").lines();
    let rows = rows.filter(|row| !row.starts_with('#')).skip(1);
    rows.map(|row| read_row(row).unwrap_or_else(|| panic!("nvcc.tsv has a faulty row: {row}")))
        .collect()
});

fn read_row(row: &'static str) -> Option<NvccOption> {
    let [long, short, value, shared, role] = Vec::from_iter(row.split('\t'))[..] else {
        return None;
    };
    let (role, rest) = role.split_once(' ').unwrap_or((role, ""));
    Some(NvccOption {
        long: long.split(' ').collect(),
        short: Some(short).filter(|&short| short != "-"),
        value: match value.trim_end_matches(" joined") {
            "none" => Value::None,
            "one" => Value::One,
            "list" => Value::List,
            _ => return None,
        },
        joins: value.ends_with(" joined"),
        role: match role {
            "ignored" => Role::Ignored,
            "warnings" => Role::Warnings(rest),
            "step" => Role::Step(rest),
            "output" => Role::Output,
            "output-folder" => Role::OutputFolder,
            "version" => Role::Version,
            "flag" => Role::Flag(rest),
            "folder" => Role::Folder(rest),
            "build" => Role::Build(rest),
            "dependencies" => Role::Dependencies(rest),
            "switch" => rest
                .split_once(' ')
                .map(|(when, flag)| Role::Switch(when, flag))?,
            "default-stream" => Role::Switch("per-thread", PER_THREAD_FLAG),
            "architecture" => Role::Architecture,
            "math" => Role::Math(rest),
            "host" => Role::Host,
            "standard" => Role::Standard(rest),
            "unsupported" => Role::Unsupported,
            _ => return None,
        },
        shared,
    })
}

/// An option as one argument spells it.
#[derive(Debug, Clone, Copy)]
pub struct Spelling<'a> {
    pub option: &'static NvccOption,
    /// Without dashes.
    pub name: &'a str,
    /// The value, if it is in the same argument.
    pub attached: Option<&'a str>,
}

impl<'a> Spelling<'a> {
    /// Either name is taken with one dash or two.
    pub fn of(argument: &'a str) -> Option<Spelling<'a>> {
        let short = argument.strip_prefix('-')?;
        let body = short.strip_prefix('-').unwrap_or(short);
        let (name, attached) = body
            .split_once('=')
            .map_or((body, None), |(name, value)| (name, Some(value)));
        let is_named =
            |option: &&NvccOption| option.short == Some(name) || option.long.contains(&name);
        if let Some(option) = OPTIONS.iter().find(is_named) {
            return Some(Spelling {
                option,
                name,
                attached,
            });
        }
        OPTIONS
            .iter()
            .filter(|option| option.joins)
            .find_map(|option| {
                let name = option.short?;
                let value = short.strip_prefix(name)?;
                // Those that join a single value take a number.
                let fits =
                    option.value == Value::List || value.bytes().all(|byte| byte.is_ascii_digit());
                fits.then_some(Spelling {
                    option,
                    name,
                    attached: Some(value),
                })
            })
    }

    /// Whether the next argument is its value.
    pub fn takes_next(&self) -> bool {
        self.option.value != Value::None && self.attached.is_none()
    }

    /// Whether other tools have an option of this name too.
    pub fn is_shared(&self) -> bool {
        let option = self.option;
        option.shared == "both" || (option.shared == "short" && option.short == Some(self.name))
    }
}

impl NvccOption {
    /// The items of a list, or the one value. A comma after a backslash or in quotes separates nothing.
    pub fn items(&self, value: &str) -> Vec<String> {
        let (mut items, mut item, mut is_quoted) = (Vec::new(), String::new(), false);
        for found in value.chars() {
            is_quoted ^= found == '"';
            if found != ',' || is_quoted || self.value != Value::List {
                item.push(found);
            } else if item.ends_with('\\') {
                item.replace_range(item.len() - 1.., ",");
            } else {
                items.push(std::mem::take(&mut item));
            }
        }
        items.push(item);
        items.retain(|item| !item.is_empty());
        items
    }

    /// What a tool gets of `value`, which nvcc hands to a shell. Variables are not expanded.
    pub fn shell_words(&self, value: &str) -> Vec<String> {
        let text = self.items(value).join(" ");
        let (mut words, mut word, mut quote) = (Vec::new(), String::new(), None);
        let mut letters = text.chars().peekable();
        while let Some(letter) = letters.next() {
            match (quote, letter) {
                (None, '"' | '\'') => quote = Some(letter),
                _ if quote == Some(letter) => quote = None,
                (None, '\\') => word.extend(letters.next()),
                (Some('"'), '\\') => {
                    let escaped = letters.next_if(|next| "\"\\$`".contains(*next));
                    word.push(escaped.unwrap_or(letter));
                }
                (None, ' ' | '\t' | '\n') => words.push(std::mem::take(&mut word)),
                _ => word.push(letter),
            }
        }
        words.push(word);
        words.retain(|word| !word.is_empty());
        words
    }

    /// The arguments that the SYCL compiler takes in the place of this option with `value`.
    pub fn sycl_flags(&self, value: &str) -> Vec<String> {
        let items = self.items(value).into_iter();
        match self.role {
            Role::Flag(flag)
            | Role::Folder(flag)
            | Role::Build(flag)
            | Role::Math(flag)
            | Role::Dependencies(flag) => match self.value {
                Value::None => vec![flag.into()],
                _ => items.map(|item| format!("{flag}{item}")).collect(),
            },
            Role::Switch(when, flag) if value == when => vec![flag.into()],
            Role::Architecture => {
                let names = items.filter_map(|item| match self.value {
                    Value::List => item
                        .trim_matches('"')
                        .strip_prefix("arch=")
                        .map(str::to_owned),
                    _ => Some(item),
                });
                // `native` and `all` ask for no architecture in particular.
                let is_particular = |name: &String| name != "native" && !name.starts_with("all");
                let flag = |name| format!("{ARCHITECTURE_FLAG}{name}");
                names.filter(is_particular).map(flag).collect()
            }
            Role::Host => {
                // In a build file, quotes around the whole value are for the shell that starts nvcc.
                let inside = ['"', '\''].into_iter().find_map(|quote| {
                    let inside = value.strip_prefix(quote)?.strip_suffix(quote)?;
                    (!inside.contains(quote)).then_some(inside)
                });
                self.shell_words(inside.unwrap_or(value))
            }
            Role::Standard(implied) if !implied.split(' ').any(|known| known == value) => {
                vec![format!("-std={value}")]
            }
            _ => Vec::new(),
        }
    }
}

/// One input or option of a command line.
#[derive(Debug, PartialEq, Eq)]
pub enum Argument<'a> {
    Input(&'a str),
    Option {
        option: &'static NvccOption,
        /// Empty for an option that has none.
        value: &'a str,
        /// The argument that names the option.
        written: &'a str,
    },
    /// An option that nvcc does not have, or one that lacks its value.
    Unknown(&'a str),
}

pub fn parse<'a>(
    arguments: impl IntoIterator<Item = &'a str>,
) -> impl Iterator<Item = Argument<'a>> {
    let mut arguments = arguments.into_iter();
    std::iter::from_fn(move || {
        let written = arguments.next()?;
        if !written.starts_with('-') {
            return Some(Argument::Input(written));
        }
        let known = Spelling::of(written).and_then(|spelling| {
            let value = match spelling.takes_next() {
                true => arguments.next()?,
                false => spelling.attached.unwrap_or_default(),
            };
            Some(Argument::Option {
                option: spelling.option,
                value,
                written,
            })
        });
        Some(known.unwrap_or(Argument::Unknown(written)))
    })
}
