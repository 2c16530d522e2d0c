/* What was NVTX, for C and C++. Each call does what NVTX's does while no profiler is attached:
 * nothing, with a null handle or GSTX_NO_PUSH_POP_TRACKING as its result. */
#ifndef GRAPHSHIFT_TX_H
#define GRAPHSHIFT_TX_H

#include <stddef.h>
#include <stdint.h>

#define GSTX_VERSION 3
#define GSTX_SUCCESS 0
#define GSTX_FAIL 1
#define GSTX_NO_PUSH_POP_TRACKING (-2)
#define GSTX_EVENT_ATTRIB_STRUCT_SIZE ((uint16_t)sizeof(gstxEventAttributes_t))

typedef uint64_t gstxRangeId_t;
typedef struct GStxDomain_st *gstxDomainHandle_t;
typedef struct GStxString_st *gstxStringHandle_t;

typedef enum { GSTX_COLOR_UNKNOWN, GSTX_COLOR_ARGB } gstxColorType_t;
typedef enum {
  GSTX_MESSAGE_UNKNOWN,
  GSTX_MESSAGE_TYPE_ASCII,
  GSTX_MESSAGE_TYPE_UNICODE,
  GSTX_MESSAGE_TYPE_REGISTERED
} gstxMessageType_t;
typedef enum {
  GSTX_PAYLOAD_UNKNOWN,
  GSTX_PAYLOAD_TYPE_UNSIGNED_INT64,
  GSTX_PAYLOAD_TYPE_INT64,
  GSTX_PAYLOAD_TYPE_DOUBLE,
  GSTX_PAYLOAD_TYPE_UNSIGNED_INT32,
  GSTX_PAYLOAD_TYPE_INT32,
  GSTX_PAYLOAD_TYPE_FLOAT
} gstxPayloadType_t;

typedef union {
  const char *ascii;
  const wchar_t *unicode;
  gstxStringHandle_t registered;
} gstxMessageValue_t;

typedef struct {
  uint16_t version, size;
  uint32_t category;
  int32_t colorType;
  uint32_t color;
  int32_t payloadType, reserved0;
  union {
    uint64_t ullValue;
    int64_t llValue;
    double dValue;
    uint32_t uiValue;
    int32_t iValue;
    float fValue;
  } payload;
  int32_t messageType;
  gstxMessageValue_t message;
} gstxEventAttributes_t;

#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wunused-parameter"

#define GS_TX_CALL(name, ...)                                                                      \
  static __inline__ void gstx##name(__VA_ARGS__) {}
#define GS_TX_GIVES(Result, result, name, ...)                                                     \
  static __inline__ Result gstx##name(__VA_ARGS__) { return result; }
#define GS_TX_EVENT const gstxEventAttributes_t *event
#define GS_TX_DOMAIN gstxDomainHandle_t domain

/* The calls that take text, of either width. */
#define GS_TX_WITH_TEXT(width, Letter)                                                             \
  GS_TX_CALL(Mark##width, const Letter *text)                                                      \
  GS_TX_GIVES(gstxRangeId_t, 0, RangeStart##width, const Letter *text)                             \
  GS_TX_GIVES(int, GSTX_NO_PUSH_POP_TRACKING, RangePush##width, const Letter *text)                \
  GS_TX_GIVES(gstxDomainHandle_t, NULL, DomainCreate##width, const Letter *text)                   \
  GS_TX_GIVES(gstxStringHandle_t, NULL, DomainRegisterString##width, GS_TX_DOMAIN,                 \
              const Letter *text)                                                                  \
  GS_TX_CALL(DomainNameCategory##width, GS_TX_DOMAIN, uint32_t category, const Letter *text)       \
  GS_TX_CALL(NameCategory##width, uint32_t category, const Letter *text)                           \
  GS_TX_CALL(NameOsThread##width, uint32_t thread, const Letter *text)                             \
  GS_TX_CALL(NameCudaDevice##width, int device, const Letter *text)                                \
  GS_TX_CALL(NameCudaStream##width, const void *stream, const Letter *text)                        \
  GS_TX_CALL(NameCudaEvent##width, const void *event, const Letter *text)                          \
  GS_TX_CALL(NameCuDevice##width, int device, const Letter *text)                                  \
  GS_TX_CALL(NameCuContext##width, const void *context, const Letter *text)                        \
  GS_TX_CALL(NameCuStream##width, const void *stream, const Letter *text)                          \
  GS_TX_CALL(NameCuEvent##width, const void *event, const Letter *text)

GS_TX_WITH_TEXT(A, char)
GS_TX_WITH_TEXT(W, wchar_t)

GS_TX_CALL(Initialize, const void *reserved)
GS_TX_CALL(MarkEx, GS_TX_EVENT)
GS_TX_GIVES(gstxRangeId_t, 0, RangeStartEx, GS_TX_EVENT)
GS_TX_CALL(RangeEnd, gstxRangeId_t range)
GS_TX_GIVES(int, GSTX_NO_PUSH_POP_TRACKING, RangePushEx, GS_TX_EVENT)
GS_TX_GIVES(int, GSTX_NO_PUSH_POP_TRACKING, RangePop, void)
GS_TX_CALL(DomainMarkEx, GS_TX_DOMAIN, GS_TX_EVENT)
GS_TX_GIVES(gstxRangeId_t, 0, DomainRangeStartEx, GS_TX_DOMAIN, GS_TX_EVENT)
GS_TX_CALL(DomainRangeEnd, GS_TX_DOMAIN, gstxRangeId_t range)
GS_TX_GIVES(int, GSTX_NO_PUSH_POP_TRACKING, DomainRangePushEx, GS_TX_DOMAIN, GS_TX_EVENT)
GS_TX_GIVES(int, GSTX_NO_PUSH_POP_TRACKING, DomainRangePop, GS_TX_DOMAIN)
GS_TX_CALL(DomainDestroy, GS_TX_DOMAIN)

#undef GS_TX_CALL
#undef GS_TX_GIVES
#undef GS_TX_EVENT
#undef GS_TX_DOMAIN
#undef GS_TX_WITH_TEXT
#pragma GCC diagnostic pop

#define gstxMark gstxMarkA
#define gstxRangeStart gstxRangeStartA
#define gstxRangePush gstxRangePushA
#define gstxDomainCreate gstxDomainCreateA
#define gstxDomainRegisterString gstxDomainRegisterStringA
#define gstxDomainNameCategory gstxDomainNameCategoryA
#define gstxNameCategory gstxNameCategoryA
#define gstxNameOsThread gstxNameOsThreadA
#define gstxNameCudaDevice gstxNameCudaDeviceA
#define gstxNameCudaStream gstxNameCudaStreamA
#define gstxNameCudaEvent gstxNameCudaEventA
#define gstxNameCuDevice gstxNameCuDeviceA
#define gstxNameCuContext gstxNameCuContextA
#define gstxNameCuStream gstxNameCuStreamA
#define gstxNameCuEvent gstxNameCuEventA

#endif
