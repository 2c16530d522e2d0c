//! What is known about a name.

use graphshift_core::Effects;

use crate::lex::{Source, Word};

bitflags::bitflags! {
    #[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
    pub struct Traits: u64 {
        // Specifiers, written out or behind a macro.
        const KERNEL = 1;
        const DEVICE = 1 << 1;
        const HOST = 1 << 2;
        const SHARED = 1 << 3;
        const CONSTANT = 1 << 4;
        const MANAGED = 1 << 5;
        const STATIC = 1 << 6;
        const EXTERN = 1 << 7;
        const INLINE = 1 << 8;
        const ALIGNED = 1 << 9;

        // The effects that a function or macro takes from what it names.
        const WARP = 1 << 10;
        const DYNAMIC_SHARED = 1 << 11;
        const BARRIER = 1 << 12;
        const PER_THREAD = 1 << 13;
        const GRID_GROUP = 1 << 61;
        const LAUNCHES = 1 << 62;
        const LAUNCHES_GRAPHS = 1 << 63;

        /// The project declares this name somewhere, in any scope.
        const OWN = 1 << 14;
        const OWN_MEMBER = 1 << 15;
        /// The file declares it outside functions, classes and `#if`.
        const OWN_GLOBAL = 1 << 16;

        /// A variable that becomes an object with `get()`.
        const WRAPPED = 1 << 17;
        /// A macro that turns some argument into a string, and does nothing else with it.
        const STRINGIFIES = 1 << 18;
        /// A method for the device, within its class.
        const DEVICE_METHOD = 1 << 19;
        /// A device function that is called from another file.
        const EXTERNAL = 1 << 20;
        /// A kernel or device function, by its last word.
        const DEVICE_CODE = 1 << 21;
        /// Another name for a namespace that the rules know.
        const ALIAS = 1 << 22;
        /// A variable template.
        const TEMPLATE = 1 << 23;
        /// A parameter through which a device function may change a variable, and that function.
        const TAKES_REFERENCE = 1 << 24;
        /// A macro that may leave the function that uses it.
        const RETURNS = 1 << 25;
        /// A class that has a base.
        const DERIVED = 1 << 26;
        /// A data member, within its class, or any variable, within its namespace.
        const DATA_MEMBER = 1 << 27;
        /// A macro that device code names, itself or through other macros.
        const USED_ON_DEVICE = 1 << 29;
        /// A class, or an alias of a type.
        const TYPE = 1 << 30;
        /// A data member or method that is not static: within its class, and by itself.
        const OF_OBJECT = 1 << 31;
        /// A method that is neither constant nor static.
        const CHANGES_OBJECT = 1 << 32;
        /// A function with a pack of references, or a class with a reference for a member.
        const TAKES_ANY_REFERENCE = 1 << 33;
        /// A class whose constructor may read memory, trap or call something.
        const IMPURE_CONSTRUCTOR = 1 << 34;
        const IMPURE_DESTRUCTOR = 1 << 35;
        /// A virtual device method: within its class, and by itself.
        const VIRTUAL = 1 << 36;
        /// A function that may have lost its `__device__`. It is device code if that calls it.
        const UNMARKED = 1 << 42;
        /// A macro that an `#include` has in place of a header.
        const INCLUDED = 1 << 43;
        /// A macro whose header counts as included where the macro is defined.
        const NAMES_HEADER = 1 << 44;

        /// A variable, function or macro of which several translation units have their own, and what names it.
        const PER_FILE = 1 << 48;
        /// Of all macros together: one holds `decltype`.
        const HOLDS_DECLTYPE = 1 << 49;
        /// A macro that a function with a written qualifier names, itself or through other macros.
        const SURELY_USED_ON_DEVICE = 1 << 50;
        /// A macro whose value an `#if` takes, itself or through other macros.
        const EVALUATED_BY_IF = 1 << 51;
        /// A macro that calls a name which it pastes, and what names it.
        const PASTES_CALLEE = 1 << 55;
    }
}

/// The effects that pass from a name to its users.
const INHERITED: [(Effects, Traits); 7] = [
    (Effects::WARP, Traits::WARP),
    (Effects::DYNAMIC_SHARED, Traits::DYNAMIC_SHARED),
    (Effects::GRID_GROUP, Traits::GRID_GROUP),
    (Effects::LAUNCHES, Traits::LAUNCHES),
    (Effects::LAUNCHES_GRAPHS, Traits::LAUNCHES_GRAPHS),
    (Effects::BARRIER, Traits::BARRIER),
    (Effects::PER_THREAD, Traits::PER_THREAD),
];

impl Traits {
    pub const VARIABLE_SPACES: Traits = Traits::DEVICE
        .union(Traits::SHARED)
        .union(Traits::CONSTANT)
        .union(Traits::MANAGED);
    pub const ON_DEVICE: Traits = Traits::DEVICE.union(Traits::KERNEL);
    pub const SPECIFIERS: Traits = Traits::from_bits_retain(Traits::WARP.bits() - 1);
    pub(super) const EFFECTS: Traits = Traits::WARP
        .union(Traits::DYNAMIC_SHARED)
        .union(Traits::GRID_GROUP)
        .union(Traits::LAUNCHES)
        .union(Traits::LAUNCHES_GRAPHS)
        .union(Traits::BARRIER)
        .union(Traits::PER_THREAD)
        .union(Traits::PASTES_CALLEE)
        .union(Traits::PER_FILE);
    /// Those that pass from a macro to the macros that it names.
    pub(super) const MACRO_USES: Traits = Traits::USED_ON_DEVICE
        .union(Traits::SURELY_USED_ON_DEVICE)
        .union(Traits::EVALUATED_BY_IF);
    /// Those that other files may add to.
    pub(super) const INFERRED: Traits = Traits::SPECIFIERS.union(Traits::EFFECTS);

    pub(super) fn of_effects(effects: Effects) -> Traits {
        INHERITED
            .iter()
            .filter(|pair| effects.contains(pair.0))
            .map(|pair| pair.1)
            .collect()
    }

    pub(super) fn effects(self) -> Effects {
        INHERITED
            .iter()
            .filter(|pair| self.contains(pair.1))
            .map(|pair| pair.0)
            .collect()
    }

    /// The specifier that the token spells out.
    pub fn written(source: &Source<'_>, at: usize) -> Traits {
        match source.word(at) {
            Word::Global => Traits::KERNEL,
            Word::Device => Traits::DEVICE,
            Word::Host => Traits::HOST,
            Word::Shared => Traits::SHARED,
            Word::Constant => Traits::CONSTANT,
            Word::Managed => Traits::MANAGED,
            Word::Static => Traits::STATIC,
            Word::Extern if !source.is_linkage(at) => Traits::EXTERN,
            Word::Inline | Word::Constexpr => Traits::INLINE,
            Word::Align => Traits::ALIGNED,
            Word::Attribute
                if source
                    .arguments_of(at)
                    .any(|at| source.bytes(at) == b"aligned") =>
            {
                Traits::ALIGNED
            }
            _ => Traits::empty(),
        }
    }
}
