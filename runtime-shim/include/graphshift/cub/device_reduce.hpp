// Device-wide reductions: of a range, of its segments, of its runs, and into a histogram.
#ifndef GRAPHSHIFT_CUB_DEVICE_REDUCE_HPP
#define GRAPHSHIFT_CUB_DEVICE_REDUCE_HPP

#include "../device/atomics.hpp"
#include "device_call.hpp"

namespace gs::cub {
namespace detail {

template <class In, class Less, class Write>
gsError_t find_extreme(void *storage, size_t &bytes, In in, offset n, gsStream_t stream,
                       Less before, value_t<In> when_empty, Write write) {
  return call(storage, bytes, stream, "cub::DeviceReduce", [=](on_queue on) {
    // For an empty range CUB reports the place 1.
    const offset place = n > 0 ? steps::least(on, in, n, before) : 1;
    on.each(1, [=](offset) { write(place, n > 0 ? value_t<In>(at(in, place)) : when_empty); });
  });
}

/// Calls `write(segment, total)`. `read` takes an item's index and its place in its segment.
template <class T, class Begins, class Ends, class Read, class Op, class Write>
void reduce_segments(on_queue on, offset segments, Begins begins, Ends ends, T start, Op op,
                     Read read, Write write) {
  // Several work-items share a segment, which matters when there are few long ones.
  const offset parts = std::clamp<offset>(65536 / std::max<offset>(segments, 1), 1, 256);
  const auto bounds = [=](offset segment, offset part) {
    const offset first = at(begins, segment), n = std::max<offset>(at(ends, segment) - first, 0);
    return std::pair(first + n * part / parts, first + n * (part + 1) / parts);
  };
  const auto totals = on.array<T>(segments * parts);
  on.each(segments * parts, [=, to = totals.get()](offset i) mutable {
    const offset first = at(begins, i / parts);
    const auto [from, end] = bounds(i / parts, i % parts);
    if (from == end)
      return;
    T total = read(from, from - first);
    for (offset next = from + 1; next < end; ++next)
      total = op(total, T(read(next, next - first)));
    to[i] = total;
  });
  on.each(segments, [=, part_total = totals.get()](offset segment) mutable {
    T total = start;
    for (offset part = 0; part < parts; ++part)
      if (const auto [from, end] = bounds(segment, part); from != end)
        total = op(total, part_total[segment * parts + part]);
    write(segment, total);
  });
}

/// `bin_of` gives a negative number for a sample that is out of range.
template <class In, class Counter, class BinOf>
gsError_t histogram(void *storage, size_t &bytes, In in, Counter *bins, int bin_count, offset n,
                    gsStream_t stream, BinOf bin_of) {
  return call(storage, bytes, stream, "cub::DeviceHistogram", [=](on_queue on) {
    on.each(bin_count, [=](offset bin) { bins[bin] = 0; });
    on.each(n, [=](offset i) {
      if (const int bin = bin_of(at(in, i)); bin >= 0 && bin < bin_count)
        gs::atomicAdd(bins + bin, Counter(1));
    });
  });
}

} // namespace detail

struct DeviceReduce {
  template <class In, class Out, class Op, class F, class T>
  static gsError_t TransformReduce(void *storage, size_t &bytes, In in, Out out, detail::offset n,
                                   Op op, F f, T start, gsStream_t stream = nullptr) {
    const auto read = [=](detail::offset i) mutable { return f(detail::at(in, i)); };
    using Item = std::invoke_result_t<std::remove_const_t<decltype(read)> &, detail::offset>;
    using Total = detail::accumulator_t<Op, T, Item>;
    return detail::call(storage, bytes, stream, "cub::DeviceReduce", [=](detail::on_queue on) {
      detail::write(on, out, on.reduce(n, Total(start), op, read));
    });
  }

  template <class In, class Out, class Op, class T>
  static gsError_t Reduce(void *storage, size_t &bytes, In in, Out out, detail::offset n, Op op,
                          T start, gsStream_t stream = nullptr) {
    return TransformReduce(storage, bytes, in, out, n, op, thrust::identity<detail::value_t<In>>(),
                           start, stream);
  }

  template <class In, class Out>
  static gsError_t Sum(void *storage, size_t &bytes, In in, Out out, detail::offset n,
                       gsStream_t stream = nullptr) {
    return Reduce(storage, bytes, in, out, n, cub::Sum(), detail::result_t<Out, In>(), stream);
  }

#define GS_DETAIL_EXTREME(Name, Less, Empty)                                                       \
  template <class In, class Out>                                                                   \
  static gsError_t Name(void *storage, size_t &bytes, In in, Out out, detail::offset n,            \
                        gsStream_t stream = nullptr) {                                             \
    return Reduce(storage, bytes, in, out, n, cub::Name(), Traits<detail::value_t<In>>::Empty(),   \
                  stream);                                                                         \
  }                                                                                                \
  template <class In, class Out>                                                                   \
  static gsError_t Arg##Name(void *storage, size_t &bytes, In in, Out out, detail::offset n,       \
                             gsStream_t stream = nullptr) {                                        \
    return detail::find_extreme(storage, bytes, in, n, stream, Less(),                             \
                                Traits<detail::value_t<In>>::Empty(),                              \
                                [=](detail::offset place, auto value) {                            \
                                  detail::at(out, 0) = detail::value_t<Out>(place, value);         \
                                });                                                                \
  }                                                                                                \
  template <class In, class Out, class Place, detail::if_not_number<Place> = 0>                    \
  static gsError_t Arg##Name(void *storage, size_t &bytes, In in, Out out, Place place_out,        \
                             detail::offset n, gsStream_t stream = nullptr) {                      \
    return detail::find_extreme(storage, bytes, in, n, stream, Less(),                             \
                                Traits<detail::value_t<In>>::Empty(),                              \
                                [=](detail::offset place, auto value) {                            \
                                  detail::at(out, 0) = value;                                      \
                                  detail::at(place_out, 0) = place;                                \
                                });                                                                \
  }
  GS_DETAIL_EXTREME(Min, thrust::less<>, Max)
  GS_DETAIL_EXTREME(Max, thrust::greater<>, Lowest)
#undef GS_DETAIL_EXTREME

  template <class Keys, class KeysOut, class In, class Out, class Count, class Op>
  static gsError_t ReduceByKey(void *storage, size_t &bytes, Keys keys, KeysOut keys_out, In in,
                               Out out, Count runs, Op op, detail::offset n,
                               gsStream_t stream = nullptr) {
    using Total = detail::accumulator_t<Op, detail::value_t<In>, detail::value_t<In>>;
    return detail::call(storage, bytes, stream, "cub::ReduceByKey", [=](detail::on_queue on) {
      detail::write(
          on, runs,
          detail::steps::reduce_runs<Total>(on, keys, n, in, keys_out, out, Equality(), op));
    });
  }
};

struct DeviceRunLengthEncode {
  template <class In, class Out, class Lengths, class Count>
  static gsError_t Encode(void *storage, size_t &bytes, In in, Out out, Lengths lengths, Count runs,
                          detail::offset n, gsStream_t stream = nullptr) {
    return DeviceReduce::ReduceByKey(storage, bytes, in, out,
                                     thrust::constant_iterator<detail::offset>(1), lengths, runs,
                                     Sum(), n, stream);
  }
};

struct DeviceSegmentedReduce {
  template <class In, class Out, class Begins, class Ends, class Op, class T>
  static gsError_t Reduce(void *storage, size_t &bytes, In in, Out out, detail::offset segments,
                          Begins begins, Ends ends, Op op, T start, gsStream_t stream = nullptr) {
    using Total = detail::accumulator_t<Op, T, detail::value_t<In>>;
    return detail::call(storage, bytes, stream, name, [=](detail::on_queue on) {
      detail::reduce_segments(
          on, segments, begins, ends, Total(start), op,
          [=](detail::offset i, detail::offset) -> Total { return detail::at(in, i); },
          [=](detail::offset segment, Total total) { detail::at(out, segment) = total; });
    });
  }

  template <class In, class Out, class Begins, class Ends>
  static gsError_t Sum(void *storage, size_t &bytes, In in, Out out, detail::offset segments,
                       Begins begins, Ends ends, gsStream_t stream = nullptr) {
    return Reduce(storage, bytes, in, out, segments, begins, ends, cub::Sum(),
                  detail::result_t<Out, In>(), stream);
  }

#define GS_DETAIL_EXTREME(Name, Empty)                                                             \
  template <class In, class Out, class Begins, class Ends>                                         \
  static gsError_t Name(void *storage, size_t &bytes, In in, Out out, detail::offset segments,     \
                        Begins begins, Ends ends, gsStream_t stream = nullptr) {                   \
    return Reduce(storage, bytes, in, out, segments, begins, ends, cub::Name(),                    \
                  Traits<detail::value_t<In>>::Empty(), stream);                                   \
  }                                                                                                \
  template <class In, class Out, class Begins, class Ends>                                         \
  static gsError_t Arg##Name(void *storage, size_t &bytes, In in, Out out,                         \
                             detail::offset segments, Begins begins, Ends ends,                    \
                             gsStream_t stream = nullptr) {                                        \
    return find_extremes(storage, bytes, in, out, segments, begins, ends, stream,                  \
                         cub::Arg##Name(), Traits<detail::value_t<In>>::Empty());                  \
  }
  GS_DETAIL_EXTREME(Min, Max)
  GS_DETAIL_EXTREME(Max, Lowest)
#undef GS_DETAIL_EXTREME

private:
  static constexpr const char *name = "cub::DeviceSegmentedReduce";

  template <class In, class Out, class Begins, class Ends, class Op, class T>
  static gsError_t find_extremes(void *storage, size_t &bytes, In in, Out out,
                                 detail::offset segments, Begins begins, Ends ends,
                                 gsStream_t stream, Op op, T when_empty) {
    using Pair = KeyValuePair<detail::offset, T>;
    return detail::call(storage, bytes, stream, name, [=](detail::on_queue on) {
      detail::reduce_segments(
          on, segments, begins, ends, Pair(-1, when_empty),
          [=](Pair a, Pair b) { return a.key < 0 ? b : op(a, b); },
          [=](detail::offset i, detail::offset place) { return Pair(place, detail::at(in, i)); },
          [=](detail::offset segment, Pair found) {
            detail::at(out, segment) =
                detail::value_t<Out>(found.key < 0 ? 1 : found.key, found.value);
          });
    });
  }
};

struct DeviceHistogram {
  template <class In, class Counter, class Level>
  static gsError_t HistogramEven(void *storage, size_t &bytes, In in, Counter *bins, int levels,
                                 Level lower, Level upper, detail::offset n,
                                 gsStream_t stream = nullptr) {
    using T = std::common_type_t<Level, detail::value_t<In>>;
    return detail::histogram(storage, bytes, in, bins, levels - 1, n, stream, [=](T sample) {
      if (!(sample >= T(lower) && sample < T(upper)))
        return -1;
      if constexpr (std::is_integral_v<T>)
        return int((uint64_t(sample) - lower) * (levels - 1) / (uint64_t(upper) - lower));
      else
        return int((sample - T(lower)) * (T(levels - 1) / T(upper - lower)));
    });
  }

  template <class In, class Counter, class Level>
  static gsError_t HistogramRange(void *storage, size_t &bytes, In in, Counter *bins, int levels,
                                  const Level *edges, detail::offset n,
                                  gsStream_t stream = nullptr) {
    return detail::histogram(storage, bytes, in, bins, levels - 1, n, stream, [=](Level sample) {
      return int(std::upper_bound(edges, edges + levels, sample) - edges) - 1;
    });
  }
};

} // namespace gs::cub

#endif
