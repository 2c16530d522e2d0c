// What both programs of the graph benchmark share: its shapes, its clock and its output.
#ifndef GRAPHSHIFT_BENCH_TIMING_H
#define GRAPHSHIFT_BENCH_TIMING_H

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <vector>

/// In a fan, the first node comes before all others and the last one after them.
struct Shape {
  const char *name;
  int nodes;
  bool fan;

  std::vector<int> dependencies(int node) const {
    if (node == 0)
      return {};
    if (!fan)
      return {node - 1};
    if (node < nodes - 1)
      return {0};
    std::vector<int> branches;
    for (int branch = 1; branch < node; ++branch)
      branches.push_back(branch);
    return branches;
  }
};

constexpr int maxNodes = 1000;
const Shape shapes[] = {{"chain-10", 10, false},
                        {"chain-100", 100, false},
                        {"chain-1000", 1000, false},
                        {"fan-100", 100, true}};

inline double microseconds() {
  const auto now = std::chrono::steady_clock::now().time_since_epoch();
  return std::chrono::duration<double, std::micro>(now).count();
}

template <class Action> double timeOf(Action &&action) {
  const double start = microseconds();
  action();
  return microseconds() - start;
}

/// Prints the median of `round`, which returns its own time. The first rounds only warm up.
template <class Round> void measure(const char *task, const Shape &shape, Round &&round) {
  const int warmUp = 5;
  const size_t fewest = 15, most = 2000;
  const double budget = 150e3;
  for (int i = 0; i < warmUp; ++i)
    round();
  std::vector<double> times;
  const double start = microseconds();
  while (times.size() < fewest || (times.size() < most && microseconds() - start < budget))
    times.push_back(round());
  std::sort(times.begin(), times.end());
  std::printf("%s %s %.3f\n", task, shape.name, times[times.size() / 2]);
}

/// Each node adds its step to its own cell at each launch. This keeps the sums that must result.
struct Sums {
  std::vector<unsigned> steps, expected;

  Sums() : steps(maxNodes, 1), expected(maxNodes, 0) {}

  void countLaunch(const Shape &shape) {
    for (int node = 0; node < shape.nodes; ++node)
      expected[node] += steps[node];
  }

  void check(const std::vector<unsigned> &cells) const {
    if (cells != expected) {
      std::fprintf(stderr, "the benchmark computed a wrong result\n");
      std::exit(1);
    }
  }
};

#endif
