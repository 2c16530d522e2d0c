//! The diagnostics that belong to no one structural rule.

use graphshift_core::Code;

use super::code_list::codes;

pub static GENERAL_CODES: &[&Code] = &[
    &UNSUPPORTED,
    &UNKNOWN,
    &CAVEAT,
    &HEADER,
    &PASTED,
    &UNSEEN_HEADER,
    &LACKING_HEADER,
    &VARIABLE,
    &BRANCHES,
    &TOO_LARGE,
];

codes! {
    UNSUPPORTED = "GS101", Error, "a CUDA name that has no migration",
    "The rules know this name and have nothing that does its work in SYCL. The diagnostic says what \
     to use in its place. Where the name is renamed all the same, the call returns an error; for a \
     function, once the mark before it is removed.";

    UNKNOWN = "GS102", Error, "a name of CUDA's kind that no rule covers",
    "The name starts like those of CUDA or of one of its libraries, and neither the rules nor the \
     project's files declare it. If it is yours, add the folder of its header with -I. If it is \
     CUDA's, replace it by hand or add a rule to the project's configuration.";

    CAVEAT = "GS103", Warning, "a migration with a difference",
    "The name is migrated, and behaves otherwise than in CUDA in the way that the diagnostic says. \
     Check that the program does not rely on that.";

    HEADER = "GS104", Error, "a CUDA header that has no migration",
    "The header comes with CUDA's samples, as helper_cuda.h does, and was not found. Name its folder \
     with -I, and it is migrated along.";

    PASTED = "GS105", Error, "a CUDA name that a macro pastes together",
    "A macro joins a prefix to its argument with ##, and the names that result do not all migrate \
     by a change of that prefix. Pass whole names to the macro.";

    UNSEEN_HEADER = "GS107", Warning, "a header that the tool could not read",
    "The header was not found, or a macro names it in a way that the tool cannot follow. So its \
     barriers, variables and macros are unknown to this file's migration. Add its folder with -I, \
     or name it in a plain #include.";

    LACKING_HEADER = "GS108", Warning, "the header of a library that has no migration",
    "The #include now gives only what the header took from CUDA itself. Each use of the library's \
     names is an error of its own, so a file that uses none builds. An #if sees the library's macros \
     as undefined.";

    VARIABLE = "GS120", Error, "a device or shared variable that cannot be migrated",
    "The declaration has a form that the tool cannot rewrite, such as a __device__ variable that \
     starts at a device address, or one whose name a macro makes. Declare it plainly, at namespace scope; or write \
     gs::device_variable<T> by hand and add .get() to its uses. A __shared__ variable that a \
     jump passes belongs before the switch or goto. A variable is reached through a reference, \
     so a macro that takes its type needs std::remove_reference_t around the decltype.";

    BRANCHES = "GS150", Error, "#if branches that need different changes to the code they share",
    "A statement is split over #if branches, and the part that they share would have to be \
     rewritten differently for each. Put the whole statement in each branch.";

    TOO_LARGE = "GS160", Error, "a file that is too large or too deeply nested",
    "The engine takes files of up to 64 MiB, with brackets and #if nested up to 1000 deep. The \
     file is left as it is. Split it, or exclude it if it holds no CUDA.";
}
