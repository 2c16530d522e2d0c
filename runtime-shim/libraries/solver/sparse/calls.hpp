// cuSOLVER's sparse calls. Those for the device copy their operands to the host, in stream order.
#ifndef GRAPHSHIFT_LIBRARIES_SOLVER_SPARSE_CALLS_HPP
#define GRAPHSHIFT_LIBRARIES_SOLVER_SPARSE_CALLS_HPP

#include "../../define.hpp"
#include "../../sparse/matrix_options.hpp"
#include "factors.hpp"

#include <graphshift/solver_sparse.h>

#include <cstdio>
#include <mutex>
#include <optional>

struct gssolverSpContext {
  gsStream_t stream = nullptr;
};

namespace gs::solver::sparse {

using handle = gssolverSpHandle_t;
using status = gssolverStatus_t;
using options = gssparseMatDescr_t;
inline constexpr status success = GSSOLVER_STATUS_SUCCESS, invalid = GSSOLVER_STATUS_INVALID_VALUE;

enum side { host, device };

template <class T>
using wide =
    std::conditional_t<onemkl::is_complex<onemkl::standard<T>>, std::complex<double>, double>;

/// The program's arrays, which are on the host if there is no queue.
struct memory {
  template <class T> std::vector<T> copy_of(const T *from, size_t count) const {
    return queue ? onemkl::download<T>(*queue, from, count) : std::vector<T>(from, from + count);
  }
  template <class T> std::vector<wide<T>> read(const T *from, size_t count) const {
    const auto items = copy_of(onemkl::as_standard(from), count);
    return {items.begin(), items.end()};
  }
  template <class T, class V> void write(T *to, const std::vector<V> &values) const {
    const std::vector<onemkl::standard<T>> items(values.begin(), values.end());
    if (queue)
      onemkl::upload(*queue, to, items);
    else
      std::copy(items.begin(), items.end(), onemkl::as_standard(to));
  }
  sycl::queue *queue = nullptr;
};

template <side Side, class Work> status perform(gsStream_t stream, Work work) {
  if constexpr (Side == device) {
    const gsError_t error = gs::submit(
        stream, [=](sycl::queue &queue) { queue.wait_and_throw(), work(memory{&queue}); },
        "oneMKL's sparse solver");
    return !error                             ? success
           : error == gsErrorMemoryAllocation ? GSSOLVER_STATUS_ALLOC_FAILED
                                              : GSSOLVER_STATUS_EXECUTION_FAILED;
  }
  try {
    work(memory{});
    return success;
  } catch (const std::bad_alloc &) {
    return GSSOLVER_STATUS_ALLOC_FAILED;
  } catch (const std::exception &failure) {
    std::fprintf(stderr, "graphshift: %s\n", failure.what());
    return dynamic_cast<const std::logic_error *>(&failure) ? invalid
                                                            : GSSOLVER_STATUS_EXECUTION_FAILED;
  }
}

/// For work that gives the host a result, which a capture cannot allow.
template <side Side, class Work> status await(gsStream_t stream, Work work) {
  if (Side == device && gsStreamSynchronize(stream))
    return GSSOLVER_STATUS_INTERNAL_ERROR;
  const status outcome = perform<Side>(stream, work);
  return Side == device && gsStreamSynchronize(stream) ? GSSOLVER_STATUS_EXECUTION_FAILED : outcome;
}

struct pattern {
  pattern(handle h, int m, int n, int count, options kind, const int *offsets, const int *columns,
          bool has_rest = true)
      : m(m), n(n), count(count), base(kind ? kind->base : 0), offsets(offsets), columns(columns),
        refusal(!h ? GSSOLVER_STATUS_NOT_INITIALIZED
                : !kind || m <= 0 || n <= 0 || count <= 0 || !offsets || !columns || !has_rest
                    ? invalid
                : kind->type ? GSSOLVER_STATUS_MATRIX_TYPE_NOT_SUPPORTED
                             : success) {}

  template <class V>
  std::vector<entry<V>> entries(memory from, const std::vector<V> &values) const {
    const auto starts = from.copy_of(offsets, m + 1), places = from.copy_of(columns, count);
    if (starts[0] != base || starts[m] - base > count ||
        !std::is_sorted(starts.begin(), starts.end()))
      throw std::out_of_range("a sparse matrix's offsets do not fit its base and count");
    std::vector<entry<V>> all;
    for (int row = 0; row < m; ++row) {
      for (int at = starts[row] - base; at < starts[row + 1] - base; ++at) {
        if (places[at] < base || places[at] - base >= n)
          throw std::out_of_range("a sparse matrix has an index outside its size");
        all.push_back({row, places[at] - base, values[at]});
      }
    }
    return all;
  }
  template <class T> matrix<wide<T>> with(memory from, const T *values) const {
    return {m, n, entries(from, from.read(values, count))};
  }
  matrix<double> ones() const { return {m, n, entries({}, std::vector(count, 1.0))}; }

  int m, n, count, base;
  const int *offsets, *columns;
  status refusal;
};

template <class Order> status give_order(const pattern &a, int *to, Order order) {
  return a.refusal ? a.refusal
                   : perform<host>(nullptr, [&](memory at) { at.write(to, order(a.ones())); });
}
inline status order_for_band(handle h, int n, int count, options kind, const int *offsets,
                             const int *columns, int *to) {
  return give_order({h, n, n, count, kind, offsets, columns, bool(to)}, to,
                    narrow_band_order<double>);
}
template <ordering How>
status order_for_fill(handle h, int n, int count, options kind, const int *offsets,
                      const int *columns, int *to) {
  return give_order({h, n, n, count, kind, offsets, columns, bool(to)}, to,
                    [](const auto &a) { return low_fill_order(a, How); });
}
inline status dissect(handle h, int n, int count, options kind, const int *offsets,
                      const int *columns, const int64_t *, int *to) {
  return order_for_fill<ordering::nested_dissection>(h, n, count, kind, offsets, columns, to);
}

inline status is_symmetric(handle h, int n, int count, options kind, const int *starts,
                           const int *ends, const int *columns, int *answer) {
  const pattern a(h, n, n, count, kind, starts, columns, ends && answer);
  return a.refusal ? a.refusal : perform<host>(nullptr, [&](memory) {
    std::vector<std::pair<int, int>> places;
    for (int row = 0; row < n; ++row)
      for (int at = starts[row]; at < ends[row]; ++at)
        places.emplace_back(row, columns[at - a.base] - a.base);
    std::sort(places.begin(), places.end());
    *answer = std::all_of(places.begin(), places.end(), [&](auto it) {
      return std::binary_search(places.begin(), places.end(), std::pair(it.second, it.first));
    });
  });
}

template <class V, class T>
void give_matrix(matrix<V> a, int base, T *values, int *offsets, int *columns) {
  for (indices *numbers : {&a.offsets, &a.columns})
    for (index &it : *numbers)
      it += base;
  memory().write(offsets, a.offsets), memory().write(columns, a.columns);
  if (values)
    memory().write(values, a.values);
}

inline status permute(handle h, int m, int n, int count, options kind, int *offsets, int *columns,
                      const int *p, const int *q, int *map, void *) {
  const pattern a(h, m, n, count, kind, offsets, columns, p && q);
  return a.refusal ? a.refusal : perform<host>(nullptr, [&](memory from) {
    const indices rows = inverse_of({p, p + m}), places = inverse_of({q, q + n});
    auto all = a.entries(from, map ? from.copy_of(map, count) : std::vector<int>(count));
    for (entry<int> &it : all)
      it = {rows[it.row], places[it.column], it.value};
    const matrix<int> moved(m, n, all);
    if (moved.values.size() != all.size())
      throw std::invalid_argument("a sparse matrix has two entries in one place");
    give_matrix(moved, a.base, map, offsets, columns);
  });
}

template <side Side, method How, class T>
status solve_at_once(handle h, int n, int count, options kind, const T *values, const int *offsets,
                     const int *columns, const T *b, double tolerance, int, T *x,
                     int *singularity) {
  const pattern a(h, n, n, count, kind, offsets, columns, values && b && x && singularity);
  return a.refusal ? a.refusal : await<Side>(h->stream, [=](memory at) {
    const auto found = factorise(a.with(at, values), How);
    *singularity = found->zero_pivot(tolerance);
    // This one call of cuSOLVER's counts from 1.
    *singularity += Side == device && How == method::cholesky && *singularity >= 0;
    at.write(x, found->solve(at.read(b, n)));
  });
}

template <class T>
status solve_batch(handle h, int m, int n, int count, options kind, const T *values,
                   const int *offsets, const int *columns, const T *b, T *x, int batch,
                   gssolverCsrqrInfo_t info, void *) {
  const pattern a(h, m, n, count, kind, offsets, columns,
                  values && b && x && info && m >= n && batch > 0);
  return a.refusal ? a.refusal : perform<device>(h->stream, [=](memory at) {
    for (index i = 0; i < batch; ++i)
      at.write(x + i * n,
               factorise(a.with(at, values + i * count), method::qr)->solve(at.read(b + i * m, m)));
  });
}

/// What the steps of a factorisation pass on.
template <class V> struct progress {
  const matrix<V> &given() const {
    return a ? *a : throw std::logic_error("a sparse factorisation has no matrix of this type yet");
  }
  factors<V> &done() const {
    return found ? *found : throw std::logic_error("a sparse matrix was not yet factorised");
  }
  const explicit_lu<V> &extracted() { return lu ? *lu : lu.emplace(given()); }
  template <class T> void solve(memory at, const T *b, T *x) const {
    at.write(x, done().solve(at.read(b, given().m)));
  }

  std::optional<matrix<V>> a;
  std::unique_ptr<factors<V>> found;
  std::optional<explicit_lu<V>> lu;
};

template <side Side, method How> struct steps {
  struct state {
    std::mutex mutex;
    std::tuple<progress<double>, progress<std::complex<double>>> of_type;
  };

  /// The work may be a graph's, and outlive this.
  template <class T, class Work> status issue(handle h, Work work) const {
    return !h ? GSSOLVER_STATUS_NOT_INITIALIZED
              : perform<Side>(h->stream, [work, it = shared](memory at) {
                  const std::lock_guard lock(it->mutex);
                  work(at, std::get<progress<wide<T>>>(it->of_type));
                });
  }
  template <class T, class Work>
  status set(handle h, const pattern &a, const T *values, Work then) const {
    return a.refusal ? a.refusal : issue<T>(h, [=, it = shared](memory at, auto &now) {
      it->of_type = {};
      now.a = a.with(at, values);
      then(now);
    });
  }

  static constexpr side where = Side;
  static constexpr method how = How;
  std::shared_ptr<state> shared = std::make_shared<state>();
};

/// oneMKL's analysis needs the values, so it is part of the factorisation.
inline status analyse_tall(handle h, int m, int n, int count, options kind, const int *offsets,
                           const int *columns, void *info) {
  return pattern(h, m, n, count, kind, offsets, columns, info && m >= n).refusal;
}
inline status analyse(handle h, int n, int count, options kind, const int *offsets,
                      const int *columns, void *info) {
  return analyse_tall(h, n, n, count, kind, offsets, columns, info);
}

template <class T, class Info, class... Unused>
status factor(handle h, int n, int count, options kind, const T *values, const int *offsets,
              const int *columns, Info *info, Unused...) {
  return !info ? invalid
               : info->set(h, {h, n, n, count, kind, offsets, columns, bool(values)}, values,
                           [](auto &now) { now.found = factorise(now.given(), Info::how); });
}

template <class T, class Info>
status set_up_qr(handle h, int m, int n, int count, options kind, const T *values,
                 const int *offsets, const int *columns, T shift, Info *info) {
  const wide<T> diagonal = -memory().read(&shift, 1)[0];
  return !info ? invalid
               : info->set(h, {h, m, n, count, kind, offsets, columns, values && m >= n}, values,
                           [=](auto &now) { now.a = now.a->shifted(diagonal); });
}

template <class T, class Info>
status factor_qr(handle h, int, int, int, T *b, T *x, Info *info, void *) {
  return !info ? invalid : info->template issue<T>(h, [=](memory at, auto &now) {
    now.found = factorise(now.given(), method::qr);
    if (b && x)
      now.solve(at, b, x);
  });
}

template <class T, class Info> status solve(handle h, int, const T *b, T *x, Info *info, void *) {
  return !info || !b || !x
             ? invalid
             : info->template issue<T>(h, [=](memory at, auto &now) { now.solve(at, b, x); });
}
template <class T, class Info>
status solve_qr(handle h, int m, int, T *b, T *x, Info *info, void *) {
  return solve(h, m, b, x, info, nullptr);
}

template <class T, class Info>
status zero_pivot(handle h, Info *info, double tolerance, int *position) {
  if (!h || !info || !position)
    return h ? invalid : GSSOLVER_STATUS_NOT_INITIALIZED;
  if (Info::where == device && gsStreamSynchronize(h->stream))
    return GSSOLVER_STATUS_INTERNAL_ERROR;
  return perform<host>(nullptr, [&](memory) {
    const std::lock_guard lock(info->shared->mutex);
    *position = std::get<progress<wide<T>>>(info->shared->of_type).done().zero_pivot(tolerance);
  });
}

template <class Info> status count_factors(handle h, int *lower, int *upper, Info *info) {
  if (!info || !lower || !upper)
    return invalid;
  const auto count = [=](memory, auto &now) {
    *lower = now.extracted().lower.size(), *upper = now.extracted().upper.size();
  };
  return std::get<0>(info->shared->of_type).a ? info->template issue<double>(h, count)
                                              : info->template issue<double2>(h, count);
}

template <class T, class Info>
status extract(handle h, int *p, int *q, options of_l, T *l, int *l_offsets, int *l_columns,
               options of_u, T *u, int *u_offsets, int *u_columns, Info *info, void *) {
  if (!info || !p || !q || !of_l || !of_u || !l_offsets || !u_offsets || !u_columns)
    return invalid;
  return info->template issue<T>(h, [=](memory at, auto &now) {
    const auto &lu = now.extracted();
    const index n = lu.p.size();
    at.write(p, lu.p), at.write(q, lu.q);
    give_matrix(matrix(n, n, lu.lower), of_l->base, l, l_offsets, l_columns);
    give_matrix(matrix(n, n, lu.upper), of_u->base, u, u_offsets, u_columns);
  });
}

/// The program's work space goes unused. Not 0, since programs take a null allocation for a
/// failure.
template <class... Arguments> status work_bytes(handle h, Arguments... arguments) {
  status outcome = h ? success : GSSOLVER_STATUS_NOT_INITIALIZED;
  const auto fill = [&](auto it) {
    if constexpr (std::is_same_v<decltype(it), size_t *>)
      it ? void(*it = 16) : void(outcome = invalid);
  };
  return (fill(arguments), ...), outcome;
}

template <class Object> status create(Object **made) {
  return made ? perform<host>(nullptr, [=](memory) { *made = new Object; })
              : GSSOLVER_STATUS_NOT_INITIALIZED;
}
template <class Object> status destroy(Object *object) { return delete object, success; }

inline status set_stream(handle h, gsStream_t stream) {
  return h ? (h->stream = stream, success) : GSSOLVER_STATUS_NOT_INITIALIZED;
}
inline status get_stream(handle h, gsStream_t *stream) {
  return !h ? GSSOLVER_STATUS_NOT_INITIALIZED : stream ? (*stream = h->stream, success) : invalid;
}

} // namespace gs::solver::sparse

namespace sp = gs::solver::sparse;

#define GS_SP(name, ...) GS_DEFINE(gssolverSp##name, sp::__VA_ARGS__)
#define GS_SP_INFO(kind, where, how)                                                               \
  struct gssolver##kind : sp::steps<sp::where, sp::method::how> {};                                \
  GS_SP(Create##kind, create) GS_SP(Destroy##kind, destroy)
#define GS_SP_STEPS(name, suffix, T, factor, solve)                                                \
  GS_SP(name##BufferInfo##suffix, work_bytes)                                                      \
  GS_SP(name##Factor##suffix, factor)                                                              \
  GS_SP(name##ZeroPivot##suffix, zero_pivot<T>) GS_SP(name##Solve##suffix, solve)
#define GS_SP_EITHER_SIDE(letter, suffix, where, T)                                                \
  GS_SP(letter##csrlsvqr##suffix, solve_at_once<sp::where, sp::method::qr>)                        \
  GS_SP(letter##csrlsvchol##suffix, solve_at_once<sp::where, sp::method::cholesky>)                \
  GS_SP_STEPS(letter##csrchol, suffix, T, factor, solve)                                           \
  GS_SP_STEPS(letter##csrqr, suffix, T, factor_qr, solve_qr)                                       \
  GS_SP(letter##csrqrSetup##suffix, set_up_qr)
#define GS_SP_ROUTINES(letter, T)                                                                  \
  GS_SP_EITHER_SIDE(letter, , device, T)                                                           \
  GS_SP_EITHER_SIDE(letter, Host, host, T)                                                         \
  GS_SP(letter##csrlsvluHost, solve_at_once<sp::host, sp::method::lu>)                             \
  GS_SP_STEPS(letter##csrlu, Host, T, factor, solve)                                               \
  GS_SP(letter##csrluExtractHost, extract)                                                         \
  GS_SP(letter##csrqrBufferInfoBatched, work_bytes)                                                \
  GS_SP(letter##csrqrsvBatched, solve_batch)

GS_SP(Create, create)
GS_SP(Destroy, destroy)
GS_SP(SetStream, set_stream)
GS_SP(GetStream, get_stream)
GS_SP_INFO(CsrluInfoHost, host, lu)
GS_SP_INFO(CsrqrInfoHost, host, qr)
GS_SP_INFO(CsrqrInfo, device, qr)
GS_SP_INFO(CsrcholInfoHost, host, cholesky)
GS_SP_INFO(CsrcholInfo, device, cholesky)
GS_SP(XcsrissymHost, is_symmetric)
GS_SP(XcsrsymrcmHost, order_for_band)
GS_SP(XcsrsymmdqHost, order_for_fill<sp::ordering::minimum_degree>)
GS_SP(XcsrsymamdHost, order_for_fill<sp::ordering::minimum_degree>)
GS_SP(XcsrmetisndHost, dissect)
GS_SP(Xcsrperm_bufferSizeHost, work_bytes)
GS_SP(XcsrpermHost, permute)
GS_SP(XcsrluAnalysisHost, analyse)
GS_SP(XcsrcholAnalysisHost, analyse)
GS_SP(XcsrcholAnalysis, analyse)
GS_SP(XcsrqrAnalysisHost, analyse_tall)
GS_SP(XcsrqrAnalysis, analyse_tall)
GS_SP(XcsrqrAnalysisBatched, analyse_tall)
GS_SP(XcsrluNnzHost, count_factors)
GS_SP_ROUTINES(S, float)
GS_SP_ROUTINES(D, double)
GS_SP_ROUTINES(C, gsComplex)
GS_SP_ROUTINES(Z, gsDoubleComplex)

#endif
