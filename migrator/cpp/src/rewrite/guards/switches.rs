//! All threads go through every case of a `switch` that holds a barrier.

use super::branches::DECLARING_CONDITION;
use super::insertions::break_within;
use super::planner::{Guards, Planned};

use crate::tree::{Header, Statement, StatementKind};

fn is_case(statement: &Statement) -> bool {
    matches!(statement.kind, StatementKind::Label { name: None })
}

/// Whether a case of the surrounding `switch` lies within the statement.
fn holds_case(statement: &Statement) -> bool {
    !matches!(statement.kind, StatementKind::Switch { .. })
        && statement
            .children()
            .into_iter()
            .any(|child| is_case(child) || holds_case(child))
}

impl Guards<'_, '_> {
    /// The `switch` only numbers each thread's case, and a thread is active from that case on.
    pub fn switch(&mut self, statement: &Statement, header: &Header, body: &Statement) -> Planned {
        let (source, mut statements) = (self.source, body.children());
        statements.retain(|inner| !self.drop_fallthrough(inner));
        if !header.start.is_empty() {
            return Err(DECLARING_CONDITION);
        }
        let is_optional = |case: &&Statement| source.is_split(body.span.start, case.span.start);
        let cases = || statements.iter().copied().filter(|found| is_case(found));
        if !statements.first().is_some_and(|first| is_case(first))
            || statements.iter().any(|inner| holds_case(inner))
            || cases().any(|case| is_optional(&case))
            || self.has_barrier(&(statement.span.start..header.close))
        {
            return Err(
                "a `switch` waits in its condition, or has a case in a block, a macro or an `#if`",
            );
        }
        let number = self.next_number();
        let (chosen, left) = (
            format!("gs_case{number}"),
            format!("gs_left_switch{number}"),
        );
        let space = break_within(source, statement.span.clone());
        let inner = match space.starts_with('\n') {
            true => format!("{space}{}", self.step),
            false => space.clone(),
        };
        let mut choices = String::new();
        for (count, case) in (1..).zip(cases()) {
            let label = self.rewriter.render(case.span.clone());
            choices += &format!("{inner}{label} {chosen} = {count}; break;");
            self.insertions.remove(case.span.start + 1..case.span.end);
            self.insertions.instead(
                case.span.start,
                format!("gs_active |= {chosen} == {count};"),
            );
        }

        let had_diverged = std::mem::replace(&mut self.has_diverged, true);
        let was_speculative = std::mem::replace(&mut self.is_speculative, true);
        let outer = std::mem::replace(&mut self.break_flag, left.clone());
        self.sequence(&statements, body.span.end)?;
        self.break_flag = outer;
        for pair in statements.windows(2).filter(|pair| is_case(pair[0])) {
            let space = break_within(source, pair[1].span.clone());
            self.insertions
                .break_before(source, pair[1].span.start, &space);
        }
        self.rejoin(statement, header, had_diverged, was_speculative);

        self.insertions
            .before(statement.span.start, "if (gs_active) ");
        self.insertions.after(
            header.close,
            format!(
                " {{{choices}{space}}}{space}bool {left} = gs_active && {chosen} == 0;{space}gs_active = false;"
            ),
        );
        self.insertions
            .break_before(source, body.span.start, &space);
        let declaration = format!("int {chosen} = 0;");
        self.surround(
            statement,
            Some(&declaration),
            &format!("gs_active |= {left};"),
        );
        Ok(())
    }

    /// The attribute is an error where no case follows. Returns whether the statement was one.
    fn drop_fallthrough(&mut self, statement: &Statement) -> bool {
        let (source, end) = (self.source, statement.span.end);
        if source.spell(end.saturating_sub(6)..end) == "[[fallthrough]];"
            && statement.header().is_none()
        {
            self.insertions.remove(end - 6..end);
            return true;
        }
        if let StatementKind::Block(inner) = &statement.kind
            && let Some(last) = inner.last()
        {
            self.drop_fallthrough(last);
        }
        false
    }
}
