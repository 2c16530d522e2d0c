// Copies oneTBB from standard input to standard output, so that it loads beside an older C++
// library. A shared library that links oneMKL loads oneTBB before the back end can make that copy
// itself.
#include "../backend/tbb.hpp"

#include <iostream>

int main() {
  std::string elf(std::istreambuf_iterator<char>(std::cin), {});
  if (elf.compare(0, SELFMAG, ELFMAG) != 0)
    return 1;
  gs::backend::tbb::weaken_need(elf.data());
  return !(std::cout << elf << std::flush);
}
