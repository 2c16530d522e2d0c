// Compares the arithmetic on halves with the host's __int128, on values made of awkward digits.
#include <graphshift/int128_halves.hpp>

#include <cstdio>
#include <random>

namespace {

using gs_halves::pair;
using wide = unsigned __int128;

std::mt19937_64 random_bits;
long compared, wrong;

wide awkward() {
  constexpr unsigned digits[] = {0, 0, 1, 0x7fffffff, 0x80000000, 0xfffffffe, 0xffffffff};
  wide value = 0;
  for (int place = 0; place != 4; ++place) {
    const unsigned choice = random_bits() % 10;
    value = value << 32 | (choice < 7 ? digits[choice] : unsigned(random_bits()));
  }
  return random_bits() % 2 ? value : value >> random_bits() % 128;
}

pair<true> split(__int128 value) { return value; }
pair<false> split(wide value) { return value; }
template <class Narrow> Narrow split(Narrow value) { return value; }

template <class Result> void note(const char *operation, Result found, Result wanted) {
  ++compared;
  if (wide(found) != wide(wanted) && ++wrong < 10)
    std::printf("wrong: %s\n", operation);
}

// The result must also have the built-in operator's type.
#define COMPARE(left, symbol, right)                                                               \
  note(#symbol, split(left) symbol split(right), split(left symbol right))

template <class Left, class Right> void compare() {
  const Left a = Left(awkward());
  const Right b = Right(awkward());
  COMPARE(a, +, b), COMPARE(a, -, b), COMPARE(a, *, b);
  COMPARE(a, &, b), COMPARE(a, |, b), COMPARE(a, ^, b);
  COMPARE(a, ==, b), COMPARE(a, !=, b), COMPARE(a, <, b);
  COMPARE(a, <=, b), COMPARE(a, >, b), COMPARE(a, >=, b);
  if (b != 0 && (wide(a) != wide(1) << 127 || b != Right(-1)))
    COMPARE(a, /, b), COMPARE(a, %, b);
  const Right count = Right(random_bits() % (8 * sizeof a));
  COMPARE(a, <<, count), COMPARE(a, >>, count);
  note("conversion", Right(split(a)) == Right(a), true);
}

template <class Left> void compare_with_each() {
  compare<Left, wide>(), compare<Left, __int128>();
  compare<Left, int>(), compare<Left, unsigned long>();
  compare<long, Left>(), compare<unsigned, Left>();
}

} // namespace

int main() {
  for (int round = 0; round != 100000; ++round)
    compare_with_each<wide>(), compare_with_each<__int128>();
  std::printf("%ld wrong of %ld\n", wrong, compared);
}
