//! What the first pass notes of calls that do not name their callee: through pointers, and virtual.

use rustc_hash::FxHashMap;

use super::collect::Collector;
use super::traits::Traits;
use crate::lex::{Function, Span, Symbol, Word};

impl Collector<'_> {
    /// Notes the names that are only ever passed on in the span, and so may stand for a function's address.
    pub fn addresses(&mut self, span: Span) {
        let source = self.source;
        let mut is_only_passed = FxHashMap::<_, bool>::default();
        let mut template_end = 0;
        for at in span.filter(|&at| source.is_identifier(at) && !source.is_member_access(at)) {
            // The arguments of templates and macros are known as constants.
            if at < template_end {
                continue;
            }
            template_end = source.with_template_arguments(at).end;
            let is_for_macro = || {
                let callee = source.parent(at).saturating_sub(1);
                source.has_arguments(callee)
                    && source.looks_like_macro(callee)
                    && source.bytes(callee) != b"GS_FIRST_VALUE"
            };
            if source.punct(template_end) != b'(' {
                *is_only_passed.entry(source.symbol(at)).or_insert(true) &=
                    source.is_passed_whole(at) && !is_for_macro();
            }
        }
        let passed = is_only_passed.into_iter().filter(|entry| entry.1);
        self.summary.addresses.extend(passed.map(|entry| entry.0));
    }

    /// `is_marked` says whether it may be a device function.
    pub fn virtual_function(&mut self, function: &Function, is_marked: bool) {
        let (source, Some(class)) = (self.source, function.owner) else {
            return;
        };
        if function.is_allocator(source) {
            self.add(Symbol::ALLOCATOR.within(Some(class)), Traits::OWN_MEMBER);
        }
        if !function.is_declared_virtual(source) {
            return;
        }
        if is_marked {
            self.add(Symbol::ANY_METHOD.within(Some(class)), Traits::VIRTUAL);
        }
        let name = source.symbol(function.word);
        if function.is_destructor(source) {
            self.add(Symbol::DESTRUCTOR.within(Some(class)), Traits::VIRTUAL);
        } else if is_marked {
            self.add(name, Traits::VIRTUAL);
            self.add(name.within(Some(class)), Traits::VIRTUAL);
        }
    }

    /// Notes what a device function may run without naming it.
    pub fn indirect_calls(&mut self, function: &Function, is_kernel: bool) {
        let (source, name) = (self.source, self.source.symbol(function.word));
        self.addresses(function.rest());
        let mut destroys = false;
        for at in function.rest() {
            destroys |= match source.word(at) {
                Word::Expression => source.is_heap_operator(at) && source.bytes(at) == b"delete",
                _ => source.punct(at) == b'~' && source.is_member_access(at),
            };
        }
        if destroys {
            self.add(Symbol::DESTRUCTOR, Traits::VIRTUAL);
        }
        if !is_kernel && (destroys || function.rest().any(|at| source.may_call_result(at))) {
            self.calls(name, Symbol::POINTED_FUNCTION);
        }
        if function.is_destructor(source) && function.is_declared_virtual(source) {
            self.mention_all(function.rest(), Symbol::POINTED_FUNCTION);
        }
    }
}
