# Lets a project's `if(NOT DEFINED ...)` see what a user or a preset passes by CUDA's name. Migrated files
# include this where they ask before they have found the package.
if(NOT DEFINED GRAPHSHIFT_ARCHITECTURES AND DEFINED CACHE{CMAKE_CUDA_ARCHITECTURES})
  set(GRAPHSHIFT_ARCHITECTURES "$CACHE{CMAKE_CUDA_ARCHITECTURES}")
endif()
