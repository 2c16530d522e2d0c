// A sparse matrix on the host, in double precision, and its orderings.
#ifndef GRAPHSHIFT_LIBRARIES_SOLVER_SPARSE_MATRIX_HPP
#define GRAPHSHIFT_LIBRARIES_SOLVER_SPARSE_MATRIX_HPP

#include "../../onemkl.hpp"

#include <mkl_types.h>

#include <algorithm>
#include <numeric>

namespace gs::solver::sparse {

using index = MKL_INT;
using indices = std::vector<index>;

template <class V> struct entry {
  index row, column;
  V value;
};

/// CSR from 0, with sorted rows. Entries of one place are summed.
template <class V> struct matrix {
  matrix(index rows, index width, std::vector<entry<V>> all) : m(rows), n(width), offsets(m + 1) {
    std::stable_sort(all.begin(), all.end(), [](const auto &a, const auto &b) {
      return std::pair(a.row, a.column) < std::pair(b.row, b.column);
    });
    for (const auto &[row, column, value] : all) {
      if (offsets[row + 1] && columns.back() == column)
        values.back() += value;
      else
        ++offsets[row + 1], columns.push_back(column), values.push_back(value);
    }
    std::partial_sum(offsets.begin(), offsets.end(), offsets.begin());
  }

  template <class Use> void for_each(Use use) const {
    for (index row = 0; row < m; ++row)
      for (index at = offsets[row]; at < offsets[row + 1]; ++at)
        use(row, columns[at], values[at]);
  }

  /// The matrix of what `change(entries, row, column, value)` adds for each entry.
  template <class Change> matrix rebuilt(Change change, V diagonal = {}) const {
    std::vector<entry<V>> all;
    for (index i = 0; i < std::min(m, n); ++i)
      all.push_back({i, i, diagonal});
    for_each([&](index row, index column, V value) { change(all, row, column, value); });
    return {m, n, all};
  }

  /// With `diagonal` added, and so with the whole diagonal stored.
  matrix shifted(V diagonal) const {
    return rebuilt([](auto &all, index i, index j, V it) { all.push_back({i, j, it}); }, diagonal);
  }

  std::vector<V> times(const std::vector<V> &x) const {
    std::vector<V> y(m);
    for_each([&](index row, index column, V value) { y[row] += value * x[column]; });
    return y;
  }

  index m, n;
  indices offsets, columns;
  std::vector<V> values;
};

/// Throws unless `order` is a permutation.
inline indices inverse_of(const indices &order) {
  indices places(order.size(), -1);
  for (size_t i = 0; i < order.size(); ++i) {
    if (size_t(order[i]) >= order.size() || places[order[i]] >= 0)
      throw std::invalid_argument("an ordering is not a permutation");
    places[order[i]] = i;
  }
  return places;
}

/// Reverse Cuthill-McKee, which oneMKL lacks.
template <class V> indices narrow_band_order(const matrix<V> &a) {
  const auto graph = a.rebuilt([](auto &all, index i, index j, V it) {
    all.push_back({i, j, it}), all.push_back({j, i, it});
  });
  const auto by_degree = [&](index i, index j) {
    return graph.offsets[i + 1] - graph.offsets[i] < graph.offsets[j + 1] - graph.offsets[j];
  };
  indices roots(a.n), order;
  std::iota(roots.begin(), roots.end(), 0);
  std::stable_sort(roots.begin(), roots.end(), by_degree);
  std::vector<bool> is_seen(a.n);
  const auto visit = [&](index node) {
    if (!is_seen[node])
      is_seen[node] = true, order.push_back(node);
  };
  for (const index root : roots) {
    size_t next = order.size();
    for (visit(root); next < order.size(); ++next) {
      const index node = order[next], known = order.size();
      for (index at = graph.offsets[node]; at < graph.offsets[node + 1]; ++at)
        visit(graph.columns[at]);
      std::stable_sort(order.begin() + known, order.end(), by_degree);
    }
  }
  return {order.rbegin(), order.rend()};
}

} // namespace gs::solver::sparse

#endif
