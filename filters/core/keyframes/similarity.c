#include "keyframes/similarity.h"

#include "base/memory.h"
#include "keyframes/fit.h"

#include <stdlib.h>

typedef struct {
  double count, means[2], squares[2], product;
} correlation;

static void add_pair(correlation *sums, double a, double b) {
  const double gaps[2] = {a - sums->means[0], b - sums->means[1]};
  sums->count++;
  for (int i = 0; i < 2; i++) {
    sums->means[i] += gaps[i] / sums->count;
    sums->squares[i] += gaps[i] * gaps[i] * (1 - 1 / sums->count);
  }
  sums->product += gaps[0] * gaps[1] * (1 - 1 / sums->count);
}

static double coefficient_of(const correlation *sums) {
  const double spread = sqrt(sums->squares[0] * sums->squares[1]);
  return spread > 0 ? kf_smaller(sums->product / spread, 1) : sums->squares[0] == sums->squares[1];
}

/* The sum of the lengths, and the largest. */
static void measure_lengths(const kf_tracks *tracks, const float *values, double lengths[2]) {
  for (int track = 0; track < tracks->count; track++) {
    double squared = 0;
    for (int i = 0; i < tracks->components; i++, values++)
      squared += (double)*values * *values;
    const double length = sqrt(kf_finite_or_f64(squared, 0));
    lengths[0] += length;
    lengths[1] = kf_larger(length, lengths[1]);
  }
}

kf_status kf_find_similarity(const kf_tracks *tracks, const kf_key_set *keys, double *similarity,
                             kf_error *error) {
  kf_fit fit;
  float *rebuilt = NULL;
  kf_status status = kf_fit_create(keys, tracks, 1, &fit, error);
  if (status == KF_OK)
    status = KF_NEW(rebuilt, (int64_t)tracks->count * tracks->components, error);
  correlation curves[2] = {{0}};
  for (int step = 0, key = 0; step < keys->step_count && status == KF_OK; step++) {
    key += key + 1 < keys->count && keys->steps[key + 1] == step;
    const bool is_key = keys->steps[key] == step;
    if (!is_key)
      kf_rebuild_tracks(&fit, 0, key, step, rebuilt);
    double lengths[2][2] = {{0}};
    measure_lengths(tracks, kf_tracks_at(tracks, step), lengths[0]);
    measure_lengths(tracks, is_key ? kf_tracks_at(tracks, step) : rebuilt, lengths[1]);
    for (int i = 0; i < 2; i++)
      add_pair(&curves[i], lengths[0][i], lengths[1][i]);
  }
  *similarity = kf_smaller(coefficient_of(&curves[0]), coefficient_of(&curves[1]));
  free(rebuilt);
  kf_fit_clear(&fit);
  return status;
}
