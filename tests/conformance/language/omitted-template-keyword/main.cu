// In device code nvcc lets a member template of a dependent class be called without the keyword `template`.
#include <cstdio>

template <class Value> struct Tile {
  Value items[4];
  template <int N> __host__ __device__ static Value scale(Value a, Value b) { return N * a + b; }
  template <int N> __host__ __device__ Value at(int offset) const { return items[N + offset]; }
  template <int N, int M> __host__ __device__ Value both(int times) const { return times * (items[N] + items[M]); }
};

template <class T, int N> __device__ int byParameter(T tile, const T *pointer) {
  return T::scale<N>(1, 2) + tile.at<N - 1>(1) + pointer->both<0, N>(2);
}

template <class Value, int N> struct User {
  using Part = Tile<Value>;
  typedef Tile<Value> Older;
  Part part;
  __device__ Value byAlias() const { return Part::scale<N>(part.at<0>(0), 1) + Older::scale<2>(3, 4); }
};

template <class Value, int N> __global__ void show(Tile<Value> tile, int limit) {
  printf("%d %d\n", Tile<Value>::scale<N>(5, 6), byParameter<Tile<Value>, N>(tile, &tile));
  printf("%d\n", User<Value, N>{tile}.byAlias());
  printf("%d\n", threadIdx.x<limit && N>(limit));
}

int main() {
  const Tile<int> tile = {{1, 20, 300, 4000}};
  show<int, 2><<<1, 1>>>(tile, 1);
  cudaDeviceSynchronize();
}
