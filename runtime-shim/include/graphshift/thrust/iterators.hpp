// Iterators that compute, combine or redirect their items. They need neither SYCL nor oneDPL.
#ifndef GRAPHSHIFT_THRUST_ITERATORS_HPP
#define GRAPHSHIFT_THRUST_ITERATORS_HPP

#include "../device/hide_macros.inc"

#include "device_ptr.hpp"
#include "functional.hpp"

namespace gs::thrust {
namespace detail {

/// A function object that can be assigned, as iterators must be and lambdas cannot, and that can be
/// called although its call operator is not const.
template <class F, bool = std::is_copy_assignable_v<F>> struct held_function {
  mutable F function;
};

template <class F> struct held_function<F, false> {
  held_function(const F &from) : function(from) {}
  held_function(const held_function &) = default;
  held_function &operator=(const held_function &other) {
    if (this != &other) {
      function.~F();
      new (std::addressof(function)) F(other.function);
    }
    return *this;
  }
  mutable F function;
};

/// The host is given a copy of a device item, so nothing may refer into that.
template <class F, class It, class Result = std::invoke_result_t<F &, raw_t<reference_t<It>>>>
using transformed_t = std::conditional_t<place_of<It> == place::host, Result, std::decay_t<Result>>;

/// Moves several iterators together.
template <class... It> struct zip_position : tuple<It...> {
  zip_position(const tuple<It...> &iterators = {}) : tuple<It...>(iterators) {}
  zip_position operator+(offset n) const {
    return this->apply([n](const It &...it) { return tuple<It...>(it + n...); });
  }
  offset operator-(const zip_position &other) const { return get<0>(*this) - get<0>(other); }
};

template <class It> struct reverse_position {
  reverse_position operator+(offset n) const { return {after - n}; }
  offset operator-(const reverse_position &other) const { return other.after - after; }
  It after;
};

template <class F, class It> struct transformed_output {
  template <class T> const transformed_output &operator=(const T &value) const {
    *target = function(value);
    return *this;
  }
  It target;
  mutable F function;
};

struct discarded {
  discarded() = default;
  template <class T> discarded(const T &) {}
};

} // namespace detail

template <class T, class System = use_default, class Traversal = use_default,
          class Difference = use_default>
class counting_iterator
    : public detail::iterator_facade<counting_iterator<T, System, Traversal, Difference>, T, T, T,
                                     detail::place::anywhere> {
public:
  counting_iterator() = default;
  constexpr explicit counting_iterator(T start) : counting_iterator::iterator_facade(start) {}
  constexpr T operator*() const { return this->base(); }
};

template <class T, class Index = use_default, class System = use_default>
class constant_iterator
    : public detail::iterator_facade<constant_iterator<T, Index, System>, detail::offset, T, T,
                                     detail::place::anywhere> {
public:
  constexpr constant_iterator(const T &value = T(), detail::offset index = 0)
      : constant_iterator::iterator_facade(index), value_(value) {}
  constexpr T operator*() const { return value_; }
  constexpr const T &value() const { return value_; }

private:
  T value_;
};

template <class System = use_default>
class discard_iterator
    : public detail::iterator_facade<discard_iterator<System>, detail::offset, detail::discarded,
                                     detail::discarded, detail::place::anywhere> {
public:
  constexpr discard_iterator(detail::offset index = 0) : discard_iterator::iterator_facade(index) {}
  detail::discarded operator*() const { return {}; }
};

template <class F, class It, class Reference = use_default, class Value = use_default>
class transform_iterator
    : public detail::iterator_facade<
          transform_iterator<F, It, Reference, Value>, It,
          detail::or_default<
              Value, std::decay_t<detail::or_default<Reference, detail::transformed_t<F, It>>>>,
          detail::or_default<Reference, detail::transformed_t<F, It>>, detail::place_of<It>> {
public:
  transform_iterator() = default;
  transform_iterator(It base, F function = F())
      : transform_iterator::iterator_facade(base), held_{function} {}

  F functor() const { return held_.function; }

  detail::or_default<Reference, detail::transformed_t<F, It>> operator*() const {
#ifndef __SYCL_DEVICE_ONLY__
    if constexpr (detail::place_of<It> == detail::place::device) {
      detail::value_t<It> copy = *this->base();
      return held_.function(copy);
    } else
#endif
      return held_.function(detail::at(this->base(), 0));
  }

private:
  detail::held_function<F> held_;
};

template <class F, class It>
class transform_output_iterator
    : public detail::iterator_facade<transform_output_iterator<F, It>, It, void,
                                     detail::transformed_output<F, It>, detail::place_of<It>> {
public:
  transform_output_iterator(It base, F function = F())
      : transform_output_iterator::iterator_facade(base), held_{function} {}
  detail::transformed_output<F, It> operator*() const { return {this->base(), held_.function}; }

private:
  detail::held_function<F> held_;
};

template <class Items, class Indices>
class permutation_iterator
    : public detail::iterator_facade<permutation_iterator<Items, Indices>, Indices,
                                     detail::value_t<Items>, detail::reference_t<Items>,
                                     detail::common_place<Items, Indices>> {
public:
  permutation_iterator() = default;
  permutation_iterator(Items items, Indices indices)
      : permutation_iterator::iterator_facade(indices), items_(items) {}
  detail::reference_t<Items> operator*() const {
    return items_[detail::offset(detail::loaded(*this->base()))];
  }

private:
  Items items_;
};

template <class It>
class reverse_iterator
    : public detail::iterator_facade<reverse_iterator<It>, detail::reverse_position<It>,
                                     detail::value_t<It>, detail::reference_t<It>,
                                     detail::place_of<It>> {
public:
  reverse_iterator() = default;
  explicit reverse_iterator(It after)
      : reverse_iterator::iterator_facade(detail::reverse_position<It>{after}) {}
  template <class Other, class = std::enable_if_t<std::is_convertible_v<Other, It>>>
  reverse_iterator(const reverse_iterator<Other> &other) : reverse_iterator(It(other.base())) {}

  It base() const { return reverse_iterator::iterator_facade::base().after; }
  detail::reference_t<It> operator*() const { return base()[-1]; }
};

template <class Tuple> class zip_iterator;

template <class... It>
class zip_iterator<tuple<It...>>
    : public detail::iterator_facade<
          zip_iterator<tuple<It...>>, detail::zip_position<It...>, tuple<detail::value_t<It>...>,
          tuple<detail::reference_t<It>...>, detail::common_place<It...>> {
public:
  zip_iterator() = default;
  zip_iterator(tuple<It...> iterators) : zip_iterator::iterator_facade(iterators) {}
  zip_iterator(It... iterators) : zip_iterator(tuple<It...>(iterators...)) {}

  const tuple<It...> &get_iterator_tuple() const { return this->base(); }
  tuple<detail::reference_t<It>...> operator*() const {
    return this->base().apply(
        [](const It &...it) { return tuple<detail::reference_t<It>...>(*it...); });
  }
};

template <class... It> zip_iterator(tuple<It...>) -> zip_iterator<tuple<It...>>;
template <class... It> zip_iterator(It...) -> zip_iterator<tuple<It...>>;

template <class T> counting_iterator<T> make_counting_iterator(T start) {
  return counting_iterator<T>(start);
}
template <class T> auto make_constant_iterator(const T &value, detail::offset index = 0) {
  return constant_iterator<std::decay_t<decltype(detail::loaded(value))>>(value, index);
}
inline discard_iterator<> make_discard_iterator(detail::offset index = 0) { return index; }
template <class F, class It>
transform_iterator<F, It> make_transform_iterator(It base, F function) {
  return {base, function};
}
template <class It, class F>
transform_output_iterator<F, It> make_transform_output_iterator(It base, F function) {
  return {base, function};
}
template <class Items, class Indices>
permutation_iterator<Items, Indices> make_permutation_iterator(Items items, Indices indices) {
  return {items, indices};
}
template <class It> reverse_iterator<It> make_reverse_iterator(It after) {
  return reverse_iterator<It>(after);
}
template <class... It> zip_iterator<tuple<It...>> make_zip_iterator(tuple<It...> iterators) {
  return iterators;
}
template <class... It> zip_iterator<tuple<It...>> make_zip_iterator(It... iterators) {
  return tuple<It...>(iterators...);
}

} // namespace gs::thrust

#include "../device/restore_macros.inc"

#endif
