/* A frame depends on its time alone. */
#include "run.h"

enum { SEEDS = 150 };

static void check_against_fresh_run(trace_run *used, seed_list seeds, kf_trace_options options,
                                    double time) {
  trace_run fresh = start_run(used->input, seeds, options);
  CHECK(frames_are_identical(frame_at(used, time), frame_at(&fresh, time)));
  end_run(&fresh);
}

TEST(frames_do_not_depend_on_earlier_frames_or_budgets) {
  const seed_list seeds = eventful_seeds(SEEDS);
  const size_t budgets[] = {SIZE_MAX, 70000, 0, SIZE_MAX};
  for (int i = 0; i < COUNT_OF(budgets) * SCENE_KINDS; i++) {
    scene *input = make_eventful_scene((scene_kind)(i % SCENE_KINDS));
    kf_trace_options options = eventful_options(SEEDS);
    options.adaptive = i < 6;
    options.step_size = 0.11;
    options.backward = i >= 9;
    trace_run run = start_run(input, seeds, options);
    kf_flow_set_budget(run.flow, budgets[i / SCENE_KINDS]);
    kf_tracer_set_checkpoint_budget(run.tracer, budgets[i / SCENE_KINDS]);
    for (int frame = 0; frame < 24; frame++) {
      const double time = random_between(9.9, 13.1), grid = frame % 3 ? 0.5 : 0.35;
      check_against_fresh_run(&run, seeds, options,
                              frame % 2 ? time : 10 + grid * round((time - 10) / grid));
    }
    end_run(&run);
    destroy_scene(input);
  }
}

static scene *make_long_series(bool is_remeshed) {
  return make_scene(with_times(
      (scene_plan){{6, 6, 6}, .velocity = helix_velocity, .is_remeshed = is_remeshed}, 41, 0, 4));
}

static seed_list inner_seeds() {
  return random_seeds(100, kf_xyz(-0.5, -0.5, -0.5), kf_xyz(0.5, 0.5, 0.5));
}

TEST(stepping_back_redoes_one_leg_and_reads_nothing) {
  scene *input = make_long_series(true);
  trace_run run = start_run(input, inner_seeds(), fixed_steps(KF_RK4, 0.05));
  for (int step = 0; step <= 40; step++)
    frame_at(&run, input->plan.times[step]);
  CHECK_EQUAL(kf_tracer_attempts(run.tracer), 100 * (1 + 80));
  const int scrubbed[] = {39, 17, 30, 5};
  for (int i = 0; i < COUNT_OF(scrubbed); i++) {
    const uint64_t before = kf_tracer_attempts(run.tracer);
    frame_at(&run, input->plan.times[scrubbed[i]]);
    CHECK_EQUAL(kf_tracer_attempts(run.tracer) - before, 100 * 2);
  }
  CHECK_EQUAL(input->reads, 41);
  end_run(&run);
  destroy_scene(input);
}

static uint64_t attempts_for_frame(trace_run *run, double time) {
  const uint64_t before = kf_tracer_attempts(run->tracer);
  frame_at(run, time);
  return kf_tracer_attempts(run->tracer) - before;
}

TEST(stepping_back_within_a_long_leg_redoes_only_a_few_steps) {
  scene *input =
      make_scene(with_times((scene_plan){{6, 6, 6}, .velocity = helix_velocity}, 3, 0, 1));
  trace_run run = start_run(input, inner_seeds(), fixed_steps(KF_RK4, 0.01));
  for (int frame = 0; frame <= 25; frame++)
    CHECK(attempts_for_frame(&run, 0.04 * frame) <= 100 * 5);
  for (int frame = 24; frame >= 0; frame--)
    CHECK(attempts_for_frame(&run, 0.04 * frame) <= 100 * 2 * 4);
  CHECK_EQUAL(input->reads, 3);
  end_run(&run);
  destroy_scene(input);
}

TEST(frames_close_together_do_not_depend_on_the_way_there) {
  for (int kind = 0; kind <= ANALYSIS_KINDS; kind++) {
    scene *input = make_eventful_scene((scene_kind)(kind % SCENE_KINDS));
    const seed_list seeds = kind < ANALYSIS_KINDS ? analysis_seeds(12) : eventful_seeds(12);
    kf_trace_options options =
        kind < ANALYSIS_KINDS ? analysis_options(kind) : eventful_options(12);
    options.adaptive = kind % 2;
    options.step_size = 0.02;
    trace_run run = start_run(input, seeds, options);
    double time = 10;
    for (int frame = 1; frame <= 40; frame++) {
      time += random_between(0.02, 0.12) * (frame % 4 ? 1 : -1);
      if (frame % 4 > 1)
        frame_at(&run, time);
      else
        check_against_fresh_run(&run, seeds, options, time);
    }
    end_run(&run);
    destroy_scene(input);
  }
}

static size_t bytes_kept(bool is_remeshed, size_t budget) {
  scene *input = make_long_series(is_remeshed);
  trace_run run = start_run(input, inner_seeds(), kf_default_trace_options());
  kf_flow_set_budget(run.flow, budget);
  frame_at(&run, 4);
  CHECK_EQUAL(input->reads, 41);
  const size_t bytes = kf_flow_bytes(run.flow);
  end_run(&run);
  destroy_scene(input);
  return bytes;
}

TEST(a_static_mesh_is_kept_once_and_a_series_streams_within_its_budget) {
  const size_t one_step = bytes_kept(true, SIZE_MAX) / 41;
  CHECK(one_step <= (size_t)100 * 6 * 6 * 6 * 6);
  CHECK_EQUAL(bytes_kept(true, 0), 3 * one_step);
  CHECK(bytes_kept(true, 10 * one_step) == 10 * one_step);
  CHECK(bytes_kept(false, SIZE_MAX) < 6 * one_step);
}
