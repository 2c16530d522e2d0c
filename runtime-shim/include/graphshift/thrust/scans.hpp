// Prefix sums, and scans and reductions over runs of equal keys.
#ifndef GRAPHSHIFT_THRUST_SCANS_HPP
#define GRAPHSHIFT_THRUST_SCANS_HPP

#include "policies.hpp"

namespace gs::thrust {

GS_THRUST_TEMPLATE(class In, class Out, class Op = plus<>)
Out inclusive_scan(P policy, In first, In last, Out out, Op op = {}) {
  const detail::offset n = std::distance(first, last);
  detail::run(policy, "inclusive_scan",
              [=](auto on) { on.template scan<detail::value_t<In>>(first, n, out, op); });
  return detail::advanced(out, n);
}
GS_THRUST_TEMPLATE(class In, class Out, class T, class Op)
Out inclusive_scan(P policy, In first, In last, Out out, T start, Op op) {
  using Total = detail::accumulator_t<Op, T, detail::value_t<In>>;
  const detail::offset n = std::distance(first, last);
  const auto items = detail::started_at<Total>(start, first, op);
  detail::run(policy, "inclusive_scan",
              [=](auto on) { on.template scan<Total>(items, n, out, op); });
  return detail::advanced(out, n);
}

GS_THRUST_TEMPLATE(class In, class Out, class T = detail::value_t<In>, class Op = plus<>)
Out exclusive_scan(P policy, In first, In last, Out out, T start = T(), Op op = {}) {
  const detail::offset n = std::distance(first, last);
  detail::run(policy, "exclusive_scan", [=, from = detail::loaded(start)](auto on) {
    on.scan_from(from, first, n, out, op);
  });
  return detail::advanced(out, n);
}

GS_THRUST_TEMPLATE(class In, class Out, class F, class Op)
Out transform_inclusive_scan(P policy, In first, In last, Out out, F f, Op op) {
  return thrust::inclusive_scan(policy, thrust::make_transform_iterator(first, f),
                                thrust::make_transform_iterator(last, f), out, op);
}
GS_THRUST_TEMPLATE(class In, class Out, class F, class T, class Op)
Out transform_exclusive_scan(P policy, In first, In last, Out out, F f, T start, Op op) {
  return thrust::exclusive_scan(policy, thrust::make_transform_iterator(first, f),
                                thrust::make_transform_iterator(last, f), out, start, op);
}

GS_THRUST_TEMPLATE(class Keys, class In, class Out, class Equal = equal_to<>, class Op = plus<>)
Out inclusive_scan_by_key(P policy, Keys first, Keys last, In in, Out out, Equal equal = {},
                          Op op = {}) {
  const detail::offset n = std::distance(first, last);
  detail::run(policy, "inclusive_scan_by_key", [=](auto on) {
    detail::inclusive_scan_runs<detail::value_t<In>>(on, first, n, in, out, equal, op);
  });
  return detail::advanced(out, n);
}

GS_THRUST_TEMPLATE(class Keys, class In, class Out, class T = detail::value_t<In>,
                   class Equal = equal_to<>, class Op = plus<>)
Out exclusive_scan_by_key(P policy, Keys first, Keys last, In in, Out out, T start = T(),
                          Equal equal = {}, Op op = {}) {
  const detail::offset n = std::distance(first, last);
  detail::run(policy, "exclusive_scan_by_key", [=](auto on) {
    detail::exclusive_scan_runs(on, first, n, in, out, start, equal, op);
  });
  return detail::advanced(out, n);
}

GS_THRUST_TEMPLATE(class Keys, class In, class KeysOut, class Out, class Equal = equal_to<>,
                   class Op = plus<>)
pair<KeysOut, Out> reduce_by_key(P policy, Keys first, Keys last, In in, KeysOut keys_out, Out out,
                                 Equal equal = {}, Op op = {}) {
  using Total = detail::accumulator_t<Op, detail::value_t<In>, detail::value_t<In>>;
  const detail::offset n = std::distance(first, last);
  const detail::offset runs = detail::fetch(policy, "reduce_by_key", [=](auto on) {
    return detail::reduce_runs<Total>(on, first, n, in, keys_out, out, equal, op);
  });
  return {detail::advanced(keys_out, runs), detail::advanced(out, runs)};
}

GS_THRUST_WITHOUT_POLICY(exclusive_scan)
GS_THRUST_WITHOUT_POLICY(exclusive_scan_by_key)
GS_THRUST_WITHOUT_POLICY(inclusive_scan)
GS_THRUST_WITHOUT_POLICY(inclusive_scan_by_key)
GS_THRUST_WITHOUT_POLICY(reduce_by_key)
GS_THRUST_WITHOUT_POLICY(transform_exclusive_scan)
GS_THRUST_WITHOUT_POLICY(transform_inclusive_scan)

} // namespace gs::thrust

#endif
