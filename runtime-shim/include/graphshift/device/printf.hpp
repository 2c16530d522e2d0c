// printf in device code. NVIDIA's devices have CUDA's own. SPIR-V's promotes no argument, takes no
// width from one, returns something else, and gets from the compiler only formats that are
// literals.
#ifndef GRAPHSHIFT_DEVICE_PRINTF_HPP
#define GRAPHSHIFT_DEVICE_PRINTF_HPP

#include "../vector_types.h"
#include "hardware.hpp"
#include "stop.hpp"

#include <sycl/ext/oneapi/experimental/builtins.hpp>

#include <stdint.h>
#include <stdio.h>
#include <type_traits>
#include <utility>

#ifdef __SYCL_DEVICE_ONLY__
#undef GS_PRINTF

namespace gs::detail {

/// As for a variadic function, but that a float stays one, for the devices that have no doubles.
template <class T> auto with_promotion(T value) {
  if constexpr (std::is_enum_v<T>)
    return +static_cast<std::underlying_type_t<T>>(value);
  else if constexpr (std::is_integral_v<T>)
    return +value;
  else
    return value;
}

#ifdef __NVPTX__

template <class... Values> int print(const char *format, Values... values) {
  return sycl::ext::oneapi::experimental::printf(format, with_promotion(values)...);
}

#define GS_PRINTF(...) ::gs::detail::print(__VA_ARGS__)

#else

using constant_char = const __attribute__((opencl_constant)) char;

/// Whether a conversion goes on after this character, which follows its `%`.
constexpr bool continues_conversion(char letter) {
  for (const char other : "-+ #.*hlLjzt") {
    if (letter == other)
      return letter != 0;
  }
  return letter >= '0' && letter <= '9';
}

/// Hides from the compiler's warnings that a format which is not taken may be a local array.
constexpr const char *as_text(const char *text) { return text; }

struct format_counts {
  int length = 0, arguments = 0, stars = 0;
};

constexpr format_counts count_in_format(const char *format) {
  format_counts counts;
  for (bool is_open = false; format && format[counts.length]; ++counts.length) {
    const char letter = format[counts.length];
    counts.stars += is_open && letter == '*';
    counts.arguments +=
        is_open && letter != '%' && (letter == '*' || !continues_conversion(letter));
    is_open = is_open ? continues_conversion(letter) : letter == '%';
  }
  return counts;
}

/// The most that a `*` adds to a format: a number, and `spent_argument`.
inline constexpr int room_for_star = 16;

inline char *write_number(char *out, int value) {
  if (value < 0)
    *out++ = '-';
  const unsigned size = value < 0 ? 0u - value : value;
  unsigned unit = 1;
  while (size / unit >= 10)
    unit *= 10;
  for (; unit; unit /= 10)
    *out++ = char('0' + size / unit % 10);
  return out;
}

/// Copies a format with each `*` replaced by its argument in `numbers`. The argument is set to 0
/// and gets a conversion of its own, which prints nothing for that.
inline void write_out_stars(const char *format, int *numbers, int count, char *out) {
  constexpr char spent_argument[] = {'%', '.', '0', 'd'};
  for (int next = 0; *format;) {
    if ((*out++ = *format++) != '%')
      continue;
    --out;
    const char *end = format;
    for (; continues_conversion(*end); ++end) {
      for (int at = 0; *end == '*' && at < int(sizeof spent_argument); ++at)
        *out++ = spent_argument[at];
    }
    for (*out++ = '%'; format != end; ++format) {
      if (*format != '*' || next >= count) {
        *out++ = *format;
        continue;
      }
      const int number = numbers[next];
      numbers[next++] = 0;
      // A negative precision is none.
      out = format[-1] == '.' && number < 0 ? out - 1 : write_number(out, number);
    }
    next += *format != '%';
    if (*format)
      *out++ = *format++;
  }
  *out = 0;
}

/// The device must read a format from ordinary memory, as the CPU device does.
template <class... Values> void print_from_memory(const char *format, Values... values) {
  __spirv_ocl_printf(reinterpret_cast<constant_char *>(reinterpret_cast<uintptr_t>(format)),
                     values...);
}

template <class T>
inline constexpr bool may_be_width = std::is_integral_v<T> && sizeof(T) == sizeof(int);

template <class T> int as_width([[maybe_unused]] T value) {
  if constexpr (may_be_width<T>)
    return value;
  return 0;
}

template <class T> T unless_width(T value, [[maybe_unused]] int width) {
  if constexpr (may_be_width<T>)
    return width;
  return value;
}

/// One call prints it all, so that the lines of different threads stay whole.
template <int Room, size_t... Indices, class... Values>
void print_with_stars(const char *format, std::index_sequence<Indices...>, Values... values) {
  char written_out[Room + 1];
  int numbers[] = {as_width(values)..., 0};
  write_out_stars(format, numbers, sizeof...(Values), written_out);
  print_from_memory(written_out, unless_width(values, numbers[Indices])...);
}

template <class Literal, size_t... Indices>
constant_char format_in_constant_memory[] = {Literal::text()[Indices]..., 0};

template <class Literal, size_t... Indices, class... Values>
void print_literal(std::index_sequence<Indices...>, Values... values) {
  __spirv_ocl_printf(format_in_constant_memory<Literal, Indices...>, values...);
}

/// `Literal::text()` is the format if it is a literal, and otherwise null. Returns what CUDA does:
/// how many arguments the format takes, -1 for no format, and -2 for a failure.
template <class Literal, class... Values>
int print([[maybe_unused]] const char *format, Values... values) {
  constexpr std::index_sequence_for<Values...> each;
  if constexpr (Literal::text() == nullptr || count_in_format(Literal::text()).stars != 0) {
    // Their compiler ends the process at a format in memory.
    if (on_intel_gpu()) {
      if (!format)
        return -1;
      sycl::ext::oneapi::experimental::printf(
          "graphshift: an Intel GPU prints only a format that is a literal and has no `*`\n");
      return -2;
    }
  }
  if constexpr (Literal::text() != nullptr) {
    constexpr format_counts counts = count_in_format(Literal::text());
    if constexpr (counts.stars == 0)
      print_literal<Literal>(std::make_index_sequence<counts.length>(), with_promotion(values)...);
    else
      print_with_stars<counts.length + room_for_star * counts.stars>(format, each,
                                                                     with_promotion(values)...);
    return counts.arguments;
  } else {
    constexpr int room = 1024;
    const format_counts counts = count_in_format(format);
    if (!format)
      return -1;
    if (counts.stars == 0) {
      print_from_memory(format, with_promotion(values)...);
    } else if (counts.length + room_for_star * counts.stars <= room) {
      print_with_stars<room>(format, each, with_promotion(values)...);
    } else {
      sycl::ext::oneapi::experimental::printf(
          "graphshift: a format with `*` is too long to print\n");
      return -2;
    }
    return counts.arguments;
  }
}

// No lambda, since the host's pass must count the same lambdas to name the kernels.
#define GS_DETAIL_PRINTF(all, format, ...)                                                         \
  __extension__({                                                                                  \
    constexpr const char *gs_text =                                                                \
        ::gs::detail::as_text(__builtin_constant_p(format) ? (format) : nullptr);                  \
    struct gs_literal {                                                                            \
      static constexpr const char *text() { return gs_text; }                                      \
    };                                                                                             \
    ::gs::detail::print<gs_literal> all;                                                           \
  })
#define GS_PRINTF(...) GS_DETAIL_PRINTF((__VA_ARGS__), __VA_ARGS__, )

#endif

} // namespace gs::detail

#endif

#endif
