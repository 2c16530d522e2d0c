// Prints the controls of a module's loops, once it is fitted to the CPU's driver.
#include "loop_hints.hpp"

#include <cstdio>
#include <cstdlib>

using namespace gs::backend::spirv;

int main(int, char **arguments) {
  constexpr word unroll = 1, other_hint = 4;
  const auto first_word = [](word size, op code) { return size << 16 | word(code); };
  words module = {0x07230203, 0x10000, 0, 9, 0};
  // Neither a loop without the hint nor an operand that looks like it counts.
  module.insert(module.end(), {first_word(4, op::loop), unroll, unroll, 0});
  module.insert(module.end(), {first_word(4, op::loop), unroll, unroll, unroll | other_hint});
  for (int hinted = 1; hinted < std::atoi(arguments[1]); ++hinted)
    module.insert(module.end(), {first_word(2, op::unstructured_loop), unroll});

  const std::vector<char> fitted = with_fewer_unrolled_loops(
      {reinterpret_cast<const char *>(module.data()), module.size() * sizeof(word)});
  std::memcpy(module.data(), fitted.data(), fitted.size());
  std::printf("%u %u %u", module[8], module[12], module.back());
}
