// Device-wide prefix scans.
#ifndef GRAPHSHIFT_CUB_DEVICE_SCAN_HPP
#define GRAPHSHIFT_CUB_DEVICE_SCAN_HPP

#include "device_call.hpp"
#include "warp.hpp"

namespace gs::cub {

struct DeviceScan {
  template <class In, class Out, class Op, detail::if_not_number<Op> = 0>
  static gsError_t InclusiveScan(void *storage, size_t &bytes, In in, Out out, Op op,
                                 detail::offset n, gsStream_t stream = nullptr) {
    using Total = detail::accumulator_t<Op, detail::value_t<In>, detail::value_t<In>>;
    return detail::call(storage, bytes, stream, name,
                        [=](detail::on_queue on) { on.scan<Total>(in, n, out, op); });
  }

  template <class In, class Out, class Op, class T>
  static gsError_t InclusiveScanInit(void *storage, size_t &bytes, In in, Out out, Op op, T start,
                                     detail::offset n, gsStream_t stream = nullptr) {
    using Total = detail::accumulator_t<Op, T, detail::value_t<In>>;
    return InclusiveScan(storage, bytes, detail::steps::started_at<Total>(start, in, op), out, op,
                         n, stream);
  }

  template <class In, class Out, class Op, class T, class = detail::value_t<Out>>
  static gsError_t ExclusiveScan(void *storage, size_t &bytes, In in, Out out, Op op, T start,
                                 detail::offset n, gsStream_t stream = nullptr) {
    using Total = detail::accumulator_t<Op, T, detail::value_t<In>>;
    return detail::call(storage, bytes, stream, name,
                        [=](detail::on_queue on) { on.scan_from(Total(start), in, n, out, op); });
  }

  template <class In, class Out, detail::if_not_number<Out> = 0>
  static gsError_t InclusiveSum(void *storage, size_t &bytes, In in, Out out, detail::offset n,
                                gsStream_t stream = nullptr) {
    return InclusiveScan(storage, bytes, in, out, Sum(), n, stream);
  }

  template <class In, class Out, detail::if_not_number<Out> = 0>
  static gsError_t ExclusiveSum(void *storage, size_t &bytes, In in, Out out, detail::offset n,
                                gsStream_t stream = nullptr) {
    return ExclusiveScan(storage, bytes, in, out, Sum(), detail::value_t<In>(), n, stream);
  }

  // The same in place.
  template <class It, class Op>
  static gsError_t InclusiveScan(void *storage, size_t &bytes, It items, Op op, detail::offset n,
                                 gsStream_t stream = nullptr) {
    return InclusiveScan(storage, bytes, items, items, op, n, stream);
  }
  template <class It, class Op, class T, class = detail::if_operator<Op, T>>
  static gsError_t ExclusiveScan(void *storage, size_t &bytes, It items, Op op, T start,
                                 detail::offset n, gsStream_t stream = nullptr) {
    return ExclusiveScan(storage, bytes, items, items, op, start, n, stream);
  }
  template <class It>
  static gsError_t InclusiveSum(void *storage, size_t &bytes, It items, detail::offset n,
                                gsStream_t stream = nullptr) {
    return InclusiveSum(storage, bytes, items, items, n, stream);
  }
  template <class It>
  static gsError_t ExclusiveSum(void *storage, size_t &bytes, It items, detail::offset n,
                                gsStream_t stream = nullptr) {
    return ExclusiveSum(storage, bytes, items, items, n, stream);
  }

  template <class Keys, class In, class Out, class Op, class Equal = Equality>
  static gsError_t InclusiveScanByKey(void *storage, size_t &bytes, Keys keys, In in, Out out,
                                      Op op, detail::offset n, Equal equal = {},
                                      gsStream_t stream = nullptr) {
    using Total = detail::accumulator_t<Op, detail::value_t<In>, detail::value_t<In>>;
    return detail::call(storage, bytes, stream, name, [=](detail::on_queue on) {
      detail::steps::inclusive_scan_runs<Total>(on, keys, n, in, out, equal, op);
    });
  }

  template <class Keys, class In, class Out, class Op, class T, class Equal = Equality>
  static gsError_t ExclusiveScanByKey(void *storage, size_t &bytes, Keys keys, In in, Out out,
                                      Op op, T start, detail::offset n, Equal equal = {},
                                      gsStream_t stream = nullptr) {
    using Total = detail::accumulator_t<Op, T, detail::value_t<In>>;
    return detail::call(storage, bytes, stream, name, [=](detail::on_queue on) {
      detail::steps::exclusive_scan_runs(on, keys, n, in, out, Total(start), equal, op);
    });
  }

  template <class Keys, class In, class Out, class Equal = Equality>
  static gsError_t InclusiveSumByKey(void *storage, size_t &bytes, Keys keys, In in, Out out,
                                     detail::offset n, Equal equal = {},
                                     gsStream_t stream = nullptr) {
    return InclusiveScanByKey(storage, bytes, keys, in, out, Sum(), n, equal, stream);
  }

  template <class Keys, class In, class Out, class Equal = Equality>
  static gsError_t ExclusiveSumByKey(void *storage, size_t &bytes, Keys keys, In in, Out out,
                                     detail::offset n, Equal equal = {},
                                     gsStream_t stream = nullptr) {
    return ExclusiveScanByKey(storage, bytes, keys, in, out, Sum(), detail::value_t<In>(), n, equal,
                              stream);
  }

private:
  static constexpr const char *name = "cub::DeviceScan";
};

} // namespace gs::cub

#endif
