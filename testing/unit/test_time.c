#include "run.h"
#include "trace/timeline.h"

static kf_point origin = {0, 0, 0};
static const seed_list ONE_SEED = {&origin, 1};

/* Linear between the times 0, 1, 2, 3 and 4. */
static kf_point pulse(kf_point point, double time) {
  static const double speeds[] = {0, 0.04, 0.02, 0.01, 0};
  return kf_xyz(speeds[(int)time], 0, 0);
}

static double pulse_distance(int steps, kf_trace_options options, double time) {
  scene *input =
      make_scene(with_times((scene_plan){{2, 2, 2}, .velocity = pulse}, steps, 0, steps - 1));
  trace_run run = start_run(input, ONE_SEED, options);
  const kf_particle_table *alive = &frame_at(&run, time)->alive;
  const double distance = alive->count ? position_in(alive, 0).x : INFINITY;
  CHECK(input->reads <= steps);
  end_run(&run);
  destroy_scene(input);
  return distance;
}

TEST(tracing_starts_and_stops_between_steps) {
  kf_trace_options options = kf_default_trace_options();
  options.use_start_time = true;
  options.start_time = 0.5;
  CHECK(isinf(pulse_distance(5, options, 0.4)));
  CHECK_EQUAL(pulse_distance(5, options, 0.5), 0);
  CHECK_NEAR(pulse_distance(5, options, 1.5), 0.015 + 0.0175, 1e-8);
  CHECK_NEAR(pulse_distance(5, options, 99), 0.065, 1e-8);
  options.backward = true;
  options.start_time = 1.5;
  CHECK(isinf(pulse_distance(5, options, 1.6)));
  CHECK_NEAR(pulse_distance(5, options, 0.5), -0.0325, 1e-8);
  CHECK_NEAR(pulse_distance(5, options, 0), -0.0375, 1e-8);
  options.start_time = 0;
  CHECK_EQUAL(pulse_distance(5, options, 0), 0);
}

TEST(periodic_data_loops_with_or_without_the_closing_step) {
  kf_trace_options options = kf_default_trace_options();
  options.period = 4;
  options.period_count = 3;
  for (int steps = 4; steps <= 5; steps++) {
    options.backward = options.use_start_time = false;
    CHECK_NEAR(pulse_distance(steps, options, 9), 2 * 0.07 + 0.02, 1e-7);
    CHECK_NEAR(pulse_distance(steps, options, 50), 3 * 0.07, 1e-7);
    options.backward = options.use_start_time = true;
    options.start_time = 1;
    CHECK_NEAR(pulse_distance(steps, options, -8), -2 * 0.07 - 0.02, 1e-7);
  }
}

static void check_frames(const double *times, int count, kf_trace_options options,
                         const double *expected, int expected_count) {
  kf_timeline timeline;
  double frames[16];
  CHECK_OK(kf_timeline_init(&timeline, times, count, &options, &last_error));
  CHECK_EQUAL(kf_timeline_frames(&timeline, nullptr), expected_count);
  kf_timeline_frames(&timeline, frames);
  for (int i = 0; i < expected_count; i++)
    CHECK_NEAR(frames[i], expected[i], 1e-12);
}

TEST(the_timeline_covers_what_is_traced) {
  const double times[] = {0.1, 0.3, 0.7};
  kf_trace_options options = kf_default_trace_options();
  check_frames(times, 3, options, times, 3);
  options.use_start_time = true;
  options.start_time = 0.2;
  check_frames(times, 3, options, (double[]){0.2, 0.3, 0.7}, 3);
  options.backward = true;
  check_frames(times, 3, options, (double[]){0.1, 0.2}, 2);
  options.period = 0.6;
  options.period_count = 2;
  check_frames(times, 3, options, (double[]){-1, -0.9, -0.5, -0.3, 0.1, 0.2}, 6);
}

TEST(bad_times_and_options_are_refused_with_the_cause) {
  kf_timeline timeline;
  kf_trace_options options = kf_default_trace_options();
#define INIT(...) kf_timeline_init(&timeline, (double[]){__VA_ARGS__}, 3, &options, &last_error)
  CHECK_FAILS(INIT(0, 1, 1), KF_BAD_INPUT, "repeated");
  CHECK_FAILS(INIT(0, 2, 1), KF_BAD_INPUT, "out of order");
  CHECK_FAILS(INIT(0, NAN, 1), KF_BAD_INPUT, "not a finite number");
  options.use_start_time = true;
  options.start_time = 3;
  CHECK_FAILS(INIT(0, 1, 2), KF_BAD_INPUT, "outside the data's times");
  options.release_interval = -1;
  CHECK_FAILS(INIT(0, 1, 2), KF_BAD_INPUT, "ReleaseInterval");
  options = fixed_steps(KF_RK4, 0);
  CHECK_FAILS(INIT(0, 1, 2), KF_BAD_INPUT, "StepSize");
}

TEST(endless_work_is_refused_at_once) {
  scene *input = make_scene(with_times((scene_plan){{2, 2, 2}, .velocity = pulse}, 2, 0, 1));
  kf_trace_options options = fixed_steps(KF_RK4, 1e-12);
  trace_run run = start_run(input, ONE_SEED, options);
  CHECK_FAILS(try_frame(&run, 1), KF_BAD_INPUT, "With StepSize 1e-12");
  end_run(&run);
  options.release_interval = 1e-10;
  run = start_run(input, ONE_SEED, options);
  CHECK_FAILS(try_frame(&run, 1), KF_BAD_INPUT, "particles would be released");
  end_run(&run);
  CHECK_FAILS(try_to_start(&run, input, (seed_list){&origin, 0}, options, nullptr, false),
              KF_BAD_INPUT, "no seeds");
  end_run(&run);
  destroy_scene(input);
}

TEST(releases_age_and_the_population_limit_follow_the_clock) {
  scene *input =
      make_scene(with_times((scene_plan){{4, 4, 4}, .velocity = helix_velocity}, 4, 5, 8));
  const seed_list seeds = random_seeds(10, kf_xyz(-0.5, -0.5, -0.5), kf_xyz(0.5, 0.5, 0.5));
  for (int is_crowded = 0; is_crowded < 2; is_crowded++) {
    kf_trace_options options = kf_default_trace_options();
    options.release_interval = 0.1;
    options.maximum_age = is_crowded ? 0 : 0.7;
    options.maximum_particles = is_crowded ? 70 : 0;
    trace_run run = start_run(input, seeds, options);
    for (int release = 0; release <= 30; release++) {
      const kf_frame *frame = frame_at(&run, 5 + 0.1 * release);
      CHECK_EQUAL(frame->alive.count, 10 * fmin(release + 1, 7));
      CHECK_EQUAL(frame->alive.count + frame->ended.count, 10 * (release + 1));
    }
    const kf_particle_table *tables[] = {&run.frame.alive, &run.frame.ended};
    for (int t = 0; t < 2; t++) {
      for (int64_t row = 0; row < tables[t]->count; row++) {
        const double age = fmin(3 - 0.1 * tables[t]->releases[row], 0.7);
        const kf_point expected = helix_after(seeds.points[tables[t]->seeds[row]], age);
        CHECK_NEAR(tables[t]->ages[row], age, 1e-6);
        CHECK_NEAR(kf_distance(position_in(tables[t], row), expected), 0, 1e-5);
        CHECK(t == 0 || tables[t]->end_reasons[row] ==
                            (is_crowded ? KF_OVER_POPULATION_LIMIT : KF_REACHED_MAXIMUM_AGE));
      }
    }
    end_run(&run);
  }
  destroy_scene(input);
}
