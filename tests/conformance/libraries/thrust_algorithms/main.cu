// Thrust by kind: containers, fancy iterators, each family of algorithms, random numbers, calls
// inside a kernel, and what a capture allows.
#include <thrust/adjacent_difference.h>
#include <thrust/binary_search.h>
#include <thrust/complex.h>
#include <thrust/device_vector.h>
#include <thrust/extrema.h>
#include <thrust/gather.h>
#include <thrust/host_vector.h>
#include <thrust/inner_product.h>
#include <thrust/iterator/constant_iterator.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/iterator/discard_iterator.h>
#include <thrust/iterator/transform_output_iterator.h>
#include <thrust/iterator/zip_iterator.h>
#include <thrust/partition.h>
#include <thrust/random.h>
#include <thrust/remove.h>
#include <thrust/scan.h>
#include <thrust/sequence.h>
#include <thrust/set_operations.h>
#include <thrust/sort.h>
#include <thrust/system_error.h>
#include <thrust/transform_reduce.h>
#include <thrust/unique.h>

#include <cstdio>
#include <iostream>
#include <iterator>
#include <list>
#include <string>
#include <vector>

using namespace thrust::placeholders;
using Ints = thrust::device_vector<int>;

template <class It> void show(const char *label, It first, It last) {
  std::cout << label << ": ";
  thrust::copy(first, last, std::ostream_iterator<typename std::iterator_traits<It>::value_type>(std::cout, " "));
  std::cout << ".\n";
}
template <class Vector> void show(const char *label, const Vector &v) { show(label, v.begin(), v.end()); }

// A type that SYCL could not copy by its own rules, and functors whose calls are not const.
struct Span {
  int low, high;
  __host__ __device__ Span(int x = 0) : low(x), high(x) {}
  __host__ __device__ Span(const Span &other) : low(other.low), high(other.high) {}
};
struct ToSpan {
  __host__ __device__ Span operator()(thrust::tuple<int, int> t) { return thrust::get<0>(t) * thrust::get<1>(t); }
};
struct Widen {
  __host__ __device__ Span operator()(Span a, const Span &b) {
    a.low = thrust::min(a.low, b.low), a.high = thrust::max(a.high, b.high);
    return a;
  }
};
struct AddInto {
  template <class Tuple> __host__ __device__ void operator()(Tuple t) { thrust::get<1>(t) += thrust::get<0>(t); }
};
struct Draw {
  __host__ __device__ int operator()(int i) const {
    thrust::default_random_engine engine(7);
    engine.discard(1000 * i);
    return thrust::uniform_int_distribution<int>(-5, 5)(engine);
  }
};
struct Norm {
  __host__ __device__ int operator()(thrust::complex<float> z) const { return (z * thrust::conj(z)).real(); }
};

__global__ void rows(thrust::device_ptr<int> items, int *sums) {
  int *row = items.get() + 4 * threadIdx.x;
  thrust::sort(thrust::seq, row, row + 4, thrust::greater<int>());
  sums[threadIdx.x] = thrust::reduce(thrust::seq, row, row + 4) + items[4 * threadIdx.x];
}

void containers() {
  Ints v = std::vector<short>{4, 5, 6};
  v.push_back(7);
  v.insert(v.begin() + 1, 2, -1);
  v.erase(v.begin());
  v[0] += v.back();
  v[1] = v[2];
  v[2]++;
  v.resize(7, 9);
  show("edited", v);
  show("reversed", v.rbegin(), v.rend());
  const std::list<int> list{8, 1};
  thrust::copy(list.begin(), list.end(), v.begin());
  thrust::host_vector<double> h = v;
  const int *address = thrust::raw_pointer_cast(v.data());
  v = h;
  std::cout << "equal " << (v == h) << ", same memory " << (address == v.data().get()) << ", front " << v.front() << '\n';
  thrust::host_vector<std::string> words(2, "b");
  words.push_back("a");
  thrust::sort(words.begin(), words.end());
  show("words", words);
}

void algorithms() {
  Ints a(12), b(12), out(24);
  thrust::tabulate(a.begin(), a.end(), Draw());
  show("drawn", a);
  thrust::sequence(b.begin(), b.end(), 10, -2);
  const auto both = thrust::make_zip_iterator(thrust::make_tuple(a.begin(), b.begin()));
  thrust::for_each(both, both + 12, AddInto());
  show("added", b);
  thrust::transform(a.begin(), a.end(), thrust::make_constant_iterator(3), thrust::make_transform_output_iterator(out.begin(), -_1), 2 * _1 + _2);
  show("placeholders", out.begin(), out.begin() + 12);
  const auto thirds = thrust::make_transform_iterator(thrust::counting_iterator<int>(0), _1 * 3);
  thrust::gather(thirds, thirds + 4, b.begin(), out.begin());
  show("gathered", out.begin(), out.begin() + 4);
  show("permuted", thrust::make_permutation_iterator(b.begin(), thirds), thrust::make_permutation_iterator(b.begin(), thirds + 4));

  const Span span = thrust::transform_reduce(both, both + 12, ToSpan(), Span(0), Widen());
  const auto extremes = thrust::minmax_element(a.begin(), a.end());
  std::cout << "span " << span.low << ' ' << span.high << ", extremes at " << extremes.first - a.begin() << ' ' << extremes.second - a.begin()
            << ", found at " << thrust::find(a.begin(), a.end(), a[5]) - a.begin() << '\n';

  thrust::sort(both, both + 12);
  show("sorted pairs", b);
  std::cout << "bounds " << thrust::lower_bound(a.begin(), a.end(), 0) - a.begin() << '\n';
  thrust::upper_bound(a.begin(), a.end(), thirds, thirds + 3, out.begin());
  show("upper bounds", out.begin(), out.begin() + 3);
  show("union", out.begin(), thrust::set_union(a.begin(), a.end(), thirds, thirds + 4, out.begin()));
  show("run sums", out.begin(), thrust::reduce_by_key(a.begin(), a.end(), b.begin(), thrust::make_discard_iterator(), out.begin()).second);
  show("run prefixes", out.begin(), thrust::exclusive_scan_by_key(a.begin(), a.end(), b.begin(), out.begin(), 100));
  thrust::adjacent_difference(b.begin(), b.end(), b.begin());
  show("differences", b);
  show("evens", b.begin(), thrust::stable_partition(b.begin(), b.end(), _1 % 2 == 0));
  show("partitioned", b);
  show("first of each run", b.begin(), thrust::unique_by_key(a.begin(), a.end(), b.begin()).second);
  show("without negatives", b.begin(), thrust::remove_if(b.begin(), b.end(), _1 < 0));

  const thrust::device_vector<thrust::complex<float>> z(2, {1, 2});
  show("norms", out.begin(), thrust::transform(z.begin(), z.end(), out.begin(), Norm()));
  rows<<<1, 3>>>(a.data(), out.data().get());
  show("rows", a);
  show("row sums", out.begin(), out.begin() + 3);
}

void onTheHost() {
  thrust::minstd_rand engine(42);
  thrust::uniform_real_distribution<float> uniform(-1, 1);
  thrust::random::normal_distribution<double> normal(2, 3);
  for (int i = 0; i < 3; i++) printf("uniform %.6f\n", uniform(engine));
  for (int i = 0; i < 3; i++) printf("normal %.6f\n", normal(engine));
  int keys[] = {3, 1, 3, 2, 1};
  char values[] = "abcde";
  thrust::stable_sort_by_key(keys, keys + 5, values);
  std::vector<int> kept;
  thrust::copy_if(keys, keys + 5, std::back_inserter(kept), _1 > 1);
  const float halves[] = {0.5f, 1.5f, 2.5f};
  float sums[3];
  thrust::exclusive_scan(thrust::host, halves, halves + 3, sums, 0.25f);
  printf("%s, %zu kept, product %d, sum %g\n", values, kept.size(), thrust::inner_product(keys, keys + 5, keys, 0), sums[2]);
}

template <class F> void capture(const char *label, cudaStream_t stream, F calls) {
  cudaGraph_t graph;
  const char *outcome = "returned";
  cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
  try {
    calls();
  } catch (const thrust::system_error &error) {
    outcome = error.code().value() == cudaErrorStreamCaptureUnsupported ? "unsupported" : "other error";
  } catch (const std::bad_alloc &) {
    outcome = "bad_alloc";
  }
  const cudaError_t status = cudaStreamEndCapture(stream, &graph);
  printf("%s: %s, end capture %d\n", label, outcome, (int)status);
  cudaGetLastError();
  if (status != cudaSuccess) return;
  cudaGraphExec_t exec;
  cudaGraphInstantiate(&exec, graph);
  for (int launch = 0; launch < 2; launch++) cudaGraphLaunch(exec, stream);
  cudaStreamSynchronize(stream);
}

struct Arena {
  using value_type = char;
  char *memory;
  char *allocate(std::ptrdiff_t) { return memory; }
  void deallocate(char *, size_t) {}
};

void captures() {
  Ints v(5, 1);
  thrust::device_vector<char> memory(1 << 20);
  Arena arena{memory.data().get()};
  cudaStream_t s;
  cudaStreamCreate(&s);
  const auto waiting = thrust::cuda::par.on(s);
  const auto noSync = thrust::cuda::par_nosync.on(s);
  capture("no waiting", s, [&] {
    thrust::transform(noSync, v.begin(), v.end(), v.begin(), _1 * 3);
    thrust::inclusive_scan(thrust::cuda::par_nosync(arena).on(s), v.begin(), v.end(), v.begin());
  });
  capture("waiting", s, [&] { thrust::fill(waiting, v.begin(), v.end(), 0); });
  capture("allocating", s, [&] { thrust::inclusive_scan(noSync, v.begin(), v.end(), v.begin()); });
  show("after the captures", v);
}

int main() {
  containers();
  algorithms();
  onTheHost();
  captures();
}
