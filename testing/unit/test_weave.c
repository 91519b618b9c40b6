/* Streaklines, timelines and streak surfaces. */
#include "run.h"

#include <stdlib.h>

static constexpr double DIAGONAL = 3.4641016151377544;

static kf_trace_options options_for(kf_trace_type type) {
  kf_trace_options options = kf_default_trace_options();
  options.type = type;
  return options;
}

typedef void edge_check(kf_point from, kf_point to, const void *context);

static void check_edges(const kf_frame *frame, bool are_closed, edge_check *check,
                        const void *context) {
  for (int64_t cell = 0; cell < frame->cells.count; cell++)
    for (int64_t i = !are_closed, size = size_of_cell(frame, cell); i < size; i++)
      check(position_in(&frame->alive, row_in(frame, cell, (i + size - 1) % size)),
            position_in(&frame->alive, row_in(frame, cell, i)), context);
}

/* The cross wind is linear in time, so one data step holds it exactly. */
static kf_point veering(kf_point p, double time) { return kf_xyz(0.5, 0.6 * (time - 1.5), 0); }

static void check_on_parabola(kf_point from, kf_point to, const void *time) {
  const kf_point middle = kf_between(from, to, 0.5);
  const double now = *(const double *)time, birth = now - (middle.x + 0.9) / 0.5;
  const double slope = 1.2 * (birth - 1.5);
  CHECK_NEAR((middle.y - 0.3 * (pow(now - 1.5, 2) - pow(birth - 1.5, 2))) / hypot(1, slope), 0,
             1.2e-4 * DIAGONAL);
}

TEST(a_streakline_is_right_for_any_data_step_and_release_interval) {
  const double intervals[] = {0, 0.013, 0.5, 100}, time = 2.9;
  for (int i = 0; i < 3 * COUNT_OF(intervals); i++) {
    scene *input = make_scene(
        with_times((scene_plan){{4, 4, 4}, .velocity = veering, .is_remeshed = i % 3 == 1},
                   2 + i % 3 * 11, 0, 3));
    kf_trace_options options = options_for(KF_STREAKLINES);
    options.release_interval = intervals[i / 3];
    trace_run run =
        start_run(input, seeds_along(3, kf_xyz(-0.9, 0, -0.5), kf_xyz(-0.9, 0, 0.5)), options);
    const kf_frame *frame = frame_at(&run, time);
    CHECK(frame->cells.count == 3 && frame->ended.count == 0);
    check_edges(frame, false, check_on_parabola, &time);
    for (int line = 0; line < 3; line++) {
      CHECK_EQUAL(frame->alive.ages[row_in(frame, line, 0)], 0);
      CHECK_NEAR(frame->alive.ages[row_in(frame, line, size_of_cell(frame, line) - 1)], time,
                 1e-12);
    }
    end_run(&run);
    destroy_scene(input);
  }
}

static kf_point saddle(kf_point p, double time) { return kf_xyz(p.x, -p.y, 0); }

static void check_on_ellipse(kf_point from, kf_point to, const void *stretch) {
  const kf_point p = kf_between(from, to, 0.5);
  const double a = 0.1 * *(const double *)stretch, b = 0.1 / *(const double *)stretch;
  const double level = hypot(p.x / a, p.y / b);
  CHECK_NEAR((level - 1) * level / hypot(p.x / a / a, p.y / b / b), 0, 3e-4 * DIAGONAL);
  CHECK(kf_distance(from, to) < 1.2 * 0.005 * DIAGONAL);
}

TEST(a_ring_that_is_stretched_sevenfold_stays_a_finely_drawn_ellipse) {
  scene *input = make_scene(with_times((scene_plan){{5, 5, 5}, .velocity = saddle}, 2, 0, 2));
  const seed_list seeds = seeds_along(61, kf_xyz(0, 0, 0), kf_xyz(0, 0, 0));
  for (int i = 0; i < seeds.count; i++)
    seeds.points[i] = kf_xyz(0.1 * cos(M_PI * i / 30), 0.1 * sin(M_PI * i / 30), 0);
  kf_trace_options options = options_for(KF_TIMELINES);
  options.release_interval = 10;
  trace_run run = start_run(input, seeds, options);
  const kf_frame *frame = frame_at(&run, 2);
  CHECK(frame->cells.count == 1 && size_of_cell(frame, 0) == frame->alive.count);
  check_edges(frame, false, check_on_ellipse, &(double){exp(2)});
  CHECK(frame->alive.count < 400);
  end_run(&run);
  destroy_scene(input);
}

TEST(timelines_are_the_seed_curve_at_each_age) {
  scene *input = make_scene((scene_plan){{5, 5, 5}, .velocity = helix_velocity});
  kf_trace_options options = options_for(KF_TIMELINES);
  options.release_interval = 0.1;
  trace_run run = start_run(input, seeds_along(2, kf_xyz(0.1, 0, 0), kf_xyz(0.7, 0, 0)), options);
  const kf_frame *frame = frame_at(&run, 0.3);
  CHECK_EQUAL(frame->cells.count, 4);
  for (int64_t row = 0; row < frame->alive.count; row++) {
    CHECK_NEAR(frame->alive.ages[row], 0.3 - 0.1 * frame->alive.releases[row], 1e-12);
    CHECK_NEAR(kf_distance(position_in(&frame->alive, row),
                           helix_after(kf_xyz(0.1 + frame->alive.coordinates[row], 0, 0),
                                       frame->alive.ages[row])),
               0, 1e-5);
  }
  end_run(&run);
  destroy_scene(input);
}

static kf_point spreading_helix(kf_point p, double time) {
  return kf_xyz(0.4 * p.x - p.y, p.x + 0.4 * p.y, 0.3);
}

static void check_on_helicoid(kf_point from, kf_point to, const void *context) {
  const kf_point p = kf_between(from, to, 0.5);
  const double radius = hypot(p.x, p.y),
               turn = remainder(atan2(p.y, p.x) - (p.z + 0.5) / 0.3, 2 * M_PI);
  CHECK_NEAR(turn / hypot(1 / radius, 1 / 0.3), 0, 3e-4 * DIAGONAL);
  CHECK(kf_distance(from, to) < 1.5 * 0.01 * DIAGONAL);
}

static int compare_edges(const void *a, const void *b) {
  return (*(const int64_t *)a > *(const int64_t *)b) - (*(const int64_t *)a < *(const int64_t *)b);
}

/* Fails if two triangles run along an edge the same way. Gives 1 for a disc. */
static int64_t euler_number(const kf_frame *frame) {
  const int64_t count = 3 * frame->cells.count;
  int64_t *edges = calloc((size_t)count + 1, sizeof *edges), distinct = 0;
  CHECK(edges);
  for (int64_t i = 0; i < count; i++) {
    const int64_t a = row_in(frame, i / 3, i % 3), b = row_in(frame, i / 3, (i + 1) % 3);
    edges[i] = a < b ? a << 32 | b << 1 : b << 32 | a << 1 | 1;
  }
  qsort(edges, (size_t)count, sizeof *edges, compare_edges);
  for (int64_t i = 0; i < count; i++) {
    CHECK(i == 0 || edges[i] != edges[i - 1]);
    distinct += i == 0 || edges[i] >> 1 != edges[i - 1] >> 1;
  }
  free(edges);
  return frame->alive.count - distinct + frame->cells.count;
}

TEST(a_streak_surface_is_one_sheet_on_the_helicoid_with_its_area) {
  scene *input =
      make_scene(with_times((scene_plan){{5, 5, 5}, .velocity = spreading_helix}, 2, 0, 4));
  kf_trace_options options = options_for(KF_STREAK_SURFACE);
  options.spacing = 0.01;
  trace_run run =
      start_run(input, seeds_along(2, kf_xyz(0.05, 0, -0.5), kf_xyz(0.2, 0, -0.5)), options);
  const kf_frame *frame = frame_at(&run, 3.7);
  check_edges(frame, true, check_on_helicoid, nullptr);
  CHECK_EQUAL(euler_number(frame), 1);
  double area = 0, exact = 0;
  for (int64_t t = 0; t < frame->cells.count; t++) {
    const kf_point a = position_in(&frame->alive, row_in(frame, t, 0));
    area += kf_length(kf_cross(kf_minus(position_in(&frame->alive, row_in(frame, t, 1)), a),
                               kf_minus(position_in(&frame->alive, row_in(frame, t, 2)), a))) /
            2;
  }
  for (int age = 0; age < 370; age++) {
    for (int step = 0; step < 150; step++) {
      const double growth = exp(0.004 * (age + 0.5));
      exact += hypot((0.05 + 0.001 * (step + 0.5)) * growth, 0.3) * growth * 0.01 * 0.001;
    }
  }
  CHECK_NEAR(area / exact, 1, 3e-3);
  end_run(&run);
  destroy_scene(input);
}

static bool is_outside_post(kf_point centre) {
  return fabs(centre.x) > 0.1 || fabs(centre.y) > 0.1;
}
static kf_point along_x(kf_point p, double time) { return kf_xyz(1, 0, 0); }

static void check_clear_of_post(kf_point from, kf_point to, const void *context) {
  for (int i = 0; i <= 20; i++) {
    const kf_point p = kf_between(from, to, i / 20.0);
    CHECK(fmax(fabs(p.x), fabs(p.y)) > 0.1 - 1e-4 * DIAGONAL);
  }
}

TEST(lines_and_surfaces_tear_at_an_obstacle_and_stay_torn) {
  scene *input = make_scene(with_times(
      (scene_plan){{20, 20, 2}, .keeps = is_outside_post, .velocity = along_x}, 2, 0, 2));
  for (int i = 0; i < 4; i++) {
    kf_trace_options options = options_for(i % 2 ? KF_STREAK_SURFACE : KF_TIMELINES);
    options.boundaries.kind = KF_ALL_WALLS;
    options.spacing = i < 2 ? 0.004 : 0;
    options.release_interval = 0.45;
    trace_run run =
        start_run(input, seeds_along(8, kf_xyz(-0.6, -0.5, 0.3), kf_xyz(-0.6, 0.5, 0.3)), options);
    const double times[] = {0.4, 0.58, 0.8, 1.3};
    for (int t = 0; t < COUNT_OF(times); t++)
      check_edges(frame_at(&run, times[t]), i % 2, check_clear_of_post, nullptr);
    CHECK(i != 0 || run.frame.cells.count == 3 + 3 + 1);
    CHECK(run.frame.cells.count > 3 && run.frame.ended.count == 0);
    end_run(&run);
  }
  destroy_scene(input);
}

static void check_short(kf_point from, kf_point to, const void *longest) {
  CHECK(kf_distance(from, to) < *(const double *)longest);
}

TEST(a_streakline_goes_on_behind_a_periodic_boundary) {
  scene *input = make_scene(with_times((scene_plan){{4, 4, 4}, .velocity = along_x}, 2, 0, 4));
  for (int refines = 0; refines < 2; refines++) {
    kf_trace_options options = options_for(KF_STREAKLINES);
    options.boundaries.translations[0][0] = 2;
    options.spacing *= refines;
    trace_run run =
        start_run(input, seeds_along(1, kf_xyz(0.1, 0.2, 0.3), kf_xyz(0, 0, 0)), options);
    const kf_frame *frame = frame_at(&run, 3.5);
    CHECK(frame->cells.count == 3 && frame->cells.offsets[3] == frame->alive.count);
    check_edges(frame, false, check_short, &(double){0.041});
    end_run(&run);
  }
  destroy_scene(input);
}

TEST(refinement_keeps_within_the_population_limit_and_the_maximum_age) {
  scene *input = make_eventful_scene(STATIC_SCENE);
  const kf_trace_type types[] = {KF_STREAKLINES, KF_TIMELINES, KF_STREAK_SURFACE};
  for (int i = 0; i < COUNT_OF(types); i++) {
    kf_trace_options options = options_for(types[i]);
    options.maximum_particles = 400;
    options.maximum_age = 1.7;
    options.spacing = 0.01;
    trace_run run = start_run(input, analysis_seeds(9), options);
    int64_t most = 0;
    for (int step = 0; step <= 40; step++) {
      const kf_frame *frame = frame_at(&run, 10 + 0.075 * step);
      most = frame->alive.count > most ? frame->alive.count : most;
      for (int64_t row = 0; row < frame->alive.count; row++)
        CHECK(frame->alive.ages[row] < 1.7);
      for (int64_t row = 0; row < frame->ended.count; row++)
        CHECK(frame->ended.end_reasons[row] != KF_REACHED_MAXIMUM_AGE ||
              fabs(frame->ended.ages[row] - 1.7) < 1e-5);
      if (types[i] == KF_STREAK_SURFACE)
        euler_number(frame);
    }
    CHECK(most > 280 && most <= 400);
    end_run(&run);
  }
  destroy_scene(input);
}
