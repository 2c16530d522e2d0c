// Both libraries are built from these files, with another VALUE, so all their names are the same.
namespace state {
extern __device__ int steps;
}
__device__ int next_step();
