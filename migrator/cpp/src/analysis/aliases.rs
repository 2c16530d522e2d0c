//! Which of a function's variables may be changed through which others.
//!
//! Variables that are ever copied or bound to one another form a group. A store through any of them may
//! change each variable of the group whose address was taken.

use petgraph::unionfind::UnionFind;

use super::calls::{callee, takes_reference};
use super::stores::{Path, Place, places};
use super::view::FileView;
use crate::lex::Word;
use crate::tree::{
    BindingId, Body, Expression, ExpressionKind, Loop, LoopKind, Shape, StatementKind, Variable,
};

pub(super) struct Aliases {
    group_of: Vec<BindingId>,
    is_addressed: Vec<bool>,
}

struct Finder<'a> {
    view: &'a FileView<'a>,
    body: &'a Body,
    /// The pointers that a kernel gets and never sets, which point to no variable of a thread.
    is_global: Vec<bool>,
    groups: UnionFind<BindingId>,
    is_addressed: Vec<bool>,
}

impl Aliases {
    pub fn new(view: &FileView<'_>, body: &Body, is_kernel: bool) -> Aliases {
        let mut is_global: Vec<_> = body
            .bindings
            .iter()
            .map(|binding| is_kernel && binding.is_parameter && binding.shape == Shape::Pointer)
            .collect();
        body.statement.walk_expressions(&mut |expression| {
            if let ExpressionKind::Assignment {
                target,
                is_compound: false,
                ..
            } = &expression.kind
                && let Some(id) = target.name().and_then(|name| name.binding)
            {
                is_global[id] = false;
            }
        });
        let is_addressed: Vec<_> = body
            .bindings
            .iter()
            .map(|binding| binding.shape == Shape::Array)
            .collect();
        let mut finder = Finder {
            view,
            body,
            is_global,
            groups: UnionFind::new(is_addressed.len()),
            is_addressed,
        };
        body.statement.walk(&mut |statement| match &statement.kind {
            StatementKind::Declaration { variables, .. } => variables
                .iter()
                .for_each(|variable| finder.bind(variable, variable.value.as_ref())),
            StatementKind::Loop(Loop {
                kind: LoopKind::Range,
                header,
                ..
            }) => {
                for element in header
                    .start
                    .last()
                    .into_iter()
                    .flat_map(|start| start.variables())
                {
                    finder.bind(element, header.condition.as_ref());
                }
            }
            _ => {}
        });
        body.statement
            .walk_expressions(&mut |expression| match &expression.kind {
                ExpressionKind::Assignment { target, value, .. } => {
                    finder.copy(target, std::slice::from_ref(value))
                }
                ExpressionKind::Lambda { variables, .. } => variables
                    .iter()
                    .for_each(|variable| finder.bind(variable, variable.value.as_ref())),
                // A method may keep its arguments in its object.
                ExpressionKind::Call { arguments, .. } => {
                    if let Some(object) = callee(expression)
                        .filter(|called| matches!(called.kind, ExpressionKind::Member { .. }))
                    {
                        finder.copy(object, arguments);
                    }
                }
                _ => {}
            });
        Aliases {
            group_of: finder.groups.into_labeling(),
            is_addressed: finder.is_addressed,
        }
    }

    pub fn group(&self, binding: BindingId) -> BindingId {
        self.group_of[binding]
    }

    /// The variables that may be changed through another, each with its group.
    pub fn addressed(&self) -> impl Iterator<Item = (BindingId, BindingId)> {
        (0..self.group_of.len())
            .filter(|&id| self.is_addressed[id])
            .map(|id| (id, self.group(id)))
    }
}

impl Finder<'_> {
    fn bind(&mut self, variable: &Variable, value: Option<&Expression>) {
        let (Some(&first), Some(value)) = (variable.bindings.first(), value) else {
            return;
        };
        let mut found = Vec::new();
        places(value, Path::Within, &mut found);
        let mut type_names = self
            .view
            .source
            .outside_angles(self.body.bindings.get(first).specifiers.clone());
        match &value.kind {
            _ if variable.shape == Shape::Reference => places(value, Path::Itself, &mut found),
            ExpressionKind::List(arguments)
                if type_names.any(|at| {
                    (0..arguments.len()).any(|position| {
                        takes_reference(self.view, self.view.source.symbol(at), position)
                    })
                }) =>
            {
                arguments
                    .iter()
                    .for_each(|argument| places(argument, Path::Itself, &mut found));
            }
            _ => {}
        }
        for &binding in &variable.bindings {
            self.join(binding, &found);
        }
    }

    fn copy(&mut self, target: &Expression, values: &[Expression]) {
        let (mut targets, mut found) = (Vec::new(), Vec::new());
        places(target, Path::Itself, &mut targets);
        values
            .iter()
            .for_each(|value| places(value, Path::Within, &mut found));
        for binding in targets.iter().filter_map(|place| place.name.binding) {
            self.join(binding, &found);
        }
    }

    /// `holder` may now point or refer to these places.
    fn join(&mut self, holder: BindingId, found: &[Place]) {
        let is_scalar = |id| self.is_global[id] || self.view.is_scalar(self.body.bindings.get(id));
        if is_scalar(holder) {
            return;
        }
        for (id, path) in found
            .iter()
            .filter(|place| place.may_exist(self.view, &self.body.bindings))
            .filter_map(|place| Some((place.name.binding?, place.path)))
        {
            let binding = self.body.bindings.get(id);
            // A local object may hold an array, which becomes a pointer unasked.
            let may_decay = binding.shape == Shape::Value
                && !binding.is_parameter
                && self.body.bindings.get(holder).shape == Shape::Pointer
                && !self
                    .view
                    .source
                    .has_word(binding.specifiers.clone(), Word::Auto);
            if path == Path::Itself || !is_scalar(id) {
                self.is_addressed[id] |= path == Path::Itself || may_decay;
                self.groups.union(holder, id);
            }
        }
    }
}
