// Device, constant, managed and shared variables in many everyday forms.
#include <cstdint>
#include <cstdio>
#include <type_traits>

#define N 4
#define DECLARE(name, value) int name = value
#define LOCALS int depth = 70;
#define REPEAT(index, count) for (int index = 0; index < (count); ++index)
#define AT(table, i) table[i]

constexpr int kStart = 6;
enum Mode { Slow, Fast };
enum class Phase : char { Early, Late };
typedef float real;
struct Params {
  int width;
  float scale[2];
};
struct Vec {
  int x, y;
  __host__ __device__ constexpr Vec(int x = 1, int y = 2) : x(x), y(y) {}
  __device__ int sum() const { return x + y; }
};
template <class T, int Size> struct Buffer {
  T data[Size];
};

__device__ int direct(N), computed(kStart + 1);
__device__ int named(kStart);
__device__ bool enabled(true);
__device__ Vec made(3, 4), defaulted, listed = {5, 6};
__device__ int width = 1, depth = 2, step = 3;
__device__ volatile unsigned flag = 0;
__device__ Mode mode = Fast;
__device__ Phase phase = Phase::Late;
__constant__ Params params;
__constant__ float3 gravity = {0.f, -9.f, 1.f};
__constant__ __align__(16) real aligned[N];
__device__ __constant__ uint8_t both[2] = {1, 2};
int __device__ after_type = 9;
__device__ float *pointer = nullptr, *pointers[2];
__device__ float *__restrict__ restricted;
__device__ int (*rows)[2];
__device__ unsigned long long big = ~0ull;
__device__ size_t bytes = sizeof(params);
__device__ Buffer<int, N> buffer = {{1, 2, 3, 4}};
__device__ __managed__ int managed_list[N] = {1, 2};
__managed__ Params managed_params;
extern "C" {
__device__ int c_linkage = 11;
}
typedef int Triple[3];
__constant__ Triple triple = {7, 8, 9};
__device__ int first = 1,   // a comment
               second = 2;  // another

namespace {
__device__ int unnamed = 13;
}
namespace config {
__device__ int limit = 14;
inline namespace v1 {
__device__ int version = 15;
}
namespace {
__device__ int hidden = 16;
}
namespace deep {
__constant__ int level = 17;
}
} // namespace config
namespace cfg = config;
namespace inner = config::deep;
namespace facade {
using config::limit;
using namespace config::deep;
} // namespace facade
namespace host_side {
int limit = 18;
int twice() { return 2 * limit; }
} // namespace host_side
namespace host_side {
int thrice() { return 3 * limit; }
} // namespace host_side
int level = 19;

struct Box {
  int width;
  __device__ Box(int w) : width(w) {}
  __device__ int area() const { return width * depth + this->width + ::width; }
};

__device__ decltype(auto) current_step() { return step; }
__device__ decltype(auto) step_itself() { return (step); }
__device__ int with_default(int x = N) { return x + step; }

__global__ void initial(int *out) {
  *out++ = direct + computed + named + enabled;
  *out++ = made.sum() + defaulted.sum() + listed.sum();
  *out++ = flag + mode + (int)phase + params.width + params.scale[1] + gravity.y;
  *out++ = (uintptr_t)aligned % 16 + both[1] + after_type + (pointer == nullptr) + !pointers[1] + !restricted + !rows;
  *out++ = (big >> 60) + bytes + buffer.data[3] + managed_list[1] + managed_params.width;
  *out++ = c_linkage + AT(triple, 2) + first + second + Box(5).area() + with_default();
  int sum = 0;
  for (int value : triple)
    sum += value;
  *out++ = sum + sizeof triple / sizeof *triple;
}

__global__ void scopes(int *out) {
  *out++ = unnamed + cfg::limit + inner::level + config::version + config::hidden + cfg::deep::level;
  *out++ = facade::limit + facade::level;
  {
    using config::deep::level;
    using namespace config;
    *out++ = level + limit;
  }
  {
    DECLARE(width, 50);
    LOCALS
    *out++ = width + depth;
  }
  int sum = 0;
  REPEAT(step, 3) sum += step;
  REPEAT(step, 2) { sum += 10 * step; }
  *out++ = sum + 100 * step + width + depth;
  {
    union {
      int width;
      unsigned char parts[4];
    };
    width = 0x0102;
    *out++ = parts[1] + width;
  }
  *out++ = width;
}

template <int M> __global__ void shared(int *out) {
  __shared__ Buffer<int, M < 2 ? 2 : M> chosen;
  __shared__ Buffer<int, (M > 2) + 1> bracketed;
  __shared__ int total, *cursor;
  volatile __shared__ int seen[2];
  static __shared__ Params copy;
  __shared__ typename std::conditional<M == 3, int, float>::type picked[M];
  __shared__ alignas(16) unsigned char raw[16];
  __shared__ enum { Idle, Busy } state;
  total = 5, cursor = &total, seen[1] = 6, copy = params, picked[2] = 7, raw[0] = 8, state = Busy;
  chosen.data[M - 1] = bracketed.data[1] = 9;
  *out++ = *cursor + seen[1] + copy.width + picked[2] + raw[0] + state + chosen.data[2] + bracketed.data[1];
  decltype(auto) shared_copy = total;
  decltype(auto) device_copy = step;
  decltype(auto) alias = (total);
  auto read = [&]() -> decltype(auto) { return total; };
  auto &&before = read();
  auto &&earlier = current_step();
  alias = 50, step_itself() = 30;
  *out++ = shared_copy, *out++ = device_copy, *out++ = before, *out++ = earlier, *out++ = total, *out++ = step;
}

void show(const int *out) {
  cudaDeviceSynchronize();
  for (int i = 0; i < 7; ++i)
    printf("%d%c", out[i], i < 6 ? ' ' : '\n');
}

int main() {
  int *out;
  cudaMallocManaged(&out, 7 * sizeof(int));
  Params host = {20, {1, 2}};
  host.width += 1;
  cudaMemcpyToSymbol(params, &host, sizeof(params));
  managed_params.width = 100;
  initial<<<1, 1>>>(out);
  show(out);
  scopes<<<1, 1>>>(out);
  show(out);
  shared<3><<<1, 1>>>(out);
  show(out);
  int copied = 0;
  cudaMemcpyFromSymbol(&copied, inner::level, sizeof copied);
  printf("%d %d %d %d %d\n", copied, host_side::twice(), host_side::thrice(), level, ::level);
}
