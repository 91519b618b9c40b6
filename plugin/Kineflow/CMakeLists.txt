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
  SERVER_MANAGER_XML
    "${PROJECT_SOURCE_DIR}/xml/BSplineInterpolator.xml"
    "${PROJECT_SOURCE_DIR}/xml/Emitters.xml"
    "${PROJECT_SOURCE_DIR}/xml/KeyFrameReducer.xml"
    "${PROJECT_SOURCE_DIR}/xml/ParticleTracer.xml"
    "${PROJECT_SOURCE_DIR}/xml/Representations.xml"
    "${PROJECT_SOURCE_DIR}/xml/SyntheticFlow.xml"
    "${PROJECT_SOURCE_DIR}/xml/SyntheticStructure.xml")
