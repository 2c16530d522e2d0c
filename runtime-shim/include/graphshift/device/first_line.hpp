// What GS_KERNEL checks of itself, at compile time.
#ifndef GRAPHSHIFT_DEVICE_FIRST_LINE_HPP
#define GRAPHSHIFT_DEVICE_FIRST_LINE_HPP

#include <string_view>

namespace gs::detail {

/// Whether `listed`, such as "outer::add<T>", names the function whose own name is `function`.
constexpr bool names_function(std::string_view listed, std::string_view function) {
  listed = listed.substr(0, listed.find('<'));
  listed = listed.substr(0, listed.find_last_not_of(' ') + 1);
  return listed.substr(listed.find_last_of(": ") + 1) == function;
}

/// How many parameters a line lists, or -1 unless they are the function's first, in their order.
/// Only a mangled name tells a parameter's position: the first is "fL0p_", the second "fL0p0_" and
/// so on, with any qualifiers after the p. `mangled` is that of a call of `gs_listed` on the list.
constexpr int count_in_order(std::string_view mangled) {
  constexpr std::string_view callee = "gs_listed";
  size_t at = mangled.rfind(callee) + callee.size();
  int count = 0;
  for (; mangled[at] == 'f'; ++at, ++count) {
    at = mangled.find_first_not_of("rVK", mangled.find('p', at) + 1);
    const bool is_first = mangled[at] == '_';
    int number = 0;
    for (; mangled[at] != '_'; ++at)
      number = 10 * number + (mangled[at] - '0');
    if ((is_first ? 0 : number + 1) != count)
      return -1;
  }
  return mangled[at] == 'E' ? count : -1;
}

} // namespace gs::detail

#endif
