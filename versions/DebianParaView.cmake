# Debian's ParaView 5.13 and 6.1 name Python modules that their packages do not hold under those
# names. Their CMake files skip targets that exist already, so empty ones stand in for them.
file(GLOB python_exports
  "/usr/lib/*/cmake/paraview-5.13/vtk/VTKPython-targets.cmake"
  "/usr/lib/*/cmake/paraview-5.13/ParaViewPython*-targets.cmake"
  "/usr/lib/*/cmake/paraview-6.1/ParaViewPython*-targets.cmake")
foreach(exports IN LISTS python_exports)
  file(STRINGS "${exports}" declarations REGEX "^add_library\\(")
  foreach(declaration IN LISTS declarations)
    string(REGEX REPLACE "^add_library\\(([^ ]+) .*" "\\1" target "${declaration}")
    add_library("${target}" INTERFACE IMPORTED)
  endforeach()
endforeach()
