# A file in xml/fragments replaces its name between at signs.
file(GLOB fragments CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/xml/fragments/*.xml")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${fragments})
foreach(fragment IN LISTS fragments)
  get_filename_component(name "${fragment}" NAME_WE)
  file(READ "${fragment}" "${name}")
endforeach()
file(GLOB sources CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/xml/*.xml")
foreach(source IN LISTS sources)
  get_filename_component(name "${source}" NAME)
  configure_file("${source}" "xml/${name}" @ONLY)
  list(APPEND proxies "${CMAKE_CURRENT_BINARY_DIR}/xml/${name}")
endforeach()

paraview_add_plugin(Kineflow
  VERSION "${PROJECT_VERSION}"
  XML_DOCUMENTATION OFF # its tool is gone from Qt 6; KineflowGui has the help
  REQUIRED_ON_CLIENT
  REQUIRED_ON_SERVER
  MODULES Kineflow::Filters Kineflow::Proxies Kineflow::Rendering
  MODULE_FILES
    "${PROJECT_SOURCE_DIR}/filters/vtk/vtk.module"
    "${PROJECT_SOURCE_DIR}/plugin/proxies/vtk.module"
    "${PROJECT_SOURCE_DIR}/plugin/rendering/vtk.module"
  MODULE_INSTALL_EXPORT KineflowModules
  MODULE_ARGS CMAKE_DESTINATION "${package_destination}"
  SERVER_MANAGER_XML ${proxies})
