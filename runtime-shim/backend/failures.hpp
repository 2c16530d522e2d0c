// SYCL's exceptions as CUDA's error codes. None may reach the core.
#ifndef GRAPHSHIFT_BACKEND_FAILURES_HPP
#define GRAPHSHIFT_BACKEND_FAILURES_HPP

#include "../include/graphshift/runtime/errors.h"
#include "backend.h"

#include <sycl/sycl.hpp>

#include <cstdio>
#include <exception>
#include <new>
#include <string>
#include <string_view>

namespace gs::backend {

/// A failure that the back end finds by itself.
struct failure {
  gsError_t code;
  std::string message;
};

/// An array, because global destructors run after a thread's strings are gone.
inline thread_local char last_message[1024];

inline status fail(gsError_t code, const char *message) {
  std::snprintf(last_message, sizeof last_message, "%s", message);
  return code;
}

/// SYCL has no codes for what the device reports, but the adapters name it in their messages.
inline gsError_t code_in_message(std::string_view message, gsError_t otherwise) {
  const auto mentions = [&](const char *word) { return message.find(word) != message.npos; };
  if (mentions("ILLEGAL_ADDRESS") || mentions("MISALIGNED_ADDRESS"))
    return gsErrorIllegalAddress;
  if (mentions("ERROR_ASSERT"))
    return gsErrorAssert;
  if (mentions("OUT_OF_RESOURCES") || mentions("WORK_GROUP_SIZE"))
    return gsErrorLaunchOutOfResources;
  if (mentions("OUT_OF_DEVICE_MEMORY") || mentions("OUT_OF_HOST_MEMORY"))
    return gsErrorMemoryAllocation;
  return otherwise;
}

inline gsError_t code_of(const sycl::exception &exception) {
  using sycl::errc;
  const auto is = [&](errc code) { return exception.code() == code; };
  if (is(errc::nd_range))
    return gsErrorLaunchOutOfResources;
  if (is(errc::kernel_not_supported) || is(errc::build))
    return gsErrorNoKernelImageForDevice;
  if (is(errc::memory_allocation))
    return gsErrorMemoryAllocation;
  if (is(errc::feature_not_supported))
    return gsErrorNotSupported;
  const bool invalid = is(errc::invalid) || is(errc::kernel_argument);
  return code_in_message(exception.what(), invalid ? gsErrorInvalidValue : gsErrorLaunchFailure);
}

inline status fail(const sycl::exception &exception) {
  const std::string_view message = exception.what();
  if (message.find("aspect fp64") != message.npos)
    return fail(code_of(exception),
                "it uses doubles, which the device lacks. Intel's driver emulates them with "
                "OverrideDefaultFP64Settings=1 IGC_EnableDPEmulation=1");
  if (message.find("No kernel named") != message.npos)
    return fail(gsErrorNoKernelImageForDevice,
                "the program has no code of it for that device. It was built for another target, "
                "or linked without its device code; `graphshift doctor` lists the devices");
  return fail(code_of(exception), exception.what());
}

template <class Action> status guarded(Action &&action) noexcept {
  try {
    action();
    return gsSuccess;
  } catch (const failure &own) {
    return fail(own.code, own.message.c_str());
  } catch (const sycl::exception &exception) {
    return fail(exception);
  } catch (const std::bad_alloc &) {
    return fail(gsErrorMemoryAllocation, "");
  } catch (const std::exception &exception) {
    return fail(gsErrorLaunchFailure, exception.what());
  } catch (...) {
    return fail(gsErrorLaunchFailure, "an exception of an unknown type");
  }
}

/// Hands an asynchronous error to the wait or query that finds it, which is where CUDA reports it.
inline void rethrow_first(const sycl::exception_list &exceptions) {
  for (const std::exception_ptr &exception : exceptions)
    std::rethrow_exception(exception);
}

} // namespace gs::backend

#endif
