# oneMKL and oneDPL, which only the programs that used cuBLAS, CUB or Thrust need. `graphshift run`
# looks in the same places.

# Gives `target` the library `name`, mkl or dpl. `toolchain` is the folder above the compiler's.
function(_graphshift_use_library target name)
  get_property(was_sought GLOBAL PROPERTY "graphshift sought ${name}")
  if(NOT was_sought)
    set_property(GLOBAL PROPERTY "graphshift sought ${name}" TRUE)
    _graphshift_find_library(${name})
  endif()
  if(TARGET graphshift::${name})
    _graphshift_link(${target} graphshift::${name})
  endif()
endfunction()

function(_graphshift_find_library name)
  if(name STREQUAL "mkl")
    set(title oneMKL)
    set(variable MKLROOT)
    string(JOIN " " packages onemkl-sycl-blas==2025.3.1 onemkl-sycl-include==2025.3.1 mkl==2025.3.1
                mkl-include==2025.3.1)
  else()
    set(title oneDPL)
    set(variable DPL_ROOT)
    set(packages onedpl-devel==2022.10.0)
  endif()
  set(cache "$ENV{XDG_CACHE_HOME}")
  if(NOT cache)
    set(cache "$ENV{HOME}/.cache")
  endif()
  set(installed "${cache}/graphshift/libraries-2025.3.1")

  set(prefixes ${${variable}} $ENV{${variable}})
  if(prefixes)
    list(GET prefixes 0 prefixes)
  else()
    set(prefixes "${toolchain}" "${toolchain}/../../${name}/latest" "${installed}"
                 "${installed}/local" $ENV{VIRTUAL_ENV} $ENV{CONDA_PREFIX} ${CMAKE_PREFIX_PATH})
  endif()
  foreach(prefix IN LISTS prefixes)
    if(IS_DIRECTORY "${prefix}/include/oneapi/${name}")
      get_filename_component(prefix "${prefix}" REALPATH)
      add_library(graphshift::${name} INTERFACE IMPORTED GLOBAL)
      # After the system's folders, since an environment's holds much else.
      set_property(TARGET graphshift::${name} PROPERTY INTERFACE_COMPILE_OPTIONS
                   "-idirafter${prefix}/include")
      if(name STREQUAL "mkl")
        _graphshift_link_mkl("${prefix}/lib")
      endif()
      return()
    endif()
  endforeach()
  # Not an error, as it may be included only in an #if branch that this build skips.
  message(WARNING "The project needs ${title}, which was not found. Name its folder in ${variable}, or "
                  "install it where graphshift looks:\n"
                  "  python3 -m pip install --no-deps --ignore-installed --prefix ${installed} ${packages}")
endfunction()

function(_graphshift_link_mkl folder)
  set(threading sequential)
  if(EXISTS "${folder}/libtbb.so.12" OR EXISTS "${toolchain}/lib/libtbb.so.12")
    set(threading tbb_thread)
  endif()
  # As flags, since CMake takes the folder of a library that it knows off an installed program's search
  # path. The older kind of search path also serves the libraries that oneMKL itself loads.
  set(flags "-Wl,--disable-new-dtags \"-Wl,-rpath,${folder}\" \"-L${folder}\"")
  foreach(part sycl_blas intel_ilp64 ${threading} core)
    # Python's packages have no link without the version number.
    file(GLOB files RELATIVE "${folder}" "${folder}/libmkl_${part}.so*")
    if(NOT files)
      message(FATAL_ERROR "oneMKL's ${folder} lacks libmkl_${part}.so")
    endif()
    list(GET files 0 file)
    string(APPEND flags " -l:${file}")
  endforeach()
  set_target_properties(graphshift::mkl PROPERTIES
    INTERFACE_COMPILE_DEFINITIONS MKL_ILP64
    INTERFACE_LINK_LIBRARIES "${flags}")
endfunction()
