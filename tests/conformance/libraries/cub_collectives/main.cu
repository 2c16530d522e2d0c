// CUB's warp and block classes by kind: custom types and operators, partial and two-dimensional
// blocks, logical warps, running prefixes, rearrangements and sorts.
#include <cub/cub.cuh>
#include <cuda/functional>

#include <cstdio>
#include <vector>

using namespace cub;

constexpr int kRows = 12, kWidth = 256;

// Composing these does not commute, so it shows the order of a scan.
struct Affine { int times, plus; };
struct Compose {
  __device__ Affine operator()(Affine f, Affine g) const { return {f.times * g.times % 101, (f.plus * g.times + g.plus) % 101}; }
};
struct Running {
  int total;
  __device__ int operator()(int tile) { return (total += tile) - tile; }
};
struct Descending {
  __device__ bool operator()(int a, int b) { return a / 10 > b / 10; }
};

__device__ int sample(int i) { return (i * i * 7 + i * 3) % 97 - 40; }

__global__ void reduce(int (*out)[kWidth]) {
  using Floats = BlockReduce<float, 24, BLOCK_REDUCE_WARP_REDUCTIONS, 3>;
  using Integers = BlockReduce<long long, 24, BLOCK_REDUCE_RAKING, 3>;
  using Pairs = BlockReduce<KeyValuePair<int, float>, 24, BLOCK_REDUCE_WARP_REDUCTIONS, 3>;
  __shared__ Floats::TempStorage floats;
  __shared__ Integers::TempStorage integers;
  __shared__ Pairs::TempStorage pairs;
  const int t = threadIdx.y * 24 + threadIdx.x;
  const float all = Floats(floats).Sum(1.0f / (t + 3));
  __syncthreads();
  const float some = Floats(floats).Sum(1.0f / (t + 3), 41);
  const long long top = Integers(integers).Reduce((long long)sample(t), cuda::maximum<>{}, 9);
  const auto best = Pairs(pairs).Reduce({t, float(sample(t) / 8)}, ArgMax());
  if (t == 0) out[0][0] = __float_as_int(all), out[0][1] = __float_as_int(some), out[0][2] = top, out[0][3] = best.key;
}

__global__ void scan(int (*out)[kWidth]) {
  using Integers = BlockScan<int, 20, BLOCK_SCAN_WARP_SCANS, 4>;
  using Maps = BlockScan<Affine, 20, BLOCK_SCAN_RAKING, 4>;
  __shared__ Integers::TempStorage integers;
  __shared__ Maps::TempStorage maps;
  const int t = threadIdx.y * 20 + threadIdx.x;
  Running running{1000};
  for (int tile = 0; tile < 3; tile++) {
    Integers(integers).ExclusiveSum(sample(tile * 80 + t), out[0][tile * 80 + t], running);
    __syncthreads();
  }
  int items[2] = {sample(2 * t), sample(2 * t + 1)};
  Integers(integers).InclusiveScan(items, items, cuda::maximum<>{});
  out[1][2 * t] = items[0], out[1][2 * t + 1] = items[1];
  Affine map{t % 5 + 2, t}, total;
  Maps(maps).ExclusiveScan(map, map, Affine{3, 4}, Compose(), total);
  out[2][t] = map.times * 1000 + map.plus, out[3][t] = total.times * 1000 + total.plus;
}

__global__ void warps(int (*out)[kWidth]) {
  __shared__ WarpReduce<int, 8>::TempStorage eights[8];
  __shared__ WarpReduce<int>::TempStorage wholes[2];
  __shared__ WarpScan<int, 16>::TempStorage halves[4];
  const int t = threadIdx.x, x = sample(t);
  const int eight = WarpReduce<int, 8>(eights[t / 8]).Sum(x);
  if (t % 8 == 0) out[0][t / 8] = eight;
  if (t >= 32) {
    const int least = WarpReduce<int>(wholes[1]).Reduce(x, cuda::minimum<>{}, 5);
    if (t == 32) out[0][8] = least;
  }
  __syncwarp();
  const int segment = WarpReduce<int>(wholes[t / 32]).HeadSegmentedSum(x, t % 7 == 0);
  if (t % 7 == 0) out[1][t / 7] = segment;
  WarpScan<int, 16>(halves[t / 16]).ExclusiveSum(x, out[2][t], out[3][t]);
  __syncwarp();
  WarpScan<int, 16>(halves[t / 16]).ExclusiveScan(x, out[4][t], 5, cuda::std::plus<>{});
}

__global__ void arrange(const int *in, int (*out)[kWidth]) {
  using Load = BlockLoad<int, 64, 3, BLOCK_LOAD_WARP_TRANSPOSE>;
  using Store = BlockStore<int, 64, 3, BLOCK_STORE_STRIPED>;
  using Exchange = BlockExchange<int, 64, 3>;
  using Difference = BlockAdjacentDifference<int, 64>;
  using Edges = BlockDiscontinuity<int, 64>;
  __shared__ union {
    Load::TempStorage load;
    Store::TempStorage store;
    Exchange::TempStorage exchange;
    Difference::TempStorage difference;
    Edges::TempStorage edges;
  } storage;
  const int t = threadIdx.x;
  int items[3], other[3];
  Load(storage.load).Load(in, items, 150, -7);
  __syncthreads();
  Store(storage.store).Store(out[0], items, 170);
  Exchange(storage.exchange).BlockedToWarpStriped(items, other);
  StoreDirectBlocked(t, out[1], other);
  __syncthreads();
  Difference(storage.difference).SubtractLeft(items, other, cuda::std::minus<>{}, 100);
  StoreDirectBlocked(t, out[2], other);
  __syncthreads();
  Difference(storage.difference).SubtractRight(items, other, cuda::std::minus<>{});
  StoreDirectBlocked(t, out[3], other);
  __syncthreads();
  Edges(storage.edges).FlagHeads(other, items, cuda::std::less<>{});
  StoreDirectStriped<64>(t, out[4], other);
}

__global__ void sort(const int *in, int (*out)[kWidth]) {
  using Radix = BlockRadixSort<float, 64, 3, int>;
  using Merge = BlockMergeSort<int, 64, 3>;
  using Histogram = BlockHistogram<int, 64, 3, 8, BLOCK_HISTO_ATOMIC>;
  __shared__ Radix::TempStorage radix;
  __shared__ Merge::TempStorage merge;
  __shared__ Histogram::TempStorage histogram;
  const int t = threadIdx.x;
  float keys[3];
  int places[3], items[3];
  LoadDirectBlocked(t, in, items);
  for (int i = 0; i < 3; i++) keys[i] = items[i] / 4, places[i] = 3 * t + i;
  Radix(radix).SortDescendingBlockedToStriped(keys, places);
  StoreDirectStriped<64>(t, out[0], places);
  Merge(merge).StableSort(items, Descending());
  StoreDirectBlocked(t, out[1], items);
  for (int &item : items) item &= 7;
  Histogram(histogram).Histogram(items, out[2]);
}

void show(const char *label, int (*out)[kWidth], int rows) {
  std::vector<int> h(kRows * kWidth);
  cudaMemcpy(h.data(), out, h.size() * sizeof(int), cudaMemcpyDeviceToHost);
  cudaMemset(out, 0, h.size() * sizeof(int));
  for (int row = 0; row < rows; row++) {
    unsigned digest = 0;
    printf("%s %d:", label, row);
    for (int i = 0; i < kWidth; i++) {
      if (i < 10) printf(" %d", h[row * kWidth + i]);
      digest = digest * 31 + h[row * kWidth + i];
    }
    printf(", all %08x\n", digest);
  }
}

int main() {
  std::vector<int> h(kWidth);
  for (int i = 0; i < kWidth; i++) h[i] = i * 37 % 101 - 30;
  int *in, (*out)[kWidth];
  CachingDeviceAllocator allocator(true);
  CubDebugExit(allocator.DeviceAllocate((void **)&in, sizeof *out));
  CubDebugExit(allocator.DeviceAllocate((void **)&out, kRows * sizeof *out));
  cudaMemcpy(in, h.data(), sizeof *out, cudaMemcpyHostToDevice);
  cudaMemset(out, 0, kRows * sizeof *out);
  reduce<<<1, dim3(24, 3)>>>(out), show("reduce", out, 1);
  scan<<<1, dim3(20, 4)>>>(out), show("scan", out, 4);
  warps<<<1, 64>>>(out), show("warps", out, 5);
  arrange<<<1, 64>>>(in, out), show("arrange", out, 5);
  sort<<<1, 64>>>(in, out), show("sort", out, 3);
  printf("status: %d\n", (int)cudaDeviceSynchronize());
}
