// What both programs of the graph benchmark share: its shapes, its clock and its output.
#ifndef GRAPHSHIFT_BENCH_TIMING_H
#define GRAPHSHIFT_BENCH_TIMING_H

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <functional>
#include <string>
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

/// Does one round of a task, and returns its time.
using Round = std::function<double()>;

/// The ways in which hand-written SYCL does a task.
std::vector<Round> handwrittenRounds(const std::string &task, const Shape &shape);

/// The median time of each way. They take turns, since a CPU device's speed drifts within seconds.
inline std::vector<double> medians(const std::vector<Round> &ways, double budget) {
  const int warmUp = 5;
  const size_t fewest = 15, most = 2000;
  for (const Round &round : ways)
    for (int i = 0; i < warmUp; ++i)
      round();
  std::vector<std::vector<double>> times(ways.size());
  const double end = microseconds() + budget;
  for (size_t done = 0; done < fewest || (done < most && microseconds() < end); ++done)
    for (size_t way = 0; way < ways.size(); ++way)
      times[way].push_back(ways[way]());
  std::vector<double> result;
  for (std::vector<double> &ofWay : times) {
    std::sort(ofWay.begin(), ofWay.end());
    result.push_back(ofWay[ofWay.size() / 2]);
  }
  return result;
}

/// Prints a task's time, or with HANDWRITTEN also the best hand-written time and their ratio.
inline void measure(const char *task, const Shape &shape, const Round &round) {
#ifdef HANDWRITTEN
  std::vector<Round> ways = handwrittenRounds(task, shape);
  if (ways.empty())
    return;
  ways.push_back(round);
  const std::vector<double> times = medians(ways, 1e6);
  const double best = *std::min_element(times.begin(), times.end() - 1);
  std::printf("%-8s %-11s hand-written %8.1f migrated %8.1f ratio %.2f\n", task, shape.name, best,
              times.back(), times.back() / best);
#else
  std::printf("%s %s %.3f\n", task, shape.name, medians({round}, 150e3)[0]);
#endif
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
