#!/usr/bin/env bash
# Generates a header and a source, archives the kernels, and lets nvcc link.
set -eu
nvcc=${CUDA_HOME:-/usr/local/cuda}/bin/nvcc
mkdir -p obj
echo 'constexpr int outer = 1, middle = 2;' > obj/weights.cuh
for radius in 1 2; do
  echo '#include "stencil.cuh"'
  echo "void smooth_$radius(const int *in, int *out) { smooth<$radius><<<1, 32>>>(in, out); }"
done > obj/instances.cu
echo '-std=c++17 -arch=sm_80 -I. -Iobj --use_fast_math' > obj/options.txt
"$nvcc" --options-file obj/options.txt -lib obj/instances.cu -o obj/libstencil.a
"$nvcc" --options-file obj/options.txt -x cu -c main.cpp -odir obj
"$nvcc" -Lobj -lstencil obj/main.o -o app
