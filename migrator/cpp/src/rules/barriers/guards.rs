//! Plans the flags and their guards.
//!
//! Every thread runs the statements that hold a barrier. `gs_active` says whether it also does the
//! work between them. A thread that skips a branch, ends a loop early or skips to its next round
//! sets a second flag, which makes it active again where it would have gone on.

use super::insertions::{Insertions, line_break};
use super::purity::{is_harmless_value, is_pure, is_settled_header};
use super::survey::{Survey, has_word, is_plain_barrier};
use crate::index::Choice;
use crate::lex::{
    Declaration, Declarator, Initializer, Source, Span, Statement, StatementKind, Word,
};
use crate::rules::Rewriter;

/// The error completes "the tool cannot rewrite this, because ...".
pub type Planned<T = ()> = Result<T, &'static str>;

const FINAL_RETURN: &str = "if (!gs_active) return;";

pub struct Guards<'r, 'a> {
    rewriter: &'r Rewriter<'a>,
    source: &'a Source<'a>,
    survey: &'r Survey<'a>,
    insertions: Insertions,
    /// Whether some threads may be inactive by now.
    has_parted: bool,
    /// Whether this is a branch that the threads run although none of them may have taken it.
    is_speculative: bool,
    /// The number in the flags of the innermost loop that has a barrier.
    current_loop: usize,
    /// The headers of the loops around this place whose steps only active threads take.
    stalled: Vec<Span>,
    /// How many constructs have been numbered.
    count: usize,
}

/// A `return`, `break` or `continue` that leaves a statement.
struct Jump {
    keyword: usize,
    /// Whether nothing of the statement would run after it anyway.
    is_last: bool,
}

impl<'r, 'a> Guards<'r, 'a> {
    pub fn plan(
        rewriter: &'r Rewriter<'a>,
        survey: &'r Survey<'a>,
        body: &Statement,
    ) -> Planned<Insertions> {
        let source = rewriter.source;
        let mut guards = Guards {
            rewriter,
            source,
            survey,
            insertions: Insertions::default(),
            has_parted: false,
            is_speculative: false,
            current_loop: 0,
            stalled: Vec::new(),
            count: 0,
        };
        let statements = body.children();
        let first = statements
            .iter()
            .position(|statement| survey.has_parting(statement.span.clone()));
        let last = statements
            .iter()
            .rposition(|statement| survey.has_barrier(statement.span.clone()));
        let (first, last) = first
            .zip(last)
            .filter(|(first, last)| first <= last)
            .ok_or("it cannot follow the statements")?;
        let span = statements[first].span.start..statements[last].span.end;
        if has_word(source, span.clone(), Word::Goto) {
            return Err("the function uses `goto`");
        }
        if span.clone().any(|at| survey.hidden_returns.contains(&at)) {
            return Err("a macro holds a `return`");
        }
        guards.sequence(&statements[first..=last], body.span.end)?;
        // Outside any `#if`, so that every branch sees it.
        match guards.is_split(body.span.start, span.start) {
            true => guards
                .insertions
                .after(body.span.start, " bool gs_active = true;"),
            false => guards.line_before(span.start, "bool gs_active = true;"),
        }
        for (at, pair) in statements[last..].windows(2).enumerate() {
            // Any `#if` branch may be the first to follow the barriers.
            if guards.has_parted
                && (at == 0
                    || guards.is_split(pair[0].span.end - 1, pair[1].span.start)
                        && guards.is_split(span.end - 1, span.end))
            {
                guards.line_before(pair[1].span.start, FINAL_RETURN);
            }
        }
        Ok(guards.insertions)
    }

    /// Whether an `#if` branch starts or ends between two tokens.
    fn is_split(&self, from: usize, to: usize) -> bool {
        self.source
            .conditionals
            .interrupts(self.source.offset(from)..self.source.offset(to))
    }

    fn line_before(&mut self, at: usize, text: &str) {
        self.insertions
            .before(at, format!("{text}{}", line_break(self.source, at)));
    }

    /// Puts a line before the statements, and one after them.
    fn enclose(&mut self, span: Span, opening: &str, closing: &str) {
        let is_one_line = !self.source.text[self.rewriter.bytes(span.clone())].contains(&b'\n');
        let space = if is_one_line {
            " ".into()
        } else {
            line_break(self.source, span.start)
        };
        self.insertions.wrap(
            span,
            format!("{opening}{space}"),
            format!("{space}{closing}"),
        );
    }

    fn next_number(&mut self) -> usize {
        self.count += 1;
        self.count
    }

    /// Rewrites statements of one block. Their declarations are in scope until `scope_end`.
    fn sequence(&mut self, statements: &[&Statement], scope_end: usize) -> Planned {
        let mut start = 0;
        for (at, statement) in statements.iter().enumerate() {
            if self.survey.has_barrier(statement.span.clone()) {
                self.work(&statements[start..at], scope_end)?;
                self.collective(statement)?;
                start = at + 1;
                continue;
            }
            let jumps = self.jumps(statement);
            let is_split = statements
                .get(at + 1)
                .is_some_and(|next| self.is_split(statement.span.end - 1, next.span.start));
            if jumps.is_empty() && !is_split {
                continue;
            }
            let label = jumps
                .iter()
                .any(|jump| !jump.is_last)
                .then(|| format!("gs_next{}", self.next_number()));
            for jump in &jumps {
                self.deactivate(jump.keyword, label.as_deref().filter(|_| !jump.is_last))?;
            }
            self.work(&statements[start..=at], scope_end)?;
            if let Some(label) = label {
                self.insertions
                    .after(statement.span.end - 1, format!(" {label}:;"));
            }
            self.has_parted |= !jumps.is_empty();
            start = at + 1;
        }
        self.work(&statements[start..], scope_end)
    }

    fn jumps(&self, statement: &Statement) -> Vec<Jump> {
        let children = statement.children();
        let mut jumps = Vec::new();
        for (at, child) in children.iter().enumerate() {
            let (is_last, caught): (bool, &[Word]) = match statement.kind {
                StatementKind::Control { word: Word::If, .. } => (true, &[]),
                StatementKind::Control {
                    word: Word::Switch, ..
                } => (false, &[Word::Break]),
                StatementKind::Control { .. } => (false, &[Word::Break, Word::Continue]),
                _ => (at + 1 == children.len(), &[]),
            };
            let leaving = self
                .jumps(child)
                .into_iter()
                .filter(|jump| !caught.contains(&self.source.word(jump.keyword)));
            jumps.extend(leaving.map(|jump| Jump {
                is_last: jump.is_last && is_last,
                ..jump
            }));
        }
        if matches!(
            self.source.word(statement.span.start),
            Word::Return | Word::Break | Word::Continue
        ) {
            jumps.push(Jump {
                keyword: statement.span.start,
                is_last: true,
            });
        }
        jumps
    }

    fn deactivate(&mut self, keyword: usize, label: Option<&str>) -> Planned {
        if self.source.punct(keyword + 1) != b';' {
            return Err("a `return` has a value");
        }
        let resume = match self.source.word(keyword) {
            Word::Break => format!("gs_waits{} = true, ", self.current_loop),
            Word::Continue => format!("gs_skips{} = true, ", self.current_loop),
            _ => String::new(),
        };
        self.insertions
            .instead(keyword, resume + "gs_active = false");
        if let Some(label) = label {
            self.insertions
                .wrap(keyword..keyword + 2, "{ ", format!(" goto {label}; }}"));
        }
        Ok(())
    }

    /// Lets only active threads run statements that hold no barrier.
    fn work(&mut self, statements: &[&Statement], scope_end: usize) -> Planned {
        let Some(last) = statements.last().filter(|_| self.has_parted) else {
            return Ok(());
        };
        let source = self.source;
        let is_used_later = |declarator: &Declarator| {
            self.survey
                .is_named_in(declarator.name.start, last.span.end..scope_end)
        };
        let declarations: Vec<_> = statements
            .iter()
            .map(|statement| Declaration::parse(source, statement.span.start))
            .collect();
        let stays_open = |at: usize| match &declarations[at] {
            Some(declaration) => {
                declaration.declarators.is_empty()
                    || declaration.declarators.iter().any(is_used_later)
            }
            None => self.declares_otherwise(statements[at]),
        };
        let open = (0..statements.len())
            .rposition(stays_open)
            .map_or(0, |at| at + 1);
        let mut start = 0;
        for (at, declaration) in declarations[..open].iter().enumerate() {
            if declaration.is_some() || self.declares_otherwise(statements[at]) {
                self.guard(&statements[start..at]);
                declaration
                    .iter()
                    .try_for_each(|declaration| self.guard_initializers(declaration))?;
                start = at + 1;
            }
        }
        self.guard(&statements[start..]);
        Ok(())
    }

    /// An alias, or a macro that declares shared memory.
    fn declares_otherwise(&self, statement: &Statement) -> bool {
        let Rewriter {
            source, context, ..
        } = *self.rewriter;
        let start = statement.span.start;
        let expansion = || context.expand(&source.spell(statement.span.clone()), Choice::First);
        matches!(source.word(start), Word::Using | Word::Namespace)
            || (source.looks_like_macro(start)
                && expansion()
                    .is_some_and(|text| text.contains("__shared__") && !text.contains('=')))
    }

    fn guard(&mut self, statements: &[&Statement]) {
        if let Some((first, last)) = statements.first().zip(statements.last()) {
            self.enclose(first.span.start..last.span.end, "if (gs_active) {", "}");
        }
    }

    /// A variable that later statements use stays in scope, and only its value is guarded.
    fn guard_initializers(&mut self, declaration: &Declaration) -> Planned {
        let source = self.source;
        for declarator in &declaration.declarators {
            let Some(value) = declarator
                .value(source)
                .filter(|value| !is_harmless_value(source, value.clone(), declarator))
            else {
                continue;
            };
            let is_expression = matches!(declarator.initializer, Some(Initializer::Assigned(_)))
                && source.punct(value.start) != b'{';
            if declaration.has_specifier(source, Word::Constexpr) {
                continue;
            } else if !is_expression || declarator.has_prefix(source, b'&') {
                return Err(
                    "a variable that is used after a barrier is a reference, or is initialized with a list",
                );
            }
            let otherwise = if declarator.has_prefix(source, b'*') {
                "nullptr".to_owned()
            } else if declaration.has_specifier(source, Word::BuiltInType) {
                "0".to_owned()
            } else if declaration.has_specifier(source, Word::Auto) {
                format!(
                    "std::decay_t<decltype({})>{{}}",
                    self.rewriter.render(value.clone())
                )
            } else {
                format!("decltype({}){{}}", source.spell(declarator.name.clone()))
            };
            if source
                .top_level(value.clone())
                .any(|at| source.punct(at) == b'?')
            {
                self.insertions.wrap(value.clone(), "(", ")");
            }
            self.insertions
                .wrap(value, "gs_active ? ", format!(" : {otherwise}"));
        }
        Ok(())
    }

    /// Rewrites a statement that holds a barrier.
    fn collective(&mut self, statement: &Statement) -> Planned {
        let span = statement.span.clone();
        if !self.has_parted && !self.survey.has_parting(span.clone()) {
            return Ok(());
        }
        match &statement.kind {
            StatementKind::Block(_) => self.sequence(&statement.children(), span.end),
            StatementKind::Simple
                if is_plain_barrier(self.rewriter, span.clone(), self.survey.function.clone()) =>
            {
                Ok(())
            }
            StatementKind::Simple => {
                // The result may go to a variable of the thread.
                let equals = self
                    .source
                    .top_level(span.clone())
                    .find(|&at| self.source.punct(at) == b'=');
                let is_local = |&at: &usize| {
                    Declaration::parse(self.source, span.start).is_some() || at == span.start + 1
                };
                self.votes(equals.filter(is_local).map_or(span.start, |at| at + 1)..span.end)
            }
            StatementKind::Control {
                word: Word::Switch | Word::Other,
                ..
            } => Err("a barrier lies in a `switch`, or in a macro's block"),
            StatementKind::Control {
                word: Word::If,
                header,
                body,
                otherwise,
            } => self.branch(statement, *header, body, otherwise.as_deref()),
            StatementKind::Control {
                word, header, body, ..
            } => self.repeat(statement, *word, *header, body),
        }
    }

    /// Keeps inactive threads out of `__syncthreads_or` and its kin, in an expression that all run.
    fn votes(&mut self, expression: Span) -> Planned {
        let source = self.source;
        let mut at = expression.start;
        while at < expression.end {
            if source.bytes(at).starts_with(b"__syncthreads_")
                && !self.survey.has_barrier(source.inside(at + 1))
            {
                let test = if source.bytes(at).ends_with(b"and") {
                    "!gs_active || ("
                } else {
                    "gs_active && ("
                };
                self.insertions.wrap(source.inside(at + 1), test, ")");
                at = source.after(at + 1);
            } else if self.survey.has_barrier(at..at + 1) {
                return Err("a barrier lies in another function");
            } else if !is_pure(source, at) || b"?&|".contains(&source.punct(at)) {
                return Err("a barrier lies in a larger expression");
            } else {
                at += 1;
            }
        }
        Ok(())
    }

    /// Makes the condition false for inactive threads, which do not evaluate it unless it waits.
    fn active_condition(&mut self, condition: Span, negation: &str) -> Planned {
        let declared = Declaration::parse(self.source, condition.start);
        if declared.is_some_and(|found| {
            found
                .declarators
                .iter()
                .any(|one| one.initializer.is_some())
        }) {
            return Err("a condition declares a variable");
        }
        if self.survey.has_barrier(condition.clone()) {
            self.votes(condition.clone())?;
            self.insertions
                .wrap(condition, format!("{negation}("), ") && gs_active");
        } else {
            self.insertions
                .wrap(condition, format!("gs_active && {negation}("), ")");
        }
        Ok(())
    }

    fn nested(&mut self, statement: &Statement) -> Planned {
        match statement.kind {
            StatementKind::Block(_) => self.sequence(&statement.children(), statement.span.end),
            _ => {
                self.sequence(&[statement], statement.span.end)?;
                if !self.survey.has_barrier(statement.span.clone()) {
                    self.insertions.wrap(statement.span.clone(), "{ ", " }");
                }
                Ok(())
            }
        }
    }

    fn branch(
        &mut self,
        statement: &Statement,
        header: usize,
        body: &Statement,
        otherwise: Option<&Statement>,
    ) -> Planned {
        let source = self.source;
        let (had_parted, was_speculative) = (self.has_parted, self.is_speculative);
        let is_shared = source.word(header - 1) == Word::Constexpr
            || (!self.survey.uniformity.varies(source.inside(header))
                && (!had_parted
                    || is_settled_header(source, self.survey, Word::If, header, &self.stalled)));
        self.has_parted |= !is_shared;
        self.is_speculative |= !is_shared;
        self.nested(body)?;
        otherwise.map_or(Ok(()), |otherwise| self.nested(otherwise))?;
        if is_shared {
            return Ok(());
        }
        let waits = format!("gs_waits{}", self.next_number());
        self.active_condition(source.inside(header), "!")?;
        self.insertions
            .instead(header - 1, format!("bool {waits} ="));
        self.insertions
            .after(source.partner(header), format!("; gs_active &= !{waits};"));
        if let Some(otherwise) = otherwise {
            self.insertions.instead(
                otherwise.span.start - 1,
                format!("std::swap(gs_active, {waits});"),
            );
        }
        self.enclose(
            statement.span.clone(),
            "{",
            &format!("gs_active |= {waits}; }}"),
        );
        self.has_parted = had_parted || has_word(source, statement.span.clone(), Word::Return);
        self.is_speculative = was_speculative;
        Ok(())
    }

    fn repeat(
        &mut self,
        statement: &Statement,
        word: Word,
        header: usize,
        body: &Statement,
    ) -> Planned {
        let source = self.source;
        let condition = self.survey.condition(word, header);
        if word == Word::For && condition == source.inside(header) {
            return Err("a barrier lies in a loop over a range");
        }
        let jumps = self.jumps(body);
        let [breaks, continues] = [Word::Break, Word::Continue]
            .map(|word| jumps.iter().any(|jump| source.word(jump.keyword) == word));
        let number = self.next_number();
        let had_parted = std::mem::replace(&mut self.has_parted, true);
        let outer_loop = std::mem::replace(&mut self.current_loop, number);
        let is_shared = !breaks
            && !self.is_speculative
            && !self.survey.uniformity.varies(condition.clone())
            && is_settled_header(source, self.survey, word, header, &self.stalled);
        self.stalled.push(if is_shared {
            0..0
        } else {
            source.inside(header)
        });
        self.nested(body)?;
        self.stalled.pop();
        self.current_loop = outer_loop;
        self.has_parted = had_parted || has_word(source, statement.span.clone(), Word::Return);
        if continues {
            let opening = format!("{{ bool gs_skips{number} = false;");
            self.insertions.wrap(
                body.span.clone(),
                opening + " ",
                format!(" gs_active |= gs_skips{number}; }}"),
            );
        }
        if is_shared {
            return Ok(());
        }
        let vote = format!("gs::any_goes_on(gs_active, gs_waits{number}, ");
        if condition.is_empty() {
            self.insertions
                .before(condition.end, format!(" {vote}gs_active)"));
        } else {
            self.active_condition(condition.clone(), "")?;
            self.insertions.wrap(condition.clone(), vote, ")");
        }
        if word == Word::For {
            self.guard_header(
                header + 1..condition.start - 1,
                condition.end + 1..source.partner(header),
                had_parted,
            )?;
        }
        let opening = format!("{{ bool gs_waits{number} = false;");
        self.enclose(
            statement.span.clone(),
            &opening,
            &format!("gs_active |= gs_waits{number}; }}"),
        );
        Ok(())
    }

    /// Guards the first and the last part of a `for`.
    fn guard_header(&mut self, start: Span, step: Span, had_parted: bool) -> Planned {
        if self.survey.has_barrier(start.clone()) || self.survey.has_barrier(step.clone()) {
            return Err("a barrier lies in the header of a loop");
        }
        match Declaration::parse(self.source, start.start) {
            Some(declaration) if had_parted => self.guard_initializers(&declaration)?,
            None if had_parted && !start.is_empty() => {
                self.insertions.wrap(start, "gs_active && (", ", true)")
            }
            _ => {}
        }
        if !step.is_empty() {
            self.insertions.wrap(step, "gs_active && (", ", true)");
        }
        Ok(())
    }
}
