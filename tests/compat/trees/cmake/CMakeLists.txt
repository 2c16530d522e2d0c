cmake_minimum_required(VERSION 3.20)
project(cases LANGUAGES CXX)
find_package(graphshift REQUIRED HINTS "${CMAKE_CURRENT_LIST_DIR}/graphshift-runtime")

set(GRAPHSHIFT_DEVICE_STANDARD 17)
set(GRAPHSHIFT_CUDA_ARCHITECTURES 80)
set(GRAPHSHIFT_DEVICE_FLAGS "${GRAPHSHIFT_DEVICE_FLAGS} -fno-omit-frame-pointer")

add_subdirectory(apps/heat_solver)
foreach(case
    idioms/declaration_forms idioms/macro_kernels kernels/cooperative_groups kernels/device_symbols
    kernels/divergent_barriers kernels/shared_memory kernels/variable_kinds)
  get_filename_component(name ${case} NAME)
  file(GLOB sources ${case}/*.sycl.cpp)
  add_executable(${name} ${sources})
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${case})
endforeach()
