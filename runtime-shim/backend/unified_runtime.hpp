// Questions to the library below SYCL, for the code that takes the place of its functions.
#ifndef GRAPHSHIFT_BACKEND_UNIFIED_RUNTIME_HPP
#define GRAPHSHIFT_BACKEND_UNIFIED_RUNTIME_HPP

#include <dlfcn.h>
#include <ur_api.h>

#include <string>
#include <vector>

/// Programs are not linked to the library that has the function.
#define GS_UR(function) reinterpret_cast<decltype(&function)>(dlsym(RTLD_DEFAULT, #function))

namespace gs::backend::ur {

template <class Value> Value ask(ur_device_handle_t device, ur_device_info_t question) {
  Value value{};
  GS_UR(urDeviceGetInfo)(device, question, sizeof value, &value, nullptr);
  return value;
}

inline bool is_cpu(ur_device_handle_t device) {
  return ask<ur_device_type_t>(device, UR_DEVICE_INFO_TYPE) == UR_DEVICE_TYPE_CPU;
}

inline std::string ask_text(ur_device_handle_t device, ur_device_info_t question) {
  size_t bytes = 0;
  GS_UR(urDeviceGetInfo)(device, question, 0, nullptr, &bytes);
  std::string text(bytes, '\0');
  GS_UR(urDeviceGetInfo)(device, question, bytes, text.data(), nullptr);
  return text;
}

inline std::vector<ur_device_handle_t> devices_of(ur_context_handle_t context) {
  size_t bytes = 0;
  GS_UR(urContextGetInfo)(context, UR_CONTEXT_INFO_DEVICES, 0, nullptr, &bytes);
  std::vector<ur_device_handle_t> devices(bytes / sizeof(ur_device_handle_t));
  if (GS_UR(urContextGetInfo)(context, UR_CONTEXT_INFO_DEVICES, bytes, devices.data(), nullptr))
    devices.clear();
  return devices;
}

} // namespace gs::backend::ur

#endif
