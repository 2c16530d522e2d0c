//! What a token's neighbours say of it. This serves renames and the index, which must work in any
//! fragment of code.

use super::lexer::{TokenKind, punct};
use super::source::{Source, Span};
use super::word::Word;

/// How a name that may be a namespace is used.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum NamespaceRole {
    /// `using namespace name`
    Opened,
    /// `namespace alias = name`, with the alias.
    Aliased(usize),
    /// `namespace name`
    Defined,
    /// `name::`
    Qualifies,
}

impl Source<'_> {
    /// Whether `(` follows.
    pub fn has_arguments(&self, name: usize) -> bool {
        self.punct(name + 1) == b'('
    }

    /// Whether arguments or template arguments may follow.
    pub fn may_be_called(&self, name: usize) -> bool {
        b"(<".contains(&self.punct(name + 1))
    }

    /// What lies in the brackets after a name.
    pub fn arguments_of(&self, name: usize) -> Span {
        self.inside(name + 1)
    }

    /// A name, with the parentheses after it if there are any.
    pub fn with_arguments(&self, name: usize) -> Span {
        name..if self.has_arguments(name) {
            self.after(name + 1)
        } else {
            name + 1
        }
    }

    /// A name, with the template arguments after it if there are any.
    pub fn with_template_arguments(&self, name: usize) -> Span {
        let has_them = self.punct(name + 1) == b'<';
        name..if has_them {
            self.after_angles(name + 1)
        } else {
            name + 1
        }
    }

    /// Whether `::` comes before the name.
    pub fn follows_scope(&self, name: usize) -> bool {
        self.punct(name - 1) == punct::SCOPE
    }

    /// Whether `::` comes after the name.
    pub fn precedes_scope(&self, name: usize) -> bool {
        self.punct(name + 1) == punct::SCOPE
    }

    /// Whether `->` comes before the name.
    pub fn follows_arrow(&self, name: usize) -> bool {
        self.punct(name - 1) == punct::ARROW
    }

    /// Whether `.` comes after the name.
    pub fn precedes_member(&self, name: usize) -> bool {
        self.punct(name + 1) == b'.'
    }

    /// Whether nothing but closing braces stands from here to the end of the run.
    pub fn is_only_closers(&self, at: usize) -> bool {
        (at..)
            .take_while(|&at| !self.is_boundary(at))
            .all(|at| self.punct(at) == b'}')
    }

    /// Whether these parentheses call a temporary, as in `Sum()(a)` or `Sum{}(a)`.
    pub fn calls_temporary(&self, open: usize) -> bool {
        self.punct(open) == b'('
            && b")}".contains(&self.punct(open - 1))
            && self.partner(open - 1) + 2 == open
            && self.word(open - 3) != Word::Operator
    }

    /// Whether this name may be that of a local object which is declared here, and is no lambda.
    pub fn may_declare_object(&self, name: usize) -> bool {
        let follows_type = self.is_identifier(name - 1) || self.word(name - 1) == Word::Auto;
        match self.punct(name + 1) {
            b'=' if self.punct(name + 2) == b'[' => false,
            b';' | b'=' | b'{' | b':' => follows_type || b">&".contains(&self.punct(name - 1)),
            b'(' => follows_type,
            _ => false,
        }
    }

    /// If this `[` starts a lambda, its parameters and body.
    pub fn lambda_at(&self, open: usize) -> Option<Span> {
        let follows_value = (self.is_name(open - 1) && self.word(open - 1) != Word::Return)
            || b")][*&>".contains(&self.punct(open - 1));
        let is_captures =
            self.punct(open) == b'[' && !follows_value && self.punct(open + 1) != b'[';
        is_captures.then(|| self.lambda_from(self.after(open)))?
    }

    pub fn is_literal(&self, at: usize) -> bool {
        matches!(self.token(at).kind, TokenKind::Number | TokenKind::Literal)
            || matches!(self.bytes(at), b"true" | b"false" | b"nullptr" | b"NULL")
    }

    /// Whether this reads memory, may trap, or calls something.
    pub fn may_be_impure(&self, at: usize) -> bool {
        let follows_value = self.is_identifier(at - 1)
            || self.token(at - 1).kind == TokenKind::Number
            || self.punct(at - 1) == b')';
        match self.punct(at) {
            b'[' | punct::ARROW => true,
            b'*' => !follows_value,
            b'/' | b'%' => self.token(at + 1).kind != TokenKind::Number,
            // Not a member's initializer.
            b'(' => {
                self.is_identifier(at - 1)
                    && (self.parent(at) != 0 && !b":,".contains(&self.punct(at - 2))
                        || self.punct(self.parent(at)) == b'(')
            }
            _ => false,
        }
    }

    /// Whether this is a bracket that follows a name, template arguments or another call.
    pub fn may_open_call(&self, at: usize) -> bool {
        let follows_name = self.is_identifier(at - 1) || self.punct(at - 1) == b'>';
        match self.punct(at) {
            b'(' => follows_name || matches!(self.punct(at - 1), b')' | b'}'),
            b'{' => follows_name,
            _ => false,
        }
    }

    /// Whether `##` comes before the token.
    pub fn follows_paste(&self, at: usize) -> bool {
        self.punct(at - 1) == punct::PASTE
    }

    /// Whether a macro's parameter becomes a string here, or the end of a longer name.
    pub fn becomes_text(&self, parameter: usize) -> bool {
        match self.punct(parameter - 1) {
            punct::PASTE => self.is_name(parameter - 2),
            before => before == b'#',
        }
    }

    /// Each word of `a::b::c`, from the first.
    pub fn path_words(&self, first: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(first), |&at| {
            (self.precedes_scope(at) && self.is_identifier(at + 2)).then_some(at + 2)
        })
    }

    pub fn namespace_role(&self, name: usize) -> Option<NamespaceRole> {
        if self.qualifier(name).is_some() {
            return None;
        }
        let before = name - 1 - usize::from(self.follows_scope(name));
        match (self.word(before), self.punct(before)) {
            (Word::Namespace, _) if self.word(before - 1) == Word::Using => {
                Some(NamespaceRole::Opened)
            }
            (Word::Namespace, _) => Some(NamespaceRole::Defined),
            (_, b'=') if before > 2 && self.word(before - 2) == Word::Namespace => {
                Some(NamespaceRole::Aliased(before - 1))
            }
            _ => self
                .precedes_scope(name)
                .then_some(NamespaceRole::Qualifies),
        }
    }

    /// Whether the name is called, instantiated, qualifies another, or gives another its type.
    pub fn is_function_or_type(&self, name: usize) -> bool {
        self.is_name(name + 1) || self.may_be_called(name) || self.precedes_scope(name)
    }

    /// Whether the name, with its qualifiers, stands where only a type, a label, a field or something newly
    /// declared can.
    pub fn is_no_value(&self, name: usize) -> bool {
        let before = self.name_start(name) - 1;
        matches!(
            self.word(name - 1),
            Word::ClassKey | Word::Enum | Word::Goto
        ) || matches!(
            self.word(before),
            Word::Using | Word::BuiltInType | Word::WideInteger
        ) || (self.is_identifier(before) && !self.looks_like_macro(before))
            || self.precedes_scope(name)
            || self.is_label(name)
            || self.bytes(self.parent(name).max(1) - 1) == b"offsetof"
    }

    /// Whether the name is one that C++ keeps for compilers.
    pub fn is_reserved(&self, name: usize) -> bool {
        self.bytes(name).starts_with(b"__")
    }

    /// Whether `<<` or `>>` starts here, which may also open a launch or close two templates.
    pub fn starts_shift(&self, at: usize) -> bool {
        b"<>".contains(&self.punct(at)) && self.punct(at + 1) == self.punct(at)
    }

    /// Whether the type that ends here is pointed to, or may be a template's argument.
    pub fn ends_pointee_or_argument(&self, word: usize) -> bool {
        b"*>,".contains(&self.punct(word + 1))
    }

    /// For a word of a built-in type, such as `unsigned` or `__uint128_t`.
    pub fn says_unsigned(&self, word: usize) -> bool {
        self.bytes(word).iter().find(|&&byte| byte != b'_') == Some(&b'u')
    }

    /// Whether something other than `std` qualifies the name.
    pub fn is_foreign(&self, name: usize) -> bool {
        self.qualifier(name)
            .is_some_and(|space| self.bytes(space) != b"std")
    }

    /// Whether `gs::` comes before the name.
    pub fn is_in_gs(&self, name: usize) -> bool {
        self.follows_scope(name) && self.bytes(name - 2) == b"gs"
    }

    /// Whether this opens `union { ... };`.
    pub fn is_anonymous_union(&self, open: usize) -> bool {
        open != 0 && self.bytes(open - 1) == b"union" && self.punct(self.after(open)) == b';'
    }

    /// Whether `decltype(auto)` starts here.
    pub fn is_decltype_auto(&self, at: usize) -> bool {
        self.word(at) == Word::Decltype && self.word(at + 2) == Word::Auto
    }

    pub fn is_label(&self, name: usize) -> bool {
        self.punct(name + 1) == b':' && b";{}".contains(&self.punct(name - 1))
    }

    /// Whether a statement may start here.
    pub fn starts_statement(&self, at: usize) -> bool {
        const LONGEST_CONDITION: usize = 100;
        let before = at - 1;
        match self.punct(before) {
            b';' | b'{' | b'}' => true,
            b')' => self.keyword_before(self.partner(before)).is_control(),
            b':' => {
                let earlier = (1..before)
                    .rev()
                    .take_while(|&at| !b";{}".contains(&self.punct(at)));
                !earlier
                    .take(LONGEST_CONDITION)
                    .any(|at| self.punct(at) == b'?')
            }
            _ => matches!(self.word(before), Word::Else | Word::Do) || self.is_boundary(before),
        }
    }

    /// The keyword that an opening bracket belongs to.
    pub fn keyword_before(&self, open: usize) -> Word {
        match self.word(open.max(1) - 1) {
            Word::Constexpr if self.word(open - 2) == Word::If => Word::If,
            word => word,
        }
    }

    /// Whether the token lies in the parentheses of such a keyword.
    pub fn is_within(&self, at: usize, keyword: Word) -> bool {
        self.ancestors(at)
            .any(|open| self.keyword_before(open) == keyword)
    }

    /// Whether the name is only measured by `sizeof`.
    pub fn is_measured(&self, name: usize) -> bool {
        self.word(name - 1) == Word::Sizeof || self.is_within(name, Word::Sizeof)
    }

    /// Whether the token before or after this one is spelled so.
    pub fn has_neighbour(&self, at: usize, text: &str) -> bool {
        [at - 1, at + 1]
            .iter()
            .any(|&other| self.bytes(other) == text.as_bytes())
    }

    /// Whether this `extern` is that of `extern "C"`.
    pub fn is_linkage(&self, keyword: usize) -> bool {
        self.token(keyword + 1).kind == TokenKind::Literal
    }

    /// Whether this `return` seems to have no value.
    pub fn returns_nothing(&self, keyword: usize) -> bool {
        self.word(keyword) == Word::Return
            && !self.has_arguments(keyword)
            && !self.is_name(keyword + 1)
    }

    /// Whether this is a `new` or `delete` that uses the heap.
    pub fn is_heap_operator(&self, keyword: usize) -> bool {
        self.word(keyword - 1) != Word::Operator
            && match self.bytes(keyword) {
                b"new" => !self.has_arguments(keyword),
                b"delete" => self.punct(keyword - 1) != b'=',
                _ => false,
            }
    }

    /// Whether the name, or its address, is a whole argument, element or value.
    pub fn is_passed_whole(&self, name: usize) -> bool {
        let start = self.name_start(name);
        let before = start - 1 - usize::from(self.punct(start - 1) == b'&');
        (b"=,({?:)".contains(&self.punct(before)) || self.word(before) == Word::Return)
            && b",;)}:".contains(&self.punct(self.with_template_arguments(name).end))
    }

    /// Whether this may open the arguments of an element or of what a pointer points to, as in `(*f)(x)`.
    pub fn may_call_result(&self, open: usize) -> bool {
        let inside = || self.partner(open - 1) + 1;
        self.punct(open) == b'('
            && self.partner(open - 1) != 0
            && match self.punct(open - 1) {
                b']' => self.lambda_at(inside() - 1).is_none(),
                // A cast, or a statement's condition, is no callee.
                b')' => {
                    !self.word(inside()).is_built_in_type()
                        && (!self.is_name(inside() - 2)
                            || matches!(self.word(inside() - 2), Word::Other | Word::Return))
                }
                _ => false,
            }
    }

    /// If the token is the `__device__` of a lambda, the lambda's parameters and body.
    pub fn device_lambda(&self, at: usize) -> Option<Span> {
        let before = at - 1 - usize::from(self.word(at - 1) == Word::Host);
        let before = if self.punct(before) == b'>' {
            self.template_head_start(before)?
        } else {
            before
        };
        if self.punct(before) != b']' || self.punct(before - 1) == b']' {
            return None;
        }
        self.lambda_from(at)
    }

    /// The token before a lambda's template parameters, which end here.
    fn template_head_start(&self, close: usize) -> Option<usize> {
        const LONGEST_LIST: usize = 20;
        let mut earlier = (1..close)
            .rev()
            .take(LONGEST_LIST)
            .take_while(|&at| !b";{}".contains(&self.punct(at)));
        earlier.find(|&at| self.punct(at) == b']' && self.punct(at + 1) == b'<')
    }

    fn lambda_from(&self, at: usize) -> Option<Span> {
        const LONGEST_HEAD: usize = 20;
        let mut rest = self
            .top_level(at..usize::MAX)
            .take(LONGEST_HEAD)
            .take_while(|&at| !self.ends_group(at) && self.punct(at) != b';');
        rest.find(|&at| self.punct(at) == b'{')
            .map(|body| at..self.after(body))
    }

    /// The name that this `typedef` or `using` declares, and the tokens of what it stands for.
    pub fn alias(&self, statement: Span) -> Option<(usize, Span)> {
        match self.word(statement.start) {
            Word::Typedef => Some((statement.end.max(2) - 2, statement.start..statement.end - 1)),
            Word::Using => Some((statement.start + 1, statement.start + 2..statement.end)),
            _ => None,
        }
    }
}
