// CUB's device-wide algorithms, captured into one graph whose input changes between launches.
#include <cub/cub.cuh>
#include <cuda/functional>
#include <thrust/iterator/counting_iterator.h>

#include <cstdio>
#include <vector>

constexpr int kCount = 20000, kSegments = 4;

struct MultipleOf {
  int factor;
  __device__ bool operator()(int x) const { return x % factor == 0; }
};

__global__ void generate(int *data, float *keys, const int *round) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= kCount) return;
  data[i] = (i / 3 * 7919 + 13 * *round) % 211 - 60;
  keys[i] = data[i] * (i % 2 ? 0.5f : -0.5f);
}

struct Result { const char *label; int *items; int length; };
std::vector<Result> results;

int *result(const char *label, int length) {
  int *items;
  cudaMalloc(&items, length * sizeof(int));
  results.push_back({label, items, length});
  return items;
}

int main() {
  const int bounds[] = {5, 900, 900, 1000, 15000};
  int *round, *data, *offsets;
  float *keys, *otherKeys;
  cudaMalloc(&round, sizeof(int));
  cudaMalloc(&data, kCount * sizeof(int));
  cudaMalloc(&keys, kCount * sizeof(float));
  cudaMalloc(&otherKeys, kCount * sizeof(float));
  cudaMalloc(&offsets, sizeof bounds);
  cudaMemcpy(offsets, bounds, sizeof bounds, cudaMemcpyHostToDevice);

  int *counts = result("selected, runs, partitioned", 3), *largest = result("largest and its place", 2);
  int *selected = result("selected places", kCount), *order = result("order by key", kCount);
  int *scanned = result("exclusive sum in place", kCount), *lowBits = result("sorted by bits 2 to 5", kCount);
  int *unique = result("run values", kCount), *lengths = result("run lengths", kCount);
  int *split = result("partition", kCount), *sums = result("segment sums", kSegments);
  int *extremes = result("segment minima with places", 2 * kSegments), *bins = result("histogram", 7);
  int *sorted = result("sorted segments", kCount), *places = result("places", kCount);

  cudaStream_t s;
  cudaStreamCreate(&s);
  const thrust::counting_iterator<int> indices(0);
  cub::DoubleBuffer<float> keyBuffers(keys, otherKeys);
  size_t most = 0;
  void *temp = nullptr;
  const auto issue = [&] {
    size_t bytes = most;
    const auto check = [&](cudaError_t status) {
      if (status != cudaSuccess) printf("failed: %d\n", (int)status);
      most = bytes > most ? bytes : most;
    };
    check(cub::DeviceReduce::ArgMax(temp, bytes, data, largest, largest + 1, kCount, s));
    check(cub::DeviceSelect::Flagged(temp, bytes, indices, data, selected, counts, kCount, s));
    check(cub::DeviceSelect::If(temp, bytes, indices, places, counts + 1, kCount, MultipleOf{1}, s));
    check(cub::DeviceRadixSort::SortPairsDescending(temp, bytes, keys, otherKeys, places, order, kCount, 0, 32, s));
    check(cub::DeviceRadixSort::SortKeys(temp, bytes, data, lowBits, kCount, 2, 6, s));
    check(cub::DeviceScan::InclusiveSum(temp, bytes, data, scanned, kCount, s));
    check(cub::DeviceScan::ExclusiveSum(temp, bytes, scanned, 1000, s));
    check(cub::DeviceRunLengthEncode::Encode(temp, bytes, data, unique, lengths, counts + 1, kCount, s));
    check(cub::DevicePartition::If(temp, bytes, data, split, counts + 2, kCount, MultipleOf{3}, s));
    check(cub::DeviceSegmentedReduce::Sum(temp, bytes, data, sums, kSegments, offsets, offsets + 1, s));
    check(cub::DeviceSegmentedReduce::ArgMin(temp, bytes, data, (cub::KeyValuePair<int, int> *)extremes, kSegments, offsets, offsets + 1, s));
    check(cub::DeviceHistogram::HistogramEven(temp, bytes, data, bins, 8, -50, 100, kCount, s));
    check(cub::DeviceSegmentedSort::SortKeys(temp, bytes, data, sorted, kCount, kSegments, offsets, offsets + 1, s));
  };
  issue();
  cudaMalloc(&temp, most);

  size_t one = 1;
  printf("too little storage: %d\n", (int)cub::DeviceRadixSort::SortKeys(temp, one, data, lowBits, kCount));
  cudaGetLastError();

  cudaGraph_t graph;
  cudaGraphExec_t exec;
  cudaStreamBeginCapture(s, cudaStreamCaptureModeGlobal);
  for (const Result &r : results) cudaMemsetAsync(r.items, 0, r.length * sizeof(int), s);
  generate<<<(kCount + 127) / 128, 128, 0, s>>>(data, keys, round);
  issue();
  printf("end capture: %d\n", (int)cudaStreamEndCapture(s, &graph));
  cudaGraphInstantiate(&exec, graph);

  for (int r = 0; r < 2; r++) {
    cudaMemcpy(round, &r, sizeof r, cudaMemcpyHostToDevice);
    cudaGraphLaunch(exec, s);
    for (const Result &found : results) {
      std::vector<int> h(found.length);
      cudaMemcpy(h.data(), found.items, h.size() * sizeof(int), cudaMemcpyDeviceToHost);
      unsigned digest = 0;
      printf("round %d %s:", r, found.label);
      for (int i = 0; i < found.length; i++) {
        if (i < 8) printf(" %d", h[i]);
        digest = digest * 31 + h[i];
      }
      printf(", all %08x\n", digest);
    }
  }

  float ends[2];
  cub::DeviceRadixSort::SortKeys(temp, most, keyBuffers, kCount, 0, 32, 0);
  cudaMemcpy(ends, keyBuffers.Current(), sizeof(float), cudaMemcpyDeviceToHost);
  cudaMemcpy(ends + 1, keyBuffers.Current() + kCount - 1, sizeof(float), cudaMemcpyDeviceToHost);
  printf("double buffer: %g to %g\n", ends[0], ends[1]);
}
