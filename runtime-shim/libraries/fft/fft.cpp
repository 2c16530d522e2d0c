// What was cuFFT, on oneMKL. It has no kernels, so the device's pass reads nothing.
#ifndef __SYCL_DEVICE_ONLY__
#include "../define.hpp"
#include "callbacks.hpp"

#include <map>

namespace gs::fft {

struct plan {
  gsStream_t stream = nullptr;
  std::shared_ptr<transform> made;
  callbacks hooks;
};

/// A handle is an int, so plans need a table. Each copy of this library numbers them from a place
/// of its own, so that it refuses another's handles.
struct plan_table {
  std::mutex mutex;
  std::map<gsfftHandle, plan> plans;
  gsfftHandle last = reinterpret_cast<uintptr_t>(this) * 0x9e3779b97f4a7c15 >> 34;
};

/// Never destroyed, since global destructors destroy plans.
inline plan_table &table() {
  static plan_table *const only = new plan_table;
  return *only;
}

namespace {

using result = gsfftResult;

/// oneMKL has its own work area. Not 0, since programs take a null allocation for a failure.
constexpr size_t work_bytes = 16;

template <class Use> result with_plan(gsfftHandle handle, Use use) {
  const std::lock_guard lock(table().mutex);
  const auto found = table().plans.find(handle);
  return found == table().plans.end() ? GSFFT_INVALID_PLAN : use(found->second);
}

result exists(gsfftHandle handle) {
  return with_plan(handle, [](plan &) { return GSFFT_SUCCESS; });
}

/// A shape, or why there is none.
struct request {
  result refusal;
  shape wanted = {};
};

template <class Size>
request many(int rank, const Size *lengths, const Size *in_storage, integer in_stride,
             integer in_distance, const Size *out_storage, integer out_stride, integer out_distance,
             gsfftType type, integer batch) {
  if (!lengths || rank < 1 || rank > 3 || !in_storage != !out_storage)
    return {GSFFT_INVALID_VALUE};
  if (batch < 1 || *std::min_element(lengths, lengths + rank) < 1)
    return {GSFFT_INVALID_SIZE};
  shape wanted{sizes(lengths, lengths + rank), type, batch, {}, {}};
  if (!wanted.is_real() && type != GSFFT_C2C && type != GSFFT_Z2Z)
    return {GSFFT_INVALID_TYPE};
  if (in_storage) {
    if (in_stride < 1 || out_stride < 1 || (batch > 1 && (in_distance < 0 || out_distance < 1)))
      return {GSFFT_INVALID_VALUE};
    wanted.in.emplace(sizes(in_storage, in_storage + rank), in_stride).distance = in_distance;
    wanted.out.emplace(sizes(out_storage, out_storage + rank), out_stride).distance = out_distance;
  }
  return {GSFFT_SUCCESS, wanted};
}

request packed(std::initializer_list<int> lengths, gsfftType type, int batch) {
  return many<int>(lengths.size(), lengths.begin(), nullptr, 1, 0, nullptr, 1, 0, type, batch);
}

// The forms of a request, told apart by their arguments.
request request_of(int length, gsfftType type, int batch) { return packed({length}, type, batch); }
request request_of(int rows, int columns, gsfftType type) {
  return packed({rows, columns}, type, 1);
}
request request_of(int planes, int rows, int columns, gsfftType type) {
  return packed({planes, rows, columns}, type, 1);
}
template <class Size, class... Rest> request request_of(int rank, Size *lengths, Rest... rest) {
  return many<Size>(rank, lengths, rest...);
}

result estimate(const request &it, size_t *bytes) {
  if (it.refusal || !bytes)
    return it.refusal ? it.refusal : GSFFT_INVALID_VALUE;
  *bytes = work_bytes;
  return GSFFT_SUCCESS;
}

result size_for(gsfftHandle handle, const request &it, size_t *bytes) {
  return exists(handle) ? GSFFT_INVALID_PLAN : estimate(it, bytes);
}

result make(gsfftHandle handle, const request &it, size_t *bytes) {
  if (const result refusal = size_for(handle, it, bytes))
    return refusal;
  // cuFFT allocates here, which ends a capture.
  void *memory = nullptr;
  if (gsMalloc(&memory, work_bytes) != gsSuccess || gsFree(memory) != gsSuccess)
    return GSFFT_INTERNAL_ERROR;
  return with_plan(handle, [&](plan &empty) {
    if (empty.made)
      return GSFFT_INVALID_PLAN;
    empty.made = std::make_shared<transform>(it.wanted);
    return GSFFT_SUCCESS;
  });
}

template <class... Arguments> result create_and_make(gsfftHandle *made, Arguments... arguments) {
  if (const result refusal = gsfftCreate(made))
    return refusal;
  size_t bytes = 0;
  const result outcome = make(*made, request_of(arguments...), &bytes);
  if (outcome)
    gsfftDestroy(*made);
  return outcome;
}

/// Calls `Use` with the request that all but the last of `arguments` describe, and then the last.
template <auto Use, class... Handle> struct with_request {
  template <class Tuple, size_t... Index>
  static result call(Handle... handle, Tuple all, std::index_sequence<Index...>) {
    return Use(handle..., request_of(std::get<Index>(all)...), std::get<sizeof...(Index)>(all));
  }
  template <class... Arguments> static result of(Handle... handle, Arguments... arguments) {
    return call(handle..., std::tuple(arguments...),
                std::make_index_sequence<sizeof...(Arguments) - 1>());
  }
};

template <auto Use>
result with_types(gsfftHandle handle, int rank, long long *lengths, long long *in_storage,
                  integer in_stride, integer in_distance, gsDataType in, long long *out_storage,
                  integer out_stride, integer out_distance, gsDataType out, integer batch,
                  size_t *bytes, gsDataType execution) {
  if (execution != GS_C_32F && execution != GS_C_64F)
    return GSFFT_NOT_SUPPORTED;
  const bool is_double = execution == GS_C_64F;
  const gsDataType real = is_double ? GS_R_64F : GS_R_32F;
  const gsfftType type = in == execution && out == execution ? (is_double ? GSFFT_Z2Z : GSFFT_C2C)
                         : in == real && out == execution    ? (is_double ? GSFFT_D2Z : GSFFT_R2C)
                         : in == execution && out == real    ? (is_double ? GSFFT_Z2D : GSFFT_C2R)
                                                             : gsfftType();
  return Use(handle,
             many(rank, lengths, in_storage, in_stride, in_distance, out_storage, out_stride,
                  out_distance, type, batch),
             bytes);
}

/// A `Type` of 0 stands for the plan's own.
template <int Type> result execute(gsfftHandle handle, void *from, void *to, int direction = 0) {
  plan it;
  if (with_plan(handle, [&](plan &found) { return it = found, GSFFT_SUCCESS; }) || !it.made)
    return GSFFT_INVALID_PLAN;
  if (!from || !to)
    return GSFFT_INVALID_VALUE;
  if (Type && Type != it.made->type)
    return GSFFT_INVALID_TYPE;
  if (!it.made->is_real() && direction != GSFFT_FORWARD && direction != GSFFT_INVERSE)
    return GSFFT_INVALID_VALUE;
  const bool is_forward = it.made->is_real() ? it.made->is_from_real() : direction == GSFFT_FORWARD;
  const callback &load = it.hooks.load, &store = it.hooks.store;
  const bool is_in_place = from == to;
  const auto work = [inner = load.kernel || store.kernel ? it.hooks.between[is_in_place] : it.made,
                     from = load.kernel ? load.packed.get() : from,
                     to = store.kernel ? store.packed.get() : to,
                     is_forward](sycl::queue &queue) { inner->run(queue, from, to, is_forward); };
  gsError_t error =
      load.kernel ? load.launch(*it.made, true, is_in_place, from, it.stream) : gsSuccess;
  if (!error)
    error = onemkl::submit(it.stream, "oneMKL's DFT", work);
  if (!error && store.kernel)
    error = store.launch(*it.made, false, is_in_place, to, it.stream);
  return !error                         ? GSFFT_SUCCESS
         : error == gsErrorNotSupported ? GSFFT_NOT_SUPPORTED
                                        : GSFFT_EXEC_FAILED;
}

/// Changes a copy, since freeing the old callback's memory waits, and so must follow the lock.
template <class Change>
result change_callback(gsfftHandle handle, gsfftXtCallbackType type, Change change) {
  plan it;
  if (with_plan(handle, [&](plan &found) { return it = found, GSFFT_SUCCESS; }) || !it.made)
    return GSFFT_INVALID_PLAN;
  if (const result refusal =
          fits(type, *it.made) ? change(it.hooks.of(type), *it.made) : GSFFT_INVALID_TYPE)
    return refusal;
  it.hooks.replan(*it.made);
  return with_plan(handle,
                   [&](plan &found) { return std::swap(found.hooks, it.hooks), GSFFT_SUCCESS; });
}

} // namespace
} // namespace gs::fft

using namespace gs::fft;

#define GS_FFT_OF_PLAN(shape)                                                                      \
  GS_DEFINE(gsfftMakePlan##shape, with_request<make, gsfftHandle>::of)                             \
  GS_DEFINE(gsfftGetSize##shape, with_request<size_for, gsfftHandle>::of)
#define GS_FFT_SHAPE(shape)                                                                        \
  GS_DEFINE(gsfftPlan##shape, create_and_make)                                                     \
  GS_DEFINE(gsfftEstimate##shape, with_request<estimate>::of) GS_FFT_OF_PLAN(shape)
#define GS_FFT_TYPE(type) GS_DEFINE(gsfftExec##type, execute<GSFFT_##type>)

GS_FFT_SHAPE(1d)
GS_FFT_SHAPE(2d)
GS_FFT_SHAPE(3d)
GS_FFT_SHAPE(Many)
GS_FFT_OF_PLAN(Many64)
GS_DEFINE(gsfftXtMakePlanMany, with_types<make>)
GS_DEFINE(gsfftXtGetSizeMany, with_types<size_for>)
GS_FFT_TYPE(C2C)
GS_FFT_TYPE(R2C)
GS_FFT_TYPE(C2R)
GS_FFT_TYPE(Z2Z)
GS_FFT_TYPE(D2Z)
GS_FFT_TYPE(Z2D)
GS_DEFINE(gsfftXtExec, execute<0>)

GS_PUBLIC gsfftResult gsfftCreate(gsfftHandle *made) {
  if (!made || !gs::onemkl::has_device())
    return made ? GSFFT_SETUP_FAILED : GSFFT_INVALID_VALUE;
  const std::lock_guard lock(table().mutex);
  table().plans[ *made = ++table().last];
  return GSFFT_SUCCESS;
}

GS_PUBLIC gsfftResult gsfftDestroy(gsfftHandle handle) {
  // It may wait for its work, and so goes after the lock.
  plan released;
  if (!gs::onemkl::has_device())
    return exists(handle);
  return with_plan(handle, [&](plan &it) {
    released = it;
    table().plans.erase(handle);
    return GSFFT_SUCCESS;
  });
}

GS_PUBLIC gsfftResult gsfftSetStream(gsfftHandle handle, gsStream_t stream) {
  return with_plan(handle, [=](plan &it) { return it.stream = stream, GSFFT_SUCCESS; });
}

GS_PUBLIC gsfftResult gsfftGetSize(gsfftHandle handle, size_t *bytes) {
  return size_for(handle, {GSFFT_SUCCESS}, bytes);
}
GS_PUBLIC gsfftResult gsfftSetWorkArea(gsfftHandle handle, void *) { return exists(handle); }
GS_PUBLIC gsfftResult gsfftSetAutoAllocation(gsfftHandle handle, int) { return exists(handle); }

GS_PUBLIC gsfftResult gsfftSetCallbackKernel(gsfftHandle handle, void **routines,
                                             gsfftXtCallbackType type, void **infos,
                                             const void *kernel) {
  return change_callback(handle, type, [=](callback &it, const shape &of) {
    if (!routines || !*routines)
      return GSFFT_INVALID_VALUE;
    const size_t element_bytes = (of.is_double() ? 8 : 4) * (type % 4 < 2 ? 2 : 1);
    void *packed = nullptr;
    if (gsMalloc(&packed, of.batch * layout(of.counts(is_load(type)), 1).distance * element_bytes))
      return GSFFT_ALLOC_FAILED;
    it = {kernel, *routines, infos ? *infos : nullptr, {packed, gsFree}, it.shared_bytes};
    return GSFFT_SUCCESS;
  });
}
GS_PUBLIC gsfftResult gsfftXtClearCallback(gsfftHandle handle, gsfftXtCallbackType type) {
  return change_callback(handle, type, [](callback &it, auto &) { return it = {}, GSFFT_SUCCESS; });
}
GS_PUBLIC gsfftResult gsfftXtSetCallbackSharedSize(gsfftHandle handle, gsfftXtCallbackType type,
                                                   size_t bytes) {
  return change_callback(
      handle, type, [=](callback &it, auto &) { return it.shared_bytes = bytes, GSFFT_SUCCESS; });
}

GS_PUBLIC gsfftResult gsfftGetVersion(int *version) {
  if (!version)
    return GSFFT_INVALID_VALUE;
  *version = GSFFT_VERSION;
  return GSFFT_SUCCESS;
}

#endif
