//! The diagnostics of C, C++ and CUDA sources, GS100 to GS199. Each is defined beside its rule.

use graphshift_core::Code;

use crate::rewrite::GENERAL_CODES;
pub use crate::rewrite::{
    BRANCHES, CAVEAT, HEADER, PASTED, TOO_LARGE, UNKNOWN, UNSUPPORTED, VARIABLE,
};
use crate::rules::STRUCTURAL_RULES;
pub use crate::rules::{
    assembly::ASSEMBLY, barriers::DIVERGENT_BARRIER, barriers::EARLY_RETURN,
    device_heap::DEVICE_HEAP, device_launches::DEVICE_LAUNCH, indirect_calls::INDIRECT_CALL,
    kernels::KERNEL, launches::LAUNCH, library_branches::LIBRARY_BRANCH, lockstep::LOCKSTEP,
    unmarked_functions::UNMARKED,
};

/// Every code of the engine, in order.
pub static ALL: &[&Code] = SORTED.0.split_at(SORTED.1).0;

static SORTED: ([&Code; NUMBERS], usize) = sorted();

const NUMBERS: usize = 100;

/// The codes, and how many they are. It fails to compile if two have one number.
const fn sorted() -> ([&'static Code; NUMBERS], usize) {
    let mut by_number: [Option<&Code>; NUMBERS] = [None; NUMBERS];
    let (mut codes, mut rules) = (GENERAL_CODES, STRUCTURAL_RULES);
    loop {
        match (codes, rules) {
            ([code, rest @ ..], _) => {
                let [b'G', b'S', b'1', tens, ones] = *code.id.as_bytes() else {
                    panic!("these codes are GS100 to GS199");
                };
                let place = &mut by_number[((tens - b'0') * 10 + (ones - b'0')) as usize];
                assert!(place.replace(code).is_none(), "two codes have one number");
                codes = rest;
            }
            ([], [rule, rest @ ..]) => (codes, rules) = (rule.codes, rest),
            ([], []) => break,
        }
    }
    let (mut sorted, mut count, mut number) = ([GENERAL_CODES[0]; NUMBERS], 0, 0);
    while number < NUMBERS {
        if let Some(code) = by_number[number] {
            sorted[count] = code;
            count += 1;
        }
        number += 1;
    }
    (sorted, count)
}
