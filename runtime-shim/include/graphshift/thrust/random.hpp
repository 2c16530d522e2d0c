// Random numbers for the host and for kernels. A seed gives the numbers that it gave in Thrust,
// which the standard library's distributions would not.
#ifndef GRAPHSHIFT_THRUST_RANDOM_HPP
#define GRAPHSHIFT_THRUST_RANDOM_HPP

#include "../device/hide_macros.inc"

#include "../device/special_functions.hpp"

#include <cstdint>

namespace gs::thrust {
inline namespace random {

/// A modulus of 0 stands for the whole range of the type.
template <class Word, Word Multiplier, Word Increment, Word Modulus>
class linear_congruential_engine {
  static_assert(sizeof(Word) <= 4 || Modulus <= UINT32_MAX, "products must fit in 64 bits");

public:
  using result_type = Word;
  static constexpr Word min = Increment == 0, max = Word(Modulus - 1), default_seed = 1;

  explicit linear_congruential_engine(Word start = default_seed) { seed(start); }

  void seed(Word start = default_seed) {
    state_ = reduced(start) == 0 && reduced(Increment) == 0 ? 1 : reduced(start);
  }

  Word operator()() { return state_ = reduced(uint64_t(Multiplier) * state_ + Increment); }

  /// Kernels skip to their own part of the sequence, so this squares the step instead of repeating
  /// it.
  void discard(unsigned long long count) {
    for (uint64_t times = Multiplier, plus = Increment; count != 0; count /= 2) {
      if (count % 2)
        state_ = reduced(times * state_ + plus);
      plus = reduced(times * plus + plus);
      times = reduced(times * times);
    }
  }

  bool operator==(const linear_congruential_engine &other) const { return state_ == other.state_; }
  bool operator!=(const linear_congruential_engine &other) const { return state_ != other.state_; }

private:
  static Word reduced(uint64_t number) {
    if constexpr (Modulus == 0)
      return Word(number);
    else
      return Word(number % Modulus);
  }

  Word state_;
};

using minstd_rand0 = linear_congruential_engine<uint32_t, 16807, 0, 2147483647>;
using minstd_rand = linear_congruential_engine<uint32_t, 48271, 0, 2147483647>;
using default_random_engine = minstd_rand;

template <class Real = double> class uniform_real_distribution {
public:
  using result_type = Real;
  explicit uniform_real_distribution(Real a = 0, Real b = 1) : a_(a), b_(b) {}

  template <class Engine> Real operator()(Engine &engine) const {
    const Real fraction = Real(engine() - Engine::min) / (1 + Real(Engine::max - Engine::min));
    return fraction * (b_ - a_) + a_;
  }

  void reset() {}
  Real a() const { return a_; }
  Real b() const { return b_; }
  Real min() const { return a_; }
  Real max() const { return b_; }

private:
  Real a_, b_;
};

template <class Integer = int> class uniform_int_distribution {
public:
  using result_type = Integer;
  explicit uniform_int_distribution(Integer a = 0, Integer b = std::numeric_limits<Integer>::max())
      : a_(a), b_(b) {}

  template <class Engine> Integer operator()(Engine &engine) const {
    return Integer(uniform_real_distribution<double>(double(a_), double(b_) + 1)(engine));
  }

  void reset() {}
  Integer a() const { return a_; }
  Integer b() const { return b_; }
  Integer min() const { return a_; }
  Integer max() const { return b_; }

private:
  Integer a_, b_;
};

template <class Real = double> class normal_distribution {
public:
  using result_type = Real;
  explicit normal_distribution(Real mean = 0, Real stddev = 1) : mean_(mean), stddev_(stddev) {}

  /// Inverts the distribution function, from the nearer tail.
  template <class Engine> Real operator()(Engine &engine) const {
    constexpr auto range = Engine::max - Engine::min;
    const auto drawn = engine() - Engine::min;
    const bool is_upper = drawn > range / 2;
    const Real step = Real(1.0 / double(range));
    const Real tail = (is_upper ? range - drawn : drawn) * step + step / 2;
    const Real distance = gs::detail::root_two<Real> * gs::detail::inverse_erfc(2 * tail);
    return mean_ + stddev_ * (is_upper ? distance : -distance);
  }

  void reset() {}
  Real mean() const { return mean_; }
  Real stddev() const { return stddev_; }

private:
  Real mean_, stddev_;
};

} // namespace random
} // namespace gs::thrust

#include "../device/restore_macros.inc"

#endif
