// A matrix's entries on the host, where any format becomes any other.
#ifndef GRAPHSHIFT_LIBRARIES_SPARSE_ENTRIES_HPP
#define GRAPHSHIFT_LIBRARIES_SPARSE_ENTRIES_HPP

#include "handle.hpp"

#include <algorithm>
#include <cstring>
#include <numeric>

namespace gs::sparse {

struct entry : place {
  /// Where its value is.
  integer source;
};
using entries = std::vector<entry>;

inline std::vector<integer> read(sycl::queue &queue, indices from, integer count) {
  auto bytes = download<char>(queue, from.address, count * (from.is_wide() ? 8 : 4));
  from.address = bytes.data();
  std::vector<integer> numbers(count);
  for (integer at = 0; at < count; ++at)
    numbers[at] = from[at];
  return numbers;
}

inline void write(sycl::queue &queue, indices to, std::vector<integer> numbers) {
  for (integer &number : numbers)
    number += to.base;
  if (to.is_wide())
    upload(queue, to.address, numbers);
  else
    upload(queue, to.address, std::vector<int>(numbers.begin(), numbers.end()));
}

/// Of the matrix, or of its transpose.
inline entries entries_of(sycl::queue &queue, const sparse_matrix &matrix,
                          bool is_transposed = false) {
  if (matrix.count == 0)
    return {};
  const auto inner = read(queue, matrix.inner, matrix.count);
  const auto outer =
      read(queue, matrix.outer, matrix.is_compressed() ? matrix.lines() + 1 : matrix.count);
  entries all(matrix.count);
  integer line = 0;
  for (integer at = 0; at < matrix.count; ++at) {
    while (matrix.is_compressed() && line < matrix.lines() && outer[line + 1] <= at)
      ++line;
    const auto [row, column] =
        matrix.place_at(matrix.is_compressed() ? line : outer[at], inner[at]);
    if (row < 0 || row >= matrix.rows || column < 0 || column >= matrix.columns)
      throw std::out_of_range("a sparse matrix has an index outside its size");
    all[at] = {is_transposed ? place{column, row} : place{row, column}, at};
  }
  return all;
}

inline void sort_by_row(entries &all) {
  const auto before = [](place a, place b) {
    return a.row != b.row ? a.row < b.row : a.column < b.column;
  };
  if (!std::is_sorted(all.begin(), all.end(), before))
    std::stable_sort(all.begin(), all.end(), before);
}

inline std::vector<integer> each(const entries &all, integer entry::*part) {
  std::vector<integer> parts(all.size());
  std::transform(all.begin(), all.end(), parts.begin(), [=](const entry &it) { return it.*part; });
  return parts;
}

inline std::vector<integer> offsets_of(const entries &all, integer rows) {
  std::vector<integer> offsets(rows + 1);
  for (const entry &it : all)
    ++offsets[it.row + 1];
  std::partial_sum(offsets.begin(), offsets.end(), offsets.begin());
  return offsets;
}

/// The entries' rows are the matrix's lines.
inline void write_pattern(sycl::queue &queue, const sparse_matrix &to, const entries &sorted) {
  write(queue, to.outer,
        to.is_compressed() ? offsets_of(sorted, to.lines()) : each(sorted, &entry::row));
  write(queue, to.inner, each(sorted, &entry::column));
}

/// Puts values of `size` bytes into the entries' order.
inline void write_values(sycl::queue &queue, void *to, const entries &all,
                         const std::vector<char> &from, int size) {
  std::vector<char> ordered(all.size() * size);
  for (size_t at = 0; at < all.size(); ++at)
    std::memcpy(&ordered[at * size], &from[all[at].source * size], size);
  upload(queue, to, ordered);
}

} // namespace gs::sparse

#endif
