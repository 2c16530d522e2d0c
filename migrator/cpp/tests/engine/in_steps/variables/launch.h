#pragma once
__global__ void plain(int *out);
inline void launch(int *out) { plain<<<1, 1>>>(out); }
