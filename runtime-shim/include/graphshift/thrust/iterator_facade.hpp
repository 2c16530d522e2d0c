// What all iterators share: where their items live, and their arithmetic.
#ifndef GRAPHSHIFT_THRUST_ITERATOR_FACADE_HPP
#define GRAPHSHIFT_THRUST_ITERATOR_FACADE_HPP

#include <algorithm>
#include <cstddef>
#include <iterator>
#include <type_traits>

namespace gs::thrust {

using std::advance;
using std::distance;
using std::iterator_traits;
using std::next;
using std::prev;

struct use_default;

template <class It> struct iterator_value {
  using type = typename iterator_traits<It>::value_type;
};
template <class It> struct iterator_difference {
  using type = typename iterator_traits<It>::difference_type;
};

namespace detail {

using offset = std::ptrdiff_t;

template <class It> using value_t = typename iterator_traits<It>::value_type;
template <class It> using reference_t = typename iterator_traits<It>::reference;
template <class Given, class Default>
using or_default = std::conditional_t<std::is_same_v<Given, use_default>, Default, Given>;

/// Items that are computed live anywhere. Of several places, the later one here decides.
enum class place { anywhere, host, device };

template <class It, class = void> inline constexpr place place_of_foreign = place::anywhere;
template <class It>
inline constexpr place
    place_of_foreign<It, std::void_t<typename iterator_traits<It>::iterator_category>> =
        std::is_function_v<std::remove_pointer_t<It>> ? place::anywhere : place::host;

template <class It, class = void> inline constexpr place place_of = place_of_foreign<It>;
template <class It>
inline constexpr place place_of<It, std::void_t<decltype(It::where)>> = It::where;

template <class... It> inline constexpr place common_place = std::max({place_of<It>...});

template <class It>
inline constexpr bool is_random_access =
    std::is_convertible_v<typename iterator_traits<It>::iterator_category,
                          std::random_access_iterator_tag>;

/// Makes a random-access iterator of a class with `operator*` and a `position`, which is a number,
/// a pointer or another iterator.
template <class Derived, class Position, class Value, class Reference, place Where>
class iterator_facade {
public:
  using value_type = std::remove_cv_t<Value>;
  using reference = Reference;
  using pointer = void;
  using difference_type = offset;
  using iterator_category = std::random_access_iterator_tag;
  static constexpr place where = Where;

  constexpr iterator_facade() : position_() {}
  constexpr explicit iterator_facade(Position position) : position_(position) {}

  constexpr const Position &base() const { return position_; }

  constexpr Reference operator[](offset n) const { return *(self() + n); }
  constexpr Derived &operator+=(offset n) {
    position_ = Position(position_ + n);
    return static_cast<Derived &>(*this);
  }
  constexpr Derived &operator-=(offset n) { return *this += -n; }
  constexpr Derived &operator++() { return *this += 1; }
  constexpr Derived &operator--() { return *this += -1; }
  constexpr Derived operator++(int) { return ++*this - 1; }
  constexpr Derived operator--(int) { return --*this + 1; }

  friend constexpr Derived operator+(Derived it, offset n) { return it += n; }
  friend constexpr Derived operator+(offset n, Derived it) { return it += n; }
  friend constexpr Derived operator-(Derived it, offset n) { return it -= n; }
  friend constexpr offset operator-(const Derived &a, const Derived &b) {
    if constexpr (std::is_arithmetic_v<Position>)
      return offset(a.position_) - offset(b.position_);
    else if constexpr (std::is_void_v<std::remove_pointer_t<Position>>)
      return static_cast<const char *>(a.position_) - static_cast<const char *>(b.position_);
    else
      return a.position_ - b.position_;
  }
  friend constexpr bool operator==(const Derived &a, const Derived &b) { return a - b == 0; }
  friend constexpr bool operator!=(const Derived &a, const Derived &b) { return a - b != 0; }
  friend constexpr bool operator<(const Derived &a, const Derived &b) { return a - b < 0; }
  friend constexpr bool operator<=(const Derived &a, const Derived &b) { return a - b <= 0; }
  friend constexpr bool operator>(const Derived &a, const Derived &b) { return a - b > 0; }
  friend constexpr bool operator>=(const Derived &a, const Derived &b) { return a - b >= 0; }

private:
  constexpr const Derived &self() const { return static_cast<const Derived &>(*this); }

  Position position_;
};

} // namespace detail
} // namespace gs::thrust

#endif
