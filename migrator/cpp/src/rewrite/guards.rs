//! Plans the flags and their guards.
//!
//! Every thread runs the statements that hold a barrier. `gs_active` says whether it also does the
//! work between them. A thread that skips a branch, ends a loop early or skips to its next round
//! sets a second flag, which makes it active again where it would have gone on.

use graphshift_core::Effects;

use super::insertions::{Insertions, line_break};
use super::rewriter::Rewriter;
use crate::analysis::{
    Divergence, is_pure, is_pure_initializer, is_pure_step, is_settled_condition, is_settled_header,
};
use crate::index::Choice;
use crate::lex::{Source, Span, Word, last};
use crate::tree::{
    Binary, Expression, ExpressionKind, Header, Loop, LoopKind, Shape, Statement, StatementKind,
    Variable,
};

/// The error completes "the tool cannot rewrite this, because ...".
pub type Planned<T = ()> = Result<T, &'static str>;

const UNREAD: &str = "it cannot follow the statements";
const IN_CALLEE: &str = "a barrier lies in another function";
const DECLARING_CONDITION: &str = "a condition declares a variable";

const FINAL_RETURN: &str = "if (!gs_active) return;";

pub struct Guards<'r, 'a> {
    rewriter: &'r Rewriter<'a>,
    source: &'a Source<'a>,
    divergence: &'r Divergence<'a>,
    insertions: Insertions,
    /// Whether some threads may be inactive by now.
    has_diverged: bool,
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
struct Jump<'s> {
    statement: &'s Statement,
    /// Whether nothing of the statement would run after it anyway.
    is_last: bool,
}

fn jumps(statement: &Statement) -> Vec<Jump<'_>> {
    if matches!(
        statement.kind,
        StatementKind::Return { .. } | StatementKind::Break { .. } | StatementKind::Continue { .. }
    ) {
        return vec![Jump {
            statement,
            is_last: true,
        }];
    }
    let leaves = |jump: &Jump<'_>| {
        !matches!(
            (&statement.kind, &jump.statement.kind),
            (StatementKind::Loop(_), StatementKind::Continue { .. })
                | (
                    StatementKind::Loop(_) | StatementKind::Switch { .. },
                    StatementKind::Break { .. }
                )
        )
    };
    let (children, mut found) = (statement.children(), Vec::new());
    for child in &children {
        let is_last = match statement.kind {
            StatementKind::If { .. } => true,
            StatementKind::Block(_) => children
                .last()
                .is_some_and(|last| std::ptr::eq(*last, *child)),
            _ => false,
        };
        found.extend(jumps(child).into_iter().filter(leaves).map(|jump| Jump {
            is_last: jump.is_last && is_last,
            ..jump
        }));
    }
    found
}

fn may_return(statement: &Statement) -> bool {
    jumps(statement)
        .iter()
        .any(|jump| matches!(jump.statement.kind, StatementKind::Return { .. }))
}

impl<'r, 'a> Guards<'r, 'a> {
    pub fn plan(rewriter: &'r Rewriter<'a>, divergence: &'r Divergence<'a>) -> Planned<Insertions> {
        let (source, body) = (rewriter.source, &divergence.barriers.body.statement);
        let mut guards = Guards {
            rewriter,
            source,
            divergence,
            insertions: Insertions::default(),
            has_diverged: false,
            is_speculative: false,
            current_loop: 0,
            stalled: Vec::new(),
            count: 0,
        };
        let statements = body.children();
        let first = statements
            .iter()
            .position(|statement| divergence.any_in(statement.span.clone()));
        let waiting = statements
            .iter()
            .rposition(|statement| guards.has_barrier(&statement.span));
        let (first, waiting) = first
            .zip(waiting)
            .filter(|(first, waiting)| first <= waiting)
            .ok_or(UNREAD)?;
        let span = statements[first].span.start..statements[waiting].span.end;
        if rewriter
            .view
            .sites_in(span.clone())
            .iter()
            .any(|site| site.word == Word::Goto)
        {
            return Err("the function uses `goto`");
        }
        if divergence.has_hidden_return(span.clone()) {
            return Err("a macro holds a `return`");
        }
        if divergence.has_unread_control(span.clone()) {
            return Err(UNREAD);
        }
        guards.sequence(&statements[first..=waiting], body.span.end)?;
        // Outside any `#if`, so that every branch sees it.
        match source.is_split(body.span.start, span.start) {
            true => guards
                .insertions
                .after(body.span.start, " bool gs_active = true;"),
            false => guards.line_before(span.start, "bool gs_active = true;"),
        }
        for (at, pair) in statements[waiting..].windows(2).enumerate() {
            // Any `#if` branch may be the first to follow the barriers.
            let may_be_first = || {
                source.is_split(last(&pair[0].span), pair[1].span.start)
                    && source.is_split(last(&span), span.end)
            };
            if guards.has_diverged && (at == 0 || may_be_first()) {
                guards.line_before(pair[1].span.start, FINAL_RETURN);
            }
        }
        Ok(guards.insertions)
    }

    fn has_barrier(&self, span: &Span) -> bool {
        self.divergence.barriers.any_in(span.clone())
    }

    fn line_before(&mut self, at: usize, text: &str) {
        self.insertions
            .before(at, format!("{text}{}", line_break(self.source, at)));
    }

    /// Puts a line before the statements, and one after them.
    fn enclose(&mut self, span: Span, opening: &str, closing: &str) {
        let is_one_line = !self.source.text[self.source.byte_range(span.clone())].contains(&b'\n');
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
            if self.has_barrier(&statement.span) {
                self.work(&statements[start..at], scope_end)?;
                self.collective(statement)?;
                start = at + 1;
                continue;
            }
            let jumps = jumps(statement);
            let is_split = statements
                .get(at + 1)
                .is_some_and(|next| self.source.is_split(last(&statement.span), next.span.start));
            if jumps.is_empty() && !is_split {
                continue;
            }
            let label = jumps
                .iter()
                .any(|jump| !jump.is_last)
                .then(|| format!("gs_next{}", self.next_number()));
            for jump in &jumps {
                self.deactivate(jump.statement, label.as_deref().filter(|_| !jump.is_last))?;
            }
            self.work(&statements[start..=at], scope_end)?;
            if let Some(label) = label {
                self.insertions
                    .after(last(&statement.span), format!(" {label}:;"));
            }
            self.has_diverged |= !jumps.is_empty();
            start = at + 1;
        }
        self.work(&statements[start..], scope_end)
    }

    fn deactivate(&mut self, jump: &Statement, label: Option<&str>) -> Planned {
        let (keyword, resume) = match jump.kind {
            StatementKind::Break { keyword } => {
                (keyword, format!("gs_waits{} = true, ", self.current_loop))
            }
            StatementKind::Continue { keyword } => {
                (keyword, format!("gs_skips{} = true, ", self.current_loop))
            }
            StatementKind::Return {
                keyword,
                value: None,
            } => (keyword, String::new()),
            _ => return Err("a `return` has a value"),
        };
        self.insertions
            .instead(keyword, resume + "gs_active = false");
        if let Some(label) = label {
            self.insertions
                .wrap(jump.span.clone(), "{ ", format!(" goto {label}; }}"));
        }
        Ok(())
    }

    /// Lets only active threads run statements that hold no barrier.
    fn work(&mut self, statements: &[&Statement], scope_end: usize) -> Planned {
        let Some(final_statement) = statements.last().filter(|_| self.has_diverged) else {
            return Ok(());
        };
        let is_used_later = |variable: &Variable| {
            let mut names = variable
                .name
                .clone()
                .filter(|&at| self.source.is_identifier(at));
            names.any(|name| {
                self.divergence
                    .is_named_in(name, final_statement.span.end..scope_end)
            })
        };
        let stays_in_scope = |statement: &&Statement| match &statement.kind {
            StatementKind::Declaration { variables, .. } => variables.iter().any(is_used_later),
            _ => self.declares_otherwise(statement),
        };
        let open = statements
            .iter()
            .rposition(stays_in_scope)
            .map_or(0, |at| at + 1);
        let mut start = 0;
        for (at, statement) in statements[..open].iter().enumerate() {
            if matches!(statement.kind, StatementKind::Declaration { .. })
                || self.declares_otherwise(statement)
            {
                self.guard(&statements[start..at]);
                self.guard_initializers(statement)?;
                start = at + 1;
            }
        }
        self.guard(&statements[start..]);
        Ok(())
    }

    /// A type, an alias, or a macro that declares shared memory.
    fn declares_otherwise(&self, statement: &Statement) -> bool {
        let view = self.rewriter.view;
        let expansion = || {
            view.context
                .expand(&self.source.spell(statement.span.clone()), Choice::First)
        };
        let declares_shared = |text: String| {
            text.split(' ')
                .any(|word| Word::of(word.as_bytes()) == Word::Shared)
                && !text.contains('=')
        };
        matches!(statement.kind, StatementKind::Definition)
            || (view.is_macro(statement.span.start) && expansion().is_some_and(declares_shared))
    }

    fn guard(&mut self, statements: &[&Statement]) {
        if let Some((first, last)) = statements.first().zip(statements.last()) {
            self.enclose(first.span.start..last.span.end, "if (gs_active) {", "}");
        }
    }

    /// A variable that later statements use stays in scope, and only its value is guarded.
    fn guard_initializers(&mut self, declaration: &Statement) -> Planned {
        let StatementKind::Declaration {
            specifiers,
            variables,
        } = &declaration.kind
        else {
            return Ok(());
        };
        let (source, view) = (self.source, self.rewriter.view);
        let has = |word| source.has_word(specifiers.clone(), word);
        for variable in variables
            .iter()
            .filter(|variable| !has(Word::Constexpr) && !is_pure_initializer(view, variable))
        {
            let value = variable
                .value
                .as_ref()
                .filter(|_| variable.is_assigned && variable.shape != Shape::Reference);
            let value = value.filter(|value| !matches!(value.kind, ExpressionKind::List(_)));
            let value = value.ok_or("a variable that is used after a barrier is a reference, or is initialized with a list")?;
            let otherwise = match variable.shape {
                Shape::Pointer | Shape::Function => "nullptr".to_owned(),
                _ if has(Word::BuiltInType) => "0".to_owned(),
                _ if has(Word::Auto) => format!(
                    "std::decay_t<decltype({})>{{}}",
                    self.rewriter.render(value.span.clone())
                ),
                _ => format!("decltype({}){{}}", source.spell(variable.name.clone())),
            };
            if matches!(value.kind, ExpressionKind::Conditional(_)) {
                self.insertions.wrap(value.span.clone(), "(", ")");
            }
            self.insertions.wrap(
                value.span.clone(),
                "gs_active ? ",
                format!(" : {otherwise}"),
            );
        }
        Ok(())
    }

    /// Rewrites a statement that holds a barrier.
    fn collective(&mut self, statement: &Statement) -> Planned {
        if !self.has_diverged && !self.divergence.any_in(statement.span.clone()) {
            return Ok(());
        }
        match &statement.kind {
            StatementKind::Block(_) => self.sequence(&statement.children(), statement.span.end),
            StatementKind::Expression(expression) if self.only_waits(expression) => Ok(()),
            StatementKind::Expression(expression) => match &expression.kind {
                // The result may go to a variable of the thread.
                ExpressionKind::Assignment {
                    target,
                    value,
                    is_compound: false,
                } if target.name().is_some() => self.votes(value),
                _ => self.votes(expression),
            },
            StatementKind::Declaration { specifiers, .. } if self.has_barrier(specifiers) => {
                Err(IN_CALLEE)
            }
            StatementKind::Declaration { .. } => statement
                .expressions()
                .into_iter()
                .try_for_each(|value| self.votes(value)),
            StatementKind::Switch { .. }
            | StatementKind::Loop(Loop {
                kind: LoopKind::Macro,
                ..
            }) => Err("a barrier lies in a `switch`, or in a macro's block"),
            StatementKind::Loop(Loop {
                kind: LoopKind::Range,
                ..
            }) => Err("a barrier lies in a loop over a range"),
            StatementKind::Loop(repeated) => self.repeat(statement, repeated),
            StatementKind::If {
                keyword,
                is_constexpr,
                header,
                body,
                otherwise,
            } => {
                let otherwise = otherwise
                    .as_ref()
                    .map(|(keyword, other)| (*keyword, &**other));
                self.branch(
                    statement,
                    (*keyword, body),
                    otherwise,
                    header,
                    *is_constexpr,
                )
            }
            StatementKind::Definition | StatementKind::Return { .. } => Err(IN_CALLEE),
            StatementKind::Unknown(_)
            | StatementKind::Empty
            | StatementKind::Break { .. }
            | StatementKind::Continue { .. }
            | StatementKind::Goto
            | StatementKind::Label => Err(UNREAD),
        }
    }

    /// Whether all threads can run this as it is.
    fn only_waits(&self, expression: &Expression) -> bool {
        match &expression.bare().kind {
            ExpressionKind::Conditional(parts) => {
                is_settled_condition(self.divergence, &parts[0], &self.stalled)
                    && parts[1..].iter().all(|part| self.only_waits(part))
            }
            _ => self.divergence.barriers.is_plain(expression),
        }
    }

    /// Keeps inactive threads out of `__syncthreads_or` and its kin, in an expression that all run.
    fn votes(&mut self, expression: &Expression) -> Planned {
        const IN_EXPRESSION: &str = "a barrier lies in a larger expression";
        let view = self.rewriter.view;
        if !self.has_barrier(&expression.span) {
            return is_pure(view, expression).then_some(()).ok_or(IN_EXPRESSION);
        }
        let effects = expression
            .call()
            .map_or(Effects::empty(), |(word, _)| view.ruled_effects(word));
        match (&expression.kind, expression.call()) {
            (_, Some((_, [ballot])))
                if effects.intersects(Effects::VOTE_ANY | Effects::VOTE_ALL)
                    && !self.has_barrier(&ballot.span) =>
            {
                let test = if effects.contains(Effects::VOTE_ALL) {
                    "!gs_active || ("
                } else {
                    "gs_active && ("
                };
                self.insertions.wrap(ballot.span.clone(), test, ")");
                Ok(())
            }
            (ExpressionKind::Call { callee, .. }, _) if self.has_barrier(&callee.span) => {
                Err(IN_CALLEE)
            }
            (ExpressionKind::Name(..) | ExpressionKind::Lambda { .. }, _) => Err(IN_CALLEE),
            (
                ExpressionKind::Binary(Binary::ShortCircuit, _) | ExpressionKind::Conditional(_),
                _,
            ) => Err(IN_EXPRESSION),
            _ if !is_pure_step(view, expression) => Err(IN_EXPRESSION),
            _ => expression
                .operands()
                .into_iter()
                .try_for_each(|operand| self.votes(operand)),
        }
    }

    /// Makes the condition false for inactive threads, which do not evaluate it unless it waits.
    fn active_condition(&mut self, condition: &Expression, negation: &str) -> Planned {
        if self.has_barrier(&condition.span) {
            self.votes(condition)?;
            self.insertions.wrap(
                condition.span.clone(),
                format!("{negation}("),
                ") && gs_active",
            );
        } else {
            self.insertions.wrap(
                condition.span.clone(),
                format!("gs_active && {negation}("),
                ")",
            );
        }
        Ok(())
    }

    fn nested(&mut self, statement: &Statement) -> Planned {
        match statement.kind {
            StatementKind::Block(_) => self.sequence(&statement.children(), statement.span.end),
            _ => {
                self.sequence(&[statement], statement.span.end)?;
                if !self.has_barrier(&statement.span) {
                    self.insertions.wrap(statement.span.clone(), "{ ", " }");
                }
                Ok(())
            }
        }
    }

    fn varies(&self, header: &Header) -> bool {
        header
            .condition
            .as_ref()
            .is_some_and(|condition| self.divergence.uniformity.varies(condition))
    }

    /// Each side comes with its keyword.
    fn branch(
        &mut self,
        statement: &Statement,
        (keyword, body): (usize, &Statement),
        otherwise: Option<(usize, &Statement)>,
        header: &Header,
        is_constexpr: bool,
    ) -> Planned {
        let (had_diverged, was_speculative) = (self.has_diverged, self.is_speculative);
        let is_uniform = is_constexpr
            || (!self.varies(header)
                && (!had_diverged || is_settled_header(self.divergence, statement, &self.stalled)));
        self.has_diverged |= !is_uniform;
        self.is_speculative |= !is_uniform;
        self.nested(body)?;
        otherwise.map_or(Ok(()), |(_, otherwise)| self.nested(otherwise))?;
        if is_uniform {
            return Ok(());
        }
        let waits = format!("gs_waits{}", self.next_number());
        let condition = header
            .condition
            .as_ref()
            .filter(|_| header.start.is_empty());
        self.active_condition(condition.ok_or(DECLARING_CONDITION)?, "!")?;
        self.insertions.instead(keyword, format!("bool {waits} ="));
        self.insertions
            .after(header.close, format!("; gs_active &= !{waits};"));
        if let Some((keyword, _)) = otherwise {
            self.insertions
                .instead(keyword, format!("std::swap(gs_active, {waits});"));
        }
        self.enclose(
            statement.span.clone(),
            "{",
            &format!("gs_active |= {waits}; }}"),
        );
        self.has_diverged = had_diverged || may_return(statement);
        self.is_speculative = was_speculative;
        Ok(())
    }

    fn repeat(&mut self, statement: &Statement, Loop { kind, header, body }: &Loop) -> Planned {
        let jumps = jumps(body);
        let breaks = jumps
            .iter()
            .any(|jump| matches!(jump.statement.kind, StatementKind::Break { .. }));
        let continues = jumps
            .iter()
            .any(|jump| matches!(jump.statement.kind, StatementKind::Continue { .. }));
        let number = self.next_number();
        let had_diverged = std::mem::replace(&mut self.has_diverged, true);
        let outer_loop = std::mem::replace(&mut self.current_loop, number);
        let is_uniform = !breaks
            && !self.is_speculative
            && !self.varies(header)
            && is_settled_header(self.divergence, statement, &self.stalled);
        let counters = header.start.first().filter(|_| !is_uniform);
        self.stalled
            .push(counters.map_or(0..0, |start| start.span.clone()));
        self.nested(body)?;
        self.stalled.pop();
        self.current_loop = outer_loop;
        self.has_diverged = had_diverged || may_return(statement);
        if continues {
            self.insertions.wrap(
                body.span.clone(),
                format!("{{ bool gs_skips{number} = false; "),
                format!(" gs_active |= gs_skips{number}; }}"),
            );
        }
        if is_uniform {
            return Ok(());
        }
        let vote = format!("gs::any_goes_on(gs_active, gs_waits{number}, ");
        if let Some(condition) = &header.condition {
            self.active_condition(condition, "")?;
            self.insertions.wrap(condition.span.clone(), &vote, ")");
        }
        match kind {
            LoopKind::For { semicolon, step } => {
                if header.condition.is_none() {
                    self.insertions
                        .before(*semicolon, format!(" {vote}gs_active)"));
                }
                self.guard_header(header.start.first(), step.as_ref(), had_diverged)?;
            }
            _ if !header.start.is_empty() => return Err(DECLARING_CONDITION),
            _ => {}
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
    fn guard_header(
        &mut self,
        start: Option<&Statement>,
        step: Option<&Expression>,
        had_diverged: bool,
    ) -> Planned {
        if start.is_some_and(|start| self.has_barrier(&start.span))
            || step.is_some_and(|step| self.has_barrier(&step.span))
        {
            return Err("a barrier lies in the header of a loop");
        }
        match start.filter(|_| had_diverged) {
            Some(Statement {
                kind: StatementKind::Expression(start),
                ..
            }) => self
                .insertions
                .wrap(start.span.clone(), "gs_active && (", ", true)"),
            Some(declaration) => self.guard_initializers(declaration)?,
            None => {}
        }
        if let Some(step) = step {
            self.insertions
                .wrap(step.span.clone(), "gs_active && (", ", true)");
        }
        Ok(())
    }
}
