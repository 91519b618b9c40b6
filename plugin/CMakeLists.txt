# ParaView's own functions draw these, for being written against older policies.
cmake_diagnostic(SET CMD_AUTHOR IGNORE RECURSE)
include(../versions/DebianParaView.cmake)
find_package(ParaView REQUIRED)
include_directories(../versions)
set(paraview_version ${ParaView_VERSION_MAJOR}.${ParaView_VERSION_MINOR} PARENT_SCOPE)
set(paraview_release ${ParaView_VERSION} PARENT_SCOPE)
set(paraview_prefix "${ParaView_PREFIX_PATH}" PARENT_SCOPE)
set(BUILD_SHARED_LIBS ON)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY "${CMAKE_BINARY_DIR}/${CMAKE_INSTALL_LIBDIR}")
set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY "${CMAKE_BINARY_DIR}/${CMAKE_INSTALL_LIBDIR}")
add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:-Wall;-Wextra;-Wno-deprecated-declarations>")

add_library(older_runtime OBJECT ../versions/OlderRuntime.cxx)

set(plugin_files "${CMAKE_CURRENT_SOURCE_DIR}/Kineflow/paraview.plugin")
if(PARAVIEW_USE_QT)
  list(APPEND plugin_files "${CMAKE_CURRENT_SOURCE_DIR}/ui/paraview.plugin")
endif()
paraview_plugin_scan(
  PLUGIN_FILES ${plugin_files}
  PROVIDES_PLUGINS plugins
  ENABLE_BY_DEFAULT ON)
paraview_plugin_build(
  PLUGINS ${plugins}
  HEADERS_DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}/kineflow/vtk"
  LIBRARY_DESTINATION "${CMAKE_INSTALL_LIBDIR}"
  LIBRARY_SUBDIRECTORY plugins)
foreach(plugin IN LISTS plugins)
  target_sources(${plugin} PRIVATE $<TARGET_OBJECTS:older_runtime>)
endforeach()
