// Intel's Level Zero driver, but for the calls that need the hardware. The loader finds all other
// functions in the real driver, to which this library is linked.
#include <level_zero/ze_ddi.h>

#include <dlfcn.h>

namespace {

template <class Table>
ze_result_t fill_from_driver(const char *name, ze_api_version_t version, Table *table) {
  void *const fill = dlsym(dlopen("libze_intel_gpu.so.1", RTLD_LAZY | RTLD_NOLOAD), name);
  return reinterpret_cast<ze_result_t (*)(ze_api_version_t, Table *)>(fill)(version, table);
}

template <class... Arguments> ze_result_t succeed(Arguments...) { return ZE_RESULT_SUCCESS; }

} // namespace

ze_result_t zeGetContextProcAddrTable(ze_api_version_t version, ze_context_dditable_t *table) {
  const ze_result_t result = fill_from_driver(__func__, version, table);
  table->pfnMakeMemoryResident = table->pfnEvictMemory = succeed;
  return result;
}
