# The runtime's libraries, and the targets graphshift::runtime, graphshift::blas and the like.

# Sets `core` to the object file of the runtime's core.
function(_graphshift_core)
  set(core "${graphshift_ROOT_DIR}/lib/core-${CMAKE_SYSTEM_PROCESSOR}.o")
  if(NOT EXISTS "${core}")
    find_program(GRAPHSHIFT_RUSTC rustc PATHS "$ENV{HOME}/.cargo/bin")
    if(NOT GRAPHSHIFT_RUSTC)
      message(FATAL_ERROR "${core} is missing, and there is no rustc to compile it. "
                          "Install Rust, or write the runtime again with `graphshift runtime`.")
    endif()
    set(folder "${CMAKE_CURRENT_BINARY_DIR}/graphshift-core")
    set(core "${folder}/graphshift_shim.o")
    file(MAKE_DIRECTORY "${folder}")
    file(GLOB_RECURSE sources "${graphshift_ROOT_DIR}/src/*.rs")
    add_custom_command(
      OUTPUT "${core}"
      COMMAND "${GRAPHSHIFT_RUSTC}" @cmake/core.args --out-dir "${folder}"
      DEPENDS ${sources}
      WORKING_DIRECTORY "${graphshift_ROOT_DIR}"
      COMMENT "Building the graphshift runtime's core"
      VERBATIM)
  endif()
  set(core "${core}" PARENT_SCOPE)
endfunction()

# Replaces what the project set for the folder, which is meant for its own code.
function(_graphshift_set_apart library)
  set_target_properties(${library} PROPERTIES
    INCLUDE_DIRECTORIES "${graphshift_INCLUDE_DIRS}"
    COMPILE_OPTIONS "-O2;-w"
    LINK_LIBRARIES ""
    INTERFACE_LINK_LIBRARIES ""
    CXX_STANDARD 17
    CXX_VISIBILITY_PRESET default
    CXX_CLANG_TIDY ""
    INTERPROCEDURAL_OPTIMIZATION OFF
    POSITION_INDEPENDENT_CODE ON)
endfunction()

# Declares the library in both forms. Only the one that _graphshift_finish_runtime picks is built.
function(_graphshift_add_runtime)
  _graphshift_core()
  foreach(form STATIC SHARED)
    string(TOLOWER "graphshift_${form}" library)
    add_library(${library} ${form} EXCLUDE_FROM_ALL
                "${graphshift_ROOT_DIR}/cmake/runtime.cpp" "${core}")
    _graphshift_set_apart(${library})
    set_target_properties(${library} PROPERTIES OUTPUT_NAME graphshift)
  endforeach()

  # Imported, so that the project's own install(EXPORT) need not export it.
  add_library(graphshift::runtime INTERFACE IMPORTED GLOBAL)
  set_target_properties(graphshift::runtime PROPERTIES
    INTERFACE_INCLUDE_DIRECTORIES "${graphshift_INCLUDE_DIRS}"
    INTERFACE_COMPILE_FEATURES cxx_std_17)
endfunction()

# Declares each component. It is built only for a target that needs it.
function(_graphshift_add_components)
  _graphshift_fact(components components)
  foreach(name IN LISTS components)
    _graphshift_fact(source ${name}.source)
    add_library(graphshift_${name} STATIC EXCLUDE_FROM_ALL "${graphshift_ROOT_DIR}/${source}")
    _graphshift_set_apart(graphshift_${name})
    set_property(TARGET graphshift_${name} PROPERTY INTERFACE_LINK_LIBRARIES graphshift::runtime)
    add_library(graphshift::${name} INTERFACE IMPORTED GLOBAL)
    set_property(TARGET graphshift::${name} PROPERTY INTERFACE_LINK_LIBRARIES graphshift_${name})
  endforeach()
endfunction()

# `form` is static or shared, and the flags are strings.
function(_graphshift_finish_runtime form compile_flags link_flags)
  set_target_properties(graphshift_${form} PROPERTIES COMPILE_FLAGS "${compile_flags}")
  if(form STREQUAL "shared")
    set_target_properties(graphshift_shared PROPERTIES
      EXCLUDE_FROM_ALL FALSE
      LINK_LIBRARIES "${link_flags} ${GRAPHSHIFT_SHARED_RUNTIME_FLAGS}")
    install(FILES "$<TARGET_FILE:graphshift_shared>" TYPE LIB)
    _graphshift_bring_tbb()
    # A C program that uses a migrated library is linked by a compiler that knows no SYCL.
    set(link_flags "$<$<LINK_LANGUAGE:CXX>:${link_flags}>")
  else()
    string(APPEND link_flags " -Wl,--undefined=gsBackEndAnchor")
  endif()
  # As libraries, because link options do not pass through a static library's private dependencies.
  set_property(TARGET graphshift::runtime PROPERTY INTERFACE_LINK_LIBRARIES
               graphshift_${form} "${link_flags}")
endfunction()
