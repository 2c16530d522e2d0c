// Copies that the threads of a group share, in the widest units that their types promise.
#ifndef GRAPHSHIFT_DEVICE_COPIES_HPP
#define GRAPHSHIFT_DEVICE_COPIES_HPP

#include <algorithm>
#include <stddef.h>
#include <type_traits>

namespace gs::cuda {

/// A number of bytes that, like the addresses beside it, is a multiple of `Alignment`.
template <size_t Alignment> struct aligned_size_t {
  static constexpr size_t align = Alignment;
  size_t value;
  explicit constexpr aligned_size_t(size_t bytes) : value(bytes) {}
  constexpr operator size_t() const { return value; }
};

} // namespace gs::cuda

namespace gs::detail {

template <class T> inline constexpr size_t promised_alignment = 1;
template <class T> inline constexpr size_t promised_alignment<const T *> = alignof(T);
template <> inline constexpr size_t promised_alignment<const void *> = 1;
template <size_t Alignment>
inline constexpr size_t promised_alignment<cuda::aligned_size_t<Alignment>> = Alignment;

template <class To, class From, class Bytes>
inline constexpr size_t copy_unit =
    std::clamp<size_t>(std::min(promised_alignment<const To *>, promised_alignment<const From *>),
                       std::min<size_t>(promised_alignment<Bytes>, 16), 16);

template <size_t Unit> struct copy_at_once {
  void operator()(void *to, const void *from) const {
    __builtin_memcpy(__builtin_assume_aligned(to, Unit), __builtin_assume_aligned(from, Unit),
                     Unit);
  }
};

/// The part of a copy that falls to the thread `rank` of `threads`.
template <size_t Unit, class Copy = copy_at_once<Unit>>
void copy_share(void *to, const void *from, size_t bytes, size_t rank, size_t threads,
                Copy copy = {}) {
  const auto target = static_cast<char *>(to);
  const auto source = static_cast<const char *>(from);
  for (size_t at = rank * Unit; at + Unit <= bytes; at += threads * Unit)
    copy(target + at, source + at);
  for (size_t at = bytes / Unit * Unit + rank; at < bytes; at += threads)
    target[at] = source[at];
}

} // namespace gs::detail

#endif
