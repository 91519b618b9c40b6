/* Times the core alone, with no ParaView: `core_bench CPU` or `core_bench CUDA`. */
#include "cuda_device.h"
#include "device/cpu_device.h"
#include "mesh/input.h"
#include "synthetic/synthetic_flow.h"
#include "trace/tracer.h"

#include <omp.h>
#include <stdio.h>
#include <stdlib.h>

enum { RESOLUTION = 41, STEPS = 6, STEPS_PER_LEG = 10 };

static kf_error error;

static void require(bool condition) {
  if (!condition) {
    (void)fprintf(stderr, "%s\n", error.message[0] ? error.message : "Out of memory.");
    exit(EXIT_FAILURE);
  }
}

static void supply_step(const kf_synthetic_flow *source, int step, kf_flow *flow, double *seconds) {
  const int64_t points = kf_synthetic_point_count(source), tets = kf_synthetic_tet_count(source);
  float *values = malloc(sizeof(float) * 6 * (size_t)points);
  int32_t *ids = malloc(sizeof(int32_t) * (5 * (size_t)tets + 1));
  uint8_t *types = malloc((size_t)tets);
  require(values && ids && types);
  kf_synthetic_points(source, step, values, values + 3 * points);
  kf_synthetic_tets(source, step, ids);
  for (int32_t tet = 0; tet <= tets; tet++)
    ids[4 * tets + tet] = 4 * tet;
  const kf_block block = {.points = {values, KF_FLOAT32, 3, points},
                          .offsets = {ids + 4 * tets, KF_INT32, 1, tets + 1},
                          .connectivity = {ids, KF_INT32, 1, 4 * tets},
                          .cell_types = memset(types, KF_TETRAHEDRON, (size_t)tets),
                          .cell_count = tets,
                          .velocity = {{values + 3 * points, KF_FLOAT32, 3, points}, false}};
  *seconds -= omp_get_wtime();
  require(kf_flow_supply(flow, step, &(kf_input){.blocks = &block, .block_count = 1}, &error) ==
          KF_OK);
  *seconds += omp_get_wtime();
  free(values);
  free(ids);
  free(types);
}

static void time_tracing(bool on_cuda, kf_flow *flow, double end, int64_t particles) {
  double *seeds = malloc(sizeof(double) * 3 * (size_t)particles);
  require(seeds);
  for (int64_t i = 0; i < 3 * particles; i++)
    seeds[i] = 0.6 * drand48() - 0.3;
  kf_tracer_setup setup = {.flow = flow,
                           .seeds = &(kf_array){seeds, KF_FLOAT64, 3, particles},
                           .seed_list_count = 1,
                           .options = kf_default_trace_options()};
  setup.options.integrator = KF_RK4;
  setup.options.adaptive = false;
  setup.options.step_size = 0.02;
  require((on_cuda ? kf_open_cuda(&setup.device, &error)
                   : kf_open_cpu(kf_widest_instruction_set(), &setup.device, &error)) == KF_OK);
  kf_tracer *tracer;
  require(kf_tracer_create(&setup, &tracer, &error) == KF_OK);
  kf_tracer_set_checkpoint_budget(tracer, 0);
  int step;
  require(kf_tracer_seek(tracer, 0, (kf_progress){0}, &step, &error) == KF_OK);
  const double start = omp_get_wtime();
  require(kf_tracer_seek(tracer, end, (kf_progress){0}, &step, &error) == KF_OK);
  const double seconds = omp_get_wtime() - start;
  printf("  %s, %lld particles: %.1f M RK4 steps/s, uploads and relocation included\n",
         kf_tracer_backend(tracer), (long long)particles,
         (double)particles * (STEPS - 1) * STEPS_PER_LEG / seconds / 1e6);
  kf_tracer_destroy(tracer);
  free(seeds);
}

int main(int argc, char **argv) {
  const bool on_cuda = argc > 1 && strcmp(argv[1], "CUDA") == 0;
  const char *names[] = {"Static", "Moving", "Remeshed"};
  for (kf_mesh_motion motion = KF_STATIC_MESH; motion <= KF_REMESHED; motion++) {
    const kf_synthetic_flow source = {KF_HELIX, motion, RESOLUTION, STEPS,
                                      0.02 * STEPS_PER_LEG * (STEPS - 1)};
    double times[STEPS], preparation = 0;
    for (int step = 0; step < STEPS; step++)
      times[step] = kf_synthetic_time(&source, step);
    kf_flow *flow;
    require(kf_flow_create(times, STEPS, &flow, &error) == KF_OK);
    for (int step = 0; step < STEPS; step++)
      supply_step(&source, step, flow, &preparation);
    const double tets = (double)kf_synthetic_tet_count(&source);
    printf("%s, %.0f tetrahedra: %.1f ms to prepare a step, %.1f bytes a step per tetrahedron\n",
           names[motion], tets, 1e3 * preparation / STEPS,
           (double)kf_flow_bytes(flow) / STEPS / tets);
    time_tracing(on_cuda, flow, source.duration, 1000000);
    if (on_cuda)
      time_tracing(on_cuda, flow, source.duration, 10000000);
    kf_flow_destroy(flow);
  }
  return EXIT_SUCCESS;
}
