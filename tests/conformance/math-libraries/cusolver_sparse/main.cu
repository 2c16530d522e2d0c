// nvcc: -lcusolver -lcusparse
// cuSOLVER's sparse solvers, orderings, factorisations in steps and refactorisation, at two sizes.
#include <algorithm>
#include <cmath>
#include <cstdio>
#include <numeric>
#include <set>
#include <vector>

#include <cusolverRf.h>
#include <cusolverSp.h>
#include <cusolverSp_LOWLEVEL_PREVIEW.h>

using std::vector;
cusolverSpHandle_t h;
cusparseMatDescr_t base0, base1;
cudaStream_t stream;

template <class T> T *upload(const vector<T> &host) {
  T *device;
  cudaMalloc(&device, host.size() * sizeof(T));
  cudaMemcpy(device, host.data(), host.size() * sizeof(T), cudaMemcpyHostToDevice);
  cudaDeviceSynchronize();
  return device;
}
template <class T> vector<T> download(const T *device, int count) {
  vector<T> host(count);
  cudaDeviceSynchronize();
  cudaMemcpy(host.data(), device, count * sizeof(T), cudaMemcpyDeviceToHost);
  return host;
}
template <class T> void show(const char *label, int status, const vector<T> &values) {
  printf("%s (%d):", label, status);
  for (size_t i = 0; i < values.size(); i += 1 + values.size() / 25 * 5) printf(" %g", std::round((double)values[i] * 1000) / 1000 + 0.0);
  printf("\n");
}

struct Csr {
  int m = 0, n = 0;
  vector<int> at{0}, column;
  vector<double> value;
  int count() const { return column.size(); }
  void add(int to, double it) { column.push_back(to), value.push_back(it); }
  void end_row() { at.push_back(count()), m++; }
};
#define HOST(a) base0, a.value.data(), a.at.data(), a.column.data()
#define DEVICE(a) base0, upload(a.value), upload(a.at), upload(a.column)

Csr of_rows(int n, vector<double> dense) {
  Csr a;
  a.n = n;
  for (size_t i = 0; i < dense.size(); i++) {
    if (dense[i]) a.add(i % n, dense[i]);
    if ((i + 1) % n == 0) a.end_row();
  }
  return a;
}
// A grid whose points are numbered in steps of `step`. Without `extra` on the diagonal it is singular.
Csr grid(int side, int step, double extra, double drift) {
  Csr a;
  a.n = side * side;
  vector<std::set<int>> near(a.n);
  for (int p = 0; p < a.n; p++)
    for (int q : {p, p % side ? p - 1 : p, p >= side ? p - side : p})
      near[p * step % a.n].insert(q * step % a.n), near[q * step % a.n].insert(p * step % a.n);
  for (int i = 0; i < a.n; i++) {
    for (int j : near[i]) a.add(j, i == j ? near[i].size() - 1 + extra : j > i ? -1 + drift : -1 - drift);
    a.end_row();
  }
  return a;
}
vector<double> ramp(int count) {
  vector<double> b(count);
  for (int i = 0; i < count; i++) b[i] = i * i % 7 - 2;
  return b;
}

void solve(const char *name, const Csr &a, bool is_hermitian, int reorder, double tolerance = 1e-9) {
  printf("%s\n", name);
  vector<double> b = ramp(a.m), x(a.n);
  double *on_device = upload(x);
  int place = 99;
  const auto report = [&](const char *label, int status, bool is_on_device) {
    if (place >= 0) printf("%s (%d): singular at %d\n", label, status, a.n < 100 ? place : 0);
    else show(label, status, is_on_device ? download(on_device, a.n) : x);
  };
#define SOLVE(call, WHERE, b, x) call(h, a.m, a.count(), WHERE(a), b, tolerance, reorder, x, &place)
  report("  lu", SOLVE(cusolverSpDcsrlsvluHost, HOST, b.data(), x.data()), false);
  report("  qr", SOLVE(cusolverSpDcsrlsvqrHost, HOST, b.data(), x.data()), false);
  report("  qr on the device", SOLVE(cusolverSpDcsrlsvqr, DEVICE, upload(b), on_device), true);
  if (!is_hermitian) return;
  report("  chol", SOLVE(cusolverSpDcsrlsvcholHost, HOST, b.data(), x.data()), false);
  report("  chol on the device", SOLVE(cusolverSpDcsrlsvchol, DEVICE, upload(b), on_device), true);
}

void other_types(const Csr &a) {
  vector<int> at = a.at, column = a.column;
  vector<cuComplex> value, b, x(a.n);
  for (int i = 0; i < a.m; i++) {
    for (int k = at[i]; k < at[i + 1]; k++) value.push_back({(float)a.value[k], (column[k] > i) * .25f - (column[k] < i) * .25f});
    b.push_back({float(i % 3), float(i % 5)});
  }
  for (int &it : at) it++;
  for (int &it : column) it++;
  int place;
  for (auto call : {cusolverSpCcsrlsvluHost, cusolverSpCcsrlsvqrHost, cusolverSpCcsrlsvcholHost}) {
    const int status = call(h, a.m, a.count(), base1, value.data(), at.data(), column.data(), b.data(), 1e-6f, 0, x.data(), &place);
    printf("complex, from 1 (%d, %d): %.2f %.2f %.2f %.2f\n", status, place, x[1].x, x[1].y, x.back().x, x.back().y);
  }
  vector<float> real(a.value.begin(), a.value.end()), ones(a.m, 1);
  float *result = upload(ones);
  const int status = cusolverSpScsrlsvchol(h, a.m, a.count(), base1, upload(real), upload(at), upload(column), upload(ones), 1e-6f, 1, result, &place);
  show("float", status, download(result, 3));
}

Csr permuted(Csr a, const vector<int> &p, const vector<int> &q) {
  vector<int> map(a.count());
  std::iota(map.begin(), map.end(), 0);
  size_t bytes;
  cusolverSpXcsrperm_bufferSizeHost(h, a.m, a.n, a.count(), base0, a.at.data(), a.column.data(), p.data(), q.data(), &bytes);
  cusolverSpXcsrpermHost(h, a.m, a.n, a.count(), base0, a.at.data(), a.column.data(), p.data(), q.data(), map.data(), vector<char>(bytes).data());
  const vector<double> old = a.value;
  for (int k = 0; k < a.count(); k++) a.value[k] = old[map[k]];
  return a;
}
// The entries that elimination leaves above the diagonal.
int fill(const Csr &a) {
  vector<std::set<int>> later(a.n);
  int total = 0;
  for (int i = 0; i < a.n; i++) {
    for (int k = a.at[i]; k < a.at[i + 1]; k++)
      if (a.column[k] > i) later[i].insert(a.column[k]);
    total += later[i].size();
    if (later[i].size()) later[*later[i].begin()].insert(++later[i].begin(), later[i].end());
  }
  return total;
}

void orderings() {
  const Csr a = grid(30, 77, 1, 0), wide = of_rows(4, {1, 0, 2, 3, 0, 4, 5, 0, 6, 7, 0, 8});
  vector<int> p(a.n), natural(a.n);
  std::iota(natural.begin(), natural.end(), 0);
  const auto judge = [&](const char *name, int status, int most) {
    printf("%s (%d): a permutation %d, little fill %d\n", name, status, std::is_permutation(p.begin(), p.end(), natural.begin()), fill(permuted(a, p, p)) < most);
  };
#define PATTERN(a) h, a.m, a.count(), base0, a.at.data(), a.column.data()
  printf("fill %d\n", fill(a));
  judge("rcm", cusolverSpXcsrsymrcmHost(PATTERN(a), p.data()), 20000);
  judge("amd", cusolverSpXcsrsymamdHost(PATTERN(a), p.data()), 15000);
  judge("mdq", cusolverSpXcsrsymmdqHost(PATTERN(a), p.data()), 15000);
  judge("metis", cusolverSpXcsrmetisndHost(PATTERN(a), nullptr, p.data()), 15000);
  const Csr b = permuted(wide, {2, 0, 1}, {3, 0, 2, 1}), skew = of_rows(2, {1, 2, 0, 3});
  show("permuted rows", 0, b.at), show("columns", 0, b.column), show("values", 0, b.value);
  for (const Csr &it : {a, skew}) {
    int answer = 9;
    const int status = cusolverSpXcsrissymHost(h, it.m, it.count(), base0, it.at.data(), it.at.data() + 1, it.column.data(), &answer);
    printf("symmetric (%d): %d\n", status, answer);
  }
}

void cholesky_in_steps(Csr a) {
  csrcholInfo_t info;
  cusolverSpCreateCsrcholInfo(&info);
  size_t inner, bytes;
  int place;
  cusolverSpXcsrcholAnalysis(h, a.m, a.count(), base0, upload(a.at), upload(a.column), info);
  cusolverSpDcsrcholBufferInfo(h, a.m, a.count(), DEVICE(a), info, &inner, &bytes);
  char *work = upload(vector<char>(bytes));
  double *b = upload(ramp(a.m)), *x = upload(ramp(a.m));
  for (int round = 0; round < 2; round++, a.value[0] += 3) {
    cusolverSpDcsrcholFactor(h, a.m, a.count(), DEVICE(a), info, work);
    cusolverSpDcsrcholZeroPivot(h, info, 1e-12, &place);
    const int status = cusolverSpDcsrcholSolve(h, a.m, b, x, info, work);
    printf("pivot %d, ", place), show("chol in steps", status, download(x, a.n));
  }
  cudaGraph_t graph;
  cudaGraphExec_t exec;
  cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
  const int status = cusolverSpDcsrcholSolve(h, a.m, b, x, info, work);
  cudaMemcpyAsync(b, x, a.n * sizeof(double), cudaMemcpyDeviceToDevice, stream);
  if (!cudaStreamEndCapture(stream, &graph) && !cudaGraphInstantiate(&exec, graph, 0))
    cudaGraphLaunch(exec, stream), cudaGraphLaunch(exec, stream);
  cudaGetLastError();
  show("two replays", status, download(x, a.n));
  cusolverSpDestroyCsrcholInfo(info);
}

void least_squares(const Csr &a) {
  csrqrInfoHost_t host;
  csrqrInfo_t info, batched;
  cusolverSpCreateCsrqrInfoHost(&host), cusolverSpCreateCsrqrInfo(&info), cusolverSpCreateCsrqrInfo(&batched);
  size_t inner, bytes;
  int place;
  vector<double> b = ramp(a.m), x(a.n);
#define SIZES h, a.m, a.n, a.count()
  cusolverSpXcsrqrAnalysisHost(SIZES, base0, a.at.data(), a.column.data(), host);
  cusolverSpDcsrqrBufferInfoHost(SIZES, HOST(a), host, &inner, &bytes);
  vector<char> work(bytes);
  cusolverSpDcsrqrSetupHost(SIZES, HOST(a), 0, host);
  cusolverSpDcsrqrFactorHost(SIZES, nullptr, nullptr, host, work.data());
  cusolverSpDcsrqrZeroPivotHost(h, host, 1e-12, &place);
  int status = cusolverSpDcsrqrSolveHost(h, a.m, a.n, b.data(), x.data(), host, work.data());
  printf("pivot %d, ", place), show("least squares", status, x);

  double *result = upload(ramp(2 * a.n));
  cusolverSpXcsrqrAnalysis(SIZES, base0, upload(a.at), upload(a.column), info);
  cusolverSpDcsrqrBufferInfo(SIZES, DEVICE(a), info, &inner, &bytes);
  cusolverSpDcsrqrSetup(SIZES, DEVICE(a), -2, info);
  status = cusolverSpDcsrqrFactor(SIZES, upload(ramp(a.m)), result, info, upload(vector<char>(bytes)));
  show("shifted", status, download(result, a.n));

  Csr two = a;
  for (double it : a.value) two.value.push_back(it > 0 ? 2 * it : it);
  cusolverSpXcsrqrAnalysisBatched(SIZES, base0, upload(a.at), upload(a.column), batched);
  cusolverSpDcsrqrBufferInfoBatched(SIZES, DEVICE(two), 2, batched, &inner, &bytes);
  status = cusolverSpDcsrqrsvBatched(SIZES, DEVICE(two), upload(ramp(2 * a.m)), result, 2, batched, upload(vector<char>(bytes)));
  show("batched", status, download(result, 2 * a.n));
  cusolverSpDestroyCsrqrInfoHost(host), cusolverSpDestroyCsrqrInfo(info), cusolverSpDestroyCsrqrInfo(batched);
}

vector<double> times(const Csr &a, const vector<double> &x) {
  vector<double> y(a.m);
  for (int i = 0; i < a.m; i++)
    for (int k = a.at[i]; k < a.at[i + 1]; k++) y[i] += a.value[k] * x[a.column[k]];
  return y;
}

Csr transposed(const Csr &a) {
  Csr t;
  for (int j = 0; j < a.n; j++, t.end_row())
    for (int i = 0; i < a.m; i++)
      for (int k = a.at[i]; k < a.at[i + 1]; k++)
        if (a.column[k] == j) t.add(i, a.value[k]);
  return t;
}

void refactorisation(Csr a, cusolverRfMatrixFormat_t given) {
  const int n = a.n;
  csrluInfoHost_t info;
  cusolverSpCreateCsrluInfoHost(&info);
  size_t inner, bytes;
  int place, lower, upper;
  vector<double> b = ramp(n), x(n);
  cusolverSpXcsrluAnalysisHost(PATTERN(a), info);
  cusolverSpDcsrluBufferInfoHost(h, n, a.count(), HOST(a), info, &inner, &bytes);
  vector<char> work(bytes);
  cusolverSpDcsrluFactorHost(h, n, a.count(), HOST(a), info, 1, work.data());
  cusolverSpDcsrluZeroPivotHost(h, info, 1e-12, &place);
  int status = cusolverSpDcsrluSolveHost(h, n, b.data(), x.data(), info, work.data());
  printf("pivot %d, ", place), show("lu in steps", status, x);

  cusolverSpXcsrluNnzHost(h, &lower, &upper, info);
  Csr l{n, n, vector<int>(n + 1), vector<int>(lower), vector<double>(lower)}, u{n, n, vector<int>(n + 1), vector<int>(upper), vector<double>(upper)};
  vector<int> p(n), q(n);
  status = cusolverSpDcsrluExtractHost(h, p.data(), q.data(), HOST(l), HOST(u), info, work.data());
  const vector<double> half = times(u, b), whole = times(l, half), wanted = times(permuted(a, p, q), b);
  double error = 0;
  for (int i = 0; i < n; i++) error += std::abs(whole[i] + half[i] - wanted[i]);
  printf("P A Q' = (L + I) U (%d): %d\n", status, error < 1e-8);

  cusolverRfHandle_t rf;
  cusolverRfCreate(&rf);
  cusolverRfMatrixFormat_t format;
  cusolverRfUnitDiagonal_t unit;
  cusolverRfFactorization_t factor;
  cusolverRfTriangularSolve_t triangular;
  cusolverRfResetValuesFastMode_t fast;
  double zero, boost;
  cusolverRfGetMatrixFormat(rf, &format, &unit), cusolverRfGetAlgs(rf, &factor, &triangular);
  cusolverRfGetResetValuesFastMode(rf, &fast), cusolverRfGetNumericProperties(rf, &zero, &boost);
  printf("defaults %d %d %d %d %d %g %g\n", format, unit, factor, triangular, fast, zero, boost);
  if (given == CUSOLVERRF_MATRIX_FORMAT_CSC) a = transposed(a), l = transposed(l), u = transposed(u);
  cusolverRfSetMatrixFormat(rf, given, CUSOLVERRF_UNIT_DIAGONAL_ASSUMED_L);
#define ARRAYS(a) a.count(), a.at.data(), a.column.data(), a.value.data()
  status = cusolverRfSetupHost(n, ARRAYS(a), ARRAYS(l), ARRAYS(u), p.data(), q.data(), rf);
  printf("set up (%d), analysed (%d)\n", status, cusolverRfAnalyze(rf));
  int *dp = upload(p), *dq = upload(q);
  for (double scale : {1.5, 0.0}) {
    for (int k = 0; k < a.count(); k++) a.value[k] *= k % 2 || !scale ? scale : 1.25;
    cusolverRfResetValues(n, a.count(), upload(a.at), upload(a.column), upload(a.value), dp, dq, rf);
    status = cusolverRfRefactor(rf);
    printf("refactored (%d)\n", status);
    double *both = upload(b);
    if (scale) status = cusolverRfSolve(rf, dp, dq, 1, upload(b), n, both, n), show("solved", status, download(both, n));
  }
  cusolverRfDestroy(rf), cusolverSpDestroyCsrluInfoHost(info);
}

void refusals(const Csr &a) {
  vector<double> b = ramp(a.m), x(a.n);
  int place;
  const auto attempt = [&](cusolverSpHandle_t handle, int m, cusparseMatDescr_t kind) {
    printf(" %d", cusolverSpDcsrlsvcholHost(handle, m, a.count(), kind, a.value.data(), a.at.data(), a.column.data(), b.data(), 0, 0, x.data(), &place));
  };
  cusparseSetMatType(base1, CUSPARSE_MATRIX_TYPE_SYMMETRIC);
  printf("refusals:");
  attempt(h, -1, base0), attempt(h, 0, base0), attempt(h, a.m, base1), attempt(nullptr, a.m, base0);
  printf("\n");
}

int main() {
  cusolverSpCreate(&h), cudaStreamCreate(&stream), cusolverSpSetStream(h, stream);
  cusparseCreateMatDescr(&base0), cusparseCreateMatDescr(&base1), cusparseSetMatIndexBase(base1, CUSPARSE_INDEX_BASE_ONE);
  const Csr small = grid(2, 1, 1, 0), large = grid(40, 77, 1, 0), pivoted = of_rows(4, {0, 2, 0, 1, 1, 0, 3, 0, 5, 1, 0, 0, 0, 4, 1, 2});
  solve("small", small, true, 0);
  solve("pivoted", pivoted, false, 1);
  solve("only the lower half counts for chol", of_rows(3, {4, 9, 0, 1, 5, 7, 0, 2, 6}), true, 0);
  solve("singular", of_rows(4, {2, 1, 3, 0, 1, 2, 3, 0, 3, 3, 6, 0, 0, 0, 0, 1}), true, 0, 1e-6);
  solve("indefinite", of_rows(3, {1, 2, 0, 2, 1, 1, 0, 1, 3}), true, 0);
  solve("a small pivot", of_rows(3, {1, 0, 0, 0, 1e-4, 0, 0, 0, 1}), true, 0, 1e-3);
  solve("large", large, true, 3);
  solve("large, with a drift", grid(40, 77, 2, .25), false, 2);
  solve("large and singular", grid(40, 77, 0, 0), true, 1, 1e-5);
  other_types(small), other_types(large);
  orderings();
  cholesky_in_steps(small), cholesky_in_steps(large);
  Csr tall = large;
  tall.add(0, 2), tall.add(5, 1), tall.end_row();
  least_squares(of_rows(2, {1, 2, 0, 3, 4, 0, 1, 1})), least_squares(tall);
  refactorisation(pivoted, CUSOLVERRF_MATRIX_FORMAT_CSR), refactorisation(grid(40, 77, 4, .25), CUSOLVERRF_MATRIX_FORMAT_CSR);
  refactorisation(grid(3, 2, 4, .25), CUSOLVERRF_MATRIX_FORMAT_CSC);
  refusals(small);
  return cusolverSpDestroy(h);
}
