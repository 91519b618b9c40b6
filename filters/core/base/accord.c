#include "base/accord.h"

#include "base/memory.h"

#include <stdlib.h>

kf_status kf_holds_for_any(const kf_team *team, bool *holds, kf_error *error) {
  double value = *holds;
  KF_TRY(kf_combine(team, KF_LARGEST, &value, 1, error));
  *holds = value > 0;
  return KF_OK;
}

kf_status kf_holds_for_all(const kf_team *team, bool *holds, kf_error *error) {
  bool fails = !*holds;
  KF_TRY(kf_holds_for_any(team, &fails, error));
  *holds = !fails;
  return KF_OK;
}

kf_status kf_take_largest_size(const kf_team *team, size_t *size, kf_error *error) {
  double value = (double)*size;
  KF_TRY(kf_combine(team, KF_LARGEST, &value, 1, error));
  *size = (size_t)value;
  return KF_OK;
}

kf_status kf_count_before(const kf_team *team, int64_t *count, kf_error *error) {
  double *sums;
  KF_TRY(KF_NEW_ZEROED(sums, team->size + 1, error));
  for (int rank = team->rank + 1; rank < team->size; rank++)
    sums[rank] = (double)*count;
  const kf_status status = kf_combine(team, KF_SUM, sums, team->size, error);
  *count = (int64_t)sums[team->rank];
  free(sums);
  return status;
}

kf_status kf_sum_floats(const kf_team *team, float *values, int64_t count, kf_error *error) {
  enum { BATCH = 4096 };
  double wide[BATCH];
  for (int64_t first = 0; first < count && team->size > 1; first += BATCH) {
    const int64_t size = count - first < BATCH ? count - first : BATCH;
    for (int64_t i = 0; i < size; i++)
      wide[i] = values[first + i];
    KF_TRY(kf_combine(team, KF_SUM, wide, size, error));
    for (int64_t i = 0; i < size; i++)
      values[first + i] = (float)wide[i];
  }
  return KF_OK;
}

kf_status kf_find_leaders(const kf_team *team, double *values, double *ranks, int64_t count,
                          kf_error *error) {
  kf_copy(ranks, values, sizeof *values * (size_t)count);
  KF_TRY(kf_combine(team, KF_LARGEST, values, count, error));
  for (int64_t i = 0; i < count; i++)
    ranks[i] = ranks[i] == values[i] ? -team->rank : -team->size;
  KF_TRY(kf_combine(team, KF_LARGEST, ranks, count, error));
  for (int64_t i = 0; i < count; i++)
    ranks[i] = -ranks[i];
  return KF_OK;
}
