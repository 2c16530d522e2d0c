cmake_minimum_required(VERSION 3.5)
project(legacy)

find_package(CUDA 9.0 REQUIRED)
if(NOT CUDA_FOUND OR CUDA_VERSION VERSION_LESS 9.0)
  message(FATAL_ERROR "CUDA is needed")
endif()

set(CMAKE_CXX_FLAGS "${CMAKE_CXX_FLAGS} -std=c++11 -fno-exceptions -Wall -Werror -Wno-maybe-uninitialized")
set(CUDA_NVCC_FLAGS ${CUDA_NVCC_FLAGS};-gencode arch=compute_70,code=sm_70;-DFACTOR=7)
set(CUDA_SEPARABLE_COMPILATION ON)
include_directories(${CUDA_INCLUDE_DIRS} scale)

add_subdirectory(scale)

file(GLOB host_sources app/*.c app/*.cpp)
set_source_files_properties(app/count.cpp PROPERTIES CUDA_SOURCE_PROPERTY_FORMAT OBJ)
cuda_add_executable(legacy ${host_sources} OPTIONS -lineinfo -DSTEP=1)
target_link_libraries(legacy scale ${CUDA_LIBRARIES} ${CUDA_CUBLAS_LIBRARIES})

install(TARGETS legacy DESTINATION bin)
