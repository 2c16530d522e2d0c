# Sets GRAPHSHIFT_HOST_FLAGS and the like, from flags.host and the like in ../toolchain.

include("${CMAKE_CURRENT_LIST_DIR}/facts.cmake")
get_property(_graphshift_keys GLOBAL PROPERTY "graphshift facts")
foreach(_graphshift_key IN LISTS _graphshift_keys)
  if(_graphshift_key MATCHES "^flags\\.(.*)")
    string(MAKE_C_IDENTIFIER "${CMAKE_MATCH_1}" _graphshift_name)
    string(TOUPPER "${_graphshift_name}" _graphshift_name)
    _graphshift_fact(GRAPHSHIFT_${_graphshift_name}_FLAGS ${_graphshift_key})
  endif()
endforeach()
