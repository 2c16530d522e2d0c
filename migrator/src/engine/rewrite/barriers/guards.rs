//! Plans the flag and its guards. Nothing is changed unless the whole function can be rewritten.

use super::survey::{Survey, has_return, is_plain_barrier};
use super::uniformity::{is_assignment, is_increment};
use crate::engine::project::Choice;
use crate::engine::rewrite::{Rewriter, layout};
use crate::engine::syntax::{
    Declaration, Declarator, Initializer, Source, Span, Statement, StatementKind, Word, punct,
};

/// Why the function cannot be rewritten.
type Planned = Result<(), &'static str>;

/// Functions that are safe to call with any values.
const HARMLESS: [&[u8]; 12] = [
    b"min",
    b"max",
    b"abs",
    b"int",
    b"float",
    b"double",
    b"unsigned",
    b"size_t",
    b"sizeof",
    b"this_thread_block",
    b"thread_rank",
    b"size",
];

enum Insertion {
    Before(usize, String),
    After(usize, String),
    Instead(usize, String),
}

/// In the order in which they nest, the innermost first.
pub struct Insertions(Vec<Insertion>);

impl Insertions {
    pub fn apply(self, rewriter: &mut Rewriter<'_>) {
        for insertion in self.0 {
            match insertion {
                Insertion::Before(at, text) => rewriter.prepend(at, &text),
                Insertion::After(at, text) => rewriter.append(at, &text),
                Insertion::Instead(at, text) => rewriter.replace(at, text),
            }
        }
    }
}

pub struct Guards<'r, 'a> {
    rewriter: &'r Rewriter<'a>,
    source: &'a Source<'a>,
    survey: &'r Survey<'a>,
    function: Span,
    insertions: Vec<Insertion>,
    /// Whether some threads may be inactive by now.
    has_parted: bool,
    /// How many labels and saved flags have been named.
    names: usize,
}

impl<'r, 'a> Guards<'r, 'a> {
    pub fn plan(
        rewriter: &'r Rewriter<'a>,
        survey: &'r Survey<'a>,
        body: &Statement,
    ) -> Result<Insertions, &'static str> {
        let source = rewriter.source;
        let start = rewriter
            .outline
            .function_at(body.span.start)
            .map_or(body.span.start, |function| function.parameters);
        let mut guards = Guards {
            rewriter,
            source,
            survey,
            function: start..body.span.end,
            insertions: Vec::new(),
            has_parted: false,
            names: 0,
        };
        let statements = body.children();
        let first = statements
            .iter()
            .position(|statement| survey.has_parting(statement.span.clone()));
        let last = statements
            .iter()
            .rposition(|statement| survey.has_barrier(statement.span.clone()));
        let (Some(first), Some(last)) = (first, last) else {
            return Err("the tool could not follow the statements");
        };
        let span = statements[first].span.start..statements[last.max(first)].span.end;
        if span.clone().any(|at| source.word(at) == Word::Goto) {
            return Err("the tool could not, because of a `goto`");
        }
        if !survey.is_kernel && has_return(source, span.clone()) {
            return Err("the tool could not, because this function returns to its caller");
        }
        guards.sequence(&statements[first..=last.max(first)], body.span.end)?;
        // Outside any `#if`, so that every branch sees it.
        let is_conditional = source
            .conditionals
            .interrupts(source.offset(body.span.start)..source.offset(span.start));
        match is_conditional && source.define_at(span.start).is_none() {
            true => guards.insertions.push(Insertion::After(
                body.span.start,
                format!("{}bool gs_active = true;", guards.line_break(span.start)),
            )),
            false => guards.line_before(span.start, "bool gs_active = true;"),
        }
        if last + 1 < statements.len() && has_return(source, span.clone()) {
            guards.line_before(span.end, "if (!gs_active) return;");
            if source
                .conditionals
                .interrupts(source.offset(span.end - 1)..source.offset(span.end))
            {
                guards.guard_rest(&statements[last + 1..]);
            }
        }
        Ok(Insertions(guards.insertions))
    }

    /// Repeats the final return in each `#if` branch that may be the first to follow the barriers.
    fn guard_rest(&mut self, statements: &[&Statement]) {
        for pair in statements
            .windows(2)
            .filter(|pair| {
                self.source
                    .conditionals
                    .interrupts(self.gap(pair[0], pair[1]))
            })
            .collect::<Vec<_>>()
        {
            self.line_before(pair[1].span.start, "if (!gs_active) return;");
        }
    }

    fn gap(&self, before: &Statement, after: &Statement) -> Span {
        self.source.offset(before.span.end - 1)..self.source.offset(after.span.start)
    }

    /// What separates a new line from the one that starts with this token.
    fn line_break(&self, at: usize) -> String {
        let indent = layout::indent(self.source.text, self.source.offset(at));
        indent
            .filter(|_| self.source.define_at(at).is_none())
            .map_or(" ".into(), |indent| format!("\n{indent}"))
    }

    fn line_before(&mut self, at: usize, text: &str) {
        self.insertions.push(Insertion::Before(
            at,
            format!("{text}{}", self.line_break(at)),
        ));
    }

    fn wrap(&mut self, span: Span, opening: impl Into<String>, closing: impl Into<String>) {
        self.insertions
            .push(Insertion::Before(span.start, opening.into()));
        self.insertions
            .push(Insertion::After(span.end - 1, closing.into()));
    }

    fn fresh(&mut self, stem: &str) -> String {
        self.names += 1;
        format!("{stem}{}", self.names)
    }

    /// Whether all threads must run the statement: it waits, or steers a loop that does.
    fn is_collective(&self, statement: &Statement) -> bool {
        self.survey.has_barrier(statement.span.clone()) || self.leaves_loop(statement)
    }

    fn leaves_loop(&self, statement: &Statement) -> bool {
        match &statement.kind {
            StatementKind::Simple => match self.source.word(statement.span.start) {
                Word::Break => true,
                Word::Continue => {
                    let mut blocks = self.source.ancestors(statement.span.start);
                    let body = blocks.find(|&open| {
                        let word = self.source.word(self.source.partner(open - 1).max(1) - 1);
                        matches!(word, Word::For | Word::While)
                            || self.source.word(open - 1) == Word::Do
                    });
                    body.is_some_and(|open| {
                        self.survey
                            .has_barrier(statement.span.end..self.source.partner(open))
                    })
                }
                _ => false,
            },
            StatementKind::Control { word, .. } if *word != Word::If => false,
            _ => statement
                .children()
                .into_iter()
                .any(|child| self.leaves_loop(child)),
        }
    }

    /// Rewrites statements of one block. Their declarations are in scope until `scope_end`.
    fn sequence(&mut self, statements: &[&Statement], scope_end: usize) -> Planned {
        let mut start = 0;
        for (at, statement) in statements.iter().enumerate() {
            if self.is_collective(statement) {
                self.work(&statements[start..at], scope_end)?;
                self.collective(statement)?;
                start = at + 1;
                continue;
            }
            let is_split = statements.get(at + 1).is_some_and(|next| {
                self.source
                    .conditionals
                    .interrupts(self.gap(statement, next))
            });
            let mut returns = Vec::new();
            self.find_returns(statement, true, &mut returns);
            if !returns.is_empty() {
                let label = returns
                    .iter()
                    .any(|&(_, is_last)| !is_last)
                    .then(|| self.fresh("gs_skip"));
                for (keyword, is_last) in returns {
                    self.clear_flag(keyword, label.as_deref().filter(|_| !is_last))?;
                }
                self.work(&statements[start..=at], scope_end)?;
                self.insertions.extend(
                    label.map(|label| {
                        Insertion::After(statement.span.end - 1, format!(" {label}:;"))
                    }),
                );
                self.has_parted = true;
                start = at + 1;
            } else if is_split {
                self.work(&statements[start..=at], scope_end)?;
                start = at + 1;
            }
        }
        self.work(&statements[start..], scope_end)
    }

    /// Each `return`, and whether nothing of the statement would run after it anyway.
    fn find_returns(&self, statement: &Statement, is_last: bool, found: &mut Vec<(usize, bool)>) {
        let children = statement.children();
        for (at, child) in children.iter().enumerate() {
            let stays_last = match statement.kind {
                StatementKind::Control { word, .. } => word == Word::If,
                _ => at + 1 == children.len(),
            };
            self.find_returns(child, is_last && stays_last, found);
        }
        if self.source.word(statement.span.start) == Word::Return {
            found.push((statement.span.start, is_last));
        }
    }

    fn clear_flag(&mut self, keyword: usize, label: Option<&str>) -> Planned {
        if self.source.punct(keyword + 1) != b';' {
            return Err("the tool could not, because a `return` has a value");
        }
        self.insertions
            .push(Insertion::Instead(keyword, "gs_active = false".into()));
        if let Some(label) = label {
            self.wrap(keyword..keyword + 2, "{ ", format!(" goto {label}; }}"));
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
            (last.span.end..scope_end)
                .any(|at| source.bytes(at) == source.bytes(declarator.name.start))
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
        for at in 0..open {
            if declarations[at].is_some() || self.declares_otherwise(statements[at]) {
                self.guard(&statements[start..at]);
                declarations[at]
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
        let (Some(first), Some(last)) = (statements.first(), statements.last()) else {
            return;
        };
        let span = first.span.start..last.span.end;
        let line_break = self.line_break(span.start);
        let is_one_line = !self.source.text[self.rewriter.bytes(span.clone())].contains(&b'\n');
        match is_one_line {
            true if span.len() == 1 && self.source.punct(span.start) == b';' => {}
            true => self.wrap(span, "if (gs_active) { ", " }"),
            false => self.wrap(
                span,
                format!("if (gs_active) {{{line_break}"),
                format!("{line_break}}}"),
            ),
        }
    }

    /// A variable that later statements use stays in scope, and only its value is guarded.
    fn guard_initializers(&mut self, declaration: &Declaration) -> Planned {
        let source = self.source;
        for declarator in &declaration.declarators {
            let Some(value) = declarator
                .value(source)
                .filter(|value| !self.is_harmless(value.clone(), declarator))
            else {
                continue;
            };
            let is_expression = matches!(declarator.initializer, Some(Initializer::Assigned(_)))
                && source.punct(value.start) != b'{';
            if !is_expression || declarator.has_prefix(source, b'&') {
                return Err(
                    "the tool could not, because of the way in which a variable is initialized",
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
            self.wrap(value, "gs_active ? ", format!(" : {otherwise}"));
        }
        Ok(())
    }

    fn is_harmless(&self, value: Span, declarator: &Declarator) -> bool {
        // Taking an element's address reads nothing.
        let takes_address =
            declarator.has_prefix(self.source, b'&') || self.source.punct(value.start) == b'&';
        value.clone().all(|at| {
            self.is_pure(at)
                || (takes_address
                    && self.source.punct(at) == b'['
                    && self.source.parent(at) < value.start)
        })
    }

    /// Whether an inactive thread, whose variables may hold anything, can evaluate the token.
    fn is_pure(&self, at: usize) -> bool {
        let source = self.source;
        let follows_value = source.is_identifier(at - 1)
            || b")]".contains(&source.punct(at - 1))
            || source.bytes(at - 1).first().is_some_and(u8::is_ascii_digit);
        let is_cast = source.punct(at - 1) == b')' && source.punct(at - 2) == b'*';
        match source.punct(at) {
            b'[' | punct::ARROW => false,
            b'*' => (follows_value && !is_cast) || b")>".contains(&source.punct(at + 1)),
            b'/' | b'%' => {
                let divisor = source.bytes(at + 1);
                !source.is_identifier(at + 1) && source.punct(at + 1) == 0
                    || source.looks_like_macro(at + 1)
                    || divisor.ends_with(b"Dim")
                    || divisor == b"warpSize"
            }
            b'(' if source.is_identifier(at - 1) => {
                HARMLESS.contains(&source.bytes(at - 1))
                    || source.bytes(at - 1).starts_with(b"make_")
            }
            b'(' if source.punct(at - 1) == b'>' => source.angle_start(at - 1).is_none_or(|open| {
                !source.is_identifier(open - 1) || source.bytes(open - 1) == b"tiled_partition"
            }),
            _ => !is_assignment(source, at) && !is_increment(source, at),
        }
    }

    /// Rewrites a statement that all threads run.
    fn collective(&mut self, statement: &Statement) -> Planned {
        let (source, span) = (self.source, statement.span.clone());
        let parts = self.survey.has_parting(span.clone());
        if !self.has_parted && !parts {
            return Ok(());
        }
        match &statement.kind {
            StatementKind::Block(_) => self.sequence(&statement.children(), span.end),
            StatementKind::Simple if parts => {
                Err("the tool could not, because only some threads leave the loop")
            }
            StatementKind::Simple
                if matches!(source.word(span.start), Word::Break | Word::Continue) =>
            {
                Ok(())
            }
            StatementKind::Simple
                if is_plain_barrier(self.rewriter, span.clone(), self.function.clone()) =>
            {
                Ok(())
            }
            StatementKind::Simple => Err(
                "the tool could not, because the barrier lies in an expression or another function",
            ),
            StatementKind::Control {
                word: Word::Switch | Word::Other,
                ..
            } => {
                Err("the tool could not, because the barrier lies in a `switch` or a macro's block")
            }
            StatementKind::Control { word, header, .. } => self.control(statement, *word, *header),
        }
    }

    fn control(&mut self, statement: &Statement, word: Word, header: usize) -> Planned {
        let (source, span) = (self.source, statement.span.clone());
        let condition = self.survey.condition(word, header);
        let varies = self.survey.uniformity.varies(condition.clone());
        let has_return = has_return(source, span.clone());
        let children = statement.children();
        if self.survey.has_barrier(source.inside(header)) {
            return Err("the tool could not, because the barrier lies in a condition");
        }
        if varies && (has_return || children.len() > 1 || !self.survey.has_barrier(span.clone())) {
            return Err("the tool could not, because threads take different branches");
        }
        if word == Word::For && condition == source.inside(header) {
            return Err("the tool could not, because the barrier lies in a loop over a range");
        }
        let had_parted = self.has_parted;
        let needs_vote = had_parted || (word != Word::If && has_return);
        self.has_parted |= varies || needs_vote;
        for child in children {
            match child.kind {
                StatementKind::Block(_) => self.sequence(&child.children(), child.span.end)?,
                _ => {
                    let planned = self.insertions.len();
                    self.sequence(&[child], child.span.end)?;
                    if self.insertions.len() > planned && !self.is_collective(child) {
                        self.wrap(child.span.clone(), "{ ", " }");
                    }
                }
            }
        }
        if varies || (needs_vote && !self.is_same_for_inactive(word, header, condition.clone())) {
            self.vote(word, header, condition, varies, had_parted)?;
        }
        if varies {
            let saved = self.fresh("gs_entered");
            self.wrap(
                span.clone(),
                format!("{{ const bool {saved} = gs_active; "),
                format!(" gs_active = {saved}; }}"),
            );
            self.has_parted = had_parted;
        }
        Ok(())
    }

    /// Whether threads that have skipped work still evaluate the header as the others do.
    fn is_same_for_inactive(&self, word: Word, header: usize, condition: Span) -> bool {
        let source = self.source;
        let is_settled = |at: usize| {
            !source.is_identifier(at) || source.is_member_access(at) || self.is_settled(at, 0)
        };
        let steps = |at: usize| {
            word == Word::For && (is_assignment(source, at) || is_increment(source, at))
        };
        let ends_by_itself = word == Word::If
            || (word == Word::For
                && !condition.is_empty()
                && condition.end + 1 < source.partner(header));
        source.word(header - 1) == Word::Constexpr
            || (ends_by_itself
                && source
                    .inside(header)
                    .all(|at| (self.is_pure(at) || steps(at)) && is_settled(at)))
    }

    /// Whether the variable has one value, which no guard withholds.
    fn is_settled(&self, name: usize, depth: usize) -> bool {
        const DEEPEST: usize = 3;
        let source = self.source;
        let mut definitions = (self.function.start..name)
            .filter(|&at| source.punct(at + 1) == b'=' && source.bytes(at) == source.bytes(name));
        let is_plain = |at: usize| {
            self.is_pure(at)
                && (!source.is_identifier(at)
                    || source.is_member_access(at)
                    || self.is_settled(at, depth + 1))
        };
        depth < DEEPEST
            && !self.survey.uniformity.is_reassigned(name)
            && definitions.next_back().is_none_or(|at| {
                (at + 2..name)
                    .take_while(|&at| source.punct(at) != b';')
                    .take(40)
                    .all(is_plain)
            })
    }

    /// Lets the active threads decide for all. With `narrows`, those for which the condition fails
    /// become inactive.
    fn vote(
        &mut self,
        word: Word,
        header: usize,
        condition: Span,
        narrows: bool,
        had_parted: bool,
    ) -> Planned {
        let source = self.source;
        if word != Word::For
            && Declaration::parse(source, condition.start).is_some_and(|found| {
                found
                    .declarators
                    .iter()
                    .any(|one| one.initializer.is_some())
            })
        {
            return Err("the tool could not, because a condition declares a variable");
        }
        let test = if narrows {
            "gs_active = gs_active"
        } else {
            "gs_active"
        };
        match condition.is_empty() {
            true => self.insertions.push(Insertion::Before(
                condition.end,
                " gs::syncthreads_or(gs_active)".into(),
            )),
            false => self.wrap(
                condition.clone(),
                format!("gs::syncthreads_or({test} && ("),
                "))",
            ),
        }
        if word == Word::For {
            let (start, step) = (
                header + 1..condition.start - 1,
                condition.end + 1..source.partner(header),
            );
            match Declaration::parse(source, start.start) {
                Some(declaration) if had_parted => self.guard_initializers(&declaration)?,
                None if had_parted && !start.is_empty() => {
                    self.wrap(start, "gs_active && (", ", true)")
                }
                _ => {}
            }
            if !step.is_empty() {
                self.wrap(step, "gs_active && (", ", true)");
            }
        }
        Ok(())
    }
}
