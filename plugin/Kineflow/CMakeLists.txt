file(GLOB proxies CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/xml/*.xml")
paraview_add_plugin(Kineflow
  VERSION "${PROJECT_VERSION}"
  XML_DOCUMENTATION OFF # its tool is gone from Qt 6; the panel shows the same text
  REQUIRED_ON_CLIENT
  REQUIRED_ON_SERVER
  MODULES Kineflow::Filters Kineflow::Proxies Kineflow::Rendering
  MODULE_FILES
    "${PROJECT_SOURCE_DIR}/filters/vtk/vtk.module"
    "${PROJECT_SOURCE_DIR}/plugin/proxies/vtk.module"
    "${PROJECT_SOURCE_DIR}/plugin/rendering/vtk.module"
  SERVER_MANAGER_XML ${proxies})
