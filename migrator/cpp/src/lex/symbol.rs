//! Names, as their hashes.

use std::hash::Hasher;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Symbol(u64);

impl Symbol {
    /// Stands for the namespaces that `using namespace` opens.
    pub const OPENED: Symbol = Symbol(1);
    /// Stands for the device functions that may be a template's argument.
    pub const ANY_FUNCTION: Symbol = Symbol(2);
    /// Stands for all device constructors and conversions together.
    pub const ANY_CONSTRUCTOR: Symbol = Symbol(3);
    /// Stands for all lambdas within device functions.
    pub const LOCAL_LAMBDA: Symbol = Symbol(4);
    /// Stands for what a subscript, `*` or a loop over an object runs: operators, `begin` and `end`.
    pub const ANY_ACCESSOR: Symbol = Symbol(5);
    /// Stands for the functions that macros define under the names of their arguments, and global
    /// variables that hold a lambda or a function.
    pub const MADE_FUNCTION: Symbol = Symbol(6);
    /// Stands for the device functions that a pasted name may call.
    pub const PASTED_FUNCTION: Symbol = Symbol(9);
    /// Stands for the device functions whose address is taken, and for virtual destructors.
    pub const POINTED_FUNCTION: Symbol = Symbol(10);
    /// Within a class, these stand for any method, its destructor and its `operator new`.
    pub const ANY_METHOD: Symbol = Symbol(11);
    /// By itself, it is virtual if device code destroys some object through a pointer.
    pub const DESTRUCTOR: Symbol = Symbol(12);
    pub const ALLOCATOR: Symbol = Symbol(13);
    /// Stands for the global namespace.
    pub const GLOBAL: Symbol = Symbol(20);
    /// Stands for the arguments of all calls such as `cudaMemcpyToSymbol`.
    pub const SYMBOL_CALL: Symbol = Symbol(21);
    /// Stands for all macros together.
    pub const ANY_MACRO: Symbol = Symbol(22);
    /// Stand for whatever launches work, and graphs among that.
    pub const LAUNCH: Symbol = Symbol(30);
    pub const GRAPH_LAUNCH: Symbol = Symbol(31);

    pub fn new(name: &[u8]) -> Symbol {
        let mut hasher = rustc_hash::FxHasher::default();
        hasher.write(name);
        Symbol(hasher.finish())
    }

    /// Stands for all operators and lambdas, which are called without being named.
    pub fn operator() -> Symbol {
        Symbol::new(b"operator")
    }

    /// Stands for a call of the data member or global variable of this name.
    pub fn as_functor(self) -> Symbol {
        Symbol::operator().within(Some(self))
    }

    /// Stands for whatever is passed to the macro of this name, outside functions.
    pub fn as_arguments(self) -> Symbol {
        Symbol::new(b"()").within(Some(self))
    }

    /// Stands for the variable that the macro of this name declares, and names by this argument.
    pub fn as_variable(self, position: usize) -> Symbol {
        self.as_arguments().numbered(position)
    }

    /// Stands for one of several things of this name, such as a parameter of the function.
    pub fn numbered(self, number: usize) -> Symbol {
        Symbol::new(&number.to_ne_bytes()).within(Some(self))
    }

    /// Stands for `owner::self`.
    pub fn within(self, owner: Option<Symbol>) -> Symbol {
        owner.map_or(self, |owner| {
            Symbol(owner.0.rotate_left(17).wrapping_mul(31) ^ self.0)
        })
    }
}
