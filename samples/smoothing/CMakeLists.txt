cmake_minimum_required(VERSION 3.20)
project(smoothing LANGUAGES CXX CUDA)

find_package(CUDAToolkit REQUIRED)

add_library(filter STATIC src/filter.cu)
target_include_directories(filter PUBLIC include)
target_compile_options(filter PRIVATE $<$<COMPILE_LANGUAGE:CUDA>:-lineinfo -Xcompiler=-Wall>)
target_link_libraries(filter PUBLIC CUDA::cudart)

add_executable(smoothing src/main.cpp)
target_link_libraries(smoothing PRIVATE filter)
