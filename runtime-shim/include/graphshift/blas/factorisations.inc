/* Batches of small factorisations. `infos` is on the device, and `info` on the host. */

#define GS_BLAS_BATCH(name, ...)                                                                   \
  gsblasStatus_t gsblas##name##Batched(gsblasHandle_t handle, __VA_ARGS__, int count)
#define GS_BLAS_FACTORISATIONS(letter, Element)                                                    \
  GS_BLAS_BATCH(letter##getrf, int n, Element *const a[], int lda, int *pivots, int *infos);       \
  GS_BLAS_BATCH(letter##getrs, gsblasOperation_t op, int n, int sides, const Element *const a[],   \
                int lda, const int *pivots, Element *const b[], int ldb, int *info);               \
  GS_BLAS_BATCH(letter##getri, int n, const Element *const a[], int lda, const int *pivots,        \
                Element *const c[], int ldc, int *infos);                                          \
  GS_BLAS_BATCH(letter##matinv, int n, const Element *const a[], int lda, Element *const c[],      \
                int ldc, int *infos);                                                              \
  GS_BLAS_BATCH(letter##geqrf, int m, int n, Element *const a[], int lda, Element *const tau[],    \
                int *info);                                                                        \
  GS_BLAS_BATCH(letter##gels, gsblasOperation_t op, int m, int n, int sides, Element *const a[],   \
                int lda, Element *const c[], int ldc, int *info, int *infos)

GS_BLAS_FACTORISATIONS(S, float);
GS_BLAS_FACTORISATIONS(D, double);
GS_BLAS_FACTORISATIONS(C, gsComplex);
GS_BLAS_FACTORISATIONS(Z, gsDoubleComplex);

#undef GS_BLAS_BATCH
#undef GS_BLAS_FACTORISATIONS
