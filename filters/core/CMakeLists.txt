add_library(kineflow_core_settings INTERFACE)
target_include_directories(kineflow_core_settings INTERFACE "${CMAKE_CURRENT_SOURCE_DIR}")
target_compile_definitions(kineflow_core_settings INTERFACE _DEFAULT_SOURCE)
# Without fused multiply-add, every back end rounds alike.
target_compile_options(kineflow_core_settings INTERFACE
  "$<$<COMPILE_LANGUAGE:C>:-ffp-contract=off;-fno-math-errno;-fno-trapping-math>")
target_link_libraries(kineflow_core_settings INTERFACE OpenMP::OpenMP_C m)

add_library(kineflow_core STATIC
  base/extremes.c base/hash.c base/memory.c base/narrow.c base/pool.c base/progress.c base/sort.c
  base/status.c base/values.c
  device/buffer.c device/cpu_careful.c device/cpu_device.c
  keyframes/audit.c keyframes/catalogue.c keyframes/clustering.c keyframes/fit.c keyframes/measure.c
  keyframes/moves.c keyframes/reducer.c keyframes/sampler.c keyframes/scan.c keyframes/search.c
  keyframes/similarity.c keyframes/sketch.c
  mesh/bounds.c mesh/boxes.c mesh/components.c mesh/extrude.c mesh/faces.c mesh/fingerprint.c
  mesh/landmarks.c mesh/links.c mesh/mesh.c mesh/morton_sort.c mesh/nodes.c mesh/shapes.c
  mesh/solid.c mesh/split.c mesh/tets.c
  spline/controls.c spline/deletion.c spline/interpolator.c spline/kinship.c spline/residents.c spline/series.c
  spline/snapshot.c spline/spline.c spline/stencil.c spline/weights.c
  synthetic/bridge.c synthetic/synthetic_flow.c synthetic/synthetic_structure.c synthetic/tower.c
  trace/census.c trace/checkpoints.c trace/emitter.c trace/face_flow.c trace/flow.c trace/frame.c trace/gates.c
  trace/motion.c trace/options.c trace/population.c trace/rigid_fit.c trace/room.c trace/sampling.c
  trace/scenery.c trace/seeds.c trace/seek.c trace/step.c trace/tableau.c trace/timeline.c
  trace/tracer.c trace/velocity.c trace/verdict.c trace/window.c)
target_link_libraries(kineflow_core PUBLIC kineflow_core_settings)

function(kineflow_add_cpu_variant name)
  add_library(kineflow_${name} OBJECT device/cpu_batch.c device/cpu_spline.c)
  target_link_libraries(kineflow_${name} PRIVATE kineflow_core_settings)
  target_compile_definitions(kineflow_${name} PRIVATE
    KF_ADVANCE=kf_advance_${name} KF_SPLINE_LOOPS=kf_spline_${name})
  target_compile_options(kineflow_${name} PRIVATE ${ARGN})
  target_sources(kineflow_core PRIVATE $<TARGET_OBJECTS:kineflow_${name}>)
endfunction()

kineflow_add_cpu_variant(scalar)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  target_compile_options(kineflow_core PRIVATE -msse4.2 -mpopcnt) # every x86 since 2011
  kineflow_add_cpu_variant(avx2 -DKF_WIDE_LANES -mavx2)
  kineflow_add_cpu_variant(avx512 -DKF_WIDE_LANES -mavx512f -mavx512dq -mavx512vl)
endif()
