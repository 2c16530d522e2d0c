// Takes `#pragma unroll` out of a module that has many, for the CPU's driver. Such a kernel was
// tuned for a GPU's registers. The driver would unroll each nest, for 32 lanes at once, and need
// several times as long to compile code that is no faster. The largest kernels would still take
// minutes, by the loops that it unrolls unasked, so there that is forbidden, at some cost in speed.
#ifndef GRAPHSHIFT_BACKEND_LOOP_HINTS_HPP
#define GRAPHSHIFT_BACKEND_LOOP_HINTS_HPP

#include "spirv_module.hpp"

namespace gs::backend::spirv {

/// `is_module` must hold.
inline std::vector<char> with_fewer_unrolled_loops(std::string_view code) {
  constexpr size_t header_words = 5, most_hints = 8, most_free_loops = 64;
  constexpr word unroll = 1, keep_rolled = 2;
  words all(code.size() / sizeof(word));
  std::memcpy(all.data(), code.data(), all.size() * sizeof(word));
  std::vector<word *> controls;
  for (size_t at = header_words; at < all.size();) {
    const instruction one{&all[at]};
    if (one.size() == 0 || one.size() > all.size() - at)
      break;
    if (one.code() == op::loop && (one[2] & unroll))
      controls.push_back(&all[at + 3]);
    if (one.code() == op::unstructured_loop && (one[0] & unroll))
      controls.push_back(&all[at + 1]);
    at += one.size();
  }
  if (controls.size() > most_hints)
    for (word *const control : controls)
      *control = (*control & ~unroll) | (controls.size() > most_free_loops ? keep_rolled : 0);
  const char *const start = reinterpret_cast<const char *>(all.data());
  return {start, start + all.size() * sizeof(word)};
}

} // namespace gs::backend::spirv

#endif
