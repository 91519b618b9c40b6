#include "bench_flow.h"

#include "cuda_device.h"
#include "device/cpu_device.h"

#include <stdio.h>
#include <stdlib.h>

kf_error error;
bool on_cuda;

void require(bool condition) {
  if (!condition) {
    (void)fprintf(stderr, "%s\n", error.message[0] ? error.message : "Out of memory.");
    exit(EXIT_FAILURE);
  }
}

void *allocate(int64_t count, size_t size) {
  void *memory = count > 0 ? malloc((size_t)count * size) : nullptr;
  require(memory);
  return memory;
}

static void turn_about_z(float *vectors, int64_t count, double angle) {
  for (float *v = vectors; v < vectors + 3 * count; v += 3) {
    const double x = v[0], y = v[1];
    v[0] = (float)(x * cos(angle) - y * sin(angle));
    v[1] = (float)(x * sin(angle) + y * cos(angle));
  }
}

kf_block make_block(const kf_synthetic_flow *source, mesh_kind kind, int step) {
  const int64_t points = kf_synthetic_point_count(source), tets = kf_synthetic_tet_count(source);
  const int across = source->resolution + 1;
  float *values = allocate(6 * points, sizeof(float));
  kf_synthetic_points(source, step, values, values + 3 * points);
  if (kind.turns) /* against the flow, so that particles still cross as many cells */
    turn_about_z(values, 2 * points, -0.1 * kf_synthetic_time(source, step));
  kf_block block = {.points = {values, KF_FLOAT32, 3, points},
                    .cell_count = kind.has_hexahedra ? tets / 6 : tets,
                    .velocity = {{values + 3 * points, KF_FLOAT32, 3, points}, false}};
  if (kind.has_hexahedra) {
    memcpy(block.dimensions, (int[]){across, across, 2 * across - 1}, sizeof block.dimensions);
    return block;
  }
  int32_t *ids = allocate(5 * tets + 1, sizeof(int32_t));
  kf_synthetic_tets(source, step, ids);
  for (int32_t tet = 0; tet <= tets; tet++)
    ids[4 * tets + tet] = 4 * tet;
  block.connectivity = (kf_array){ids, KF_INT32, 1, 4 * tets};
  block.offsets = (kf_array){ids + 4 * tets, KF_INT32, 1, tets + 1};
  block.cell_types = memset(allocate(tets, 1), KF_TETRAHEDRON, (size_t)tets);
  return block;
}

void free_block(kf_block block) {
  free((void *)block.points.data);
  free((void *)block.connectivity.data);
  free((void *)block.cell_types);
}

void supply(kf_flow *flow, int step, kf_block block) {
  require(kf_flow_supply(flow, step, &(kf_input){.blocks = &block, .block_count = 1}, &error) ==
          KF_OK);
}

kf_flow *make_flow(const kf_synthetic_flow *source) {
  double times[STEPS];
  for (int step = 0; step < STEPS; step++)
    times[step] = kf_synthetic_time(source, step);
  kf_flow *flow;
  require(kf_flow_create(times, STEPS, &flow, &error) == KF_OK);
  return flow;
}

kf_tracer *make_tracer(kf_flow *flow, int64_t particles) {
  double *seeds = allocate(3 * particles, sizeof(double));
  for (int64_t i = 0; i < 3 * particles; i++)
    seeds[i] = 0.6 * drand48() - 0.3;
  kf_tracer_setup setup = {flow, &(kf_array){seeds, KF_FLOAT64, 3, particles}, 1,
                           kf_default_trace_options()};
  setup.options.integrator = KF_RK4;
  setup.options.adaptive = false;
  setup.options.step_size = STEP_SIZE;
  require((on_cuda ? kf_open_cuda(&setup.device, &error)
                   : kf_open_cpu(kf_widest_instruction_set(), &setup.device, &error)) == KF_OK);
  kf_tracer *tracer;
  require(kf_tracer_create(&setup, &tracer, &error) == KF_OK);
  kf_tracer_set_checkpoint_budget(tracer, 0);
  free(seeds);
  return tracer;
}

int seek(kf_tracer *tracer, double time) {
  int step;
  require(kf_tracer_seek(tracer, time, (kf_progress){}, &step, &error) == KF_OK);
  return step;
}
