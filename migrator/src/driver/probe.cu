// The program of `graphshift doctor`. With an argument it lists SYCL's devices, one a line. With none it
// replays a small graph, and prints the result.
#include <cuda_runtime.h>
#include <sycl/sycl.hpp>

#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <map>
#include <sstream>

namespace {

void list_devices() {
  namespace info = sycl::info::device;
  using sycl::aspect;
  // ONEAPI_DEVICE_SELECTOR numbers the devices of each back end.
  std::map<sycl::backend, int> counts;
  for (const sycl::platform &platform : sycl::platform::get_platforms()) {
    for (const sycl::device &device : platform.get_devices()) {
      const auto widths = device.get_info<info::sub_group_sizes>();
      std::ostringstream backend;
      backend << device.get_backend();
      std::printf("%s:%d\t%s\t%s\t%s\t%zu\t%zu\t%s%s%s%s\n", backend.str().c_str(),
                  counts[device.get_backend()]++, device.get_info<info::name>().c_str(),
                  device.is_gpu() ? "gpu" : "other", device.get_info<info::driver_version>().c_str(),
                  size_t(device.get_info<info::global_mem_size>()),
                  size_t(device.get_info<info::max_mem_alloc_size>()),
                  device.has(aspect::fp64) ? " doubles" : "",
                  std::count(widths.begin(), widths.end(), 32) ? " warps" : "",
                  device.has(aspect::usm_shared_allocations) ? " managed" : "",
                  device.has(aspect::ext_oneapi_graph) || device.has(aspect::ext_oneapi_limited_graph)
                      ? " graphs"
                      : "");
    }
  }
}

void check(cudaError_t error) {
  if (error == cudaSuccess)
    return;
  std::fprintf(stderr, "%s (%d)\n", cudaGetErrorString(error), int(error));
  std::exit(1);
}

} // namespace

__global__ void add_index(int *values) { values[threadIdx.x] += threadIdx.x; }

__global__ void add_up(const int *values, int *total) { atomicAdd(total, values[threadIdx.x]); }

int main(int count, char **) {
  // A driver that hangs must not hang its report.
  alarm(120);
  if (count > 1) {
    list_devices();
    return 0;
  }
  constexpr int threads = 64;
  int *values, total = 0;
  cudaStream_t stream;
  cudaGraph_t graph;
  cudaGraphExec_t exec;
  check(cudaMalloc(&values, (threads + 1) * sizeof(int)));
  check(cudaMemset(values, 0, (threads + 1) * sizeof(int)));
  check(cudaStreamCreate(&stream));
  check(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
  add_index<<<1, threads, 0, stream>>>(values);
  add_up<<<1, threads, 0, stream>>>(values, values + threads);
  check(cudaStreamEndCapture(stream, &graph));
  check(cudaGraphInstantiate(&exec, graph, 0));
  for (int launch = 0; launch < 3; ++launch)
    check(cudaGraphLaunch(exec, stream));
  check(cudaStreamSynchronize(stream));
  check(cudaMemcpy(&total, values + threads, sizeof total, cudaMemcpyDeviceToHost));
  std::printf("%d\n", total);
}
