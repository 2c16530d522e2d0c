//! The keywords that give code its structure, in the classes that the rules tell apart.

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Word {
    /// No keyword.
    Other,
    /// `int`, `unsigned` and the like.
    BuiltInType,
    /// `__int128` and its aliases, which are built-in types too.
    WideInteger,
    Auto,
    Const,
    Constexpr,
    Volatile,
    Restrict,
    Static,
    Extern,
    Inline,
    Typedef,
    Virtual,
    /// A specifier that no rule looks at, such as `friend`.
    Specifier,
    /// `struct`, `class` or `union`.
    ClassKey,
    Enum,
    Typename,
    Template,
    Namespace,
    Using,
    Operator,
    /// `public`, `protected` or `private`.
    Access,
    Decltype,
    /// Takes parentheses and declares nothing, such as `__attribute__` or `noexcept`.
    Attribute,
    Requires,
    Align,
    Asm,
    If,
    Else,
    For,
    While,
    Do,
    Switch,
    /// `case` or `default`.
    Case,
    Return,
    Break,
    Continue,
    Goto,
    Sizeof,
    /// Starts or continues an expression or statement, such as `new` or `throw`.
    Expression,
    Global,
    Device,
    Host,
    Shared,
    Constant,
    Managed,
    LaunchBounds,
    /// `__maxnreg__` and the like, which only tune CUDA's compiler.
    Tuning,
    GridConstant,
    /// What an earlier migration left on an error.
    Mark,
}

impl Word {
    pub fn of(name: &[u8]) -> Word {
        match name {
            b"int" | b"float" | b"double" | b"void" | b"char" | b"bool" | b"short" | b"long"
            | b"signed" | b"unsigned" | b"wchar_t" => Word::BuiltInType,
            b"__int128" | b"__int128_t" | b"__uint128_t" => Word::WideInteger,
            b"auto" => Word::Auto,
            b"const" | b"__const__" | b"__const" => Word::Const,
            b"constexpr" => Word::Constexpr,
            b"volatile" | b"__volatile__" => Word::Volatile,
            b"__restrict__" | b"__restrict" => Word::Restrict,
            b"static" => Word::Static,
            b"extern" => Word::Extern,
            b"inline" | b"__inline" | b"__inline__" | b"__forceinline__" | b"__forceinline" => {
                Word::Inline
            }
            b"typedef" => Word::Typedef,
            b"virtual" => Word::Virtual,
            b"explicit" | b"friend" | b"mutable" | b"register" | b"thread_local"
            | b"__noinline__" => Word::Specifier,
            b"struct" | b"class" | b"union" => Word::ClassKey,
            b"enum" => Word::Enum,
            b"typename" => Word::Typename,
            b"template" => Word::Template,
            b"namespace" => Word::Namespace,
            b"using" => Word::Using,
            b"operator" => Word::Operator,
            b"public" | b"protected" | b"private" => Word::Access,
            b"decltype" | b"typeof" | b"__typeof__" => Word::Decltype,
            b"__attribute__" | b"__declspec" | b"noexcept" | b"static_assert" | b"_Pragma" => {
                Word::Attribute
            }
            b"requires" => Word::Requires,
            b"alignas" | b"__align__" | b"__builtin_align__" => Word::Align,
            b"asm" | b"__asm" | b"__asm__" => Word::Asm,
            b"if" => Word::If,
            b"else" => Word::Else,
            b"for" => Word::For,
            b"while" => Word::While,
            b"do" => Word::Do,
            b"switch" => Word::Switch,
            b"case" | b"default" => Word::Case,
            b"return" => Word::Return,
            b"break" => Word::Break,
            b"continue" => Word::Continue,
            b"goto" => Word::Goto,
            b"sizeof" | b"alignof" => Word::Sizeof,
            b"new" | b"delete" | b"throw" | b"try" | b"catch" | b"and" | b"or" | b"not"
            | b"xor" | b"static_cast" | b"const_cast" | b"reinterpret_cast" | b"dynamic_cast" => {
                Word::Expression
            }
            b"__global__" => Word::Global,
            b"__device__" => Word::Device,
            b"__host__" => Word::Host,
            b"__shared__" => Word::Shared,
            b"__constant__" => Word::Constant,
            b"__managed__" => Word::Managed,
            b"__launch_bounds__" | b"GS_LAUNCH_BOUNDS" => Word::LaunchBounds,
            b"__maxnreg__" | b"__cluster_dims__" => Word::Tuning,
            b"__grid_constant__" => Word::GridConstant,
            b"GS_UNMIGRATED"
            | b"GS_UNMIGRATED_TOKEN"
            | b"GS_UNMIGRATED_ON_HOST"
            | b"GS_UNMIGRATED_HERE" => Word::Mark,
            _ => Word::Other,
        }
    }

    pub fn is_built_in_type(self) -> bool {
        matches!(self, Word::BuiltInType | Word::WideInteger)
    }

    /// Whether this says where a function runs or a variable lives.
    pub fn is_space(self) -> bool {
        use Word::{Constant, Device, Global, Host, Managed, Shared};
        matches!(self, Global | Device | Host | Shared | Constant | Managed)
    }

    /// Whether this may stand among a declaration's specifiers without naming its type.
    pub fn is_specifier(self) -> bool {
        use Word::{Constexpr, Extern, GridConstant, Inline, Specifier, Static, Typedef, Virtual};
        self.is_space()
            || self.is_type_qualifier()
            || matches!(
                self,
                Constexpr | Static | Extern | Inline | Typedef | Virtual | Specifier | GridConstant
            )
    }

    pub fn is_type_qualifier(self) -> bool {
        matches!(self, Word::Const | Word::Volatile | Word::Restrict)
    }

    /// Whether parentheses after this word hold an annotation.
    pub fn is_annotation(self) -> bool {
        matches!(
            self,
            Word::Attribute | Word::Align | Word::LaunchBounds | Word::Tuning
        )
    }

    /// Whether nothing but a statement, or its `else`, starts with this word.
    pub fn starts_statement(self) -> bool {
        self.is_control() || self.is_jump() || matches!(self, Word::Do | Word::Else | Word::Case)
    }

    pub fn is_jump(self) -> bool {
        matches!(
            self,
            Word::Return | Word::Break | Word::Continue | Word::Goto
        )
    }

    /// Whether this opens a statement that has a condition in parentheses.
    pub fn is_control(self) -> bool {
        matches!(self, Word::If | Word::For | Word::While | Word::Switch)
    }
}
