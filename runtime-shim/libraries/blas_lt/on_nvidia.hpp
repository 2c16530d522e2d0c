// On NVIDIA's GPUs, where oneMKL does not run, a call goes to cuBLASLt with copies of its
// descriptors.
#ifndef GRAPHSHIFT_LIBRARIES_BLAS_LT_ON_NVIDIA_HPP
#define GRAPHSHIFT_LIBRARIES_BLAS_LT_ON_NVIDIA_HPP

#include "../nvidia/calls.hpp"
#include "descriptors.hpp"

#include <optional>

namespace gs::blas_lt {
namespace {

inline void *cublas_lt() {
  static void *const library = nvidia::load("libcublasLt");
  return library;
}

/// One for each device, since the program's may be a cuBLAS handle that stands in for it.
inline void *handle_in(void *context) {
  static std::mutex mutex;
  static auto &handles = *new std::map<void *, void *>;
  const std::lock_guard lock(mutex);
  void *&handle = handles[context];
  if (!handle)
    GS_NVIDIA(cublas_lt(), cublasLtCreate, &handle);
  return handle;
}

using nvidia_descriptor = std::unique_ptr<void, int (*)(void *)>;

/// Makes cuBLASLt's descriptor as `init` would make ours, and sets the attributes that differ.
template <class Descriptor, class... Arguments>
nvidia_descriptor translate(const Descriptor &it, const char *kind, Arguments... arguments) {
  const auto function = [=](const char *action) {
    return nvidia::function_of(cublas_lt(), (std::string("cublasLt") + kind + action).c_str());
  };
  static void *const create = function("Create"), *const set = function("SetAttribute"),
                     *const destroy = function("Destroy");
  void *made = nullptr;
  if (const int outcome = nvidia::invoke(create, &made, arguments...))
    throw nvidia::refusal(kind, outcome);
  nvidia_descriptor copy(made, reinterpret_cast<int (*)(void *)>(destroy));
  Descriptor usual;
  init(&usual, arguments...);
  for (size_t name = 0; name < std::size(it.data); ++name) {
    if (it.data[name] == usual.data[name])
      continue;
    if (const int outcome =
            nvidia::invoke(set, made, int(name), &it.data[name], size_of(&it, name)))
      throw nvidia::refusal(kind, outcome);
  }
  return copy;
}

inline nvidia_descriptor translate(const layout *it) {
  if (!it)
    return {nullptr, nullptr};
  return translate(*it, "MatrixLayout", gsDataType(it->data[GSBLASLT_MATRIX_LAYOUT_TYPE]),
                   it->data[GSBLASLT_MATRIX_LAYOUT_ROWS], it->data[GSBLASLT_MATRIX_LAYOUT_COLS],
                   int64_t(it->data[GSBLASLT_MATRIX_LAYOUT_LD]));
}

inline nvidia_descriptor translate(const operation *it) {
  if (!it)
    return {nullptr, nullptr};
  return translate(*it, "MatmulDesc",
                   gsblasComputeType_t(it->data[GSBLASLT_MATMUL_DESC_COMPUTE_TYPE]),
                   gsDataType(it->data[GSBLASLT_MATMUL_DESC_SCALE_TYPE]));
}

inline nvidia_descriptor translate(const preference *it) {
  return it ? translate(*it, "MatmulPreference") : nvidia_descriptor(nullptr, nullptr);
}

struct descriptors {
  const operation *op;
  const layout *a, *b, *c, *d;
};

class nvidia_problem {
public:
  nvidia_problem(const nvidia::gpu &on, descriptors of)
      : gpu_(on), scope_(on.context), handle_(handle_in(on.context)), op_(translate(of.op)),
        a_(translate(of.a)), b_(translate(of.b)), c_(translate(of.c)), d_(translate(of.d)) {}

  void check(const gsblasLtMatmulAlgo_t *algorithm, gsblasLtMatmulHeuristicResult_t *result) const {
    GS_NVIDIA(cublas_lt(), cublasLtMatmulAlgoCheck, handle_, op_.get(), a_.get(), b_.get(),
              c_.get(), d_.get(), algorithm, result);
  }

  void suggest(const preference *wishes, int most, gsblasLtMatmulHeuristicResult_t *results,
               int *found) const {
    GS_NVIDIA(cublas_lt(), cublasLtMatmulAlgoGetHeuristic, handle_, op_.get(), a_.get(), b_.get(),
              c_.get(), d_.get(), translate(wishes).get(), most, results, found);
  }

  void multiply(const void *alpha, const void *a, const void *b, const void *beta, const void *c,
                void *d, const gsblasLtMatmulAlgo_t *algorithm, void *workspace,
                size_t workspace_bytes, gsStream_t stream) const {
    const nvidia::library_call call = [&](void *native_stream) {
      GS_NVIDIA(cublas_lt(), cublasLtMatmul, handle_, op_.get(), alpha, a, a_.get(), b, b_.get(),
                beta, c, c_.get(), d, d_.get(), algorithm, workspace, workspace_bytes,
                native_stream);
    };
    nvidia::issue(gpu_, stream, "cublasLtMatmul", call, [&](unsigned long long) {
      return std::make_shared<nvidia::recording>(gpu_, call);
    });
  }

private:
  const nvidia::gpu &gpu_;
  const nvidia::in_context scope_;
  void *const handle_;
  const nvidia_descriptor op_, a_, b_, c_, d_;
};

/// Nothing if the current device is not NVIDIA's.
template <class Use>
std::optional<status> on_nvidia(gsblasLtHandle_t handle, descriptors of, Use use) {
  const nvidia::gpu *gpu = nullptr;
  const status outcome = nvidia::status_of(GSBLAS_STATUS_EXECUTION_FAILED, [&] {
    gpu = handle ? nvidia::current_gpu() : nullptr;
    if (gpu)
      use(nvidia_problem(*gpu, of));
  });
  return gpu || outcome ? std::optional(outcome) : std::nullopt;
}

} // namespace
} // namespace gs::blas_lt

#endif
