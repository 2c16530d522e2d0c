# Lets a program that g++ built use a migrated shared library that links oneMKL. The shared runtime is
# loaded before oneMKL, and brings the copy of oneTBB that ../backend/tbb.hpp tells of.

# Declares the program that makes the copy, which is built only if _graphshift_bring_tbb asks.
function(_graphshift_add_tbb_copier)
  add_executable(graphshift_tbb EXCLUDE_FROM_ALL "${graphshift_ROOT_DIR}/libraries/portable_tbb.cpp")
  _graphshift_set_apart(graphshift_tbb)
  _graphshift_fact(flags flags.other-linker)
  set_target_properties(graphshift_tbb PROPERTIES
    COMPILE_FLAGS "${flags}"
    LINK_OPTIONS "${flags}"
    LINK_LIBRARIES "${CMAKE_DL_LIBS}"
    RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
  get_property(toolchain GLOBAL PROPERTY "graphshift toolchain")
  _graphshift_tbb_places()
  add_custom_command(
    TARGET graphshift_tbb POST_BUILD
    COMMAND "${CMAKE_COMMAND}" -E make_directory "${folder}"
    COMMAND graphshift_tbb < "${original}" > "${folder}/${name}"
    VERBATIM)
endfunction()

# Sets `original`, and the `folder` and `name` of the copy.
function(_graphshift_tbb_places)
  _graphshift_fact(file libraries.threading-file)
  get_filename_component(name "${file}" NAME)
  set(original "${toolchain}/${file}" PARENT_SCOPE)
  set(folder "$<TARGET_FILE_DIR:graphshift_shared>/graphshift-tbb" PARENT_SCOPE)
  set(name "${name}" PARENT_SCOPE)
endfunction()

function(_graphshift_bring_tbb)
  _graphshift_tbb_places()
  if(NOT TARGET graphshift::mkl OR NOT EXISTS "${original}")
    return()
  endif()
  # A program's linker follows what a library needs, but not its search path any further.
  _graphshift_fact(indirect libraries.indirect-files)
  set(needed "${folder}/${name}")
  foreach(file IN LISTS indirect)
    if(EXISTS "${toolchain}/${file}")
      list(APPEND needed "${toolchain}/${file}")
    endif()
  endforeach()
  add_dependencies(graphshift_shared graphshift_tbb)
  set_property(TARGET graphshift_shared APPEND PROPERTY LINK_OPTIONS
               -Wl,--push-state,--no-as-needed ${needed} -Wl,--pop-state)
  set_target_properties(graphshift_shared PROPERTIES
    BUILD_WITH_INSTALL_RPATH ON
    INSTALL_RPATH "$ORIGIN/graphshift-tbb")
  install(DIRECTORY "${folder}" TYPE LIB)
endfunction()
