// Algorithms that treat each item by itself.
#ifndef GRAPHSHIFT_THRUST_ELEMENTWISE_HPP
#define GRAPHSHIFT_THRUST_ELEMENTWISE_HPP

#include "policies.hpp"

namespace gs::thrust {
namespace detail {

/// Calls `f` with the items of the same index, and returns the number of them.
template <class P, class F, class It, class... Others>
offset each_item(P policy, const char *name, F f, It first, It last, Others... others) {
  const offset n = std::distance(first, last);
  each(policy, name, n, [=](offset i) mutable { f(at(first, i), at(others, i)...); });
  return n;
}

template <class T> auto equal_to_value(const T &value) {
  return [wanted = loaded(value)](const auto &item) { return item == wanted; };
}

template <class T> auto constant(const T &value) {
  return [kept = loaded(value)](auto &&...) { return kept; };
}

} // namespace detail

GS_THRUST_TEMPLATE(class It, class F) It for_each(P policy, It first, It last, F f) {
  detail::each_item(policy, "for_each", f, first, last);
  return last;
}
GS_THRUST_TEMPLATE(class It, class Size, class F) It for_each_n(P policy, It first, Size n, F f) {
  return thrust::for_each(policy, first, detail::advanced(first, n), f);
}

GS_THRUST_TEMPLATE(class It, class Size, class F) It generate_n(P policy, It out, Size n, F f) {
  detail::each(policy, "generate", n, [=](detail::offset i) mutable { detail::at(out, i) = f(); });
  return detail::advanced(out, n);
}
GS_THRUST_TEMPLATE(class It, class F) void generate(P policy, It first, It last, F f) {
  thrust::generate_n(policy, first, std::distance(first, last), f);
}

GS_THRUST_TEMPLATE(class It, class Size, class T) It fill_n(P policy, It out, Size n, T value) {
  return thrust::generate_n(policy, out, detail::offset(n), detail::constant(value));
}
GS_THRUST_TEMPLATE(class It, class T) void fill(P policy, It first, It last, T value) {
  thrust::fill_n(policy, first, std::distance(first, last), value);
}
GS_THRUST_TEMPLATE(class It, class T)
void uninitialized_fill(P policy, It first, It last, T value) {
  thrust::fill(policy, first, last, value);
}

GS_THRUST_TEMPLATE(class It, class F) void tabulate(P policy, It first, It last, F f) {
  detail::each(policy, "tabulate", std::distance(first, last),
               [=](detail::offset i) mutable { detail::at(first, i) = f(i); });
}

GS_THRUST_TEMPLATE(class It, class T = detail::value_t<It>)
void sequence(P policy, It first, It last, T start = T(0), T step = T(1)) {
  thrust::tabulate(policy, first, last, [=](detail::offset i) { return T(start + step * T(i)); });
}

GS_THRUST_TEMPLATE(class In, class Out, class F)
Out transform(P policy, In first, In last, Out out, F f) {
  const auto write = [=](auto &&x, auto &&y) mutable { y = f(x); };
  return detail::advanced(out, detail::each_item(policy, "transform", write, first, last, out));
}
GS_THRUST_TEMPLATE(class In, class In2, class Out, class F)
Out transform(P policy, In first, In last, In2 second, Out out, F f) {
  const auto write = [=](auto &&a, auto &&b, auto &&y) mutable { y = f(a, b); };
  return detail::advanced(out,
                          detail::each_item(policy, "transform", write, first, last, second, out));
}

GS_THRUST_TEMPLATE(class In, class In2, class Stencil, class Out, class F, class Predicate)
Out transform_if(P policy, In first, In last, In2 second, Stencil stencil, Out out, F f,
                 Predicate predicate) {
  const detail::offset n = std::distance(first, last);
  // Items that are left out are not read: a gather may have no valid index for them.
  detail::each(policy, "transform_if", n, [=](detail::offset i) mutable {
    if (predicate(detail::at(stencil, i)))
      detail::at(out, i) = f(detail::at(first, i), detail::at(second, i));
  });
  return detail::advanced(out, n);
}
GS_THRUST_TEMPLATE(class In, class Stencil, class Out, class F, class Predicate)
Out transform_if(P policy, In first, In last, Stencil stencil, Out out, F f, Predicate predicate) {
  return thrust::transform_if(
      policy, first, last, discard_iterator<>(), stencil, out,
      [=](auto &&x, auto) mutable { return f(x); }, predicate);
}
GS_THRUST_TEMPLATE(class In, class Out, class F, class Predicate)
Out transform_if(P policy, In first, In last, Out out, F f, Predicate predicate) {
  return thrust::transform_if(policy, first, last, first, out, f, predicate);
}

GS_THRUST_TEMPLATE(class It, class Stencil, class Predicate, class T)
void replace_if(P policy, It first, It last, Stencil stencil, Predicate predicate, T value) {
  thrust::transform_if(policy, first, last, stencil, first, detail::constant(value), predicate);
}
GS_THRUST_TEMPLATE(class It, class Predicate, class T)
void replace_if(P policy, It first, It last, Predicate predicate, T value) {
  thrust::replace_if(policy, first, last, first, predicate, value);
}
GS_THRUST_TEMPLATE(class It, class T) void replace(P policy, It first, It last, T old, T value) {
  thrust::replace_if(policy, first, last, detail::equal_to_value(old), value);
}

GS_THRUST_TEMPLATE(class In, class Stencil, class Out, class Predicate, class T)
Out replace_copy_if(P policy, In first, In last, Stencil stencil, Out out, Predicate predicate,
                    T value) {
  using Item = detail::value_t<In>;
  return thrust::transform(policy, first, last, stencil, out,
                           [=, other = Item(detail::loaded(value))](Item x, auto &&s) mutable {
                             return predicate(s) ? other : x;
                           });
}
GS_THRUST_TEMPLATE(class In, class Out, class Predicate, class T)
Out replace_copy_if(P policy, In first, In last, Out out, Predicate predicate, T value) {
  return thrust::replace_copy_if(policy, first, last, first, out, predicate, value);
}
GS_THRUST_TEMPLATE(class In, class Out, class T)
Out replace_copy(P policy, In first, In last, Out out, T old, T value) {
  return thrust::replace_copy_if(policy, first, last, out, detail::equal_to_value(old), value);
}

GS_THRUST_TEMPLATE(class Map, class In, class Out)
Out gather(P policy, Map first, Map last, In in, Out out) {
  const auto write = [=](auto &&from, auto &&y) { y = detail::at(in, from); };
  return detail::advanced(out, detail::each_item(policy, "gather", write, first, last, out));
}
GS_THRUST_TEMPLATE(class Map, class Stencil, class In, class Out, class Predicate = identity<>)
Out gather_if(P policy, Map first, Map last, Stencil stencil, In in, Out out,
              Predicate predicate = {}) {
  const auto read = [=](detail::offset from) -> detail::value_t<In> {
    return detail::at(in, from);
  };
  return thrust::transform_if(policy, first, last, stencil, out, read, predicate);
}

GS_THRUST_TEMPLATE(class In, class Map, class Stencil, class Out, class Predicate = identity<>)
void scatter_if(P policy, In first, In last, Map map, Stencil stencil, Out out,
                Predicate predicate = {}) {
  const auto write = [=](auto &&x, auto &&to, auto &&s) mutable {
    if (predicate(s))
      detail::at(out, to) = x;
  };
  detail::each_item(policy, "scatter", write, first, last, map, stencil);
}
GS_THRUST_TEMPLATE(class In, class Map, class Out)
void scatter(P policy, In first, In last, Map map, Out out) {
  thrust::scatter_if(policy, first, last, map, constant_iterator<bool>(true), out);
}

GS_THRUST_TEMPLATE(class It, class Other)
Other swap_ranges(P policy, It first, It last, Other other) {
  const auto exchange = [](auto &&a, auto &&b) {
    const detail::value_t<It> old = a;
    a = b;
    b = old;
  };
  return detail::advanced(other,
                          detail::each_item(policy, "swap_ranges", exchange, first, last, other));
}

GS_THRUST_TEMPLATE(class It) void reverse(P policy, It first, It last) {
  thrust::swap_ranges(policy, first, first + (last - first) / 2, reverse_iterator<It>(last));
}
GS_THRUST_TEMPLATE(class In, class Out) Out reverse_copy(P policy, In first, In last, Out out) {
  return thrust::transform(policy, reverse_iterator<In>(last), reverse_iterator<In>(first), out,
                           identity<detail::value_t<In>>());
}

GS_THRUST_TEMPLATE(class In, class Out, class Op = minus<>)
Out adjacent_difference(P policy, In first, In last, Out out, Op op = {}) {
  using T = detail::value_t<In>;
  const detail::offset n = std::distance(first, last);
  detail::run(policy, "adjacent_difference", [=](auto on) {
    // The output may be the input.
    const auto old = detail::copy_of<T>(on, first, n);
    on.each(n, [out, op = Op(op), item = old.get()](detail::offset i) mutable {
      if (i == 0)
        detail::at(out, i) = item[i];
      else
        detail::at(out, i) = op(item[i], item[i - 1]);
    });
  });
  return detail::advanced(out, n);
}

GS_THRUST_WITHOUT_POLICY(adjacent_difference)
GS_THRUST_WITHOUT_POLICY(fill)
GS_THRUST_WITHOUT_POLICY(fill_n)
GS_THRUST_WITHOUT_POLICY(for_each)
GS_THRUST_WITHOUT_POLICY(for_each_n)
GS_THRUST_WITHOUT_POLICY(gather)
GS_THRUST_WITHOUT_POLICY(gather_if)
GS_THRUST_WITHOUT_POLICY(generate)
GS_THRUST_WITHOUT_POLICY(generate_n)
GS_THRUST_WITHOUT_POLICY(replace)
GS_THRUST_WITHOUT_POLICY(replace_copy)
GS_THRUST_WITHOUT_POLICY(replace_copy_if)
GS_THRUST_WITHOUT_POLICY(replace_if)
GS_THRUST_WITHOUT_POLICY(reverse)
GS_THRUST_WITHOUT_POLICY(reverse_copy)
GS_THRUST_WITHOUT_POLICY(scatter)
GS_THRUST_WITHOUT_POLICY(scatter_if)
GS_THRUST_WITHOUT_POLICY(sequence)
GS_THRUST_WITHOUT_POLICY(swap_ranges)
GS_THRUST_WITHOUT_POLICY(tabulate)
GS_THRUST_WITHOUT_POLICY(transform)
GS_THRUST_WITHOUT_POLICY(transform_if)
GS_THRUST_WITHOUT_POLICY(uninitialized_fill)

} // namespace gs::thrust

#endif
