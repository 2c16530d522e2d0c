// nvcc: -rdc=true
// Threads leave before barriers that lie in other files, a switch, a lambda and a loop over a list.
#include "reduce.cuh"

#include <cstdio>

__global__ void whole_block(int *out) { out[threadIdx.x] = block_sum<int>(threadIdx.x, 128); }

__global__ void in_headers(int *out, int count) {
    if (threadIdx.x >= count) return;
    int own = neighbour(threadIdx.x * threadIdx.x, count);
    out[threadIdx.x] = own + 1000 * mean(own, count);
}

__global__ void in_cases(int *out, int count, int mode) {
    __shared__ int slots[128];
    const int t = threadIdx.x;
    if (t >= count) return;
    int value = t;
    switch (mode) {
    case 0:
        slots[t] = 3 * t;
        __syncthreads();
        value = slots[count - 1 - t];
        [[fallthrough]];
    case 1: {
        const int twice = 2 * value;
        value = twice + 1;
        break;
    }
    default:
        value = __syncthreads_count(t % 3 == 0);
    }
    out[t] = value;
}

__global__ void in_lambda(int *out, int count) {
    __shared__ int slots[128];
    const int t = threadIdx.x;
    auto rotate = [&](int value, int by) {
        slots[t] = value;
        __syncthreads();
        const int other = slots[(t + by) % count];
        __syncthreads();
        return other;
    };
    if (t < count) {
        int value = t;
        for (int by : {1, 5, 11}) {
            if (by == 5 && count < 40) continue;
            value = rotate(value, by);
            value += t;
        }
        out[t] = value;
    } else {
        out[t] = -t;
    }
}

static void show(const char *name, int *on_device) {
    int out[128];
    cudaMemcpy(out, on_device, sizeof out, cudaMemcpyDeviceToHost);
    unsigned sum = 0;
    for (int at = 0; at < 128; ++at) sum = 31 * sum + out[at];
    printf("%s: %d %d %d, checksum %u\n", name, out[0], out[20], out[127], sum);
    cudaMemset(on_device, 0, sizeof out);
}

int main() {
    int *out;
    cudaMalloc(&out, 128 * sizeof *out);
    whole_block<<<1, 128>>>(out);
    show("whole block", out);
    for (int count : {37, 70}) {
        in_headers<<<1, 128>>>(out, count);
        show("in headers", out);
        for (int mode = 0; mode < 3; ++mode) {
            in_cases<<<1, 128>>>(out, count, mode);
            show("in cases", out);
        }
        in_lambda<<<1, 128>>>(out, count);
        show("in a lambda", out);
    }
}
