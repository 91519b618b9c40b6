cmake_minimum_required(VERSION 4.4)
project(TraceInVtk LANGUAGES C CXX)

find_package(Kineflow REQUIRED COMPONENTS Filters)
add_executable(trace trace.cxx)
target_link_libraries(trace PRIVATE Kineflow::Filters)
