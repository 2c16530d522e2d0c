#include "tables.h"
ON_DEVICE int count;
BOTH void show(int n) { SAY(n); }
KERNEL void k(float *out, int n) {
  SHARED float tile[64];
  if (BLOCK >= n) return;
  tile[THREAD] = weigh(0) + weights[1];
  MEET();
  show(count);
  out[THREAD] = tile[0];
}
KERNEL void some(float *out, int n) {
  if (THREAD >= n) return;
  MEET();
  out[THREAD] = 1;
}
