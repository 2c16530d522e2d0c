// Runs each kernel in a process of its own, and prints a line for it: its cells, or what went
// wrong.
#include "fibres.hpp"

#include <execinfo.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <ucontext.h>
#include <unistd.h>

#include <csignal>
#include <cstdint>
#include <cstdio>
#include <string>
#include <vector>

namespace judge {

uint3 thread_index, block_index;

namespace {

constexpr unsigned max_barriers = 20000;
/// Processor time, for a loop without a barrier. A kernel needs about a millisecond.
constexpr itimerval max_time = {{0, 0}, {2, 0}};

struct Thread {
  ucontext_t context;
  bool has_ended, vote;
  Loop *loop;
  /// Where it waits: the return addresses, and the turns of the loops around them.
  std::vector<std::uintptr_t> place;
  char stack[1 << 16];
};

Thread block[threads];
ucontext_t scheduler;
int votes;
struct {
  Kernel kernel;
  unsigned *out, n;
} launch;

Thread &running() { return block[thread_index.x]; }

[[noreturn]] void finish(const std::string &line) {
  std::puts(line.c_str());
  std::fflush(stdout);
  _exit(0);
}

void run_thread() {
  launch.kernel(launch.out, input, launch.n);
  running().has_ended = true;
}

/// Runs each thread to its next barrier or its end. Says whether any waits.
bool step() {
  const Thread *first = nullptr;
  unsigned waiting = 0;
  int count = 0;
  for (thread_index.x = 0; thread_index.x < threads; ++thread_index.x) {
    Thread &thread = running();
    if (!thread.has_ended)
      swapcontext(&scheduler, &thread.context);
    if (thread.has_ended)
      continue;
    if (first && first->place != thread.place)
      finish("different-barriers");
    first = &thread;
    ++waiting;
    count += thread.vote;
  }
  if (!threads_drop_out && waiting != 0 && waiting != threads)
    finish("missed-barrier");
  votes = count;
  return waiting != 0;
}

void run_block() {
  for (Thread &thread : block) {
    thread.has_ended = false;
    getcontext(&thread.context);
    thread.context.uc_stack.ss_sp = thread.stack;
    thread.context.uc_stack.ss_size = sizeof thread.stack;
    thread.context.uc_link = &scheduler;
    makecontext(&thread.context, run_thread, 0);
  }
  for (unsigned barriers = 0; step(); ++barriers)
    if (barriers == max_barriers)
      finish("endless");
}

[[noreturn]] void run_kernel(Kernel kernel) {
  setitimer(ITIMER_VIRTUAL, &max_time, nullptr);
  std::string line = "cells";
  for (unsigned n : sizes) {
    unsigned out[cells] = {};
    launch = {kernel, out, n};
    for (block_index.x = 0; block_index.x < blocks; ++block_index.x)
      run_block();
    for (unsigned cell : out)
      line += " " + std::to_string(cell);
  }
  finish(line);
}

} // namespace

int barrier(bool vote) {
  Thread &thread = running();
  void *path[64];
  const int depth = backtrace(path, 64);
  thread.place.clear();
  for (int frame = 0; frame < depth; ++frame)
    thread.place.push_back(reinterpret_cast<std::uintptr_t>(path[frame]));
  for (const Loop *loop = thread.loop; loop; loop = loop->outer)
    thread.place.push_back(loop->turn);
  thread.vote = vote;
  swapcontext(&thread.context, &scheduler);
  return votes;
}

Loop::Loop() : outer(running().loop) { running().loop = this; }
Loop::~Loop() { running().loop = outer; }

} // namespace judge

int main() {
  const rlimit no_core_files = {0, 0};
  setrlimit(RLIMIT_CORE, &no_core_files);
  // The first call loads the unwinder, which each child would otherwise do again.
  void *frame;
  backtrace(&frame, 1);
  for (const judge::Kernel *kernel = judge::kernels; *kernel; ++kernel) {
    const pid_t child = fork();
    if (child == 0)
      judge::run_kernel(*kernel);
    int status;
    if (child < 0 || waitpid(child, &status, 0) < 0) {
      std::perror("cannot run a kernel");
      return 1;
    }
    if (WIFSIGNALED(status))
      std::puts(WTERMSIG(status) == SIGVTALRM ? "endless" : "crash");
    std::fflush(stdout);
  }
}
