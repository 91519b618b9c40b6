# ParaView's own functions install the plugins and the VTK classes; the rest is installed here.
set(headers "${CMAKE_INSTALL_INCLUDEDIR}/kineflow")
install(TARGETS kineflow_core kineflow_core_settings EXPORT KineflowCore
  INCLUDES DESTINATION "${headers}")
install(TARGETS kineflow_cuda EXPORT KineflowCuda)
install(DIRECTORY ../filters/core/ DESTINATION "${headers}" FILES_MATCHING PATTERN *.h)
install(FILES ../cuda/cuda_device.h DESTINATION "${headers}")
install(FILES ../CHANGELOG.md ../LICENSE ../README.md TYPE DOC)
install(DIRECTORY ../docs TYPE DOC PATTERN __pycache__ EXCLUDE)

include(CMakePackageConfigHelpers)
configure_package_config_file(KineflowConfig.cmake.in KineflowConfig.cmake
  INSTALL_DESTINATION "${package_destination}" NO_SET_AND_CHECK_MACRO)
write_basic_package_version_file(KineflowConfigVersion.cmake COMPATIBILITY SameMinorVersion)
foreach(export IN ITEMS KineflowCore KineflowCuda)
  install(EXPORT ${export} NAMESPACE Kineflow:: DESTINATION "${package_destination}")
  export(EXPORT ${export} NAMESPACE Kineflow::) # VTK exports its modules from the build tree too
endforeach()
install(FILES
  "${CMAKE_CURRENT_BINARY_DIR}/KineflowConfig.cmake"
  "${CMAKE_CURRENT_BINARY_DIR}/KineflowConfigVersion.cmake"
  ../filters/core/Dependencies.cmake
  ../versions/DebianParaView.cmake
  DESTINATION "${package_destination}")

if(KINEFLOW_PLUGIN)
  include(Packages.cmake)
endif()
