// Handles and statuses, and how a call becomes work on a handle's stream.
#ifndef GRAPHSHIFT_LIBRARIES_SPARSE_HANDLE_HPP
#define GRAPHSHIFT_LIBRARIES_SPARSE_HANDLE_HPP

#include "../define.hpp"
#include "../onemkl.hpp"
#include "views.hpp"

struct gssparseContext {
  gsStream_t stream = nullptr;
  gssparsePointerMode_t pointer_mode = GSSPARSE_POINTER_MODE_HOST;
};

namespace gs::sparse {

using onemkl::conjugate_if, onemkl::download, onemkl::scratch, onemkl::upload;
using handle = gssparseHandle_t;
using status = gssparseStatus_t;

inline constexpr status success = GSSPARSE_STATUS_SUCCESS, invalid = GSSPARSE_STATUS_INVALID_VALUE,
                        unsupported = GSSPARSE_STATUS_NOT_SUPPORTED;

inline status status_of(gsError_t error) {
  return error == gsSuccess                 ? success
         : error == gsErrorMemoryAllocation ? GSSPARSE_STATUS_ALLOC_FAILED
         : error == gsErrorNotSupported     ? unsupported
                                            : GSSPARSE_STATUS_EXECUTION_FAILED;
}

template <class Object, class Made> status make(Made **made, Object object, bool is_valid = true) {
  if (!made || !is_valid)
    return invalid;
  *made = new (std::nothrow) Object(std::move(object));
  return *made ? success : GSSPARSE_STATUS_ALLOC_FAILED;
}
template <class Object> status make_default(Object **made) { return make(made, Object()); }

template <class Object> status destroy(const Object *object) {
  if (std::is_trivially_destructible_v<Object> || onemkl::has_device())
    delete object;
  return success;
}

/// Takes each result's address, and then its value.
inline status give() { return success; }
template <class T, class Value, class... Rest> status give(T *result, Value value, Rest... rest) {
  if (!result)
    return invalid;
  *result = value;
  return give(rest...);
}

/// Not 0, since some calls tell their steps apart by a null buffer.
inline constexpr size_t buffer_bytes = 16;

/// Alpha or beta. One on the host is read at once, and one on the device at each launch.
template <class T> struct scalar {
  scalar(handle h, const void *address) {
    if (h->pointer_mode == GSSPARSE_POINTER_MODE_DEVICE)
      on_device = static_cast<const T *>(address);
    else
      value = *static_cast<const T *>(address);
  }
  T in_kernel() const { return on_device ? *on_device : value; }
  T read(sycl::queue &queue) const {
    return on_device ? download<T>(queue, on_device, 1)[0] : value;
  }

  const T *on_device = nullptr;
  T value{};
};

/// Calls `use` with a zero of the type, which all `others` must be too.
template <class Use, class... Types> status with_type(Use use, gsDataType type, Types... others) {
  if (((others != type) || ...))
    return unsupported;
  switch (type) {
  case GS_R_32F:
    return use(float());
  case GS_R_64F:
    return use(double());
  case GS_C_32F:
    return use(std::complex<float>());
  case GS_C_64F:
    return use(std::complex<double>());
  default:
    return unsupported;
  }
}

/// A kernel of `body(i)`, which can join a native graph.
template <class Body> status for_each(handle h, const char *name, integer count, Body body) {
  const auto kernel = [=](sycl::handler &handler) {
    handler.parallel_for(sycl::range(count), [=](sycl::id<1> i) { body(integer(i[0])); });
  };
  return count ? status_of(gs::submit(h->stream, kernel, name)) : success;
}

/// For a call that gives the host a result, which a capture cannot allow.
template <class Issue> status awaited(handle h, Issue issue) {
  if (gsStreamSynchronize(h->stream) != gsSuccess)
    return GSSPARSE_STATUS_INTERNAL_ERROR;
  return status_of(issue());
}

/// Programs print these, so they read as they did on CUDA.
inline constexpr const char *status_words[][2] = {
    {"CUSPARSE_STATUS_SUCCESS", "success"},
    {"CUSPARSE_STATUS_NOT_INITIALIZED", "initialization error"},
    {"CUSPARSE_STATUS_ALLOC_FAILED", "out of memory"},
    {"CUSPARSE_STATUS_INVALID_VALUE", "invalid value"},
    {"CUSPARSE_STATUS_ARCH_MISMATCH", "architecture mismatch"},
    {"CUSPARSE_STATUS_MAPPING_ERROR", "texture memory mapping error"},
    {"CUSPARSE_STATUS_EXECUTION_FAILED", "kernel launch failure"},
    {"CUSPARSE_STATUS_INTERNAL_ERROR", "internal error"},
    {"CUSPARSE_STATUS_MATRIX_TYPE_NOT_SUPPORTED", "matrix type not supported"},
    {"CUSPARSE_STATUS_ZERO_PIVOT", "zero pivot"},
    {"CUSPARSE_STATUS_NOT_SUPPORTED", "operation not supported"},
    {"CUSPARSE_STATUS_INSUFFICIENT_RESOURCES", "insufficient resources"}};

template <int Column> const char *words_for(status it) {
  return unsigned(it) < std::size(status_words) ? status_words[it][Column]
                                                : "unrecognized error code";
}

inline status create(handle *made) {
  return onemkl::has_device() ? make_default(made) : GSSPARSE_STATUS_NOT_INITIALIZED;
}

template <auto Member, class Object, class Value> status set(Object *object, Value value) {
  return object ? give(&(object->*Member), value) : invalid;
}
/// For an enumeration from 0 to `Last`.
template <auto Member, auto Last, class Object>
status set_up_to(Object *object, decltype(Last) value) {
  return unsigned(value) <= Last ? set<Member>(object, value) : invalid;
}
template <auto Member, class Object, class Value> status get(const Object *object, Value *value) {
  return object ? give(value, object->*Member) : invalid;
}

inline status version(handle, int *number) { return give(number, GSSPARSE_VERSION); }

} // namespace gs::sparse

#define GS_SPARSE_NAME(name, ...) GS_DEFINE(gssparse##name, gs::sparse::__VA_ARGS__)

GS_SPARSE_NAME(GetErrorName, words_for<0>)
GS_SPARSE_NAME(GetErrorString, words_for<1>)
GS_SPARSE_NAME(Create, create)
GS_SPARSE_NAME(Destroy, destroy)
GS_SPARSE_NAME(GetVersion, version)
GS_SPARSE_NAME(SetStream, set<&gssparseContext::stream>)
GS_SPARSE_NAME(GetStream, get<&gssparseContext::stream>)
GS_SPARSE_NAME(SetPointerMode,
               set_up_to<&gssparseContext::pointer_mode, GSSPARSE_POINTER_MODE_DEVICE>)
GS_SPARSE_NAME(GetPointerMode, get<&gssparseContext::pointer_mode>)

#endif
