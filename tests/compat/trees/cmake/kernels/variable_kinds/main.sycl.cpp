// Variables of every storage and awkward type, and the C library's services in a kernel.
#include <graphshift/device.hpp>
#include <cassert>
#include <cstdio>
#include <cstring>

struct Range { int low, high; };
struct Empty { Empty() {} int value; };

gs::managed_variable<int> visits(5); GS_SYMBOL(visits);
gs::managed_variable<float[3]> weights({0.5f, 1.5f}); GS_SYMBOL(weights);
gs::device_variable<float4[2]> corners({{1, 2, 3, 4}, {5, 6, 7, 8}}); GS_SYMBOL(corners);
gs::device_variable<Range> range(Range{-2, 9}); GS_SYMBOL(range);
const char greeting[] = "hello";
gs::device_variable<volatile int> flag; GS_SYMBOL(flag);
gs::device_variable<unsigned long long> ticket(1ull << 40); GS_SYMBOL(ticket);
static gs::device_variable<double2[64]> pairs; GS_SYMBOL(pairs);
gs::device_variable<char> tiny('a'); GS_SYMBOL(tiny);

template <int Index> int &cell() {
  auto &value = GS_SHARED(int);
  return value;
}

void touch(int *out) {
  GS_KERNEL((out), touch);
  auto &boxes = GS_SHARED(Empty[4]);
  auto &wide = GS_SHARED(float4[4]);
  auto &odd = GS_SHARED(char[3]);
  const int t = gs::threadIdx().x;
  boxes[t].value = 10 * t;
  wide[t] = corners.get()[t % 2];
  if (t < 3) odd[t] = greeting[t];
  if (t == 0) cell<0>() = 1, cell<1>() = 2, flag.get() = 7;
  gs::syncthreads();
  auto mirrored = [=] { return boxes[3 - t].value; };
  assert(range.get().low < range.get().high);
  Range copy;
  memcpy(&copy, &range.get(), sizeof copy);
  int zeros[4];
  memset(zeros, 0, sizeof zeros);
  atomicAdd(&visits.get(), 1);
  atomicAdd(&ticket.get(), 1);
  pairs.get()[t] = make_double2(t, weights.get()[t % 3]);
  out[t] = mirrored() + (int)wide[3 - t].w + odd[t % 3] + copy.high + zeros[t] + flag.get() + cell<0>() * cell<1>();
  if (t == 0) weights.get()[2] = 4, tiny.get()++, out[4] = (size_t)wide % 16 + (size_t)corners.get() % 16 + (size_t)pairs.get() % 16;
}

void waitAWhile(int *out) {
  GS_KERNEL((out), waitAWhile);
  const clock_t start = gs::clock();
  while (gs::clock() - start < 1000) {}
  gs::nanosleep(10);
  out[5] = 1;
}

int main() {
  int *out, results[6];
  gsMalloc(&out, sizeof results);
  visits.get() += 10;
  gs::launch(1, 4), touch(out);
  gs::launch(1, 1), waitAWhile(out);
  gsDeviceSynchronize();
  gsMemcpy(results, out, sizeof results, gsMemcpyDeviceToHost);
  for (int result : results) printf("result: %d\n", result);
  printf("managed: %d %g %g %g\n", visits.get(), weights.get()[0], weights.get()[1], weights.get()[2]);

  unsigned long long tickets;
  double2 second;
  char letter;
  gsMemcpyFromSymbol(&tickets, ticket.get(), sizeof ticket.get());
  gsMemcpyFromSymbol(&second, pairs.get(), sizeof second, sizeof second);
  gsMemcpyFromSymbol(&letter, tiny.get(), 1);
  printf("device: %llx %g %g %c\n", tickets, second.x, second.y, letter);

  const int reset = 100;
  printf("copy to a managed symbol: %d\n", (int)gsMemcpyToSymbol(visits.get(), &reset, sizeof reset));
  gs::launch(1, 4), touch(out);
  gsDeviceSynchronize();
  printf("visits: %d\n", visits.get());
}
