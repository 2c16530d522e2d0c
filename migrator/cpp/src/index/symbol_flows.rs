//! Which names reach a call such as `cudaMemcpyToSymbol`: directly, or through helpers, macros and pointers.
//! A constant that does must be known to the runtime, and any other stays a constant expression.

use graphshift_core::Effects;
use rustc_hash::FxHashMap;

use super::collect::Collector;
use super::summary::{FileId, FileSummary, Handover};
use crate::lex::{Define, Function, Source, Span, Symbol, Word, last};

/// For each name that reaches a symbol call, the files that hand it over.
pub(super) type Symbols = FxHashMap<Symbol, Vec<FileId>>;

pub(super) fn symbols<'a>(summaries: impl Iterator<Item = (FileId, &'a FileSummary)>) -> Symbols {
    let mut givers = FxHashMap::<_, Vec<_>>::default();
    for (file, summary) in summaries {
        for handover in &summary.handovers {
            givers
                .entry(handover.to)
                .or_default()
                .push((handover.from, file));
        }
    }
    let (mut found, mut pending) = (Symbols::default(), vec![Symbol::SYMBOL_CALL]);
    while let Some(taker) = pending.pop() {
        for (name, file) in givers.remove(&taker).unwrap_or_default() {
            found.entry(name).or_default().push(file);
            pending.push(name);
        }
    }
    found
}

/// A parameter, and what its callers hand their argument to. None where they hand over only a value.
type Parameter = (Symbol, Option<Symbol>);

fn parameters(source: &Source<'_>, function: Symbol, open: usize) -> Vec<Parameter> {
    let list = source
        .split_list(source.inside(open))
        .into_iter()
        .enumerate();
    let each = list.filter_map(|(position, parameter)| {
        let declared = parameter.take_while(|&at| !b"=[".contains(&source.punct(at)));
        let name = declared
            .clone()
            .filter(|&at| source.is_identifier(at))
            .last()?;
        let is_indirect = source.punct(name + 1) == b'['
            || declared.clone().any(|at| b"*&".contains(&source.punct(at)));
        Some((
            source.symbol(name),
            is_indirect.then(|| function.numbered(position)),
        ))
    });
    each.collect()
}

/// The names in a symbol call that may be the symbol.
fn candidates(source: &Source<'_>, callee: usize) -> impl Iterator<Item = usize> {
    let is_arithmetic = |at| b"*/+-".contains(&source.punct(at));
    source.arguments_of(callee).filter(move |&at| {
        let is_buffer = source.punct(at - 1) == b'&' && b"(,".contains(&source.punct(at - 2));
        source.is_identifier(at)
            && !(is_buffer
                || is_arithmetic(at - 1)
                || is_arithmetic(at + 1)
                || source.is_measured(at))
    })
}

/// The name that these tokens come to, with any cast, `&` or namespace before it.
fn operand(source: &Source<'_>, tokens: Span) -> Option<usize> {
    let name = Some(last(&tokens)).filter(|&at| !tokens.is_empty() && source.is_identifier(at))?;
    let start = source.name_start(name);
    (start == tokens.start || b"&)".contains(&source.punct(start - 1))).then_some(name)
}

impl Collector<'_> {
    /// For a call that the rules know to take a symbol.
    pub fn symbol_call(&mut self, callee: usize) {
        for at in candidates(self.source, callee) {
            self.hand_over(at, Symbol::SYMBOL_CALL, &[]);
        }
    }

    pub fn function_handovers(&mut self, function: &Function) {
        let source = self.source;
        let is_device_code = |at| matches!(source.word(at), Word::Device | Word::Global);
        if let Some(body) = function
            .body
            .filter(|_| !function.head.clone().any(is_device_code))
        {
            let known = parameters(source, source.symbol(function.word), function.parameters);
            self.handovers(source.inside(body), known);
        }
    }

    pub fn macro_handovers(&mut self, define: &Define) {
        let (source, name) = (self.source, self.source.symbol(define.name));
        let list = source.split_macro_arguments(define.parameters.clone().unwrap_or_default());
        let known = list
            .into_iter()
            .enumerate()
            .map(|(position, piece)| (source.symbol(piece.start), Some(name.numbered(position))));
        self.handovers(define.body.clone(), known.collect());
    }

    fn handovers(&mut self, body: Span, mut known: Vec<Parameter>) {
        let source = self.source;
        for at in body {
            match source.punct(at) {
                b'(' => self.call(at, &known),
                b'=' if source.punct(at + 1) == b'['
                    && source.has_arguments(source.partner(at + 1)) =>
                {
                    known.extend(parameters(
                        source,
                        source.symbol(at - 1),
                        source.after(at + 1),
                    ));
                }
                b'=' => self.pointer(at, &known),
                _ => {}
            }
        }
    }

    fn call(&mut self, open: usize, known: &[Parameter]) {
        let source = self.source;
        let callee = match source.punct(open - 1) {
            b'>' => source.angle_start(open - 1).map_or(0, |angle| angle - 1),
            _ => open - 1,
        };
        if !source.is_identifier(callee) {
            return;
        }
        if self
            .rules
            .effects(&source.name(callee))
            .contains(Effects::TAKES_SYMBOL)
        {
            return candidates(source, callee)
                .for_each(|at| self.hand_over(at, Symbol::SYMBOL_CALL, known));
        }
        for (position, argument) in source
            .split_list(source.inside(open))
            .into_iter()
            .enumerate()
        {
            if let Some(name) = operand(source, argument) {
                self.hand_over(name, source.symbol(callee).numbered(position), known);
            }
        }
    }

    /// For `*pointer = name` and `*pointers[] = {names}`.
    fn pointer(&mut self, equals: usize, known: &[Parameter]) {
        let source = self.source;
        let is_list = source.punct(equals - 1) == b']' && source.punct(equals + 1) == b'{';
        let pointer = if is_list {
            source.partner(equals - 1).max(2) - 1
        } else {
            equals - 1
        };
        if !source.is_identifier(pointer) || !b"*&".contains(&source.punct(pointer - 1)) {
            return;
        }
        let mut rest = source.top_level(equals + 1..usize::MAX);
        let end = rest.find(|&at| source.ends_group(at) || b",;".contains(&source.punct(at)));
        let values = if is_list {
            source.inside(equals + 1)
        } else {
            equals + 1..end.unwrap_or(equals)
        };
        for name in source
            .split_list(values)
            .into_iter()
            .filter_map(|value| operand(source, value))
        {
            self.hand_over(name, source.symbol(pointer), known);
        }
    }

    fn hand_over(&mut self, at: usize, to: Symbol, known: &[Parameter]) {
        let name = self.source.symbol(at);
        let from = known
            .iter()
            .rfind(|parameter| parameter.0 == name)
            .map_or(Some(name), |parameter| parameter.1);
        self.summary
            .handovers
            .extend(from.map(|from| Handover { from, to }));
    }
}
