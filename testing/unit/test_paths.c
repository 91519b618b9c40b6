/* Pathlines, streamlines, and what is measured along them. */
#include "run.h"

static constexpr double DIAGONAL = 3.4641016151377544;

static kf_point turning(kf_point p, double time) {
  return kf_minus(helix_after(p, time), kf_xyz(0, 0, 0.1 * time));
}

static scene *make_helix(scene_kind kind) {
  return make_scene(with_times((scene_plan){{6, 6, 6},
                                            .velocity = helix_velocity,
                                            .is_remeshed = kind == REMESHED_SCENE,
                                            .shape = kind == MOVING_SCENE ? turning : nullptr},
                               4, 50, 56));
}

static seed_list helix_seeds(int count) {
  return random_seeds(count, kf_xyz(-0.6, -0.6, -1), kf_xyz(0.6, 0.6, 0.9));
}

static kf_trace_options options_for(kf_trace_type type) {
  kf_trace_options options = kf_default_trace_options();
  options.type = type;
  return options;
}

/* Checks the middle of each segment too. */
static void check_helices(const kf_frame *frame, seed_list seeds, double direction, double accuracy,
                          double tolerance) {
  const kf_particle_table *table = &frame->alive;
  for (int64_t line = 0; line < frame->cells.count; line++) {
    CHECK(size_of_cell(frame, line) >= 2);
    for (int64_t i = 0; i < size_of_cell(frame, line); i++) {
      const int64_t row = row_in(frame, line, i), before = row - (i > 0);
      const kf_point seed = seeds.points[table->seeds[row]];
      CHECK_NEAR(
          kf_distance(position_in(table, row), helix_after(seed, direction * table->ages[row])), 0,
          accuracy);
      CHECK_NEAR(
          kf_distance(kf_between(position_in(table, before), position_in(table, row), 0.5),
                      helix_after(seed, direction * (table->ages[before] + table->ages[row]) / 2)),
          0, tolerance + accuracy);
    }
  }
}

TEST(pathlines_follow_the_helix_on_every_mesh_and_end_where_it_leaves) {
  const seed_list seeds = helix_seeds(60);
  for (scene_kind kind = 0; kind < SCENE_KINDS; kind++) {
    scene *input = make_helix(kind);
    trace_run run = start_run(input, seeds, options_for(KF_PATHLINES));
    const kf_frame *frame = frame_at(&run, 55.3);
    CHECK_EQUAL(frame->cells.count, seeds.count);
    check_helices(frame, seeds, 1, 1e-4, 1.4e-4 * DIAGONAL);
    CHECK(frame->ended.count > 5 && frame->living_count > 5);
    for (int64_t line = 0, ended = 0; line < seeds.count; line++) {
      const int64_t last = row_in(frame, line, size_of_cell(frame, line) - 1);
      CHECK_EQUAL(
          kf_distance(position_in(&frame->alive, row_in(frame, line, 0)), seeds.points[line]), 0);
      CHECK_NEAR(frame->alive.times[last], 50 + fmin(5.3, 10 * (1 - seeds.points[line].z)), 1e-4);
      if (ended < frame->ended.count && frame->ended.ids[ended] == line)
        CHECK_EQUAL(
            kf_distance(position_in(&frame->alive, last), position_in(&frame->ended, ended++)), 0);
    }
    end_run(&run);
    destroy_scene(input);
  }
}

TEST(pathlines_have_about_the_vertices_that_their_tolerance_needs_whatever_the_step) {
  scene *input = make_helix(STATIC_SCENE);
  const seed_list seeds = seeds_along(1, kf_xyz(0.5, 0, -0.9), kf_xyz(0, 0, 0));
  const double steps[] = {0.002, 0.4};
  for (int i = 0; i < COUNT_OF(steps); i++) {
    kf_trace_options options = fixed_steps(KF_DOPRI5, steps[i]);
    options.type = KF_PATHLINES;
    trace_run run = start_run(input, seeds, options);
    const kf_frame *frame = frame_at(&run, 56);
    check_helices(frame, seeds, 1, 6e-5, 1e-4 * DIAGONAL);
    const double fewest = 6 / sqrt(8 * 1e-4 * DIAGONAL / 0.5);
    CHECK_NEAR(frame->alive.count / fewest, 1.2, 0.2);
    end_run(&run);
  }
  destroy_scene(input);
}

TEST(tails_have_their_duration_and_outlast_their_particles_by_it) {
  scene *input = make_helix(STATIC_SCENE);
  const seed_list seeds = helix_seeds(60);
  kf_trace_options options = options_for(KF_PATHLINES);
  options.tail_duration = 0.7;
  options.backward = true;
  trace_run run = start_run(input, seeds, options);
  const kf_frame *frame = frame_at(&run, 51.5);
  check_helices(frame, seeds, -1, 1e-4 * DIAGONAL, 1e-4 * DIAGONAL);
  int64_t line = 0;
  for (int seed = 0; seed < seeds.count; seed++) {
    if (10 * (1 + seeds.points[seed].z) < 3.8)
      continue;
    CHECK_EQUAL(frame->alive.seeds[row_in(frame, line, 0)], seed);
    CHECK_NEAR(frame->alive.times[row_in(frame, line, 0)], 52.2, 1e-12);
    line++;
  }
  CHECK(line == frame->cells.count && line > frame->living_count && line < seeds.count);
  end_run(&run);
  destroy_scene(input);
}

TEST(a_pathline_breaks_at_a_periodic_boundary) {
  scene *input = make_helix(STATIC_SCENE);
  kf_trace_options options = options_for(KF_PATHLINES);
  options.boundaries.translations[0][2] = 2;
  options.measures.path_length = true;
  trace_run run = start_run(input, seeds_along(1, kf_xyz(0.5, 0, 0.75), kf_xyz(0, 0, 0)), options);
  const kf_frame *frame = frame_at(&run, 56);
  CHECK_EQUAL(frame->cells.count, 2);
  const int64_t after = row_in(frame, 1, 0);
  CHECK_NEAR(position_in(&frame->alive, after - 1).z, 1, 1e-5);
  CHECK_NEAR(position_in(&frame->alive, after).z, -1, 1e-5);
  CHECK_NEAR(frame->alive.times[after], 52.5, 1e-4);
  CHECK_NEAR(value_in(&frame->alive, KF_PATH_LENGTH, frame->alive.count - 1, 0),
             6 * hypot(0.5, 0.1), 1e-4);
  end_run(&run);
  destroy_scene(input);
}

TEST(a_new_frame_of_lines_integrates_only_the_new_interval) {
  scene *input = make_helix(STATIC_SCENE);
  for (kf_trace_type type = KF_PATHLINES; type <= KF_TIMELINES; type++) {
    kf_trace_options options = fixed_steps(KF_RK4, 0.125);
    options.type = type;
    options.release_interval = 3.875;
    options.spacing = 0;
    trace_run run =
        start_run(input, seeds_along(10, kf_xyz(0.1, 0, -1), kf_xyz(0.6, 0, -1)), options);
    frame_at(&run, 54);
    const uint64_t before = kf_tracer_attempts(run.tracer);
    frame_at(&run, 56);
    CHECK_EQUAL(kf_tracer_attempts(run.tracer) - before,
                20 * 16 + (type == KF_STREAKLINES ? 10 : 0));
    end_run(&run);
  }
  destroy_scene(input);
}

static kf_point quickening(kf_point p, double time) {
  return kf_times(helix_velocity(p, 0), time - 49);
}

TEST(streamlines_follow_the_field_of_one_moment_for_their_length) {
  const seed_list seeds = random_seeds(30, kf_xyz(0.3, 0.1, -0.2), kf_xyz(0.6, 0.6, 0.2));
  for (int run_index = 0; run_index < 2 * SCENE_KINDS; run_index++) {
    scene *input = make_scene(
        with_times((scene_plan){{6, 6, 6},
                                .velocity = quickening,
                                .is_remeshed = run_index / 2 == REMESHED_SCENE,
                                .shape = run_index / 2 == MOVING_SCENE ? turning : nullptr},
                   4, 50, 56));
    kf_trace_options options = options_for(KF_STREAMLINES);
    options.start_time = run_index % 2 ? 53.3 : 54;
    options.backward = run_index % 3 == 1;
    options.maximum_length = 2;
    trace_run run = start_run(input, seeds, options);
    const kf_frame *frame = frame_at(&run, 0);
    const double rate = (options.start_time - 49) * (options.backward ? -1 : 1);
    CHECK(frame->cells.count == seeds.count && frame->ended.count == seeds.count);
    check_helices(frame, seeds, rate, 1e-4, 1.4e-4 * DIAGONAL);
    for (int i = 0; i < seeds.count; i++) {
      CHECK_EQUAL(frame->ended.end_reasons[i], KF_REACHED_MAXIMUM_LENGTH);
      CHECK_NEAR(frame->ended.times[i] * rate * kf_length(helix_velocity(seeds.points[i], 0)), 2,
                 2e-4);
    }
    end_run(&run);
    destroy_scene(input);
  }
}

TEST(measures_on_the_helix_are_exact_for_living_and_ended_particles) {
  const seed_list seeds = helix_seeds(60);
  for (int run_index = 0; run_index < 2 * SCENE_KINDS; run_index++) {
    scene *input = make_helix((scene_kind)(run_index / 2));
    const bool gathers = run_index % 2;
    kf_trace_options options = kf_default_trace_options();
    options.measures =
        (kf_measure_options){true,
                             true,
                             gathers,
                             gathers,
                             gathers,
                             .region = {KF_BOX, 0, {-5, -5, 0.1}, {}, {10, 10, 0.25}},
                             .sampled_count = !gathers,
                             .integrated_count = gathers};
    trace_run run = start_run(input, seeds, options);
    const kf_frame *frame = frame_at(&run, 55.3);
    CHECK(frame->ended.count > 5);
    for (const kf_particle_table *table = &frame->alive; table <= &frame->ended; table++) {
      for (int64_t row = 0; row < table->count; row++) {
        const kf_point seed = seeds.points[table->seeds[row]];
        const double speed = kf_length(helix_velocity(seed, 0)), age = table->ages[row];
        CHECK_NEAR(value_in(table, KF_SPEED, row, 0), speed, 1e-4);
        CHECK_NEAR(value_in(table, KF_SAMPLED, row, 2), 0.1, 1e-6);
        CHECK_NEAR(value_in(table, KF_VORTICITY, row, 0), 0, 1e-4);
        CHECK_NEAR(value_in(table, KF_VORTICITY, row, 2), 2, 1e-4);
        if (!gathers)
          continue;
        CHECK_NEAR(value_in(table, KF_SHEAR_RATE, row, 0), 0, 1e-4);
        CHECK_NEAR(value_in(table, KF_PATH_LENGTH, row, 0), speed * age, 5e-4);
        CHECK_NEAR(value_in(table, KF_RESIDENCE_TIME, row, 0),
                   10 * (kf_clamp(seed.z + 0.1 * age, 0.1, 0.35) - kf_clamp(seed.z, 0.1, 0.35)),
                   1e-4);
        if (run_index / 2 !=
            MOVING_SCENE) /* where arrays, unlike the velocity, do not turn with the mesh */
          CHECK_NEAR(value_in(table, KF_INTEGRAL, row, 0), speed * age, 5e-4);
      }
    }
    end_run(&run);
    destroy_scene(input);
  }
}

static kf_point pulsing_shear(kf_point p, double time) {
  return kf_xyz((2 - fabs(time - 1)) * 0.1 * p.y, 0, 0);
}

TEST(shear_exposure_and_its_peak_are_exact_in_a_pulsing_couette_flow) {
  scene *input =
      make_scene(with_times((scene_plan){{5, 5, 5}, .velocity = pulsing_shear}, 3, 0, 2));
  kf_trace_options options = kf_default_trace_options();
  options.measures.shear = true;
  trace_run run =
      start_run(input, random_seeds(20, kf_xyz(-0.5, -1, -1), kf_xyz(0.5, 1, 1)), options);
  const kf_particle_table *alive = &frame_at(&run, 1.5)->alive;
  CHECK_EQUAL(alive->count, 20);
  for (int row = 0; row < 20; row++) {
    CHECK_NEAR(value_in(alive, KF_SHEAR_RATE, row, 0), 0.15, 1e-6);
    CHECK_NEAR(value_in(alive, KF_INTEGRAL, row, 0), 0.15 + 0.0875, 1e-6);
    CHECK_NEAR(value_in(alive, KF_MAXIMUM, row, 0), 0.2, 1e-6);
  }
  end_run(&run);
  destroy_scene(input);
}

static kf_point slanting(kf_point p, double time) { return kf_xyz(1, 0.37, 0.11); }

/* A straight line enters one cell, and one more for each grid plane that it crosses. */
TEST(visits_count_every_cell_crossed_even_within_one_step_and_across_blocks) {
  scene *input = make_scene(with_times(
      (scene_plan){{8, 8, 8}, KF_HEXAHEDRON, .velocity = slanting, .block_count = 2}, 2, 0, 2));
  const seed_list seeds = random_seeds(300, kf_xyz(-1, -1, -1), kf_xyz(-0.6, 0, 0));
  for (int adaptive = 0; adaptive < 2; adaptive++) {
    kf_trace_options options = fixed_steps(KF_RK4, 0.7);
    options.adaptive = adaptive;
    options.measures.counts_visits = true;
    trace_run run = start_run(input, seeds, options);
    const kf_frame *frame = frame_at(&run, 1.5);
    double expected = 0, counted = 0;
    for (int i = 0; i < seeds.count; i++) {
      const kf_point a = kf_times(seeds.points[i], 4), b = kf_along(a, slanting(a, 0), 6);
      expected += 1 + floor(b.x) - floor(a.x) + floor(b.y) - floor(a.y) + floor(b.z) - floor(a.z);
    }
    for (int64_t label = 0; label < frame->visits.label_count; label++)
      counted += frame->visits.counts[label];
    CHECK_EQUAL(counted, expected);
    end_run(&run);
  }
  destroy_scene(input);
}

TEST(lines_and_measures_do_not_depend_on_earlier_frames) {
  for (int index = 0; index < SCENE_KINDS * ANALYSIS_KINDS; index++) {
    scene *input = make_eventful_scene((scene_kind)(index % SCENE_KINDS));
    const kf_trace_options options = analysis_options(index / SCENE_KINDS);
    trace_run scrubbed = start_run(input, analysis_seeds(9), options);
    for (int frame = 0; frame < 12; frame++) {
      const double time =
          frame % 3 ? random_between(10, 13) : 10 + 0.5 * floor(random_between(0, 7));
      frame_at(&scrubbed, time);
      if (frame < 8)
        continue;
      trace_run fresh = start_run(input, analysis_seeds(9), options);
      CHECK(frames_are_identical(&scrubbed.frame, frame_at(&fresh, time)));
      end_run(&fresh);
    }
    end_run(&scrubbed);
    destroy_scene(input);
  }
}
