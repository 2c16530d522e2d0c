#define ADD(r, a, b) asm volatile("add.cc.u32 %0, %1, %2;" : "=r"(r) : "r"(a), "r"(b))

__global__ void scan(unsigned *p, float f) {
  unsigned x, y;
  asm("ld.global.nc.v2.u32 {%0, %1}, [%2+8];" : "=r"(x), "=r"(y) : "l"(p));
  asm volatile("{ .reg .b32 t<2>; .reg .pred in; // a comment\n"
               "  shfl.sync.up.b32 t0|in, %0, 1, 0, -1;"
               "  @!in cvt.rni.u32.f32 t0, 0f3F800000;"
               "  mov.u32 t1, %%tid.x; mad.lo.u32 %0, t0, t1, 0x10; }" : "+r"(x));
  ADD(*p, x, y);
  asm("bar.sync 1, 64;");
}
