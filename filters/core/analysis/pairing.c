#include "analysis/pairing.h"

#include "base/pool.h"
#include "base/sort.h"
#include "mesh/bounds.h"

static bool stands_for_particle(kf_array ids, int64_t row) {
  return row + 1 == ids.tuples || kf_real_at(ids, row + 1) != kf_real_at(ids, row);
}

/* Gives id << 32 | row, ascending. */
static kf_status sort_by_id(kf_trace_rows rows, kf_pool *pool, uint64_t **sorted, int64_t *count,
                            kf_error *error) {
  if (rows.ids.tuples > INT32_MAX || rows.ids.tuples != rows.positions.tuples ||
      (rows.ids.tuples > 0 && rows.ids.components != 1))
    return KF_FAIL(error, KF_BAD_INPUT, "ParticleId must have one value for each point.");
  uint64_t *keys;
  KF_TRY(KF_FROM_POOL(pool, keys, 2 * rows.ids.tuples, error));
  *count = 0;
  for (int64_t row = 0; row < rows.ids.tuples; row++) {
    const double id = kf_real_at(rows.ids, row);
    if (!(id >= INT32_MIN && id <= INT32_MAX))
      return KF_FAIL(error, KF_BAD_INPUT, "ParticleId %g does not fit in 32 bits.", id);
    if (stands_for_particle(rows.ids, row))
      keys[(*count)++] = (uint64_t)(uint32_t)(int32_t)id << 32 | (uint64_t)row;
  }
  *sorted = keys + rows.ids.tuples;
  KF_TRY(kf_sort_by_key(keys, *sorted, *count, error));
  for (int64_t i = 1; i < *count; i++)
    if ((*sorted)[i] >> 32 == (*sorted)[i - 1] >> 32)
      return KF_FAIL(error, KF_BAD_INPUT, "ParticleId %d belongs to more than one particle.",
                     (int32_t)((*sorted)[i] >> 32));
  return KF_OK;
}

static kf_status compare(const kf_trace_rows rows[2], kf_pool *pool, kf_trace_gap *gap,
                         kf_error *error) {
  uint64_t *sorted[2];
  int64_t counts[2];
  for (int i = 0; i < 2; i++)
    KF_TRY(sort_by_id(rows[i], pool, &sorted[i], &counts[i], error));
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
  kf_pool pool = {0};
  const kf_status status = compare((kf_trace_rows[]){first, second}, &pool, gap, error);
  kf_pool_free(&pool);
  return status;
}

kf_status kf_add_to_seeds(kf_array ids, kf_array seeds, kf_array values, int64_t seed_count,
                          double *sums, int32_t *counts, kf_error *error) {
  for (int64_t row = 0; row < ids.tuples; row++) {
    /* Bursts have seeds of their own. */
    if (!stands_for_particle(ids, row) || kf_real_at(ids, row) < 0)
      continue;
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
  for (int64_t i = 0; i < seed_count * components; i++)
    sums[i] = counts[i / components] > 0 ? sums[i] / counts[i / components] : NAN;
}
