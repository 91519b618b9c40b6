set(CPACK_PACKAGE_NAME kineflow-paraview${paraview_version})
set(CPACK_PACKAGE_FILE_NAME
  ${CPACK_PACKAGE_NAME}-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_PACKAGE_CONTACT "The Kineflow project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "ParaView plugin for large time-varying simulations")
set(CPACK_PACKAGE_DESCRIPTION "Traces particles through meshes that move and remesh, and reduces
structural analyses to key frames. With the C library and the VTK classes.")
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_GENERATOR TGZ)

# A .deb depends on the distribution's ParaView, so it would be wrong for any other.
if(EXISTS /etc/debian_version AND paraview_prefix STREQUAL /usr)
  list(APPEND CPACK_GENERATOR DEB)
endif()
set(CPACK_PROJECT_CONFIG_FILE "${CMAKE_CURRENT_SOURCE_DIR}/EachPackage.cmake")
set(CPACK_KINEFLOW_PLUGINS "${CMAKE_INSTALL_LIBDIR}/plugins")
set(CPACK_KINEFLOW_PARAVIEW ${paraview_version})
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# Not the compiler's own copies of its libraries, which belong to no package.
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS_PRIVATE_DIRS /usr/lib/${CMAKE_LIBRARY_ARCHITECTURE})
include(../versions/QtPackages.cmake)
set(CPACK_DEBIAN_PACKAGE_DEPENDS
  "paraview (>= ${paraview_version}~), paraview (<< ${paraview_version}.99), ${qt_plugin_packages}")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS python3-paraview)
# The packages for all versions of ParaView hold the same paths.
foreach(relation IN ITEMS PROVIDES CONFLICTS REPLACES)
  set(CPACK_DEBIAN_PACKAGE_${relation} kineflow)
endforeach()
include(CPack)
