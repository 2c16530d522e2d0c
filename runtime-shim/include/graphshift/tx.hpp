// What was NVTX's C++ form. As in tx.h, no profiler listens, so the objects keep nothing.
#ifndef GRAPHSHIFT_TX_HPP
#define GRAPHSHIFT_TX_HPP

#include "tx.h"

#include <string>

namespace gs {
namespace nvtx3 {
namespace detail {

/// Takes a message, a colour, a category and a payload, in any order.
struct annotation {
  template <class... Parts> constexpr annotation(const Parts &...) {}
};

/// Its destructor keeps compilers from calling a range's variable unused.
struct range {
  template <class... Parts> explicit range(const Parts &...) {}
  ~range() {}
};

} // namespace detail

struct domain {
  struct global {};
  template <class Tag = global> static const domain &get() {
    static const domain only{};
    return only;
  }
  operator gstxDomainHandle_t() const { return nullptr; }
};

struct rgb {
  using component_type = uint8_t;
  constexpr rgb(uint8_t red, uint8_t green, uint8_t blue) : red(red), green(green), blue(blue) {}
  uint8_t red, green, blue;
};
struct argb : rgb {
  constexpr argb(uint8_t alpha, uint8_t red, uint8_t green, uint8_t blue)
      : rgb(red, green, blue), alpha(alpha) {}
  uint8_t alpha;
};

class color {
public:
  using value_type = uint32_t;
  constexpr color(uint32_t value) : value_(value) {}
  constexpr color(argb it)
      : value_(uint32_t(it.alpha) << 24 | it.red << 16 | it.green << 8 | it.blue) {}
  constexpr color(rgb it) : color(argb(255, it.red, it.green, it.blue)) {}
  constexpr uint32_t get_value() const { return value_; }

private:
  uint32_t value_;
};

class category {
public:
  using id_type = uint32_t;
  constexpr explicit category(uint32_t id) : id_(id) {}
  constexpr uint32_t get_id() const { return id_; }

private:
  uint32_t id_;
};

template <class Domain = domain::global> struct named_category_in : category {
  template <class Letter> named_category_in(uint32_t id, const Letter *) : category(id) {}
  template <class Tag> static const named_category_in &get() {
    static const named_category_in only(Tag::id, Tag::name);
    return only;
  }
};

template <class Domain = domain::global> struct registered_string_in : detail::annotation {
  using annotation::annotation;
  template <class Tag> static const registered_string_in &get() {
    static const registered_string_in only;
    return only;
  }
  gstxStringHandle_t get_handle() const { return nullptr; }
};

struct message : detail::annotation {
  using annotation::annotation;
};
struct payload : detail::annotation {
  using annotation::annotation;
};
struct event_attributes : detail::annotation {
  using annotation::annotation;
};
template <class Domain = domain::global> struct scoped_range_in : detail::range {
  using range::range;
};
template <class Domain = domain::global> struct unique_range_in : detail::range {
  using range::range;
};

using named_category = named_category_in<>;
using registered_string = registered_string_in<>;
using scoped_range = scoped_range_in<>;
using unique_range = unique_range_in<>;

struct range_handle {
  constexpr range_handle(decltype(nullptr) = nullptr) {}
  constexpr explicit operator bool() const { return false; }
  constexpr gstxRangeId_t get_value() const { return 0; }
};

template <class Domain = domain::global, class... Parts>
range_handle start_range_in(const Parts &...) {
  return {};
}
template <class Domain = domain::global> void end_range_in(range_handle) {}
template <class Domain = domain::global, class... Parts> void mark_in(const Parts &...) {}
template <class... Parts> range_handle start_range(const Parts &...) { return {}; }
inline void end_range(range_handle) {}
template <class... Parts> void mark(const Parts &...) {}

} // namespace nvtx3
} // namespace gs

#define GSTX3_FUNC_RANGE() (void)0;
#define GSTX3_FUNC_RANGE_IN(Domain) (void)sizeof(Domain);
#define GSTX3_FUNC_RANGE_IF(condition) (void)(condition);
#define GSTX3_FUNC_RANGE_IF_IN(Domain, condition) (void)sizeof(Domain), (void)(condition);

#endif
