// What was cuBLASLt: oneMKL's product, and then a kernel for all that the descriptor adds.
#include "descriptors.hpp"
#include "epilogue.hpp"
#include "on_nvidia.hpp"

#include <oneapi/mkl/blas.hpp>

/// Never read, since a cuBLAS handle may stand in for it.
struct gsblasLtContext {};

namespace gs::blas_lt {
namespace {

namespace mkl = oneapi::mkl;

#define GS_LT_OF(it, name) (it).data[GSBLASLT_MATMUL_DESC_##name]
#define GS_LT_LAYOUT(it, name) integer((it).data[GSBLASLT_MATRIX_LAYOUT_##name])

bool is_sound(const layout *it) {
  const integer order = it ? GS_LT_LAYOUT(*it, ORDER) : 0;
  return it && GS_LT_LAYOUT(*it, ROWS) >= 0 && GS_LT_LAYOUT(*it, COLS) >= 0 &&
         int(GS_LT_LAYOUT(*it, BATCH_COUNT)) > 0 &&
         (order > GSBLASLT_ORDER_ROW ||
          GS_LT_LAYOUT(*it, LD) >= (order ? GS_LT_LAYOUT(*it, COLS) : GS_LT_LAYOUT(*it, ROWS)));
}

matrix matrix_of(const layout &it, bool is_transposed = false) {
  const bool is_by_rows = GS_LT_LAYOUT(it, ORDER) == GSBLASLT_ORDER_ROW;
  const integer leading = GS_LT_LAYOUT(it, LD),
                stride =
                    GS_LT_LAYOUT(it, BATCH_COUNT) > 1 ? GS_LT_LAYOUT(it, STRIDED_BATCH_OFFSET) : 0;
  const matrix plain{nullptr,
                     gsDataType(GS_LT_LAYOUT(it, TYPE)),
                     is_by_rows ? leading : 1,
                     is_by_rows ? 1 : leading,
                     stride,
                     GS_LT_LAYOUT(it, ROWS),
                     GS_LT_LAYOUT(it, COLS)};
  return is_transposed ? plain.transposed() : plain;
}

bool has_types(const problem &it, gsDataType scale) {
  const gsDataType in = it.a.type, out = it.d.type;
  const auto is_16_bits = [](gsDataType type) { return type == GS_R_16F || type == GS_R_16BF; };
  if (is_fp8(in) && is_fp8(it.b.type))
    return (in == GS_R_8F_E4M3 || it.b.type == GS_R_8F_E4M3) && scale == GS_R_32F &&
           (is_fp8(out) ? is_16_bits(it.c.type)
                        : out == it.c.type && (is_16_bits(out) || out == GS_R_32F)) &&
           is_16_bits(it.bias.type) && (is_16_bits(it.aux.type) || !(it.epilogue & has_aux));
  if (in != it.b.type || out != it.c.type)
    return false;
  if (in == GS_R_64F || out == GS_R_32I)
    return scale == out && it.bias.type == out && it.aux.type == out &&
           (in == GS_R_64F ? out == in : in == GS_R_8I && it.epilogue == GSBLASLT_EPILOGUE_DEFAULT);
  const auto is_real = [](gsDataType type) {
    return type == GS_R_16F || type == GS_R_16BF || type == GS_R_32F;
  };
  return (is_real(in) || in == GS_R_8I) && (out == in || out == GS_R_32F) && is_real(scale) &&
         is_real(it.bias.type) && (is_real(it.aux.type) || !(it.epilogue & has_aux));
}

status describe(gsblasLtHandle_t handle, const operation *op, const layout *a, const layout *b,
                const layout *c, const layout *d, problem &it) {
  if (!handle)
    return GSBLAS_STATUS_NOT_INITIALIZED;
  c = c ? c : d;
  if (!op || !is_sound(a) || !is_sound(b) || !is_sound(c) || !is_sound(d) ||
      GS_LT_OF(*op, TRANSA) > GSBLAS_OP_C || GS_LT_OF(*op, TRANSB) > GSBLAS_OP_C)
    return invalid;
  it = {matrix_of(*a, GS_LT_OF(*op, TRANSA)),
        matrix_of(*b, GS_LT_OF(*op, TRANSB)),
        matrix_of(*c, GS_LT_OF(*op, TRANSC)),
        matrix_of(*d),
        {},
        {},
        GS_LT_LAYOUT(*d, BATCH_COUNT),
        unsigned(GS_LT_OF(*op, EPILOGUE))};
  const auto type_or = [](uint64_t given, gsDataType usual) {
    return given == type_of_result ? usual : gsDataType(given);
  };
  const gsDataType usual_bias = it.d.type == GS_R_8I    ? GS_R_32F
                                : !is_fp8(it.a.type)    ? it.d.type
                                : it.c.type == GS_R_16F ? GS_R_16F
                                                        : GS_R_16BF;
  it.bias = {reinterpret_cast<void *>(GS_LT_OF(*op, BIAS_POINTER)),
             type_or(GS_LT_OF(*op, BIAS_DATA_TYPE), usual_bias), 1, 0,
             integer(GS_LT_OF(*op, BIAS_BATCH_STRIDE))};
  it.aux = {reinterpret_cast<void *>(GS_LT_OF(*op, EPILOGUE_AUX_POINTER)),
            type_or(GS_LT_OF(*op, EPILOGUE_AUX_DATA_TYPE), it.d.type), 1,
            integer(GS_LT_OF(*op, EPILOGUE_AUX_LD)),
            integer(GS_LT_OF(*op, EPILOGUE_AUX_BATCH_STRIDE))};
  if (it.a.columns != it.b.rows || it.a.rows != it.d.rows || it.b.columns != it.d.columns ||
      it.c.rows != it.d.rows || it.c.columns != it.d.columns)
    return invalid;
  for (const layout *each : {a, b, c, d}) {
    const integer count = GS_LT_LAYOUT(*each, BATCH_COUNT);
    if (GS_LT_LAYOUT(*each, ORDER) > GSBLASLT_ORDER_ROW || (count != 1 && count != it.batch))
      return unsupported;
  }
  const auto address = [](uint64_t given) { return reinterpret_cast<float *>(given); };
  it.scales = {address(GS_LT_OF(*op, A_SCALE_POINTER)), address(GS_LT_OF(*op, B_SCALE_POINTER)),
               address(GS_LT_OF(*op, C_SCALE_POINTER)), address(GS_LT_OF(*op, D_SCALE_POINTER)),
               address(GS_LT_OF(*op, AMAX_D_POINTER))};
  if (((it.scales.a || it.scales.b || it.scales.c) && !is_fp8(it.a.type)) ||
      ((it.scales.d || it.scales.most) && !is_fp8(it.d.type)))
    return invalid;
  const bool is_whole = GS_LT_OF(*op, FILL_MODE) == GSBLAS_FILL_MODE_FULL;
  return is_whole && has_types(it, gsDataType(GS_LT_OF(*op, SCALE_TYPE))) ? success : unsupported;
}

bool is_by_columns(const matrix &it) { return it.row_step == 1 && it.column_step >= it.rows; }

/// `to` is by columns.
template <class In, class Sum, class Scalar>
void multiply(sycl::queue &queue, const problem &it, Scalar alpha, Scalar beta, const matrix &to) {
  const auto op = [](const matrix &of) {
    return is_by_columns(of) ? mkl::transpose::nontrans : mkl::transpose::trans;
  };
  const auto leading = [](const matrix &of) {
    return is_by_columns(of) ? of.column_step : of.row_step;
  };
  const matrix &a = it.a, &b = it.b;
  mkl::blas::column_major::gemm_batch(
      queue, op(a), op(b), to.rows, to.columns, a.columns, alpha, &a.item<In>({}), leading(a),
      a.stride, &b.item<In>({}), leading(b), b.stride, beta, &to.item<Sum>({}), to.column_step,
      it.batch > 1 ? to.stride : to.column_step * to.columns, it.batch);
}

template <class In, class Sum, class Real>
status issue(const problem &it, const operation &op, const void *alpha, const void *beta,
             gsStream_t stream) {
  const auto mode = GS_LT_OF(op, POINTER_MODE);
  const auto factor_of = [&](const void *address, bool is_on_host, bool is_vector, integer stride) {
    const matrix place{address, gsDataType(GS_LT_OF(op, SCALE_TYPE)), is_vector, 0,
                       is_vector ? stride : 0};
    return is_on_host ? factor<Real>{{}, place.load<Real>({})} : factor<Real>{place, 0};
  };
  const auto first = factor_of(alpha, mode == GSBLASLT_POINTER_MODE_HOST,
                               mode >= GSBLASLT_POINTER_MODE_DEVICE_VECTOR,
                               GS_LT_OF(op, ALPHA_VECTOR_BATCH_STRIDE));
  const auto second =
      mode == GSBLASLT_POINTER_MODE_ALPHA_DEVICE_VECTOR_BETA_ZERO
          ? factor<Real>{}
          : factor_of(beta,
                      mode == GSBLASLT_POINTER_MODE_HOST ||
                          mode == GSBLASLT_POINTER_MODE_ALPHA_DEVICE_VECTOR_BETA_HOST,
                      mode == GSBLASLT_POINTER_MODE_DEVICE_VECTOR, 0);
  if (!it.c.address && (second.on_device.address || second.value != 0))
    return invalid;

  const matrix &c = it.c, &d = it.d;
  const gsDataType sum_type = std::is_same_v<Real, double> ? GS_R_64F
                              : std::is_same_v<Real, int>  ? GS_R_32I
                                                           : GS_R_32F;
  const bool is_in_place = c.address == d.address && c.row_step == d.row_step &&
                           c.column_step == d.column_step && c.stride == d.stride;
  const bool is_gemm = std::is_floating_point_v<Sum> && it.epilogue == GSBLASLT_EPILOGUE_DEFAULT &&
                       mode == GSBLASLT_POINTER_MODE_HOST && d.type == sum_type && it.a.columns &&
                       (second.value == 0 || is_in_place) && is_by_columns(d) &&
                       !is_fp8(it.a.type) &&
                       (it.batch == 1 || d.stride >= d.column_step * d.columns);
  const gsError_t error = onemkl::submit(stream, "oneMKL gemm_batch", [=](sycl::queue &queue) {
    using scalar = std::conditional_t<std::is_floating_point_v<Sum>, Sum, float>;
    if (is_gemm)
      return multiply<In, Sum, scalar>(queue, it, first.value, second.value, it.d);
    const integer rows = it.d.rows, columns = it.d.columns;
    const onemkl::scratch<Sum> memory(queue, rows * columns * it.batch);
    const matrix sums{memory.get(), sum_type, 1, rows, rows * columns, rows, columns};
    if (it.a.columns && is_fp8(it.a.type)) {
      const onemkl::scratch<float> a(queue, rows * it.a.columns * it.batch),
          b(queue, it.b.rows * columns * it.batch);
      problem wide = it;
      wide.a = widened(queue, it.a, it.batch, a.get());
      wide.b = widened(queue, it.b, it.batch, b.get());
      queue.wait_and_throw();
      multiply<float, float, float>(queue, wide, 1, 0, sums);
    } else if (it.a.columns)
      multiply<In, Sum, scalar>(queue, it, 1, 0, sums);
    finish<Sum>(queue, it, sums, first, second);
  });
  return !error                         ? success
         : error == gsErrorNotSupported ? unsupported
                                        : GSBLAS_STATUS_EXECUTION_FAILED;
}

} // namespace
} // namespace gs::blas_lt

using namespace gs::blas_lt;

GS_PUBLIC status gsblasLtCreate(gsblasLtHandle_t *made) {
  if (!made || !gs::onemkl::has_device())
    return GSBLAS_STATUS_NOT_INITIALIZED;
  *made = new (std::nothrow) gsblasLtContext;
  return *made ? success : GSBLAS_STATUS_ALLOC_FAILED;
}

GS_DEFINE(gsblasLtDestroy, destroy)

GS_PUBLIC size_t gsblasLtGetVersion() { return GSBLAS_VERSION; }

GS_PUBLIC status gsblasLtMatmulAlgoCheck(gsblasLtHandle_t handle, operation *op, layout *a,
                                         layout *b, layout *c, layout *d,
                                         const gsblasLtMatmulAlgo_t *algorithm,
                                         gsblasLtMatmulHeuristicResult_t *result) {
  if (!result)
    return invalid;
  if (const auto outcome = on_nvidia(
          handle, {op, a, b, c, d}, [&](const nvidia_problem &it) { it.check(algorithm, result); }))
    return *outcome;
  problem it;
  *result = {{}, 0, describe(handle, op, a, b, c, d, it), 1, {}};
  return result->state;
}

GS_PUBLIC status gsblasLtMatmulAlgoGetHeuristic(gsblasLtHandle_t handle, operation *op, layout *a,
                                                layout *b, layout *c, layout *d, preference *wishes,
                                                int most, gsblasLtMatmulHeuristicResult_t *results,
                                                int *found) {
  if (most < 1 || !found)
    return invalid;
  if (const auto outcome = on_nvidia(handle, {op, a, b, c, d}, [&](const nvidia_problem &it) {
        it.suggest(wishes, most, results, found);
      }))
    return *outcome;
  const status outcome = gsblasLtMatmulAlgoCheck(handle, op, a, b, c, d, nullptr, results);
  *found = outcome == success;
  return outcome;
}

GS_PUBLIC status gsblasLtMatmul(gsblasLtHandle_t handle, operation *op, const void *alpha,
                                const void *a, layout *of_a, const void *b, layout *of_b,
                                const void *beta, const void *c, layout *of_c, void *d,
                                layout *of_d, const gsblasLtMatmulAlgo_t *algorithm,
                                void *workspace, size_t workspace_bytes, gsStream_t stream) {
  if (const auto outcome =
          on_nvidia(handle, {op, of_a, of_b, of_c, of_d}, [&](const nvidia_problem &it) {
            it.multiply(alpha, a, b, beta, c, d, algorithm, workspace, workspace_bytes, stream);
          }))
    return *outcome;
  problem it;
  if (const status refusal = describe(handle, op, of_a, of_b, of_c, of_d, it))
    return refusal;
  if (it.d.rows == 0 || it.d.columns == 0)
    return success;
  const bool lacks_bias =
      it.epilogue & (adds_bias | sums_result | sums_a | sums_b) && !it.bias.address;
  const bool lacks_aux =
      it.epilogue & has_aux && (!it.aux.address || it.aux.column_step < it.d.rows ||
                                (it.epilogue & (relu | relu_gradient) && it.aux.column_step % 8));
  const bool lacks_beta =
      !beta && GS_LT_OF(*op, POINTER_MODE) != GSBLASLT_POINTER_MODE_ALPHA_DEVICE_VECTOR_BETA_ZERO;
  if (!alpha || lacks_beta || !d || (it.a.columns && !(a && b)) || lacks_bias || lacks_aux)
    return invalid;
  it.a.address = a, it.b.address = b, it.c.address = c, it.d.address = d;
  const auto routine = it.a.type == GS_R_64F                        ? &issue<double, double, double>
                       : it.a.type == GS_R_32F || is_fp8(it.a.type) ? &issue<float, float, float>
                       : it.a.type == GS_R_16F  ? &issue<sycl::half, float, float>
                       : it.a.type == GS_R_16BF ? &issue<oneapi::mkl::bfloat16, float, float>
                       : it.d.type == GS_R_32I  ? &issue<int8_t, int, int>
                                                : &issue<int8_t, int, float>;
  return routine(it, *op, alpha, beta, stream);
}
