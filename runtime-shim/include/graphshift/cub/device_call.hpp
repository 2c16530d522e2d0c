// How a device-wide call answers the question for temporary storage, and reaches its stream.
#ifndef GRAPHSHIFT_CUB_DEVICE_CALL_HPP
#define GRAPHSHIFT_CUB_DEVICE_CALL_HPP

#include "../thrust/policies.hpp"
#include "types.hpp"

namespace gs::cub::detail {

namespace steps = thrust::detail;
using steps::accumulator_t;
using steps::on_queue;

/// oneDPL allocates for itself. Programs expect to be asked for something, and to be refused when
/// they give less.
inline constexpr size_t storage_bytes = 256;

/// Without storage, only says how much is needed. `body` runs at each launch, and captures by
/// value.
template <class Body>
gsError_t call(const void *storage, size_t &bytes, gsStream_t stream, const char *name, Body body) {
  if (!storage) {
    bytes = storage_bytes;
    return gsSuccess;
  }
  return bytes < storage_bytes ? gsErrorInvalidValue : steps::submit_steps(stream, name, body);
}

/// Results stay on the device.
template <class Out, class T> void write(on_queue on, Out out, T value) {
  on.each(1, [=](offset) { at(out, 0) = value; });
}

/// The type of an output's items, or the input's where an output has none.
template <class Out, class In>
using result_t = std::conditional_t<std::is_void_v<value_t<Out>> ||
                                        std::is_same_v<value_t<Out>, steps::discarded>,
                                    value_t<In>, value_t<Out>>;

/// Overloads differ in whether a place holds a count or an iterator.
template <class T>
using if_not_number = std::enable_if_t<!std::is_arithmetic_v<T> && !std::is_enum_v<T>, int>;

} // namespace gs::cub::detail

#endif
