// The same work as a SYCL programmer would give it to oneMKL, whose objects are made only once.
#include "libraries.h"

#include <graphshift/sycl.hpp>
#include <oneapi/mkl/blas.hpp>
#include <oneapi/mkl/dft.hpp>
#include <oneapi/mkl/spblas.hpp>

namespace mkl = oneapi::mkl;
constexpr auto plain = mkl::transpose::nontrans;

Call directGemm(int n, const float *a, const float *b, float *c) {
  return [=, queue = gs::get_queue()]() mutable {
    mkl::blas::column_major::gemm(queue, plain, plain, n, n, n, 1.0f, a, n, b, n, 0.0f, c, n)
        .wait();
  };
}

Call directFft(int n, float *signal, float *spectrum) {
  namespace dft = mkl::dft;
  using complex = std::complex<float>;
  const auto plan = std::make_shared<dft::descriptor<dft::precision::SINGLE, dft::domain::COMPLEX>>(
      std::vector<std::int64_t>{n, n});
  sycl::queue queue = gs::get_queue();
  plan->set_value(dft::config_param::PLACEMENT, dft::config_value::NOT_INPLACE);
  plan->commit(queue);
  return [=] {
    dft::compute_forward(*plan, reinterpret_cast<complex *>(signal),
                         reinterpret_cast<complex *>(spectrum))
        .wait();
  };
}

Call directSpmv(Csr a, const float *x, float *y) {
  sycl::queue queue = gs::get_queue();
  mkl::sparse::matrix_handle_t made = nullptr;
  mkl::sparse::init_matrix_handle(&made);
  mkl::sparse::set_csr_data(queue, made, a.rows, a.rows, a.count, mkl::index_base::zero, a.offsets,
                            a.columns, a.values)
      .wait();
  const std::shared_ptr<mkl::sparse::matrix_handle> matrix(
      made, [queue](auto it) mutable { mkl::sparse::release_matrix_handle(queue, &it).wait(); });
  return [=]() mutable { mkl::sparse::gemv(queue, plain, 1.0f, matrix.get(), x, 0.0f, y).wait(); };
}
