// The compiler includes SYCL's header of this name before a file's first line, where a macro of
// the command line, such as -DN=4, would meet its template parameters.
#pragma GCC system_header
#include "../../graphshift/device/hide_macros.inc"

#include_next <sycl/detail/kernel_desc.hpp>

#include "../../graphshift/device/restore_macros.inc"
