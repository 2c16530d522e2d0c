// The operands of the forms, and the digests of their results.
#include <cmath>
#include <cstdio>
#include <cstring>
#include <cuda_runtime.h>
#include <random>
#include <vector>

using Bits = unsigned long long;
constexpr int EDGES = 32, SAMPLES = 2 * EDGES * EDGES, BLOCK = 64, ROLES = 10;
constexpr char KINDS[] = "hrlnfduHPBQktIJ";

template <class To, class From> __host__ __device__ To bits_as(From from) {
  To to = 0;
  memcpy(&to, &from, sizeof to < sizeof from ? sizeof to : sizeof from);
  return to;
}

inline Bits integer_edge(int index, int width) {
  const Bits top = 1ull << (width - 1);
  const Bits edges[] = {0, 1, 2, 7, 15, 31, 32, 127, 128, 255, 256, 0x7fff, 0x8000, 0x800000, top - 1, top >> width / 2};
  return index % 2 ? ~edges[index / 2] : edges[index / 2];
}

inline Bits real_edge(int index, int width, int fraction) {
  const Bits unit = 1ull << fraction, infinity = (1ull << (width - 1)) - unit;
  const Bits one = infinity / 2 & -unit, half = unit / 2;
  const auto power = [=](int exponent) { return std::min(one + exponent * unit, infinity - unit); };
  const Bits edges[] = {0, 1, unit - 1, unit, power(-1), one - 1, one, one + 1, one + half,
                        power(1) + half / 2, power(7), power(31), power(63), infinity - 1, infinity, infinity + half};
  return edges[index / 2] | Bits(index % 2) << (width - 1);
}

/// The first half of the samples pairs every edge of role a with every edge of role b.
inline Bits operand(char kind, int role, int sample, std::mt19937_64 &random) {
  const bool is_edge = sample < EDGES * EDGES;
  const int edge = role == 0 ? sample % EDGES : role == 1 ? sample / EDGES % EDGES : random() % EDGES;
  const auto integer = [&](int width) { return is_edge ? integer_edge(edge, width) : random(); };
  const auto real = [&](int width, int fraction) {
    const Bits any = random() >> (64 - width), sign = 1ull << (width - 1), unit = 1ull << fraction;
    const Bits moderate = (any & (sign | (8 * unit - 1))) + ((sign / 2 - 3 * unit) & -unit);
    return is_edge ? real_edge(edge, width, fraction) : sample % 2 ? any : moderate;
  };
  const auto small = [&] { return bits_as<Bits>(float(int(random() % 9) - 4)); };
  const auto small_half = [&] { return 0x3c00 + random() % 4 * 0x200 + random() % 2 * 0x8000; };
  const auto pair = [](auto make) {
    const Bits low = make();
    return low | make() << 16;
  };
  switch (kind) {
  case 'h': return integer(16);
  case 'r': return integer(32);
  case 'l': return integer(64);
  case 'n': return is_edge ? integer(32) : random() % 70;
  case 'f': return real(32, 23);
  case 'd': return real(64, 52);
  case 'u': return bits_as<Bits>(float(int(random() % 6001) - 3000) / 1000);
  case 'H': return real(16, 10);
  case 'B': return real(16, 7);
  case 'P': return pair([&] { return real(16, 10); });
  case 'Q': return pair([&] { return real(16, 7); });
  case 'k': return small();
  case 't': return small() + random() % 0x2000;
  case 'I': return pair(small_half);
  default: return pair([&] { return small() >> 16; });
  }
}

struct Test {
  explicit Test(int forms) {
    std::mt19937_64 random(17);
    std::vector<Bits> all(128 * ROLES * SAMPLES);
    for (const char *kind = KINDS; *kind; ++kind)
      for (int i = 0; i < ROLES * SAMPLES; ++i)
        all[*kind * ROLES * SAMPLES + i] = operand(*kind, i / SAMPLES, i % SAMPLES, random);
    cudaMalloc(&operands, all.size() * sizeof(Bits));
    cudaMalloc(&results, forms * SAMPLES * sizeof(Bits));
    cudaMalloc(&memory, SAMPLES * sizeof *memory);
    cudaMemcpy(operands, all.data(), all.size() * sizeof(Bits), cudaMemcpyHostToDevice);
  }

  Test from(int form) const {
    Test rest = *this;
    rest.results += form * SAMPLES;
    return rest;
  }

  int print(int forms, const char *file) const {
    std::vector<Bits> all(forms * SAMPLES);
    if (cudaMemcpy(all.data(), results, all.size() * sizeof(Bits), cudaMemcpyDeviceToHost))
      return 1;
    for (int form = 0; form < forms; ++form) {
      Bits digest = 0;
      for (int i = 0; i < SAMPLES; ++i)
        digest = (digest ^ digest >> 29 ^ all[form * SAMPLES + i]) * 0x9e3779b97f4a7c15 + 1;
      printf("%08x%c", unsigned(digest >> 32), form % 10 == 9 || form + 1 == forms ? '\n' : ' ');
    }
    FILE *saved = file ? fopen(file, "wb") : nullptr;
    return saved && (fwrite(all.data(), sizeof(Bits), all.size(), saved) != all.size() || fclose(saved));
  }

  Bits *operands, *results;
  uint4 *memory;
};

/// One thread's part in one form. It has 16 bytes of global and of shared memory.
class Sample {
public:
  __device__ Sample(Test &test, uint4 *shared) : test(test), own(shared + threadIdx.x) {}

  template <class Value> __device__ Value source(char role, char kind) const {
    return bits_as<Value>(test.operands[(kind * ROLES + role - 'a') * SAMPLES + index]);
  }

  __device__ Bits global() { return Bits(fill(test.memory + index)); }
  __device__ unsigned shared() { return unsigned(__cvta_generic_to_shared(fill(own))); }

  template <class... Values> __device__ void keep(Values... values) {
    Bits all = 0;
    ((all = all * 0x100000001b3 + canonical(values)), ...);
    test.results[index] = all;
    test.results += SAMPLES;
  }

private:
  /// PTX does not say which NaN an instruction gives.
  template <class Value> __device__ static Bits canonical(Value x) { return x != x ? ~0ull : bits_as<Bits>(x); }

  __device__ uint4 *fill(uint4 *place) const {
    const unsigned first = source<unsigned>(place == own ? 'i' : 'j', 'r');
    *place = {first, source<unsigned>('h', 'r'), source<unsigned>('g', 'r'), ~first};
    return place;
  }

  Test &test;
  uint4 *own;
  int index = blockIdx.x * BLOCK + threadIdx.x;
};

/// For approximate instructions, whose last bits differ.
__device__ inline bool is_near(double found, double exact) {
  const bool is_extreme = !(fabs(exact) > 1e-3 && fabs(exact) < 6e4);
  if (found != found || exact != exact)
    return (found != found) == (exact != exact);
  return is_extreme ? (fabs(found) < 1) == (fabs(exact) < 1) : fabs(found / exact - 1) < 4e-3;
}
