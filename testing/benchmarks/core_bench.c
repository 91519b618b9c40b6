/* Times the core alone, with no ParaView: `core_bench CPU` or `core_bench CUDA`. */
#include "bench_flow.h"

#include <omp.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>

static double peak_bytes() {
  struct rusage usage;
  getrusage(RUSAGE_SELF, &usage);
  return 1024.0 * (double)usage.ru_maxrss;
}

/* Runs first, because it reads the process's peak. */
static void measure_memory() {
  const kf_synthetic_flow source = {KF_HELIX, KF_STATIC_MESH, 171, STEPS, 1};
  const kf_block block = make_block(&source, (mesh_kind){.has_hexahedra = true}, 0);
  const double before = peak_bytes();
  kf_flow *flow = make_flow(&source);
  kf_flow_set_budget(flow, 0);
  kf_tracer *tracer = make_tracer(flow, 10000);
  for (int step = seek(tracer, 1); step != KF_NO_STEP; step = seek(tracer, 1))
    supply(flow, step, block);
  printf(
      "%lld hexahedra, 10000 particles, no cache: a peak of %.0f bytes a cell beyond the input\n",
      (long long)block.cell_count, (peak_bytes() - before) / (double)block.cell_count);
  kf_tracer_destroy(tracer);
  kf_flow_destroy(flow);
  free_block(block);
}

static void time_tracing(kf_flow *flow, double end, int64_t particles) {
  kf_tracer *tracer = make_tracer(flow, particles);
  seek(tracer, 0);
  const double start = omp_get_wtime();
  require(seek(tracer, end) == KF_NO_STEP);
  const double seconds = omp_get_wtime() - start;
  printf("  %s, %lld particles: %.1f M RK4 steps/s, uploads and relocation included\n",
         kf_tracer_backend(tracer), (long long)particles,
         (double)particles * (STEPS - 1) * STEPS_PER_LEG / seconds / 1e6);
  kf_tracer_destroy(tracer);
}

static void measure_speed(mesh_kind kind) {
  const kf_synthetic_flow source = {KF_HELIX, kind.motion, 41, STEPS,
                                    STEP_SIZE * STEPS_PER_LEG * (STEPS - 1)};
  kf_flow *flow = make_flow(&source);
  double preparation = 0;
  for (int step = 0; step < STEPS; step++) {
    const kf_block block = make_block(&source, kind, step);
    preparation -= omp_get_wtime();
    supply(flow, step, block);
    preparation += omp_get_wtime();
    free_block(block);
  }
  const double tets = (double)kf_synthetic_tet_count(&source);
  printf("%s, %.0f tetrahedra: %.1f ms to prepare a step, %.1f bytes a step per tetrahedron\n",
         kind.name, tets, 1e3 * preparation / STEPS, (double)kf_flow_bytes(flow) / STEPS / tets);
  time_tracing(flow, source.duration, 1000000);
  if (on_cuda)
    time_tracing(flow, source.duration, 10000000);
  kf_flow_destroy(flow);
}

int main(int argc, char **argv) {
  on_cuda = argc > 1 && strcmp(argv[1], "CUDA") == 0;
  if (!on_cuda)
    measure_memory();
  measure_speed((mesh_kind){"Static", KF_STATIC_MESH, false, false});
  measure_speed((mesh_kind){"Static hexahedra", KF_STATIC_MESH, true, false});
  measure_speed((mesh_kind){"Turning", KF_STATIC_MESH, false, true});
  measure_speed((mesh_kind){"Deforming", KF_MOVING_MESH, false, false});
  measure_speed((mesh_kind){"Remeshed", KF_REMESHED, false, false});
  return EXIT_SUCCESS;
}
