/* A velocity that is linear in space has no error on any mesh, and its paths are known. */
#include "ftle_run.h"

#include <stdlib.h>

enum { SEEDS = 12 };
static constexpr double DURATION = 1;
static constexpr double DIAGONAL = 3.4641;

/* The velocity is (drift + x slopes[0] + y slopes[1] + z slopes[2]) (1 + growth t). */
static struct {
  kf_point drift, slopes[3];
  double growth;
} flow;

static kf_point slope_along(kf_point p) {
  return kf_along(kf_along(kf_times(flow.slopes[0], p.x), flow.slopes[1], p.y), flow.slopes[2],
                  p.z);
}

static kf_point velocity_at(kf_point p, double time) {
  return kf_times(kf_plus(flow.drift, slope_along(p)), 1 + flow.growth * time);
}

/* By the series of the exponential. */
static kf_point carried(kf_point p, double from, double to) {
  const double span = (to - from) * (1 + flow.growth * (from + to) / 2);
  kf_point term = kf_times(velocity_at(p, 0), span);
  for (int n = 2; n < 30; n++) {
    p = kf_plus(p, term);
    term = kf_times(slope_along(term), span / n);
  }
  return p;
}

/* It takes no point within 0.15 of the middle out of the mesh. */
static scene *make_random_flow() {
  const kf_cell_type types[] = {KF_TETRAHEDRON, KF_HEXAHEDRON, KF_WEDGE, KF_PYRAMID, KF_POLYHEDRON};
  flow.drift = random_vector(0.1);
  for (int axis = 0; axis < 3; axis++)
    flow.slopes[axis] = random_vector(0.4);
  flow.growth = random_between(-0.5, 0.3);
  scene_plan plan = {.cell_type = ANY_OF(types), .velocity = velocity_at, .is_jittered = true};
  for (int axis = 0; axis < 3; axis++)
    plan.boxes[axis] = 2 + random_below(4);
  plan.is_remeshed = by_chance(0.3);
  plan.block_count = 1 + random_below(2);
  plan.numbering = random_below(100);
  plan = with_times(plan, 2 + random_below(4), 0, DURATION);
  for (int step = 1; step + 1 < plan.step_count; step++)
    plan.times[step] += random_between(-0.1, 0.1);
  return make_scene(plan);
}

static kf_trace_options random_options(kf_trace_type type) {
  kf_trace_options options = kf_default_trace_options();
  options.type = type;
  options.integrator = (kf_integrator)(KF_RK3 + random_below(3));
  options.adaptive = by_chance(0.7);
  options.step_size = random_between(0.01, 0.05);
  options.backward = by_chance(0.3);
  options.use_start_time = true;
  options.start_time = options.backward ? random_between(0.8, 1) : random_between(0, 0.2);
  options.line_tolerance = exp(random_between(log(1e-5), log(1e-3)));
  return options;
}

static seed_list random_curve() {
  const kf_point from = random_vector(0.15);
  return seeds_along(SEEDS, from, random_vector(0.15));
}

static double direction_of(const trace_run *run) { return run->options.backward ? -1 : 1; }

static bool follows_paths(void *context) {
  scene *input = make_random_flow();
  const seed_list seeds = random_curve();
  kf_trace_options options = random_options(KF_PARTICLES);
  options.release_interval = by_chance(0.5) ? random_between(0.05, 0.4) : 0;
  trace_run run = start_run(input, seeds, options);
  for (int frame = 0; frame < 3; frame++) {
    const double time = random_between(0.2, 0.8);
    const kf_particle_table *alive = &frame_at(&run, time)->alive;
    const double elapsed = fabs(time - options.start_time), interval = options.release_interval;
    CHECK_EQUAL(alive->count, SEEDS * (interval > 0 ? floor(elapsed / interval + 1e-4) + 1 : 1));
    for (int64_t row = 0; row < alive->count; row++) {
      const double birth =
          options.start_time + direction_of(&run) * alive->releases[row] * interval;
      const kf_point exact = carried(seeds.points[alive->seeds[row]], birth, time);
      CHECK_NEAR(kf_distance(position_in(alive, row), exact), 0, 2e-5);
      CHECK_NEAR(kf_distance(kf_widen(alive->velocities + 3 * row), velocity_at(exact, time)), 0,
                 2e-5);
    }
  }
  end_run(&run);
  destroy_scene(input);
  return true;
}

TEST(particles_follow_random_linear_flows) { fuzz(60, follows_paths, nullptr); }

static void check_pathline(const trace_run *run, int64_t cell, kf_point seed, double time) {
  const kf_particle_table *table = &run->frame.alive;
  const double start = run->options.start_time;
  const int64_t first = row_in(&run->frame, cell, 0);
  const int64_t last = first + size_of_cell(&run->frame, cell) - 1;
  CHECK_NEAR(table->times[first], start, 1e-12);
  CHECK_NEAR(table->times[last], time, 1e-12);
  for (int64_t row = first; row < last; row++) {
    const double share = random_between(0, 1);
    const double between = table->times[row] + share * (table->times[row + 1] - table->times[row]);
    const kf_point drawn = kf_between(position_in(table, row), position_in(table, row + 1), share);
    CHECK_NEAR(kf_distance(drawn, carried(seed, start, between)), 0,
               run->options.line_tolerance * DIAGONAL + 2e-5);
  }
  double length = 0;
  for (int piece = 0; piece < 200; piece++)
    length += kf_distance(carried(seed, start, start + (time - start) * piece / 200),
                          carried(seed, start, start + (time - start) * (piece + 1) / 200));
  CHECK_NEAR(value_in(table, KF_PATH_LENGTH, last, 0), length, 1e-4);
}

static bool draws_paths(void *context) {
  scene *input = make_random_flow();
  const seed_list seeds = random_curve();
  kf_trace_options options = random_options(KF_PATHLINES);
  options.measures.path_length = true;
  trace_run run = start_run(input, seeds, options);
  for (int frame = 0; frame < 2; frame++) {
    const double time = random_between(0.25, 0.75);
    CHECK_EQUAL(frame_at(&run, time)->cells.count, SEEDS);
    for (int seed = 0; seed < SEEDS; seed += 3)
      check_pathline(&run, seed, seeds.points[seed], time);
  }
  end_run(&run);
  destroy_scene(input);
  return true;
}

TEST(pathlines_keep_their_tolerance_and_length_in_random_linear_flows) {
  fuzz(40, draws_paths, nullptr);
}

/* One piece without holes, in which no two triangles have an edge the same way round. */
static void check_is_one_sheet(const kf_frame *frame) {
  const int64_t points = frame->alive.count;
  bool *has_edge = calloc((size_t)(points * points), 1);
  CHECK(has_edge);
  int64_t edges = 0;
  for (int64_t i = 0; i < 3 * frame->cells.count; i++) {
    const int64_t from = row_in(frame, i / 3, i % 3), to = row_in(frame, i / 3, (i + 1) % 3);
    CHECK(from != to && !has_edge[from * points + to]);
    has_edge[from * points + to] = true;
    edges += !has_edge[to * points + from];
  }
  CHECK_EQUAL(points - edges + frame->cells.count, 1);
  free(has_edge);
}

static bool weaves(void *context) {
  const kf_trace_type types[] = {KF_STREAKLINES, KF_TIMELINES, KF_STREAK_SURFACE};
  scene *input = make_random_flow();
  const seed_list seeds = random_curve();
  kf_trace_options options = random_options(ANY_OF(types));
  options.spacing = random_between(0.003, 0.01);
  options.release_interval = random_between(0.05, 0.2);
  options.line_tolerance = 1e-4;
  trace_run run = start_run(input, seeds, options);
  const double time = random_between(0.4, 0.6);
  const kf_frame *frame = frame_at(&run, time);
  const kf_particle_table *alive = &frame->alive;
  const kf_point along = kf_unit(kf_minus(seeds.points[SEEDS - 1], seeds.points[0]));
  CHECK_EQUAL(frame->ended.count, 0);
  for (int64_t row = 0; row < alive->count; row++) {
    const kf_point station = options.type == KF_STREAKLINES
                                 ? seeds.points[alive->seeds[row]]
                                 : kf_along(seeds.points[0], along, alive->coordinates[row]);
    const kf_point exact = carried(station, time - direction_of(&run) * alive->ages[row], time);
    CHECK_NEAR(kf_distance(position_in(alive, row), exact), 0,
               2 * options.line_tolerance * DIAGONAL);
  }
  if (options.type == KF_STREAK_SURFACE)
    check_is_one_sheet(frame);
  else
    CHECK_EQUAL(frame->cells.count,
                options.type == KF_STREAKLINES
                    ? SEEDS
                    : floor(fabs(time - options.start_time) / options.release_interval) + 1);
  end_run(&run);
  destroy_scene(input);
  return true;
}

TEST(streaks_and_timelines_stay_whole_and_in_place_in_random_linear_flows) {
  fuzz(45, weaves, nullptr);
}

/* By power iteration. */
static double largest_stretch(double from, double to) {
  const kf_point axes[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}, middle = {0, 0, 0};
  kf_point columns[3], way = kf_xyz(0.6, 0.48, 0.64), image = way;
  for (int axis = 0; axis < 3; axis++)
    columns[axis] = kf_minus(carried(axes[axis], from, to), carried(middle, from, to));
  for (int turn = 0; turn < 5000; turn++) {
    image = kf_along(kf_along(kf_times(columns[0], way.x), columns[1], way.y), columns[2], way.z);
    way = kf_unit(
        kf_xyz(kf_dot(columns[0], image), kf_dot(columns[1], image), kf_dot(columns[2], image)));
  }
  return kf_length(image);
}

static bool stretches(void *context) {
  scene *input = make_random_flow();
  const kf_trace_options options = random_options(KF_PARTICLES);
  const double duration = random_between(0.3, 0.8);
  const int depth = 1 + random_below(3);
  const kf_grid grid = {{3, 2, depth}, {-0.1, -0.1, -0.05}, {0.1, 0.1, 0.1}, -1};
  ftle_run run = {input, options, grid, duration, open_widest_cpu};
  CHECK_OK(try_ftle(&run, (kf_progress){}));
  const double end = options.start_time + (options.backward ? -duration : duration);
  const double exact = log(largest_stretch(options.start_time, end)) / duration;
  for (int point = 0; point < 3 * 2 * depth; point++)
    CHECK_NEAR(run.exponents[point], exact, 5e-4);
  end_ftle(&run);
  destroy_scene(input);
  return true;
}

TEST(ftle_is_exact_in_random_linear_flows) { fuzz(40, stretches, nullptr); }
