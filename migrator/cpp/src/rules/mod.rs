//! The structural rules. Each is one file, with its documentation, its diagnostics and its fixture.

pub mod argument_order;
pub mod assembly;
pub mod barriers;
pub mod c_library;
pub mod constant_casts;
pub mod dependent_templates;
pub mod device_heap;
pub mod device_launches;
pub mod device_variables;
pub mod external_functions;
pub mod indirect_calls;
pub mod kernels;
pub mod launches;
pub mod library_branches;
pub mod lockstep;
pub mod masks;
pub mod meetings;
pub mod per_file_functions;
pub mod qualifiers;
pub mod shared_memory;
pub mod sycl_branches;
pub mod texture_references;
pub mod unmarked_functions;
pub mod unrolling;
pub mod variable_uses;
pub mod wide_integers;

use crate::rewrite::StructuralRule;

/// In the order in which they run. A later one wraps or moves the text of an earlier.
pub static STRUCTURAL_RULES: &[&StructuralRule] = &[
    &wide_integers::RULE,
    &variable_uses::RULE,
    &c_library::RULE,
    &dependent_templates::RULE,
    &constant_casts::RULE,
    &masks::RULE,
    &qualifiers::RULE,
    &shared_memory::RULE,
    &device_variables::RULE,
    &texture_references::RULE,
    &external_functions::RULE,
    &device_launches::RULE,
    &launches::RULE,
    &kernels::RULE,
    &per_file_functions::RULE,
    &barriers::RULE,
    &lockstep::RULE,
    &meetings::RULE,
    &assembly::RULE,
    &device_heap::RULE,
    &unrolling::RULE,
    &argument_order::RULE,
    &indirect_calls::RULE,
    &unmarked_functions::RULE,
    &sycl_branches::RULE,
    &library_branches::RULE,
];
