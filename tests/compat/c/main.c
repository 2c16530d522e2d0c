/* Compiles only if the headers are as abi.inc says, and links only if each function is exported. */
#include <graphshift/driver.h>
#include <graphshift/interop.h>
#include <graphshift/registry.h>
#include <graphshift/runtime.h>
#include <stddef.h>
#include <stdio.h>

static void *volatile kept;

#define VALUE(name, value) if ((long long)(name) != value##LL) return puts(#name " has changed"), 1;
#define TYPE(name) (void)sizeof(name *);
#define SIZE(type, bytes) _Static_assert(sizeof(type) == bytes, #type);
#define GROWING(type, bytes) _Static_assert(sizeof(type) >= bytes, #type);
#define FIELD(type, field, offset) _Static_assert(offsetof(type, field) == offset, #field);
#define FUNCTION(name, ...)                                                                        \
  _Static_assert(__builtin_types_compatible_p(__typeof__(name), __VA_ARGS__), #name);              \
  kept = (void *)name;

int main(void) {
#include "abi.inc"
  puts("the same");
  return 0;
}
