// How every kernel is launched, on fibres and on a real device.
#pragma once

namespace judge {

using Kernel = void (*)(unsigned *out, const unsigned *in, unsigned n);

constexpr unsigned blocks = 2, threads = 8;
/// One cell of each thread's own, one that its block may read, and a counter.
constexpr unsigned cells = 2 * blocks * threads + 1;
constexpr unsigned input[16] = {3, 8, 1, 6, 13, 4, 7, 10, 2, 15, 9, 0, 5, 12, 14, 11};
/// There is one launch for each of these as `n`.
constexpr unsigned sizes[] = {3, 5, 6};

} // namespace judge
