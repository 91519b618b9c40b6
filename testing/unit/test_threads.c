/* Work that is large enough for every loop to be shared. The race detector runs these too. */
#include "base/hash.h"
#include "ftle_run.h"
#include "motions.h"
#include "synthetic/synthetic_flow.h"
#include "synthetic/synthetic_structure.h"

#include <omp.h>
#include <stdlib.h>

static void check_on_one_and_three_threads(uint64_t (*digest_of)(int variant), int variant) {
  const int threads = omp_get_max_threads();
  uint64_t digests[2];
  for (int i = 0; i < 2; i++) {
    omp_set_num_threads(1 + 2 * i);
    seed_random(0);
    digests[i] = digest_of(variant);
  }
  omp_set_num_threads(threads);
  CHECK(digests[0] == digests[1]);
}

static uint64_t trace(scene *input, seed_list seeds, kf_trace_options options, double time) {
  trace_run run = start_run(input, seeds, options);
  const uint64_t digest = digest_of_frame(0, frame_at(&run, time));
  CHECK(run.frame.alive.count > 0);
  end_run(&run);
  destroy_scene(input);
  return digest;
}

static uint64_t trace_many_particles(int kind) {
  kf_trace_options options = eventful_options(9000);
  options.maximum_age = 0.4;
  options.measures.speed = true;
  return trace(make_eventful_scene((scene_kind)kind), eventful_seeds(9000), options, 10.6);
}

TEST(particles_do_not_depend_on_the_threads) {
  check_on_one_and_three_threads(trace_many_particles, MOVING_SCENE);
}

/* With few particles, they judge the faces that they meet. */
static uint64_t trace_in_large_mesh(int seeds) {
  scene_plan plan = with_times(eventful_plan(MOVING_SCENE), 2, 11.6, 11.8);
  plan.boxes[0] = plan.boxes[1] = plan.boxes[2] = 20;
  kf_trace_options options = analysis_options(5);
  options.use_start_time = false;
  options.maximum_particles = 0;
  return trace(make_scene(plan), eventful_seeds(seeds), options, 11.8);
}

TEST(a_large_moving_mesh_does_not_depend_on_the_threads) {
  check_on_one_and_three_threads(trace_in_large_mesh, 300);
  check_on_one_and_three_threads(trace_in_large_mesh, 2000);
}

static uint64_t trace_lines(int kind) {
  kf_trace_options options = analysis_options(kind);
  const bool is_woven = kf_joins_particles(options.type);
  options.maximum_particles = 0;
  options.spacing = 0.01;
  options.line_tolerance = is_woven ? 2e-6 : 1e-3;
  options.release_interval = is_woven ? 0.03 : 0;
  const seed_list seeds = options.type == KF_STREAKLINES ? eventful_seeds(8200)
                          : is_woven                     ? analysis_seeds(1700)
                                                         : eventful_seeds(600);
  return trace(make_eventful_scene(STATIC_SCENE), seeds, options,
               !is_woven   ? 10.8
               : kind == 5 ? 10.07
                           : 10.14);
}

TEST(lines_and_surfaces_do_not_depend_on_the_threads) {
  const int kinds[] = {3, 4, 5, 7, 8};
  for (int i = 0; i < COUNT_OF(kinds); i++)
    check_on_one_and_three_threads(trace_lines, kinds[i]);
}

static uint64_t stretch(int unused) {
  const kf_grid grid = {{22, 22, 18}, {-1, -1, -1}, {2.0 / 21, 2.0 / 21, 2.0 / 17}, -1};
  ftle_run run = {make_eventful_scene(STATIC_SCENE), fixed_steps(KF_RK3, 0.25), grid, 1,
                  open_widest_cpu};
  CHECK_OK(try_ftle(&run, (kf_progress){}));
  const uint64_t digest = digest_of_ftle(&run);
  end_ftle(&run);
  destroy_scene(run.input);
  return digest;
}

TEST(ftle_does_not_depend_on_the_threads) { check_on_one_and_three_threads(stretch, 0); }

static uint64_t play(int points) {
  motion *made = make_motion(points, 6);
  playback shown;
  CHECK_OK(open_series(made, SIZE_MAX));
  CHECK_OK(start_playback(&shown, made, nullptr, nullptr, false));
  CHECK_OK(play_at(&shown, (made->times[2] + made->times[3]) / 2));
  const uint64_t digest = digest_of_playback(0, &shown);
  end_playback(&shown);
  destroy_motion(made);
  return digest;
}

TEST(the_spline_does_not_depend_on_the_threads) { check_on_one_and_three_threads(play, 30000); }

static uint64_t synthesize(int unused) {
  const kf_synthetic_flow flow = {KF_ABC, KF_REMESHED, 17, 3, 1};
  const kf_synthetic_structure structure = {KF_BRIDGE, 10000, 3};
  enum { ROOM = 12 * 17 * 17 * 17 * 4 };
  float *values = calloc(4 * ROOM, sizeof *values);
  CHECK(values);
  kf_synthetic_tets(&flow, 1, (int32_t *)values);
  kf_synthetic_points(&flow, 1, values + ROOM, values + ROOM + ROOM / 2);
  kf_structure_points(&structure, 1, values + 2 * ROOM, values + 2 * ROOM + ROOM / 2,
                      values + 3 * ROOM);
  const uint64_t digest = kf_hash(0, values, 4 * ROOM * sizeof *values);
  free(values);
  return digest;
}

TEST(synthetic_data_does_not_depend_on_the_threads) {
  check_on_one_and_three_threads(synthesize, 0);
}
