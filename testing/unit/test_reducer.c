#include "motions.h"

#include <omp.h>

static const kf_progress NO_PROGRESS = {};

/* As for a large series: it is read again, and the keys are chosen from few of its points. */
static kf_reduce_options streaming_options(double tolerance) {
  kf_reduce_options options = kf_default_reduce_options();
  options.tolerance = tolerance;
  options.sample_bytes = options.small_series_bytes = 0;
  return options;
}

static kf_reduction reduce(motion *made, kf_reduce_options options) {
  kf_reduction result = {};
  CHECK_OK(open_series(made, SIZE_MAX));
  CHECK_OK(kf_reduce(made->series, &options, NO_PROGRESS, &result, &last_error));
  return result;
}

/* Plays every step. It also checks the errors that the reducer reported. */
static double worst_error(const motion *made, const kf_reduction *result, int channel) {
  const int components = made->channels[channel].components;
  double errors[MOST_MOTION_STEPS] = {}, largest_change = 0, worst = 0;
  playback play;
  CHECK_OK(start_playback(&play, made, &result->keys, nullptr, false));
  for (int step = 0; step < made->step_count; step++) {
    CHECK_OK(play_at(&play, made->times[step]));
    for (int64_t first = 0; first < kf_value_count(&made->channels[channel]); first += components) {
      double error = 0, change = 0;
      for (int64_t i = first; i < first + components; i++) {
        const double truth = value_in_motion(made, channel, step, i);
        error = hypot(error, value_in_frame(&play, channel, i) - truth);
        change = hypot(change, truth - value_in_motion(made, channel, 0, i));
      }
      CHECK(isfinite(error));
      errors[step] = fmax(error, errors[step]);
      largest_change = fmax(change, largest_change);
    }
  }
  end_playback(&play);
  for (int step = 0; step < made->step_count && largest_change > 0; step++) {
    CHECK_NEAR(result->scan.catalogue.arrays[channel].worst[step], errors[step] / largest_change,
               1e-6);
    worst = fmax(errors[step] / largest_change, worst);
  }
  return worst;
}

TEST(the_bound_holds_for_random_motions) {
  for (int trial = 0; trial < 24; trial++) {
    motion *made = make_motion(1 + 7 * trial, 2 + (int)random_between(0, 200));
    kf_reduce_options options = trial % 2 ? streaming_options(0) : kf_default_reduce_options();
    options.tolerance = pow(10, random_between(-4, -0.7));
    options.knots = trial % 6 > 3 ? KF_UNIFORM_KNOTS : KF_KNOTS_AT_KEY_TIMES;
    kf_reduction result = reduce(made, options);
    const double worst = fmax(worst_error(made, &result, 0), worst_error(made, &result, 1));
    CHECK(worst <= options.tolerance);
    CHECK_NEAR(result.worst_error, worst, 1e-6);
    kf_reduction_clear(&result);
    destroy_motion(made);
  }
}

TEST(what_one_point_outside_the_sample_does_is_kept_with_few_keys) {
  for (int is_spike = 0; is_spike < 2; is_spike++) {
    motion *made = make_motion(700, 300);
    for (int i = 0; i < 700 * 300; i++)
      set_in_motion(made, 1, i / 700, i % 700, 0);
    for (int step = 0; step < 300; step++)
      set_in_motion(made, 1, step, 333, is_spike ? step == 177 : sin(0.2 * made->times[step]));
    kf_reduce_options options = streaming_options(0.01);
    options.arrays = (const char *[]){"Stress"};
    options.array_count = 1;
    kf_reduction result = reduce(made, options);
    CHECK(worst_error(made, &result, 1) <= 0.01 && worst_error(made, &result, 0) > 0.01);
    CHECK(result.keys.count <= (is_spike ? 7 : 40));
    kf_reduction_clear(&result);
    destroy_motion(made);
  }
}

TEST(more_keys_give_less_error_and_beat_clustering) {
  motion *made = make_motion(100, 300);
  double earlier = INFINITY;
  for (int count = 11; count < 100; count += 20) {
    kf_reduce_options options = kf_default_reduce_options();
    options.key_count = count;
    kf_reduction best = reduce(made, options);
    options.method = KF_CLUSTERING;
    options.key_count = 0;
    options.budget = (count + 0.5) * 100 * (12 + 8);
    kf_reduction clustered = {};
    CHECK_OK(kf_reduce(made->series, &options, NO_PROGRESS, &clustered, &last_error));
    CHECK_EQUAL(best.keys.count, count);
    CHECK_EQUAL(clustered.keys.count, count);
    CHECK(best.worst_error < earlier && best.worst_error < clustered.worst_error);
    earlier = best.worst_error;
    kf_reduction_clear(&best);
    kf_reduction_clear(&clustered);
  }
  destroy_motion(made);
}

TEST(clusters_settle_on_the_phases_of_a_motion) {
  const int starts[] = {0, 13, 44, 60}, expected[] = {0, 6, 13, 28, 44, 52, 59};
  motion *made = make_motion(9000, 60);
  for (int phase = 0; phase < 3; phase++)
    for (int step = starts[phase]; step < starts[phase + 1]; step++)
      for (int i = 0; i < 3 * 9000; i++)
        set_in_motion(made, 0, step, i, 100 * phase + step + (step == 59));
  kf_reduce_options options = kf_default_reduce_options();
  options.method = KF_CLUSTERING;
  options.key_count = 7;
  kf_reduction result = reduce(made, options);
  CHECK_EQUAL(result.keys.count, COUNT_OF(expected));
  for (int key = 0; key < COUNT_OF(expected); key++)
    CHECK_EQUAL(result.keys.steps[key], expected[key]);
  kf_reduction_clear(&result);
  destroy_motion(made);
}

TEST(keys_and_errors_do_not_depend_on_the_thread_count) {
  motion *made = make_motion(12000, 60);
  const int threads = omp_get_max_threads();
  for (kf_reduce_method method = KF_ERROR_BOUND; method <= KF_CLUSTERING; method++) {
    kf_reduce_options options = kf_default_reduce_options();
    options.method = method;
    options.key_count = method == KF_CLUSTERING ? 15 : 0;
    kf_reduction results[2];
    for (int i = 0; i < 2; i++) {
      omp_set_num_threads(1 + 2 * i);
      results[i] = reduce(made, options);
    }
    CHECK_EQUAL(results[0].keys.count, results[1].keys.count);
    for (int key = 0; key < results[0].keys.count; key++)
      CHECK_EQUAL(results[0].keys.steps[key], results[1].keys.steps[key]);
    for (int step = 0; step < 60; step++)
      CHECK_EQUAL(results[0].scan.catalogue.arrays[0].rms[step],
                  results[1].scan.catalogue.arrays[0].rms[step]);
    kf_reduction_clear(&results[0]);
    kf_reduction_clear(&results[1]);
  }
  omp_set_num_threads(threads);
  destroy_motion(made);
}
