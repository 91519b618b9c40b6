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

static void measure_lengths(const kf_tracks *tracks, const float *values, double *sum,
                            double *largest) {
  for (int track = 0; track < tracks->count; track++) {
    double squared = 0;
    for (int i = 0; i < tracks->components; i++, values++)
      squared += (double)*values * *values;
    const double length = sqrt(kf_finite_or_f64(squared, 0));
    *sum += length;
    *largest = kf_larger(length, *largest);
  }
}

/* By step, for the tracks and then for the spline. */
static kf_status measure_steps(const kf_tracks *tracks, const kf_key_set *keys, double sums[][2],
                               double largest[][2], kf_error *error) {
  kf_fit fit;
  float *rebuilt = nullptr;
  kf_status status = kf_fit_create(keys, tracks, 1, &fit, error);
  if (status == KF_OK)
    status = KF_NEW(rebuilt, (int64_t)tracks->count * tracks->components, error);
  for (int step = 0, key = 0; step < keys->step_count && status == KF_OK; step++) {
    key += key + 1 < keys->count && keys->steps[key + 1] == step;
    const bool is_key = keys->steps[key] == step;
    if (!is_key)
      kf_rebuild_tracks(&fit, 0, key, step, rebuilt);
    for (int i = 0; i < 2; i++)
      measure_lengths(tracks, i == 0 || is_key ? kf_tracks_at(tracks, step) : rebuilt,
                      &sums[step][i], &largest[step][i]);
  }
  free(rebuilt);
  kf_fit_clear(&fit);
  return status;
}

kf_status kf_find_similarity(const kf_team *team, const kf_tracks *tracks, const kf_key_set *keys,
                             double *similarity, kf_error *error) {
  const int64_t steps = keys->step_count;
  double (*lengths)[2];
  KF_TRY(KF_NEW_ZEROED(lengths, 2 * steps, error));
  kf_status status = measure_steps(tracks, keys, lengths, lengths + steps, error);
  *similarity = 1;
  for (int curve = 0; curve < 2 && status == KF_OK; curve++) {
    double (*pairs)[2] = lengths + curve * steps;
    status = kf_combine(team, curve == 0 ? KF_SUM : KF_LARGEST, *pairs, 2 * steps, error);
    correlation sums = {};
    for (int step = 0; step < steps; step++)
      add_pair(&sums, pairs[step][0], pairs[step][1]);
    *similarity = kf_smaller(coefficient_of(&sums), *similarity);
  }
  free(lengths);
  return status;
}
