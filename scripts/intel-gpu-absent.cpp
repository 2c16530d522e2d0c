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

ze_pfnVirtualMemMap_t drivers_map;

/// The driver maps the pages, and then fails to make them resident.
template <class... Arguments> ze_result_t map(Arguments... arguments) {
  const ze_result_t result = drivers_map(arguments...);
  return result == ZE_RESULT_ERROR_UNINITIALIZED ? ZE_RESULT_SUCCESS : result;
}

} // namespace

ze_result_t zeGetContextProcAddrTable(ze_api_version_t version, ze_context_dditable_t *table) {
  const ze_result_t result = fill_from_driver(__func__, version, table);
  table->pfnMakeMemoryResident = table->pfnEvictMemory = succeed;
  return result;
}

ze_result_t zeGetVirtualMemProcAddrTable(ze_api_version_t version,
                                         ze_virtual_mem_dditable_t *table) {
  const ze_result_t result = fill_from_driver(__func__, version, table);
  drivers_map = table->pfnMap;
  table->pfnMap = map;
  return result;
}
