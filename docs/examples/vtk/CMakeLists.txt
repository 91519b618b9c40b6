cmake_minimum_required(VERSION 3.22)
project(TraceInVtk LANGUAGES C CXX)

find_package(Kineflow REQUIRED COMPONENTS Filters)
add_executable(trace trace.cxx)
target_link_libraries(trace PRIVATE Kineflow::Filters)
