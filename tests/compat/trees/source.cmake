cmake_minimum_required(VERSION 3.20)
project(cases LANGUAGES CXX CUDA)

set(CMAKE_CUDA_STANDARD 17)
set(CMAKE_CUDA_ARCHITECTURES 80)
set(CMAKE_CUDA_FLAGS "${CMAKE_CUDA_FLAGS} -lineinfo -Xcompiler -fno-omit-frame-pointer")

add_subdirectory(apps/heat_solver)
foreach(case
    idioms/declaration_forms idioms/macro_kernels kernels/cooperative_groups kernels/device_symbols
    kernels/divergent_barriers kernels/shared_memory kernels/variable_kinds)
  get_filename_component(name ${case} NAME)
  file(GLOB sources ${case}/*.cu)
  add_executable(${name} ${sources})
  set_target_properties(${name} PROPERTIES CUDA_SEPARABLE_COMPILATION ON RUNTIME_OUTPUT_DIRECTORY ${case})
endforeach()
