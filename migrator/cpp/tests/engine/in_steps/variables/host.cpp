#include <cuda_runtime.h>
#include "launch.h"
void start(int *out) { launch(out); }
