add_library(kineflow_core_settings INTERFACE)
target_include_directories(kineflow_core_settings INTERFACE
  "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}>")
target_compile_features(kineflow_core_settings INTERFACE c_std_23)
target_compile_definitions(kineflow_core_settings INTERFACE _DEFAULT_SOURCE)
# Without fused multiply-add, every back end rounds alike.
target_compile_options(kineflow_core_settings INTERFACE
  "$<BUILD_INTERFACE:$<$<COMPILE_LANGUAGE:C>:-ffp-contract=off;-fno-math-errno;-fno-trapping-math>>")
target_link_libraries(kineflow_core_settings INTERFACE OpenMP::OpenMP_C m)

file(GLOB sources CONFIGURE_DEPENDS */*.c)
list(FILTER sources EXCLUDE REGEX "/device/cpu_(batch|spline)[.]c$") # built once for each variant
list(FILTER sources EXCLUDE REGEX "/model/cpu_loops[.]c$") # likewise
if(NOT KINEFLOW_MODEL_FILE)
  list(FILTER sources EXCLUDE REGEX "/core/model/[^/]*$")
endif()
add_library(kineflow_core STATIC ${sources})
set_target_properties(kineflow_core PROPERTIES EXPORT_NAME Core)
target_link_libraries(kineflow_core PUBLIC kineflow_core_settings)
if(KINEFLOW_MODEL_FILE)
  target_link_libraries(kineflow_core PUBLIC PkgConfig::kineflow_model)
endif()

function(kineflow_add_cpu_variant name)
  add_library(kineflow_${name} OBJECT device/cpu_batch.c device/cpu_spline.c model/cpu_loops.c)
  target_link_libraries(kineflow_${name} PRIVATE kineflow_core_settings)
  target_compile_definitions(kineflow_${name} PRIVATE
    KF_ADVANCE=kf_advance_${name} KF_SPLINE_LOOPS=kf_spline_${name}
    KF_MODEL_LOOPS=kf_model_${name})
  target_compile_options(kineflow_${name} PRIVATE ${ARGN})
  target_sources(kineflow_core PRIVATE $<TARGET_OBJECTS:kineflow_${name}>)
endfunction()

# GCC would thread the slope's selections into branches, which it then cannot vectorise.
set_source_files_properties(device/cpu_spline.c PROPERTIES
  COMPILE_OPTIONS $<$<C_COMPILER_ID:GNU>:--param=max-jump-thread-duplication-stmts=0>)

kineflow_add_cpu_variant(scalar)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  target_compile_options(kineflow_core PRIVATE -msse4.2 -mpopcnt) # every x86 since 2011
  kineflow_add_cpu_variant(avx2 -DKF_WIDE_LANES -mavx2)
  kineflow_add_cpu_variant(avx512 -DKF_WIDE_LANES -mavx512f -mavx512dq -mavx512vl)
endif()
