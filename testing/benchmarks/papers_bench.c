/* Repeats the experiments of Bußler et al. (EGPGV 2011, sections 3.2 and 5.2): `papers_bench CPU`
   or `papers_bench CUDA`. As in the paper, the searches are compared only on the CPU. */
#include "bench_flow.h"
#include "cuda_device.h"
#include "device/cpu_device.h"
#include "kd_searches.h"
#include "kernels/start.h"
#include "kernels/walk.h"
#include "mesh/mesh.h"

#include <omp.h>
#include <stdio.h>
#include <stdlib.h>

#define COUNT_OF(items) ((int)(sizeof(items) / sizeof *(items)))

enum { QUERIES = 100000, CHECKED_QUERIES = 100, PAPER_STEPS = 5, PAPER_PARTICLES = 1000000 };

/* About the paper's 125K, 250K, 500K and 1M points. */
static const int RESOLUTIONS[] = {39, 49, 62, 79};
static constexpr double DURATION = 0.64; /* a whole number of each step size for each leg */

static void expect(bool holds, const char *fault) {
  if (!holds)
    kf_describe(&error, "%s", fault);
  require(holds);
}

/* Cells at the middle become about a fiftieth as long as those at the sides. */
static float graded(float coordinate, int axis) {
  const float half = axis == 2 ? 1 : 0.5F;
  return half * sinhf(4.6F * coordinate / half) / sinhf(4.6F);
}

static int walk_length(const kf_mesh_view *mesh, int32_t cell, kf_node point) {
  const kf_places goal = {point.x, point.y, point.z};
  kf_walker walker = {.from = goal, .to = goal, .cell = cell};
  kf_spot spot;
  int cells = 1;
  while (kf_hop(mesh, KF_LOCATE, false, &walker, &spot) && cells < KF_MAX_QUICK_HOPS)
    cells++;
  return spot.cell == KF_NO_CELL ? 0 : cells;
}

static bool is_nearest(const kf_mesh_view *mesh, int32_t cell, kf_node point) {
  const float found = kf_squared_gap(centre_of_cell(mesh, cell), point);
  for (int32_t i = 0; i < mesh->landmark_count; i++)
    if (kf_squared_gap(mesh->landmarks[i], point) < found)
      return false;
  return true;
}

static void time_searches(const kf_mesh_view *mesh, const kf_node *queries) {
  static const struct {
    const char *name;
    int32_t (*search)(const kf_mesh_view *, kf_node);
  } ways[] = {{"single pass", search_in_one_pass},
              {"random restart", search_with_restarts},
              {"backtracking", search_with_backtracking}};
  static int32_t cells[QUERIES];
  for (int way = 0; way < COUNT_OF(ways); way++) {
    const double start = omp_get_wtime();
    for (int i = 0; i < QUERIES; i++)
      cells[i] = ways[way].search(mesh, queries[i]);
    const double searched = omp_get_wtime();
    int visited = 0, arrivals = 0;
    for (int i = 0; i < QUERIES; i++) {
      const int length = walk_length(mesh, cells[i], queries[i]);
      visited += length;
      arrivals += length > 0;
    }
    printf("  %-15s %5.0f ns to search, %5.0f ns to walk through %5.2f cells; %.2f %% give up\n",
           ways[way].name, 1e9 * (searched - start) / QUERIES,
           1e9 * (omp_get_wtime() - searched) / QUERIES, (double)visited / arrivals,
           100.0 * (QUERIES - arrivals) / QUERIES);
  }
  for (int i = 0; i < CHECKED_QUERIES; i++)
    expect(is_nearest(mesh, cells[i], queries[i]), "Backtracking missed the nearest landmark.");
}

static void compare_searches(int resolution, bool is_graded) {
  const kf_synthetic_flow source = {KF_HELIX, KF_STATIC_MESH, resolution, 1, 1};
  const kf_block block = make_block(&source, (mesh_kind){}, 0);
  float *points = (float *)block.points.data;
  for (int64_t i = 0; is_graded && i < 3 * block.points.tuples; i++)
    points[i] = graded(points[i], (int)(i % 3));
  kf_mesh *mesh;
  require(kf_mesh_create(&(kf_input){.blocks = &block, .block_count = 1}, nullptr, &mesh, &error) ==
          KF_OK);
  static kf_node queries[QUERIES];
  for (int i = 0; i < QUERIES; i++)
    queries[i] = kf_nearest_lattice_point(
        &mesh->view.lattice, kf_xyz(drand48() - 0.5, drand48() - 0.5, 2 * drand48() - 1));
  printf("%s mesh of %lld points, one thread\n", is_graded ? "Graded" : "Even",
         (long long)block.points.tuples);
  time_searches(&mesh->view, queries);
  kf_mesh_release(mesh);
  free_block(block);
}

typedef struct {
  int step_count;
  double times[PAPER_STEPS];
  kf_block blocks[PAPER_STEPS];
} scene;

/* The paper's flow, on a new mesh at each step, and soon enough over for no particle to leave. */
static scene make_scene(int resolution, int step_count) {
  const kf_synthetic_flow source = {KF_FIVE_STEP, KF_REMESHED, resolution, step_count, DURATION};
  scene made = {step_count};
  for (int step = 0; step < step_count; step++) {
    made.times[step] = kf_synthetic_time(&source, step);
    made.blocks[step] = make_block(&source, (mesh_kind){}, step);
  }
  return made;
}

static void free_scene(const scene *made) {
  for (int step = 0; step < made->step_count; step++)
    free_block(made->blocks[step]);
}

static kf_flow *open_flow(const scene *made, bool is_streamed) {
  kf_flow *flow;
  require(kf_flow_create(made->times, made->step_count, &flow, &error) == KF_OK);
  kf_flow_set_budget(flow, is_streamed ? 0 : SIZE_MAX);
  for (int step = 0; step < made->step_count && !is_streamed; step++)
    supply(flow, step, made->blocks[step]);
  return flow;
}

typedef struct {
  kf_integrator integrator;
  double step_size;
  int particles;
} trial;

/* In millions of steps a second, over the whole series. */
static double throughput(const scene *made, kf_flow *flow, trial tried) {
  const kf_emitter box = {KF_BOX, tried.particles, {-0.3, -0.3, -0.3}, {}, {0.6, 0.6, 0.6}};
  kf_point *seeds = allocate(box.count, sizeof *seeds);
  kf_emit(&box, seeds);
  kf_tracer_setup setup = {flow, &(kf_array){seeds, KF_FLOAT64, 3, box.count}, 1,
                           kf_default_trace_options()};
  setup.options.adaptive = false;
  setup.options.integrator = tried.integrator;
  setup.options.step_size = tried.step_size;
  setup.options.steady_duration = DURATION;
  setup.options.boundaries.kind = KF_ALL_WALLS; /* Euler spirals outward */
  require((on_cuda ? kf_open_cuda(&setup.device, &error)
                   : kf_open_cpu(kf_widest_instruction_set(), &setup.device, &error)) == KF_OK);
  kf_tracer *tracer;
  require(kf_tracer_create(&setup, &tracer, &error) == KF_OK);
  kf_tracer_set_checkpoint_budget(tracer, 0);
  const double start = omp_get_wtime();
  for (int step; (step = seek(tracer, DURATION)) != KF_NO_STEP;)
    supply(flow, step, made->blocks[step]);
  const double seconds = omp_get_wtime() - start;
  kf_tracer_destroy(tracer);
  free(seeds);
  return box.count * round(DURATION / tried.step_size) / seconds / 1e6;
}

static void compare_integrators() {
  static const char *const names[] = {"Euler", "RK3", "RK4", "DOPRI5"};
  const scene made = make_scene(RESOLUTIONS[0], PAPER_STEPS);
  kf_flow *flow = open_flow(&made, false);
  const int particles = on_cuda ? PAPER_PARTICLES : PAPER_PARTICLES / 10;
  printf("M steps/s with %d particles, at steps of 0.005, 0.02 and 0.08\n", particles);
  for (kf_integrator integrator = KF_EULER; integrator <= KF_DOPRI5; integrator++) {
    printf("  %-7s", names[integrator]);
    for (int times = 1; times <= 16; times *= 4)
      printf(" %7.1f", throughput(&made, flow, (trial){integrator, 0.005 * times, particles}));
    printf("\n");
  }
  printf("M steps/s of RK3 at 0.02\n");
  for (int count = 1000; count <= 10 * particles; count *= 10)
    printf("  %8d particles %7.1f\n", count, throughput(&made, flow, (trial){KF_RK3, 0.02, count}));
  kf_flow_destroy(flow);
  free_scene(&made);
}

/* One step for all times; all steps prepared beforehand; and each prepared when it is reached. */
static void compare_residence(int resolution) {
  scene made = make_scene(resolution, PAPER_STEPS);
  printf("  %8lld points", (long long)made.blocks[0].points.tuples);
  for (int way = 0; way < 3; way++) {
    made.step_count = way == 0 ? 1 : PAPER_STEPS;
    kf_flow *flow = open_flow(&made, way == 2);
    printf(" %7.1f", throughput(&made, flow, (trial){KF_RK3, 0.02, PAPER_PARTICLES}));
    kf_flow_destroy(flow);
  }
  printf("\n");
  free_scene(&made);
}

int main(int argc, char **argv) {
  on_cuda = argc > 1 && strcmp(argv[1], "CUDA") == 0;
  for (int i = 0; i < 2 * COUNT_OF(RESOLUTIONS) && !on_cuda; i++)
    compare_searches(RESOLUTIONS[i % COUNT_OF(RESOLUTIONS)], i >= COUNT_OF(RESOLUTIONS));
  compare_integrators();
  printf("M steps/s of RK3 at 0.02 with %d particles: fixed, resident and streamed\n",
         PAPER_PARTICLES);
  for (int i = 0; i < COUNT_OF(RESOLUTIONS); i += on_cuda ? 1 : 3)
    compare_residence(RESOLUTIONS[i]);
  return EXIT_SUCCESS;
}
