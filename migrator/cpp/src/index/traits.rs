//! What is known about a name.

use crate::lex::{Source, Span, Word};

/// How many tokens of a function are searched for the declaration of a group.
const GROUP_DECLARED_WITHIN: usize = 2000;

bitflags::bitflags! {
    #[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
    pub struct Traits: u32 {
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

        // What a function or macro does, itself or through what it names.
        const WARPS = 1 << 10;
        const DYNAMIC_SHARED = 1 << 11;
        const BARRIER = 1 << 12;
        /// Its value may differ between the threads of a block.
        const PER_THREAD = 1 << 13;

        /// The project declares this name somewhere, in any scope.
        const OWN = 1 << 14;
        const OWN_MEMBER = 1 << 15;
        /// The project declares it outside functions and classes, and in every configuration.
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
    }
}

impl Traits {
    pub const VARIABLE_SPACES: Traits = Traits::DEVICE
        .union(Traits::SHARED)
        .union(Traits::CONSTANT)
        .union(Traits::MANAGED);
    pub const ON_DEVICE: Traits = Traits::DEVICE.union(Traits::KERNEL);
    pub const SPECIFIERS: Traits = Traits::from_bits_retain(Traits::WARPS.bits() - 1);

    pub fn of_word(word: Word) -> Traits {
        match word {
            Word::Global => Traits::KERNEL,
            Word::Device => Traits::DEVICE,
            Word::Host => Traits::HOST,
            Word::Shared => Traits::SHARED,
            Word::Constant => Traits::CONSTANT,
            Word::Managed => Traits::MANAGED,
            Word::Static => Traits::STATIC,
            Word::Extern => Traits::EXTERN,
            Word::Inline | Word::Constexpr => Traits::INLINE,
            Word::Align => Traits::ALIGNED,
            _ => Traits::empty(),
        }
    }

    /// The specifier that the token spells out.
    pub fn written(source: &Source<'_>, at: usize) -> Traits {
        match source.word(at) {
            Word::Extern if source.bytes(at + 1).starts_with(b"\"") => Traits::empty(),
            Word::Attribute
                if source
                    .inside(at + 1)
                    .any(|at| source.bytes(at) == b"aligned") =>
            {
                Traits::ALIGNED
            }
            word => Traits::of_word(word),
        }
    }
}

/// Whether the name at `at`, within `function`, is a call that makes a whole block wait.
pub fn is_block_barrier(source: &Source<'_>, at: usize, function: Span) -> bool {
    source.bytes(at).starts_with(b"__syncthreads")
        || synchronizes(
            source,
            at,
            function,
            [b"thread_block", b"this_thread_block"],
        )
}

/// Whether the name at `at`, within `function`, is a call that makes the whole grid wait.
pub fn is_grid_barrier(source: &Source<'_>, at: usize, function: Span) -> bool {
    synchronizes(source, at, function, [b"grid_group", b"this_grid"])
}

/// Whether this is `group.sync()` or `sync(group)` for a group of that type, or from that function.
fn synchronizes(source: &Source<'_>, at: usize, function: Span, [kind, maker]: [&[u8]; 2]) -> bool {
    if !matches!(source.bytes(at), b"sync" | b"synchronize") || source.punct(at + 1) != b'(' {
        return false;
    }
    let near = |mut span: Span, name: &[u8]| span.any(|at| source.bytes(at) == name);
    let group = match source.is_member_access(at) {
        true if source.punct(at - 2) == b')' => source.partner(at - 2).max(1) - 1..at - 2,
        true => at - 2..at - 1,
        false => source.inside(at + 1),
    };
    let mut earlier = (function.start..at).take(GROUP_DECLARED_WITHIN);
    let declaration = earlier.find(|&other| source.bytes(other) == source.bytes(group.start));
    near(group, maker)
        || declaration.is_some_and(|name| {
            near(name.saturating_sub(3)..name, kind) || near(name..name + 5, maker)
        })
}
