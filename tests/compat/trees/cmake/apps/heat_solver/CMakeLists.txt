cmake_minimum_required(VERSION 3.18)
project(heat LANGUAGES CXX)
find_package(graphshift REQUIRED HINTS "${CMAKE_CURRENT_LIST_DIR}/../../graphshift-runtime")

set(CMAKE_CXX_STANDARD 17)
set(GRAPHSHIFT_DEVICE_STANDARD 17)

add_executable(heat main.sycl.cpp src/stencil.sycl.cpp src/reference.cpp)
target_include_directories(heat PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(heat PRIVATE graphshift::runtime)
target_compile_options(heat PRIVATE $<$<COMPILE_LANGUAGE:CXX>:-Wall>)
