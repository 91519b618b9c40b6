#include "analysis/pairing.h"

#include "base/memory.h"
#include "base/sort.h"
#include "mesh/bounds.h"

#include <stdlib.h>

static kf_status pick(kf_trace_rows rows, uint64_t *keys, int64_t *count, kf_error *error) {
  const int64_t total = rows.ids.tuples;
  for (int64_t row = 0; row < total; row++) {
    const double id = kf_real_at(rows.ids, row);
    if (!(id >= INT32_MIN && id <= INT32_MAX))
      return KF_FAIL(error, KF_BAD_INPUT, "ParticleId %g does not fit in 32 bits.", id);
    keys[total + row] = (uint64_t)(uint32_t)(int32_t)id << 32 | (uint64_t)row;
  }
  KF_TRY(kf_sort_by_key(keys + total, keys, total, error));
  *count = 0;
  for (int64_t i = 0; i < total; i++) {
    if (*count == 0 || keys[i] >> 32 != keys[*count - 1] >> 32)
      keys[(*count)++] = keys[i];
    else if (rows.ages.tuples != total)
      return KF_FAIL(error, KF_BAD_INPUT, "ParticleId %d is repeated, and there is no ParticleAge.",
                     (int32_t)(keys[i] >> 32));
    else if (kf_real_at(rows.ages, (uint32_t)keys[i]) >=
             kf_real_at(rows.ages, (uint32_t)keys[*count - 1]))
      keys[*count - 1] = keys[i];
  }
  return KF_OK;
}

kf_status kf_pick_particles(kf_trace_rows rows, uint64_t **picked, int64_t *count,
                            kf_error *error) {
  *picked = nullptr;
  if (rows.ids.tuples > INT32_MAX || rows.ids.tuples != rows.positions.tuples ||
      rows.ids.components > 1)
    return KF_FAIL(error, KF_BAD_INPUT, "ParticleId must have one value for each point.");
  KF_TRY(KF_NEW(*picked, 2 * rows.ids.tuples, error));
  return pick(rows, *picked, count, error);
}

static kf_status compare(const kf_trace_rows rows[2], uint64_t *sorted[2], kf_trace_gap *gap,
                         kf_error *error) {
  int64_t counts[2];
  for (int i = 0; i < 2; i++)
    KF_TRY(kf_pick_particles(rows[i], &sorted[i], &counts[i], error));
  *gap = (kf_trace_gap){.worst = NAN};
  double sum = 0;
  for (int64_t a = 0, b = 0; a < counts[0] && b < counts[1];) {
    const uint64_t first = sorted[0][a], second = sorted[1][b];
    a += first >> 32 <= second >> 32;
    b += second >> 32 <= first >> 32;
    if (first >> 32 != second >> 32)
      continue;
    const double distance = kf_distance(kf_vector_at(rows[0].positions, (uint32_t)first),
                                        kf_vector_at(rows[1].positions, (uint32_t)second));
    sum += distance;
    gap->worst = fmax(gap->worst, distance);
    gap->pairs++;
  }
  gap->mean = gap->pairs > 0 ? sum / (double)gap->pairs : NAN;
  gap->unpaired = counts[0] + counts[1] - 2 * gap->pairs;
  return KF_OK;
}

kf_status kf_compare_traces(kf_trace_rows first, kf_trace_rows second, kf_trace_gap *gap,
                            kf_error *error) {
  uint64_t *sorted[2] = {nullptr, nullptr};
  const kf_status status = compare((kf_trace_rows[]){first, second}, sorted, gap, error);
  free(sorted[0]);
  free(sorted[1]);
  return status;
}

kf_status kf_add_to_seeds(const uint64_t *picked, int64_t count, kf_array seeds, kf_array values,
                          int64_t seed_count, double *sums, int32_t *counts, kf_error *error) {
  /* Bursts, whose ids are negative and so come last, have seeds of their own. */
  for (int64_t i = 0; i < count && (int64_t)picked[i] >= 0; i++) {
    const int64_t row = (uint32_t)picked[i];
    const double seed = kf_real_at(seeds, row);
    if (!(seed >= 0 && seed < (double)seed_count))
      return KF_FAIL(error, KF_BAD_INPUT,
                     "A particle is from seed %g, but there are %lld. Use the tracer's SeedSource.",
                     seed, (long long)seed_count);
    counts[(int64_t)seed]++;
    for (int c = 0; c < values.components; c++)
      sums[(int64_t)seed * values.components + c] +=
          kf_real_at(values, row * values.components + c);
  }
  return KF_OK;
}

void kf_average_at_seeds(int64_t seed_count, int components, const int32_t *counts, double *sums) {
  for (int64_t seed = 0; seed < seed_count; seed++)
    for (int c = 0; c < components; c++, sums++)
      *sums = counts[seed] > 0 ? *sums / counts[seed] : NAN;
}
