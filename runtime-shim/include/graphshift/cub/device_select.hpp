// Device-wide selection and partition.
#ifndef GRAPHSHIFT_CUB_DEVICE_SELECT_HPP
#define GRAPHSHIFT_CUB_DEVICE_SELECT_HPP

#include "device_call.hpp"

namespace gs::cub {

struct DeviceSelect {
  template <class In, class Flags, class Out, class Count, class Predicate>
  static gsError_t FlaggedIf(void *storage, size_t &bytes, In in, Flags flags, Out out, Count count,
                             detail::offset n, Predicate predicate, gsStream_t stream = nullptr) {
    return keep(storage, bytes, in, out, count, n, stream,
                detail::steps::satisfying(flags, predicate));
  }

  template <class In, class Flags, class Out, class Count, detail::if_not_number<Count> = 0>
  static gsError_t Flagged(void *storage, size_t &bytes, In in, Flags flags, Out out, Count count,
                           detail::offset n, gsStream_t stream = nullptr) {
    return FlaggedIf(storage, bytes, in, flags, out, count, n, CastOp<bool>(), stream);
  }

  template <class In, class Out, class Count, class Predicate, detail::if_not_number<Count> = 0>
  static gsError_t If(void *storage, size_t &bytes, In in, Out out, Count count, detail::offset n,
                      Predicate predicate, gsStream_t stream = nullptr) {
    return FlaggedIf(storage, bytes, in, in, out, count, n, predicate, stream);
  }

  // The same in place.
  template <class It, class Flags, class Count>
  static gsError_t Flagged(void *storage, size_t &bytes, It items, Flags flags, Count count,
                           detail::offset n, gsStream_t stream = nullptr) {
    return Flagged(storage, bytes, items, flags, items, count, n, stream);
  }
  template <class It, class Count, class Predicate>
  static gsError_t If(void *storage, size_t &bytes, It items, Count count, detail::offset n,
                      Predicate predicate, gsStream_t stream = nullptr) {
    return If(storage, bytes, items, items, count, n, predicate, stream);
  }

  template <class In, class Out, class Count>
  static gsError_t Unique(void *storage, size_t &bytes, In in, Out out, Count count,
                          detail::offset n, gsStream_t stream = nullptr) {
    return keep(storage, bytes, in, out, count, n, stream,
                detail::steps::run_starts(in, Equality()));
  }

  template <class Keys, class In, class KeysOut, class Out, class Count>
  static gsError_t UniqueByKey(void *storage, size_t &bytes, Keys keys, In in, KeysOut keys_out,
                               Out out, Count count, detail::offset n,
                               gsStream_t stream = nullptr) {
    return keep(storage, bytes, thrust::make_zip_iterator(keys, in),
                thrust::make_zip_iterator(keys_out, out), count, n, stream,
                detail::steps::run_starts(keys, Equality()));
  }

private:
  template <class In, class Out, class Count, class Keep>
  static gsError_t keep(void *storage, size_t &bytes, In in, Out out, Count count, detail::offset n,
                        gsStream_t stream, Keep test) {
    return detail::call(storage, bytes, stream, "cub::DeviceSelect", [=](detail::on_queue on) {
      detail::write(on, count, detail::steps::move_kept(on, in, n, out, test));
    });
  }
};

/// The items that are not selected follow the others, in reverse.
struct DevicePartition {
  template <class In, class Flags, class Out, class Count>
  static gsError_t Flagged(void *storage, size_t &bytes, In in, Flags flags, Out out, Count count,
                           detail::offset n, gsStream_t stream = nullptr) {
    return split(storage, bytes, in, out, count, n, stream,
                 detail::steps::satisfying(flags, CastOp<bool>()));
  }

  template <class In, class Out, class Count, class Predicate>
  static gsError_t If(void *storage, size_t &bytes, In in, Out out, Count count, detail::offset n,
                      Predicate predicate, gsStream_t stream = nullptr) {
    return split(storage, bytes, in, out, count, n, stream,
                 detail::steps::satisfying(in, predicate));
  }

private:
  template <class In, class Out, class Count, class Keep>
  static gsError_t split(void *storage, size_t &bytes, In in, Out out, Count count,
                         detail::offset n, gsStream_t stream, Keep test) {
    return detail::call(storage, bytes, stream, "cub::DevicePartition", [=](detail::on_queue on) {
      detail::write(on, count, detail::steps::split_kept(on, in, n, out, test));
    });
  }
};

} // namespace gs::cub

#endif
