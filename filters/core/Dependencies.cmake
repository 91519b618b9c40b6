# The installed CMake package reads this file too.
find_package(OpenMP REQUIRED COMPONENTS C)
if(KINEFLOW_MODEL_FILE)
  find_package(PkgConfig REQUIRED)
  pkg_check_modules(kineflow_model REQUIRED IMPORTED_TARGET libzstd lapack)
endif()
