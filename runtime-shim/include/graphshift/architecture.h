/* The CUDA architecture that a program is built as. Each -DGS_ARCH_sm_80 or -DGS_ARCH_compute_80
 * names one of the project's, and the lowest counts. -DGS_ARCH_LEVEL=800 overrides them all. */
#ifndef GRAPHSHIFT_ARCHITECTURE_H
#define GRAPHSHIFT_ARCHITECTURE_H

/* `, value` if the macro is defined as 1, and otherwise nothing. */
#define GS_DETAIL_ITEM_IF(macro, value) GS_DETAIL_ITEM_IF_ONE(macro, value)
#define GS_DETAIL_ITEM_IF_ONE(one, value)                                                          \
  GS_DETAIL_SECOND(GS_DETAIL_SHIFT_##one GS_DETAIL_ITEM, GS_DETAIL_NO_ITEM, ~)(value)
#define GS_DETAIL_SHIFT_1 ~,
#define GS_DETAIL_ITEM(value) , value
#define GS_DETAIL_NO_ITEM(value)
#define GS_DETAIL_SECOND(...) GS_DETAIL_SECOND_OF(__VA_ARGS__)
#define GS_DETAIL_SECOND_OF(first, second, ...) second
#define GS_DETAIL_REST(...) GS_DETAIL_REST_OF(__VA_ARGS__)
#define GS_DETAIL_REST_OF(first, ...) __VA_ARGS__

/* `, 1` or nothing for each spelling, and so `, 800` once if there is any. */
#define GS_DETAIL_SPELLINGS(kind, number)                                                          \
  GS_DETAIL_ITEM_IF(GS_ARCH_##kind##_##number, 1)                                                  \
  GS_DETAIL_ITEM_IF(GS_ARCH_##kind##_##number##a, 1)                                               \
  GS_DETAIL_ITEM_IF(GS_ARCH_##kind##_##number##f, 1)
#define GS_DETAIL_ARCH(number)                                                                     \
  GS_DETAIL_ITEM_IF(                                                                               \
      GS_DETAIL_SECOND(~GS_DETAIL_SPELLINGS(sm, number) GS_DETAIL_SPELLINGS(compute, number), 0,   \
                       ~),                                                                         \
      number##0)

/* Those of toolchain/targets.txt. 7.0 is the oldest that has all which the device headers offer. */
/* clang-format off */
#define GS_DETAIL_ARCHS                                                                            \
  GS_DETAIL_ARCH(70) GS_DETAIL_ARCH(72) GS_DETAIL_ARCH(75) GS_DETAIL_ARCH(80) GS_DETAIL_ARCH(86)   \
  GS_DETAIL_ARCH(87) GS_DETAIL_ARCH(88) GS_DETAIL_ARCH(89) GS_DETAIL_ARCH(90) GS_DETAIL_ARCH(100)  \
  GS_DETAIL_ARCH(101) GS_DETAIL_ARCH(103) GS_DETAIL_ARCH(110) GS_DETAIL_ARCH(120)                  \
  GS_DETAIL_ARCH(121)
#define GS_DETAIL_OLDER_ARCHS                                                                      \
  GS_DETAIL_ARCH(20) GS_DETAIL_ARCH(21) GS_DETAIL_ARCH(30) GS_DETAIL_ARCH(32) GS_DETAIL_ARCH(35)   \
  GS_DETAIL_ARCH(37) GS_DETAIL_ARCH(50) GS_DETAIL_ARCH(52) GS_DETAIL_ARCH(53) GS_DETAIL_ARCH(60)   \
  GS_DETAIL_ARCH(61) GS_DETAIL_ARCH(62)
/* clang-format on */

#if defined(GS_ARCH_LEVEL)
#elif GS_DETAIL_SECOND(~GS_DETAIL_ARCHS, 0, ~)
#define GS_ARCH_LEVEL GS_DETAIL_SECOND(~GS_DETAIL_ARCHS, ~)
#define GS_DETAIL_ARCH_LIST GS_DETAIL_REST(~GS_DETAIL_ARCHS)
#elif GS_DETAIL_SECOND(~GS_DETAIL_OLDER_ARCHS, 0, ~)
#define GS_ARCH_LEVEL 700
#else
#define GS_ARCH_LEVEL 750 /* as nvcc 13 */
#define GS_DETAIL_ARCH_IS_DEFAULT
#endif

#ifndef GS_DETAIL_ARCH_LIST
#define GS_DETAIL_ARCH_LIST GS_ARCH_LEVEL
#endif

#endif
