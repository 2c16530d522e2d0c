// How a library defines the functions that its C header declares.
#ifndef GRAPHSHIFT_LIBRARIES_DEFINE_HPP
#define GRAPHSHIFT_LIBRARIES_DEFINE_HPP

/// Weak, since each Cargo package of a program brings a copy of the library.
#define GS_PUBLIC __attribute__((weak))

/// Defines the function `name` as a call of a routine, without another copy of its parameters: a
/// template takes them from the declaration, and its friend is the function itself.
#define GS_DEFINE(name, ...)                                                                       \
  template <class> struct name##_definition;                                                       \
  template <class Result, class... Parameters> struct name##_definition<Result(Parameters...)> {   \
    friend Result name(Parameters... arguments) { return __VA_ARGS__(arguments...); }              \
  };                                                                                               \
  template struct name##_definition<decltype(name)>;                                               \
  __attribute__((used)) static auto *const name##_kept = &name;

#endif
