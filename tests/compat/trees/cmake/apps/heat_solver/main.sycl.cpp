// Explicit 2-D heat solver. One graph advances an odd number of steps, so the buffers swap roles
// after every launch and the executable is refreshed with cudaGraphExecUpdate.
#include <graphshift/device.hpp>
#include <algorithm>
#include <cmath>
#include <cstdio>
#include <utility>
#include <vector>

#include "include/check.h"
#include "include/heat.h"

namespace {

class Solver {
public:
  Solver(const Plate &plate, const std::vector<double> &initial) : plate_(plate) {
    CUDA_CHECK(gsStreamCreateWithFlags(&stream_, gsStreamNonBlocking));
    CUDA_CHECK(gsMalloc(&current_, bytes()));
    CUDA_CHECK(gsMalloc(&next_, bytes()));
    CUDA_CHECK(gsMalloc(&deviceStats_, sizeof(Stats)));
    CUDA_CHECK(gsMallocHost(&stats_, sizeof(Stats)));
    CUDA_CHECK(gsMemcpyAsync(current_, initial.data(), bytes(), gsMemcpyHostToDevice, stream_));
    CUDA_CHECK(gsStreamSynchronize(stream_));
  }

  ~Solver() {
    if (exec_) gsGraphExecDestroy(exec_);
    gsFreeHost(stats_);
    gsFree(deviceStats_);
    gsFree(next_);
    gsFree(current_);
    gsStreamDestroy(stream_);
  }

  void setHeaters(const std::vector<Heater> &heaters) { uploadHeaters(heaters.data(), (int)heaters.size(), stream_); }

  const Stats &advance(int steps) {
    gsGraph_t graph;
    CUDA_CHECK(gsStreamBeginCapture(stream_, gsStreamCaptureModeGlobal));
    for (int i = 0; i < steps; ++i) {
      launchStep(plate_, current_, next_, stream_);
      std::swap(current_, next_);
    }
    CUDA_CHECK(gsMemsetAsync(deviceStats_, 0, sizeof(Stats), stream_));
    launchStats(plate_, current_, deviceStats_, stream_);
    CUDA_CHECK(gsMemcpyAsync(stats_, deviceStats_, sizeof(Stats), gsMemcpyDeviceToHost, stream_));
    CUDA_CHECK(gsStreamEndCapture(stream_, &graph));

    gsGraphExecUpdateResultInfo info;
    if (exec_ && gsGraphExecUpdate(exec_, graph, &info) == gsSuccess) {
      ++updates;
    } else {
      if (exec_) {
        std::printf("update refused, result: %d\n", (int)info.result);
        (void)gsGetLastError();
        CUDA_CHECK(gsGraphExecDestroy(exec_));
      }
      CUDA_CHECK(gsGraphInstantiate(&exec_, graph, nullptr, nullptr, 0));
      ++instantiations;
    }
    CUDA_CHECK(gsGraphDestroy(graph));
    CUDA_CHECK(gsGraphLaunch(exec_, stream_));
    CUDA_CHECK(gsStreamSynchronize(stream_));
    return *stats_;
  }

  std::vector<double> field() const {
    std::vector<double> host(plate_.cells());
    CUDA_CHECK(gsMemcpy(host.data(), current_, bytes(), gsMemcpyDeviceToHost));
    return host;
  }

  int updates = 0, instantiations = 0;

private:
  size_t bytes() const { return plate_.cells() * sizeof(double); }

  Plate plate_;
  double *current_ = nullptr, *next_ = nullptr;
  Stats *deviceStats_ = nullptr, *stats_ = nullptr;
  gsStream_t stream_ = nullptr;
  gsGraphExec_t exec_ = nullptr;
};

} // namespace

int main() {
  const Plate plate{45, 37, 0.2};
  std::vector<double> reference(plate.cells(), 0.0);
  for (int y = 10; y < 20; ++y)
    for (int x = 5; x < 17; ++x) reference[plate.at(x, y)] = 80.0;

  Solver solver(plate, reference);
  std::vector<Heater> heaters = {{30, 8, 12.0}, {44, 36, 4.0}};
  const int schedule[] = {5, 5, 5, 5, 9, 9, 9, 3};
  int total = 0;
  for (int steps : schedule) {
    if (total == 20) heaters.push_back({10, 15, -6.0});
    solver.setHeaters(heaters);
    const Stats &stats = solver.advance(steps);
    for (int i = 0; i < steps; ++i) referenceStep(plate, heaters, reference);
    total += steps;
    std::printf("step %2d: heat %.3f, warm cells %u\n", total, stats.heat, stats.warmCells);
  }

  const std::vector<double> field = solver.field();
  double worst = 0;
  for (size_t i = 0; i < field.size(); ++i) worst = std::max(worst, std::fabs(field[i] - reference[i]));
  for (int y = 0; y < plate.ny; y += 6) {
    std::printf("row %2d:", y);
    for (int x = 0; x < plate.nx; x += 11) std::printf(" %8.3f", field[plate.at(x, y)]);
    std::printf("\n");
  }
  std::printf("matches reference: %s\n", worst < 1e-9 ? "yes" : "no");
  std::printf("instantiations: %d\n", solver.instantiations);
  std::printf("updates: %d\n", solver.updates);
  return 0;
}
