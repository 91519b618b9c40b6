/* Times the core alone, with no ParaView: `core_bench CPU` or `core_bench CUDA`. */
#include "cuda_device.h"
#include "device/cpu_device.h"
#include "synthetic/synthetic_flow.h"
#include "trace/tracer.h"

#include <omp.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>

enum { STEPS = 6, STEPS_PER_LEG = 10 };
static const double STEP_SIZE = 0.02;

typedef struct {
  const char *name;
  kf_mesh_motion motion;
  bool has_hexahedra, turns;
} mesh_kind;

static kf_error error;
static bool on_cuda;

static void require(bool condition) {
  if (!condition) {
    (void)fprintf(stderr, "%s\n", error.message[0] ? error.message : "Out of memory.");
    exit(EXIT_FAILURE);
  }
}

static void *allocate(int64_t count, size_t size) {
  void *memory = count > 0 ? malloc((size_t)count * size) : NULL;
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

static kf_block make_block(const kf_synthetic_flow *source, mesh_kind kind, int step) {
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

static void free_block(kf_block block) {
  free((void *)block.points.data);
  free((void *)block.connectivity.data);
  free((void *)block.cell_types);
}

static void supply(kf_flow *flow, int step, kf_block block) {
  require(kf_flow_supply(flow, step, &(kf_input){.blocks = &block, .block_count = 1}, &error) ==
          KF_OK);
}

static kf_flow *make_flow(const kf_synthetic_flow *source) {
  double times[STEPS];
  for (int step = 0; step < STEPS; step++)
    times[step] = kf_synthetic_time(source, step);
  kf_flow *flow;
  require(kf_flow_create(times, STEPS, &flow, &error) == KF_OK);
  return flow;
}

static kf_tracer *make_tracer(kf_flow *flow, int64_t particles) {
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

static int seek(kf_tracer *tracer, double time) {
  int step;
  require(kf_tracer_seek(tracer, time, (kf_progress){0}, &step, &error) == KF_OK);
  return step;
}

static double peak_bytes(void) {
  struct rusage usage;
  getrusage(RUSAGE_SELF, &usage);
  return 1024.0 * (double)usage.ru_maxrss;
}

/* Runs first, because it reads the process's peak. */
static void measure_memory(void) {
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
