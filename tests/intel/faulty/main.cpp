// Has a kernel that no Intel GPU can take, and commits the fault that its argument names.
#include <graphshift/device.hpp>
#include <graphshift/sycl.hpp>

#include <string_view>

void never_launched(int *out) {
  GS_KERNEL((out), never_launched);
  auto &too_large = GS_SHARED(int[1 << 18]);
  too_large[out[0]] = 1;
  gs::syncthreads();
  out[1] = too_large[out[2]];
}

void set(int *flag) {
  GS_KERNEL((flag), set);
  *flag = 1;
}

int main(int, char **arguments) {
  const std::string_view mode = arguments[1];
  int *flag;
  gsMallocHost(&flag, 2 * sizeof(size_t));
  *flag = 0;
  gsStream_t stream;
  gsStreamCreate(&stream);
  gsStreamBeginCapture(stream, gsStreamCaptureModeGlobal);
  gs::launch(1, 1, 0, stream), set(flag);
  if (mode == "refused-graph")
    gs::submit(stream, [=](sycl::handler &handler) {
      handler.ext_oneapi_memcpy2d(flag + 1, 4, flag + 2, 4, 4, 1);
    });
  gsGraph_t graph;
  gsStreamEndCapture(stream, &graph);
  gsGraphExec_t exec;
  gsGraphInstantiate(&exec, graph, 0);
  gsGraphLaunch(exec, stream);
  if (mode == "bad-call")
    gs::submit(stream, [=](sycl::handler &handler) { handler.mem_advise(flag, 4, -1); });
  gsStreamSynchronize(stream);
  if (mode == "crash")
    abort();
  while (mode == "spin" && *static_cast<volatile int *>(flag) == 0) {
  }
}
