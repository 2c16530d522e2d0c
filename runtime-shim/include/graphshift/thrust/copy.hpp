// Copies, which unlike other algorithms may cross between the host and the device.
#ifndef GRAPHSHIFT_THRUST_COPY_HPP
#define GRAPHSHIFT_THRUST_COPY_HPP

#include "policies.hpp"

#include <vector>

namespace gs::thrust {
namespace detail {

template <class It, class T>
inline constexpr bool is_contiguous =
    is_readable_array_of<It, T> ||
    (!std::is_same_v<T, bool> && (std::is_same_v<It, typename std::vector<T>::iterator> ||
                                  std::is_same_v<It, typename std::vector<T>::const_iterator>));

template <class T> void copy_bytes(device_policy policy, const T *from, offset n, T *to) {
  check(gsMemcpyAsync(to, from, n * sizeof(T), gsMemcpyDefault, policy.stream), "copy");
  if (policy.waits)
    wait_for(policy, "copy");
}

template <class It> auto address_of(It it) { return std::addressof(at(it, 0)); }

template <class P, class In, class Out> void copy_in_place(P policy, In in, offset n, Out out) {
  each(policy, "copy", n, [=](offset i) { at(out, i) = at(in, i); });
}

/// Device memory for as long as a call lasts.
template <class T> auto device_array(offset n) {
  return std::unique_ptr<T, gsError_t (*)(void *)>(device_malloc<T>(n).get(), gsFree);
}

template <class In, class Out> void upload(device_policy policy, In in, offset n, Out out) {
  using T = value_t<std::conditional_t<is_array_of<Out, value_t<Out>>, Out, In>>;
  if constexpr (!is_contiguous<In, T>) {
    const host_array<T> staged(n);
    for (offset i = 0; i < n; ++i, ++in)
      staged.get()[i] = *in;
    upload(policy, staged.get(), n, out);
  } else if constexpr (is_array_of<Out, T>) {
    copy_bytes(policy, address_of(in), n, address_of(out));
  } else {
    const auto staged = device_array<T>(n);
    copy_bytes(policy, address_of(in), n, staged.get());
    copy_in_place(policy, staged.get(), n, out);
  }
}

template <class In, class Out> Out download(device_policy policy, In in, offset n, Out out) {
  using T = value_t<In>;
  if constexpr (!is_readable_array_of<In, T>) {
    const auto staged = device_array<T>(n);
    copy_in_place(policy, in, n, staged.get());
    return download(policy, staged.get(), n, out);
  } else if constexpr (is_contiguous<Out, T>) {
    copy_bytes(policy, address_of(in), n, address_of(out));
    return out + n;
  } else {
    const host_array<T> staged(n);
    copy_bytes(policy, address_of(in), n, staged.get());
    return std::copy_n(staged.get(), n, out);
  }
}

} // namespace detail

GS_THRUST_TEMPLATE(class In, class Size, class Out) Out copy_n(P policy, In in, Size n, Out out) {
  if constexpr (std::is_same_v<P, host_policy> && !detail::is_random_access<Out>) {
    return std::copy_n(in, n, out);
  } else {
    detail::copy_in_place(policy, in, n, out);
    return out + n;
  }
}

template <class In, class Size, class Out> Out copy_n(In in, Size n, Out out) {
  using detail::place, detail::place_of;
  using T = detail::value_t<In>;
  if (n <= 0)
    return out;
  if constexpr (place_of<In> == place::device && place_of<Out> == place::host) {
    return detail::download(device, in, n, out);
  } else if constexpr (place_of<In> == place::host && place_of<Out> == place::device) {
    detail::upload(device, in, n, out);
    return out + n;
  } else if constexpr (place_of<Out> == place::device && detail::is_readable_array_of<In, T> &&
                       detail::is_array_of<Out, T>) {
    detail::copy_bytes(device, detail::address_of(in), n, detail::address_of(out));
    return out + n;
  } else {
    return thrust::copy_n(detail::policy_for<In, Out>(), in, n, out);
  }
}

GS_THRUST_TEMPLATE(class In, class Out) Out copy(P policy, In first, In last, Out out) {
  return thrust::copy_n(policy, first, std::distance(first, last), out);
}

template <class In, class Out> Out copy(In first, In last, Out out) {
  using detail::place;
  if constexpr (detail::common_place<In, Out> == place::host && !detail::is_random_access<In>)
    return std::copy(first, last, out);
  else
    return thrust::copy_n(first, std::distance(first, last), out);
}

/// Device items are plain bytes, so there is nothing to construct.
template <class... Arguments> auto uninitialized_copy(Arguments... arguments) {
  return thrust::copy(arguments...);
}

} // namespace gs::thrust

#endif
