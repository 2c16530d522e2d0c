file(GLOB sources *.cu)
cuda_add_library(scale SHARED ${sources})
install(TARGETS scale EXPORT scale DESTINATION lib)
install(EXPORT scale DESTINATION lib/cmake)
