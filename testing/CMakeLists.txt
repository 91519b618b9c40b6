add_library(test_support OBJECT
  unit/ftle_run.c unit/harness.c unit/motions.c unit/run.c unit/scene.c)
target_include_directories(test_support PUBLIC unit)
target_compile_options(test_support PUBLIC -Wno-missing-field-initializers)
target_link_libraries(test_support PUBLIC kineflow_core)

add_library(test_faults OBJECT unit/faults.c unit/jobs.c)
target_link_libraries(test_faults PRIVATE test_support)
target_link_options(test_faults PUBLIC LINKER:--wrap=posix_memalign)

file(GLOB core_test_sources CONFIGURE_DEPENDS unit/test_*.c)
list(FILTER core_test_sources EXCLUDE REGEX "/test_(backends|interop|sieve|cuda_[a-z]+)[.]c$")
if(NOT KINEFLOW_MODEL_FILE)
  list(FILTER core_test_sources EXCLUDE REGEX "/test_model[a-z_]*[.]c$")
endif()
add_executable(core_tests ${core_test_sources} unit/crew.c unit/mangle.c)
target_link_libraries(core_tests PRIVATE test_support test_faults)
add_test(NAME core COMMAND core_tests)

add_library(test_screen STATIC unit/opengl.c unit/screen.c ../plugin/rendering/sieve.c)
target_include_directories(test_screen PUBLIC unit ../plugin/rendering)
target_link_libraries(test_screen PUBLIC kineflow_core ${CMAKE_DL_LIBS})

# The shipped host code on a stand-in runtime. Small stages make every copy take several turns.
add_library(stand_in STATIC
  unit/stand_in/graphics.c unit/stand_in/launches.c unit/stand_in/runtime.c ../cuda/cuda_device.c)
target_include_directories(stand_in PUBLIC unit unit/stand_in ../cuda)
target_compile_definitions(stand_in PUBLIC KF_STAGE_BYTES=8000)
target_link_libraries(stand_in PUBLIC test_screen)

add_executable(stand_in_tests
  unit/test_backends.c unit/test_cuda_faults.c unit/test_cuda_host.c unit/test_cuda_spline.c)
target_link_libraries(stand_in_tests PRIVATE test_support test_faults stand_in)
add_test(NAME stand_in COMMAND stand_in_tests)

add_executable(interop_tests unit/test_cuda_drawing.c unit/test_interop.c unit/test_sieve.c)
target_link_libraries(interop_tests PRIVATE test_support stand_in)
add_test(NAME interop COMMAND interop_tests)

# For ./run gpu-check. They are always built, so that they cannot go stale.
add_executable(gpu_tests unit/test_backends.c)
target_link_libraries(gpu_tests PRIVATE test_support kineflow_cuda)
add_executable(gpu_interop_tests unit/test_interop.c unit/test_sieve.c)
target_link_libraries(gpu_interop_tests PRIVATE test_support test_screen kineflow_cuda)
add_subdirectory(benchmarks)

# The package test builds and runs these from the installed files. Here they get warnings and linters.
add_library(c_example OBJECT ../docs/examples/c/trace.c)
target_link_libraries(c_example PRIVATE kineflow_core)

if(KINEFLOW_PLUGIN)
  add_library(vtk_example OBJECT ../docs/examples/vtk/trace.cxx)
  target_link_libraries(vtk_example PRIVATE Kineflow::Filters)
  add_library(failing_malloc MODULE unit/failing_malloc.c)
  find_program(PVPYTHON pvpython HINTS "${ParaView_DIR}/bin" "${ParaView_DIR}/../../../bin" REQUIRED)
  foreach(suite IN ITEMS pipeline rendering gui parallel package)
    add_test(NAME ${suite} COMMAND "${PVPYTHON}" "${CMAKE_CURRENT_SOURCE_DIR}/support/run_pytest.py"
                                   "${CMAKE_CURRENT_SOURCE_DIR}/${suite}")
    set_tests_properties(${suite} PROPERTIES
      ENVIRONMENT "PV_PLUGIN_PATH=$<TARGET_FILE_DIR:Kineflow>;KINEFLOW_BUILD=${PROJECT_BINARY_DIR}")
  endforeach()
  # One needs the display's focus, and the other's ranks starve beside anything else.
  set_tests_properties(gui parallel PROPERTIES RUN_SERIAL ON)
  set_tests_properties(pipeline rendering PROPERTIES COST 1) # the longest start first
  # glibc counts the blocks in its threads' caches as in use, which looks like a leak.
  set_property(TEST pipeline APPEND PROPERTY ENVIRONMENT GLIBC_TUNABLES=glibc.malloc.tcache_count=0)
endif()
