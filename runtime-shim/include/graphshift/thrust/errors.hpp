// Thrust reports the runtime's errors as exceptions.
#ifndef GRAPHSHIFT_THRUST_ERRORS_HPP
#define GRAPHSHIFT_THRUST_ERRORS_HPP

#include "../runtime.h"

#include <new>
#include <string>
#include <system_error>

namespace gs::thrust {

using std::error_category;
using std::error_code;
using std::system_error;

inline const error_category &cuda_category() {
  static const struct : error_category {
    const char *name() const noexcept override { return "cuda"; }
    std::string message(int code) const override {
      return std::string(gsGetErrorName(gsError_t(code))) + ": " +
             gsGetErrorString(gsError_t(code));
    }
  } category;
  return category;
}

namespace system {
using std::error_code;
using std::system_error;
} // namespace system

namespace detail {

/// An error that is thrown is no longer the thread's last error.
inline void check(gsError_t status, const char *what) {
  if (status == gsSuccess)
    return;
  gsGetLastError();
  throw system_error(status, cuda_category(), what);
}

inline void check_allocation(gsError_t status) {
  if (status == gsSuccess)
    return;
  gsGetLastError();
  throw std::bad_alloc();
}

} // namespace detail
} // namespace gs::thrust

#endif
