//! Which variables an expression may change.

use graphshift_core::Effects;

use super::calls::{Callee, callee};
use super::view::FileView;
use crate::index::Traits;
use crate::tree::{Binding, Bindings, Expression, ExpressionKind, Name, Shape, Unary};

/// A variable, or what it points or refers to.
#[derive(Debug, Clone, Copy)]
pub(super) struct Place {
    pub name: Name,
    pub path: Path,
    /// How often the variable is indexed to get the pointer.
    loads: usize,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Path {
    /// The variable, or a field of it.
    Itself,
    /// Through `[]` or `*`, or through a field that may be an array.
    Within,
    /// Through a copy of it, which may be a pointer.
    Copied,
}

impl Place {
    /// False for a template's parameter, and where the type shows that a number and no pointer is meant.
    pub fn may_exist(self, view: &FileView<'_>, bindings: &Bindings) -> bool {
        let is_number = |binding: &Binding| {
            view.has_scalar_base(binding)
                && binding.shape != Shape::Function
                && self.loads >= binding.depth
        };
        if self.name.binding.is_none() && view.is_template_parameter(self.name.word) {
            return false;
        }
        self.path == Path::Itself
            || !self
                .name
                .binding
                .is_some_and(|id| is_number(bindings.get(id)))
    }
}

/// Adds the places that an expression may stand for, or with [`Path::Within`] point to.
pub(super) fn places(expression: &Expression, path: Path, found: &mut Vec<Place>) {
    follow(expression, path, 0, found);
}

fn follow(expression: &Expression, path: Path, loads: usize, found: &mut Vec<Place>) {
    match &expression.kind {
        ExpressionKind::Name(name, _) => found.push(Place {
            name: *name,
            path,
            loads,
        }),
        ExpressionKind::Member {
            object: inner,
            is_arrow: true,
            ..
        }
        | ExpressionKind::Element { base: inner, .. }
        | ExpressionKind::Unary(Unary::Dereference, inner) => {
            follow(
                inner,
                Path::Within,
                loads + usize::from(path != Path::Itself),
                found,
            );
        }
        ExpressionKind::Unary(Unary::Address, inner) if path != Path::Itself => {
            places(inner, Path::Itself, found);
            places(inner, Path::Within, found);
        }
        ExpressionKind::Member { object, .. } => {
            follow(object, path.min(Path::Within), loads, found)
        }
        ExpressionKind::Unary(Unary::Increment, inner)
        | ExpressionKind::Assignment { target: inner, .. } => follow(inner, path, loads, found),
        // A cast may add to a pointer's depth.
        ExpressionKind::Enclosed(inner) => places(inner, path, found),
        ExpressionKind::Conditional(parts) => parts[1..]
            .iter()
            .for_each(|part| follow(part, path, loads, found)),
        // The result may refer to the object, or to any argument.
        ExpressionKind::Call { callee, arguments } => {
            let object = matches!(callee.kind, ExpressionKind::Member { .. }).then_some(&**callee);
            object
                .into_iter()
                .chain(arguments)
                .for_each(|part| places(part, path, found));
        }
        ExpressionKind::Binary(..) | ExpressionKind::List(_) | ExpressionKind::Unknown(_)
            if path != Path::Itself =>
        {
            expression
                .operands()
                .for_each(|operand| follow(operand, path, loads, found))
        }
        _ => {}
    }
}

/// Adds the places that the outermost operation may change.
pub(super) fn stores(view: &FileView<'_>, expression: &Expression, found: &mut Vec<Place>) {
    let mut change = |target, path| places(target, path, found);
    match &expression.kind {
        ExpressionKind::Assignment { target, .. }
        | ExpressionKind::Unary(Unary::Increment, target) => change(target, Path::Itself),
        ExpressionKind::Assembly { outputs, .. } => outputs
            .iter()
            .for_each(|output| change(output, Path::Itself)),
        ExpressionKind::Unknown(names) => {
            for name in names {
                change(name, Path::Itself);
                change(name, Path::Within);
            }
        }
        ExpressionKind::Call { arguments, .. } => {
            let kind = Callee::of(view, expression);
            if kind == Callee::Type
                || matches!(kind, Callee::Ruled(effects) if effects.intersects(Effects::PURE | Effects::GROUP_BARRIER))
            {
                return;
            }
            for (position, argument) in arguments.iter().enumerate() {
                change(argument, Path::Copied);
                if kind.takes_reference(view, position)
                    && !matches!(argument.bare().kind, ExpressionKind::Call { .. })
                {
                    change(argument, Path::Itself);
                }
            }
            let is_method = |called: &&Expression| {
                kind == Callee::Functor || matches!(called.kind, ExpressionKind::Member { .. })
            };
            if let Some(object) = callee(expression).filter(is_method) {
                change(object, Path::Within);
                match kind {
                    Callee::Own(word) if !view.traits(word).contains(Traits::CHANGES_OBJECT) => {}
                    Callee::Ruled(_) => {}
                    _ => change(object, Path::Itself),
                }
            }
        }
        _ => {}
    }
}
