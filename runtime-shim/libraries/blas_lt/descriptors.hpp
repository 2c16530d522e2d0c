// Descriptors and their attributes.
#ifndef GRAPHSHIFT_LIBRARIES_BLAS_LT_DESCRIPTORS_HPP
#define GRAPHSHIFT_LIBRARIES_BLAS_LT_DESCRIPTORS_HPP

#include "../define.hpp"

#include <graphshift/blas_lt.h>

#include <cstring>
#include <new>
#include <string_view>

namespace gs::blas_lt {

using status = gsblasStatus_t;
using layout = gsblasLtMatrixLayoutOpaque_t;
using operation = gsblasLtMatmulDescOpaque_t;
using preference = gsblasLtMatmulPreferenceOpaque_t;

inline constexpr status success = GSBLAS_STATUS_SUCCESS, invalid = GSBLAS_STATUS_INVALID_VALUE,
                        unsupported = GSBLAS_STATUS_NOT_SUPPORTED;

/// A bias or auxiliary matrix then has the result's type.
inline constexpr uint32_t type_of_result = ~0u;

// The bytes of each attribute, by its number. A number that names none has 0.
inline std::string_view sizes(const layout *) { return "4488848"; }
inline std::string_view sizes(const operation *) { return "444444448088888408888848814"; }
inline std::string_view sizes(const preference *) { return "4804044444008"; }

template <class Descriptor> size_t size_of(const Descriptor *it, size_t name) {
  return it && name < sizes(it).size() ? sizes(it)[name] - '0' : 0;
}

template <class Descriptor>
status set(Descriptor *it, size_t name, const void *value, size_t bytes) {
  if (!value || !bytes || bytes != size_of(it, name))
    return invalid;
  it->data[name] = 0;
  std::memcpy(&it->data[name], value, bytes);
  return success;
}

template <class Descriptor>
status get(const Descriptor *it, size_t name, void *value, size_t bytes, size_t *written) {
  const size_t size = size_of(it, name);
  if (!size || (bytes ? !value || bytes != size : !written))
    return invalid;
  if (bytes)
    std::memcpy(value, &it->data[name], size);
  if (written)
    *written = size;
  return success;
}

inline status init(layout *it, gsDataType type, uint64_t rows, uint64_t columns, int64_t leading) {
  if (!it)
    return invalid;
  *it = {{uint64_t(type), GSBLASLT_ORDER_COL, rows, columns, uint64_t(leading), 1}};
  return success;
}

inline status init(operation *it, gsblasComputeType_t compute, gsDataType scale) {
  if (!it)
    return invalid;
  *it = {{uint64_t(compute), uint64_t(scale)}};
  it->data[GSBLASLT_MATMUL_DESC_FILL_MODE] = GSBLAS_FILL_MODE_FULL;
  it->data[GSBLASLT_MATMUL_DESC_EPILOGUE] = GSBLASLT_EPILOGUE_DEFAULT;
  it->data[GSBLASLT_MATMUL_DESC_BIAS_DATA_TYPE] = type_of_result;
  it->data[GSBLASLT_MATMUL_DESC_EPILOGUE_AUX_DATA_TYPE] = type_of_result;
  return success;
}

inline status init(preference *it) { return it ? (*it = {}, success) : invalid; }

template <class Descriptor, class... Arguments>
status create(Descriptor **made, Arguments... arguments) {
  if (!made)
    return invalid;
  *made = new (std::nothrow) Descriptor;
  return *made ? init(*made, arguments...) : GSBLAS_STATUS_ALLOC_FAILED;
}

template <class Object> status destroy(Object *object) { return delete object, success; }

} // namespace gs::blas_lt

#define GS_LT_DESCRIPTOR(kind)                                                                     \
  GS_DEFINE(gsblasLt##kind##Create, gs::blas_lt::create)                                           \
  GS_DEFINE(gsblasLt##kind##Init, gs::blas_lt::init)                                               \
  GS_DEFINE(gsblasLt##kind##Destroy, gs::blas_lt::destroy)                                         \
  GS_DEFINE(gsblasLt##kind##SetAttribute, gs::blas_lt::set)                                        \
  GS_DEFINE(gsblasLt##kind##GetAttribute, gs::blas_lt::get)
GS_LT_DESCRIPTOR(MatrixLayout)
GS_LT_DESCRIPTOR(MatmulDesc)
GS_LT_DESCRIPTOR(MatmulPreference)

#endif
