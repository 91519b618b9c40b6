cmake_minimum_required(VERSION 4.4)
project(TraceInC LANGUAGES C)

find_package(Kineflow REQUIRED)
add_executable(trace trace.c)
target_link_libraries(trace PRIVATE Kineflow::Core)
