# find_package(graphshift) makes a project build its migrated code.
#
# As with CMake's CUDA language, targets need to ask for nothing. Once the project is read, each file
# that includes the runtime's headers gets the flags that it needs, and its target links the runtime.
# The target graphshift::runtime is there for what includes them in a way that cannot be seen.

if(CMAKE_VERSION VERSION_LESS 3.20)
  set(graphshift_FOUND FALSE)
  set(graphshift_NOT_FOUND_MESSAGE "Migrated code needs CMake 3.20 or later.")
  return()
endif()
cmake_policy(VERSION 3.20)

include("${CMAKE_CURRENT_LIST_DIR}/facts.cmake")
_graphshift_fact(_graphshift_targets targets)
list(GET _graphshift_targets 0 _graphshift_default)
set(GRAPHSHIFT_TARGET ${_graphshift_default} CACHE STRING
    "What kernels are compiled to: spirv (any device, at their first launch), cpu or intel-gpu (ahead of time), or nvidia")
set_property(CACHE GRAPHSHIFT_TARGET PROPERTY STRINGS ${_graphshift_targets})
_graphshift_fact(_graphshift_default intel-gpu.default-devices)
set(GRAPHSHIFT_INTEL_DEVICES ${_graphshift_default} CACHE STRING "For intel-gpu: the GPUs to compile for")
_graphshift_fact(_graphshift_default nvidia.default-architecture)
set(GRAPHSHIFT_CUDA_ARCH "" CACHE STRING
    "For nvidia: such as sm_90. By default the project's lowest architecture, or ${_graphshift_default}")
set(GRAPHSHIFT_CUDA_PATH "" CACHE PATH "For nvidia: a CUDA 12 toolkit")
set(GRAPHSHIFT_LINK_BY_FILE "" CACHE STRING
    "ON links each file's device code by itself, and OFF all of a link's together. By default the project decides")
option(GRAPHSHIFT_CHECKED "Stop at a barrier that only some threads of a block reach, and name it" OFF)

get_filename_component(graphshift_ROOT_DIR "${CMAKE_CURRENT_LIST_DIR}" DIRECTORY)
set(graphshift_INCLUDE_DIRS "${graphshift_ROOT_DIR}/include")
set(graphshift_LIBRARIES graphshift::runtime)
# The CUDA whose behaviour the runtime has, so that a project's tests of it take the same branches.
set(graphshift_CUDA_COMPILER_ID NVIDIA)
set(graphshift_CUDA_VERSION 13.0)
set(graphshift_CUDA_VERSION_MAJOR 13)
set(graphshift_CUDA_VERSION_MINOR 0)
set(graphshift_CUDA_VERSION_PATCH 0)

include("${CMAKE_CURRENT_LIST_DIR}/architectures.cmake")

# No compiler is known before project().
if(NOT PROJECT_SOURCE_DIR)
  return()
endif()
if(NOT CMAKE_CXX_COMPILER_LOADED)
  enable_language(CXX)
endif()
if(NOT CMAKE_CXX_COMPILER_ID STREQUAL "IntelLLVM")
  set(graphshift_FOUND FALSE)
  _graphshift_installed_compiler(_graphshift_compiler)
  string(CONCAT graphshift_NOT_FOUND_MESSAGE
         "Migrated code needs the DPC++ compiler, and this build uses ${CMAKE_CXX_COMPILER}. "
         "Configure a new build folder with -DCMAKE_CXX_COMPILER=icpx, or, for the one that "
         "`graphshift setup` installs, with:\n  -DCMAKE_CXX_COMPILER=${_graphshift_compiler}")
  return()
endif()

get_filename_component(_graphshift_compiler "${CMAKE_CXX_COMPILER}" REALPATH)
get_filename_component(_graphshift_toolchain "${_graphshift_compiler}/../.." ABSOLUTE)
# conda's packages put OpenMP's header where the compiler looks only for SYCL. FindOpenMP's trial builds
# read this variable, and no other.
if(EXISTS "${_graphshift_toolchain}/include/omp.h" AND NOT CMAKE_CXX_FLAGS MATCHES "-idirafter")
  string(APPEND CMAKE_CXX_FLAGS " \"-idirafter${_graphshift_toolchain}/include\"")
endif()

# Trees of release 0.1.0 do not ask for this: there $<COMPILE_LANGUAGE:CXX> also means the migrated files.
if("languages" IN_LIST graphshift_FIND_COMPONENTS)
  set_property(GLOBAL PROPERTY "graphshift languages" TRUE)
endif()

# Each part of a build must agree, since another's device code may reach across files.
if(NOT "link_by_file" IN_LIST graphshift_FIND_COMPONENTS OR CMAKE_CUDA_SEPARABLE_COMPILATION)
  set_property(GLOBAL PROPERTY "graphshift links whole" TRUE)
endif()

if(NOT TARGET graphshift::runtime)
  set_property(GLOBAL PROPERTY "graphshift toolchain" "${_graphshift_toolchain}")
  include("${CMAKE_CURRENT_LIST_DIR}/includes.cmake")
  include("${CMAKE_CURRENT_LIST_DIR}/languages.cmake")
  include("${CMAKE_CURRENT_LIST_DIR}/libraries.cmake")
  include("${CMAKE_CURRENT_LIST_DIR}/members.cmake")
  include("${CMAKE_CURRENT_LIST_DIR}/runtime.cmake")
  include("${CMAKE_CURRENT_LIST_DIR}/targets.cmake")
  include("${CMAKE_CURRENT_LIST_DIR}/tbb.cmake")
  _graphshift_add_runtime()
  _graphshift_add_components()
  _graphshift_add_tbb_copier()
  cmake_language(DEFER DIRECTORY "${CMAKE_SOURCE_DIR}" CALL _graphshift_set_up_targets)
endif()
cmake_language(DEFER CALL _graphshift_note_imported_needs)
