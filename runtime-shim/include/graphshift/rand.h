/* What was cuRAND's host API, for C and C++. The calls keep their shape under the prefix "gsrand".
 */
#ifndef GRAPHSHIFT_RAND_H
#define GRAPHSHIFT_RAND_H

#include "runtime.h"

/* Programs test this to learn whether the header was included. */
#define GSRAND_H_

#define GSRAND_VER_MAJOR 10
#define GSRAND_VER_MINOR 4
#define GSRAND_VER_PATCH 0
#define GSRAND_VERSION 10400

typedef struct gsrandGenerator_st *gsrandGenerator_t;
typedef unsigned gsrandDirectionVectors32_t[32];
typedef unsigned long long gsrandDirectionVectors64_t[64];

typedef enum gsrandStatus {
  GSRAND_STATUS_SUCCESS = 0,
  GSRAND_STATUS_VERSION_MISMATCH = 100,
  GSRAND_STATUS_NOT_INITIALIZED,
  GSRAND_STATUS_ALLOCATION_FAILED,
  GSRAND_STATUS_TYPE_ERROR,
  GSRAND_STATUS_OUT_OF_RANGE,
  GSRAND_STATUS_LENGTH_NOT_MULTIPLE,
  GSRAND_STATUS_DOUBLE_PRECISION_REQUIRED,
  GSRAND_STATUS_LAUNCH_FAILURE = 201,
  GSRAND_STATUS_PREEXISTING_FAILURE,
  GSRAND_STATUS_INITIALIZATION_FAILED,
  GSRAND_STATUS_ARCH_MISMATCH,
  GSRAND_STATUS_INTERNAL_ERROR = 999
} gsrandStatus_t;

typedef enum gsrandRngType {
  GSRAND_RNG_TEST = 0,
  GSRAND_RNG_PSEUDO_DEFAULT = 100,
  GSRAND_RNG_PSEUDO_XORWOW,
  GSRAND_RNG_PSEUDO_MRG32K3A = 121,
  GSRAND_RNG_PSEUDO_MTGP32 = 141,
  GSRAND_RNG_PSEUDO_MT19937,
  GSRAND_RNG_PSEUDO_PHILOX4_32_10 = 161,
  GSRAND_RNG_QUASI_DEFAULT = 200,
  GSRAND_RNG_QUASI_SOBOL32,
  GSRAND_RNG_QUASI_SCRAMBLED_SOBOL32,
  GSRAND_RNG_QUASI_SOBOL64,
  GSRAND_RNG_QUASI_SCRAMBLED_SOBOL64
} gsrandRngType_t;

typedef enum gsrandOrdering {
  GSRAND_ORDERING_PSEUDO_BEST = 100,
  GSRAND_ORDERING_PSEUDO_DEFAULT,
  GSRAND_ORDERING_PSEUDO_SEEDED,
  GSRAND_ORDERING_PSEUDO_LEGACY,
  GSRAND_ORDERING_PSEUDO_DYNAMIC,
  GSRAND_ORDERING_QUASI_DEFAULT = 201
} gsrandOrdering_t;

typedef enum gsrandDirectionVectorSet {
  GSRAND_DIRECTION_VECTORS_32_JOEKUO6 = 101,
  GSRAND_SCRAMBLED_DIRECTION_VECTORS_32_JOEKUO6,
  GSRAND_DIRECTION_VECTORS_64_JOEKUO6,
  GSRAND_SCRAMBLED_DIRECTION_VECTORS_64_JOEKUO6
} gsrandDirectionVectorSet_t;

GS_BEGIN_C

gsrandStatus_t gsrandCreateGenerator(gsrandGenerator_t *made, gsrandRngType_t type);
gsrandStatus_t gsrandCreateGeneratorHost(gsrandGenerator_t *made, gsrandRngType_t type);
gsrandStatus_t gsrandGetVersion(int *version);
gsrandStatus_t gsrandGetDirectionVectors32(gsrandDirectionVectors32_t **vectors,
                                           gsrandDirectionVectorSet_t set);
gsrandStatus_t gsrandGetDirectionVectors64(gsrandDirectionVectors64_t **vectors,
                                           gsrandDirectionVectorSet_t set);
gsrandStatus_t gsrandGetScrambleConstants32(unsigned **constants);
gsrandStatus_t gsrandGetScrambleConstants64(unsigned long long **constants);
gsrandStatus_t gsrandDestroyGenerator(gsrandGenerator_t generator);
gsrandStatus_t gsrandGenerateSeeds(gsrandGenerator_t generator);

#define GS_RAND_CALL(name, ...)                                                                    \
  gsrandStatus_t gsrand##name(gsrandGenerator_t generator, __VA_ARGS__)
GS_RAND_CALL(SetStream, gsStream_t stream);
GS_RAND_CALL(SetPseudoRandomGeneratorSeed, unsigned long long seed);
GS_RAND_CALL(SetGeneratorOffset, unsigned long long offset);
GS_RAND_CALL(SetGeneratorOrdering, gsrandOrdering_t order);
GS_RAND_CALL(SetQuasiRandomGeneratorDimensions, unsigned dimensions);
GS_RAND_CALL(Generate, unsigned *out, size_t count);
GS_RAND_CALL(GenerateLongLong, unsigned long long *out, size_t count);
GS_RAND_CALL(GenerateUniform, float *out, size_t count);
GS_RAND_CALL(GenerateUniformDouble, double *out, size_t count);
GS_RAND_CALL(GenerateNormal, float *out, size_t count, float mean, float deviation);
GS_RAND_CALL(GenerateNormalDouble, double *out, size_t count, double mean, double deviation);
GS_RAND_CALL(GenerateLogNormal, float *out, size_t count, float mean, float deviation);
GS_RAND_CALL(GenerateLogNormalDouble, double *out, size_t count, double mean, double deviation);
GS_RAND_CALL(GeneratePoisson, unsigned *out, size_t count, double lambda);
#undef GS_RAND_CALL

GS_END_C

#endif
