/* Linked against the stand-in runtime in every test run, and against the real one in gpu-check. */
#include "cuda_device.h"
#include "device/cpu_device.h"
#include "motions.h"
#include "run.h"

enum { CUDA = KF_AVX512 + 1, LARGE_SEED_COUNT = 150000 };

static kf_device *open_backend(int backend) {
  kf_device *device;
  CHECK_OK(backend == CUDA ? kf_open_cuda(&device, &last_error)
                           : kf_open_cpu((kf_instruction_set)backend, &device, &last_error));
  return device;
}

static trace_run start_on(int backend, scene *input, seed_list seeds, kf_trace_options options) {
  trace_run run;
  CHECK_OK(try_to_start(&run, input, seeds, options, open_backend(backend), false));
  return run;
}

static void check_agreement(scene *input, seed_list seeds, kf_trace_options options) {
  const double times[] = {10.5, 12.2, 11.1, 13};
  for (int backend = KF_AVX2; backend <= CUDA; backend++) {
    if (backend != CUDA && backend > (int)kf_widest_instruction_set())
      continue;
    trace_run scalar = start_on(KF_SCALAR, input, seeds, options);
    trace_run other = start_on(backend, input, seeds, options);
    CHECK(strcmp(kf_tracer_backend(scalar.tracer), kf_tracer_backend(other.tracer)) != 0);
    for (int i = 0; i < COUNT_OF(times); i++)
      CHECK(frames_are_identical(frame_at(&scalar, times[i]), frame_at(&other, times[i])));
    CHECK(scalar.frame.alive.count > 0 && scalar.frame.ended.count > 0);
    end_run(&scalar);
    end_run(&other);
  }
}

TEST(every_back_end_gives_the_same_bits) {
  const seed_list seeds = eventful_seeds(100);
  for (scene_kind kind = 0; kind < SCENE_KINDS; kind++) {
    scene *input = make_eventful_scene(kind);
    for (int method = 0; method < 8; method++) {
      kf_trace_options options = eventful_options(seeds.count);
      options.integrator = (kf_integrator)(method / 2);
      options.adaptive = method % 2;
      options.step_size = 0.13;
      options.boundaries.translations[0][2] = method % 3 ? 0 : 2;
      check_agreement(input, seeds, options);
    }
    destroy_scene(input);
  }
}

TEST(every_back_end_gives_the_same_lines_and_measures) {
  for (scene_kind kind = 0; kind < SCENE_KINDS; kind++) {
    scene *input = make_eventful_scene(kind);
    for (int analysis = 0; analysis < ANALYSIS_KINDS; analysis++)
      check_agreement(input, analysis_seeds(9), analysis_options(analysis));
    destroy_scene(input);
  }
}

TEST(cuda_follows_the_exact_helix) {
  scene *input = make_scene(with_times(
      (scene_plan){{8, 8, 8}, .velocity = helix_velocity, .is_remeshed = true}, 9, 0, 4));
  const seed_list seeds = random_seeds(2000, kf_xyz(-0.6, -0.6, -1), kf_xyz(0.6, 0.6, 0.5));
  trace_run run = start_on(CUDA, input, seeds, kf_default_trace_options());
  const kf_particle_table *alive = &frame_at(&run, 3.9)->alive;
  CHECK_EQUAL(alive->count, seeds.count);
  for (int i = 0; i < seeds.count; i++)
    CHECK_NEAR(kf_distance(position_in(alive, i), helix_after(seeds.points[i], 3.9)), 0, 1e-5);
  end_run(&run);
  destroy_scene(input);
}

/* Enough particles for several rounds of any pass, and for pinned memory. */
TEST(cuda_gives_large_frames_with_their_extremes) {
  scene *input = make_eventful_scene(STATIC_SCENE);
  const seed_list seeds = eventful_seeds(LARGE_SEED_COUNT);
  trace_run on_cpu = start_run(input, seeds, fixed_steps(KF_EULER, 0.1));
  trace_run run = start_on(CUDA, input, seeds, fixed_steps(KF_EULER, 0.1));
  for (int frame = 0; frame < 3; frame++) {
    const double time = 10 + 0.07 * frame;
    CHECK(frames_are_identical(frame_at(&run, time), frame_at(&on_cpu, time)));
    const kf_particle_table *alive = &run.frame.alive;
    const kf_basics basics = kf_basics_of(alive);
    for (kf_basic basic = 0; (int)basic < KF_BASIC_COUNT; basic++) {
      const kf_array array = kf_basic_array(&basics, basic, alive->count);
      const kf_extremes expected = kf_find_extremes(array), *found = &alive->extremes[basic];
      CHECK(found->are_known);
      for (int i = 0; i < 2 * array.components; i++) {
        CHECK_EQUAL(found->of_component[i / 2][i % 2], expected.of_component[i / 2][i % 2]);
        CHECK(array.components == 1 || found->of_length[i % 2] == expected.of_length[i % 2]);
      }
    }
  }
  end_run(&run);
  end_run(&on_cpu);
  destroy_scene(input);
}

TEST(every_back_end_blends_the_same_bits) {
  motion *made = make_motion(1237, 20);
  set_in_motion(made, 0, 7, 100, NAN);
  CHECK_OK(open_series(made, SIZE_MAX));
  for (int backend = KF_AVX2; backend <= CUDA; backend++) {
    if (backend != CUDA && backend > (int)kf_widest_instruction_set())
      continue;
    playback scalar, other;
    CHECK_OK(start_playback(&scalar, made, nullptr, open_backend(KF_SCALAR), false));
    CHECK_OK(start_playback(&other, made, nullptr, open_backend(backend), false));
    for (int frame = 0; frame < 50; frame++) {
      const double time = random_between(0, made->times[19]);
      CHECK_OK(play_at(&scalar, time));
      CHECK_OK(play_at(&other, time));
      for (int i = 0; i < 4 * 1237; i++) {
        const double a = value_in_frame(&scalar, i / (3 * 1237), i % (3 * 1237));
        const double b = value_in_frame(&other, i / (3 * 1237), i % (3 * 1237));
        CHECK(a == b || (i == 100 && isnan(a) && isnan(b)));
      }
    }
    end_playback(&scalar);
    end_playback(&other);
  }
  destroy_motion(made);
}
