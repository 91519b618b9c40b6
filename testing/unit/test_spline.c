#include "base/memory.h"
#include "device/cpu_device.h"
#include "motions.h"

#include <stdlib.h>

static double polynomial(const double *coefficients, double x) {
  return coefficients[0] + x * (coefficients[1] + x * (coefficients[2] + x * coefficients[3]));
}

TEST(the_spline_is_exact_for_cubics_at_uneven_times) {
  enum { POINTS = 50 };
  for (int steps = 5; steps < 30; steps++) {
    motion *made = make_motion(POINTS, steps);
    const double duration = made->times[steps - 1];
    double coefficients[POINTS][4];
    for (int i = 0; i < 4 * POINTS; i++)
      coefficients[i / 4][i % 4] = random_between(-1, 1) - (i % 4 == 0 ? 5 : 0);
    for (int i = 0; i < steps * POINTS; i++)
      set_in_motion(
          made, 1, i / POINTS, i % POINTS,
          polynomial(coefficients[i % POINTS], 2 * made->times[i / POINTS] / duration - 1));
    playback play;
    CHECK_OK(open_series(made, SIZE_MAX));
    CHECK_OK(start_playback(&play, made, nullptr, nullptr, false));
    for (int trial = 0; trial < 40; trial++) {
      const double time = random_between(0, duration);
      CHECK_OK(play_at(&play, time));
      for (int i = 0; i < POINTS; i++)
        CHECK_NEAR(value_in_frame(&play, 1, i),
                   polynomial(coefficients[i], 2 * time / duration - 1), 1e-10);
    }
    end_playback(&play);
    destroy_motion(made);
  }
}

/* The lowest and highest stress of a spline through the values. */
static void find_extremes(int count, const double *times, const double *values,
                          double extremes[2]) {
  motion *made = make_motion(1, count);
  for (int step = 0; step < count; step++) {
    made->times[step] = times[step];
    set_in_motion(made, 1, step, 0, values[step]);
  }
  playback play;
  CHECK_OK(open_series(made, SIZE_MAX));
  CHECK_OK(start_playback(&play, made, nullptr, nullptr, false));
  extremes[0] = extremes[1] = values[0];
  for (int step = 0; step + 1 < count; step++) {
    for (int i = 0; i <= 40; i++) {
      CHECK_OK(play_at(&play, times[step] + (times[step + 1] - times[step]) * i / 40));
      CHECK(isfinite(value_in_frame(&play, 1, 0)));
      extremes[0] = fmin(value_in_frame(&play, 1, 0), extremes[0]);
      extremes[1] = fmax(value_in_frame(&play, 1, 0), extremes[1]);
    }
  }
  end_playback(&play);
  destroy_motion(made);
}

TEST(jumps_and_impacts_at_very_uneven_times_cause_no_wild_overshoot) {
  for (int trial = 0; trial < 6000; trial++) {
    const int count = 3 + trial % 12, event = 1 + (int)random_between(0, count - 1);
    double times[16] = {}, values[16], extremes[2];
    for (int step = 1; step < count; step++)
      times[step] = times[step - 1] + pow(10, random_between(-4, 1));
    for (int step = 0; step < count; step++)
      values[step] =
          trial / 12 % 2 ? -1 - (step >= event) : -1 - pow(fmin(times[step] / times[event], 1), 2);
    find_extremes(count, times, values, extremes);
    CHECK_NEAR(extremes[0], -2, 0.15);
    CHECK_NEAR(extremes[1], -1, 0.15);
  }
}

TEST(frames_pass_through_the_keys_stay_non_negative_and_do_not_depend_on_earlier_ones) {
  motion *made = make_motion(40, 60);
  playback roomy, tight;
  CHECK_OK(open_series(made, 0));
  CHECK_OK(start_playback(&tight, made, nullptr, nullptr, false));
  for (int trial = 0; trial < 200; trial++) {
    const int step = (int)random_between(0, 60);
    CHECK_OK(play_at(&tight, made->times[step]));
    for (int i = 0; i < 120; i++)
      CHECK_EQUAL(value_in_frame(&tight, 0, i), value_in_motion(made, 0, step, i));
    const double time = made->times[step] + random_between(-1, 1);
    CHECK_OK(start_playback(&roomy, made, nullptr, nullptr, false));
    CHECK_OK(play_at(&roomy, time));
    CHECK_OK(play_at(&tight, time));
    CHECK(show_the_same(&roomy, &tight));
    for (int i = 0; i < 40; i++)
      CHECK(value_in_frame(&tight, 1, i) >= 0);
    end_playback(&roomy);
  }
  end_playback(&tight);
  destroy_motion(made);
}

TEST(playing_a_series_with_no_budget_reads_each_step_once) {
  motion *made = make_motion(10, 100);
  playback play;
  CHECK_OK(open_series(made, 0));
  CHECK_OK(start_playback(&play, made, nullptr, nullptr, false));
  for (int frame = 0; frame <= 500; frame++)
    CHECK_OK(play_at(&play, made->times[99] * frame / 500));
  CHECK_EQUAL(made->reads, 100);
  end_playback(&play);
  destroy_motion(made);
}

TEST(blends_too_large_for_the_cache_give_the_same_bits) {
  enum { BYTES = (9 << 20) + 24 };
  char *memory = kf_allocate(4, BYTES + 40, &last_error);
  CHECK(memory);
  kf_blend_job job = {.weights = {0.3, {0.1, -0.2}, 0.4}, .floor = -0.5};
  for (int end = 0; end < 2; end++) {
    job.values[end] = memory + 8 * end;
    job.slopes[end] = memory + 8 * end + 16;
  }
  for (int is_double = 0; is_double < 2; is_double++) {
    job.is_double = is_double;
    job.count = BYTES / (is_double ? 8 : 4);
    for (int64_t i = 0; i < job.count + 8; i++)
      kf_set_value(memory, is_double, i, i % 1001 ? random_between(-1, 1) : NAN);
    for (kf_instruction_set set = KF_SCALAR; set <= kf_widest_instruction_set(); set++) {
      kf_device *device;
      CHECK_OK(kf_open_cpu(set, &device, &last_error));
      job.result = memset(memory + (set + 1) * (size_t)(BYTES + 40), (int)set, BYTES);
      CHECK_OK(device->blend(device, &job, 1, &last_error));
      device->close(device);
      CHECK(memcmp(job.result, memory + BYTES + 40, BYTES) == 0);
    }
  }
  free(memory);
}
