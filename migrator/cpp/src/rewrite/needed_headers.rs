//! What nvcc included by itself, and what new names need, is included at the top of a file.

use std::collections::BTreeSet;

use crate::index::Context;

const DEVICE_HEADER: &str = "graphshift/device.hpp";
/// Declares the macros that host compilers need too.
pub const COMMON_HEADER: &str = "graphshift/vector_types.h";
/// Declares those that stand on a kernel, and no type that a program may define for itself.
pub const MACROS_HEADER: &str = "graphshift/common.h";
pub const HEAP_HEADER: &str = "graphshift/heap.h";
/// What the device header includes.
const IMPLIED: [&str; 5] = [
    MACROS_HEADER,
    DEVICE_HEADER,
    COMMON_HEADER,
    "graphshift/runtime.h",
    "graphshift/kernel.hpp",
];

/// Which files must include a header that they use, unless they do already.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Need {
    Always,
    /// Any file, where the device language is on.
    OnDevice,
    /// A `.cu` file, to which one of CUDA's headers may have brought the name.
    InDeviceUnit,
    /// A file that plain C++ includes, and which so may lack the device header.
    InHostUnit,
}

/// The lines to put at the top of the file, given the headers that its new names come from.
pub(super) fn missing(needed: &BTreeSet<(String, Need)>, context: &Context<'_>) -> String {
    let is_device_unit = context.is_device_unit();
    let bringing = |header| match header {
        MACROS_HEADER => IMPLIED.to_vec(),
        COMMON_HEADER => IMPLIED[1..].to_vec(),
        _ => vec![header],
    };
    let mut lines: Vec<_> =
        (is_device_unit && !context.is_for_nvcc() && !context.names_header(DEVICE_HEADER))
            .then(|| format!("#include <{DEVICE_HEADER}>\n"))
            .into_iter()
            .collect();
    for (header, need) in needed {
        let is_wanted = match need {
            _ if is_device_unit => !IMPLIED.contains(&header.as_str()),
            Need::Always => true,
            Need::OnDevice => !bringing(header)
                .iter()
                .any(|name| context.unit_includes(name)),
            Need::InDeviceUnit => false,
            Need::InHostUnit => context.is_in_host_unit(),
        };
        if is_wanted && !bringing(header).iter().any(|name| context.includes(name)) {
            let is_shared =
                *need == Need::OnDevice && context.is_in_host_unit() && context.was_for_nvcc();
            let line = format!("#include <{header}>\n");
            lines.push(if is_shared {
                format!("#ifdef GS_DEVICE_COMPILER\n{line}#endif\n")
            } else {
                line
            });
        }
    }
    lines.dedup();
    lines.concat()
}
