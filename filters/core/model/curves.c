#include "model/curves.h"

#include "base/memory.h"
#include "keyframes/fit.h"

#include <stdlib.h>

/* The share of the bound that all modes' quanta come to, and the misfit allowed, in quanta. */
static constexpr double QUANTUM = 0.2;
static constexpr double MISFIT = 1.2;
enum { LOWEST_EXPONENT = -60, HIGHEST_EXPONENT = 60, LARGEST_CONTROL = 1 << 23 };

static const int NO_BREAKS[KF_LONGEST_WINDOW] = {};

static kf_status create(kf_window_steps steps, int rank, kf_curves *curves, kf_error *error) {
  *curves = (kf_curves){{steps.times, NO_BREAKS, steps.count, KF_UNLIMITED_KNOTS, nullptr, 0},
                        {rank, 1, 1, nullptr, 1},
                        nullptr};
  KF_TRY(KF_NEW(curves->knots.steps, steps.count, error));
  KF_TRY(KF_NEW(curves->controls.values, steps.count * rank, error));
  return KF_NEW(curves->scales, rank, error);
}

static kf_fit fit_of(const kf_curves *curves, float *slopes) {
  kf_fit fit = {&curves->knots, &curves->controls,           1, kf_widest_spline_loops(),
                slopes,         curves->controls.components, {}};
  kf_fit_anew(&fit);
  return fit;
}

/* A window is short and tiles are many, so each sweep just splits every segment that fails. */
static void place_knots(kf_curves *curves) {
  const double limit = MISFIT * sqrt(curves->controls.components);
  float slopes[KF_FIT_SLOTS * KF_MOST_CURVES];
  int added[KF_LONGEST_WINDOW], count = 1;
  kf_keep_only_needed_keys(&curves->knots);
  while (count > 0) {
    kf_fit fit = fit_of(curves, slopes);
    count = 0;
    for (int key = 0; key + 1 < curves->knots.count; key++) {
      const kf_misfit misfit = kf_find_misfit(&fit, 0, key, limit);
      if (misfit.error > limit)
        added[count++] = misfit.step;
    }
    for (int i = 0; i < count; i++)
      kf_insert_key(&curves->knots, added[i]);
  }
}

kf_status kf_fit_curves(kf_window_steps steps, int rank, const float *weights, const float *peaks,
                        kf_curves *curves, kf_error *error) {
  kf_curves_clear(curves);
  if (rank == 0)
    return KF_OK;
  KF_TRY(create(steps, rank, curves, error));
  for (int k = 0; k < rank; k++) {
    double largest = 0;
    for (int step = 0; step < steps.count; step++)
      largest = kf_larger(fabsf(weights[step * rank + k]), largest);
    const double quantum = kf_larger(QUANTUM / sqrt(rank) / peaks[k], largest / LARGEST_CONTROL);
    curves->scales[k] =
        ldexpf(1, (int)kf_clamp(logb(M_SQRT2 * quantum), LOWEST_EXPONENT, HIGHEST_EXPONENT));
    for (int step = 0; step < steps.count; step++)
      kf_tracks_at(&curves->controls, step)[k] = (float)(int32_t)rint(
          kf_clamp(kf_finite_or_f32(weights[step * rank + k], 0) / curves->scales[k],
                   -2.0 * LARGEST_CONTROL, 2.0 * LARGEST_CONTROL));
  }
  place_knots(curves);
  return KF_OK;
}

void kf_curve_weights_at(const kf_curves *curves, int first, int count, float *weights) {
  const int rank = curves->controls.components;
  float slopes[KF_FIT_SLOTS * KF_MOST_CURVES];
  kf_fit fit = fit_of(curves, slopes);
  for (int step = first, key = 0; rank > 0 && step < first + count; step++, weights += rank) {
    while (key + 1 < curves->knots.count && curves->knots.steps[key + 1] <= step)
      key++;
    if (curves->knots.steps[key] == step)
      memcpy(weights, kf_tracks_at(&curves->controls, step), sizeof *weights * (size_t)rank);
    else
      kf_rebuild_tracks(&fit, 0, key, step, weights);
    for (int k = 0; k < rank; k++)
      weights[k] *= curves->scales[k];
  }
}

kf_status kf_put_curves(const kf_curves *curves, kf_bytes *words, kf_error *error) {
  const kf_key_set *knots = &curves->knots;
  for (int key = 1; key < knots->count; key++)
    KF_TRY(kf_put_word(words, knots->steps[key] - knots->steps[key - 1], error));
  for (int k = 0; k < curves->controls.components; k++) {
    KF_TRY(kf_put_word(words, ilogbf(curves->scales[k]), error));
    int32_t *sequence = kf_begin_sequence(words, knots->count, error);
    if (!sequence)
      return KF_OUT_OF_MEMORY;
    for (int key = 0; key < knots->count; key++)
      sequence[key] = (int32_t)kf_tracks_at(&curves->controls, knots->steps[key])[k];
    kf_end_sequence(sequence, knots->count);
  }
  return KF_OK;
}

kf_status kf_take_curves(kf_word_reader *reader, kf_window_steps steps, int rank, kf_curves *curves,
                         kf_error *error) {
  if (rank == 0)
    return KF_OK;
  KF_TRY(create(steps, rank, curves, error));
  kf_key_set *knots = &curves->knots;
  knots->steps[knots->count++] = 0;
  for (int step = 0, gap; step + 1 < steps.count;) {
    KF_TRY(kf_take_word(reader, 1, steps.count - 1 - step, &gap, error));
    knots->steps[knots->count++] = step += gap;
  }
  for (int k = 0, exponent; k < rank; k++) {
    int32_t *sequence;
    KF_TRY(kf_take_word(reader, LOWEST_EXPONENT, HIGHEST_EXPONENT, &exponent, error));
    KF_TRY(kf_take_sequence(reader, knots->count, &sequence, error));
    curves->scales[k] = ldexpf(1, exponent);
    for (int key = 0; key < knots->count; key++)
      kf_tracks_at(&curves->controls, knots->steps[key])[k] = (float)sequence[key];
  }
  return KF_OK;
}

void kf_curves_clear(kf_curves *curves) {
  free(curves->knots.steps);
  free(curves->controls.values);
  free(curves->scales);
  *curves = (kf_curves){};
}
