// Releases and moves of more references to a user object than their holder has.
#include <cuda_runtime.h>
#include <cstdio>
#include <atomic>
#include <unistd.h>

// A graph and an object, with a count of the destructor's calls.
struct Fixture {
  cudaGraph_t graph;
  cudaUserObject_t object;
  std::atomic<int> *destroyed = new std::atomic<int>(0);

  explicit Fixture(unsigned references) {
    cudaGraphCreate(&graph, 0);
    cudaUserObjectCreate(&object, destroyed, [](void *count) { ++*(std::atomic<int> *)count; }, references, cudaUserObjectNoDestructorSync);
  }
  // CUDA calls destructors from a thread of its own.
  void show(const char *label, cudaError_t status) {
    usleep(50000);
    printf("  %s: %d, destroyed %d\n", label, (int)status, destroyed->load());
  }
};

static void ownReleaseOfTooMany() {
  Fixture it(2);
  it.show("release 3 of 2", cudaUserObjectRelease(it.object, 3));
  it.show("release 1", cudaUserObjectRelease(it.object, 1));
  it.show("release 1", cudaUserObjectRelease(it.object, 1));
}

static void ownReleaseOfTheGraphs() {
  Fixture it(1);
  it.show("move", cudaGraphRetainUserObject(it.graph, it.object, 1, cudaGraphUserObjectMove));
  it.show("own release", cudaUserObjectRelease(it.object, 1));
  it.show("destroy the graph", cudaGraphDestroy(it.graph));
}

static void graphReleaseOfTooMany() {
  Fixture it(3);
  it.show("retain 1", cudaGraphRetainUserObject(it.graph, it.object, 1, 0));
  it.show("graph releases 2", cudaGraphReleaseUserObject(it.graph, it.object, 2));
  it.show("destroy the graph", cudaGraphDestroy(it.graph));
  for (int i = 0; i < 3 && !*it.destroyed; i++) it.show("release 1", cudaUserObjectRelease(it.object, 1));
}

static void graphReleaseOfFarTooMany() {
  Fixture it(1);
  it.show("move", cudaGraphRetainUserObject(it.graph, it.object, 1, cudaGraphUserObjectMove));
  it.show("graph releases 100", cudaGraphReleaseUserObject(it.graph, it.object, 100));
  it.show("destroy the graph", cudaGraphDestroy(it.graph));
}

static void graphReleaseOfNone() {
  Fixture it(2);
  it.show("graph releases 1", cudaGraphReleaseUserObject(it.graph, it.object, 1));
  for (int i = 0; i < 2 && !*it.destroyed; i++) it.show("release 1", cudaUserObjectRelease(it.object, 1));
}

static void moveOfTooMany() {
  Fixture it(1);
  it.show("move 3 of 1", cudaGraphRetainUserObject(it.graph, it.object, 3, cudaGraphUserObjectMove));
  it.show("graph releases 1", cudaGraphReleaseUserObject(it.graph, it.object, 1));
  it.show("destroy the graph", cudaGraphDestroy(it.graph));
}

static void counts() {
  Fixture it(1);
  for (unsigned count : {0u, 1u << 31}) {
    it.show("retain", cudaUserObjectRetain(it.object, count));
    it.show("release", cudaUserObjectRelease(it.object, count));
    it.show("graph's retain", cudaGraphRetainUserObject(it.graph, it.object, count, 0));
    it.show("graph's release", cudaGraphReleaseUserObject(it.graph, it.object, count));
  }
  it.show("flags", cudaGraphRetainUserObject(it.graph, it.object, 1, 2));
}

#define RUN(scenario) puts(#scenario), scenario()

int main() {
  RUN(ownReleaseOfTooMany);
  RUN(ownReleaseOfTheGraphs);
  RUN(graphReleaseOfTooMany);
  RUN(graphReleaseOfFarTooMany);
  RUN(graphReleaseOfNone);
  RUN(moveOfTooMany);
  RUN(counts);
}
