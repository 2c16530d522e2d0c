#include <cuda_runtime.h>
inline void wait() { cudaDeviceSynchronize(); }
