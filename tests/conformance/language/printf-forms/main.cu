// A device's printf: promotions, widths from arguments, formats made at run time, and its result.
#include <cstdio>

enum Small : unsigned char { seven = 7, large = 200 };
enum class Scoped : short { below = -2 };
struct Flags { unsigned low : 3; int high : 5; };

#define LOG(format, ...) printf("log: " format "\n", ##__VA_ARGS__)

__device__ __noinline__ void say(const char *format, int value) { printf(format, value); }
template <class... Values> __host__ __device__ void forward(const char *format, Values... values) {
  printf(format, values...);
}
template <int A, int B> __device__ int sum() { return A + B; }

__global__ void promotions(bool yes, char letter, signed char tiny, short little, unsigned short big, float real,
                           Small small, Scoped scoped, Flags flags) {
  printf("%d %d %c %d %d %d %u\n", yes, !yes, letter, letter, tiny, little, big);
  printf("%x %hd %hu %ld %lld %llu\n", tiny, little, little, -1L, -(1LL << 40), ~0ULL);
  printf("%f %.2e %g %8.3f|%-8.1f|%lf\n", real, real, real, real, real, 0.1);
  printf("%d %d %d %u %d %d\n", small, seven, scoped, flags.low, flags.high, sum<1, 2>());
  printf("%s %5s|%-5s|%.2s %%\n", yes ? "yes" : "no", "a", "b", "cut");
  LOG("none");
  LOG("%d", yes);
}

__global__ void widths(int width, float real) {
  printf("[%*d] [%-*d] [%*d] [%0*x]\n", width, 1, width, 2, -width, 3, width, 255);
  printf("[%*.2f] 2*%d%%*\n", 2 * width, real, 4);
  printf("[%*lld]\n", short(width), 12LL);
}

__global__ void chosen(const char *from_host, int n) {
  say(n ? "one %d\n" : "other %d\n", n);
  forward("%d %c %.1f %s\n", n > 0, 'c', 1.5f, "text");
  printf(from_host, n, 4, n);
  char made[] = "made %?\n";
  made[6] = n ? 'x' : 'd';
  printf(made, 255);
  printf("%s", made + 7);
  const char *formats[] = {"first\n", "second\n"};
  printf(formats[n & 1]);
  int calls = 0;
  printf(formats[calls++]);
  printf("%d\n", calls++);
  printf("calls %d\n", calls);
}

__global__ void results(int n) {
  int none = printf("none\n"), two = printf("%d %d\n", n, n), star = printf("%*d\n", n, n);
  int at_run_time = printf(n ? "%d\n" : "%x\n", n);
  printf("%d %d %d %d\n", none, two, star, at_run_time);
}

__global__ void whole_lines(int width) { printf("<%*d|%*d>\n", width, __shfl_sync(~0u, 1, 0), width, 2); }

int main() {
  char *format;
  cudaMallocManaged(&format, 32);
  snprintf(format, 32, "host %%d [%%*d]\n");
  promotions<<<1, 1>>>(true, 'q', -3, -300, 60000, 2.71875f, large, Scoped::below, Flags{5, -4});
  cudaDeviceSynchronize();
  widths<<<1, 1>>>(5, 3.14159f);
  cudaDeviceSynchronize();
  chosen<<<1, 1>>>(format, 1);
  cudaDeviceSynchronize();
  results<<<1, 1>>>(3);
  cudaDeviceSynchronize();
  whole_lines<<<1, 32>>>(2);
  cudaDeviceSynchronize();
  forward("on the host %*d\n", 3, 1);
}
