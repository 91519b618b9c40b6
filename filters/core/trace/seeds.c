#include "trace/seeds.h"

#include "base/memory.h"
#include "base/parts.h"
#include "base/sort.h"
#include "mesh/bounds.h"

#include <stdlib.h>

enum { BOUNDS_SAMPLES = 4096 };

static kf_point seed_at(const kf_array *lists, int64_t index) {
  while (index >= lists->tuples)
    index -= lists++->tuples;
  return kf_vector_at(*lists, index);
}

/* Only speed depends on the order, so a sample of the seeds gives bounds that are good enough. */
static kf_lattice lattice_over(const kf_array *lists, int32_t count) {
  kf_point low = kf_xyz(INFINITY, INFINITY, INFINITY), high = kf_times(low, -1);
  for (int64_t i = 0; i < count; i += count / BOUNDS_SAMPLES + 1) {
    const kf_point seed = seed_at(lists, i);
    low = kf_xyz(fmin(low.x, seed.x), fmin(low.y, seed.y), fmin(low.z, seed.z));
    high = kf_xyz(fmax(high.x, seed.x), fmax(high.y, seed.y), fmax(high.z, seed.z));
  }
  const kf_point size = kf_minus(high, low);
  return (kf_lattice){low, KF_LATTICE_SIZE / fmax(size.x, fmax(size.y, size.z))};
}

static kf_status fill(const kf_array *lists, int32_t count, uint64_t *keys, kf_seed **seeds,
                      kf_error *error) {
  const kf_lattice lattice = lattice_over(lists, count);
#pragma omp parallel for if (count > KF_WORTH_THREADS)
  for (int32_t i = 0; i < count; i++) {
    const uint64_t key = kf_morton_key(kf_nearest_lattice_point(&lattice, seed_at(lists, i)));
    keys[(int64_t)count + i] = key << 32 | (uint32_t)i;
  }
  KF_TRY(kf_sort_by_key(keys + count, keys, count, error));
  KF_TRY(KF_NEW(*seeds, count, error));
#pragma omp parallel for if (count > KF_WORTH_THREADS)
  for (int32_t i = 0; i < count; i++)
    (*seeds)[i] = (kf_seed){seed_at(lists, (int32_t)keys[i]), (int32_t)keys[i]};
  return KF_OK;
}

kf_status kf_order_seeds(const kf_array *lists, int list_count, kf_seed **seeds, int32_t *count,
                         kf_error *error) {
  int64_t total = 0;
  for (int i = 0; i < list_count; i++)
    total += lists[i].tuples;
  if (total == 0)
    return KF_FAIL(error, KF_BAD_INPUT, "There are no seeds: the seed source has no points.");
  if (total > INT32_MAX)
    return KF_FAIL(error, KF_BAD_INPUT, "There are %lld seeds; the limit is %d.", (long long)total,
                   INT32_MAX);
  *count = (int32_t)total;
  uint64_t *keys;
  KF_TRY(KF_NEW(keys, 2 * total, error));
  const kf_status status = fill(lists, *count, keys, seeds, error);
  free(keys);
  return status;
}
