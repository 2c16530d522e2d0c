//! `#if` branches. Most hold whole statements, and are read one after the other. Those that split a
//! statement or a pair of brackets are read apart: the file then has several *variants*, each of
//! which hides all but one branch of such a conditional.

use std::ops::Range;

use super::hip::{IsUndefined, is_hip_macro, is_ptx_macro, value_without};
use super::lexer::{Token, TokenKind};
use super::limits::MAX_NESTING;

/// The most variants that a file is read in. Branches that none shows are read on their own.
const MAX_VARIANTS: usize = 16;
/// The most combinations tried for the conditionals within one statement.
const MAX_COMBINATIONS: usize = 8;

/// The bytes of the bracket or `#if` that lies too deep.
#[derive(Debug)]
pub struct TooDeep(pub Range<usize>);

#[derive(Default)]
struct Branch {
    /// The `#` of its directive. None for the file, and for an `#else` that is not written.
    directive: Option<usize>,
    tokens: Range<usize>,
    children: Vec<Conditional>,
    /// Behind `#if 0`.
    dead: bool,
    variants: usize,
}

#[derive(Default)]
struct Conditional {
    branches: Vec<Branch>,
    bytes: Range<usize>,
    splits_code: bool,
    /// Conditionals with equal numbers lie in one statement.
    statement: usize,
    variants: usize,
}

/// One way to read a file.
#[derive(Debug, Default, Clone)]
pub struct Variant {
    /// Sorted ranges of the scanned tokens.
    pub hidden: Vec<Range<usize>>,
    /// Hidden ranges that no variant shows.
    pub apart: Vec<Range<usize>>,
    /// The bytes of each conditional that splits code, sorted, and the condition of its shown branch.
    pub choices: Vec<(Range<usize>, String)>,
}

#[derive(Debug, Default)]
pub struct Conditionals {
    pub variants: Vec<Variant>,
    /// Where each `#if`, `#else` and `#endif` starts.
    directives: Vec<usize>,
    /// Each from its directive to the next, sorted.
    branches: Vec<Range<usize>>,
    dead: Regions,
    optional: Regions,
    for_cuda_compiler: Regions,
    /// The branches that need a macro of each of [`TARGETS`].
    for_target: [Regions; 2],
}

const TARGETS: [IsUndefined; 2] = [is_hip_macro, is_ptx_macro];

/// Sorted, disjoint byte ranges.
#[derive(Debug, Default)]
struct Regions(Vec<Range<usize>>);

impl Regions {
    /// Ranges come as they close, so a new one may enclose the latest.
    fn add(&mut self, range: Range<usize>) {
        while self.0.pop_if(|last| last.start >= range.start).is_some() {}
        self.0.push(range);
    }

    fn contains(&self, at: usize) -> bool {
        let next = self.0.partition_point(|range| range.end <= at);
        self.0.get(next).is_some_and(|range| range.start <= at)
    }
}

impl Conditionals {
    pub fn new(text: &[u8], tokens: &[Token]) -> Result<Conditionals, TooDeep> {
        let mut reader = Reader {
            text,
            tokens,
            found: Conditionals::default(),
            open: Vec::new(),
            branch: Branch::default(),
            place: Place::default(),
            statement: 0,
        };
        let file = reader.read()?;
        reader.found.branches.sort_by_key(|branch| branch.start);
        let mut variants = vec![Variant::default(); file.variants.min(MAX_VARIANTS)];
        let numbers: Vec<_> = (0..variants.len()).map(|number| (number, number)).collect();
        reader.choose(&file, &numbers, &mut variants);
        for variant in &mut variants {
            variant.hidden.sort_by_key(|range| range.start);
        }
        Ok(Conditionals {
            variants,
            ..reader.found
        })
    }

    /// Whether the byte lies behind `#if 0`.
    pub fn is_dead(&self, at: usize) -> bool {
        self.dead.contains(at)
    }

    /// Whether the byte lies in a conditional that is no include guard.
    pub fn is_optional(&self, at: usize) -> bool {
        self.optional.contains(at)
    }

    /// Whether the byte lies in a conditional that asks for CUDA's compiler.
    pub fn is_for_cuda_compiler(&self, at: usize) -> bool {
        self.for_cuda_compiler.contains(at)
    }

    /// Whether the byte lies in a branch that only a build for HIP compiles.
    pub fn is_for_hip(&self, at: usize) -> bool {
        self.for_target[0].contains(at)
    }

    /// Whether the byte lies in a branch that is compiled only to PTX.
    pub fn is_for_ptx(&self, at: usize) -> bool {
        self.for_target[1].contains(at)
    }

    /// Whether every branch around the first byte holds the second too.
    pub fn is_compiled_with(&self, first: usize, second: usize) -> bool {
        let mut around = self.branches.iter().filter(|it| it.contains(&first));
        around.all(|branch| branch.contains(&second))
    }

    /// The bytes of the branch whose directive holds this byte.
    pub fn branch_after(&self, at: usize) -> Option<Range<usize>> {
        let next = self.branches.partition_point(|branch| branch.start <= at);
        self.branches[..next].last().cloned()
    }

    /// Whether a branch starts or ends within these bytes.
    pub fn interrupts(&self, bytes: Range<usize>) -> bool {
        let next = self.directives.partition_point(|&at| at < bytes.start);
        self.directives.get(next).is_some_and(|&at| at < bytes.end)
    }
}

#[derive(Clone, Copy, Default, PartialEq)]
struct Place {
    depth: isize,
    within_statement: bool,
}

struct Open {
    conditional: Conditional,
    outer: Branch,
    entry: Place,
    /// Where the first live branch ended.
    exit: Option<Place>,
    /// For each of [`TARGETS`], whether every other build has taken an earlier branch.
    is_settled: [bool; 2],
}

struct Reader<'a> {
    text: &'a [u8],
    tokens: &'a [Token],
    found: Conditionals,
    open: Vec<Open>,
    branch: Branch,
    place: Place,
    statement: usize,
}

impl<'a> Reader<'a> {
    fn read(&mut self) -> Result<Branch, TooDeep> {
        let mut at = 0;
        while let Some(token) = self.tokens.get(at) {
            if token.kind == TokenKind::DirectiveStart {
                at = self.directive(at)?;
                continue;
            }
            match token.punct {
                b'(' | b'[' | b'{' => self.place.depth += 1,
                b')' | b']' | b'}' => self.place.depth -= 1,
                _ => {}
            }
            self.place.within_statement = !matches!(token.punct, b';' | b'{' | b'}');
            self.statement += usize::from(!self.place.within_statement);
            at += 1;
        }
        while !self.open.is_empty() {
            self.close(at);
        }
        self.branch.variants = count_variants(&self.branch.children);
        Ok(std::mem::take(&mut self.branch))
    }

    /// The tokens of the directive at `hash`, without the `#`.
    fn line(&self, hash: usize) -> &'a [Token] {
        let rest = self.tokens.get(hash + 1..).unwrap_or_default();
        let length = rest
            .iter()
            .position(|token| token.kind == TokenKind::Boundary);
        &rest[..length.unwrap_or(rest.len())]
    }

    fn word(&self, line: &[Token], at: usize) -> &'a [u8] {
        line.get(at).map_or(b"", |token| &self.text[token.range()])
    }

    fn offset(&self, at: usize) -> usize {
        self.tokens
            .get(at)
            .map_or(self.text.len(), |token| token.start as usize)
    }

    fn directive(&mut self, hash: usize) -> Result<usize, TooDeep> {
        let line = self.line(hash);
        let next = hash + line.len() + 2;
        match self.word(line, 0) {
            b"if" | b"ifdef" | b"ifndef" if self.open.len() == MAX_NESTING => {
                return Err(TooDeep(self.tokens[hash].range()));
            }
            b"if" | b"ifdef" | b"ifndef" => self.open.push(Open {
                conditional: Conditional {
                    bytes: self.offset(hash)..0,
                    statement: self.statement,
                    ..Conditional::default()
                },
                outer: std::mem::take(&mut self.branch),
                entry: self.place,
                exit: None,
                is_settled: [false; 2],
            }),
            b"else" | b"elif" | b"elifdef" | b"elifndef" if !self.open.is_empty() => {
                self.end_branch(hash)
            }
            b"endif" if !self.open.is_empty() => {
                self.found.directives.push(self.offset(hash));
                self.close(hash);
                return Ok(next);
            }
            _ => return Ok(next),
        }
        self.found.directives.push(self.offset(hash));
        self.branch.directive = Some(hash);
        self.branch.tokens = next..next;
        self.branch.dead = line.len() == 2 && matches!(self.word(line, 1), b"0" | b"false");
        Ok(next)
    }

    fn end_branch(&mut self, end: usize) {
        let mut branch = std::mem::take(&mut self.branch);
        branch.tokens.end = end.max(branch.tokens.start);
        branch.variants = count_variants(&branch.children);
        let start = branch.directive.map(|hash| self.offset(hash));
        let bytes = start.map(|start| start..self.offset(end));
        self.found.branches.extend(bytes);
        if branch.dead {
            self.found
                .dead
                .add(self.offset(branch.tokens.start)..self.offset(end));
        }
        let values = TARGETS.map(|is_undefined| self.without(&branch, is_undefined));
        let bytes = self.offset(branch.tokens.start)..self.offset(end);
        let Some(open) = self.open.last_mut() else {
            return;
        };
        for (target, value) in values.into_iter().enumerate() {
            if open.is_settled[target] || value == Some(false) {
                self.found.for_target[target].add(bytes.clone());
            }
            open.is_settled[target] |= value == Some(true);
        }
        open.conditional.splits_code |= self.place != open.entry || open.entry.within_statement;
        if !branch.dead {
            open.exit.get_or_insert(self.place);
        }
        open.conditional.branches.push(branch);
        self.place = open.entry;
    }

    /// What the branch's test comes to, if a target's macros decide it.
    fn without(&self, branch: &Branch, is_undefined: IsUndefined) -> Option<bool> {
        let line = self.line(branch.directive?);
        line.iter()
            .find(|token| is_undefined(&self.text[token.range()]))?;
        value_without(&self.condition(branch)?.replace(' ', ""), is_undefined)
    }

    fn close(&mut self, end: usize) {
        self.end_branch(end);
        let Some(Open {
            mut conditional,
            outer,
            entry,
            exit,
            ..
        }) = self.open.pop()
        else {
            return;
        };
        self.branch = outer;
        self.place = exit.unwrap_or(entry);
        conditional.bytes.end = self.offset(end);
        let branches = &mut conditional.branches;
        let lines: Vec<_> = branches
            .iter()
            .filter_map(|branch| Some(self.line(branch.directive?)))
            .collect();
        let mut words = lines
            .iter()
            .copied()
            .flatten()
            .map(|token| &self.text[token.range()]);
        if words.any(|word| {
            word.starts_with(b"__CUDACC") || matches!(word, b"__CUDA_ARCH__" | b"__NVCC__")
        }) {
            self.found.for_cuda_compiler.add(conditional.bytes.clone());
        }
        if !self.is_include_guard(branches) {
            self.found.optional.add(conditional.bytes.clone());
        }
        if lines
            .last()
            .is_some_and(|line| self.word(line, 0) != b"else")
        {
            branches.push(Branch {
                variants: 1,
                ..Branch::default()
            });
        }
        let live = branches
            .iter()
            .filter(|branch| !branch.dead)
            .map(|branch| branch.variants);
        conditional.variants = match conditional.splits_code {
            true => live.sum::<usize>().clamp(1, MAX_VARIANTS),
            false => live.max().unwrap_or(1),
        };
        if conditional.splits_code || branches.iter().any(|branch| !branch.children.is_empty()) {
            self.branch.children.push(conditional);
        }
    }

    fn is_include_guard(&self, branches: &[Branch]) -> bool {
        let [
            Branch {
                directive: Some(hash),
                tokens,
                ..
            },
        ] = branches
        else {
            return false;
        };
        let (test, definition) = (self.line(*hash), self.line(tokens.start));
        let defined = self.word(definition, 1);
        self.open.is_empty()
            && self.word(definition, 0) == b"define"
            && definition.len() <= 3
            && test
                .iter()
                .any(|token| &self.text[token.range()] == defined)
    }

    /// Settles the conditionals of a branch. Each pair is a variant that shows the branch, and which
    /// of the branch's own variants it takes.
    fn choose(&self, branch: &Branch, showing: &[(usize, usize)], variants: &mut [Variant]) {
        for group in branch.children.chunk_by(|a, b| a.statement == b.statement) {
            let combine = combinations(group).is_some();
            let mut stride = 1;
            for conditional in group {
                let own = |&(variant, number): &(usize, usize)| {
                    (variant, number / stride % conditional.variants)
                };
                let numbers: Vec<_> = showing.iter().map(own).collect();
                if conditional.splits_code {
                    self.choose_branch(conditional, &numbers, variants);
                } else {
                    for inner in &conditional.branches {
                        self.choose(inner, &numbers, variants);
                    }
                }
                stride *= if combine { conditional.variants } else { 1 };
            }
        }
    }

    fn choose_branch(
        &self,
        conditional: &Conditional,
        showing: &[(usize, usize)],
        variants: &mut [Variant],
    ) {
        let mut order: Vec<_> = (0..conditional.branches.len()).collect();
        // `#ifndef X` then shows its branches in the same variants as `#ifdef X`.
        let first = self.condition(&conditional.branches[0]);
        if first.is_some_and(|test| test.starts_with('!')) {
            order.reverse();
        }
        let mut first_number = 0;
        for at in order {
            let branch = &conditional.branches[at];
            let numbers =
                first_number..first_number + if branch.dead { 0 } else { branch.variants };
            first_number = numbers.end;
            let mut inner = Vec::new();
            for &(variant, number) in showing {
                if numbers.contains(&number) {
                    inner.push((variant, number - numbers.start));
                    let test = self.full_condition(&conditional.branches[..=at]);
                    variants[variant]
                        .choices
                        .push((conditional.bytes.clone(), test));
                } else if !branch.tokens.is_empty() {
                    variants[variant].hidden.push(branch.tokens.clone());
                }
            }
            if inner.is_empty() {
                variants[0].apart.push(branch.tokens.clone());
            } else {
                self.choose(branch, &inner, variants);
            }
        }
    }

    /// What a branch's directive tests, as an expression.
    fn condition(&self, branch: &Branch) -> Option<String> {
        let line = self.line(branch.directive?);
        let mut test = String::new();
        for pair in line.windows(2) {
            if !test.is_empty() && pair[0].end != pair[1].start {
                test.push(' ');
            }
            test += &String::from_utf8_lossy(&self.text[pair[1].range()]);
        }
        match self.word(line, 0) {
            b"else" => None,
            b"ifdef" | b"elifdef" => Some(format!("defined({test})")),
            b"ifndef" | b"elifndef" => Some(format!("!defined({test})")),
            _ if test.starts_with("!defined") && line.len() <= 6 => Some(test),
            _ => Some(format!("({test})")),
        }
    }

    /// When the last of these branches is compiled.
    fn full_condition(&self, branches: &[Branch]) -> String {
        let tests = branches.iter().enumerate().filter_map(|(at, branch)| {
            let test = self.condition(branch)?;
            Some(match test.strip_prefix('!') {
                _ if at + 1 == branches.len() => test,
                Some(opposite) => opposite.to_owned(),
                None => format!("!{test}"),
            })
        });
        tests.collect::<Vec<_>>().join(" && ")
    }
}

fn combinations(group: &[Conditional]) -> Option<usize> {
    group.iter().try_fold(1, |product, conditional| {
        Some(product * conditional.variants).filter(|&product| product <= MAX_COMBINATIONS)
    })
}

fn count_variants(conditionals: &[Conditional]) -> usize {
    let groups = conditionals.chunk_by(|a, b| a.statement == b.statement);
    let combined = groups.filter_map(combinations);
    let single = conditionals.iter().map(|conditional| conditional.variants);
    combined.chain(single).max().unwrap_or(1)
}
